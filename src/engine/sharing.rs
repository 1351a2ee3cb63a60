//! Lets a fast engine share the memory budget with the others in its process.
//!
//! A cache may fill the whole budget while nothing else needs it. So an engine that runs out of
//! memory asks the others to shrink theirs, and tries again. It asks only while it does not hold its
//! own lock, so two that ask each other cannot deadlock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::budget::{Cache, Pool, Supply};
use super::spec::{FastEngine, Spec};
use super::{Engine, EngineError, EngineKind, Stop};
use crate::board::Board;

/// An engine with a cache lets others in this often.
const SLICE: Duration = Duration::from_millis(250);

/// Each request about halves the caches, but a running engine's grows again.
const MAX_REQUESTS: usize = 16;

pub struct SharingEngine {
    spec: &'static Spec,
    inner: Arc<Inner>,
    pool: Arc<Pool>,
}

struct Inner {
    /// Held while waiting for `engine`, so that its owner cannot keep taking that back first.
    queue: Mutex<()>,
    engine: Mutex<Box<dyn FastEngine>>,
}

impl Inner {
    fn lock(&self) -> MutexGuard<'_, Box<dyn FastEngine>> {
        let _turn = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Cache for Inner {
    fn shrink(&self) -> bool {
        self.lock().shrink_cache()
    }
}

impl SharingEngine {
    pub fn new(spec: &'static Spec, supply: &Supply) -> Self {
        let inner = Arc::new(Inner {
            queue: Mutex::new(()),
            engine: Mutex::new((spec.new)(supply.clone())),
        });
        if spec.has_cache {
            supply.pool.add_cache(Arc::<Inner>::downgrade(&inner));
        }
        Self {
            spec,
            inner,
            pool: Arc::clone(&supply.pool),
        }
    }

    /// Does `work`, and again whenever it failed for want of memory that others then gave up.
    fn with_room(
        &self,
        work: impl Fn(&mut dyn FastEngine) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        let mut requests = 0;
        loop {
            let outcome = work(&mut **self.inner.lock());
            let is_crowded_out = outcome.as_ref().is_err_and(EngineError::is_crowded_out);
            if !is_crowded_out || requests == MAX_REQUESTS || !self.pool.shrink_caches(&*self.inner)
            {
                return outcome;
            }
            requests += 1;
        }
    }
}

impl Engine for SharingEngine {
    fn kind(&self) -> EngineKind {
        self.spec.kind
    }

    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        self.with_room(|engine| engine.load(board))
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        loop {
            let slice = if self.spec.has_cache {
                &stop.within(SLICE)
            } else {
                stop
            };
            self.with_room(|engine| engine.advance(target - engine.generation(), slice))?;
            if self.generation() == target || stop.is_due() {
                return Ok(());
            }
        }
    }

    fn generation(&self) -> u128 {
        self.inner.lock().generation()
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        self.inner.lock().board()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.inner.lock().take_warnings()
    }
}

impl FastEngine for SharingEngine {
    fn speed(&self) -> Option<f64> {
        self.inner.lock().speed()
    }

    fn cache_bytes(&self) -> u64 {
        self.inner.lock().cache_bytes()
    }

    fn shrink_cache(&mut self) -> bool {
        self.inner.shrink()
    }

    fn unload(&mut self) {
        self.inner.lock().unload();
    }
}
