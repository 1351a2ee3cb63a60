//! The *poses* of a part that is sought: each of its phases, in each orientation that the rule allows.

use foldhash::HashSet;

use crate::analysis::AnalysisError;
use crate::analysis::identity::identify::DEFAULT_MAX_PERIOD;
use crate::analysis::identity::watch::{Watcher, own_motion};
use crate::analysis::pieces::cell::{Cell, bounds_of, cells_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::symmetry::Symmetry;
use crate::board::{Board, BoardError};
use crate::engine::Engine;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;
use crate::slices::pause_if_due;

/// The most live cells in all the poses of one part.
pub const MAX_POSE_CELLS: u64 = 1_000_000;

/// One look of a part. Its places are measured from its *anchor*, which is its first cell in reading order.
#[derive(Debug)]
pub struct Pose {
    /// How many generations the part is advanced, before it is turned about the origin.
    pub phase: u64,
    pub symmetry: Symmetry,
    /// Where the anchor then is.
    pub anchor: Point,
    /// The live cells, and in state 0 the others that touch them. Those near the anchor come first.
    pub cells: Vec<Cell>,
    /// Of the live cells.
    pub bounds: Rect,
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

    let touching = touching_offsets(part.rule());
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
        for &symmetry in &rule.symmetries {
            pause_if_due().await;
            let (anchor, live) =
                from_anchor(cells.iter().map(|&cell| symmetry.cell(cell)).collect());
            // On triangles, the same cells are another shape if the first is upside down.
            let is_upright = part.rule().keeps_future(0, anchor);
            if !seen.insert((live.clone(), is_upright)) {
                continue;
            }
            cell_count += live.len() as u64;
            if cell_count > MAX_POSE_CELLS {
                return Err(AnalysisError::PartTooLarge);
            }
            poses.push(Pose {
                phase: number,
                symmetry,
                anchor,
                bounds: bounds_of(&live).expect("a phase that comes back has cells"),
                cells: with_border(live, &touching),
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

/// The eight cells around a square, or the six around a hexagon.
fn touching_offsets(rule: &Rule) -> HashSet<Point> {
    let turned =
        |symmetry: Symmetry| [Point::new(1, 0), Point::new(1, 1)].map(|step| symmetry.point(step));
    Symmetry::of_lattice(rule.lattice())
        .into_iter()
        .flat_map(turned)
        .collect()
}

fn with_border(live: Vec<Cell>, touching: &HashSet<Point>) -> Vec<Cell> {
    let mut known: HashSet<Point> = live.iter().map(|cell| cell.point).collect();
    let mut cells = live.clone();
    for cell in live {
        for &offset in touching {
            let point = cell.point + offset;
            if known.insert(point) {
                cells.push(Cell { point, state: 0 });
            }
        }
    }
    cells.sort_unstable_by_key(|cell| cell.point.x.abs().max(cell.point.y.abs()));
    cells
}
