//! The rule and the grid of a search.

use foldhash::HashSet;

use super::{MAX_UNKNOWNS, SolveError};
use crate::analysis::pieces::cell_rule::{CellRule, live_table};
use crate::analysis::pieces::symmetry::Symmetry;
use crate::analysis::pieces::topology::Topology;
use crate::board::{Board, BoardError, Pattern};
use crate::geometry::{Point, Rect};
use crate::rule::{Rule, TruthTable};

#[derive(Clone)]
pub struct Space {
    pub rule: Rule,
    pub table: TruthTable,
    pub topology: Topology,
    /// The ways to turn a solution into another.
    symmetries: Vec<Symmetry>,
}

impl Space {
    pub fn new(rule: &Rule) -> Result<Self, SolveError> {
        let refusal = |cause| SolveError::Rule {
            rule: rule.to_string(),
            cause,
        };
        let cell_rule = CellRule::new(rule);
        if !cell_rule.is_adjacent() {
            return Err(refusal(
                "its cells depend on more than the eight around them",
            ));
        }
        if !cell_rule.keeps_plain() {
            return Err(refusal("it has more than two states"));
        }
        if cell_rule.has_parity {
            return Err(refusal(
                "it differs between even and odd generations, as B0 rules do",
            ));
        }
        let topology = Topology::new(rule)
            .map_err(|_| refusal("its grid is not the plane, a rectangle or a plain torus"))?;

        let spacing = topology.copy_spacing();
        let origin = topology.wrapped(Point::default());
        let mut symmetries = cell_rule.symmetries;
        symmetries.retain(|symmetry| {
            let laps = [Point::new(spacing.x, 0), Point::new(0, spacing.y)];
            laps.iter()
                .all(|&lap| topology.wrapped(symmetry.point(lap)) == origin)
        });
        Ok(Self {
            rule: rule.clone(),
            table: live_table(rule, 0),
            topology,
            symmetries,
        })
    }

    /// The cell that a point stands for, unless it is beyond a wall.
    pub fn cell(&self, point: Point) -> Option<Point> {
        Some(self.topology.wrapped(point)).filter(|&cell| self.rule.grid().contains(cell))
    }

    /// The cells of a rectangle in reading order, each once.
    pub fn cells(&self, rect: Rect) -> Vec<Point> {
        let rect = self.without_repeats(rect);
        rect.points().filter_map(|point| self.cell(point)).collect()
    }

    /// As much of a rectangle as has cells of its own.
    pub fn without_repeats(&self, rect: Rect) -> Rect {
        match self.topology {
            Topology::Plane => rect,
            Topology::Walled(grid) => rect.intersection(grid).unwrap_or(Rect::new(0, 0, 0, 0)),
            Topology::Torus(grid) => Rect {
                width: rect.width.min(grid.width),
                height: rect.height.min(grid.height),
                ..rect
            },
        }
    }

    /// Refuses a search whose generations would lie in these rectangles, if they are too much.
    pub fn check_size(&self, rects: impl Iterator<Item = Rect>) -> Result<(), SolveError> {
        let mut cells: i128 = 0;
        for rect in rects.map(|rect| self.without_repeats(rect)) {
            cells = cells.saturating_add(rect.width.saturating_mul(rect.height));
            if cells > MAX_UNKNOWNS {
                return Err(SolveError::TooLarge);
            }
        }
        Ok(())
    }

    pub fn board(&self, cells: Vec<Point>, generation: u128) -> Result<Board, BoardError> {
        Board::new(Pattern::from_points(cells), self.rule.clone(), generation)
    }

    /// Whether one set of cells is the other, turned or moved.
    pub fn is_same_shape(&self, cells: &[Point], other: &HashSet<Point>) -> bool {
        if cells.len() != other.len() {
            return false;
        }
        self.symmetries.iter().any(|symmetry| {
            other.iter().any(|&start| {
                let moved = |&cell: &Point| start + symmetry.point(cell - cells[0]);
                let mut images = cells.iter().map(moved);
                images.all(|image| other.contains(&self.topology.wrapped(image)))
            })
        })
    }
}
