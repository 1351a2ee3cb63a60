//! One generation: count the neighbours, apply the rules into a pending buffer, commit.

use bevy::ecs::batching::BatchingStrategy;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use super::index::{self, CellIndex, Slot};
use super::{Alive, CellState, Generation, LifeSystems, Neighbors, Pending, Universe};
use crate::board::Family;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CellIndex>();
    app.configure_sets(
        Generation,
        (
            LifeSystems::CountNeighbors,
            LifeSystems::ApplyRules,
            LifeSystems::Commit.run_if(not(resource_exists::<Previewing>)),
        )
            .chain(),
    );
    app.add_systems(
        Generation,
        (
            (record_changes, index::tend_frontier, count_neighbors).chain().in_set(LifeSystems::CountNeighbors),
            apply_rules.in_set(LifeSystems::ApplyRules),
            (commit_cells, count_generation).chain().in_set(LifeSystems::Commit),
        ),
    );
    // The systems form one chain, so threads help within them and not between them.
    app.edit_schedule(Generation, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

#[derive(Resource)]
struct Previewing;

/// Fills in [`Neighbors`] and [`Pending`] for the next generation, without committing it.
pub fn preview(world: &mut World) {
    world.insert_resource(Previewing);
    world.run_schedule(Generation);
    world.remove_resource::<Previewing>();
}

/// A cell is a few nanoseconds' work, so a thread needs very many to be worth waking.
fn batches() -> BatchingStrategy {
    BatchingStrategy::new().min_batch_size(32_768)
}

/// Tells the index of births and deaths, whoever caused them.
fn record_changes(
    universe: Res<Universe>,
    mut index: ResMut<CellIndex>,
    mut cells: Query<(&Slot, &Alive, Option<&CellState>, &mut Pending), Or<(Changed<Alive>, Changed<CellState>)>>,
) {
    cells.iter_mut().for_each(|(&slot, alive, state, mut pending)| {
        pending.0 = universe.state(alive, state);
        index.record(slot, alive.0, pending.0);
    });
}

fn count_neighbors(index: Res<CellIndex>, mut cells: Query<(&Slot, &mut Neighbors)>) {
    let index = index.into_inner();
    cells.par_iter_mut().batching_strategy(batches()).for_each(|(&slot, mut neighbors)| {
        neighbors.0 = index.live_neighbors(slot);
    });
}

fn apply_rules(
    universe: Res<Universe>,
    index: Res<CellIndex>,
    mut two_state_cells: Query<(&Alive, &Neighbors, &mut Pending), Without<CellState>>,
    mut multi_state_cells: Query<(&Slot, &Alive, &CellState, &Neighbors, &mut Pending)>,
) {
    let Universe { rule, generation, .. } = &*universe;
    let table = rule.stored_table(*generation);
    two_state_cells.par_iter_mut().batching_strategy(batches()).for_each(|(alive, neighbors, mut pending)| {
        pending.0 = table.lives(alive.0, neighbors.0).into();
    });
    for (&slot, alive, state, neighbors, mut pending) in &mut multi_state_cells {
        let beside_wall = rule.family() == Family::History && rule.neighborhood().count(index.wall_neighbors(slot)) > 0;
        pending.0 = rule.next_state(universe.state(alive, Some(state)), neighbors.0, beside_wall, *generation);
    }
}

fn commit_cells(universe: Res<Universe>, mut cells: Query<(&Pending, &mut Alive, Option<&mut CellState>)>) {
    let rule = universe.rule();
    cells.par_iter_mut().batching_strategy(batches()).for_each(|(pending, mut alive, state)| {
        alive.set_if_neq(Alive(rule.is_alive(pending.0)));
        if let Some(mut state) = state {
            state.set_if_neq(CellState(pending.0));
        }
    });
}

fn count_generation(mut universe: ResMut<Universe>) {
    universe.generation = universe.generation.saturating_add(1);
}
