//! What Identify found. Each board keeps its answer until its cells are changed.

use std::collections::HashMap;
use std::time::Duration;

use bevy::prelude::*;

use super::film::Film;
use super::{ANSWER_PANEL, INSIGHT_PANEL};
use crate::analysis::{DEFAULT_MAX_PERIOD, Heading, describe};
use crate::app::base::{
    AddFrameNeed, AppSystems, BackedOut, NextFrame, Notices, Panels, Sessions, Topic, WindowLayout,
    sentence,
};
use crate::board::Board;
use crate::jobs::{Activity, JobList, Jobs, SessionId};
use crate::rule::Rule;
use crate::session::{Moment, Session};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Answers>();
    app.add_systems(
        Update,
        update_answers
            .after(AppSystems::Preview)
            .before(AppSystems::Present),
    );
    app.add_frame_need(move_thumbnail);
    app.add_observer(
        |_: On<BackedOut>, mut answers: ResMut<Answers>, sessions: Res<Sessions>| {
            answers.close(sessions.shown());
        },
    );
}

pub struct Answer {
    pub title: String,
    pub summary: String,
    pub rows: Vec<(&'static str, String)>,
    /// All of it, as `petri identify` prints it.
    pub text: String,
    pub film: Film,
    pub rule: Rule,
    /// It is true of these cells, and of what they evolve into.
    moment: Moment,
}

impl Answer {
    async fn find(board: Board, moment: Moment) -> anyhow::Result<Self> {
        let description = describe(&board, DEFAULT_MAX_PERIOD, &mut |_| {}).await?;
        let Heading { title, summary } = description.heading();
        Ok(Self {
            title: sentence(title),
            summary,
            rows: description.rows(),
            text: description.full_text(),
            film: Film::new(&board, &description).await?,
            rule: board.rule().clone(),
            moment,
        })
    }
}

#[derive(Resource, Default)]
pub struct Answers {
    found: HashMap<SessionId, Answer>,
    sought: JobList<Answer>,
}

impl Answers {
    pub fn of(&self, session: &Session) -> Option<&Answer> {
        self.found.get(&session.id())
    }

    /// Starts to identify the session's selection, or else its board.
    pub(super) fn seek(&mut self, session: &Session, jobs: &mut Jobs) -> anyhow::Result<()> {
        let board = session.selected()?.board;
        let moment = session.moment();
        let work = Answer::find(board, moment);
        self.sought
            .push(jobs.start(session.id(), Activity::Working, work));
        Ok(())
    }

    pub(super) fn close(&mut self, session: &Session) {
        self.found.remove(&session.id());
    }
}

fn move_thumbnail(world: &World) -> NextFrame {
    let answer = world
        .resource::<Answers>()
        .of(world.resource::<Sessions>().shown());
    match answer.and_then(|answer| answer.film.frames_per_second()) {
        Some(rate) => NextFrame::Animation(Duration::from_secs_f64(1.0 / rate)),
        None => NextFrame::NotNeeded,
    }
}

fn update_answers(
    mut panels: ResMut<Panels>,
    layout: Res<WindowLayout>,
    mut answers: ResMut<Answers>,
    sessions: Res<Sessions>,
    mut notices: ResMut<Notices>,
) {
    while let Some((session, result)) = answers.sought.take_finished() {
        match result {
            Ok(answer) => {
                answers.found.insert(session, answer);
                // It is opened again below, in front of any sheet that hid the last answer.
                panels.close(ANSWER_PANEL);
            }
            Err(error) => notices.fail(Topic::General, error),
        }
    }
    answers.found.retain(|&id, answer| {
        let mut sessions = sessions.iter();
        sessions.any(|session| session.id() == id && session.follows_from(answer.moment))
    });
    let is_in_panel = layout.shows(INSIGHT_PANEL) && !layout.has_sheets();
    panels.set_open(
        ANSWER_PANEL,
        answers.of(sessions.shown()).is_some() && !is_in_panel,
    );
}
