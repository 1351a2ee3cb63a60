//! Hexagons. Each row lies half a cell to the left of the one above. That brings a cell's six
//! neighbours around it, and takes north-east and south-west away:
//!
//! ```text
//!  NW  N  ne           NW   N  ne
//!   W  ·   E         W    ·   E
//!  sw  S  SE      sw    S  SE
//! ```

use super::{Geometry, Side};
use crate::geometry::{Point, Turn};

/// The distance between rows: half the square root of three.
const ROW: f64 = 0.866_025_403_784_438_6;
/// From a hexagon's middle to its corners.
const RADIUS: f64 = ROW * 2.0 / 3.0;

pub(super) const HEXAGONS: Geometry = Geometry {
    row: [-0.5, ROW],
    // The points of the first and last rows stand out by a sixth of a row each.
    overhang: [0.0, ROW / 3.0],
    sides: &[
        Side::new([0.0, -RADIUS], 0, -1),
        Side::new([0.5, -RADIUS / 2.0], 1, 0),
        Side::new([0.5, RADIUS / 2.0], 1, 1),
        Side::new([0.0, RADIUS], 0, 1),
        Side::new([-0.5, RADIUS / 2.0], -1, 0),
        Side::new([-0.5, -RADIUS / 2.0], -1, -1),
    ],
    at_corners: &[],
    from_odd_cells: None,
    turn,
    steps,
};

fn turn(point: Point, turn: Turn) -> Point {
    let Point { x, y } = point;
    match turn {
        Turn::Clockwise => Point::new(x - y, x),
        Turn::Anticlockwise => Point::new(y, y - x),
        Turn::FlipX => Point::new(y - x, y),
        Turn::FlipY => Point::new(x - y, -y),
        Turn::None | Turn::Half | Turn::Transpose | Turn::AntiTranspose => point.turned(turn),
    }
}

/// So many steps towards one neighbour, and so many towards the next.
fn steps(Point { x, y }: Point) -> Point {
    let mut distances = [x.abs(), y.abs(), (x - y).abs()];
    distances.sort_unstable();
    Point::new(distances[1], distances[0])
}
