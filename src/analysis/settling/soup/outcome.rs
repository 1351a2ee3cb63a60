//! What becomes of a soup.

use std::fmt;

use crate::analysis::contents::catalog::Kind;
use crate::analysis::pieces::limits::Limit;
use crate::analysis::settling::quick::{MAX_GENERATIONS, MAX_POPULATION};
use crate::board::grouped;

/// A soup is taken to explode if it is active further than this from where it began, and is active a
/// quarter further out when it is half as old again, unless that is a gun, puffer or rake.
pub const MAX_REACH: i128 = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SoupOutcome<'a> {
    /// The objects that it leaves, with each kind once.
    Settled(&'a [KindCount]),
    Unsettled(Unsettled),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindCount {
    /// An index into [`super::SoupCensus::kinds`].
    pub kind: usize,
    pub count: u32,
}

/// Why a soup has no census.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsettled {
    /// It is proved to grow regularly, by the guns, puffers or rakes that have these labels.
    Grows { emitters: Vec<String> },
    /// It was given up for its size.
    Explodes(Excess),
    /// It has not settled within [`MAX_GENERATIONS`].
    StillActive,
    /// It may have settled by then, into something that is beyond a limit.
    Unknown(Limit),
}

/// The bound that an exploding soup has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    /// [`MAX_POPULATION`].
    Population,
    /// [`MAX_REACH`].
    Reach,
}

impl Unsettled {
    /// Whether it was given up for its size.
    pub fn is_explosion(&self) -> bool {
        matches!(self, Self::Explodes(_))
    }

    /// From the kinds on a board that grows regularly.
    pub(super) fn growing(kinds: &[Kind]) -> Self {
        let emitters = kinds.iter().filter(|kind| !kind.emits.is_empty());
        let mut emitters: Vec<String> = emitters.map(Kind::label).collect();
        emitters.sort_unstable();
        emitters.dedup();
        Self::Grows { emitters }
    }
}

impl fmt::Display for Unsettled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grows { emitters } => write!(f, "grows for ever: {}", emitters.join("; ")),
            Self::Explodes(Excess::Population) => {
                write!(f, "explodes: more than {} cells", grouped(MAX_POPULATION))
            }
            Self::Explodes(Excess::Reach) => write!(
                f,
                "explodes: still spreading more than {} cells out",
                grouped(MAX_REACH)
            ),
            Self::Unknown(limit) => write!(f, "may not have settled: {limit}"),
            Self::StillActive => {
                let generations = grouped(MAX_GENERATIONS);
                write!(f, "has not settled after {generations} generations")
            }
        }
    }
}
