//! A question that is answered in the background, and asked again when it changes.

use crate::jobs::{Activity, Job, Jobs, SessionId};

/// The last answer stays until the next is ready, so that nothing flickers.
pub struct Latest<Q, A> {
    pending: Option<(Q, Job<A>)>,
    answered: Option<(Q, Result<A, String>)>,
}

impl<Q, A> Default for Latest<Q, A> {
    fn default() -> Self {
        Self {
            pending: None,
            answered: None,
        }
    }
}

impl<Q, A: Send + 'static> Latest<Q, A> {
    /// This cancels the work on any earlier question.
    pub fn ask(
        &mut self,
        question: Q,
        session: SessionId,
        jobs: &mut Jobs,
        work: impl Future<Output = anyhow::Result<A>> + Send + 'static,
    ) {
        self.pending = Some((question, jobs.start(session, Activity::Observing, work)));
    }

    /// Call this in each frame. Says whether a new answer has come.
    pub fn take_answer(&mut self) -> bool {
        let Some(result) = self.pending.as_ref().and_then(|(_, job)| job.take_result()) else {
            return false;
        };
        let result = result.map_err(|error| error.to_string());
        self.answered = self.pending.take().map(|(question, _)| (question, result));
        true
    }

    /// The one that was asked last.
    pub fn question(&self) -> Option<&Q> {
        let pending = self.pending.as_ref().map(|(question, _)| question);
        pending.or(self.answered.as_ref().map(|(question, _)| question))
    }

    pub fn is_at_work(&self) -> bool {
        self.pending.is_some()
    }

    /// The last answer with its own question, unless that failed.
    pub fn answer(&self) -> Option<(&Q, &A)> {
        let (question, result) = self.answered.as_ref()?;
        Some((question, result.as_ref().ok()?))
    }

    pub fn error(&self) -> Option<&str> {
        let (_, result) = self.answered.as_ref()?;
        result.as_ref().err().map(String::as_str)
    }
}
