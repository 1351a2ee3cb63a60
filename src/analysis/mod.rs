//! Questions about a board, in a folder each: what is it ([`identity`]), what is on it
//! ([`contents`]), when does it settle ([`settling`]), and how does it grow ([`growth`]). The tools in
//! [`building`] find, replace, rewind and measure objects, and [`solve`] searches for them. All of them work with [`pieces`].
//!
//! | Word | Meaning |
//! |---|---|
//! | Cluster | Cells that are linked by having neighbours in common, so that they may act together |
//! | Piece | One or more clusters that repeat when they are run alone |
//! | Orbit | The phases that a piece goes through |
//! | Active | Cells that are in no piece. They lie in *regions* |
//! | Island | Cells of an orbit that touch in some phase. No census parts them |
//! | Object | Islands that need each other, and no others: a still life, oscillator or spaceship |
//! | Kind | Objects that differ only in place, phase or orientation |
//! | Emitter | A gun, puffer or rake. The objects that it leaves are its *products* |
//! | Acting cells | Those with a say in the future: all but the trails and marks of a rule that has them |
//!
//! Whatever may take long is `async`, so that it can be done in [`slices`](crate::slices).

mod building;
mod contents;
mod error;
mod growth;
mod identity;
mod pieces;
pub mod public;
mod report;
mod settling;
mod solve;
#[cfg(test)]
mod tests;

pub use building::circuit::Circuit;
pub use building::find::{Match, find};
pub use building::flight::{Flight, Spacing};
pub use building::measure::{MAX_MEASURED_CELLS, Measurement, measure};
pub use building::parts::{PartCount, parts};
pub use building::replace::replaced;
pub use building::rewind::rewound;
pub use building::sweep::{Collision, sweep};
pub use contents::catalog::{Kind, tally};
pub use contents::census::{Census, Object, census};
pub use contents::partition::Outlook;
pub use error::AnalysisError;
pub use identity::describe::{Description, Heading, describe};
pub use identity::identify::{Cycle, DEFAULT_MAX_PERIOD, Identity, identify};
pub use pieces::limits::Limit;
pub use pieces::motion::{Class, EmitterClass, Motion};
pub use settling::settle::{Settling, fate, settle, try_settling};
pub use settling::soup::{SoupCensus, SoupOutcome};
pub use solve::{Aim, Answer, BoxSymmetry, Puzzle, SolveError, Solver};

use crate::engine::{self, EngineKind, Resources};
use crate::rule::Rule;

/// The most live cells that a board may have to be analysed.
pub const MAX_CELLS: u64 = 2_000_000;

/// The furthest that a cell may see for its board to be taken apart.
const MAX_RANGE: i128 = 15;

/// The `usual` engine, unless only `range` can run the rule, or only it has a kernel for the rule.
fn engine_for(rule: &Rule, usual: EngineKind) -> EngineKind {
    let can_run = |kind| engine::check(kind, rule).is_ok();
    if can_run(EngineKind::Range) && !(can_run(usual) && rule.has_kernel()) {
        EngineKind::Range
    } else {
        usual
    }
}

/// For an engine whose boards are small.
fn one_thread() -> Resources {
    Resources {
        threads: 1,
        ..Resources::default()
    }
}
