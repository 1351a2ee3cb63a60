//! Sharing a step among threads. Each walks the whole recursion from the root.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::Builder;

use super::walk::{Outcome, Task, walk};
use crate::engine::Stop;

/// Works on a task until it is done, `stop` falls due, or the store needs room.
pub fn evaluate(task: Task, threads: usize, stop: &Stop) -> Outcome {
    task.store.halt.store(false, Relaxed);
    let work = |thread: usize| walk(task, stop, thread);
    std::thread::scope(|scope| {
        let mut helpers = Vec::new();
        for thread in 1..threads {
            // A thread that cannot be started is only help that does not come.
            if let Ok(helper) = Builder::new().spawn_scoped(scope, move || work(thread)) {
                helpers.push(helper);
            }
        }
        let mut outcome = work(0);
        for helper in helpers {
            let theirs = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            outcome.result = outcome.result.or(theirs.result);
            outcome.unfinished.extend(theirs.unfinished);
        }
        outcome
    })
}
