//! Opening and saving pattern files. A file that is saved takes the format of its extension.

use std::fs::File;
use std::io::{self, Read, Seek as _};
use std::path::Path;

use memmap2::MmapMut;

use super::atomic::write_atomically;
use super::draft::Draft;
use super::encode::{Packing, encode};
use super::error::{FileError, ReadError, WriteError};
use super::format::Writer;
use super::limits::{Limits, MAX_PREAMBLE_BYTES};
use super::read::read_into;
use super::rule_files::RuleSources;
use super::{FORMATS, Loaded, bundle, carried, decode, detect};
use crate::board::{Board, Document};
use crate::rule::Rule;

/// More than detection ever looks at, even in UTF-16.
const HEAD_BYTES: u64 = 4 * MAX_PREAMBLE_BYTES as u64;

/// The size of a huge page.
const LARGE_BYTES: u64 = 2 << 20;

/// Reads a pattern file. `rule` replaces the one that it names.
pub fn open(path: &Path, rule: Option<&Rule>) -> Result<Loaded, FileError> {
    let mut file = File::open(path).map_err(|error| FileError::new(path, error))?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    let draft = Draft::new(rule, RuleSources::on_disk(Some(path)), Limits::default());
    if let Some(bytes) = read_large(&file, length, draft.limits) {
        return read_into(&bytes, draft).map_err(|error| FileError::new(path, error));
    }
    if length >= LARGE_BYTES {
        file.rewind().map_err(|error| FileError::new(path, error))?;
    }
    read_source(file, length, path, draft)
}

/// Reads a large file into huge pages, where there are any. Faults on ordinary pages would take
/// longer than parsing it. On any trouble it gives `None`, and [`read_source`] finds the cause.
fn read_large(mut file: &File, length: u64, limits: Limits) -> Option<MmapMut> {
    if length < LARGE_BYTES || limits.check_text(length).is_err() {
        return None;
    }
    let mut bytes = MmapMut::map_anon(length.try_into().ok()?).ok()?;
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    let (head, rest) = bytes.split_at_mut(length.min(HEAD_BYTES) as usize);
    file.read_exact(head).ok()?;
    if !rest.is_empty() {
        check_head(head, limits).ok()?;
        file.read_exact(rest).ok()?;
    }
    let has_grown = file.read(&mut [0]).ok()? > 0;
    (!has_grown).then_some(bytes)
}

/// Reads a pattern from a stream, which errors call `name`.
pub fn read_from(source: impl Read, name: &Path, rule: Option<&Rule>) -> Result<Loaded, FileError> {
    let draft = Draft::new(rule, RuleSources::on_disk(None), Limits::default());
    read_source(source, 0, name, draft)
}

/// Reads any other text file as UTF-8, though it be gzipped, UTF-16 or marked with a byte order.
pub fn read_text(path: &Path) -> Result<Vec<u8>, FileError> {
    let limits = Limits::default();
    let mut bytes = Vec::new();
    // One byte more than the limit shows that it was passed.
    let most = limits.text_bytes().saturating_add(1);
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(|error| FileError::new(path, error))?;
    let text = decode::text(&bytes, limits).map_err(|error| FileError::new(path, error))?;
    let unmarked = text.strip_prefix("\u{feff}".as_bytes());
    Ok(unmarked.unwrap_or(&text).to_vec())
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
        check_head(&bytes, limits).map_err(read_error)?;
        source.read_to_end(&mut bytes).map_err(io_error)?;
    }
    read_into(&bytes, draft).map_err(read_error)
}

/// Spares reading gigabytes of something that does not even start as a pattern.
fn check_head(head: &[u8], limits: Limits) -> Result<(), ReadError> {
    if decode::is_gzip(head) || bundle::is_zip(head) {
        return Ok(());
    }
    let text = decode::text(head, limits)?;
    if detect::search(&text)?.is_some() {
        return Ok(());
    }
    // A rule file that is this long is past its own limit, which says more.
    carried::separate(&text)?;
    Err(detect::nothing_found(&text))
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
        let name = name.to_string_lossy().to_ascii_lowercase();
        let (name, packing) = match name.strip_suffix(".gz") {
            Some(unpacked) => (unpacked, Packing::Gzip),
            None => (name.as_str(), Packing::Plain),
        };
        let (_, extension) = name.rsplit_once('.').unwrap_or_default();
        let Some(writer) = writers().find(|writer| writer.extensions.contains(&extension)) else {
            return Err(FileError::new(path, unknown_extension()));
        };
        Ok(Self {
            path,
            writer,
            packing,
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
