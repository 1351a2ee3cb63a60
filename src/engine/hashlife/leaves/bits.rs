//! Leaves of 32×32 cells in bit planes, like a board's. Four of them fill the kernel's window.

use fearless_simd::dispatch;

use super::{LeafKind, LeafStepper};
use crate::board::{LEAF_LEVEL, LEAF_SIDE, MAX_PLANES, Rows};
use crate::engine::EngineError;
use crate::engine::hashlife::store::{Id, Quad, Store};
use crate::engine::kernel::{Kernel, LEAF_MARGIN, Workspace};
use crate::rule::Rule;

const PLANE_WORDS: usize = size_of::<Rows>() / size_of::<u64>();

pub struct BitLeaves {
    kernel: Kernel,
    planes: usize,
}

impl BitLeaves {
    pub fn new(rule: &Rule) -> Self {
        Self {
            kernel: Kernel::new(rule, crate::simd::level()),
            planes: rule.planes(),
        }
    }
}

impl LeafKind for BitLeaves {
    fn level(&self) -> u8 {
        LEAF_LEVEL
    }

    fn words(&self) -> usize {
        self.planes * PLANE_WORDS
    }

    fn import(&self, store: &mut Store, planes: &[Rows]) -> Result<Id, EngineError> {
        let mut words = [0_u64; MAX_PLANES * PLANE_WORDS];
        bytemuck::cast_slice_mut(&mut words)[..planes.len()].copy_from_slice(planes);
        store.leaf(&words[..self.words()])
    }

    fn export(&self, store: &Store, leaf: Id, plane: usize) -> Rows {
        *rows(store, leaf, plane)
    }

    fn stepper<'a>(&'a self, store: &'a Store) -> Box<dyn LeafStepper + 'a> {
        Box::new(Stepper {
            store,
            kernel: &self.kernel,
            workspace: self.kernel.workspace(),
        })
    }
}

#[inline(always)]
fn rows(store: &Store, leaf: Id, plane: usize) -> &Rows {
    &bytemuck::cast_slice(store.leaf_words(leaf))[plane]
}

struct Stepper<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    workspace: Workspace,
}

impl LeafStepper for Stepper<'_> {
    fn advance(&mut self, quads: &[Quad], generations: u32, odd: bool, words: &mut [u64]) {
        let planes: &mut [Rows] = bytemuck::cast_slice_mut(words);
        let window = |place: usize| quads[place].map(|leaf| rows(self.store, leaf, 0));
        let folded = self.kernel.advance_folded(window, generations, planes);
        let centers = planes.chunks_exact_mut(self.workspace.planes.len());
        for (&quad, center) in quads.iter().zip(centers).skip(folded) {
            dispatch!(self.kernel.level, _simd => self.fill_window(quad));
            if generations > 0 {
                self.kernel.advance(&mut self.workspace, generations, odd);
            }
            dispatch!(self.kernel.level, _simd => self.take_center(center));
        }
    }
}

// Plain loops, since `array::from_fn` is not always inlined, and then runs without SIMD.
impl Stepper<'_> {
    #[inline(always)]
    fn fill_window(&mut self, [nw, ne, sw, se]: Quad) {
        for (plane, window) in self.workspace.planes.iter_mut().enumerate() {
            let (halves, _) = window.rows.as_chunks_mut::<LEAF_SIDE>();
            for (half, [west, east]) in halves.iter_mut().zip([[nw, ne], [sw, se]]) {
                let west = rows(self.store, west, plane);
                let east = rows(self.store, east, plane);
                for y in 0..LEAF_SIDE {
                    half[y] = u64::from(west[y]) | (u64::from(east[y]) << LEAF_SIDE);
                }
            }
        }
    }

    #[inline(always)]
    fn take_center(&self, planes: &mut [Rows]) {
        for (rows, window) in planes.iter_mut().zip(&self.workspace.planes) {
            for (row, wide) in rows.iter_mut().zip(&window.rows[LEAF_MARGIN..]) {
                *row = (wide >> LEAF_MARGIN) as u32;
            }
        }
    }
}
