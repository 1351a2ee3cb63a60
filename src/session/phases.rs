//! Stepping a part of the board alone, to set the timing of a reaction. The generation stays.
//!
//! The step itself may be slow, so it is taken apart from the session: ask for the [`Part`]'s board,
//! advance or rewind it, and hand that back.

use super::Session;
use super::floating::Floating;
use super::piece::Piece;
use super::undo::Gesture;
use crate::board::{Board, BoardError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Floating,
    Selection,
    OutsideSelection,
}

impl Session {
    /// The floating cells, or if there are none the selection.
    pub fn part_in_hand(&self) -> Part {
        if self.floating.is_some() {
            Part::Floating
        } else {
            Part::Selection
        }
    }

    /// The part as a board of its own, if there is such a part.
    pub fn part(&self, part: Part) -> Result<Option<Board>, BoardError> {
        match part {
            Part::Floating => self.floating().map(Floating::board).transpose(),
            Part::Selection => Ok(self.piece()?.map(|piece| piece.cells)),
            Part::OutsideSelection => Ok(self.piece()?.map(|piece| piece.rest)),
        }
    }

    /// Exchanges a part for another phase of it, if it is still `before`. A series of these is undone
    /// as one.
    pub fn replace_part(
        &mut self,
        part: Part,
        before: &Board,
        after: Board,
    ) -> Result<(), BoardError> {
        if self.part(part)?.as_ref() != Some(before) {
            return Ok(());
        }
        if let (Part::Floating, Some(floating)) = (part, &mut self.floating) {
            floating.set_phase(&after);
        } else if let Some(piece) = self.piece()? {
            let stepped = if part == Part::Selection {
                piece.with_phase(after)
            } else {
                Piece {
                    rest: after,
                    ..piece
                }
            };
            self.lay(stepped, Some(Gesture::PartSteps))?;
        }
        Ok(())
    }
}
