//! The library's circuit parts that a board holds.

use std::cmp::Reverse;

use super::find::{Match, find};
use crate::analysis::AnalysisError;
use crate::analysis::identity::known_patterns::known_patterns;
use crate::analysis::pieces::cell::pattern_of;
use crate::analysis::pieces::cell_rule::{CellRule, LIFE};
use crate::board::Board;
use crate::library::Category;

/// The copies of one circuit part on a board. See [`Board::parts`].
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct PartCount {
    /// Its name in the library.
    pub name: &'static str,
    /// Where each is.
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
    for known in known_patterns() {
        if known.entry.category == Category::Part
            && let Some(resting) = known.resting().await
            && resting.population() <= board.pattern().count()
        {
            let part = Board::default().with_pattern(pattern_of(resting.cells()))?;
            parts.push(PartCount {
                name: known.entry.name,
                matches: find(board, &part).await?,
                board: part,
            });
        }
    }
    parts.retain(|part| !part.matches.is_empty());
    parts.sort_by_key(|part| Reverse(part.matches.len()));
    Ok(parts)
}
