//! All that needs a display: opening the window, its input and title, and when it may sleep.
//!
//! `desktop` and `browser` each open it in their own way, and tie it to what is around it.

#[cfg(browser)]
mod browser;
mod clock;
#[cfg(not(browser))]
mod desktop;
mod egui_pass;
mod input;
mod keyboard;
mod plugins;
mod size;
mod sleep;
mod touch;

use bevy::prelude::*;

#[cfg(browser)]
pub use self::browser::main;
#[cfg(not(browser))]
pub use self::desktop::run;
#[cfg(test)]
pub use self::input::Devices;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        size::plugin,
        input::plugin,
        egui_pass::plugin,
        sleep::plugin,
    ));
}
