//! The commands that ask about the board.

use bevy::prelude::{App, In, ResMut, World};
use bevy_egui::egui::Key;

use super::census::LiveCensus;
use crate::analysis::{self, DEFAULT_MAX_PERIOD};
use crate::app::base::{
    AddCommands, CommandContext, Entry, JobResult, Menu, Settings, Severity, Topic, UserCommand,
    key,
};
use crate::board::Pattern;
use crate::session::{Activity, SessionId};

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
        "Name the selection or the board, with its period and speed",
    );
    app.add_commands(Menu::Time, [pause]);
    app.add_commands(Menu::View, [identify.on(key(Key::I))]);
}

#[derive(Clone, Debug, PartialEq)]
pub enum InsightCommand {
    Identify,
    /// Outlines the objects of this shape.
    Highlight(Option<Pattern>),
    TogglePauseWhenSettled,
}

impl UserCommand for InsightCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(apply, self.clone())?
    }

    fn is_on(&self, world: &World) -> bool {
        *self == Self::TogglePauseWhenSettled && world.resource::<Settings>().pause_when_settled
    }
}

fn apply(
    In(command): In<InsightCommand>,
    mut context: CommandContext<'_>,
    mut census: ResMut<LiveCensus>,
) -> anyhow::Result<()> {
    match command {
        InsightCommand::Identify => identify(&mut context)?,
        InsightCommand::Highlight(shape) => census.highlighted = shape,
        InsightCommand::TogglePauseWhenSettled => {
            context.settings.pause_when_settled = !context.settings.pause_when_settled
        }
    }
    Ok(())
}

fn identify(context: &mut CommandContext<'_>) -> anyhow::Result<()> {
    // A held key must not take up every background thread.
    if context.is_awaited(Activity::Working) {
        return Ok(());
    }
    let board = context.session().selected()?.board;
    let topic = Topic::Cells(context.session().moment());
    context.start(Activity::Working, topic, move |stop| {
        let text = analysis::identify(&board, DEFAULT_MAX_PERIOD, stop)?.to_string();
        Ok(Answer { topic, text })
    });
    Ok(())
}

struct Answer {
    topic: Topic,
    text: String,
}

impl JobResult for Answer {
    fn apply(
        self: Box<Self>,
        _session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context.notices.add(Severity::Answer, self.topic, self.text);
        Ok(())
    }
}
