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
mod editing;
mod embed;
mod files;
mod help;
mod insight;
mod library;
mod look_ahead;
mod painters;
mod playback;
mod reading;
mod rules;
mod search;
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
use crate::cells::{LifePlugin, LifeSpritesPlugin};
use crate::formats;
use crate::session::Storage;

/// Opens the window, and returns when it closes.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    let mut app = window::new_app()?;
    app.add_plugins((plugin, window::plugin));
    let storage = formats::data_folder().map(|folder| Storage::new(&folder));
    launch.prepare(app.world_mut(), storage)?;
    anyhow::ensure!(app.run().is_success(), "the window closed after an error");
    Ok(())
}

/// Everything that needs no display. Menus list the features' commands in this order.
fn plugin(app: &mut App) {
    app.add_plugins((LifePlugin, LifeSpritesPlugin, base::plugin));
    app.add_plugins((
        editing::plugin,
        files::plugin,
        tabs::plugin,
        playback::plugin,
        view::plugin,
        why::plugin,
        (insight::plugin, look_ahead::plugin, search::plugin),
        reading::plugin,
        library::plugin,
        appearance::plugin,
        help::plugin,
        tour::plugin,
    ));
    app.add_plugins((
        files::quit_plugin,
        base::cancel_plugin,
        painters::plugin,
        launch::plugin,
    ));
}
