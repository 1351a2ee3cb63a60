//! The folder of autosaves, which has one file for each board.
//!
//! Two windows can show the same board. If both edit it, the second to store its edits finds the
//! first's stamp on the file, and its board becomes a new one. So neither version is lost.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::Storage;
use super::autosave::{Autosave, Contents};
use super::files::{self, Unreadable};
use crate::disk;
use crate::session::{AutosaveId, AutosaveRecord, LastStored, Opening};

/// How many closed boards are kept that the user only looked at. Their work is kept for ever.
const KEPT_WITHOUT_WORK: usize = 10;

/// What became of a board that was to be autosaved.
#[derive(PartialEq)]
pub(super) enum Outcome {
    /// Or left alone, since another window has stored a later version.
    Stored,
    /// Another window had edited it too, so this version has an autosave of its own from now on.
    StoredApart,
}

impl Storage {
    pub(super) fn boards_folder(&self) -> PathBuf {
        self.folder.join("boards")
    }

    pub fn autosave_path(&self, id: AutosaveId) -> PathBuf {
        self.boards_folder().join(format!("{:016x}.petri", id.0))
    }

    pub(super) fn has_autosave(&self, id: AutosaveId) -> bool {
        disk::is_file(&self.autosave_path(id))
    }

    /// The autosaves, newest first. Adds to `unreadable` the reason for each that is left out.
    pub fn autosaves(&self, unreadable: &mut Vec<Unreadable>) -> Vec<Autosave> {
        let mut found = Vec::new();
        for path in files::with_extension(&self.boards_folder(), "petri") {
            match Autosave::at(path) {
                Ok(autosave) => found.push(autosave),
                Err(reason) => unreadable.push(reason),
            }
        }
        found.sort_by_key(|saved| Reverse(saved.header.saved_at));
        found
    }

    /// Brings a board back, as the same board.
    pub fn restore(&self, autosave: &Autosave) -> Result<Opening, Unreadable> {
        let (opening, header) = autosave.read()?;
        let id = match self.id_of(autosave) {
            Some(id) => id,
            None => self.adopt(autosave),
        };
        let record = AutosaveRecord::default();
        record.set(LastStored {
            id,
            stamp: header.stamp,
            ..LastStored::default()
        });
        Ok(Opening {
            autosave: Some(record),
            ..opening
        })
    }

    fn id_of(&self, autosave: &Autosave) -> Option<AutosaveId> {
        let digits = autosave.path.file_stem()?.to_str()?;
        let id = AutosaveId(u64::from_str_radix(digits, 16).ok()?);
        (self.autosave_path(id) == autosave.path).then_some(id)
    }

    /// Gives a number to a file that the user has put here under another name.
    fn adopt(&self, autosave: &Autosave) -> AutosaveId {
        let id = AutosaveId::default();
        // If this fails, the board is written as a new one.
        let _ = disk::rename(&autosave.path, &self.autosave_path(id));
        id
    }

    /// Whether the board's autosave has changed hands since this window last read or wrote it.
    pub(super) fn was_edited_elsewhere(&self, last: LastStored) -> bool {
        if last.revision.is_none() {
            return false;
        }
        match Autosave::at(self.autosave_path(last.id)) {
            Ok(autosave) => autosave.header.stamp != last.stamp,
            Err(reason) => reason.is_in_the_way(),
        }
    }

    /// To make room it may remove autosaves without work, but none of the `open` boards'.
    pub(super) fn write_autosave(
        &self,
        contents: &Contents,
        open: &[AutosaveId],
    ) -> Result<Outcome, String> {
        let record = &contents.state.autosave;
        let mut next = record.get();
        let revision = Some(contents.state.latest_revision());
        let was_edited_here = revision != next.revision;
        let mut outcome = Outcome::Stored;
        if self.was_edited_elsewhere(next) {
            if !was_edited_here {
                return Ok(outcome);
            }
            next.id = AutosaveId::default();
            outcome = Outcome::StoredApart;
        }
        if was_edited_here {
            next.stamp = rand::random();
            next.revision = revision;
            next.is_own = true;
        }

        let written = self.write_making_room(contents, next, open);
        // The evolved board may be what is too large. It can be computed again; edits cannot.
        if written.is_err()
            && contents.state.holds_work()
            && let Some(edits) = contents.at_last_edit()
        {
            self.write_making_room(&edits, next, open)?;
        }
        written.map(|()| outcome)
    }

    fn write_making_room(
        &self,
        contents: &Contents,
        next: LastStored,
        open: &[AutosaveId],
    ) -> Result<(), String> {
        let path = self.autosave_path(next.id);
        let write = || files::write(&path, |output| contents.write(next.stamp, output));
        let mut written = write();
        if matches!(&written, Err(error) if error.kind() == ErrorKind::StorageFull) {
            self.remove_spare_autosaves(open, 0, &mut Vec::new());
            written = write();
        }
        written.map_err(|error| files::cannot("write", &path, &error))?;
        contents.state.autosave.set(next);
        Ok(())
    }

    /// Gives a warning for each autosave that turns out to be damaged.
    pub(super) fn remove_old_autosaves(&self, open: &[AutosaveId]) -> Vec<String> {
        let mut unreadable = Vec::new();
        self.remove_spare_autosaves(open, KEPT_WITHOUT_WORK, &mut unreadable);
        // The others are still there, and would be reported again for each new board.
        unreadable.retain(|reason| matches!(reason, Unreadable::Damaged { .. }));
        unreadable.iter().map(Unreadable::to_string).collect()
    }

    /// Of the autosaves that hold no work and are in no window's tabs, only the newest `kept` stay.
    fn remove_spare_autosaves(
        &self,
        open: &[AutosaveId],
        mut kept: usize,
        unreadable: &mut Vec<Unreadable>,
    ) {
        let mut needed = self.listed_boards();
        needed.extend(open);
        for saved in self.autosaves(unreadable) {
            let is_needed = self.id_of(&saved).is_some_and(|id| needed.contains(&id));
            if is_needed || saved.header.holds_work() {
                continue;
            }
            if kept > 0 && !saved.header.is_blank() {
                kept -= 1;
            } else {
                // Another window may have got there first.
                let _ = disk::remove(&saved.path);
            }
        }
    }
}
