//! Whether the totals of a chunk are among those for birth, or for survival.

use super::sums::{CHUNK, Total};
use crate::rule::{LongRange, Totals};

/// A set with more intervals than this is searched for each cell, and not compared as vectors.
const FEW_INTERVALS: usize = 64;

/// All ones, or all zeros.
#[inline(always)]
pub fn mask(is_true: bool) -> u8 {
    u8::from(is_true).wrapping_neg()
}

pub trait Set<T> {
    /// A mask of the totals that are in the set.
    fn among(&self, totals: &[T; CHUNK]) -> [u8; CHUNK];
}

/// One interval of totals. With no list to go through, it stays in registers.
#[derive(Clone, Copy)]
pub struct OneInterval<T> {
    first: T,
    /// How far the last total is from the first.
    length: T,
}

impl<T: Total> Set<T> for OneInterval<T> {
    #[inline(always)]
    fn among(&self, totals: &[T; CHUNK]) -> [u8; CHUNK] {
        let mut found = [0; CHUNK];
        for at in 0..CHUNK {
            found[at] = mask(totals[at].wrapping_sub(&self.first) <= self.length);
        }
        found
    }
}

pub struct AnySet<'a, T> {
    set: &'a Totals,
    /// No total can truly be under this.
    least: i64,
    /// All of them if they are few.
    intervals: Vec<OneInterval<T>>,
}

impl<'a, T: Total> AnySet<'a, T> {
    pub fn new(set: &'a Totals, rule: &LongRange) -> Self {
        let mut intervals = Vec::new();
        for interval in set.intervals().iter().take(FEW_INTERVALS + 1) {
            intervals.push(OneInterval {
                first: T::wrapped(interval.first),
                length: T::wrapped(interval.last - interval.first),
            });
        }
        Self {
            set,
            least: rule.limits.first,
            intervals,
        }
    }

    pub fn as_one_interval(&self) -> Option<OneInterval<T>> {
        match self.intervals[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    #[cold]
    fn search(&self, totals: [T; CHUNK]) -> [u8; CHUNK] {
        totals.map(|total| {
            let above_least: i64 = total.wrapping_sub(&T::wrapped(self.least)).as_();
            mask(self.set.contains(self.least + above_least))
        })
    }
}

impl<T: Total> Set<T> for AnySet<'_, T> {
    #[inline(always)]
    fn among(&self, totals: &[T; CHUNK]) -> [u8; CHUNK] {
        if self.intervals.len() > FEW_INTERVALS {
            return self.search(*totals);
        }
        let mut found = [0; CHUNK];
        for interval in &self.intervals {
            let more = interval.among(totals);
            for at in 0..CHUNK {
                found[at] |= more[at];
            }
        }
        found
    }
}
