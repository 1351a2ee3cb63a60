//! The `tiles` engine: the plane as 48×128 tiles that advance eight generations at a time.
//!
//! A tile has bands of eight rows. A pass gives each run of waking bands a halo of eight cells from
//! around it, which fills the width of the kernel's strip. A band sleeps while nothing within its
//! halo changed in the last pass, as its next result must then equal its last. So still lifes and
//! periods 2, 4 and 8 cost nothing.
//!
//! On a bounded grid, a board that repeats with any other period is found out too, and jumps.
//! On the plane, spaceships that have left the rest behind are taken off the tiles.

mod band_set;
mod changes;
mod cycle;
mod field;
mod gather;
mod pass;
mod seam;
mod shape;
mod ships;
mod spec;
mod storage;
mod transfer;
mod worker;

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::cycle::CycleSearch;
use self::field::Field;
use self::pass::Orders;
use self::shape::Stride;
use self::ships::Ships;
pub use self::spec::SPEC;
use self::worker::Worker;
use super::budget::Supply;
use super::kernel::Kernel;
use super::spec::FastEngine;
use super::{Engine, EngineError, EngineKind, Stop};
use crate::board::{Board, BoardError};
use crate::geometry::Rect;
use crate::rule::Rule;

/// With less work than this for each, more threads cost more than they save. Work is measured in
/// bands of Life.
const WORK_PER_THREAD: usize = 400;

/// A large pass is cut into several shares for each thread, so that a thread that is held up does
/// not hold up the rest.
const WORK_PER_FINE_SHARE: usize = 4 * WORK_PER_THREAD;
const MAX_SHARES_PER_THREAD: usize = 8;

/// Reading the clock takes time too, so it waits for this much work.
const WORK_PER_STOP_CHECK: usize = 2048;

pub struct Tiles {
    supply: Supply,
    kernel: Kernel,
    /// The last board loaded or given back, without the ships. The field knows which bands have
    /// changed since.
    base: Board,
    generation: u128,
    field: Option<Field>,
    /// Present on a bounded grid.
    cycle: Option<CycleSearch>,
    /// Empty on a bounded grid.
    ships: Ships,
    workers: Vec<Worker>,
    pool: Option<ThreadPool>,
}

/// Why a series of passes ended.
#[derive(PartialEq, Eq)]
enum Pause {
    /// The target was reached, or the stop fell due.
    Finished,
    /// Enough bands are awake to share among threads.
    WantsThreads,
}

impl Tiles {
    pub fn new(supply: Supply) -> Self {
        Self::with_level(supply, crate::simd::level())
    }

    /// Uses the given instruction set, and not the best one.
    pub fn with_level(supply: Supply, level: Level) -> Self {
        let kernel = Kernel::new(&Rule::default(), level);
        Self {
            supply,
            kernel,
            base: Board::default(),
            generation: 0,
            field: None,
            cycle: None,
            ships: Ships::default(),
            workers: Vec::new(),
            pool: None,
        }
    }

    /// Runs passes on up to `threads` threads. If `has_more_threads`, it pauses once they would help.
    fn run(
        &mut self,
        target: u128,
        threads: usize,
        has_more_threads: bool,
        stop: &Stop,
    ) -> Result<Pause, EngineError> {
        let mut since_stop_check = 0;
        while self.generation < target {
            // Spaceships leave empty tiles behind. Starting afresh drops them. There is no field
            // if memory ran out at the last try.
            if self.field.as_ref().is_none_or(Field::is_overgrown) {
                self.update_base()?;
                self.rebuild_field()?;
            }
            let Some(field) = &mut self.field else { break };
            let remaining = target.min(self.ships.last_generation()) - self.generation;
            if remaining == 0 {
                return Err(BoardError::CoordinateLimit.into());
            }
            let stride = Stride {
                generations: remaining.min(field.longest_stride().into()) as u32,
                odd: self.base.rule().alternates() && self.generation % 2 == 1,
            };
            let awake = field.prepare(stride)?;
            if awake == 0 {
                // No further pass of this stride would change anything.
                self.generation += remaining - remaining % u128::from(stride.generations);
                continue;
            }
            let work = awake * self.kernel.cost();
            if has_more_threads && work >= 2 * WORK_PER_THREAD {
                return Ok(Pause::WantsThreads);
            }

            let shares = share_count(work, threads);
            while self.workers.len() < shares {
                self.workers.push(Worker::new(&self.kernel));
            }
            let workers = &mut self.workers[..shares];
            let orders = Orders {
                kernel: &self.kernel,
                stride,
                awake,
                bounds_changes: !self.ships.is_empty(),
            };
            if !pass::compute(field, orders, workers, stop) {
                break;
            }
            let changed = pass::commit(field, workers);
            self.generation += u128::from(stride.generations);
            if self.base.rule().grid().is_bounded() {
                self.skip_cycles(target)?;
            } else if self.base.rule().is_same_everywhere() {
                self.mind_ships(awake, changed)?;
            }

            since_stop_check += work;
            if since_stop_check >= WORK_PER_STOP_CHECK {
                since_stop_check = 0;
                if stop.is_due() {
                    break;
                }
            }
        }
        Ok(Pause::Finished)
    }

