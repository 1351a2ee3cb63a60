//! Where in the index a key is looked for.
//!
//! A random slot of a large index is a cache miss. But most nodes have a child that was made just
//! before them, so a node's slot follows its newest child's number, and searches that are close in
//! time are close in memory.

use std::hint::select_unpredictable;

/// Nodes up to this number are children of very many, and their share of the index fits the cache.
const POPULAR: i32 = 1 << 19;

/// The parents of one node are scattered over this many slots.
const SPREAD: u32 = 1 << 15;

/// Adjacent slots that are tried before a leap, which gets a search out of a crowded region.
const RUN: u32 = 16;

/// The low half is the first slot to try, and the high half is random. A key of two words is a node's.
#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    let random = scramble(key);
    let &[north, south] = key else { return random };
    let newest = (north as u32)
        .max((north >> 32) as u32)
        .max((south as u32).max((south >> 32) as u32));
    let nearby = newest.wrapping_mul(2).wrapping_add(random as u32 % SPREAD);
    // Leaves are numbered apart, and count as negative.
    random >> 32 << 32
        | u64::from(select_unpredictable(
            newest.cast_signed() > POPULAR,
            nearby,
            random as u32,
        ))
}

/// Multiplies each pair of words, salted by its place, and folds the product's halves together.
#[inline(always)]
fn scramble(key: &[u64]) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let (mut salt, mut sum) = (0x9e37_79b9_7f4a_7c15_u64, 0_u64);
    for &[a, b] in key.as_chunks().0 {
        sum = sum.wrapping_add(fold(a ^ salt, b ^ salt.rotate_left(29)));
        salt = salt.wrapping_add(0xd1b5_4a32_d192_ed03);
    }
    fold(sum, 0xbf58_476d_1ce4_e5b9)
}

/// The positions that one search tries.
pub struct Probe {
    position: u32,
    /// Even, so that runs start an odd distance apart and reach every slot in the end.
    leap: u32,
    tried: u32,
}

impl Probe {
    #[inline(always)]
    pub fn new(hash: u64) -> Self {
        Self {
            position: hash as u32,
            leap: (hash >> 32) as u32 & !1,
            tried: 0,
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> u32 {
        self.tried = self.tried.wrapping_add(1);
        let next = self
            .position
            .wrapping_add(if self.tried.is_multiple_of(RUN) {
                self.leap
            } else {
                1
            });
        std::mem::replace(&mut self.position, next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::hashlife::table::Table;

    #[test]
    fn a_search_reaches_every_slot() {
        for hash in [0, u64::MAX, 256 << 32, hash(&[1, 2])] {
            let (mut probe, mut seen) = (Probe::new(hash), [false; 256]);
            (0..256 * RUN).for_each(|_| seen[probe.take() as usize % 256] = true);
            assert_eq!(seen, [true; 256]);
        }
    }

    #[test]
    fn more_parents_of_one_node_than_fit_near_it_are_all_found_again() {
        let (mut table, mut spare) = (Table::new(2, 1, 8 << 20, 8 * SPREAD).unwrap(), 0..0);
        let keys = || (0..4 * u64::from(SPREAD)).map(|sibling| [POPULAR as u64 + 1, sibling]);
        let mut intern_all = |table: &Table| {
            keys()
                .map(|key| table.intern(&key, hash(&key), &mut spare, || {}))
                .collect::<Vec<_>>()
        };
        let numbers = intern_all(&table);
        assert!(numbers.iter().copied().eq(1..=4 * SPREAD));
        table.reindex(16 * SPREAD, 2).unwrap();
        assert_eq!(intern_all(&table), numbers);
    }
}
