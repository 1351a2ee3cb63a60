//! Enormous input is either cheap or refused by the name of the limit, and what is written can be read.

use std::io;
use std::path::Path;

use super::*;
use crate::formats::encode::{Packing, encode};
use crate::formats::limits::{Limits, MAX_PREAMBLE_BYTES, SAMPLE_BYTES};
use crate::formats::{Destination, read_from, read_within};
use crate::geometry::Rect;
use crate::testing::soup;

#[test]
fn enormous_counts_and_positions_are_refused() {
    assert_refused(
        "x = 1, y = 1\n1000000000000000000o!",
        "line 2: the cells occupy more than the limit",
    );
    assert_refused(
        "#MCell\n#L 1000000000000000000A",
        "line 2: the cells occupy more than the limit",
    );
    let long = "9".repeat(60);
    let far = 1_i128 << 120;
    for text in [
        format!("x = 1, y = 1\n{long}o!"),
        format!("x = 1, y = 1\n{far}b{far}b{far}bo!"),
        format!("x = 1, y = 1\n{far}$o!"),
        format!("#CXRLE Pos={long},0\no!"),
        format!("#CXRLE Pos={},0\no!", i128::MIN),
        format!("#Life 1.06\n0 -{long}"),
        format!("#Life 1.05\n#P {far} 0\n*"),
        format!("!\n{long}.O"),
    ] {
        assert_refused(text, "±2^120");
    }
    assert_refused(format!("[M2]\n#G {long}"), "line 2: the generation");
}

#[test]
fn a_wide_gap_and_a_vast_torus_cost_nothing() {
    let bounds = board_of("x = 0, y = 0\no1000000000000000000000bo!").bounds();
    assert_eq!(
        bounds.map(|bounds| bounds.width),
        Some(1_000_000_000_000_000_000_002)
    );
    assert_eq!(
        cells("x = 3, y = 3, rule = B3/S23:T2000000000,2000000000\nbo$2bo$3o!"),
        glider(-1, -1)
    );
}

/// Cells so far apart that each has a long path of its own in the tree.
fn scattered(count: i128) -> Pattern {
    Pattern::from_points((0..count).map(|index| Point::new(index << 100, index * 7)))
}

#[test]
fn scattered_cells_are_read_if_the_budget_holds_their_tree() {
    let document = document_of(scattered(30_000));
    let text = written(&document, Format::Rle).text;
    let read_with = |budget| read_within(text.as_bytes(), None, Limits::new(budget));
    assert_eq!(read_with(1 << 30).unwrap().document, document);
    let message = read_with(64 << 20).unwrap_err().to_string();
    assert!(message.contains("limit of 64 MiB"), "{message}");
}

#[test]
fn a_tiny_file_does_not_get_the_whole_budget() {
    let one_run = "x = 0, y = 0\n1000000000o!".to_owned();
    let many_runs = format!("x = 0, y = 0\n{}!", "10000000o32$".repeat(100));
    for text in [one_run, many_runs] {
        let error = read_within(text.as_bytes(), None, Limits::new(1 << 40)).unwrap_err();
        assert!(
            error.to_string().contains("for a file of this size"),
            "{error}"
        );
    }
}

#[test]
fn a_file_that_would_be_refused_is_not_written() {
    let mut wordy = document_of(glider(0, 0));
    wordy.comments = vec!["word ".repeat(1 << 20)];
    let long_row = document_of(Pattern::filled(Rect::new(0, 0, 34_000_000, 1)));
    let writer = Format::Rle.writer.unwrap();
    for document in [wordy, long_row] {
        let encoded = encode(&document, writer, Packing::Plain, Limits::new(1 << 40));
        let message = encoded.err().unwrap().to_string();
        assert!(message.contains("could not be read again"), "{message}");
    }
}

#[test]
fn an_endless_stream_of_something_else_is_refused_by_its_start() {
    let error = read_from(io::repeat(b'?'), Path::new("stream"), None).unwrap_err();
    assert!(error.to_string().contains("no pattern"), "{error}");
}

