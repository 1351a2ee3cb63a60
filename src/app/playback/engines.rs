//! Who advances the board on screen: the cell entities or the session's fast engine, and the
//! hand-over between them.
//!
//! The board on screen is the truth. The entities are loaded again whenever theirs differs from it,
//! whatever the reason.

use std::time::Duration;

use bevy::prelude::*;

use super::edits::announce_replayed_edits;
use super::restart::restart_when_settled;
use crate::app::base::{
    AddFrameNeed, AppSystems, Background, NextFrame, Notices, PressIsWaiting, Sessions, Settings,
    Severity, Topic,
};
use crate::board::Board;
use crate::cells::{self, LifeClock, Universe};
use crate::engine::{self, EngineKind};
use crate::session::{BoardId, MAX_SPRITE_POPULATION, Playback, Session, WhenSettled};

/// `auto` always uses the cell entities up to this population and speed.
const AUTO_POPULATION: u64 = 10_000;
const AUTO_RATE: f64 = 60.0;

/// It leaves them a little later than it returns, so that a board at the limit does not flit.
const AUTO_LEAVING_POPULATION: u64 = 12_500;

/// The cell entities take a goal this near by themselves.
const MAX_CELL_STEPS: u128 = 16;

/// A machine that falls further behind than this does not try to catch up.
const MAX_BACKLOG_TIME: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CellEntities>();
    app.add_frame_need(show_motion);
    app.insert_resource(Time::<Virtual>::from_max_delta(MAX_BACKLOG_TIME));
    app.add_systems(
        Update,
        (
            (
                take_fast_generations,
                restart_when_settled,
                hand_over,
                drive_cells,
                drive_fast_engine,
            )
                .chain()
                .in_set(AppSystems::Simulate),
            (
                take_cells_generation,
                observe_sessions,
                announce_replayed_edits,
            )
                .chain()
                .in_set(AppSystems::Collect),
        ),
    );
}

/// What the cell entities are doing in the window.
#[derive(Resource, Default)]
pub struct CellEntities {
    /// Whether something needs them to be the engine, whatever the speed.
    pub are_needed: bool,
    /// The board that they show, while they are the engine.
    board: Option<Board>,
    timeline: Option<BoardId>,
}

impl CellEntities {
    pub fn are_the_engine(&self) -> bool {
        self.board.is_some()
    }

    /// Whether they are the engine, and show exactly this board.
    pub fn show(&self, board: &Board) -> bool {
        self.board
            .as_ref()
            .is_some_and(|shown| shown.is_same(board))
    }

    fn should_be_the_engine(&self, session: &Session) -> bool {
        let population = session.board().pattern().count();
        match session.engine_choice() {
            _ if engine::check(EngineKind::Cells, session.board().rule()).is_err() => false,
            EngineKind::Cells => true,
            _ if self.are_needed => population <= MAX_SPRITE_POPULATION,
            EngineKind::Auto => {
                let most = if self.are_the_engine() {
                    AUTO_LEAVING_POPULATION
                } else {
                    AUTO_POPULATION
                };
                population <= most && session.speed.rate() <= AUTO_RATE
            }
            _ => false,
        }
    }

    /// How many generations they should take towards the goal, if that is theirs to reach.
    fn steps_to_goal(&self, session: &Session) -> Option<u128> {
        let steps = session
            .playback()
            .goal()?
            .checked_sub(session.board().generation())?;
        (self.are_the_engine() && steps <= MAX_CELL_STEPS).then_some(steps)
    }
}

pub fn engine_at_work(world: &World) -> EngineKind {
    if world.resource::<CellEntities>().are_the_engine() {
        EngineKind::Cells
    } else {
        world.resource::<Sessions>().shown().fast_engine()
    }
}

