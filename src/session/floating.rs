//! Cells that hover over the board before they are placed: a paste, a stamp, or a lifted selection.
//!
//! They follow the pointer until the first nudge, which pins them, so that no tremor of the mouse can
//! spoil an exact place. A finger has no pointer to follow, so it pins them too.

use super::Session;
use super::piece::{PasteMode, Piece};
use super::undo::Gesture;
use crate::board::{Board, BoardError, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::lattice::Lattice;
use crate::rule::Rule;

#[derive(Clone, Debug, PartialEq)]
pub struct Floating {
    /// The cell at the origin is the one under the pointer.
    pub pattern: Pattern,
    /// The rule that the cells came with, on the infinite plane.
    pub rule: Rule,
    /// Their generation, whose parity matters to some B0 rules.
    generation: u128,
    /// That of the board under them. Their own origin goes only to cells that are like this one.
    lattice_origin: Point,
    kind: Kind,
    position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Paste,
    /// Stays on the pointer after it is placed.
    Stamp,
    /// Was lifted from the board, and takes its rectangle along.
    Selection(Rect),
}

/// Where on the board the origin of the floating cells is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Position {
    /// The pointer has not been over the board yet.
    Nowhere,
    Following(Point),
    Pinned(Point),
    /// A stamp has just been placed here, and the pointer has not moved on.
    Stamped(Point),
}

