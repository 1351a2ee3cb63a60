//! Why a question about a board has no answer.

use super::MAX_CELLS;
use super::building::sweep::MAX_TRIALS;
use super::building::{MAX_MATCHES, MAX_NEW_CELLS, MAX_POSE_CELLS};
use crate::board::{BoardError, counted, grouped};
use crate::engine::EngineError;
use crate::geometry::Point;
use crate::rule::Rule;

#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error("a census is not available for {rule}: {reason}")]
    Inseparable { rule: Rule, reason: String },
    #[error(
        "a census is not available on the grid of {0}: it needs the infinite plane, a bounded plane or a plain torus"
    )]
    Grid(Rule),
    #[error("soups cannot be searched under {rule}: {reason}")]
    Unsearchable { rule: Rule, reason: String },
    #[error(
        "the board is too large to analyse: the limit is {} live cells",
        grouped(MAX_CELLS)
    )]
    TooLarge,

    #[error("the pattern to find has no live cells")]
    EmptyPart,
    #[error(
        "the pattern to find is too large: the limit is {} live cells in all its phases and orientations",
        grouped(MAX_POSE_CELLS)
    )]
    PartTooLarge,
    #[error(
        "there are more than {} matches; search a part of the board",
        grouped(MAX_MATCHES)
    )]
    TooManyMatches,
    #[error(
        "the replacements would have more than {} cells",
        grouped(MAX_NEW_CELLS)
    )]
    TooManyNewCells,

    #[error(
        "only still lifes, oscillators and spaceships can be rewound, and the cells at ({}, {}) do not repeat",
        .0.x, .0.y
    )]
    Active(Point),
    #[error("under {0} only a board that repeats as a whole can be rewound, and this one does not")]
    NotOneObject(Rule),
    #[error("the objects would have met {}, so they go back by at most {}", meeting_time(*.most, *.present), counted(*.most, "generation"))]
    WouldHaveMet { most: u128, present: u128 },
    #[error("a board can be rewound by at most 2^120 generations")]
    TooFarBack,

    #[error("only a spaceship can be swept, or several that fly together")]
    NotAShip,
    #[error("there is nothing for the spaceship to hit")]
    NoTarget,
    #[error(
        "a target must be made of still lifes, oscillators and spaceships, and the cells at ({}, {}) do not repeat",
        .0.x, .0.y
    )]
    ActiveTarget(Point),
    #[error(
        "there are more than {} lanes and timings to try; crop the target first",
        grouped(MAX_TRIALS)
    )]
    TooManyTrials,

    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl From<BoardError> for AnalysisError {
    fn from(error: BoardError) -> Self {
        Self::Engine(error.into())
    }
}

fn meeting_time(most: u128, present: u128) -> String {
    match present.checked_sub(most + 1) {
        Some(generation) => format!("in generation {}", grouped(generation)),
        None => format!("{} ago", counted(most + 1, "generation")),
    }
}
