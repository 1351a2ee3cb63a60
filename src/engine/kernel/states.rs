//! The extra states of Generations and History rules, worked out bit plane by bit plane.
//!
//! `lives` is what the two-state rule says of each cell. No cell looks at another here, so the
//! order of the rows does not matter.

use super::{WINDOW_SIDE, Window};

/// The cells that are in `state`.
#[inline(always)]
pub fn in_state(planes: &[Window], state: u8) -> Window {
    let mut cells = Window([u64::MAX; _]);
    for (bit, plane) in planes.iter().enumerate() {
        let flip = if state >> bit & 1 == 1 { 0 } else { u64::MAX };
        for y in 0..WINDOW_SIDE {
            cells.0[y] &= plane.0[y] ^ flip;
        }
    }
    cells
}

/// Adds one to the state of every cell that is born or does not survive; the last state wraps.
#[inline(always)]
pub fn generations(planes: &mut [Window], alive: &Window, lives: &Window, states: u16) {
    let (empty, last) = (in_state(planes, 0), in_state(planes, (states - 1) as u8));
    let mut carry = Window::EMPTY;
    for y in 0..WINDOW_SIDE {
        carry.0[y] = !((empty.0[y] & !lives.0[y]) | (alive.0[y] & lives.0[y]));
    }
    for plane in planes {
        for y in 0..WINDOW_SIDE {
            (plane.0[y], carry.0[y]) = (
                (plane.0[y] ^ carry.0[y]) & !last.0[y],
                plane.0[y] & carry.0[y],
            );
        }
    }
}

/// Births take 0 and 2 to 1, and 4 to 3. Deaths take 1 to 2, and 3 and 5 to 4.
#[inline(always)]
pub fn history(planes: &mut [Window], lives: &Window, beside_wall: &Window) {
    let [Window(alive), Window(twos), Window(fours)] = planes else {
        unreachable!("seven states take three planes")
    };
    for y in 0..WINDOW_SIDE {
        let born = !alive[y] & lives.0[y] & !(twos[y] & fours[y]);
        let dies = alive[y] & (!lives.0[y] | beside_wall.0[y]);
        let (changes, marked) = (born | dies, fours[y] | (alive[y] & twos[y]));
        alive[y] ^= changes;
        twos[y] = (twos[y] & !changes) | (born & marked) | (dies & !marked);
        fours[y] = (fours[y] & !changes) | (dies & marked);
    }
}
