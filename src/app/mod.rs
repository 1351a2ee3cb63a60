//! The window, in folders by feature.
//!
//! The overlay only reads the world and sends commands. In each frame the commands are applied to the
//! session on screen, an engine advances its board, and a painter shows it; `base::AppSystems` has the
//! order. Only `window` needs a display, so the tests drive all the rest.

// What every feature builds on.
mod base;
mod widgets;

// The features.
mod appearance;
mod board_panel;
mod editing;
mod embed;
mod export;
mod files;
mod find;
mod help;
mod insight;
mod library;
mod look_ahead;
mod measure;
mod painters;
mod playback;
mod reading;
mod rules;
#[cfg(not(browser))]
mod script;
mod search;
mod share;
mod solve;
mod tabs;
mod tour;
mod view;
mod why;

// What puts them together.
mod launch;
mod overlay;
#[cfg(test)]
mod tests;
mod window;

use bevy::prelude::*;

pub use self::launch::Launch;
#[cfg(browser)]
pub use self::window::main;
#[cfg(not(browser))]
pub use self::window::run;
use crate::cells::{LifePlugin, LifeSpritesPlugin};

/// Everything that needs no display. Menus list the features' commands in this order.
fn plugin(app: &mut App) {
    app.add_plugins((LifePlugin, LifeSpritesPlugin, base::plugin));
    app.add_plugins((
        editing::plugin,
        (files::plugin, export::plugin, share::plugin),
        tabs::plugin,
        playback::plugin,
        view::plugin,
        (
            look_ahead::plugin,
            why::plugin,
            find::plugin,
            measure::plugin,
            solve::plugin,
            rules::plugin,
        ),
        (board_panel::plugin, insight::plugin, search::plugin),
        reading::plugin,
        library::plugin,
        appearance::plugin,
        help::plugin,
        tour::plugin,
    ));
    #[cfg(not(browser))]
    app.add_plugins(script::plugin);
    app.add_plugins((
        files::quit_plugin,
        base::cancel_plugin,
        painters::plugin,
        launch::plugin,
    ));
}
