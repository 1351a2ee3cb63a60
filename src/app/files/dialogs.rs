//! The questions about files: which path, whether to replace it, which board to recover.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui, Vec2, vec2};

use super::request::{Consent, FileCommand, FileRequest, FileUse};
use crate::app::base::{CloseDialog, Dialog, Outbox, sentence};
use crate::app::widgets::{bind, dialog_buttons_ui, dialog_field_ui};
use crate::board::counted;
use crate::session::{Autosave, Header};

/// Asks for a typed path, on a system that has no file dialogs.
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
                "RLE, plaintext, Life 1.05 and 1.06, macrocell or MCell.",
            ),
            FileUse::Save => (
                "Save the board",
                "Save",
                "The ending picks the format: .rle, .cells, .lif or .mc, with .gz if you like.",
            ),
            FileUse::Png => ("Export a picture", "Export", "A PNG of the view."),
            FileUse::Gif => (
                "Export an animation",
                "Export",
                "A GIF of the view over the next 120 frames, at the present speed.",
            ),
            FileUse::OpenSearch => (
                "Open search results",
                "Open",
                "A .json file from this window, or from the command “petri search”.",
            ),
            FileUse::SaveSearch => (
                "Save the search results",
                "Save",
                "Open the file later to look at the finds again, or to carry on.",
            ),
        };
        ui.heading(title);
        let before = self.text.clone();
        let entered = dialog_field_ui(ui, &mut self.text, "Path", "The file's path");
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
    pub reason: String,
}

impl ReplaceDialog {
    pub fn agreement(&self) -> FileCommand {
        FileCommand::Use(FileRequest {
            consent: Consent::ToLoss,
            ..self.request.clone()
        })
    }
}

impl Dialog for ReplaceDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        let name = self.request.path.file_name().unwrap_or_default();
        ui.heading(format!("Replace {}?", name.display()));
        ui.label(&self.reason);
        dialog_buttons_ui(
            ui,
            "Replace",
            Some(self.agreement()),
            outbox,
            |ui, outbox| {
                if ui.button("Choose another name…").clicked() {
                    outbox.send(FileCommand::Choose(self.request.purpose));
                }
            },
        );
    }
}

pub struct RecoverDialog {
    pub autosaves: Vec<Autosave>,
}

impl Dialog for RecoverDialog {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Recover a board");
        if self.autosaves.is_empty() {
            ui.weak("No board has been autosaved yet.");
        } else {
            ui.weak("Recent boards, from this window and others. Each comes back in a tab, with its timeline, so Reset returns to its start.");
        }
        let height = room.y - 45.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                for autosave in &self.autosaves {
                    autosave_ui(ui, autosave, outbox);
                }
            });
        dialog_buttons_ui(ui, "Close", Some(CloseDialog), outbox, |_, _| {});
    }
}

fn autosave_ui(ui: &mut Ui, autosave: &Autosave, outbox: &mut Outbox<'_>) {
    let header = &autosave.header;
    let edited = if header.edited { "edited, " } else { "" };
    let when = RichText::new(format!("{edited}{}", ago(header.saved_at)))
        .small()
        .weak();
    let row = Button::new(&header.summary)
        .right_text(when)
        .truncate()
        .min_size(vec2(ui.available_width(), 28.0));
    bind(
        ui.add(row),
        FileCommand::Recover(Box::new(autosave.clone())),
        outbox,
    );
}

fn ago(milliseconds_since_1970: u64) -> String {
    let minutes = Header::now().saturating_sub(milliseconds_since_1970) / 60_000;
    let hours = minutes / 60;
    if minutes == 0 {
        "just now".to_owned()
    } else if hours == 0 {
        counted(minutes, "minute") + " ago"
    } else if hours < 48 {
        counted(hours, "hour") + " ago"
    } else {
        counted(hours / 24, "day") + " ago"
    }
}
