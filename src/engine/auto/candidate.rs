//! One of the engines that `auto` chooses among, and what is known of it. All times are in seconds.

use std::time::Duration;

use web_time::Instant;

use crate::engine::budget::Supply;
use crate::engine::sharing::SharingEngine;
use crate::engine::spec::{FastEngine as _, Spec, speed};
use crate::engine::{Engine as _, EngineError, Stop};

pub struct Candidate {
    pub spec: &'static Spec,
    pub engine: SharingEngine,
    /// False if it cannot run the rule, or has run out of memory with all of that to itself.
    pub is_usable: bool,
    /// Generations a second, when it last ran.
    timed_speed: f64,
    /// How long it has run since its generation last changed.
    untimed: Duration,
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
            timed_speed: 0.0,
            untimed: Duration::ZERO,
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
        self.untimed = Duration::ZERO;
    }

    /// Whether its last slice was too short to show its speed. One step of a large board may take several.
    pub fn is_untimed(&self) -> bool {
        self.engine.speed().is_none() && !self.untimed.is_zero()
    }

    /// Generations a second.
    pub fn speed(&self) -> f64 {
        self.engine.speed().unwrap_or(self.timed_speed)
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
        self.untimed += taken;
        let generations = self.engine.generation() - from;
        if generations > 0 {
            self.timed_speed = speed(generations, self.untimed);
            self.untimed = Duration::ZERO;
        }
        Ok(taken.as_secs_f64())
    }
}
