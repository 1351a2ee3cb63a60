//! One of the engines that `auto` chooses among, and what is known of it. All times are in seconds.

use std::time::Duration;

use web_time::Instant;

use super::timing::Timing;
use crate::engine::budget::Supply;
use crate::engine::sharing::SharingEngine;
use crate::engine::spec::{FastEngine as _, Spec};
use crate::engine::{Engine as _, EngineError, Stop};

pub struct Candidate {
    pub spec: &'static Spec,
    pub engine: SharingEngine,
    /// False if it cannot run the rule, or has run out of memory with all of that to itself.
    pub is_usable: bool,
    timing: Timing,
    /// The bytes that its cache had when the board was loaded. Trials leave those alone.
    pub earlier_cache: u64,
    /// Trials recur, and the user hears of only the first that fails.
    pub has_failed_trial: bool,
}

impl Candidate {
    pub fn new(spec: &'static Spec, supply: &Supply) -> Self {
        Self {
            spec,
            engine: SharingEngine::new(spec, supply),
            is_usable: false,
            timing: Timing::default(),
            earlier_cache: 0,
            has_failed_trial: false,
        }
    }

    pub fn cache_growth(&self) -> f64 {
        self.engine.cache_bytes().saturating_sub(self.earlier_cache) as f64
    }

    pub fn unload(&mut self) {
        self.engine.unload();
        self.earlier_cache = 0;
        self.timing = Timing::default();
    }

    /// Whether it must run on before its speed is known.
    pub fn is_untimed(&self) -> bool {
        self.engine.speed().is_none() && self.timing.is_mid_lap()
    }

    /// Generations a second.
    pub fn speed(&self) -> f64 {
        self.engine.speed().unwrap_or(self.timing.speed())
    }

    /// The engine with the higher score leads.
    pub fn score(&self) -> f64 {
        self.spec.speed_bonus * self.speed()
    }

    /// Runs towards `target` for at most `time`, and gives the time it took.
    pub fn run(&mut self, target: u128, time: f64, stop: &Stop) -> Result<f64, EngineError> {
        let start = Instant::now();
        let from = self.engine.generation();
        let slice = stop.within(Duration::from_secs_f64(time));
        self.engine.advance(target - from, &slice)?;
        let taken = start.elapsed();
        let reached = self.engine.generation();
        self.timing
            .add_slice(reached - from, taken, reached == target);
        Ok(taken.as_secs_f64())
    }
}
