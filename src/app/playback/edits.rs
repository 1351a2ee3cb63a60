//! Edits along the timeline: telling the user when they are replayed, and the commands that drop them.

use bevy::prelude::*;

use crate::app::base::{
    AddCommands, Entry, Notices, Section, Sessions, Topic, UserCommand, shown_session,
};
use crate::board::counted;
use crate::session::Mark;

pub(super) fn plugin(app: &mut App) {
    app.add_commands(
        Section::Timeline,
        [
            Entry::new(
                TimelineCommand::MakeGenerationZero,
                "Make this generation 0",
                "Start the timeline from the board as it is now, so that Reset returns to it",
            )
            .only_if(|world| shown_session(world).span() != (0..=0)),
            Entry::new(
                TimelineCommand::ForgetLaterEdits,
                "Forget later edits",
                "Drop the edits and changes of rule after this generation",
            )
            .only_if(|world| shown_session(world).has_later_edits()),
        ],
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimelineCommand {
    MakeGenerationZero,
    ForgetLaterEdits,
}

impl UserCommand for TimelineCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let mut sessions = world.resource_mut::<Sessions>();
        let session = sessions.shown_mut();
        let news = match self {
            Self::MakeGenerationZero => {
                session.make_generation_zero()?;
                "This is now generation 0, and Reset returns to it.".to_owned()
            }
            Self::ForgetLaterEdits => match session.forget_later_edits() {
                0 => "There are no edits after this generation.".to_owned(),
                count => format!("Forgot {}.", counted(count, "later edit")),
            },
        };
        world.resource_mut::<Notices>().tell(news);
        Ok(())
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Playback)
    }
}

/// Reset seems to undo edits, which then come back unless the user knows better.
pub fn warn_of_edits_ahead(world: &mut World) {
    let mut edits = world.resource::<Sessions>().shown().marks();
    edits.retain(Mark::is_edit);
    if let Some(edits) = in_words(&edits) {
        world.resource_mut::<Notices>().tell(format!(
            "A run will replay {edits}, unless you choose “Forget later edits” in the Time menu."
        ));
    }
}

pub fn announce_replayed_edits(mut sessions: ResMut<Sessions>, mut notices: ResMut<Notices>) {
    if let Some(edits) = in_words(&sessions.shown_mut().take_replayed_edits()) {
        notices.tell(format!("Replayed {edits}."));
    }
}

fn in_words(edits: &[Mark]) -> Option<String> {
    match edits {
        [] => None,
        [edit] => Some(format!("your {edit}")),
        [edit, others @ ..] => Some(format!(
            "your {edit} and {}",
            counted(others.len(), "later one")
        )),
    }
}
