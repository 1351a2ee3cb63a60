//! [`Runner`], the library's way to use an engine.

use super::stop::MIN_ADVANCE_TIME;
use super::{Engine, EngineError, EngineKind, Resources, Stop, new_engine};
use crate::board::Board;

/// An engine that is kept between steps, with all that it has learnt about the pattern.
///
/// ```
/// use petri_life::{Document, Runner};
///
/// let mut runner = Runner::new(&Document::built_in("r-pentomino")?.board)?;
/// let mut populations = Vec::new();
/// for _ in 0..3 {
///     runner.advance(1)?;
///     populations.extend(runner.board()?.population().to_u128());
/// }
/// assert_eq!(populations, [6, 7, 9]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Runner {
    engine: Box<dyn Engine>,
    /// A board that the engine refused. Until one loads, the engine holds nothing of use.
    refused: Option<Board>,
}

impl Runner {
    /// Starts from `board`, on whichever engine proves fastest, with the default [`Resources`].
    ///
    /// # Errors
    ///
    /// If there is too little memory for the board.
    pub fn new(board: &Board) -> Result<Self, EngineError> {
        Self::with_engine(board, EngineKind::Auto, Resources::default())
    }

    /// Starts from `board`, on this engine, with so many threads and so much memory.
    ///
    /// ```
    /// use petri_life::{Board, EngineKind, Resources, Runner};
    ///
    /// let resources = Resources { threads: 1, memory: 256 << 20 };
    /// let runner = Runner::with_engine(&Board::default(), EngineKind::HashLife, resources)?;
    /// assert_eq!(runner.engine(), EngineKind::HashLife);
    /// # Ok::<(), petri_life::EngineError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the engine cannot run the board's rule, or has too little memory. [`EngineKind::Cells`]
    /// is always refused, since it needs a Bevy app.
    pub fn with_engine(
        board: &Board,
        kind: EngineKind,
        resources: Resources,
    ) -> Result<Self, EngineError> {
        let resources = Resources {
            threads: Resources::usable_threads(resources.threads),
            ..resources
        };
        Self::on(new_engine(kind, resources)?, board)
    }

    pub(crate) fn on(mut engine: Box<dyn Engine>, board: &Board) -> Result<Self, EngineError> {
        engine.load(board)?;
        Ok(Self {
            engine,
            refused: None,
        })
    }

    /// Goes on from another board. The engine keeps its caches, unless the rule differs.
    ///
    /// ```
    /// # use petri_life::{Board, Document, Runner};
    /// let mut runner = Runner::new(&Board::default())?;
    /// runner.load(&Document::built_in("diehard")?.board)?;
    /// runner.advance(130)?;
    /// assert_eq!(runner.board()?.bounds(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::with_engine`]. The runner then holds the new board all the same, and tries it
    /// again when it is next advanced.
    pub fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        let outcome = self.engine.load(board);
        self.refused = outcome.is_err().then(|| board.clone());
        outcome
    }

    /// Advances by exactly so many generations.
    ///
    /// # Errors
    ///
    /// If memory runs out, or the generation or a coordinate passes its limit. The runner then
    /// stands at some whole generation on the way.
    pub fn advance(&mut self, generations: u128) -> Result<(), EngineError> {
        self.advance_to(self.target(generations)?, &Stop::default())?;
        Ok(())
    }

    /// Advances until it is at `generation` or `stop` falls due, and says whether it got there.
    /// Another call carries on with no work lost, so a loop can show progress.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use petri_life::{Document, Runner, Stop};
    /// let mut runner = Runner::new(&Document::built_in("acorn")?.board)?;
    /// let cancel = Stop::default(); // Another thread may call `request` on a clone of this.
    /// while !runner.advance_to(5206, &cancel.within(Duration::from_millis(100)))? {
    ///     if cancel.is_requested() {
    ///         break;
    ///     }
    ///     println!("at generation {}", runner.generation());
    /// }
    /// assert_eq!(runner.board()?.population().to_u128(), Some(633));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::advance`], or if the runner is past that generation.
    pub fn advance_to(&mut self, generation: u128, stop: &Stop) -> Result<bool, EngineError> {
        let present = self.generation();
        let Some(remaining) = generation.checked_sub(present) else {
            return Err(EngineError::AlreadyPast {
                wanted: generation,
                present,
            });
        };
        if let Some(board) = self.refused.take() {
            self.load(&board)?;
        }
        if remaining > 0 && !stop.is_requested() {
            let stop = stop.at_least(MIN_ADVANCE_TIME);
            self.engine.advance(remaining, &stop)?;
        }
        Ok(self.generation() == generation)
    }

    /// The generation that advancing by `generations` would reach.
    pub(crate) fn target(&self, generations: u128) -> Result<u128, EngineError> {
        let target = self.generation().checked_add(generations);
        target.ok_or(EngineError::GenerationLimit)
    }

    /// The generation that it has reached. Unlike [`Self::board`], this takes no time.
    pub fn generation(&self) -> u128 {
        match &self.refused {
            Some(board) => board.generation(),
            None => self.engine.generation(),
        }
    }

    /// The board as it is now.
    ///
    /// # Errors
    ///
    /// If there is too little memory for it, or it has grown past the coordinate limit.
    pub fn board(&mut self) -> Result<Board, EngineError> {
        match &self.refused {
            Some(board) => Ok(board.clone()),
            None => self.engine.board(),
        }
    }

    /// The engine that is at work, so never [`EngineKind::Auto`].
    pub fn engine(&self) -> EngineKind {
        self.engine.kind()
    }

    /// Sentences about trouble that it got round since the last call, such as a want of memory.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.engine.take_warnings()
    }
}

impl std::fmt::Debug for Runner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runner")
            .field("engine", &self.engine())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}

impl Board {
    /// The board `generations` later, on whichever engine proves fastest. For many steps, a
    /// [`Runner`] is faster.
    ///
    /// It may use every core. All calls at one time share a quarter of the machine's memory, or of
    /// what `ulimit` and the process's cgroup allow.
    ///
    /// ```
    /// use petri_life::{Board, Point, Rule};
    ///
    /// let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (Point::new(x, y), 1));
    /// let later = Board::from_cells(glider, Rule::default())?.advanced(1 << 100)?;
    /// assert_eq!(later.bounds().map(|bounds| bounds.x), Some(1 << 98));
    /// # Ok::<(), petri_life::EngineError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If memory runs out, or the generation or a coordinate passes its limit.
    pub fn advanced(&self, generations: u128) -> Result<Self, EngineError> {
        let mut runner = Runner::new(self)?;
        runner.advance(generations)?;
        runner.board()
    }
}
