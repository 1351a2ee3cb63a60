//! What is on a board: its period, its objects, and the generation in which it settles.
//!
//! [`identify`] watches the whole board for a repeat, and needs only an engine. [`census`] instead
//! takes the board apart and runs each piece alone, which is quick because the pieces are small and
//! mostly alike. [`settle`] takes censuses until one finds nothing active. [`describe`] puts their
//! answers together.
//!
//! A census has four steps. [`partition`] sorts the cells into periodic pieces and the active rest,
//! with [`runner`] to run a piece alone and [`collisions`] to see ahead. [`growth`] looks for
//! guns and puffers in what is active. [`split`] takes each piece apart into objects, and [`catalog`]
//! gives those their kinds.
//!
//! Whatever may take long is `async`, so that it can be done in [`slices`](crate::slices).

mod apgcode;
mod bitmap;
mod blocks;
mod catalog;
mod cell;
mod cell_rule;
mod cell_set;
mod census;
mod collisions;
mod describe;
mod dish;
mod disjoint_sets;
mod effort;
mod encounter;
mod facts;
mod growth;
mod identify;
mod islands;
mod limits;
mod lineup;
mod motion;
mod names;
mod orbit;
mod partition;
mod parts;
pub mod public;
mod rect_index;
mod rule_range;
mod runner;
mod settle;
mod soup;
mod specimen;
mod split;
mod stepper;
mod symmetry;
#[cfg(test)]
mod tests;
mod topology;
mod watch;

pub use catalog::{Kind, tally};
pub use census::{Census, Object, census};
pub use describe::{Description, Heading, describe};
pub use identify::{Cycle, DEFAULT_MAX_PERIOD, Identity, identify};
pub use limits::Limit;
pub use motion::{Class, EmitterClass, Motion};
pub use partition::Outlook;
pub use settle::{Settling, fate, settle, try_settling};
pub use soup::{SoupCensus, SoupOutcome};

use crate::board::{BoardError, grouped};
use crate::engine::{EngineError, Resources};
use crate::rule::Rule;

/// The most live cells that a board may have to be analysed.
pub const MAX_CELLS: u64 = 2_000_000;

/// Cells up to this far apart have a neighbour in common, and so can act together.
const INTERACTION_RANGE: i128 = 2;

/// Why a question about a board has no answer.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error("a census is not available for {0}, whose cells see beyond the eight around them")]
    LongRange(Rule),
    #[error(
        "a census is not available on the grid of {0}: it needs the infinite plane, a bounded plane or a plain torus"
    )]
    Grid(Rule),
    #[error("soups cannot be searched under {rule}: {reason}")]
    Unsearchable { rule: Rule, reason: &'static str },
    #[error(
        "the board is too large to analyse: the limit is {} live cells",
        grouped(MAX_CELLS)
    )]
    TooLarge,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl From<BoardError> for AnalysisError {
    fn from(error: BoardError) -> Self {
        Self::Engine(error.into())
    }
}

/// For an engine whose boards are small.
fn one_thread() -> Resources {
    Resources {
        threads: 1,
        ..Resources::default()
    }
}
