//! Files: opening, saving and exporting, all in the background, and never losing work on the way out.

mod autosave;
mod choose;
mod commands;
mod dialogs;
mod export;
mod job;
mod open_and_save;
mod quit;
mod request;
mod search_results;

use bevy::prelude::*;

pub use self::autosave::Autosaving;
pub use self::choose::QUICKEST_CANCEL;
pub use self::dialogs::typed_path;
#[cfg(test)]
pub use self::dialogs::{PathDialog, RecoverDialog, ReplaceDialog};
#[cfg(test)]
pub use self::quit::UnsavedDialog;
pub use self::quit::{QuitCommand, Quitting, plugin as quit_plugin};
pub use self::request::{FileCommand, FileRequest, FileUse};
pub use self::search_results::search_buttons_ui;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((commands::plugin, autosave::plugin, search_results::plugin));
}
