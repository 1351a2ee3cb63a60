//! Asking the user for a file in a web page: the browser's picker, or a name for a download.

use std::path::{Path, PathBuf};

use super::dialogs::PathDialog;
use super::request::FileUse;
use super::suggestion::suggested_name;
use crate::app::base::CommandContext;
use crate::page;

/// The picked files come back later, as an event of the page. No page can say which folder to show.
pub fn choose(purpose: FileUse, _folder: Option<PathBuf>, context: &mut CommandContext<'_>) {
    if purpose.only_reads() {
        page::choose_files(purpose == FileUse::OpenInNewTab);
    } else {
        let name = suggested_name(purpose, context);
        context
            .dialog
            .open(PathDialog::new(purpose, Path::new(&name)));
    }
}
