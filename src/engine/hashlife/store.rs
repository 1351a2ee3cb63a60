//! Every distinct square that HashLife has met, with the future of each, under a memory budget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::hashing::hash;
use super::table::{CHUNK, Spare, Table};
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

/// A thread's unused numbers in both tables.
#[derive(Default)]
pub struct Spares {
    nodes: Spare,
    leaves: Spare,
}

pub struct Store {
    pub nodes: Table,
    pub leaves: Table,
    pub planes: usize,
    /// Tells every thread to unwind: the step is done, out of time, or out of room.
    pub halt: AtomicBool,
    pub resources: Resources,
}

impl Store {
    pub fn new(planes: usize, resources: Resources) -> Result<Self, EngineError> {
        // Past the budget, each thread still finishes the chunk it is on.
        let slack = 4 * CHUNK as usize * (resources.threads + 8);
        let table = |key_words: usize, extra_words: usize| {
            let bytes = resources.memory.min(pages::MAX_BUDGET) as usize
                + slack * (key_words + extra_words) * 8;
            Table::new(
                key_words,
                extra_words,
                bytes,
                (2 * slack as u32).next_power_of_two(),
            )
            .ok_or(out_of_memory(resources))
        };
        Ok(Self {
            nodes: table(2, 1)?,
            leaves: table(planes * PLANE_WORDS, 0)?,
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

    pub fn needs_room(&self) -> bool {
        self.nodes.is_crowded() || self.leaves.is_crowded() || self.bytes() > self.budget()
    }

    /// Enlarges crowded indexes as far as the budget allows, and says whether there is room now.
    pub fn grow(&mut self) -> bool {
        let mut free = self.budget().saturating_sub(self.bytes());
        for table in [&mut self.nodes, &mut self.leaves] {
            // Rebuilding is the main cost of a small index, and memory that of a large one.
            let factors: &[u32] = if table.slots() < 1 << 21 {
                &[4, 2]
            } else {
                &[2]
            };
            let added = |slots: u32| (slots - table.slots()) as usize * 4;
            let larger = factors
                .iter()
                .filter_map(|factor| table.slots().checked_mul(*factor))
                .find(|&slots| 2 * added(slots) <= free);
            if let Some(slots) = larger.filter(|_| table.is_crowded()) {
                free -= added(slots);
                if table.reindex(slots, self.resources.threads).is_none() {
                    return false;
                }
            }
        }
        !self.needs_room()
    }

    pub fn give_back(&mut self, spares: Spares) {
        self.nodes.give_back(spares.nodes);
        self.leaves.give_back(spares.leaves);
    }

    #[inline(always)]
    pub fn children(&self, node: Id) -> Quad {
        let key = self.nodes.key(node, 2);
        bytemuck::cast([key[0], key[1]])
    }

    #[inline(always)]
    pub fn memo(&self, node: Id) -> &AtomicU64 {
        self.nodes.extra(node)
    }

    /// A leaf's rows, plane by plane.
    #[inline(always)]
    pub fn rows(&self, leaf: Id) -> &[Rows] {
        bytemuck::cast_slice(self.leaves.key(leaf & !LEAF, self.planes * PLANE_WORDS))
    }

    fn halt_if_full(&self) {
        if self.needs_room() {
            self.halt.store(true, Relaxed);
        }
    }

    /// Starts fetching the slot that [`Self::join`] will search first.
    #[inline(always)]
    pub fn prefetch_join(&self, quad: Quad) {
        self.nodes
            .prefetch_slot(hash(&bytemuck::cast::<Quad, [u64; 2]>(quad)));
    }

    /// The nodes with these children. Searching for several at once overlaps their cache misses.
    #[inline(always)]
    pub fn join<const N: usize>(&self, quads: [Quad; N], spares: &mut Spares) -> [Id; N] {
        // Plain loops, since `array::map` is not always inlined here.
        let (mut keys, mut hashes) = ([[0; 2]; N], [0; N]);
        for at in 0..N {
            keys[at] = bytemuck::cast(quads[at]);
            hashes[at] = hash(&keys[at]);
        }
        if N > 1 {
            hashes
                .iter()
                .for_each(|&hash| self.nodes.prefetch_slot(hash));
            hashes
                .iter()
                .for_each(|&hash| self.nodes.prefetch_match(hash));
        }
        let mut ids = [EMPTY; N];
        for at in 0..N {
            if keys[at] != [0; 2] {
                ids[at] = self
                    .nodes
                    .intern(&keys[at], hashes[at], &mut spares.nodes, || {
                        self.halt_if_full()
                    });
            }
        }
        ids
    }

    /// The leaf with these rows: [`PLANE_WORDS`] words for each plane.
    #[inline(always)]
    pub fn leaf(&self, words: &[u64], spares: &mut Spares) -> Id {
        if words.iter().fold(0, |all, word| all | word) == 0 {
            return EMPTY;
        }
        LEAF | self
            .leaves
            .intern(words, hash(words), &mut spares.leaves, || {
                self.halt_if_full()
            })
    }
}

pub fn out_of_memory(resources: Resources) -> EngineError {
    EngineError::OutOfMemory {
        engine: "hashlife",
        budget: resources.memory,
    }
}
