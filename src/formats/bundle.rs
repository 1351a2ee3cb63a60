//! Zip bundles, in which patterns come with the rule files that they need.
//!
//! Nothing is unpacked to disk, so the names in a bundle are never used as paths.

use std::io::Read;
use std::path::PathBuf;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::error::ReadError;
use super::extension::Extension;
use super::foreign::is_old_rule_file;
use super::limits::{Limit, Limits, MAX_RULE_FILE_BYTES};
use super::rule_files::RuleText;
use super::{decode, detect};

/// So much of a `.txt` file shows whether it is a pattern. Only so many of them are looked into.
const TEXT_HEAD_BYTES: u64 = 64 << 10;
const MAX_TEXT_FILES: usize = 100;
/// For all the rule files of a bundle together.
const MAX_RULE_BYTES: u64 = 4 * MAX_RULE_FILE_BYTES as u64;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub struct Bundle {
    pub rules: Vec<RuleText>,
    /// The names of its `.table` and `.tree` files, which are not read.
    pub old_rule_files: Vec<PathBuf>,
    /// The first pattern among those in the fewest folders. A `.txt` file comes after any other.
    pub pattern: Option<Unpacked>,
    pub pattern_count: usize,
}

pub struct Unpacked {
    pub name: String,
    pub bytes: Vec<u8>,
}

struct Entry {
    name: String,
    method: CompressionMethod,
    is_encrypted: bool,
    stated_bytes: u64,
    place: ZipArchiveEntryWayfinder,
}

impl Entry {
    fn is_rule(&self) -> bool {
        self.name.to_ascii_lowercase().ends_with(".rule")
    }

    /// macOS adds a file of its own beside each real one.
    fn is_litter(&self) -> bool {
        let mut parts = self.name.split(['/', '\\']);
        parts.any(|part| part == "__MACOSX" || part.starts_with("._"))
    }
}

pub fn open(bytes: &[u8], limits: Limits) -> Result<Bundle, ReadError> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let entries = list(&archive)?;

    let mut rules = Vec::new();
    let mut rule_bytes: u64 = 0;
    for entry in entries.iter().filter(|entry| entry.is_rule()) {
        rule_bytes = rule_bytes.saturating_add(entry.stated_bytes);
        if entry.stated_bytes > MAX_RULE_FILE_BYTES as u64 {
            return Err(ReadError::new(Limit::RuleFile).within(&entry.name));
        }
        if rule_bytes > MAX_RULE_BYTES {
            return Err(ReadError::new(Limit::BundledRules(MAX_RULE_BYTES)));
        }
        let text = unpack(&archive, entry, limits)?.bytes;
        rules.push(RuleText::of_file(&text, &entry.name)?);
    }

    let mut patterns = Vec::new();
    let mut texts_seen = 0;
    for entry in &entries {
        let extension = Extension::of(&entry.name);
        if extension.is_any_text() {
            texts_seen += 1;
            if texts_seen > MAX_TEXT_FILES || may_be_pattern(&archive, entry) {
                patterns.push(entry);
            }
        } else if extension.is_for_patterns() {
            patterns.push(entry);
        }
    }
    let rank = |entry: &&&Entry| {
        let depth = entry.name.matches('/').count();
        (Extension::of(&entry.name).is_any_text(), depth)
    };
    let pattern = match patterns.iter().min_by_key(rank) {
        Some(entry) => Some(unpack(&archive, entry, limits)?),
        None => None,
    };
    let paths = entries.iter().map(|entry| PathBuf::from(&entry.name));
    Ok(Bundle {
        rules,
        old_rule_files: paths.filter(|path| is_old_rule_file(path)).collect(),
        pattern,
        pattern_count: patterns.len(),
    })
}

/// Whether a text file is not just prose. One that cannot be looked into may be anything.
fn may_be_pattern(archive: &ZipSliceArchive<&[u8]>, entry: &Entry) -> bool {
    let Ok(reader) = reader_of(archive, entry) else {
        return true;
    };
    let mut head = Vec::new();
    let read = reader.take(TEXT_HEAD_BYTES).read_to_end(&mut head);
    let text = decode::decoded(&head).text;
    read.is_err() || decode::is_gzip(&head) || detect::spells_out_cells(&text)
}

fn list(archive: &ZipSliceArchive<&[u8]>) -> Result<Vec<Entry>, ReadError> {
    let mut entries = Vec::new();
    let mut records = archive.entries();
    while let Some(record) = records.next_entry().map_err(damaged)? {
        let entry = Entry {
            name: String::from_utf8_lossy(record.file_path().as_bytes()).into_owned(),
            method: record.compression_method(),
            is_encrypted: record.flags().is_encrypted(),
            stated_bytes: record.uncompressed_size_hint(),
            place: record.wayfinder(),
        };
        if !entry.is_litter() {
            entries.push(entry);
        }
    }
    Ok(entries)
}

fn unpack(
    archive: &ZipSliceArchive<&[u8]>,
    entry: &Entry,
    limits: Limits,
) -> Result<Unpacked, ReadError> {
    let within_limit = limits.check_unpacked(entry.stated_bytes);
    within_limit.map_err(|limit| ReadError::new(limit).within(&entry.name))?;
    let mut bytes = Vec::new();
    let mut reader = reader_of(archive, entry)?;
    reader.read_to_end(&mut bytes).map_err(damaged)?;
    Ok(Unpacked {
        name: entry.name.clone(),
        bytes,
    })
}

fn reader_of<'a>(
    archive: &'a ZipSliceArchive<&[u8]>,
    entry: &Entry,
) -> Result<impl Read + use<'a>, ReadError> {
    let refusal = |cause: &str| ReadError::new(cause).within(&entry.name);
    if entry.is_encrypted {
        return Err(refusal("it needs a password; unpack the zip first"));
    }
    let stored = archive.get_entry(entry.place).map_err(damaged)?;
    let reader: Box<dyn Read> = match entry.method {
        CompressionMethod::STORE => Box::new(stored.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored.data())),
        _ => return Err(refusal("its compression is unknown; unpack the zip first")),
    };
    // The stated size may be a lie. One byte more than it is enough to fail the check.
    Ok(stored.verifying_reader(reader.take(entry.stated_bytes.saturating_add(1))))
}

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format!("the zip is damaged or cut short ({error})"))
}
