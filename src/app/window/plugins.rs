//! Bevy's own plugins, as Petri sets them up on every platform.

use std::sync::Arc;

use bevy::app::PluginGroupBuilder;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::RenderCreation;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use crate::app::base::{Waker, task_pools};

pub fn bevy_plugins(window: Window, render_creation: RenderCreation) -> PluginGroupBuilder {
    DefaultPlugins
        .set(task_pools())
        // Closing goes through the Quit command, which first sees that nothing is lost.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(RenderPlugin {
            render_creation,
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "rfd=off,sctk_adwaita=off".to_owned(),
            ..default()
        })
}

/// It wakes the event loop of an app that has those plugins.
pub fn waker(app: &App) -> Waker {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    Waker(Arc::new(move || {
        // This fails only once the window has closed.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    }))
}
