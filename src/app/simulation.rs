//! Time: which engine advances the open board, and the hand-over between them.
//!
//! The board on screen is the truth. Each engine remembers the board it last agreed on, and starts
//! again from the screen's whenever the two differ, whatever the reason.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::notices::{Notices, Severity};
use super::speed::Speed;
use super::why::Why;
use super::worker::{Run, Worker};
use super::{AppSystems, Workbench};
use crate::board::{Board, grouped};
use crate::cells::{self, LifeClock, Universe};
use crate::editor::{BoardId, Editor};
use crate::engine::{EngineKind, Resources};

/// `auto` always uses the cell entities up to this population and speed.
const AUTO_POPULATION: u64 = 20_000;
const AUTO_RATE: f64 = 60.0;

/// It leaves them a little later than it returns, so that a board at the limit does not flit.
const AUTO_LEAVING_POPULATION: u64 = 25_000;

/// The most live cells that get sprites when the user asks for them.
pub const MAX_SPRITE_POPULATION: u64 = 100_000;

/// The cell entities take a goal this near by themselves.
const MAX_CELL_STEPS: u128 = 16;

/// How often a long jump leaves a checkpoint.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(1)));
    app.init_resource::<Playback>()
        .init_resource::<Simulation>();
    app.add_systems(
        Update,
        (take_worker_report, hand_over, drive_cells, drive_worker)
            .chain()
            .in_set(AppSystems::Simulate),
    );
    app.add_systems(Update, take_cells_generation.in_set(AppSystems::Collect));
}

/// What the user wants of time.
#[derive(Resource, Default)]
pub struct Playback {
    pub running: bool,
    pub speed: Speed,
    pub engine: EngineKind,
    /// A generation to reach and stop at, forwards or backwards.
    pub goal: Option<u128>,
    /// A stroke or a move holds the clock.
    pub held: bool,
    /// A generation at which a run pauses by itself.
    pub pause_at: Option<u128>,
}

impl Playback {
    fn is_advancing(&self) -> bool {
        self.running && !self.held && self.goal.is_none()
    }

    /// The furthest that an engine may go in one piece.
    fn limit(&self, editor: &Editor) -> u128 {
        let pause_at = self
            .pause_at
            .filter(|&at| at > editor.board().generation() && self.goal.is_none());
        [editor.next_edit(), pause_at, self.goal]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(u128::MAX)
    }

    fn arrive(&mut self, editor: &mut Editor, board: Board) {
        let generation = board.generation();
        editor.travel_to(board);
        if self.goal.take_if(|goal| *goal == generation).is_some()
            || self.pause_at == Some(generation)
            || generation == u128::MAX
        {
            self.running = false;
        }
    }

    fn fail(&mut self, notices: &mut Notices, error: impl std::fmt::Display) {
        (self.running, self.goal) = (false, None);
        notices.add(Severity::Error, format!("Stopped: {error}"));
    }
}

#[derive(Resource)]
pub struct Simulation {
    worker: Worker,
    errand: Option<Errand>,
    /// The board that the cell entities show, while they are the engine.
    on_cells: Option<Board>,
    /// The engine behind the worker's last snapshot.
    worker_engine: EngineKind,
}

/// The worker's present run.
struct Errand {
    run: Run,
    /// The board that should be on screen.
    shown: Board,
    /// What it was started for; if the user wants anything else, it is dropped.
    orders: (EngineKind, Speed, Option<u128>),
    clock: LifeClock,
    /// When accelerating: the step, and when it was last taken and last doubled.
    step: (u128, Instant, Instant),
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            worker: Worker::new(Resources::default()),
            errand: None,
            on_cells: None,
            worker_engine: EngineKind::Tiles,
        }
    }
}

impl Simulation {
    /// The engine at work.
    pub fn engine(&self) -> EngineKind {
        if self.on_cells.is_some() {
            EngineKind::Cells
        } else {
            self.worker_engine
        }
    }

    /// Whether the cell entities are the engine, and show exactly this board.
    pub fn cells_show(&self, board: &Board) -> bool {
        self.on_cells
            .as_ref()
            .is_some_and(|shown| shown.is_same(board))
    }

    /// On the way to a goal: the generation reached, and its share of the way.
    pub fn progress(&self) -> Option<(u128, f32)> {
        self.errand
            .as_ref()
            .filter(|errand| errand.orders.2.is_some())
            .map(|errand| errand.run.progress())
    }
}

