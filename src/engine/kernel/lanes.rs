//! A window in SIMD registers, and the adders that count neighbours there.
//!
//! Rows are dealt out so that the row above and the row below sit in the same lane of the vector
//! before and the vector after. With four lanes:
//!
//! ```text
//! vector  0 | row  0  16  32  48
//! vector  1 | row  1  17  33  49
//!    ...
//! vector 15 | row 15  31  47  63
//! ```
//!
//! Only the first and last vectors need a shuffle to meet their neighbours.

use fearless_simd::prelude::*;

use super::{WINDOW_SIDE, Window};

pub type Vector<S> = <S as Simd>::u64s;

/// How many of the narrowest vectors, of two lanes, fill a window.
///
/// Indexes are taken modulo this where the compiler would refuse a branch that never runs.
const MAX_VECTORS: usize = WINDOW_SIDE / 2;

/// A window's vectors. The optimiser drops the unused tail.
pub type Vectors<S> = [Vector<S>; MAX_VECTORS];

/// Tables for [`ternary`].
const ODD_PARITY: i32 = 0x96;
const MAJORITY: i32 = 0xe8;
const SELECT: i32 = 0xca;

/// How many rows a vector holds.
#[inline(always)]
pub const fn lanes<S: Simd>() -> usize {
    Vector::<S>::LEN
}

/// How many vectors fill a window.
#[inline(always)]
pub const fn count<S: Simd>() -> usize {
    WINDOW_SIDE / lanes::<S>()
}

