//! Taking a periodic piece apart into the objects that do not need each other.
//!
//! Every cell starts as a part of its own, and the parts are followed through the period. Wherever
//! a cell's fate differs from what the parts around it would give separately, those parts are
//! joined. So a pulsar's twelve lines end as one part, and two blocks side by side as two.

use foldhash::HashMap;

use super::orbit::Orbit;
use crate::geometry::{Point, Rect};
use crate::rule::TruthTable;

/// A part is known by the index of one of its cells in the first phase.
type PartId = u32;

/// The cells of each part in the orbit's first phase.
pub fn independent_parts(orbit: &Orbit, table: &TruthTable) -> Vec<Vec<Point>> {
    let first_phase: Vec<OwnedCell> = (0..)
        .zip(orbit.phases[0].cells())
        .map(|(owner, position)| OwnedCell { position, owner })
        .collect();
    let mut parts = Parts::new(first_phase.len());

    // Joining two parts changes what they do apart, so go round until a whole period joins none.
    let mut count_before = 0;
    while parts.count != count_before && parts.count > 1 {
        count_before = parts.count;
        let mut cells = first_phase.clone();
        for _ in 0..orbit.motion.period {
            cells = step(&cells, &mut parts, table, orbit.walls);
        }
        // A spark dies and is made anew: it belongs to the part that makes it.
        cells.sort_unstable_by_key(|cell| cell.position.reading_order());
        for (before, after) in first_phase.iter().zip(cells) {
            parts.join(before.owner, after.owner);
        }
    }

    let mut by_root = vec![Vec::new(); first_phase.len()];
    for cell in first_phase {
        by_root[parts.root(cell.owner) as usize].push(cell.position);
    }
    by_root.retain(|part| !part.is_empty());
    by_root
}

/// A live cell, and the part that it comes from.
#[derive(Clone, Copy)]
struct OwnedCell {
    position: Point,
    owner: PartId,
}

/// The owner of each live cell in a 3×3 neighbourhood, by that cell's bit in a [`TruthTable`] index.
type Owners = [Option<PartId>; 9];

struct Neighborhood {
    center: Point,
    owners: Owners,
}

/// The next generation. Parts that affect each other on the way are joined.
fn step(
    cells: &[OwnedCell],
    parts: &mut Parts,
    table: &TruthTable,
    walls: Option<Rect>,
) -> Vec<OwnedCell> {
    let mut next = Vec::new();
    for Neighborhood { center, owners } in neighborhoods_around(cells) {
        let is_on_grid = walls.is_none_or(|walls| walls.contains(center));
        if is_on_grid && let Some(owner) = next_owner(owners, parts, table) {
            next.push(OwnedCell {
                position: center,
                owner,
            });
        }
    }
    next
}

/// Every neighbourhood that holds one of the cells.
fn neighborhoods_around(cells: &[OwnedCell]) -> Vec<Neighborhood> {
    // The order is kept apart from the map, since it can decide between equally good splits.
    let mut neighborhoods = Vec::new();
    // An orbit lies near the origin, and short keys are quicker.
    let mut indices: HashMap<[i32; 2], usize> = HashMap::default();
    for cell in cells {
        for bit in 0..9 {
            let x = cell.position.x as i32 + bit % 3 - 1;
            let y = cell.position.y as i32 + bit / 3 - 1;
            let index = *indices.entry([x, y]).or_insert(neighborhoods.len());
            if index == neighborhoods.len() {
                neighborhoods.push(Neighborhood {
                    center: Point::new(x.into(), y.into()),
                    owners: Owners::default(),
                });
            }
            neighborhoods[index].owners[bit as usize] = Some(cell.owner);
        }
    }
    neighborhoods
}

/// The part that the middle of a neighbourhood belongs to next, if it is alive then.
fn next_owner(mut owners: Owners, parts: &mut Parts, table: &TruthTable) -> Option<PartId> {
    for owner in owners.iter_mut().flatten() {
        *owner = parts.root(*owner);
    }
    let present = || owners.iter().flatten().copied();
    let lives = lives_with(&owners, table, |_| true);

    // The parts are independent here if just one of them makes the cell live when alone, or if it
    // stays dead whether they are alone or together.
    let mut makers = present().filter(|&part| lives_with(&owners, table, |other| other == part));
    let maker = makers.next();
    if maker.is_some() == lives && makers.all(|other| Some(other) == maker) {
        return maker;
    }

    let first = present().next()?;
    for part in present() {
        parts.join(first, part);
    }
    lives.then_some(first)
}

/// Whether the middle of a neighbourhood is alive next, if only the chosen parts are there.
fn lives_with(owners: &Owners, table: &TruthTable, is_chosen: impl Fn(PartId) -> bool) -> bool {
    let mut index = 0;
    for (bit, owner) in owners.iter().enumerate() {
        index |= u16::from(owner.is_some_and(&is_chosen)) << bit;
    }
    table.get(index)
}

/// Which parts have been joined, as a union-find forest.
struct Parts {
    parents: Vec<PartId>,
    /// How many separate parts there are.
    count: usize,
}

impl Parts {
    fn new(count: usize) -> Self {
        Self {
            parents: (0..count as PartId).collect(),
            count,
        }
    }

    /// The part that stands for all that are joined to this one.
    fn root(&mut self, mut part: PartId) -> PartId {
        while self.parent(part) != part {
            let grandparent = self.parent(self.parent(part));
            self.parents[part as usize] = grandparent;
            part = grandparent;
        }
        part
    }

    fn parent(&self, part: PartId) -> PartId {
        self.parents[part as usize]
    }

    fn join(&mut self, a: PartId, b: PartId) {
        let a = self.root(a);
        let b = self.root(b);
        if a != b {
            self.parents[a.max(b) as usize] = a.min(b);
            self.count -= 1;
        }
    }
}
