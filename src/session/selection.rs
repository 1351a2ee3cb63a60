//! Choosing cells, and moving them as one [`Piece`].

use anyhow::bail;

use super::Session;
use super::piece::{LaidPiece, PasteMode, Piece};
use super::undo::Gesture;
use crate::board::{Board, BoardError, Document, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::lattice::Lattice;

impl Session {
    /// Selects the part of `rect` that is on the grid.
    pub fn select(&mut self, rect: Option<Rect>) {
        self.put_back_selection();
        self.history.end_gestures_on_selection();
        self.state.piece = None;
        self.set_selection(rect);
    }

    pub(super) fn set_selection(&mut self, rect: Option<Rect>) {
        let grid = self.board().rule().grid().rect();
        self.state.selection = rect.and_then(|rect| rect.intersection(grid));
    }

    /// Selects some of the board's cells, or nothing if there are none. No others move with them.
    pub fn select_object(&mut self, cells: Pattern) -> anyhow::Result<()> {
        self.select(None);
        let board = self.board();
        if let Some(rect) = cells.bounds() {
            self.hold(Piece {
                rest: board.with_pattern(board.pattern().without(&cells))?,
                cells: board.with_pattern(cells)?,
                rect,
                mode: PasteMode::Or,
            });
        }
        Ok(())
    }

    /// Makes the selection as small as its cells allow.
    pub fn shrink_selection(&mut self) -> anyhow::Result<()> {
        self.put_back_selection();
        let Some(piece) = self.piece()? else {
            return Ok(());
        };
        let Some(rect) = piece.cells.bounds() else {
            bail!("the selection holds no cells to shrink to.");
        };
        match piece.mode {
            PasteMode::Or | PasteMode::Xor => self.hold(Piece { rect, ..piece }),
            // What these hide depends on their rectangle.
            PasteMode::Copy | PasteMode::And => self.select(Some(rect)),
        }
        Ok(())
    }

    /// The selected cells, or with no selection the whole document.
    pub fn selected(&self) -> Result<Document, BoardError> {
        let Some(rect) = self.selection() else {
            return Ok(self.document().clone());
        };
        Ok(self.board().cropped(rect).into())
    }

    /// Applies `change` to the cells and the selected rectangle, if there is one.
    pub fn edit_selection(
        &mut self,
        change: impl FnOnce(&Pattern, Rect) -> Pattern,
    ) -> Result<(), BoardError> {
        self.put_back_selection();
        match self.selection() {
            Some(rect) => self.edit(change(self.board().pattern(), rect), None),
            None => Ok(()),
        }
    }

    /// A series of these is undone as one.
    pub(super) fn nudge_selection(&mut self, offset: Point) -> Result<(), BoardError> {
        let Some(piece) = self.piece()? else {
            return Ok(());
        };
        let moved = piece.translated(offset)?;
        if moved.cells.pattern().is_empty() {
            // An empty frame that moves is no edit.
            self.select(Some(moved.rect));
            self.hold(Piece {
                rest: self.board().clone(),
                mode: PasteMode::Or,
                ..moved
            });
            return Ok(());
        }
        self.lay(moved, Some(Gesture::Nudges))
    }

    pub(super) fn turn_selection(
        &mut self,
        turn: Turn,
        lattice: Lattice,
    ) -> Result<(), BoardError> {
        match self.piece()? {
            Some(piece) => self.lay(piece.turned(turn, lattice)?, None),
            None => Ok(()),
        }
    }

    /// The selected cells and the board under them, if they were put or picked there as one piece.
    pub fn laid_piece(&self) -> Option<(&Board, &Board)> {
        let LaidPiece { piece, board } = self.state.piece.as_ref()?;
        let is_current = self.selection().is_some() && board.is_same(self.board());
        is_current.then_some((&piece.cells, &piece.rest))
    }

    /// Makes the board `rest` with `cells` on it, and selects those.
    pub fn lay_on(&mut self, rest: Board, cells: Board) -> Result<(), BoardError> {
        self.drop_floating();
        let Some(rect) = cells.bounds() else {
            return Ok(());
        };
        let mode = PasteMode::Or;
        self.lay(
            Piece {
                cells,
                rest,
                rect,
                mode,
            },
            None,
        )
    }

    /// The selection as a piece: the one that was last laid or picked, if the board is as it was
    /// then, and otherwise all that is in its rectangle.
    pub(super) fn piece(&self) -> Result<Option<Piece>, BoardError> {
        let Some(rect) = self.selection() else {
            return Ok(None);
        };
        match &self.state.piece {
            Some(laid) if laid.board.is_same(self.board()) => Ok(Some(laid.piece.clone())),
            _ => Ok(Some(Piece::cut_from(self.board(), rect))),
        }
    }

    /// Makes the board this piece on its rest, with the piece selected.
    pub(super) fn lay(&mut self, piece: Piece, gesture: Option<Gesture>) -> Result<(), BoardError> {
        self.edit(piece.whole()?, gesture)?;
        self.hold(piece);
        Ok(())
    }

    /// Selects a piece that is part of the board already.
    fn hold(&mut self, piece: Piece) {
        self.set_selection(Some(piece.rect));
        self.state.piece = Some(LaidPiece {
            piece,
            board: self.board().clone(),
        });
    }
}
