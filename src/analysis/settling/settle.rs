//! The first generation from which only still lifes, oscillators and escaping spaceships remain, or
//! else from which the board grows regularly.
//!
//! The board is examined at growing intervals until it is found to be so. Its pieces can then be run
//! *backwards*, and the answer is the earliest generation at which they are still the whole board.
//! A small board is first tried in a [`QuickSettler`], which finds its pieces with no such looks.
//!
//! A look takes an object that is beyond its limits for active cells. So a board that seems unsettled
//! at the end is run on, and is only said to be so once it has been seen to change.

use super::caches::Caches;
use super::collisions::find_collision;
use super::encounter::Forecast;
use super::extrapolation::Extrapolation;
use super::quick::{self, Ending, QuickSettler};
use crate::analysis::contents::census::{Census, KnownObjects};
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Outlook, Partition, partition};
use crate::analysis::growth::{Patience, find_emitters};
use crate::analysis::pieces::cell::pattern_of;
use crate::analysis::pieces::limits::{Limit, MAX_RUN_ON};
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::{AnalysisError, MAX_CELLS, engine_for, one_thread};
use crate::board::Board;
use crate::engine::{Engine, EngineKind, Resources, new_engine};
use crate::geometry::COORDINATE_LIMIT;
use crate::slices::{Observer, advance_observed};

/// The fewest generations between two looks at the board.
const MIN_INTERVAL: u128 = 64;
/// A gun that is running from the start is found by a glance at this time.
const GLANCE_FOR_GROWTH: u128 = 2 * MIN_INTERVAL;
/// Emitters are closely looked for after this many generations, and then at twice the time each time.
const FIRST_LOOK_FOR_GROWTH: u128 = 1024;
/// A board that is run on has changed if its population moves by this many cells and a fiftieth.
const TELLING_CHANGE: u64 = 500;

/// A board in the generation in which it settled, or else at the end of the search.
#[derive(Clone, Debug)]
pub struct Settling {
    /// Never earlier than the generation of the board that was asked about.
    pub generation: u128,
    pub board: Board,
    /// Without traces and walls.
    pub population: u64,
    /// It says whether the board has settled.
    pub census: Census,
    /// The generation from which it grows regularly, if it does.
    pub growing_from: Option<u128>,
}

/// Runs the board for up to `limit` generations, to find when it settles.
pub async fn settle(board: &Board, limit: u128) -> Result<Option<Settling>, AnalysisError> {
    Ok(fate(board, limit)
        .await?
        .filter(|fate| fate.census.is_settled()))
}

/// Like [`settle`], but also finds when it starts to grow regularly.
pub async fn fate(board: &Board, limit: u128) -> Result<Option<Settling>, AnalysisError> {
    let scope = Scope {
        generations: limit,
        max_period: u64::MAX,
        max_cells: MAX_CELLS,
    };
    Ok(match find_fate(board, scope, &mut |_| {}).await? {
        Fate::Found(settling) => Some(*settling),
        Fate::NotFound(_) => None,
    })
}

/// How far a fate is sought.
#[derive(Clone, Copy)]
pub struct Scope {
    pub generations: u128,
    /// Of any one object or emitter.
    pub max_period: u64,
    /// A board that grows past this is too large.
    pub max_cells: u64,
}

pub enum Fate {
    Found(Box<Settling>),
    /// With the limit that may be why.
    NotFound(Option<Limit>),
}

/// The board in the generation from which it has settled or grows regularly, if that is within the
/// scope. The engine is shown to `observe` after every advance.
pub async fn find_fate(
    start: &Board,
    scope: Scope,
    observe: Observer<'_>,
) -> Result<Fate, AnalysisError> {
    let mut caches = Caches::new(start.rule())?;
    let mut search = Search::new(&mut caches, scope.max_cells, observe)?;
    search.runner.max_period = scope.max_period;
    let last = search.find_regular(start, scope.generations).await?;
    if !last.is_regular() {
        return Ok(Fate::NotFound(last.partition.limit));
    }
    let first = search.trace_back(last).await?;
    Ok(Fate::Found(Box::new(search.conclude(first, None).await)))
}

/// Like [`find_fate`], but a board that does not settle is counted at the limit. One that grows
/// regularly, and would be too large by then, is counted where that begins.
pub async fn try_settling(
    start: &Board,
    limit: u128,
    observe: Observer<'_>,
) -> Result<Settling, AnalysisError> {
    try_settling_with(&mut Caches::new(start.rule())?, start, limit, observe).await
}

