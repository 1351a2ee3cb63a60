//! Opening the window, or saying why it cannot be opened.

use std::sync::Arc;

use anyhow::{anyhow, ensure};
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::WindowResizeConstraints;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::EguiPlugin;

use crate::app::base::{Waker, task_pools};
use crate::session::guarded;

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
        anyhow!("cannot open a window: {cause}. To run a pattern without one, use `petri run`.")
    })
}

fn open() -> anyhow::Result<App> {
    ensure!(has_display(), "there is no display");
    ensure!(has_adapter(), "there is no graphics adapter");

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
    app.add_plugins((
        DefaultPlugins
            .set(task_pools())
            // Closing goes through the Quit command, which first sees that nothing is lost.
            .set(WindowPlugin {
                primary_window: Some(window),
                close_when_requested: false,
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
        EguiPlugin::default(),
    ));

    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    app.insert_resource(Waker(Arc::new(move || {
        // This fails only once the window has closed.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    })));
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

fn has_adapter() -> bool {
    let graphics =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    bevy::tasks::block_on(graphics.request_adapter(&default())).is_ok()
}
