//! Opening and saving pattern files. A file that is saved takes the format of its extension.

use std::fs::File;
use std::io::{self, Read, Write as _};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::atomic::write_atomically;
use super::error::{FileError, WriteError};
use super::format::{Writer, Written};
use super::limits::{MAX_FILE_BYTES, check_size};
use super::{FORMATS, Loaded};
use crate::board::Document;
use crate::rule::Rule;

/// Reads a pattern file. `rule` replaces the one that it names.
pub fn open(path: &Path, rule: Option<&Rule>) -> Result<Loaded, FileError> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    let length = match file.metadata() {
        Ok(metadata) => usize::try_from(metadata.len()).unwrap_or(usize::MAX),
        Err(_) => 0,
    };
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
    writer: Writer,
    is_gzipped: bool,
}

impl<'a> Destination<'a> {
    pub fn new(path: &'a Path) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default();
        let name = name.to_string_lossy().to_ascii_lowercase();
        let is_gzipped = name.ends_with(".gz");
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        let (_, extension) = name.rsplit_once('.').unwrap_or_default();
        let Some(writer) = writers().find(|writer| writer.extensions.contains(&extension)) else {
            return Err(FileError::new(path, unknown_extension()));
        };
        Ok(Self {
            path,
            writer,
            is_gzipped,
        })
    }

    /// The file's bytes, and a warning for each thing that its format cannot hold.
    pub fn encode(&self, document: &Document) -> Result<(Vec<u8>, Vec<String>), FileError> {
        let written = (self.writer.write)(document);
        let Written { text, warnings } =
            written.map_err(|error| FileError::new(self.path, error))?;
        if !self.is_gzipped {
            return Ok((text, warnings));
        }
        let packed = gzip(&text).map_err(|error| FileError::new(self.path, error))?;
        Ok((packed, warnings))
    }

    pub fn store(&self, bytes: &[u8]) -> Result<(), FileError> {
        write_atomically(self.path, |out| out.write_all(bytes))
            .map_err(|error| FileError::new(self.path, error))
    }
}

fn writers() -> impl Iterator<Item = Writer> {
    FORMATS.iter().filter_map(|format| format.writer)
}

fn unknown_extension() -> WriteError {
    let known: Vec<String> = writers()
        .flat_map(|writer| writer.extensions)
        .map(|extension| format!(".{extension}"))
        .collect();
    WriteError::UnknownExtension {
        known: known.join(", "),
    }
}

fn gzip(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text)?;
    packer.finish()
}
