//! The grids that a census understands.
//!
//! Pieces always lie on the plane. A torus is treated as a plane tiled with copies of the board, so
//! a piece that crosses the seam stays in one piece, and may meet any *image* of another.

use super::AnalysisError;
use crate::geometry::{Point, Rect};
use crate::rule::{Rule, Surface};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    #[default]
    Plane,
    Walled(Rect),
    Torus(Rect),
}

impl Space {
    pub fn new(rule: &Rule) -> Result<Self, AnalysisError> {
        let grid = rule.grid();
        let is_finite = grid.width() != 0 && grid.height() != 0;
        match grid.surface() {
            _ if !grid.is_bounded() => Ok(Self::Plane),
            Surface::Plane if is_finite => Ok(Self::Walled(grid.rect())),
            Surface::TORUS if is_finite => Ok(Self::Torus(grid.rect())),
            _ => Err(AnalysisError::Grid(rule.clone())),
        }
    }

    /// The cell of the grid that `point` stands for.
    pub fn wrapped(self, point: Point) -> Point {
        match self {
            Self::Torus(grid) if !grid.contains(point) => {
                let Point { x, y } = point - grid.corner();
                grid.corner() + Point::new(x.rem_euclid(grid.width), y.rem_euclid(grid.height))
            }
            _ => point,
        }
    }

    /// The offsets that take `rect` to those of its images that overlap `target`.
    pub fn images(self, rect: Rect, target: Rect) -> impl Iterator<Item = Point> {
        let (laps, lap) = match self {
            Self::Torus(grid) => {
                let first = target.corner() - rect.last() - Point::new(1, 1);
                let last = target.last() - rect.corner();
                let laps = |by: Point| {
                    Point::new(by.x.div_euclid(grid.width), by.y.div_euclid(grid.height))
                };
                let (first, count) = (laps(first) + Point::new(1, 1), laps(last) - laps(first));
                (
                    Rect::new(first.x, first.y, count.x, count.y),
                    Point::new(grid.width, grid.height),
                )
            }
            _ => (
                Rect::new(0, 0, 1, rect.intersection(target).is_some().into()),
                Point::default(),
            ),
        };
        laps.points()
            .map(move |laps| Point::new(laps.x * lap.x, laps.y * lap.y))
    }

    /// The parts of the grid that `rect` stands for, each with the offset that took it there.
    pub fn parts(self, rect: Rect) -> impl Iterator<Item = (Rect, Point)> {
        let grid = if let Self::Torus(grid) = self {
            grid
        } else {
            rect
        };
        self.images(rect, grid)
            .filter_map(move |offset| Some((rect.translated(offset).intersection(grid)?, offset)))
    }

    /// Whether something of this size is too far from its own images to feel them.
    pub fn has_room_for(self, rect: Rect) -> bool {
        match self {
            Self::Torus(grid) => rect.width + 2 <= grid.width && rect.height + 2 <= grid.height,
            _ => true,
        }
    }
}

/// The squares of a 32×32 lattice that `rect` touches, each by its column and row.
pub fn squares(rect: Rect) -> impl Iterator<Item = Point> {
    let square = |cell: Point| Point::new(cell.x >> 5, cell.y >> 5);
    Rect::spanning(square(rect.corner()), square(rect.last())).points()
}
