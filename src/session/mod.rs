//! A [`Session`] is one open board: its cells, timeline, undo, playback and view.
//!
//! Nothing here knows of Bevy. The window holds sessions and shows one, and a test can drive one
//! directly. The methods are in files by subject: `editing`, `selection`, `floating`, `playback` and
//! others.

mod advance;
mod autosave_record;
mod checkpoints;
mod clipboard;
mod description;
mod editing;
mod floating;
mod framing;
mod lent;
mod look_ahead;
mod marks;
mod object;
mod pace;
mod phases;
mod piece;
mod playback;
mod population;
mod run;
mod saving;
mod script;
mod selection;
mod settling;
mod show;
mod speed;
mod state;
mod tabs;
#[cfg(test)]
pub mod tests;
mod timeline;
mod undo;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use self::autosave_record::{AutosaveId, AutosaveRecord, LastStored};
use self::checkpoints::Checkpoints;
pub use self::clipboard::{apgcode_text, clipboard_text, forum_text};
pub use self::description::Description;
use self::editing::Stroke;
pub use self::editing::{ClockHold, line};
pub use self::floating::Floating;
use self::framing::Prepared;
pub use self::look_ahead::{Forecast, Horizon, LookAhead};
pub use self::marks::{Mark, MarkKind};
pub use self::object::object_at;
pub use self::phases::Part;
pub use self::piece::PasteMode;
pub use self::playback::{MAX_SPRITE_POPULATION, Playback, check_engine};
pub use self::population::PopulationHistory;
use self::run::{EngineRun, KeptEngine};
pub use self::saving::{FileRecord, Losses, SaveOutcome, save};
pub use self::script::ScriptChange;
use self::settling::Settling;
pub use self::settling::WhenSettled;
use self::show::Show;
pub use self::speed::Speed;
pub use self::state::{BoardId, Opening, Revision, State};
pub use self::tabs::Tabs;
pub use self::timeline::Timeline;
use self::undo::UndoHistory;
use crate::board::{Board, Document};
use crate::camera::Camera;
use crate::comments::Label;
use crate::engine::EngineKind;
use crate::geometry::{Point, Rect};
use crate::jobs::SessionId;

/// A generation of a board as it was once edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    keyframe: u64,
    generation: u128,
}

#[derive(Default)]
pub struct Session {
    id: SessionId,
    /// All that undo brings back.
    state: State,
    /// While a script has the board, the state that it found.
    before_script: Option<State>,
    history: UndoHistory,
    checkpoints: Checkpoints,
    pub camera: Camera,
    show: Option<Show>,

    stroke: Option<Stroke>,
    floating: Option<Floating>,
    pub paste_mode: PasteMode,
    /// Each [`ClockHold`] is a clone of this.
    holds: Arc<()>,

    playback: Playback,
    pub speed: Speed,
    /// The engine that the user chose.
    engine_choice: EngineKind,
    engine: KeptEngine,
    run: Option<EngineRun>,
    /// The texels that came with the last snapshot.
    prepared: Option<Arc<Prepared>>,

    population: PopulationHistory,
    settling: Settling,
    /// The edits that the board has gone forwards through, until the user is told.
    replayed: Vec<Mark>,
}

impl Session {
    pub fn id(&self) -> SessionId {
        self.id
    }

    /// What an autosave is made from. It has nothing of a script that is under way.
    pub fn state(&self) -> &State {
        self.before_script.as_ref().unwrap_or(&self.state)
    }

    pub fn document(&self) -> &Document {
        &self.state.document
    }

    /// The board on screen.
    pub fn board(&self) -> &Board {
        &self.state.document.board
    }

    /// Tells this timeline from those that were open before it.
    pub fn board_id(&self) -> BoardId {
        self.state.id
    }

    pub fn title(&self) -> String {
        self.state.title()
    }

    pub fn short_title(&self) -> String {
        self.state.short_title()
    }

    /// The short title, after a star if there are unsaved changes.
    pub fn marked_title(&self) -> String {
        let mark = if self.has_unsaved_changes() { "*" } else { "" };
        format!("{mark}{}", self.short_title())
    }

