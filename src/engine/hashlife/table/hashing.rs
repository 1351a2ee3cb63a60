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

/// The slots of one cache line. All are tried before a leap, which gets a search out of a crowded region.
const RUN: u32 = 16;

/// Odd constants whose bits are well mixed.
const FIRST_SALT: u64 = 0x9e37_79b9_7f4a_7c15;
const SALT_STEP: u64 = 0xd1b5_4a32_d192_ed03;
const FINAL_FACTOR: u64 = 0xbf58_476d_1ce4_e5b9;

#[inline(always)]
pub fn node_hash([north, south]: [u64; 2]) -> u64 {
    let random = folded_product(north ^ FIRST_SALT, south ^ SALT_STEP);
    let newest = newer_child(north).max(newer_child(south));
    let nearby = newest.wrapping_mul(2).wrapping_add(random as u32 % SPREAD);
    // Leaves are numbered apart, and count as negative.
    let is_recent = newest.cast_signed() > POPULAR;
    let first_slot = select_unpredictable(is_recent, nearby, random as u32);
    (random >> 32 << 32) | u64::from(first_slot)
}

/// The higher of the two numbers in a word of a node's key.
#[inline(always)]
fn newer_child(pair: u64) -> u32 {
    (pair as u32).max((pair >> 32) as u32)
}

/// Multiplies each pair of words, salted by its place, and adds up the products.
#[inline(always)]
pub fn leaf_hash(key: &[u64]) -> u64 {
    let (pairs, _) = key.as_chunks();
    let mut salt = FIRST_SALT;
    let mut sum = 0_u64;
    for &[first, second] in pairs {
        sum = sum.wrapping_add(folded_product(first ^ salt, second ^ salt.rotate_left(29)));
        salt = salt.wrapping_add(SALT_STEP);
    }
    folded_product(sum, FINAL_FACTOR)
}

#[inline(always)]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// The positions that one search tries.
pub struct Probe {
    position: u32,
    /// An odd number of lines, so that the runs reach every slot in the end.
    leap: u32,
    tried: u32,
}

impl Probe {
    #[inline(always)]
    pub fn new(hash: u64) -> Self {
        Self {
            position: hash as u32,
            leap: ((hash >> 32) as u32 | 1).wrapping_mul(RUN),
            tried: 0,
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> u32 {
        let position = self.position;
        self.tried = self.tried.wrapping_add(1);
        let ends_run = self.tried.is_multiple_of(RUN);
        let next_in_line = (position / RUN * RUN) | (position.wrapping_add(1) % RUN);
        self.position = next_in_line.wrapping_add(if ends_run { self.leap } else { 0 });
        position
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Nodes, Table};
    use super::*;

    #[test]
    fn a_search_reaches_every_slot() {
        for hash in [0, u64::MAX, 256 << 32, node_hash([1, 2])] {
            let mut probe = Probe::new(hash);
            let mut seen = [false; 256];
            for _ in 0..256 * RUN {
                seen[probe.take() as usize % 256] = true;
            }
            assert_eq!(seen, [true; 256]);
        }
    }

    #[test]
    fn more_parents_of_one_node_than_fit_near_it_are_all_found_again() {
        let nodes = Nodes::new(8 * SPREAD).unwrap();
        let mut table = Table::new(nodes, 8 * SPREAD).unwrap();
        for slots in [16 * SPREAD, 32 * SPREAD] {
            for sibling in 1..=4 * SPREAD {
                assert_eq!(table.intern(&[POPULAR as u64 + 1, sibling.into()]), sibling);
            }
            table.reindex(slots, 2).unwrap();
        }
    }
}
