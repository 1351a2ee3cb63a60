//! Decides when the window's changes are written, and reports how that goes.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::pending::{Extent, Pending, Written};
use super::{OpenTabs, SearchName, SettingFields, Storage};
use crate::jobs::{Activity, Job, Jobs, SessionId};
use crate::search::Search;
use crate::session::{BoardId, Tabs};

/// How long after a change it is written.
const DELAY: Duration = Duration::from_secs(3);

/// The same for a search that is running, which changes all the time and may run for days.
const RUNNING_SEARCH_DELAY: Duration = Duration::from_secs(30);

/// A board that is slow to write waits this many times as long as writing took.
const REST_PER_WRITE: u32 = 10;

/// How long after a failed write it is tried again.
const RETRY_DELAY: Duration = Duration::from_secs(10);

pub struct Autosaver {
    pending: Arc<Pending>,
    next_write: NextWrite,
    /// How long a change waits to be written.
    delay: Duration,
    job: Option<Job<Written>>,
    failure: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum NextWrite {
    NotNeeded,
    At(Instant),
    AtOnce,
}

/// What quitting now would lose.
pub struct Unstored {
    pub boards: Vec<BoardId>,
    pub has_search: bool,
    /// Why they could not be autosaved.
    pub cause: String,
}

/// What the user should be told.
#[derive(Debug, PartialEq)]
pub enum AutosaveNews {
    Failing(String),
    WorkingAgain,
    Warning(String),
}

impl Autosaver {
    /// `listed` are the tabs that the launch found.
    pub fn new(storage: Storage, listed: OpenTabs) -> Self {
        Self {
            pending: Arc::new(Pending::new(storage, listed)),
            next_write: NextWrite::NotNeeded,
            delay: DELAY,
            job: None,
            failure: None,
        }
    }

    pub fn storage(&self) -> &Storage {
        &self.pending.storage
    }

    /// Takes note of what has changed in any tab, and of their order.
    pub fn note(&mut self, tabs: &Tabs) {
        if self.pending.note_tabs(tabs) {
            self.write_by(Instant::now() + self.delay);
        }
    }

    pub fn note_settings(&mut self, changed: SettingFields) {
        self.pending.note_settings(changed);
        self.write_by(Instant::now() + self.delay);
    }

    /// Takes note that a search has run more soups, or has stopped.
    pub fn note_search(&mut self, name: &SearchName, search: &Arc<Search>, is_running: bool) {
        let delay = if is_running {
            RUNNING_SEARCH_DELAY.max(self.delay)
        } else {
            self.delay
        };
        let due = self
            .pending
            .note_search(name, search, Instant::now() + delay);
        // After a failure the search is overdue, and must still wait for the next try.
        self.write_by(due.max(Instant::now() + self.delay));
    }

    fn write_by(&mut self, time: Instant) {
        self.next_write = match self.next_write {
            NextWrite::NotNeeded => NextWrite::At(time),
            NextWrite::At(planned) if self.failure.is_some() => NextWrite::At(planned),
            NextWrite::At(planned) => NextWrite::At(planned.min(time)),
            NextWrite::AtOnce => NextWrite::AtOnce,
        };
    }

    /// Writes everything without the usual wait.
    pub fn hurry(&mut self) {
        self.next_write = NextWrite::AtOnce;
    }

    /// A function that writes everything there and then, and says whether all of it is stored.
    #[cfg(browser)]
    pub fn writer(&self) -> impl Fn() -> bool + use<> {
        let pending = Arc::clone(&self.pending);
        move || pending.write(Extent::Everything).failure.is_none()
    }

    /// Whether a write is under way or still to come.
    pub fn is_pending(&self) -> bool {
        self.job.is_some() || self.next_write != NextWrite::NotNeeded
    }

    /// Whether a write is under way or about to start.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.is_due()
    }

    fn is_due(&self) -> bool {
        match self.next_write {
            NextWrite::NotNeeded => false,
            NextWrite::At(time) => Instant::now() >= time,
            NextWrite::AtOnce => true,
        }
    }

    /// What the last write failed to store, but for boards that are in a file of the user's.
    pub fn unstored(&self) -> Option<Unstored> {
        let cause = self.failure.clone()?;
        let boards = self.pending.boards_at_stake();
        let has_search = self.pending.next_search_due().is_some();
        (has_search || !boards.is_empty()).then_some(Unstored {
            boards,
            has_search,
            cause,
        })
    }

    /// Takes the result of the last write, and starts the next if it is due.
    pub fn update(&mut self, session: SessionId, jobs: &mut Jobs) -> Vec<AutosaveNews> {
        let mut news = Vec::new();
        if let Some(result) = self.job.as_ref().and_then(Job::take_result) {
            self.job = None;
            let written = result.unwrap_or_else(|error| Written {
                failure: Some(error.to_string()),
                ..Written::default()
            });
            news = self.finish(written);
        }
        if self.job.is_none() && self.is_due() {
            let extent = match self.next_write {
                NextWrite::AtOnce => Extent::Everything,
                NextWrite::At(_) | NextWrite::NotNeeded => Extent::WhatIsDue,
            };
            self.next_write = NextWrite::NotNeeded;
            let pending = Arc::clone(&self.pending);
            let write = async move { Ok(pending.write(extent)) };
            self.job = Some(jobs.start(session, Activity::Autosaving, write));
        }
        news
    }

    fn finish(&mut self, written: Written) -> Vec<AutosaveNews> {
        let mut news: Vec<AutosaveNews> = written
            .warnings
            .into_iter()
            .map(AutosaveNews::Warning)
            .collect();
        match (&self.failure, &written.failure) {
            (None, Some(failure)) => news.push(AutosaveNews::Failing(failure.clone())),
            (Some(_), None) => news.push(AutosaveNews::WorkingAgain),
            _ => {}
        }
        self.failure = written.failure;
        self.delay = DELAY.max(written.took * REST_PER_WRITE);
        if let Some(due) = self.pending.next_search_due() {
            self.write_by(due);
        }
        let now = Instant::now();
        self.next_write = match self.next_write {
            NextWrite::AtOnce => NextWrite::AtOnce,
            _ if self.failure.is_some() => NextWrite::At(now + self.delay.max(RETRY_DELAY)),
            NextWrite::At(planned) => NextWrite::At(planned.max(now + self.delay)),
            NextWrite::NotNeeded => NextWrite::NotNeeded,
        };
        news
    }
}

impl Drop for Autosaver {
    /// However the program ends, even by a panic, the last state is written first.
    fn drop(&mut self) {
        self.pending.write(Extent::Everything);
    }
}
