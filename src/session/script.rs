//! A board that is lent to a script. What the script does shows at once, but becomes the session's
//! own, as one undo step, only at the end. Until then it is not autosaved.

use super::Session;
use super::description::mark_as_edited;
use super::state::{Opening, State};
use crate::board::{Board, Document};
use crate::geometry::Rect;

/// The most that a script has done to a board since it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScriptChange {
    /// It has gone to another generation, from [`Session::last_edit`].
    Run,
    Edited,
    /// Another pattern has taken its place.
    Replaced,
}

impl Session {
    pub fn begin_script(&mut self) {
        self.end_stroke();
        self.put_back_selection();
        self.drop_floating();
        self.pause();
        self.before_script = Some(self.state.clone());
    }

    /// Shows the script's latest board.
    pub fn show_scripted(&mut self, document: Document, change: ScriptChange) {
        let Some(before) = &self.before_script else {
            return;
        };
        if change != ScriptChange::Replaced {
            self.state = with_board(before.clone(), document.board, change);
            return;
        }
        let mut state = State::from(Opening {
            edited: true,
            unsaved: true,
            ..document.into()
        });
        // However often the script starts again, the window sees one new board.
        if self.state.id != before.id {
            state.id = self.state.id;
        }
        self.state = state;
    }

    /// Takes the script's name for the board, and its selection.
    pub fn label_scripted(&mut self, name: &str, selection: Option<Rect>) {
        let Some(before) = &self.before_script else {
            return;
        };
        let name = Some(name.to_owned()).filter(|name| name != "untitled");
        if self.state.id != before.id {
            self.state.document.name = name.or(self.state.document.name.take());
        } else if name.as_ref().is_some_and(|name| *name != before.title()) {
            self.state.document.name = name;
            self.state.description_id = rand::random();
        } else if self.state.description_id != before.description_id {
            // It has given the old name back.
            self.state.document.name = before.document.name.clone();
            self.state.description_id = before.description_id;
        }
        if selection != self.selection() {
            self.state.piece = None;
            self.set_selection(selection.and_then(Rect::part_in_universe));
        }
    }

    /// Whether a script that is under way has changed more than the selection.
    pub fn is_changed_by_script(&self) -> bool {
        self.before_script.as_ref().is_some_and(|before| {
            before.latest_revision() != self.state.latest_revision()
                || before.document.board.generation() != self.board().generation()
        })
    }

    /// Makes all that the script has done one undo step.
    pub fn keep_scripted(&mut self) {
        let is_changed = self.is_changed_by_script();
        if let Some(before) = self.before_script.take().filter(|_| is_changed) {
            self.history.remember(&before, None);
        }
    }

    /// Brings back the board as it was before the script.
    pub fn drop_scripted(&mut self) {
        if let Some(before) = self.before_script.take() {
            self.state = before;
        }
    }
}

fn with_board(mut state: State, board: Board, change: ScriptChange) -> State {
    // The script knows nothing of edits that lie ahead on the timeline, and has run past them.
    let next_edit = state
        .timeline
        .next_edit_after(state.document.board.generation());
    let has_skipped_edit = next_edit.is_some_and(|edit| edit <= board.generation());
    if change == ScriptChange::Run && !has_skipped_edit {
        state.timeline.extend_to(board.generation());
    } else {
        state.timeline.record_edit(board.clone());
        state.edited = true;
        mark_as_edited(&mut state.document);
    }
    state.document.board = board;
    state.piece = None;
    state
}
