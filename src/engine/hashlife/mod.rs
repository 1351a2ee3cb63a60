//! The `hashlife` engine: Gosper's memoised quadtree, with 32×32 leaves and several threads.
//!
//! Steps are powers of two, and each is twice the last until the target is near. That costs little
//! more than one giant step, and leaves whole generations along the way to report or stop at.

mod collect;
mod evaluate;
mod hashing;
mod store;
mod table;
mod tree;

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use fearless_simd::Level;

use self::evaluate::{Evaluator, Outcome, Step};
use self::store::{EMPTY, Id, Store};
use self::tree::{Builder, Root};
use super::kernel::Kernel;
use super::{Engine, EngineError, EngineKind, Resources, Stop};
use crate::board::{Board, BoardError};
use crate::rule::Rule;

/// The first step after loading is at most `2^FIRST_EXPONENT` generations.
const FIRST_EXPONENT: u8 = 6;

/// A root above this level holds cells beyond the coordinate limit, wherever its centre is.
const MAX_LEVEL: u8 = 124;

/// A step runs on one thread for this long, since many are over before another could start.
const SOLO_TIME: Duration = Duration::from_micros(200);

/// While the tables are this small, passing their cache lines between cores costs more than it saves.
const SOLO_BYTES: usize = 8 << 20;

pub struct HashLife {
    resources: Resources,
    rule: Rule,
    kernel: Kernel,
    store: Option<Store>,
    root: Root,
    generation: u128,
    /// The nodes that an interrupted step was working on.
    unfinished: Vec<Id>,
    /// The longest step to try next.
    exponent: u8,
    /// The time that the present step has had so far.
    step_time: Duration,
    speed: f64,
}

impl HashLife {
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            rule: Rule::default(),
            kernel: Kernel::new(&Rule::default(), Level::new()),
            store: None,
            root: Root::default(),
            generation: 0,
            unfinished: Vec::new(),
            exponent: FIRST_EXPONENT,
            step_time: Duration::ZERO,
            speed: 0.0,
        }
    }

    /// Generations a second in the last step, or less if the present one has already taken longer.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn bytes(&self) -> usize {
        self.store.as_ref().map_or(0, Store::bytes)
    }

    /// Builds nodes, with a second try after a collection if there is no room.
    fn build(
        &mut self,
        make: impl Fn(&mut Builder<'_>, Root) -> Result<Root, EngineError>,
    ) -> Result<Root, EngineError> {
        let store = match &mut self.store {
            Some(store) => store,
            none => none.insert(Store::new(self.rule.planes(), self.resources)?),
        };
        if let Ok(root) = make(&mut Builder::new(store), self.root) {
            return Ok(root);
        }
        collect_garbage(store, &mut self.root, &mut self.unfinished)?;
        make(&mut Builder::new(store), self.root)
    }

    /// Works on one step until it is done or `stop` falls due, and says whether it is done.
    fn step(&mut self, step: Step, stop: &Stop) -> Result<bool, EngineError> {
        let mut alone = self.step_time < SOLO_TIME;
        loop {
            // The result is the middle half of the root, and light must not outrun it.
            let level = (self.root.level + 2).max(step.exponent + 3);
            let padded = self.build(|builder, root| builder.padded(root, level))?;
            let Some(store) = &mut self.store else {
                return Ok(false);
            };
            let (threads, until) = match store.bytes() < SOLO_BYTES.min(store.budget() / 8) {
                true => (1, &stop.within(10 * SOLO_TIME)),
                false if alone => (1, &stop.within(SOLO_TIME)),
                false => (self.resources.threads, stop),
            };
            let mut result = None;
            self.unfinished.clear();
            for outcome in evaluate(store, &self.kernel, padded, step, threads, until) {
                result = result.or(outcome.result);
                self.unfinished.extend(outcome.unfinished);
                store.give_back(outcome.spares);
            }
            if let Some(id) = result {
                self.unfinished.clear();
                self.root = Root {
                    id,
                    level: level - 1,
                    ..padded
                };
                // Untrimmed, the root is still right, so the step counts either way.
                self.root = self
                    .build(|builder, root| builder.trimmed(root))
                    .unwrap_or(self.root);
                return Ok(true);
            }
            if store.needs_room() && !store.grow() {
                collect_garbage(store, &mut self.root, &mut self.unfinished)?;
            }
            if stop.is_due() {
                return Ok(false);
            }
            alone = false;
        }
    }
}

fn collect_garbage(
    store: &mut Store,
    root: &mut Root,
    unfinished: &mut Vec<Id>,
) -> Result<(), EngineError> {
    unfinished.push(root.id);
    let result = collect::collect(store, unfinished);
    root.id = unfinished.pop().unwrap_or(EMPTY);
    result
}

fn evaluate(
    store: &Store,
    kernel: &Kernel,
    root: Root,
    step: Step,
    threads: usize,
    stop: &Stop,
) -> Vec<Outcome> {
    store.halt.store(false, Relaxed);
    let work =
        |thread: usize| Evaluator::new(store, kernel, step, stop, thread).run(root.id, root.level);
    std::thread::scope(|scope| {
        // A thread that cannot be started is only help that does not come.
        let start = |thread: usize| {
            std::thread::Builder::new()
                .spawn_scoped(scope, move || work(thread))
                .ok()
        };
        let helpers: Vec<_> = (1..threads).filter_map(start).collect();
        let own = work(0);
        let theirs = helpers.into_iter().map(|helper| {
            helper
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        theirs.chain([own]).collect()
    })
}

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    /// Keeps every known result, unless the rule changes.
    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        if board.rule().grid().is_bounded() {
            let cause = format!(
                "hashlife runs only on the infinite plane, and {} is bounded; use tiles or auto",
                board.rule()
            );
            return Err(EngineError::Unsuitable(cause));
        }
        if *board.rule() != self.rule {
            (self.rule, self.store) = (board.rule().clone(), None);
            self.kernel = Kernel::new(board.rule(), self.kernel.level);
        }
        (self.root, self.generation, self.unfinished) =
            (Root::default(), board.generation(), Vec::new());
        (self.exponent, self.step_time, self.speed) = (FIRST_EXPONENT, Duration::ZERO, 0.0);
        self.root = self.build(|builder, _| builder.import(board.pattern()))?;
        Ok(())
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        while self.generation < target {
            if self.root.id == EMPTY {
                self.generation = target;
                break;
            }
            let exponent = self
                .exponent
                .min((target - self.generation).trailing_zeros() as u8);
            let step = Step {
                exponent,
                odd: self.rule.alternates() && self.generation % 2 == 1,
            };
            let start = Instant::now();
            let done = self.step(step, stop)?;
            self.step_time += start.elapsed();
            let speed = 2_f64.powi(exponent.into()) / self.step_time.as_secs_f64();
            if !done {
                self.speed = self.speed.min(speed);
                break;
            }
            self.generation += 1 << exponent;
            self.exponent = self.exponent.max(exponent + 1).min(127);
            (self.speed, self.step_time) = (speed, Duration::ZERO);
            if self.root.level > MAX_LEVEL {
                return Err(BoardError::CoordinateLimit.into());
            }
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        if self.root.level > MAX_LEVEL {
            return Err(BoardError::CoordinateLimit.into());
        }
        let pattern = self
            .store
            .as_ref()
            .map(|store| self.root.to_pattern(store))
            .unwrap_or_default();
        Ok(Board::new(pattern, self.rule.clone(), self.generation)?)
    }
}
