//! Commands: what a user can ask for.
//!
//! Each feature has a type of its own for them. They wait in one queue, so that they are applied in
//! the order in which they were given.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;

use super::frame::AppSystems;
use super::frames_needed::{AddFrameNeed, NextFrame};
use super::notices::{Notices, Topic};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inbox>();
    app.add_systems(Update, apply_commands.in_set(AppSystems::Apply));
    app.add_frame_need(|world| NextFrame::AtOnce.only_if(!world.resource::<Inbox>().is_empty()));
}

pub trait UserCommand: Any + Send + Sync {
    /// A command that fails changes nothing, and its error is shown to the user.
    fn apply(&self, world: &mut World) -> anyhow::Result<()>;

    /// For a command that switches something: whether that is on.
    fn is_on(&self, _world: &World) -> bool {
        false
    }

    /// Whether it may be given while [`BoardsAreLent`].
    fn leaves_boards_alone(&self) -> bool {
        false
    }

    /// What its errors are about, if the next command about the same should withdraw them.
    fn topic(&self) -> Option<Topic> {
        None
    }
}

pub type AnyCommand = Arc<dyn UserCommand>;

/// Exists while something else than the user works on the boards. It holds the words with which a
/// command that could change one is refused.
#[derive(Resource)]
pub struct BoardsAreLent(pub &'static str);

/// Tells the user why what they typed cannot be used.
pub struct Refusal(pub String);

impl UserCommand for Refusal {
    fn apply(&self, _world: &mut World) -> anyhow::Result<()> {
        anyhow::bail!("{}", self.0)
    }
}

/// Commands that wait to be applied, oldest first.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Inbox(VecDeque<AnyCommand>);

impl Inbox {
    pub fn send(&mut self, command: impl UserCommand) {
        self.push_back(Arc::new(command));
    }
}

fn apply_commands(world: &mut World) {
    while let Some(command) = world.resource_mut::<Inbox>().pop_front() {
        if let Some(&BoardsAreLent(reason)) = world.get_resource()
            && !command.leaves_boards_alone()
        {
            world.resource_mut::<Notices>().tell(reason);
            continue;
        }
        if let Some(topic) = command.topic() {
            world.resource_mut::<Notices>().withdraw(topic);
        }
        if let Err(error) = command.apply(world) {
            let topic = command.topic().unwrap_or(Topic::General);
            world.resource_mut::<Notices>().fail(topic, error);
        }
    }
}
