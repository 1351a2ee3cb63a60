//! What is asked and what has been found, and the systems that keep the search going.

use std::time::Duration;

use bevy::prelude::*;

use crate::analysis::{Aim, Answer, Puzzle, SolveError, Solver};
use crate::app::base::{
    AppSystems, Background, Dock, Panel, Panels, Sessions, SheetHeight, Tenure,
};
use crate::app::editing::Stencil;
use crate::board::Board;
use crate::jobs::{Activity, Job};
use crate::session::BoardId;
use crate::slices::within;

/// A job gives the solver back after so long, so that the panel can show its progress.
const TURN: Duration = Duration::from_millis(250);

pub const SOLVE_PANEL: Panel = Panel {
    name: "solve panel",
    dock: Dock::Right,
    tenure: Tenure::WhileItApplies,
    sheet_height: SheetHeight::Medium,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            follow_board,
            keep_searching.run_if(resource_exists::<Solving>),
        )
            .chain()
            .in_set(AppSystems::Examine)
            .ambiguous_with(AppSystems::Examine),
    );
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Parent {
        child: Board,
        generations: u32,
        margin: u32,
    },
    Cycle(Puzzle),
}

impl Question {
    fn solver(&self) -> Result<Solver, SolveError> {
        match self {
            Self::Parent {
                child,
                generations,
                margin,
            } => child.parents(*generations, *margin),
            Self::Cycle(puzzle) => puzzle.solver(),
        }
    }
}

/// What a drag in the box makes of its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Alive,
    Dead,
    Free,
}

#[derive(Default, PartialEq)]
pub enum Status {
    #[default]
    Waiting,
    Seeking(Aim),
    /// With words that say how.
    Ended(&'static str),
    Failed(String),
}

/// Exists while the panel is open.
#[derive(Resource)]
pub struct Solving {
    /// The board that it was opened on. It shows only while that does.
    pub board: BoardId,
    pub brush: Brush,
    pub question: Question,
    /// All that belongs to the question, and goes when that changes.
    pub progress: Progress,
}

#[derive(Default)]
pub struct Progress {
    pub status: Status,
    pub solutions: Vec<Board>,
    /// The one that is shown as a ghost.
    pub chosen: usize,
    pub dead_ends: u64,
    /// It is here between two jobs.
    solver: Option<Solver>,
    job: Option<Job<Turn>>,
}

/// What a job comes back with.
struct Turn {
    solver: Solver,
    aim: Aim,
    answer: Answer,
}

impl Solving {
    pub fn ask(&mut self, question: Question) {
        if question != self.question {
            self.question = question;
            self.progress = Progress::default();
        }
    }

    pub fn ghost(&self) -> Option<&Board> {
        self.progress.solutions.get(self.progress.chosen)
    }
}

impl Progress {
    fn take(
        &mut self,
        Turn {
            solver,
            aim,
            answer,
        }: Turn,
    ) {
        self.dead_ends = solver.dead_ends();
        self.solver = Some(solver);
        match answer {
            Answer::Stopped => {}
            Answer::Found(board) => {
                self.chosen = self.solutions.len();
                self.solutions.push(board);
                if self.status == Status::Seeking(Aim::Another) {
                    self.status = Status::Waiting;
                }
            }
            Answer::Orphan => {
                self.status = Status::Ended("This is a Garden of Eden: no board at all becomes it.")
            }
            Answer::None if self.solutions.is_empty() => {
                self.status =
                    Status::Ended("There is none in this box. A larger one may hold one.");
            }
            Answer::None if aim == Aim::Another => {
                self.status = Status::Ended("There is no other in this box.")
            }
            Answer::None => self.status = Status::Ended("None in this box has fewer cells."),
        }
    }
}

/// The search, if it belongs to the board on screen.
pub fn shown_solving(world: &World) -> Option<&Solving> {
    let shown = world.resource::<Sessions>().shown().board_id();
    world
        .get_resource::<Solving>()
        .filter(|solving| solving.board == shown)
}

fn follow_board(world: &mut World) {
    let board = world.get_resource::<Solving>().map(|solving| solving.board);
    let sessions = world.resource::<Sessions>();
    let shown = sessions.shown().board().clone();
    if !sessions
        .iter()
        .any(|session| Some(session.board_id()) == board)
    {
        world.remove_resource::<Solving>();
    }
    let mut question = shown_solving(world).map(|solving| solving.question.clone());
    world
        .resource_mut::<Panels>()
        .set_open(SOLVE_PANEL, question.is_some());
    world.remove_resource::<Stencil>();
    match &mut question {
        Some(Question::Parent { child, .. }) => *child = shown,
        Some(Question::Cycle(puzzle)) => {
            puzzle.rule = shown.rule().clone();
            world.insert_resource(Stencil(puzzle.area));
        }
        None => {}
    }
    if let Some(question) = question {
        world.resource_mut::<Solving>().ask(question);
    }
}

fn keep_searching(solving: ResMut<Solving>, sessions: Res<Sessions>, mut jobs: ResMut<Background>) {
    let Solving {
        question, progress, ..
    } = solving.into_inner();
    if let Some(result) = progress.job.as_ref().and_then(Job::take_result) {
        progress.job = None;
        match result {
            Ok(turn) => progress.take(turn),
            Err(error) => progress.status = Status::Failed(error.to_string()),
        }
    }
    let (Status::Seeking(aim), None) = (&progress.status, &progress.job) else {
        return;
    };
    let (aim, question, solver) = (*aim, question.clone(), progress.solver.take());
    let work = async move {
        let mut solver = solver.map_or_else(|| question.solver(), Ok)?;
        let answer = within(TURN, solver.seek(aim)).await;
        let answer = answer.unwrap_or(Ok(Answer::Stopped))?;
        Ok(Turn {
            solver,
            aim,
            answer,
        })
    };
    progress.job = Some(jobs.start(sessions.shown().id(), Activity::Observing, work));
}
