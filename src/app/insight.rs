//! What the insight panel knows: the population over time, the census, and when the board settles.
//!
//! The last two are worked out on other threads, from boards, whichever engine runs.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::inquiry::{Analyst, Inquiry};
use super::settings::Settings;
use super::sightings::Sightings;
use super::simulation::Playback;
use super::{AppSystems, Workbench};
use crate::analysis;
use crate::board::{Board, Pattern};
use crate::editor::BoardId;

const MAX_SAMPLES: usize = 1000;

/// A census waits this long after the last, or four times as long as that took.
const CENSUS_INTERVAL: Duration = Duration::from_millis(200);

/// The search for settling looks this far ahead, on boards up to this size, once edits have ceased.
const SETTLING_HORIZON: u128 = 50_000;
const MAX_SETTLING_POPULATION: u64 = 100_000;
const SETTLING_DELAY: Duration = Duration::from_millis(250);
const SETTLING_TIME: Duration = Duration::from_secs(5);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Insight>();
    app.add_systems(
        Update,
        (sample_population, take_census, find_settling)
            .chain()
            .in_set(AppSystems::Present),
    );
}

#[derive(Resource, Default)]
pub struct Insight {
    /// Generations and their populations.
    pub population: Vec<[f64; 2]>,
    /// The latest census, or why there is none.
    pub census: Option<Result<Sightings, String>>,
    /// The shape of the kind whose objects are highlighted.
    pub highlighted: Option<Pattern>,
    settles_at: Option<u128>,
    timeline: Option<BoardId>,
    /// The generations on screen over the last second or so.
    recent: VecDeque<(Instant, u128)>,
    /// The board of the latest census.
    counted: Board,
    counting: Option<(Board, Inquiry<(Sightings, Duration)>)>,
    census_rest: Duration,
    /// The last edit, which decides when the board settles.
    settling_from: Board,
    settling: Option<Inquiry<Option<u128>>>,
}

impl Insight {
    pub fn sightings(&self) -> Option<&Sightings> {
        self.census.as_ref()?.as_ref().ok()
    }

    /// Generations a second, as measured.
    pub fn rate(&self) -> f64 {
        match (self.recent.front(), self.recent.back()) {
            (Some(first), Some(last)) if last.0 > first.0 => {
                last.1.saturating_sub(first.1) as f64 / (last.0 - first.0).as_secs_f64()
            }
            _ => 0.0,
        }
    }

    /// The generation at which the board settled, if the one on screen has come that far.
    pub fn settled_at(&self, board: &Board) -> Option<u128> {
        self.settles_at.filter(|&at| at <= board.generation())
    }
}

fn sample_population(
    mut insight: ResMut<Insight>,
    editor: Res<Workbench>,
    playback: Res<Playback>,
    mut sampled: Local<Board>,
) {
    let board = editor.board();
    if insight.timeline != Some(editor.id()) {
        *insight = Insight {
            timeline: Some(editor.id()),
            ..Insight::default()
        };
    }
    if !playback.running {
        insight.recent.clear();
    }
    if sampled.is_same(board) {
        return;
    }
    *sampled = board.clone();
    insight
        .recent
        .push_back((Instant::now(), board.generation()));
    while insight.recent.len() > 2 && insight.recent[1].0.elapsed() > Duration::from_secs(2) {
        insight.recent.pop_front();
    }
    let (samples, generation) = (&mut insight.population, board.generation() as f64);
    samples.truncate(samples.partition_point(|sample| sample[0] < generation));
    if samples.len() >= MAX_SAMPLES {
        // Thinning to an even spacing keeps the early part of a long run in the picture.
        let spacing = 2.0 * (generation - samples[0][0]) / MAX_SAMPLES as f64;
        samples.dedup_by(|later, earlier| later[0] - earlier[0] < spacing);
    }
    samples.push([generation, board.population().to_f64()]);
}

fn take_census(
    mut insight: ResMut<Insight>,
    editor: Res<Workbench>,
    settings: Res<Settings>,
    playback: Res<Playback>,
    analyst: Local<Analyst>,
) {
    if let Some(answer) = insight
        .counting
        .as_ref()
        .and_then(|(_, inquiry)| inquiry.answer())
    {
        let counted = insight
            .counting
            .take()
            .map(|(board, _)| board)
            .unwrap_or_default();
        let old_board = std::mem::replace(&mut insight.counted, counted);
        insight.census_rest = answer.as_ref().map_or(CENSUS_INTERVAL, |(_, taken)| {
            CENSUS_INTERVAL.max(*taken * 4)
        });
        let old = insight.census.replace(
            answer
                .map(|(census, _)| census)
                .map_err(|error| error.to_string()),
        );
        // Freeing a hundred thousand objects would cost a frame.
        analyst.run(move || drop((old, old_board)));
    }
    let board = editor.board().clone();
    // Once the board rests, a census of an earlier one is not worth waiting for.
    insight
        .counting
        .take_if(|(counting, _)| !playback.running && !counting.is_same(&board));
    if !settings.insight_panel {
        (insight.census, insight.counting) = (None, None);
    } else if insight.counting.is_none()
        && (insight.census.is_none() || !insight.counted.is_same(&board))
    {
        let rest = if playback.running {
            insight.census_rest
        } else {
            CENSUS_INTERVAL / 4
        };
        let subject = board.clone();
        let inquiry = analyst.ask(rest, move |stop| {
            let began = Instant::now();
            Ok((
                Sightings::new(analysis::census(&subject, stop)?, subject.generation()),
                began.elapsed(),
            ))
        });
        insight.counting = Some((board, inquiry));
    }
}

fn find_settling(
    mut insight: ResMut<Insight>,
    editor: Res<Workbench>,
    settings: Res<Settings>,
    mut playback: ResMut<Playback>,
    analyst: Local<Analyst>,
) {
    let start = editor.last_edit().clone();
    if !insight.settling_from.is_same(&start) {
        (insight.settling_from, insight.settles_at) = (start.clone(), None);
        insight.settling = (1..=MAX_SETTLING_POPULATION)
            .contains(&start.pattern().count())
            .then(|| {
                analyst.ask(SETTLING_DELAY, move |stop| {
                    Ok(
                        analysis::settle(&start, SETTLING_HORIZON, &stop.within(SETTLING_TIME))?
                            .map(|settled| settled.generation),
                    )
                })
            });
    }
    if let Some(answer) = insight.settling.as_ref().and_then(Inquiry::answer) {
        // Where analysis is not available, the census says why.
        (insight.settles_at, insight.settling) = (answer.ok().flatten(), None);
        if settings.pause_when_settled
            && playback.running
            && insight.settled_at(editor.board()) > Some(insight.settling_from.generation())
        {
            // The run was quicker than the search.
            playback.goal = insight.settles_at;
        }
    }
    playback.pause_at = insight.settles_at.filter(|_| settings.pause_when_settled);
}