/// Refuses an engine that cannot run this board in the window.
pub fn check_engine(engine: EngineKind, board: &Board) -> anyhow::Result<()> {
    match engine {
        EngineKind::Cells if board.pattern().count() > MAX_SPRITE_POPULATION => {
            anyhow::bail!(
                "the cells engine shows at most {} live cells",
                grouped(MAX_SPRITE_POPULATION)
            )
        }
        EngineKind::HashLife if board.rule().grid().is_bounded() => {
            anyhow::bail!("the hashlife engine runs only on the infinite plane")
        }
        _ => Ok(()),
    }
}

fn take_worker_report(
    mut simulation: ResMut<Simulation>,
    mut playback: ResMut<Playback>,
    mut editor: ResMut<Workbench>,
    mut notices: ResMut<Notices>,
) {
    let Some(mut errand) = simulation.errand.take() else {
        return;
    };
    let goal = errand.orders.2;
    // While scrubbing, a goal that was reached is worth showing even though there is a newer one.
    let is_wanted = if goal.is_some() {
        playback.goal.is_some()
    } else {
        playback.is_advancing()
    };
    if !is_wanted || !errand.shown.is_same(editor.board()) {
        return;
    }
    let report = errand.run.take_report();
    if let Some((board, engine)) = report.snapshot {
        simulation.worker_engine = engine;
        let is_furthest =
            report.error.is_some() && board.generation() > editor.board().generation();
        if goal.is_none_or(|goal| goal == board.generation()) || is_furthest {
            errand.shown = board.clone();
            playback.arrive(&mut editor, board);
        } else {
            editor.pass_by(&board);
        }
    }
    match report.error {
        Some(error) => playback.fail(&mut notices, error),
        None => simulation.errand = Some(errand),
    }
}

/// Moves the board onto or off the cell entities. Both painters see the result in this same frame.
fn hand_over(world: &mut World, mut timeline: Local<BoardId>) {
    let board = world.resource::<Workbench>().board().clone();
    if let Err(reason) = check_engine(world.resource::<Playback>().engine, &board) {
        world.resource_mut::<Playback>().engine = EngineKind::Auto;
        world
            .resource_mut::<Notices>()
            .warn(format!("Switched to auto, since {reason}"));
    }
    let (playback, simulation) = (world.resource::<Playback>(), world.resource::<Simulation>());
    let (was_on_cells, population) = (simulation.on_cells.is_some(), board.pattern().count());
    let wants_cells = match playback.engine {
        EngineKind::Cells => true,
        _ if world.resource::<Why>().on => population <= MAX_SPRITE_POPULATION,
        EngineKind::Auto => {
            playback.speed.rate() <= AUTO_RATE
                && population
                    <= if was_on_cells {
                        AUTO_LEAVING_POPULATION
                    } else {
                        AUTO_POPULATION
                    }
        }
        EngineKind::Tiles | EngineKind::HashLife => false,
    };
    let pinned = Some(playback.engine)
        .filter(|engine| matches!(engine, EngineKind::Tiles | EngineKind::HashLife));
    let id = world.resource::<Workbench>().id();
    let is_same_timeline = std::mem::replace(&mut *timeline, id) == id;
    if wants_cells && !simulation.cells_show(&board) {
        if was_on_cells && is_same_timeline {
            cells::update(world, &board)
        } else {
            cells::load(world, &board)
        }
    } else if was_on_cells && !wants_cells {
        cells::load(world, &Board::default());
    }
    let mut simulation = world.resource_mut::<Simulation>();
    simulation.on_cells = wants_cells.then_some(board);
    simulation.worker_engine = pinned.unwrap_or(simulation.worker_engine);
}

/// How many generations the cell entities should take towards the goal, if it is theirs.
fn cell_steps(simulation: &Simulation, playback: &Playback, editor: &Editor) -> Option<u128> {
    let steps = playback.goal?.checked_sub(editor.board().generation())?;
    (simulation.on_cells.is_some() && steps <= MAX_CELL_STEPS).then_some(steps)
}

