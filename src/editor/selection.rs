//! Working on part of the board: the selection, and cells that float before they are placed.

use super::{Editor, Gesture};
use crate::board::{Board, BoardError, Document, Pattern, Soup};
use crate::engine::EngineError;
use crate::geometry::{Point, Rect, Turn};
use crate::rule::{Grid, Rule};

/// Cells under the pointer, on their way to the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Floating {
    /// The cell at the origin is the one under the pointer.
    pub pattern: Pattern,
    /// The rule that the cells came with, on the infinite plane.
    pub rule: Rule,
    /// Their generation, whose parity matters to some B0 rules.
    generation: u128,
    /// For a selection that is being moved, its rectangle, which moves with it.
    pub selection: Option<Rect>,
}

impl Floating {
    pub fn new(board: &Board) -> Self {
        Self {
            pattern: board.pattern().centered(),
            rule: board.rule().with_grid(Grid::default()),
            generation: board.generation(),
            selection: None,
        }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let selection = self.selection.map(|rect| rect.turned(turn));
        Self {
            pattern: self.pattern.turned(turn),
            selection,
            ..self.clone()
        }
    }

    /// The next phase.
    pub fn stepped(&self) -> Result<Self, EngineError> {
        let next =
            Board::new(self.pattern.clone(), self.rule.clone(), self.generation)?.advanced(1)?;
        Ok(Self {
            pattern: next.pattern().clone(),
            generation: next.generation(),
            ..self.clone()
        })
    }
}

impl Editor {
    pub fn selection(&self) -> Option<Rect> {
        self.state.selection
    }

    /// Selects the part of `rect` that is on the grid.
    pub fn select(&mut self, rect: Option<Rect>) {
        self.state.selection =
            rect.and_then(|rect| rect.intersection(self.board().rule().grid().rect()));
    }

    /// The selected cells, or with no selection the whole document.
    pub fn selected(&self) -> Document {
        let cropped = |rect: Rect| {
            self.board()
                .with_pattern(self.board().pattern().cropped(rect))
                .ok()
        };
        self.selection()
            .and_then(cropped)
            .map_or_else(|| self.document().clone(), Document::from)
    }

    /// Applies `change` to the cells and the selected rectangle, if there is one.
    pub fn edit_selection(
        &mut self,
        change: impl FnOnce(&Pattern, Rect) -> Pattern,
    ) -> Result<(), BoardError> {
        self.selection().map_or(Ok(()), |rect| {
            self.edit(change(self.board().pattern(), rect), None)
        })
    }

    /// Flips or rotates the selection about its middle, over whatever it lands on.
    pub fn turn_selection(&mut self, turn: Turn) -> Result<(), BoardError> {
        let Some(rect) = self.selection() else {
            return Ok(());
        };
        // Halving towards zero makes a turn and its opposite cancel exactly.
        let turned = rect.turned(turn);
        let corner = rect.corner()
            + Point::new(
                (rect.width - turned.width) / 2,
                (rect.height - turned.height) / 2,
            );
        let offset = corner - turned.corner();
        self.edit_selection(|cells, _| {
            cells
                .cleared(rect)
                .overlaid(&cells.cropped(rect).turned(turn).translated(offset))
        })?;
        self.select(Some(turned.translated(offset)));
        Ok(())
    }

    /// The soup that would fill the selection, if there is one.
    pub fn soup_for_selection(&self, like: Soup) -> Option<Soup> {
        let side = |cells: i128| u32::try_from(cells).unwrap_or(u32::MAX);
        self.selection().map(|rect| Soup {
            width: side(rect.width),
            height: side(rect.height),
            ..like
        })
    }

    /// Takes the selected cells off the board, held by the cell at `handle`.
    pub fn lift(&mut self, handle: Point) -> Option<Floating> {
        let (rect, board) = (self.selection()?, self.board().clone());
        self.edit(board.pattern().cleared(rect), Some(Gesture::Move))
            .ok()?;
        self.select(None);
        let pattern = board.pattern().cropped(rect).translated(-handle);
        Some(Floating {
            pattern,
            selection: Some(rect.translated(-handle)),
            ..Floating::new(&board)
        })
    }

    /// Lays floating cells over the board, with their origin at `at`.
    pub fn place(&mut self, floating: &Floating, at: Point) -> Result<(), BoardError> {
        let placed = floating
            .pattern
            .carried_over(&floating.rule, self.board().rule())
            .translated(at);
        if !placed.fits_in(Rect::UNIVERSE) {
            return Err(BoardError::CoordinateLimit);
        }
        self.edit(
            self.board().pattern().overlaid(&placed),
            floating.selection.map(|_| Gesture::Move),
        )?;
        self.select(floating.selection.map(|rect| rect.translated(at)));
        self.end_gesture();
        Ok(())
    }

    /// Sets these cells as part of a stroke. Those off the grid are passed over.
    pub fn paint(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        state: u8,
    ) -> Result<(), BoardError> {
        let board = self.board();
        let differs =
            |&point: &Point| board.rule().grid().contains(point) && board.state(point) != state;
        let stroke = Pattern::from_points(points.into_iter().filter(differs));
        if stroke.is_empty() {
            return Ok(());
        }
        self.edit(
            board
                .pattern()
                .without(&stroke)
                .overlaid(&stroke.painted(state)),
            Some(Gesture::Stroke),
        )
    }
}

/// The cells from `from` to `to`, each touching the last at a side or a corner.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs());
    let along =
        move |length: i128, step: i128| (2 * length * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from + Point::new(along(span.x, step), along(span.y, step)))
}
