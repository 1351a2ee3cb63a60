//! A fast engine at work in the background, ahead of the screen.
//!
//! An [`EngineRun`] starts from one board and has a place of its own for results. Dropping it cancels the
//! work, and a late snapshot then has nowhere to go.

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use web_time::Instant;

use super::checkpoints::CHECKPOINT_INTERVAL;
use super::framing::{Framing, Prepared};
use super::lent::Lent;
use super::pace::Pace;
use super::speed::Speed;
use crate::board::Board;
use crate::engine::{Engine, EngineKind, Resources, Stop, new_engine};
use crate::jobs::{Activity, Job, Jobs, SessionId, lock};
use crate::slices::{pause_if_due, slice_stop};

/// The engine runs at least this many times as long as a snapshot takes before making another.
const WORK_PER_SNAPSHOT: u32 = 8;

/// What a run is started for. If the user wants anything else, it is dropped.
#[derive(Clone, Copy, PartialEq)]
pub struct Orders {
    pub engine: EngineKind,
    pub speed: Speed,
    pub goal: Option<u128>,
    /// The timeline's version. Edits that come or go change what a goal looks like.
    pub timeline: u64,
}

#[derive(Default)]
pub struct Report {
    pub snapshot: Option<Snapshot>,
    pub warnings: Vec<String>,
    /// Why the run has ended.
    pub error: Option<anyhow::Error>,
}

pub struct Snapshot {
    pub board: Board,
    /// The engine that made it.
    pub engine: EngineKind,
    pub prepared: Option<Arc<Prepared>>,
}

#[derive(Clone, Copy)]
pub struct Progress {
    pub reached: u128,
    pub goal: u128,
    /// From 0 to 1.
    pub share: f32,
}

/// A session's engine. It outlives its runs, and so does HashLife's cache.
pub struct KeptEngine {
    slot: Arc<Mutex<Option<LoadedEngine>>>,
    pub last_at_work: EngineKind,
}

impl Default for KeptEngine {
    fn default() -> Self {
        Self {
            slot: Arc::default(),
            last_at_work: EngineKind::Tiles,
        }
    }
}

struct LoadedEngine {
    engine: Box<dyn Engine>,
    choice: EngineKind,
    /// The run whose board it holds.
    run: Weak<Shared>,
    /// When a snapshot on the way to the target may next be taken, if ever.
    next_snapshot: Option<Instant>,
    /// The generation of the last snapshot, or of the start.
    published: u128,
    lent: Lent,
}

pub struct EngineRun {
    pub orders: Orders,
    /// The board that should be on screen.
    pub shown: Board,
    pace: Pace,
    last_framing: Option<Framing>,
    shared: Arc<Shared>,
    /// There is none while the engine has reached its target.
    job: Option<Job<()>>,
}

/// What the run and its job both see.
struct Shared {
    start: Board,
    orders: Orders,
    engine: Arc<Mutex<Option<LoadedEngine>>>,
    exchange: Mutex<Exchange>,
}

struct Exchange {
    target: u128,
    reached: u128,
    /// How snapshots will be seen, unless that keeps changing.
    framing: Option<Framing>,
    report: Report,
}

impl EngineRun {
    pub fn new(engine: &KeptEngine, orders: Orders, start: Board, shown: Board) -> Self {
        let exchange = Exchange {
            target: start.generation(),
            reached: start.generation(),
            framing: None,
            report: Report::default(),
        };
        let shared = Shared {
            start,
            orders,
            engine: Arc::clone(&engine.slot),
            exchange: Mutex::new(exchange),
        };
        Self {
            orders,
            shown,
            pace: Pace::default(),
            last_framing: None,
            shared: Arc::new(shared),
            job: None,
        }
    }

    pub fn target(&self) -> u128 {
        lock(&self.shared.exchange).target
    }

    #[cfg(test)]
    pub fn has_snapshot(&self) -> bool {
        lock(&self.shared.exchange).report.snapshot.is_some()
    }

    pub fn progress(&self) -> Progress {
        let exchange = lock(&self.shared.exchange);
        let start = self.shared.start.generation();
        let share = (exchange.reached - start) as f64 / (exchange.target - start).max(1) as f64;
        Progress {
            reached: exchange.reached,
            goal: exchange.target,
            share: share as f32,
        }
    }

    /// Has snapshots come with their texels, once the camera has stood still for a frame.
    pub fn frame_with(&mut self, framing: Framing) {
        let is_steady = self.last_framing.replace(framing) == Some(framing);
        let is_shown = self.orders.goal.is_none();
        lock(&self.shared.exchange).framing = (is_steady && is_shown).then_some(framing);
    }

