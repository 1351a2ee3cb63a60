//! The simulation's own clock, which keeps its speed whatever the frame rate.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Generation, LifeSystems, Universe, transfer};

/// A machine that falls further behind than this does not try to catch up.
const LONGEST_BACKLOG: Duration = Duration::from_secs(1);

/// A frame's generations may take this long, or half as long as the last frame if that is more.
const FRAME_BUDGET: Duration = Duration::from_millis(12);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LifeClock>();
    app.add_systems(
        Update,
        run_due_generations
            .after(transfer::apply_messages)
            .in_set(LifeSystems::Advance),
    );
}

/// Decides how many generations each frame runs. The default runs at 15 a second.
#[derive(Resource, Clone, Debug)]
pub struct LifeClock {
    /// Whether time passes. [`Self::step`] works either way.
    pub running: bool,
    /// Generations a second. If that is more than the machine can do, it does what it can.
    pub rate: f64,
    /// A generation that the clock will not pass.
    pub(crate) limit: u128,
    steps: u32,
    /// Generations that time has earned and that have not run; `None` while paused.
    owed: Option<f64>,
}

impl Default for LifeClock {
    fn default() -> Self {
        Self {
            running: true,
            rate: 15.0,
            limit: u128::MAX,
            steps: 0,
            owed: None,
        }
    }
}

impl LifeClock {
    /// The default clock, not running.
    pub fn paused() -> Self {
        Self {
            running: false,
            ..Self::default()
        }
    }

    /// Runs one more generation in the next update.
    pub fn step(&mut self) {
        self.steps += 1;
    }

    /// Lets `delta` pass, and hands out the whole generations that it earns.
    pub(crate) fn take_due(&mut self, delta: Duration) -> u64 {
        // The frame in which the clock starts may follow a long sleep, so it earns nothing.
        let earned = self.owed.map_or(0.0, |owed| {
            owed + self.rate.max(0.0) * delta.min(LONGEST_BACKLOG).as_secs_f64()
        });
        let due = if self.running { earned as u64 } else { 0 };
        self.owed = self.running.then_some(if earned.is_finite() {
            earned.fract()
        } else {
            0.0
        });
        due.saturating_add(std::mem::take(&mut self.steps).into())
    }
}

fn run_due_generations(world: &mut World) {
    let delta = world.resource::<Time<Real>>().delta();
    let mut clock = world.resource_mut::<LifeClock>();
    let (asked, due, limit) = (u64::from(clock.steps), clock.take_due(delta), clock.limit);
    let deadline = Instant::now() + FRAME_BUDGET.max(delta.min(LONGEST_BACKLOG) / 2);
    for done in 0..due {
        let out_of_time = done >= asked.max(1) && Instant::now() > deadline;
        if out_of_time || world.resource::<Universe>().generation >= limit {
            break;
        }
        world.run_schedule(Generation);
    }
}
