//! The soups that the quick way cannot finish, on the engines.

use std::ops::ControlFlow;

use super::outcome::{Excess, MAX_REACH, Unsettled};
use crate::analysis::contents::catalog::Catalog;
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Outlook, partition};
use crate::analysis::contents::split::Splitter;
use crate::analysis::growth::{Spread, explain_spread};
use crate::analysis::pieces::cell::reach_of;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::settling::quick::{MAX_GENERATIONS, MAX_POPULATION};
use crate::analysis::settling::settle::partition_by_looks;
use crate::analysis::{AnalysisError, one_thread};
use crate::board::Board;
use crate::engine::{EngineKind, new_engine};
use crate::slices::advance;

/// The generations between two counts of the population. It is a prime, so that the looks fall on
/// different phases.
const COUNT_INTERVAL: u128 = 509;

pub enum Fate {
    Settled(Vec<PeriodicPiece>),
    Unsettled(Unsettled),
}

impl Fate {
    pub fn exploding(excess: Excess) -> Self {
        Self::Unsettled(Unsettled::Explodes(excess))
    }
}

#[derive(Clone, Copy)]
struct Size {
    population: u64,
    /// How far from the origin its furthest active cell is.
    reach: i128,
}

/// Settles a soup from its first generation, with all the looks that any board gets.
pub async fn start_again(soup: &Board, runner: &mut PieceRunner) -> Result<Fate, AnalysisError> {
    let found = match partition_by_looks(soup, MAX_GENERATIONS.into(), MAX_POPULATION).await {
        Err(AnalysisError::TooLarge) => {
            return Ok(Fate::exploding(Excess::Population));
        }
        found => found?,
    };
    // Its orbits are about to be kept, though this runner did not find them.
    runner.words_kept += found
        .pieces
        .iter()
        .map(|piece| piece.orbit.words())
        .sum::<u64>();
    Ok(match found.outlook {
        Outlook::Settled => Fate::Settled(found.pieces),
        Outlook::Growing => Fate::Unsettled(growing(&found.pieces, runner).await),
        Outlook::Unknown if let Some(limit) = found.limit => {
            Fate::Unsettled(Unsettled::Unknown(limit))
        }
        _ => Fate::Unsettled(Unsettled::StillActive),
    })
}

/// Goes on from a board that a soup has reached, with a look now and whenever it has become half
/// as old again. There is no fate if none is found before the limit.
pub async fn follow(
    mut board: Board,
    runner: &mut PieceRunner,
) -> Result<Option<Fate>, AnalysisError> {
    let mut engine = new_engine(EngineKind::Auto, one_thread())?;
    engine.load(&board)?;
    let mut next_look = 0;
    let mut last_look = None;
    while board.generation() < MAX_GENERATIONS.into() {
        if board.pattern().count() > MAX_POPULATION {
            return Ok(Some(Fate::exploding(Excess::Population)));
        }
        if board.generation() >= next_look {
            match look_at(&board, last_look, runner).await? {
                ControlFlow::Break(fate) => return Ok(Some(fate)),
                ControlFlow::Continue(size) => last_look = Some(size),
            }
            next_look = board.generation() + board.generation() / 2;
        }
        advance(engine.as_mut(), COUNT_INTERVAL).await?;
        board = engine.board()?;
    }
    Ok(None)
}

/// The soup's fate, or else its size, to compare with at the next look.
async fn look_at(
    board: &Board,
    earlier: Option<Size>,
    runner: &mut PieceRunner,
) -> Result<ControlFlow<Fate, Size>, AnalysisError> {
    let far_reach = earlier
        .map(|size| size.reach)
        .filter(|&reach| reach > MAX_REACH);
    // What seemed active out there may be a spaceship that takes some effort to put together.
    let effort = match far_reach {
        Some(_) => Effort::Quick,
        None => Effort::Hasty,
    };
    runner.start_afresh();
    let found = partition(board.pattern(), false, runner, effort).await?;
    if found.outlook == Outlook::Settled {
        return Ok(ControlFlow::Break(Fate::Settled(found.pieces)));
    }
    let size = Size {
        population: board.pattern().count(),
        reach: reach_of(found.active.iter().flatten()),
    };
    // A search is worth its time once the soup has shown growth, and before it is given up.
    let has_grown = earlier.is_some_and(|earlier| size.population > earlier.population * 5 / 4);
    let keeps_spreading = far_reach.is_some_and(|reach| size.reach > reach + reach / 4);
    let is_nearly_too_large = size.reach > MAX_REACH && size.population > MAX_POPULATION / 2;
    if !(has_grown || keeps_spreading || is_nearly_too_large) {
        return Ok(ControlFlow::Continue(size));
    }
    Ok(match explain_spread(board, &found, runner).await? {
        Spread::Regular(emitters) => {
            ControlFlow::Break(Fate::Unsettled(growing(&emitters, runner).await))
        }
        Spread::Unexplained if keeps_spreading => {
            ControlFlow::Break(Fate::exploding(Excess::Reach))
        }
        Spread::Unexplained | Spread::LedByEmitter => ControlFlow::Continue(size),
    })
}

async fn growing(pieces: &[PeriodicPiece], runner: &mut PieceRunner) -> Unsettled {
    let mut catalog = Catalog::default();
    for object in Splitter::default().objects_of(pieces, runner).await {
        if object.is_emitter() {
            catalog.kind_of(&object.orbit, &runner.rule).await;
        }
    }
    Unsettled::growing(&catalog.kinds)
}
