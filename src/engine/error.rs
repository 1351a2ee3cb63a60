//! Why a board could not be advanced.

use crate::board::{BoardError, grouped};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

const REMEDY: &str = if cfg!(target_family = "wasm") {
    "close other boards or browser tabs"
} else {
    "raise the system's limit (ulimit, or the container's) or close other programs"
};

/// Why a board could not be advanced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The pattern needs more memory than it may have.
    #[error(
        "the memory budget of {} is too small for this pattern on the {engine} engine{}",
        size(*.budget),
        other_work(*.in_use)
    )]
    #[non_exhaustive]
    OutOfMemory {
        /// The engine's name.
        engine: &'static str,
        /// The budget, in bytes.
        budget: u64,
        /// How much of the budget other engines of the process held.
        in_use: u64,
    },
    /// The budget has room, but the operating system gives no more memory.
    #[error(
        "the system refused the {engine} engine more memory, though the budget of {} has room; \
         {REMEDY}",
        size(*.budget)
    )]
    #[non_exhaustive]
    MemoryRefused {
        /// The engine's name.
        engine: &'static str,
        /// The budget, in bytes.
        budget: u64,
    },
    /// The engine that was asked for cannot run this board.
    #[error("{0}")]
    Unsuitable(String),
    /// The generation count would pass 2^128 - 1.
    #[error("the generation would pass the limit of 2^128 - 1")]
    GenerationLimit,
    /// A runner was asked to go back.
    #[error("cannot go back from generation {} to {}", grouped(.present), grouped(.wanted))]
    #[non_exhaustive]
    AlreadyPast {
        /// The generation that was asked for.
        wanted: u128,
        /// The runner's.
        present: u128,
    },
    /// The result is not a valid board: it has grown past the coordinate limit.
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl EngineError {
    /// Whether an engine with less need of memory might succeed.
    pub(super) fn is_out_of_memory(&self) -> bool {
        matches!(self, Self::OutOfMemory { .. } | Self::MemoryRefused { .. })
    }

    /// Whether it might succeed with the memory that other engines hold.
    pub(super) fn is_crowded_out(&self) -> bool {
        matches!(self, Self::OutOfMemory { in_use: 1.., .. })
    }
}

fn size(bytes: u64) -> String {
    if bytes < MIB {
        format!("{} KiB", grouped(bytes.div_ceil(KIB)))
    } else {
        format!("{} MiB", grouped(bytes.div_ceil(MIB)))
    }
}

fn other_work(in_use: u64) -> String {
    if in_use == 0 {
        return String::new();
    }
    format!(", while other work holds {} of it", size(in_use))
}
