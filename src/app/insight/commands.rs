//! The commands that ask about the board.

use bevy::prelude::{App, In, ResMut, World};
use bevy_egui::egui::Key;

use super::answer::Answers;
use super::census::LiveCensus;
use crate::app::base::{AddCommands, CommandContext, Entry, Section, Settings, UserCommand, key};
use crate::board::Pattern;
use crate::jobs::Activity;

pub(super) fn plugin(app: &mut App) {
    use InsightCommand::*;
    let pause = Entry::new(
        TogglePauseWhenSettled,
        "Pause when settled",
        "Stop at the generation where the board settles",
    );
    let identify = Entry::new(
        Identify,
        "Identify",
        "Say what the selection or the board is: its name, period and speed, or its fate",
    );
    let rarest = Entry::new(
        ToggleRarestFirst,
        "Rarest first",
        "List the census from the rarest object to the commonest",
    );
    app.add_commands(Section::Settling, [pause]);
    app.add_commands(
        Section::Questions,
        [identify.on(key(Key::I)), rarest.unlisted()],
    );
}

#[derive(Clone, Debug, PartialEq)]
pub enum InsightCommand {
    Identify,
    CloseAnswer,
    CopyText(String),
    /// Outlines the objects of this shape.
    Highlight(Option<Pattern>),
    ToggleRarestFirst,
    TogglePauseWhenSettled,
}

impl UserCommand for InsightCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(apply, self.clone())?
    }

    fn is_on(&self, world: &World) -> bool {
        match self {
            Self::ToggleRarestFirst => world.resource::<LiveCensus>().is_rarest_first,
            Self::TogglePauseWhenSettled => world.resource::<Settings>().pause_when_settled,
            _ => false,
        }
    }
}

fn apply(
    In(command): In<InsightCommand>,
    mut context: CommandContext<'_>,
    mut census: ResMut<LiveCensus>,
    mut answers: ResMut<Answers>,
) -> anyhow::Result<()> {
    match command {
        // A held key must not take up every background thread.
        InsightCommand::Identify if context.is_awaited(Activity::Working) => {}
        InsightCommand::Identify => answers.seek(context.sessions.shown(), &mut context.jobs)?,
        InsightCommand::CloseAnswer => answers.close(context.sessions.shown()),
        InsightCommand::CopyText(text) => {
            context.clipboard.outgoing = Some(text);
            context.notices.tell("Copied.");
        }
        InsightCommand::ToggleRarestFirst => census.is_rarest_first = !census.is_rarest_first,
        InsightCommand::Highlight(shape) => census.highlighted = shape,
        InsightCommand::TogglePauseWhenSettled => {
            context.settings.pause_when_settled = !context.settings.pause_when_settled
        }
    }
    Ok(())
}
