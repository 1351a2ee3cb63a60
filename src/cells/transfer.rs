//! Moving cells between boards and entities.

use bevy::prelude::*;

use super::cell::{Alive, Cell, CellState, GridPosition};
use super::index::{CellIndex, Links, admit_newcomers, spawn_cell};
use super::universe::Universe;
use crate::board::{Board, BoardError, Pattern};
use crate::geometry::Point;

/// The most live cells that a board may have to become entities.
pub const MAX_POPULATION: u64 = 500_000;

/// Makes the entities show a board that has nothing to do with the last.
pub fn load(world: &mut World, board: &Board) {
    update(world, board);
    world.resource_mut::<Universe>().fresh_starts += 1;
}

/// Makes the entities show `board`, touching only the cells that differ. After an edit, the others
/// keep their ages.
pub fn update(world: &mut World, board: &Board) {
    admit_newcomers(world);
    if !are_entities_worth_keeping(world, board) {
        for entity in all_cells(world) {
            world.despawn(entity);
        }
    }

    let mut universe = world.resource_mut::<Universe>();
    let changes_rule = universe.rule() != board.rule();
    if changes_rule || universe.generation != board.generation() {
        universe.fresh_starts += 1;
    }
    universe.set_rule(board.rule().clone());
    universe.generation = board.generation();
    if changes_rule {
        reset_full_states(world);
    }

    for (point, _) in occupied_cells(world) {
        if board.state(point) == 0 {
            set_cell(world, point, 0);
        }
    }
    for (point, state) in board.pattern().cells() {
        set_cell(world, point, state);
    }
}

/// They are not if their links are for another grid, or if nearly all would be left dead.
fn are_entities_worth_keeping(world: &World, board: &Board) -> bool {
    let is_same_grid = world.resource::<Universe>().rule().grid() == board.rule().grid();
    let most_needed = 16 * board.pattern().count() + 20_000;
    let entities = world.resource::<CellIndex>().len() as u64;
    is_same_grid && !board.pattern().is_empty() && entities <= most_needed
}

/// Gives every cell a [`CellState`] if the rule needs one, and otherwise takes it away.
fn reset_full_states(world: &mut World) {
    let has_more_states = world.resource::<Universe>().rule().states() > 2;
    for entity in all_cells(world) {
        let mut cell = world.entity_mut(entity);
        if has_more_states {
            cell.insert(CellState(0));
        } else {
            cell.remove::<CellState>();
        }
    }
}

pub fn set_cell(world: &mut World, point: Point, state: u8) {
    let Some(entity) = world.resource::<CellIndex>().get(point) else {
        spawn_cell(world, point, state);
        return;
    };
    let is_alive = world.resource::<Universe>().rule().is_alive(state);
    if let Some(mut alive) = world.get_mut::<Alive>(entity) {
        alive.set_if_neq(Alive(is_alive));
    }
    if let Some(mut full_state) = world.get_mut::<CellState>(entity) {
        full_state.set_if_neq(CellState(state));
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
    admit_newcomers(world);
    let pattern = Pattern::from_cells(occupied_cells(world));
    let universe = world.resource::<Universe>();
    Board::new(pattern, universe.rule().clone(), universe.generation)
}

fn all_cells(world: &mut World) -> Vec<Entity> {
    let mut cells = world.query_filtered::<Entity, With<Links>>();
    cells.iter(world).collect()
}

fn occupied_cells(world: &mut World) -> Vec<(Point, u8)> {
    let mut cells = world.query_filtered::<(&GridPosition, Cell), With<Links>>();
    let rule = world.resource::<Universe>().rule();
    let mut occupied = Vec::new();
    for (position, cell) in cells.iter(world) {
        let state = cell.state(rule);
        if state != 0 {
            occupied.push((position.0, state));
        }
    }
    occupied
}
