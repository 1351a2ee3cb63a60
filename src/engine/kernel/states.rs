//! The extra states of Generations rules, worked out bit plane by bit plane.
//!
//! `lives` is what the two-state rule says of each cell. No cell looks at another here, so the
//! order of the rows does not matter.

use super::{WINDOW_SIDE, Window};

/// The cells that are in `state`.
#[inline(always)]
pub fn in_state(planes: &[Window], state: u8) -> Window {
    let mut cells = Window::FULL;
    for (bit, plane) in planes.iter().enumerate() {
        let flip = if (state >> bit) & 1 == 1 { 0 } else { u64::MAX };
        for y in 0..WINDOW_SIDE {
            cells.rows[y] &= plane.rows[y] ^ flip;
        }
    }
    cells
}

/// Adds one to the state of every cell that is born or does not survive; the last state wraps.
#[inline(always)]
pub fn generations(planes: &mut [Window], alive: &Window, lives: &Window, states: u16) {
    let empty = in_state(planes, 0);
    let last = in_state(planes, (states - 1) as u8);
    let mut carry = Window::EMPTY;
    for y in 0..WINDOW_SIDE {
        carry.rows[y] = !((empty.rows[y] & !lives.rows[y]) | (alive.rows[y] & lives.rows[y]));
    }
    for plane in planes {
        for y in 0..WINDOW_SIDE {
            let bit = plane.rows[y];
            plane.rows[y] = (bit ^ carry.rows[y]) & !last.rows[y];
            carry.rows[y] &= bit;
        }
    }
}
