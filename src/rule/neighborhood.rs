//! Which of the eight surrounding cells count as neighbours.

use crate::lattice::Lattice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighborhood {
    /// All eight.
    Moore,
    /// The four that share a side.
    VonNeumann,
    /// Moore's without north-east and south-west, which makes the lattice hexagonal.
    Hexagonal,
}

impl Neighborhood {
    pub fn lattice(self) -> Lattice {
        match self {
            Self::Hexagonal => Lattice::Hexagonal,
            Self::Moore | Self::VonNeumann => Lattice::Square,
        }
    }

    /// A bit for each neighbour, in reading order from north-west in the top bit.
    pub fn bits(self) -> u8 {
        match self {
            Self::Moore => 0b1111_1111,
            Self::VonNeumann => 0b0101_1010,
            Self::Hexagonal => 0b1101_1011,
        }
    }

    /// How many of the surrounding cells that have a bit in `cells` are neighbours.
    pub fn count(self, cells: u8) -> u32 {
        (cells & self.bits()).count_ones()
    }

    pub fn size(self) -> u32 {
        self.bits().count_ones()
    }

    /// The letter that ends a rule's spelling.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
        }
    }
}
