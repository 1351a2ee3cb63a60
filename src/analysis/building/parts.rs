//! The library's circuit parts that a board holds.

use std::cmp::Reverse;

use super::find::{Match, PartSearch};
use crate::analysis::AnalysisError;
use crate::analysis::identity::known_patterns::known_patterns;
use crate::analysis::pieces::cell::pattern_of;
use crate::analysis::pieces::cell_rule::{CellRule, LIFE};
use crate::board::Board;
use crate::library::Category;
use crate::slices::advanced;

/// A part at work has lost some cells for the moment, so later generations are searched too.
const LATER_BOARDS: usize = 5;
const GENERATIONS_BETWEEN: u128 = 12;
/// On a board with more cells than this, only the parts at rest are found.
const MAX_CELLS_TO_RUN: u64 = 20_000;

/// The copies of one circuit part on a board. See [`Board::parts`].
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct PartCount {
    /// Its name in the library.
    pub name: &'static str,
    /// Where each is. One that is at work is given as it will be when it is whole again.
    pub matches: Vec<Match>,
    /// The part without its signal.
    #[serde(skip)]
    pub board: Board,
}

/// The commonest first. The library has only parts for Life.
pub async fn parts(board: &Board) -> Result<Vec<PartCount>, AnalysisError> {
    let mut parts = Vec::new();
    if !CellRule::new(board.rule()).is_like(&LIFE) {
        return Ok(parts);
    }
    let mut boards = vec![board.clone()];
    if board.pattern().count() <= MAX_CELLS_TO_RUN {
        for index in 0..LATER_BOARDS {
            // At the end of space or time there is no later board.
            let Ok(later) = advanced(&boards[index], GENERATIONS_BETWEEN).await else {
                break;
            };
            boards.push(later);
        }
    }
    for known in known_patterns() {
        if known.entry.category == Category::Part
            && let Some(resting) = known.resting().await
        {
            let part = Board::default().with_pattern(pattern_of(resting.cells()))?;
            parts.push(PartCount {
                name: known.entry.name,
                matches: copies(&boards, &part).await?,
                board: part,
            });
        }
    }
    parts.retain(|part| !part.matches.is_empty());
    parts.sort_by_key(|part| Reverse(part.matches.len()));
    Ok(parts)
}

/// The matches on any of the boards, one for each place.
async fn copies(boards: &[Board], part: &Board) -> Result<Vec<Match>, AnalysisError> {
    let search = PartSearch::new(&boards[0], part).await?;
    let mut copies: Vec<Match> = Vec::new();
    for board in boards {
        let mut matches = search.run(board).await?;
        matches.retain(|found| {
            let middle = found.bounds().center();
            !copies.iter().any(|copy| copy.bounds().contains(middle))
        });
        copies.extend(matches);
    }
    Ok(copies)
}
