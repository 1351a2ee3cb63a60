//! The search for the generation at which the board settles, which starts afresh after each edit.
//!
//! Every small board gets a brief search, for the status line. A run that is to pause or restart
//! there gets a thorough one, and the user is told if that finds nothing.

use std::time::Duration;

use web_time::Instant;

use super::Session;
use super::timeline::Keyframe;
use crate::analysis;
use crate::board::{Board, grouped};
use crate::jobs::{Activity, Job, Jobs, SessionId};
use crate::slices::within;

/// The brief search looks this far ahead, for this long, on boards up to this size.
const BRIEF_HORIZON: u128 = 50_000;
const BRIEF_TIME: Duration = Duration::from_secs(5);
const MAX_BRIEF_POPULATION: u64 = 100_000;

const THOROUGH_HORIZON: u128 = 1_000_000;

/// A search waits until edits have ceased for this long.
const DELAY: Duration = Duration::from_millis(250);

/// What a run does where the board settles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WhenSettled {
    #[default]
    RunOn,
    Pause,
    Restart,
}

#[derive(Default)]
pub struct Settling {
    pub when_settled: WhenSettled,
    /// Whether the board is on its way back, after a run that was quicker than the search.
    pub has_overshot: bool,
    /// The id of the last edit's keyframe, which decides when the board settles.
    start: Option<u64>,
    search: Search,
    /// Whether the user has been told that it does not settle.
    was_told: bool,
}

#[derive(Default)]
enum Search {
    /// None has been made, or only a brief one that found nothing.
    #[default]
    Open,
    WaitingUntil(Instant),
    Brief(Job<Option<Fate>>),
    Thorough(Job<Option<Fate>>),
    Ended(Fate),
}

enum Fate {
    Settles(u128),
    /// It never settles, but grows regularly from this generation.
    GrowsFrom(u128),
    /// With the reason.
    Unknown(String),
}

impl Session {
    /// The generation from which guns or puffers only add objects, if the board has reached it.
    pub fn growing_from(&self) -> Option<u128> {
        match self.settling.search {
            Search::Ended(Fate::GrowsFrom(from)) if from <= self.board().generation() => Some(from),
            _ => None,
        }
    }

    /// Whether a run is waiting to learn where it should pause or restart.
    pub fn is_seeking_settling(&self) -> bool {
        self.awaits_settling() && matches!(self.settling.search, Search::Thorough(_))
    }

    pub(super) fn awaits_settling(&self) -> bool {
        self.is_running() && self.settling.when_settled != WhenSettled::RunOn
    }

    /// Why the run will not pause or restart as it should. This is given once after each edit.
    pub fn take_reason_to_run_on(&mut self) -> Option<String> {
        if self.settling.was_told || !self.awaits_settling() || self.has_later_edits() {
            return None;
        }
        let reason = match &self.settling.search {
            Search::Ended(Fate::GrowsFrom(from)) => format!(
                "the board never settles, but grows regularly from generation {}",
                grouped(from)
            ),
            Search::Ended(Fate::Unknown(reason)) => reason.clone(),
            _ => return None,
        };
        self.settling.was_told = true;
        Some(reason)
    }
}

impl Settling {
    pub fn generation(&self) -> Option<u128> {
        match self.search {
            Search::Ended(Fate::Settles(generation)) => Some(generation),
            _ => None,
        }
    }

    /// Where a run from `generation` should pause.
    pub fn pause_after(&self, generation: u128) -> Option<u128> {
        let pauses = self.when_settled == WhenSettled::Pause;
        self.generation()
            .filter(|&settled| pauses && settled > generation)
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.search, Search::WaitingUntil(_))
    }

    /// Moves the search on, and says whether it has just ended.
    pub fn update(
        &mut self,
        keyframe: &Keyframe,
        is_awaited: bool,
        session: SessionId,
        jobs: &mut Jobs,
    ) -> bool {
        let start = &keyframe.board;
        let population = start.pattern().count();
        if self.start != Some(keyframe.id) {
            self.start = Some(keyframe.id);
            self.was_told = false;
            self.search = match keyframe.settles_at.get() {
                Some(&settled) => Search::Ended(Fate::Settles(settled)),
                None if population == 0 => Search::Open,
                None => Search::WaitingUntil(Instant::now() + DELAY),
            };
        }
        let has_waited = matches!(self.search, Search::WaitingUntil(end) if Instant::now() >= end);
        let is_open = has_waited || matches!(self.search, Search::Open | Search::Brief(_));
        if is_open && is_awaited && population > 0 {
            let work = search_thoroughly(start.clone());
            self.search = Search::Thorough(jobs.start(session, Activity::Observing, work));
        } else if has_waited && population <= MAX_BRIEF_POPULATION {
            let work = search_briefly(start.clone());
            self.search = Search::Brief(jobs.start(session, Activity::Observing, work));
        } else if has_waited || self.is_needless() {
            self.search = Search::Open;
        }
        self.take_result(keyframe)
    }

    /// Whether a thorough search has outlasted the wish that it was for.
    fn is_needless(&self) -> bool {
        matches!(self.search, Search::Thorough(_)) && self.when_settled == WhenSettled::RunOn
    }

    fn take_result(&mut self, keyframe: &Keyframe) -> bool {
        let (Search::Brief(job) | Search::Thorough(job)) = &self.search else {
            return false;
        };
        let Some(result) = job.take_result() else {
            return false;
        };
        self.search = match result {
            Ok(Some(Fate::Settles(settled))) => {
                Search::Ended(Fate::Settles(*keyframe.settles_at.get_or_init(|| settled)))
            }
            Ok(Some(fate)) => Search::Ended(fate),
            Ok(None) => Search::Open,
            Err(error) => Search::Ended(Fate::Unknown(error.to_string())),
        };
        true
    }
}

async fn search_briefly(start: Board) -> anyhow::Result<Option<Fate>> {
    let found = within(BRIEF_TIME, find_fate(&start, BRIEF_HORIZON)).await;
    found.unwrap_or(Ok(None))
}

async fn search_thoroughly(start: Board) -> anyhow::Result<Option<Fate>> {
    let horizon = grouped(THOROUGH_HORIZON);
    let unknown = format!("the board was not found to settle within {horizon} generations");
    let found = find_fate(&start, THOROUGH_HORIZON).await?;
    Ok(found.or(Some(Fate::Unknown(unknown))))
}

async fn find_fate(start: &Board, horizon: u128) -> anyhow::Result<Option<Fate>> {
    let found = analysis::fate(start, horizon).await?;
    Ok(found.map(|found| match found.growing_from {
        Some(generation) => Fate::GrowsFrom(generation),
        None => Fate::Settles(found.generation),
    }))
}
