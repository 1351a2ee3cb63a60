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

/// Room for the narrowest vectors, of two lanes. The optimiser drops the unused tail.
pub type Vectors<S> = [Vector<S>; WINDOW_SIDE / 2];

#[inline(always)]
pub const fn lanes<S: Simd>() -> usize {
    Vector::<S>::LEN
}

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
    unrolled!(at in count::<S>() => { vectors[at] = read(simd, &window.0, at); });
    vectors
}

#[inline(always)]
pub fn store<S: Simd>(vectors: &Vectors<S>, window: &mut Window) {
    unrolled!(at in count::<S>() => { write::<S>(vectors[at], &mut window.0, at); });
}

/// Deals the rows out by perfect shuffles, each of which rotates a row's six-bit index by one.
#[inline(always)]
pub fn interleaved<S: Simd>(simd: S, window: &Window) -> Vectors<S> {
    let mut vectors = load(simd, window);
    unrolled!(_round in lanes::<S>().ilog2() => {
        let from = vectors;
        unrolled!(at in count::<S>() / 2 => {
            (vectors[2 * at % 32], vectors[(2 * at + 1) % 32]) = from[at].interleave(from[at + count::<S>() / 2]);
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
            (vectors[at], vectors[at + count::<S>() / 2]) = from[2 * at % 32].deinterleave(from[(2 * at + 1) % 32]);
        });
    });
    store::<S>(&vectors, window);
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
            let (a, b, c): (__m512i, __m512i, __m512i) =
                (transmute_copy(&a), transmute_copy(&b), transmute_copy(&c));
            transmute_copy(&_mm512_ternarylogic_epi64::<TABLE>(a, b, c))
        });
    }
    let _ = (a, b, c);
    None
}

/// Adds three bits: the ones and the twos of the sum.
#[inline(always)]
pub fn add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> [Vector<S>; 2] {
    match (ternary::<S, 0x96>(a, b, c), ternary::<S, 0xe8>(a, b, c)) {
        (Some(ones), Some(twos)) => [ones, twos],
        _ => [a ^ b ^ c, (a & b) | ((a ^ b) & c)],
    }
}

/// Each cell plus its left and right neighbours.
#[inline(always)]
pub fn row_sum<S: Simd>(cells: Vector<S>) -> [Vector<S>; 2] {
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
    match ternary::<S, 0xca>(select, one, zero) {
        Some(chosen) => chosen,
        None => zero ^ (select & (one ^ zero)),
    }
}

/// The row sums above, at and below some cells.
pub type RowSums<S> = [[Vector<S>; 2]; 3];

/// The four bits of the number of live cells among all nine.
#[inline(always)]
pub fn total<S: Simd>([above, here, below]: RowSums<S>) -> [Vector<S>; 4] {
    let [ones, carry] = add::<S>(above[0], below[0], here[0]);
    let [twos, fours] = add::<S>(above[1], below[1], here[1]);
    [
        ones,
        carry ^ twos,
        fours ^ (carry & twos),
        fours & carry & twos,
    ]
}

/// A rule that depends only on a cell and the number of its neighbours.
pub trait Counting<S: Simd> {
    fn next(&self, cells: Vector<S>, sums: RowSums<S>) -> Vector<S>;
}

/// Advances a window without leaving the registers. Each row's sum is made once and serves three rows.
#[inline(always)]
pub fn advance<S: Simd>(simd: S, rule: &impl Counting<S>, window: &mut Window, generations: u32) {
    let mut rows = interleaved(simd, window);
    for _ in 0..generations {
        let (first, last) = (row_sum::<S>(rows[0]), row_sum::<S>(rows[count::<S>() - 1]));
        let mut sums = [
            last,
            [before_first::<S>(last[0]), before_first::<S>(last[1])],
            first,
        ];
        unrolled!(at in count::<S>() => {
            let below = match count::<S>() - at {
                1 => [after_last::<S>(first[0]), after_last::<S>(first[1])],
                2 => last,
                _ => row_sum::<S>(rows[(at + 1) % 32]),
            };
            sums = [sums[1], sums[2], below];
            rows[at] = rule.next(rows[at], sums);
        });
    }
    store_in_order::<S>(rows, window);
}
