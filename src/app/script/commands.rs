//! What the user can ask about scripts.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::panel::SCRIPT_PANEL;
use super::run::{self, Script};
use crate::app::base::{
    AddCommands, Entry, Inbox, OpenDialog, Panels, Section, Settings, UserCommand, ctrl_shift, key,
};
use crate::app::files::{FileChosen, FileCommand, FileRequest, FileUse};
use crate::geometry::Point;

pub fn plugin(app: &mut App) {
    let choose = Entry::new(
        FileCommand::Choose(FileUse::RunScript),
        "Run script…",
        "Run a Python script, such as one for Golly, on this board",
    );
    let again = Entry::new(
        RunLastScript,
        "Run last script",
        "Run the same script again",
    );
    let again = again.only_if(|world| !world.resource::<Settings>().recent_scripts.is_empty());
    app.add_commands(
        Section::Scripts,
        [
            choose.on(ctrl_shift(Key::R)).once_a_press(),
            again.on(key(Key::F5)).once_a_press(),
        ],
    );
    app.add_observer(|chosen: On<FileChosen>, mut inbox: ResMut<Inbox>| {
        if chosen.0.purpose == FileUse::RunScript {
            inbox.send(RunScript(chosen.0.path.clone()));
        }
    });
}

struct RunScript(PathBuf);

impl UserCommand for RunScript {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(run::start, &self.0)?
    }
}

struct RunLastScript;

impl UserCommand for RunLastScript {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let command = match world.resource::<Settings>().recent_scripts.first() {
            Some(path) => FileCommand::Use(FileRequest::chosen(FileUse::RunScript, path.clone())),
            None => FileCommand::Choose(FileUse::RunScript),
        };
        command.apply(world)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScriptCommand {
    Stop,
    /// Also stops the script.
    ClosePanel,
    /// `None` if the user cancelled.
    Answer(Option<String>),
    /// A key or a click, in Golly's words.
    Event(String),
    Hover(Option<Point>),
}

impl UserCommand for ScriptCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let script = world.resource_mut::<Script>().into_inner();
        match (self, &mut script.run) {
            (Self::ClosePanel, None) => world.resource_mut::<Panels>().close(SCRIPT_PANEL),
            (_, None) => {}
            (Self::Stop | Self::ClosePanel, Some(_)) => script.stop(),
            (Self::Answer(answer), Some(run)) => {
                run.answer(answer.clone());
                world.resource_mut::<OpenDialog>().close();
            }
            (Self::Event(event), Some(run)) => run.send_event(event.clone()),
            (Self::Hover(cell), Some(run)) => run.pointer = *cell,
        }
        Ok(())
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}