#[test]
fn a_board_that_a_format_cannot_hold_is_known_beforehand() {
    let check = |name: &str, board: &Board| Destination::new(Path::new(name)).unwrap().check(board);
    let far_apart = Pattern::from_points([Point::new(0, 0), Point::new(20_000, 20_000)]);
    let far_apart = document_of(far_apart).board;
    let vast = document_of(Pattern::filled(Rect::new(0, 0, 1 << 30, 1 << 30))).board;
    assert!(check("a.cells", &far_apart).is_err());
    assert!(check("a.rle", &far_apart).is_ok());
    assert!(check("a.lif", &board_of("x = 1, y = 1, rule = /2/3\nB!")).is_err());
    assert!(check("a.rle.gz", &vast).is_err());
    assert!(check("a.mc", &vast).is_ok());
}

#[test]
fn a_macrocell_that_is_too_deep_is_refused() {
    let levels: String = (4..100_000)
        .map(|level| format!("{level} 0 0 0 {}\n", level - 3))
        .collect();
    assert_refused(
        format!("[M2]\n*$\n{levels}"),
        "line 122: the macrocell is deeper than the limit",
    );
}

#[test]
fn a_vast_pattern_is_written_only_as_a_macrocell() {
    let vast = Pattern::filled(Rect::new(-7, 3, 40_000_000, 25_000_000));
    let document = document_of(vast);
    assert_eq!(
        load(written(&document, Format::Macrocell).text).document,
        document
    );
    for format in [Format::Rle, plaintext::FORMAT, life::FORMAT] {
        let message = refusal(&document, format);
        assert!(
            message.contains("limit") && message.contains(".mc"),
            "{message}"
        );
    }
}

#[test]
fn a_small_gzip_of_a_vast_text_is_refused() {
    assert_refused(
        gzipped(&[b' '; 1 << 20]).repeat(300),
        "unpacks to more than the limit of 256 MiB for a file of its size",
    );
}

#[test]
fn a_comment_may_be_long_but_not_endless() {
    let text = |length: usize| format!("#C {}\nx = 3, y = 3\nbo$2bo$3o!", "o".repeat(length));
    assert_eq!(cells(text(100_000)), glider(0, 0));
    assert_refused(text(4 << 20), "comments are longer than the limit");
}

#[test]
fn a_line_longer_than_the_searched_part_is_still_read_whole() {
    let row = format!("o{}", "b".repeat(SAMPLE_BYTES));
    let expected =
        Pattern::from_points([Point::new(0, 1), Point::new(SAMPLE_BYTES as i128 + 1, 1)]);
    assert_eq!(cells(format!("${row}o!")), expected);
    assert_eq!(cells(format!(".\n{}o", row.replace('b', "."))), expected);
    assert_refused(
        vec![0x9f; MAX_PREAMBLE_BYTES + 1],
        "no pattern was found within the limit",
    );
}

#[test]
fn under_any_budget_what_is_written_can_be_read() {
    let documents = [
        soup(300, 200, 1, "Life").into(),
        soup(150, 150, 2, "/2/9").into(),
        document_of(scattered(40)),
        document_of(Pattern::filled(Rect::new(-7, 3, 3000, 40))),
    ];
    for document in &documents {
        for format in WRITTEN_FORMATS {
            for packing in [Packing::Plain, Packing::Gzip] {
                let budget = least_budget_to_write(document, format, packing);
                let holds_everything = format.name == "RLE" || format.name == "macrocell";
                assert!(budget.is_some() || !holds_everything, "{format:?}");
            }
        }
    }
}

/// Raises the budget in small steps until the document is written, and reads it under that one.
fn least_budget_to_write(document: &Document, format: Format, packing: Packing) -> Option<u64> {
    let mut budget = 256;
    while budget < 4 << 20 {
        let limits = Limits::new(budget);
        if let Ok(encoded) = encode(document, format.writer.unwrap(), packing, limits) {
            let loaded = read_within(&encoded.bytes, None, limits).unwrap();
            assert_eq!(
                loaded.document.board.population(),
                document.board.population()
            );
            return Some(budget);
        }
        budget += budget / 8;
    }
    None
}
