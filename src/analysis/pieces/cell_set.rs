//! A set of cells from which rectangles can be taken quickly, and the clusters that it falls into.

use std::array::from_fn;
use std::cmp::Reverse;

use foldhash::HashMap;

use super::blocks::{Overlap, block_of, blocks_under, corner_of};
use super::topology::Topology;
use crate::board::{EMPTY_ROWS, Pattern, Rows, set_bits};
use crate::geometry::{Point, Rect};
use crate::slices::{pause_if_due, pause_now_and_then};

pub struct CellSet {
    topology: Topology,
    /// By the column and row of each 32×32 block.
    blocks: HashMap<Point, Rows>,
}

impl CellSet {
    pub fn new(topology: Topology) -> Self {
        Self {
            topology,
            blocks: HashMap::default(),
        }
    }

    /// The cells of a pattern, whatever their states.
    pub async fn of_pattern(pattern: &Pattern, topology: Topology) -> Self {
        let mut blocks: Vec<(Point, Rows)> = Vec::new();
        pattern.for_each_block(Rect::UNIVERSE, |corner, planes| {
            let occupied = from_fn(|y| planes.iter().fold(0, |all, rows| all | rows[y]));
            blocks.push((corner, occupied));
        });
        let mut set = Self::new(topology);
        set.blocks.reserve(blocks.len());
        for (corner, rows) in blocks {
            pause_if_due().await;
            for (y, row) in (0..).zip(rows) {
                for x in set_bits(row.into()) {
                    set.insert(corner + Point::new(x.into(), y));
                }
            }
        }
        set
    }

    pub fn insert(&mut self, cell: Point) {
        let cell = self.topology.wrapped(cell);
        let block = block_of(cell);
        let Point { x, y } = cell - corner_of(block);
        self.blocks.entry(block).or_insert(EMPTY_ROWS)[y as usize] |= 1 << x;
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

    /// Cells that are up to `reach` apart come in one cluster.
    pub fn into_clusters(self, reach: i128) -> Clusters {
        let mut unfinished: Vec<Point> = self.blocks.keys().copied().collect();
        unfinished.sort_unstable_by_key(|block| Reverse(block.reading_order()));
        Clusters {
            cells: self,
            reach,
            unfinished,
        }
    }

    fn first_cell_in(&self, block: Point) -> Option<Point> {
        let rows = &self.blocks[&block];
        let y = rows.iter().position(|&row| row != 0)?;
        let x = rows[y].trailing_zeros();
        Some(corner_of(block) + Point::new(x.into(), y as i128))
    }

    async fn take_cluster(&mut self, first: Point, reach: i128) -> Vec<Point> {
        let mut cluster = Vec::new();
        self.take(Rect::of_cell(first), &mut cluster);
        let mut searched = 0;
        while let Some(&cell) = cluster.get(searched) {
            self.take(Rect::of_cell(cell).grown(reach), &mut cluster);
            searched += 1;
            pause_now_and_then(searched).await;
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

/// Sets of cells that are out of each other's reach. They come in the same order every time.
pub struct Clusters {
    cells: CellSet,
    reach: i128,
    /// The blocks that may still have cells, the next one last.
    unfinished: Vec<Point>,
}

impl Clusters {
    pub async fn next(&mut self) -> Option<Vec<Point>> {
        while let Some(&block) = self.unfinished.last() {
            pause_if_due().await;
            if let Some(cell) = self.cells.first_cell_in(block) {
                return Some(self.cells.take_cluster(cell, self.reach).await);
            }
            self.unfinished.pop();
        }
        None
    }
}
