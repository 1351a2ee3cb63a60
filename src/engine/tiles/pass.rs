//! One pass over the waking tiles: gather a window, advance it, and wake whoever saw a change.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use foldhash::HashMap;
use rayon::prelude::*;

use super::field::{Field, NOWHERE, Tile};
use super::shape::{Cells, Changes, HALO, OWN_BITS, SIDE, Stride, union};
use super::storage::Storage;
use super::tile_set::{TileSet, WORD_BITS, set_bits};
use crate::engine::kernel::lanes::{Vector, lanes, read, write};
use crate::engine::kernel::{Kernel, Window, Workspace};
use crate::geometry::{NEIGHBOR_OFFSETS, Point};
use crate::prefetch::prefetch;

/// A thread with no more tiles than this finds them in its own cache, and need not prefetch.
const TILES_IN_CACHE: usize = 100;

const ROWS_PER_CACHE_LINE: usize = 8;

/// One share's scratch space and findings. The alignment keeps threads off each other's cache lines.
#[repr(align(128))]
pub struct Worker {
    workspace: Workspace,
    /// The tiles to compute, counted from the first of the share.
    queue: Vec<usize>,
    awake: TileSet,
    wanted: Vec<Point>,
}

impl Worker {
    pub fn new(kernel: &Kernel) -> Self {
        Self {
            workspace: kernel.workspace(),
            queue: Vec::new(),
            awake: TileSet::default(),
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
    /// A bit for each tile from the first on.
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
    let Storage { present, next, .. } = &mut field.storage;
    let pass = Pass {
        tiles: &field.tiles,
        index: &field.index,
        cells: present,
        planes: field.planes,
        kernel,
        stride,
    };
    for worker in &mut *workers {
        worker.awake.resize(field.tiles.len());
    }
    if let [worker] = workers {
        pass.compute(Share {
            first_tile: 0,
            awake: field.awake.words(),
            next,
            worker,
        });
    } else {
        deal(&field.awake, awake, next, field.planes, workers)
            .into_par_iter()
            .with_max_len(1)
            .for_each(|share| pass.compute(share));
    }
    std::mem::swap(present, next);
    field.touched.append(&mut field.awake);
    for worker in workers {
        field.awake.append(&mut worker.awake);
        field.wanted.append(&mut worker.wanted);
    }
    field.awake.remove(NOWHERE);
}

/// Gives each worker a run of tiles, with about as many waking ones in each.
fn deal<'a>(
    awake: &'a TileSet,
    awake_count: usize,
    mut next: &'a mut [Cells],
    planes: usize,
    workers: &'a mut [Worker],
) -> Vec<Share<'a>> {
    let parts = workers.len();
    let mut shares = Vec::with_capacity(parts);
    let mut end = 0;
    let mut dealt = 0;
    for (part, worker) in workers.iter_mut().enumerate() {
        let start = end;
        let due = awake_count * (part + 1) / parts;
        for word in &awake.words()[start..] {
            let count = word.count_ones() as usize;
            if dealt + count / 2 > due {
                break;
            }
            dealt += count;
            end += 1;
        }
        let length = ((end - start) * WORD_BITS * planes).min(next.len());
        let (own, rest) = next.split_at_mut(length);
        next = rest;
        shares.push(Share {
            first_tile: start * WORD_BITS,
            awake: &awake.words()[start..end],
            next: own,
            worker,
        });
    }
    shares
}

