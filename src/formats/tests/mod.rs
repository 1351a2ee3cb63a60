//! The formats' tests, and what they share.

mod files;
mod learners;
mod limits;
mod pictures;
mod reading;
mod round_trip;
mod rule_files;
mod untidy;

use std::io::Write as _;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Format, Loaded, life, plaintext, read, write};
use crate::board::{Board, Document, Pattern};
use crate::geometry::Point;
use crate::testing::rule;

const WRITTEN_FORMATS: [Format; 4] = [
    Format::Rle,
    plaintext::FORMAT,
    life::FORMAT,
    Format::Macrocell,
];

#[track_caller]
fn load(text: impl AsRef<[u8]>) -> Loaded {
    match read(text.as_ref(), None) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{:?} gave: {error}", start_of(text.as_ref())),
    }
}

fn start_of(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(300)]).into_owned()
}

#[track_caller]
fn load_as(text: &str, replacement: &str) -> Loaded {
    read(text.as_bytes(), Some(&rule(replacement))).unwrap()
}

#[track_caller]
fn board_of(text: impl AsRef<[u8]>) -> Board {
    load(text).document.board
}

#[track_caller]
fn cells(text: impl AsRef<[u8]>) -> Pattern {
    board_of(text).pattern().clone()
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, message: &str) {
    let start = start_of(text.as_ref());
    match read(text.as_ref(), None) {
        Ok(loaded) => panic!("{start:?} was read as {loaded:?}"),
        Err(error) => assert!(
            error.to_string().contains(message),
            "{start:?} gave: {error}"
        ),
    }
}

#[track_caller]
fn assert_warns(loaded: &Loaded, message: &str) {
    let warnings = loaded.warnings.join("\n");
    assert!(warnings.contains(message), "{warnings:?}");
}

struct Saved {
    text: String,
    warnings: Vec<String>,
}

#[track_caller]
fn written(document: &Document, format: Format) -> Saved {
    let mut bytes = Vec::new();
    let warnings = write(document, format, &mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    Saved { text, warnings }
}

/// Why a document cannot be written.
#[track_caller]
fn refusal(document: &Document, format: Format) -> String {
    let mut bytes = Vec::new();
    let error = write(document, format, &mut bytes).unwrap_err();
    assert!(bytes.is_empty());
    error.to_string()
}

/// The cells under Conway's rule.
fn document_of(pattern: Pattern) -> Document {
    Board::default().with_pattern(pattern).unwrap().into()
}

/// Rows of digits, which are states, between slashes. This shares no code with the readers.
fn drawn(left: i128, top: i128, rows: &str) -> Pattern {
    let mut cells = Vec::new();
    for (y, row) in (top..).zip(rows.split('/')) {
        for (x, digit) in (left..).zip(row.bytes()) {
            cells.push((Point::new(x, y), digit - b'0'));
        }
    }
    Pattern::from_cells(cells)
}

fn glider(x: i128, y: i128) -> Pattern {
    drawn(x, y, "010/001/111")
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}
