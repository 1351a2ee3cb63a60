//! Which autosave is a board's. It keeps that one for life, across launches and windows.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::state::Revision;
use crate::jobs::lock;

/// The number in an autosave's file name. The default is a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AutosaveId(pub u64);

impl Default for AutosaveId {
    fn default() -> Self {
        Self(rand::random())
    }
}

/// What was in a board's autosave when this window last read or wrote it.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastStored {
    pub id: AutosaveId,
    /// The number that the file's edits were stamped with. Whoever stores other edits changes it.
    pub stamp: u64,
    /// The same edits as this window knows them. `None` until the board is first stored.
    pub revision: Option<Revision>,
    /// Whether this window made or edited the board, and did not only bring it back.
    pub is_own: bool,
}

/// Every undo state of a board shares one record, and so does the job that writes the board.
/// Two are equal if they are of the same board.
#[derive(Clone, Debug, Default)]
pub struct AutosaveRecord(Arc<Mutex<LastStored>>);

impl AutosaveRecord {
    pub fn get(&self) -> LastStored {
        *lock(&self.0)
    }

    pub fn set(&self, stored: LastStored) {
        *lock(&self.0) = stored;
    }

    pub fn id(&self) -> AutosaveId {
        self.get().id
    }
}

impl PartialEq for AutosaveRecord {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
