//! The ways to turn a pattern on a square or a hexagonal lattice.

use super::cell::Cell;
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Turn};
use crate::lattice::Lattice;
use crate::rule::{Neighborhood, TruthTable};

/// A rotation or reflection about the origin, given by where it takes a step along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    east: Point,
    south: Point,
}

impl From<Turn> for Symmetry {
    fn from(turn: Turn) -> Self {
        Self {
            east: Point::new(1, 0).turned(turn),
            south: Point::new(0, 1).turned(turn),
        }
    }
}

impl Symmetry {
    /// A sixth of a full turn. The six neighbours are E, SE, S, W, NW and N, in that order.
    const SIXTH: Self = Self {
        east: Point::new(1, 1),
        south: Point::new(-1, 0),
    };

    /// The eight symmetries of the square, or the twelve of the hexagon. The first changes nothing.
    pub fn of_lattice(lattice: Lattice) -> Vec<Self> {
        if lattice != Lattice::Hexagonal {
            return Turn::ALL.map(Self::from).to_vec();
        }
        let mut all = Vec::new();
        for mirror in [Turn::None, Turn::Transpose] {
            let mut symmetry = Self::from(mirror);
            for _ in 0..6 {
                all.push(symmetry);
                symmetry = Self {
                    east: Self::SIXTH.point(symmetry.east),
                    south: Self::SIXTH.point(symmetry.south),
                };
            }
        }
        all
    }

    pub fn point(self, Point { x, y }: Point) -> Point {
        Point::new(
            x * self.east.x + y * self.south.x,
            x * self.east.y + y * self.south.y,
        )
    }

    pub fn cell(self, cell: Cell) -> Cell {
        Cell {
            point: self.point(cell.point),
            state: cell.state,
        }
    }

    /// Turns a square of a [`TruthTable`], whose live cells must all be neighbours on the lattice.
    pub fn square(self, square: u16) -> u16 {
        let bit_of = |Point { x, y }: Point| (1 - y) * 3 + (1 - x);
        let mut turned = square & TruthTable::CENTER;
        for offset in NEIGHBOR_OFFSETS {
            if square >> bit_of(offset) & 1 == 1 {
                turned |= 1 << bit_of(self.point(offset));
            }
        }
        turned
    }
}

/// The cells of a 3×3 square that lie next to its middle on the lattice, and the middle itself.
pub fn lattice_square(lattice: Lattice) -> u16 {
    match lattice {
        Lattice::Hexagonal => TruthTable::square(true, Neighborhood::Hexagonal.bits()),
        _ => TruthTable::FULL,
    }
}
