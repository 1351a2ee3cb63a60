//! Keeps sessions and settings on disk: it notes what has changed, and writes it a moment later.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::autosave::{Contents, Header};
use super::tab_list::TabList;
use super::{SettingFields, Storage};
use crate::session::jobs::{Activity, Job, Jobs, SessionId, guarded, lock};
use crate::session::{BoardId, Session, Tabs};

/// How long after a change it is written.
const DELAY: Duration = Duration::from_secs(3);

/// A board that is slow to write waits this many times as long as writing took.
const REST_PER_WRITE: u32 = 10;

/// How long after a failed write it is tried again.
const RETRY_DELAY: Duration = Duration::from_secs(10);

pub struct Autosaver {
    shared: Arc<Shared>,
    next_write: NextWrite,
    /// How long a change waits to be written.
    delay: Duration,
    job: Option<Job<Written>>,
    failure: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum NextWrite {
    NotNeeded,
    At(Instant),
    AtOnce,
}

/// Boards that quitting now would lose.
pub struct Unstored {
    pub boards: Vec<BoardId>,
    /// Why they could not be autosaved.
    pub cause: String,
}

/// What the user should be told.
#[derive(Debug, PartialEq)]
pub enum AutosaveNews {
    Failing(String),
    WorkingAgain,
    /// Another stored file was found to be damaged.
    Warning(String),
}

/// What the autosaver and its jobs both see.
struct Shared {
    storage: Storage,
    noted: Mutex<Noted>,
    unsaved: Mutex<Unsaved>,
    /// Held during a write, so that an older board never replaces a newer one.
    writing: Mutex<()>,
}

/// How things stood when they were last noted.
#[derive(Default)]
struct Noted {
    sessions: Vec<(SessionId, Contents)>,
    tabs: TabList,
}

#[derive(Default)]
struct Unsaved {
    boards: Vec<Contents>,
    settings: SettingFields,
}

#[derive(Default)]
struct Written {
    took: Duration,
    failure: Option<String>,
    warnings: Vec<String>,
}

impl Autosaver {
    pub fn new(storage: Storage) -> Self {
        let shared = Shared {
            storage,
            noted: Mutex::default(),
            unsaved: Mutex::default(),
            writing: Mutex::default(),
        };
        Self {
            shared: Arc::new(shared),
            next_write: NextWrite::NotNeeded,
            delay: DELAY,
            job: None,
            failure: None,
        }
    }

    pub fn storage(&self) -> &Storage {
        &self.shared.storage
    }

    /// Takes note of what has changed in any tab, and of their order.
    pub fn note(&mut self, tabs: &Tabs) {
        // A tab may have been changed and closed since the last call.
        let sessions = || tabs.closed().chain(tabs.iter());
        let mut noted = lock(&self.shared.noted);
        noted
            .sessions
            .retain(|(id, _)| sessions().any(|session| session.id() == *id));
        let changed: Vec<Contents> = sessions()
            .filter_map(|session| noted.update(session))
            .collect();
        let list = TabList::of(tabs);
        if changed.is_empty() && list == noted.tabs {
            return;
        }
        noted.tabs = list;

        let mut unsaved = lock(&self.shared.unsaved);
        unsaved.boards.retain(|old| {
            let is_outdated = changed.iter().any(|new| new.state.id == old.state.id);
            // A board that was only looked at, and has already been replaced, is not worth writing.
            !is_outdated && (old.state.edited || noted.has_board(old.state.id))
        });
        unsaved.boards.extend(changed);
        drop(unsaved);
        drop(noted);
        self.schedule();
    }

    pub fn note_settings(&mut self, changed: SettingFields) {
        lock(&self.shared.unsaved).settings.extend(changed);
        self.schedule();
    }

    fn schedule(&mut self) {
        if self.next_write == NextWrite::NotNeeded {
            self.next_write = NextWrite::At(Instant::now() + self.delay);
        }
    }

    /// Writes what is unsaved without the usual wait.
    pub fn hurry(&mut self) {
        self.next_write = NextWrite::AtOnce;
    }

    /// A function that writes what is unsaved there and then, and says whether all of it is stored.
    #[cfg(browser)]
    pub fn writer(&self) -> impl Fn() -> bool + use<> {
        let shared = Arc::clone(&self.shared);
        move || shared.write().failure.is_none()
    }

    /// Whether a write is under way or still to come.
    pub fn is_pending(&self) -> bool {
        self.job.is_some() || self.next_write != NextWrite::NotNeeded
    }

    /// Whether a write is under way or about to start.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.is_due()
    }

    fn is_due(&self) -> bool {
        match self.next_write {
            NextWrite::NotNeeded => false,
            NextWrite::At(time) => Instant::now() >= time,
            NextWrite::AtOnce => true,
        }
    }

    /// The boards that the last write failed to store, and that are in no file of the user's.
    pub fn unstored(&self) -> Option<Unstored> {
        let cause = self.failure.clone()?;
        let mut boards = Vec::new();
        for contents in &lock(&self.shared.unsaved).boards {
            let state = &contents.state;
            let is_blank = !state.edited
                && state
                    .timeline
                    .boards()
                    .all(|board| board.pattern().is_empty());
            if !is_blank && !state.is_in_its_file() {
                boards.push(state.id);
            }
        }
        (!boards.is_empty()).then_some(Unstored { boards, cause })
    }

