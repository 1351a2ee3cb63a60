//! Running still lifes, oscillators and spaceships backwards.
//!
//! Each piece of the board is put where it would have been had it been alone. That is only a guess,
//! since the pieces may have met on the way, so an engine then runs it forwards. A reversible
//! rule needs none of that, and can run any board backwards.

use super::apart::{pattern_at, pieces_of};
use crate::analysis::identity::identify::DEFAULT_MAX_PERIOD;
use crate::analysis::identity::watch::own_motion;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::analysis::{AnalysisError, MAX_CELLS};
use crate::board::{Board, BoardError, Pattern};
use crate::geometry::{COORDINATE_LIMIT, Point};
use crate::slices::advanced;

/// The proof goes back this far at first, and then twice as far each time. So the wreck of pieces
/// that did meet is never run for long.
const FIRST_STRETCH: i128 = 256;

/// The board `generations` earlier. Its generation stops at 0, or at 1 where the rule needs an odd one.
pub async fn rewound(board: &Board, generations: u128) -> Result<Board, AnalysisError> {
    if generations == 0 {
        return Ok(board.clone());
    }
    if generations > COORDINATE_LIMIT as u128 {
        return Err(AnalysisError::TooFarBack);
    }
    let rule = CellRule::new(board.rule());
    let back = generations as i128;
    let lowest = u128::from(rule.has_parity) * parity_before(board, back);
    let generation = board.generation().saturating_sub(generations).max(lowest);
    if let Some(reversed) = board.rule().reversed() {
        let start = Board::new(board.pattern().clone(), reversed, parity_before(board, 1))?;
        let cells = advanced(&start, generations).await?.pattern().clone();
        return Ok(Board::new(cells, board.rule().clone(), generation)?);
    }
    let now = board.with_pattern(rule.acting_cells(board.pattern()))?;
    if now.pattern().count() > MAX_CELLS {
        return Err(AnalysisError::TooLarge);
    }
    let cells = match piece_by_piece(&now, back).await {
        Ok(cells) => cells,
        // Parts that act on each other may yet repeat together, as a glider and its reflectors do.
        Err(error) => as_one_cycle(&now, back, &rule).await?.ok_or(error)?,
    };
    let pattern = rule.with_acting_cells(board.pattern(), &cells);
    Ok(Board::new(pattern, board.rule().clone(), generation)?)
}

/// 1 if the generation so far `back` is odd, and otherwise 0.
fn parity_before(board: &Board, back: i128) -> u128 {
    (board.generation() ^ back as u128) & 1
}

async fn piece_by_piece(now: &Board, back: i128) -> Result<Pattern, AnalysisError> {
    let Ok(mut runner) = PieceRunner::new(now.rule()) else {
        return Err(AnalysisError::NotOneObject(now.rule().clone()));
    };
    let past = Past {
        pieces: pieces_of(now, &mut runner).await?,
        topology: runner.topology,
        now,
    };
    let mut proved = 0;
    while proved < back {
        let next = back.min(FIRST_STRETCH.max(2 * proved));
        if !past.leads(next, proved).await? {
            let most = past.furthest_between(proved, next).await?;
            return Err(AnalysisError::WouldHaveMet {
                most: most as u128,
                present: now.generation(),
            });
        }
        proved = next;
    }
    Ok(past.board(back).await?.pattern().clone())
}

/// Where the pieces of a board would have been, each alone. Times count backwards from `now`.
struct Past<'a> {
    now: &'a Board,
    pieces: Vec<PeriodicPiece>,
    topology: Topology,
}

impl Past<'_> {
    async fn board(&self, back: i128) -> Result<Board, BoardError> {
        let pattern = pattern_at(&self.pieces, -back, self.topology).await;
        Board::new(
            pattern,
            self.now.rule().clone(),
            parity_before(self.now, back),
        )
    }

    /// Whether the board at the `earlier` time really becomes that at the `later`.
    async fn leads(&self, earlier: i128, later: i128) -> Result<bool, AnalysisError> {
        let start = self.board(earlier).await?;
        let reached = advanced(&start, (earlier - later) as u128).await?;
        let cells = CellRule::new(start.rule()).acting_cells(reached.pattern());
        Ok(cells == *self.board(later).await?.pattern())
    }

    /// How far back the pieces have not met, given that they have not at `clear` but have at `met`.
    async fn furthest_between(
        &self,
        mut clear: i128,
        mut met: i128,
    ) -> Result<i128, AnalysisError> {
        while met - clear > 1 {
            let middle = clear.midpoint(met);
            if self.leads(middle, clear).await? {
                clear = middle;
            } else {
                met = middle;
            }
        }
        Ok(clear)
    }
}

/// The cells so far `back`, if the whole board repeats.
async fn as_one_cycle(
    now: &Board,
    back: i128,
    rule: &CellRule,
) -> Result<Option<Pattern>, AnalysisError> {
    let Some(motion) = own_motion(now, rule, DEFAULT_MAX_PERIOD).await? else {
        return Ok(None);
    };
    // Go back by whole periods, which is too far, and then forwards.
    let period = u128::from(motion.period);
    let periods = (back as u128).div_ceil(period);
    let phase = advanced(now, periods * period - back as u128).await?;
    let travel = |step: i128| step.saturating_mul(-(periods as i128));
    let Point { x, y } = motion.displacement;
    let earlier = phase.translated(Point::new(travel(x), travel(y)))?;
    Ok(Some(rule.acting_cells(earlier.pattern())))
}
