//! Cells that hang on the pointer before they are placed: a paste, a stamp, or a lifted selection.

use super::Session;
use super::undo::Gesture;
use crate::board::{Board, BoardError, Pattern};
use crate::engine::EngineError;
use crate::geometry::{Point, Rect, Turn};
use crate::rule::{Grid, Rule};

#[derive(Clone, Debug, PartialEq)]
pub struct Floating {
    /// The cell at the origin is the one under the pointer.
    pub pattern: Pattern,
    /// The rule that the cells came with, on the infinite plane.
    pub rule: Rule,
    /// Their generation, whose parity matters to some B0 rules.
    generation: u128,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Paste,
    /// Stays on the pointer after it is placed.
    Stamp,
    /// Was lifted from the board, and takes its rectangle along.
    Selection(Rect),
}

impl Floating {
    pub fn paste(board: &Board) -> Self {
        Self {
            pattern: board.pattern().centered(),
            rule: board.rule().with_grid(Grid::default()),
            generation: board.generation(),
            kind: Kind::Paste,
        }
    }

    pub fn stamp(board: &Board) -> Self {
        Self {
            kind: Kind::Stamp,
            ..Self::paste(board)
        }
    }

    pub fn is_stamp(&self) -> bool {
        self.kind == Kind::Stamp
    }

    /// For a selection that is being moved, its rectangle.
    pub fn selection(&self) -> Option<Rect> {
        match self.kind {
            Kind::Selection(rect) => Some(rect),
            Kind::Paste | Kind::Stamp => None,
        }
    }

    /// The next phase.
    pub fn stepped(&self) -> Result<Self, EngineError> {
        let board = Board::new(self.pattern.clone(), self.rule.clone(), self.generation)?;
        let next = board.advanced(1)?;
        Ok(Self {
            pattern: next.pattern().clone(),
            generation: next.generation(),
            ..self.clone()
        })
    }

    fn turn(&mut self, turn: Turn) {
        self.pattern = self.pattern.turned(turn);
        if let Kind::Selection(rect) = &mut self.kind {
            *rect = rect.turned(turn);
        }
    }
}

impl Session {
    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    pub(super) fn is_moving_selection(&self) -> bool {
        self.floating().and_then(Floating::selection).is_some()
    }

    /// Hangs cells on the pointer, in place of any that are there.
    pub fn float(&mut self, floating: Floating) {
        self.drop_floating();
        self.floating = Some(floating);
    }

    /// Exchanges the floating cells for a later phase, if they are still those of `before`.
    pub fn replace_floating(&mut self, before: &Floating, after: Floating) {
        if let Some(floating) = &mut self.floating
            && floating.pattern.is_same(&before.pattern)
        {
            *floating = after;
        }
    }

    /// Takes the selected cells off the board, held by the cell at `handle`.
    pub fn lift_selection(&mut self, handle: Point) -> Result<(), BoardError> {
        self.drop_floating();
        let Some(rect) = self.selection() else {
            return Ok(());
        };
        let board = self.board().clone();
        self.edit(board.pattern().cleared(rect), Some(Gesture::Move))?;
        self.set_selection(None);
        self.floating = Some(Floating {
            pattern: board.pattern().cropped(rect).translated(-handle),
            kind: Kind::Selection(rect.translated(-handle)),
            ..Floating::paste(&board)
        });
        Ok(())
    }

    /// Flips or rotates the floating cells, or if there are none the selection.
    pub fn turn(&mut self, turn: Turn) -> Result<(), BoardError> {
        match &mut self.floating {
            Some(floating) => floating.turn(turn),
            None => self.turn_selection(turn)?,
        }
        Ok(())
    }

    /// Lays the floating cells over the board, with their origin at `at`.
    pub fn place(&mut self, at: Point) -> Result<(), BoardError> {
        let Some(floating) = self.floating.clone() else {
            return Ok(());
        };
        if let Err(error) = self.lay_down(&floating, at) {
            self.put_back_selection();
            return Err(error);
        }
        if !floating.is_stamp() {
            self.floating = None;
        }
        Ok(())
    }

    fn lay_down(&mut self, floating: &Floating, at: Point) -> Result<(), BoardError> {
        let cells = floating
            .pattern
            .carried_over(&floating.rule, self.board().rule());
        let placed = cells.translated(at);
        if !placed.fits_in(Rect::UNIVERSE) {
            return Err(BoardError::CoordinateLimit);
        }
        let gesture = self.is_moving_selection().then_some(Gesture::Move);
        self.edit(self.board().pattern().overlaid(&placed), gesture)?;
        self.set_selection(floating.selection().map(|rect| rect.translated(at)));
        self.history.end_gesture();
        Ok(())
    }

    /// Lets go of the floating cells. A selection that was being moved returns to where it was.
    pub fn drop_floating(&mut self) {
        self.floating = None;
        self.history.cancel_gesture(Gesture::Move, &mut self.state);
    }

    /// Ends a move that something else interrupts, so that its cells are never lost.
    pub fn put_back_selection(&mut self) {
        if self.is_moving_selection() {
            self.drop_floating();
        }
    }
}