impl Floating {
    pub fn paste(board: &Board) -> Self {
        let center = board.bounds().map(Rect::center).unwrap_or_default();
        let lattice_origin = board.rule().lattice_origin();
        Self {
            pattern: board.pattern().translated(-nearest_like(
                lattice_origin,
                center,
                board.rule(),
            )),
            lattice_origin,
            rule: board.rule().on_plane(),
            generation: board.generation(),
            kind: Kind::Paste,
            position: Position::Nowhere,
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

    /// Whether it is the next copy of a stamp, which the user has not yet taken anywhere.
    pub fn has_just_stamped(&self) -> bool {
        matches!(self.position, Position::Stamped(_))
    }

    /// Whether it is a selection that is being moved.
    pub fn is_selection(&self) -> bool {
        matches!(self.kind, Kind::Selection(_))
    }

    /// Its rectangle, relative to its origin.
    pub fn rect(&self) -> Option<Rect> {
        match self.kind {
            Kind::Selection(rect) => Some(rect),
            Kind::Paste | Kind::Stamp => self.pattern.bounds(),
        }
    }

    /// The cell of the board that its origin is over.
    pub fn at(&self) -> Option<Point> {
        match self.position {
            Position::Nowhere => None,
            Position::Following(at) | Position::Pinned(at) | Position::Stamped(at) => {
                Some(nearest_like(self.lattice_origin, at, &self.rule))
            }
        }
    }

    /// Where it is, if a nudge has taken it off the pointer.
    pub fn pinned_at(&self) -> Option<Point> {
        self.at()
            .filter(|_| matches!(self.position, Position::Pinned(_)))
    }

    /// What laying it on `board` would make, if it is over the board and is not empty.
    pub(super) fn piece_on(
        &self,
        board: &Board,
        mode: PasteMode,
    ) -> Result<Option<Piece>, BoardError> {
        let (Some(at), Some(rect)) = (self.at(), self.rect()) else {
            return Ok(None);
        };
        let cells = self.pattern.carried_over(&self.rule, board.rule());
        Ok(Some(Piece {
            cells: board.with_pattern(cells.translated(at))?,
            rest: board.clone(),
            rect: rect.translated(at),
            mode: if self.is_selection() {
                PasteMode::Or
            } else {
                mode
            },
        }))
    }

    /// The cells alone, under their own rule.
    pub fn board(&self) -> Result<Board, BoardError> {
        Board::new(self.pattern.clone(), self.rule.clone(), self.generation)
    }

    pub(super) fn set_phase(&mut self, phase: &Board) {
        self.pattern = phase.pattern().clone();
        self.generation = phase.generation();
        if let (Kind::Selection(rect), Some(bounds)) = (&mut self.kind, phase.bounds()) {
            *rect = rect.union(bounds);
        }
    }

    /// `lattice` is that of the board.
    fn turn(&mut self, turn: Turn, lattice: Lattice) -> Result<(), BoardError> {
        let lattice = lattice.seen_from(self.lattice_origin);
        self.pattern = self.pattern.turned_on(lattice, turn, Point::default())?;
        if let Kind::Selection(rect) = &mut self.kind {
            *rect = match lattice {
                Lattice::Square => rect.turned(turn),
                _ => self.pattern.bounds().unwrap_or(*rect),
            };
        }
        Ok(())
    }
}

/// The cell at or beside `wanted` to which a move from `origin` keeps a pattern's future.
fn nearest_like(origin: Point, wanted: Point, rule: &Rule) -> Point {
    origin + rule.nearest_move(wanted - origin)
}

impl Session {
    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    pub fn is_moving_selection(&self) -> bool {
        self.floating().is_some_and(Floating::is_selection)
    }

    /// Hangs cells on the pointer, in place of any that are there.
    pub fn float(&mut self, floating: Floating) {
        self.drop_floating();
        self.floating = Some(Floating {
            lattice_origin: self.board().rule().lattice_origin(),
            ..floating
        });
    }

    /// Has the floating cells follow the pointer to this cell, unless they are pinned.
    pub fn hover(&mut self, cell: Point) {
        if let Some(floating) = &mut self.floating
            && floating.pinned_at().is_none()
            && floating.position != Position::Stamped(cell)
        {
            floating.position = Position::Following(cell);
        }
    }

    /// Takes the floating cells off the pointer, and holds them over this cell.
    pub fn pin(&mut self, cell: Point) {
        if let Some(floating) = &mut self.floating {
            floating.position = Position::Pinned(cell);
        }
    }

    /// Takes the selected cells off the board, held by the cell at `handle`.
    pub fn lift_selection(&mut self, handle: Point) -> Result<(), BoardError> {
        self.drop_floating();
        let Some(piece) = self.piece()? else {
            return Ok(());
        };
        let rule = self.board().rule();
        let handle = nearest_like(rule.lattice_origin(), handle, rule);
        self.edit(piece.rest.pattern().clone(), Some(Gesture::Move))?;
        self.set_selection(None);
        self.floating = Some(Floating {
            pattern: piece.cells.pattern().translated(-handle),
            kind: Kind::Selection(piece.rect.translated(-handle)),
            position: Position::Following(handle),
            ..Floating::paste(&piece.cells)
        });
        Ok(())
    }

    /// Moves the floating cells, or if there are none the selection.
    pub fn nudge(&mut self, offset: Point) -> Result<(), BoardError> {
        let offset = self.board().rule().nearest_move(offset);
        let Some(floating) = &mut self.floating else {
            return self.nudge_selection(offset);
        };
        let from = floating.at().unwrap_or(self.camera.view.center);
        floating.position = Position::Pinned(from + offset);
        Ok(())
    }

    /// Flips or rotates the floating cells, or if there are none the selection.
    /// They turn as they are seen, so hexagons and triangles turn by sixths.
    pub fn turn(&mut self, turn: Turn) -> Result<(), BoardError> {
        let lattice = self.camera.view.lattice;
        match &mut self.floating {
            Some(floating) => floating.turn(turn, lattice),
            None => self.turn_selection(turn, lattice),
        }
    }

    /// Lays the floating cells on the board and selects them: where they are pinned, or else with
    /// their origin at `pointer`.
    pub fn place(&mut self, pointer: Point) -> Result<(), BoardError> {
        self.hover(pointer);
        let Some(floating) = self.floating.clone() else {
            return Ok(());
        };
        if let Err(error) = self.lay_floating(&floating) {
            self.put_back_selection();
            return Err(error);
        }
        self.floating = floating.is_stamp().then_some(Floating {
            position: match floating.position {
                Position::Pinned(_) => Position::Nowhere,
                _ => Position::Stamped(pointer),
            },
            ..floating
        });
        Ok(())
    }

    /// Makes the board what it looks like, before it is saved or shared: a selection that is being
    /// moved goes back, and cells that have been pinned in their place land there.
    pub fn finish_placing(&mut self) -> Result<(), BoardError> {
        self.put_back_selection();
        match self.floating().and_then(Floating::pinned_at) {
            Some(at) => self.place(at),
            None => Ok(()),
        }
    }

    fn lay_floating(&mut self, floating: &Floating) -> Result<(), BoardError> {
        if let Some(piece) = floating.piece_on(self.board(), self.paste_mode)? {
            self.lay(piece, floating.is_selection().then_some(Gesture::Move))?;
        }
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
