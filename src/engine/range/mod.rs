//! The `range` engine, for long-range rules: a byte for each cell, and running sums for the totals.
//!
//! Only cells within reach of a change are worked out, so empty space and still objects cost nothing.

mod counters;
mod field;
mod kernel;
mod plan;
mod run;
mod sets;
mod stepper;
mod sums;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::kernel::Kernel;
use self::run::RangeRun;
pub use self::stepper::RangeStepper;
use super::budget::Supply;
use super::spec::{FastEngine, Spec};
use super::{Engine, EngineError, EngineKind, Stop};
use crate::board::Board;
use crate::rule::Rule;

pub const SPEC: Spec = Spec {
    kind: EngineKind::Range,
    new: |supply| Box::new(RangeEngine::new(supply, crate::simd::level())),
    check,
    should_start: |board| !board.rule().has_kernel(),
    // An engine with a kernel for the rule is always the faster.
    trial_time: |_| None,
    trial_time_per_block: 0.0,
    round_step: 1,
    speed_bonus: 1.0,
    starts_at_full_speed: true,
    has_cache: false,
};

fn check(rule: &Rule) -> Result<(), String> {
    match rule.as_long_range() {
        Some(_) => Ok(()),
        None => Err(format!(
            "range runs only long-range rules, and {rule} is not one; use auto"
        )),
    }
}

struct RangeEngine {
    supply: Supply,
    level: Level,
    /// The last board loaded or given back.
    base: Board,
    /// For the rule of `base`.
    kernel: Option<Kernel>,
    run: Option<RangeRun>,
    pool: Option<ThreadPool>,
}

impl RangeEngine {
    fn new(supply: Supply, level: Level) -> Self {
        Self {
            supply,
            level,
            base: Board::default(),
            kernel: None,
            run: None,
            pool: None,
        }
    }
}

impl Engine for RangeEngine {
    fn kind(&self) -> EngineKind {
        EngineKind::Range
    }

    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        check(board.rule()).map_err(EngineError::Unsuitable)?;
        if board.rule() != self.base.rule() {
            self.kernel = None;
        }
        self.base = board.clone();
        // The old run's memory must be free for the new one.
        self.run = None;
        self.run = Some(RangeRun::new(board, &self.supply)?);
        Ok(())
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        let (Some(run), Some(rule)) = (&mut self.run, self.base.rule().as_long_range()) else {
            let reason = "the range engine has no board".to_owned();
            return Err(EngineError::Unsuitable(reason));
        };
        let kernel = &*self
            .kernel
            .get_or_insert_with(|| Kernel::new(rule, self.level));
        // Steps for as long as the work calls for several threads, or for as long as it does not.
        let steps = |run: &mut RangeRun, has_pool: bool, is_shared: bool| {
            while run.generation < target && (run.useful_threads() > 1) == is_shared {
                if run.is_still() {
                    run.generation = target;
                    break;
                }
                let threads = if has_pool { run.useful_threads() } else { 1 };
                run.step(rule, kernel, threads, stop)?;
                if stop.is_due() {
                    break;
                }
            }
            Ok::<(), EngineError>(())
        };
        while run.generation < target {
            let is_shared = run.useful_threads() > 1;
            if is_shared && self.pool.is_none() {
                let builder = ThreadPoolBuilder::new().num_threads(self.supply.threads);
                self.pool = builder.build().ok();
            }
            match &self.pool {
                // Inside the pool, its threads stay awake from one generation to the next.
                Some(pool) if is_shared => pool.install(|| steps(run, true, is_shared))?,
                _ => steps(run, false, is_shared)?,
            }
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        match &self.run {
            Some(run) => run.generation,
            None => self.base.generation(),
        }
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        if let Some(run) = &self.run
            && run.generation != self.base.generation()
        {
            self.base = run.board()?;
        }
        Ok(self.base.clone())
    }
}

impl FastEngine for RangeEngine {
    fn unload(&mut self) {
        self.base = Board::default();
        self.kernel = None;
        self.run = None;
    }
}
