//! The kernel for rule tables, and for a family that has none of its own: one cell at a time.
//!
//! A cell whose neighbours did not change in the last generation does not change in this one. So
//! after the first, only the cells around a change are asked about, and a machine that is mostly
//! idle wire costs little.

use super::flat_table::FlatTable;
use super::{WINDOW_SIDE, Window};
use crate::board::set_bits;
use crate::geometry::Point;
use crate::rule::{Lookup, Neighborhood, Rule, Surroundings};

const CELLS: usize = WINDOW_SIDE * WINDOW_SIDE;

/// Inlined, its large arrays would slow the call of every other kernel.
#[inline(never)]
pub fn advance(rule: &Rule, planes: &mut [Window], generations: u32, odd: bool) {
    let mut cells = Cells::unpack(planes);
    let mut stirred = occupied(planes);
    for step in 0..generations {
        let generation = u128::from(step) + u128::from(odd);
        let awake = around(&stirred, rule.neighborhood(), step);
        stirred = cells.step(&awake, |square| {
            let around = Surroundings::new(square.neighbors(), |state| rule.is_alive(state));
            rule.next_state(square.center(), around.at(square.place), generation)
        });
        if rule.alternates() {
            cells.pack(planes);
            stirred = occupied(planes);
        }
    }
    cells.pack(planes);
}

#[inline(never)]
pub fn advance_table(table: &Lookup, planes: &mut [Window], generations: u32) {
    advance_by(
        planes,
        generations,
        table.neighborhood(),
        #[inline(always)]
        |square| table.next_state(square.center(), square.neighbors()),
    );
}

#[inline(never)]
pub fn advance_flat_table(table: &FlatTable, planes: &mut [Window], generations: u32) {
    let neighborhood = table.lookup.neighborhood();
    if neighborhood == Neighborhood::VonNeumann {
        advance_by(
            planes,
            generations,
            neighborhood,
            #[inline(always)]
            |square| table.next_state::<false>(square.center(), move || square.neighbors()),
        );
    } else {
        advance_by(
            planes,
            generations,
            neighborhood,
            #[inline(always)]
            |square| table.next_state::<true>(square.center(), move || square.neighbors()),
        );
    }
}

