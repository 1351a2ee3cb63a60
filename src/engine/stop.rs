//! Ending long work early, on request or at a deadline.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// Clones share the request, and each has its own deadline.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed)
    }

    /// A stop that falls due when this one does, or after `time`.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = match (self.deadline, Instant::now().checked_add(time)) {
            (Some(own), Some(new)) => Some(own.min(new)),
            (own, new) => own.or(new),
        };
        Self {
            requested: Arc::clone(&self.requested),
            deadline,
        }
    }

    /// The same stop, with its deadline put off if that is less than `time` away.
    pub fn at_least(&self, time: Duration) -> Self {
        Self {
            requested: Arc::clone(&self.requested),
            deadline: self.deadline.map(|own| own.max(Instant::now() + time)),
        }
    }

    pub fn is_due(&self) -> bool {
        self.is_requested()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }
}
