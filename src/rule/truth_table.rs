//! Whether a cell lives, as a function of the 3×3 square around it.
//!
//! A square is a nine-bit number, most significant bit first in reading order:
//!
//! ```text
//! 8 7 6
//! 5 4 3
//! 2 1 0
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use super::counts::Counts;
use super::neighborhood::Neighborhood;
use crate::geometry::{Point, Turn};

/// One bit for each of the 512 squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TruthTable([u64; 8]);

impl TruthTable {
    /// The bit of the cell itself.
    pub const CENTER: u16 = 1 << 4;
    /// The square in which all nine cells are alive.
    pub const FULL: u16 = 511;

    pub fn from_fn(lives: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for square in 0..=Self::FULL {
            words[usize::from(square / 64)] |= u64::from(lives(square)) << (square % 64);
        }
        Self(words)
    }

    pub fn from_counts(counts: Counts, neighborhood: Neighborhood) -> Self {
        Self::from_fn(|square| {
            let needed = counts.needed(Self::is_alive(square));
            needed.contains(Self::live_neighbors(square, neighborhood))
        })
    }

    /// The squares with this many live neighbours.
    pub fn with_count(count: u32, neighborhood: Neighborhood) -> Self {
        // Every rule that is parsed asks for dozens of these.
        static MOORE: LazyLock<[TruthTable; 9]> = LazyLock::new(|| {
            std::array::from_fn(|count| compute(count as u32, Neighborhood::Moore))
        });
        fn compute(count: u32, neighborhood: Neighborhood) -> TruthTable {
            TruthTable::from_fn(|square| TruthTable::live_neighbors(square, neighborhood) == count)
        }
        match MOORE.get(count as usize) {
            Some(&table) if neighborhood == Neighborhood::Moore => table,
            _ => compute(count, neighborhood),
        }
    }

    /// The square of a cell whose neighbours, in reading order from the top bit, are these.
    pub fn square(alive: bool, neighbors: u8) -> u16 {
        let before_center = u16::from(neighbors & 0xf0);
        let after_center = u16::from(neighbors & 0x0f);
        (before_center << 1) | (u16::from(alive) << 4) | after_center
    }

    /// Whether the cell in the middle of `square` is alive.
    pub fn is_alive(square: u16) -> bool {
        square & Self::CENTER != 0
    }

    pub fn live_neighbors(square: u16, neighborhood: Neighborhood) -> u32 {
        (square & Self::square(false, neighborhood.bits())).count_ones()
    }

    pub fn turned(square: u16, turn: Turn) -> u16 {
        let mut turned = 0;
        for bit in 0..9 {
            let Point { x, y } = Point::new(1 - bit % 3, 1 - bit / 3).turned(turn);
            turned |= ((square >> bit) & 1) << ((1 - y) * 3 + (1 - x));
        }
        turned
    }

    /// Whether a cell with these neighbours is alive in the next generation.
    #[inline]
    pub fn lives(&self, alive: bool, neighbors: u8) -> bool {
        self.get(Self::square(alive, neighbors))
    }

    #[inline]
    pub fn get(&self, square: u16) -> bool {
        (self.0[usize::from(square / 64)] >> (square % 64)) & 1 == 1
    }

    /// Whether a cell is born with no live neighbour, so that empty space comes alive.
    pub fn has_b0(&self) -> bool {
        self.get(0)
    }

    /// How many squares give a live cell.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether turning a square never changes its outcome.
    pub fn is_symmetric(&self, turn: Turn) -> bool {
        (0..=Self::FULL).all(|square| self.get(square) == self.get(Self::turned(square, turn)))
    }

    /// The counts, if only the number of live cells in `neighborhood` matters.
    pub fn counts(&self, neighborhood: Neighborhood) -> Option<Counts> {
        let mut counts = Counts::default();
        for square in (0..=Self::FULL).filter(|&square| self.get(square)) {
            let count = Self::live_neighbors(square, neighborhood);
            if Self::is_alive(square) {
                counts.survival = counts.survival.with(count);
            } else {
                counts.birth = counts.birth.with(count);
            }
        }
        (Self::from_counts(counts, neighborhood) == *self).then_some(counts)
    }

    fn zip(self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| op(self.0[word], other.0[word])))
    }
}

impl BitAnd for TruthTable {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for TruthTable {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for TruthTable {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Not for TruthTable {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}
