//! Opening the window, or saying why it cannot be opened.

use anyhow::{anyhow, ensure};
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;
use bevy::winit::{DisplayHandleWrapper, WinitPlugin};
use bevy_egui::EguiPlugin;

use super::graphics;
use crate::app::window::plugins::{bevy_plugins, waker};
use crate::jobs::guarded;

pub fn new_app() -> anyhow::Result<App> {
    // Bevy panics where there is no display or the driver fails; the user gets one plain message instead.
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
        anyhow!("cannot open a window: {cause}. To run a pattern without one, use `petri run`.")
    })
}

fn open() -> anyhow::Result<App> {
    ensure!(has_display(), "there is no display");

    let window = Window {
        title: "Petri".to_owned(),
        name: Some("petri".to_owned()),
        resolution: (1280, 800).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 360.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    // It connects to the display, which the choice of graphics needs.
    app.add_plugins(WinitPlugin::default());
    let display = app.world().resource::<DisplayHandleWrapper>().0.clone();
    let plugins = bevy_plugins(window, graphics::choose(display)?)
        .disable::<WinitPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    app.add_plugins((plugins, EguiPlugin::default()));
    app.insert_resource(waker(&app));
    Ok(app)
}

fn has_display() -> bool {
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !needs_server
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(is_set)
}
