//! A two-state rule as a function of the whole 3×3 neighbourhood.
//!
//! A neighbourhood is a nine-bit number, most significant bit first in reading order:
//!
//! ```text
//! 8 7 6
//! 5 4 3
//! 2 1 0
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::board::{Point, Turn};

/// One bit for each of the 512 neighbourhoods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    /// The bit of the cell itself.
    pub const CENTER: u16 = 1 << 4;
    /// The neighbourhood in which all nine cells are alive.
    pub const FULL: u16 = 511;

    pub fn from_fn(lives: impl Fn(u16) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64).fold(0, |bits, bit| {
                bits | u64::from(lives(word as u16 * 64 + bit)) << bit
            })
        }))
    }

    /// The neighbourhood of a cell whose neighbours, in reading order from the top bit, are these.
    pub fn index(alive: bool, neighbors: u8) -> u16 {
        u16::from(neighbors & 0xf0) << 1 | u16::from(alive) << 4 | u16::from(neighbors & 0x0f)
    }

    /// Whether a cell with these neighbours is alive in the next generation.
    #[inline]
    pub fn lives(&self, alive: bool, neighbors: u8) -> bool {
        self.get(Self::index(alive, neighbors))
    }

    #[inline]
    pub fn get(&self, index: u16) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 == 1
    }

    /// How many neighbourhoods give a live cell.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether turning a neighbourhood never changes its outcome.
    pub fn is_symmetric(&self, turn: Turn) -> bool {
        (0..=Self::FULL).all(|index| self.get(index) == self.get(turned(index, turn)))
    }

    /// If only the number of live cells under `mask` matters: the counts that give a birth and
    /// those that give survival, each as a set of bits.
    pub fn counts(&self, mask: u16) -> Option<[u16; 2]> {
        let place = |index: u16| {
            (
                usize::from(index & Self::CENTER != 0),
                (index & mask).count_ones(),
            )
        };
        let mut counts = [0; 2];
        for (state, count) in (0..=Self::FULL).filter(|&index| self.get(index)).map(place) {
            counts[state] |= 1 << count;
        }
        (Self::from_counts(counts, mask) == *self).then_some(counts)
    }

    pub fn from_counts(counts: [u16; 2], mask: u16) -> Self {
        Self::from_fn(|index| {
            counts[usize::from(index & Self::CENTER != 0)] >> (index & mask).count_ones() & 1 == 1
        })
    }

    fn zip(self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| op(self.0[word], other.0[word])))
    }
}

impl BitAnd for Table {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Table {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Table {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Not for Table {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

pub fn turned(index: u16, turn: Turn) -> u16 {
    (0..9)
        .filter(|bit| index >> bit & 1 == 1)
        .fold(0, |result, bit| {
            let Point { x, y } = Point::new(1 - bit % 3, 1 - bit / 3).turned(turn);
            result | 1 << ((1 - y) * 3 + (1 - x))
        })
}

/// Which of the eight surrounding cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighborhood {
    Moore,
    VonNeumann,
    /// Moore's without north-east and south-west.
    Hexagonal,
}

impl Neighborhood {
    /// The neighbours' bits in a neighbourhood.
    pub fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    /// How many of the eight surrounding cells in `neighbors` count.
    pub fn count(self, neighbors: u8) -> u32 {
        (Table::index(false, neighbors) & self.mask()).count_ones()
    }

    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
        }
    }
}
