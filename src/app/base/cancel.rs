//! Esc, which backs out of the innermost thing that is going on.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::command::UserCommand;
use super::context::CommandContext;
use super::table::{AddCommands, Entry, Menu, key};
use crate::session::{Activity, Tracking};

pub fn plugin(app: &mut App) {
    let entry = Entry::new(
        Cancel,
        "Cancel",
        "Drop the paste, the jump or the selection",
    );
    let entry = entry.on(key(Key::Escape));
    app.add_commands(Menu::Edit, [entry.even_in_dialogs().even_when_embedded()]);
}

#[derive(PartialEq)]
pub struct Cancel;

/// There was nothing to cancel, so features should drop their passing marks.
#[derive(Event)]
pub struct BackedOut;

impl UserCommand for Cancel {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        Ok(world.run_system_cached(cancel)?)
    }
}

fn cancel(mut context: CommandContext<'_>, mut commands: Commands) {
    let session = context.sessions.shown_mut();
    let is_jumping = session.playback().goal().is_some();
    let is_waiting = context.jobs.awaited(session.id()).next().is_some();
    if context.dialog.is_open() {
        context.dialog.close();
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
