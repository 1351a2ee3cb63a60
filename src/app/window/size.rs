//! Tells the layout how large the window is.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::app::base::{AppSystems, WindowSize};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, measure_window.in_set(AppSystems::Input));
}

fn measure_window(window: Single<&Window, With<PrimaryWindow>>, mut size: ResMut<WindowSize>) {
    // A minimised window has no size, which is no reason to lay anything out anew.
    if window.physical_width() > 1 && window.physical_height() > 1 {
        size.0 = [window.width().into(), window.height().into()];
    }
}
