//! Where in the index a key is looked for.
//!
//! A random slot of a large index is a cache miss. But most nodes have a child that was made just
//! before them, so a node's slot follows its newest child's number, and searches that are close in
//! time are close in memory.

use std::hint::select_unpredictable;

/// Nodes up to this number are children of very many, and their share of the index fits the cache.
const POPULAR: i32 = 1 << 19;

/// How far the slots move on with each node.
const SLOTS_PER_NODE: u32 = 2;

/// The parents of one node are scattered over this many slots.
const SPREAD: u32 = 1 << 15;

/// The slots of one cache line.
pub const LINE_SLOTS: usize = 16;

/// Odd constants whose bits are well mixed.
const CHILD_FACTORS: [u32; 4] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d, 0x27d4_eb2f];
const NODE_FACTOR: u32 = 0x2c1b_3c6d;
const FIRST_SALT: u64 = 0x9e37_79b9_7f4a_7c15;
const SALT_STEP: u64 = 0xd1b5_4a32_d192_ed03;
const LEAF_FACTOR: u64 = 0xbf58_476d_1ce4_e5b9;

#[derive(Clone, Copy)]
pub struct Hash {
    /// A slot of the first line to try.
    pub position: u32,
    pub random: u32,
}

impl Hash {
    /// The slots from one line to the next, which gets a search out of a crowded region. It is an odd
    /// number of lines, so the search reaches them all in the end.
    #[inline(always)]
    pub fn leap(self) -> u32 {
        (self.random.rotate_right(12) | 1).wrapping_mul(LINE_SLOTS as u32)
    }
}

/// All in 32 bits, so that SIMD can hash several nodes at once.
#[inline(always)]
pub fn node_hash([nw, ne, sw, se]: [u32; 4]) -> Hash {
    let [first, second, third, fourth] = CHILD_FACTORS;
    let north = nw.wrapping_mul(first).wrapping_add(ne.wrapping_mul(second));
    let south = sw.wrapping_mul(third).wrapping_add(se.wrapping_mul(fourth));
    let mut random = north ^ south;
    random = (random ^ (random >> 15)).wrapping_mul(NODE_FACTOR);
    random ^= random >> 16;

    let newest = nw.max(ne).max(sw.max(se));
    let nearby = newest
        .wrapping_mul(SLOTS_PER_NODE)
        .wrapping_add(random % SPREAD);
    // Leaves are numbered apart, and count as negative.
    let is_recent = newest.cast_signed() > POPULAR;
    Hash {
        position: select_unpredictable(is_recent, nearby, random),
        random,
    }
}

/// A slot a little beyond those that the parents of this node can have, which will be wanted soon.
#[inline(always)]
pub fn position_ahead(node: u32) -> u32 {
    node.wrapping_mul(SLOTS_PER_NODE)
        .wrapping_add(SPREAD + 16 * LINE_SLOTS as u32)
}

/// Multiplies each pair of words, salted by its place, and adds up the products.
#[inline(always)]
pub fn leaf_hash(key: &[u64]) -> Hash {
    let (pairs, _) = key.as_chunks();
    let mut salt = FIRST_SALT;
    let mut sum = 0_u64;
    for &[first, second] in pairs {
        sum = sum.wrapping_add(folded_product(first ^ salt, second ^ salt.rotate_left(29)));
        salt = salt.wrapping_add(SALT_STEP);
    }
    let mixed = folded_product(sum, LEAF_FACTOR);
    Hash {
        position: mixed as u32,
        random: (mixed >> 32) as u32,
    }
}

#[inline(always)]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::super::{Nodes, Table};
    use super::*;

    #[test]
    fn a_search_reaches_every_line() {
        for random in [0, u32::MAX, 256 << 12, node_hash([1, 2, 3, 4]).random] {
            let leap = Hash {
                position: 0,
                random,
            }
            .leap() as usize
                / LINE_SLOTS;
            let mut seen = [false; 256];
            for step in 0..256 {
                seen[step * (leap % 256) % 256] = true;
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
            table.replace_index(slots).unwrap();
            assert!(table.fill_index(2, || false));
        }
    }
}
