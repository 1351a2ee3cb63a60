//! One pass over the waking tiles: gather a window, advance it, and wake whoever saw a change.

use fearless_simd::dispatch;
use foldhash::HashMap;
use rayon::prelude::*;

use super::field::{Cells, Field, HALO, NOWHERE, OWN_BITS, SIDE, Tile, as_cells, as_cells_mut, set_bits};
use crate::board::{NEIGHBOR_OFFSETS, Point};
use crate::engine::kernel::{Kernel, Window, Workspace};

/// What one pass computes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stride {
    pub generations: u32,
    /// Whether it starts at an odd generation, under a rule that cares.
    pub odd: bool,
}

/// One thread's scratch space and findings. The alignment keeps threads off each other's cache lines.
#[repr(align(128))]
pub struct Worker {
    workspace: Workspace,
    awake: Vec<u64>,
    wanted: Vec<Point>,
}

impl Worker {
    pub fn new(kernel: &Kernel) -> Self {
        Self { workspace: kernel.workspace(), awake: Vec::new(), wanted: Vec::new() }
    }
}

/// What every thread reads.
struct Pass<'a> {
    tiles: &'a [Tile],
    index: &'a HashMap<Point, u32>,
    cells: &'a [Cells],
    planes: usize,
    kernel: &'a Kernel,
    stride: Stride,
}

/// A run of tiles that one thread computes.
struct Share<'a> {
    first_tile: usize,
    awake: &'a [u64],
    next: &'a mut [Cells],
    worker: &'a mut Worker,
}

/// Advances the `awake` waking tiles, shared evenly among the workers.
pub fn run(field: &mut Field, kernel: &Kernel, stride: Stride, awake: usize, workers: &mut [Worker]) {
    let [present, next] = &mut field.buffers;
    let planes = field.planes;
    let pass = Pass { tiles: &field.tiles, index: &field.index, cells: as_cells(present), planes, kernel, stride };
    let mut next = as_cells_mut(next);
    workers.iter_mut().for_each(|worker| worker.awake.resize(field.awake.len(), 0));
    if let [worker] = workers {
        pass.compute(Share { first_tile: 0, awake: &field.awake, next, worker });
    } else {
        let (parts, mut end, mut dealt) = (workers.len(), 0, 0);
        let mut shares = Vec::with_capacity(parts);
        for (part, worker) in workers.iter_mut().enumerate() {
            let start = end;
            while let Some(count) = field.awake.get(end).map(|word| word.count_ones() as usize)
                && dealt + count / 2 <= awake * (part + 1) / parts
            {
                (end, dealt) = (end + 1, dealt + count);
            }
            let own;
            (own, next) = next.split_at_mut(((end - start) * 64 * planes).min(next.len()));
            shares.push(Share { first_tile: start * 64, awake: &field.awake[start..end], next: own, worker });
        }
        shares.into_par_iter().for_each(|share| pass.compute(share));
    }
    field.buffers.swap(0, 1);
    for (touched, awake) in field.touched.iter_mut().zip(&mut field.awake) {
        *touched |= std::mem::take(awake);
    }
    for worker in workers {
        field.awake.iter_mut().zip(&mut worker.awake).for_each(|(all, own)| *all |= std::mem::take(own));
        field.wanted.append(&mut worker.wanted);
    }
    field.awake[0] &= !(1 << NOWHERE);
}

