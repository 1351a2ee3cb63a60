//! Quitting, which first waits until every board and search is on disk, and asks if one cannot be.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};

use super::autosave::Autosaving;
use super::dialogs::{PathDialog, ReplaceDialog};
use super::request::{FileCommand, FileUse};
use crate::app::base::{
    AddCommands, AddFrameNeed, AppSystems, Background, CloseDialog, CommandContext, Dialog, Entry,
    NextFrame, Notices, OpenDialog, Outbox, Section, Sessions, Topic, UserCommand, ctrl,
};
use crate::app::widgets::dialog_buttons_ui;
use crate::board::counted;
use crate::jobs::Activity;
use crate::session::Session;
use crate::storage::Unstored;

pub fn plugin(app: &mut App) {
    let entry = Entry::new(
        QuitCommand::Quit,
        "Quit",
        "Close the window; every tab is kept",
    );
    // A web page is closed by its browser.
    if !cfg!(browser) {
        app.add_commands(
            Section::Quitting,
            [entry.on(ctrl(Key::Q)).even_in_dialogs()],
        );
    }
    app.add_systems(
        Update,
        quit_when_safe
            .run_if(resource_exists::<Quitting>)
            .in_set(AppSystems::Quit),
    );
    app.add_frame_need(|world| NextFrame::AtOnce.only_if(world.contains_resource::<Quitting>()));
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

/// Features should stop their background work, so that the last autosave has all of it.
#[derive(Event)]
pub struct WindingDown;

impl UserCommand for QuitCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.insert_resource(Quitting(*self));
        world.trigger(WindingDown);
        Ok(world.run_system_cached(wind_down)?)
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

fn wind_down(mut context: CommandContext<'_>, autosaving: Option<ResMut<Autosaving>>) {
    context.dialog.close();
    context.notices.withdraw(Topic::Saving);
    for session in context.sessions.iter_mut() {
        // Cells that cannot land where they are were never on the board.
        let _ = session.finish_placing();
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
    mut sessions: ResMut<Sessions>,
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
        (QuitCommand::Quit, Some(Unstored { boards, cause, .. })) if boards.is_empty() => {
            dialog.open(UnsavedSearchDialog { cause });
        }
        (QuitCommand::Quit, Some(unstored)) => {
            dialog.open(show_what_is_at_stake(unstored, &mut sessions));
        }
        (QuitCommand::Terminate, Some(unstored)) => {
            error!("some work could not be autosaved. {}", unstored.cause);
            exit.write(AppExit::error());
        }
        (QuitCommand::QuitAnyway, _) | (_, None) => {
            exit.write(AppExit::Success);
        }
    }
}

/// Puts a board that would be lost on screen, if one is in a tab, and gives the question to ask.
fn show_what_is_at_stake(unstored: Unstored, sessions: &mut Sessions) -> UnsavedDialog {
    let is_at_stake = |session: &Session| unstored.boards.contains(&session.board_id());
    let first_place = sessions.iter().position(is_at_stake);
    if let Some(place) = first_place
        && !is_at_stake(sessions.shown())
    {
        sessions.show_place(place);
    }
    let tabs = sessions.iter().filter(|tab| is_at_stake(tab)).count();
    UnsavedDialog {
        is_on_screen: tabs > 0,
        other_tabs: tabs.saturating_sub(1),
        has_earlier: unstored.boards.len() > tabs,
        has_search: unstored.has_search,
        cause: unstored.cause,
    }
}

pub struct UnsavedDialog {
    /// Whether the board on screen is at stake, and whether one that was open before it is.
    pub is_on_screen: bool,
    pub has_earlier: bool,
    /// How many more tabs are.
    pub other_tabs: usize,
    has_search: bool,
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
        if self.other_tabs > 0 {
            ui.label(format!(
                "The same goes for {}. Quit again after saving, and the next is shown.",
                counted(self.other_tabs, "other tab")
            ));
        }
        if self.has_earlier {
            ui.label(
                "A board that you edited before this one could not be autosaved. Undo or \
                 “Reopen tab” brings it back, so that you can save it to a file.",
            );
        }
        if self.has_search {
            ui.label("The results of a soup search could not be autosaved either.");
        }
        ui.colored_label(ui.visuals().error_fg_color, &self.cause);

        let quit_anyway_ui = |ui: &mut Ui, outbox: &mut Outbox<'_>| {
            let is_one = self.other_tabs == 0 && !(self.is_on_screen && self.has_earlier);
            let words = if is_one {
                "Quit and lose it"
            } else {
                "Quit and lose them"
            };
            if ui.button(words).clicked() {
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

pub struct UnsavedSearchDialog {
    cause: String,
}

impl Dialog for UnsavedSearchDialog {
    fn ui(&mut self, ui: &mut Ui, _room: egui::Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Save the search before quitting?");
        ui.label(
            "Its results could not be autosaved. Only those that you save to a file are kept.",
        );
        ui.colored_label(ui.visuals().error_fg_color, &self.cause);
        let save = FileCommand::Choose(FileUse::SaveSearch);
        dialog_buttons_ui(ui, "Save as…", Some(save), outbox, |ui, outbox| {
            if ui.button("Quit anyway").clicked() {
                outbox.send(QuitCommand::QuitAnyway);
            }
        });
    }
}