/// Runs `$body` for each vector's index, with no loop left for the optimiser to keep. That lets
/// it hold the vectors in registers.
macro_rules! unrolled {
    ($at:ident in $count:expr => $body:block) => {
        unrolled!($at, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($at:ident, $count:expr, $body:block, $($index:literal)*) => {
        $(if const { $index < $count } {
            let $at: usize = $index;
            $body
        })*
    };
}

pub(super) use unrolled;

#[inline(always)]
pub fn read<S: Simd>(simd: S, words: &[u64], at: usize) -> Vector<S> {
    Vector::<S>::from_slice(simd, &words[at * lanes::<S>()..][..lanes::<S>()])
}

#[inline(always)]
pub fn write<S: Simd>(vector: Vector<S>, words: &mut [u64], at: usize) {
    vector.store_slice(&mut words[at * lanes::<S>()..][..lanes::<S>()]);
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, window: &Window) -> Vectors<S> {
    let mut vectors = [Vector::<S>::splat(simd, 0); _];
    unrolled!(at in count::<S>() => { vectors[at] = read(simd, &window.rows, at); });
    vectors
}

#[inline(always)]
pub fn store<S: Simd>(vectors: &Vectors<S>, window: &mut Window) {
    unrolled!(at in count::<S>() => { write::<S>(vectors[at], &mut window.rows, at); });
}

/// Deals the rows out by perfect shuffles, each of which rotates a row's six-bit index by one.
#[inline(always)]
pub fn interleaved<S: Simd>(simd: S, window: &Window) -> Vectors<S> {
    let mut vectors = load(simd, window);
    unrolled!(_round in lanes::<S>().ilog2() => {
        let from = vectors;
        unrolled!(at in count::<S>() / 2 => {
            let (low, high) = from[at].interleave(from[at + count::<S>() / 2]);
            vectors[2 * at % MAX_VECTORS] = low;
            vectors[(2 * at + 1) % MAX_VECTORS] = high;
        });
    });
    vectors
}

/// Undoes [`interleaved`].
#[inline(always)]
pub fn store_in_order<S: Simd>(mut vectors: Vectors<S>, window: &mut Window) {
    unrolled!(_round in lanes::<S>().ilog2() => {
        let from = vectors;
        unrolled!(at in count::<S>() / 2 => {
            let low = from[2 * at % MAX_VECTORS];
            let high = from[(2 * at + 1) % MAX_VECTORS];
            let (even, odd) = low.deinterleave(high);
            vectors[at] = even;
            vectors[at + count::<S>() / 2] = odd;
        });
    });
    store::<S>(&vectors, window);
}

#[inline(always)]
pub fn interleave_windows<S: Simd>(simd: S, windows: &mut [Window]) {
    for window in windows {
        store::<S>(&interleaved(simd, window), window);
    }
}

#[inline(always)]
pub fn put_windows_in_order<S: Simd>(simd: S, windows: &mut [Window]) {
    for window in windows {
        store_in_order::<S>(load(simd, window), window);
    }
}

/// Any function of three bits in one instruction, where there is one. Bit `4a + 2b + c` of `TABLE`
/// is its value.
#[inline(always)]
pub fn ternary<S: Simd, const TABLE: i32>(
    a: Vector<S>,
    b: Vector<S>,
    c: Vector<S>,
) -> Option<Vector<S>> {
    #[cfg(target_arch = "x86_64")]
    if const { lanes::<S>() == 8 } && a.token().level().as_avx512().is_some() {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
        use std::mem::transmute_copy;
        #[expect(
            unsafe_code,
            reason = "the optimiser finds only some of these gates by itself"
        )]
        // SAFETY: the token proves AVX-512, and a vector of eight words is laid out as `__m512i`.
        return Some(unsafe {
            let a: __m512i = transmute_copy(&a);
            let b: __m512i = transmute_copy(&b);
            let c: __m512i = transmute_copy(&c);
            transmute_copy(&_mm512_ternarylogic_epi64::<TABLE>(a, b, c))
        });
    }
    let _ = (a, b, c);
    None
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub struct Sum<S: Simd> {
    pub ones: Vector<S>,
    pub twos: Vector<S>,
}

/// Adds three bits.
#[inline(always)]
pub fn add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Sum<S> {
    if let Some(ones) = ternary::<S, ODD_PARITY>(a, b, c)
        && let Some(twos) = ternary::<S, MAJORITY>(a, b, c)
    {
        return Sum { ones, twos };
    }
    Sum {
        ones: a ^ b ^ c,
        twos: (a & b) | ((a ^ b) & c),
    }
}

/// Each cell plus its left and right neighbours.
#[inline(always)]
pub fn row_sum<S: Simd>(cells: Vector<S>) -> Sum<S> {
    add::<S>(cells << 1_u32, cells >> 1_u32, cells)
}

/// What stands before the first vector, made from the last.
#[inline(always)]
pub fn before_first<S: Simd>(last: Vector<S>) -> Vector<S> {
    last.rotate_elements_right::<1>()
}

/// What stands after the last vector, made from the first.
#[inline(always)]
pub fn after_last<S: Simd>(first: Vector<S>) -> Vector<S> {
    first.slide::<1>(first)
}

/// `one` where `select` is set, and `zero` elsewhere.
#[inline(always)]
pub fn select<S: Simd>(select: Vector<S>, one: Vector<S>, zero: Vector<S>) -> Vector<S> {
    match ternary::<S, SELECT>(select, one, zero) {
        Some(chosen) => chosen,
        None => zero ^ (select & (one ^ zero)),
    }
}

/// The row sums above, at and below some cells.
#[derive(Clone, Copy)]
pub struct RowSums<S: Simd> {
    pub above: Sum<S>,
    pub here: Sum<S>,
    pub below: Sum<S>,
}

impl<S: Simd> RowSums<S> {
    /// Moves on to the next row, which has this sum below it.
    #[inline(always)]
    pub fn move_down(&mut self, below: Sum<S>) {
        self.above = self.here;
        self.here = self.below;
        self.below = below;
    }

    /// How many of the three sums have their ones set.
    #[inline(always)]
    pub fn ones(self) -> Sum<S> {
        add::<S>(self.above.ones, self.below.ones, self.here.ones)
    }

    /// How many of the three sums have their twos set.
    #[inline(always)]
    pub fn twos(self) -> Sum<S> {
        add::<S>(self.above.twos, self.below.twos, self.here.twos)
    }

    /// The four bits of the number of live cells among all nine, lowest first.
    #[inline(always)]
    pub fn total(self) -> [Vector<S>; 4] {
        let Sum { ones, twos: carry } = self.ones();
        let Sum {
            ones: twos,
            twos: fours,
        } = self.twos();
        [
            ones,
            carry ^ twos,
            fours ^ (carry & twos),
            fours & carry & twos,
        ]
    }
}

/// A rule that depends only on a cell and the number of its neighbours.
pub trait Counting<S: Simd> {
    fn next(&self, cells: Vector<S>, sums: RowSums<S>) -> Vector<S>;

    /// The next generation of two adjacent rows, from the sums of the four rows around them.
    #[inline(always)]
    fn next_two(&self, cells: [Vector<S>; 2], sums: [Sum<S>; 4]) -> [Vector<S>; 2] {
        one_by_one(self, cells, sums)
    }
}

/// [`Counting::next_two`] with no work shared.
#[inline(always)]
pub fn one_by_one<S: Simd>(
    rule: &(impl Counting<S> + ?Sized),
    [upper, lower]: [Vector<S>; 2],
    [above, here, below, last]: [Sum<S>; 4],
) -> [Vector<S>; 2] {
    let mut sums = RowSums { above, here, below };
    let upper = rule.next(upper, sums);
    sums.move_down(last);
    [upper, rule.next(lower, sums)]
}

/// Advances a window without leaving the registers. Each row's sum is made once and serves three rows.
#[inline(always)]
pub fn advance<S: Simd>(simd: S, rule: &impl Counting<S>, window: &mut Window, generations: u32) {
    let mut rows = interleaved(simd, window);
    for _ in 0..generations {
        let first = row_sum::<S>(rows[0]);
        let last = row_sum::<S>(rows[count::<S>() - 1]);
        let before = Sum {
            ones: before_first::<S>(last.ones),
            twos: before_first::<S>(last.twos),
        };
        let after = Sum {
            ones: after_last::<S>(first.ones),
            twos: after_last::<S>(first.twos),
        };
        // The sums around the two rows before the first, of which the upper two are never read.
        let mut sums = [before, before, before, first];
        unrolled!(pair in count::<S>() / 2 => {
            let at = 2 * pair % MAX_VECTORS;
            let [_, _, above, upper] = sums;
            sums = if at + 2 == count::<S>() {
                [above, upper, last, after]
            } else {
                let below = rows[(at + 2) % MAX_VECTORS];
                [above, upper, row_sum::<S>(rows[at + 1]), row_sum::<S>(below)]
            };
            [rows[at], rows[at + 1]] = rule.next_two([rows[at], rows[at + 1]], sums);
        });
    }
    store_in_order::<S>(rows, window);
}
