//! Every distinct square that HashLife has met, with the future of each, under a memory budget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::table::{CHUNK, Leaves, Node, Nodes, SLOT_BYTES, Table};
use crate::engine::EngineKind;
use crate::engine::budget::{Claim, Supply};
use crate::engine::pages::{GROWTH_STEP, Refused};
use crate::engine::{EngineError, Stop};

/// A node or a leaf. Equal squares have equal ids.
pub type Id = u32;

/// The empty square of any level.
pub const EMPTY: Id = 0;

/// Set in the id of a leaf.
pub const LEAF: Id = 1 << 31;

/// North-west, north-east, south-west, south-east.
pub type Quad = [Id; 4];

/// Rebuilding is the main cost of an index with up to this many slots, and memory that of a larger one.
const SMALL_INDEX: u32 = 1 << 21;

/// Each thread takes its own chunks of records, so a small budget cannot feed many.
const MEMORY_PER_THREAD: u64 = 256 << 10;

/// A new index has no more than one slot for this many bytes of the budget, if that is safe.
const MEMORY_PER_FIRST_SLOT: u64 = 64;

/// One thread makes fewer nodes than this while another waits for a huge page.
const NODES_MADE_READY: usize = 1 << 15;

const MIN_PAGE: usize = 4096;

/// The place in a [`Quad`] that is diagonally opposite this one.
pub const fn opposite(place: usize) -> usize {
    3 - place
}

pub struct Store {
    pub nodes: Table<Nodes>,
    pub leaves: Table<Leaves>,
    /// Tells every thread to unwind: the step is done, out of time, or out of room.
    pub halt: AtomicBool,
    pub threads: usize,
    /// It covers all that the tables can grow to before [`Self::grow`] is called again.
    claim: Claim,
    /// Records to spare in each table, since a thread that is told to halt goes on for a moment.
    slack: u32,
    first_slots: u32,
    /// Whether it was the system, and not the budget, that last kept the tables from growing.
    was_refused: bool,
}

impl Store {
    pub fn new(words_per_leaf: usize, supply: &Supply) -> Result<Self, EngineError> {
        let claim = Claim::new(EngineKind::HashLife.label().name, supply);
        let threads = (supply.threads as u64)
            .min(supply.limit() / MEMORY_PER_THREAD)
            .max(1) as u32;
        let slack = 4 * CHUNK * (threads + 8);
        // Even a crowded index must have room for a few more chunks from each thread.
        let fewest_slots = 8 * CHUNK * (threads + 1);
        let affordable = supply.limit() / MEMORY_PER_FIRST_SLOT;
        let slots = affordable.clamp(fewest_slots.into(), (2 * slack).into()) as u32;
        let first_slots = slots.next_power_of_two();

        let refusal = |Refused| claim.refusal();
        let nodes = Nodes::new(1).map_err(refusal)?;
        let leaves = Leaves::new(words_per_leaf, 1).map_err(refusal)?;
        let mut store = Self {
            nodes: Table::new(nodes, first_slots).map_err(refusal)?,
            leaves: Table::new(leaves, first_slots).map_err(refusal)?,
            halt: AtomicBool::new(false),
            threads: threads as usize,
            claim,
            slack,
            first_slots,
            was_refused: false,
        };
        store.grow()?;
        Ok(store)
    }

    /// The most bytes that the store could take now.
    pub fn budget(&self) -> usize {
        if self.was_refused {
            self.bytes()
        } else {
            self.claim.available()
        }
    }

    /// The bytes that no other engine can have.
    pub fn claimed(&self) -> usize {
        self.claim.bytes()
    }

