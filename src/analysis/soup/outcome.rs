//! What becomes of a soup.

use std::fmt;

use crate::analysis::catalog::Kind;
use crate::analysis::dish::{MAX_GENERATIONS, MAX_POPULATION};
use crate::board::grouped;

/// A soup whose active cells stay further apart than this is taken to explode.
pub const MAX_ACTIVE_SPAN: i128 = 1000;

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
}

/// The bound that an exploding soup has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    /// [`MAX_POPULATION`].
    Population,
    /// [`MAX_ACTIVE_SPAN`].
    Span,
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
            Self::Explodes(Excess::Span) => write!(
                f,
                "explodes: active in places more than {} cells apart",
                grouped(MAX_ACTIVE_SPAN)
            ),
            Self::StillActive => {
                let generations = grouped(MAX_GENERATIONS);
                write!(f, "has not settled after {generations} generations")
            }
        }
    }
}
