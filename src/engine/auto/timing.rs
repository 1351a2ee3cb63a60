//! An engine's speed, from the slices that it runs.

use std::time::Duration;

use crate::engine::spec::speed;

/// A shorter lap says more about the clock than about the engine. Browsers coarsen theirs.
const MIN_LAP: Duration = if cfg!(target_family = "wasm") {
    Duration::from_millis(3)
} else {
    Duration::from_micros(400)
};

/// Adds slices up to laps. One step of a large board may take several slices.
#[derive(Default)]
pub struct Timing {
    /// Of the lap that is under way.
    time: Duration,
    generations: u128,
    /// Generations a second, in the last lap and in the one before it.
    last_speed: f64,
    earlier_speed: f64,
}

impl Timing {
    /// A slice that `has_arrived` at its target ends the lap, since no other may follow.
    pub fn add_slice(&mut self, generations: u128, time: Duration, has_arrived: bool) {
        self.time += time;
        self.generations = self.generations.saturating_add(generations);
        if generations > 0 && (self.time >= MIN_LAP || has_arrived) {
            *self = Self {
                last_speed: speed(self.generations, self.time),
                earlier_speed: self.last_speed,
                ..Self::default()
            };
        }
    }

    pub fn is_mid_lap(&self) -> bool {
        !self.time.is_zero()
    }

    /// The better of two laps, since another program may have had the processor during one.
    pub fn speed(&self) -> f64 {
        self.last_speed.max(self.earlier_speed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_step_is_timed_over_all_of_its_slices() {
        let mut timing = Timing::default();
        timing.add_slice(0, 3 * SECOND, false);
        assert!(timing.is_mid_lap());
        timing.add_slice(8, SECOND, false);
        assert!(!timing.is_mid_lap());
        assert_eq!(timing.speed(), 2.0);
    }

    #[test]
    fn a_very_short_slice_is_a_lap_only_if_it_is_the_last() {
        let mut timing = Timing::default();
        timing.add_slice(8, Duration::from_micros(10), false);
        assert!(timing.is_mid_lap());
        timing.add_slice(8, Duration::from_micros(10), true);
        assert_eq!(timing.speed().round(), 800_000.0);
    }

    #[test]
    fn one_slow_lap_is_overlooked_but_two_are_not() {
        let mut timing = Timing::default();
        timing.add_slice(100, SECOND, false);
        timing.add_slice(10, SECOND, false);
        assert_eq!(timing.speed(), 100.0);
        timing.add_slice(20, SECOND, false);
        assert_eq!(timing.speed(), 20.0);
    }
}
