//! Searching for many keys at once, so that their cache misses overlap.
//!
//! A search reads a slot and then a record, and either may be far away in memory. So there is one
//! pass over the keys to ask for their slots, one to ask for their records, and one to compare.

use std::sync::atomic::Ordering::Acquire;

use super::hashing::Probe;
use super::records::Records;
use super::{Leaves, Nodes, Writer};
use crate::prefetch::prefetch;

/// The most keys in one call.
pub const MOST_KEYS: usize = 160;

/// Working room for a batch.
pub struct Scratch {
    hashes: [u64; MOST_KEYS],
    places: [u16; MOST_KEYS],
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            hashes: [0; _],
            places: [0; _],
        }
    }
}

impl Writer<'_, Nodes> {
    /// As [`Self::intern`] for each key, but that one of all zeroes is record 0.
    #[inline(always)]
    pub fn intern_all(
        &mut self,
        keys: &[[u64; 2]],
        numbers: &mut [u32],
        scratch: &mut Scratch,
        on_refill: impl Fn(),
    ) {
        let mask = self.table.mask;
        let index = &self.table.index[..=mask as usize];
        let nodes = self.table.records.all();
        let hashes = &mut scratch.hashes[..keys.len()];
        let numbers = &mut numbers[..keys.len()];
        for (hash, key) in hashes.iter_mut().zip(keys) {
            *hash = Nodes::hash(key);
            prefetch(&index[(*hash as u32 & mask) as usize]);
        }
        // Most keys are in their first slot or their second. One with the right tag is left with
        // its number alone, which is less than any other. So the guess needs no branch.
        for (guess, &hash) in numbers.iter_mut().zip(&*hashes) {
            let tag = (hash >> 32) as u32 & !mask;
            let mut probe = Probe::new(hash);
            let first = index[(probe.take() & mask) as usize].load(Acquire) ^ tag;
            let second = index[(probe.take() & mask) as usize].load(Acquire) ^ tag;
            *guess = first.min(second) & mask;
            Nodes::prefetch_in(nodes, *guess);
        }
        let wrong_guesses = places_where(keys.len(), &mut scratch.places, |at| {
            !nodes[numbers[at] as usize].has_key(&keys[at])
        });
        for &at in &*wrong_guesses {
            let at = usize::from(at);
            numbers[at] = match keys[at] {
                [0, 0] => 0,
                key => self.intern(&key, hashes[at], &on_refill),
            };
        }
    }
}

impl Writer<'_, Leaves> {
    /// The same for leaves, whose keys lie end to end. They are far fewer, so nothing is guessed.
    #[inline(always)]
    pub fn intern_all(
        &mut self,
        keys: &[u64],
        numbers: &mut [u32],
        scratch: &mut Scratch,
        on_refill: impl Fn(),
    ) {
        let table = self.table;
        let keys = keys.chunks_exact(table.record_bytes() / size_of::<u64>());
        let hashes = &mut scratch.hashes[..numbers.len()];
        for (hash, key) in hashes.iter_mut().zip(keys.clone()) {
            *hash = Leaves::hash(key);
            table.prefetch_slot(*hash);
        }
        for &hash in &*hashes {
            table.prefetch_match(hash);
        }
        for ((number, key), &hash) in numbers.iter_mut().zip(keys).zip(&*hashes) {
            *number = if table.records.has_key(0, key) {
                0
            } else {
                self.intern(key, hash, &on_refill)
            };
        }
    }
}

/// The places in `0..len` that pass a test, written to the start of `room`.
///
/// It is for tests that are too random to branch on. Their answers are gathered as bits, so that the
/// reads for one need not wait for the answer to the last.
#[inline(always)]
pub fn places_where(
    len: usize,
    room: &mut [u16],
    mut test: impl FnMut(usize) -> bool,
) -> &mut [u16] {
    let mut count = 0;
    let mut start = 0;
    while start < len {
        let end = len.min(start + u64::BITS as usize);
        let mut passed = 0_u64;
        for at in (start..end).rev() {
            passed = 2 * passed + u64::from(test(at));
        }
        while passed != 0 {
            room[count] = start as u16 + passed.trailing_zeros() as u16;
            count += 1;
            passed &= passed - 1;
        }
        start = end;
    }
    &mut room[..count]
}
