//! The symmetries that a solution may be asked to have.

use std::str::FromStr;

use super::SolveError;
use crate::geometry::Turn;

/// A symmetry about the middle of a [`Puzzle`](super::Puzzle)'s box.
///
/// It is parsed from its name, or from Catagolue's without the digit for the centre.
///
/// ```
/// use petri_life::BoxSymmetry;
///
/// assert_eq!("half-turn".parse(), Ok(BoxSymmetry::HalfTurn));
/// assert_eq!("D8".parse(), Ok(BoxSymmetry::All));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoxSymmetry {
    /// None is asked for.
    #[default]
    None,
    /// The right half mirrors the left.
    LeftRight,
    /// The bottom half mirrors the top.
    TopBottom,
    /// A mirror from the top left to the bottom right.
    Diagonal,
    /// It is the same upside down.
    HalfTurn,
    /// It is the same after a quarter turn.
    QuarterTurn,
    /// Left and right, and top and bottom.
    BothMirrors,
    /// A mirror along each diagonal.
    BothDiagonals,
    /// All those of a square.
    All,
}

const NAMES: [(BoxSymmetry, &str, &str); 9] = [
    (BoxSymmetry::None, "none", "C1"),
    (BoxSymmetry::LeftRight, "left-right", "D2_|"),
    (BoxSymmetry::TopBottom, "top-bottom", "D2_+"),
    (BoxSymmetry::Diagonal, "diagonal", "D2_x"),
    (BoxSymmetry::HalfTurn, "half-turn", "C2"),
    (BoxSymmetry::QuarterTurn, "quarter-turn", "C4"),
    (BoxSymmetry::BothMirrors, "both-mirrors", "D4_+"),
    (BoxSymmetry::BothDiagonals, "both-diagonals", "D4_x"),
    (BoxSymmetry::All, "all", "D8"),
];

impl BoxSymmetry {
    /// Every turn that leaves such a pattern as it is.
    pub(super) fn turns(self) -> &'static [Turn] {
        use Turn::*;
        match self {
            Self::None => &[None],
            Self::LeftRight => &[None, FlipX],
            Self::TopBottom => &[None, FlipY],
            Self::Diagonal => &[None, Transpose],
            Self::HalfTurn => &[None, Half],
            Self::QuarterTurn => &[None, Clockwise, Half, Anticlockwise],
            Self::BothMirrors => &[None, FlipX, FlipY, Half],
            Self::BothDiagonals => &[None, Transpose, AntiTranspose, Half],
            Self::All => &Turn::ALL,
        }
    }
}

impl FromStr for BoxSymmetry {
    type Err = SolveError;

    fn from_str(text: &str) -> Result<Self, SolveError> {
        let is_typed = |name: &str| name.eq_ignore_ascii_case(text.trim());
        let found = NAMES
            .iter()
            .find(|(_, name, short)| is_typed(name) || is_typed(short));
        found.map(|&(symmetry, ..)| symmetry).ok_or(SolveError::Question(
            "the symmetries are none, left-right, top-bottom, diagonal, half-turn, quarter-turn, \
             both-mirrors, both-diagonals and all",
        ))
    }
}
