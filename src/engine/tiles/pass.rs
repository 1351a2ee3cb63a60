//! One pass over the waking bands, shared among threads.

use rayon::prelude::*;

use super::band_set::TileBands;
use super::field::{Field, NOWHERE};
use super::gather::Pass;
use super::shape::{Cells, Stride};
use super::storage::Storage;
use super::worker::{Share, Worker};
use crate::engine::kernel::Kernel;
use crate::geometry::Rect;

/// Advances the `awake` bands that the field has queued, shared evenly among the workers.
///
/// If `bounds_changes`, it gives the bounds of what changed.
pub fn run(
    field: &mut Field,
    kernel: &Kernel,
    stride: Stride,
    awake: usize,
    workers: &mut [Worker],
    bounds_changes: bool,
) -> Option<Rect> {
    let Storage { present, next, .. } = &mut field.storage;
    let pass = Pass {
        tiles: &field.tiles,
        index: &field.index,
        cells: present,
        planes: field.planes,
        kernel,
        stride,
        queued: field.queue.len(),
        bounds_changes,
    };
    if let [worker] = workers {
        let share = Share {
            queue: &field.queue,
            first_tile: 0,
            next,
        };
        worker.compute(&pass, share);
    } else {
        deal(&field.queue, awake, next, field.planes, workers.len())
            .into_par_iter()
            .zip(&mut *workers)
            .with_max_len(1)
            .for_each(|(share, worker)| worker.compute(&pass, share));
    }
    std::mem::swap(present, next);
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
