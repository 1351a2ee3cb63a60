//! Why a search cannot be made.

use super::{MAX_COUNTED, MAX_UNKNOWNS};
use crate::board::{BoardError, grouped};
use crate::engine::EngineError;

/// Why a [`Solver`](super::Solver) cannot begin, or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The rule or its grid is of a kind that cannot be searched.
    #[error("cannot search under {rule}: {cause}")]
    #[non_exhaustive]
    Rule {
        /// The rule, with its grid.
        rule: String,
        /// What it has that stands in the way.
        cause: &'static str,
    },
    /// The box has too many cells, or there are too many generations.
    #[error(
        "this search is too large: it may have {} cells in all its generations together",
        grouped(MAX_UNKNOWNS)
    )]
    TooLarge,
    /// The box is too large to count its cells.
    #[error(
        "the fewest cells can be sought only in a box of up to {} cells",
        grouped(MAX_COUNTED)
    )]
    TooLargeToCount,
    /// What was asked for makes no sense.
    #[error("{0}")]
    Question(&'static str),
    /// A picture has a character that is no cell.
    #[error("line {line}: {character:?} is not a cell; use O for alive, . for dead and ? for free")]
    #[non_exhaustive]
    Picture {
        /// Counted from 1.
        line: usize,
        /// The first that could not be read.
        character: char,
    },
    /// The solver's answer failed the engine's test.
    #[error("a solution did not do what was asked when it was run. This is a fault in Petri")]
    Unconfirmed,
    /// The memory budget is spent, or a solution could not be run.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// A solution would lie beyond the coordinate limit.
    #[error(transparent)]
    Board(#[from] BoardError),
}
