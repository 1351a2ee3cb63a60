//! The rules whose circuits are written out: Conway's, and any other that only counts.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::lanes::{Counting, RowSums, Sum, Vector, add, one_by_one, ternary};
use crate::rule::Counts;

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
        let Sum {
            ones: one,
            twos: pair,
        } = beside::<S>(cells);
        let Sum {
            ones: odd,
            twos: carry,
        } = add::<S>(above.ones, below.ones, one);
        (above.twos ^ below.twos ^ carry ^ pair)
            & ((above.twos | below.twos) ^ (carry | pair))
            & (odd | cells)
    }

    /// With two-input gates, it pays to add the two middle rows once for both results.
    #[inline(always)]
    fn next_two(&self, cells: [Vector<S>; 2], sums: [Sum<S>; 4]) -> [Vector<S>; 2] {
        let has_ternary = ternary::<S, 0>(cells[0], cells[0], cells[0]).is_some();
        if has_ternary {
            return one_by_one(self, cells, sums);
        }
        let [above, upper, lower, below] = sums;
        let carry = upper.ones & lower.ones;
        let twos_differ = upper.twos ^ lower.twos;
        let middle = SixCells {
            ones: upper.ones ^ lower.ones,
            odd_pairs: twos_differ ^ carry,
            one_or_two_pairs: twos_differ | (upper.twos ^ carry),
        };
        [middle.life(above, cells[0]), middle.life(below, cells[1])]
    }
}

/// The sum of two rows of three cells, as `ones` and up to three pairs.
#[derive(Clone, Copy)]
struct SixCells<S: Simd> {
    ones: Vector<S>,
    odd_pairs: Vector<S>,
    one_or_two_pairs: Vector<S>,
}

impl<S: Simd> SixCells<S> {
    /// The next generation of `cells`, which are among the six, given the sum of the third row.
    ///
    /// The nine add up to 3 or 4 if they have one pair and any ones, or two pairs and no ones.
    #[inline(always)]
    fn life(self, third: Sum<S>, cells: Vector<S>) -> Vector<S> {
        let any_ones = self.ones | third.ones;
        let has_wrong_parity = self.odd_pairs ^ third.twos ^ any_ones;
        let has_right_size = self.one_or_two_pairs ^ (any_ones & third.twos);
        let is_odd = self.ones ^ third.ones;
        !has_wrong_parity & has_right_size & (is_odd | cells)
    }
}

/// Any rule that only counts, as a polynomial in the bits of the number of neighbours.
///
/// With exclusive or as addition, the nine numbers need nine terms. Each term's factor depends on
/// the cell alone, so it is one of four values, which is read from memory at no cost in gates.
#[derive(Clone, Copy)]
pub struct ByCounts {
    /// For the product of the bits that are set in the index. Bit 0 is the factor for a dead cell,
    /// and bit 1 that for a live one.
    factors: [u8; 9],
}

impl ByCounts {
    pub fn new(counts: Counts) -> Self {
        let mut factors = [0; 9];
        for (term, factor) in (0..).zip(&mut factors) {
            for count in (0..=term).filter(|count| count & !term == 0) {
                *factor ^= u8::from(counts.birth.contains(count));
                *factor ^= u8::from(counts.survival.contains(count)) << 1;
            }
        }
        Self { factors }
    }

    /// The rule, ready for one thread to apply.
    #[inline(always)]
    pub fn with<S: Simd>(self, values: &Values<S>) -> Polynomial<'_, S> {
        let Values {
            never,
            if_dead,
            if_alive,
            always,
        } = values;
        let mut factors = [never; 9];
        for (factor, &choice) in factors.iter_mut().zip(&self.factors) {
            *factor = [never, if_dead, if_alive, always][usize::from(choice) % 4];
        }
        Polynomial { values, factors }
    }
}

/// What a factor can be, for one vector of cells. Stores are scarce, so the constants are written once.
pub struct Values<S: Simd> {
    never: Cell<Vector<S>>,
    if_dead: Cell<Vector<S>>,
    if_alive: Cell<Vector<S>>,
    always: Cell<Vector<S>>,
}

impl<S: Simd> Values<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Vector::<S>::splat(simd, 0);
        Self {
            never: Cell::new(zero),
            if_dead: Cell::new(zero),
            if_alive: Cell::new(zero),
            always: Cell::new(!zero),
        }
    }
}

/// A [`ByCounts`] whose factors point to their values.
pub struct Polynomial<'a, S: Simd> {
    values: &'a Values<S>,
    factors: [&'a Cell<Vector<S>>; 9],
}

impl<S: Simd> Counting<S> for Polynomial<'_, S> {
    #[inline(always)]
    fn next(&self, cells: Vector<S>, sums: RowSums<S>) -> Vector<S> {
        self.values.if_dead.set(!cells);
        self.values.if_alive.set(cells);
        let mut factors = [cells; 9];
        for (factor, value) in factors.iter_mut().zip(self.factors) {
            *factor = value.get();
        }

        let neighbors = RowSums {
            here: beside::<S>(cells),
            ..sums
        };
        let [ones, twos, fours, eights] = neighbors.total();
        let from_0 = multiply_add::<S>(ones, factors[1], factors[0]);
        let from_2 = multiply_add::<S>(ones, factors[3], factors[2]);
        let from_4 = multiply_add::<S>(ones, factors[5], factors[4]);
        let from_6 = multiply_add::<S>(ones, factors[7], factors[6]);
        let low = multiply_add::<S>(twos, from_2, from_0);
        let high = multiply_add::<S>(twos, from_6, from_4);
        multiply_add::<S>(eights, factors[8], multiply_add::<S>(fours, high, low))
    }
}

/// The number of live cells to the left and the right of each.
#[inline(always)]
fn beside<S: Simd>(cells: Vector<S>) -> Sum<S> {
    let left = cells << 1_u32;
    let right = cells >> 1_u32;
    Sum {
        ones: left ^ right,
        twos: left & right,
    }
}

/// `(a & b) ^ c`
#[inline(always)]
fn multiply_add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Vector<S> {
    // The tables of the three inputs themselves, put through the function.
    const TABLE: i32 = (0xf0 & 0xcc) ^ 0xaa;
    match ternary::<S, TABLE>(a, b, c) {
        Some(result) => result,
        None => (a & b) ^ c,
    }
}
