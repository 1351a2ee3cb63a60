//! Whether the board, taken as one pattern, repeats; and if so, as what.

use std::fmt;

use super::apgcode::Canonical;
use super::facts::{Facts, Survey};
use super::names::{name_of_object, with_article};
use super::rule_range::RuleRange;
use super::watch::{Sighting, Watcher};
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Outlook, partition};
use crate::analysis::contents::split::Splitter;
use crate::analysis::pieces::cell::{Cell, cells_of, pattern_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::{Class, Motion};
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::{Topology, unroll_torus};
use crate::analysis::{AnalysisError, MAX_CELLS};
use crate::board::{Board, Pattern, counted, grouped};
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::slices::{Observer, advanced};

/// How many generations to watch when the user has not said.
pub const DEFAULT_MAX_PERIOD: u64 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    Empty,
    /// `generation` is the first without a live cell.
    DiesOut {
        generation: u128,
    },
    Periodic(Cycle),
    /// Nothing repeated in so many generations.
    Unknown {
        generations: u64,
    },
}

/// A still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq)]
pub struct Cycle {
    pub motion: Motion,
    /// The generation in which the cycle begins, if the board is not in it yet.
    pub begins: Option<u128>,
    /// Only for an isotropic rule, and for a pattern that does the same on the infinite plane.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub discoverer: Option<&'static str>,
    pub facts: Box<Facts>,
    /// Its first phase, without traces; and in one piece, if it lies across the seam of a torus.
    /// With no apgcode under a B0 rule, it is the first in an even generation.
    pub cells: Pattern,
    /// Whether it has no code, name or range of rules only because of its size.
    pub is_too_large_for_code: bool,
    lattice: Lattice,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("There are no live cells."),
            Self::DiesOut { generation } => {
                write!(f, "Dies out at generation {}.", grouped(generation))
            }
            Self::Unknown { generations } => {
                let searched = counted(generations, "generation");
                write!(f, "No period found within {searched}.")
            }
            Self::Periodic(cycle) => cycle.fmt(f),
        }
    }
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(generation) = self.begins {
            write!(f, "At generation {} it becomes a ", grouped(generation))?;
        } else {
            f.write_str("A ")?;
        }
        match self.name {
            Some(name) => write!(f, "{}: {}.", self.behavior(), with_article(name)),
            None => write!(f, "{}.", self.behavior()),
        }
    }
}

impl Cycle {
    /// What it does, without an article: "period-15 oscillator".
    pub fn behavior(&self) -> String {
        self.motion.on_lattice(self.lattice).to_string()
    }

    async fn new(
        first: &Board,
        motion: Motion,
        survey: Survey,
        rule: &CellRule,
    ) -> Result<Self, AnalysisError> {
        let mut cycle = Self {
            motion,
            begins: None,
            apgcode: None,
            name: None,
            discoverer: None,
            facts: Box::new(survey.facts),
            cells: first.pattern().clone(),
            is_too_large_for_code: survey.is_too_large,
            lattice: rule.rule().lattice(),
        };
        if let Some(piece) = survey.piece {
            let canonical = Canonical::new(&piece.orbit, rule).await;
            cycle.apgcode = canonical.apgcode();
            cycle.facts.rules = RuleRange::new(&piece.orbit, rule).await;
            if let Some(name) = name_of_object(&canonical).await {
                cycle.name = Some(name.name);
                cycle.discoverer = name.discoverer;
            }
        }
        if cycle.apgcode.is_none() && rule.is_odd(first) {
            // The cells then stand in for the code, and say nothing of their generation either.
            cycle.cells = rule.acting_cells(advanced(first, 1).await?.pattern());
        }
        Ok(cycle)
    }
}

/// Watches the board for up to `max_period` generations, until it repeats or dies.
pub async fn identify(board: &Board, max_period: u64) -> Result<Identity, AnalysisError> {
    identify_observed(board, max_period, &mut |_| {}).await
}

/// Like [`identify`], and shows its engine to `observe` after every advance.
pub async fn identify_observed(
    board: &Board,
    max_period: u64,
    observe: Observer<'_>,
) -> Result<Identity, AnalysisError> {
    let rule = CellRule::new(board.rule());
    let live = rule.without_marks(board.pattern());
    let acting_cells = rule.acting_cells(board.pattern());
    if live.is_empty() {
        return Ok(Identity::Empty);
    }
    if acting_cells.count() > MAX_CELLS {
        return Err(AnalysisError::TooLarge);
    }
    let walls_matter =
        acting_cells.count() > live.count() && !is_clear_of_walls(board, max_period).await;
    let board = board.with_pattern(if walls_matter { acting_cells } else { live })?;

    let mut watcher = Watcher::new(&rule, observe)?;
    if !walls_matter && let Some(ship) = ship_on_torus(&board, max_period, &mut watcher).await? {
        return Ok(Identity::Periodic(ship));
    }
    Ok(match watcher.watch(&board, max_period, |_| true).await? {
        Sighting::Death { generation } => Identity::DiesOut { generation },
        Sighting::Nothing { generations } => Identity::Unknown { generations },
        Sighting::Repeat { first, motion } => {
            let mut cycle = cycle_of(&first, motion, &mut watcher).await?;
            let begins = first.generation();
            cycle.begins = (begins > board.generation()).then_some(begins);
            Identity::Periodic(cycle)
        }
    })
}

