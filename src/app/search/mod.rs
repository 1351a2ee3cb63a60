//! Soup search: it runs in the background on the board's rule, and a panel lists what it finds.

mod background;
mod commands;
mod listing;
mod panel;
mod results_files;
mod searches;

use bevy::prelude::*;

pub use self::commands::SearchCommand;
pub use self::searches::{SEARCH_PANEL, Searches};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        commands::plugin,
        searches::plugin,
        panel::plugin,
        results_files::plugin,
    ));
}