    /// Moves the target to the goal, or on by what `delta` earns but not past `limit`.
    pub fn push_on(&mut self, delta: Duration, limit: u128, session: SessionId, jobs: &mut Jobs) {
        let mut exchange = lock(&self.shared.exchange);
        let wanted = match self.orders.goal {
            Some(goal) => goal,
            None => {
                let shown = self.shown.generation();
                self.pace
                    .next_target(self.orders.speed, delta, shown, exchange.target)
                    .min(limit)
            }
        };
        exchange.target = exchange.target.max(wanted);

        if self.job.is_none() && exchange.reached < exchange.target {
            let work = Arc::clone(&self.shared).run_to_target();
            self.job = Some(jobs.start(session, Activity::Advancing, work));
        }
    }

    pub fn take_report(&mut self) -> Report {
        // In this order, the last snapshot is never missed.
        let outcome = self.job.as_ref().and_then(Job::take_result);
        let mut report = std::mem::take(&mut lock(&self.shared.exchange).report);
        if let Some(outcome) = outcome {
            self.job = None;
            report.error = outcome.err();
        }
        report
    }
}

impl Shared {
    async fn run_to_target(self: Arc<Self>) -> anyhow::Result<()> {
        while !self.run_slice(&slice_stop())? {
            pause_if_due().await;
        }
        Ok(())
    }

    /// Advances until `stop` falls due, and says whether the target was reached.
    fn run_slice(self: &Arc<Self>, stop: &Stop) -> anyhow::Result<bool> {
        let mut slot = lock(&self.engine);
        // A cancelled run must not take the engine back from the run that followed it.
        if stop.is_requested() {
            return Ok(false);
        }
        // An engine that fails or panics is not put back.
        let mut loaded = self.load(slot.take())?;
        let has_arrived = self.advance(&mut loaded, stop)?;
        *slot = Some(loaded);
        Ok(has_arrived)
    }

    fn load(self: &Arc<Self>, kept: Option<LoadedEngine>) -> anyhow::Result<LoadedEngine> {
        let run = Arc::downgrade(self);
        let mut engine = match kept {
            Some(kept) if kept.run.ptr_eq(&run) => return Ok(kept),
            Some(kept) if kept.choice == self.orders.engine => kept.engine,
            other => {
                drop(other);
                new_engine(self.orders.engine, Resources::default())?
            }
        };
        let outcome = engine.load(&self.start);
        lock(&self.exchange)
            .report
            .warnings
            .extend(engine.take_warnings());
        outcome?;
        Ok(LoadedEngine {
            engine,
            choice: self.orders.engine,
            run,
            next_snapshot: self.next_snapshot(Duration::ZERO),
            published: self.start.generation(),
            lent: Lent::default(),
        })
    }

    fn advance(&self, loaded: &mut LoadedEngine, stop: &Stop) -> anyhow::Result<bool> {
        let target = lock(&self.exchange).target;
        let engine = &mut loaded.engine;
        let outcome = engine.advance(target - engine.generation(), stop);
        let reached = engine.generation();

        let mut exchange = lock(&self.exchange);
        exchange.reached = reached;
        exchange.report.warnings.extend(engine.take_warnings());
        let was_last_taken = exchange.report.snapshot.is_none();
        drop(exchange);

        let is_due = was_last_taken
            && reached > loaded.published
            && loaded
                .next_snapshot
                .is_some_and(|due| Instant::now() >= due);
        let is_wanted = reached == target || outcome.is_err() || is_due;
        let published = if is_wanted && !stop.is_requested() {
            self.publish(loaded)
        } else {
            Ok(())
        };
        outcome?;
        published?;
        Ok(reached == lock(&self.exchange).target)
    }

    fn publish(&self, loaded: &mut LoadedEngine) -> anyhow::Result<()> {
        let began = Instant::now();
        let board = loaded.engine.board()?;
        let framing = lock(&self.exchange).framing;
        let prepared = framing.map(|framing| Arc::new(framing.prepare(&board)));
        let snapshot = Snapshot {
            board: board.clone(),
            engine: loaded.engine.kind(),
            prepared: prepared.clone(),
        };
        lock(&self.exchange).report.snapshot = Some(snapshot);

        loaded.published = board.generation();
        loaded.lent.add(board, prepared);
        loaded.next_snapshot = self.next_snapshot(began.elapsed());
        Ok(())
    }

    fn next_snapshot(&self, last_took: Duration) -> Option<Instant> {
        let least_interval = match self.orders.speed {
            _ if self.orders.goal.is_some() => CHECKPOINT_INTERVAL,
            Speed::Rate(_) | Speed::Fastest => Duration::ZERO,
            // These show whole steps and nothing between.
            Speed::Leap(_) | Speed::Accelerating => return None,
        };
        Some(Instant::now() + least_interval.max(last_took * WORK_PER_SNAPSHOT))
    }
}
