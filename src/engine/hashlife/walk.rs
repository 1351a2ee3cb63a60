//! The recursion at the heart of HashLife, as one thread walks it.
//!
//! Most of its time goes on waiting for memory. So it works on a batch of nodes of one level at a
//! time, and takes all of them through each stage before the next: their waits then overlap.
//!
//! When told to halt, a thread unwinds and notes the nodes it was in the middle of. Their results
//! so far are memoised, so starting again from the root finds its way back at once.

use std::sync::atomic::Ordering::Relaxed;

use super::breadth::Breadth;
use super::leaves::{LeafKind, LeafStepper};
use super::memo::Memos;
use super::step::Step;
use super::store::{EMPTY, Id, Quad, Store, opposite};
use super::table::MAX_KEYS;
use super::tree::Root;
use super::writer::Writer;
use crate::engine::Stop;

/// The most nodes in a batch. Each needs five searches at once.
const BATCH: usize = MAX_KEYS / 5;

/// The most in a batch of the lowest level. A thread that comes to help there repeats the whole
/// batch, since nothing is below it to share.
const LOWEST_BATCH: usize = 8;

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
        thread,
        batch_size: (store.budget() / MEMORY_PER_BATCH_NODE).clamp(1, BATCH),
        notes_reuse: store.may_fill_budget(),
        writer: Writer::new(store),
        stepper: leaves.stepper(store),
        leaf_words: vec![0; 4 * BATCH * leaves.words()],
        unfinished: Vec::new(),
        since_stop_check: 0,
        breadth,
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
    thread: usize,
    batch_size: usize,
    /// Only a collection asks which results were used again, and often none is in sight.
    notes_reuse: bool,
    writer: Writer<'a>,
    stepper: Box<dyn LeafStepper + 'a>,
    leaf_words: Vec<u64>,
    unfinished: Vec<Id>,
    since_stop_check: usize,
    breadth: Breadth,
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
        let stamp = self.step.stamp_at(level);
        let memos = Memos::new(self.store.all_nodes(), stamp, self.thread);
        let mut missing = memos.recall(nodes, results, &mut frame.missing);
        if self.notes_reuse {
            memos.note_reuse(nodes);
        }
        if self.thread % 2 == 1 {
            // Going last to first keeps it out of the other threads' way.
            missing.reverse();
        }
        let batch_size = match below {
            [] => self.batch_size.min(LOWEST_BATCH),
            _ => self.batch_size,
        };
        while !missing.is_empty() {
            let batch = memos.claim(nodes, missing, &mut frame.batch[..batch_size]);
            let batch_results = &mut frame.batch_results[..batch.len()];
            let outcome = self.compute(batch, batch_results, level, &mut frame.parts, below);
            match outcome {
                Ok(()) => memos.remember(batch, batch_results),
                Err(Halted) => memos.release(batch),
            }
            if outcome.is_err() || self.must_halt(batch.len()) {
                self.unfinished.extend(nodes);
                return Err(Halted);
            }
            missing = memos.recall_again(nodes, results, missing);
        }
        Ok(())
    }

    fn must_halt(&mut self, computed: usize) -> bool {
        let is_full = computed == self.batch_size;
        // One thread judges for all, and a new verdict needs a new set of threads.
        if self.thread == 0 && self.breadth.count(computed, is_full) {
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
            for (quad, &node) in self.writer.quads().iter_mut().zip(batch) {
                *quad = self.store.children(node);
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

        let (fours, _) = self.writer.quads().as_chunks_mut::<4>();
        let (nines, _) = parts.results[..9 * size].as_chunks::<9>();
        for (four, &[nw, ne, sw, se, n, w, c, e, s]) in fours.iter_mut().zip(nines) {
            *four = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        }
        let quarters = &mut parts.results[..4 * size];
        if self.step.exponent >= level - 2 {
            let four = parts.four[..size].as_flattened_mut();
            self.writer.join(four);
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

        self.writer.quads()[..size].copy_from_slice(quarters.as_chunks().0);
        self.writer.join(results);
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
        let (fives, _) = self.writer.quads().as_chunks_mut::<5>();
        for ((&node, nine), five) in batch.iter().zip(&mut parts.nine).zip(fives) {
            let [nw, ne, sw, se] = children(node);
            nine[..4].copy_from_slice(&[nw, ne, sw, se]);
            let [_, b1, a2, b2] = children(nw);
            let [c1, _, c2, d2] = children(ne);
            let [a3, b3, _, b4] = children(sw);
            let [c3, d3, c4, _] = children(se);
            *five = [
                [b1, c1, b2, c2],
                [a2, b2, a3, b3],
                [b2, c2, b3, c3],
                [c2, d2, c3, d3],
                [b3, c3, b4, c4],
            ];
        }
        // No results are in there yet.
        let between = &mut parts.results[..5 * batch.len()];
        self.writer.join(between);
        for (nine, five) in parts.nine.iter_mut().zip(between.as_chunks::<5>().0) {
            nine[4..].copy_from_slice(five);
        }
    }

    /// Finds the square at the centre of each of the writer's first quads, which are of nodes.
    fn find_centers(&mut self, centers: &mut [Id]) {
        for quad in &mut self.writer.quads()[..centers.len()] {
            for (place, child) in quad.iter_mut().enumerate() {
                *child = self.store.children(*child)[opposite(place)];
            }
        }
        self.writer.join(centers);
    }

    /// The same for quads of leaves, `generations` later.
    fn advance_leaves(&mut self, generations: u32, centers: &mut [Id]) {
        let quads = &self.writer.quads()[..centers.len()];
        for &leaf in quads.as_flattened() {
            self.store.prefetch_leaf(leaf);
        }
        let words = &mut self.leaf_words[..centers.len() * self.store.words_per_leaf()];
        self.stepper
            .advance(quads, generations, self.step.odd, words);
        self.writer.leaves(words, centers);
    }
}
