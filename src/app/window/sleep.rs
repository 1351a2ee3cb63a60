//! The window draws frames while anything moves, and otherwise sleeps until input or a deadline.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowOccluded, WindowResized};
use bevy::winit::{UpdateMode, WinitSettings};

use crate::app::base::{FramesNeeded, NextFrame};

/// Frames drawn after the last sign of life, since a change can take two to reach the screen.
const LINGERING_FRAMES: u8 = 3;

/// A window that cannot be seen is not held back by the display, so it needs a limit of its own.
const HIDDEN_FRAME: Duration = Duration::from_micros(16_667);

/// The longest sleep with a deadline ahead, and with none.
const NAP: Duration = Duration::from_secs(2);
const SLEEP: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, next_frame.pipe(pace_frames).in_set(SleepSystems));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SleepSystems;

fn next_frame(world: &World) -> NextFrame {
    FramesNeeded::most_urgent(world)
}

fn pace_frames(
    In(next_frame): In<NextFrame>,
    window: Query<&Window, With<PrimaryWindow>>,
    mut resizes: MessageReader<WindowResized>,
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
    // The overlay learns of a new size a frame later than the board.
    let was_resized = resizes.read().count() > 0;
    *quiet_frames = if next_frame == NextFrame::AtOnce || was_resized {
        0
    } else {
        quiet_frames.saturating_add(1)
    };
    let is_awake = *quiet_frames <= LINGERING_FRAMES;

    if is_awake && !may_be_hidden {
        redraw.write(RequestRedraw);
    }
    let wait = match next_frame {
        _ if is_awake && may_be_hidden => HIDDEN_FRAME,
        NextFrame::Animation(frame_time) if !*is_occluded => frame_time,
        NextFrame::AtOnce | NextFrame::Animation(_) | NextFrame::Soon => NAP,
        NextFrame::NotNeeded => SLEEP,
    };
    winit.focused_mode = UpdateMode::reactive_low_power(wait);
    winit.unfocused_mode = winit.focused_mode;
}
