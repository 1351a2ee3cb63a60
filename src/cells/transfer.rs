//! Moving cells between boards and entities.

use bevy::prelude::*;

use super::index::{CellIndex, Slot, cell_at};
use super::{Alive, CellState, GridPosition, LifeSystems, Universe};
use crate::board::{Board, BoardError, Pattern};
use crate::geometry::{Point, Rect};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LoadBoard>().add_message::<SetCell>();
    app.add_systems(Update, apply_messages.in_set(LifeSystems::Advance));
}

/// Replaces the cells, the rule and the generation, before any [`SetCell`] of the same frame.
///
/// Each live cell and its neighbours become entities, so a board of more than 500,000 cells is
/// refused with a logged error.
#[derive(Message, Clone, Debug)]
pub struct LoadBoard(pub Board);

impl LoadBoard {
    pub(crate) const MAX_POPULATION: u64 = 500_000;
}

/// Sets one cell, even where there is no entity yet.
///
/// A place off the grid, or a state that the rule lacks, is refused with a logged error.
#[derive(Message, Clone, Copy, Debug)]
pub struct SetCell {
    point: Point,
    state: u8,
}

impl SetCell {
    /// Gives the cell at `point` a state: 0 is dead and 1 alive, and some rules have more.
    pub fn new(point: Point, state: u8) -> Self {
        Self { point, state }
    }

    /// Brings the cell at `point` to life.
    pub fn alive(point: Point) -> Self {
        Self::new(point, 1)
    }
}

pub(super) fn apply_messages(world: &mut World) {
    let last_board = world.resource_mut::<Messages<LoadBoard>>().drain().last();
    match last_board {
        Some(LoadBoard(board)) if board.pattern().count() <= LoadBoard::MAX_POPULATION => {
            load(world, &board)
        }
        Some(LoadBoard(board)) => error!(
            "a board of {} cells is too large for entities",
            board.population()
        ),
        None => {}
    }
    let changes: Vec<SetCell> = world.resource_mut::<Messages<SetCell>>().drain().collect();
    for SetCell { point, state } in changes {
        let rule = &world.resource::<Universe>().rule;
        if Rect::UNIVERSE.contains(point)
            && rule.grid().contains(point)
            && u16::from(state) < rule.states()
        {
            set_cell(world, point, state);
        } else {
            error!("{rule} has no state {state} at {point:?}");
        }
    }
}

fn set_cell(world: &mut World, point: Point, state: u8) {
    let (entity, alive) = (
        cell_at(world, point),
        world.resource::<Universe>().rule.is_alive(state),
    );
    world
        .get_mut(entity)
        .map(|mut old: Mut<'_, Alive>| old.set_if_neq(Alive(alive)));
    world
        .get_mut(entity)
        .map(|mut old: Mut<'_, CellState>| old.set_if_neq(CellState(state)));
}

/// Makes the entities show a board that has nothing to do with the last.
pub fn load(world: &mut World, board: &Board) {
    update(world, board);
    world.resource_mut::<Universe>().era += 1;
}

/// Makes the entities show `board`, touching only the cells that differ. After an edit, the others
/// keep their ages.
pub fn update(world: &mut World, board: &Board) {
    let universe = world.resource::<Universe>();
    let is_edit = universe.rule == *board.rule() && universe.generation == board.generation();
    let mostly_leftovers =
        world.resource::<CellIndex>().len() as u64 > 16 * board.pattern().count() + 20_000;
    if universe.rule != *board.rule() || mostly_leftovers || board.pattern().is_empty() {
        for entity in world
            .query_filtered::<Entity, With<Slot>>()
            .iter(world)
            .collect::<Vec<Entity>>()
        {
            world.despawn(entity);
        }
        world.insert_resource(CellIndex::new(board.rule().grid()));
    }
    let mut universe = world.resource_mut::<Universe>();
    *universe = Universe {
        rule: board.rule().clone(),
        generation: board.generation(),
        era: universe.era + u64::from(!is_edit),
    };
    for (point, _) in occupied_cells(world)
        .into_iter()
        .filter(|&(point, _)| board.state(point) == 0)
    {
        set_cell(world, point, 0);
    }
    for (point, state) in board.pattern().cells() {
        set_cell(world, point, state);
    }
}

/// The board that the cell entities make up.
///
/// # Errors
///
/// If a cell has travelled past the coordinate limit, or was given a state that the rule lacks.
///
/// # Panics
///
/// If the world has no [`LifePlugin`](super::LifePlugin).
pub fn snapshot(world: &mut World) -> Result<Board, BoardError> {
    let pattern = Pattern::from_cells(occupied_cells(world));
    let universe = world.resource::<Universe>();
    Board::new(pattern, universe.rule.clone(), universe.generation)
}

fn occupied_cells(world: &mut World) -> Vec<(Point, u8)> {
    let mut cells =
        world.query_filtered::<(&GridPosition, &Alive, Option<&CellState>), With<Slot>>();
    let universe = world.resource::<Universe>();
    let states = cells
        .iter(world)
        .map(|(position, alive, state)| (position.0, universe.state(alive, state)));
    states.filter(|&(_, state)| state != 0).collect()
}
