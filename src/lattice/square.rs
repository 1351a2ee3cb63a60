//! Squares.

use super::{Geometry, Side};
use crate::geometry::Point;

pub(super) const SQUARES: Geometry = Geometry {
    row: [0.0, 1.0],
    overhang: [0.0, 0.0],
    sides: &[
        Side::new([-0.5, -0.5], 0, -1),
        Side::new([0.5, -0.5], 1, 0),
        Side::new([0.5, 0.5], 0, 1),
        Side::new([-0.5, 0.5], -1, 0),
    ],
    at_corners: &[[-1, -1], [1, -1], [-1, 1], [1, 1]],
    from_odd_cells: None,
    turn: Point::turned,
    steps: |displacement| displacement,
};
