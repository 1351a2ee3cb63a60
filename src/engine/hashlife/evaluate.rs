//! Sharing a step among threads. Each walks the whole recursion from the root.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Builder};
use std::time::Duration;

use super::store::Store;
use super::walk::{Outcome, Task, walk};
use crate::engine::Stop;

/// How often memory is made ready. Filling a huge page with nodes takes several times as long.
const PREPARING_INTERVAL: Duration = Duration::from_millis(4);

/// Works on a task until it is done, `stop` falls due, the store needs room, or the work changes
/// in breadth.
///
/// A thread that cannot be started is only help that does not come.
pub fn evaluate(task: Task, threads: usize, stop: &Stop) -> Outcome {
    task.store.halt.store(false, Relaxed);
    if threads == 1 {
        walk(task, stop, 0)
    } else if task.breadth.is_wide {
        walk_together(task, threads, stop)
    } else {
        walk_with_memory_ready(task, stop)
    }
}

fn walk_together(task: Task, threads: usize, stop: &Stop) -> Outcome {
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        for thread in 1..threads {
            let work = move || walk(task, stop, thread);
            if let Ok(helper) = Builder::new().spawn_scoped(scope, work) {
                helpers.push(helper);
            }
        }
        let mut outcome = walk(task, stop, 0);
        for helper in helpers {
            let theirs = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            outcome.result = outcome.result.or(theirs.result);
            outcome.unfinished.extend(theirs.unfinished);
        }
        outcome
    })
}

/// One thread walks. Another spares it the wait while the system finds and clears each new page.
fn walk_with_memory_ready(task: Task, stop: &Stop) -> Outcome {
    thread::scope(|scope| {
        let helper = Builder::new().spawn_scoped(scope, || prepare_memory(task.store));
        let outcome = walk(task, stop, 0);
        if let Ok(helper) = helper {
            helper.thread().unpark();
        }
        outcome
    })
}

fn prepare_memory(store: &Store) {
    while !store.halt.load(Relaxed) {
        store.touch_next_nodes();
        thread::park_timeout(PREPARING_INTERVAL);
    }
}
