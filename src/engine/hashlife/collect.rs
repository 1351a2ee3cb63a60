//! Garbage collection: mark what is needed and what is likely to be, then slide it together.

use std::sync::atomic::Ordering::Relaxed;

use super::memo;
use super::store::{EMPTY, Id, LEAF, Quad, Store, node_key};
use super::table::Nodes;
use crate::engine::EngineError;

/// If what the step cannot do without takes more of the room than this, it would only thrash.
const MOST_NEEDED: f64 = 0.85;

/// Results that have been used again are kept until they take this share of the remaining room.
const MOST_REUSED: f64 = 0.5;

/// After them, the newest of the others are kept up to this share.
const MOST_RECENT: f64 = 0.3;

/// Makes room, and updates `roots` to the new ids. Each root keeps its result.
pub fn collect(store: &mut Store, roots: &mut [Id]) -> Result<(), EngineError> {
    let marker = Marker::from_roots(store, roots);
    // The tables may be crowded long before the budget is used up.
    let half_budget = store.budget().saturating_sub(store.index_bytes()) / 2;
    let room = record_bytes(store).max(half_budget);
    if marker.bytes as f64 > MOST_NEEDED * room as f64 {
        return Err(store.out_of_memory());
    }
    marker.finish().compact(store, roots);
    store.grow()
}

/// As [`collect`], but it gives the freed memory back, and does so however little there is.
pub fn collect_and_shrink(store: &mut Store, roots: &mut [Id]) {
    Marker::from_roots(store, roots)
        .finish()
        .compact(store, roots);
    store.shrink();
}

fn record_bytes(store: &Store) -> usize {
    store.bytes() - store.index_bytes()
}

struct Marker<'a> {
    store: &'a Store,
    nodes: Marks,
    leaves: Marks,
    /// The size of all that is marked.
    bytes: usize,
}

impl<'a> Marker<'a> {
    fn from_roots(store: &'a Store, roots: &[Id]) -> Self {
        let mut marker = Self {
            store,
            nodes: Marks::new(store.nodes.end()),
            leaves: Marks::new(store.leaves.end()),
            bytes: 0,
        };
        for &root in roots {
            marker.mark_with_result(root);
        }
        marker
    }

    /// Marks nodes with any of `flags` in their memos, newest first, until `bytes` are marked in all.
    fn mark_newest(&mut self, flags: u64, bytes: f64) {
        let limit = bytes as usize;
        for node in (1..self.store.nodes.end()).rev() {
            if self.bytes >= limit {
                break;
            }
            if self.store.memo(node).load(Relaxed) & flags != 0 {
                self.mark_with_result(node);
            }
        }
    }

    fn mark_with_result(&mut self, node: Id) {
        let result = self.store.memo(node).load(Relaxed) & memo::RESULT;
        self.mark(node);
        self.mark(result as Id);
    }

    #[inline(always)]
    fn mark(&mut self, id: Id) {
        if id & LEAF != 0 {
            let is_new = self.leaves.insert(id & !LEAF);
            self.bytes += usize::from(is_new) * self.store.leaves.record_bytes();
        } else if self.nodes.insert(id) {
            self.bytes += self.store.nodes.record_bytes();
            self.mark_all(self.store.children(id));
        }
    }

    fn mark_all(&mut self, children: Quad) {
        for child in children {
            self.mark(child);
        }
    }

    /// Adds the results that are worth keeping to those that are needed.
    fn finish(mut self) -> Survivors {
        let needed = self.bytes as f64;
        let rest = record_bytes(self.store) as f64 - needed;
        self.mark_newest(memo::REUSED, needed + MOST_REUSED * rest);
        self.mark_newest(memo::STEP, needed + MOST_RECENT * rest);
        Survivors {
            nodes: Renumbering::new(self.nodes),
            leaves: Renumbering::new(self.leaves),
        }
    }
}

/// The records that are kept, and where each goes.
struct Survivors {
    nodes: Renumbering,
    leaves: Renumbering,
}

impl Survivors {
    fn compact(&self, store: &mut Store, roots: &mut [Id]) {
        let threads = store.threads;
        store
            .leaves
            .compact(|leaf| self.leaves.marks.contains(leaf), |_, _| {}, threads);
        store.nodes.compact(
            |node| self.nodes.marks.contains(node),
            |nodes, node| self.update(nodes, node),
            threads,
        );
        for root in roots {
            *root = self.new_id(*root).unwrap_or(EMPTY);
        }
    }

    /// Points a node at the new places of its children and its result. It may lose the result.
    fn update(&self, nodes: &mut Nodes, node: Id) {
        let mut children: Quad = bytemuck::cast(nodes.key(node));
        for child in &mut children {
            *child = self.new_id(*child).unwrap_or(EMPTY);
        }
        nodes.set_key(node, node_key(children));

        let old_memo = nodes.memo(node).load(Relaxed);
        let new_memo = match self.new_id((old_memo & memo::RESULT) as Id) {
            Some(result) => (old_memo & memo::STEP) | u64::from(result),
            None => 0,
        };
        nodes.memo(node).store(new_memo, Relaxed);
    }

    #[inline(always)]
    fn new_id(&self, id: Id) -> Option<Id> {
        if id & LEAF == 0 {
            self.nodes.new_number(id)
        } else {
            Some(LEAF | self.leaves.new_number(id & !LEAF)?)
        }
    }
}

/// A bit for each record of a table. The empty record is always marked, so it stays at 0.
struct Marks {
    words: Vec<u64>,
}

impl Marks {
    fn new(records: u32) -> Self {
        let mut words = vec![0; records.div_ceil(64) as usize];
        words[0] = 1;
        Self { words }
    }

    fn contains(&self, number: u32) -> bool {
        self.words[number as usize / 64] & (1 << (number % 64)) != 0
    }

    /// Marks a record, and says whether that is new.
    fn insert(&mut self, number: u32) -> bool {
        let is_new = !self.contains(number);
        self.words[number as usize / 64] |= 1 << (number % 64);
        is_new
    }
}

/// A marked record's new number is the count of marks before it.
struct Renumbering {
    marks: Marks,
    /// For each word of the marks, the count of those in earlier words.
    earlier: Vec<u32>,
}

impl Renumbering {
    fn new(marks: Marks) -> Self {
        let mut earlier = Vec::with_capacity(marks.words.len());
        let mut count = 0;
        for word in &marks.words {
            earlier.push(count);
            count += word.count_ones();
        }
        Self { marks, earlier }
    }

    fn new_number(&self, number: u32) -> Option<u32> {
        if !self.marks.contains(number) {
            return None;
        }
        let word = number as usize / 64;
        let lower_bits = self.marks.words[word] & ((1 << (number % 64)) - 1);
        Some(self.earlier[word] + lower_bits.count_ones())
    }
}