/// Like [`try_settling`], with caches for the board's rule that may have been used before.
pub async fn try_settling_with(
    caches: &mut Caches,
    start: &Board,
    limit: u128,
    observe: Observer<'_>,
) -> Result<Settling, AnalysisError> {
    let mut search = Search::new(caches, MAX_CELLS, observe)?;
    let last = search.find_regular(start, limit).await?;
    let mut look = search.make_sure(last).await?;
    if look.is_regular() {
        look = search.trace_back(look).await?;
    }
    if look.partition.outlook != Outlook::Growing {
        return Ok(search.conclude(look, None).await);
    }
    let growing_from = look.board.generation();
    let last = search
        .grown(&look, start.generation().saturating_add(capped(limit)))
        .await?;
    let look = last.unwrap_or(look);
    Ok(search.conclude(look, Some(growing_from)).await)
}

/// The objects that the board settles into within `limit` generations, as they are in some later one.
/// That spares finding the very generation, which takes most of the time.
pub async fn settled_objects(
    caches: &mut Caches,
    start: &Board,
    limit: u128,
) -> Result<Option<Census>, AnalysisError> {
    let mut ignore = |_: &mut dyn Engine| {};
    let mut search = Search::new(caches, MAX_CELLS, &mut ignore)?;
    let look = search.find_regular(start, limit).await?;
    if look.partition.outlook != Outlook::Settled {
        return Ok(None);
    }
    Ok(Some(search.conclude(look, None).await.census))
}

/// What the board is made of at the first look that finds the board regular, or else at the limit. It takes no
/// short cut, and so has the last word on a soup.
pub async fn partition_by_looks(
    start: &Board,
    limit: u128,
    max_cells: u64,
) -> Result<Partition, AnalysisError> {
    let mut ignore = |_: &mut dyn Engine| {};
    let mut caches = Caches::new(start.rule())?;
    let mut search = Search::new(&mut caches, max_cells, &mut ignore)?;
    let last = search.look_ahead(start, limit).await?;
    Ok(search.make_sure(last).await?.partition)
}

/// No spaceship can fly for longer, and it keeps their positions within an `i128`.
fn capped(limit: u128) -> u128 {
    limit.min(COORDINATE_LIMIT as u128)
}

/// Whether a population has changed by more than the phases of any likely object differ.
fn is_telling_change(before: u64, after: u64) -> bool {
    before.abs_diff(after) > TELLING_CHANGE + before / 50
}

/// A board, and what it is made of.
struct Look {
    board: Board,
    partition: Partition,
}

impl Look {
    fn is_regular(&self) -> bool {
        matches!(self.partition.outlook, Outlook::Settled | Outlook::Growing)
    }

    async fn extrapolation(&self) -> Extrapolation {
        Extrapolation::new(&self.partition.pieces, self.board.generation()).await
    }

    /// Another board, which is as regular as this one.
    fn with(&self, board: Board, pieces: Vec<PeriodicPiece>) -> Self {
        let partition = Partition::of_pieces(pieces, self.partition.outlook);
        Self { board, partition }
    }
}

struct Search<'a> {
    runner: &'a mut PieceRunner,
    settler: &'a mut Option<QuickSettler>,
    known: &'a mut KnownObjects,
    engine: Box<dyn Engine>,
    max_cells: u64,
    /// The boards that were passed on the way, earliest first.
    earlier: Vec<Board>,
    observe: Observer<'a>,
}

impl<'a> Search<'a> {
    fn new(
        caches: &'a mut Caches,
        max_cells: u64,
        observe: Observer<'a>,
    ) -> Result<Self, AnalysisError> {
        let kind = engine_for(caches.runner.rule.rule(), EngineKind::Auto);
        Ok(Self {
            runner: &mut caches.runner,
            settler: &mut caches.settler,
            known: &mut caches.known,
            engine: new_engine(kind, Resources::default())?,
            max_cells,
            earlier: Vec::new(),
            observe,
        })
    }

    /// The board in some generation in which it is regular, or else at the limit.
    async fn find_regular(&mut self, start: &Board, limit: u128) -> Result<Look, AnalysisError> {
        match self.settle_quickly(start, limit).await? {
            Some(look) => Ok(look),
            None => self.look_ahead(start, limit).await,
        }
    }

