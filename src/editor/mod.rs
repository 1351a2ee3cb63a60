//! The open document: its edits, selection, undo and timeline.
//!
//! Boards are cheap to keep, so undo simply remembers whole earlier states.

mod checkpoints;
mod selection;
mod storage;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use self::checkpoints::Checkpoints;
pub use self::selection::{Floating, line};
pub use self::storage::{Autosave, BoardId, Header, Storage};
use self::timeline::Timeline;
use crate::board::{Board, BoardError, Document, Pattern};
use crate::geometry::Rect;
use crate::rule::Rule;

const MAX_UNDO_STEPS: usize = 1000;

/// Past this, the oldest steps are forgotten, but never the latest few.
const MAX_UNDO_BYTES: usize = 1 << 30;
const MIN_UNDO_STEPS: usize = 8;

#[derive(Default)]
pub struct Editor {
    state: State,
    /// Each with the memory that its board takes.
    undo: VecDeque<(State, usize)>,
    redo: Vec<State>,
    checkpoints: Checkpoints,
    gesture: Option<Gesture>,
    /// Whether the generations now being shown are single steps.
    is_stepping: bool,
}

/// A series of changes that is undone as one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    /// A run, a jump or scrubbing.
    Travel,
    /// Single steps either way, which would otherwise crowd every edit out of the history.
    Steps,
    Stroke,
    /// Lifting a selection and putting it down.
    Move,
}

#[derive(Clone, Default)]
struct State {
    /// Its board is the one on screen.
    document: Document,
    timeline: Timeline,
    selection: Option<Rect>,
    file: Option<File>,
    id: BoardId,
    /// Whether the user has changed cells by hand, which could not be had again from elsewhere.
    edited: bool,
}

#[derive(Clone)]
struct File {
    path: PathBuf,
    /// The generation of the board in the file.
    generation: u128,
}

impl Editor {
    pub fn document(&self) -> &Document {
        &self.state.document
    }

    pub fn board(&self) -> &Board {
        &self.state.document.board
    }

    /// The pattern's name, or else its file's.
    pub fn title(&self) -> String {
        let file_name = || Some(self.path()?.file_name()?.to_string_lossy().into_owned());
        self.document()
            .name
            .clone()
            .or_else(file_name)
            .unwrap_or_else(|| "Untitled".to_owned())
    }

    pub fn id(&self) -> BoardId {
        self.state.id
    }

    pub fn path(&self) -> Option<&Path> {
        self.state.file.as_ref().map(|file| file.path.as_path())
    }

    /// Starts a new timeline. `edited` says that the document is the user's own unsaved work.
    pub fn open(&mut self, document: Document, edited: bool) {
        self.remember(None);
        let timeline = Timeline::starting_at(document.board.clone());
        self.state = State {
            document,
            timeline,
            selection: None,
            file: None,
            id: BoardId::default(),
            edited,
        };
    }

    /// Notes that the document with this id is in the file at `path`, at `generation`.
    pub fn saved(&mut self, id: BoardId, path: &Path, generation: u128) {
        let states = self
            .undo
            .iter_mut()
            .map(|(state, _)| state)
            .chain(&mut self.redo)
            .chain([&mut self.state]);
        for state in states.filter(|state| state.id == id) {
            state.file = Some(File {
                path: path.to_owned(),
                generation,
            });
        }
    }

    pub fn file_generation(&self) -> Option<u128> {
        self.state.file.as_ref().map(|file| file.generation)
    }

    /// Whether saving to `path` would replace the pattern that this board evolved from.
    pub fn would_overwrite_origin(&self, path: &Path) -> bool {
        self.state.file.as_ref().is_some_and(|file| {
            let is_same_file = file.path == path
                || file
                    .path
                    .canonicalize()
                    .is_ok_and(|ours| path.canonicalize().is_ok_and(|theirs| ours == theirs));
            is_same_file && file.generation != self.board().generation()
        })
    }

    /// Replaces the cells at this generation, and drops the timeline's future.
    pub fn edit(&mut self, pattern: Pattern, gesture: Option<Gesture>) -> Result<(), BoardError> {
        self.replace_board(self.board().with_pattern(pattern)?, gesture);
        self.state.edited = true;
        Ok(())
    }

