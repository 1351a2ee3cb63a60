//! Garbage collection: mark what is needed and what is likely to be, then slide it together.
//!
//! A large one takes seconds, so it can pause. Nothing may be added to the store until it is done.

use std::sync::atomic::Ordering::Relaxed;

use super::marks::{Marks, Renumbering};
use super::memo;
use super::store::{EMPTY, Id, LEAF, Quad, Store, node_key};
use super::table::{Compaction, Nodes};
use crate::engine::{EngineError, Stop};

/// If what the step cannot do without takes more of the room than this, it would only thrash.
const MAX_NEEDED: f64 = 0.85;

/// Results that have been used again are kept until they take this share of the remaining room.
const MAX_REUSED: f64 = 0.5;

/// After them, the newest of the others are kept up to this share.
const MAX_RECENT: f64 = 0.3;

const NODES_PER_STOP_CHECK: usize = 1 << 13;

/// A collection that is under way.
pub enum Collection {
    Marking(Marker),
    /// No id means anything while the records are on the move.
    Sliding(Survivors),
}

impl Collection {
    /// Each of `roots` survives, with its result.
    pub fn new(store: &Store, roots: &[Id]) -> Self {
        Self::Marking(Marker::from_roots(store, roots))
    }

    /// Works until `stop` falls due, and says whether the collection is done. If so, `roots` have
    /// their new ids, and the store has room but needs [`Store::fill_indexes`].
    pub fn work(
        &mut self,
        store: &mut Store,
        roots: &mut [Id],
        stop: &Stop,
    ) -> Result<bool, EngineError> {
        loop {
            match self {
                Self::Marking(marker) => {
                    if !marker.mark_needed(store, stop) {
                        return Ok(false);
                    }
                    if marker.would_thrash(store) {
                        return Err(store.out_of_memory());
                    }
                    let Some(survivors) = marker.finish(store, stop) else {
                        return Ok(false);
                    };
                    *self = Self::Sliding(survivors);
                }
                Self::Sliding(survivors) => {
                    if !survivors.compact(store, roots, stop) {
                        return Ok(false);
                    }
                    store.grow()?;
                    return Ok(true);
                }
            }
        }
    }
}

/// A whole collection that gives the freed memory back, and does so however little there is.
pub fn collect_and_shrink(store: &mut Store, roots: &mut [Id]) {
    let never = Stop::default();
    let mut marker = Marker::from_roots(store, roots);
    marker.mark_needed(store, &never);
    if let Some(mut survivors) = marker.finish(store, &never) {
        survivors.compact(store, roots, &never);
    }
    store.shrink();
}

fn record_bytes(store: &Store) -> usize {
    store.bytes() - store.index_bytes()
}

/// Each method that takes a [`Stop`] says whether it got done, and otherwise goes on at the next call.
pub struct Marker {
    nodes: Marks,
    leaves: Marks,
    /// Marked nodes whose children have not been marked yet.
    unvisited: Vec<Id>,
    /// The size of all that is marked.
    bytes: usize,
    /// The size of what the step cannot do without, once that is known.
    needed: Option<usize>,
    /// The kinds of result that are still to be marked, last first.
    sweeps: Vec<Sweep>,
    since_stop_check: usize,
}

/// A search for results that are worth keeping, from the newest node to the oldest.
#[derive(Clone, Copy)]
struct Sweep {
    /// The nodes that it wants have any of these in their memos.
    flags: u64,
    /// It ends when the results take this share of the room that the needed nodes leave.
    share: f64,
    /// It has seen the nodes from this one on.
    seen_from: Id,
}

impl Marker {
    fn from_roots(store: &Store, roots: &[Id]) -> Self {
        let sweep = |flags, share| Sweep {
            flags,
            share,
            seen_from: store.nodes.end(),
        };
        let mut marker = Self {
            nodes: Marks::new(store.nodes.end()),
            leaves: Marks::new(store.leaves.end()),
            unvisited: Vec::new(),
            bytes: 0,
            needed: None,
            sweeps: vec![
                sweep(memo::STEP, MAX_RECENT),
                sweep(memo::REUSED, MAX_REUSED),
            ],
            since_stop_check: 0,
        };
        for &root in roots {
            marker.mark_with_result(store, root);
        }
        marker
    }

