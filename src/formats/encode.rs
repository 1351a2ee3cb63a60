//! A document as the bytes of a file, which are never bytes that Petri would refuse to read.

use std::io::{self, Write as _};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::error::WriteError;
use super::format::Writer;
use super::limits::{Limits, SAMPLE_BYTES};
use super::{carried, golly, notes, read_within};
use crate::board::Document;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Plain,
    Gzip,
}

pub struct Encoded {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

pub fn encode(
    document: &Document,
    writer: Writer,
    packing: Packing,
    limits: Limits,
) -> Result<Encoded, WriteError> {
    (writer.check)(&document.board, limits)?;
    let mut written = (writer.write)(document, limits)?;
    let rule = document.board.rule();
    match (rule.rule_file(), writer.rule_place) {
        (Some(rule_file), Some(place)) => carried::append(rule_file, place, &mut written.text),
        (Some(_), None) => written.warnings.push(format!(
            "this format cannot carry the table of {}; use .rle for a file that opens anywhere",
            rule.notation()
        )),
        (None, _) => {}
    }
    let text_bytes = written.text.len() as u64;
    let bytes = match packing {
        Packing::Plain => written.text,
        Packing::Gzip => gzip(written.text)?,
    };

    // Nearly every file is far from the limits. One that may not be is put to the test.
    let limits = limits.for_file(bytes.len());
    let is_surely_readable = limits.check_unpacked(text_bytes).is_ok()
        && limits.check_memory(1, written.memory_to_read).is_ok()
        && notes::keyed(document).len() < SAMPLE_BYTES / 4;
    if !is_surely_readable {
        read_within(&bytes, Some(rule), limits).map_err(WriteError::Unreadable)?;
    }
    let mut warnings = written.warnings;
    warnings.extend(golly::general_warnings(document));
    Ok(Encoded { bytes, warnings })
}

fn gzip(text: Vec<u8>) -> io::Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&text)?;
    packer.finish()
}
