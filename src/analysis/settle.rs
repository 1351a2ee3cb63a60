//! The first generation from which only still lifes, oscillators and escaping spaceships remain.
//!
//! The board is examined at growing intervals until it is found settled. Its pieces can then be run
//! *backwards*, and the answer is the earliest generation at which they are still the whole board.

use super::census::Census;
use super::encounter::{Forecast, find_collision};
use super::orbit::PeriodicPiece;
use super::partition::{Effort, Outlook, Partition, partition};
use super::runner::PieceRunner;
use super::{AnalysisError, MAX_CELLS, check_stop};
use crate::board::Board;
use crate::engine::{Engine, EngineKind, Resources, Stop, new_engine};
use crate::geometry::COORDINATE_LIMIT;

/// The fewest generations between two looks at the board.
const SHORTEST_INTERVAL: u128 = 64;

/// A board in the generation in which it settled, or else at the limit of the search.
#[derive(Clone, Debug)]
pub struct Settling {
    /// Never earlier than the generation of the board that was asked about.
    pub generation: u128,
    pub board: Board,
    /// It says whether the board has settled.
    pub census: Census,
}

/// Runs the board for up to `limit` generations, to find when it settles.
pub fn settle(board: &Board, limit: u128, stop: &Stop) -> Result<Option<Settling>, AnalysisError> {
    let settling = try_settling(board, limit, stop, &mut |_| {})?;
    Ok(settling.census.is_settled().then_some(settling))
}

/// Like [`settle`], but also tells what a board that did not settle came to, and shows its engine
/// to `observe` after every advance.
pub fn try_settling(
    start: &Board,
    limit: u128,
    stop: &Stop,
    observe: &mut dyn FnMut(&mut dyn Engine),
) -> Result<Settling, AnalysisError> {
    let mut search = Search {
        runner: PieceRunner::new(start.rule())?,
        engine: new_engine(EngineKind::Auto, Resources::default())?,
        stop,
        observe,
    };
    search.engine.load(start)?;
    // No spaceship can fly for longer, and it keeps their positions within an `i128`.
    let limit = limit.min(COORDINATE_LIMIT as u128);
    let mut earlier = Vec::new();
    let mut now = start.clone();
    loop {
        let elapsed = now.generation() - start.generation();
        let is_last = elapsed == limit;
        // A soup that starts too large to examine may thin out.
        let population = now.pattern().count();
        let is_thinning = population > MAX_CELLS && population <= start.pattern().count();
        if is_last || !is_thinning {
            let effort = if is_last {
                Effort::Thorough
            } else {
                Effort::Quick
            };
            let partition = partition(now.pattern(), &mut search.runner, effort, stop)?;
            if partition.outlook == Outlook::Settled {
                return search.trace_back(partition, now, earlier);
            }
            if is_last {
                return search.conclude(now, &partition);
            }
        }
        earlier.push(now);
        let interval = (elapsed / 4).max(SHORTEST_INTERVAL);
        now = search.advance(interval.min(limit - elapsed))?;
    }
}

/// The pieces of a settled board, which can be had for any generation up to that board's.
struct SettledPieces {
    pieces: Vec<PeriodicPiece>,
    generation: u128,
}

impl SettledPieces {
    fn at(&self, generation: u128) -> Vec<PeriodicPiece> {
        let generations_back = (self.generation - generation) as i128;
        self.pieces
            .iter()
            .map(|piece| piece.aged(-generations_back))
            .collect()
    }
}

struct Search<'a> {
    runner: PieceRunner,
    engine: Box<dyn Engine>,
    stop: &'a Stop,
    observe: &'a mut dyn FnMut(&mut dyn Engine),
}

impl Search<'_> {
    fn advance(&mut self, generations: u128) -> Result<Board, AnalysisError> {
        let advanced = self.engine.advance(generations, self.stop);
        (self.observe)(self.engine.as_mut());
        advanced?;
        check_stop(self.stop)?;
        Ok(self.engine.board()?)
    }

    /// Narrows down when the partition's pieces, which make up the board `settled`, first did.
    fn trace_back(
        &mut self,
        mut partition: Partition,
        mut settled: Board,
        earlier: Vec<Board>,
    ) -> Result<Settling, AnalysisError> {
        let pieces = SettledPieces {
            pieces: partition.pieces,
            generation: settled.generation(),
        };
        for board in earlier.into_iter().rev() {
            if !self.is_made_of(&board, &pieces)? {
                settled = self.bisect(board, settled, &pieces)?;
                break;
            }
            settled = board;
        }
        partition.pieces = pieces.at(settled.generation());
        self.conclude(settled, &partition)
    }

    /// The first board after `unsettled` that is made of the pieces, as `settled` is.
    fn bisect(
        &mut self,
        mut unsettled: Board,
        mut settled: Board,
        pieces: &SettledPieces,
    ) -> Result<Board, AnalysisError> {
        loop {
            let gap = settled.generation() - unsettled.generation();
            if gap <= 1 {
                return Ok(settled);
            }
            self.engine.load(&unsettled)?;
            let middle = self.advance(gap / 2)?;
            if self.is_made_of(&middle, pieces)? {
                settled = middle;
            } else {
                unsettled = middle;
            }
        }
    }

    /// Whether the pieces are the whole board, now and from now on. Now is not enough: a glider can
    /// brush past a block, strike a spark, and fly on as if nothing had happened.
    fn is_made_of(&self, board: &Board, pieces: &SettledPieces) -> Result<bool, AnalysisError> {
        let pieces = pieces.at(board.generation());
        let population: u64 = pieces
            .iter()
            .map(|piece| piece.phase_at(0).population())
            .sum();
        if population != board.pattern().count() {
            return Ok(false);
        }
        let mut cells = pieces.iter().flat_map(|piece| piece.cells_at(0));
        if !cells.all(|cell| board.state(self.runner.topology.wrapped(cell)) == 1) {
            return Ok(false);
        }
        Ok(find_collision(&pieces, &self.runner, self.stop)? == Forecast::Never)
    }

    fn conclude(&mut self, board: Board, partition: &Partition) -> Result<Settling, AnalysisError> {
        Ok(Settling {
            generation: board.generation(),
            board,
            census: Census::new(partition, &mut self.runner, self.stop)?,
        })
    }
}
