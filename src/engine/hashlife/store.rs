//! Every distinct square that HashLife has met, with the future of each, under a memory budget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::table::{self, CHUNK, Leaves, Nodes, SLOT_BYTES, Table, hash};
use crate::board::{LEAF_SIDE, Rows};
use crate::engine::{EngineError, Resources, pages};

/// A node or a leaf. Equal squares have equal ids.
pub type Id = u32;

/// The empty square of any level.
pub const EMPTY: Id = 0;

/// Set in the id of a leaf.
pub const LEAF: Id = 1 << 31;

/// North-west, north-east, south-west, south-east.
pub type Quad = [Id; 4];

/// The words of one bit plane of a leaf.
pub const PLANE_WORDS: usize = LEAF_SIDE / 2;

/// Rebuilding is the main cost of an index with fewer slots than this, and memory that of a larger one.
const SMALL_INDEX: u32 = 1 << 21;

/// The word beside each node: its centre some generations later, and which step that is.
pub mod memo {
    pub const RESULT: u64 = 0xffff_ffff;
    /// Zero if there is no result.
    pub const STEP: u64 = 0xffff << 32;
    /// Some thread is working out the result.
    pub const BUSY: u64 = 1 << 48;
    /// The result has been used again since the last collection.
    pub const REUSED: u64 = 1 << 49;
}

/// The place in a [`Quad`] that is diagonally opposite this one.
pub const fn opposite(place: usize) -> usize {
    3 - place
}

pub struct Store {
    pub nodes: Table<Nodes>,
    pub leaves: Table<Leaves>,
    pub planes: usize,
    /// Tells every thread to unwind: the step is done, out of time, or out of room.
    pub halt: AtomicBool,
    pub resources: Resources,
}

impl Store {
    pub fn new(planes: usize, resources: Resources) -> Result<Self, EngineError> {
        // Past the budget, each thread still finishes the chunk it is on.
        let slack = 4 * CHUNK * (resources.threads as u32 + 8);
        let slots = (2 * slack).next_power_of_two();
        let budget = resources.memory.min(pages::MAX_BUDGET) as usize;
        let capacity = |words: usize| (budget / 8 / words + slack as usize).min(1 << 31) as u32;
        let words = planes * PLANE_WORDS;
        let refused = |_| out_of_memory(resources);
        let nodes = Nodes::new(capacity(3)).map_err(refused)?;
        let leaves = Leaves::new(words, capacity(words)).map_err(refused)?;
        Ok(Self {
            nodes: Table::new(nodes, slots).map_err(refused)?,
            leaves: Table::new(leaves, slots).map_err(refused)?,
            planes,
            halt: AtomicBool::new(false),
            resources,
        })
    }

