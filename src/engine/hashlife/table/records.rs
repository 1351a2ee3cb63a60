//! The two kinds of record that a table can hold, each in an array of its own.
//!
//! Record numbers are stored in other records, so no type can vouch for one. Each array is therefore
//! safe with any number: a node is all atomics, and a leaf has a flag that says it has been written.
#![expect(unsafe_code, reason = "threads share the leaves' words")]

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::hashing::{Hash, leaf_hash, node_hash};
use crate::engine::pages::{Pages, Refused, Zeroed};
use crate::engine::sync::{self, AtomicU8, AtomicU64, Word};
use crate::prefetch::prefetch;

/// What a table needs of its records. Only the table can name this trait, and so write a key.
pub trait Records: Sync {
    fn hash(key: &[u64]) -> Hash;

    fn record_bytes(&self) -> usize;

    fn capacity(&self) -> u32;

    /// Adds vacant records at the end, or cuts records off it.
    fn resize(&mut self, capacity: u32) -> Result<(), Refused>;

    /// Gives a vacant record its key.
    fn write(&self, number: u32, key: &[u64]);

    fn has_key(&self, number: u32, key: &[u64]) -> bool;

    /// The hash of a record's key, or `None` if it is vacant.
    fn hash_of(&self, number: u32) -> Option<Hash>;

    /// Starts fetching a record into the processor's cache.
    fn prefetch(&self, number: u32);

    /// Overwrites one record with another.
    fn copy(&mut self, from: u32, to: u32);

    fn vacate(&mut self, numbers: Range<u32>);
}

/// Records with a key of two words, and one word that any thread may change.
pub struct Nodes {
    nodes: Pages<Node>,
}

/// A vacant node is all zero.
#[derive(Default)]
pub struct Node {
    north: AtomicU64,
    south: AtomicU64,
    pub memo: AtomicU64,
}

impl Node {
    /// Relaxed loads are enough, since a thread learns a node's number by an acquiring load.
    #[inline(always)]
    pub fn key(&self) -> [u64; 2] {
        [self.north.load(Relaxed), self.south.load(Relaxed)]
    }

    #[inline(always)]
    pub(super) fn set_key(&self, key: &[u64]) {
        self.north.store(key[0], Relaxed);
        self.south.store(key[1], Relaxed);
    }

    #[inline(always)]
    pub(super) fn has_key(&self, key: &[u64]) -> bool {
        same(&self.key(), key)
    }
}

// SAFETY: three integers.
unsafe impl Zeroed for Node {}

impl Nodes {
    pub fn new(capacity: u32) -> Result<Self, Refused> {
        Ok(Self {
            nodes: Pages::new(capacity as usize)?,
        })
    }

    #[inline(always)]
    pub fn all(&self) -> &[Node] {
        &self.nodes
    }

    #[inline(always)]
    pub(super) fn prefetch_in(nodes: &[Node], number: u32) {
        let start = nodes.as_ptr().wrapping_add(number as usize);
        prefetch_ends(start.cast(), size_of::<Node>());
    }

    #[inline(always)]
    pub fn key(&self, number: u32) -> [u64; 2] {
        self.nodes[number as usize].key()
    }

    #[inline(always)]
    pub fn memo(&self, number: u32) -> &AtomicU64 {
        &self.nodes[number as usize].memo
    }

    pub fn set_key(&mut self, number: u32, key: [u64; 2]) {
        self.write(number, &key);
    }
}

impl Records for Nodes {
    #[inline(always)]
    fn hash(key: &[u64]) -> Hash {
        node_hash(bytemuck::cast([key[0], key[1]]))
    }

    #[inline(always)]
    fn record_bytes(&self) -> usize {
        size_of::<Node>()
    }

    fn capacity(&self) -> u32 {
        self.nodes.len() as u32
    }

    fn resize(&mut self, capacity: u32) -> Result<(), Refused> {
        self.nodes.resize(capacity as usize)
    }

    #[inline(always)]
    fn write(&self, number: u32, key: &[u64]) {
        self.nodes[number as usize].set_key(key);
    }

    #[inline(always)]
    fn has_key(&self, number: u32, key: &[u64]) -> bool {
        self.nodes[number as usize].has_key(key)
    }

    #[inline(always)]
    fn hash_of(&self, number: u32) -> Option<Hash> {
        let key = self.key(number);
        (key != [0; 2]).then(|| Self::hash(&key))
    }

    #[inline(always)]
    fn prefetch(&self, number: u32) {
        Self::prefetch_in(&self.nodes, number);
    }

    #[inline(always)]
    fn copy(&mut self, from: u32, to: u32) {
        self.set_key(to, self.key(from));
        self.memo(to).store(self.memo(from).load(Relaxed), Relaxed);
    }

