//! The recursion at the heart of HashLife, shared among threads.
//!
//! Every thread starts at the root and marks the nodes it is working on. One that meets another's
//! mark does the siblings first, and then goes in to help. So there is no queue and nobody waits;
//! at worst a result is worked out twice, and comes out the same.
//!
//! When told to halt, a thread unwinds and notes the nodes it was in the middle of. Their results
//! so far are memoised, so starting again from the root finds its way back at once.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::thread::Builder;

use fearless_simd::dispatch;

use super::store::{EMPTY, Id, LEAF, PLANE_WORDS, Quad, Store, Writer, memo, opposite};
use super::tree::Root;
use crate::board::{LEAF_LEVEL, LEAF_SIDE, MAX_PLANES, Rows};
use crate::engine::Stop;
use crate::engine::kernel::{Kernel, Workspace};

/// Nodes of four leaves fill the kernel's window.
const KERNEL_LEVEL: u8 = LEAF_LEVEL + 1;

const NODES_PER_STOP_CHECK: u32 = 128;

/// One step of `2^exponent` generations.
#[derive(Clone, Copy)]
pub struct Step {
    pub exponent: u8,
    /// Whether it starts at an odd generation, under a rule that cares.
    pub odd: bool,
}

impl Step {
    /// A node can see `2^(level - 2)` generations ahead. Its result for that many holds for every
    /// longer step too.
    fn exponent_at(self, level: u8) -> u8 {
        self.exponent.min(level - 2)
    }

    /// What the [`memo::STEP`] bits of a node of this level hold if its result is for this step.
    fn stamp_at(self, level: u8) -> u64 {
        let length = u64::from(self.exponent_at(level) + 1);
        let parity = u64::from(self.odd) << u8::BITS;
        (length | parity) << memo::STEP.trailing_zeros()
    }
}

pub struct Outcome {
    /// The middle half of the root after the step, unless the threads were halted first.
    pub result: Option<Id>,
    /// The nodes that they were in the middle of.
    pub unfinished: Vec<Id>,
}

/// Works on one step of `root` until it is done, `stop` falls due, or the store needs room.
pub fn evaluate(
    store: &Store,
    kernel: &Kernel,
    root: Root,
    step: Step,
    threads: usize,
    stop: &Stop,
) -> Outcome {
    store.halt.store(false, Relaxed);
    let work = |thread: usize| Evaluator::new(store, kernel, step, stop, thread).run(root);
    std::thread::scope(|scope| {
        let mut helpers = Vec::new();
        for thread in 1..threads {
            // A thread that cannot be started is only help that does not come.
            if let Ok(helper) = Builder::new().spawn_scoped(scope, move || work(thread)) {
                helpers.push(helper);
            }
        }
        let mut outcome = work(0);
        for helper in helpers {
            let theirs = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            outcome.result = outcome.result.or(theirs.result);
            outcome.unfinished.extend(theirs.unfinished);
        }
        outcome
    })
}

/// One thread's walk.
struct Evaluator<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    step: Step,
    stop: &'a Stop,
    /// Takes siblings last to first, to stay out of the other threads' way.
    backwards: bool,
    workspace: Workspace,
    leaf_words: [u64; MAX_PLANES * PLANE_WORDS],
    writer: Writer<'a>,
    unfinished: Vec<Id>,
    computed: u32,
}

impl<'a> Evaluator<'a> {
    fn new(
        store: &'a Store,
        kernel: &'a Kernel,
        step: Step,
        stop: &'a Stop,
        thread: usize,
    ) -> Self {
        Self {
            store,
            kernel,
            step,
            stop,
            backwards: thread % 2 == 1,
            workspace: kernel.workspace(),
            leaf_words: [0; _],
            writer: store.writer(),
            unfinished: Vec::new(),
            computed: 0,
        }
    }

