//! Files: opening, saving and exporting, all in the background, and never losing work on the way out.

mod autosave;
mod commands;
mod dialogs;
pub mod job;
mod open_and_save;
#[cfg(browser)]
mod page_dialog;
mod quit;
mod recover;
mod request;
mod suggestion;
#[cfg(not(browser))]
mod system_dialog;

use bevy::prelude::*;

pub use self::autosave::Autosaving;
pub use self::dialogs::typed_path;
#[cfg(test)]
pub use self::dialogs::{PathDialog, ReplaceDialog};
#[cfg(browser)]
use self::page_dialog::choose;
pub use self::quit::{QuitCommand, Quitting, WindingDown, plugin as quit_plugin};
#[cfg(test)]
pub use self::quit::{UnsavedDialog, UnsavedSearchDialog};
#[cfg(test)]
pub use self::recover::{RecoverCommand, RecoverDialog};
pub use self::request::{FileChosen, FileCommand, FileRequest, FileUse};
#[cfg(not(browser))]
use self::system_dialog::choose;
#[cfg(not(browser))]
pub use self::system_dialog::has_file_dialogs;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((commands::plugin, autosave::plugin, recover::plugin));
}
