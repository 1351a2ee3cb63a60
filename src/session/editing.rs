//! Changing the cells and the rule: what every edit does, and strokes.

use std::sync::Arc;

use super::Session;
use super::description::mark_as_edited;
use super::playback::Playback;
use super::timeline::Timeline;
use super::undo::Gesture;
use crate::board::{Board, BoardError, Pattern};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// A longer piece of a stroke can only be the view jumping under the pointer.
const MAX_LINE: i128 = 1 << 18;

pub struct Stroke {
    /// A straight line's start, or the last cell of any other stroke.
    from: Point,
    state: u8,
    /// For a straight line, the board without it.
    under_line: Option<Board>,
    /// The board as the stroke last left it.
    last_drawn: Board,
    /// What the stroke interrupted.
    playback: Playback,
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
    pub fn is_held(&self) -> bool {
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
        self.state.piece = None;
        mark_as_edited(&mut self.state.document);
        if self.playback != Playback::Running {
            self.playback = Playback::Paused;
        }
    }

    /// Changes the rule or the grid. A pattern that is off a new grid moves to its middle, if it
    /// fits there; nothing is ever cut off.
    ///
    /// An edited rule table replaces the one of its name along the whole timeline.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), BoardError> {
        self.put_back_selection();
        let before = self.board();
        if rule == *before.rule() {
            return Ok(());
        }
        let changes_grid = rule.grid() != before.rule().grid();
        let mut timeline = self.state.timeline.with_table(&rule)?;
        if rule.is_other_table_named_as(before.rule()) && !changes_grid {
            self.work_out_again(timeline);
            return Ok(());
        }
        let mut pattern = before.pattern().carried_over(before.rule(), &rule);
        let is_off_grid = !pattern.fits_in(rule.grid().rect());
        if is_off_grid {
            pattern = pattern.centered();
        }
        let board = Board::new(pattern, rule, before.generation())?;

        timeline.record_edit(board.clone());
        self.replace_board(board, None);
        self.state.timeline = timeline;
        if is_off_grid {
            self.state.selection = None;
        }
        if changes_grid {
            self.fit_view();
        }
        Ok(())
    }

    /// Takes a timeline under other rules, and heads for the present generation of that. The cells
    /// on screen are not kept as an edit, which would bring the old rule's work back in each replay.
    fn work_out_again(&mut self, timeline: Timeline) {
        let generation = self.board().generation();
        self.history.end_gesture();
        self.history.remember(&self.state, Some(Gesture::Travel));
        self.state.document.board = timeline.keyframe_before(generation).board.clone();
        self.state.timeline = timeline;
        self.state.piece = None;
        if self.board().generation() < generation {
            self.scrub_to(generation);
        }
    }

    /// Starts to draw in `state`, or to erase if the cell is already in that state.
    pub fn begin_stroke(&mut self, point: Point, state: u8) -> Result<(), BoardError> {
        self.put_back_selection();
        let erases = self.board().state(point) == state;
        self.begin(Stroke {
            from: point,
            state: if erases { 0 } else { state },
            under_line: None,
            last_drawn: self.board().clone(),
            playback: self.playback,
        })
    }

    /// Starts a stroke that stays one straight line. It never erases, so that lines can be joined.
    pub fn begin_line(&mut self, point: Point, state: u8) -> Result<(), BoardError> {
        self.put_back_selection();
        self.begin(Stroke {
            from: point,
            state,
            under_line: Some(self.board().clone()),
            last_drawn: self.board().clone(),
            playback: self.playback,
        })
    }

    fn begin(&mut self, stroke: Stroke) -> Result<(), BoardError> {
        self.history.end_gesture();
        let start = stroke.from;
        self.stroke = Some(stroke);
        self.continue_stroke(start)
    }

    /// Draws on to this cell, or moves a straight line's end there. Cells off the grid are passed over.
    pub fn continue_stroke(&mut self, to: Point) -> Result<(), BoardError> {
        let shown = self.board().clone();
        let Some(stroke) = &mut self.stroke else {
            return Ok(());
        };
        // A line must not take back what a key did to the board in the middle of it.
        if stroke.under_line.is_some() && !stroke.last_drawn.is_same(&shown) {
            stroke.under_line = Some(shown.clone());
        }
        let is_near = Rect::centered(2 * MAX_LINE, 2 * MAX_LINE).contains(to - stroke.from);
        let from = if is_near { stroke.from } else { to };
        let drawn = match &stroke.under_line {
            Some(under) => with_line(under, from, to, stroke.state)?,
            None => {
                stroke.from = to;
                with_line(&shown, from, to, stroke.state)?
            }
        };
        if drawn.pattern() != shown.pattern() {
            self.edit(drawn.pattern().clone(), Some(Gesture::Stroke))?;
        }
        if let Some(stroke) = &mut self.stroke {
            stroke.last_drawn = self.state.document.board.clone();
        }
        Ok(())
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
        self.history.end_gesture();
    }

    /// Takes the stroke back, as if it had never begun.
    pub fn cancel_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take()
            && self
                .history
                .cancel_gesture(Gesture::Stroke, &mut self.state)
        {
            self.playback = stroke.playback;
        }
    }

    /// Takes the cells of another board of the same rule, as one undo step.
    pub fn set_cells(&mut self, board: &Board) -> Result<(), BoardError> {
        self.put_back_selection();
        if board.pattern() == self.board().pattern() {
            return Ok(());
        }
        self.edit(board.pattern().clone(), None)
    }

    /// Takes another board's cells and generation, as one undo step. The timeline keeps only what is earlier.
    pub fn set_board(&mut self, board: Board) {
        self.put_back_selection();
        self.pause();
        self.replace_board(board, None);
        self.state.edited = true;
    }

    /// Begins the timeline anew with the parent of its first board. A series of these is undone as one.
    pub fn start_earlier(&mut self, parent: Board) {
        self.put_back_selection();
        self.history.remember(&self.state, Some(Gesture::Reversing));
        self.state.timeline.restart_at(parent.clone());
        self.state.document.board = parent;
        self.state.edited = true;
    }

    /// Replaces whatever is in `rect` with `cells`.
    pub fn fill(&mut self, rect: Rect, cells: &Pattern) -> Result<(), BoardError> {
        self.put_back_selection();
        let filled = self.board().pattern().cleared(rect).overlaid(cells);
        self.edit(filled, None)
    }
}

fn with_line(board: &Board, from: Point, to: Point, state: u8) -> Result<Board, BoardError> {
    let differs =
        |&point: &Point| board.rule().grid().contains(point) && board.state(point) != state;
    let changed = line(from, to).filter(differs);
    board.with_cells(changed.map(|point| (point, state)))
}

/// The cells from `from` to `to`, each touching the last at a side or a corner.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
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
