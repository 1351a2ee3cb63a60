//! A [`Puzzle`] as a formula: its phases, of which the last leads back to the first.

use foldhash::HashMap;

use super::counting::{add_difference, add_order};
use super::formula::Literal;
use super::generations::Generations;
use super::solver::{Goal, Solver};
use super::space::Space;
use super::{BoxSymmetry, Puzzle, SolveError};
use crate::analysis::pieces::topology::Topology;
use crate::board::BoardError;
use crate::engine::Resources;
use crate::geometry::{Point, Rect, Turn};

/// Two forms of a solution are put in order by this many of their cells.
const ORDERED_CELLS: usize = 30;

impl Puzzle {
    /// The search for its solutions. See the example of [`Puzzle`].
    ///
    /// # Errors
    ///
    /// If the search is too large, its parts do not fit together, or the rule is not one of two
    /// states that sees 3×3 cells or hexagons, without B0.
    pub fn solver(&self) -> Result<Solver, SolveError> {
        let space = Space::new(&self.rule)?;
        self.check(&space)?;
        let mut encoded = Generations::new(&space, Resources::default());
        self.add_phases(&mut encoded);
        for &cell in &self.alive {
            encoded.formula.add([encoded.is_alive(0, cell)]);
        }
        for &cell in &self.dead {
            encoded.formula.add([!encoded.is_alive(0, cell)]);
        }
        add_some_life(&mut encoded, 1, self.area);
        self.rule_out_shorter_periods(&mut encoded);
        let is_blank = self.alive.is_empty() && self.dead.is_empty();
        if is_blank && self.symmetry == BoxSymmetry::None && space.topology == Topology::Plane {
            self.rule_out_copies(&mut encoded);
        }
        let goal = Goal::Cycle {
            period: self.period,
            displacement: self.displacement,
        };
        Ok(Solver::new(encoded, goal))
    }

    fn check(&self, space: &Space) -> Result<(), SolveError> {
        let require = |holds: bool, cause| holds.then_some(()).ok_or(SolveError::Question(cause));
        let (area, Point { x, y }) = (self.area, self.displacement);
        require(area.width > 0 && area.height > 0, "the box has no cells")?;
        if area.part_in_universe() != Some(area) {
            return Err(BoardError::CoordinateLimit.into());
        }
        require(
            space.without_repeats(area) == area,
            "the box does not fit on the grid",
        )?;
        require(self.period > 0, "the period must be at least 1")?;
        space.check_size((0..self.period).map(|_| area))?;
        require(
            x.unsigned_abs().max(y.unsigned_abs()) <= self.period.into(),
            "nothing moves by more than one cell in a generation",
        )?;
        let mut given = self.alive.iter().chain(&self.dead);
        require(
            given.all(|&cell| area.contains(cell)),
            "a given cell lies outside the box",
        )?;
        for &turn in self.symmetry.turns() {
            require(
                !turn.transposes() || area.width == area.height,
                "this symmetry needs a square box",
            )?;
            require(
                space.table.is_symmetric(turn),
                "the rule does not have this symmetry",
            )?;
            require(
                self.displacement.turned(turn) == self.displacement,
                "a pattern with this symmetry cannot move in this direction",
            )?;
        }
        Ok(())
    }

    /// Cells that the symmetry makes alike share a variable.
    fn add_phases(&self, encoded: &mut Generations) {
        let period = self.period as usize;
        encoded.cells = vec![HashMap::default(); period + 1];
        for point in self.points_by_column() {
            for phase in 0..period {
                if encoded.is_alive(phase, point) != encoded.formula.constant(false) {
                    continue;
                }
                let literal = encoded.formula.variable();
                // A grid's walls or seams may spoil the symmetry after the first generation.
                let is_symmetric = phase == 0 || encoded.space.topology == Topology::Plane;
                let symmetry = if is_symmetric {
                    self.symmetry
                } else {
                    BoxSymmetry::None
                };
                for &turn in symmetry.turns() {
                    let image = encoded.space.topology.wrapped(self.turned(point, turn));
                    encoded.cells[phase].insert(image, literal);
                }
            }
        }
        for (cell, literal) in encoded.first() {
            match encoded.space.cell(cell + self.displacement) {
                Some(moved) => drop(encoded.cells[period].insert(moved, literal)),
                None => encoded.formula.add([!literal]),
            }
        }
        for phase in 0..period - 1 {
            encoded.tie(phase, self.area.grown(1));
        }
        let moved = self.area.translated(self.displacement);
        encoded.tie(period - 1, self.area.grown(1).union(moved));
    }

    /// A shorter period would divide this one, and its displacement in the same way.
    fn rule_out_shorter_periods(&self, encoded: &mut Generations) {
        for (phase, shift) in divisions(self.period, self.displacement) {
            let around = self.area.union(self.area.translated(-shift));
            let pair = |point| {
                [
                    encoded.is_alive(0, point),
                    encoded.is_alive(phase, point + shift),
                ]
            };
            let pairs: Vec<[Literal; 2]> = around.points().map(pair).collect();
            add_difference(&pairs, &mut encoded.formula);
        }
    }

    /// In an empty box, any solution can be moved to the top left. An oscillator can also start from
    /// any phase, or be mirrored in the diagonal. To prove that there is none, one form is enough.
    fn rule_out_copies(&self, encoded: &mut Generations) {
        let (area, period) = (self.area, self.period as usize);
        add_some_life(encoded, period, Rect { width: 1, ..area });
        add_some_life(encoded, period, Rect { height: 1, ..area });
        if self.displacement != Point::default() {
            return;
        }
        let mut turns = vec![Turn::None];
        if area.width == area.height && encoded.space.table.is_symmetric(Turn::Transpose) {
            turns.push(Turn::Transpose);
        }
        for turn in turns {
            for phase in 0..period {
                let other = |point| encoded.is_alive(phase, self.turned(point, turn));
                let pairs = self
                    .points_by_column()
                    .map(|point| [encoded.is_alive(0, point), other(point)]);
                let pairs: Vec<_> = pairs.filter(|[a, b]| a != b).take(ORDERED_CELLS).collect();
                add_order(&pairs, encoded.is_seeking_new, &mut encoded.formula);
            }
        }
    }

    fn points_by_column(&self) -> impl Iterator<Item = Point> {
        let points = self.area.turned(Turn::Transpose).points();
        points.map(|point| point.turned(Turn::Transpose))
    }

    /// About the middle of the box.
    fn turned(&self, point: Point, turn: Turn) -> Point {
        point.turned(turn) - self.area.turned(turn).corner() + self.area.corner()
    }
}

/// Says that a cell of the rectangle is alive in one of the first so many generations.
fn add_some_life(encoded: &mut Generations, generations: usize, rect: Rect) {
    let mut clause = Vec::new();
    for generation in 0..generations {
        clause.extend(
            rect.points()
                .map(|point| encoded.is_alive(generation, point)),
        );
    }
    encoded.formula.add(clause);
}

/// The shorter periods and displacements that would add up to these.
pub fn divisions(period: u32, displacement: Point) -> impl Iterator<Item = (usize, Point)> {
    let (period, Point { x, y }) = (i128::from(period), displacement);
    let counts =
        (2..=period).filter(move |count| [period, x, y].iter().all(|whole| whole % count == 0));
    counts.map(move |count| ((period / count) as usize, Point::new(x / count, y / count)))
}
