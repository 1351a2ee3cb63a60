//! Getting one solution after another from a formula, and running each before it is given.

use std::collections::VecDeque;
use std::fmt;

use foldhash::HashSet;

use super::counting::Count;
use super::cycle::divisions;
use super::formula::Literal;
use super::generations::Generations;
use super::{MAX_COUNTED, SolveError};
use crate::board::{Board, Pattern};
use crate::engine::{Runner, Stop};
use crate::geometry::Point;
use crate::slices::{pause_if_due, run_until};

/// What a [`Solver`] has come to.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// This has been run, and does what was asked.
    Found(Board),
    /// There is none in this box, or no more.
    None,
    /// A Garden of Eden: nothing becomes the cells in the board's bounds, whatever lies round them.
    Orphan,
    /// The stop fell due. Asking again goes on from here.
    Stopped,
}

/// Which solution is wanted next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Another,
    Smaller,
}

pub(super) enum Goal {
    Parent {
        child: Board,
        generations: u32,
        orphan_test: Box<Generations>,
    },
    Cycle {
        period: u32,
        displacement: Point,
    },
}

/// A search that is under way. [`Board::parents`] and [`Puzzle::solver`](super::Puzzle::solver) start one.
pub struct Solver {
    encoded: Generations,
    goal: Goal,
    /// The live cells of each solution so far.
    shapes: Vec<HashSet<Point>>,
    /// Counts that together cover the first generation. They are added up until one is left.
    counts: VecDeque<Count>,
}

impl Solver {
    pub(super) fn new(encoded: Generations, goal: Goal) -> Self {
        Self {
            encoded,
            goal,
            shapes: Vec::new(),
            counts: VecDeque::new(),
        }
    }

    /// A solution that is no earlier one turned, moved, or in another phase.
    ///
    /// ```
    /// use petri_life::{Answer, Puzzle, Rect, Stop};
    ///
    /// let mut solver = Puzzle::new(Rect::new(0, 0, 3, 3)).solver()?;
    /// let mut still_lifes = 0;
    /// while let Answer::Found(_) = solver.another(&Stop::default())? {
    ///     still_lifes += 1;
    /// }
    /// // The block, the tub, the boat and the ship.
    /// assert_eq!(still_lifes, 4);
    /// # Ok::<(), petri_life::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the memory budget is spent.
    pub fn another(&mut self, stop: &Stop) -> Result<Answer, SolveError> {
        run_until(self.seek(Aim::Another), stop).unwrap_or(Ok(Answer::Stopped))
    }

    /// A solution with fewer cells than any so far. If there is none, the smallest has been found.
    ///
    /// ```
    /// use petri_life::{Answer, Document, Stop};
    ///
    /// let mut solver = Document::built_in("block")?.board.parents(1, 2)?;
    /// let mut fewest = None;
    /// while let Answer::Found(parent) = solver.smaller(&Stop::default())? {
    ///     fewest = parent.population().to_u128();
    /// }
    /// assert_eq!(fewest, Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the box has over 2,500 cells, or the memory budget is spent.
    pub fn smaller(&mut self, stop: &Stop) -> Result<Answer, SolveError> {
        run_until(self.seek(Aim::Smaller), stop).unwrap_or(Ok(Answer::Stopped))
    }

    /// How many guesses have led to a contradiction. It shows that a search gets on, but not how far it has to go.
    ///
    /// ```
    /// let solver = petri_life::Puzzle::new(petri_life::Rect::new(0, 0, 9, 9)).solver()?;
    /// assert_eq!(solver.dead_ends(), 0);
    /// # Ok::<(), petri_life::SolveError>(())
    /// ```
    pub fn dead_ends(&self) -> u64 {
        let in_orphan_test = match &self.goal {
            Goal::Parent { orphan_test, .. } => orphan_test.formula.dead_ends(),
            Goal::Cycle { .. } => 0,
        };
        self.encoded.formula.dead_ends() + in_orphan_test
    }

