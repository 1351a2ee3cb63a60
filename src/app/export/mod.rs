//! Exporting a picture or an animation. A dialog makes a plan, and the file is then asked for.

mod choices;
mod dialog;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Key;

pub use self::choices::Plan;
use self::choices::{Choices, Subject};
use self::dialog::ExportDialog;
use super::base::{
    AddCommands, CommandContext, Entry, JobResult, OpenDialog, Section, Sessions, Settings, Topic,
    UserCommand, ctrl_shift,
};
use super::files::{FileChosen, FileCommand, FileUse, job};
use crate::jobs::{Activity, SessionId};
use crate::{disk, formats};

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        AskExport,
        "Export a picture…",
        "Save a PNG, an SVG or an animated GIF",
    );
    app.add_commands(Section::Sharing, [entry.on(ctrl_shift(Key::E))]);
    app.init_resource::<Choices>().add_observer(write_file);
}

#[derive(PartialEq)]
struct AskExport;

impl UserCommand for AskExport {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let settings = world.resource::<Settings>().clone();
        let session = world.resource_mut::<Sessions>().into_inner().shown_mut();
        session.put_back_selection();
        session.finish_placing()?;
        let subject = Subject::new(session, &settings);
        let dialog = ExportDialog::new(*world.resource::<Choices>(), subject);
        world.resource_mut::<OpenDialog>().open(dialog);
        Ok(())
    }
}

#[derive(Clone)]
struct Export {
    choices: Choices,
    plan: Plan,
}

impl UserCommand for Export {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.insert_resource(self.choices);
        world.insert_resource(self.plan.clone());
        FileCommand::Choose(FileUse::Picture(self.choices.format)).apply(world)
    }
}

fn write_file(chosen: On<FileChosen>, plan: If<Res<Plan>>, mut context: CommandContext<'_>) {
    let request = chosen.0.clone();
    let FileUse::Picture(format) = request.purpose else {
        return;
    };
    let (plan, path) = (Plan::clone(&plan), request.path.clone());
    let work = async move {
        // A GIF may take long, so a path that will not do is refused first.
        formats::check_writable(&path)?;
        let bytes = format.draw(&plan.board, &plan.options, &mut |_| {}).await?;
        match disk::write_atomically(&path, |file| file.write_all(&bytes)) {
            Ok(()) => Ok(Exported(path)),
            Err(error) => anyhow::bail!("{}: {error}", path.display()),
        }
    };
    job::start_in_slices(
        request,
        Activity::Exporting,
        Topic::Exporting,
        &mut context,
        work,
    );
}

struct Exported(PathBuf);

impl JobResult for Exported {
    fn apply(
        self: Box<Self>,
        _session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context
            .notices
            .tell(format!("Exported {}", self.0.display()));
        Ok(())
    }
}
