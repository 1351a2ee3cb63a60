//! The open boards in their order, of which one is on screen, and those that were closed lately.

use std::collections::VecDeque;

use super::Session;
use super::autosave_record::AutosaveId;
use super::state::Opening;
use crate::board::{Board, Document};
use crate::jobs::SessionId;

/// This many closed tabs keep their undo. Older ones are still among the autosaves.
const MAX_CLOSED: usize = 20;

pub struct Tabs {
    /// Never empty.
    open: Vec<Session>,
    shown: usize,
    /// Oldest first.
    closed: VecDeque<ClosedTab>,
}

struct ClosedTab {
    session: Session,
    /// Where it stood among the open ones.
    place: usize,
}

impl Default for Tabs {
    fn default() -> Self {
        Self {
            open: vec![Session::default()],
            shown: 0,
            closed: VecDeque::new(),
        }
    }
}

impl Tabs {
    pub fn shown(&self) -> &Session {
        &self.open[self.shown]
    }

    pub fn shown_mut(&mut self) -> &mut Session {
        &mut self.open[self.shown]
    }

    /// How many tabs are to the left of the one on screen.
    pub fn shown_place(&self) -> usize {
        self.shown
    }

    pub fn count(&self) -> usize {
        self.open.len()
    }

    pub fn get_mut(&mut self, id: SessionId) -> Option<&mut Session> {
        self.iter_mut().find(|session| session.id() == id)
    }

    /// From left to right.
    pub fn iter(&self) -> impl Iterator<Item = &Session> {
        self.open.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Session> {
        self.open.iter_mut()
    }

    /// Those that can be reopened, oldest first.
    pub fn closed(&self) -> impl DoubleEndedIterator<Item = &Session> {
        self.closed.iter().map(|tab| &tab.session)
    }

    /// Shows the tab of the board with this autosave, which is reopened if it was closed lately.
    /// Says whether there is one.
    pub fn show_board(&mut self, autosave: impl Fn(AutosaveId) -> bool) -> bool {
        let is_it = |session: &Session| autosave(session.state.autosave.id());
        let open_at = self.iter().position(is_it);
        if let Some(place) = open_at {
            self.show_place(place);
            return true;
        }
        let closed_at = self.closed().position(is_it);
        let Some(tab) = closed_at.and_then(|place| self.closed.remove(place)) else {
            return false;
        };
        self.closed.push_back(tab);
        self.reopen()
    }

    /// Puts a session on screen, if it is still open.
    pub fn show(&mut self, id: SessionId) {
        if let Some(place) = self.place_of(id) {
            self.show_place(place);
        }
    }

    /// Shows the tab at this place, or the last one if there are not so many.
    pub fn show_place(&mut self, place: usize) {
        let place = place.min(self.count() - 1);
        if place != self.shown {
            self.shown_mut().end_drag();
            self.shown = place;
        }
    }

    pub fn show_next(&mut self) {
        self.show_place((self.shown + 1) % self.count());
    }

    pub fn show_previous(&mut self) {
        self.show_place((self.shown + self.count() - 1) % self.count());
    }

    /// Opens a board in a new tab at the right end, without showing it.
    pub fn add(&mut self, opening: Opening) -> SessionId {
        let mut session = Session::default();
        session.camera.screen = self.shown().camera.screen;
        session.open(opening);
        session.forget_history();
        let id = session.id();
        self.open.push(session);
        id
    }

    /// Shows a new tab with no cells, under the rule of the one on screen.
    pub fn add_empty(&mut self) {
        let rule = self.shown().board().rule().clone();
        let empty = Board::from_cells([], rule).unwrap_or_default();
        let id = self.add(Document::from(empty).into());
        self.show(id);
    }

    /// Moves a tab to another place. The same one stays on screen.
    pub fn move_to(&mut self, id: SessionId, place: usize) {
        let Some(from) = self.place_of(id) else {
            return;
        };
        let shown = self.shown().id();
        let session = self.open.remove(from);
        self.open.insert(place.min(self.count()), session);
        self.shown = self.place_of(shown).unwrap_or_default();
    }

    /// Closes a tab, and shows its neighbour if it was on screen. The last one gives way to an empty
    /// one.
    pub fn close(&mut self, id: SessionId) {
        let Some(place) = self.place_of(id) else {
            return;
        };
        if self.count() == 1 {
            self.add_empty();
        }
        let mut session = self.open.remove(place);
        if self.shown > place || self.shown == self.count() {
            self.shown -= 1;
        }

        if session.is_blank() {
            return;
        }
        session.put_away();
        self.closed.push_back(ClosedTab { session, place });
        if self.closed.len() > MAX_CLOSED {
            self.closed.pop_front();
        }
    }

    /// Shows the tab that was closed last, in its old place. Says whether there was one.
    pub fn reopen(&mut self) -> bool {
        let Some(ClosedTab { session, place }) = self.closed.pop_back() else {
            return false;
        };
        // This is the empty tab that took the place of the last one.
        if self.count() == 1 && self.shown().is_blank() {
            self.open[0] = session;
            return true;
        }
        let id = session.id();
        self.open.push(session);
        self.move_to(id, place);
        self.show(id);
        true
    }

    fn place_of(&self, id: SessionId) -> Option<usize> {
        self.iter().position(|session| session.id() == id)
    }
}

impl Session {
    /// Whether it is blank, and always was.
    fn is_blank(&self) -> bool {
        let has_history = self.can_undo() || self.can_redo();
        !has_history && !self.has_unsaved_changes() && self.state.is_blank()
    }

    fn end_drag(&mut self) {
        self.put_back_selection();
        self.stroke = None;
    }

    /// Pauses, and frees the memory of all that can be computed again.
    fn put_away(&mut self) {
        self.end_drag();
        self.pause();
        self.run = None;
        self.engine = Default::default();
        self.checkpoints = Default::default();
        self.settling = Default::default();
    }
}
