//! Keeps two commands from saving their results to one file, where each would replace the other's.
//!
//! A save replaces the file itself, so the system's lock is held on a hidden file beside it. The
//! system lets go of that when the process ends, however it ends.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::cli::batch::name_of;

pub struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    /// Gives `None` for a pipe or a device, and on a file system that has no locks.
    pub fn on(results: &Path) -> anyhow::Result<Option<Self>> {
        if results.exists() && !results.is_file() {
            return Ok(None);
        }
        let path = lock_path(results);
        let Ok(file) = File::options().append(true).create(true).open(&path) else {
            return Ok(None);
        };
        match file.try_lock() {
            Ok(()) if path.exists() => Ok(Some(Self { path, _held: file })),
            // Its last holder has just removed it.
            Ok(()) => Self::on(results),
            Err(TryLockError::WouldBlock) => anyhow::bail!(
                "another search is saving to {}; stop that one, or name another file",
                name_of(results)
            ),
            Err(TryLockError::Error(_)) => {
                let _ = fs::remove_file(&path);
                Ok(None)
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind stops nothing.
        let _ = fs::remove_file(&self.path);
    }
}

/// Such as `.night.json.lock`, beside the file that any links lead to.
fn lock_path(results: &Path) -> PathBuf {
    if let Ok(target) = fs::read_link(results) {
        return lock_path(&results.with_file_name(target));
    }
    let mut name = OsString::from(".");
    name.push(results.file_name().unwrap_or_default());
    name.push(".lock");
    results.with_file_name(name)
}
