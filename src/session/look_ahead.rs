//! What the board will become, worked out afresh in the background whenever it changes.
//!
//! Floating cells count as if they had landed, and otherwise the edits that a run would replay. The
//! last forecast stays until the next is ready, so that nothing flickers between nudges.
//! Where an answer is slow, it comes in [`Stage`]s.

use std::time::Duration;

use super::Session;
use super::floating::Floating;
use super::piece::PasteMode;
use super::state::BoardId;
use crate::analysis::{self, AnalysisError, Census};
use crate::board::Board;
use crate::engine::{Engine, EngineError};
use crate::jobs::{Activity, Job, Jobs};
use crate::slices::{advanced, within};

/// Most reactions settle within the first search. A longer one follows only if this one does not.
const FIRST_SEARCH: u128 = 1000;
const LONG_SEARCH: u128 = 30_000;
const MAX_LONG_SEARCH_POPULATION: u64 = 20_000;
/// A ghost is worth more at once than later with its census.
const GLANCE: Duration = Duration::from_millis(40);

/// How far to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Horizon {
    #[default]
    Settled,
    Generations(u32),
}

pub struct Forecast {
    pub board: Board,
    /// How many generations on it is.
    pub generations: u128,
    /// The generation of the last edit that is replayed on the way, if any is.
    pub replayed_edit: Option<u128>,
    /// Its objects, or why they cannot be counted. `None` while they are still being counted.
    pub census: Option<Result<Census, String>>,
}

impl Forecast {
    pub fn counted(&self) -> Option<&Census> {
        self.census.as_ref()?.as_ref().ok()
    }

    pub fn is_settled(&self) -> bool {
        self.counted().is_some_and(Census::is_settled)
    }
}

#[derive(Default)]
pub struct LookAhead {
    pub horizon: Horizon,
    /// What the job, or else the forecast, answers.
    question: Option<Question>,
    search: Option<Search>,
    /// The forecast, or why there is none.
    latest: Option<Result<Forecast, String>>,
}

struct Search {
    stage: Stage,
    /// It gives none if it has nothing to add to the stage before.
    job: Job<Option<Forecast>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The ghost, with its census if that takes no time.
    Glance,
    Census,
    /// The search for a late settling.
    Further,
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
        self.search
            .as_ref()
            .is_some_and(|search| search.stage == Stage::Glance)
    }

    /// Whether a better forecast may be on its way.
    pub fn is_at_work(&self) -> bool {
        self.search.is_some()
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
            self.search = Some(question.clone().search(Stage::Glance, session, jobs));
            self.question = Some(question);
        }
    }

    fn take_result(&mut self, session: &Session, jobs: &mut Jobs) {
        let Some(Search { stage, job }) = &self.search else {
            return;
        };
        let stage = *stage;
        match job.take_result() {
            None => return,
            Some(Ok(Some(forecast))) => self.latest = Some(Ok(forecast)),
            Some(Err(error)) if stage == Stage::Glance => {
                self.latest = Some(Err(error.to_string()))
            }
            // What the last stage found is still true.
            Some(Ok(None) | Err(_)) => {}
        }
        let next = self.question.clone().zip(self.stage_after(stage));
        self.search = next.map(|(question, stage)| question.search(stage, session, jobs));
    }

    fn stage_after(&self, stage: Stage) -> Option<Stage> {
        let forecast = self.forecast()?;
        if forecast.census.is_none() {
            return (stage == Stage::Glance).then_some(Stage::Census);
        }
        let is_active = forecast
            .counted()
            .is_some_and(|census| !census.is_settled());
        let is_small = forecast.board.pattern().count() <= MAX_LONG_SEARCH_POPULATION;
        let may_settle_later = is_active && is_small && self.horizon == Horizon::Settled;
        (may_settle_later && stage != Stage::Further).then_some(Stage::Further)
    }
}

/// All that a forecast depends on.
#[derive(Clone)]
struct Question {
    timeline: BoardId,
    board: Board,
    /// The board after the last of the later edits that lie within the horizon.
    later_edit: Option<Board>,
    floating: Option<Floating>,
    paste_mode: PasteMode,
    horizon: Horizon,
}

impl Question {
    fn about(session: &Session, horizon: Horizon) -> Self {
        let last_generation = match horizon {
            Horizon::Settled => u128::MAX,
            Horizon::Generations(count) => {
                session.board().generation().saturating_add(count.into())
            }
        };
        let later_edits = session.later_boards();
        let replayed = later_edits.take_while(|edit| edit.generation() <= last_generation);
        Self {
            later_edit: replayed.last().cloned(),
            timeline: session.board_id(),
            board: session.board().clone(),
            floating: session
                .floating()
                .filter(|floating| !floating.has_just_stamped())
                .cloned(),
            paste_mode: session.paste_mode,
            horizon,
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        let has_same_edit = match (&self.later_edit, &other.later_edit) {
            (Some(edit), Some(other)) => edit.is_same(other),
            (edit, other) => edit.is_none() && other.is_none(),
        };
        self.board.is_same(&other.board)
            && has_same_edit
            && self.floating == other.floating
            && self.paste_mode == other.paste_mode
            && self.horizon == other.horizon
    }

    /// The last board that does not simply evolve from the one on screen. Floating cells that land
    /// drop the later edits.
    fn start(&self) -> anyhow::Result<Board> {
        if let Some(floating) = &self.floating
            && let Some(piece) = floating.piece_on(&self.board, self.paste_mode)?
        {
            return Ok(self.board.with_pattern(piece.whole()?)?);
        }
        Ok(self.later_edit.as_ref().unwrap_or(&self.board).clone())
    }

    fn search(self, stage: Stage, session: &Session, jobs: &mut Jobs) -> Search {
        let job = jobs.start(session.id(), Activity::Observing, async move {
            let start = self.start()?;
            Ok(match stage {
                Stage::Glance => Some(self.forecast(&start, GLANCE).await?),
                Stage::Census => Some(self.forecast(&start, Duration::MAX).await?),
                Stage::Further => {
                    let settling = analysis::settle(&start, LONG_SEARCH).await?;
                    settling.map(|found| self.answer(&start, found.board, Some(Ok(found.census))))
                }
            })
        });
        Search { stage, job }
    }

    /// Analysis gets as long as `patience`, and the ghost as long as it needs.
    async fn forecast(&self, start: &Board, patience: Duration) -> Result<Forecast, EngineError> {
        if let Horizon::Generations(generations) = self.horizon {
            let passed = start.generation() - self.board.generation();
            let board = advanced(start, u128::from(generations) - passed).await?;
            let census = within(patience, analysis::census(&board)).await;
            return Ok(self.answer(start, board, census));
        }
        let mut ignore = |_: &mut dyn Engine| {};
        let search = analysis::try_settling(start, FIRST_SEARCH, &mut ignore);
        let census = match within(patience, search).await {
            Some(Ok(found)) => return Ok(self.answer(start, found.board, Some(Ok(found.census)))),
            Some(Err(error)) => Some(Err(error)),
            None => None,
        };
        Ok(self.answer(start, advanced(start, FIRST_SEARCH).await?, census))
    }

    fn answer(
        &self,
        start: &Board,
        board: Board,
        census: Option<Result<Census, AnalysisError>>,
    ) -> Forecast {
        let now = self.board.generation();
        Forecast {
            generations: board.generation() - now,
            replayed_edit: Some(start.generation()).filter(|&generation| generation > now),
            board,
            census: census.map(|census| census.map_err(|error| error.to_string())),
        }
    }
}
