//! Esc, which backs out of the innermost thing that is going on.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::command::{BoardsAreLent, UserCommand};
use super::context::CommandContext;
use super::sessions::shown_session;
use super::table::{AddCommands, Entry, Section, key};
use crate::camera::Tracking;
use crate::jobs::Activity;

pub fn plugin(app: &mut App) {
    let entry = Entry::new(
        Cancel,
        "Cancel",
        "Drop the paste, the jump or the selection",
    );
    let entry = entry.on(key(Key::Escape)).only_if(has_something_to_drop);
    app.add_commands(
        Section::OtherEdits,
        [entry.even_in_dialogs().even_when_embedded()],
    );
}

fn has_something_to_drop(world: &World) -> bool {
    let session = shown_session(world);
    let is_jumping = session.playback().goal().is_some();
    is_jumping || session.floating().is_some() || session.selection().is_some()
}

#[derive(PartialEq)]
pub struct Cancel;

/// The session has nothing to cancel, so features should drop their passing marks, and give back
/// any boards that they have been lent.
#[derive(Event)]
pub struct BackedOut;

impl UserCommand for Cancel {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        Ok(world.run_system_cached(cancel)?)
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

fn cancel(
    mut context: CommandContext<'_>,
    lent: Option<Res<BoardsAreLent>>,
    mut commands: Commands,
) {
    let session = context.sessions.shown_mut();
    let is_jumping = session.playback().goal().is_some();
    let is_waiting = context.jobs.awaited(session.id()).next().is_some();
    if context.dialog.is_open() {
        context.dialog.close();
    } else if lent.is_some() {
        commands.trigger(BackedOut);
    } else if is_jumping || is_waiting {
        context.jobs.cancel(session.id(), &Activity::CANCELLABLE);
        if is_jumping {
            session.pause();
        }
    } else if session.floating().is_some() {
        session.drop_floating();
    } else if session.selection().is_some() {
        session.select(None);
    } else {
        session.camera.tracking = Tracking::Still;
        context.notices.clear();
        commands.trigger(BackedOut);
    }
}
