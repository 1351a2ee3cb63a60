//! A set of cells from which rectangles can be taken quickly, and the clusters that it falls into.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::INTERACTION_RANGE;
use super::blocks::{Overlap, block_of, blocks_under, corner_of};
use super::topology::Topology;
use crate::board::{EMPTY_ROWS, Rows, set_bits};
use crate::geometry::{Point, Rect};

pub struct CellSet {
    topology: Topology,
    /// By the column and row of each 32×32 block.
    blocks: HashMap<Point, Rows>,
}

impl CellSet {
    pub fn new(cells: impl IntoIterator<Item = Point>, topology: Topology) -> Self {
        let mut blocks: HashMap<Point, Rows> = HashMap::default();
        for cell in cells {
            let cell = topology.wrapped(cell);
            let block = block_of(cell);
            let Point { x, y } = cell - corner_of(block);
            blocks.entry(block).or_insert(EMPTY_ROWS)[y as usize] |= 1 << x;
        }
        Self { topology, blocks }
    }

    pub fn has_cell_in(&self, rect: Rect) -> bool {
        for part in self.topology.wrapped_parts(rect) {
            for block in blocks_under(part.rect) {
                let Some(rows) = self.blocks.get(&block) else {
                    continue;
                };
                let overlap = Overlap::new(part.rect, block);
                if rows[overlap.rows]
                    .iter()
                    .any(|row| row & overlap.columns != 0)
                {
                    return true;
                }
            }
        }
        false
    }

    /// Splits the cells into sets that cannot affect each other in the next generation: those with
    /// no neighbour in common. They come in the same order every time.
    pub fn into_clusters(mut self) -> impl Iterator<Item = Vec<Point>> {
        let mut unfinished: Vec<Point> = self.blocks.keys().copied().collect();
        unfinished.sort_unstable_by_key(|block| Reverse(block.reading_order()));
        std::iter::from_fn(move || {
            while let Some(&block) = unfinished.last() {
                if let Some(cell) = self.first_cell_in(block) {
                    return Some(self.take_cluster(cell));
                }
                unfinished.pop();
            }
            None
        })
    }

    fn first_cell_in(&self, block: Point) -> Option<Point> {
        let rows = &self.blocks[&block];
        let y = rows.iter().position(|&row| row != 0)?;
        let x = rows[y].trailing_zeros();
        Some(corner_of(block) + Point::new(x.into(), y as i128))
    }

    fn take_cluster(&mut self, first: Point) -> Vec<Point> {
        let mut cluster = Vec::new();
        self.take(Rect::of_cell(first), &mut cluster);
        let mut searched = 0;
        while let Some(&cell) = cluster.get(searched) {
            self.take(Rect::of_cell(cell).grown(INTERACTION_RANGE), &mut cluster);
            searched += 1;
        }
        cluster
    }

    /// Moves the cells of `rect` to `taken`, placed within `rect` even if that is beyond a seam.
    fn take(&mut self, rect: Rect, taken: &mut Vec<Point>) {
        for part in self.topology.wrapped_parts(rect) {
            for block in blocks_under(part.rect) {
                let Some(rows) = self.blocks.get_mut(&block) else {
                    continue;
                };
                let corner = corner_of(block) - part.offset;
                let overlap = Overlap::new(part.rect, block);
                for y in overlap.rows {
                    for x in set_bits((rows[y] & overlap.columns).into()) {
                        taken.push(corner + Point::new(x.into(), y as i128));
                    }
                    rows[y] &= !overlap.columns;
                }
            }
        }
    }
}
