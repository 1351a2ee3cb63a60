//! What becomes of a soup.

use std::fmt;

use crate::analysis::catalog::Kind;
use crate::board::grouped;

/// How long a soup may take to settle.
pub const MAX_GENERATIONS: u64 = 100_000;
/// A soup that grows past this many cells is taken to explode.
pub const MAX_POPULATION: u64 = 20_000;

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
    Explodes,
    /// It has not settled within [`MAX_GENERATIONS`].
    StillActive,
}

impl Unsettled {
    /// Whether it was given up for its size.
    pub fn is_explosion(&self) -> bool {
        matches!(self, Self::Explodes)
    }

    /// From the kinds on a board that grows regularly.
    pub(super) fn growing(kinds: &[Kind]) -> Self {
        let emitters = kinds.iter().filter(|kind| !kind.emits.is_empty());
        Self::Grows {
            emitters: emitters.map(Kind::label).collect(),
        }
    }
}

impl fmt::Display for Unsettled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grows { emitters } => write!(f, "grows for ever: {}", emitters.join("; ")),
            Self::Explodes => write!(f, "explodes: more than {} cells", grouped(MAX_POPULATION)),
            Self::StillActive => {
                let generations = grouped(MAX_GENERATIONS);
                write!(f, "has not settled after {generations} generations")
            }
        }
    }
}