impl Pass<'_> {
    fn compute(&self, share: Share<'_>) {
        dispatch!(self.kernel.level, simd => self.compute_with(simd, share));
    }

    #[inline(always)]
    fn compute_with<S: Simd>(&self, simd: S, share: Share<'_>) {
        let Share {
            first_tile,
            awake,
            next,
            worker,
        } = share;
        let mut queue = std::mem::take(&mut worker.queue);
        queue.clear();
        for (word, &bits) in awake.iter().enumerate() {
            queue.extend(set_bits(bits).map(|bit| word * WORD_BITS + bit));
        }
        for (turn, &offset) in queue.iter().enumerate() {
            let id = first_tile + offset;
            let tile = &self.tiles[id];
            for (plane, window) in worker.workspace.planes.iter_mut().enumerate() {
                self.gather(simd, id, tile, plane, window);
            }
            if queue.len() > TILES_IN_CACHE
                && let Some(&coming) = queue.get(turn + 1)
            {
                self.prefetch(first_tile + coming, &next[coming * self.planes]);
            }
            self.advance(tile, &mut worker.workspace);
            let mut changes = Changes::default();
            for (plane, window) in worker.workspace.planes.iter().enumerate() {
                let old = &self.cells[id * self.planes + plane];
                let new = &mut next[offset * self.planes + plane];
                changes.add(keep_middle(simd, window, old, new));
            }
            wake_around(id, tile, changes, worker);
            self.wake_across_edge(tile, changes, worker);
        }
        worker.queue = queue;
    }

    #[inline(always)]
    fn advance(&self, tile: &Tile, workspace: &mut Workspace) {
        let Stride { generations, odd } = self.stride;
        match &tile.seam {
            None => self.kernel.advance(workspace, generations, odd),
            Some(seam) => seam.advance(self.kernel, workspace, self.stride, |key| {
                let source = self.index.get(&key).copied().unwrap_or(NOWHERE);
                &self.cells[source as usize * self.planes..][..self.planes]
            }),
        }
    }

    #[inline(always)]
    fn wake_across_edge(&self, tile: &Tile, changes: Changes, worker: &mut Worker) {
        if let Some(seam) = &tile.seam
            && changes.all != 0
        {
            for key in seam.partners() {
                match self.index.get(&key) {
                    Some(&partner) => worker.awake.insert(partner),
                    None => worker.wanted.push(key),
                }
            }
        }
    }

    #[inline(always)]
    fn rows(&self, tile: u32, plane: usize) -> &[u64; SIDE] {
        &self.cells[tile as usize * self.planes + plane].rows
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, id: usize, tile: &Tile, plane: usize, window: &mut Window) {
        let [nw, n, ne, w, e, sw, s, se] = tile.neighbors;
        let (top, rest) = window.rows.split_at_mut(HALO);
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
        let west = &self.rows(west, plane)[from..];
        let middle = &self.rows(middle, plane)[from..];
        let east = &self.rows(east, plane)[from..];
        for at in 0..rows.len() / lanes::<S>() {
            let west_halo = read(simd, west, at) >> SIDE as u32;
            let east_halo = read(simd, east, at) << SIDE as u32;
            write::<S>(west_halo | read(simd, middle, at) | east_halo, rows, at);
        }
    }

    /// Fetches what the next tile needs and the last few will not have, while the kernel works.
    #[inline(always)]
    fn prefetch(&self, id: usize, output: &Cells) {
        let [_, n, ne, w, e, sw, s, se] = self.tiles[id].neighbors;
        for y in (0..SIDE).step_by(ROWS_PER_CACHE_LINE) {
            prefetch(&self.rows(w, 0)[y]);
            prefetch(&self.rows(id as u32, 0)[y]);
            prefetch(&self.rows(e, 0)[y]);
            prefetch(&output.rows[y]);
        }
        for above in [n, ne] {
            prefetch(&self.rows(above, 0)[SIDE - HALO]);
        }
        for below in [sw, s, se] {
            prefetch(&self.rows(below, 0)[0]);
        }
    }
}

/// Copies a tile's own cells out of its window, and says where they differ from the old ones.
#[inline(always)]
fn keep_middle<S: Simd>(simd: S, window: &Window, old: &Cells, new: &mut Cells) -> Changes {
    let [mut top, mut all, mut bottom] = [Vector::<S>::splat(simd, 0); 3];
    for at in 0..SIDE / lanes::<S>() {
        let rows = read(simd, &window.rows[HALO..], at) & OWN_BITS;
        let changed = rows ^ read(simd, &old.rows, at);
        write::<S>(rows, &mut new.rows, at);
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

/// Without a branch, since which sides change is all but random.
#[inline(always)]
fn wake_around(id: usize, tile: &Tile, changes: Changes, worker: &mut Worker) {
    let directions = changes.directions();
    let mut missing = 0;
    worker.awake.insert_if(id as u32, changes.all != 0);
    for (direction, &neighbor) in tile.neighbors.iter().enumerate() {
        let sees_change = (directions >> direction) & 1 == 1;
        worker.awake.insert_if(neighbor, sees_change);
        missing |= u64::from(neighbor == NOWHERE) << direction;
    }
    for direction in set_bits(directions & missing) {
        let is_on_grid = match &tile.seam {
            Some(seam) => seam.has_neighbor(direction),
            None => true,
        };
        if is_on_grid {
            worker.wanted.push(tile.key + NEIGHBOR_OFFSETS[direction]);
        }
    }
}
