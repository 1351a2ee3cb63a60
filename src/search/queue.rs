//! What the workers of one search share: the soups still to be run, and the findings so far.
//!
//! Batches are counted in the order of their soups, whichever is finished first. So the findings
//! never depend on the threads, and a search that is cut short has left no holes. The first few soups
//! are a trial of the rule.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::error::SearchError;
use super::findings::{Find, Findings};
use super::series::Series;
use super::soup_set::SoupSet;

/// A rule explodes if more than half of so many soups do.
const TRIAL_SOUPS: u64 = 20;
/// Large enough that workers seldom meet at the lock, and small enough that they finish together.
const BATCH_SOUPS: u64 = 64;
/// A kind of object is rare if this many soups went by without it.
const RARE_AFTER_SOUPS: u64 = 1000;
/// Nobody may be reading the news, so no more is kept.
const MAX_NEWS: usize = 1000;

/// A soup search that can be watched, stopped and resumed.
///
/// ```
/// use petri_life::{Findings, Rule, Search, Series, Stop};
///
/// let mut search = Search::new(Findings::new(Series::new(Rule::default())), 0, None);
/// let stop = Stop::default();
/// search.run(2, &stop, |search| {
///     if search.soups_run() >= 50 {
///         stop.request();
///     }
/// })?;
/// assert!(search.findings().soups_run() >= 50);
/// # Ok::<(), petri_life::SearchError>(())
/// ```
pub struct Search {
    series: Series,
    /// Empty if the rule is not to be judged.
    trial: Range<u64>,
    state: Mutex<State>,
}

struct State {
    findings: Findings,
    /// The soups that the findings still lack, and those of them that no worker has.
    uncounted: SoupSet,
    waiting: SoupSet,
    /// Batches that came before their turn, by their first soup.
    early: BTreeMap<u64, Findings>,
    news: Vec<News>,
}

/// Something that the search has met for the first time.
pub enum News {
    RareFind { apgcode: String, find: Find },
    Unsettled { index: u64, reason: String },
}

impl Search {
    /// Carries on from `findings`, with `count` soups from `first` on, or else without end.
    /// Soups that the findings hold are not run again.
    pub fn new(mut findings: Findings, first: u64, count: Option<u64>) -> Self {
        let wanted = first..first.saturating_add(count.unwrap_or(u64::MAX));
        if count.is_some() {
            findings.planned = wanted.clone().into();
        }
        let uncounted = SoupSet::from(wanted.clone()).without(&findings.soups);
        Self {
            series: findings.series.clone(),
            trial: first..wanted.end.min(first.saturating_add(TRIAL_SOUPS)),
            state: Mutex::new(State {
                findings,
                waiting: uncounted.clone(),
                uncounted,
                early: BTreeMap::new(),
                news: Vec::new(),
            }),
        }
    }

    /// The same search, which goes on even if the rule explodes.
    #[must_use]
    pub fn without_trial(self) -> Self {
        Self {
            trial: 0..0,
            ..self
        }
    }

    pub(crate) fn series(&self) -> &Series {
        &self.series
    }

    /// Looks at the findings so far. The workers wait meanwhile.
    pub(crate) fn inspect<T>(&self, look: impl FnOnce(&Findings) -> T) -> T {
        look(&self.state().findings)
    }

    /// A copy of what has been found so far.
    pub fn findings(&self) -> Findings {
        self.inspect(Findings::clone)
    }

    /// How many soups the findings hold.
    pub fn soups_run(&self) -> u64 {
        self.inspect(Findings::soups_run)
    }

    pub(crate) fn take_news(&self) -> Vec<News> {
        std::mem::take(&mut self.state().news)
    }

    /// Fails once the trial has shown that the rule explodes.
    pub(crate) fn check_rule(&self) -> Result<(), SearchError> {
        self.inspect(|findings| self.verdict(findings))
    }

    fn verdict(&self, findings: &Findings) -> Result<(), SearchError> {
        let trial = SoupSet::from(self.trial.clone());
        if !trial.without(&findings.soups).is_empty() {
            return Ok(());
        }
        let mut exploded = 0;
        for (fate, indices) in &findings.unsettled {
            if fate.explodes {
                let below = |end: u64| indices.partition_point(|&index| index < end) as u64;
                exploded += below(self.trial.end) - below(self.trial.start);
            }
        }
        // A shorter search needs as many explosions, since a few say little about the rule.
        if 2 * exploded <= TRIAL_SOUPS {
            return Ok(());
        }
        Err(SearchError::Exploding {
            rule: self.series.rule.to_string(),
            exploded,
            tried: trial.len(),
        })
    }

    /// The next soups for a worker, unless there are no more.
    pub(super) fn hand_out(&self) -> Option<Range<u64>> {
        let mut state = self.state();
        self.verdict(&state.findings).ok()?;
        let is_trial = self.trial.contains(&state.waiting.span().start);
        let most = if is_trial { 1 } else { BATCH_SOUPS };
        state.waiting.take_first(most)
    }

    /// Takes in what a worker found, and takes back the soups that it did not finish.
    pub(super) fn hand_in(&self, batch: Findings, unfinished: Range<u64>) {
        let mut state = self.state();
        state.waiting.insert(unfinished);
        if !batch.soups.is_empty() {
            state.hold(batch, self.trial.end);
        }
        while self.verdict(&state.findings).is_ok()
            && let Some(next) = state.take_next_batch()
        {
            state.note_news(&next);
            state.findings.add(next);
        }
    }

    /// Offers again the soups that workers had when they were stopped.
    pub(super) fn take_back_soups(&mut self) {
        let mut state = self.state();
        state.waiting = state.uncounted.clone();
        state.early.clear();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Joins a batch to those beside it, so that few pile up behind a slow soup. The trial's stay
    /// apart from the rest, which may never be counted.
    fn hold(&mut self, mut batch: Findings, end_of_trial: u64) {
        let Range { start, end } = batch.soups.span();
        if end != end_of_trial
            && let Some(following) = self.early.remove(&end)
        {
            batch.add(following);
        }
        if start != end_of_trial
            && let Some((_, previous)) = self.early.range_mut(..start).next_back()
            && previous.soups.span().end == start
        {
            previous.add(batch);
        } else {
            self.early.insert(start, batch);
        }
    }

    fn take_next_batch(&mut self) -> Option<Findings> {
        let batch = self.early.remove(&self.uncounted.span().start)?;
        self.uncounted.take_first(batch.soups.len());
        Some(batch)
    }

    fn note_news(&mut self, batch: &Findings) {
        let first_soup = batch.soups.span().start;
        for (apgcode, find) in &batch.objects {
            let soups_without = self.findings.soups.len() + (find.samples[0] - first_soup);
            if soups_without >= RARE_AFTER_SOUPS && !self.findings.objects.contains_key(apgcode) {
                self.news.push(News::RareFind {
                    apgcode: apgcode.clone(),
                    find: find.clone(),
                });
            }
        }
        for (fate, indices) in &batch.unsettled {
            if !self.findings.unsettled.contains_key(fate) {
                self.news.push(News::Unsettled {
                    index: indices[0],
                    reason: fate.reason.clone(),
                });
            }
        }
        self.news.truncate(MAX_NEWS);
    }
}
