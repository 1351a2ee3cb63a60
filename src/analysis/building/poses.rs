//! The *poses* of a part that is sought: each of its phases, in each orientation that the rule allows.

use foldhash::HashSet;

use super::orientation::Orientation;
use crate::analysis::AnalysisError;
use crate::analysis::identity::identify::DEFAULT_MAX_PERIOD;
use crate::analysis::identity::watch::{Watcher, own_motion};
use crate::analysis::pieces::cell::{Cell, bounds_of, cells_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::board::{Board, BoardError};
use crate::engine::Engine;
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::rule::Rule;
use crate::slices::pause_if_due;

/// The most live cells in all the poses of one part.
pub const MAX_POSE_CELLS: u64 = 1_000_000;

/// One look of a part. Its places are measured from its *anchor*, which is its first cell in reading order.
#[derive(Debug)]
pub struct Pose {
    /// How many generations the part is advanced, before it is turned.
    pub phase: u64,
    pub orientation: Orientation,
    /// Where the anchor then is.
    pub anchor: Point,
    /// The live cells, and in state 0 the others that touch them. Those near the anchor come first.
    pub cells: Vec<Cell>,
    /// Of the live cells.
    pub bounds: Rect,
    /// Of all the cells.
    pub outer_bounds: Rect,
}

/// The distinct poses that `part` can have on `board`. Of two that look alike, the earlier phase is kept.
pub async fn poses(part: &Board, board: &Board) -> Result<Vec<Pose>, AnalysisError> {
    let part = on_plane_under(part, board.rule())?;
    let rule = CellRule::new(part.rule());
    let mut phase = part.with_pattern(rule.without_marks(part.pattern()))?;
    if phase.pattern().is_empty() {
        return Err(AnalysisError::EmptyPart);
    }
    if phase.pattern().count() > MAX_POSE_CELLS {
        return Err(AnalysisError::PartTooLarge);
    }
    let motion = own_motion(&phase, &rule, DEFAULT_MAX_PERIOD).await?;
    let mut ignore = |_: &mut dyn Engine| {};
    let mut watcher = Watcher::new(&rule, &mut ignore)?;
    watcher.load(&phase)?;

    let orientations = Orientation::all(&rule);
    let mut poses = Vec::new();
    let mut seen = HashSet::default();
    let mut cell_count = 0;
    for number in 0..motion.map_or(1, |motion| motion.period) {
        if number > 0 {
            phase = watcher.step().await?;
        }
        if motion.is_some() && rule.is_odd(&phase) != rule.is_odd(board) {
            continue;
        }
        let cells = cells_of(phase.pattern());
        for &orientation in &orientations {
            pause_if_due().await;
            let turned = cells.iter().map(|cell| Cell {
                point: orientation.point(cell.point),
                state: cell.state,
            });
            let (anchor, live) = from_anchor(turned.collect());
            // The same cells are another shape if they start on a triangle that is upside down, or
            // in another corner of a block.
            let footing = Rect::new(0, 0, 2, 2)
                .points()
                .position(|cell| part.rule().keeps_future(0, anchor - cell));
            if !seen.insert((live.clone(), footing)) {
                continue;
            }
            cell_count += live.len() as u64;
            if cell_count > MAX_POSE_CELLS {
                return Err(AnalysisError::PartTooLarge);
            }
            let bounds = bounds_of(&live).expect("a phase that comes back has cells");
            let cells = with_border(live, part.rule().lattice().seen_from(anchor));
            poses.push(Pose {
                phase: number,
                orientation,
                anchor,
                bounds,
                outer_bounds: bounds_of(&cells).expect("they include the live cells"),
                cells,
            });
        }
    }
    Ok(poses)
}

/// The board's cells under another rule, and on the infinite plane whatever the grid of either.
pub fn on_plane_under(board: &Board, rule: &Rule) -> Result<Board, BoardError> {
    let pattern = board.pattern().carried_over(board.rule(), rule);
    let pattern = pattern.translated(-board.rule().lattice_origin());
    Board::new(pattern, rule.on_plane(), board.generation())
}

/// The first of the cells in reading order, and all of them in that order, measured from it.
fn from_anchor(mut cells: Vec<Cell>) -> (Point, Vec<Cell>) {
    cells.sort_unstable_by_key(|cell| cell.point.reading_order());
    let anchor = cells[0].point;
    for cell in &mut cells {
        *cell = cell.translated(-anchor);
    }
    (anchor, cells)
}

fn with_border(live: Vec<Cell>, lattice: Lattice) -> Vec<Cell> {
    let mut known: HashSet<Point> = live.iter().map(|cell| cell.point).collect();
    let mut cells = live.clone();
    for cell in live {
        for point in lattice.touching(cell.point) {
            if known.insert(point) {
                cells.push(Cell { point, state: 0 });
            }
        }
    }
    cells.sort_unstable_by_key(|cell| cell.point.x.abs().max(cell.point.y.abs()));
    cells
}
