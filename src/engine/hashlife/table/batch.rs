//! Searching for many keys at once, so that their cache misses overlap.
//!
//! A search reads a line of the index and then a record, and either may be far away in memory. So
//! there is one pass over the keys to ask for their lines, one to ask for their records, and one to
//! compare. The passes seldom branch, and their loops are written for the compiler to make SIMD.

use std::sync::atomic::Ordering::{AcqRel, Acquire};

use super::hashing::{Hash, node_hash, position_ahead};
use super::index::{EMPTY_SLOT, Index, Line, Snapshot, is_full, used_slots};
use super::places::{MAX_ANSWERS, places_of_true};
use super::records::{Node, Records};
use super::{Leaves, Nodes, Writer};
use crate::engine::sync::fence;
use crate::prefetch::prefetch;

/// The most keys in one call.
pub const MAX_KEYS: usize = 160;

/// Keys are hashed this many at a time, which fills a vector.
const GROUP: usize = 8;

/// The memory for a new node is asked for this many nodes early.
const NODES_AHEAD: usize = 32;

/// The keys of a batch of nodes, and working room.
pub struct Batch {
    pub keys: [[u64; 2]; MAX_KEYS],
    /// The two fields of each key's [`Hash`].
    positions: [u32; MAX_KEYS],
    randoms: [u32; MAX_KEYS],
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            keys: [[0; 2]; _],
            positions: [0; _],
            randoms: [0; _],
        }
    }
}

impl Batch {
    #[inline(always)]
    fn hash(&self, at: usize) -> Hash {
        Hash {
            position: self.positions[at],
            random: self.randoms[at],
        }
    }

    #[inline(always)]
    fn hash_keys(&mut self, count: usize) {
        let groups: &[[[u32; 4]; GROUP]; MAX_KEYS / GROUP] = bytemuck::cast_ref(&self.keys);
        let (positions, _) = self.positions.as_chunks_mut::<GROUP>();
        let (randoms, _) = self.randoms.as_chunks_mut::<GROUP>();
        for group in 0..count.div_ceil(GROUP) {
            // One array for each quarter, which is how vectors will hold them.
            let mut quarters = [[0; GROUP]; 4];
            for (at, quad) in groups[group].iter().enumerate() {
                for (quarter, &child) in quarters.iter_mut().zip(quad) {
                    quarter[at] = child;
                }
            }
            let [nw, ne, sw, se] = quarters;
            for at in 0..GROUP {
                let hash = node_hash([nw[at], ne[at], sw[at], se[at]]);
                positions[group][at] = hash.position;
                randoms[group][at] = hash.random;
            }
        }
    }
}

impl Writer<'_, Nodes> {
    /// As [`Self::intern`] for a key of the batch for each of `numbers`, but that one of all zeroes
    /// is record 0.
    #[inline(always)]
    pub fn intern_all(
        &mut self,
        batch: &mut Batch,
        numbers: &mut [u32],
        read: impl Fn(&Line) -> Snapshot,
        on_refill: impl Fn(),
    ) {
        let count = numbers.len();
        assert!(count <= MAX_KEYS);
        let index = self.table.index();
        let nodes = self.table.records.all();
        batch.hash_keys(count);
        for &position in &batch.positions[..count] {
            prefetch(index.line(position));
        }
        for (at, guess) in numbers.iter_mut().enumerate() {
            let hash = batch.hash(at);
            let line = index.line(hash.position);
            *guess = index.guess(&read(line), hash);
            Nodes::prefetch_in(nodes, *guess);
            if is_full(line) && *guess == 0 {
                prefetch(index.line(hash.position.wrapping_add(hash.leap())));
            }
        }
        fence(Acquire);
        for first in (0..count).step_by(MAX_ANSWERS) {
            let part = first..count.min(first + MAX_ANSWERS);
            let guesses = numbers[part.clone()].iter().zip(&batch.keys[part]);
            let are_wrong = guesses.map(|(&guess, key)| !nodes[guess as usize].has_key(key));
            for at in places_of_true(are_wrong).map(|at| first + at) {
                let key = &batch.keys[at];
                numbers[at] = self.search(index, nodes, key, batch.hash(at), &read, &on_refill);
            }
        }
    }

    /// As [`Self::intern`], a whole line at a time. It leaves the rare cases to that.
    #[inline(always)]
    fn search(
        &mut self,
        index: Index,
        nodes: &[Node],
        key: &[u64; 2],
        hash: Hash,
        read: impl Fn(&Line) -> Snapshot,
        on_refill: impl Fn(),
    ) -> u32 {
        if *key == [0; 2] {
            return 0;
        }
        let mut position = hash.position;
        let free_slot = loop {
            let line = index.line(position);
            let snapshot = read(line);
            fence(Acquire);
            let guess = index.guess(&snapshot, hash);
            if guess != 0 && nodes[guess as usize].has_key(key) {
                return guess;
            }
            if guess != 0 || index.tag(hash) == EMPTY_SLOT {
                // Another key has the same tag, or the empty slots hide it.
                return self.intern(key, hash, on_refill);
            }
            if let Some(slot) = line.get(used_slots(&snapshot)) {
                break slot;
            }
            position = position.wrapping_add(hash.leap());
        };

        let number = self.take_number(on_refill);
        nodes[number as usize].set_key(key);
        prefetch_for_new_node(index, nodes, number);
        let entry = index.tag(hash) | number;
        match free_slot.compare_exchange(EMPTY_SLOT, entry, AcqRel, Acquire) {
            Ok(_) => number,
            Err(_) => self.table.add(number, key, hash),
        }
    }
}