    /// Whether the tables are large enough for a collection to be in sight.
    pub fn may_fill_budget(&self) -> bool {
        self.claimed() > self.budget() / 4
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    pub fn index_bytes(&self) -> usize {
        self.nodes.index_bytes() + self.leaves.index_bytes()
    }

    pub fn needs_room(&self) -> bool {
        self.nodes.is_crowded()
            || self.leaves.is_crowded()
            || self.nodes.room().min(self.leaves.room()) < self.slack
            || self.bytes() > self.claim.bytes()
    }

    /// Enlarges the tables as far as they need and the budget allows. It is an error if that makes no room.
    ///
    /// Call [`Self::fill_indexes`] before the next search, even after an error.
    pub fn grow(&mut self) -> Result<(), EngineError> {
        let indexes = self.grow_indexes();
        let records = self.grow_records();
        self.was_refused = indexes.is_err() || records.is_err();
        if self.needs_room() {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    /// Completes any index that is new, and says whether that was done before `stop` fell due.
    pub fn fill_indexes(&mut self, stop: &Stop) -> bool {
        self.nodes.fill_index(self.threads, || stop.is_due())
            && self.leaves.fill_index(self.threads, || stop.is_due())
    }

    /// Leaves the tables with room, and ready for a search, however long that takes.
    fn make_room(&mut self) -> Result<(), EngineError> {
        if !self.needs_room() {
            return Ok(());
        }
        let outcome = self.grow();
        self.fill_indexes(&Stop::default());
        outcome
    }

    fn grow_indexes(&mut self) -> Result<(), Refused> {
        if self.nodes.is_crowded()
            && let Some(slots) = self.larger_index(self.nodes.slots())
        {
            self.nodes.replace_index(slots)?;
        }
        if self.leaves.is_crowded()
            && let Some(slots) = self.larger_index(self.leaves.slots())
        {
            self.leaves.replace_index(slots)?;
        }
        Ok(())
    }

    fn grow_records(&mut self) -> Result<(), Refused> {
        self.claim
            .resize(self.nodes.bytes_when_crowded() + self.leaves.bytes_when_crowded());
        // Either table may turn out to be the one that uses it.
        let free = self.claim.bytes().saturating_sub(self.bytes());
        let added = free.min(GROWTH_STEP);
        let nodes = self.nodes.reserve(added, self.slack);
        let leaves = self.leaves.reserve(added, self.slack);
        nodes.and(leaves)
    }

    /// Gives back the room that the tables have not used yet.
    pub fn shrink(&mut self) {
        // A table that the system has no memory to move stays as it is.
        let _ = self.nodes.shrink(self.slack, self.first_slots);
        let _ = self.leaves.shrink(self.slack, self.first_slots);
        self.fill_indexes(&Stop::default());
        self.claim.resize(self.bytes().min(self.claim.bytes()));
    }

    pub fn out_of_memory(&self) -> EngineError {
        if self.was_refused {
            self.refusal()
        } else {
            self.claim.shortage()
        }
    }

    pub fn refusal(&self) -> EngineError {
        self.claim.refusal()
    }

    /// The next size for an index, if that leaves at least half of the free memory for records.
    fn larger_index(&self, slots: u32) -> Option<u32> {
        let free = self.claim.available().saturating_sub(self.bytes());
        let factors: &[u32] = if slots <= SMALL_INDEX / 4 {
            &[4, 2]
        } else {
            &[2]
        };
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

    /// For loops, which would otherwise fetch the array's address again for each node.
    #[inline(always)]
    pub fn all_nodes(&self) -> &[Node] {
        self.nodes.records().all()
    }

    /// Has the system supply the memory that the next nodes will lie in.
    pub fn touch_next_nodes(&self) {
        let next = self.all_nodes().iter().skip(self.nodes.end() as usize);
        let nodes_per_page = MIN_PAGE / size_of::<Node>();
        for node in next.take(NODES_MADE_READY).step_by(nodes_per_page) {
            // A write that changes nothing, even if the node has just come into use.
            let _ = node.memo.compare_exchange(0, 0, Relaxed, Relaxed);
        }
    }

    pub fn words_per_leaf(&self) -> usize {
        self.leaves.record_bytes() / size_of::<u64>()
    }

    #[inline(always)]
    pub fn leaf_words(&self, leaf: Id) -> &[u64] {
        self.leaves.records().key(leaf & !LEAF)
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, leaf: Id) {
        self.leaves.prefetch_record(leaf & !LEAF);
    }

    /// The node with these children, for when no other thread is at work.
    pub fn join(&mut self, quad: Quad) -> Result<Id, EngineError> {
        self.make_room()?;
        if quad == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        Ok(self.nodes.intern(&node_key(quad)))
    }

    /// The leaf with these words, for when no other thread is at work.
    pub fn leaf(&mut self, words: &[u64]) -> Result<Id, EngineError> {
        self.make_room()?;
        if words.iter().all(|&word| word == 0) {
            return Ok(EMPTY);
        }
        Ok(LEAF | self.leaves.intern(words))
    }

    #[cold]
    pub fn halt_if_full(&self) {
        if self.needs_room() {
            self.halt.store(true, Relaxed);
        }
    }
}

#[inline(always)]
pub fn node_key(children: Quad) -> [u64; 2] {
    bytemuck::cast(children)
}
