//! The search for the generation at which the board settles, which starts afresh after each edit.

use std::time::Duration;

use web_time::Instant;

use super::Session;
use super::jobs::{Activity, Job, Jobs, SessionId};
use super::timeline::Keyframe;
use crate::analysis;
use crate::board::Board;
use crate::slices::within;

/// The search looks this far ahead, for this long, on boards up to this size.
const HORIZON: u128 = 50_000;
const LONGEST_SEARCH: Duration = Duration::from_secs(5);
const MAX_POPULATION: u64 = 100_000;

/// It waits until edits have ceased for this long.
const DELAY: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Settling {
    /// Whether a run pauses where the board settles.
    pub pauses: bool,
    /// The id of the last edit's keyframe, which decides when the board settles.
    start: Option<u64>,
    search: Search,
}

#[derive(Default)]
enum Search {
    #[default]
    NotFound,
    WaitingUntil(Instant),
    Searching(Job<Option<Fate>>),
    Found(u128),
    /// It never settles, but grows regularly from this generation.
    Growing(u128),
}

enum Fate {
    Settles(u128),
    GrowsFrom(u128),
}

impl Session {
    /// The generation from which guns or puffers only add objects, if the board has reached it.
    pub fn growing_from(&self) -> Option<u128> {
        match self.settling.search {
            Search::Growing(generation) if generation <= self.board().generation() => {
                Some(generation)
            }
            _ => None,
        }
    }
}

impl Settling {
    pub fn generation(&self) -> Option<u128> {
        match self.search {
            Search::Found(generation) => Some(generation),
            _ => None,
        }
    }

    /// Where a run from `generation` should pause.
    pub fn pause_after(&self, generation: u128) -> Option<u128> {
        self.generation()
            .filter(|&settled| self.pauses && settled > generation)
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.search, Search::WaitingUntil(_))
    }

    /// Moves the search on, and says whether it has just ended.
    pub fn update(&mut self, keyframe: &Keyframe, session: SessionId, jobs: &mut Jobs) -> bool {
        let start = &keyframe.board;
        if self.start != Some(keyframe.id) {
            self.start = Some(keyframe.id);
            let is_worth_searching = (1..=MAX_POPULATION).contains(&start.pattern().count());
            self.search = if let Some(&settled) = keyframe.settles_at.get() {
                Search::Found(settled)
            } else if is_worth_searching {
                Search::WaitingUntil(Instant::now() + DELAY)
            } else {
                Search::NotFound
            };
        }
        match &self.search {
            Search::WaitingUntil(time) if Instant::now() >= *time => {
                let job = jobs.start(session, Activity::Observing, search(start.clone()));
                self.search = Search::Searching(job);
            }
            Search::Searching(job) => {
                if let Some(result) = job.take_result() {
                    // Where analysis is not available, the census says why.
                    self.search = match result {
                        Ok(Some(Fate::Settles(settled))) => {
                            Search::Found(*keyframe.settles_at.get_or_init(|| settled))
                        }
                        Ok(Some(Fate::GrowsFrom(generation))) => Search::Growing(generation),
                        Ok(None) | Err(_) => Search::NotFound,
                    };
                    return true;
                }
            }
            _ => {}
        }
        false
    }
}

async fn search(start: Board) -> anyhow::Result<Option<Fate>> {
    let Some(fate) = within(LONGEST_SEARCH, analysis::fate(&start, HORIZON)).await else {
        return Ok(None);
    };
    Ok(fate?.map(|fate| match fate.growing_from {
        Some(generation) => Fate::GrowsFrom(generation),
        None => Fate::Settles(fate.generation),
    }))
}
