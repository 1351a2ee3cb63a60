//! Taking a board apart into what repeats alone, and putting that together for another time.

use crate::analysis::AnalysisError;
use crate::analysis::contents::effort::{Effort, MAX_PERIOD};
use crate::analysis::contents::partition::partition;
use crate::analysis::pieces::cell::{Cell, pattern_of};
use crate::analysis::pieces::cell_set::CellSet;
use crate::analysis::pieces::motion::Class;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::board::{Board, Pattern};
use crate::geometry::Point;
use crate::slices::pause_now_and_then;

pub fn is_ship(piece: &PeriodicPiece) -> bool {
    piece.motion().class() == Class::Spaceship
}

/// All the board's cells as periodic pieces, even if those are about to collide.
pub async fn pieces_of(
    now: &Board,
    runner: &mut PieceRunner,
) -> Result<Vec<PeriodicPiece>, AnalysisError> {
    let is_odd = runner.rule.is_odd(now);
    let whole = partition(now.pattern(), is_odd, runner, Effort::Thorough).await?;
    if whole.active.is_empty() {
        return Ok(whole.pieces);
    }
    // A spaceship that is about to hit something may count as active, or make that seem so.
    let mut ships: Vec<PeriodicPiece> = whole.pieces.into_iter().filter(is_ship).collect();
    for region in &whole.active {
        ships.extend(ships_in(region, is_odd, runner).await);
    }
    let ship_cells = pattern_at(&ships, 0, runner.topology).await;
    let rest = now.pattern().without(&ship_cells);
    let rest = partition(&rest, is_odd, runner, Effort::Thorough).await?;
    ships.extend(rest.pieces);
    for region in &rest.active {
        let piece = runner.find_period(region, is_odd, MAX_PERIOD).await;
        let place = runner.topology.wrapped(region[0].point);
        ships.push(piece.ok_or(AnalysisError::Active(place))?);
    }
    Ok(ships)
}

/// The clumps of touching cells that are spaceships when they are alone.
async fn ships_in(region: &[Cell], is_odd: bool, runner: &mut PieceRunner) -> Vec<PeriodicPiece> {
    /// Ships that are slower than this are not told from what they are about to hit.
    const MAX_SHIP_PERIOD: u64 = 32;

    let pattern = pattern_of(region.iter().copied());
    let cell_at = |point: Point| Cell {
        point,
        state: pattern.state(point),
    };
    let mut ships = Vec::new();
    let mut clumps = CellSet::of_pattern(&pattern, Topology::Plane)
        .await
        .into_clusters(runner.rule.range);
    while let Some(clump) = clumps.next().await {
        let cells: Vec<Cell> = clump.into_iter().map(cell_at).collect();
        let piece = runner.find_period(&cells, is_odd, MAX_SHIP_PERIOD).await;
        ships.extend(piece.filter(is_ship));
    }
    ships
}

pub async fn pattern_at(pieces: &[PeriodicPiece], time: i128, topology: Topology) -> Pattern {
    let mut cells = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        pause_now_and_then(index).await;
        let on_grid = |cell: Cell| (topology.wrapped(cell.point), cell.state);
        cells.extend(piece.cells_at(time).map(on_grid));
    }
    Pattern::from_cells(cells)
}
