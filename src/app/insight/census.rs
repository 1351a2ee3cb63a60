//! A census of the board on screen, taken again and again in the background.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::INSIGHT_PANEL;
use super::sightings::Sightings;
use crate::analysis;
use crate::app::base::{
    AddFrameNeed, AppSystems, BackedOut, Background, NextFrame, Sessions, WindowLayout,
};
use crate::board::{Board, Pattern};
use crate::jobs::{Activity, Job, Jobs};
use crate::session::{BoardId, Session};

/// While the board runs, a census waits this long after the last, or a few times as long as that took.
const MIN_REST: Duration = Duration::from_millis(200);
const REST_PER_CENSUS: u32 = 4;

/// While it is paused, a census waits only for a stroke to go on.
const PAUSED_REST: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LiveCensus>();
    app.add_systems(Update, take_census.in_set(AppSystems::Present));
    app.add_frame_need(|world| {
        let next = &world.resource::<LiveCensus>().next;
        NextFrame::AtOnce.only_if(matches!(next, Next::Waiting { .. }))
    });
    app.add_observer(|_: On<BackedOut>, mut census: ResMut<LiveCensus>| census.highlighted = None);
}

#[derive(Resource, Default)]
pub struct LiveCensus {
    /// The shape of the kind whose objects are outlined.
    pub highlighted: Option<Pattern>,
    pub is_rarest_first: bool,
    timeline: Option<BoardId>,
    latest: Option<Counted>,
    next: Next,
}

struct Counted {
    board: Board,
    /// The census, or why there is none.
    result: Result<Sightings, String>,
    took: Duration,
}

#[derive(Default)]
enum Next {
    #[default]
    NotNeeded,
    Waiting {
        board: Board,
        until: Instant,
    },
    Counting {
        board: Board,
        job: Job<(Sightings, Duration)>,
    },
}

impl LiveCensus {
    pub fn result(&self) -> Option<&Result<Sightings, String>> {
        self.latest.as_ref().map(|latest| &latest.result)
    }

    pub fn sightings(&self) -> Option<&Sightings> {
        self.result()?.as_ref().ok()
    }

    /// The generation that was counted, if a census is so slow that it falls visibly behind `shown`.
    pub fn lags_at(&self, shown: u128) -> Option<u128> {
        let latest = self.latest.as_ref()?;
        let counted = latest.board.generation();
        (latest.took > MIN_REST && counted != shown).then_some(counted)
    }

    fn take_result(&mut self, session: &Session, jobs: &mut Jobs) {
        let Next::Counting { board, job } = &self.next else {
            return;
        };
        let (result, took) = match job.take_result() {
            Some(Ok((sightings, took))) => (Ok(sightings), took),
            Some(Err(error)) => (Err(error.to_string()), Duration::ZERO),
            None => return,
        };
        let old = self.latest.replace(Counted {
            board: board.clone(),
            result,
            took,
        });
        jobs.discard(session.id(), old);
        self.next = Next::NotNeeded;
    }

    fn plan_next(&mut self, session: &Session, jobs: &mut Jobs) {
        let shown = session.board();
        // Once the board rests, a census of an earlier one is not worth waiting for.
        if let Next::Waiting { board, .. } | Next::Counting { board, .. } = &self.next
            && !session.is_running()
            && !board.is_same(shown)
        {
            self.next = Next::NotNeeded;
        }
        let is_up_to_date = self
            .latest
            .as_ref()
            .is_some_and(|latest| latest.board.is_same(shown));
        match self.next {
            Next::NotNeeded if !is_up_to_date => {
                let until = Instant::now() + self.rest(session);
                self.next = Next::Waiting {
                    board: shown.clone(),
                    until,
                };
            }
            Next::Waiting { until, .. } if Instant::now() >= until => {
                let board = shown.clone();
                let job = jobs.start(session.id(), Activity::Observing, async move {
                    let began = Instant::now();
                    let census = analysis::census(&board).await?;
                    let parts = analysis::parts(&board).await?;
                    Ok((
                        Sightings::new(census, parts, board.generation()),
                        began.elapsed(),
                    ))
                });
                self.next = Next::Counting {
                    board: shown.clone(),
                    job,
                };
            }
            _ => {}
        }
    }

    fn rest(&self, session: &Session) -> Duration {
        match &self.latest {
            Some(latest) if session.is_running() => MIN_REST.max(latest.took * REST_PER_CENSUS),
            _ => PAUSED_REST,
        }
    }
}

fn take_census(
    mut census: ResMut<LiveCensus>,
    sessions: Res<Sessions>,
    layout: Res<WindowLayout>,
    mut jobs: ResMut<Background>,
) {
    let session = sessions.shown();
    let timeline = Some(session.board_id());
    if census.timeline != timeline {
        *census = LiveCensus {
            is_rarest_first: census.is_rarest_first,
            timeline,
            ..default()
        };
    }
    if layout.shows(INSIGHT_PANEL) {
        census.take_result(session, &mut jobs);
        census.plan_next(session, &mut jobs);
    } else {
        census.latest = None;
        census.next = Next::NotNeeded;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slow_census_of_another_generation_is_said_to_lag() {
        let taking = |took| LiveCensus {
            latest: Some(Counted {
                board: Board::default(),
                result: Err(String::new()),
                took,
            }),
            ..default()
        };
        assert_eq!(taking(2 * MIN_REST).lags_at(500), Some(0));
        assert_eq!(taking(2 * MIN_REST).lags_at(0), None);
        assert_eq!(taking(MIN_REST / 2).lags_at(500), None);
    }
}
