//! The messages that change the board. Within a frame: boards, then rules, then single cells.

use bevy::prelude::*;

use super::index::admit_newcomers;
use super::schedule::{AdvanceSchedule, LifeSystems};
use super::transfer::{self, MAX_POPULATION};
use super::universe::Universe;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LoadBoard>()
        .add_message::<SetRule>()
        .add_message::<SetCell>();
    let schedule = app.world().resource::<AdvanceSchedule>().0;
    app.add_systems(
        schedule,
        (admit_newcomers, read_messages)
            .chain()
            .in_set(MessageSystems)
            .in_set(LifeSystems::Advance),
    );
}

/// After these, the frame's changes have been made.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageSystems;

/// Replaces the cells, the rule and the generation, before any other message of the same frame.
///
/// Each live cell and its neighbours become entities, so a board of more than 500,000 cells is
/// refused with a logged error.
#[derive(Message, Clone, Debug)]
pub struct LoadBoard(pub Board);

/// Changes the rule or the grid, and keeps the cells as [`Board::with_rule`] does.
///
/// A rule that has no room or no state for one of the cells is refused with a logged error. Another
/// grid replaces every entity.
#[derive(Message, Clone, Debug)]
pub struct SetRule(pub Rule);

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

fn read_messages(
    mut commands: Commands,
    mut boards: MessageReader<LoadBoard>,
    mut rules: MessageReader<SetRule>,
    mut cells: MessageReader<SetCell>,
) {
    if let Some(LoadBoard(board)) = boards.read().last().cloned() {
        commands.queue(move |world: &mut World| load_board(world, &board));
    }
    for SetRule(rule) in rules.read().cloned() {
        commands.queue(move |world: &mut World| set_rule(world, rule));
    }
    for &SetCell { point, state } in cells.read() {
        commands.queue(move |world: &mut World| set_cell(world, point, state));
    }
}

fn load_board(world: &mut World, board: &Board) {
    if board.pattern().count() <= MAX_POPULATION {
        transfer::load(world, board);
    } else {
        error!(
            "a board of {} cells is too large for entities",
            board.population()
        );
    }
}

fn set_rule(world: &mut World, rule: Rule) {
    match transfer::snapshot(world).and_then(|board| board.with_rule(rule)) {
        Ok(board) => transfer::update(world, &board),
        Err(error) => error!("cannot change the rule: {error}"),
    }
}

fn set_cell(world: &mut World, point: Point, state: u8) {
    let rule = world.resource::<Universe>().rule();
    let is_on_grid = Rect::UNIVERSE.contains(point) && rule.grid().contains(point);
    if is_on_grid && u16::from(state) < rule.states() {
        transfer::set_cell(world, point, state);
    } else {
        error!("{rule} has no state {state} at {point:?}");
    }
}
