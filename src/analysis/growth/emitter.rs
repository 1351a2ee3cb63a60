//! Finding the emitter that some active cells belong to.
//!
//! The cells are run, with the objects round them, until they are all there again, perhaps moved.
//! The emitter is then those cells, the objects that were disturbed on the way, and the objects that
//! have come to stand in for any of these. Whatever else is new must be objects: its products.

use super::cycle::Cycle;
use super::landmark::Landmark;
use super::proof;
use super::run::SiteRun;
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Outlook, partition};
use crate::analysis::contents::split::Splitter;
use crate::analysis::pieces::cell::{Cell, pattern_of};
use crate::analysis::pieces::limits::Limit;
use crate::analysis::pieces::motion::Motion;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::{AnalysisError, engine_for, one_thread};
use crate::board::{Board, Pattern};
use crate::engine::{Engine, EngineKind, new_engine};
use crate::slices::{self, pause_if_due};

/// The longest period that is found.
const MAX_PERIOD: u64 = 4096;
/// What a generation costs besides its cells, in the unit of [`EmitterSearch::cells_left`].
const CELLS_PER_GENERATION: u64 = 256;

/// A site's population is first sampled at these times. Most periods divide their differences.
const SAMPLE_TIMES: [u64; 9] = [60, 120, 240, 480, 960, 1920, 3840, 7680, 9600];
/// From this population on, a site that trebles in twice the time is filling the plane.
const EXPLODING_POPULATION: u64 = 5000;
/// A site that has gained this many cells need not be sampled further.
const AMPLE_GROWTH: u64 = 50_000;

pub struct EmitterSearch<'a> {
    /// Gives the sites their rule and generation.
    pub board: &'a Board,
    pub runner: &'a mut PieceRunner,
    pub engine: Box<dyn Engine>,
    /// How many more cells may be examined.
    pub cells_left: u64,
    /// For putting the products together.
    pub effort: Effort,
    /// What ended the last search of cells that keep growing, if it found nothing.
    pub limit: Option<Limit>,
    /// Of the emitters found so far.
    longest_period: u64,
}

pub struct Found {
    pub emitter: PeriodicPiece,
    /// The indices of the objects whose cells are now the emitter's, or in `released`.
    pub parts: Vec<usize>,
    /// Earlier products, which lay too close to it to be told apart before.
    pub released: Vec<PeriodicPiece>,
}

impl<'a> EmitterSearch<'a> {
    pub fn new(board: &'a Board, runner: &'a mut PieceRunner) -> Result<Self, AnalysisError> {
        Ok(Self {
            board,
            runner,
            engine: new_engine(engine_for(board.rule(), EngineKind::Tiles), one_thread())?,
            cells_left: 0,
            effort: Effort::Quick,
            limit: None,
            longest_period: 0,
        })
    }

    /// Like [`Self::find`], after a look ahead to see whether the cells keep growing.
    pub async fn find_if_growing(
        &mut self,
        active: &[Cell],
        objects: &[PeriodicPiece],
    ) -> Result<Option<Found>, AnalysisError> {
        // Emitters often come in numbers, and one period takes less time than the look ahead.
        if self.longest_period > 0
            && let Ok(found) = self
                .find_within(self.longest_period, active, objects)
                .await?
        {
            return Ok(Some(found));
        }
        let start = self.board.with_pattern(together(active, objects))?;
        if start.pattern().count() > self.cells_left {
            self.limit = self.limit.or(Some(Limit::Work));
            return Ok(None);
        }
        if !self.keeps_growing(&start).await? {
            return Ok(None);
        }
        self.find(active, objects).await
    }

    pub async fn find(
        &mut self,
        active: &[Cell],
        objects: &[PeriodicPiece],
    ) -> Result<Option<Found>, AnalysisError> {
        let max_period = MAX_PERIOD.min(self.runner.max_period);
        let outcome = self.find_within(max_period, active, objects).await?;
        match &outcome {
            Ok(found) => {
                self.longest_period = self.longest_period.max(found.emitter.motion().period);
            }
            Err(searched) => self.limit = Some(Limit::EmitterPeriod(*searched)),
        }
        Ok(outcome.ok())
    }

    /// The emitter, or else the longest period that was tried.
    async fn find_within(
        &mut self,
        max_period: u64,
        active: &[Cell],
        objects: &[PeriodicPiece],
    ) -> Result<Result<Found, u64>, AnalysisError> {
        let first = together(active, objects);
        let start = self.board.with_pattern(first.clone())?;
        let Some(landmark) = Landmark::new(active, &first) else {
            return Ok(Err(0));
        };
        self.engine.load(&start)?;
        let mut run = SiteRun::new(active, objects, first);
        let mut searched = 0;
        for period in 1..=max_period {
            let now = self.advance(1).await?;
            if !self.spend(now.count() + CELLS_PER_GENERATION) {
                break;
            }
            run.push(now);
            for displacement in landmark.find_in(run.last(), period.into()) {
                let motion = Motion {
                    period,
                    displacement,
                };
                if self.board.rule().keeps_future(period.into(), displacement)
                    && let Some(found) = self.try_cycle(&mut run, motion).await?
                {
                    return Ok(Ok(found));
                }
            }
            searched = period;
        }
        run.discard().await;
        Ok(Err(searched))
    }

