//! A pattern as runs of equal cells in reading order, for the writers that spell out every cell.

use std::array::from_fn;

use super::limits::{Limit, MAX_BLOCKS};
use crate::board::{LEAF_LEVEL, LEAF_SIDE, MAX_PLANES, Node, Pattern};
use crate::geometry::Point;

/// Cells side by side in one state, which is not zero.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: Point,
    pub length: i128,
    pub state: u8,
}

/// The left edge of a square, and its node in each plane.
type Square<'a> = (i128, [&'a Node; MAX_PLANES]);

/// Visits the longest possible runs, or refuses a pattern that is too large to expand.
pub fn for_each_run(
    pattern: &Pattern,
    mut visit: impl FnMut(Run) -> Result<(), Limit>,
) -> Result<(), Limit> {
    if pattern
        .planes()
        .iter()
        .map(Node::leaf_count)
        .fold(0, u64::saturating_add)
        > MAX_BLOCKS as u64
    {
        return Err(Limit::Blocks);
    }
    let mut growing: Option<Run> = None;
    let mut join = |piece: Run| match &mut growing {
        Some(run)
            if run.state == piece.state && run.start + Point::new(run.length, 0) == piece.start =>
        {
            run.length += piece.length;
            Ok(())
        }
        _ => growing.replace(piece).map_or(Ok(()), &mut visit),
    };
    let (frame, planes) = (pattern.frame(), pattern.planes());
    let root = (
        frame.corner.x,
        from_fn(|bit| planes.get(bit).unwrap_or(&Node::Empty)),
    );
    walk(
        &[root],
        frame.corner.y,
        frame.level,
        planes.len(),
        &mut join,
    )?;
    growing.map_or(Ok(()), visit)
}

/// Cuts a strip of squares into its upper and lower halves until they are leaves.
fn walk(
    strip: &[Square],
    top: i128,
    level: u8,
    planes: usize,
    visit: &mut impl FnMut(Run) -> Result<(), Limit>,
) -> Result<(), Limit> {
    if strip.is_empty() {
        return Ok(());
    }
    if level == LEAF_LEVEL {
        for y in 0..LEAF_SIDE {
            for (left, leaves) in strip {
                let mut rows = [0; MAX_PLANES];
                rows.iter_mut()
                    .zip(&leaves[..planes])
                    .for_each(|(row, leaf)| *row = leaf.rows()[y]);
                split_row(Point::new(*left, top + y as i128), &rows[..planes], visit)?;
            }
        }
        return Ok(());
    }
    let half = 1 << (level - 1);
    for (top, west) in [(top, 0), (top + half, 2)] {
        let quarters = strip.iter().flat_map(|&(left, nodes)| {
            [(left, west), (left + half, west + 1)]
                .map(|(left, at)| (left, nodes.map(|node| &node.children()[at])))
        });
        let halves: Vec<Square> = quarters
            .filter(|(_, nodes)| !nodes.iter().all(|node| node.is_empty()))
            .collect();
        walk(&halves, top, level - 1, planes, visit)?;
    }
    Ok(())
}

/// Visits the runs in one row of a leaf, given its bits in each plane.
fn split_row(
    start: Point,
    rows: &[u32],
    visit: &mut impl FnMut(Run) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let mut occupied = rows.iter().fold(0, |all, row| all | row);
    while occupied != 0 {
        let x = occupied.trailing_zeros();
        let state = rows
            .iter()
            .rev()
            .fold(0, |state, row| state << 1 | (row >> x & 1) as u8);
        let alike = rows.iter().fold(u32::MAX, |alike, &row| {
            alike & if row >> x & 1 == 1 { row } else { !row }
        });
        let length = (alike >> x).trailing_ones();
        visit(Run {
            start: start + Point::new(x.into(), 0),
            length: length.into(),
            state,
        })?;
        occupied &= u32::MAX.unbounded_shl(x + length);
    }
    Ok(())
}
