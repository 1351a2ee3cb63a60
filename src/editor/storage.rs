//! What is kept between launches: the settings, and an autosave of each recent board.
//!
//! Each board has a file of its own, so neither opening a pattern nor a second window writes over
//! another board. An autosave is one line of JSON, then the board as a macrocell file. Every file
//! carries a format version; one that cannot be read is renamed, never deleted.

use std::fs::{self, File};
use std::io::{self, BufRead as _, BufReader, Read as _};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::board::Document;
use crate::formats::{self, Format};
use crate::picture::View;

const VERSION: u32 = 1;

/// Soups and opened files are counted apart from boards with the user's own edits, so that
/// browsing never pushes out work.
const KEPT_EDITED: usize = 100;
const KEPT_UNEDITED: usize = 10;

const MAX_HEADER_BYTES: u64 = 1 << 20;

/// Tells one timeline from another, in this window and any other. The default is a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardId(u64);

impl Default for BoardId {
    fn default() -> Self {
        Self(rand::random())
    }
}

impl BoardId {
    /// The id under which later generations are stored, so that they never replace the user's edit.
    pub fn evolved(self) -> Self {
        Self(!self.0)
    }
}

/// Unknown fields are ignored and missing ones have defaults, so adding one needs no new version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// A line for the list of boards to recover.
    pub summary: String,
    pub edited: bool,
    pub view: View,
    /// The file that the board came from, and the generation in it.
    pub file: Option<(String, u128)>,
}

impl Header {
    pub fn now() -> u64 {
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(0, |since| since.as_millis() as u64)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Autosave {
    pub path: PathBuf,
    pub header: Header,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

/// The folder that holds these files. Errors are sentences for the user.
#[derive(Clone, Debug)]
pub struct Storage(pub PathBuf);

impl Storage {
    fn settings_path(&self) -> PathBuf {
        self.0.join("settings.json")
    }

    fn boards_folder(&self) -> PathBuf {
        self.0.join("boards")
    }

    pub fn read_settings<T: DeserializeOwned + Default>(&self) -> Result<T, String> {
        let path = self.settings_path();
        match fs::read(&path) {
            Ok(bytes) => parse(&bytes).map_err(|cause| set_aside(&path, &cause)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
            Err(error) => Err(cannot("read", &path, &error)),
        }
    }

    pub fn write_settings<T: Serialize>(&self, settings: &T) -> Result<(), String> {
        write(&self.settings_path(), |output| {
            Ok(serde_json::to_writer_pretty(
                output,
                &Versioned {
                    version: VERSION,
                    content: settings,
                },
            )?)
        })
    }

    /// Gives a notice for each other autosave that turned out to be damaged.
    pub fn autosave(
        &self,
        id: BoardId,
        header: &Header,
        document: &Document,
    ) -> Result<Vec<String>, String> {
        let path = self.boards_folder().join(format!("{:016x}.petri", id.0));
        let is_new = !path.exists();
        write(&path, |mut output| {
            serde_json::to_writer(
                &mut *output,
                &Versioned {
                    version: VERSION,
                    content: header,
                },
            )?;
            output.write_all(b"\n")?;
            formats::write(document, Format::Macrocell, &mut output)
                .map(drop)
                .map_err(io::Error::other)
        })?;
        let (autosaves, notices) = if is_new {
            self.autosaves()
        } else {
            Default::default()
        };
        let (edited, unedited): (Vec<Autosave>, _) =
            autosaves.into_iter().partition(|saved| saved.header.edited);
        for old in edited
            .iter()
            .skip(KEPT_EDITED)
            .chain(unedited.iter().skip(KEPT_UNEDITED))
        {
            // Another window may have got there first.
            let _ = fs::remove_file(&old.path);
        }
        Ok(notices)
    }

    /// The autosaves, newest first, and a notice for each that had to be set aside.
    pub fn autosaves(&self) -> (Vec<Autosave>, Vec<String>) {
        let (mut found, mut notices) = (Vec::new(), Vec::new());
        let paths = fs::read_dir(self.boards_folder())
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in paths.filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "petri")
        }) {
            match open(&path) {
                Ok((header, _)) => found.push(Autosave { path, header }),
                Err(notice) => notices.push(notice),
            }
        }
        found.sort_by_key(|saved| std::cmp::Reverse(saved.header.saved_at));
        (found, notices)
    }
}

impl Autosave {
    pub fn read(&self) -> Result<(Header, Document), String> {
        let (header, mut rest) = open(&self.path)?;
        let mut bytes = Vec::new();
        rest.read_to_end(&mut bytes)
            .map_err(|error| cannot("read", &self.path, &error))?;
        drop(rest);
        let loaded = formats::read(&bytes, None)
            .map_err(|error| set_aside(&self.path, &error.to_string()))?;
        Ok((header, loaded.document))
    }
}

fn open(path: &Path) -> Result<(Header, BufReader<File>), String> {
    let mut line = Vec::new();
    let file = File::open(path).map(BufReader::new).and_then(|mut file| {
        file.by_ref()
            .take(MAX_HEADER_BYTES)
            .read_until(b'\n', &mut line)?;
        Ok(file)
    });
    let file = file.map_err(|error| cannot("read", path, &error))?;
    Ok((parse(&line).map_err(|cause| set_aside(path, &cause))?, file))
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    let Versioned { version, content }: Versioned<&serde_json::value::RawValue> =
        serde_json::from_slice(json).map_err(|error| error.to_string())?;
    if version > VERSION {
        return Err("a newer Petri wrote it".to_owned());
    }
    serde_json::from_str(content.get()).map_err(|error| error.to_string())
}

fn write(
    path: &Path,
    content: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| formats::write_atomically(path, content))
        .map_err(|error| cannot("write", path, &error))
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> String {
    format!("Cannot {verb} {}: {error}", path.display())
}

fn set_aside(path: &Path, cause: &str) -> String {
    let aside = path.with_added_extension(format!("{}.damaged", Header::now()));
    match fs::rename(path, &aside) {
        Ok(()) => format!(
            "A stored file could not be read ({cause}). It is kept as {}",
            aside.display()
        ),
        Err(_) => format!("{} could not be read: {cause}", path.display()),
    }
}
