//! Guns, puffers and rakes: *emitters*, which come back in each period and leave objects behind.
//!
//! This is a second look at a partition that has not settled, so it costs a settled board nothing.
//! [`site`] picks out the active cells with the objects round them, and [`emitter`] runs those alone
//! until the active cells come back. [`proof`] then shows that nothing on the board, and nothing
//! still to be emitted, will ever collide. Guesses decide only where to look.

mod cycle;
mod emitter;
mod explanation;
mod landmark;
mod proof;
mod run;
mod site;

use std::cmp::Reverse;
use std::ops::ControlFlow;

use self::emitter::EmitterSearch;
use self::explanation::Explanation;
use self::site::{NARROW_GAP, Site, WIDE_GAP, clumps_of};
use crate::analysis::AnalysisError;
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Outlook, Partition};
use crate::analysis::contents::split::Splitter;
use crate::analysis::pieces::cell::{Cell, reach_of};
use crate::analysis::pieces::limits::{
    Limit, MAX_CONFIRMING_RUN, MAX_EMITTER_CELLS, MAX_GROWING_SIDE,
};
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::analysis::settling::encounter::Forecast;
use crate::analysis::settling::extrapolation::Extrapolation;
use crate::board::Board;

/// The search ends after this many clumps that are no emitter, so that chaos is soon given up.
const MAX_FAILURES: usize = 16;
/// The board is run for at least this many of the longest period, to see that it does as foretold.
const CONFIRMING_PERIODS: u64 = 3;
/// The work that [`explain_spread`] may spend on each emitter, in the unit of [`Patience::cells`].
const CELLS_PER_CLUMP: u64 = 1 << 20;

/// How much work the search for an emitter may take.
#[derive(Clone, Copy)]
pub enum Patience {
    /// For a census that is taken many times a second.
    Brief,
    Long,
}

impl Patience {
    /// The populations of all the generations that are examined, added up.
    fn cells(self) -> u64 {
        match self {
            Self::Brief => 1 << 22,
            Self::Long => 1 << 24,
        }
    }
}

/// Puts emitters in place of the active cells that they explain, in the partition of `board`. If
/// they explain all, and nothing will ever collide, its outlook becomes [`Outlook::Growing`].
pub async fn find_emitters(
    board: &Board,
    partition: &mut Partition,
    runner: &mut PieceRunner,
    patience: Patience,
) -> Result<(), AnalysisError> {
    if runner.topology != Topology::Plane || partition.active.is_empty() {
        return Ok(());
    }
    let active = &partition.active;
    let narrow = clumps_of(active, NARROW_GAP).await;
    if !are_small_enough(&narrow, active) {
        partition.limit = Some(Limit::EmitterCells);
        return Ok(());
    }
    let objects = Splitter::default()
        .objects_of(&partition.pieces, runner)
        .await;
    let mut search = EmitterSearch::new(board, runner)?;

    // The parts of one large gun may lie far apart, and the streams of several may cross.
    let wide = clumps_of(active, WIDE_GAP).await;
    let is_wide_new = (2..narrow.len()).contains(&wide.len());
    let mut attempts = vec![Site::each_clump(narrow, NARROW_GAP, active, &objects).await];
    if is_wide_new && are_small_enough(&wide, active) {
        attempts.push(Site::each_clump(wide, WIDE_GAP, active, &objects).await);
    }
    let whole = Site::whole(active, &objects);
    if attempts[0] != std::slice::from_ref(&whole)
        && are_small_enough(std::slice::from_ref(&whole.regions), active)
        && !is_too_wide(board)
    {
        attempts.push(vec![whole]);
    }
    let mut best: Option<Partition> = None;
    for sites in attempts {
        search.cells_left = patience.cells();
        let Some(mut explained) = explain(&sites, &partition.active, &objects, &mut search).await?
        else {
            continue;
        };
        if explained.active.is_empty() {
            match forecast(&explained.pieces, &mut search).await? {
                Forecast::Never => explained.outlook = Outlook::Growing,
                Forecast::Meeting(()) => explained.outlook = Outlook::Collision,
                Forecast::Unknown(limit) => {
                    explained.outlook = Outlook::Unknown;
                    explained.limit = Some(limit);
                }
            }
        }
        if explained.outlook == Outlook::Growing {
            best = Some(explained);
            break;
        }
        if best
            .as_ref()
            .is_none_or(|best| explained.active.len() < best.active.len())
        {
            best = Some(explained);
        }
    }
    if let Some(best) = best {
        *partition = best;
    }
    if partition.outlook == Outlook::Active {
        partition.limit = search.limit;
    }
    Ok(())
}

