//! One pass over the waking bands, shared among threads.

use rayon::prelude::*;

use super::band_set::TileBands;
use super::field::{Field, NOWHERE};
use super::gather::Pass;
use super::shape::{Cells, Stride};
use super::storage::Storage;
use super::worker::{Share, Worker};
use crate::engine::Stop;
use crate::engine::kernel::Kernel;
use crate::geometry::Rect;

/// One thread looks at the clock after this much work, in tiles of Life. That is about a millisecond.
const WORK_PER_STOP_CHECK: usize = 512;

/// What to compute in a pass.
#[derive(Clone, Copy)]
pub struct Orders<'a> {
    pub kernel: &'a Kernel,
    pub stride: Stride,
    /// How many bands the field has queued.
    pub awake: usize,
    /// Whether to find the bounds of what changes.
    pub bounds_changes: bool,
}

/// Computes the next cells of the queued bands, shared evenly among the workers.
///
/// It says whether all are done. A lone worker pauses when `stop` falls due, and goes on at the next call.
pub fn compute(field: &mut Field, orders: Orders, workers: &mut [Worker], stop: &Stop) -> bool {
    let Storage { present, next, .. } = &mut field.storage;
    let pass = Pass {
        tiles: &field.tiles,
        index: &field.index,
        cells: present,
        planes: field.planes,
        kernel: orders.kernel,
        stride: orders.stride,
        queued: field.queue.len(),
        bounds_changes: orders.bounds_changes,
    };
    let [worker] = workers else {
        deal(
            &field.queue,
            orders.awake,
            next,
            field.planes,
            workers.len(),
        )
        .into_par_iter()
        .zip(workers)
        .with_max_len(1)
        .for_each(|(share, worker)| worker.compute(&pass, share));
        return true;
    };
    let tiles_per_check = WORK_PER_STOP_CHECK.div_ceil(orders.kernel.cost());
    for queue in field.queue[field.computed..].chunks(tiles_per_check) {
        let share = Share {
            queue,
            first_tile: 0,
            next,
        };
        worker.compute(&pass, share);
        field.computed += queue.len();
        if field.computed < field.queue.len() && stop.is_due() {
            return false;
        }
    }
    true
}

/// Makes the computed cells the present ones. It gives the bounds of what changed, if those were ordered.
pub fn commit(field: &mut Field, workers: &mut [Worker]) -> Option<Rect> {
    let Storage { present, next, .. } = &mut field.storage;
    std::mem::swap(present, next);
    field.computed = 0;
    field.touched.append(&mut field.awake);
    for worker in &mut *workers {
        field.awake.append(&mut worker.awake);
        field.wanted.append(&mut worker.wanted);
    }
    field.awake.remove(NOWHERE);
    let changes = workers
        .iter_mut()
        .filter_map(|worker| worker.changed.take());
    Some(changes.reduce(Rect::union)?.translated(field.origin))
}

/// Cuts the queue into `parts`, with about as many of the `awake` bands in each.
fn deal<'a>(
    mut queue: &'a [TileBands],
    awake: usize,
    mut next: &'a mut [Cells],
    planes: usize,
    parts: usize,
) -> Vec<Share<'a>> {
    let mut shares = Vec::with_capacity(parts);
    let mut first_tile = 0;
    let mut dealt = 0;
    for part in 1..=parts {
        let mut length = 0;
        let mut end_tile = first_tile;
        while dealt < awake * part / parts {
            dealt += queue[length].bands.count_ones() as usize;
            end_tile = queue[length].tile as usize + 1;
            length += 1;
        }
        let (own_queue, later_queue) = queue.split_at(length);
        let (own_cells, later_cells) = next.split_at_mut((end_tile - first_tile) * planes);
        shares.push(Share {
            queue: own_queue,
            first_tile,
            next: own_cells,
        });
        queue = later_queue;
        next = later_cells;
        first_tile = end_tile;
    }
    shares
}
