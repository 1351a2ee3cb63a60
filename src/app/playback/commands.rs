//! The commands that move through generations.

use bevy::prelude::{App, Event, World};
use bevy_egui::egui::Key;

use super::edits::warn_of_edits_ahead;
use super::go_to::GoToDialog;
use crate::app::base::{
    AddCommands, Entry, OpenDialog, Section, Sessions, Topic, UserCommand, ctrl, key,
};
use crate::app::editing::EditCommand;
use crate::engine::EngineKind;
use crate::session::{Floating, Playback, Speed};

pub(super) fn plugin(app: &mut App) {
    use PlaybackCommand::*;
    app.add_commands(
        Section::Running,
        [
            Entry::new(
                ToggleRun,
                "Run or pause",
                "Let the generations pass, or stop them",
            )
            .on(key(Key::Enter))
            .once_a_press(),
            Entry::new(Step, "Step", "Pause and go on one generation").on(key(Key::Space)),
            Entry::new(StepBack, "Step back", "Pause and go back one generation").on(key(Key::B)),
            Entry::new(Reset, "Reset", "Return to the first generation").on(ctrl(Key::R)),
            Entry::new(
                AskGeneration,
                "Go to generation…",
                "Jump to any generation, such as 1e12, 2^40 or +1000",
            )
            .on(ctrl(Key::G)),
        ]
        .map(Entry::even_when_embedded),
    );
    app.add_commands(
        Section::Speed,
        [
            Entry::new(Faster, "Faster", "Raise the speed")
                .on(key(Key::Plus))
                .on(key(Key::Equals)),
            Entry::new(Slower, "Slower", "Lower the speed").on(key(Key::Minus)),
        ]
        .map(Entry::even_when_embedded),
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackCommand {
    /// Or lands a paste that has been nudged into place.
    ToggleRun,
    /// These two step the floating cells if there are any, and otherwise the board.
    Step,
    StepBack,
    Reset,
    AskGeneration,
    /// A series of these is undone as one.
    ScrubTo(u128),
    Faster,
    Slower,
    SetSpeed(Speed),
    SetEngine(EngineKind),
}

/// The user has asked to step back from the start of the timeline.
#[derive(Event)]
pub struct NoEarlierGeneration;

impl UserCommand for PlaybackCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let session = world.resource_mut::<Sessions>().into_inner().shown_mut();
        let pinned_at = session.floating().and_then(Floating::pinned_at);
        match *self {
            Self::ToggleRun if let Some(at) = pinned_at => EditCommand::Place(at).apply(world)?,
            Self::ToggleRun if session.playback() == Playback::Paused => session.run(),
            Self::ToggleRun => session.pause(),
            Self::Step if session.floating().is_some() => EditCommand::NextPhase.apply(world)?,
            Self::StepBack if session.floating().is_some() => {
                EditCommand::PreviousPhase.apply(world)?
            }
            Self::Step => session.step()?,
            Self::StepBack if session.heading() == *session.span().start() => {
                session.pause();
                if session.board().rule().reversed().is_some() {
                    return world.run_system_cached(super::reverse::step_back)?;
                }
                world.trigger(NoEarlierGeneration);
            }
            Self::StepBack => session.step_back(),
            Self::Reset => {
                session.go_to(*session.span().start())?;
                warn_of_edits_ahead(world);
            }
            Self::AskGeneration => {
                let dialog = GoToDialog::new(session);
                world.resource_mut::<OpenDialog>().open(dialog);
            }
            Self::ScrubTo(generation) => session.scrub_to(generation),
            Self::Faster => session.speed = session.speed.faster(),
            Self::Slower => session.speed = session.speed.slower(),
            Self::SetSpeed(speed) => session.speed = speed,
            Self::SetEngine(engine) => session.choose_engine(engine)?,
        }
        Ok(())
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Playback)
    }
}
