//! Background work, of which there is one kind.
//!
//! Starting work gives a [`Job`], which its owner asks for the result in later frames; dropping it
//! cancels the work. The [`Work`] itself is a future, which is done in [`slices`] by whoever takes it
//! from the queue.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use crate::engine::Stop;
use crate::slices;

/// How long a slice of work should take on a thread of the task pools.
const SLICE: Duration = Duration::from_millis(8);
/// Names the session that a job is for. The default is a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(u64);

impl Default for SessionId {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a job is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Advancing,
    /// A census, or the search for settling.
    Observing,
    Searching,
    Autosaving,
    Freeing,
    ChoosingFile,
    Reading,
    Saving,
    Exporting,
    Mixing,
    Working,
}

impl Activity {
    /// What the user may cancel. A save must finish, and only they can close a dialog.
    pub const CANCELLABLE: [Self; 4] =
        [Self::Reading, Self::Exporting, Self::Mixing, Self::Working];

    /// What to tell a user who is waiting for it, if they asked for it.
    pub fn label(self) -> Option<&'static str> {
        match self {
            Self::Advancing
            | Self::Observing
            | Self::Searching
            | Self::Autosaving
            | Self::Freeing => None,
            Self::ChoosingFile => Some("Choosing a file…"),
            Self::Reading => Some("Reading…"),
            Self::Saving => Some("Saving…"),
            Self::Exporting => Some("Exporting…"),
            Self::Mixing => Some("Mixing the soup…"),
            Self::Working => Some("Working…"),
        }
    }

    /// Whether it may wait long for a disk or for the user.
    pub fn waits(self) -> bool {
        matches!(
            self,
            Self::Autosaving | Self::ChoosingFile | Self::Reading | Self::Saving | Self::Exporting
        )
    }
}

/// What a job, its work and the list of jobs all see.
struct Status {
    session: SessionId,
    activity: Activity,
    /// Requested once nobody wants the result, or it has been taken.
    stop: Stop,
    has_ended: AtomicBool,
}

/// A claim on the result of some background work.
pub struct Job<T> {
    status: Arc<Status>,
    result: Arc<Mutex<Option<anyhow::Result<T>>>>,
}

impl<T> Job<T> {
    /// The result, once. A panic has become an error, and a cancelled job has none.
    pub fn take_result(&self) -> Option<anyhow::Result<T>> {
        if self.is_cancelled() {
            None
        } else {
            lock(&self.result).take()
        }
    }

    fn is_cancelled(&self) -> bool {
        self.status.stop.is_requested()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.status.stop.request();
    }
}

/// Jobs with one type of result, which may be for different sessions.
pub struct JobList<T>(Vec<Job<T>>);

impl<T> Default for JobList<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> JobList<T> {
    pub fn push(&mut self, job: Job<T>) {
        self.0.push(job);
    }

    /// Takes out one job that has ended: the session that it was for, and its result.
    pub fn take_finished(&mut self) -> Option<(SessionId, anyhow::Result<T>)> {
        self.0.retain(|job| !job.is_cancelled());
        for (at, job) in self.0.iter().enumerate() {
            if let Some(result) = job.take_result() {
                let job = self.0.remove(at);
                return Some((job.status.session, result));
            }
        }
        None
    }
}

/// The side of a job that does the work.
pub struct Work {
    status: Arc<Status>,
    /// The mutex is never contended: it only lets a queue of work be shared between threads.
    future: Mutex<Pin<Box<dyn Future<Output = ()> + Send>>>,
}

impl Work {
    pub fn activity(&self) -> Activity {
        self.status.activity
    }

    /// Does one slice, and says whether there is more to do.
    pub fn run_slice(&mut self) -> bool {
        self.run_for(SLICE)
    }

    fn run_for(&mut self, time: Duration) -> bool {
        let stop = self.status.stop.within(time);
        let has_ended =
            stop.is_requested() || slices::run_slice(lock(&self.future).as_mut(), &stop).is_ready();
        self.status.has_ended.store(has_ended, Ordering::Release);
        !has_ended
    }
}

/// Starts jobs, and knows of all that are under way.
#[derive(Default)]
pub struct Jobs {
    started: Vec<Arc<Status>>,
    queue: VecDeque<Work>,
}

