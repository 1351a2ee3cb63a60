//! The first generation from which only still lifes, oscillators and escaping spaceships remain.
//!
//! The board is surveyed at growing intervals until it is found settled. Its bodies can then be run
//! *backwards*, and the answer is the earliest generation at which they are still the whole board.

use super::census::Census;
use super::encounter::collision;
use super::law::Law;
use super::orbit::{Body, Lab};
use super::space::Space;
use super::survey::{Patience, Survey, survey};
use super::{AnalysisError, MAX_CELLS, unless_stopped};
use crate::board::Board;
use crate::engine::{Engine, EngineKind, Resources, Stop, new_engine};
use crate::geometry::COORDINATE_LIMIT;

/// The fewest generations between two surveys.
const SHORTEST_INTERVAL: u128 = 64;

#[derive(Clone, Debug)]
pub struct Settled {
    /// Never earlier than the generation of the board that was asked about.
    pub generation: u128,
    /// The board in that generation.
    pub board: Board,
    pub census: Census,
}

#[derive(Clone, Debug)]
pub enum Settling {
    Settled(Settled),
    /// The board at the limit, and its census.
    Unsettled(Board, Census),
}

/// Runs the board for up to `limit` generations, to find when it settles.
pub fn settle(board: &Board, limit: u128, stop: &Stop) -> Result<Option<Settled>, AnalysisError> {
    Ok(match try_settling(board, limit, stop)? {
        Settling::Settled(settled) => Some(settled),
        Settling::Unsettled(..) => None,
    })
}

/// Like [`settle`], but also tells what a board that did not settle came to.
pub fn try_settling(board: &Board, limit: u128, stop: &Stop) -> Result<Settling, AnalysisError> {
    let lab = Lab::new(Law::new(board.rule())?, Space::new(board.rule())?);
    let mut search = Search {
        lab,
        engine: new_engine(EngineKind::Auto, Resources::default())?,
        stop,
    };
    search.engine.load(board)?;
    // No spaceship can fly for longer, and it keeps their positions within an `i128`.
    let limit = limit.min(COORDINATE_LIMIT as u128);
    let (mut earlier, mut now) = (Vec::new(), board.clone());
    loop {
        let elapsed = now.generation() - board.generation();
        // A soup that starts too large to survey may thin out.
        let is_thinning =
            (MAX_CELLS + 1..=board.pattern().count()).contains(&now.pattern().count());
        if !is_thinning || elapsed == limit {
            let patience = if elapsed == limit {
                Patience::Long
            } else {
                Patience::Short
            };
            let survey = survey(now.pattern(), &mut search.lab, patience, stop)?;
            if survey.is_settled {
                return search
                    .trace_back(&survey.bodies, now, earlier)
                    .map(Settling::Settled);
            }
            if elapsed == limit {
                return Ok(Settling::Unsettled(
                    now,
                    Census::new(&survey, &mut search.lab, stop)?,
                ));
            }
        }
        earlier.push(now);
        now = search.advance((elapsed / 4).max(SHORTEST_INTERVAL).min(limit - elapsed))?;
    }
}

struct Search<'a> {
    lab: Lab,
    engine: Box<dyn Engine>,
    stop: &'a Stop,
}

impl Search<'_> {
    fn advance(&mut self, generations: u128) -> Result<Board, AnalysisError> {
        self.engine.advance(generations, self.stop)?;
        unless_stopped(self.stop)?;
        Ok(self.engine.board()?)
    }

    /// Narrows down when `bodies`, which make up the board `settled`, first did.
    fn trace_back(
        &mut self,
        bodies: &[Body],
        mut settled: Board,
        mut earlier: Vec<Board>,
    ) -> Result<Settled, AnalysisError> {
        let surveyed_at = settled.generation();
        let bodies_on = |board: &Board| -> Vec<Body> {
            bodies
                .iter()
                .map(|body| body.aged(-((surveyed_at - board.generation()) as i128)))
                .collect()
        };
        while let Some(board) = earlier.pop() {
            if self.is_made_of(&board, &bodies_on(&board))? {
                settled = board;
                continue;
            }
            let mut unsettled = board;
            while let gap @ 2.. = settled.generation() - unsettled.generation() {
                self.engine.load(&unsettled)?;
                let middle = self.advance(gap / 2)?;
                if self.is_made_of(&middle, &bodies_on(&middle))? {
                    settled = middle
                } else {
                    unsettled = middle
                }
            }
            break;
        }
        let survey = Survey {
            bodies: bodies_on(&settled),
            active: Vec::new(),
            is_settled: true,
        };
        let census = Census::new(&survey, &mut self.lab, self.stop)?;
        Ok(Settled {
            generation: settled.generation(),
            board: settled,
            census,
        })
    }

    /// Whether the bodies are the whole board, now and from now on. Now is not enough: a glider can
    /// brush past a block, strike a spark, and fly on as if nothing had happened.
    fn is_made_of(&self, board: &Board, bodies: &[Body]) -> Result<bool, AnalysisError> {
        let mut cells = bodies.iter().flat_map(|body| body.cells_at(0));
        Ok(bodies
            .iter()
            .map(|body| body.at(0).0.population())
            .sum::<u64>()
            == board.pattern().count()
            && cells.all(|cell| board.state(self.lab.space.wrapped(cell)) == 1)
            && collision(bodies, &self.lab, self.stop)?.is_none())
    }
}
