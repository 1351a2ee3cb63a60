//! What has changed in the window and is still to be written, and writing it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::autosave::Contents;
use super::boards::Outcome;
use super::{OpenTabs, SearchName, SettingFields, Storage, files};
use crate::disk;
use crate::jobs::{SessionId, guarded, lock};
use crate::search::Search;
use crate::session::{BoardId, Session, Tabs};

/// The window notes its changes here, and a job writes them.
pub struct Pending {
    pub storage: Storage,
    noted: Mutex<Noted>,
    unwritten: Mutex<Unwritten>,
    /// The tabs as they were last stored. This is held during a write, so that an older board never
    /// replaces a newer one.
    listed: Mutex<OpenTabs>,
}

/// How things stood when they were last noted.
struct Noted {
    sessions: Vec<(SessionId, Contents)>,
    tabs: OpenTabs,
}

#[derive(Default)]
struct Unwritten {
    boards: Vec<Contents>,
    settings: SettingFields,
    searches: Vec<UnwrittenSearch>,
}

struct UnwrittenSearch {
    name: SearchName,
    search: Arc<Search>,
    due: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// A running search may be left for a later write.
    WhatIsDue,
    Everything,
}

#[derive(Default)]
pub struct Written {
    pub took: Duration,
    pub failure: Option<String>,
    pub warnings: Vec<String>,
}

impl Pending {
    pub fn new(storage: Storage, listed: OpenTabs) -> Self {
        let noted = Noted {
            sessions: Vec::new(),
            tabs: listed.clone(),
        };
        Self {
            storage,
            noted: Mutex::new(noted),
            unwritten: Mutex::default(),
            listed: Mutex::new(listed),
        }
    }

    /// Says whether anything has changed in any tab, or in their order.
    pub fn note_tabs(&self, tabs: &Tabs) -> bool {
        // A tab may have been changed and closed since the last call.
        let sessions = || tabs.closed().chain(tabs.iter());
        let mut noted = lock(&self.noted);
        let is_launch = noted.sessions.is_empty();
        noted
            .sessions
            .retain(|(id, _)| sessions().any(|session| session.id() == *id));
        let mut changed: Vec<Contents> = sessions()
            .filter_map(|session| noted.update(session))
            .collect();
        let open = OpenTabs {
            boards: tabs
                .iter()
                .map(|tab| tab.state().autosave.clone())
                .collect(),
            shown: tabs.shown_place(),
            search: noted.tabs.search.clone(),
        };
        if changed.is_empty() && open == noted.tabs {
            return false;
        }
        noted.tabs = open;
        if is_launch {
            // The boards that have just been read are stored already.
            changed.retain(|new| {
                new.state.autosave.get().revision != Some(new.state.latest_revision())
            });
        }

        let mut unwritten = lock(&self.unwritten);
        unwritten.boards.retain(|old| {
            let is_outdated = changed.iter().any(|new| new.state.id == old.state.id);
            // A board that was only looked at, and has already been replaced, is not worth writing.
            !is_outdated && (old.state.holds_work() || noted.has_board(old.state.id))
        });
        unwritten.boards.extend(changed);
        true
    }

    pub fn note_settings(&self, changed: SettingFields) {
        lock(&self.unwritten).settings.extend(changed);
    }

    /// Gives the time by which the search should be written: `due`, unless it was due sooner.
    pub fn note_search(&self, name: &SearchName, search: &Arc<Search>, due: Instant) -> Instant {
        lock(&self.noted).tabs.search = Some(name.clone());
        let searches = &mut lock(&self.unwritten).searches;
        let earlier = searches.iter().find(|earlier| earlier.name == *name);
        let due = earlier.map_or(due, |earlier| earlier.due.min(due));
        searches.retain(|earlier| earlier.name != *name);
        searches.push(UnwrittenSearch {
            name: name.clone(),
            search: Arc::clone(search),
            due,
        });
        due
    }

    /// When the next search is to be written, if any is.
    pub fn next_search_due(&self) -> Option<Instant> {
        let searches = &lock(&self.unwritten).searches;
        searches.iter().map(|search| search.due).min()
    }

    /// The boards that are neither autosaved nor in a file of the user's.
    pub fn boards_at_stake(&self) -> Vec<BoardId> {
        let mut boards = Vec::new();
        for Contents { state, .. } in &lock(&self.unwritten).boards {
            if !state.is_blank() && !state.is_in_its_file() {
                boards.push(state.id);
            }
        }
        boards
    }

