//! The main thread's own work in a frame: keeping it small, and measuring it.
//!
//! `RUST_LOG=petri_life=debug` prints the processor time from `First` to `Last`, which leaves out
//! rendering and any wait for a core.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use cpu_time::ThreadTime;

use super::Workbench;

const FRAMES: usize = 300;

/// Add this last, when every schedule exists.
pub(super) fn plugin(app: &mut App) {
    app.insert_non_send(FrameTimes::default())
        .add_systems(First, start_timer)
        .add_systems(Last, log_times);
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

fn log_times(mut times: NonSendMut<FrameTimes>, editor: Res<Workbench>) {
    let FrameTimes { began, taken } = &mut *times;
    taken.extend(began.and_then(|began| began.try_elapsed().ok()));
    if taken.len() == FRAMES {
        taken.sort_unstable();
        let (median, slow, generation) = (
            taken[FRAMES / 2],
            taken[FRAMES * 99 / 100 - 1],
            editor.board().generation(),
        );
        debug!(
            "{FRAMES} frames: median {median:.2?}, 99th percentile {slow:.2?}, now at generation {generation}"
        );
        taken.clear();
    }
}
