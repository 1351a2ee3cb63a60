//! The limits that can keep an answer from being found. An answer names any that did.

use std::fmt;

use crate::board::grouped;

/// The most cells in the box around something that is run alone or given a code.
pub const MAX_AREA: i128 = 1 << 26;
/// A board that seems unsettled at the end of a search is run on for up to this many generations.
pub const MAX_RUN_ON: u128 = 4096;
/// A spaceship that needs more periods than this to circle a torus is not followed all the way.
pub const MAX_PERIODS_ROUND_TORUS: i128 = 1 << 22;
/// The most generations, over all pairs of pieces, in which they may touch without harm.
pub const MAX_BRUSHES: usize = 1 << 20;
/// A stream that is not clear of something after this many copies is followed no further.
pub const MAX_COPIES: i128 = 4096;
/// The longest that a board is run to see that its streams pass what they touch.
pub const MAX_CONFIRMING_RUN: u64 = 1 << 16;
/// On a wider board, the products in the proof of growth could overflow.
pub const MAX_GROWING_SIDE: i128 = 1 << 60;
/// An emitter has no more active cells than this.
pub const MAX_EMITTER_CELLS: usize = 20_000;
/// Once it has examined this many gaps between parts, the search for a split makes do with its best.
pub const MAX_GAPS_EXAMINED: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Nothing was run alone for longer than this.
    Period(u64),
    Area,
    /// Something is too large to be run for as long as its period may be.
    Work,
    /// Parts hold each other in check in too many ways to try them all.
    Tangle,
    WrapsRoundTorus,
    RunOn,
    PeriodsRoundTorus,
    Brushes,
    CrossingStreams,
    Copies,
    ConfirmingRun,
    GrowingSide,
    EmitterCells,
    /// No emitter was run for longer than this.
    EmitterPeriod(u64),
    /// A board of more cells than this was only watched for a repeat.
    FateCells(u64),
    /// The whole board was too large to watch for as long as was asked.
    Watch,
    /// The phases of a periodic board were too large to keep.
    Phases,
}

impl fmt::Display for Limit {
    /// A clause that says what Petri does not do.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match *self {
            Self::Period(period) => {
                format!(
                    "objects with periods above {} are not sought",
                    grouped(period)
                )
            }
            Self::Area => format!(
                "objects whose box has more than {} cells are not sought",
                grouped(MAX_AREA)
            ),
            Self::Work => "an object this large is not run for its whole period".to_owned(),
            Self::Tangle => "not every way to split a tangle this large is tried".to_owned(),
            Self::WrapsRoundTorus => {
                "objects that go all the way round a torus are not sought".to_owned()
            }
            Self::RunOn => format!(
                "a collision more than {} generations ahead is not tried as part of an oscillator",
                grouped(MAX_RUN_ON)
            ),
            Self::PeriodsRoundTorus => format!(
                "a spaceship is followed round a torus for only {} periods",
                grouped(MAX_PERIODS_ROUND_TORUS)
            ),
            Self::Brushes => format!(
                "objects are followed through only {} near misses",
                grouped(MAX_BRUSHES)
            ),
            Self::CrossingStreams => {
                "the crossing streams of separate guns, puffers or rakes are not followed"
                    .to_owned()
            }
            Self::Copies => format!(
                "a stream is followed past an object for only {} periods",
                grouped(MAX_COPIES)
            ),
            Self::ConfirmingRun => format!(
                "a stream's near misses are followed for only {} generations",
                grouped(MAX_CONFIRMING_RUN)
            ),
            Self::GrowingSide => format!(
                "growth is not proved on a board more than 2^{} cells across",
                MAX_GROWING_SIDE.ilog2()
            ),
            Self::EmitterCells => format!(
                "guns, puffers and rakes are not sought in a clump of more than {} active cells",
                grouped(MAX_EMITTER_CELLS)
            ),
            Self::EmitterPeriod(period) => format!(
                "guns, puffers and rakes with periods above {} were not sought",
                grouped(period)
            ),
            Self::FateCells(cells) => format!(
                "settling and growth are not sought beyond {} live cells",
                grouped(cells)
            ),
            Self::Watch => "the board is too large to watch for longer".to_owned(),
            Self::Phases => {
                "its phases are too large for an apgcode, a name or a range of rules".to_owned()
            }
        };
        f.write_str(&text)
    }
}

impl serde::Serialize for Limit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
