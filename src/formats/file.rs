//! Opening and saving pattern files. A file that is saved takes the format of its extension.

use std::io::{self, Read};
use std::path::Path;

use super::draft::Draft;
use super::encode::{Packing, encode};
use super::error::{FileError, ReadError, WriteError};
use super::extension::Extension;
use super::format::Writer;
use super::limits::Limits;
use super::read::{HEAD_BYTES, check_head, read_into};
use super::rule_files::RuleSources;
use super::{FORMATS, Loaded, decode};
use crate::board::{Board, Document};
use crate::disk;
use crate::rule::Rule;

/// Reads a pattern file. `rule` replaces the one that it names.
pub fn open(path: &Path, rule: Option<&Rule>) -> Result<Loaded, FileError> {
    let io_error = |error: io::Error| FileError::new(path, error);
    let file = disk::open(path).map_err(io_error)?;
    let draft = Draft::new(rule, RuleSources::on_disk(Some(path)), Limits::default());
    let length = disk::length(&file);
    #[cfg(not(target_family = "wasm"))]
    if let Some(bytes) = super::large_file::read(&file, length, draft.limits).map_err(io_error)? {
        return read_into(&bytes, draft).map_err(|error| FileError::new(path, error));
    }
    read_source(file, length, path, draft)
}

/// Reads a pattern from a stream, which errors call `name`.
pub fn read_from(source: impl Read, name: &Path, rule: Option<&Rule>) -> Result<Loaded, FileError> {
    let draft = Draft::new(rule, RuleSources::on_disk(None), Limits::default());
    read_source(source, 0, name, draft)
}

/// Reads any other text file, which may be gzipped.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let io_error = |error: io::Error| FileError::new(path, error);
    let limits = Limits::for_parsed_text();
    let file = disk::open(path).map_err(io_error)?;
    let checked = limits.check_text(disk::length(&file));
    checked.map_err(|limit| FileError::new(path, limit))?;

    let mut bytes = Vec::new();
    // One byte more than the limit shows that it was passed.
    let mut source = file.take(limits.text_bytes().saturating_add(1));
    source.read_to_end(&mut bytes).map_err(io_error)?;
    let limits = limits.for_file(bytes.len());
    let bytes = decode::unpacked(&bytes, limits).map_err(|error| FileError::new(path, error))?;
    Ok(decode::decoded(&bytes).text.into_owned())
}

/// `length` is the source's, or 0 if that is not known.
fn read_source(
    source: impl Read,
    length: u64,
    name: &Path,
    draft: Draft,
) -> Result<Loaded, FileError> {
    let io_error = |error: io::Error| FileError::new(name, error);
    let read_error = |error: ReadError| FileError::new(name, error);
    let limits = draft.limits;
    limits
        .check_text(length)
        .map_err(ReadError::new)
        .map_err(read_error)?;

    // One byte more than the limit shows that it was passed.
    let mut source = source.take(limits.text_bytes().saturating_add(1));
    let mut bytes = Vec::new();
    let reserved = bytes.try_reserve_exact(length as usize + 1);
    reserved.map_err(io::Error::from).map_err(io_error)?;
    let mut head = source.by_ref().take(HEAD_BYTES);
    head.read_to_end(&mut bytes).map_err(io_error)?;
    if head.limit() == 0 {
        check_head(&bytes).map_err(read_error)?;
        source.read_to_end(&mut bytes).map_err(io_error)?;
    }
    read_into(&bytes, draft).map_err(read_error)
}

/// Finds out, without changing anything, whether this file could be written.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    disk::check_writable(path).map_err(|error| FileError::new(path, error))
}

/// Writes a pattern file in the format of its extension, and returns what that format cannot hold.
pub fn save(document: &Document, path: &Path) -> Result<Vec<String>, FileError> {
    let destination = Destination::new(path)?;
    let (bytes, warnings) = destination.encode(document)?;
    destination.store(&bytes)?;
    Ok(warnings)
}

/// Whether the path ends in the extension of a format that [`save`] writes, with or without `.gz`.
pub fn has_writable_extension(path: &Path) -> bool {
    Destination::new(path).is_ok()
}

/// The steps of [`save`] one by one, so that a bad path can be refused before a long run.
pub struct Destination<'a> {
    path: &'a Path,
    writer: Writer,
    packing: Packing,
}

impl<'a> Destination<'a> {
    pub fn new(path: &'a Path) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default();
        let extension = Extension::of(&name.to_string_lossy());
        let Some(writer) = extension.format().and_then(|format| format.writer) else {
            return Err(FileError::new(path, unknown_extension()));
        };
        Ok(Self {
            path,
            writer,
            packing: extension.packing,
        })
    }

    /// Refuses, without writing anything, a board that this format clearly cannot hold: one with
    /// too many states, or too large to be spelled out. It takes no time to speak of.
    pub fn check(&self, board: &Board) -> Result<(), FileError> {
        (self.writer.check)(board, Limits::default())
            .map_err(|error| FileError::new(self.path, error))
    }

    /// The file's bytes, and a warning for each thing that its format cannot hold.
    pub fn encode(&self, document: &Document) -> Result<(Vec<u8>, Vec<String>), FileError> {
        match encode(document, self.writer, self.packing, Limits::default()) {
            Ok(encoded) => Ok((encoded.bytes, encoded.warnings)),
            Err(error) => Err(FileError::new(self.path, error)),
        }
    }

    pub fn store(&self, bytes: &[u8]) -> Result<(), FileError> {
        disk::write_atomically(self.path, |out| out.write_all(bytes))
            .map_err(|error| FileError::new(self.path, error))
    }
}

fn unknown_extension() -> WriteError {
    let written = FORMATS.iter().filter(|format| format.writer.is_some());
    let known: Vec<String> = written
        .flat_map(|format| format.extensions)
        .map(|extension| format!(".{extension}"))
        .collect();
    WriteError::UnknownExtension {
        known: known.join(", "),
    }
}
