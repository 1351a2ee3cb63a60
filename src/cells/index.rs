//! Which entity is where, and who its neighbours are.
//!
//! Looking up eight entities for each cell would be slow, so each cell has a slot in plain arrays
//! that holds a copy of its state and the slots of its neighbours. The grid's shape is settled once,
//! when those links are made. Few cells change in a generation, so each birth or death tells its
//! eight neighbours, and a cell amid no change costs nothing here.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use foldhash::HashMap;

use super::{Alive, CellState, GridPosition, Neighbors, Pending, Universe};
use crate::geometry::{NEIGHBOR_OFFSETS, Point};
use crate::prefetch::prefetch;
use crate::rule::Grid;

/// The link to a neighbour that has no entity yet.
const MISSING: u32 = 0;
/// The link to a neighbour beyond the edge of a bounded plane.
const OFF_GRID: u32 = 1;

const ALIVE: u8 = 1;
const WALL: u8 = 2;
const NOT_ZERO: u8 = 4;
/// Changed since the last sweep.
const STIRRED: u8 = 8;
/// On the edge of a bounded grid. Across a seam, the way back may be in any direction.
const AT_SEAM: u8 = 16;

/// Each slot is swept once in this many generations, and its cell goes if nothing there has stirred
/// since. Spawning a cell again costs as much as keeping it idle for hundreds.
#[derive(Resource)]
pub struct SweepInterval(pub usize);

impl Default for SweepInterval {
    fn default() -> Self {
        Self(256)
    }
}

/// A cell's place in the [`CellIndex`].
#[derive(Component, Clone, Copy)]
#[component(immutable, on_remove = release_slot)]
#[require(Alive, Neighbors, Pending)]
pub struct Slot(u32);

/// The arrays are indexed by slot. The first two slots are the links' dead ends.
#[derive(Resource)]
pub struct CellIndex {
    grid: Grid,
    slots: HashMap<Point, u32>,
    cells: Vec<(Point, Entity)>,
    links: Vec<[u32; 8]>,
    flags: Vec<u8>,
    live_neighbors: Vec<u8>,
    free: Vec<u32>,
    changed: Vec<u32>,
    /// Live cells that lack a neighbour.
    frontier: Vec<u32>,
    last_sweep: u128,
}

impl Default for CellIndex {
    fn default() -> Self {
        Self::new(Grid::default())
    }
}

impl CellIndex {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            slots: HashMap::default(),
            cells: vec![(Point::default(), Entity::PLACEHOLDER); 2],
            links: vec![[MISSING; 8]; 2],
            flags: vec![0; 2],
            live_neighbors: vec![0; 2],
            free: Vec::new(),
            changed: Vec::new(),
            frontier: Vec::new(),
            last_sweep: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn entity_at(&self, point: Point) -> Option<Entity> {
        self.slots
            .get(&point)
            .map(|&slot| self.cells[slot as usize].1)
    }

    /// Takes note of a cell's state. Its neighbours hear of it in [`Self::spread_changes`].
    #[inline]
    pub fn record(&mut self, Slot(slot): Slot, alive: bool, state: u8) {
        let flag = |is: bool, flag: u8| u8::from(is) * flag;
        let flags = &mut self.flags[slot as usize];
        *flags &= AT_SEAM;
        *flags |= STIRRED
            | flag(alive, ALIVE)
            | flag(state == crate::rule::WALL, WALL)
            | flag(state != 0, NOT_ZERO);
        self.changed.push(slot);
    }

    pub fn spread_changes(&mut self) {
        // The links lie all over memory, so each cell's are fetched well ahead of its turn.
        const AHEAD: usize = 16;
        for at in 0..self.changed.len() {
            if let Some(&later) = self.changed.get(at + AHEAD) {
                prefetch(&self.links[later as usize]);
            }
            self.tell_neighbors(self.changed[at]);
        }
        self.changed.clear();
    }

    #[inline(always)]
    fn tell_neighbors(&mut self, slot: u32) {
        let (flags, links) = (self.flags[slot as usize], self.links[slot as usize]);
        if flags & AT_SEAM == 0 {
            // Direction d leads back by direction 7 - d, whose bit is bit d.
            let live_neighbors = &mut self.live_neighbors[..];
            for (direction, link) in links.into_iter().enumerate() {
                let bits = &mut live_neighbors[link as usize];
                *bits = *bits & !(1 << direction) | (flags & ALIVE) << direction;
            }
        } else {
            links.into_iter().for_each(|link| self.recount(link));
        }
        if links.contains(&MISSING) && flags & ALIVE != 0 {
            self.frontier.push(slot);
        }
    }

    fn recount(&mut self, slot: u32) {
        self.live_neighbors[slot as usize] = self.neighbors_with(ALIVE, Slot(slot));
    }

    #[inline]
    pub fn live_neighbors(&self, Slot(slot): Slot) -> u8 {
        self.live_neighbors[slot as usize]
    }

    pub fn wall_neighbors(&self, slot: Slot) -> u8 {
        self.neighbors_with(WALL, slot)
    }

