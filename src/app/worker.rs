//! The thread on which `tiles` and `hashlife` run, ahead of the screen.
//!
//! A [`Run`] starts from one board and has its own slot for results. Dropping it cancels the work,
//! and a late snapshot then has nowhere to go.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::jobs::guarded;
use crate::board::Board;
use crate::engine::{Engine, EngineKind, Resources, Stop, new_engine};

/// How long the engine runs between looks at its orders.
const SLICE: Duration = Duration::from_millis(8);

/// The engine runs at least this many times as long as a snapshot takes before making another.
const WORK_PER_SNAPSHOT: u32 = 8;

pub struct Worker(Sender<Arc<Shared>>);

pub struct Run(Arc<Shared>);

struct Shared {
    start: Board,
    engine: EngineKind,
    /// The least time between snapshots on the way to the target, which itself always gets one.
    snapshot_interval: Duration,
    stop: Stop,
    exchange: Mutex<Exchange>,
    changed: Condvar,
}

#[derive(Default)]
struct Exchange {
    target: u128,
    reached: u128,
    report: Report,
}

#[derive(Default)]
pub struct Report {
    /// The newest generation, and the engine that made it.
    pub snapshot: Option<(Board, EngineKind)>,
    /// Why the run has ended.
    pub error: Option<anyhow::Error>,
}

impl Worker {
    pub fn new(resources: Resources) -> Self {
        let (sender, receiver) = channel::<Arc<Shared>>();
        std::thread::spawn(move || {
            // The engine outlives its runs, and so does HashLife's cache.
            let mut kept: Option<(EngineKind, Box<dyn Engine>)> = None;
            for run in receiver.into_iter().filter(|run| !run.stop.is_requested()) {
                let outcome = guarded(|| {
                    let mut engine = match kept.take().filter(|(kind, _)| *kind == run.engine) {
                        Some((_, engine)) => engine,
                        None => new_engine(run.engine, resources)?,
                    };
                    run.serve(&mut *engine)?;
                    Ok((run.engine, engine))
                });
                kept = outcome
                    .map_err(|error| run.lock().report.error = Some(error))
                    .ok();
            }
        });
        Self(sender)
    }

    /// Starts a run, which waits for a target.
    pub fn start(&self, start: Board, engine: EngineKind, snapshot_interval: Duration) -> Run {
        let exchange = Mutex::new(Exchange {
            target: start.generation(),
            reached: start.generation(),
            ..Exchange::default()
        });
        let run = Arc::new(Shared {
            start,
            engine,
            snapshot_interval,
            stop: Stop::default(),
            exchange,
            changed: Condvar::new(),
        });
        if self.0.send(Arc::clone(&run)).is_err() {
            run.lock().report.error = Some(anyhow::anyhow!(
                "the engine's thread has ended; save the board and restart"
            ));
        }
        Run(run)
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.exchange.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, engine: &mut dyn Engine) -> anyhow::Result<()> {
        engine.load(&self.start)?;
        let (mut last_snapshot, mut interval) = (Instant::now(), self.snapshot_interval);
        // Outliving the window's copies, these are freed here and not on the main thread.
        let mut recent: [Board; 3] = Default::default();
        loop {
            let is_idle = |exchange: &mut Exchange| {
                exchange.target <= engine.generation() && !self.stop.is_requested()
            };
            let target = self
                .changed
                .wait_while(self.lock(), is_idle)
                .unwrap_or_else(PoisonError::into_inner)
                .target;
            if self.stop.is_requested() {
                return Ok(());
            }
            let outcome = engine.advance(target - engine.generation(), &self.stop.within(SLICE));
            let was_taken = {
                let mut exchange = self.lock();
                exchange.reached = engine.generation();
                exchange.report.snapshot.is_none()
            };
            let is_wanted = engine.generation() == target
                || outcome.is_err()
                || (was_taken && last_snapshot.elapsed() >= interval);
            if is_wanted && !self.stop.is_requested() {
                let began = Instant::now();
                let snapshot = engine
                    .board()
                    .map_err(|error| outcome.clone().err().unwrap_or(error))?;
                self.lock().report.snapshot = Some((snapshot.clone(), engine.kind()));
                recent.rotate_left(1);
                recent[2] = snapshot;
                (last_snapshot, interval) = (
                    Instant::now(),
                    self.snapshot_interval
                        .max(began.elapsed() * WORK_PER_SNAPSHOT),
                );
            }
            outcome?;
        }
    }
}

impl Run {
    pub fn target(&self) -> u128 {
        self.0.lock().target
    }

    /// Moves the target forwards.
    pub fn aim_at(&self, target: u128) {
        let mut exchange = self.0.lock();
        exchange.target = exchange.target.max(target);
        self.0.changed.notify_one();
    }

    /// The generation that the engine is at, and its share of the way to the target.
    pub fn progress(&self) -> (u128, f32) {
        let (exchange, start) = (self.0.lock(), self.0.start.generation());
        (
            exchange.reached,
            ((exchange.reached - start) as f64 / (exchange.target - start).max(1) as f64) as f32,
        )
    }

    pub fn take_report(&self) -> Report {
        std::mem::take(&mut self.0.lock().report)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _exchange = self.0.lock();
        self.0.stop.request();
        self.0.changed.notify_one();
    }
}
