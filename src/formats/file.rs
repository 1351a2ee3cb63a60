//! Patterns on disk. A save either replaces the file whole or leaves it as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::error::{FileError, WriteError};
use super::limits::{MAX_FILE_BYTES, check_size};
use super::{Format, Loaded};
use crate::board::Document;
use crate::rule::Rule;

const EXTENSIONS: [(&str, Format); 6] = [
    ("rle", Format::Rle),
    ("mc", Format::Macrocell),
    ("cells", Format::Plaintext),
    ("txt", Format::Plaintext),
    ("lif", Format::Life106),
    ("life", Format::Life106),
];

/// Reads a pattern file. `rule` replaces the one that it names.
pub fn open(path: &Path, rule: Option<&Rule>) -> Result<Loaded, FileError> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    let length = file.metadata().map_or(0, |metadata| {
        usize::try_from(metadata.len()).unwrap_or(usize::MAX)
    });
    check_size(length).map_err(|limit| FileError::new(path, limit))?;
    read_into(Vec::with_capacity(length + 1), file, path, rule)
}

/// Reads a pattern from a stream, which errors call `name`.
pub fn read_from(source: impl Read, name: &Path, rule: Option<&Rule>) -> Result<Loaded, FileError> {
    read_into(Vec::new(), source, name, rule)
}

fn read_into(
    mut bytes: Vec<u8>,
    source: impl Read,
    name: &Path,
    rule: Option<&Rule>,
) -> Result<Loaded, FileError> {
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| FileError::new(name, error))?;
    super::read(&bytes, rule).map_err(|error| FileError::new(name, error))
}

/// Writes a pattern file in the format of its extension, and returns what that format cannot hold.
pub fn save(document: &Document, path: &Path) -> Result<Vec<String>, FileError> {
    let destination = Destination::new(path)?;
    let (bytes, warnings) = destination.encode(document)?;
    destination.store(&bytes)?;
    Ok(warnings)
}

/// The steps of [`save`] one by one, so that a bad path can be refused before a long run.
pub struct Destination<'a> {
    path: &'a Path,
    format: Format,
    is_gzipped: bool,
}

impl<'a> Destination<'a> {
    pub fn new(path: &'a Path) -> Result<Self, FileError> {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let extension = unpacked
            .unwrap_or(&name)
            .rsplit_once('.')
            .map(|(_, extension)| extension);
        let Some(&(_, format)) = EXTENSIONS
            .iter()
            .find(|(known, _)| Some(*known) == extension)
        else {
            let known = EXTENSIONS
                .map(|(extension, _)| format!(".{extension}"))
                .join(", ");
            return Err(FileError::new(
                path,
                format!("unknown extension; use one of {known}, with or without .gz"),
            ));
        };
        Ok(Self {
            path,
            format,
            is_gzipped: unpacked.is_some(),
        })
    }

    /// The file's bytes, and a warning for each thing that its format cannot hold.
    pub fn encode(&self, document: &Document) -> Result<(Vec<u8>, Vec<String>), FileError> {
        let encode = || -> Result<_, WriteError> {
            let mut bytes = Vec::new();
            if !self.is_gzipped {
                let warnings = super::write(document, self.format, &mut bytes)?;
                return Ok((bytes, warnings));
            }
            let mut packer = GzEncoder::new(bytes, Compression::default());
            let warnings = super::write(document, self.format, &mut packer)?;
            Ok((packer.finish()?, warnings))
        };
        encode().map_err(|error| FileError::new(self.path, error))
    }

    pub fn store(&self, bytes: &[u8]) -> Result<(), FileError> {
        write_atomically(self.path, |out| out.write_all(bytes))
            .map_err(|error| FileError::new(self.path, error))
    }
}

/// Finds out, without changing anything, whether [`write_atomically`] could make this file.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    let check =
        || replaceable(path)?.map_or(Ok(()), |target| AtomicWriteFile::open(target)?.discard());
    check().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => FileError::new(path, "its folder does not exist"),
        _ => FileError::new(path, error),
    })
}

/// Writes beside the file, then renames. Links are followed, and permissions kept.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some(target) = replaceable(path)? else {
        return write(&mut File::create(path)?);
    };
    let mut out = BufWriter::new(AtomicWriteFile::open(target)?);
    write(&mut out)?;
    out.into_inner()?.commit()
}

/// The file that `path` leads to, which need not exist; `None` for a pipe or a device.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => Err(io::Error::new(
            io::ErrorKind::IsADirectory,
            "it is a folder",
        )),
        Ok(metadata) if metadata.permissions().readonly() => Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        )),
        Ok(metadata) => metadata
            .is_file()
            .then(|| fs::canonicalize(path))
            .transpose(),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        // A loop of links is another kind of error, so this chain ends.
        Err(_) => fs::read_link(path).map_or(Ok(Some(path.to_owned())), |link| {
            replaceable(&path.with_file_name(link))
        }),
    }
}
