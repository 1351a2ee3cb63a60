//! The recursion at the heart of HashLife, shared among threads.
//!
//! Every thread starts at the root and marks the nodes it is working on. One that meets another's
//! mark does the siblings first, and then goes in to help. So there is no queue and nobody waits;
//! at worst a result is worked out twice, and comes out the same.
//!
//! When told to halt, a thread unwinds and notes the nodes it was in the middle of. Their results
//! so far are memoised, so starting again from the root finds its way back at once.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use fearless_simd::dispatch;

use super::store::{EMPTY, Id, LEAF, PLANE_WORDS, Quad, Spares, Store, memo};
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

    fn stamp_at(self, level: u8) -> u64 {
        (u64::from(self.exponent_at(level) + 1) | u64::from(self.odd) << 8) << 32
    }
}

/// What a thread hands back.
pub struct Outcome {
    pub result: Option<Id>,
    pub unfinished: Vec<Id>,
    pub spares: Spares,
}

pub struct Evaluator<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    step: Step,
    stop: &'a Stop,
    /// Takes siblings last to first, to stay out of the other threads' way.
    backwards: bool,
    workspace: Workspace,
    leaf_words: [u64; MAX_PLANES * PLANE_WORDS],
    spares: Spares,
    unfinished: Vec<Id>,
    computed: u32,
}

impl<'a> Evaluator<'a> {
    pub fn new(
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
            spares: Spares::default(),
            unfinished: Vec::new(),
            computed: 0,
        }
    }

    pub fn run(mut self, root: Id, level: u8) -> Outcome {
        let result = self.results([root], level).map(|[result]| result);
        self.store.halt.store(true, Relaxed);
        Outcome {
            result,
            unfinished: self.unfinished,
            spares: self.spares,
        }
    }

    /// The results of sibling nodes, or `None` on a halt.
    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [Id; N], level: u8) -> Option<[Id; N]> {
        let stamp = self.step.stamp_at(level);
        let mut results = [EMPTY; N];
        let mut missing = 0_u32;
        for at in 0..N {
            let word = self.store.memo(nodes[at]).load(Acquire);
            let known = word & memo::STEP == stamp;
            results[at] = word as Id;
            missing |= u32::from(!known & (nodes[at] != EMPTY)) << at;
            if known && word & memo::REUSED == 0 {
                self.store
                    .memo(nodes[at])
                    .store(word | memo::REUSED, Release);
            }
        }
        if missing != 0 && self.fill_in(&nodes, &mut results, missing, level).is_none() {
            self.unfinished.extend(nodes);
            return None;
        }
        Some(results)
    }

    fn fill_in(
        &mut self,
        nodes: &[Id],
        results: &mut [Id],
        mut missing: u32,
        level: u8,
    ) -> Option<()> {
        let stamp = self.step.stamp_at(level);
        for helping in [false, true] {
            let mut turn = std::mem::take(&mut missing);
            while turn != 0 {
                let at = self.first_of(turn);
                turn &= !(1 << at);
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
                    if turn != 0 && level > KERNEL_LEVEL {
                        // The next sibling's searches arrive while this one is worked out.
                        for quad in self.between(self.store.children(nodes[self.first_of(turn)])) {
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
        (if self.backwards {
            siblings.ilog2()
        } else {
            siblings.trailing_zeros()
        }) as usize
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
        let [n, w, middle, e, s] = store.join(self.between([nw, ne, sw, se]), &mut self.spares);
        let nine = [nw, n, ne, w, middle, e, sw, s, se];
        let r = self.results(nine, level - 1)?;
        let quad = |at: usize| [r[at], r[at + 1], r[at + 3], r[at + 4]];
        let quads = [quad(0), quad(1), quad(3), quad(4)];
        let quarters = if self.step.exponent >= level - 2 {
            let four = store.join(quads, &mut self.spares);
            let later = self.results(four, level - 1);
            if later.is_none() {
                self.unfinished.extend(nine);
            }
            later?
        } else if level == KERNEL_LEVEL + 1 {
            quads.map(|leaves| self.advance_leaves(leaves, 0))
        } else {
            let centers =
                quads.map(|quad| std::array::from_fn(|at| store.children(quad[at])[3 - at]));
            store.join(centers, &mut self.spares)
        };
        Some(store.join([quarters], &mut self.spares)[0])
    }

    /// The children of the five squares that overlap these four: north, west, centre, east, south.
    #[inline(always)]
    fn between(&self, [nw, ne, sw, se]: Quad) -> [Quad; 5] {
        let store = self.store;
        let (a, b, c, d) = (
            store.children(nw),
            store.children(ne),
            store.children(sw),
            store.children(se),
        );
        [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]
    }

    /// The leaf at the centre of four, `generations` later.
    fn advance_leaves(&mut self, leaves: Quad, generations: u32) -> Id {
        if leaves == [EMPTY; 4] {
            return EMPTY;
        }
        leaves
            .iter()
            .for_each(|leaf| self.store.leaves.prefetch_record(leaf & !LEAF));
        dispatch!(self.kernel.level, _simd => self.advance_leaves_inline(leaves, generations))
    }

    #[inline(always)]
    fn advance_leaves_inline(&mut self, [nw, ne, sw, se]: Quad, generations: u32) -> Id {
        let store = self.store;
        for (plane, window) in self.workspace.planes.iter_mut().enumerate() {
            for (half, (west, east)) in window
                .0
                .as_chunks_mut::<LEAF_SIDE>()
                .0
                .iter_mut()
                .zip([(nw, ne), (sw, se)])
            {
                let (west, east) = (&store.rows(west)[plane], &store.rows(east)[plane]);
                *half = std::array::from_fn(|y| u64::from(west[y]) | u64::from(east[y]) << 32);
            }
        }
        if generations > 0 {
            self.kernel
                .advance(&mut self.workspace, generations, self.step.odd);
        }
        let planes: &mut [Rows] = bytemuck::cast_slice_mut(&mut self.leaf_words);
        for (rows, window) in planes.iter_mut().zip(&self.workspace.planes) {
            *rows =
                std::array::from_fn(|y| (window.0[y + LEAF_SIDE / 2] >> (LEAF_SIDE / 2)) as u32);
        }
        // With a length that the compiler knows, the two-state case becomes straight-line SIMD.
        match store.planes {
            1 => store.leaf(&self.leaf_words[..PLANE_WORDS], &mut self.spares),
            planes => store.leaf(&self.leaf_words[..planes * PLANE_WORDS], &mut self.spares),
        }
    }
}