fn take_fast_generations(
    press: Res<PressIsWaiting>,
    mut sessions: ResMut<Sessions>,
    mut notices: ResMut<Notices>,
) {
    let session = sessions.shown_mut();
    // The press may be Pause, which should stop the board that the user is looking at.
    if press.0 && session.is_running() {
        return;
    }
    let mut warnings = Vec::new();
    let outcome = session.take_generations(&mut warnings);
    notices.warn_of_each(Topic::Playback, warnings);
    if let Err(error) = outcome {
        notices.fail(Topic::Playback, format!("Stopped: {error}"));
    }
    if let Some(reason) = session.drop_unsuitable_engine() {
        notices.add(
            Severity::Warning,
            Topic::Playback,
            format!("Switched to auto, since {reason}"),
        );
    }
}

/// Moves the board onto or off the cell entities. Both painters see the result in this same frame.
fn hand_over(world: &mut World) {
    let session = world.resource::<Sessions>().shown();
    let entities = world.resource::<CellEntities>();
    let board = session.board().clone();
    let timeline = Some(session.board_id());
    let were_the_engine = entities.are_the_engine();
    let will_be_the_engine = entities.should_be_the_engine(session);

    if will_be_the_engine && !entities.show(&board) {
        if were_the_engine && entities.timeline == timeline {
            cells::update(world, &board);
        } else {
            cells::load(world, &board);
        }
    } else if were_the_engine && !will_be_the_engine {
        cells::load(world, &Board::default());
    }
    let mut entities = world.resource_mut::<CellEntities>();
    entities.board = will_be_the_engine.then_some(board);
    entities.timeline = timeline;
}

fn drive_cells(entities: Res<CellEntities>, sessions: Res<Sessions>, mut clock: ResMut<LifeClock>) {
    let session = sessions.shown();
    clock.running = entities.are_the_engine() && session.is_advancing();
    clock.rate = session.speed.rate();
    clock.limit = session.limit();
    for _ in 0..entities.steps_to_goal(session).unwrap_or(0) {
        clock.step();
    }
}

fn drive_fast_engine(
    entities: Res<CellEntities>,
    mut sessions: ResMut<Sessions>,
    mut jobs: ResMut<Background>,
    time: Res<Time<Virtual>>,
) {
    let session = sessions.shown_mut();
    let is_left_to_cells = match session.playback().goal() {
        Some(_) => entities.steps_to_goal(session).is_some(),
        None => entities.are_the_engine(),
    };
    session.order_generations(is_left_to_cells, time.delta(), &mut jobs);
}

fn take_cells_generation(world: &mut World) {
    let Some(known) = &world.resource::<CellEntities>().board else {
        return;
    };
    if known.generation() == world.resource::<Universe>().generation() {
        return;
    }
    match cells::snapshot(world) {
        Ok(board) => {
            world.resource_mut::<CellEntities>().board = Some(board.clone());
            world.resource_mut::<Sessions>().shown_mut().arrive(board);
        }
        Err(error) => {
            world.resource_mut::<CellEntities>().board = None;
            world.resource_mut::<Sessions>().shown_mut().pause();
            world
                .resource_mut::<Notices>()
                .fail(Topic::Playback, format!("Stopped: {error}"));
        }
    }
}

fn observe_sessions(
    mut sessions: ResMut<Sessions>,
    settings: Res<Settings>,
    mut jobs: ResMut<Background>,
    mut notices: ResMut<Notices>,
) {
    let shown = sessions.shown().id();
    for session in sessions.iter_mut() {
        // A tab that is out of sight does not run, so it needs no thorough search.
        let when_settled = if session.id() == shown {
            settings.when_settled()
        } else {
            WhenSettled::RunOn
        };
        session.observe(when_settled, &mut jobs);
    }
    let session = sessions.shown_mut();
    if let Some(reason) = session.take_reason_to_run_on() {
        let topic = Topic::Timeline(session.board_id());
        notices.withdraw(topic);
        notices.warn_of_each(
            topic,
            [format!("The run will not end by itself: {reason}.")],
        );
    }
}

fn show_motion(world: &World) -> NextFrame {
    let session = world.resource::<Sessions>().shown();
    let is_moving = session.playback() != Playback::Paused || session.camera.is_moving();
    NextFrame::AtOnce.only_if(is_moving || session.is_about_to_work())
}