#[inline(always)]
fn advance_by(
    planes: &mut [Window],
    generations: u32,
    neighborhood: Neighborhood,
    next_state: impl Fn(Square<'_>) -> u8 + Copy,
) {
    let mut cells = Cells::unpack(planes);
    let mut stirred = occupied(planes);
    for step in 0..generations {
        stirred = cells.step(&around(&stirred, neighborhood, step), next_state);
    }
    cells.pack(planes);
}

fn occupied(planes: &[Window]) -> Window {
    let mut cells = Window::EMPTY;
    for plane in planes {
        for (row, bits) in cells.rows.iter_mut().zip(plane.rows) {
            *row |= bits;
        }
    }
    cells
}

/// The cells with their neighbours, but for the rim that `step` and those before it spoil.
fn around(cells: &Window, neighborhood: Neighborhood, step: u32) -> Window {
    let rim = step as usize + 1;
    let inside = (u64::MAX << rim) & (u64::MAX >> rim);
    let has_corners = neighborhood != Neighborhood::VonNeumann;
    let mut wider = Window::EMPTY;
    for y in rim..WINDOW_SIDE - rim {
        let column = cells.rows[y - 1] | cells.rows[y] | cells.rows[y + 1];
        let sideways = if has_corners { column } else { cells.rows[y] };
        wider.rows[y] = (column | (sideways << 1) | (sideways >> 1)) & inside;
    }
    wider
}

/// A window with a byte for each cell, in reading order.
struct Cells {
    states: [u8; CELLS],
    /// The same, but for the new states of a generation, which wait here until all are known.
    pending: [u8; CELLS],
    /// A bit for each row that has changed since the planes last had it.
    changed_rows: u64,
}

impl Cells {
    fn unpack(planes: &[Window]) -> Self {
        let mut states = [0; CELLS];
        let (rows, _) = states.as_chunks_mut::<WINDOW_SIDE>();
        for (bit, plane) in planes.iter().enumerate() {
            for (row, word) in rows.iter_mut().zip(plane.rows) {
                if word == 0 {
                    continue;
                }
                let (groups, _) = row.as_chunks_mut::<8>();
                for (group, byte) in groups.iter_mut().zip(word.to_le_bytes()) {
                    *group = (u64::from_le_bytes(*group) | (spread(byte) << bit)).to_le_bytes();
                }
            }
        }
        Self {
            states,
            pending: states,
            changed_rows: 0,
        }
    }

    /// Brings the planes up to date.
    fn pack(&mut self, planes: &mut [Window]) {
        let (rows, _) = self.states.as_chunks::<WINDOW_SIDE>();
        for y in set_bits(std::mem::take(&mut self.changed_rows)) {
            let (groups, _) = rows[y as usize].as_chunks::<8>();
            for (bit, plane) in planes.iter_mut().enumerate() {
                let bytes =
                    std::array::from_fn(|at| low_bits(u64::from_le_bytes(groups[at]) >> bit));
                plane.rows[y as usize] = u64::from_le_bytes(bytes);
            }
        }
    }

    /// Advances the `awake` cells, and returns those that changed.
    #[inline(always)]
    fn step(&mut self, awake: &Window, next_state: impl Fn(Square<'_>) -> u8) -> Window {
        let mut changed = Window::EMPTY;
        let mut changed_rows = 0;
        let (pending_rows, _) = self.pending.as_chunks_mut::<WINDOW_SIDE>();
        for (y, pending) in (1..).zip(&mut pending_rows[1..WINDOW_SIDE - 1]) {
            let three_rows = &self.states[(y - 1) * WINDOW_SIDE..][..3 * WINDOW_SIDE];
            let mut changed_cells = 0;
            // Shifted, so that these are the columns to the left. The rim is never awake.
            for left in set_bits(awake.rows[y] >> 1) {
                let left = (left as usize).min(WINDOW_SIDE - 3);
                let square = Square {
                    states: &three_rows[left..][..2 * WINDOW_SIDE + 3],
                    place: Point::new(left as i128 + 1, y as i128),
                };
                let next = next_state(square);
                pending[left + 1] = next;
                changed_cells |= u64::from(next != square.center()) << left;
            }
            changed.rows[y] = changed_cells << 1;
            changed_rows |= u64::from(changed_cells != 0) << y;
        }
        let (rows, _) = self.states.as_chunks_mut::<WINDOW_SIDE>();
        for y in set_bits(changed_rows) {
            rows[y as usize] = pending_rows[y as usize];
        }
        self.changed_rows |= changed_rows;
        changed
    }
}

#[derive(Clone, Copy)]
struct Square<'a> {
    /// The window's, from the north-west of a cell to its south-east.
    states: &'a [u8],
    /// The cell's, in the window. That has an even corner wherever a rule cares.
    place: Point,
}

impl Square<'_> {
    #[inline(always)]
    fn center(self) -> u8 {
        self.states[WINDOW_SIDE + 1]
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn neighbors(self) -> [u8; 8] {
        let above = self.states;
        let row = &above[WINDOW_SIDE..];
        let below = &above[2 * WINDOW_SIDE..];
        [
            above[0], above[1], above[2],
            row[0],             row[2],
            below[0], below[1], below[2],
        ]
    }
}

/// Each bit as a byte of its own, which is 0 or 1.
///
/// ```text
/// copied    hgfedcba … hgfedcba hgfedcba
/// masked    h0000000 … 000000b0 0000000a
/// + 0x7f    h------- … b------- a-------    a set bit carries into the top
/// ```
#[inline(always)]
fn spread(bits: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let masked = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    ((masked + 0x7f * EACH_BYTE) >> 7) & EACH_BYTE
}

/// The lowest bit of each of a word's eight bytes.
///
/// The multiplication moves bit 0 of byte `n` to bit `56 + n`, and no two of its terms collide.
#[inline(always)]
fn low_bits(bytes: u64) -> u8 {
    let bits = bytes & 0x0101_0101_0101_0101;
    (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
