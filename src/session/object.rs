//! Which cells a click on an object means.
//!
//! The census knows best, but only of objects that are periodic and left in peace. Anything else is
//! taken to be a cluster: all the cells that are near enough to one another to act together.

use std::time::Duration;

use anyhow::ensure;
use foldhash::HashSet;

use crate::analysis;
use crate::board::{Board, Pattern, grouped};
use crate::geometry::{Point, Rect};
use crate::slices::{pause_if_due, within};

/// Cells up to this far apart have a neighbour in common.
const CLUSTER_GAP: i128 = 2;
const MAX_CLUSTER_CELLS: usize = 20_000;
/// The census sees this far around the cluster, so that it finds an object's distant parts.
const SURROUNDINGS: i128 = 24;
/// The user is waiting, so it is taken only where it is quick.
const MAX_CENSUS_CELLS: u64 = 1000;
const MAX_CENSUS_TIME: Duration = Duration::from_secs(1);

/// The object with a cell at `point` or next to it. It is empty if there is none.
///
/// If that is `selected` already, it gives a smaller part, such as one eater of a gun: the cells that
/// are linked by small gaps, and then those that touch.
pub async fn object_at(
    board: &Board,
    point: Point,
    selected: Option<Rect>,
) -> anyhow::Result<Pattern> {
    // A trail is no part of an object.
    let trail = board.pattern().without(&board.live_cells());
    let board = &board.with_pattern(board.pattern().without(&trail))?;
    let Some(start) = nearest_cell(board, point) else {
        return Ok(Pattern::default());
    };
    let cluster = cluster_around(board, start, CLUSTER_GAP).await?;
    let whole = match counted_object(board, &cluster, start).await {
        Some(points) => with_states(board, points),
        None => cluster.clone(),
    };
    let mut choices = vec![whole];
    for part in [cluster, cluster_around(board, start, 1).await?] {
        let last = &choices[choices.len() - 1];
        if part.count() < last.count() && part.bounds() != last.bounds() {
            choices.push(part);
        }
    }
    let present = choices
        .iter()
        .position(|choice| choice.bounds() == selected);
    let next = present.map_or(0, |present| (present + 1) % choices.len());
    Ok(choices.swap_remove(next))
}

fn nearest_cell(board: &Board, point: Point) -> Option<Point> {
    let distance = |cell: &Point| (cell.x - point.x).abs() + (cell.y - point.y).abs();
    cells_near(board, point, 1).min_by_key(distance)
}

fn cells_near(board: &Board, point: Point, reach: i128) -> impl Iterator<Item = Point> {
    let around = Rect::of_cell(point).grown(reach);
    around.points().filter(|&cell| board.state(cell) != 0)
}

async fn cluster_around(board: &Board, start: Point, gap: i128) -> anyhow::Result<Pattern> {
    let mut found = HashSet::from_iter([start]);
    let mut to_visit = vec![start];
    while let Some(cell) = to_visit.pop() {
        pause_if_due().await;
        for near in cells_near(board, cell, gap) {
            if found.insert(near) {
                to_visit.push(near);
            }
        }
        ensure!(
            found.len() <= MAX_CLUSTER_CELLS,
            "more than {} cells hang together here. Drag to select a part of them.",
            grouped(MAX_CLUSTER_CELLS)
        );
    }
    Ok(with_states(board, found))
}

/// The cells of the object that a census of the cluster's surroundings finds at `cell`.
async fn counted_object(board: &Board, cluster: &Pattern, cell: Point) -> Option<Vec<Point>> {
    let nearby = board
        .pattern()
        .cropped(cluster.bounds()?.grown(SURROUNDINGS));
    if nearby.count() > MAX_CENSUS_CELLS {
        return None;
    }
    let nearby = board.with_pattern(nearby).ok()?;
    let census = within(MAX_CENSUS_TIME, analysis::census(&nearby));
    let census = census.await?.ok()?;
    let object = census.object_at(cell)?;
    object.cells.contains(&cell).then(|| object.cells.clone())
}

fn with_states(board: &Board, points: impl IntoIterator<Item = Point>) -> Pattern {
    Pattern::from_cells(points.into_iter().map(|point| (point, board.state(point))))
}