    /// The board in some generation in which it has settled, if the quick way finds one.
    async fn settle_quickly(
        &mut self,
        start: &Board,
        limit: u128,
    ) -> Result<Option<Look>, AnalysisError> {
        let limit = limit.min(quick::MAX_GENERATIONS.into()) as u64;
        let is_suitable = QuickSettler::suits(&self.runner.rule)
            && QuickSettler::has_room_for(start.pattern())
            && start.generation().checked_add(limit.into()).is_some();
        if !is_suitable || limit < MIN_INTERVAL as u64 {
            return Ok(None);
        }
        let settler = self.settler.get_or_insert_with(QuickSettler::new);
        let ending = settler.run(start.pattern(), limit, self.runner).await?;
        self.runner.start_afresh();
        if ending != Ending::Settled {
            return Ok(None);
        }
        let pieces = settler.pieces().to_vec();
        let pattern = pattern_of(pieces.iter().flat_map(|piece| piece.cells_at(0)));
        let generation = start.generation() + u128::from(settler.generation());
        let Ok(board) = Board::new(pattern, start.rule().clone(), generation) else {
            return Ok(None);
        };
        // What is left to run is too little to share out, or to try several engines on.
        self.engine = new_engine(EngineKind::Tiles, one_thread())?;
        self.earlier.push(start.clone());
        let partition = Partition::of_pieces(pieces, Outlook::Settled);
        Ok(Some(Look { board, partition }))
    }

    /// The first look that finds the board regular, or else the one at the limit.
    async fn look_ahead(&mut self, start: &Board, limit: u128) -> Result<Look, AnalysisError> {
        self.engine.load(start)?;
        let limit = capped(limit);
        let first_population = self.population(start);
        let mut next_look_for_growth = FIRST_LOOK_FOR_GROWTH;
        let mut population_to_exceed = first_population;
        let mut now = start.clone();
        loop {
            let elapsed = now.generation() - start.generation();
            let is_last = elapsed == limit;
            let population = self.population(&now);
            let mut patience = None;
            if elapsed == GLANCE_FOR_GROWTH && population > first_population {
                patience = Some(Patience::Brief);
            }
            if elapsed >= next_look_for_growth {
                patience = (population > population_to_exceed).then_some(Patience::Long);
                population_to_exceed = population;
                next_look_for_growth = 2 * elapsed;
            }
            if is_last {
                patience = Some(Patience::Long);
            }
            if population <= self.max_cells {
                let look = self.look_at(&now, patience).await?;
                if is_last || look.is_regular() {
                    return Ok(look);
                }
            } else if is_last || population > first_population {
                // Until then, a soup that starts too large to examine may thin out.
                return Err(AnalysisError::TooLarge);
            }
            self.earlier.push(now);
            let interval = (elapsed / 4).max(MIN_INTERVAL);
            now = self.advance(interval.min(limit - elapsed)).await?;
        }
    }

    /// With some patience it also finds emitters, and with much the larger oscillators among
    /// some activity.
    async fn look_at(
        &mut self,
        board: &Board,
        patience: Option<Patience>,
    ) -> Result<Look, AnalysisError> {
        let runner = &mut *self.runner;
        let acting_cells = runner.rule.acting_cells(board.pattern());
        let effort = match patience {
            Some(Patience::Long) => Effort::Thorough,
            Some(Patience::Brief) | None => Effort::Quick,
        };
        let is_odd = runner.rule.is_odd(board);
        let mut partition = partition(&acting_cells, is_odd, runner, effort).await?;
        if let Some(patience) = patience {
            find_emitters(board, &mut partition, runner, patience).await?;
        }
        let board = board.clone();
        Ok(Look { board, partition })
    }

    /// The last look, with an outlook that is not owed to its limits.
    async fn make_sure(&mut self, mut look: Look) -> Result<Look, AnalysisError> {
        let Partition {
            pieces, outlook, ..
        } = &look.partition;
        let seems_unsettled = matches!(outlook, Outlook::Active | Outlook::Collision);
        if !seems_unsettled || pieces.iter().any(PeriodicPiece::is_emitter) {
            return Ok(look);
        }
        // A board at the end of space or time cannot be run on, and is examined as it is.
        if let Ok(later) = self.run_on(&look.board).await {
            let population = self.population(&look.board);
            if self.population(&later) <= population {
                look.partition.limit = None;
            }
            if is_telling_change(population, self.population(&later)) {
                return Ok(look);
            }
            let is_collision_far_off = look.partition.outlook == Outlook::Collision
                && look
                    .extrapolation()
                    .await
                    .pieces_of(&later, self.runner)
                    .await
                    .is_some();
            if is_collision_far_off {
                look.partition.limit = Some(Limit::RunOn);
                return Ok(look);
            }
            let later = self.look_at(&later, None).await?;
            if later.is_regular() {
                let pieces = self
                    .pieces_from(&look.board, &later.extrapolation().await)
                    .await;
                return Ok(match pieces {
                    Some(pieces) => later.with(look.board, pieces),
                    None => look,
                });
            }
        }

        let runner = &mut *self.runner;
        let acting_cells = runner.rule.acting_cells(look.board.pattern());
        let is_odd = runner.rule.is_odd(&look.board);
        runner.raise_limit();
        look.partition = partition(&acting_cells, is_odd, runner, Effort::Utmost).await?;
        if look.partition.limit.is_some() {
            look.partition.outlook = Outlook::Unknown;
        }
        Ok(look)
    }

