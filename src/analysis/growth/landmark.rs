//! Finding some cells again in a later generation, wherever they have moved.

use crate::analysis::pieces::cell::Cell;
use crate::board::{Pattern, Rows, set_bits};
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Rect};

pub struct Landmark<'a> {
    cells: &'a [Cell],
    /// The most crowded of them, since quiet objects have no such cell.
    anchor: Point,
    /// The states of the anchor's neighbours, which must be the same where it is found.
    around: [u8; 8],
}

impl<'a> Landmark<'a> {
    /// The cells, which are some of the pattern's. There is no landmark without cells.
    pub fn new(cells: &'a [Cell], pattern: &Pattern) -> Option<Self> {
        let crowd = |cell: &&Cell| {
            let around = states_around(cell.point, pattern);
            around.iter().filter(|&&state| state != 0).count()
        };
        let anchor = cells.iter().max_by_key(crowd)?.point;
        Some(Self {
            cells,
            anchor,
            around: states_around(anchor, pattern),
        })
    }

    /// The displacements, of up to `reach` along each axis, at which the pattern has all the cells.
    pub fn find_in(&self, pattern: &Pattern, reach: i128) -> Vec<Point> {
        let mut displacements = Vec::new();
        pattern.for_each_block(Rect::of_cell(self.anchor).grown(reach), |corner, planes| {
            let occupied: Rows =
                std::array::from_fn(|y| planes.iter().fold(0, |all, rows| all | rows[y]));
            for y in (0..occupied.len()).filter(|&y| occupied[y] != 0) {
                for x in set_bits(self.likely_columns(&occupied, y).into()) {
                    let place = corner + Point::new(x.into(), y as i128);
                    if self.is_at(place, pattern) {
                        displacements.push(place - self.anchor);
                    }
                }
            }
        });
        displacements
    }

    /// The cells of a block's row that have the anchor's neighbours, as far as the block shows.
    fn likely_columns(&self, occupied: &Rows, y: usize) -> u32 {
        let mut columns = occupied[y];
        for (offset, state) in NEIGHBOR_OFFSETS.iter().zip(self.around) {
            let Some(&row) = occupied.get(y.wrapping_add_signed(offset.y as isize)) else {
                continue;
            };
            let wrong = if state == 0 { row } else { !row };
            columns &= !match offset.x {
                -1 => wrong << 1,
                1 => wrong >> 1,
                _ => wrong,
            };
        }
        columns
    }

    fn is_at(&self, place: Point, pattern: &Pattern) -> bool {
        let is_there = |cell: &Cell| cell.translated(place - self.anchor).is_in(pattern);
        self.cells.iter().all(is_there) && states_around(place, pattern) == self.around
    }
}

fn states_around(point: Point, pattern: &Pattern) -> [u8; 8] {
    NEIGHBOR_OFFSETS.map(|offset| pattern.state(point + offset))
}
