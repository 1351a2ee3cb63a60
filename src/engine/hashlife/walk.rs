//! The recursion at the heart of HashLife, as one thread walks it.
//!
//! Most of its time goes on waiting for memory. So it works on a batch of nodes of one level at a
//! time, and takes all of them through each stage before the next: their waits then overlap.
//!
//! A thread marks the nodes that it is working on. One that meets another's marks does the other
//! nodes first, and then goes in to help. So there is no queue and nobody waits; at worst a result
//! is worked out twice, and comes out the same.
//!
//! When told to halt, a thread unwinds and notes the nodes it was in the middle of. Their results
//! so far are memoised, so starting again from the root finds its way back at once.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::breadth::Breadth;
use super::leaves::{LeafKind, LeafStepper};
use super::step::Step;
use super::store::{EMPTY, Id, Key, Quad, Store, Writer, memo, node_key, opposite};
use super::table::{MOST_KEYS, places_where};
use super::tree::Root;
use crate::engine::Stop;

/// The most nodes in a batch. Each needs five searches at once.
const BATCH: usize = MOST_KEYS / 5;

/// A collection must keep every level's batch, so a small budget has smaller ones.
const MEMORY_PER_BATCH_NODE: usize = 32 << 10;

const NODES_PER_STOP_CHECK: usize = 128;

/// What the threads of one step share.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub store: &'a Store,
    pub leaves: &'a dyn LeafKind,
    pub root: Root,
    pub step: Step,
    pub breadth: Breadth,
}

pub struct Outcome {
    /// The middle half of the root after the step, unless the threads were halted first.
    pub result: Option<Id>,
    /// The nodes that they were in the middle of.
    pub unfinished: Vec<Id>,
    pub breadth: Breadth,
}

/// Works on a task until it is done or some thread calls a halt.
pub fn walk(task: Task, stop: &Stop, thread: usize) -> Outcome {
    let _halt_at_end = HaltOnDrop(task.store);
    let Task {
        store,
        leaves,
        root,
        step,
        breadth,
    } = task;
    let mut walker = Walker {
        store,
        step,
        stop,
        mark: memo::BUSY | thread as u64,
        backwards: thread % 2 == 1,
        batch_size: (store.budget() / MEMORY_PER_BATCH_NODE).clamp(1, BATCH),
        notes_reuse: store.may_fill_budget(),
        writer: store.writer(),
        keys: [Key::default(); _],
        stepper: leaves.stepper(store),
        leaf_words: vec![0; 4 * BATCH * leaves.words()],
        unfinished: Vec::new(),
        since_stop_check: 0,
        breadth,
        judges_breadth: thread == 0,
    };
    let mut frames = vec![Frame::EMPTY; usize::from(root.level - leaves.level())];
    let mut result = [EMPTY];
    let finished = walker.results(&[root.id], &mut result, root.level, &mut frames);
    Outcome {
        result: finished.ok().map(|()| result[0]),
        unfinished: walker.unfinished,
        breadth: walker.breadth,
    }
}

/// However a walk ends, even in a panic, the other threads must not go on.
struct HaltOnDrop<'a>(&'a Store);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.halt.store(true, Relaxed);
    }
}

/// The walk was told to halt.
struct Halted;

/// The working room of one level.
#[derive(Clone)]
struct Frame {
    /// The places of the nodes that have no result yet.
    missing: [u16; 9 * BATCH],
    batch: [Id; BATCH],
    batch_results: [Id; BATCH],
    parts: Parts,
}

/// The squares of half the side that a batch is worked out from.
#[derive(Clone)]
struct Parts {
    nine: [[Id; 9]; BATCH],
    four: [Quad; BATCH],
    results: [Id; 9 * BATCH],
}

impl Frame {
    const EMPTY: Self = Self {
        missing: [0; _],
        batch: [EMPTY; _],
        batch_results: [EMPTY; _],
        parts: Parts {
            nine: [[EMPTY; _]; _],
            four: [[EMPTY; _]; _],
            results: [EMPTY; _],
        },
    };
}

struct Walker<'a> {
    store: &'a Store,
    step: Step,
    stop: &'a Stop,
    /// The memo of a node that this thread is working on.
    mark: u64,
    /// Takes nodes last to first, to stay out of the other threads' way.
    backwards: bool,
    batch_size: usize,
    /// Only a collection reads [`memo::REUSED`], so it is not set while none is in sight.
    notes_reuse: bool,
    writer: Writer<'a>,
    /// The children of the squares that are about to be searched for.
    keys: [Key; MOST_KEYS],
    stepper: Box<dyn LeafStepper + 'a>,
    leaf_words: Vec<u64>,
    unfinished: Vec<Id>,
    since_stop_check: usize,
    breadth: Breadth,
    /// One thread does so for all, and calls a halt when its verdict changes.
    judges_breadth: bool,
}