    /// Writes all it can, and leaves the rest for another try.
    pub fn write(&self, extent: Extent) -> Written {
        let mut listed = lock(&self.listed);
        // Another window must not write between this one's reading a file and replacing it.
        let _turn = disk::wait_for_turn(&self.storage.folder);
        let began = Instant::now();
        let (tabs, unwritten) = self.take_unwritten();
        let is_stored = |contents: &Contents| self.has_autosave(contents);
        let has_new_board = !unwritten.boards.iter().all(is_stored);

        let mut written = Written::default();
        self.write_settings(unwritten.settings, &mut written);
        for contents in unwritten.boards {
            self.write_board(contents, &tabs, &mut written);
        }
        for search in unwritten.searches {
            self.write_search(search, extent, &mut written);
        }
        if let Err(failure) = self.storage.write_tabs(&tabs, &mut listed) {
            written.failure = Some(failure);
        } else if has_new_board {
            let warnings = self.storage.remove_old_autosaves(&tabs.ids());
            written.warnings.extend(warnings);
        }
        written.took = began.elapsed();
        written
    }

    fn has_autosave(&self, contents: &Contents) -> bool {
        self.storage.has_autosave(contents.state.autosave.id())
    }

    /// The tabs, and all that must be written for them to come back.
    fn take_unwritten(&self) -> (OpenTabs, Unwritten) {
        let noted = lock(&self.noted);
        let mut unwritten = std::mem::take(&mut *lock(&self.unwritten));
        let tabs = noted.tabs.clone();
        let mut unchanged = Vec::new();
        for (_, contents) in &noted.sessions {
            let id = contents.state.id;
            let has_changed = unwritten.boards.iter().any(|other| other.state.id == id);
            if tabs.boards.contains(&contents.state.autosave) && !has_changed {
                unchanged.push(contents.clone());
            }
        }
        drop(noted);

        // Another window may have removed the autosave of a tab that has long been left alone.
        unchanged.retain(|contents| !self.has_autosave(contents));
        unwritten.boards.extend(unchanged);
        (tabs, unwritten)
    }

    fn write_settings(&self, settings: SettingFields, written: &mut Written) {
        if settings.is_empty() {
            return;
        }
        if let Err(failure) = self.storage.write_settings(&settings) {
            written.failure = Some(failure);
            let newer = &mut lock(&self.unwritten).settings;
            for (name, value) in settings {
                newer.entry(name).or_insert(value);
            }
        }
    }

    fn write_board(&self, contents: Contents, tabs: &OpenTabs, written: &mut Written) {
        let write = || {
            let outcome = self.storage.write_autosave(&contents, &tabs.ids());
            outcome.map_err(anyhow::Error::msg)
        };
        match guarded(write) {
            Ok(Outcome::Stored) => {}
            Ok(Outcome::StoredApart) => written.warnings.push(format!(
                "“{}” was also edited in another window. Both versions are kept.",
                contents.state.short_title()
            )),
            Err(failure) => {
                written.failure = Some(failure.to_string());
                let newer = &mut lock(&self.unwritten).boards;
                if !newer.iter().any(|new| new.state.id == contents.state.id) {
                    newer.insert(0, contents);
                }
            }
        }
    }

    fn write_search(&self, unwritten: UnwrittenSearch, extent: Extent, written: &mut Written) {
        if extent == Extent::Everything || unwritten.due <= Instant::now() {
            let findings = unwritten.search.findings();
            match self.storage.write_search(&unwritten.name, &findings) {
                Ok(()) => return,
                Err(failure) => written.failure = Some(failure),
            }
        }
        let searches = &mut lock(&self.unwritten).searches;
        match searches.iter_mut().find(|new| new.name == unwritten.name) {
            Some(newer) => newer.due = newer.due.min(unwritten.due),
            None => searches.push(unwritten),
        }
    }
}

impl Noted {
    /// Takes note of a session if it has changed, and then gives what is to be written.
    fn update(&mut self, session: &Session) -> Option<Contents> {
        let is_noted = |(id, noted): &(SessionId, Contents)| {
            *id == session.id() && is_up_to_date(noted, session)
        };
        // While a selection is being moved, its cells are not on the board.
        if session.is_moving_selection() || self.sessions.iter().any(is_noted) {
            return None;
        }
        let contents = Contents {
            state: session.state().clone(),
            view: session.camera.view,
            saved_at: files::now(),
        };
        self.sessions.retain(|(id, _)| *id != session.id());
        self.sessions.push((session.id(), contents.clone()));
        Some(contents)
    }

    fn has_board(&self, board: BoardId) -> bool {
        self.sessions
            .iter()
            .any(|(_, noted)| noted.state.id == board)
    }
}

fn is_up_to_date(noted: &Contents, session: &Session) -> bool {
    let (old, new) = (&noted.state, session.state());
    let is_same_file = match (&old.file, &new.file) {
        (Some(old), Some(new)) => old.path == new.path && old.checksum == new.checksum,
        (old, new) => old.is_none() && new.is_none(),
    };
    old.id == new.id
        && old.document.board.is_same(&new.document.board)
        && old.timeline.is_same(&new.timeline)
        && noted.view == session.camera.view
        && is_same_file
        && old.edited == new.edited
        && old.description_id == new.description_id
        && old.has_unsaved_changes() == new.has_unsaved_changes()
        && old.is_in_its_file() == new.is_in_its_file()
}
