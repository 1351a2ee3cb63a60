//! What the board will become, worked out afresh in the background whenever it changes.
//!
//! Floating cells count as if they had landed. The last forecast stays until the next is ready, so
//! that nothing flickers between nudges.

use std::time::Duration;

use super::Session;
use super::floating::Floating;
use super::jobs::{Activity, Job, Jobs};
use super::piece::PasteMode;
use super::state::BoardId;
use crate::analysis::{self, AnalysisError, Census, Settling};
use crate::board::Board;
use crate::engine::{EngineError, EngineKind, Resources, Stop, new_engine};

/// Most reactions settle within a quick search. A longer one follows only if this one does not.
const QUICK_SEARCH: u128 = 1000;
const LONG_SEARCH: u128 = 30_000;
const LONGEST_SEARCH: Duration = Duration::from_secs(10);
/// A ghost is worth more at once than later with its census.
const LONGEST_CENSUS: Duration = Duration::from_secs(2);

/// How far to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Horizon {
    #[default]
    Settled,
    Generations(u64),
}

pub struct Forecast {
    pub board: Board,
    /// How many generations on it is.
    pub generations: u128,
    /// Its objects, or why they could not be counted.
    pub census: Result<Census, String>,
}

impl Forecast {
    pub fn is_settled(&self) -> bool {
        self.census.as_ref().is_ok_and(Census::is_settled)
    }

    fn of_settling(start: &Board, settling: Settling) -> Self {
        Self {
            generations: settling.generation - start.generation(),
            board: settling.board,
            census: Ok(settling.census),
        }
    }
}

#[derive(Default)]
pub struct LookAhead {
    pub horizon: Horizon,
    /// What the job, or else the forecast, answers.
    question: Option<Question>,
    search: Search,
    /// The forecast, or why there is none.
    latest: Option<Result<Forecast, String>>,
}

#[derive(Default)]
enum Search {
    #[default]
    Done,
    Quick(Job<Forecast>),
    /// It finds nothing if the board does not settle.
    Long(Job<Option<Forecast>>),
}

impl LookAhead {
    pub fn latest(&self) -> Option<&Result<Forecast, String>> {
        self.latest.as_ref()
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.latest()?.as_ref().ok()
    }

    /// Whether the forecast is still that of an earlier board.
    pub fn is_outdated(&self) -> bool {
        matches!(self.search, Search::Quick(_))
    }

    /// Whether the board is still active in the forecast, and the search goes on beyond it.
    pub fn is_looking_further(&self) -> bool {
        matches!(self.search, Search::Long(_))
    }

    /// Drops the forecast, and the work on it.
    pub fn rest(&mut self) {
        *self = Self {
            horizon: self.horizon,
            ..Self::default()
        };
    }

    /// Call this in each frame.
    pub fn update(&mut self, session: &Session, jobs: &mut Jobs) {
        let question = Question::about(session, self.horizon);
        if self
            .question
            .as_ref()
            .is_some_and(|last| last.timeline != question.timeline)
        {
            self.rest();
        }
        self.take_result(session, jobs);

        let is_asked = self
            .question
            .as_ref()
            .is_some_and(|last| last.is_same(&question));
        // A running board changes too often for any search to end, if each change began a new one.
        let must_wait = session.is_running() && self.is_outdated();
        if !is_asked && !must_wait {
            self.question = Some(question.clone());
            let job = jobs.start(session.id(), Activity::Observing, move |stop| {
                question.quick_answer(stop)
            });
            self.search = Search::Quick(job);
        }
    }

    fn take_result(&mut self, session: &Session, jobs: &mut Jobs) {
        match &self.search {
            Search::Done => {}
            Search::Quick(job) => {
                if let Some(result) = job.take_result() {
                    self.latest = Some(result.map_err(|error| error.to_string()));
                    self.search = self.further_search(session, jobs).unwrap_or_default();
                }
            }
            Search::Long(job) => {
                if let Some(result) = job.take_result() {
                    // A search that failed or ran out of time leaves the quick forecast, which is true.
                    if let Ok(Some(forecast)) = result {
                        self.latest = Some(Ok(forecast));
                    }
                    self.search = Search::Done;
                }
            }
        }
    }

    fn further_search(&self, session: &Session, jobs: &mut Jobs) -> Option<Search> {
        let question = self.question.clone()?;
        let census = self.forecast()?.census.as_ref().ok()?;
        if question.horizon != Horizon::Settled || census.is_settled() {
            return None;
        }
        let job = jobs.start(session.id(), Activity::Observing, move |stop| {
            let start = question.start()?;
            let settling = analysis::settle(&start, LONG_SEARCH, &stop.within(LONGEST_SEARCH))?;
            Ok(settling.map(|settling| Forecast::of_settling(&start, settling)))
        });
        Some(Search::Long(job))
    }
}

/// All that a forecast depends on.
#[derive(Clone)]
struct Question {
    timeline: BoardId,
    board: Board,
    floating: Option<Floating>,
    paste_mode: PasteMode,
    horizon: Horizon,
}

impl Question {
    fn about(session: &Session, horizon: Horizon) -> Self {
        Self {
            timeline: session.board_id(),
            board: session.board().clone(),
            floating: session.floating().cloned(),
            paste_mode: session.paste_mode,
            horizon,
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        self.board.is_same(&other.board)
            && self.floating == other.floating
            && self.paste_mode == other.paste_mode
            && self.horizon == other.horizon
    }

    /// The board as it would be if the floating cells landed now.
    fn start(&self) -> anyhow::Result<Board> {
        if let Some(floating) = &self.floating
            && let Some(piece) = floating.piece_on(&self.board, self.paste_mode)?
        {
            return Ok(self.board.with_pattern(piece.whole())?);
        }
        Ok(self.board.clone())
    }

    fn quick_answer(&self, stop: &Stop) -> anyhow::Result<Forecast> {
        let start = self.start()?;
        if let Horizon::Generations(generations) = self.horizon {
            return Ok(forecast_after(&start, generations.into(), stop)?);
        }
        match analysis::try_settling(&start, QUICK_SEARCH, stop, &mut |_| {}) {
            Ok(settling) => Ok(Forecast::of_settling(&start, settling)),
            // A board that cannot be analysed can still be run, and its census then says why.
            Err(_) => Ok(forecast_after(&start, QUICK_SEARCH, stop)?),
        }
    }
}

fn forecast_after(start: &Board, generations: u128, stop: &Stop) -> Result<Forecast, EngineError> {
    let mut engine = new_engine(EngineKind::Auto, Resources::default())?;
    engine.load(start)?;
    engine.advance(generations, stop)?;
    let board = engine.board()?;
    let census = match analysis::census(&board, &stop.within(LONGEST_CENSUS)) {
        Ok(census) => Ok(census),
        Err(AnalysisError::Stopped) => Err("there is too much to count at once".to_owned()),
        Err(error) => Err(error.to_string()),
    };
    Ok(Forecast {
        generations: board.generation() - start.generation(),
        board,
        census,
    })
}
