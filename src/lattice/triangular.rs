//! Triangles, which point down and up in turn. Each is two columns wide.
//!
//! ```text
//!  ___________
//!  \ 0,0 /\ 2,0
//!   \   /  \
//!    \ / 1,0\
//!     *______\
//! ```

use super::{Geometry, Lattice, Side};
use crate::geometry::{Point, Turn};

/// The distance between rows: the square root of three.
const ROW: f64 = 1.732_050_807_568_877_2;

pub(super) const TRIANGLES: Geometry = Geometry {
    row: [0.0, ROW],
    overhang: [1.0, 0.0],
    sides: &[
        Side::new([-1.0, -ROW / 2.0], 0, -1),
        Side::new([1.0, -ROW / 2.0], 1, 0),
        Side::new([0.0, ROW / 2.0], -1, 0),
    ],
    at_corners: &[
        [-2, -1],
        [-1, -1],
        [1, -1],
        [2, -1],
        [-2, 0],
        [2, 0],
        [-1, 1],
        [0, 1],
        [1, 1],
    ],
    from_odd_cells: Some(Lattice::OddTriangular),
    turn: turned,
    steps: |displacement| displacement,
};

pub(super) const ODD_TRIANGLES: Geometry = Geometry {
    sides: &[
        Side::new([1.0, ROW / 2.0], 0, 1),
        Side::new([-1.0, ROW / 2.0], -1, 0),
        Side::new([0.0, -ROW / 2.0], 1, 0),
    ],
    at_corners: &[
        [-2, 1],
        [-1, 1],
        [1, 1],
        [2, 1],
        [-2, 0],
        [2, 0],
        [-1, -1],
        [0, -1],
        [1, -1],
    ],
    from_odd_cells: Some(Lattice::Triangular),
    // The cell below the origin points down.
    turn: |cell, turn| turned(cell - Point::new(0, 1), turn) + Point::new(0, 1),
    ..TRIANGLES
};

/// About the corner `*`.
fn turned(cell: Point, turn: Turn) -> Point {
    // The triangle's centre, from that corner: in columns, and in thirds of a row.
    let x = cell.x;
    let thirds = 3 * cell.y - 2 + ((cell.x + cell.y) & 1);
    let clockwise = |x: i128| ((x - thirds) / 2, (thirds + 3 * x) / 2);
    let anticlockwise = |x: i128| ((x + thirds) / 2, (thirds - 3 * x) / 2);
    let (x, thirds) = match turn {
        Turn::None => (x, thirds),
        Turn::FlipX => (-x, thirds),
        Turn::FlipY => (x, -thirds),
        Turn::Half => (-x, -thirds),
        Turn::Clockwise => clockwise(x),
        Turn::Anticlockwise => anticlockwise(x),
        Turn::Transpose => anticlockwise(-x),
        Turn::AntiTranspose => clockwise(-x),
    };
    Point::new(x, thirds.div_euclid(3) + 1)
}
