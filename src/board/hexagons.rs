//! Flipping and rotating a pattern as it looks on hexagons.

use super::{BoardError, Pattern};
use crate::geometry::{Point, Rect, Turn};

/// These turns do not take the quadtree's squares to squares, so each cell is moved by itself.
pub(super) const MAX_CELLS: u64 = 1_000_000;

impl Pattern {
    /// Turned about the cell `pivot`. A rotation is by a sixth of a circle, and not by a quarter.
    pub fn turned_on_hexagons(&self, turn: Turn, pivot: Point) -> Result<Self, BoardError> {
        if self.count() > MAX_CELLS {
            return Err(BoardError::TooManyHexagons);
        }
        let mut cells = self.cells();
        for (point, _) in &mut cells {
            *point = pivot + turned(*point - pivot, turn);
            if !Rect::UNIVERSE.contains(*point) {
                return Err(BoardError::CoordinateLimit);
            }
        }
        Ok(Self::from_cells(cells))
    }
}

/// Each row lies half a cell to the left of the one above, so x and y do not turn independently.
pub(super) fn turned(point: Point, turn: Turn) -> Point {
    let Point { x, y } = point;
    match turn {
        Turn::Clockwise => Point::new(x - y, x),
        Turn::Anticlockwise => Point::new(y, y - x),
        Turn::FlipX => Point::new(y - x, y),
        Turn::FlipY => Point::new(x - y, -y),
        Turn::None | Turn::Half | Turn::Transpose | Turn::AntiTranspose => point.turned(turn),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{naive_advance, soup};

    #[test]
    fn a_turned_pattern_has_the_same_future_under_a_hexagonal_rule() {
        let board = soup(12, 9, 4, "B2o/S2m34H");
        let later = naive_advance(&board, 6);
        for turn in Turn::ALL {
            let turned =
                |cells: &Pattern| cells.turned_on_hexagons(turn, Point::new(3, -2)).unwrap();
            let start = board.with_pattern(turned(board.pattern())).unwrap();
            assert_eq!(
                *naive_advance(&start, 6).pattern(),
                turned(later.pattern()),
                "{turn:?}"
            );
        }
    }
}
