//! The files of a web page. A path's first part says what it is:
//!
//! - `browser-storage/…` is kept in the browser's storage for this site.
//! - `tab-storage/…` is kept for this browser tab alone, until it is closed.
//! - Any other is read from the files that the user last picked or dropped, and written as a download.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use wasm_bindgen::JsValue;

use crate::page::{self, files};

const DATA_FOLDER: &str = "browser-storage";
const TAB_FOLDER: &str = "tab-storage";

/// A browser stores only text, and little of it. So a file is kept as this mark, which names the
/// encoding and its version, and then its gzip in base64.
const ENCODING: &str = "gzip1:";

pub fn data_folder() -> Option<PathBuf> {
    files::can_store().then(|| DATA_FOLDER.into())
}

/// A folder that no other browser tab sees.
pub fn tab_folder() -> PathBuf {
    TAB_FOLDER.into()
}

/// A file's place in the browser's storage.
struct Key {
    is_for_tab: bool,
    name: String,
}

impl Key {
    fn of(path: &Path) -> Option<Self> {
        let in_tab = path.strip_prefix(TAB_FOLDER);
        let is_for_tab = in_tab.is_ok();
        let rest = in_tab.or(path.strip_prefix(DATA_FOLDER)).ok()?;
        let name = rest.to_string_lossy().into_owned();
        Some(Self { is_for_tab, name })
    }

    fn required(path: &Path) -> io::Result<Self> {
        Self::of(path).ok_or(ErrorKind::Unsupported.into())
    }

    fn get(&self) -> io::Result<String> {
        let text = files::stored(self.is_for_tab, &self.name).map_err(refusal)?;
        text.ok_or_else(not_found)
    }

    fn set(&self, text: &str) -> io::Result<()> {
        files::store(self.is_for_tab, &self.name, text).map_err(refusal)
    }

    fn remove(&self) -> io::Result<()> {
        files::remove_stored(self.is_for_tab, &self.name).map_err(refusal)
    }
}

fn not_found() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}

fn refusal(error: JsValue) -> io::Error {
    if files::is_lack_of_room(&error) {
        let message =
            "the browser's storage is full. “Recover…” in the File menu can delete old boards";
        io::Error::new(ErrorKind::StorageFull, message)
    } else {
        io::Error::other(format!("the browser refused: {}", page::describe(&error)))
    }
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

pub enum File {
    Picked(Cursor<Vec<u8>>),
    Stored(Box<GzDecoder<Cursor<Vec<u8>>>>),
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Picked(bytes) => bytes.read(buffer),
            Self::Stored(packed) => packed.read(buffer),
        }
    }
}

/// 0 if it is not known.
pub fn length(file: &File) -> u64 {
    match file {
        File::Picked(bytes) => bytes.get_ref().len() as u64,
        File::Stored(_) => 0,
    }
}

pub fn open(path: &Path) -> io::Result<File> {
    let Some(key) = Key::of(path) else {
        let bytes = files::picked(&file_name(path)).ok_or_else(not_found)?;
        return Ok(File::Picked(Cursor::new(bytes)));
    };
    let text = key.get()?;
    let Some(encoded) = text.strip_prefix(ENCODING) else {
        return Err(io::Error::new(
            ErrorKind::Unsupported,
            "a newer Petri wrote it",
        ));
    };
    let packed = STANDARD.decode(encoded).map_err(io::Error::other)?;
    Ok(File::Stored(Box::new(GzDecoder::new(Cursor::new(packed)))))
}

pub fn is_file(path: &Path) -> bool {
    match Key::of(path) {
        Some(key) => files::stored_names(key.is_for_tab).contains(&key.name),
        None => files::is_picked(&file_name(path)),
    }
}

/// The paths in a stored folder.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let Some(key) = Key::of(folder) else {
        return Vec::new();
    };
    let mut paths = Vec::new();
    for name in files::stored_names(key.is_for_tab) {
        let name = Path::new(&name);
        if name.parent() == Some(Path::new(&key.name)) {
            paths.push(folder.join(file_name(name)));
        }
    }
    paths
}

/// A folder is only the start of its files' names, so there is nothing to make.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    Key::required(folder)?;
    Ok(())
}

/// A browser's only locks are granted later, and a page that is being closed has no later.
pub fn wait_for_turn(_folder: &Path) -> Option<File> {
    None
}

pub fn remove(path: &Path) -> io::Result<()> {
    Key::required(path)?.remove()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let from = Key::required(from)?;
    Key::required(to)?.set(&from.get()?)?;
    from.remove()
}

/// A download needs only a name.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match path.file_name() {
        Some(_) => Ok(()),
        None => Err(io::Error::new(
            ErrorKind::InvalidFilename,
            "that is not a file's name",
        )),
    }
}

/// Nothing is stored or downloaded until the whole has been written.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    let Some(key) = Key::of(path) else {
        return files::download(&file_name(path), &bytes).map_err(refusal);
    };
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
    packer.write_all(&bytes)?;
    let mut text = ENCODING.to_owned();
    STANDARD.encode_string(packer.finish()?, &mut text);
    key.set(&text)
}