    fn run(mut self, root: Root) -> Outcome {
        let result = self.results([root.id], root.level).map(|[result]| result);
        self.store.halt.store(true, Relaxed);
        Outcome {
            result,
            unfinished: self.unfinished,
        }
    }

    /// The results of sibling nodes, or `None` on a halt.
    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [Id; N], level: u8) -> Option<[Id; N]> {
        let stamp = self.step.stamp_at(level);
        let mut results = [EMPTY; N];
        // A bit for each node with no result yet. Which those are is too random to branch on.
        let mut missing = 0_u32;
        for at in 0..N {
            let shared = self.store.memo(nodes[at]);
            let word = shared.load(Acquire);
            let known = word & memo::STEP == stamp;
            results[at] = word as Id;
            missing |= u32::from(!known & (nodes[at] != EMPTY)) << at;
            if known && word & memo::REUSED == 0 {
                shared.store(word | memo::REUSED, Release);
            }
        }
        if missing != 0 && self.fill_in(&nodes, &mut results, missing, level).is_none() {
            self.unfinished.extend(nodes);
            return None;
        }
        Some(results)
    }

    /// Works out the `missing` results: first those that no other thread is busy with, then the rest.
    fn fill_in(
        &mut self,
        nodes: &[Id],
        results: &mut [Id],
        mut missing: u32,
        level: u8,
    ) -> Option<()> {
        let stamp = self.step.stamp_at(level);
        for helping in [false, true] {
            let mut to_do = missing;
            missing = 0;
            while to_do != 0 {
                let at = self.first_of(to_do);
                to_do &= !(1 << at);
                let shared = self.store.memo(nodes[at]);
                let word = shared.load(Acquire);
                if word & memo::STEP == stamp {
                    results[at] = word as Id;
                } else if word & memo::BUSY != 0 && !helping {
                    missing |= 1 << at;
                } else {
                    if word & memo::BUSY == 0 {
                        shared.store(memo::BUSY, Relaxed);
                    }
                    if to_do != 0 && level > KERNEL_LEVEL {
                        // The next sibling's searches arrive while this one is worked out.
                        let next = nodes[self.first_of(to_do)];
                        for quad in self.between(self.store.children(next)) {
                            self.store.prefetch_join(quad);
                        }
                    }
                    let Some(result) = self.compute(nodes[at], level) else {
                        let _ = shared.compare_exchange(memo::BUSY, 0, Relaxed, Relaxed);
                        return None;
                    };
                    shared.store(stamp | u64::from(result), Release);
                    results[at] = result;
                    if self.must_halt() {
                        return None;
                    }
                }
            }
        }
        Some(())
    }

    /// The sibling that this thread takes first from a set of bits.
    fn first_of(&self, siblings: u32) -> usize {
        if self.backwards {
            siblings.ilog2() as usize
        } else {
            siblings.trailing_zeros() as usize
        }
    }

    fn must_halt(&mut self) -> bool {
        self.computed = self.computed.wrapping_add(1);
        if self.computed.is_multiple_of(NODES_PER_STOP_CHECK) && self.stop.is_due() {
            self.store.halt.store(true, Relaxed);
        }
        self.store.halt.load(Relaxed)
    }

    /// Advances nine overlapping squares of half the side, then the four that their results make.
    ///
    /// ```text
    /// nw  n  ne
    ///  w  c  e    ->   2 × 2   ->   the centre
    /// sw  s  se
    /// ```
    fn compute(&mut self, node: Id, level: u8) -> Option<Id> {
        let store = self.store;
        let [nw, ne, sw, se] = store.children(node);
        if level == KERNEL_LEVEL {
            return Some(self.advance_leaves([nw, ne, sw, se], 1 << self.step.exponent_at(level)));
        }
        if store.halt.load(Relaxed) {
            return None;
        }
        let [n, w, c, e, s] = self.writer.join(self.between([nw, ne, sw, se]));
        let nine = [nw, n, ne, w, c, e, sw, s, se];
        let [nw, n, ne, w, c, e, sw, s, se] = self.results(nine, level - 1)?;
        let quads = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        let quarters = if self.step.exponent >= level - 2 {
            let four = self.writer.join(quads);
            let Some(later) = self.results(four, level - 1) else {
                self.unfinished.extend(nine);
                return None;
            };
            later
        } else if level == KERNEL_LEVEL + 1 {
            // The nine have taken the whole step, so only the centres of the four are wanted.
            quads.map(|leaves| self.advance_leaves(leaves, 0))
        } else {
            self.writer.join(quads.map(|quad| self.center(quad)))
        };
        let [result] = self.writer.join([quarters]);
        Some(result)
    }

    /// The children of the square at the centre of these four.
    #[inline(always)]
    fn center(&self, quad: Quad) -> Quad {
        std::array::from_fn(|place| self.store.children(quad[place])[opposite(place)])
    }

    /// The children of the five squares that overlap these four: north, west, centre, east, south.
    ///
    /// The sixteen grandchildren are named by column and row:
    ///
    /// ```text
    /// a1 b1 | c1 d1
    /// a2 b2 | c2 d2
    /// ------+------
    /// a3 b3 | c3 d3
    /// a4 b4 | c4 d4
    /// ```
    #[inline(always)]
    fn between(&self, [nw, ne, sw, se]: Quad) -> [Quad; 5] {
        let [_, b1, a2, b2] = self.store.children(nw);
        let [c1, _, c2, d2] = self.store.children(ne);
        let [a3, b3, _, b4] = self.store.children(sw);
        let [c3, d3, c4, _] = self.store.children(se);
        [
            [b1, c1, b2, c2],
            [a2, b2, a3, b3],
            [b2, c2, b3, c3],
            [c2, d2, c3, d3],
            [b3, c3, b4, c4],
        ]
    }

    /// The leaf at the centre of four, `generations` later.
    fn advance_leaves(&mut self, leaves: Quad, generations: u32) -> Id {
        if leaves == [EMPTY; 4] {
            return EMPTY;
        }
        for leaf in leaves {
            self.store.leaves.prefetch_record(leaf & !LEAF);
        }
        dispatch!(self.kernel.level, _simd => self.advance_leaves_inline(leaves, generations))
    }

    #[inline(always)]
    fn advance_leaves_inline(&mut self, [nw, ne, sw, se]: Quad, generations: u32) -> Id {
        const MARGIN: usize = LEAF_SIDE / 2;
        let store = self.store;
        // Plain loops, since `array::from_fn` is not always inlined, and then runs without SIMD.
        for (plane, window) in self.workspace.planes.iter_mut().enumerate() {
            let (halves, _) = window.rows.as_chunks_mut::<LEAF_SIDE>();
            for (half, [west, east]) in halves.iter_mut().zip([[nw, ne], [sw, se]]) {
                let west = &store.rows(west)[plane];
                let east = &store.rows(east)[plane];
                for y in 0..LEAF_SIDE {
                    half[y] = u64::from(west[y]) | (u64::from(east[y]) << LEAF_SIDE);
                }
            }
        }
        if generations > 0 {
            self.kernel
                .advance(&mut self.workspace, generations, self.step.odd);
        }
        let planes: &mut [Rows] = bytemuck::cast_slice_mut(&mut self.leaf_words);
        for (rows, window) in planes.iter_mut().zip(&self.workspace.planes) {
            for (row, wide) in rows.iter_mut().zip(&window.rows[MARGIN..]) {
                *row = (wide >> MARGIN) as u32;
            }
        }
        // With a length that the compiler knows, the two-state case becomes straight-line SIMD.
        match store.planes {
            1 => self.writer.leaf(&self.leaf_words[..PLANE_WORDS]),
            planes => self.writer.leaf(&self.leaf_words[..planes * PLANE_WORDS]),
        }
    }
}
