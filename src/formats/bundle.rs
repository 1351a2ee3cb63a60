//! Zip bundles, in which patterns come with the rule files that they need.
//!
//! Nothing is unpacked to disk, so the names in a bundle are never used as paths.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::error::ReadError;
use super::limits::{Limit, Limits, MAX_RULE_FILE_BYTES};
use super::rule_files::RuleText;

/// Each may be followed by `.gz`.
const PATTERN_EXTENSIONS: [&str; 6] = [".rle", ".mc", ".mcl", ".lif", ".life", ".cells"];
/// For all the rule files of a bundle together.
const MAX_RULE_BYTES: u64 = 4 * MAX_RULE_FILE_BYTES as u64;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub struct Bundle {
    pub rules: Vec<RuleText>,
    /// The first pattern among those in the fewest folders.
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

    fn is_pattern(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        PATTERN_EXTENSIONS.iter().any(|end| name.ends_with(end))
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

    let patterns = entries.iter().filter(|entry| entry.is_pattern());
    let depth = |entry: &&Entry| entry.name.matches('/').count();
    let pattern = match patterns.clone().min_by_key(depth) {
        Some(entry) => Some(unpack(&archive, entry, limits)?),
        None => None,
    };
    Ok(Bundle {
        rules,
        pattern,
        pattern_count: patterns.count(),
    })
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
    let refusal = |cause: &str| ReadError::new(cause).within(&entry.name);
    if let Err(limit) = limits.check_unpacked(entry.stated_bytes) {
        return Err(refusal(&limit.to_string()));
    }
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
    let mut checked = stored.verifying_reader(reader.take(entry.stated_bytes + 1));
    let mut bytes = Vec::new();
    checked.read_to_end(&mut bytes).map_err(damaged)?;
    Ok(Unpacked {
        name: entry.name.clone(),
        bytes,
    })
}

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format!("the zip is damaged or cut short ({error})"))
}
