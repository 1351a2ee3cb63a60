//! What a cell is made of.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use crate::geometry::Point;
use crate::rule::Rule;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<GridPosition>()
        .register_type::<Alive>()
        .register_type::<Neighbors>()
        .register_type::<Pending>()
        .register_type::<CellState>();
}

/// Where a cell is. y grows downwards. It converts from an [`IVec2`], and back with `try_into`.
///
/// An entity with this and [`Alive`] is a cell, and joins the simulation before the next update or
/// generation. To move a cell, insert another position. While it is disabled, its place is dead.
///
/// The plugin despawns a cell when another arrives at its place, when its place is off the grid,
/// and when it and all around it have long been dead.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, Deref)]
#[component(immutable)]
#[reflect(Component, Clone, Debug, PartialEq, Hash)]
pub struct GridPosition(pub Point);

/// Whether a cell is alive. You may write it between generations.
///
/// `Changed<Alive>` means a birth or a death, or a new entity; those start dead unless you set them.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Alive(pub bool);

/// A bit for each live neighbour, from north-west in the top bit to south-east.
///
/// Under a hexagonal or von Neumann rule, the cells that are not neighbours never have their bit set.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Neighbors(pub u8);

impl Neighbors {
    /// The number of live neighbours.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Adds the neighbour in `direction`, from 0 for north-west to 7 for south-east, if it is alive.
    pub(super) fn record(&mut self, direction: usize, is_alive: bool) {
        self.0 |= u8::from(is_alive) << (7 - direction);
    }
}

/// The state that a cell will take at the next commit. With two states, 1 is alive.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Pending(pub u8);

impl Pending {
    /// The cell will be dead.
    pub const DEAD: Self = Self(0);
    /// The cell will be alive. A rule with more than two states may have other live ones too.
    pub const ALIVE: Self = Self(1);
}

/// A cell's full state. Only cells under a rule with more than two states have one.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CellState(pub u8);

/// The components that together give a cell's state.
#[derive(QueryData)]
pub struct Cell {
    pub alive: &'static Alive,
    full_state: Option<&'static CellState>,
}

impl CellItem<'_, '_> {
    /// Other systems may write [`Alive`] alone, so it decides where the two components disagree.
    #[inline]
    pub fn state(&self, rule: &Rule) -> u8 {
        match self.full_state {
            Some(&CellState(state)) if rule.is_alive(state) == self.alive.0 => state,
            _ => self.alive.0.into(),
        }
    }
}
