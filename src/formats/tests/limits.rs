//! Enormous input is either cheap or refused, by the name of the limit.

use super::*;
use crate::board::Soup;
use crate::formats::limits::{MAX_PREAMBLE_BYTES, SAMPLE_BYTES};
use crate::geometry::Rect;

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

#[test]
fn cells_scattered_too_thinly_are_refused() {
    let lines: String = (0..30_000_i128)
        .map(|x| format!("{} 0\n", x << 100))
        .collect();
    assert_refused(format!("#Life 1.06\n{lines}"), "quadtree nodes");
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
fn a_gzip_of_ten_gigabytes_is_refused() {
    assert_refused(
        gzipped(&[b' '; 1 << 20]).repeat(10_000),
        "unpacks to more than the limit of 256 MiB",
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
fn a_large_soup_is_a_macrocell_until_too_many_of_its_squares_differ() {
    let soup = |side, rule: &str| {
        let noise = Soup {
            width: side,
            height: side,
            ..Soup::default()
        }
        .pattern()
        .unwrap();
        Document::from(Board::new(noise, rule.parse().unwrap(), 0).unwrap())
    };
    let fits = soup(3600, "Brian's Brain");
    assert_eq!(load(written(&fits, Format::Macrocell).text).document, fits);
    let message = write(&soup(14_400, "Life"), Format::Macrocell, &mut Vec::new())
        .unwrap_err()
        .to_string();
    assert!(message.contains("limit of 4,000,000 nodes"), "{message}");
}
