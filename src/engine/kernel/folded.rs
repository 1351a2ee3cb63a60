//! HashLife's windows, folded so that no work is spent on rows that have spoilt.
//!
//! A rule that only counts is the same upside down. So a window can be folded along its middle, with
//! each half in a lane of its own. Every generation then needs one vector fewer than the last, which
//! saves a quarter of the work. Four lanes hold two windows:
//!
//! ```text
//!           | first window | second window
//! vector  0 | row 31    32 | row 31    32
//! vector  1 | row 30    33 | row 30    33
//!    ...
//! vector 31 | row  0    63 | row  0    63
//! ```

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::counting::{Life, Values};
use super::lanes::{Counting, Sum, lanes, read, row_sum, write};
use super::{Kernel, LEAF_MARGIN, Method, Window};
use crate::board::{LEAF_SIDE, Rows};

/// The most windows in one vector. With more lanes a window fits in the registers as it is.
const MAX_WINDOWS: usize = 2;

/// The rows of a window's leaves: north-west, north-east, south-west and south-east.
pub type Quarters<'a> = [&'a Rows; 4];

impl Kernel {
    /// Writes the leaves at the centres of as many of the first windows as it pays to fold,
    /// `generations` later, and says how many those were. `window` gives each by its place.
    pub fn advance_folded<'a>(
        &self,
        window: impl Fn(usize) -> Quarters<'a>,
        generations: u32,
        centers: &mut [Rows],
    ) -> usize {
        match self.method {
            Method::Life => {
                dispatch!(self.level, simd => advance_all(simd, &Life, window, generations, centers))
            }
            Method::Counts(rule) => {
                dispatch!(self.level, simd => advance_all(simd, &rule.with(&Values::new(simd)), window, generations, centers))
            }
            _ => 0,
        }
    }
}

#[inline(always)]
fn advance_all<'a, S: Simd>(
    simd: S,
    rule: &impl Counting<S>,
    window: impl Fn(usize) -> Quarters<'a>,
    generations: u32,
    centers: &mut [Rows],
) -> usize {
    if const { lanes::<S>() / 2 > MAX_WINDOWS } {
        return 0;
    }
    // One more, for the vector beyond the rim. That may hold anything.
    let mut room = [Window::EMPTY; MAX_WINDOWS + 1];
    let folded: &mut [u64] = bytemuck::cast_slice_mut(&mut room);
    let mut done = 0;
    for together in centers.chunks_exact_mut(lanes::<S>() / 2) {
        for place in 0..together.len() {
            fold::<S>(window(done + place), folded, 2 * place);
        }
        for still_to_come in (0..generations as usize).rev() {
            step(simd, rule, folded, LEAF_SIDE / 2 + still_to_come);
        }
        for (place, center) in together.iter_mut().enumerate() {
            unfold_center::<S>(folded, 2 * place, center);
        }
        done += together.len();
    }
    done
}

/// Puts a window in this lane and the next.
#[inline(always)]
fn fold<S: Simd>([nw, ne, sw, se]: Quarters, folded: &mut [u64], lane: usize) {
    let row = |west: u32, east: u32| u64::from(west) | (u64::from(east) << LEAF_SIDE);
    for at in 0..LEAF_SIDE {
        let upward = LEAF_SIDE - 1 - at;
        folded[at * lanes::<S>() + lane] = row(nw[upward], ne[upward]);
        folded[at * lanes::<S>() + lane + 1] = row(sw[at], se[at]);
    }
}

#[inline(always)]
fn unfold_center<S: Simd>(folded: &[u64], lane: usize, center: &mut Rows) {
    let (north, south) = center.split_at_mut(LEAF_SIDE / 2);
    for at in 0..LEAF_SIDE / 2 {
        let upward = LEAF_SIDE / 2 - 1 - at;
        north[upward] = (folded[at * lanes::<S>() + lane] >> LEAF_MARGIN) as u32;
        south[at] = (folded[at * lanes::<S>() + lane + 1] >> LEAF_MARGIN) as u32;
    }
}

/// Advances the first `vectors` by one generation, and may spoil the next.
#[inline(always)]
fn step<S: Simd>(simd: S, rule: &impl Counting<S>, folded: &mut [u64], vectors: usize) {
    let mut first = read(simd, folded, 0);
    let mut upper = row_sum::<S>(first);
    // Across the fold is the first row of the other half.
    let mut above = Sum {
        ones: upper.ones.slide_within_blocks::<1>(upper.ones),
        twos: upper.twos.slide_within_blocks::<1>(upper.twos),
    };
    // The limit changes nothing, but spares the checks of each index.
    for pair in 0..vectors.div_ceil(2).min(LEAF_SIDE / 2) {
        let at = 2 * pair;
        let second = read(simd, folded, at + 1);
        let third = read(simd, folded, at + 2);
        let lower = row_sum::<S>(second);
        let below = row_sum::<S>(third);
        let next = rule.next_two([first, second], [above, upper, lower, below]);
        write::<S>(next[0], folded, at);
        write::<S>(next[1], folded, at + 1);
        first = third;
        above = lower;
        upper = below;
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt as _, SeedableRng as _};

    use super::*;

    /// The same by the plain window.
    fn center_later(kernel: &Kernel, [nw, ne, sw, se]: Quarters, generations: u32) -> Rows {
        let mut workspace = kernel.workspace();
        let west = nw.iter().chain(sw);
        let east = ne.iter().chain(se);
        for (row, (&west, &east)) in workspace.planes[0].rows.iter_mut().zip(west.zip(east)) {
            *row = u64::from(west) | (u64::from(east) << 32);
        }
        kernel.advance(&mut workspace, generations, false);
        std::array::from_fn(|y| (workspace.planes[0].rows[16 + y] >> 16) as u32)
    }

    #[test]
    fn a_folded_window_has_the_same_centre_as_a_plain_one() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let leaves: [[Rows; 4]; 5] = random.random();
        let window = |place: usize| leaves[place].each_ref();
        let levels = [
            Some(Level::fallback()),
            Some(Level::baseline()),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Level::Avx2),
        ];
        for level in levels.into_iter().flatten() {
            for rule in ["B3/S23", "B3678/S34678", "B1357/S02468"] {
                let kernel = Kernel::new(&rule.parse().unwrap(), level);
                for generations in 0..=16 {
                    let mut centers = [Rows::default(); 5];
                    let done = kernel.advance_folded(window, generations, &mut centers);
                    assert!(done >= 4);
                    for (place, center) in centers[..done].iter().enumerate() {
                        let expected = center_later(&kernel, window(place), generations);
                        assert_eq!(*center, expected, "{rule} after {generations}");
                    }
                }
            }
        }
    }
}
