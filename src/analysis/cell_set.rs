//! A set of cells from which rectangles can be taken quickly, and the clusters that it falls into.

use foldhash::HashMap;

use super::law::set_bits;
use super::space::{Space, squares};
use crate::board::{EMPTY_ROWS, Pattern, Rows};
use crate::geometry::{Point, Rect};

pub struct Field {
    space: Space,
    /// By the column and row of each 32×32 square.
    blocks: HashMap<Point, Rows>,
}

impl Field {
    pub fn new(cells: impl IntoIterator<Item = Point>, space: Space) -> Self {
        let mut blocks: HashMap<Point, Rows> = HashMap::default();
        for Point { x, y } in cells.into_iter().map(|cell| space.wrapped(cell)) {
            blocks
                .entry(Point::new(x >> 5, y >> 5))
                .or_insert(EMPTY_ROWS)[(y & 31) as usize] |= 1 << (x & 31);
        }
        Self { space, blocks }
    }

    pub fn has_cell_in(&self, rect: Rect) -> bool {
        self.space.parts(rect).any(|(part, _)| {
            squares(part).any(|square| {
                let (rows, columns) = overlap(part, square);
                self.blocks
                    .get(&square)
                    .is_some_and(|block| block[rows].iter().any(|row| row & columns != 0))
            })
        })
    }

    /// Splits the cells into sets that cannot affect each other in the next generation: those with
    /// no neighbour in common. They come in the same order every time.
    pub fn into_clusters(mut self) -> impl Iterator<Item = Vec<Point>> {
        let mut unvisited: Vec<Point> = self.blocks.keys().copied().collect();
        unvisited.sort_unstable_by_key(|square| (-*square).reading_order());
        std::iter::from_fn(move || {
            loop {
                let square = *unvisited.last()?;
                if let Some((y, row)) = (0..).zip(&self.blocks[&square]).find(|(_, row)| **row != 0)
                {
                    let first = Point::new(
                        square.x * 32 + i128::from(row.trailing_zeros()),
                        square.y * 32 + y,
                    );
                    return Some(self.take_cluster(first));
                }
                unvisited.pop();
            }
        })
    }

    fn take_cluster(&mut self, first: Point) -> Vec<Point> {
        let mut cluster = Vec::new();
        self.take(Rect::spanning(first, first), &mut cluster);
        let mut searched = 0;
        while let Some(&cell) = cluster.get(searched) {
            self.take(Rect::spanning(cell, cell).grown(2), &mut cluster);
            searched += 1;
        }
        cluster
    }

    /// Moves the cells of `rect` to `taken`, placed within `rect` even if that is beyond a seam.
    fn take(&mut self, rect: Rect, taken: &mut Vec<Point>) {
        for (part, offset) in self.space.parts(rect) {
            for square in squares(part) {
                let Some(block) = self.blocks.get_mut(&square) else {
                    continue;
                };
                let corner = Point::new(square.x * 32, square.y * 32) - offset;
                let (rows, columns) = overlap(part, square);
                for y in rows {
                    let found = set_bits((block[y] & columns).into());
                    taken.extend(found.map(|x| corner + Point::new(x.into(), y as i128)));
                    block[y] &= !columns;
                }
            }
        }
    }
}

/// The rows of a square that `rect` touches, and its columns as bits.
fn overlap(rect: Rect, square: Point) -> (std::ops::Range<usize>, u32) {
    let within = |at: i128, square: i128| (at - square * 32).clamp(0, 32) as usize;
    let (left, right) = (within(rect.x, square.x), within(rect.right(), square.x));
    (
        within(rect.y, square.y)..within(rect.bottom(), square.y),
        ((1_u64 << right) - (1 << left)) as u32,
    )
}

/// The cells of a two-state pattern, in no particular order.
pub fn live_cells(pattern: &Pattern) -> Vec<Point> {
    let mut cells = Vec::with_capacity(pattern.count() as usize);
    pattern.for_each_block(Rect::UNIVERSE, |corner, planes| {
        for (y, &row) in (0..).zip(planes[0]) {
            cells.extend(set_bits(row.into()).map(|x| corner + Point::new(x.into(), y)));
        }
    });
    cells
}
