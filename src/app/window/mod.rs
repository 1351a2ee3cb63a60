//! All that needs a display: opening the window, its input and title, and when it may sleep.

mod desktop;
mod egui_pass;
mod frame_time;
mod full_screen;
mod input;
mod keyboard;
mod open;
mod sleep;

use bevy::prelude::*;

pub use self::open::new_app;

/// Add this last, when every schedule exists.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        desktop::plugin,
        full_screen::plugin,
        input::plugin,
        egui_pass::plugin,
        sleep::plugin,
        frame_time::plugin,
    ));
}
