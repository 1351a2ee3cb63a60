//! Life as Bevy entities: one for each cell that is alive or near a live one.
//!
//! [`LifePlugin`] simulates and needs no window; [`LifeSpritesPlugin`] draws. One run of the
//! [`Generation`] schedule is one generation, and the [`LifeClock`] runs it zero or more times a
//! frame. The four systems that make a generation are in `life.rs`.
//!
//! | To | Do this |
//! |---|---|
//! | Add a cell | Spawn a [`GridPosition`] with an [`Alive`], or send [`SetCell`] |
//! | Change, move or remove one | Write [`Alive`], insert another [`GridPosition`], or despawn it |
//! | Find the cell at a place | Ask the [`CellIndex`] |
//! | Replace or read the whole board | Send [`LoadBoard`], or call [`snapshot`] |
//! | Change the rule | Send [`SetRule`] |
//! | Change the colours | Write [`CellColors`] |
//!
//! ```
//! use bevy::prelude::*;
//! use petri_life::Point;
//! use petri_life::cells::{Alive, CellIndex, GridPosition, LifeClock, LifePlugin};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, LifePlugin));
//! app.insert_resource(LifeClock::paused());
//!
//! for x in -1..=1 {
//!     app.world_mut().spawn((GridPosition(Point::new(x, 0)), Alive(true)));
//! }
//! app.world_mut().resource_mut::<LifeClock>().step();
//! app.update();
//!
//! let below = app.world().resource::<CellIndex>().get(Point::new(0, 1)).unwrap();
//! assert_eq!(app.world().get::<Alive>(below), Some(&Alive(true)));
//! ```

mod cell;
mod clock;
mod engine;
mod frontier;
mod index;
mod life;
mod messages;
mod other_rules;
mod schedule;
mod sprites;
#[cfg(test)]
mod tests;
mod transfer;
mod universe;

use bevy::prelude::*;

pub use self::cell::{Alive, CellState, GridPosition, Neighbors, Pending};
pub use self::clock::LifeClock;
pub(crate) use self::engine::CellsEngine;
pub use self::index::CellIndex;
pub use self::messages::{LoadBoard, SetCell, SetRule};
pub(crate) use self::schedule::preview;
pub use self::schedule::{Generation, LifeSystems};
pub use self::sprites::CellColors;
pub(crate) use self::sprites::SpriteStyle;
pub use self::transfer::snapshot;
pub(crate) use self::transfer::{load, update};
pub use self::universe::Universe;

/// Simulates the cell entities. It starts with an empty plane under Conway's rule, running.
pub struct LifePlugin;

impl Plugin for LifePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            schedule::plugin,
            cell::plugin,
            universe::plugin,
            index::plugin,
            frontier::plugin,
            life::plugin,
            other_rules::plugin,
            messages::plugin,
            clock::plugin,
        ));
    }
}

/// Draws each cell as a square of one world unit. Add it beside [`LifePlugin`].
///
/// The cell at (x, y) has its top-left corner at (x, -y) in the world, so scale your camera.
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
