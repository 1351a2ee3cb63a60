//! Asking the user for a file, in the system's dialog if there is one.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::tasks::block_on;
use web_time::Instant;

use super::request::{FileRequest, FileUse};
use crate::app::base::{CommandContext, Topic};
use crate::session::Activity;

/// A system without file dialogs answers as if the user had cancelled, but faster than one could.
pub const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

pub enum Answer {
    Chosen(FileRequest),
    Cancelled,
    /// With the path that the dialog would have suggested.
    NoDialog(FileUse, PathBuf),
}

pub fn choose(purpose: FileUse, context: &mut CommandContext<'_>) {
    choose_in(None, purpose, context);
}

/// Like [`choose`], but the dialog starts in `folder`, if there is one.
pub fn choose_in(folder: Option<PathBuf>, purpose: FileUse, context: &mut CommandContext<'_>) {
    if context.jobs.is_under_way(Activity::ChoosingFile) {
        return;
    }
    let folder = folder.unwrap_or_else(|| suggested_folder(context));
    let name = suggested_name(purpose, context);
    context.start(Activity::ChoosingFile, Topic::General, async move {
        Ok(show_dialog(purpose, &folder, &name))
    });
}

fn show_dialog(purpose: FileUse, folder: &Path, name: &str) -> Answer {
    let began = Instant::now();
    let dialog = rfd::AsyncFileDialog::new().set_directory(folder);
    let chosen = if purpose.only_reads() {
        block_on(dialog.pick_file())
    } else {
        block_on(dialog.set_file_name(name).save_file())
    };
    match chosen {
        Some(file) => Answer::Chosen(FileRequest::chosen(purpose, file.path().to_owned())),
        None if began.elapsed() < QUICKEST_CANCEL => Answer::NoDialog(purpose, folder.join(name)),
        None => Answer::Cancelled,
    }
}

/// That of the board's file, or else of the last file, or else the working folder.
fn suggested_folder(context: &CommandContext<'_>) -> PathBuf {
    let own = context.sessions.shown().file().map(|file| &file.path);
    let beside = own.or(context.settings.recent_files.first());
    match beside.and_then(|file| file.parent()) {
        Some(folder) => folder.to_owned(),
        None => std::env::current_dir().unwrap_or_default(),
    }
}

/// The pattern's name, as far as it is safe in a file's.
fn suggested_name(purpose: FileUse, context: &CommandContext<'_>) -> String {
    let Some(extension) = purpose.extension() else {
        return String::new();
    };
    if purpose == FileUse::SaveSearch {
        return format!("search.{extension}");
    }
    let name = context
        .sessions
        .shown()
        .document()
        .name
        .as_deref()
        .unwrap_or_default();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    let stem = if words.is_empty() {
        "pattern".to_owned()
    } else {
        words.join("-").to_lowercase()
    };
    format!("{stem}.{extension}")
}
