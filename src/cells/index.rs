//! Which entity is where, and which are its neighbours.
//!
//! Looking up eight places for each cell in each generation would be slow, so a cell remembers its
//! neighbours in [`Links`]. Exactly the cells that are in the [`CellIndex`] have them.
//!
//! A cell leaves the index at once when it moves or goes, but joins it only in [`admit_newcomers`].
//! So cells may overlap for a moment: a clone on its way to another place, or a row that is being
//! shifted one cell at a time, displaces nothing.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use foldhash::HashMap;

use super::cell::{Alive, CellState, GridPosition, Neighbors, Pending};
use super::universe::Universe;
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Rect};
use crate::rule::Grid;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CellIndex>();
    app.add_observer(unlink::<Discard, GridPosition>);
    app.add_observer(unlink::<Remove, (Alive, Neighbors, Pending, Links)>);
    app.add_observer(unlink::<Add, Disabled>);
}

/// Finds a cell's entity by its place.
///
/// A cell that you spawn or move is found from the next [`LifeSystems::Advance`](super::LifeSystems)
/// or [`Generation`](super::Generation) on.
#[derive(Resource, Debug, Default)]
pub struct CellIndex {
    entities: HashMap<Point, Entity>,
}

impl CellIndex {
    /// The cell at `point`. Where there is none, the place is dead.
    pub fn get(&self, point: Point) -> Option<Entity> {
        self.entities.get(&point).copied()
    }

    pub(super) fn len(&self) -> usize {
        self.entities.len()
    }

    fn around(&self, point: Point, grid: Grid) -> [Option<Entity>; 8] {
        NEIGHBOR_OFFSETS.map(|offset| self.get(grid.resolve(point + offset)?))
    }
}

/// The cells around a cell, in reading order. A place with no entity is dead.
#[derive(Component, Clone, Copy)]
#[component(clone_behavior = Ignore)]
#[require(Neighbors, Pending)]
pub struct Links([Option<Entity>; 8]);

impl Links {
    /// Each neighbour that has an entity, with its direction: 0 is north-west and 7 south-east.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Entity)> {
        let links = self.0.iter().enumerate();
        links.filter_map(|(direction, &link)| Some((direction, link?)))
    }

    /// The offsets at which there is no entity.
    pub fn gaps(&self) -> impl Iterator<Item = Point> {
        let links = self.0.iter().zip(NEIGHBOR_OFFSETS);
        links.filter_map(|(link, offset)| link.is_none().then_some(offset))
    }
}

/// Takes in the cells that other code has spawned, cloned or moved.
pub fn admit_newcomers(world: &mut World) {
    let newcomers = world.run_system_cached(find_newcomers).unwrap_or_default();
    for (entity, point) in newcomers {
        // It may have gone with a parent that was displaced.
        if world.get_entity(entity).is_ok() {
            admit(world, entity, point);
        }
    }
}

fn find_newcomers(
    cells: Query<(Entity, &GridPosition), (With<Alive>, Without<Links>)>,
) -> Vec<(Entity, Point)> {
    cells
        .iter()
        .map(|(entity, position)| (entity, position.0))
        .collect()
}

fn admit(world: &mut World, entity: Entity, point: Point) {
    let rule = world.resource::<Universe>().rule().clone();
    if !Rect::UNIVERSE.contains(point) || !rule.grid().contains(point) {
        error!("the cell at {point:?} is off the grid of {rule}, and is despawned");
        world.despawn(entity);
        return;
    }
    if let Some(occupant) = world.resource::<CellIndex>().get(point) {
        world.despawn(occupant);
    }
    let Ok(mut cell) = world.get_entity_mut(entity) else {
        return;
    };
    let state = match cell.get::<CellState>() {
        Some(&CellState(state)) if u16::from(state) < rule.states() => state,
        _ => u8::from(cell.get::<Alive>() == Some(&Alive(true))),
    };
    if rule.states() > 2 {
        cell.insert(CellState(state));
    } else {
        cell.remove::<CellState>();
    }
    let links = link(world, entity, point);
    world.entity_mut(entity).insert((links, Pending(state)));
}

/// Spawns a cell at a place that has none.
pub fn spawn_cell(world: &mut World, point: Point, state: u8) {
    let entity = world.spawn_empty().id();
    let links = link(world, entity, point);
    let rule = world.resource::<Universe>().rule();
    let cell = (
        GridPosition(point),
        Alive(rule.is_alive(state)),
        Pending(state),
        links,
    );
    if rule.states() > 2 {
        world.entity_mut(entity).insert((cell, CellState(state)));
    } else {
        world.entity_mut(entity).insert(cell);
    }
}

/// Enters a cell in the index and in its neighbours' links, and gives its own.
fn link(world: &mut World, entity: Entity, point: Point) -> Links {
    let grid = world.resource::<Universe>().rule().grid();
    let mut index = world.resource_mut::<CellIndex>();
    index.entities.insert(point, entity);
    let neighbors = index.around(point, grid);

    // Across a joined edge, the way back may lie in any direction.
    let is_at_edge = !grid.rect().grown(-1).contains(point);
    for (direction, neighbor) in neighbors.into_iter().enumerate() {
        let Some(neighbor) = neighbor else { continue };
        if is_at_edge {
            relink(world, neighbor, grid);
        } else if let Some(mut theirs) = world.get_mut::<Links>(neighbor) {
            let opposite = 7 - direction;
            theirs.0[opposite] = Some(entity);
        }
    }
    Links(neighbors)
}

fn relink(world: &mut World, entity: Entity, grid: Grid) {
    let Some(&GridPosition(point)) = world.get(entity) else {
        return;
    };
    let neighbors = world.resource::<CellIndex>().around(point, grid);
    if let Some(mut links) = world.get_mut::<Links>(entity) {
        *links = Links(neighbors);
    }
}

/// Takes a cell out of the index and out of its neighbours' links. If it is still a cell after the
/// event, it joins again as a newcomer.
fn unlink<E: EntityEvent, B: Bundle>(
    event: On<E, B>,
    mut commands: Commands,
    mut index: ResMut<CellIndex>,
    mut cells: Query<(&GridPosition, &mut Links), Allow<Disabled>>,
) {
    let entity = event.event_target();
    let Ok((&GridPosition(point), &links)) = cells.get(entity) else {
        return;
    };
    if index.get(point) != Some(entity) {
        return;
    }
    index.entities.remove(&point);
    for (_, neighbor) in links.iter() {
        let Ok((_, mut theirs)) = cells.get_mut(neighbor) else {
            continue;
        };
        for link in &mut theirs.0 {
            if *link == Some(entity) {
                *link = None;
            }
        }
    }
    commands.entity(entity).try_remove::<Links>();
}