    /// After a pass over this many bands, takes ships off the tiles or puts them back.
    fn mind_ships(&mut self, bands: usize, changed: Option<Rect>) -> Result<(), EngineError> {
        if changed.is_some_and(|changed| self.ships.is_caught_by(changed, self.generation)) {
            self.base = self.board()?;
            self.ships.clear();
            return self.rebuild_field();
        }
        if let Some(field) = &mut self.field
            && self.ships.is_survey_due(bands, field)
        {
            self.ships
                .take_from(field, &self.kernel, self.base.rule(), self.generation);
        }
        Ok(())
    }

    fn update_base(&mut self) -> Result<(), EngineError> {
        if let Some(field) = &mut self.field {
            self.base = snapshot(&self.base, field, self.generation)?;
        }
        Ok(())
    }

    /// Makes a new field from `base`.
    fn rebuild_field(&mut self) -> Result<(), EngineError> {
        if let Some(cycle) = &mut self.cycle {
            cycle.forget_tiles();
        }
        for worker in &mut self.workers {
            worker.forget_findings();
        }
        let mut field = Field::new(&self.base, &self.supply, self.field.take())?;
        transfer::fill(&mut field, self.base.pattern())?;
        self.field = Some(field);
        Ok(())
    }

    /// Watches for the board to repeat. Once it has, this jumps as near to `target` as it can.
    fn skip_cycles(&mut self, target: u128) -> Result<(), EngineError> {
        if let Some(cycle) = &mut self.cycle
            && let Some(field) = &mut self.field
        {
            if cycle.wants_board(field, self.generation) {
                self.base = snapshot(&self.base, field, self.generation)?;
                cycle.examine(&self.base, field);
            }
            self.generation += cycle.skippable(target - self.generation);
        }
        Ok(())
    }
}

/// The field's board, given the last one that was taken from it or loaded into it.
fn snapshot(base: &Board, field: &mut Field, generation: u128) -> Result<Board, EngineError> {
    field.storage.check_board(field.touched.iter().count())?;
    let pattern = transfer::updated(base.pattern(), field);
    let board = Board::new(pattern, base.rule().clone(), generation)?;
    field.touched.clear();
    Ok(board)
}

/// How many parts a pass with this much work is cut into.
fn share_count(work: usize, threads: usize) -> usize {
    if threads == 1 {
        return 1;
    }
    let per_thread = (work / (WORK_PER_FINE_SHARE * threads)).clamp(1, MAX_SHARES_PER_THREAD);
    (work / WORK_PER_THREAD).clamp(1, threads * per_thread)
}

impl Engine for Tiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        (SPEC.check)(board.rule()).map_err(EngineError::Unsuitable)?;
        if board.rule() != self.base.rule() {
            self.kernel = Kernel::new(board.rule(), self.kernel.level);
            self.workers.clear();
        }
        self.base = board.aligned();
        self.ships = Ships::default();
        self.generation = board.generation();
        self.cycle = board.rule().grid().is_bounded().then(CycleSearch::default);
        self.rebuild_field()
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        let threads = self.supply.threads;
        if self.run(target, 1, threads > 1, stop)? == Pause::Finished {
            return Ok(());
        }
        let pool = match self.pool.take() {
            Some(pool) => Some(pool),
            None => ThreadPoolBuilder::new().num_threads(threads).build().ok(),
        };
        // The passes run inside the pool, whose threads then stay awake from one to the next.
        let outcome = match &pool {
            Some(pool) => pool.install(|| self.run(target, threads, false, stop)),
            None => self.run(target, 1, false, stop),
        };
        self.pool = pool;
        outcome?;
        Ok(())
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        self.update_base()?;
        if self.ships.is_empty() {
            return Ok(self.base.clone());
        }
        let ships = self.ships.pattern(self.generation);
        Ok(self
            .base
            .with_pattern(self.base.pattern().overlaid(&ships))?)
    }
}

impl FastEngine for Tiles {
    fn unload(&mut self) {
        *self = Self {
            pool: self.pool.take(),
            ..Self::with_level(self.supply.clone(), self.kernel.level)
        };
    }
}
