//! Taking a periodic body apart into the objects that do not need each other.
//!
//! Every cell starts as a part of its own, and the parts are followed through the period. Wherever
//! a cell's fate differs from what the parts around it would give separately, those parts are
//! joined. So a pulsar's twelve lines end as one part, and two blocks side by side as two.

use foldhash::HashMap;

use super::orbit::Orbit;
use crate::geometry::{Point, Rect};
use crate::rule::TruthTable;

/// The cells of each part in the orbit's first phase.
pub fn independent_parts(orbit: &Orbit, table: &TruthTable) -> Vec<Vec<Point>> {
    let cells: Vec<Point> = orbit.phases[0].cells().collect();
    let mut parts = Parts {
        parents: (0..cells.len() as u32).collect(),
        count: cells.len(),
    };
    // Joining two parts changes what they do apart, so go round until a whole period joins none.
    let mut before = 0;
    while parts.count != before && parts.count > 1 {
        before = parts.count;
        let mut owned: Vec<(Point, u32)> = cells.iter().copied().zip(0..).collect();
        for _ in 0..orbit.motion.period {
            owned = parts.step(&owned, table, orbit.walls);
        }
        // A spark dies and is made anew: it belongs to the part that makes it.
        owned.sort_unstable_by_key(|(cell, _)| cell.reading_order());
        for (first_owner, (_, owner)) in (0..).zip(owned) {
            parts.join(first_owner, owner);
        }
    }
    let mut by_root = vec![Vec::new(); cells.len()];
    for (owner, cell) in (0..).zip(cells) {
        by_root[parts.root(owner) as usize].push(cell);
    }
    by_root.retain(|part| !part.is_empty());
    by_root
}

/// A union-find forest.
struct Parts {
    parents: Vec<u32>,
    count: usize,
}

impl Parts {
    fn root(&mut self, mut part: u32) -> u32 {
        while self.parents[part as usize] != part {
            let grandparent = self.parents[self.parents[part as usize] as usize];
            self.parents[part as usize] = grandparent;
            part = grandparent;
        }
        part
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        self.count -= usize::from(a != b);
    }

    /// The next generation's cells, each with the part that it comes from.
    fn step(
        &mut self,
        owned: &[(Point, u32)],
        table: &TruthTable,
        walls: Option<Rect>,
    ) -> Vec<(Point, u32)> {
        // For each cell in reach, the owner of each bit of its neighbourhood. The order is kept
        // apart from the map, since it can decide between equally good splits.
        let mut places: HashMap<[i32; 2], usize> = HashMap::default();
        let mut neighborhoods: Vec<([i32; 2], [Option<u32>; 9])> = Vec::new();
        for &(cell, owner) in owned {
            for bit in 0..9 {
                let place = [cell.x as i32 + bit % 3 - 1, cell.y as i32 + bit / 3 - 1];
                let at = *places.entry(place).or_insert_with(|| {
                    neighborhoods.push((place, [None; 9]));
                    neighborhoods.len() - 1
                });
                neighborhoods[at].1[bit as usize] = Some(owner);
            }
        }
        let cells = neighborhoods
            .into_iter()
            .map(|([x, y], owners)| (Point::new(x.into(), y.into()), owners));
        let on_grid = cells.filter(|&(cell, _)| walls.is_none_or(|walls| walls.contains(cell)));
        on_grid
            .filter_map(|(cell, owners)| Some((cell, self.next_owner(owners, table)?)))
            .collect()
    }

    /// The part that the middle of a neighbourhood belongs to next, if it is alive then.
    fn next_owner(&mut self, owners: [Option<u32>; 9], table: &TruthTable) -> Option<u32> {
        let roots = owners.map(|owner| owner.map(|owner| self.root(owner)));
        let lives_with = |is_present: &dyn Fn(u32) -> bool| {
            table.get(roots.iter().rev().fold(0, |index, root| {
                index << 1 | u16::from(root.is_some_and(is_present))
            }))
        };
        let mut claimants = roots
            .into_iter()
            .flatten()
            .filter(|&root| lives_with(&|other| other == root));
        let (claimant, lives) = (claimants.next(), lives_with(&|_| true));
        if claimant.is_some() == lives && claimants.all(|other| Some(other) == claimant) {
            return claimant;
        }
        let first = roots.into_iter().flatten().next()?;
        roots
            .into_iter()
            .flatten()
            .for_each(|root| self.join(first, root));
        lives.then_some(first)
    }
}
