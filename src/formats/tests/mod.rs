//! The formats' tests, and what they share.

mod files;
mod limits;
mod reading;
mod round_trip;
mod untidy;

use super::{Format, Loaded, read, write};
use crate::board::{Document, Pattern};
use crate::geometry::Point;
use crate::testing::rule;

const FORMATS: [Format; 4] = [
    Format::Rle,
    Format::Plaintext,
    Format::Life106,
    Format::Macrocell,
];

#[track_caller]
fn load(text: impl AsRef<[u8]>) -> Loaded {
    read(text.as_ref(), None)
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(text.as_ref())))
}

#[track_caller]
fn load_as(text: &str, replacement: &str) -> Loaded {
    read(text.as_bytes(), Some(&rule(replacement))).unwrap()
}

#[track_caller]
fn cells(text: impl AsRef<[u8]>) -> Pattern {
    load(text).document.board.pattern().clone()
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, message: &str) {
    let start = String::from_utf8_lossy(&text.as_ref()[..text.as_ref().len().min(200)]);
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
    assert!(
        loaded
            .warnings
            .iter()
            .any(|warning| warning.contains(message)),
        "{:?}",
        loaded.warnings
    );
}

#[track_caller]
fn written(document: &Document, format: Format) -> (String, Vec<String>) {
    let mut bytes = Vec::new();
    let warnings = write(document, format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings)
}

/// Rows of digits, which are states, between slashes. This shares no code with the readers.
fn drawn(x: i128, y: i128, rows: &str) -> Pattern {
    Pattern::from_cells((y..).zip(rows.split('/')).flat_map(|(y, row)| {
        (x..)
            .zip(row.bytes())
            .map(move |(x, digit)| (Point::new(x, y), digit - b'0'))
    }))
}

fn glider(x: i128, y: i128) -> Pattern {
    drawn(x, y, "010/001/111")
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}