    fn mark_needed(&mut self, store: &Store, stop: &Stop) -> bool {
        if self.needed.is_none() && self.mark_descendants(store, stop) {
            self.needed = Some(self.bytes);
        }
        self.needed.is_some()
    }

    fn would_thrash(&self, store: &Store) -> bool {
        // The tables may be crowded long before the budget is used up.
        let half_budget = store.budget().saturating_sub(store.index_bytes()) / 2;
        let room = record_bytes(store).max(half_budget);
        self.needed
            .is_some_and(|needed| needed as f64 > MAX_NEEDED * room as f64)
    }

    /// Adds the results that are worth keeping to those that are needed.
    fn finish(&mut self, store: &Store, stop: &Stop) -> Option<Survivors> {
        let needed = self.needed? as f64;
        let rest = record_bytes(store) as f64 - needed;
        while let Some(mut sweep) = self.sweeps.pop() {
            let most_bytes = (needed + sweep.share * rest) as usize;
            if !self.mark_newest(store, &mut sweep, most_bytes, stop) {
                self.sweeps.push(sweep);
                return None;
            }
        }
        Some(Survivors {
            numbers: NewNumbers {
                nodes: Renumbering::new(std::mem::take(&mut self.nodes)),
                leaves: Renumbering::new(std::mem::take(&mut self.leaves)),
            },
            nodes: Compaction::default(),
            leaves: Compaction::default(),
        })
    }

    fn mark_newest(
        &mut self,
        store: &Store,
        sweep: &mut Sweep,
        most_bytes: usize,
        stop: &Stop,
    ) -> bool {
        while self.mark_descendants(store, stop) {
            if sweep.seen_from == 1 || self.bytes >= most_bytes {
                return true;
            }
            sweep.seen_from -= 1;
            if store.memo(sweep.seen_from).load(Relaxed) & sweep.flags != 0 {
                self.mark_with_result(store, sweep.seen_from);
            }
            if self.must_pause(stop) {
                break;
            }
        }
        false
    }

    #[inline(always)]
    fn mark_descendants(&mut self, store: &Store, stop: &Stop) -> bool {
        while let Some(node) = self.unvisited.pop() {
            for child in store.children(node) {
                self.mark(store, child);
            }
            if self.must_pause(stop) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn mark_with_result(&mut self, store: &Store, node: Id) {
        let result = store.memo(node).load(Relaxed) & memo::RESULT;
        self.mark(store, node);
        self.mark(store, result as Id);
    }

    #[inline(always)]
    fn mark(&mut self, store: &Store, id: Id) {
        if id & LEAF != 0 {
            let is_new = self.leaves.insert(id & !LEAF);
            self.bytes += usize::from(is_new) * store.leaves.record_bytes();
        } else if self.nodes.insert(id) {
            self.bytes += store.nodes.record_bytes();
            store.nodes.prefetch_record(id);
            self.unvisited.push(id);
        }
    }

    #[inline(always)]
    fn must_pause(&mut self, stop: &Stop) -> bool {
        self.since_stop_check = (self.since_stop_check + 1) % NODES_PER_STOP_CHECK;
        self.since_stop_check == 0 && stop.is_due()
    }
}

/// The records that are kept, and how far each table's have been moved.
pub struct Survivors {
    numbers: NewNumbers,
    nodes: Compaction,
    leaves: Compaction,
}

impl Survivors {
    /// Says whether it is done, and `roots` have their new ids.
    fn compact(&mut self, store: &mut Store, roots: &mut [Id], stop: &Stop) -> bool {
        let numbers = &self.numbers;
        let is_done = store.leaves.compact(
            &mut self.leaves,
            |leaf| numbers.leaves.marks.contains(leaf),
            |_, _| {},
            || stop.is_due(),
        ) && store.nodes.compact(
            &mut self.nodes,
            |node| numbers.nodes.marks.contains(node),
            |nodes, node| numbers.update(nodes, node),
            || stop.is_due(),
        );
        if is_done {
            for root in roots {
                *root = numbers.new_id(*root).unwrap_or(EMPTY);
            }
        }
        is_done
    }
}

struct NewNumbers {
    nodes: Renumbering,
    leaves: Renumbering,
}

impl NewNumbers {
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
