//! Putting another pattern in the place of matches.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::find::Match;
use super::poses::on_plane_under;
use crate::analysis::AnalysisError;
use crate::analysis::pieces::cell::{Cell, cells_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::board::{Board, BoardError, Pattern};
use crate::geometry::Rect;
use crate::slices::{advanced, pause_if_due};

/// The most cells that one replacement adds.
pub const MAX_NEW_CELLS: u64 = 10_000_000;

/// The board without the cells of the matches, and with `other` advanced, turned and moved as each is.
pub async fn replaced(
    board: &Board,
    matches: &[Match],
    other: &Board,
) -> Result<Board, AnalysisError> {
    let rule = CellRule::new(board.rule());
    let other = on_plane_under(other, board.rule())?;
    let mut phases: HashMap<u64, Vec<Cell>> = HashMap::default();
    let mut added = Vec::new();
    for found in matches {
        pause_if_due().await;
        let pose = &found.pose;
        let cells = match phases.entry(pose.phase) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let phase = advanced(&other, pose.phase.into()).await?;
                let cells = rule.acting_cells(phase.pattern());
                if cells.count() > MAX_NEW_CELLS {
                    return Err(AnalysisError::TooManyNewCells);
                }
                place.insert(cells_of(&cells))
            }
        };
        if (added.len() + cells.len()) as u64 > MAX_NEW_CELLS {
            return Err(AnalysisError::TooManyNewCells);
        }
        for cell in cells {
            let point = pose.orientation.point(cell.point) - pose.anchor + found.place;
            let point = found.topology.wrapped(point);
            if !Rect::UNIVERSE.contains(point) {
                return Err(BoardError::CoordinateLimit.into());
            }
            added.push((point, cell.state));
        }
    }
    let taken_away = Pattern::from_points(matches.iter().flat_map(Match::cells));
    let acting = rule.acting_cells(board.pattern());
    let acting = acting
        .without(&taken_away)
        .overlaid(&Pattern::from_cells(added));
    Ok(board.with_pattern(rule.with_acting_cells(board.pattern(), &acting))?)
}
