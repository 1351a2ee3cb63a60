//! Cells one by one, which is how analysis passes small patterns about.

use std::borrow::Borrow;

use foldhash::HashMap;

use super::blocks::{Overlap, block_of, blocks_under, corner_of};
use crate::board::{Pattern, Rows, set_bits};
use crate::geometry::{Point, Rect};

/// A cell whose state is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub point: Point,
    pub state: u8,
}

impl Cell {
    pub fn translated(self, offset: Point) -> Self {
        Self {
            point: self.point + offset,
            state: self.state,
        }
    }

    pub fn is_in(self, pattern: &Pattern) -> bool {
        pattern.state(self.point) == self.state
    }
}

/// The cells of a pattern inside `rect`, in no particular order.
pub fn cells_in(pattern: &Pattern, rect: Rect) -> Vec<Cell> {
    let mut cells = Vec::new();
    pattern.for_each_block(rect, |corner, planes| {
        add_cells_of_block(&mut cells, rect, corner, planes);
    });
    cells
}

/// A pattern's blocks by their place, from which many small rectangles are quicker to take.
pub struct BlockIndex {
    /// A corner of the blocks' lattice.
    origin: Point,
    /// The planes of each block, by its column and row.
    blocks: HashMap<Point, Vec<Rows>>,
}

impl BlockIndex {
    pub fn new(pattern: &Pattern) -> Self {
        let origin = pattern.frame().corner;
        let mut blocks = HashMap::default();
        pattern.for_each_block(Rect::UNIVERSE, |corner, planes| {
            let planes = planes.iter().map(|&&rows| rows);
            blocks.insert(block_of(corner - origin), planes.collect());
        });
        Self { origin, blocks }
    }

    /// The cells inside `rect`, in no particular order.
    pub fn cells_in(&self, rect: Rect) -> Vec<Cell> {
        let mut cells = Vec::new();
        for block in blocks_under(rect.translated(-self.origin)) {
            if let Some(planes) = self.blocks.get(&block) {
                add_cells_of_block(&mut cells, rect, self.origin + corner_of(block), planes);
            }
        }
        cells
    }
}

fn add_cells_of_block(
    cells: &mut Vec<Cell>,
    rect: Rect,
    corner: Point,
    planes: &[impl Borrow<Rows>],
) {
    let overlap = Overlap::new(rect.translated(-corner), Point::default());
    for y in overlap.rows {
        let occupied = planes.iter().fold(0, |all, rows| all | rows.borrow()[y]);
        for x in set_bits((occupied & overlap.columns).into()) {
            let mut state = 0;
            for (bit, rows) in planes.iter().enumerate() {
                state |= ((rows.borrow()[y] >> x & 1) as u8) << bit;
            }
            let point = corner + Point::new(x.into(), y as i128);
            cells.push(Cell { point, state });
        }
    }
}

/// All the cells of a pattern, in no particular order.
pub fn cells_of(pattern: &Pattern) -> Vec<Cell> {
    cells_in(pattern, Rect::UNIVERSE)
}

pub fn pattern_of(cells: impl IntoIterator<Item = Cell>) -> Pattern {
    Pattern::from_cells(cells.into_iter().map(|cell| (cell.point, cell.state)))
}

/// The smallest rectangle around the cells, if there are any.
pub fn bounds_of(cells: &[Cell]) -> Option<Rect> {
    let mut least = cells.first()?.point;
    let mut most = least;
    for Cell { point, .. } in cells {
        least = Point::new(least.x.min(point.x), least.y.min(point.y));
        most = Point::new(most.x.max(point.x), most.y.max(point.y));
    }
    Some(Rect::spanning(least, most))
}

/// How far the furthest of the cells is from the origin, along either axis.
pub fn reach_of<'a>(cells: impl Iterator<Item = &'a Cell>) -> i128 {
    let distances = cells.map(|cell| cell.point.x.abs().max(cell.point.y.abs()));
    distances.max().unwrap_or(0)
}