    pub fn budget(&self) -> usize {
        self.resources.memory.min(pages::MAX_BUDGET) as usize
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    pub fn index_bytes(&self) -> usize {
        self.nodes.index_bytes() + self.leaves.index_bytes()
    }

    pub fn needs_room(&self) -> bool {
        self.nodes.is_crowded() || self.leaves.is_crowded() || self.bytes() > self.budget()
    }

    /// Enlarges crowded indexes as far as the budget allows. It is an error if that makes no room.
    pub fn grow(&mut self) -> Result<(), EngineError> {
        let resources = self.resources;
        let refused = |_| out_of_memory(resources);
        if self.nodes.is_crowded()
            && let Some(slots) = self.larger_index(self.nodes.slots())
        {
            self.nodes
                .reindex(slots, resources.threads)
                .map_err(refused)?;
        }
        if self.leaves.is_crowded()
            && let Some(slots) = self.larger_index(self.leaves.slots())
        {
            self.leaves
                .reindex(slots, resources.threads)
                .map_err(refused)?;
        }
        if self.needs_room() {
            return Err(out_of_memory(resources));
        }
        Ok(())
    }

    /// The next size for an index, if that leaves at least half of the free memory for records.
    fn larger_index(&self, slots: u32) -> Option<u32> {
        let free = self.budget().saturating_sub(self.bytes());
        let factors: &[u32] = if slots < SMALL_INDEX { &[4, 2] } else { &[2] };
        for &factor in factors {
            let larger = slots.checked_mul(factor)?;
            let added = (larger - slots) as usize * SLOT_BYTES;
            if added <= free / 2 {
                return Some(larger);
            }
        }
        None
    }

    #[inline(always)]
    pub fn children(&self, node: Id) -> Quad {
        bytemuck::cast(self.nodes.records().key(node))
    }

    #[inline(always)]
    pub fn memo(&self, node: Id) -> &AtomicU64 {
        self.nodes.records().memo(node)
    }

    /// A leaf's rows, plane by plane.
    #[inline(always)]
    pub fn rows(&self, leaf: Id) -> &[Rows] {
        bytemuck::cast_slice(self.leaves.records().key(leaf & !LEAF))
    }

    /// Starts fetching the slot that [`Writer::join`] will search first.
    #[inline(always)]
    pub fn prefetch_join(&self, quad: Quad) {
        self.nodes.prefetch_slot(hash(&node_key(quad)));
    }

    /// The node with these children, for when no other thread is at work.
    pub fn join(&mut self, quad: Quad) -> Result<Id, EngineError> {
        if self.needs_room() {
            self.grow()?;
        }
        if quad == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        Ok(self.nodes.intern(&node_key(quad)))
    }

    /// The leaf with [`PLANE_WORDS`] words for each plane, for when no other thread is at work.
    pub fn leaf(&mut self, words: &[u64]) -> Result<Id, EngineError> {
        if self.needs_room() {
            self.grow()?;
        }
        if is_empty(words) {
            return Ok(EMPTY);
        }
        Ok(LEAF | self.leaves.intern(words))
    }

    pub fn writer(&self) -> Writer<'_> {
        Writer {
            store: self,
            nodes: self.nodes.writer(),
            leaves: self.leaves.writer(),
        }
    }

    fn halt_if_full(&self) {
        if self.needs_room() {
            self.halt.store(true, Relaxed);
        }
    }
}

/// Lets one of several threads add to the store. It sets [`Store::halt`] when room runs short.
pub struct Writer<'a> {
    store: &'a Store,
    nodes: table::Writer<'a, Nodes>,
    leaves: table::Writer<'a, Leaves>,
}

impl Writer<'_> {
    /// The nodes with these children. Searching for several at once overlaps their cache misses.
    #[inline(always)]
    pub fn join<const N: usize>(&mut self, quads: [Quad; N]) -> [Id; N] {
        let store = self.store;
        // Plain loops, since `array::map` is not always inlined here.
        let mut keys = [[0; 2]; N];
        let mut hashes = [0; N];
        for at in 0..N {
            keys[at] = node_key(quads[at]);
            hashes[at] = hash(&keys[at]);
        }
        if N > 1 {
            for &hash in &hashes {
                store.nodes.prefetch_slot(hash);
            }
            for &hash in &hashes {
                store.nodes.prefetch_match(hash);
            }
        }
        let mut ids = [EMPTY; N];
        for at in 0..N {
            if keys[at] != [0; 2] {
                ids[at] = self
                    .nodes
                    .intern(&keys[at], hashes[at], || store.halt_if_full());
            }
        }
        ids
    }

    /// The leaf with these rows: [`PLANE_WORDS`] words for each plane.
    #[inline(always)]
    pub fn leaf(&mut self, words: &[u64]) -> Id {
        if is_empty(words) {
            return EMPTY;
        }
        let store = self.store;
        let number = self
            .leaves
            .intern(words, hash(words), || store.halt_if_full());
        LEAF | number
    }
}

#[inline(always)]
pub fn node_key(children: Quad) -> [u64; 2] {
    bytemuck::cast(children)
}

/// Without a branch for each word.
#[inline(always)]
fn is_empty(words: &[u64]) -> bool {
    words.iter().fold(0, |all, word| all | word) == 0
}

pub fn out_of_memory(resources: Resources) -> EngineError {
    EngineError::OutOfMemory {
        engine: "hashlife",
        budget: resources.memory,
    }
}
