//! Running a search here and now, with a worker on each of several threads.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::error::SearchError;
use super::findings::Findings;
use super::queue::Search;
use super::series::Series;
use super::worker::Worker;
use crate::engine::{Resources, Stop};
use crate::slices::run_until;

/// How often the calling thread looks at the search and at its stop.
const TICK: Duration = Duration::from_millis(100);

impl Series {
    /// Runs the soups of these numbers on every core, and counts what they leave. A [`Search`] can
    /// also be watched, stopped and resumed.
    ///
    /// ```
    /// use petri_life::{Rule, Series};
    ///
    /// let findings = Series::new(Rule::default()).search(0..100)?;
    /// assert_eq!(findings.soups_run(), 100);
    /// assert!(findings.ranking().iter().any(|&(apgcode, _)| apgcode == "xs4_33"));
    /// # Ok::<(), petri_life::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::run`].
    pub fn search(&self, soups: Range<u64>) -> Result<Findings, SearchError> {
        let count = soups.end.saturating_sub(soups.start);
        let mut search = Search::new(Findings::new(self.clone()), soups.start, Some(count));
        search.run(Resources::default().threads, &Stop::default(), |_| {})?;
        Ok(search.findings())
    }
}

impl Search {
    /// Runs soups on so many threads, until there are no more or `stop` falls due. Another call
    /// carries on. Meanwhile this thread shows the search to `watch`, about ten times a second.
    ///
    /// The findings never depend on the number of threads.
    ///
    /// # Errors
    ///
    /// Unless the rule is a table, or an isotropic two-state, Generations or long-range rule, with
    /// no B0 and on the infinite plane; if the symmetry needs hexagons that the rule lacks; if the
    /// rule explodes; or if memory runs out. What was found until then is kept.
    pub fn run(
        &mut self,
        threads: usize,
        stop: &Stop,
        watch: impl FnMut(&Self),
    ) -> Result<(), SearchError> {
        self.series().check()?;
        self.take_back_soups();
        self.run_workers(Resources::usable_threads(threads), stop, watch)?;
        self.check_rule()
    }

    fn run_workers(
        &self,
        threads: usize,
        stop: &Stop,
        mut watch: impl FnMut(&Self),
    ) -> Result<(), SearchError> {
        // The workers have a stop of their own, so that an error does not request the caller's.
        let halt = &Stop::default();
        thread::scope(|scope| {
            let _halt_on_leaving = RequestOnDrop(halt);
            let (sender, endings) = mpsc::channel();
            for _ in 0..threads {
                let sender = sender.clone();
                let work = move || sender.send(self.work_to_the_end(halt));
                let started = thread::Builder::new().spawn_scoped(scope, work);
                started.map_err(|error| SearchError::Thread(error.to_string()))?;
            }
            drop(sender);
            while !stop.is_due() {
                match endings.recv_timeout(TICK) {
                    Ok(ending) => ending?,
                    Err(RecvTimeoutError::Timeout) => watch(self),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            Ok(())
        })
    }

    fn work_to_the_end(&self, halt: &Stop) -> Result<(), SearchError> {
        let mut worker = Worker::new(self)?;
        // The soups that a panic takes with it would hold up the count for the rest of the night.
        match catch_unwind(AssertUnwindSafe(|| run_until(worker.work(), halt))) {
            Ok(ending) => ending.unwrap_or(Ok(())),
            Err(_) => Err(SearchError::Thread("it panicked".to_owned())),
        }
    }
}

/// A scope waits for its threads however it is left, even by a panic in `watch`. This ends them.
struct RequestOnDrop<'a>(&'a Stop);

impl Drop for RequestOnDrop<'_> {
    fn drop(&mut self) {
        self.0.request();
    }
}