    #[inline(always)]
    fn neighbors_with(&self, flags: u8, Slot(slot): Slot) -> u8 {
        let has = |link: u32| u8::from(self.flags[link as usize] & flags != 0);
        self.links[slot as usize]
            .iter()
            .fold(0, |bits, &link| bits << 1 | has(link))
    }

    fn links_of(&self, point: Point) -> [u32; 8] {
        let slot = |neighbor: Point| self.slots.get(&neighbor).copied().unwrap_or(MISSING);
        NEIGHBOR_OFFSETS.map(|offset| self.grid.resolve(point + offset).map_or(OFF_GRID, slot))
    }

    fn insert(&mut self, point: Point, entity: Entity) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.cells.push((point, entity));
            self.links.push([MISSING; 8]);
            self.flags.push(0);
            self.live_neighbors.push(0);
            self.cells.len() as u32 - 1
        });
        self.slots.insert(point, slot);
        let links = self.links_of(point);
        (self.cells[slot as usize], self.links[slot as usize]) = ((point, entity), links);
        let at_seam = !self.grid.rect().grown(-1).contains(point);
        self.flags[slot as usize] = if at_seam { AT_SEAM } else { 0 };
        for (direction, neighbor) in links
            .into_iter()
            .enumerate()
            .filter(|&(_, link)| link > OFF_GRID)
        {
            if at_seam {
                self.links[neighbor as usize] = self.links_of(self.cells[neighbor as usize].0);
            } else {
                self.links[neighbor as usize][7 - direction] = slot;
            }
        }
        self.recount(slot);
        Slot(slot)
    }

    fn remove(&mut self, Slot(slot): Slot) {
        let (point, _) = std::mem::replace(
            &mut self.cells[slot as usize],
            (Point::default(), Entity::PLACEHOLDER),
        );
        self.slots.remove(&point);
        self.flags[slot as usize] &= AT_SEAM;
        self.tell_neighbors(slot);
        self.free.push(slot);
        for neighbor in self.links[slot as usize]
            .into_iter()
            .filter(|&link| link > OFF_GRID)
        {
            self.links[neighbor as usize]
                .iter_mut()
                .filter(|link| **link == slot)
                .for_each(|link| *link = MISSING);
            if self.flags[neighbor as usize] & ALIVE != 0 {
                self.frontier.push(neighbor);
            }
        }
    }

    /// The empty places beside live cells. Some may be listed twice.
    fn take_frontier(&mut self) -> Vec<Point> {
        let frontier = std::mem::take(&mut self.frontier);
        let live = frontier
            .into_iter()
            .map(|slot| slot as usize)
            .filter(|&slot| self.flags[slot] & ALIVE != 0);
        let missing = |slot: usize| {
            let (point, grid) = (self.cells[slot].0, self.grid);
            let directions = self.links[slot]
                .into_iter()
                .zip(NEIGHBOR_OFFSETS)
                .filter(|&(link, _)| link == MISSING);
            directions.filter_map(move |(_, offset)| grid.resolve(point + offset))
        };
        live.flat_map(missing).collect()
    }

    /// The entities that life has long left, among this generation's share of the slots.
    fn take_abandoned(&mut self, generation: u128, interval: usize) -> Vec<Entity> {
        let mut abandoned = Vec::new();
        if std::mem::replace(&mut self.last_sweep, generation) == generation {
            return abandoned;
        }
        for slot in ((generation % interval as u128) as usize..self.cells.len()).step_by(interval) {
            if self.flags[slot] & !AT_SEAM == 0
                && self.neighbors_with(ALIVE | STIRRED, Slot(slot as u32)) == 0
            {
                abandoned.extend(
                    Some(self.cells[slot].1).filter(|&entity| entity != Entity::PLACEHOLDER),
                );
            }
            self.flags[slot] &= !STIRRED;
        }
        abandoned
    }
}

/// Keeps the index true, whoever despawns a cell.
fn release_slot(mut world: DeferredWorld<'_>, context: HookContext) {
    if let Some(&slot) = world.get::<Slot>(context.entity) {
        world.resource_mut::<CellIndex>().remove(slot);
    }
}

/// The entity at `point`, which is spawned dead if there is none.
pub fn cell_at(world: &mut World, point: Point) -> Entity {
    if let Some(entity) = world.resource::<CellIndex>().entity_at(point) {
        return entity;
    }
    let entity = world.spawn_empty().id();
    let cell = (
        GridPosition(point),
        world.resource_mut::<CellIndex>().insert(point, entity),
    );
    if world.resource::<Universe>().rule.states() > 2 {
        world.entity_mut(entity).insert((cell, CellState(0)));
    } else {
        world.entity_mut(entity).insert(cell);
    }
    entity
}

/// Spawns cells where life is about to reach, and despawns them where it has long gone.
pub fn tend_frontier(world: &mut World) {
    let (generation, interval) = (
        world.resource::<Universe>().generation,
        world.resource::<SweepInterval>().0,
    );
    for entity in world
        .resource_mut::<CellIndex>()
        .take_abandoned(generation, interval)
    {
        world.despawn(entity);
    }
    for point in world.resource_mut::<CellIndex>().take_frontier() {
        cell_at(world, point);
    }
}
