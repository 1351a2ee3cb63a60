//! Turns a speed into the generation that a fast engine should aim at next.

use std::time::Duration;

use web_time::Instant;

use super::speed::Speed;

/// Accelerating steps double at most this often, and only while they take less than the other.
const DOUBLING_TIME: Duration = Duration::from_millis(150);
const SLOWEST_TO_DOUBLE: Duration = Duration::from_millis(750);

pub struct Pace {
    /// At a rate: the part of a generation that time has earned so far; `None` in the first frame.
    earned: Option<f64>,
    /// When accelerating: the size of a step.
    step: u128,
    last_step: Instant,
    last_doubled: Instant,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            earned: None,
            step: 1,
            last_step: Instant::now(),
            last_doubled: Instant::now(),
        }
    }
}

impl Pace {
    /// The target after `delta`, given the generation that is `shown` and the `target` so far.
    pub fn next_target(
        &mut self,
        speed: Speed,
        delta: Duration,
        shown: u128,
        target: u128,
    ) -> u128 {
        match speed {
            Speed::Rate(rate) => {
                // An engine that cannot keep up is never more than a second's worth behind.
                let furthest = shown.saturating_add(rate.into());
                target.saturating_add(self.earn(rate, delta)).min(furthest)
            }
            Speed::Fastest => shown.saturating_add(Speed::FASTEST_STEP),
            Speed::Leap(_) | Speed::Accelerating if shown < target => target,
            Speed::Leap(exponent) => shown.saturating_add(1 << exponent),
            Speed::Accelerating => shown.saturating_add(self.accelerate()),
        }
    }

    fn earn(&mut self, rate: u32, delta: Duration) -> u128 {
        let earned = match self.earned {
            Some(earned) => earned + f64::from(rate) * delta.as_secs_f64(),
            // The first frame may follow a long sleep.
            None => 0.0,
        };
        self.earned = Some(earned.fract());
        earned as u128
    }

    fn accelerate(&mut self) -> u128 {
        let was_quick = self.last_step.elapsed() < SLOWEST_TO_DOUBLE;
        let may_double =
            self.last_doubled.elapsed() > DOUBLING_TIME && self.step < 1 << Speed::MAX_LEAP;
        if was_quick && may_double {
            self.step *= 2;
            self.last_doubled = Instant::now();
        }
        self.last_step = Instant::now();
        self.step
    }
}
