//! The `hashlife` engine: Gosper's memoised quadtree, on several threads.
//!
//! Steps are powers of two, and each is twice the last until the target is near. That costs little
//! more than one giant step, and leaves whole generations along the way to report or stop at.

mod breadth;
mod collect;
mod evaluate;
mod leaves;
mod marks;
mod memo;
mod read_line;
mod spec;
mod step;
mod store;
mod streams;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod walk;
mod writer;

use std::time::Duration;

use web_time::Instant;

use self::breadth::Breadth;
use self::collect::{Collection, collect_and_shrink};
use self::evaluate::evaluate;
use self::leaves::{LeafKind, leaf_kind};
pub use self::spec::SPEC;
use self::step::Step;
use self::store::{EMPTY, Id, Store};
use self::tree::Root;
use self::walk::Task;
use super::budget::Supply;
use super::spec::{FastEngine, speed};
use super::{Engine, EngineError, EngineKind, Stop};
use crate::board::{Board, BoardError, Pattern};
use crate::rule::Rule;

/// The first step after loading is at most `2^FIRST_EXPONENT` generations.
const FIRST_EXPONENT: u8 = 6;

/// The longest step that a generation count can hold.
const MAX_EXPONENT: u8 = 127;

/// A root above this level holds cells beyond the coordinate limit, wherever its centre is.
const MAX_LEVEL: u8 = 124;

/// A step runs on one thread for this long, since many are over before another could start.
const SOLO_TIME: Duration = Duration::from_micros(200);

/// While the tables are this small, passing their cache lines between cores costs more than it saves.
const SOLO_BYTES: usize = 1 << 20;

/// How often a thread that works on small tables looks whether they still are small.
const SOLO_SLICE: Duration = Duration::from_millis(2);

pub struct HashLife {
    supply: Supply,
    rule: Rule,
    leaves: Box<dyn LeafKind>,
    store: Option<Store>,
    root: Root,
    generation: u128,
    /// The nodes that an interrupted step was working on.
    unfinished: Vec<Id>,
    collection: Option<Collection>,
    pace: Pace,
    breadth: Breadth,
}

/// How the steps have gone since the board was loaded.
struct Pace {
    /// The longest step to try next.
    exponent: u8,
    /// The time that the present step has had so far.
    step_time: Duration,
    /// Generations a second in the last step, or less if the present one has already taken longer.
    speed: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            exponent: FIRST_EXPONENT,
            step_time: Duration::ZERO,
            speed: 0.0,
        }
    }
}

impl HashLife {
    pub fn new(supply: Supply) -> Self {
        Self {
            supply,
            rule: Rule::default(),
            leaves: leaf_kind(&Rule::default()),
            store: None,
            root: Root::default(),
            generation: 0,
            unfinished: Vec::new(),
            collection: None,
            pace: Pace::default(),
            breadth: Breadth::default(),
        }
    }

    /// Makes a new root from the present one, with a second try after a collection if there is no room.
    fn build(
        &mut self,
        make: impl Fn(Root, &mut Store, &dyn LeafKind) -> Result<Root, EngineError>,
    ) -> Result<Root, EngineError> {
        let store = match &mut self.store {
            Some(store) => store,
            none => none.insert(Store::new(self.leaves.words(), &self.supply)?),
        };
        if let Ok(root) = make(self.root, store, &*self.leaves) {
            return Ok(root);
        }
        let never = Stop::default();
        let outcome = with_roots(&mut self.root, &mut self.unfinished, |roots| {
            Collection::new(store, roots).work(store, roots, &never)
        });
        store.fill_indexes(&never);
        outcome?;
        make(self.root, store, &*self.leaves)
    }

    /// Goes on with any collection, and says whether that is over.
    fn collect(&mut self, stop: &Stop) -> Result<bool, EngineError> {
        let (Some(store), Some(mut collection)) = (&mut self.store, self.collection.take()) else {
            return Ok(true);
        };
        let is_done = with_roots(&mut self.root, &mut self.unfinished, |roots| {
            collection.work(store, roots, stop)
        })?;
        if !is_done {
            self.collection = Some(collection);
        }
        Ok(is_done)
    }

    /// Goes on with any collection or new index, and says whether the store is ready for use.
    fn make_ready(&mut self, stop: &Stop) -> Result<bool, EngineError> {
        if !self.collect(stop)? {
            return Ok(false);
        }
        Ok(self
            .store
            .as_mut()
            .is_none_or(|store| store.fill_indexes(stop)))
    }

    /// As [`Self::make_ready`], however long it takes. A lack of room is left for the next step to find.
    fn make_ready_now(&mut self) {
        let never = Stop::default();
        let _ = self.collect(&never);
        let _ = self.make_ready(&never);
    }

