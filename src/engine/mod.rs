//! Engines: each loads a [`Board`], advances it, and gives a board back. All give the same cells.

mod auto;
mod budget;
mod error;
mod hashlife;
pub(crate) mod kernel;
mod pages;
pub(crate) mod range;
mod runner;
mod sharing;
pub(crate) mod soup_stepper;
mod spec;
mod stop;
mod sync;
#[cfg(test)]
mod tests;
mod tiles;

use std::fmt;
use std::sync::LazyLock;

use self::auto::Auto;
pub use self::budget::Claim;
use self::budget::Supply;
pub use self::error::EngineError;
pub use self::runner::Runner;
use self::sharing::SharingEngine;
use self::spec::Spec;
pub use self::stop::{MIN_ADVANCE_TIME, Stop};
use crate::board::Board;
use crate::rule::Rule;

/// Every fast engine. `auto` starts on the first that can run a board, unless another asks to.
const FAST_ENGINES: &[&Spec] = &[&tiles::SPEC, &hashlife::SPEC, &range::SPEC];

/// Which engine computes the generations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EngineKind {
    /// Whichever of the fast engines proves fastest.
    #[default]
    Auto,
    /// One Bevy entity for each cell.
    Cells,
    /// For large, chaotic boards.
    Tiles,
    /// For regular patterns and deep time.
    HashLife,
    /// For long-range rules.
    Range,
}

/// What the user reads about an engine.
pub struct EngineLabel {
    pub kind: EngineKind,
    /// In options, reports and messages.
    pub name: &'static str,
    /// In the window.
    pub title: &'static str,
    pub purpose: &'static str,
}

/// In the order in which the engines are offered.
pub const ENGINE_LABELS: [EngineLabel; 5] = [
    EngineLabel {
        kind: EngineKind::Auto,
        name: "auto",
        title: "Auto",
        purpose: "whichever suits the board and speed",
    },
    EngineLabel {
        kind: EngineKind::Cells,
        name: "cells",
        title: "Cells",
        purpose: "one Bevy entity for each cell",
    },
    EngineLabel {
        kind: EngineKind::Tiles,
        name: "tiles",
        title: "Tiles",
        purpose: "for large, chaotic boards",
    },
    EngineLabel {
        kind: EngineKind::HashLife,
        name: "hashlife",
        title: "HashLife",
        purpose: "for regular patterns and deep time",
    },
    EngineLabel {
        kind: EngineKind::Range,
        name: "range",
        title: "Range",
        purpose: "for long-range rules",
    },
];

impl EngineKind {
    pub(crate) fn label(self) -> &'static EngineLabel {
        let label = ENGINE_LABELS.iter().find(|label| label.kind == self);
        label.expect("every engine has a label")
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label().name)
    }
}

/// What an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// The most threads. It is taken as at least one, and at most four for each core.
    pub threads: usize,
    /// The most memory, in bytes. All the engines of a process also share one budget: the default
    /// of this, or the engine's own if that is more.
    pub memory: u64,
}

impl Resources {
    /// How many threads to start when so many are asked for.
    pub(crate) fn usable_threads(asked: usize) -> usize {
        /// More threads than this could only slow the work down, and use up its memory.
        const MAX_THREADS_PER_CORE: usize = 4;
        let most = MAX_THREADS_PER_CORE * Self::default().threads;
        asked.clamp(1, most).min(crate::memory::most_threads())
    }
}

impl Default for Resources {
    /// Every core, and the process's memory budget: a quarter of what the system allows.
    fn default() -> Self {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        Self {
            threads: *CORES,
            memory: crate::memory::budget(),
        }
    }
}

/// Something that computes generations.
pub trait Engine: Send {
    /// The engine that is at work, so never [`EngineKind::Auto`].
    fn kind(&self) -> EngineKind;

    /// Replaces the board. After an error, load another before anything else.
    fn load(&mut self, board: &Board) -> Result<(), EngineError>;

    /// Advances exactly `generations`, or fewer if `stop` falls due; another call then carries on
    /// with no work lost. Even after an error the engine holds a whole generation.
    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError>;

    fn generation(&self) -> u128;

    fn board(&mut self) -> Result<Board, EngineError>;

    /// Sentences for the user about trouble that the engine got round since the last call.
    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// The generation that advancing by `generations` would reach.
    fn target(&self, generations: u128) -> Result<u128, EngineError> {
        self.generation()
            .checked_add(generations)
            .ok_or(EngineError::GenerationLimit)
    }
}

/// Refuses an engine that cannot run this rule or grid.
pub fn check(kind: EngineKind, rule: &Rule) -> Result<(), EngineError> {
    let outcome = match fast_engine(kind) {
        Some(spec) => (spec.check)(rule),
        None if kind == EngineKind::Auto => auto::check(FAST_ENGINES, rule),
        None => spec::check_adjacent(kind, rule),
    };
    outcome.map_err(EngineError::Unsuitable)
}

/// `preferred` if it can run the rule, or else the first fast engine that can.
pub fn suitable(preferred: EngineKind, rule: &Rule) -> EngineKind {
    let kinds = FAST_ENGINES.iter().map(|spec| spec.kind);
    let mut candidates = [preferred].into_iter().chain(kinds);
    candidates
        .find(|&kind| check(kind, rule).is_ok())
        .unwrap_or(preferred)
}

/// Makes any engine but the cell entities, which need Bevy.
pub fn new_engine(kind: EngineKind, resources: Resources) -> Result<Box<dyn Engine>, EngineError> {
    let supply = Supply::from(resources);
    match fast_engine(kind) {
        Some(spec) => Ok(Box::new(SharingEngine::new(spec, &supply))),
        None if kind == EngineKind::Auto => Ok(Box::new(Auto::new(FAST_ENGINES, &supply))),
        None => Err(EngineError::Unsuitable(format!(
            "the {kind} engine runs only in a Bevy world"
        ))),
    }
}

fn fast_engine(kind: EngineKind) -> Option<&'static Spec> {
    FAST_ENGINES.iter().copied().find(|spec| spec.kind == kind)
}
