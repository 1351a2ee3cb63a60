//! Asking the user for a file on a desktop, in the system's dialog if there is one.

use std::path::{Path, PathBuf};
use std::process::Command;

use bevy::tasks::block_on;

use super::dialogs::PathDialog;
use super::request::{FileCommand, FileRequest, FileUse};
use super::suggestion::suggested_name;
use crate::app::base::{CommandContext, JobResult, Topic};
use crate::jobs::{Activity, SessionId};

/// Whether the system can show a file dialog. One that cannot would answer as if the user had
/// cancelled. Outside Windows and macOS it takes a desktop portal, or else zenity.
pub fn has_file_dialogs() -> bool {
    const PORTAL_VERSION: [&str; 7] = [
        "--session",
        "--print-reply",
        "--dest=org.freedesktop.portal.Desktop",
        "/org/freedesktop/portal/desktop",
        "org.freedesktop.DBus.Properties.Get",
        "string:org.freedesktop.portal.FileChooser",
        "string:version",
    ];
    let answers = |program: &str, arguments: &[&str]| {
        let answer = Command::new(program).args(arguments).output();
        answer.is_ok_and(|answer| answer.status.success())
    };
    cfg!(any(windows, target_os = "macos"))
        || answers("dbus-send", &PORTAL_VERSION)
        || answers("zenity", &["--version"])
}

enum Answer {
    Chosen(FileRequest),
    Cancelled,
    /// With the path that the dialog would have suggested.
    NoDialog(FileUse, PathBuf),
}

/// The dialog starts in `folder`, if there is one.
pub fn choose(purpose: FileUse, folder: Option<PathBuf>, context: &mut CommandContext<'_>) {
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
    if !has_file_dialogs() {
        return Answer::NoDialog(purpose, folder.join(name));
    }
    let dialog = rfd::AsyncFileDialog::new().set_directory(folder);
    let chosen = if purpose.only_reads() {
        block_on(dialog.pick_file())
    } else {
        block_on(dialog.set_file_name(name).save_file())
    };
    match chosen {
        Some(file) => Answer::Chosen(FileRequest::chosen(purpose, file.path().to_owned())),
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

impl JobResult for Answer {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        // The answer is about the board that asked, whichever is on screen by now.
        context.sessions.show(session);
        match *self {
            Self::Chosen(request) => context.inbox.send(FileCommand::Use(request)),
            Self::NoDialog(purpose, suggested) => {
                context.dialog.open(PathDialog::new(purpose, &suggested))
            }
            Self::Cancelled => {}
        }
        Ok(())
    }
}
