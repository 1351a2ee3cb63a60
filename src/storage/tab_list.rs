//! Which boards are open as tabs, and bringing them back at the next launch.
//!
//! All windows share one list. Each adds the tabs that it opens and takes out those that it closes,
//! so a window that is left alone changes nothing, and the tabs of all windows come back.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::files::{self, Unreadable};
use super::{Autosave, SearchName, Storage};
use crate::disk;
use crate::session::{AutosaveId, AutosaveRecord, Opening};

const TABS_FILE: &str = "tabs.json";
const VERSION: u32 = 1;

/// These names are a stored format: a field may be added, but not renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct TabList {
    /// From left to right.
    boards: Vec<AutosaveId>,
    /// The place of the one on screen.
    shown: usize,
    /// The search that ran last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    search: Option<SearchName>,
}

/// What one window has open.
#[derive(Clone, Default, PartialEq)]
pub struct OpenTabs {
    pub(super) boards: Vec<AutosaveRecord>,
    pub(super) shown: usize,
    pub search: Option<SearchName>,
}

impl OpenTabs {
    pub(super) fn ids(&self) -> Vec<AutosaveId> {
        self.boards.iter().map(AutosaveRecord::id).collect()
    }
}

/// The boards of an earlier launch.
#[derive(Default)]
pub struct StoredTabs {
    pub openings: Vec<Opening>,
    pub shown: usize,
    /// What the list said. A window's changes are counted from this.
    pub listed: OpenTabs,
}

impl TabList {
    /// Puts these boards at the end, and shows `shown` if that is in the list.
    fn append(&mut self, boards: &[AutosaveId], shown: AutosaveId) {
        self.boards.retain(|id| !boards.contains(id));
        self.boards.extend(boards);
        let place = self.boards.iter().position(|&id| id == shown);
        self.shown = place.unwrap_or(self.boards.len().saturating_sub(1));
    }
}

impl Storage {
    /// The tabs that were open last. Adds to `unreadable` the reason for each that cannot be read.
    pub fn read_tabs(&self, unreadable: &mut Vec<Unreadable>) -> StoredTabs {
        let path = self.own_tab_list().unwrap_or(self.shared_tab_list());
        let list: TabList = files::read_json(&path, VERSION).unwrap_or_else(|reason| {
            unreadable.push(reason);
            TabList::default()
        });
        let mut tabs = StoredTabs::default();
        for (place, &id) in list.boards.iter().enumerate() {
            match Autosave::at(self.autosave_path(id)).and_then(|saved| self.restore(&saved)) {
                Ok(opening) => {
                    if place <= list.shown {
                        tabs.shown = tabs.openings.len();
                    }
                    tabs.listed.boards.extend(opening.autosave.clone());
                    tabs.openings.push(opening);
                }
                // The user has deleted it.
                Err(Unreadable::Missing(_)) => {}
                Err(reason) => unreadable.push(reason),
            }
        }
        tabs.listed.shown = tabs.shown;
        tabs.listed.search = list.search;
        tabs
    }

    /// The newest board that can be read, for a launch that finds no tabs.
    pub fn read_newest(&self, unreadable: &mut Vec<Unreadable>) -> Option<Opening> {
        for autosave in self.autosaves(unreadable) {
            match self.restore(&autosave) {
                Ok(opening) => return Some(opening),
                Err(reason) => unreadable.push(reason),
            }
        }
        None
    }

    /// Whether this very window has stored tabs before.
    #[cfg(any(browser, test))]
    pub fn has_own_tabs(&self) -> bool {
        self.own_tab_list().is_some()
    }

    fn own_tab_list(&self) -> Option<PathBuf> {
        let path = self.own_folder.as_ref()?.join(TABS_FILE);
        disk::is_file(&path).then_some(path)
    }

    fn shared_tab_list(&self) -> PathBuf {
        self.folder.join(TABS_FILE)
    }

    /// The boards that are open in any window, or were when it closed.
    pub(super) fn listed_boards(&self) -> Vec<AutosaveId> {
        let list = files::read_json::<TabList>(&self.shared_tab_list(), VERSION);
        list.unwrap_or_default().boards
    }

    /// Stores what this window has changed since its tabs were `listed`, and brings that up to date.
    pub(super) fn write_tabs(&self, open: &OpenTabs, listed: &mut OpenTabs) -> Result<(), String> {
        let Some(shown) = open.boards.get(open.shown).map(AutosaveRecord::id) else {
            return Ok(());
        };
        let mut stored = open.boards.clone();
        stored.retain(|board| self.has_autosave(board.id()));
        // While a board cannot be stored, the one that it replaced is better than none.
        let is_whole = stored.len() == open.boards.len();
        let mut closed = Vec::new();
        for board in &listed.boards {
            if is_whole && !open.boards.contains(board) && !self.was_edited_elsewhere(board.get()) {
                closed.push(board.id());
            }
        }

        if let Some(folder) = &self.own_folder {
            files::update_json(&folder.join(TABS_FILE), VERSION, |list: &mut TabList| {
                if is_whole {
                    list.boards.clear();
                }
                let ids: Vec<AutosaveId> = stored.iter().map(AutosaveRecord::id).collect();
                list.append(&ids, shown);
                list.search.clone_from(&open.search);
            })?;
        }
        files::update_json(&self.shared_tab_list(), VERSION, |list: &mut TabList| {
            let mut ids = Vec::new();
            for board in &stored {
                // A tab that was only brought back here, and that another window has closed, stays closed.
                let was_opened_here = board.get().is_own || !listed.boards.contains(board);
                if was_opened_here || list.boards.contains(&board.id()) {
                    ids.push(board.id());
                }
            }
            let lacks_one = ids.iter().any(|id| !list.boards.contains(id));
            if lacks_one || open != listed {
                list.boards
                    .retain(|id| !closed.contains(id) && self.has_autosave(*id));
                list.append(&ids, shown);
            }
            if open.search != listed.search {
                list.search.clone_from(&open.search);
            }
        })?;
        if is_whole {
            listed.clone_from(open);
        }
        Ok(())
    }
}
