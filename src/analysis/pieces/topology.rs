//! The grids that a census understands.
//!
//! Pieces always lie on the plane. A torus is treated as a plane tiled with copies of the board, so
//! a piece that crosses the seam stays in one piece, and may meet any copy of another.

use super::cell::Cell;
use crate::analysis::AnalysisError;
use crate::geometry::{Point, Rect};
use crate::rule::{Rule, Surface};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    #[default]
    Plane,
    /// A rectangle with dead cells all round it.
    Walled(Rect),
    Torus(Rect),
}

/// The part of a rectangle that falls on one copy of the grid.
pub struct WrappedPart {
    /// Where it lies on the grid itself.
    pub rect: Rect,
    /// The offset that took it there.
    pub offset: Point,
}

impl Topology {
    pub fn new(rule: &Rule) -> Result<Self, AnalysisError> {
        let grid = rule.grid();
        if !grid.is_bounded() {
            return Ok(Self::Plane);
        }
        let is_finite = grid.width() != 0 && grid.height() != 0;
        match grid.surface() {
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

    /// The copy of `rect` whose centre is on the grid.
    pub fn wrapped_rect(self, rect: Rect) -> Rect {
        rect.translated(self.wrapped(rect.center()) - rect.center())
    }

    /// The offsets that take `rect` to those of its copies that overlap `target`.
    pub fn copies_over(self, rect: Rect, target: Rect) -> impl Iterator<Item = Point> {
        // Each point of `copies` is the column and row of one copy of the grid.
        let copies = match self {
            Self::Torus(grid) => {
                let in_grids = |offset: Point| {
                    Point::new(
                        offset.x.div_euclid(grid.width),
                        offset.y.div_euclid(grid.height),
                    )
                };
                let last_short = in_grids(target.corner() - rect.last() - Point::new(1, 1));
                let last_over = in_grids(target.last() - rect.corner());
                let count = last_over - last_short;
                Rect::new(last_short.x + 1, last_short.y + 1, count.x, count.y)
            }
            _ if rect.overlaps(target) => Rect::new(0, 0, 1, 1),
            _ => Rect::new(0, 0, 0, 0),
        };
        let spacing = self.copy_spacing();
        copies
            .points()
            .map(move |copy| Point::new(copy.x * spacing.x, copy.y * spacing.y))
    }

    /// How far apart the copies of the grid are along each axis; zero if there is only one.
    pub fn copy_spacing(self) -> Point {
        match self {
            Self::Torus(grid) => Point::new(grid.width, grid.height),
            Self::Plane | Self::Walled(_) => Point::default(),
        }
    }

    /// The parts of the grid that `rect` stands for.
    pub fn wrapped_parts(self, rect: Rect) -> impl Iterator<Item = WrappedPart> {
        let grid = match self {
            Self::Torus(grid) => grid,
            Self::Plane | Self::Walled(_) => rect,
        };
        self.copies_over(rect, grid).filter_map(move |offset| {
            let rect = rect.translated(offset).intersection(grid)?;
            Some(WrappedPart { rect, offset })
        })
    }

    /// Whether something of this size has a gap so wide between it and its own copies.
    pub fn has_room_for(self, rect: Rect, gap: i128) -> bool {
        let Self::Torus(grid) = self else {
            return true;
        };
        rect.width + gap <= grid.width && rect.height + gap <= grid.height
    }
}

/// Cuts a torus open where it is emptiest, so that a pattern across the seam is in one piece.
pub fn unroll_torus(cells: &mut [Cell], grid: Rect) {
    let last_x = before_widest_gap(cells.iter().map(|cell| cell.point.x).collect(), grid.width);
    let last_y = before_widest_gap(cells.iter().map(|cell| cell.point.y).collect(), grid.height);
    for Cell { point, .. } in cells {
        if last_x.is_some_and(|last| point.x > last) {
            point.x -= grid.width;
        }
        if last_y.is_some_and(|last| point.y > last) {
            point.y -= grid.height;
        }
    }
}

/// Of some places on a circle, the one that has the most room after it.
fn before_widest_gap(mut places: Vec<i128>, circumference: i128) -> Option<i128> {
    places.sort_unstable();
    let first = *places.first()?;
    places.push(first + circumference);
    let widest = places.windows(2).max_by_key(|pair| pair[1] - pair[0])?;
    Some(widest[0])
}
