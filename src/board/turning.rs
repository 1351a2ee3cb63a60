//! Flipping and rotating a pattern as it looks on any lattice.

use super::{BoardError, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::lattice::Lattice;

/// Only the turns of squares take the quadtree's nodes to nodes. Other cells are moved one by one.
pub(super) const MAX_CELLS: u64 = 1_000_000;

impl Pattern {
    /// Turned about the cell `pivot`, or on triangles about a corner of it.
    pub fn turned_on(
        &self,
        lattice: Lattice,
        turn: Turn,
        pivot: Point,
    ) -> Result<Self, BoardError> {
        if lattice == Lattice::Square {
            return Ok(self.translated(-pivot).turned(turn).translated(pivot));
        }
        if self.count() > MAX_CELLS {
            return Err(BoardError::TooManyToTurn);
        }
        let mut cells = self.cells();
        for (point, _) in &mut cells {
            *point = lattice.turned(*point, turn, pivot);
            if !Rect::UNIVERSE.contains(*point) {
                return Err(BoardError::CoordinateLimit);
            }
        }
        Ok(Self::from_cells(cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::soup;

    #[test]
    fn a_turned_pattern_has_the_same_future_on_hexagons_and_triangles() {
        let triangles = "R1,C2,S3-5,B4,NL";
        for rule in ["B2o/S2m34H", triangles, &format!("{triangles}:T102,100")] {
            let board = soup(12, 9, 4, rule);
            let later = board.advanced(6).unwrap();
            assert!(later.bounds().is_some());
            for turn in Turn::ALL {
                let turned = board.turned_on_lattice(turn).unwrap().advanced(6).unwrap();
                assert_eq!(
                    turned,
                    later.turned_on_lattice(turn).unwrap(),
                    "{rule} {turn:?}"
                );
            }
        }
    }
}
