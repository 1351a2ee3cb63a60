//! What is kept between launches: the settings, an autosave of each recent board, and which of
//! those were open as tabs.
//!
//! Each board has a file of its own, so neither opening a pattern nor a second window writes over
//! another board. Every file carries a format version; one that cannot be read is renamed, never
//! deleted.

mod autosave;
mod autosaver;
mod tab_list;
mod versioned;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::autosave::Contents;
pub use self::autosave::{Autosave, Header};
pub use self::autosaver::{AutosaveNews, Autosaver, Unstored};
pub use self::tab_list::StoredTabs;
use self::tab_list::TABS_FILE;
use super::state::BoardId;
use crate::{disk, formats};

const SETTINGS_FILE: &str = "settings.json";
const SETTINGS_VERSION: u32 = 1;

/// A temporary file that has changed more lately may be another window's write in progress.
const STALE_AFTER: Duration = Duration::from_secs(60);

/// Soups and opened files are counted apart from boards with the user's own edits, so that
/// browsing never pushes out work.
const KEPT_EDITED: usize = 100;
const KEPT_UNEDITED: usize = 10;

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

    /// This window then gets its own tabs back, whichever window was the last to store any.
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

    /// Where the results of long soup searches are kept.
    pub fn searches_folder(&self) -> PathBuf {
        self.folder.join("searches")
    }

    fn boards_folder(&self) -> PathBuf {
        self.folder.join("boards")
    }

    fn autosave_path(&self, board: BoardId) -> PathBuf {
        self.boards_folder().join(format!("{:016x}.petri", board.0))
    }

    fn has_autosave(&self, board: BoardId) -> bool {
        disk::is_file(&self.autosave_path(board))
    }

    /// Whether this is the autosave of that board.
    pub fn is_autosave_of(&self, autosave: &Autosave, board: BoardId) -> bool {
        autosave.path == self.autosave_path(board)
    }

    pub fn read_settings<T: DeserializeOwned + Default>(&self) -> Result<T, String> {
        read_json(&self.settings_path(), SETTINGS_VERSION)
    }

    /// The other fields stay as they are stored, since another window may have changed them.
    fn write_settings(&self, changed: &SettingFields) -> Result<(), String> {
        // A file that cannot be read has been set aside, or cannot be written either.
        let mut fields: SettingFields = self.read_settings().unwrap_or_default();
        fields.extend(changed.clone());
        write_json(&self.settings_path(), SETTINGS_VERSION, &fields)
    }

    fn write_autosave(&self, contents: &Contents, open: &[BoardId]) -> Result<(), String> {
        let path = self.autosave_path(contents.state.id);
        if let Err(failure) = self.write_making_room(&path, contents, open) {
            // The evolved board may be what is too large. It can be computed again; edits cannot.
            if let Some(edits) = contents.at_last_edit().filter(|_| contents.state.edited) {
                self.write_making_room(&path, &edits, open)?;
            }
            return Err(failure);
        }
        Ok(())
    }

    /// Where there is no room, the autosaves of boards that were only looked at give way.
    fn write_making_room(
        &self,
        path: &Path,
        contents: &Contents,
        open: &[BoardId],
    ) -> Result<(), String> {
        let mut outcome = write(path, |output| contents.write(output));
        let is_full = matches!(&outcome, Err(error) if error.kind() == io::ErrorKind::StorageFull);
        if is_full && self.remove_spare_autosaves(open) > 0 {
            outcome = write(path, |output| contents.write(output));
        }
        outcome.map_err(|error| cannot("write", path, &error))
    }

    /// Says how many it removed. What a relaunch would bring back stays.
    fn remove_spare_autosaves(&self, open: &[BoardId]) -> usize {
        let mut needed = self.read_tab_list(&mut Vec::new()).boards;
        needed.extend(open);
        let mut removed = 0;
        for saved in self.autosaves(&mut Vec::new()) {
            let is_needed = needed.iter().any(|&id| self.is_autosave_of(&saved, id));
            if !is_needed && !saved.header.edited && saved.delete().is_ok() {
                removed += 1;
            }
        }
        removed
    }

    /// Those of `open` boards always stay. Adds to `notices` one for each that turns out to be
    /// damaged.
    fn remove_old_autosaves(&self, open: &[BoardId], notices: &mut Vec<String>) {
        let is_open = |saved: &Autosave| open.iter().any(|&id| self.is_autosave_of(saved, id));
        let (edited, unedited): (Vec<Autosave>, Vec<Autosave>) = self
            .autosaves(notices)
            .into_iter()
            .filter(|saved| !is_open(saved))
            .partition(|saved| saved.header.edited);
        let old_edited = edited.iter().skip(KEPT_EDITED);
        let old_unedited = unedited.iter().skip(KEPT_UNEDITED);
        for old in old_edited.chain(old_unedited) {
            // Another window may have got there first.
            let _ = old.delete();
        }
    }

    /// The autosaves, newest first. Adds to `notices` one for each that had to be set aside.
    pub fn autosaves(&self, notices: &mut Vec<String>) -> Vec<Autosave> {
        let mut found = Vec::new();
        for path in disk::entries(&self.boards_folder()) {
            if path
                .extension()
                .is_some_and(|extension| extension == "petri")
            {
                match Autosave::at(path) {
                    Ok(autosave) => found.push(autosave),
                    Err(notice) => notices.push(notice),
                }
            }
        }
        found.sort_by_key(|saved| std::cmp::Reverse(saved.header.saved_at));
        found
    }

    /// Removes what was left of writes that a kill or a power cut ended.
    pub fn remove_stale_files(&self) {
        for folder in [self.folder.clone(), self.boards_folder()] {
            let Ok(entries) = fs::read_dir(folder) else {
                continue;
            };
            for entry in entries.flatten().filter(is_stale_temporary) {
                // Another window may have got there first.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// A file is written under a dot, its name, a dot and six random characters, and then renamed.
fn is_stale_temporary(entry: &fs::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().into_owned();
    let Some((target, random)) = name
        .strip_prefix('.')
        .and_then(|name| name.rsplit_once('.'))
    else {
        return false;
    };
    let is_ours = random.len() == 6
        && ([SETTINGS_FILE, TABS_FILE].contains(&target) || target.ends_with(".petri"));
    let modified = entry.metadata().and_then(|metadata| metadata.modified());
    let age = modified.ok().and_then(|time| time.elapsed().ok());
    is_ours && age.is_some_and(|age| age > STALE_AFTER)
}

/// Gives the default if there is no such file.
fn read_json<T: DeserializeOwned + Default>(path: &Path, newest: u32) -> Result<T, String> {
    let bytes = match disk::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        Err(error) => return Err(cannot("read", path, &error)),
    };
    match versioned::parse(&bytes, newest) {
        Ok(stored) => Ok(stored.content),
        Err(cause) => Err(set_aside(path, &cause)),
    }
}

fn write_json(path: &Path, version: u32, content: &impl Serialize) -> Result<(), String> {
    let stored = versioned::Versioned { version, content };
    let written = write(path, |output| {
        Ok(serde_json::to_writer_pretty(output, &stored)?)
    });
    written.map_err(|error| cannot("write", path, &error))
}

fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        disk::create_folder(folder)?;
    }
    disk::write_atomically(path, content)
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> String {
    format!("Cannot {verb} {}: {error}", path.display())
}

/// Renames a file that cannot be read, and gives the notice that says so.
fn set_aside(path: &Path, cause: &str) -> String {
    let aside = path.with_added_extension(format!("{}.damaged", Header::now()));
    match disk::rename(path, &aside) {
        Ok(()) => format!(
            "A stored file could not be read ({cause}). It is kept as {}",
            aside.display()
        ),
        Err(_) => format!("{} could not be read: {cause}", path.display()),
    }
}
