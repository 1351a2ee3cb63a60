//! Asks the desktop for the whole screen, while the user wants that.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};

use crate::app::base::{AppSystems, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_window_mode.in_set(AppSystems::Layout));
}

fn set_window_mode(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if settings.is_full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}
