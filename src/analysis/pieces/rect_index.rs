//! Numbered rectangles, from which those near a place are quick to find.

use foldhash::HashMap;

use super::blocks::blocks_under;
use super::topology::Topology;
use crate::geometry::{Point, Rect};

pub struct RectIndex {
    topology: Topology,
    /// The numbers of the rectangles that reach each 32×32 block of the grid.
    by_block: HashMap<Point, Vec<usize>>,
}

impl RectIndex {
    pub fn new(topology: Topology) -> Self {
        Self {
            topology,
            by_block: HashMap::default(),
        }
    }

    pub fn insert(&mut self, number: usize, rect: Rect) {
        for block in blocks_on_grid(rect, self.topology) {
            self.by_block.entry(block).or_default().push(number);
        }
    }

    /// The numbers, in order, of all that overlap `rect` and of some that only come close.
    pub fn near(&self, rect: Rect) -> Vec<usize> {
        let mut near: Vec<usize> = Vec::new();
        for block in blocks_on_grid(rect, self.topology) {
            if let Some(numbers) = self.by_block.get(&block) {
                near.extend(numbers);
            }
        }
        near.sort_unstable();
        near.dedup();
        near
    }
}

/// The 32×32 blocks of the grid that `rect` stands for.
fn blocks_on_grid(rect: Rect, topology: Topology) -> impl Iterator<Item = Point> {
    topology
        .wrapped_parts(rect)
        .flat_map(|part| blocks_under(part.rect))
}
