//! Asking the user for a folder: in the system's dialog, or else as a typed path.

use std::path::PathBuf;

use bevy::prelude::{Event, World};
use bevy_egui::egui::{Ui, Vec2};

use crate::app::base::{Dialog, OpenDialog, Outbox, UserCommand};
use crate::app::files::typed_path;
use crate::app::widgets::{dialog_buttons_ui, dialog_field_ui};

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

/// A web page is offered no folders.
#[cfg(browser)]
pub fn show_system_dialog() -> Answer {
    Answer::Cancelled
}

#[cfg(not(browser))]
pub fn show_system_dialog() -> Answer {
    if !crate::app::files::has_file_dialogs() {
        return Answer::NoDialog;
    }
    match bevy::tasks::block_on(rfd::AsyncFileDialog::new().pick_folder()) {
        Some(folder) => Answer::Chosen(folder.path().to_owned()),
        None => Answer::Cancelled,
    }
}

#[derive(Event, Clone)]
pub struct FolderTyped(pub PathBuf);

impl UserCommand for FolderTyped {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<OpenDialog>().close();
        world.trigger(self.clone());
        Ok(())
    }
}

#[derive(Default)]
pub struct FolderDialog {
    text: String,
}

impl Dialog for FolderDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Browse a folder");
        let entered = dialog_field_ui(ui, &mut self.text, "Folder", "The folder's path");
        ui.weak("The library lists the pattern files in it, and in the folders that it holds.");
        let command = typed_path(&self.text).map(FolderTyped);
        if entered && let Some(command) = command.clone() {
            outbox.send(command);
        }
        dialog_buttons_ui(ui, "Browse", command, outbox, |_, _| {});
    }
}
