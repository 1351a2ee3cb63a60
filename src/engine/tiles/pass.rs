//! One pass over the waking tiles: gather a window, advance it, and wake whoever saw a change.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use foldhash::HashMap;
use rayon::prelude::*;

use super::field::{
    Cells, Field, HALO, NOWHERE, OWN_BITS, SIDE, Tile, as_cells, as_cells_mut, set_bits,
};
use crate::engine::kernel::lanes::{Vector, lanes, read, write};
use crate::engine::kernel::{Kernel, Window, Workspace};
use crate::geometry::{NEIGHBOR_OFFSETS, Point};
use crate::prefetch::prefetch;

/// A thread with no more tiles than this finds them in its own cache, and need not prefetch.
const TILES_IN_CACHE: usize = 100;

/// What one pass computes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stride {
    pub generations: u32,
    /// Whether it starts at an odd generation, under a rule that cares.
    pub odd: bool,
}

/// One share's scratch space and findings. The alignment keeps threads off each other's cache lines.
#[repr(align(128))]
pub struct Worker {
    workspace: Workspace,
    /// The tiles to compute, counted from the first of the share.
    queue: Vec<usize>,
    awake: Vec<u64>,
    wanted: Vec<Point>,
}

impl Worker {
    pub fn new(kernel: &Kernel) -> Self {
        Self {
            workspace: kernel.workspace(),
            queue: Vec::new(),
            awake: Vec::new(),
            wanted: Vec::new(),
        }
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
pub fn run(
    field: &mut Field,
    kernel: &Kernel,
    stride: Stride,
    awake: usize,
    workers: &mut [Worker],
) {
    let [present, next] = &mut field.buffers;
    let planes = field.planes;
    let pass = Pass {
        tiles: &field.tiles,
        index: &field.index,
        cells: as_cells(present),
        planes,
        kernel,
        stride,
    };
    let mut next = as_cells_mut(next);
    workers
        .iter_mut()
        .for_each(|worker| worker.awake.resize(field.awake.len(), 0));
    if let [worker] = workers {
        pass.compute(Share {
            first_tile: 0,
            awake: &field.awake,
            next,
            worker,
        });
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
            shares.push(Share {
                first_tile: start * 64,
                awake: &field.awake[start..end],
                next: own,
                worker,
            });
        }
        shares
            .into_par_iter()
            .with_max_len(1)
            .for_each(|share| pass.compute(share));
    }
    field.buffers.swap(0, 1);
    for (touched, awake) in field.touched.iter_mut().zip(&mut field.awake) {
        *touched |= std::mem::take(awake);
    }
    for worker in workers {
        field
            .awake
            .iter_mut()
            .zip(&mut worker.awake)
            .for_each(|(all, own)| *all |= std::mem::take(own));
        field.wanted.append(&mut worker.wanted);
    }
    field.awake[0] &= !(1 << NOWHERE);
}

impl Pass<'_> {
    fn compute(&self, share: Share<'_>) {
        dispatch!(self.kernel.level, simd => self.compute_with(simd, share));
    }

    #[inline(always)]
    fn compute_with<S: Simd>(
        &self,
        simd: S,
        Share {
            first_tile,
            awake,
            next,
            worker,
        }: Share<'_>,
    ) {
        let mut queue = std::mem::take(&mut worker.queue);
        queue.clear();
        for (word, &bits) in awake.iter().enumerate() {
            queue.extend(set_bits(bits).map(|bit| word * 64 + bit));
        }
        for (turn, &offset) in queue.iter().enumerate() {
            let (id, tile) = (first_tile + offset, &self.tiles[first_tile + offset]);
            for (plane, window) in worker.workspace.planes.iter_mut().enumerate() {
                self.gather(simd, id, tile, plane, window);
            }
            if let Some(&coming) = queue.get(turn + 1).filter(|_| queue.len() > TILES_IN_CACHE) {
                self.prefetch(first_tile + coming, &next[coming * self.planes]);
            }
            match &tile.seam {
                None => self.kernel.advance(
                    &mut worker.workspace,
                    self.stride.generations,
                    self.stride.odd,
                ),
                Some(seam) => {
                    seam.advance(self.kernel, &mut worker.workspace, self.stride, |key| {
                        let source = self.index.get(&key).copied().unwrap_or(NOWHERE);
                        &self.cells[source as usize * self.planes..][..self.planes]
                    })
                }
            }
            let mut changes = Changes::default();
            for (plane, window) in worker.workspace.planes.iter().enumerate() {
                changes.add(keep_middle(
                    simd,
                    window,
                    &self.cells[id * self.planes + plane],
                    &mut next[offset * self.planes + plane],
                ));
            }
            wake_around(id, tile, changes, worker);
            if let Some(seam) = tile.seam.as_ref().filter(|_| changes.all != 0) {
                for key in seam.partners() {
                    match self.index.get(&key) {
                        Some(&partner) => {
                            worker.awake[partner as usize / 64] |= 1 << (partner % 64)
                        }
                        None => worker.wanted.push(key),
                    }
                }
            }
        }
        worker.queue = queue;
    }

