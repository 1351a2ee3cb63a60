//! The rules whose circuits are written out: Conway's, and any other that only counts.

use fearless_simd::prelude::*;

use super::lanes::{Counting, RowSums, Sum, Vector, add, select, ternary};
use crate::rule::{CountSet, Counts};

pub struct Life;

impl<S: Simd> Counting<S> for Life {
    #[inline(always)]
    fn next(&self, cells: Vector<S>, sums: RowSums<S>) -> Vector<S> {
        // The nine cells add up to `ones + 2 * (carry + twos) + 4 * fours`. A cell lives if that is 3,
        // or 4 and it is alive. These three gates for that were found by exhaustive search.
        let Sum { ones, twos: carry } = sums.ones();
        let Sum {
            ones: twos,
            twos: fours,
        } = sums.twos();
        if let Some(choice) = ternary::<S, 0xca>(ones, fours, cells)
            && let Some(size) = ternary::<S, 0xbc>(carry, twos, fours)
            && let Some(next) = ternary::<S, 0x24>(ones, choice, size)
        {
            return next;
        }
        // With two-input gates it is cheaper to count the eight neighbours alone: exactly one pair,
        // and either an odd count or a live cell.
        let RowSums { above, below, .. } = sums;
        let left = cells << 1_u32;
        let right = cells >> 1_u32;
        let Sum {
            ones: odd,
            twos: carry,
        } = add::<S>(above.ones, below.ones, left ^ right);
        let pair = left & right;
        (above.twos ^ below.twos ^ carry ^ pair)
            & ((above.twos | below.twos) ^ (carry | pair))
            & (odd | cells)
    }
}

pub struct ByCounts<S: Simd> {
    /// For each total of the nine cells.
    outcomes: [Outcome<S>; 10],
}

/// All ones if a dead centre is born, and if a live one survives.
#[derive(Clone, Copy)]
struct Outcome<S: Simd> {
    born: Vector<S>,
    survives: Vector<S>,
}

impl<S: Simd> ByCounts<S> {
    #[inline(always)]
    pub fn new(simd: S, counts: Counts) -> Self {
        let CountSet(birth) = counts.birth;
        let CountSet(survival) = counts.survival;
        // A live centre is part of the total.
        let survival = survival << 1;
        let never = Vector::<S>::splat(simd, 0);
        let mut outcomes = [Outcome {
            born: never,
            survives: never,
        }; _];
        for (total, outcome) in outcomes.iter_mut().enumerate() {
            outcome.born = Vector::<S>::splat(simd, spread_bit(birth, total));
            outcome.survives = Vector::<S>::splat(simd, spread_bit(survival, total));
        }
        Self { outcomes }
    }

    /// The outcome where the total is `even` or one more.
    #[inline(always)]
    fn pair(&self, even: usize, ones: Vector<S>, cells: Vector<S>) -> Vector<S> {
        let if_even = self.outcomes[even];
        let if_odd = self.outcomes[even + 1];
        select::<S>(
            ones,
            select::<S>(cells, if_odd.survives, if_odd.born),
            select::<S>(cells, if_even.survives, if_even.born),
        )
    }
}

/// A word with one bit of `bits` in every place.
#[inline(always)]
fn spread_bit(bits: u16, bit: usize) -> u64 {
    u64::from((bits >> bit) & 1).wrapping_neg()
}

impl<S: Simd> Counting<S> for ByCounts<S> {
    #[inline(always)]
    fn next(&self, cells: Vector<S>, sums: RowSums<S>) -> Vector<S> {
        let [ones, twos, fours, eights] = sums.total();
        let low = select::<S>(twos, self.pair(2, ones, cells), self.pair(0, ones, cells));
        let high = select::<S>(twos, self.pair(6, ones, cells), self.pair(4, ones, cells));
        select::<S>(
            eights,
            self.pair(8, ones, cells),
            select::<S>(fours, high, low),
        )
    }
}