    /// Works on one step until it is done or `stop` falls due, and says whether it is done.
    fn step(&mut self, step: Step, stop: &Stop) -> Result<bool, EngineError> {
        let mut is_young = self.pace.step_time < SOLO_TIME;
        while self.make_ready(stop)? {
            // The result is the middle half of the root, and light must not outrun it.
            let level = (self.root.level + 2).max(step.exponent + 3);
            let padded = self.build(|root, store, _| root.padded(store, level))?;
            let Some(store) = &mut self.store else {
                return Ok(false);
            };

            let solo_time = if store.threads == 1 {
                None
            } else if store.bytes() < SOLO_BYTES.min(store.budget() / 8) {
                Some(SOLO_SLICE)
            } else {
                is_young.then_some(SOLO_TIME)
            };
            let task = Task {
                store,
                leaves: &*self.leaves,
                root: padded,
                step,
                breadth: self.breadth,
            };
            let outcome = match solo_time {
                Some(time) => evaluate(task, 1, &stop.within(time)),
                None => evaluate(task, store.threads, stop),
            };
            self.breadth = outcome.breadth;
            if let Some(id) = outcome.result {
                self.unfinished.clear();
                self.root = Root {
                    id,
                    level: level - 1,
                    ..padded
                };
                // Untrimmed, the root is still right, so the step counts either way.
                if let Ok(trimmed) = self.build(|root, store, _| root.trimmed(store)) {
                    self.root = trimmed;
                }
                return Ok(true);
            }

            self.unfinished = outcome.unfinished;
            if store.needs_room() && store.grow().is_err() {
                let roots = [&self.unfinished[..], &[self.root.id]].concat();
                self.collection = Some(Collection::new(store, &roots));
            }
            if stop.is_due() {
                break;
            }
            is_young = false;
        }
        Ok(false)
    }

    /// Takes other cells at the same generation. If it fails, it has the old ones still.
    fn replace_cells(&mut self, pattern: &Pattern) -> Result<(), EngineError> {
        self.make_ready_now();
        self.unfinished.clear();
        self.root = self.build(|_, store, leaves| Root::from_pattern(store, leaves, pattern))?;
        Ok(())
    }

    /// Spares it the shorter steps with which it would work up to this power of two.
    fn allow_steps_of(&mut self, generations: u128) {
        self.pace.exponent = generations.ilog2() as u8;
    }

    fn check_coordinates(&self) -> Result<(), EngineError> {
        if self.root.level > MAX_LEVEL {
            return Err(BoardError::CoordinateLimit.into());
        }
        Ok(())
    }
}

/// Lends a collection every node that must survive it, and takes back their new ids.
fn with_roots<T>(
    root: &mut Root,
    unfinished: &mut Vec<Id>,
    collect: impl FnOnce(&mut [Id]) -> T,
) -> T {
    unfinished.push(root.id);
    let outcome = collect(unfinished);
    root.id = unfinished.pop().unwrap_or(EMPTY);
    outcome
}

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    /// Keeps every known result, unless the rule changes.
    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        (SPEC.check)(board.rule()).map_err(EngineError::Unsuitable)?;
        if *board.rule() != self.rule {
            self.rule = board.rule().clone();
            self.leaves = leaf_kind(board.rule());
            self.unload();
        }
        self.make_ready_now();
        self.root = Root::default();
        self.generation = board.generation();
        self.pace = Pace::default();
        self.replace_cells(board.aligned().pattern())
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        while self.generation < target {
            if self.root.id == EMPTY {
                self.generation = target;
                break;
            }
            let lowest_digit = (target - self.generation).trailing_zeros() as u8;
            let step = Step {
                exponent: self.pace.exponent.min(lowest_digit),
                odd: self.rule.alternates() && self.generation % 2 == 1,
            };
            let start = Instant::now();
            let is_done = self.step(step, stop)?;
            self.pace.step_time += start.elapsed();
            let speed = speed(1 << step.exponent, self.pace.step_time);
            if !is_done {
                self.pace.speed = self.pace.speed.min(speed);
                break;
            }
            self.generation += 1 << step.exponent;
            self.pace = Pace {
                exponent: self.pace.exponent.max(step.exponent + 1).min(MAX_EXPONENT),
                step_time: Duration::ZERO,
                speed,
            };
            self.check_coordinates()?;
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
        self.check_coordinates()?;
        if matches!(self.collection, Some(Collection::Sliding(_))) {
            // The root is whole again even if the collection then finds too little room.
            let _ = self.collect(&Stop::default());
        }
        let pattern = match &self.store {
            Some(store) => self
                .root
                .to_pattern(store, &*self.leaves, self.rule.planes())?,
            None => Pattern::default(),
        };
        Ok(Board::new(pattern, self.rule.clone(), self.generation)?)
    }
}

impl FastEngine for HashLife {
    fn speed(&self) -> Option<f64> {
        Some(self.pace.speed)
    }

    fn cache_bytes(&self) -> u64 {
        self.store.as_ref().map_or(0, Store::bytes) as u64
    }

    fn shrink_cache(&mut self) -> bool {
        self.make_ready_now();
        let Some(store) = &mut self.store else {
            return false;
        };
        let before = store.claimed();
        // Room that was never used goes first. Results go only if that was little.
        store.shrink();
        if store.claimed() > before - before / 8 {
            with_roots(&mut self.root, &mut self.unfinished, |roots| {
                collect_and_shrink(store, roots)
            });
        }
        store.claimed() < before
    }

    fn unload(&mut self) {
        self.store = None;
        self.collection = None;
        self.root = Root::default();
        self.unfinished.clear();
    }
}