impl Pass<'_> {
    fn compute(&self, share: Share<'_>) {
        // Plain loops, compiled once for each instruction set.
        dispatch!(self.kernel.level, _simd => self.compute_inline(share));
    }

    #[inline(always)]
    fn compute_inline(&self, Share { first_tile, awake, next, worker }: Share<'_>) {
        for (word, &bits) in awake.iter().enumerate() {
            for bit in set_bits(bits) {
                let offset = word * 64 + bit;
                let (id, tile) = (first_tile + offset, &self.tiles[first_tile + offset]);
                for (plane, window) in worker.workspace.planes.iter_mut().enumerate() {
                    self.gather(id, tile, plane, window);
                }
                match &tile.seam {
                    None => self.kernel.advance(&mut worker.workspace, self.stride.generations, self.stride.odd),
                    Some(seam) => seam.advance(self.kernel, &mut worker.workspace, self.stride, |key| {
                        let source = self.index.get(&key).copied().unwrap_or(NOWHERE);
                        &self.cells[source as usize * self.planes..][..self.planes]
                    }),
                }
                let mut changes = Changes::default();
                for (plane, window) in worker.workspace.planes.iter().enumerate() {
                    let (old, new) = (&self.cells[id * self.planes + plane], &mut next[offset * self.planes + plane]);
                    for y in 0..SIDE {
                        new.0[y] = window.0[y + HALO] & OWN_BITS;
                    }
                    changes.add(old, new);
                }
                if changes.all != 0 {
                    self.wake_around(id, tile, changes, worker);
                }
            }
        }
    }

    #[inline(always)]
    fn gather(&self, id: usize, tile: &Tile, plane: usize, window: &mut Window) {
        let of = |tile: u32| &self.cells[tile as usize * self.planes + plane].0;
        let [nw, n, ne, w, e, sw, s, se] = tile.neighbors;
        let (nw, n, ne, w, own, e, sw, s, se) =
            (of(nw), of(n), of(ne), of(w), of(id as u32), of(e), of(sw), of(s), of(se));
        let join = |west: u64, middle: u64, east: u64| west >> SIDE | middle | east << SIDE;
        for y in 0..HALO {
            window.0[y] = join(nw[SIDE - HALO + y], n[SIDE - HALO + y], ne[SIDE - HALO + y]);
        }
        for y in 0..SIDE {
            window.0[HALO + y] = join(w[y], own[y], e[y]);
        }
        for y in 0..HALO {
            window.0[HALO + SIDE + y] = join(sw[y], s[y], se[y]);
        }
    }

    #[inline(always)]
    fn wake_around(&self, id: usize, tile: &Tile, changes: Changes, worker: &mut Worker) {
        worker.awake[id / 64] |= 1 << (id % 64);
        for direction in set_bits(changes.directions()) {
            match tile.neighbors[direction % 8] {
                NOWHERE if tile.seam.as_ref().is_some_and(|seam| !seam.has_neighbor(direction)) => {}
                NOWHERE => worker.wanted.push(tile.key + NEIGHBOR_OFFSETS[direction]),
                neighbor => worker.awake[neighbor as usize / 64] |= 1 << (neighbor % 64),
            }
        }
        for key in tile.seam.iter().flat_map(|seam| seam.partners()) {
            match self.index.get(&key) {
                Some(&partner) => worker.awake[partner as usize / 64] |= 1 << (partner % 64),
                None => worker.wanted.push(key),
            }
        }
    }
}

/// The columns in which a tile changed: anywhere, and in the halos of the tiles above and below.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    top: u64,
    all: u64,
    bottom: u64,
}

impl Changes {
    #[inline(always)]
    pub fn add(&mut self, old: &Cells, new: &Cells) {
        let mut rows = [0; HALO];
        for y in 0..SIDE {
            rows[y % HALO] |= old.0[y] ^ new.0[y];
        }
        for (y, row) in rows.into_iter().enumerate() {
            self.top |= old.0[y] ^ new.0[y];
            self.all |= row;
            self.bottom |= old.0[SIDE - HALO + y] ^ new.0[SIDE - HALO + y];
        }
    }

    /// A bit for each neighbour whose window holds a change, in the order of [`NEIGHBOR_OFFSETS`].
    #[inline(always)]
    pub fn directions(self) -> u64 {
        const WEST: u64 = ((1 << HALO) - 1) << HALO;
        const EAST: u64 = ((1 << HALO) - 1) << SIDE;
        let Self { top, all, bottom } = self;
        let zones = [top & WEST, top, top & EAST, all & WEST, all & EAST, bottom & WEST, bottom, bottom & EAST];
        zones.iter().rev().fold(0, |bits, &zone| bits << 1 | u64::from(zone != 0))
    }
}
