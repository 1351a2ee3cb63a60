//! Some generations of a box as a formula, in which each follows from the last by the rule.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::formula::{Formula, Literal};
use super::rule_clauses::RuleClauses;
use super::space::Space;
use crate::engine::{EngineError, Resources};
use crate::geometry::{Point, Rect};
use crate::slices::pause_if_due;

pub struct Generations {
    pub formula: Formula,
    pub space: Space,
    /// For each generation, the literal that says of a cell that it is alive. The others are dead.
    pub cells: Vec<HashMap<Point, Literal>>,
    /// Holds while a search need find only one phase and orientation of each solution.
    pub is_seeking_new: Literal,
    rule_clauses: RuleClauses,
    /// The cells, with their generations, whose next states have yet to be tied to the rule.
    untied: VecDeque<(usize, Point)>,
}

impl Generations {
    pub fn new(space: &Space, resources: Resources) -> Self {
        let mut formula = Formula::new(resources);
        Self {
            is_seeking_new: formula.variable(),
            formula,
            space: space.clone(),
            cells: Vec::new(),
            rule_clauses: RuleClauses::new(space.table),
            untied: VecDeque::new(),
        }
    }

    /// Adds a generation in which any of a rectangle's cells may be alive.
    pub fn push_unknown(&mut self, rect: Rect) {
        let cells = self.space.cells(rect).into_iter();
        let literals = cells.map(|cell| (cell, self.formula.variable())).collect();
        self.cells.push(literals);
    }

    /// Makes these cells of the next generation follow from this one.
    pub fn tie(&mut self, generation: usize, rect: Rect) {
        let cells = self.space.cells(rect).into_iter();
        self.untied.extend(cells.map(|cell| (generation, cell)));
    }

    pub fn is_alive(&self, generation: usize, point: Point) -> Literal {
        let cell = self.space.topology.wrapped(point);
        let literal = self.cells[generation].get(&cell).copied();
        literal.unwrap_or(self.formula.constant(false))
    }

    /// The cells of the first generation that may be alive, in reading order.
    pub fn first(&self) -> Vec<(Point, Literal)> {
        let mut cells = Vec::from_iter(self.cells[0].clone());
        cells.sort_unstable_by_key(|(cell, _)| cell.reading_order());
        cells
    }

    /// Like [`Formula::is_satisfiable`]. If it is dropped at a pause, the next call goes on from there.
    pub async fn is_satisfiable(&mut self, assumed: &[Literal]) -> Result<bool, EngineError> {
        while let Some((generation, cell)) = self.untied.pop_front() {
            let square = std::array::from_fn(|index| {
                let offset = Point::new(index as i128 % 3 - 1, index as i128 / 3 - 1);
                self.is_alive(generation, cell + offset)
            });
            let next = self.is_alive(generation + 1, cell);
            self.rule_clauses
                .add(square, next, cell.y, &mut self.formula);
            self.formula.claim_memory()?;
            pause_if_due().await;
        }
        self.formula.is_satisfiable(assumed).await
    }
}
