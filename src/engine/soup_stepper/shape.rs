//! A small cluster of cells, as rows of bits.

use super::sheet::{INNER_CELLS, Sheet, wide_row_left};
use super::tile::Tile;
use crate::geometry::Point;

/// The rows in which a cluster is gathered, from halfway up which it starts.
const CLUSTER_ROWS: usize = 64;
/// Cells up to this far apart have a neighbour in common.
const RANGE: usize = 2;

/// Cells that span at most 64 columns.
#[derive(Default)]
pub struct Shape {
    pub corner: Point,
    /// Bit `x` of row `y`, trimmed to the cells.
    pub rows: Vec<u64>,
}

impl Shape {
    /// Replaces the cells with these, whose bit 0 of row 0 is at `origin`.
    pub fn set(&mut self, origin: Point, rows: impl Iterator<Item = u64>) {
        self.rows.clear();
        self.corner = origin;
        let mut columns = 0;
        for row in rows {
            columns |= row;
            if columns == 0 {
                self.corner.y += 1;
            } else {
                self.rows.push(row);
            }
        }
        while self.rows.last() == Some(&0) {
            self.rows.pop();
        }
        let left = columns.trailing_zeros();
        self.corner.x += i128::from(left);
        for row in &mut self.rows {
            *row >>= left;
        }
    }

    /// Removes from `envelope` the cluster that has the cell `seed`, and becomes those of `cells`
    /// that lie in it. It fails if the cluster spreads too far.
    pub fn take_cluster(&mut self, seed: Point, envelope: &mut Sheet, cells: &Sheet) -> bool {
        let strip = Tile::from_cell(seed).strip;
        let left = wide_row_left(strip);
        let Some(origin_y) = (seed.y as usize).checked_sub(CLUSTER_ROWS / 2) else {
            return false;
        };
        if origin_y + CLUSTER_ROWS > INNER_CELLS.bottom() as usize {
            return false;
        }
        let mut cluster = [0_u64; CLUSTER_ROWS];
        let mut top = CLUSTER_ROWS / 2;
        let mut bottom = top;
        cluster[top] = 1 << (seed.x as usize - left);

        // Sweep down over the rows within range, until that adds no cell.
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            let mut y = top - RANGE;
            while y <= bottom + RANGE {
                if !(RANGE..CLUSTER_ROWS - RANGE).contains(&y) {
                    return false;
                }
                let near = cluster[y - RANGE..=y + RANGE]
                    .iter()
                    .fold(0, |all, row| all | row);
                let row = widened(near) & envelope.wide_row(strip, origin_y + y);
                if row != cluster[y] {
                    cluster[y] = row;
                    top = top.min(y);
                    bottom = bottom.max(y);
                    has_grown = true;
                }
                y += 1;
            }
        }
        let columns = cluster[top..=bottom].iter().fold(0, |all, row| all | row);
        if columns.leading_zeros().min(columns.trailing_zeros()) < RANGE as u32 {
            return false;
        }

        let rows = (origin_y + top..).zip(&cluster[top..=bottom]);
        for (y, &row) in rows.clone() {
            envelope.flip_wide_row(strip, y, row);
        }
        let origin = Point::new(left as i128, (origin_y + top) as i128);
        let rows = rows.map(|(y, &row)| cells.wide_row(strip, y) & row);
        self.set(origin, rows);
        true
    }
}

/// The columns within two of these.
fn widened(row: u64) -> u64 {
    let once = row | row << 1 | row >> 1;
    once | once << 1 | once >> 1
}
