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

use self::emitter::EmitterSearch;
use self::explanation::Explanation;
use self::site::Site;
use super::AnalysisError;
use super::cell::Cell;
use super::encounter::Forecast;
use super::lineup::Lineup;
use super::orbit::PeriodicPiece;
use super::partition::{Effort, Outlook, Partition};
use super::runner::PieceRunner;
use super::split::Splitter;
use super::topology::Topology;
use crate::board::Board;

/// An emitter has no more active cells than this.
const MAX_ACTIVE_CELLS: usize = 20_000;
/// On a wider board, the products in the proof could overflow.
const MAX_BOARD_SIDE: i128 = 1 << 60;
/// The board is run for this many of the longest period, to see that it does as foretold.
const CONFIRMING_PERIODS: u64 = 3;
/// The work that [`prove_growth`] may spend on each emitter, in the unit of [`Patience::cells`].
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
    let active_cells: usize = partition.active.iter().map(Vec::len).sum();
    let is_worth_trying = runner.topology == Topology::Plane
        && (1..=MAX_ACTIVE_CELLS).contains(&active_cells)
        && board
            .bounds()
            .is_some_and(|bounds| bounds.longer_side() < MAX_BOARD_SIDE);
    if !is_worth_trying {
        return Ok(());
    }
    let objects = Splitter::default()
        .objects_of(&partition.pieces, runner)
        .await;
    let mut search = EmitterSearch::new(board, runner)?;

    // Separate guns are separate objects, but the parts of one large gun may lie far apart.
    let nearby = Site::each_clump(&partition.active, &objects).await;
    let mut attempts = vec![nearby];
    let whole = Site::whole(&partition.active, &objects);
    if attempts[0] != std::slice::from_ref(&whole) {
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
            explained.outlook = outlook_of(&explained.pieces, &mut search).await?;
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
    Ok(())
}

/// The emitters of a board on the infinite plane, if a short search shows that it grows regularly.
/// Each clump of active cells must be one, and the search ends at the first that is not.
pub async fn prove_growth(
    board: &Board,
    partition: &Partition,
    runner: &mut PieceRunner,
) -> Result<Option<Vec<PeriodicPiece>>, AnalysisError> {
    let objects = Splitter::default()
        .objects_of(&partition.pieces, runner)
        .await;
    let sites = Site::each_clump(&partition.active, &objects).await;
    let regions: usize = sites.iter().map(|site| site.regions.len()).sum();
    if sites.is_empty() || regions < partition.active.len() {
        return Ok(None);
    }
    let mut search = EmitterSearch::new(board, runner)?;
    search.effort = Effort::Hasty;
    let mut explanation = Explanation::new(&partition.active, &objects);
    for site in &sites {
        search.cells_left = CELLS_PER_CLUMP;
        let Some(found) = search
            .find(&explanation.cells_of(site), &explanation.objects_of(site))
            .await?
        else {
            return Ok(None);
        };
        if !explanation.add(site, found) {
            return Ok(None);
        }
    }
    let mut pieces = explanation.into_partition().pieces;
    let is_growing = outlook_of(&pieces, &mut search).await? == Outlook::Growing;
    pieces.retain(PeriodicPiece::is_emitter);
    Ok(is_growing.then_some(pieces))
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
    for site in sites {
        if let Some(found) = search
            .find_if_growing(&explanation.cells_of(site), &explanation.objects_of(site))
            .await?
        {
            has_emitter |= explanation.add(site, found);
        }
    }
    Ok(has_emitter.then(|| explanation.into_partition()))
}

/// The proof takes the pieces in pairs. Running the board shows that all agree together.
async fn outlook_of(
    pieces: &[PeriodicPiece],
    search: &mut EmitterSearch<'_>,
) -> Result<Outlook, AnalysisError> {
    match proof::forecast(pieces, search.runner).await {
        Forecast::Never => {}
        Forecast::Meeting(()) => return Ok(Outlook::Collision),
        Forecast::Unknown => return Ok(Outlook::Unknown),
    }
    let periods = pieces.iter().map(|piece| piece.motion().period);
    let generations = CONFIRMING_PERIODS * periods.max().unwrap_or(1);
    search.engine.load(search.board)?;
    search.advance(generations).await?;
    let later = search.engine.board()?;
    let lineup = Lineup::new(pieces, search.board.generation()).await;
    Ok(match lineup.pieces_of(&later, search.runner).await {
        Some(_) => Outlook::Growing,
        None => Outlook::Collision,
    })
}