    fn vacate(&mut self, numbers: Range<u32>) {
        self.nodes
            .clear(numbers.start as usize..numbers.end as usize);
    }
}

/// Records that are a key alone, of any one length. Each is written once, as a `OnceLock` is.
pub struct Leaves {
    words: Pages<Word>,
    /// For each leaf: [`VACANT`], then [`WRITING`], then [`WRITTEN`]. Only `&mut self` goes back.
    states: Pages<AtomicU8>,
    words_per_leaf: usize,
}

const VACANT: u8 = 0;
const WRITING: u8 = 1;
const WRITTEN: u8 = 2;

// SAFETY: a leaf's words are written only by the thread that took it from `VACANT` to `WRITING`, and
// read only once it is `WRITTEN`.
unsafe impl Sync for Leaves {}

impl Leaves {
    /// Leaf 0 is the one whose words are all zero.
    pub fn new(words_per_leaf: usize, capacity: u32) -> Result<Self, Refused> {
        let leaves = Self {
            words: Pages::new(words_per_leaf.saturating_mul(capacity as usize))?,
            states: Pages::new(capacity as usize)?,
            words_per_leaf,
        };
        leaves.states[0].store(WRITTEN, Relaxed);
        Ok(leaves)
    }

    /// # Panics
    ///
    /// If the leaf has not been written.
    #[inline(always)]
    pub fn key(&self, number: u32) -> &[u64] {
        self.key_if_written(number)
            .expect("a leaf is written before its number is given out")
    }

    #[inline(always)]
    pub fn key_if_written(&self, number: u32) -> Option<&[u64]> {
        if self.states[number as usize].load(Acquire) != WRITTEN {
            return None;
        }
        // SAFETY: a written leaf does not change while `self` is shared.
        Some(unsafe { sync::read(self.words(number)) })
    }

    #[inline(always)]
    fn words(&self, number: u32) -> &[Word] {
        &self.words[number as usize * self.words_per_leaf..][..self.words_per_leaf]
    }
}

impl Records for Leaves {
    #[inline(always)]
    fn hash(key: &[u64]) -> Hash {
        leaf_hash(key)
    }

    #[inline(always)]
    fn record_bytes(&self) -> usize {
        self.words_per_leaf * size_of::<u64>()
    }

    fn capacity(&self) -> u32 {
        // The two differ if the system refused to resize one.
        let leaves = self.words.len() / self.words_per_leaf;
        leaves.min(self.states.len()) as u32
    }

    fn resize(&mut self, capacity: u32) -> Result<(), Refused> {
        self.words
            .resize(self.words_per_leaf.saturating_mul(capacity as usize))?;
        self.states.resize(capacity as usize)
    }

    #[inline(always)]
    fn write(&self, number: u32, key: &[u64]) {
        let state = &self.states[number as usize];
        let taken = state.compare_exchange(VACANT, WRITING, Relaxed, Relaxed);
        assert!(taken.is_ok(), "a leaf is written only once");
        // SAFETY: no other thread touches the words of a leaf in the state `WRITING`.
        unsafe { sync::write(self.words(number), key) };
        state.store(WRITTEN, Release);
    }

    #[inline(always)]
    fn has_key(&self, number: u32, key: &[u64]) -> bool {
        same(self.key(number), key)
    }

    #[inline(always)]
    fn hash_of(&self, number: u32) -> Option<Hash> {
        self.key_if_written(number).map(leaf_hash)
    }

    #[inline(always)]
    fn prefetch(&self, number: u32) {
        let first_word = number as usize * self.words_per_leaf;
        let start = self.words.as_ptr().wrapping_add(first_word);
        prefetch_ends(start.cast(), self.record_bytes());
    }

    fn copy(&mut self, from: u32, to: u32) {
        if from != to {
            // SAFETY: `&mut self` excludes every other access, and the two leaves do not overlap.
            unsafe { sync::write(self.words(to), self.key(from)) };
            self.states[to as usize].store(WRITTEN, Relaxed);
        }
    }

    fn vacate(&mut self, numbers: Range<u32>) {
        let start = numbers.start as usize;
        let end = numbers.end as usize;
        self.states.clear(start..end);
        self.words
            .clear(start * self.words_per_leaf..end * self.words_per_leaf);
    }
}

/// A record may straddle two cache lines.
#[inline(always)]
fn prefetch_ends(start: *const u8, bytes: usize) {
    prefetch(start);
    prefetch(start.wrapping_add(bytes - 1));
}

/// Compares without a branch for each word, or a call.
#[inline(always)]
fn same(left: &[u64], right: &[u64]) -> bool {
    let mut differing = 0;
    for (left, right) in left.iter().zip(right) {
        differing |= left ^ right;
    }
    differing == 0
}
