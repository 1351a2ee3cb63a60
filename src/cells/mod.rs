//! Life as Bevy entities: one for each cell that is alive or near a live one.
//!
//! [`LifePlugin`] simulates and needs no window; [`LifeSpritesPlugin`] draws. This app turns a row of
//! three cells into a column:
//!
//! ```
//! use bevy::prelude::*;
//! use petri_life::cells::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, LifePlugin));
//! app.insert_resource(LifeClock::paused());
//!
//! for x in -1..=1 {
//!     app.world_mut().spawn((GridPosition::from(IVec2::new(x, 0)), Alive(true)));
//! }
//! app.world_mut().resource_mut::<LifeClock>().step();
//! app.update();
//!
//! let below = app.world().resource::<CellIndex>().get(Point::new(0, 1)).unwrap();
//! assert_eq!(app.world().get::<Alive>(below), Some(&Alive(true)));
//! ```
//!
//! One run of the [`Generation`] schedule is one generation, and the [`LifeClock`] runs it zero or
//! more times a frame. The four systems of Life are in `life.rs`.
//!
//! | To | Do this | Example |
//! |---|---|---|
//! | Add a cell | Spawn a [`GridPosition`] with an [`Alive`], or send [`SetCell`] | `minimal` |
//! | Change, move or remove one | Write [`Alive`], insert another [`GridPosition`], or despawn it | |
//! | Find the cell at a place | Ask the [`CellIndex`] | |
//! | Find the place under the mouse | Call [`BoardTransform::cell_at`] | `drawing` |
//! | Replace or read the whole board | Send [`LoadBoard`], or call [`snapshot`] | `rules` |
//! | Change the rule | Send [`SetRule`] | `rules` |
//! | Pause, step or change the speed | Write the [`LifeClock`] | `drawing` |
//! | Act in every generation | Add a system to [`Generation`], ordered by [`LifeSystems`] | `births` |
//! | Advance in another schedule | Add [`LifePlugin::in_schedule`] | |
//! | Move, turn or scale the board | Write the [`BoardTransform`] | `minimal` |
//! | Change the colours | Write [`CellColors`] | |
//! | Draw cells your own way | Leave out [`LifeSpritesPlugin`] | `circles` |
//!
//! Run an example with `cargo run --release --example minimal`. Beyond about 10,000 live cells,
//! advance a [`Board`](crate::Board) without entities, as `large_board` does.

mod cell;
mod clock;
mod engine;
mod frontier;
mod index;
mod life;
mod messages;
mod other_rules;
mod placement;
mod schedule;
mod sprites;
#[cfg(test)]
mod tests;
mod transfer;
mod universe;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

pub use self::cell::{Alive, CellState, GridPosition, Neighbors, Pending};
pub use self::clock::LifeClock;
pub(crate) use self::engine::CellsEngine;
pub use self::index::CellIndex;
pub use self::messages::{LoadBoard, SetCell, SetRule};
pub use self::placement::BoardTransform;
use self::schedule::AdvanceSchedule;
pub(crate) use self::schedule::preview;
pub use self::schedule::{Generation, LifeSystems};
pub use self::sprites::CellColors;
pub(crate) use self::sprites::SpriteStyle;
pub use self::transfer::snapshot;
pub(crate) use self::transfer::{load, update};
pub use self::universe::Universe;

/// All that an app with cells commonly needs. No name here clashes with Bevy's prelude.
pub mod prelude {
    #[doc(no_inline)]
    pub use super::{
        Alive, BoardTransform, CellColors, CellIndex, CellState, Generation, GridPosition,
        LifeClock, LifePlugin, LifeSpritesPlugin, LifeSystems, LoadBoard, Neighbors, Pending,
        SetCell, SetRule, Universe,
    };
    #[doc(no_inline)]
    pub use crate::{Board, Document, Point, Rule};
}

/// Simulates the cell entities. It starts with an empty plane under Conway's rule, running.
pub struct LifePlugin;

impl LifePlugin {
    /// The same plugin, with [`LifeSystems::Advance`] in `schedule` instead of [`Update`].
    ///
    /// Sprites are still coloured in [`Update`], so they lag a frame behind a later schedule.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use petri_life::cells::prelude::*;
    ///
    /// // Exactly one generation for each fixed step.
    /// fn step(mut clock: ResMut<LifeClock>) {
    ///     clock.step();
    /// }
    ///
    /// App::new()
    ///     .add_plugins((MinimalPlugins, LifePlugin::in_schedule(FixedUpdate)))
    ///     .insert_resource(LifeClock::paused())
    ///     .add_systems(FixedUpdate, step.before(LifeSystems::Advance));
    /// ```
    pub fn in_schedule(schedule: impl ScheduleLabel) -> impl Plugin {
        let schedule = schedule.intern();
        move |app: &mut App| {
            app.insert_resource(AdvanceSchedule(schedule));
            app.add_plugins(LifePlugin);
        }
    }
}

impl Plugin for LifePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            schedule::plugin,
            cell::plugin,
            universe::plugin,
            placement::plugin,
            index::plugin,
            frontier::plugin,
            life::plugin,
            other_rules::plugin,
            messages::plugin,
            clock::plugin,
        ));
    }
}

/// Draws each cell as a square sprite. Add it beside [`LifePlugin`].
///
/// A cell is one world unit wide until you scale the [`BoardTransform`].
pub struct LifeSpritesPlugin;

impl Plugin for LifeSpritesPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            sprites::plugin,
            life::sprites_plugin,
            other_rules::sprites_plugin,
        ));
    }
}
