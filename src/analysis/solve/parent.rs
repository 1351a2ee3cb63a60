//! The search for a board that becomes a given one.

use super::SolveError;
use super::generations::Generations;
use super::solver::{Goal, Solver};
use super::space::Space;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::board::Board;
use crate::engine::Resources;
use crate::geometry::Rect;

impl Board {
    /// A search for the boards that become exactly this one after so many `generations`. They lie within its bounds, grown by `margin`.
    ///
    /// ```
    /// use petri_life::{Answer, Document, Stop};
    ///
    /// let beehive = Document::built_in("beehive")?.board;
    /// let Answer::Found(grandparent) = beehive.parents(2, 2)?.another(&Stop::default())? else {
    ///     panic!("a beehive has many");
    /// };
    /// assert_eq!(grandparent.advanced(2)?.with_generation(0), beehive);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is empty, the search is too large, or the rule is not one of two states that
    /// sees 3×3 cells or hexagons, without B0.
    pub fn parents(&self, generations: u32, margin: u32) -> Result<Solver, SolveError> {
        let space = Space::new(self.rule())?;
        let live = CellRule::new(self.rule()).acting_cells(self.pattern());
        if live.max_state() > 1 {
            return Err(SolveError::Question(
                "a board with walls cannot be searched",
            ));
        }
        let Some(bounds) = live.bounds() else {
            return Err(SolveError::Question(
                "the board is empty, so any board that dies out is its parent",
            ));
        };
        if generations == 0 {
            return Err(SolveError::Question(
                "a parent must be at least one generation back",
            ));
        }
        // Life spreads by a cell in each generation, even if it then dies back.
        let reach = |generation: u32| bounds.grown(i128::from(margin) + i128::from(generation));
        space.check_size((0..generations).map(reach))?;

        let child = self.with_pattern(live)?;
        let mut encoded = Generations::new(&space, Resources::default());
        for generation in 0..generations {
            encoded.push_unknown(reach(generation));
            encoded.tie(generation as usize, reach(generation + 1));
        }
        push_known(&mut encoded, &child);
        let goal = Goal::Parent {
            orphan_test: Box::new(with_any_surroundings(&child, bounds, &space)),
            child,
            generations,
        };
        Ok(Solver::new(encoded, goal))
    }
}

/// One generation that leads to the cells in `bounds`, whatever it leaves around them.
fn with_any_surroundings(child: &Board, bounds: Rect, space: &Space) -> Generations {
    let mut encoded = Generations::new(space, Resources::default());
    encoded.push_unknown(bounds.grown(1));
    encoded.tie(0, bounds);
    push_known(&mut encoded, child);
    encoded
}

fn push_known(encoded: &mut Generations, board: &Board) {
    let alive = encoded.formula.constant(true);
    let cells = board.cells().map(|(cell, _)| (cell, alive));
    encoded.cells.push(cells.collect());
}
