//! Reading and writing a stored file. One that cannot be read is never deleted or written over.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::disk;

/// A temporary file that has changed more lately may be another window's write in progress.
const STALE_AFTER: Duration = Duration::from_secs(60);

/// JSON that says which version of its format it is in.
#[derive(Serialize, Deserialize)]
pub struct Versioned<T> {
    pub version: u32,
    pub content: T,
}

/// Why a stored file gave nothing.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("{} is no longer there.", .0.display())]
    Missing(PathBuf),
    #[error("A newer Petri wrote {}. This one cannot read it, and leaves it as it is.", .0.display())]
    Newer(PathBuf),
    #[error("A stored file could not be read ({cause}). It is kept as {}", kept_as.display())]
    Damaged { cause: String, kept_as: PathBuf },
    /// The file may well be sound, so it stays where it is.
    #[error("Cannot read {}: {cause}", path.display())]
    Other { path: PathBuf, cause: String },
}

impl Unreadable {
    pub(super) fn from_io(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::Missing(path.to_owned()),
            // A browser's storage says this of an encoding that it does not know.
            ErrorKind::Unsupported => Self::Newer(path.to_owned()),
            _ => Self::other(path, error),
        }
    }

    pub(super) fn other(path: &Path, cause: impl ToString) -> Self {
        Self::Other {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }

    /// Renames a damaged file, so that a sound one can take its place.
    pub(super) fn set_aside(path: &Path, cause: impl ToString) -> Self {
        let kept_as = path.with_added_extension(format!("{}.damaged", now()));
        match disk::rename(path, &kept_as) {
            Ok(()) => Self::Damaged {
                cause: cause.to_string(),
                kept_as,
            },
            Err(_) => Self::other(path, cause),
        }
    }

    /// Whether there is still a file, which a write would destroy.
    pub(super) fn is_in_the_way(&self) -> bool {
        matches!(self, Self::Newer(_) | Self::Other { .. })
    }
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH);
    since_1970.unwrap_or_default().as_millis() as u64
}

pub fn read(path: &Path) -> Result<Vec<u8>, Unreadable> {
    disk::read(path).map_err(|error| Unreadable::from_io(path, &error))
}

/// Reads JSON from the file at `path`, in any version up to `newest`.
pub fn parse_json<T: DeserializeOwned>(
    path: &Path,
    json: &[u8],
    newest: u32,
) -> Result<Versioned<T>, Unreadable> {
    let damaged = |error: serde_json::Error| Unreadable::set_aside(path, error);
    let Versioned::<&RawValue> { version, content } =
        serde_json::from_slice(json).map_err(damaged)?;
    if version > newest {
        return Err(Unreadable::Newer(path.to_owned()));
    }
    let content = serde_json::from_str(content.get()).map_err(damaged)?;
    Ok(Versioned { version, content })
}

/// Gives the default if there is no such file.
pub fn read_json<T: DeserializeOwned + Default>(path: &Path, newest: u32) -> Result<T, Unreadable> {
    match read(path) {
        Ok(json) => Ok(parse_json(path, &json, newest)?.content),
        Err(Unreadable::Missing(_)) => Ok(T::default()),
        Err(unreadable) => Err(unreadable),
    }
}

/// Stores what `change` makes of the file's present content. A newer Petri's file stays as it is.
pub fn update_json<T>(path: &Path, version: u32, change: impl FnOnce(&mut T)) -> Result<(), String>
where
    T: DeserializeOwned + Serialize + Default + Clone + PartialEq,
{
    let before: T = match read_json(path, version) {
        Ok(content) => content,
        Err(Unreadable::Missing(_) | Unreadable::Damaged { .. }) => T::default(),
        Err(Unreadable::Newer(_)) => return Ok(()),
        Err(other) => return Err(other.to_string()),
    };
    let mut content = before.clone();
    change(&mut content);
    if content == before {
        return Ok(());
    }
    let stored = Versioned { version, content };
    let written = write(path, |output| {
        Ok(serde_json::to_writer_pretty(output, &stored)?)
    });
    written.map_err(|error| cannot("write", path, &error))
}

pub fn write(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        disk::create_folder(folder)?;
    }
    disk::write_atomically(path, content)
}

/// Deletes an autosave, or the results of a search.
pub fn delete(path: &Path) -> Result<(), String> {
    disk::remove(path).map_err(|error| cannot("delete", path, &error))
}

pub fn cannot(verb: &str, path: &Path, error: &io::Error) -> String {
    format!("Cannot {verb} {}: {error}", path.display())
}

/// The files in a folder that have this extension.
pub fn with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = disk::entries(folder);
    paths.retain(|path| path.extension().is_some_and(|its| its == extension));
    paths
}

pub fn remove_stale_temporaries(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten().filter(is_stale_temporary) {
        // Another window may have got there first.
        let _ = fs::remove_file(entry.path());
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
    let is_ours = random.len() == 6 && (target.ends_with(".json") || target.ends_with(".petri"));
    let modified = entry.metadata().and_then(|metadata| metadata.modified());
    let age = modified.ok().and_then(|time| time.elapsed().ok());
    is_ours && age.is_some_and(|age| age > STALE_AFTER)
}
