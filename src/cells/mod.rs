//! Life as Bevy entities: one for each cell that is alive or near a live one.
//!
//! [`LifePlugin`] simulates and needs no window; [`LifeSpritesPlugin`] draws. One run of the
//! [`Generation`] schedule is one generation, and the [`LifeClock`] runs it zero or more times a
//! frame. Entities appear where life is about to reach and go where it has long gone, so the plane
//! has no edge.
//!
//! To change cells, send [`SetCell`] or [`LoadBoard`], or write [`Alive`] between generations.
//!
//! ```
//! use bevy::prelude::*;
//! use petri_life::Point;
//! use petri_life::cells::{LifeClock, LifePlugin, SetCell, snapshot};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, LifePlugin)).insert_resource(LifeClock::paused());
//! for x in -1..=1 {
//!     app.world_mut().write_message(SetCell::alive(Point::new(x, 0)));
//! }
//! app.world_mut().resource_mut::<LifeClock>().step();
//! app.update();
//!
//! assert_eq!(snapshot(app.world_mut())?.state(Point::new(0, 1)), 1);
//! # Ok::<(), petri_life::BoardError>(())
//! ```

mod clock;
mod engine;
mod generation;
mod index;
mod sprites;
#[cfg(test)]
mod tests;
mod transfer;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

pub use self::clock::LifeClock;
pub(crate) use self::engine::CellsEngine;
pub(crate) use self::generation::preview;
pub use self::sprites::LifeSpritesPlugin;
pub(crate) use self::sprites::SpriteStyle;
pub use self::transfer::{LoadBoard, SetCell, snapshot};
pub(crate) use self::transfer::{load, update};
use crate::geometry::Point;
use crate::rule::Rule;

/// Simulates the cell entities. It starts with an empty plane under Conway's rule, running.
pub struct LifePlugin;

impl Plugin for LifePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Universe>();
        app.configure_sets(
            Update,
            (LifeSystems::Advance, LifeSystems::ColorSprites).chain(),
        );
        app.add_plugins((generation::plugin, transfer::plugin, clock::plugin));
    }
}

/// The schedule of one generation.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generation;

/// The steps of the simulation, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LifeSystems {
    /// In [`Generation`]: writes each cell's [`Neighbors`].
    CountNeighbors,
    /// In [`Generation`]: writes each cell's [`Pending`] state. No cell has changed yet.
    ApplyRules,
    /// In [`Generation`]: all cells take their pending state at once. Only births and deaths touch
    /// [`Alive`].
    Commit,
    /// In [`Update`]: applies messages, then runs the generations that are due.
    Advance,
    /// In [`Update`]: colours the sprites, once however many generations have passed.
    ColorSprites,
}

/// Where a cell is. y grows downwards.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Deref)]
#[component(immutable)]
pub struct GridPosition(pub Point);

/// Whether a cell is alive.
///
/// `Changed<Alive>` means a birth or a death, or a new entity; those start dead unless you set them.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Alive(pub bool);

/// A bit for each live cell of the eight around, from north-west in the top bit to south-east.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Neighbors(pub u8);

impl Neighbors {
    /// The number of live neighbours.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// The state that a cell will take at the next commit. With two states, 1 is alive.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pending(pub u8);

/// A cell's full state. Only cells under a rule with more than two states have one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellState(pub u8);

/// The rule that the cells follow, and how far they have come. [`LoadBoard`] changes both.
#[derive(Resource, Debug, Default)]
pub struct Universe {
    rule: Rule,
    generation: u128,
    /// Counts the loads that broke the thread of time, after which a cell's age is unknown.
    era: u64,
}

impl Universe {
    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// A cell's state. [`Alive`] has the last word, since other systems may write it.
    #[inline]
    pub(crate) fn state(&self, alive: &Alive, state: Option<&CellState>) -> u8 {
        state
            .map(|state| state.0)
            .filter(|&state| self.rule.is_alive(state) == alive.0)
            .unwrap_or(alive.0.into())
    }
}