    /// Advances the engine, and gives the acting cells of its board.
    pub async fn advance(&mut self, generations: u64) -> Result<Pattern, AnalysisError> {
        slices::advance(self.engine.as_mut(), generations.into()).await?;
        Ok(self
            .runner
            .rule
            .acting_cells(self.engine.board()?.pattern()))
    }

    /// Whether there was that much work left.
    fn spend(&mut self, cells: u64) -> bool {
        self.cells_left = self.cells_left.saturating_sub(cells);
        self.cells_left > 0
    }

    /// A quick look ahead, which turns away most chaos: that dies down, settles or explodes.
    async fn keeps_growing(&mut self, start: &Board) -> Result<bool, AnalysisError> {
        self.engine.load(start)?;
        let first = start.pattern().count();
        let mut elapsed = 0;
        let mut last = first;
        for time in SAMPLE_TIMES {
            let is_too_soon_to_tell = time > self.runner.max_period;
            if is_too_soon_to_tell || last > first + AMPLE_GROWTH {
                return Ok(true);
            }
            let population = self.advance(time - elapsed).await?.count();
            let is_exploding = population > EXPLODING_POPULATION && population > 3 * last;
            let has_dwindled = population == 0 || (time >= 480 && 4 * population < 3 * first);
            let has_stalled = time >= 1920 && population == last;
            if is_exploding || has_dwindled || has_stalled {
                return Ok(false);
            }
            elapsed = time;
            last = population;
        }
        Ok(last > first)
    }

    /// The emitter with this motion, if the run so far is one period of it.
    async fn try_cycle(
        &mut self,
        run: &mut SiteRun<'_>,
        motion: Motion,
    ) -> Result<Option<Found>, AnalysisError> {
        pause_if_due().await;
        if !self.spend(run.last().count()) {
            return Ok(None);
        }
        run.note_disturbances(&self.runner.rule).await;
        let Some(is_part) = run.parts(motion) else {
            return Ok(None);
        };
        let period = i128::from(motion.period);
        let first = run.without_bystanders(&is_part, 0);
        let last = run.without_bystanders(&is_part, period);
        let left_over = last.without(&first.translated(motion.displacement));
        let Some(products) = self.objects_in(&left_over).await? else {
            return Ok(None);
        };

        let mut phases = Vec::new();
        for time in 0..period {
            pause_if_due().await;
            phases.push(run.without_bystanders(&is_part, time));
        }
        let cycle = Cycle { phases, motion };
        let rule = &self.runner.rule;
        let mut traced = Vec::new();
        let mut steps = 0;
        for piece in products {
            let product = cycle.traced_back(piece.aged(-period), rule).await;
            steps += (period - product.release) as u64;
            traced.push(product);
        }
        let mut whole = cycle
            .into_emitter(traced, rule.is_odd(self.board), rule)
            .await;
        if let Some((emitter, _)) = &whole {
            let alone = std::slice::from_ref(emitter);
            if proof::follow(alone, self.runner).await.is_break() {
                whole = None;
            }
        }
        let Some((emitter, released)) = whole else {
            // A wickstretcher gets this far in every period.
            self.spend((motion.period + steps) * (first.count() + CELLS_PER_GENERATION));
            return Ok(None);
        };
        Ok(Some(Found {
            emitter,
            parts: (0..is_part.len()).filter(|&at| is_part[at]).collect(),
            released,
        }))
    }

    /// The objects that a pattern is made of, if there are some and it has settled.
    async fn objects_in(
        &mut self,
        pattern: &Pattern,
    ) -> Result<Option<Vec<PeriodicPiece>>, AnalysisError> {
        let is_odd = self.runner.rule.is_odd(self.board);
        let words_before = self.runner.words_computed;
        let partition = partition(pattern, is_odd, self.runner, self.effort).await?;
        self.spend(self.runner.words_computed - words_before);
        if pattern.is_empty() || partition.outlook != Outlook::Settled {
            return Ok(None);
        }
        let mut splitter = Splitter::default();
        Ok(Some(
            splitter.objects_of(&partition.pieces, self.runner).await,
        ))
    }
}

fn together(active: &[Cell], objects: &[PeriodicPiece]) -> Pattern {
    let object_cells = objects.iter().flat_map(|object| object.cells_at(0));
    pattern_of(active.iter().copied().chain(object_cells))
}
