//! Entities appear where life is about to reach, and go where it has long gone. So the plane needs
//! no edge, and empty space costs nothing.

use std::collections::VecDeque;

use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;

use super::cell::{Alive, Cell, CellState, GridPosition};
use super::index::{CellIndex, Links, admit_newcomers, spawn_cell};
use super::schedule::{Generation, LifeSystems};
use super::universe::Universe;
use crate::geometry::Point;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SweepInterval>();
    app.add_systems(
        Generation,
        (
            admit_newcomers,
            despawn_abandoned_cells,
            find_frontier.pipe(spawn_frontier),
        )
            .chain()
            .in_set(FrontierSystems)
            .in_set(LifeSystems::CountNeighbors),
    );
}

/// After these, every place where a cell could be born has an entity.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrontierSystems;

/// The generations between two sweeps of a row for abandoned cells. Life often returns, and spawning a
/// cell again costs more than keeping it for a while.
#[derive(Resource)]
pub struct SweepInterval(pub u32);

impl Default for SweepInterval {
    fn default() -> Self {
        Self(256)
    }
}

/// Despawns each cell that is idle, if all its neighbours are idle too. A cell is idle if it is empty
/// and has not been born or died since its row was last swept.
///
/// The rows take turns, so that no one generation has much to despawn.
fn despawn_abandoned_cells(
    mut commands: Commands,
    universe: Res<Universe>,
    interval: Res<SweepInterval>,
    ticks: SystemChangeTick,
    mut earlier_sweeps: Local<VecDeque<Tick>>,
    cells: Query<(Entity, &GridPosition, &Links)>,
    states: Query<(Cell, Ref<Alive>)>,
) {
    let now = ticks.this_run();
    earlier_sweeps.push_front(now);
    earlier_sweeps.truncate(interval.0 as usize + 1);
    let Some(&last_sweep) = earlier_sweeps.get(interval.0 as usize) else {
        return;
    };
    let is_idle = |entity: Entity| {
        states.get(entity).is_ok_and(|(cell, alive)| {
            let has_changed = alive.last_changed().is_newer_than(last_sweep, now);
            cell.state(universe.rule()) == 0 && !has_changed
        })
    };
    let turn = universe.generation() as u32 % interval.0;
    for (entity, position, links) in &cells {
        let is_in_turn = position.y as u32 % interval.0 == turn;
        if is_in_turn && is_idle(entity) && links.iter().all(|(_, neighbor)| is_idle(neighbor)) {
            commands.entity(entity).try_despawn();
        }
    }
}

/// The places without an entity that lie beside a cell that is not empty. Some are listed twice.
fn find_frontier(
    universe: Res<Universe>,
    cells: Query<
        (Cell, &GridPosition, &Links),
        Or<(Changed<Alive>, Changed<CellState>, Changed<Links>)>,
    >,
) -> Vec<Point> {
    let rule = universe.rule();
    let mut frontier = Vec::new();
    for (cell, position, links) in &cells {
        if cell.state(rule) != 0 {
            for offset in links.gaps() {
                frontier.extend(rule.grid().resolve(position.0 + offset));
            }
        }
    }
    frontier
}

fn spawn_frontier(In(frontier): In<Vec<Point>>, world: &mut World) {
    for point in frontier {
        if world.resource::<CellIndex>().get(point).is_none() {
            spawn_cell(world, point, 0);
        }
    }
}
