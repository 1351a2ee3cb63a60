//! The `tiles` engine: the plane as 48×48 tiles that advance eight generations at a time.
//!
//! A pass gives each waking tile a halo of eight cells from its neighbours, which fills the
//! kernel's window. A tile sleeps while nothing in that window changed in the last pass, as its
//! next result must then equal its last. So still lifes and periods 2, 4 and 8 cost nothing.

mod field;
mod pass;
mod seam;
mod transfer;

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::field::Field;
use self::pass::{Stride, Worker};
use super::kernel::Kernel;
use super::{Engine, EngineError, EngineKind, Resources, Stop};
use crate::board::Board;
use crate::rule::Rule;

/// With fewer waking tiles than this for each, more threads cost more than they save.
const TILES_PER_THREAD: usize = 128;

/// Reading the clock costs about as much as a tile, so it waits for this many.
const TILES_PER_STOP_CHECK: usize = 512;

pub struct Tiles {
    resources: Resources,
    kernel: Kernel,
    /// The last board loaded or given back. The field knows which tiles have changed since.
    base: Board,
    generation: u128,
    field: Option<Field>,
    workers: Vec<Worker>,
    pool: Option<ThreadPool>,
}

impl Tiles {
    pub fn new(resources: Resources) -> Self {
        Self::with_level(resources, Level::new())
    }

    /// Uses the given instruction set, and not the best one.
    pub fn with_level(resources: Resources, level: Level) -> Self {
        let kernel = Kernel::new(&Rule::default(), level);
        Self {
            resources,
            kernel,
            base: Board::default(),
            generation: 0,
            field: None,
            workers: Vec::new(),
            pool: None,
        }
    }

    /// Gives the tiles' memory back.
    pub fn unload(&mut self) {
        *self = Self {
            pool: self.pool.take(),
            ..Self::with_level(self.resources, self.kernel.level)
        };
    }

    /// Runs passes on up to `threads` threads. Returns true early if more threads would help.
    fn run(
        &mut self,
        target: u128,
        threads: usize,
        may_ask: bool,
        stop: &Stop,
    ) -> Result<bool, EngineError> {
        let mut unchecked = 0;
        while self.generation < target {
            // Spaceships leave empty tiles behind. Starting afresh drops them.
            if self.field.as_ref().is_some_and(Field::is_overgrown) {
                let board = self.board()?;
                self.load(&board)?;
            }
            let Some(field) = &mut self.field else { break };
            let stride = Stride {
                generations: (target - self.generation).min(field.longest_stride().into()) as u32,
                odd: self.base.rule().alternates() && self.generation % 2 == 1,
            };
            let awake = field.prepare(stride)?;
            if awake == 0 {
                self.generation =
                    target - (target - self.generation) % u128::from(stride.generations);
                continue;
            }
            if may_ask && awake >= 2 * TILES_PER_THREAD {
                return Ok(true);
            }
            // A large pass is cut finer, so that a thread that is held up does not hold up the rest.
            let shares_each = if threads > 1 {
                (awake / (3 * TILES_PER_THREAD * threads)).clamp(1, 8)
            } else {
                1
            };
            let parts = (awake / TILES_PER_THREAD).clamp(1, threads * shares_each);
            while self.workers.len() < parts {
                self.workers.push(Worker::new(&self.kernel));
            }
            pass::run(
                field,
                &self.kernel,
                stride,
                awake,
                &mut self.workers[..parts],
            );
            self.generation += u128::from(stride.generations);
            unchecked += awake;
            if unchecked >= TILES_PER_STOP_CHECK {
                unchecked = 0;
                if stop.is_due() {
                    break;
                }
            }
        }
        Ok(false)
    }
}

impl Engine for Tiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        if board.rule() != self.base.rule() {
            self.kernel = Kernel::new(board.rule(), self.kernel.level);
            self.workers.clear();
        }
        (self.base, self.generation) = (board.clone(), board.generation());
        let field = Field::new(board, self.resources.memory, self.field.take())?;
        self.field = Some(transfer::fill(field, board.pattern())?);
        Ok(())
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let (target, threads) = (self.target(generations)?, self.resources.threads);
        if !self.run(target, 1, threads > 1, stop)? {
            return Ok(());
        }
        // The passes run inside the pool, whose threads then stay awake from one to the next.
        let pool = self
            .pool
            .take()
            .or_else(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        let result = match &pool {
            Some(pool) => pool.install(|| self.run(target, threads, false, stop)),
            None => self.run(target, 1, false, stop),
        };
        self.pool = pool;
        result.map(drop)
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        if let Some(field) = &mut self.field {
            let pattern = transfer::updated(self.base.pattern(), field);
            self.base = Board::new(pattern, self.base.rule().clone(), self.generation)?;
            field.touched.fill(0);
        }
        Ok(self.base.clone())
    }
}
