//! Which autosaves were open as tabs, and bringing them back at the next launch.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Autosave, Storage};
use crate::disk;
use crate::session::state::{BoardId, Opening};
use crate::session::tabs::Tabs;

pub const TABS_FILE: &str = "tabs.json";
const VERSION: u32 = 1;

/// These names are a stored format: a field may be added, but not renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TabList {
    /// From left to right, the number that names each one's autosave.
    pub boards: Vec<BoardId>,
    /// The place of the one on screen.
    pub shown: usize,
}

impl TabList {
    pub fn of(tabs: &Tabs) -> Self {
        Self {
            boards: tabs.iter().map(|session| session.board_id()).collect(),
            shown: tabs.shown_place(),
        }
    }
}

/// The boards of an earlier launch.
#[derive(Default)]
pub struct StoredTabs {
    pub openings: Vec<Opening>,
    pub shown: usize,
}

impl Storage {
    /// The tabs that were open last. Where there is no list of them or none can be read, it is the
    /// newest autosave that can. Adds to `notices` one for each file that cannot.
    pub fn read_tabs(&self, notices: &mut Vec<String>) -> StoredTabs {
        let mut tabs = self.read_listed(self.read_tab_list(notices), notices);
        if tabs.openings.is_empty() {
            tabs.openings.extend(self.read_newest(notices));
        }
        tabs
    }

    /// The tabs that were open last, if there were several.
    pub fn read_several_tabs(&self, notices: &mut Vec<String>) -> StoredTabs {
        let list = self.read_tab_list(notices);
        if list.boards.len() > 1 {
            self.read_listed(list, notices)
        } else {
            StoredTabs::default()
        }
    }

    pub(super) fn write_tab_list(&self, list: &TabList) -> Result<(), String> {
        for folder in self.own_folder.iter().chain([&self.folder]) {
            super::write_json(&folder.join(TABS_FILE), VERSION, list)?;
        }
        Ok(())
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

    pub(super) fn read_tab_list(&self, notices: &mut Vec<String>) -> TabList {
        let path = self.own_tab_list().unwrap_or(self.folder.join(TABS_FILE));
        super::read_json(&path, VERSION).unwrap_or_else(|notice| {
            notices.push(notice);
            TabList::default()
        })
    }

    fn read_listed(&self, list: TabList, notices: &mut Vec<String>) -> StoredTabs {
        let mut tabs = StoredTabs::default();
        for (place, &board) in list.boards.iter().enumerate() {
            match Autosave::at(self.autosave_path(board)).and_then(|autosave| autosave.read()) {
                Ok(opening) => {
                    if place <= list.shown {
                        tabs.shown = tabs.openings.len();
                    }
                    tabs.openings.push(opening);
                }
                Err(notice) => notices.push(notice),
            }
        }
        tabs
    }

    fn read_newest(&self, notices: &mut Vec<String>) -> Option<Opening> {
        for autosave in self.autosaves(notices) {
            match autosave.read() {
                Ok(opening) => return Some(opening),
                Err(notice) => notices.push(notice),
            }
        }
        None
    }
}
