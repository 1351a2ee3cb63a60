//! Changing the cells and the rule: strokes, and work on the selection.

use std::sync::Arc;

use super::Session;
use super::playback::Playback;
use super::undo::Gesture;
use crate::board::{Board, BoardError, Document, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::rule::Rule;

/// A longer piece of a stroke can only be the view jumping under the pointer.
const LONGEST_LINE: i128 = 1 << 18;

#[derive(Clone, Copy)]
pub struct Stroke {
    last: Point,
    state: u8,
}

/// Keeps a running session at its generation for as long as it exists.
pub struct ClockHold {
    _count: Arc<()>,
}

impl Session {
    /// For an edit that is being prepared in the background.
    pub fn hold_clock(&self) -> ClockHold {
        ClockHold {
            _count: Arc::clone(&self.holds),
        }
    }

    /// Whether time waits for an edit.
    pub(super) fn is_held(&self) -> bool {
        self.stroke.is_some() || self.is_moving_selection() || Arc::strong_count(&self.holds) > 1
    }

    /// Replaces the cells at this generation, and drops the timeline's future.
    pub(super) fn edit(
        &mut self,
        pattern: Pattern,
        gesture: Option<Gesture>,
    ) -> Result<(), BoardError> {
        let board = self.board().with_pattern(pattern)?;
        self.replace_board(board, gesture);
        self.state.edited = true;
        Ok(())
    }

    fn replace_board(&mut self, board: Board, gesture: Option<Gesture>) {
        self.history.remember(&self.state, gesture);
        self.state.timeline.record_edit(board.clone());
        self.state.document.board = board;
        if self.playback != Playback::Running {
            self.playback = Playback::Paused;
        }
    }

    /// Changes the rule or the grid. A pattern that is off a new grid moves to its middle, if it
    /// fits there; nothing is ever cut off.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), BoardError> {
        self.put_back_selection();
        let before = self.board();
        if rule == *before.rule() {
            return Ok(());
        }
        let changes_grid = rule.grid() != before.rule().grid();
        let mut pattern = before.pattern().carried_over(before.rule(), &rule);
        let is_off_grid = !pattern.fits_in(rule.grid().rect());
        if is_off_grid {
            pattern = pattern.centered();
        }
        let board = Board::new(pattern, rule, before.generation())?;

        self.replace_board(board, None);
        if is_off_grid {
            self.state.selection = None;
        }
        if changes_grid {
            self.fit_view();
        }
        Ok(())
    }

    /// Starts to draw in `state`, or to erase if the cell is already in that state.
    pub fn begin_stroke(&mut self, point: Point, state: u8) -> Result<(), BoardError> {
        self.put_back_selection();
        self.history.end_gesture();
        let erases = self.board().state(point) == state;
        self.stroke = Some(Stroke {
            last: point,
            state: if erases { 0 } else { state },
        });
        self.continue_stroke(point)
    }

    /// Draws a line on from the stroke's last cell. Cells off the grid are passed over.
    pub fn continue_stroke(&mut self, to: Point) -> Result<(), BoardError> {
        let Some(Stroke { last, state }) = self.stroke else {
            return Ok(());
        };
        self.stroke = Some(Stroke { last: to, state });
        let is_near = Rect::centered(2 * LONGEST_LINE, 2 * LONGEST_LINE).contains(to - last);
        let from = if is_near { last } else { to };

        let board = self.board();
        let differs =
            |&point: &Point| board.rule().grid().contains(point) && board.state(point) != state;
        let changed = Pattern::from_points(line(from, to).filter(differs));
        if changed.is_empty() {
            return Ok(());
        }
        let drawn = board
            .pattern()
            .without(&changed)
            .overlaid(&changed.painted(state));
        self.edit(drawn, Some(Gesture::Stroke))
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
        self.history.end_gesture();
    }

    /// Selects the part of `rect` that is on the grid.
    pub fn select(&mut self, rect: Option<Rect>) {
        self.put_back_selection();
        self.set_selection(rect);
    }

    pub(super) fn set_selection(&mut self, rect: Option<Rect>) {
        let grid = self.board().rule().grid().rect();
        self.state.selection = rect.and_then(|rect| rect.intersection(grid));
    }

    /// The selected cells, or with no selection the whole document.
    pub fn selected(&self) -> Result<Document, BoardError> {
        let Some(rect) = self.selection() else {
            return Ok(self.document().clone());
        };
        let cells = self.board().pattern().cropped(rect);
        Ok(self.board().with_pattern(cells)?.into())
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

    /// Replaces whatever is in `rect` with `cells`.
    pub fn fill(&mut self, rect: Rect, cells: &Pattern) -> Result<(), BoardError> {
        self.put_back_selection();
        let filled = self.board().pattern().cleared(rect).overlaid(cells);
        self.edit(filled, None)
    }

    /// Flips or rotates the selection about its middle, over whatever it lands on.
    pub(super) fn turn_selection(&mut self, turn: Turn) -> Result<(), BoardError> {
        let Some(rect) = self.selection() else {
            return Ok(());
        };
        // Halving towards zero makes a turn and its opposite cancel exactly.
        let turned = rect.turned(turn);
        let inset = Point::new(
            (rect.width - turned.width) / 2,
            (rect.height - turned.height) / 2,
        );
        let offset = rect.corner() + inset - turned.corner();

        let cells = self
            .board()
            .pattern()
            .cropped(rect)
            .turned(turn)
            .translated(offset);
        self.fill(rect, &cells)?;
        self.set_selection(Some(turned.translated(offset)));
        Ok(())
    }
}

/// The cells from `from` to `to`, each touching the last at a side or a corner.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs());
    // `length * step / steps`, rounded to the nearest cell.
    let along =
        move |length: i128, step: i128| (2 * length * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from + Point::new(along(span.x, step), along(span.y, step)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_no_gaps() {
        let from = Point::new(1, -2);
        for to in Rect::centered(21, 21).points() {
            let points: Vec<Point> = line(from, to).collect();
            assert_eq!((points.first(), points.last()), (Some(&from), Some(&to)));
            assert!(
                points
                    .windows(2)
                    .all(|pair| Rect::centered(3, 3).contains(pair[1] - pair[0]))
            );
        }
    }
}
