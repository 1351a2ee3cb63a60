//! "Restart when settled", for a board that is left to run in front of a class.

use std::time::Duration;

use bevy::prelude::*;

use crate::app::base::{AddCommands, Entry, Inbox, Section, Sessions, Settings, UserCommand};
use crate::app::editing::EditCommand;
use crate::session::WhenSettled;

/// How long the settled board is shown.
const LINGER: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        ToggleRestartWhenSettled,
        "Restart when settled",
        "Once the board has settled, run it again, or mix a new soup if it is one",
    );
    app.add_commands(Section::Settling, [entry]);
}

#[derive(PartialEq)]
pub struct ToggleRestartWhenSettled;

impl UserCommand for ToggleRestartWhenSettled {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let turns_on = !self.is_on(world);
        let mut settings = world.resource_mut::<Settings>();
        settings.restart_when_settled = turns_on;
        if turns_on {
            settings.pause_when_settled = false;
        }
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        world.resource::<Settings>().when_settled() == WhenSettled::Restart
    }
}

pub fn restart_when_settled(
    mut sessions: ResMut<Sessions>,
    settings: Res<Settings>,
    mut inbox: ResMut<Inbox>,
    time: Res<Time<Virtual>>,
    mut shown_for: Local<Duration>,
) {
    let session = sessions.shown_mut();
    let restarts = settings.when_settled() == WhenSettled::Restart;
    if !(restarts && session.is_advancing() && session.has_run_its_course()) {
        *shown_for = Duration::ZERO;
        return;
    }
    *shown_for += time.delta();
    if *shown_for < LINGER {
        return;
    }
    *shown_for = Duration::ZERO;
    if session.is_untouched_soup() {
        inbox.send(EditCommand::Randomize);
    } else {
        session.restart();
    }
}