fn drive_cells(
    simulation: Res<Simulation>,
    playback: Res<Playback>,
    editor: Res<Workbench>,
    mut clock: ResMut<LifeClock>,
) {
    clock.running = simulation.on_cells.is_some() && playback.is_advancing();
    (clock.rate, clock.limit) = (playback.speed.rate(), playback.limit(&editor));
    (0..cell_steps(&simulation, &playback, &editor).unwrap_or(0)).for_each(|_| clock.step());
}

fn drive_worker(
    mut simulation: ResMut<Simulation>,
    mut playback: ResMut<Playback>,
    mut editor: ResMut<Workbench>,
    time: Res<Time<Real>>,
) {
    let shown = editor.board().clone();
    playback.goal.take_if(|goal| *goal == shown.generation());
    let is_needed = match playback.goal {
        Some(_) => cell_steps(&simulation, &playback, &editor).is_none(),
        None => playback.is_advancing() && simulation.on_cells.is_none(),
    };
    let orders = (playback.engine, playback.speed, playback.goal);
    simulation
        .errand
        .take_if(|errand| !is_needed || errand.orders != orders || !errand.shown.is_same(&shown));
    if is_needed && simulation.errand.is_none() {
        let (start, interval) = match (playback.goal, playback.speed) {
            (Some(goal), _) => (editor.nearest_before(goal), CHECKPOINT_INTERVAL),
            (None, Speed::Rate(_) | Speed::Fastest) => (shown.clone(), Duration::ZERO),
            (None, Speed::Leap(_) | Speed::Accelerating) => (shown.clone(), Duration::MAX),
        };
        if playback.goal.is_some_and(|goal| goal <= start.generation()) {
            playback.goal = Some(start.generation());
            playback.arrive(&mut editor, start);
            // The entities catch up in the next frame; until then the texture shows the board.
            return;
        }
        let engine = if playback.engine == EngineKind::Cells {
            EngineKind::Auto
        } else {
            playback.engine
        };
        let run = simulation.worker.start(start, engine, interval);
        let step = (1, Instant::now(), Instant::now());
        simulation.errand = Some(Errand {
            run,
            shown,
            orders,
            clock: LifeClock::default(),
            step,
        });
    }
    if let Some(errand) = &mut simulation.errand {
        let target = playback.goal.unwrap_or_else(|| {
            errand
                .next_target(playback.speed, time.delta())
                .min(playback.limit(&editor))
        });
        errand.run.aim_at(target);
    }
}

impl Errand {
    fn next_target(&mut self, speed: Speed, delta: Duration) -> u128 {
        const DOUBLING_TIME: Duration = Duration::from_millis(150);
        const SLOWEST_TO_DOUBLE: Duration = Duration::from_millis(750);
        let (shown, target) = (self.shown.generation(), self.run.target());
        match speed {
            Speed::Rate(rate) => {
                self.clock.rate = rate.into();
                // An engine that cannot keep up is never more than a second's worth behind.
                target
                    .saturating_add(self.clock.tick(delta.min(Duration::from_secs(1))).into())
                    .min(shown.saturating_add(rate.into()))
            }
            Speed::Fastest => shown.saturating_add(Speed::FASTEST_STEP),
            _ if shown < target => target,
            Speed::Leap(exponent) => shown.saturating_add(1 << exponent),
            Speed::Accelerating => {
                let (step, taken, doubled) = &mut self.step;
                if taken.elapsed() < SLOWEST_TO_DOUBLE
                    && doubled.elapsed() > DOUBLING_TIME
                    && *step < 1 << Speed::MAX_LEAP
                {
                    (*step, *doubled) = (*step * 2, Instant::now());
                }
                *taken = Instant::now();
                shown.saturating_add(*step)
            }
        }
    }
}

fn take_cells_generation(world: &mut World) {
    let generation = world.resource::<Universe>().generation();
    if world
        .resource::<Simulation>()
        .on_cells
        .as_ref()
        .is_none_or(|known| known.generation() == generation)
    {
        return;
    }
    let snapshot = cells::snapshot(world);
    world.resource_mut::<Simulation>().on_cells = snapshot.clone().ok();
    world.resource_scope(|world, mut playback: Mut<'_, Playback>| match snapshot {
        Ok(board) => playback.arrive(&mut world.resource_mut::<Workbench>(), board),
        Err(error) => playback.fail(&mut world.resource_mut::<Notices>(), error),
    });
}
