//! One search, and the jobs that carry it on.

use std::sync::Arc;

use web_time::Instant;

use crate::engine::Resources;
use crate::jobs::{Activity, Job, Jobs, SessionId};
use crate::search::{Findings, Search, Series, Worker};
use crate::storage::SearchName;

/// The task pool has four threads, and one is left for the board.
const MAX_WORKERS: usize = 3;

pub struct BackgroundSearch {
    /// A search belongs to no tab, so its jobs have an owner of their own.
    pub owner: SessionId,
    pub search: Arc<Search>,
    pub state: SearchState,
    /// The file that it is kept in.
    pub name: SearchName,
    /// How many soups it had run, and whether it was running, when the autosave last heard of it.
    pub noted: (u64, bool),
}

pub enum SearchState {
    Running(RunningSearch),
    Paused,
    /// With the sentence that says so.
    Exploding(String),
    Failed(String),
}

pub struct RunningSearch {
    workers: Vec<Job<()>>,
    began: Instant,
    soups_at_start: u64,
}

impl BackgroundSearch {
    /// `name` is that of the file that it was kept in, if it was.
    pub fn paused(findings: Findings, name: Option<SearchName>) -> Self {
        Self {
            name: name.unwrap_or_else(|| SearchName::new(&findings.series)),
            noted: (findings.soups.len(), false),
            owner: SessionId::default(),
            search: Arc::new(endless(findings)),
            state: SearchState::Paused,
        }
    }

    pub fn series(&self) -> &Series {
        self.search.series()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, SearchState::Running(_))
    }

    /// Carries on, even after it has said that the rule explodes.
    pub fn insist(&mut self, jobs: &mut Jobs) {
        self.start(endless(self.search.findings()).without_trial(), jobs);
    }

    pub fn resume(&mut self, jobs: &mut Jobs) {
        if !self.is_running() {
            self.start(endless(self.search.findings()), jobs);
        }
    }

    /// Each run has a `Search` of its own, so the last run's workers need not be waited for.
    fn start(&mut self, search: Search, jobs: &mut Jobs) {
        self.search = Arc::new(search);
        let spare_cores = Resources::default().threads - 1;
        let mut workers = Vec::new();
        for _ in 0..spare_cores.clamp(1, MAX_WORKERS) {
            workers.push(self.start_worker(jobs));
        }
        self.state = SearchState::Running(RunningSearch {
            workers,
            began: Instant::now(),
            soups_at_start: self.search.soups_run(),
        });
    }

    fn start_worker(&self, jobs: &mut Jobs) -> Job<()> {
        let search = Arc::clone(&self.search);
        jobs.start(self.owner, Activity::Searching, async move {
            Ok(Worker::new(&search)?.work().await?)
        })
    }

    pub fn pause(&mut self) {
        if self.is_running() {
            self.state = SearchState::Paused;
        }
    }

    /// Notices that a worker has ended, which only an exploding rule or an error makes it do.
    pub fn update(&mut self) {
        let SearchState::Running(run) = &self.state else {
            return;
        };
        let Some(ending) = run.workers.iter().find_map(Job::take_result) else {
            return;
        };
        self.state = match (ending, self.search.check_rule()) {
            (Err(error), _) => SearchState::Failed(format!("{error:#}")),
            (Ok(()), Err(exploding)) => SearchState::Exploding(exploding.to_string()),
            (Ok(()), Ok(())) => SearchState::Paused,
        };
    }

    /// Over the present run, once that has lasted long enough to tell.
    pub fn soups_per_second(&self) -> Option<u64> {
        let SearchState::Running(run) = &self.state else {
            return None;
        };
        let seconds = run.began.elapsed().as_secs_f64();
        let soups = self.search.soups_run() - run.soups_at_start;
        (seconds >= 1.0).then(|| (soups as f64 / seconds).round() as u64)
    }
}

fn endless(findings: Findings) -> Search {
    let first = findings.soups.span().start;
    Search::new(findings, first, None)
}
