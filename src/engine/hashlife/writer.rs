//! Finding and adding squares in batches, while other threads do the same.

use fearless_simd::{Level, Simd, dispatch};

use super::read_line::read_line;
use super::store::{EMPTY, Id, LEAF, Quad, Store};
use super::table::{self, Batch, Leaves, MAX_KEYS, Nodes};

/// Lets one of several threads add to the store. It sets [`Store::halt`] when room runs short.
pub struct Writer<'a> {
    store: &'a Store,
    nodes: table::Writer<'a, Nodes>,
    leaves: table::Writer<'a, Leaves>,
    level: Level,
    batch: Batch,
}

impl<'a> Writer<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self {
            store,
            nodes: store.nodes.writer(),
            leaves: store.leaves.writer(),
            level: crate::simd::level(),
            batch: Batch::default(),
        }
    }

    /// The children of the nodes that [`Self::join`] is to find.
    #[inline(always)]
    pub fn quads(&mut self) -> &mut [Quad; MAX_KEYS] {
        bytemuck::cast_mut(&mut self.batch.keys)
    }

    /// Finds the nodes that the first of the quads make, one for each of `ids`.
    #[inline(always)]
    pub fn join(&mut self, ids: &mut [Id]) {
        dispatch!(self.level, simd => self.join_with(simd, ids));
    }

    /// Finds the leaves with these words, which lie end to end.
    pub fn leaves(&mut self, words: &[u64], ids: &mut [Id]) {
        dispatch!(self.level, simd => self.leaves_with(simd, words, ids));
    }

    #[inline(always)]
    fn join_with(&mut self, simd: impl Simd, ids: &mut [Id]) {
        self.nodes.intern_all(
            &mut self.batch,
            ids,
            #[inline(always)]
            |line| read_line(simd, line),
            || self.store.halt_if_full(),
        );
    }

    #[inline(always)]
    fn leaves_with(&mut self, simd: impl Simd, words: &[u64], ids: &mut [Id]) {
        self.leaves.intern_all(
            words,
            ids,
            &mut self.batch,
            #[inline(always)]
            |line| read_line(simd, line),
            || self.store.halt_if_full(),
        );
        for id in ids {
            if *id != EMPTY {
                *id |= LEAF;
            }
        }
    }
}
