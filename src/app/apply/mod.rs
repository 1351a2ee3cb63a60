//! The one system that applies commands. A command that fails changes nothing and says why.

mod edit;
mod file;
mod look;
mod time;

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use self::edit::{Clipboard, Tool, Tools, soup_document};
pub use self::file::{FileUse, Opening};
use super::autosave::Autosaver;
use super::camera::{Tracking, Viewport};
use super::command::{Command, Inbox};
use super::insight::Insight;
use super::jobs::{Jobs, Task};
use super::notices::{Notices, Severity};
use super::settings::Settings;
use super::simulation::Playback;
use super::why::Why;
use super::{AppSystems, Workbench};
use crate::editor::Autosave;
use crate::engine::Stop;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inbox>()
        .init_resource::<Tools>()
        .init_resource::<Clipboard>()
        .init_resource::<Dialog>();
    app.add_systems(Update, apply_commands.in_set(AppSystems::Apply));
}

/// The question that the window is asking.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub enum Dialog {
    #[default]
    None,
    Help,
    GoTo,
    /// With a path to start from.
    Path(FileUse, String),
    /// With the reason for asking.
    Overwrite(FileUse, PathBuf, String),
    Recover(Vec<Autosave>),
}

/// All that commands act on.
#[derive(SystemParam)]
struct Desk<'w> {
    inbox: ResMut<'w, Inbox>,
    editor: ResMut<'w, Workbench>,
    playback: ResMut<'w, Playback>,
    viewport: ResMut<'w, Viewport>,
    tools: ResMut<'w, Tools>,
    clipboard: ResMut<'w, Clipboard>,
    settings: ResMut<'w, Settings>,
    insight: ResMut<'w, Insight>,
    why: ResMut<'w, Why>,
    dialog: ResMut<'w, Dialog>,
    notices: ResMut<'w, Notices>,
    jobs: ResMut<'w, Jobs>,
    autosaver: Option<Res<'w, Autosaver>>,
    exit: MessageWriter<'w, AppExit>,
}

fn apply_commands(mut desk: Desk<'_>) {
    while let Some(command) = desk.inbox.pop_front() {
        if let Err(error) = desk.apply(command) {
            desk.notices.add(Severity::Error, error);
        }
    }
    desk.playback.held = desk.tools.holds_clock();
}

impl Desk<'_> {
    fn apply(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Time(command) => self.apply_time(command)?,
            Command::Edit(command) => self.apply_edit(command)?,
            Command::Look(command) => self.apply_look(command),
            Command::File(command) => self.apply_file(command)?,
            Command::Load(opening) => self.load(*opening),
            Command::Notify(severity, text) => self.notices.add(severity, text),
            Command::Dismiss(text) => self.notices.retain(|notice| notice.text != text),
            Command::Cancel => self.cancel(),
            Command::CloseDialog => *self.dialog = Dialog::None,
            Command::Help => {
                *self.dialog = if *self.dialog == Dialog::Help {
                    Dialog::None
                } else {
                    Dialog::Help
                }
            }
            Command::Quit => drop(self.exit.write(AppExit::Success)),
        }
        Ok(())
    }

    fn cancel(&mut self) {
        if *self.dialog != Dialog::None {
            *self.dialog = Dialog::None;
        } else if self.playback.goal.is_some() || self.jobs.tasks().next().is_some() {
            self.playback.goal = None;
            self.jobs.cancel(&Task::CANCELLABLE);
        } else if self.tools.floating.is_some() {
            self.drop_floating();
        } else if self.editor.selection().is_some() {
            self.editor.select(None);
        } else {
            self.notices.clear();
            (self.insight.highlighted, self.viewport.tracking) = (None, Tracking::Still);
        }
    }

    /// Does work of about `size` cells or bytes: at once if it is small, so that the next command
    /// sees its result, and otherwise in the background.
    fn work(
        &mut self,
        task: Task,
        size: u64,
        work: impl FnOnce(&Stop) -> anyhow::Result<Command> + Send + 'static,
    ) -> anyhow::Result<()> {
        const SMALL: u64 = 100_000;
        if size <= SMALL {
            return self.apply(work(&Stop::default())?);
        }
        self.jobs.spawn(task, work);
        Ok(())
    }
}
