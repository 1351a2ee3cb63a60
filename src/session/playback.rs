//! What the user wants of time: to pause, to run, or to go to a generation.

use anyhow::ensure;

use super::Session;
use crate::board::{Board, grouped};
use crate::engine::{self, EngineError, EngineKind};

/// The most live cells that get sprites when the user asks for them.
pub const MAX_SPRITE_POPULATION: u64 = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Playback {
    #[default]
    Paused,
    Running,
    /// Forwards or backwards, and then to pause.
    GoingTo {
        generation: u128,
        /// Whether the user got here by steps, a series of which is undone as one.
        by_steps: bool,
    },
}

impl Playback {
    pub fn goal(self) -> Option<u128> {
        match self {
            Self::GoingTo { generation, .. } => Some(generation),
            Self::Paused | Self::Running => None,
        }
    }
}

/// Refuses an engine that cannot run this board in a window.
pub fn check_engine(choice: EngineKind, board: &Board) -> anyhow::Result<()> {
    ensure!(
        choice != EngineKind::Cells || board.pattern().count() <= MAX_SPRITE_POPULATION,
        "the cells engine shows at most {} live cells",
        grouped(MAX_SPRITE_POPULATION)
    );
    Ok(engine::check(choice, board.rule())?)
}

impl Session {
    pub fn playback(&self) -> Playback {
        self.playback
    }

    pub fn is_running(&self) -> bool {
        self.playback == Playback::Running
    }

    pub fn run(&mut self) {
        self.put_back_selection();
        self.history.end_gesture();
        self.playback = Playback::Running;
    }

    /// Ends a run or a jump where the board is now.
    pub fn pause(&mut self) {
        self.playback = Playback::Paused;
    }

    pub fn step(&mut self) -> Result<(), EngineError> {
        self.step_by(1)
    }

    pub fn step_back(&mut self) {
        self.step_back_by(1);
    }

    pub fn step_by(&mut self, generations: u128) -> Result<(), EngineError> {
        let next = self
            .heading()
            .checked_add(generations)
            .ok_or(EngineError::GenerationLimit)?;
        self.head_for(next, true);
        Ok(())
    }

    /// It stops at the first generation.
    pub fn step_back_by(&mut self, generations: u128) {
        self.head_for(self.heading().saturating_sub(generations), true);
    }

    /// A jump that is an undo step of its own.
    pub fn go_to(&mut self, generation: u128) -> anyhow::Result<()> {
        let start = *self.span().start();
        ensure!(
            generation >= start,
            "this board starts at generation {}, and has no past before it",
            grouped(start)
        );
        self.head_for(generation, false);
        self.history.end_gesture();
        Ok(())
    }

    /// Like [`Self::go_to`], but a series of these is undone as one.
    pub fn scrub_to(&mut self, generation: u128) {
        self.head_for(generation, false);
    }

    /// The generation that the board is at or on its way to. So key presses that outrun the engine
    /// add up.
    pub fn heading(&self) -> u128 {
        self.playback.goal().unwrap_or(self.board().generation())
    }

    fn head_for(&mut self, generation: u128, by_steps: bool) {
        self.put_back_selection();
        let generation = generation.max(*self.span().start());
        self.playback = Playback::GoingTo {
            generation,
            by_steps,
        };
    }

    pub fn engine_choice(&self) -> EngineKind {
        self.engine_choice
    }

    pub fn choose_engine(&mut self, choice: EngineKind) -> anyhow::Result<()> {
        check_engine(choice, self.board())?;
        self.engine_choice = choice;
        Ok(())
    }

    /// Returns to `auto` if the board has outgrown the chosen engine, and gives the reason.
    pub fn drop_unsuitable_engine(&mut self) -> Option<anyhow::Error> {
        let reason = check_engine(self.engine_choice, self.board()).err()?;
        self.engine_choice = EngineKind::Auto;
        Some(reason)
    }
}