    #[inline(always)]
    fn rows(&self, tile: u32, plane: usize) -> &[u64; SIDE] {
        &self.cells[tile as usize * self.planes + plane].0
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, id: usize, tile: &Tile, plane: usize, window: &mut Window) {
        let [nw, n, ne, w, e, sw, s, se] = tile.neighbors;
        let (top, rest) = window.0.split_at_mut(HALO);
        let (middle, bottom) = rest.split_at_mut(SIDE);
        self.join(simd, [nw, n, ne], plane, SIDE - HALO, top);
        self.join(simd, [w, id as u32, e], plane, 0, middle);
        self.join(simd, [sw, s, se], plane, 0, bottom);
    }

    /// Fills `rows` from three tiles side by side, starting at their row `from`.
    #[inline(always)]
    fn join<S: Simd>(
        &self,
        simd: S,
        [west, middle, east]: [u32; 3],
        plane: usize,
        from: usize,
        rows: &mut [u64],
    ) {
        let (west, middle, east) = (
            &self.rows(west, plane)[from..],
            &self.rows(middle, plane)[from..],
            &self.rows(east, plane)[from..],
        );
        for at in 0..rows.len() / lanes::<S>() {
            write::<S>(
                read(simd, west, at) >> SIDE as u32
                    | read(simd, middle, at)
                    | read(simd, east, at) << SIDE as u32,
                rows,
                at,
            );
        }
    }

    /// Fetches what the next tile needs and the last few will not have, while the kernel works.
    #[inline(always)]
    fn prefetch(&self, id: usize, output: &Cells) {
        let [_, n, ne, w, e, sw, s, se] = self.tiles[id].neighbors;
        for y in (0..SIDE).step_by(8) {
            prefetch(&self.rows(w, 0)[y]);
            prefetch(&self.rows(id as u32, 0)[y]);
            prefetch(&self.rows(e, 0)[y]);
            prefetch(&output.0[y]);
        }
        for (tile, y) in [
            (n, SIDE - HALO),
            (ne, SIDE - HALO),
            (sw, 0),
            (s, 0),
            (se, 0),
        ] {
            prefetch(&self.rows(tile, 0)[y]);
        }
    }
}

/// Copies a tile's own cells out of its window, and says where they differ from the old ones.
#[inline(always)]
fn keep_middle<S: Simd>(simd: S, window: &Window, old: &Cells, new: &mut Cells) -> Changes {
    let [mut top, mut all, mut bottom] = [Vector::<S>::splat(simd, 0); 3];
    for at in 0..SIDE / lanes::<S>() {
        let rows = read(simd, &window.0[HALO..], at) & OWN_BITS;
        let changed = rows ^ read(simd, &old.0, at);
        write::<S>(rows, &mut new.0, at);
        all |= changed;
        match at * lanes::<S>() {
            y if y < HALO => top |= changed,
            y if y >= SIDE - HALO => bottom |= changed,
            _ => {}
        }
    }
    Changes {
        top: union(top.as_slice()),
        all: union(all.as_slice()),
        bottom: union(bottom.as_slice()),
    }
}

#[inline(always)]
fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |all, row| all | row)
}

/// Without a branch, since which sides change is all but random.
#[inline(always)]
fn wake_around(id: usize, tile: &Tile, changes: Changes, worker: &mut Worker) {
    let (directions, mut missing) = (changes.directions(), 0);
    worker.awake[id / 64] |= u64::from(changes.all != 0) << (id % 64);
    for (direction, &neighbor) in tile.neighbors.iter().enumerate() {
        worker.awake[neighbor as usize / 64] |= (directions >> direction & 1) << (neighbor % 64);
        missing |= u64::from(neighbor == NOWHERE) << direction;
    }
    for direction in set_bits(directions & missing) {
        if tile
            .seam
            .as_ref()
            .is_none_or(|seam| seam.has_neighbor(direction))
        {
            worker.wanted.push(tile.key + NEIGHBOR_OFFSETS[direction]);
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
    /// The change from an empty tile to these cells.
    pub fn of(Cells(rows): &Cells) -> Self {
        Self {
            top: union(&rows[..HALO]),
            all: union(rows),
            bottom: union(&rows[SIDE - HALO..]),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        *self = Self {
            top: self.top | other.top,
            all: self.all | other.all,
            bottom: self.bottom | other.bottom,
        };
    }

    /// A bit for each neighbour whose window holds a change, in the order of [`NEIGHBOR_OFFSETS`].
    #[inline(always)]
    pub fn directions(self) -> u64 {
        const WEST: u64 = ((1 << HALO) - 1) << HALO;
        const EAST: u64 = ((1 << HALO) - 1) << SIDE;
        let Self { top, all, bottom } = self;
        let zones = [
            top & WEST,
            top,
            top & EAST,
            all & WEST,
            all & EAST,
            bottom & WEST,
            bottom,
            bottom & EAST,
        ];
        zones
            .iter()
            .rev()
            .fold(0, |bits, &zone| bits << 1 | u64::from(zone != 0))
    }
}
