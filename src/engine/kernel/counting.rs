//! The rules whose circuits are written out: Conway's, and any other that only counts.

use fearless_simd::prelude::*;

use super::lanes::{Counting, RowSums, Vector, add, select, ternary, total};
use crate::rule::Counts;

pub struct Life;

impl<S: Simd> Counting<S> for Life {
    #[inline(always)]
    fn next(&self, cells: Vector<S>, [above, here, below]: RowSums<S>) -> Vector<S> {
        // The nine cells add up to `ones + 2 * (carry + twos) + 4 * fours`. A cell lives if that is 3,
        // or 4 and it is alive. These three gates for that were found by exhaustive search.
        let [ones, carry] = add::<S>(above[0], below[0], here[0]);
        let [twos, fours] = add::<S>(above[1], below[1], here[1]);
        if let Some(choice) = ternary::<S, 0xca>(ones, fours, cells)
            && let Some(size) = ternary::<S, 0xbc>(carry, twos, fours)
            && let Some(next) = ternary::<S, 0x24>(ones, choice, size)
        {
            return next;
        }
        // With two-input gates it is cheaper to count the eight neighbours alone: exactly one pair,
        // and either an odd count or a live cell.
        let (left, right) = (cells << 1_u32, cells >> 1_u32);
        let [odd, carry] = add::<S>(above[0], below[0], left ^ right);
        let pair = left & right;
        (above[1] ^ below[1] ^ carry ^ pair)
            & ((above[1] | below[1]) ^ (carry | pair))
            & (odd | cells)
    }
}

/// For each total of the nine cells: all ones if a dead centre is born, and if a live one survives.
pub struct ByCounts<S: Simd>([[Vector<S>; 2]; 10]);

impl<S: Simd> ByCounts<S> {
    #[inline(always)]
    pub fn new(simd: S, counts: Counts) -> Self {
        let birth = counts.birth.0;
        let survival = counts.survival.0;
        let mut outcomes = [[Vector::<S>::splat(simd, 0); 2]; 10];
        for (total, outcome) in outcomes.iter_mut().enumerate() {
            outcome[0] = Vector::<S>::splat(simd, u64::from(birth >> total & 1).wrapping_neg());
            outcome[1] =
                Vector::<S>::splat(simd, u64::from(survival << 1 >> total & 1).wrapping_neg());
        }
        Self(outcomes)
    }

    /// The outcome where the total is `even` or one more.
    #[inline(always)]
    fn pair(&self, even: usize, ones: Vector<S>, cells: Vector<S>) -> Vector<S> {
        let ([born, survives], [born_odd, survives_odd]) = (self.0[even], self.0[even + 1]);
        select::<S>(
            ones,
            select::<S>(cells, survives_odd, born_odd),
            select::<S>(cells, survives, born),
        )
    }
}

impl<S: Simd> Counting<S> for ByCounts<S> {
    #[inline(always)]
    fn next(&self, cells: Vector<S>, sums: RowSums<S>) -> Vector<S> {
        let [ones, twos, fours, eights] = total::<S>(sums);
        let low = select::<S>(twos, self.pair(2, ones, cells), self.pair(0, ones, cells));
        let high = select::<S>(twos, self.pair(6, ones, cells), self.pair(4, ones, cells));
        select::<S>(
            eights,
            self.pair(8, ones, cells),
            select::<S>(fours, high, low),
        )
    }
}