impl Walker<'_> {
    /// Finds the results of nodes of one level. There is a frame for that and for each one below.
    fn results(
        &mut self,
        nodes: &[Id],
        results: &mut [Id],
        level: u8,
        frames: &mut [Frame],
    ) -> Result<(), Halted> {
        let (frame, below) = frames.split_first_mut().expect("each level has a frame");
        let all = self.store.all_nodes();
        let stamp = self.step.stamp_at(level);
        let results = &mut results[..nodes.len()];
        let mut missing = places_where(nodes.len(), &mut frame.missing, |at| {
            let word = all[nodes[at] as usize].memo.load(Acquire);
            results[at] = word as Id;
            (word & memo::STEP != stamp) & (nodes[at] != EMPTY)
        });
        if self.notes_reuse {
            self.note_reuse(nodes, stamp);
        }
        if self.backwards {
            missing.reverse();
        }
        while !missing.is_empty() {
            let mut size = self.claim(nodes, missing, stamp, false, &mut frame.batch);
            if size == 0 {
                size = self.claim(nodes, missing, stamp, true, &mut frame.batch);
            }
            let batch = &frame.batch[..size];
            let batch_results = &mut frame.batch_results[..size];
            let outcome = self.compute(batch, batch_results, level, &mut frame.parts, below);
            if outcome.is_ok() {
                for (&node, &result) in batch.iter().zip(&*batch_results) {
                    all[node as usize]
                        .memo
                        .store(stamp | u64::from(result), Release);
                }
            }
            if outcome.is_err() || self.must_halt(size) {
                self.abandon(nodes);
                return Err(Halted);
            }

            let mut still_missing = 0;
            for next in 0..missing.len() {
                let at = usize::from(missing[next]);
                let word = all[nodes[at] as usize].memo.load(Acquire);
                results[at] = word as Id;
                if word & memo::STEP != stamp {
                    missing[still_missing] = missing[next];
                    still_missing += 1;
                }
            }
            missing = &mut missing[..still_missing];
        }
        Ok(())
    }

    fn note_reuse(&self, nodes: &[Id], stamp: u64) {
        for &node in nodes {
            let shared = self.store.memo(node);
            let word = shared.load(Acquire);
            if word & (memo::STEP | memo::REUSED) == stamp {
                shared.store(word | memo::REUSED, Release);
            }
        }
    }

    /// Marks a batch of the `missing` nodes, each once, and gives its size. Only when `helping` does
    /// it take those that another thread has marked.
    #[inline(always)]
    fn claim(
        &self,
        nodes: &[Id],
        missing: &[u16],
        stamp: u64,
        helping: bool,
        batch: &mut [Id; BATCH],
    ) -> usize {
        let all = self.store.all_nodes();
        let mut size = 0;
        for &at in missing {
            let node = nodes[usize::from(at)];
            let shared = &all[node as usize].memo;
            let word = shared.load(Relaxed);
            let is_mine = word == self.mark;
            let is_anothers = (word & memo::BUSY != 0) & !is_mine;
            if (word & memo::STEP == stamp) | (is_anothers & !helping) {
                continue;
            }
            shared.store(self.mark, Relaxed);
            batch[size] = node;
            size += usize::from(!is_mine);
            if size == self.batch_size {
                break;
            }
        }
        size
    }

    /// Takes this thread's marks off the nodes, and keeps them for the next attempt.
    #[cold]
    fn abandon(&mut self, nodes: &[Id]) {
        for &node in nodes {
            let shared = self.store.memo(node);
            let _ = shared.compare_exchange(self.mark, 0, Relaxed, Relaxed);
        }
        self.unfinished.extend(nodes);
    }

    fn must_halt(&mut self, computed: usize) -> bool {
        let is_full = computed == self.batch_size;
        if self.judges_breadth && self.breadth.count(computed, is_full) {
            self.store.halt.store(true, Relaxed);
        }
        self.since_stop_check += computed;
        if self.since_stop_check >= NODES_PER_STOP_CHECK {
            self.since_stop_check = 0;
            if self.stop.is_due() {
                self.store.halt.store(true, Relaxed);
            }
        }
        self.store.halt.load(Relaxed)
    }

    /// For each node, advances nine overlapping squares of half the side, then the four that their
    /// results make.
    ///
    /// ```text
    /// nw  n  ne
    ///  w  c  e    ->   2 × 2   ->   the centre
    /// sw  s  se
    /// ```
    #[inline(always)]
    fn compute(
        &mut self,
        batch: &[Id],
        results: &mut [Id],
        level: u8,
        parts: &mut Parts,
        below: &mut [Frame],
    ) -> Result<(), Halted> {
        let size = batch.len();
        if self.store.halt.load(Relaxed) {
            return Err(Halted);
        }
        if below.is_empty() {
            for (key, &node) in self.keys.iter_mut().zip(batch) {
                *key = node_key(self.store.children(node));
            }
            self.advance_leaves(1 << self.step.exponent_at(level), results);
            return Ok(());
        }

        self.find_nine(batch, parts);
        let nine = parts.nine[..size].as_flattened();
        self.results(nine, &mut parts.results, level - 1, below)?;
        if self.store.halt.load(Relaxed) {
            self.unfinished.extend(nine);
            return Err(Halted);
        }

        let (keys, _) = self.keys[..4 * size].as_chunks_mut::<4>();
        let (later, _) = parts.results.as_chunks::<9>();
        for (keys, &[nw, ne, sw, se, n, w, c, e, s]) in keys.iter_mut().zip(later) {
            *keys = bytemuck::cast([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]);
        }
        let quarters = &mut parts.results[..4 * size];
        if self.step.exponent >= level - 2 {
            let four = parts.four[..size].as_flattened_mut();
            self.writer.join(&self.keys[..4 * size], four);
            if self.results(four, quarters, level - 1, below).is_err() {
                self.unfinished.extend(nine);
                return Err(Halted);
            }
        } else if below.len() == 1 {
            // The nine have taken the whole step, so only the centres of the four are wanted.
            self.advance_leaves(0, quarters);
        } else {
            self.find_centers(quarters);
        }

        for (key, &quad) in self.keys.iter_mut().zip(quarters.as_chunks().0) {
            *key = node_key(quad);
        }
        self.writer.join(&self.keys[..size], results);
        Ok(())
    }

    /// Finds each node's four children, then the five squares that overlap them: north, west, centre,
    /// east and south. Those are made of its grandchildren, which are named by column and row:
    ///
    /// ```text
    /// a1 b1 | c1 d1
    /// a2 b2 | c2 d2
    /// ------+------
    /// a3 b3 | c3 d3
    /// a4 b4 | c4 d4
    /// ```
    #[inline(always)]
    fn find_nine(&mut self, batch: &[Id], parts: &mut Parts) {
        let all = self.store.all_nodes();
        let children = |node: Id| -> Quad { bytemuck::cast(all[node as usize].key()) };
        let (keys, _) = self.keys.as_chunks_mut::<5>();
        for ((&node, nine), keys) in batch.iter().zip(&mut parts.nine).zip(keys) {
            let [nw, ne, sw, se] = children(node);
            nine[..4].copy_from_slice(&[nw, ne, sw, se]);
            let [_, b1, a2, b2] = children(nw);
            let [c1, _, c2, d2] = children(ne);
            let [a3, b3, _, b4] = children(sw);
            let [c3, d3, c4, _] = children(se);
            *keys = bytemuck::cast([
                [b1, c1, b2, c2],
                [a2, b2, a3, b3],
                [b2, c2, b3, c3],
                [c2, d2, c3, d3],
                [b3, c3, b4, c4],
            ]);
        }
        let between = &mut parts.results[..5 * batch.len()];
        self.writer.join(&self.keys[..between.len()], between);
        for (nine, five) in parts.nine.iter_mut().zip(between.as_chunks::<5>().0) {
            nine[4..].copy_from_slice(five);
        }
    }

    /// Finds the square at the centre of each of the first keys, whose children are nodes.
    fn find_centers(&mut self, centers: &mut [Id]) {
        let keys = &mut self.keys[..centers.len()];
        for key in keys.iter_mut() {
            let mut quad: Quad = bytemuck::cast(*key);
            for (place, child) in quad.iter_mut().enumerate() {
                *child = self.store.children(*child)[opposite(place)];
            }
            *key = node_key(quad);
        }
        self.writer.join(keys, centers);
    }

    /// The same for keys whose children are leaves, `generations` later.
    fn advance_leaves(&mut self, generations: u32, centers: &mut [Id]) {
        let quads: &[Quad] = bytemuck::cast_slice(&self.keys[..centers.len()]);
        for &leaf in quads.as_flattened() {
            self.store.prefetch_leaf(leaf);
        }
        let words = &mut self.leaf_words[..centers.len() * self.store.words_per_leaf()];
        self.stepper
            .advance(quads, generations, self.step.odd, words);
        self.writer.leaves(words, centers);
    }
}