    /// Changes the rule or the grid. A pattern that is off a new grid moves to its middle, if it
    /// fits there; nothing is ever cut off.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), BoardError> {
        let (pattern, generation) = (
            self.board()
                .pattern()
                .carried_over(self.board().rule(), &rule),
            self.board().generation(),
        );
        let moves = !pattern.fits_in(rule.grid().rect());
        let board = Board::new(
            if moves { pattern.centered() } else { pattern },
            rule,
            generation,
        )?;
        if board.rule() != self.board().rule() {
            self.replace_board(board, None);
            self.state.selection.take_if(|_| moves);
        }
        Ok(())
    }

    fn replace_board(&mut self, board: Board, gesture: Option<Gesture>) {
        self.remember(gesture);
        self.state.timeline.record_edit(board.clone());
        self.state.document.board = board;
    }

    /// Shows another generation of this timeline: `board`, or the edit that was made to it.
    pub fn travel_to(&mut self, board: Board) {
        self.remember(Some(if self.is_stepping {
            Gesture::Steps
        } else {
            Gesture::Travel
        }));
        let board = self.state.timeline.visit(board);
        self.pass_by(&board);
        self.state.document.board = board;
    }

    /// Keeps a board that was passed on the way to another generation, without showing it.
    pub fn pass_by(&mut self, board: &Board) {
        self.checkpoints.offer(
            self.state.timeline.keyframe_before(board.generation()).id,
            board,
        );
    }

    /// The generations that the timeline spans.
    pub fn span(&self) -> RangeInclusive<u128> {
        self.state.timeline.span()
    }

    /// The board of the last edit, or of the start, from which the one on screen has evolved.
    pub fn last_edit(&self) -> &Board {
        &self
            .state
            .timeline
            .keyframe_before(self.board().generation())
            .board
    }

    /// The board of the timeline's final edit, if the user has made any by hand.
    pub fn handiwork(&self) -> Option<&Board> {
        self.state
            .edited
            .then(|| &self.state.timeline.keyframe_before(u128::MAX).board)
    }

    /// The generation of the next edit. An engine must stop there, so that it can be replayed.
    pub fn next_edit(&self) -> Option<u128> {
        self.state
            .timeline
            .next_edit_after(self.board().generation())
    }

    /// The latest known board that evolves into `generation` with no edit on the way.
    pub fn nearest_before(&self, generation: u128) -> Board {
        let keyframe = self.state.timeline.keyframe_before(generation);
        let on_the_way = |board: &&Board| {
            (keyframe.board.generation()..=generation).contains(&board.generation())
        };
        let known = self
            .checkpoints
            .after(keyframe.id)
            .chain([self.board()])
            .filter(on_the_way);
        known
            .max_by_key(|board| board.generation())
            .unwrap_or(&keyframe.board)
            .clone()
    }

    /// Says how the next generations come about, which decides what undo takes back at once.
    pub fn set_stepping(&mut self, is_stepping: bool) {
        self.is_stepping = is_stepping;
    }

    /// Makes the next change an undo step of its own.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Takes back the changes of `gesture`, if it is under way, leaving nothing to redo.
    pub fn cancel_gesture(&mut self, gesture: Gesture) {
        if self.gesture == Some(gesture) {
            self.undo();
            self.redo.clear();
        }
    }

    fn remember(&mut self, gesture: Option<Gesture>) {
        if std::mem::replace(&mut self.gesture, gesture) != gesture || gesture.is_none() {
            self.redo.clear();
            self.push_undo(self.state.clone());
        }
    }

    fn push_undo(&mut self, state: State) {
        let bytes = state.document.board.pattern().bytes();
        self.undo.push_back((state, bytes));
        let mut total: usize = self.undo.iter().map(|(_, bytes)| bytes).sum();
        while self.undo.len() > MAX_UNDO_STEPS
            || (total > MAX_UNDO_BYTES && self.undo.len() > MIN_UNDO_STEPS)
        {
            total -= self.undo.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    /// Makes the present state the earliest that undo can reach.
    pub fn forget_history(&mut self) {
        self.undo.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some((earlier, _)) = self.undo.pop_back() {
            self.redo.push(std::mem::replace(&mut self.state, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(later) = self.redo.pop() {
            let present = std::mem::replace(&mut self.state, later);
            self.push_undo(present);
        }
    }
}
