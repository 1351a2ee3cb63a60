//! The questions about files: which path, and whether to replace what is there.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Ui, Vec2};

use super::request::{Consent, FileCommand, FileRequest, FileUse};
use crate::app::base::{Dialog, Outbox, sentence};
use crate::app::widgets::{dialog_buttons_ui, dialog_field_ui};

/// Asks for a typed path on a system that has no file dialogs, and in a web page for a download's name.
pub struct PathDialog {
    purpose: FileUse,
    pub text: String,
    /// Why the text could not be used, until it is changed.
    pub error: Option<String>,
}

impl PathDialog {
    pub fn new(purpose: FileUse, suggested: &Path) -> Self {
        Self {
            purpose,
            text: suggested.display().to_string(),
            error: None,
        }
    }

    pub fn after_failure(request: &FileRequest, error: &anyhow::Error) -> Self {
        let error: String = sentence(error).chars().take(500).collect();
        Self {
            error: Some(error),
            ..Self::new(request.purpose, &request.path)
        }
    }
}

/// It may start with `~/`, for the home folder.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let typed = text.trim();
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        _ if typed.is_empty() => None,
        (Some(rest), Some(home)) => Some(home.join(rest)),
        _ => Some(PathBuf::from(typed)),
    }
}

impl Dialog for PathDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        let (title, verb, note) = match self.purpose {
            FileUse::Open | FileUse::OpenInNewTab => (
                "Open a pattern",
                "Open",
                "RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, or a picture.",
            ),
            FileUse::Save => (
                "Save the board",
                "Save",
                "The ending picks the format: .rle, .cells, .lif or .mc, with .gz if you like.",
            ),
            FileUse::Picture(_) => ("Export a picture", "Export", "Name the file."),
            FileUse::OpenSearch => (
                "Open search results",
                "Open",
                "A .json file from this window, or from the command “petri search”.",
            ),
            FileUse::SaveSearch => (
                "Save the search results",
                "Save",
                "A .json file can be opened again, to carry on. A .csv is a table, and an .rle shows the finds.",
            ),
            FileUse::RunScript => (
                "Run a script",
                "Run",
                "A Python script for Golly or Petri. It can do all that you can, so run only those that you trust.",
            ),
        };
        ui.heading(title);
        let before = self.text.clone();
        let entered = if cfg!(browser) {
            // A download has no folder.
            self.text = self.text.replace(['/', '\\'], "-");
            dialog_field_ui(ui, &mut self.text, "File name", "The name of the download")
        } else {
            dialog_field_ui(ui, &mut self.text, "Path", "The file's path")
        };
        if self.text != before {
            self.error = None;
        }
        match &self.error {
            Some(error) => ui.colored_label(ui.visuals().error_fg_color, error),
            None => ui.weak(note),
        };

        let command = typed_path(&self.text)
            .map(|path| FileCommand::Use(FileRequest::typed(self.purpose, path)));
        if entered && let Some(command) = command.clone() {
            outbox.send(command);
        }
        dialog_buttons_ui(ui, verb, command, outbox, |_, _| {});
    }
}

pub struct ReplaceDialog {
    pub request: FileRequest,
    /// What would be lost.
    pub reasons: Vec<String>,
    /// How far agreeing goes.
    pub consent: Consent,
}

impl ReplaceDialog {
    pub fn agreement(&self) -> FileCommand {
        FileCommand::Use(FileRequest {
            consent: self.consent,
            ..self.request.clone()
        })
    }
}

impl Dialog for ReplaceDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        let name = self.request.path.file_name().unwrap_or_default();
        let verb = if self.request.path.is_file() {
            "Replace"
        } else {
            "Save"
        };
        ui.heading(format!("{verb} {}?", name.display()));
        for reason in &self.reasons {
            ui.label(reason);
        }
        dialog_buttons_ui(ui, verb, Some(self.agreement()), outbox, |ui, outbox| {
            if ui.button("Choose another name…").clicked() {
                outbox.send(FileCommand::Choose(self.request.purpose));
            }
        });
    }
}
