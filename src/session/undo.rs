//! Undo and redo. Boards are cheap to keep, so these simply remember whole states.

use std::collections::VecDeque;

use super::state::State;
use crate::memory;

const MAX_STEPS: usize = 1000;

/// Past this, the oldest steps are forgotten, but never the latest few.
const MAX_BYTES: u64 = 1 << 30;
const MIN_STEPS: usize = 8;

/// A series of changes that is undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// A run, a jump or scrubbing.
    Travel,
    /// Single steps either way, which would otherwise crowd every edit out of the history.
    Steps,
    Stroke,
    /// Lifting a selection and putting it down.
    Move,
    /// Moving a selection with the keys.
    Nudges,
    /// Stepping a selection, or what is outside it.
    PartSteps,
    /// Stepping back from the start, under a reversible rule.
    Reversing,
}

#[derive(Default)]
pub struct UndoHistory {
    undo: VecDeque<Step>,
    redo: Vec<State>,
    gesture: Option<Gesture>,
    /// What there was to redo before a stroke, in case that is cancelled.
    redo_before_stroke: Vec<State>,
}

struct Step {
    state: State,
    /// The memory that its board takes.
    bytes: u64,
}

impl UndoHistory {
    /// Call this before a change. Within a gesture, only the first change is remembered.
    pub fn remember(&mut self, present: &State, gesture: Option<Gesture>) {
        let continues_gesture = gesture.is_some() && gesture == self.gesture;
        self.gesture = gesture;
        if !continues_gesture {
            self.redo_before_stroke = std::mem::take(&mut self.redo);
            if gesture != Some(Gesture::Stroke) {
                self.redo_before_stroke.clear();
            }
            self.push(present.clone());
        }
    }

    /// Makes the next change an undo step of its own.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
        self.redo_before_stroke.clear();
    }

    /// Makes the next change to a selection an undo step of its own, since it is another selection.
    pub fn end_gestures_on_selection(&mut self) {
        if matches!(self.gesture, Some(Gesture::Nudges | Gesture::PartSteps)) {
            self.end_gesture();
        }
    }

    /// Takes back the changes of `gesture` for good, and says whether it was under way.
    pub fn cancel_gesture(&mut self, gesture: Gesture, present: &mut State) -> bool {
        let is_under_way = self.gesture == Some(gesture);
        if is_under_way {
            let redo = std::mem::take(&mut self.redo_before_stroke);
            self.undo(present);
            self.redo = redo;
        }
        is_under_way
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self, present: &mut State) {
        self.end_gesture();
        if let Some(earlier) = self.undo.pop_back() {
            let undone = std::mem::replace(present, earlier.state);
            self.redo.push(undone);
        }
    }

    pub fn redo(&mut self, present: &mut State) {
        self.end_gesture();
        if let Some(later) = self.redo.pop() {
            let earlier = std::mem::replace(present, later);
            self.push(earlier);
        }
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        self.undo
            .iter_mut()
            .map(|step| &mut step.state)
            .chain(&mut self.redo)
            .chain(&mut self.redo_before_stroke)
    }

    fn push(&mut self, state: State) {
        let bytes = state.document.board.pattern().bytes() as u64;
        self.undo.push_back(Step { state, bytes });
        while self.is_too_long() {
            self.undo.pop_front();
        }
    }

    fn is_too_long(&self) -> bool {
        let bytes: u64 = self.undo.iter().map(|step| step.bytes).sum();
        let is_too_large = bytes > memory::history_limit(MAX_BYTES);
        self.undo.len() > MAX_STEPS || (is_too_large && self.undo.len() > MIN_STEPS)
    }
}
