//! The main thread's own work in a frame: keeping it small, and measuring it.
//!
//! `RUST_LOG=petri_life=debug` prints the processor time from `First` to `Last`, which leaves out
//! rendering and any wait for a core.

use std::time::Duration;

use bevy::ecs::message::MessageUpdateSystems;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use cpu_time::ThreadTime;

use crate::app::base::Sessions;
use crate::app::window::sleep::SleepSystems;

const FRAMES: usize = 300;

pub(super) fn plugin(app: &mut App) {
    app.insert_non_send(FrameTimes::default());
    app.add_systems(First, start_timer.before(MessageUpdateSystems));
    app.add_systems(Last, log_times.after(SleepSystems));
    // The systems are short and mostly chained, so handing them to other threads costs more than it
    // saves, and those threads are better left to the engines.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

#[derive(Default)]
struct FrameTimes {
    began: Option<ThreadTime>,
    taken: Vec<Duration>,
}

fn start_timer(mut times: NonSendMut<FrameTimes>) {
    times.began = ThreadTime::try_now().ok();
}

fn log_times(mut times: NonSendMut<FrameTimes>, sessions: Res<Sessions>) {
    if let Some(Ok(taken)) = times.began.map(|began| began.try_elapsed()) {
        times.taken.push(taken);
    }
    if times.taken.len() < FRAMES {
        return;
    }
    let mut taken = std::mem::take(&mut times.taken);
    taken.sort_unstable();
    let median = taken[FRAMES / 2];
    let slow = taken[FRAMES * 99 / 100 - 1];
    let generation = sessions.shown().board().generation();
    debug!(
        "{FRAMES} frames: median {median:.2?}, 99th percentile {slow:.2?}, now at generation {generation}"
    );
}