    /// If this is dropped at a pause, nothing is lost.
    pub(crate) async fn seek(&mut self, aim: Aim) -> Result<Answer, SolveError> {
        let assumed = match aim {
            Aim::Another => self.encoded.is_seeking_new,
            Aim::Smaller => self.has_fewer_cells().await?,
        };
        while self.encoded.is_satisfiable(&[assumed]).await? {
            let cells = self.take_solution();
            let (board, phases) = self.confirmed(cells.clone())?;
            let space = &self.encoded.space;
            let is_known = |phase: &Vec<Point>| {
                self.shapes
                    .iter()
                    .any(|shape| space.is_same_shape(phase, shape))
            };
            if aim == Aim::Smaller || !phases.iter().any(is_known) {
                self.shapes.push(HashSet::from_iter(cells));
                return Ok(Answer::Found(board));
            }
            pause_if_due().await;
        }
        if let Goal::Parent { orphan_test, .. } = &mut self.goal
            && self.shapes.is_empty()
            && !orphan_test.is_satisfiable(&[]).await?
        {
            return Ok(Answer::Orphan);
        }
        Ok(Answer::None)
    }

    /// A literal that says that the first generation has fewer cells than any solution so far.
    async fn has_fewer_cells(&mut self) -> Result<Literal, SolveError> {
        let first = self.encoded.first();
        if first.len() > MAX_COUNTED {
            return Err(SolveError::TooLargeToCount);
        }
        let Some(fewest) = self.shapes.iter().map(HashSet::len).min() else {
            return Ok(self.encoded.is_seeking_new);
        };
        let formula = &mut self.encoded.formula;
        if self.counts.is_empty() {
            let counts = first
                .iter()
                .map(|&(_, literal)| Count::of(literal, formula));
            self.counts = counts.collect();
        }
        while self.counts.len() > 1 {
            let pair: Vec<Count> = self.counts.drain(..2).collect();
            self.counts.push_back(Count::sum(&pair, fewest, formula));
            formula.claim_memory()?;
            pause_if_due().await;
        }
        Ok(!self.counts[0].at_least(fewest, formula))
    }

    /// The live cells of the solution that was just found, which will not be found again as a new one.
    fn take_solution(&mut self) -> Vec<Point> {
        let mut cells = Vec::new();
        let mut any_change = vec![!self.encoded.is_seeking_new];
        for (cell, literal) in self.encoded.first() {
            if self.encoded.formula.value(literal) {
                cells.push(cell);
                any_change.push(!literal);
            } else {
                any_change.push(literal);
            }
        }
        self.encoded.formula.add(any_change);
        cells
    }

    /// Runs a solution on an engine. Gives its board, and the phases by which it is known.
    fn confirmed(&self, cells: Vec<Point>) -> Result<(Board, Vec<Vec<Point>>), SolveError> {
        let space = &self.encoded.space;
        let board = space.board(cells.clone(), 0)?;
        let mut runner = Runner::new(&board)?;
        let mut phases = vec![cells];
        let mut after = |generations: u32| -> Result<Vec<Point>, SolveError> {
            runner.advance(generations.into())?;
            let live = runner.board()?.live_cells().cells();
            Ok(live.into_iter().map(|(cell, _)| cell).collect())
        };
        let (is_right, generation) = match &self.goal {
            Goal::Parent {
                child, generations, ..
            } => {
                let reached = Pattern::from_points(after(*generations)?);
                let generation = child.generation().saturating_sub((*generations).into());
                (reached == *child.pattern(), generation)
            }
            &Goal::Cycle {
                period,
                displacement,
            } => {
                for _ in 0..period {
                    phases.push(after(1)?);
                }
                let is_back = |(phase, shift): (usize, Point)| {
                    let moved = phases[0]
                        .iter()
                        .map(|&cell| space.topology.wrapped(cell + shift));
                    HashSet::from_iter(moved) == HashSet::from_iter(phases[phase].iter().copied())
                };
                let is_early = divisions(period, displacement).any(is_back);
                (is_back((period as usize, displacement)) && !is_early, 0)
            }
        };
        if !is_right {
            return Err(SolveError::Unconfirmed);
        }
        Ok((board.with_generation(generation), phases))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("solutions", &self.shapes.len())
            .field("dead_ends", &self.dead_ends())
            .finish_non_exhaustive()
    }
}