fn are_small_enough(clumps: &[Vec<usize>], active: &[Vec<Cell>]) -> bool {
    let cells_in = |clump: &Vec<usize>| clump.iter().map(|&at| active[at].len()).sum::<usize>();
    clumps
        .iter()
        .all(|clump| cells_in(clump) <= MAX_EMITTER_CELLS)
}

fn is_too_wide(board: &Board) -> bool {
    board
        .bounds()
        .is_some_and(|bounds| bounds.longer_side() > MAX_GROWING_SIDE)
}

/// What a short search shows of how a board grows.
pub enum Spread {
    /// It grows regularly, by these emitters.
    Regular(Vec<PeriodicPiece>),
    /// The activity that is furthest out is an emitter, but not all is regular yet.
    LedByEmitter,
    Unexplained,
}

/// Tries each clump of active cells on the infinite plane as an emitter, from the furthest from the
/// origin inwards. The search ends at the first that is not one.
pub async fn explain_spread(
    board: &Board,
    partition: &Partition,
    runner: &mut PieceRunner,
) -> Result<Spread, AnalysisError> {
    let active = &partition.active;
    let objects = Splitter::default()
        .objects_of(&partition.pieces, runner)
        .await;
    let mut clumps = clumps_of(active, WIDE_GAP).await;
    clumps.sort_by_cached_key(|clump| Reverse(reach_of(clump.iter().flat_map(|&at| &active[at]))));
    let mut search = EmitterSearch::new(board, runner)?;
    search.effort = Effort::Hasty;
    let mut explanation = Explanation::new(active, &objects);
    let mut spread = Spread::Unexplained;
    for site in Site::each_clump(clumps, WIDE_GAP, active, &objects).await {
        search.cells_left = CELLS_PER_CLUMP;
        let cells = explanation.cells_of(&site);
        let found = search.find(&cells, &explanation.objects_of(&site)).await?;
        if !found.is_some_and(|found| explanation.add(&site, found)) {
            return Ok(spread);
        }
        spread = Spread::LedByEmitter;
    }
    let mut pieces = explanation.into_partition().pieces;
    if !active.is_empty() && forecast(&pieces, &mut search).await? == Forecast::Never {
        pieces.retain(PeriodicPiece::is_emitter);
        spread = Spread::Regular(pieces);
    }
    Ok(spread)
}

/// The partition with the emitters that the sites hold, if they hold any.
async fn explain(
    sites: &[Site],
    active: &[Vec<Cell>],
    objects: &[PeriodicPiece],
    search: &mut EmitterSearch<'_>,
) -> Result<Option<Partition>, AnalysisError> {
    let mut explanation = Explanation::new(active, objects);
    let mut has_emitter = false;
    let mut failures = 0;
    for site in sites {
        let cells_left = search.cells_left;
        let cells = explanation.cells_of(site);
        match search
            .find_if_growing(&cells, &explanation.objects_of(site))
            .await?
        {
            Some(found) => {
                has_emitter |= explanation.add(site, found);
                // Only wasted work counts, so that there may be any number of emitters.
                search.cells_left = cells_left;
            }
            None if failures + 1 == MAX_FAILURES => break,
            None => failures += 1,
        }
    }
    Ok(has_emitter.then(|| explanation.into_partition()))
}

/// The proof takes the pieces in pairs, and tells for how long some touch in ways that are new.
/// Running the board for that long shows that all agree together.
async fn forecast(
    pieces: &[PeriodicPiece],
    search: &mut EmitterSearch<'_>,
) -> Result<Forecast<()>, AnalysisError> {
    if is_too_wide(search.board) {
        return Ok(Forecast::Unknown(Limit::GrowingSide));
    }
    let touching_time = match proof::follow(pieces, search.runner).await {
        ControlFlow::Continue(time) if time <= MAX_CONFIRMING_RUN.into() => time as u64,
        ControlFlow::Continue(_) => return Ok(Forecast::Unknown(Limit::ConfirmingRun)),
        ControlFlow::Break(trouble) => return Ok(trouble),
    };
    let periods = pieces.iter().map(|piece| piece.motion().period);
    let generations = touching_time.max(CONFIRMING_PERIODS * periods.max().unwrap_or(1));
    search.engine.load(search.board)?;
    search.advance(generations).await?;
    let later = search.engine.board()?;
    let extrapolation = Extrapolation::new(pieces, search.board.generation()).await;
    Ok(match extrapolation.pieces_of(&later, search.runner).await {
        Some(_) => Forecast::Never,
        None => Forecast::Meeting(()),
    })
}