impl Jobs {
    /// Starts `work`, which should pause often and await nothing else: see [`slices`].
    pub fn start<T: Send + 'static>(
        &mut self,
        session: SessionId,
        activity: Activity,
        work: impl Future<Output = anyhow::Result<T>> + Send + 'static,
    ) -> Job<T> {
        let result = Arc::new(Mutex::new(None));
        let outlet = Arc::clone(&result);
        let status = self.enqueue(session, activity, async move {
            let outcome = guarded_slices(work).await;
            *lock(&outlet) = Some(outcome);
        });
        Job { status, result }
    }

    /// Drops a value that is so large that freeing it would cost a frame.
    pub fn discard(&mut self, session: SessionId, value: impl Send + 'static) {
        self.enqueue(session, Activity::Freeing, async move { drop(value) });
    }

    fn enqueue(
        &mut self,
        session: SessionId,
        activity: Activity,
        work: impl Future<Output = ()> + Send + 'static,
    ) -> Arc<Status> {
        self.started.retain(|status| !status.is_over());
        let status = Arc::new(Status {
            session,
            activity,
            stop: Stop::default(),
            has_ended: AtomicBool::new(false),
        });
        self.started.push(Arc::clone(&status));
        self.queue.push_back(Work {
            status: Arc::clone(&status),
            future: Mutex::new(Box::pin(work)),
        });
        status
    }

    /// What the user has asked of this session and is waiting for.
    pub fn awaited(&self, session: SessionId) -> impl Iterator<Item = Activity> {
        let wanted = self
            .started
            .iter()
            .filter(move |status| status.session == session && !status.stop.is_requested());
        wanted
            .map(|status| status.activity)
            .filter(|activity| activity.label().is_some())
    }

    pub fn is_awaited(&self, session: SessionId, activity: Activity) -> bool {
        self.awaited(session).any(|other| other == activity)
    }

    /// Whether such a job, for any session, is still at work or has a result to be taken.
    pub fn is_under_way(&self, activity: Activity) -> bool {
        self.started
            .iter()
            .any(|status| status.activity == activity && !status.is_over())
    }

    pub fn cancel(&self, session: SessionId, activities: &[Activity]) {
        for status in &self.started {
            if status.session == session && activities.contains(&status.activity) {
                status.stop.request();
            }
        }
    }

    /// The next work that nobody has taken yet.
    pub fn take_work(&mut self) -> Option<Work> {
        self.queue.pop_front()
    }
}

#[cfg(test)]
impl Jobs {
    pub fn has_work(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Does slices of each job in turn on this thread, for about `time`.
    pub fn work_for(&mut self, time: Duration) {
        const MIN_SLICE_TIME: Duration = Duration::from_millis(2);
        let began = std::time::Instant::now();
        while let Some(mut work) = self.queue.pop_front() {
            let share = time / (self.queue.len() as u32 + 1);
            let time_left = time.saturating_sub(began.elapsed());
            if work.run_for(share.min(time_left).max(MIN_SLICE_TIME)) {
                self.queue.push_back(work);
            }
            if began.elapsed() >= time {
                break;
            }
        }
    }
}

impl Status {
    fn is_over(&self) -> bool {
        let has_owner = self.activity != Activity::Freeing && !self.stop.is_requested();
        !has_owner && self.has_ended.load(Ordering::Acquire)
    }
}

/// Turns a panic into an error, so that a fault in background work does not cost the user's board.
pub fn guarded<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = match (panic.downcast_ref::<String>(), panic.downcast_ref::<&str>()) {
            (Some(text), _) => text.as_str(),
            (_, Some(text)) => text,
            _ => "no cause was given",
        };
        Err(anyhow::anyhow!("something failed unexpectedly: {cause}"))
    })
}

/// Does each slice of `work` [`guarded`].
pub async fn guarded_slices<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let mut work = pin!(work);
    poll_fn(
        |context| match guarded(|| Ok(work.as_mut().poll(context))) {
            Ok(progress) => progress,
            Err(panic) => Poll::Ready(Err(panic)),
        },
    )
    .await
}

/// Locks even after a panic, which [`guarded`] has reported.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
