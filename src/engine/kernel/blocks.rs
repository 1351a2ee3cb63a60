//! Any number of interleaved rows, which are worked on a block of vectors at a time.
//!
//! They are dealt out as a window's are in [`super::lanes`], among as many vectors as it takes.

use fearless_simd::prelude::*;

use super::lanes::{self, Counting, Vector, lanes, read, row_sum, unrolled, write};

/// The vectors of a block. No vector has more lanes.
pub const BLOCK: usize = 8;

/// Deals out whole blocks of rows. From these plain loops the optimiser makes better shuffles than it
/// does from written ones.
#[inline(always)]
pub fn interleave<S: Simd>(in_order: &[u64], dealt: &mut [u64]) {
    let vectors = dealt.len() / lanes::<S>();
    let mut parts = [in_order; BLOCK];
    for (lane, part) in parts[..lanes::<S>()].iter_mut().enumerate() {
        *part = &in_order[lane * vectors..][..vectors];
    }
    for (at, vector) in (0..vectors).zip(dealt.chunks_exact_mut(lanes::<S>())) {
        for lane in 0..lanes::<S>() {
            vector[lane] = parts[lane][at];
        }
    }
}

/// Undoes [`interleave`].
#[inline(always)]
pub fn put_in_order<S: Simd>(dealt: &[u64], mut in_order: &mut [u64]) {
    let vectors = dealt.len() / lanes::<S>();
    let mut parts: [&mut [u64]; BLOCK] = Default::default();
    for part in &mut parts[..lanes::<S>()] {
        (*part, in_order) = in_order.split_at_mut(vectors);
    }
    for (at, vector) in (0..vectors).zip(dealt.chunks_exact(lanes::<S>())) {
        for lane in 0..lanes::<S>() {
            parts[lane][at] = vector[lane];
        }
    }
}

/// What stands on either side of some interleaved rows.
pub struct Ends<S: Simd> {
    pub before_first: Vector<S>,
    pub after_last: Vector<S>,
}

#[inline(always)]
pub fn ends<S: Simd>(simd: S, rows: &[u64]) -> Ends<S> {
    let last = rows.len() / lanes::<S>() - 1;
    Ends {
        before_first: lanes::before_first::<S>(read(simd, rows, last)),
        after_last: lanes::after_last::<S>(read(simd, rows, 0)),
    }
}

/// The first vector of `rows`, or `otherwise` if there are none.
#[inline(always)]
pub fn first_or<S: Simd>(simd: S, rows: &[u64], otherwise: Vector<S>) -> Vector<S> {
    if rows.len() < lanes::<S>() {
        return otherwise;
    }
    read(simd, rows, 0)
}

/// Advances whole blocks of interleaved rows by one generation.
#[inline(always)]
pub fn step<S: Simd>(simd: S, rule: &impl Counting<S>, mut rows: &mut [u64]) {
    let ends = ends(simd, rows);
    let mut first = read(simd, rows, 0);
    let mut above = row_sum::<S>(ends.before_first);
    let mut upper = row_sum::<S>(first);
    while let Some((block, rest)) = rows.split_at_mut_checked(BLOCK * lanes::<S>()) {
        let after_block = first_or(simd, rest, ends.after_last);
        unrolled!(pair in BLOCK / 2 => {
            let at = 2 * pair;
            let second = read(simd, block, at + 1);
            let third = if at + 2 < BLOCK { read(simd, block, at + 2) } else { after_block };
            let lower = row_sum::<S>(second);
            let below = row_sum::<S>(third);
            let next = rule.next_two([first, second], [above, upper, lower, below]);
            write::<S>(next[0], block, at);
            write::<S>(next[1], block, at + 1);
            first = third;
            above = lower;
            upper = below;
        });
        rows = rest;
    }
}
