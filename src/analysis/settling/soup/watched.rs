//! Soups on an engine, with a look at their cells only once their population repeats.

use std::ops::ControlFlow;

use super::outcome::{Excess, MAX_REACH};
use super::slow::Fate;
use crate::analysis::AnalysisError;
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Outlook, partition};
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::settling::quick::MAX_POPULATION;
use crate::board::Board;
use crate::engine::Engine;
use crate::slices::advance;

/// The generations between two counts of the population. The common periods divide it.
const INTERVAL: u128 = 24;
/// A soup is watched for no more counts than this.
const MAX_COUNTS: usize = 400;

/// The soup's fate, or else the board that it has reached.
pub async fn watch(
    soup: &Board,
    engine: &mut dyn Engine,
    runner: &mut PieceRunner,
) -> Result<ControlFlow<Fate, Board>, AnalysisError> {
    engine.load(soup)?;
    let mut populations = Vec::new();
    let mut earliest_look = 0;
    loop {
        advance(engine, INTERVAL).await?;
        let board = engine.board()?;
        let population = board.pattern().count();
        if population > MAX_POPULATION {
            return Ok(ControlFlow::Break(Fate::exploding(Excess::Population)));
        }
        populations.push(population);
        if population == 0 || (board.generation() >= earliest_look && repeats(&populations)) {
            runner.start_afresh();
            let found = partition(board.pattern(), false, runner, Effort::Hasty).await?;
            if found.outlook == Outlook::Settled {
                return Ok(ControlFlow::Break(Fate::Settled(found.pieces)));
            }
            earliest_look = board.generation() + board.generation() / 4;
        }
        let is_wide = board
            .bounds()
            .is_some_and(|bounds| bounds.longer_side() > 4 * MAX_REACH);
        if is_wide || populations.len() == MAX_COUNTS {
            return Ok(ControlFlow::Continue(board));
        }
    }
}

/// Whether the last two populations also came in a row not long before.
fn repeats(populations: &[u64]) -> bool {
    let mut pairs = populations.windows(2).rev();
    let last = pairs.next();
    pairs.take(32).any(|pair| Some(pair) == last)
}
