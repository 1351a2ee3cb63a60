//! The order of things, within a generation and within a frame.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::universe::Universe;
use crate::engine::{self, EngineKind};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AdvanceSchedule>();
    app.configure_sets(
        Generation,
        (
            LifeSystems::CountNeighbors,
            LifeSystems::ApplyRules,
            LifeSystems::Commit
                .run_if(not(resource_exists::<Previewing>))
                .run_if(can_run_rule),
        )
            .chain(),
    );
    app.configure_sets(
        Update,
        (LifeSystems::Advance, LifeSystems::ColorSprites).chain(),
    );
    // The systems form one chain, so handing them to other threads would only cost time.
    app.edit_schedule(Generation, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// A cell knows only the eight around it, so under a long-range rule the board stands still.
fn can_run_rule(universe: Res<Universe>) -> bool {
    let outcome = engine::check(EngineKind::Cells, universe.rule());
    if let Err(reason) = &outcome {
        warn_once!("The cells stand still: {reason}");
    }
    outcome.is_ok()
}

/// The schedule that holds [`LifeSystems::Advance`]. It is read while the plugin is built.
#[derive(Resource)]
pub struct AdvanceSchedule(pub InternedScheduleLabel);

impl Default for AdvanceSchedule {
    fn default() -> Self {
        Self(Update.intern())
    }
}

/// The schedule of one generation.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generation;

/// The steps of the simulation, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LifeSystems {
    /// In [`Generation`]: spawns cells where life may reach, and writes each cell's
    /// [`Neighbors`](super::Neighbors).
    CountNeighbors,
    /// In [`Generation`]: writes each cell's [`Pending`](super::Pending) state. No cell has changed
    /// yet.
    ApplyRules,
    /// In [`Generation`]: all cells take their pending state at once. Only births and deaths touch
    /// [`Alive`](super::Alive).
    Commit,
    /// In [`Update`], or [the schedule that you chose](super::LifePlugin::in_schedule): applies
    /// messages, then runs the generations that are due.
    Advance,
    /// In [`Update`]: colours the sprites, once however many generations have passed.
    ColorSprites,
}

#[derive(Resource)]
struct Previewing;

/// Works out the next generation without committing it.
pub fn preview(world: &mut World) {
    world.insert_resource(Previewing);
    world.run_schedule(Generation);
    world.remove_resource::<Previewing>();
}
