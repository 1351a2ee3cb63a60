//! What is on a board: its period, its objects, and the generation in which it settles.
//!
//! [`identify`] watches the whole board for a repeat. [`census`] instead takes the board apart and
//! runs each piece alone, which is quick because the pieces are small and mostly alike. [`settle`]
//! takes censuses until one finds nothing active.
//!
//! A census has three steps. [`partition`] sorts the cells into periodic pieces and the active rest,
//! with [`runner`] to run a piece alone and [`encounter`] to foresee collisions. [`split`] takes each
//! piece apart into objects, and [`catalog`] gives those their kinds.

mod apgcode;
mod bitmap;
mod bitwise;
mod catalog;
mod cell_set;
mod census;
mod encounter;
mod identify;
mod motion;
mod names;
mod orbit;
mod partition;
mod runner;
mod settle;
mod split;
#[cfg(test)]
mod tests;
mod topology;

pub use catalog::Kind;
pub use census::{Census, Object, census};
pub use identify::{DEFAULT_MAX_PERIOD, Identity, identify, identify_observed};
pub use motion::{Class, Motion};
pub use partition::Outlook;
pub use settle::{Settling, settle, try_settling};

use crate::board::grouped;
use crate::engine::{EngineError, Stop};
use crate::rule::Rule;

/// The most live cells that a board may have to be analysed.
pub const MAX_CELLS: u64 = 2_000_000;

/// Cells up to this far apart have a neighbour in common, and so can act together.
const INTERACTION_RANGE: i128 = 2;

/// Why a question about a board has no answer.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error("analysis is not available for {0}, whose cells have more than two states")]
    ManyStates(Rule),
    #[error("analysis is not available for {0}, in which empty space comes alive (B0)")]
    LiveBackground(Rule),
    #[error(
        "a census is not available on the grid of {0}: it needs the infinite plane, a bounded plane or a plain torus"
    )]
    Grid(Rule),
    #[error(
        "the board is too large to analyse: the limit is {} live cells",
        grouped(MAX_CELLS)
    )]
    TooLarge,
    #[error("the analysis was stopped")]
    Stopped,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Fails if the stop is due.
fn check_stop(stop: &Stop) -> Result<(), AnalysisError> {
    if stop.is_due() {
        Err(AnalysisError::Stopped)
    } else {
        Ok(())
    }
}