/// Whether the live cells are sure never to feel a wall.
async fn is_clear_of_walls(board: &Board, max_period: u64) -> bool {
    let Ok(mut runner) = PieceRunner::new(board.rule()) else {
        return false;
    };
    runner.max_period = max_period;
    let acting_cells = runner.rule.acting_cells(board.pattern());
    let is_odd = runner.rule.is_odd(board);
    let pieces = match partition(&acting_cells, is_odd, &mut runner, Effort::Thorough).await {
        Ok(partition) if partition.outlook == Outlook::Settled => partition.pieces,
        _ => return false,
    };
    let objects = Splitter::default().objects_of(&pieces, &mut runner).await;
    let is_wall = |cell: Cell| runner.rule.is_wall(cell.state);
    objects
        .iter()
        .all(|object| object.phase_at(0).is_plain() || object.cells_at(0).all(is_wall))
}

/// The cycle of a board that has been seen to repeat. It has a code, a name and a range of rules
/// only if it does the same with no edge or wall.
async fn cycle_of(
    first: &Board,
    motion: Motion,
    watcher: &mut Watcher<'_>,
) -> Result<Cycle, AnalysisError> {
    const EXACT: &str = "every engine gives the same cells each time";
    let mut survey = Survey::new(first, motion, watcher).await?.expect(EXACT);
    let free = set_free(first, watcher.rule)?;
    if free != *first {
        match Survey::new(&free, motion, watcher).await? {
            Some(alone) if has_same_changes(&alone.facts, &survey.facts) => {
                return Cycle::new(&free, motion, alone, watcher.rule).await;
            }
            _ => {
                survey.piece = None;
                survey.facts.modulus = None;
            }
        }
    }
    Cycle::new(first, motion, survey, watcher.rule).await
}

fn has_same_changes(a: &Facts, b: &Facts) -> bool {
    a.heat == b.heat && a.min_population == b.min_population && a.max_population == b.max_population
}

/// The board as a spaceship that has room to fly round its torus. To wait for a repeat in the same
/// place would make it an oscillator.
async fn ship_on_torus(
    board: &Board,
    max_period: u64,
    watcher: &mut Watcher<'_>,
) -> Result<Option<Cycle>, AnalysisError> {
    let Ok(Topology::Torus(grid)) = Topology::new(board.rule()) else {
        return Ok(None);
    };
    // Triangles do not match up across the seam of an odd side.
    let laps = [Point::new(grid.width, 0), Point::new(0, grid.height)];
    if !laps
        .into_iter()
        .all(|lap| board.rule().keeps_future(0, lap))
    {
        return Ok(None);
    }
    let range = i128::from(board.rule().range());
    let has_room = |bounds: Rect| {
        let reach = bounds.grown(range);
        reach.width <= grid.width && reach.height <= grid.height
    };
    let free = set_free(board, watcher.rule)?;
    let motion = match watcher.watch(&free, max_period, has_room).await? {
        Sighting::Repeat { first, motion }
            if first.generation() == free.generation() && motion.class() == Class::Spaceship =>
        {
            motion
        }
        _ => return Ok(None),
    };
    let survey = Survey::new(&free, motion, watcher)
        .await?
        .filter(|survey| has_room(survey.envelope));
    Ok(match survey {
        Some(survey) => Some(Cycle::new(&free, motion, survey, watcher.rule).await?),
        None => None,
    })
}

/// The board's cells on the infinite plane, without walls.
fn set_free(board: &Board, rule: &CellRule) -> Result<Board, AnalysisError> {
    let mut pattern = rule.without_marks(board.pattern());
    if let Ok(Topology::Torus(grid)) = Topology::new(board.rule()) {
        let mut cells = cells_of(&pattern);
        unroll_torus(&mut cells, grid);
        pattern = pattern_of(cells);
    }
    let pattern = pattern.translated(-board.rule().lattice_origin());
    let on_plane = board.rule().on_plane();
    Ok(Board::new(pattern, on_plane, board.generation())?)
}
