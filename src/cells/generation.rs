//! One generation: count the neighbours, apply the rules into a pending buffer, commit.

use std::iter::zip;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use super::index::{self, CellIndex, Slot, SweepInterval};
use super::{Alive, CellState, Generation, LifeSystems, Neighbors, Pending, Universe};
use crate::rule::{Surroundings, WALL};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CellIndex>()
        .init_resource::<SweepInterval>();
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
            (record_changes, index::tend_frontier, count_neighbors)
                .chain()
                .in_set(LifeSystems::CountNeighbors),
            apply_rules.in_set(LifeSystems::ApplyRules),
            (commit_cells, count_generation)
                .chain()
                .in_set(LifeSystems::Commit),
        ),
    );
    // The systems form one chain, and a cell is a nanosecond's work, so threads would not help.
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

/// Tells the index of births and deaths, whoever caused them.
fn record_changes(
    universe: Res<Universe>,
    mut index: ResMut<CellIndex>,
    mut cells: Query<
        (&Slot, &Alive, Option<&CellState>, &mut Pending),
        Or<(Changed<Alive>, Changed<CellState>)>,
    >,
) {
    for (&slot, alive, state, mut pending) in &mut cells {
        pending.0 = universe.state(alive, state);
        index.record(slot, alive.0, pending.0);
    }
    index.spread_changes();
}

fn count_neighbors(index: Res<CellIndex>, mut cells: Query<(&Slot, &mut Neighbors)>) -> Result {
    // Whole columns at a time: Bevy then marks them changed in one sweep, and the loop is tight.
    for (slots, neighbors) in cells.contiguous_iter_mut()? {
        for (&slot, neighbors) in zip(slots, neighbors) {
            neighbors.0 = index.live_neighbors(slot);
        }
    }
    Ok(())
}

fn apply_rules(
    universe: Res<Universe>,
    index: Res<CellIndex>,
    mut two_state_cells: Query<(&Alive, &Neighbors, &mut Pending), Without<CellState>>,
    mut multi_state_cells: Query<(&Slot, &Alive, &CellState, &Neighbors, &mut Pending)>,
) -> Result {
    let Universe {
        rule, generation, ..
    } = &*universe;
    for (alive, neighbors, pending) in two_state_cells.contiguous_iter_mut()? {
        for ((alive, neighbors), pending) in zip(alive, neighbors).zip(pending) {
            pending.0 = rule.next_state(
                alive.0.into(),
                Surroundings::from_bits(neighbors.0),
                *generation,
            );
        }
    }
    for (&slot, alive, state, neighbors, mut pending) in &mut multi_state_cells {
        let walls = Surroundings::from_bits(index.wall_neighbors(slot));
        let around = Surroundings {
            alive: neighbors.0,
            states: walls.states.map(|wall| wall * WALL),
        };
        pending.0 = rule.next_state(universe.state(alive, Some(state)), around, *generation);
    }
    Ok(())
}

fn commit_cells(
    universe: Res<Universe>,
    mut two_state_cells: Query<(&Pending, &mut Alive), Without<CellState>>,
    mut multi_state_cells: Query<(&Pending, &mut Alive, &mut CellState)>,
) {
    two_state_cells.iter_mut().for_each(|(pending, mut alive)| {
        alive.set_if_neq(Alive(pending.0 == 1));
    });
    for (pending, mut alive, mut state) in &mut multi_state_cells {
        alive.set_if_neq(Alive(universe.rule.is_alive(pending.0)));
        state.set_if_neq(CellState(pending.0));
    }
}

fn count_generation(mut universe: ResMut<Universe>) {
    universe.generation = universe.generation.saturating_add(1);
}
