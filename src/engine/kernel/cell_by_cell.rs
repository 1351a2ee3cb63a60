//! The kernel for rule tables, and for a family that has none of its own: one cell at a time.
//!
//! A cell whose neighbours did not change in the last generation does not change in this one. So
//! after the first, only the cells around a change are asked about, and a machine that is mostly
//! idle wire costs little.

use super::{WINDOW_SIDE, Window};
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
        stirred = cells.step(&awake, planes, |state, states| {
            let around = Surroundings::new(states, |state| rule.is_alive(state));
            rule.next_state(state, around, generation)
        });
        if rule.alternates() {
            stirred = occupied(planes);
        }
    }
}

#[inline(never)]
pub fn advance_table(table: &Lookup, planes: &mut [Window], generations: u32) {
    let mut cells = Cells::unpack(planes);
    let mut stirred = occupied(planes);
    for step in 0..generations {
        let awake = around(&stirred, table.neighborhood(), step);
        stirred = cells.step(&awake, planes, |state, states| {
            table.next_state(state, states)
        });
    }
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
    /// The new states of a generation, which wait here until all are known.
    pending: [u8; CELLS],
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
            pending: [0; CELLS],
        }
    }

    /// Advances the `awake` cells, here and in the planes, and returns those that changed.
    #[inline(always)]
    fn step(
        &mut self,
        awake: &Window,
        planes: &mut [Window],
        next_state: impl Fn(u8, [u8; 8]) -> u8,
    ) -> Window {
        let mut changed = Window::EMPTY;
        for y in 1..WINDOW_SIDE - 1 {
            for x in columns(awake.rows[y]) {
                let at = y * WINDOW_SIDE + x;
                let next = next_state(self.states[at], self.neighbors(at));
                self.pending[at] = next;
                changed.rows[y] |= u64::from(next != self.states[at]) << x;
            }
        }
        for y in 1..WINDOW_SIDE - 1 {
            for x in columns(changed.rows[y]) {
                let at = y * WINDOW_SIDE + x;
                let flipped = self.states[at] ^ self.pending[at];
                self.states[at] = self.pending[at];
                for (bit, plane) in planes.iter_mut().enumerate() {
                    plane.rows[y] ^= u64::from((flipped >> bit) & 1) << x;
                }
            }
        }
        changed
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn neighbors(&self, at: usize) -> [u8; 8] {
        let square = &self.states[at - WINDOW_SIDE - 1..][..2 * WINDOW_SIDE + 3];
        let (above, row, below) = (square, &square[WINDOW_SIDE..], &square[2 * WINDOW_SIDE..]);
        [
            above[0], above[1], above[2],
            row[0],             row[2],
            below[0], below[1], below[2],
        ]
    }
}

/// The places of the set bits.
#[inline(always)]
fn columns(mut row: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let x = (row != 0).then(|| row.trailing_zeros() as usize)?;
        row &= row - 1;
        Some(x)
    })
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
