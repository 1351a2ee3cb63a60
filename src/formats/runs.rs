//! A pattern as runs of equal cells in reading order, for the writers that spell out every cell.

use std::array::from_fn;

use super::error::WriteError;
use super::limits::{BLOCK_BYTES, Limit, Limits, NODE_BYTES};
use crate::board::{Board, LEAF_LEVEL, LEAF_SIDE, MAX_PLANES, Node, Pattern};
use crate::geometry::Point;

/// Cells side by side in one state, which is not zero.
#[derive(Clone, Copy)]
pub struct CellRun {
    pub start: Point,
    pub length: i128,
    pub state: u8,
}

/// Refuses a board that would not fit in memory once its shared parts are spelled out.
pub fn check_expandable(board: &Board, limits: Limits) -> Result<(), WriteError> {
    let block_counts = board.pattern().planes().iter().map(Node::leaf_count);
    let blocks = block_counts.fold(0, u64::saturating_add);
    limits
        .check_memory(blocks, BLOCK_BYTES)
        .map_err(WriteError::TooLargeToExpand)
}

/// The most memory that reading can take, once the pattern is spelled out.
pub fn memory_to_read(pattern: &Pattern) -> u64 {
    // The reader's squares are not aligned with these, so each of these may fall into four.
    const PIECES: u64 = 4;
    let depth = u64::from(pattern.frame().level);
    let mut bytes: u64 = 0;
    for plane in pattern.planes() {
        let blocks = plane.leaf_count().saturating_mul(PIECES).min(plane.count());
        let as_blocks = blocks.saturating_mul(BLOCK_BYTES);
        let as_tree = plane.unshared_bytes().saturating_mul(PIECES);
        let as_separate_paths = blocks.saturating_mul(depth * NODE_BYTES);
        bytes = bytes.saturating_add(as_blocks.max(as_tree.min(as_separate_paths)));
    }
    bytes
}

/// Visits the longest possible runs. Ask [`check_expandable`] first.
pub fn for_each_run(
    pattern: &Pattern,
    visit: impl FnMut(CellRun) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let planes = pattern.planes();
    let frame = pattern.frame();
    let root = Square {
        left: frame.corner.x,
        planes: from_fn(|bit| planes.get(bit).unwrap_or(&Node::Empty)),
    };
    let mut walk = Walk {
        plane_count: planes.len(),
        growing: None,
        visit,
    };
    walk.strip(&[root], frame.corner.y, frame.level)?;
    walk.finish_run()
}

/// One of a strip of squares that lie side by side.
struct Square<'a> {
    left: i128,
    planes: [&'a Node; MAX_PLANES],
}

struct Walk<Visit> {
    plane_count: usize,
    /// The latest run, which may go on in the next leaf.
    growing: Option<CellRun>,
    visit: Visit,
}

impl<Visit: FnMut(CellRun) -> Result<(), Limit>> Walk<Visit> {
    /// Cuts a strip into its upper and lower halves until its squares are leaves.
    fn strip(&mut self, squares: &[Square], top: i128, level: u8) -> Result<(), Limit> {
        if squares.is_empty() {
            return Ok(());
        }
        if level == LEAF_LEVEL {
            return self.strip_of_leaves(squares, top);
        }
        let half = 1 << (level - 1);
        for row in 0..2 {
            let mut quarters = Vec::new();
            for square in squares {
                for column in 0..2 {
                    let planes = square.planes.map(|node| &node.children()[2 * row + column]);
                    if !planes.iter().all(|node| node.is_empty()) {
                        let left = square.left + half * column as i128;
                        quarters.push(Square { left, planes });
                    }
                }
            }
            self.strip(&quarters, top + half * row as i128, level - 1)?;
        }
        Ok(())
    }

    fn strip_of_leaves(&mut self, squares: &[Square], top: i128) -> Result<(), Limit> {
        for y in 0..LEAF_SIDE {
            for square in squares {
                let mut rows = [0; MAX_PLANES];
                let rows = &mut rows[..self.plane_count];
                for (row, leaf) in rows.iter_mut().zip(square.planes) {
                    *row = leaf.rows()[y];
                }
                self.row_of_leaf(Point::new(square.left, top + y as i128), rows)?;
            }
        }
        Ok(())
    }

    /// Finds the runs in one row of a leaf, given its bits in each plane.
    fn row_of_leaf(&mut self, start: Point, planes: &[u32]) -> Result<(), Limit> {
        let mut occupied = planes.iter().fold(0, |all, plane| all | plane);
        while occupied != 0 {
            let x = occupied.trailing_zeros();
            let mut state = 0;
            // A bit for each cell of the row that has the state of the one at `x`.
            let mut alike = u32::MAX;
            for (bit, &plane) in planes.iter().enumerate() {
                let is_set = (plane >> x) & 1 == 1;
                state |= u8::from(is_set) << bit;
                alike &= if is_set { plane } else { !plane };
            }
            let length = (alike >> x).trailing_ones();
            self.add(CellRun {
                start: start + Point::new(x.into(), 0),
                length: length.into(),
                state,
            })?;
            occupied &= u32::MAX.unbounded_shl(x + length);
        }
        Ok(())
    }

    fn add(&mut self, piece: CellRun) -> Result<(), Limit> {
        if let Some(run) = &mut self.growing
            && run.state == piece.state
            && run.start + Point::new(run.length, 0) == piece.start
        {
            run.length += piece.length;
            return Ok(());
        }
        self.finish_run()?;
        self.growing = Some(piece);
        Ok(())
    }

    fn finish_run(&mut self) -> Result<(), Limit> {
        match self.growing.take() {
            Some(run) => (self.visit)(run),
            None => Ok(()),
        }
    }
}
