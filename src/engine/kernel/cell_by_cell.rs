//! The kernel for a family that has none of its own: it asks the rule about one cell at a time.

use super::{WINDOW_SIDE, Window};
use crate::rule::{Rule, Surroundings};

/// The state of each cell, by row and then by column.
type States = [[u8; WINDOW_SIDE]; WINDOW_SIDE];

/// Inlined, its large arrays would slow the call of every other kernel.
#[inline(never)]
pub fn advance(rule: &Rule, planes: &mut [Window], generations: u32, odd: bool) {
    let mut states = unpack(planes);
    for step in 0..generations {
        states = next_generation(rule, &states, u128::from(step) + u128::from(odd));
    }
    pack(&states, planes);
}

/// The rim has unknown neighbours, and is left empty.
fn next_generation(rule: &Rule, states: &States, generation: u128) -> States {
    let mut next = [[0; WINDOW_SIDE]; WINDOW_SIDE];
    for y in 1..WINDOW_SIDE - 1 {
        let above = &states[y - 1];
        let row = &states[y];
        let below = &states[y + 1];
        for x in 1..WINDOW_SIDE - 1 {
            #[rustfmt::skip]
            let neighbors = [
                above[x - 1], above[x], above[x + 1],
                row[x - 1],             row[x + 1],
                below[x - 1], below[x], below[x + 1],
            ];
            if row[x] != 0 || neighbors != [0; 8] {
                let around = Surroundings::new(neighbors, |state| rule.is_alive(state));
                next[y][x] = rule.next_state(row[x], around, generation);
            }
        }
    }
    next
}

fn unpack(planes: &[Window]) -> States {
    let mut states = [[0; WINDOW_SIDE]; WINDOW_SIDE];
    for (bit, plane) in planes.iter().enumerate() {
        for (row, word) in states.iter_mut().zip(plane.rows) {
            for (x, state) in row.iter_mut().enumerate() {
                *state |= (((word >> x) & 1) as u8) << bit;
            }
        }
    }
    states
}

fn pack(states: &States, planes: &mut [Window]) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        for (row, word) in states.iter().zip(&mut plane.rows) {
            *word = 0;
            for (x, state) in row.iter().enumerate() {
                *word |= u64::from((state >> bit) & 1) << x;
            }
        }
    }
}
