//! How hard a partition tries to put an object together from pieces that do not repeat alone.

use crate::analysis::pieces::limits::MAX_AREA;

/// The longest period that an ordinary look finds.
pub const MAX_PERIOD: u64 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// For a look that will be repeated with more. Pieces that will collide are not tried as one.
    Hasty,
    /// Enough to tell whether the board has settled, since merging seldom fails on one that has.
    Quick,
    /// Enough to find the larger oscillators among some activity.
    Thorough,
    /// For a board that has not been seen to change. Only this one says which limit stopped it.
    Utmost,
}

impl Effort {
    /// How much work may go into merges that fail, before the board is taken to be chaotic. The unit
    /// is that of [`PieceRunner::words_computed`](crate::analysis::pieces::runner::PieceRunner::words_computed).
    pub fn words(self) -> u64 {
        match self {
            Self::Hasty | Self::Quick => 1 << 15,
            Self::Thorough => 1 << 19,
            Self::Utmost => 1 << 25,
        }
    }

    /// Whether a merge is stopped when those words run out. Otherwise only the next is not begun.
    pub fn cuts_merges_short(self) -> bool {
        matches!(self, Self::Hasty | Self::Utmost)
    }

    pub fn max_period(self) -> u64 {
        match self {
            Self::Hasty | Self::Quick | Self::Thorough => MAX_PERIOD,
            Self::Utmost => 16 * MAX_PERIOD,
        }
    }

    /// A merge is given up when it has spread this wide.
    pub fn max_side(self) -> i128 {
        match self {
            Self::Hasty | Self::Quick | Self::Thorough => 256,
            Self::Utmost => MAX_AREA,
        }
    }
}
