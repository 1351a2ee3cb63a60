//! Ending long work early, on request or at a deadline.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// An engine that is stopped sooner than this may get nothing done.
pub const MIN_ADVANCE_TIME: Duration = Duration::from_millis(1);

/// Ends long work early. The default has no deadline, and falls due only on request.
///
/// Clones share the request, so one can go to another thread. Each has its own deadline.
///
/// ```
/// use std::time::Duration;
///
/// let cancel = petri_life::Stop::default();
/// let patient = cancel.within(Duration::from_secs(3600));
/// assert!(!patient.is_due());
/// cancel.request();
/// assert!(patient.is_due());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Makes it fall due for good, with all its clones.
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::request`] has been called on it or on a clone.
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
    pub(crate) fn at_least(&self, time: Duration) -> Self {
        Self {
            requested: Arc::clone(&self.requested),
            deadline: self.deadline.map(|own| own.max(Instant::now() + time)),
        }
    }

    /// Whether it is requested, or its deadline has passed.
    pub fn is_due(&self) -> bool {
        self.is_requested()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }
}
