//! The soups that a dish cannot finish, on the engines.

use super::outcome::{Excess, MAX_ACTIVE_SPAN, Unsettled};
use crate::analysis::catalog::Catalog;
use crate::analysis::cell::bounds_of;
use crate::analysis::dish::{MAX_GENERATIONS, MAX_POPULATION};
use crate::analysis::growth::prove_growth;
use crate::analysis::orbit::PeriodicPiece;
use crate::analysis::partition::{Effort, Outlook, Partition, partition};
use crate::analysis::runner::PieceRunner;
use crate::analysis::settle::partition_by_looks;
use crate::analysis::{AnalysisError, check_stop, one_thread};
use crate::board::Board;
use crate::engine::{EngineKind, Stop, new_engine};
use crate::geometry::Rect;

/// The generations between two counts of the population. It is a prime, so that the looks fall on
/// different phases.
const SLICE: u128 = 509;
/// What the chaos of a soup seldom gets out of, unless a puffer leads it.
const HOME: Rect = Rect::centered(1024, 1024);

pub enum Fate {
    Settled(Vec<PeriodicPiece>),
    Unsettled(Unsettled),
}

/// Settles a soup from its first generation, with all the looks that any board gets.
pub fn start_again(
    soup: &Board,
    runner: &mut PieceRunner,
    stop: &Stop,
) -> Result<Fate, AnalysisError> {
    let found = match partition_by_looks(soup, MAX_GENERATIONS.into(), MAX_POPULATION, stop) {
        Err(AnalysisError::TooLarge) => {
            return Ok(Fate::Unsettled(Unsettled::Explodes(Excess::Population)));
        }
        found => found?,
    };
    // Its orbits are about to be kept, though this runner did not find them.
    runner.words_kept += found
        .pieces
        .iter()
        .map(|piece| piece.orbit.words())
        .sum::<usize>();
    Ok(match found.outlook {
        Outlook::Settled => Fate::Settled(found.pieces),
        Outlook::Growing => Fate::Unsettled(growing(&found.pieces, runner)),
        Outlook::Active | Outlook::Collision | Outlook::Unknown => {
            Fate::Unsettled(Unsettled::StillActive)
        }
    })
}

/// Goes on from a board that a soup has reached, with a look now and whenever it has become half
/// as old again. There is no fate if none is found before the limit.
pub fn follow(
    mut board: Board,
    runner: &mut PieceRunner,
    stop: &Stop,
) -> Result<Option<Fate>, AnalysisError> {
    let mut engine = new_engine(EngineKind::Auto, one_thread())?;
    engine.load(&board)?;
    let mut next_look = 0;
    let mut population_to_exceed = u64::MAX;
    let mut was_spread = false;
    while board.generation() < MAX_GENERATIONS.into() {
        let population = board.pattern().count();
        if population > MAX_POPULATION {
            return Ok(Some(Fate::Unsettled(Unsettled::Explodes(
                Excess::Population,
            ))));
        }
        if board.generation() >= next_look {
            runner.start_afresh();
            // What seemed active may be large oscillators or spaceships.
            let effort = if was_spread {
                Effort::Quick
            } else {
                Effort::Hasty
            };
            let found = partition(board.pattern(), false, runner, effort, stop)?;
            if found.outlook == Outlook::Settled {
                return Ok(Some(Fate::Settled(found.pieces)));
            }
            let active = active_bounds(&found);
            let is_spread = active.is_some_and(|bounds| bounds.longer_side() > MAX_ACTIVE_SPAN);
            if is_spread && was_spread {
                return Ok(Some(Fate::Unsettled(Unsettled::Explodes(Excess::Span))));
            }
            // Chaos that has stayed at home is not worth a search until it has shown growth.
            let has_left_home = active.is_some_and(|bounds| !HOME.encloses(bounds));
            if (has_left_home || population > population_to_exceed)
                && let Some(emitters) = prove_growth(&board, &found, runner, stop)?
            {
                return Ok(Some(Fate::Unsettled(growing(&emitters, runner))));
            }
            population_to_exceed = population + population / 4;
            was_spread = is_spread;
            next_look = board.generation() + board.generation() / 2;
        }
        engine.advance(SLICE, stop)?;
        check_stop(stop)?;
        board = engine.board()?;
    }
    Ok(None)
}

fn active_bounds(partition: &Partition) -> Option<Rect> {
    let regions = partition.active.iter().filter_map(|cells| bounds_of(cells));
    regions.reduce(Rect::union)
}

fn growing(pieces: &[PeriodicPiece], runner: &PieceRunner) -> Unsettled {
    let mut catalog = Catalog::default();
    for emitter in pieces.iter().filter(|piece| piece.is_emitter()) {
        catalog.kind_of(&emitter.orbit, &runner.rule);
    }
    Unsettled::growing(&catalog.kinds)
}
