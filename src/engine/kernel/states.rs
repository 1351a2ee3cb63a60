//! The extra states of Generations rules, worked out bit plane by bit plane.
//!
//! No cell looks at another here, so the order of the rows does not matter.

use fearless_simd::prelude::*;

use super::circuit::Circuit;
use super::lanes::{Vector, lanes, read, write};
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

pub struct Generations {
    /// The two-state rule, for the cells in state 1.
    pub lives: Circuit,
    pub states: u16,
}

impl Generations {
    /// Advances interleaved planes, which follow each other and are each as long as `lives`. That
    /// is only room to work in.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        planes: &mut [u64],
        lives: &mut [u64],
        signals: &mut [Window],
    ) {
        // With a constant count, the loops over the planes unroll. Most rules have few states.
        match planes.len() / lives.len() {
            2 => self.step_planes(simd, 2, planes, lives, signals),
            3 => self.step_planes(simd, 3, planes, lives, signals),
            count => self.step_planes(simd, count, planes, lives, signals),
        }
    }

    /// Adds one to the state of every cell that is born or does not survive; the last state wraps.
    #[inline(always)]
    fn step_planes<S: Simd>(
        &self,
        simd: S,
        count: usize,
        planes: &mut [u64],
        lives: &mut [u64],
        signals: &mut [Window],
    ) {
        let vectors = lives.len() / lanes::<S>();
        for at in 0..vectors {
            let mut alive = read(simd, planes, at);
            for bit in 1..count {
                alive &= !read(simd, planes, bit * vectors + at);
            }
            write::<S>(alive, lives, at);
        }
        self.lives.step(simd, lives, signals);

        let last_state = self.states - 1;
        for at in 0..vectors {
            let mut dying = Vector::<S>::splat(simd, 0);
            let mut is_last = !dying;
            for bit in 0..count {
                let plane = read(simd, planes, bit * vectors + at);
                // No state is higher, so the last is the only one with all of its bits.
                is_last &= plane | u64::from((last_state >> bit) & 1).wrapping_sub(1);
                if bit > 0 {
                    dying |= plane;
                }
            }
            let mut carry = dying | (read(simd, planes, at) ^ read(simd, lives, at));
            for bit in 0..count {
                let plane = read(simd, planes, bit * vectors + at);
                write::<S>((plane ^ carry) & !is_last, planes, bit * vectors + at);
                carry &= plane;
            }
        }
    }
}