/// Asks for the memory that the next new nodes will go in, and for this one's children, which
/// working out its result will read.
#[inline(always)]
fn prefetch_for_new_node(index: Index, nodes: &[Node], number: u32) {
    prefetch(index.line(position_ahead(number)));
    prefetch(nodes.as_ptr().wrapping_add(number as usize + NODES_AHEAD));
    let children: [u32; 4] = bytemuck::cast(nodes[number as usize].key());
    for child in children {
        // Leaves are numbered beyond every node.
        Nodes::prefetch_in(nodes, child.min(number));
    }
}

impl Writer<'_, Leaves> {
    /// The same for leaves, whose keys lie end to end. They are far fewer, so this is plainer.
    #[inline(always)]
    pub fn intern_all(
        &mut self,
        keys: &[u64],
        numbers: &mut [u32],
        batch: &mut Batch,
        read: impl Fn(&Line) -> Snapshot,
        on_refill: impl Fn(),
    ) {
        let leaves = &self.table.records;
        let index = self.table.index();
        let keys = keys.chunks_exact(leaves.record_bytes() / size_of::<u64>());
        for (at, key) in keys.clone().enumerate() {
            let hash = Leaves::hash(key);
            batch.positions[at] = hash.position;
            batch.randoms[at] = hash.random;
            prefetch(index.line(hash.position));
        }
        for (at, guess) in numbers.iter_mut().enumerate() {
            let hash = batch.hash(at);
            *guess = index.guess(&read(index.line(hash.position)), hash);
            leaves.prefetch(*guess);
        }
        fence(Acquire);
        for (at, (number, key)) in numbers.iter_mut().zip(keys).enumerate() {
            if key.iter().all(|&word| word == 0) {
                *number = 0;
            } else if !leaves.has_key(*number, key) {
                *number = self.intern(key, batch.hash(at), &on_refill);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Table, snapshot};
    use super::*;

    /// Each key comes twice in its batch, with the empty key between.
    fn intern_parents(table: &Table<Nodes>, child: u64, siblings: u64) -> Vec<u32> {
        let mut writer = table.writer();
        let mut batch = Batch::default();
        let mut all_numbers = Vec::new();
        for first in (0..siblings).step_by(50) {
            for at in 0..50 {
                batch.keys[at] = [child, first + at as u64];
                batch.keys[100 + at] = batch.keys[at];
            }
            let mut numbers = [u32::MAX; 150];
            writer.intern_all(&mut batch, &mut numbers, snapshot, || {});
            assert_eq!(numbers[..50], numbers[100..]);
            assert_eq!(numbers[50..100], [0; 50]);
            all_numbers.extend(&numbers[..50]);
        }
        all_numbers
    }

    #[test]
    fn threads_agree_on_more_parents_of_one_node_than_fit_near_it() {
        const CHILD: u64 = 1 << 20;
        const SIBLINGS: u64 = 60_000;
        let mut table = Table::new(Nodes::new(1 << 17).unwrap(), 1 << 18).unwrap();
        let (ours, theirs) = std::thread::scope(|scope| {
            let other = scope.spawn(|| intern_parents(&table, CHILD, SIBLINGS));
            let ours = intern_parents(&table, CHILD, SIBLINGS);
            (ours, other.join().unwrap())
        });
        assert_eq!(ours, theirs);
        table.replace_index(1 << 17).unwrap();
        assert!(table.fill_index(2, || false));
        for (sibling, &number) in (0..).zip(&ours) {
            assert_eq!(table.records().key(number), [CHILD, sibling]);
            assert_eq!(table.intern(&[CHILD, sibling]), number);
        }
    }
}
