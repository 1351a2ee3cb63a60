//! Totals from running sums, in plain loops that the optimiser turns into vectors.
//!
//! Totals are kept in the narrowest type that tells all possible ones apart. The running sums
//! overflow it, which does no harm: the terms' differences come out right all the same.

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::plan::{ACROSS, Offset, Terms};
use crate::rule::LongRange;

/// The cells of a row are worked out so many at a time, in registers.
pub const CHUNK: usize = 64;

/// Reading whole chunks goes up to this far past the last cell.
pub const SPARE: usize = 3 * CHUNK;

/// A sum across takes so many cells at a time.
const GROUP: usize = 16;

/// How many zeros [`sum_across`] needs before the values.
pub const LEAD: usize = GROUP - 1;

pub trait Total:
    PrimInt + WrappingAdd + WrappingSub + WrappingMul + AsPrimitive<i64> + bytemuck::Pod
{
    fn wrapped(value: i64) -> Self;
}

macro_rules! impl_total {
    ($($type:ty),*) => {$(
        impl Total for $type {
            #[inline(always)]
            fn wrapped(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}

impl_total!(u8, u16, u32);

#[inline(always)]
pub fn chunk<T>(cells: &[T], start: usize) -> &[T; CHUNK] {
    match cells[start..].first_chunk() {
        Some(chunk) => chunk,
        None => unreachable!("a workspace has cells to spare"),
    }
}

/// Fills `sums` with the values of `states`, summed along each direction in turn.
#[inline(always)]
pub fn fill<T: Total>(
    sums: &mut [T],
    states: &[u8],
    stride: usize,
    rule: &LongRange,
    directions: &[Offset],
) {
    let directions = match directions {
        [ACROSS, others @ ..] => {
            sums[..LEAD].fill(T::zero());
            write_values(rule, states, &mut sums[LEAD..]);
            sum_across(sums);
            others
        }
        _ => {
            write_values(rule, states, sums);
            directions
        }
    };
    for direction in directions {
        match direction.in_rows_of(stride) {
            2 => sum_in_registers::<T, 2>(sums),
            step => sum_downwards(sums, step),
        }
    }
}

#[inline(always)]
fn write_values<T: Total>(rule: &LongRange, states: &[u8], values: &mut [T]) {
    if rule.counts_only_live_cells() {
        for (value, &state) in values.iter_mut().zip(states) {
            *value = T::wrapped((state == 1).into());
        }
    } else {
        for (value, &state) in values.iter_mut().zip(states) {
            *value = T::wrapped(rule.values[usize::from(state)].into());
        }
    }
}

/// Turns values that start at [`LEAD`] into their running sum, which starts at 0.
///
/// Adding one value at a time could not use vectors. So this sums each four values, then four of
/// those, and adds that to the result 16 places before.
#[inline(always)]
pub fn sum_across<T: Total>(sums: &mut [T]) {
    let end = sums.len() - SPARE;
    for gap in [1, 4] {
        for start in (0..end + GROUP).step_by(CHUNK) {
            let fours = sum_of_four(&sums[start..], gap);
            sums[start..start + CHUNK].copy_from_slice(&fours);
        }
    }
    sum_in_registers::<T, GROUP>(&mut sums[..end]);
}

#[inline(always)]
fn sum_of_four<T: Total>(values: &[T], gap: usize) -> [T; CHUNK] {
    let values = &values[..2 * CHUNK];
    let mut sum = *chunk(values, 0);
    for at in 1..4 {
        add(&mut sum, chunk(values, at * gap));
    }
    sum
}

/// As [`sum_downwards`], for a step so short that reading back each sum would be slow.
#[inline(always)]
fn sum_in_registers<T: Total, const STEP: usize>(sums: &mut [T]) {
    let mut running = [T::zero(); STEP];
    for group in sums.as_chunks_mut().0 {
        add(&mut running, group);
        *group = running;
    }
}

/// Adds to each value, from the first on, the sum that lies `step` before it.
#[inline(always)]
fn sum_downwards<T: Total>(sums: &mut [T], step: usize) {
    let mut rows = sums.chunks_mut(step);
    let mut above = rows.next().unwrap_or_default();
    for row in rows {
        for (sum, above) in row.iter_mut().zip(&*above) {
            *sum = sum.wrapping_add(above);
        }
        above = row;
    }
}

#[inline(always)]
fn add<T: Total, const LENGTH: usize>(sum: &mut [T; LENGTH], more: &[T; LENGTH]) {
    for at in 0..LENGTH {
        sum[at] = sum[at].wrapping_add(&more[at]);
    }
}

/// A plan's terms, as distances in rows of one length.
#[derive(Default)]
pub struct Formula {
    added: Vec<u32>,
    taken: Vec<u32>,
    /// The terms whose factor is neither 1 nor -1.
    scaled: Vec<(i32, Vec<u32>)>,
}

impl Formula {
    pub fn new(terms: &[Terms], stride: usize) -> Self {
        let mut formula = Self::default();
        for Terms { factor, places } in terms {
            let distances = places.iter().map(|place| place.in_rows_of(stride) as u32);
            match factor {
                1 => formula.added.extend(distances),
                -1 => formula.taken.extend(distances),
                _ => formula.scaled.push((*factor, distances.collect())),
            }
        }
        formula
    }

    /// The totals of a chunk. `sums` starts at the corner of its first cell's square of terms.
    #[inline(always)]
    pub fn totals<T: Total>(&self, sums: &[T]) -> [T; CHUNK] {
        let mut totals = sum_at(sums, &self.added);
        let taken = sum_at(sums, &self.taken);
        for at in 0..CHUNK {
            totals[at] = totals[at].wrapping_sub(&taken[at]);
        }
        for (factor, distances) in &self.scaled {
            let factor = T::wrapped((*factor).into());
            let sum = sum_at(sums, distances);
            for at in 0..CHUNK {
                totals[at] = totals[at].wrapping_add(&sum[at].wrapping_mul(&factor));
            }
        }
        totals
    }
}

#[inline(always)]
fn sum_at<T: Total>(sums: &[T], distances: &[u32]) -> [T; CHUNK] {
    let mut sum = [T::zero(); CHUNK];
    for &distance in distances {
        let start = distance as usize;
        add(&mut sum, chunk(&sums[start..start + CHUNK], 0));
    }
    sum
}