    /// The board when its population has changed tellingly, or else after the longest run.
    async fn run_on(&mut self, board: &Board) -> Result<Board, AnalysisError> {
        let population = self.population(board);
        self.engine.load(board)?;
        let mut elapsed = MIN_INTERVAL;
        let mut later = self.advance(elapsed).await?;
        while elapsed < MAX_RUN_ON && !is_telling_change(population, self.population(&later)) {
            later = self.advance(elapsed).await?;
            elapsed *= 2;
        }
        Ok(later)
    }

    fn population(&self, board: &Board) -> u64 {
        self.runner.rule.without_marks(board.pattern()).count()
    }

    async fn advance(&mut self, generations: u128) -> Result<Board, AnalysisError> {
        advance_observed(self.engine.as_mut(), generations, self.observe).await?;
        Ok(self.engine.board()?)
    }

    /// Narrows down when the pieces of a regular board first made it up.
    async fn trace_back(&mut self, mut regular: Look) -> Result<Look, AnalysisError> {
        let extrapolation = regular.extrapolation().await;
        while let Some(board) = self.earlier.pop() {
            match self.pieces_from(&board, &extrapolation).await {
                Some(pieces) => regular = regular.with(board, pieces),
                None => return self.bisect(board, regular, &extrapolation).await,
            }
        }
        Ok(regular)
    }

    /// The first board after `irregular` that is made of the pieces, as `regular` is.
    async fn bisect(
        &mut self,
        mut irregular: Board,
        mut regular: Look,
        extrapolation: &Extrapolation,
    ) -> Result<Look, AnalysisError> {
        loop {
            let gap = regular.board.generation() - irregular.generation();
            if gap <= 1 {
                return Ok(regular);
            }
            self.engine.load(&irregular)?;
            let middle = self.advance(gap / 2).await?;
            match self.pieces_from(&middle, extrapolation).await {
                Some(pieces) => regular = regular.with(middle, pieces),
                None => irregular = middle,
            }
        }
    }

    /// The pieces, if they are the whole board, now and from now on. Now is not enough: a glider
    /// can brush past a block, strike a spark, and fly on as if nothing had happened.
    async fn pieces_from(
        &mut self,
        board: &Board,
        extrapolation: &Extrapolation,
    ) -> Option<Vec<PeriodicPiece>> {
        let pieces = extrapolation.pieces_of(board, self.runner).await?;
        let mut objects = pieces.clone();
        objects.retain(|piece| !piece.is_emitter());
        let forecast = find_collision(&objects, self.runner).await;
        (forecast == Forecast::Never).then_some(pieces)
    }

    /// A board that grows regularly, in a later generation, unless it is too large by then.
    async fn grown(
        &mut self,
        growing: &Look,
        generation: u128,
    ) -> Result<Option<Look>, AnalysisError> {
        let extrapolation = growing.extrapolation().await;
        if extrapolation.product_cells_at(generation) > MAX_CELLS {
            return Ok(None);
        }
        self.engine.load(&growing.board)?;
        let board = self
            .advance(generation - growing.board.generation())
            .await?;
        let pieces = extrapolation.pieces_of(&board, self.runner).await;
        Ok(pieces.map(|pieces| growing.with(board, pieces)))
    }

    async fn conclude(&mut self, look: Look, growing_from: Option<u128>) -> Settling {
        let generation = look.board.generation();
        let census = Census::new(&look.partition, self.runner, self.known).await;
        Settling {
            generation,
            population: self.population(&look.board),
            board: look.board,
            growing_from: growing_from.or(census.is_growing().then_some(generation)),
            census,
        }
    }
}