    /// Whether the user has changed it since it was opened or saved. Running it is no change.
    pub fn has_unsaved_changes(&self) -> bool {
        self.state.has_unsaved_changes()
    }

    /// The changes that saving the board on screen would save.
    pub fn revision(&self) -> Revision {
        self.state.revision_at(self.board().generation())
    }

    pub fn selection(&self) -> Option<Rect> {
        self.state.selection
    }

    /// The generations that the timeline spans.
    pub fn span(&self) -> RangeInclusive<u128> {
        self.state.timeline.span()
    }

    /// The board of the last edit, or of the start, from which the one on screen has evolved.
    pub fn last_edit(&self) -> &Board {
        let generation = self.board().generation();
        &self.state.timeline.keyframe_before(generation).board
    }

    pub fn moment(&self) -> Moment {
        let generation = self.board().generation();
        let keyframe = self.state.timeline.keyframe_before(generation).id;
        Moment {
            keyframe,
            generation,
        }
    }

    /// Whether the board on screen is that of `moment`, or has evolved from it with no edit.
    pub fn follows_from(&self, moment: Moment) -> bool {
        let now = self.moment();
        now.keyframe == moment.keyframe && now.generation >= moment.generation
    }

    /// Where a label from the comments stands on the board on screen, if it is shown now.
    pub fn cell_of(&self, label: &Label) -> Option<Point> {
        let elapsed = self.board().generation() - self.span().start();
        label.cell(self.state.timeline.origin(), elapsed)
    }

    /// Whether the board is a random soup that the user has neither edited nor saved.
    pub fn is_untouched_soup(&self) -> bool {
        self.state.is_untouched_soup()
    }

    /// Whether a pattern can take the board's place with nothing lost, not even a name or a file.
    pub fn is_vacant(&self) -> bool {
        self.state.is_blank() && self.state.file.is_none()
    }

    pub fn population(&self) -> &PopulationHistory {
        &self.population
    }

    /// The file that the board came from or was saved to.
    pub fn file(&self) -> Option<&FileRecord> {
        self.state.file.as_ref()
    }

    /// Notes that the board with this id is now in a file, even if undo has put it aside since.
    pub fn saved(&mut self, id: BoardId, revision: Revision, file: &FileRecord) {
        let earlier = self.history.states_mut().chain(&mut self.before_script);
        for state in earlier.chain([&mut self.state]) {
            if state.id == id {
                state.file = Some(file.clone());
                state.saved = Some(revision);
            }
        }
    }

    /// Starts a new timeline. Undo brings the last one back.
    pub fn open(&mut self, opening: Opening) {
        self.drop_floating();
        self.stroke = None;
        self.history.remember(&self.state, None);
        if !(opening.keeps_running && self.playback == Playback::Running) {
            self.playback = Playback::Paused;
        }
        self.camera
            .fit_with_room(&opening.document.board, opening.room);
        if let Some(view) = opening.view {
            self.camera.jump_to(view);
        }
        if let Some(shared) = opening.shared_view {
            self.camera.show_shared(shared);
        }
        let is_restored = opening.autosave.is_some();
        let has_own_view = opening.view.is_some() || opening.shared_view.is_some();
        self.state = State::from(opening);
        self.begin_show(is_restored, has_own_view);
    }

    /// Makes the present state the earliest that undo can reach.
    pub fn forget_history(&mut self) {
        self.history = UndoHistory::default();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.move_in_history(UndoHistory::undo);
    }

    pub fn redo(&mut self) {
        self.move_in_history(UndoHistory::redo);
    }

    fn move_in_history(&mut self, step: fn(&mut UndoHistory, &mut State)) {
        self.put_back_selection();
        self.stroke = None;
        self.playback = Playback::Paused;
        let before = self.board_id();
        step(&mut self.history, &mut self.state);
        if self.board_id() != before {
            self.fit_view();
        }
    }

    pub fn fit_view(&mut self) {
        self.camera.fit_with_room(&self.state.document.board, 0);
    }

    /// Lets the camera's motions go on for a frame.
    pub fn move_camera(&mut self, seconds: f64) {
        self.camera.tick(&self.state.document.board, seconds);
    }
}
