//! Quitting, which first waits until every board is safely on disk, and asks if one cannot be.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};

use super::autosave::Autosaving;
use super::dialogs::{PathDialog, ReplaceDialog};
use super::request::{FileCommand, FileUse};
use crate::app::base::{
    AddCommands, AppSystems, Background, CloseDialog, CommandContext, Dialog, Entry, Menu, Notices,
    OpenDialog, Outbox, Sessions, Topic, UserCommand, ctrl,
};
use crate::app::widgets::dialog_buttons_ui;
use crate::session::Activity;

pub fn plugin(app: &mut App) {
    let entry = Entry::new(
        QuitCommand::Quit,
        "Quit",
        "Close the window; the board is kept",
    );
    app.add_commands(Menu::File, [entry.on(ctrl(Key::Q)).even_in_dialogs()]);
    app.add_systems(
        Update,
        quit_when_safe
            .run_if(resource_exists::<Quitting>)
            .in_set(AppSystems::Quit),
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QuitCommand {
    Quit,
    /// The user has been told what will be lost.
    QuitAnyway,
    /// The system is ending the program, so nobody can be asked.
    Terminate,
}

/// Exists from the command until the program ends, or a failure keeps it open.
#[derive(Resource)]
pub struct Quitting(QuitCommand);

impl UserCommand for QuitCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.insert_resource(Quitting(*self));
        Ok(world.run_system_cached(wind_down)?)
    }
}

fn wind_down(mut context: CommandContext<'_>, autosaving: Option<ResMut<Autosaving>>) {
    context.dialog.close();
    context.notices.withdraw(Topic::Saving);
    for session in context.sessions.iter_mut() {
        session.put_back_selection();
        session.pause();
        context.jobs.cancel(session.id(), &Activity::CANCELLABLE);
    }
    if let Some(mut autosaving) = autosaving {
        autosaving.hurry();
    }
}

fn quit_when_safe(
    mut commands: Commands,
    quitting: Res<Quitting>,
    jobs: Res<Background>,
    autosaving: Option<Res<Autosaving>>,
    sessions: Res<Sessions>,
    notices: Res<Notices>,
    mut dialog: ResMut<OpenDialog>,
    mut exit: MessageWriter<AppExit>,
) {
    // A cancelled export still has its partial file to remove.
    let is_writing = jobs.is_under_way(Activity::Saving)
        || jobs.is_under_way(Activity::Exporting)
        || autosaving
            .as_ref()
            .is_some_and(|autosaving| autosaving.is_busy());
    if is_writing {
        return;
    }
    commands.remove_resource::<Quitting>();

    // A save that did not go through has left an error or a question on screen.
    let has_save_failed = notices.has_error(Topic::Saving)
        || dialog.get::<ReplaceDialog>().is_some()
        || dialog.get::<PathDialog>().is_some();
    let unstored = autosaving.and_then(|autosaving| autosaving.unstored());
    match (quitting.0, unstored) {
        (QuitCommand::Quit, _) if has_save_failed => {}
        (QuitCommand::Quit, Some(unstored)) => {
            let shown = sessions.shown().board_id();
            dialog.open(UnsavedDialog {
                is_on_screen: unstored.boards.contains(&shown),
                has_earlier: unstored.boards.iter().any(|&board| board != shown),
                cause: unstored.cause,
            });
        }
        (QuitCommand::Terminate, Some(unstored)) => {
            error!("the board could not be autosaved. {}", unstored.cause);
            exit.write(AppExit::error());
        }
        (QuitCommand::QuitAnyway, _) | (_, None) => {
            exit.write(AppExit::Success);
        }
    }
}

pub struct UnsavedDialog {
    /// Whether the board on screen is at stake, and whether one that was open before it is.
    pub is_on_screen: bool,
    pub has_earlier: bool,
    cause: String,
}

impl Dialog for UnsavedDialog {
    fn ui(&mut self, ui: &mut Ui, _room: egui::Vec2, outbox: &mut Outbox<'_>) {
        if self.is_on_screen {
            ui.heading("Save the board before quitting?");
            ui.label("It could not be autosaved, so it will be lost unless you save it to a file.");
        } else {
            ui.heading("An earlier board is not saved");
        }
        if self.has_earlier {
            ui.label(
                "A board that you edited before this one could not be autosaved. Undo brings it \
                 back, so that you can save it to a file.",
            );
        }
        ui.colored_label(ui.visuals().error_fg_color, &self.cause);

        let quit_anyway_ui = |ui: &mut Ui, outbox: &mut Outbox<'_>| {
            if ui.button("Quit and lose it").clicked() {
                outbox.send(QuitCommand::QuitAnyway);
            }
        };
        if self.is_on_screen {
            let save = FileCommand::Choose(FileUse::Save);
            dialog_buttons_ui(ui, "Save as…", Some(save), outbox, quit_anyway_ui);
        } else {
            dialog_buttons_ui(ui, "Stay", Some(CloseDialog), outbox, quit_anyway_ui);
        }
    }
}
