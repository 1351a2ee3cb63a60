//! What is kept between launches: the settings, an autosave of each board, which boards were open
//! as tabs, and the results of searches.
//!
//! Several windows may share the folder. So each writes only what it has changed itself, into the
//! file as it is stored at that moment. Every file carries a format version.

mod autosave;
mod autosaver;
mod boards;
mod files;
mod pending;
mod searches;
mod tab_list;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

pub use self::autosave::Autosave;
pub use self::autosaver::{AutosaveNews, Autosaver, Unstored};
pub use self::files::{Unreadable, delete};
pub use self::searches::SearchName;
pub use self::tab_list::{OpenTabs, StoredTabs};
use crate::formats;

const SETTINGS_FILE: &str = "settings.json";
const SETTINGS_VERSION: u32 = 1;

/// Some or all of the settings, by their names.
pub type SettingFields = serde_json::Map<String, serde_json::Value>;

/// The folder that holds these files. Errors are sentences for the user.
#[derive(Clone, Debug)]
pub struct Storage {
    folder: PathBuf,
    /// A folder that no other window sees, and that outlasts a reload. A browser tab has one.
    own_folder: Option<PathBuf>,
}

impl Storage {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            own_folder: None,
        }
    }

    /// After a reload this window then gets its own tabs back, and not those of all windows.
    #[cfg(any(browser, test))]
    pub fn with_own_folder(self, folder: PathBuf) -> Self {
        let own_folder = Some(folder);
        Self { own_folder, ..self }
    }

    fn settings_path(&self) -> PathBuf {
        self.folder.join(SETTINGS_FILE)
    }

    pub fn rules_folder(&self) -> PathBuf {
        formats::rules_folder_in(&self.folder)
    }

    pub fn read_settings<T: DeserializeOwned + Default>(&self) -> Result<T, Unreadable> {
        files::read_json(&self.settings_path(), SETTINGS_VERSION)
    }

    /// The other fields stay as they are stored, since another window may have changed them.
    fn write_settings(&self, changed: &SettingFields) -> Result<(), String> {
        let path = self.settings_path();
        files::update_json(&path, SETTINGS_VERSION, |fields: &mut SettingFields| {
            fields.extend(changed.clone());
        })
    }

    /// Removes what was left of writes that a kill or a power cut ended.
    pub fn remove_stale_files(&self) {
        files::remove_stale_temporaries(&self.folder);
        files::remove_stale_temporaries(&self.boards_folder());
        files::remove_stale_temporaries(&self.searches_folder());
    }
}
