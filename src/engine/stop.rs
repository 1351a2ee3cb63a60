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

    /// A stop that falls due only when this one is requested.
    pub fn without_deadline(&self) -> Self {
        Self {
            requested: Arc::clone(&self.requested),
            deadline: None,
        }
    }

    pub fn is_due(&self) -> bool {
        self.is_requested()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }
}
