//! The simulation's own clock, which keeps its speed whatever the frame rate.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::messages::MessageSystems;
use super::schedule::{AdvanceSchedule, Generation, LifeSystems};
use super::universe::Universe;

/// A frame's generations may take this long, or half as long as the last frame if that is more.
const MIN_BUDGET_TIME: Duration = Duration::from_millis(12);
const MAX_BUDGET_TIME: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LifeClock>()
        .register_type::<LifeClock>();
    let schedule = app.world().resource::<AdvanceSchedule>().0;
    app.add_systems(
        schedule,
        run_due_generations
            .after(MessageSystems)
            .in_set(LifeSystems::Advance),
    );
}

/// Decides how many generations each frame runs. The default runs at 15 a second.
///
/// It follows the [`Time`] of its schedule, so pausing or slowing [`Time<Virtual>`] does the same to
/// Life.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource, Clone, Debug, Default)]
pub struct LifeClock {
    /// Whether time passes. [`Self::step`] works either way.
    pub running: bool,
    /// Generations a second. If that is more than the machine can do, it does what it can.
    pub rate: f64,
    /// A generation that the clock will not pass.
    pub(crate) limit: u128,
    /// Steps that were asked for and have not run.
    steps: u32,
    /// The part of a generation that time has earned so far; `None` while paused.
    earned: Option<f64>,
}

impl Default for LifeClock {
    fn default() -> Self {
        Self {
            running: true,
            rate: 15.0,
            limit: u128::MAX,
            steps: 0,
            earned: None,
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

    /// Lets `delta` pass, and gives the whole generations that it earns.
    fn tick(&mut self, delta: Duration) -> u64 {
        if !self.running {
            self.earned = None;
            return 0;
        }
        let earned = match self.earned {
            Some(earned) => earned + self.rate.max(0.0) * delta.as_secs_f64(),
            // The frame in which the clock starts may follow a long sleep, so it earns nothing.
            None => 0.0,
        };
        self.earned = Some(if earned.is_finite() {
            earned.fract()
        } else {
            0.0
        });
        earned as u64
    }
}

/// How long this run's generations may take. A fixed schedule may run several times in a frame, and
/// each run then has its share.
fn time_budget(world: &World) -> Duration {
    let last_frame = world.resource::<Time<Real>>().delta();
    let frame_budget = (last_frame / 2).clamp(MIN_BUDGET_TIME, MAX_BUDGET_TIME);
    let frame = world.resource::<Time<Virtual>>().delta();
    let this_run = world.resource::<Time>().delta();
    if this_run < frame {
        frame_budget.mul_f64(this_run.div_duration_f64(frame))
    } else {
        frame_budget
    }
}

fn run_due_generations(world: &mut World) {
    let delta = world.resource::<Time>().delta();
    let deadline = Instant::now() + time_budget(world);

    let mut clock = world.resource_mut::<LifeClock>();
    let asked = u64::from(std::mem::take(&mut clock.steps));
    let due = clock.tick(delta).saturating_add(asked);
    let limit = clock.limit;

    for done in 0..due {
        // Steps that were asked for always run, and so does the first generation that is due.
        let is_out_of_time = done >= asked.max(1) && Instant::now() > deadline;
        if is_out_of_time || world.resource::<Universe>().generation() >= limit {
            break;
        }
        world.run_schedule(Generation);
    }
}