    /// Takes the result of the last write, and starts the next if it is due.
    pub fn update(&mut self, session: SessionId, jobs: &mut Jobs) -> Vec<AutosaveNews> {
        let mut news = Vec::new();
        if let Some(result) = self.job.as_ref().and_then(Job::take_result) {
            self.job = None;
            let written = result.unwrap_or_else(|error| Written {
                failure: Some(error.to_string()),
                ..Written::default()
            });
            news = self.finish(written);
        }
        if self.job.is_none() && self.is_due() {
            self.next_write = NextWrite::NotNeeded;
            let shared = Arc::clone(&self.shared);
            let write = async move { Ok(shared.write()) };
            self.job = Some(jobs.start(session, Activity::Autosaving, write));
        }
        news
    }

    fn finish(&mut self, written: Written) -> Vec<AutosaveNews> {
        let mut news: Vec<AutosaveNews> = written
            .warnings
            .into_iter()
            .map(AutosaveNews::Warning)
            .collect();
        match (&self.failure, &written.failure) {
            (None, Some(failure)) => news.push(AutosaveNews::Failing(failure.clone())),
            (Some(_), None) => news.push(AutosaveNews::WorkingAgain),
            _ => {}
        }
        self.failure = written.failure;
        self.delay = DELAY.max(written.took * REST_PER_WRITE);
        let now = Instant::now();
        self.next_write = match self.next_write {
            NextWrite::AtOnce => NextWrite::AtOnce,
            _ if self.failure.is_some() => NextWrite::At(now + self.delay.max(RETRY_DELAY)),
            NextWrite::At(_) => NextWrite::At(now + self.delay),
            NextWrite::NotNeeded => NextWrite::NotNeeded,
        };
        news
    }
}

impl Drop for Autosaver {
    /// However the program ends, even by a panic, the last state is written first.
    fn drop(&mut self) {
        self.shared.write();
    }
}

fn is_up_to_date(noted: &Contents, session: &Session) -> bool {
    let file = noted.state.file.as_ref();
    let is_same_file = match (file, session.file()) {
        (Some(old), Some(new)) => old.path == new.path && old.checksum == new.checksum,
        (old, new) => old.is_none() && new.is_none(),
    };
    noted.state.id == session.board_id()
        && noted.state.document.board.is_same(session.board())
        && noted.state.timeline.is_same(&session.state.timeline)
        && noted.view == session.camera.view
        && is_same_file
        && noted.state.edited == session.state.edited
        && noted.state.description_id == session.state.description_id
        && noted.state.has_unsaved_changes() == session.has_unsaved_changes()
        && noted.state.is_in_its_file() == session.state.is_in_its_file()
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
            state: session.state.clone(),
            view: session.camera.view,
            saved_at: Header::now(),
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

impl Shared {
    /// Writes all it can, and leaves the rest unsaved.
    fn write(&self) -> Written {
        let _writing = lock(&self.writing);
        let began = Instant::now();
        let (tabs, Unsaved { boards, settings }) = self.take_unsaved();
        let mut written = Written::default();

        if !settings.is_empty()
            && let Err(failure) = self.storage.write_settings(&settings)
        {
            written.failure = Some(failure);
            let unsaved = &mut lock(&self.unsaved).settings;
            for (name, value) in settings {
                unsaved.entry(name).or_insert(value);
            }
        }
        let is_stored = |contents: &Contents| self.storage.has_autosave(contents.state.id);
        let has_new_board = !boards.iter().all(is_stored);
        for contents in boards {
            let write = || {
                self.storage
                    .write_autosave(&contents, &tabs.boards)
                    .map_err(anyhow::Error::msg)
            };
            if let Err(failure) = guarded(write) {
                written.failure = Some(failure.to_string());
                self.put_back(contents);
            }
        }
        // A list that named a missing board would be worse than the last one.
        let is_whole = tabs.boards.iter().all(|&id| self.storage.has_autosave(id));
        if is_whole && !tabs.boards.is_empty() {
            match self.storage.write_tab_list(&tabs) {
                Ok(()) if has_new_board => self
                    .storage
                    .remove_old_autosaves(&tabs.boards, &mut written.warnings),
                Ok(()) => {}
                Err(failure) => written.failure = Some(failure),
            }
        }
        written.took = began.elapsed();
        written
    }

    /// The tabs, and all that must be written for them to come back.
    fn take_unsaved(&self) -> (TabList, Unsaved) {
        let noted = lock(&self.noted);
        let mut unsaved = std::mem::take(&mut *lock(&self.unsaved));
        let tabs = noted.tabs.clone();
        let mut unchanged = Vec::new();
        for (_, contents) in &noted.sessions {
            let id = contents.state.id;
            let has_changed = unsaved.boards.iter().any(|other| other.state.id == id);
            if tabs.boards.contains(&id) && !has_changed {
                unchanged.push(contents.clone());
            }
        }
        drop(noted);

        // Another window may have removed the autosave of a tab that has long been left alone.
        unchanged.retain(|contents| !self.storage.has_autosave(contents.state.id));
        unsaved.boards.extend(unchanged);
        (tabs, unsaved)
    }

    fn put_back(&self, contents: Contents) {
        let boards = &mut lock(&self.unsaved).boards;
        let has_newer = boards
            .iter()
            .any(|newer| newer.state.id == contents.state.id);
        if !has_newer {
            boards.insert(0, contents);
        }
    }
}
