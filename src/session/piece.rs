//! Selected cells as a piece that lies on the rest of the board.
//!
//! While a piece stays selected, what is under it is remembered. So a glider can be nudged right
//! across a block, and neither is harmed.

use crate::board::{Board, BoardError, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::lattice::Lattice;

/// How pasted cells combine with those of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub const ALL: [Self; 4] = [Self::Or, Self::Copy, Self::Xor, Self::And];

    pub fn label(self) -> &'static str {
        match self {
            Self::Or => "Or",
            Self::Copy => "Copy",
            Self::Xor => "Xor",
            Self::And => "And",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Or => "The cells are added to the board's",
            Self::Copy => "The cells replace all that is in their rectangle",
            Self::Xor => "Where the paste and the board both have a cell, none is left",
            Self::And => "In its rectangle, only the cells that the paste also has are left",
        }
    }

    pub fn next(self) -> Self {
        match self {
            Self::Or => Self::Copy,
            Self::Copy => Self::Xor,
            Self::Xor => Self::And,
            Self::And => Self::Or,
        }
    }
}

#[derive(Clone)]
pub struct Piece {
    /// These two are under the board's rule. Each counts the steps that it has taken alone as
    /// generations, since their parity matters to some B0 rules.
    pub cells: Board,
    pub rest: Board,
    /// It holds all the cells.
    pub rect: Rect,
    pub mode: PasteMode,
}

impl Piece {
    /// All that is in `rect`.
    pub fn cut_from(board: &Board, rect: Rect) -> Self {
        Self {
            cells: board.cropped(rect),
            rest: board.cleared(rect),
            rect,
            mode: PasteMode::Or,
        }
    }

    /// The piece and the rest together.
    pub fn whole(&self) -> Result<Pattern, BoardError> {
        let Self { cells, rest, .. } = self;
        let whole = match self.mode {
            PasteMode::Or => rest.union(cells)?,
            PasteMode::Copy => rest.cleared(self.rect).union(cells)?,
            PasteMode::Xor => rest.symmetric_difference(cells)?,
            PasteMode::And => rest.cleared(self.rect).union(&rest.intersection(cells)?)?,
        };
        Ok(whole.pattern().clone())
    }

    pub fn translated(self, offset: Point) -> Result<Self, BoardError> {
        Ok(Self {
            cells: self.cells.translated(offset)?,
            rect: self.rect.translated(offset),
            ..self
        })
    }

    /// Flipped or rotated about the middle of its rectangle, as it looks on the lattice.
    pub fn turned(self, turn: Turn, lattice: Lattice) -> Result<Self, BoardError> {
        if lattice != Lattice::Square {
            return self.turned_cell_by_cell(turn, lattice);
        }
        // Halving towards zero makes a turn and its opposite cancel exactly.
        let rect = self.rect.turned(turn);
        let inset = Point::new(
            (self.rect.width - rect.width) / 2,
            (self.rect.height - rect.height) / 2,
        );
        let offset = self.rect.corner() + inset - rect.corner();
        let turned = self.cells.pattern().turned(turn).translated(offset);
        Ok(Self {
            cells: self.cells.with_pattern(turned)?,
            rect: rect.translated(offset),
            ..self
        })
    }

    /// Its rectangle keeps its middle, and is fitted to the cells.
    fn turned_cell_by_cell(self, turn: Turn, lattice: Lattice) -> Result<Self, BoardError> {
        let pivot = self.rect.center();
        let turned = self.cells.pattern().turned_on(lattice, turn, pivot)?;
        let mut rect = self.rect;
        if let Some(bounds) = turned.bounds() {
            let opposite = |corner: Point| pivot + (pivot - corner);
            rect = bounds.union(Rect::spanning(
                opposite(bounds.corner()),
                opposite(bounds.last()),
            ));
        }
        Ok(Self {
            cells: self.cells.with_pattern(turned)?,
            rect,
            ..self
        })
    }

    /// With its cells in another phase. A rectangle that fitted them goes on fitting, and any other
    /// grows if it has to.
    pub fn with_phase(self, cells: Board) -> Self {
        let rect = match cells.bounds() {
            Some(bounds) if self.cells.bounds() == Some(self.rect) => bounds,
            Some(bounds) => self.rect.union(bounds),
            None => self.rect,
        };
        Self {
            cells,
            rect,
            ..self
        }
    }
}

/// A piece, and the board that it is part of. It says nothing about any other board.
#[derive(Clone)]
pub struct LaidPiece {
    pub piece: Piece,
    pub board: Board,
}
