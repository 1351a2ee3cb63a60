//! The window itself: opening it or saying why not, its title and icon, and when it may sleep.

use std::time::Duration;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::ecs::system::NonSendMarker;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowCreated, WindowResizeConstraints};
use bevy::winit::{
    EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent,
};

use super::apply::FileUse;
use super::autosave::Autosaver;
use super::camera::Viewport;
use super::command::{Command, File, Inbox};
use super::jobs::{Jobs, Mailbox, Task, guarded};
use super::notices::Notices;
use super::settings::Settings;
use super::simulation::Playback;
use super::{AppSystems, Workbench};
use crate::picture::Theme;

/// Frames drawn after the last sign of life, since a change can take two to reach the screen.
const SETTLING_FRAMES: u8 = 3;

pub fn new_app() -> anyhow::Result<App> {
    // Bevy panics where there is no display or no adapter; the user gets one plain message instead.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let app = guarded(open);
    std::panic::set_hook(report_panic);
    app.map_err(|error| {
        let cause = error.to_string();
        let cause = if cause.contains("event loop") {
            "no display could be reached"
        } else {
            &cause
        };
        anyhow::anyhow!(
            "cannot open a window: {cause}. To run a pattern without one, use `petri run`."
        )
    })
}

fn open() -> anyhow::Result<App> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    anyhow::ensure!(
        !needs_server
            || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
                .into_iter()
                .any(is_set),
        "there is no display"
    );
    let graphics =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    anyhow::ensure!(
        bevy::tasks::block_on(graphics.request_adapter(&default())).is_ok(),
        "there is no graphics adapter"
    );

    let window = Window {
        title: "Petri".to_owned(),
        name: Some("petri".to_owned()),
        resolution: (1280, 800).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 760.0,
            min_height: 520.0,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                ..default()
            })
            .set(RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .set(LogPlugin {
                level: Level::ERROR,
                filter: "rfd=off,sctk_adwaita=off".to_owned(),
                ..default()
            })
            .disable::<TerminalCtrlCHandlerPlugin>(),
    );
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let mailbox =
        Mailbox::waking(move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or_default());
    quit_on_signals(mailbox.clone());
    app.insert_resource(mailbox);
    app.add_systems(
        Update,
        (measure_window, open_dropped_files).in_set(AppSystems::Input),
    );
    app.add_systems(
        Update,
        (show_title, set_icon.run_if(on_message::<WindowCreated>)).in_set(AppSystems::Present),
    );
    app.add_systems(Last, sleep_when_idle);
    Ok(app)
}

/// Quits in good order on Ctrl+C, a logout or a closed terminal. If the handlers cannot be set, those
/// still end the program, only with no last autosave.
fn quit_on_signals(mailbox: Mailbox) {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) {
            std::thread::spawn(move || signals.forever().for_each(|_| mailbox.send(Command::Quit)));
        }
    }
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(move || mailbox.send(Command::Quit));
}

fn measure_window(
    window: Single<&Window, With<PrimaryWindow>>,
    mut viewport: ResMut<Viewport>,
    mut settings: ResMut<Settings>,
) {
    viewport.size = [window.width(), window.height()].map(|points| f64::from(points).max(1.0));
    if viewport.is_narrow() && settings.board_panel && settings.insight_panel {
        settings.insight_panel = false;
    }
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut inbox: ResMut<Inbox>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            inbox.push_back(File::Use(FileUse::Open, path_buf.clone()).into());
        }
    }
}

fn show_title(editor: Res<Workbench>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let name: String = editor
        .title()
        .chars()
        .filter(|c| !c.is_control())
        .take(100)
        .collect();
    let title = format!("{name} - Petri");
    if window.title != title {
        window.title = title;
    }
}

/// A glider on the dark theme's background.
fn set_icon(_main_thread: NonSendMarker) {
    const SIDE: u32 = 64;
    const GLIDER: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let palette = Theme::Dark.palette();
    let cell = |pixel: u32| {
        pixel
            .checked_sub(9)
            .filter(|inner| inner % 16 < 14)
            .map(|inner| inner / 16)
    };
    let pixels = (0..SIDE * SIDE).flat_map(|at| {
        let is_alive = cell(at % SIDE)
            .zip(cell(at / SIDE))
            .is_some_and(|cell| GLIDER.contains(&cell));
        let [red, green, blue] = if is_alive {
            palette.live(4)
        } else {
            palette.background
        };
        [red, green, blue, u8::MAX]
    });
    let icon = winit::window::Icon::from_rgba(pixels.collect(), SIDE, SIDE).ok();
    WINIT_WINDOWS.with_borrow(|windows| {
        windows
            .windows
            .values()
            .for_each(|window| window.set_window_icon(icon.clone()))
    });
}

/// Draws frames while anything moves. Otherwise the window sleeps until input, or the next deadline.
fn sleep_when_idle(
    playback: Res<Playback>,
    viewport: Res<Viewport>,
    inbox: Res<Inbox>,
    jobs: Res<Jobs>,
    notices: Res<Notices>,
    autosaver: Option<Res<Autosaver>>,
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut quiet_frames: Local<u8>,
) {
    let is_working = jobs.tasks().any(|task| task != Task::ChoosingFile);
    let is_busy = playback.running
        || playback.goal.is_some()
        || viewport.is_moving()
        || !inbox.is_empty()
        || is_working;
    *quiet_frames = if is_busy {
        0
    } else {
        quiet_frames.saturating_add(1)
    };
    if *quiet_frames <= SETTLING_FRAMES {
        redraw.write(RequestRedraw);
    }
    let has_deadline = notices
        .next_expiry()
        .or(autosaver.and_then(|saver| saver.due()))
        .is_some();
    let mode =
        UpdateMode::reactive_low_power(Duration::from_secs(if has_deadline { 2 } else { 60 }));
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
