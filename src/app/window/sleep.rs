//! The window draws frames while anything moves, and otherwise sleeps until input or a deadline.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowOccluded, WindowResized};
use bevy::winit::{UpdateMode, WinitSettings};

use crate::app::base::{Background, Inbox, Notices, Sessions, Settings};
use crate::app::files::{Autosaving, Quitting};
use crate::app::insight::{Answers, LiveCensus};
use crate::app::search::Searches;
use crate::session::{Activity, Playback};

/// Frames drawn after the last sign of life, since a change can take two to reach the screen.
const LINGERING_FRAMES: u8 = 3;

/// A window that cannot be seen is not held back by the display, so it needs a limit of its own.
const HIDDEN_FRAME: Duration = Duration::from_micros(16_667);

/// The longest sleep with a notice to expire or an autosave to write, and with neither.
const NAP: Duration = Duration::from_secs(2);
const SLEEP: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, is_busy.pipe(pace_frames).in_set(SleepSystems));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SleepSystems;

fn is_busy(
    sessions: Res<Sessions>,
    inbox: Res<Inbox>,
    jobs: Res<Background>,
    census: Res<LiveCensus>,
    quitting: Option<Res<Quitting>>,
    mut resizes: MessageReader<WindowResized>,
) -> bool {
    // The overlay learns of a new size a frame later than the board.
    let was_resized = resizes.read().count() > 0;
    let session = sessions.shown();
    session.playback() != Playback::Paused
        || session.camera.is_moving()
        || session.is_about_to_work()
        || census.is_waiting()
        || !inbox.is_empty()
        || jobs
            .awaited(session.id())
            .any(|activity| activity != Activity::ChoosingFile)
        || quitting.is_some()
        || was_resized
}

fn pace_frames(
    In(is_busy): In<bool>,
    window: Query<&Window, With<PrimaryWindow>>,
    notices: Res<Notices>,
    answers: Res<Answers>,
    searches: Res<Searches>,
    settings: Res<Settings>,
    sessions: Res<Sessions>,
    autosaving: Option<Res<Autosaving>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut is_occluded: Local<bool>,
    mut quiet_frames: Local<u8>,
) {
    if let Some(occlusion) = occlusions.read().last() {
        *is_occluded = occlusion.occluded;
    }
    // Not every system says when a window is minimised, but none leaves it the focus.
    let lacks_focus = !window.iter().any(|window| window.focused);
    // A browser holds back the frames of a hidden page itself.
    let may_be_hidden = !cfg!(browser) && (*is_occluded || lacks_focus);
    *quiet_frames = if is_busy {
        0
    } else {
        quiet_frames.saturating_add(1)
    };
    let is_awake = *quiet_frames <= LINGERING_FRAMES;
    let has_deadline = !notices.is_empty()
        || searches.is_running()
        || autosaving.is_some_and(|autosaving| autosaving.is_pending());

    if is_awake && !may_be_hidden {
        redraw.write(RequestRedraw);
    }
    let search_frame = searches.frame_time().filter(|_| settings.search_panel);
    let wait = if is_awake && may_be_hidden {
        HIDDEN_FRAME
    } else if let Some(frame_time) = search_frame.or(answers.frame_time(sessions.shown()))
        && !*is_occluded
    {
        frame_time
    } else if has_deadline {
        NAP
    } else {
        SLEEP
    };
    winit.focused_mode = UpdateMode::reactive_low_power(wait);
    winit.unfocused_mode = winit.focused_mode;
}
