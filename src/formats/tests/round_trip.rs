//! What is written reads back the same.

use proptest::prelude::*;

use super::*;
use crate::geometry::{COORDINATE_LIMIT, Rect};
use crate::testing::{seeded, soup};

/// Notes that could be taken for something else.
const AWKWARD_NOTES: &[&str] = &[
    "Glider",
    "déjà vu",
    "3o!",
    "x = 1, y = 1, rule = Seeds",
    "[code]o![/code]",
    "```",
    "so [/code]",
    "#CXRLE Pos=9,9",
    "OOO",
];

fn coordinate() -> impl Strategy<Value = i128> {
    prop_oneof![-40..40_i128, -(1_i128 << 119)..1 << 119]
}

fn note() -> impl Strategy<Value = String> {
    prop::sample::select(AWKWARD_NOTES).prop_map(str::to_owned)
}

prop_compose! {
    fn board(rules: &'static [&'static str])(
        width in 1..70_u32,
        height in 1..70_u32,
        seed in any::<u64>(),
        rule in prop::sample::select(rules),
        x in coordinate(),
        y in coordinate(),
        generation in any::<u128>(),
    ) -> Board {
        let soup = soup(width, height, seed, rule);
        let mut pattern = soup.pattern().clone();
        if !soup.rule().grid().is_bounded() {
            pattern = pattern.translated(Point::new(x, y));
        }
        Board::new(pattern, soup.rule().clone(), generation).unwrap()
    }
}

prop_compose! {
    fn document(rules: &'static [&'static str])(
        board in board(rules),
        name in prop::option::of(note()),
        author in prop::option::of(note()),
        comments in prop::collection::vec(note(), 0..3),
    ) -> Document {
        Document { board, name, author, comments }
    }
}

/// One token of two-state RLE: mostly a short run, at times a long one or the end of a row.
fn rle_token() -> impl Strategy<Value = String> {
    let count = prop_oneof![8 => 1..10_u32, 1 => 10..200_u32];
    let tag = prop_oneof![20 => Just('b'), 20 => Just('o'), 1 => Just('$')];
    (count, tag).prop_map(|(count, tag)| match count {
        1 => tag.to_string(),
        _ => format!("{count}{tag}"),
    })
}

const ALL_FAMILIES: &[&str] = &[
    "B3/S23",
    "B2-a/S12:T40+3,30",
    "B03/S23:K20*,50",
    "W22",
    "345/2/4",
    "/2/256:P0,9",
    "LifeHistory",
    "MAPAAD//w",
];
const TWO_STATE: &[&str] = &["B3/S23", "B36/S23:T40,30"];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn rle_and_macrocell_hold_a_document_whole(document in document(ALL_FAMILIES)) {
        for format in [Format::Rle, Format::Macrocell] {
            let Saved { text, warnings } = written(&document, format);
            let loaded = load(text);
            prop_assert_eq!(&loaded.document, &document);
            prop_assert!(warnings.iter().all(|warning| warning.contains("Golly")));
            prop_assert!(loaded.warnings.is_empty());
        }
    }

    #[test]
    fn life_106_loses_only_the_generation(mut document in document(TWO_STATE)) {
        let Saved { text, warnings } = written(&document, life::FORMAT);
        let board = &document.board;
        document.board = Board::new(board.pattern().clone(), board.rule().clone(), 0).unwrap();
        prop_assert_eq!(load(text).document, document);
        let of_petri = warnings.iter().filter(|warning| !warning.contains("Golly"));
        prop_assert_eq!(of_petri.count(), 1);
    }

    #[test]
    fn plaintext_keeps_the_shape_and_the_notes(mut document in document(TWO_STATE)) {
        let text = written(&document, plaintext::FORMAT).text;
        let corner = document.board.bounds().map(Rect::corner).unwrap_or_default();
        let at_origin = document.board.pattern().translated(-corner);
        document.board = document_of(at_origin).board;
        prop_assert_eq!(load(text).document, document);
    }

    #[test]
    fn no_note_can_change_the_board(note in "(\\PC|[\n\r\x0b\u{85}\u{2028}\x1b]|3o!|OOO|#R Seeds|#r Seeds|#G 7|1 1|XRLE Pos=9,9|Name:|\\[/code\\]){0,12}") {
        let mut document = document_of(glider(0, 0));
        document.name = Some(note.clone());
        document.author = Some(note.clone());
        document.comments = vec![note];
        for format in WRITTEN_FORMATS {
            let text = written(&document, format).text;
            prop_assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'));
            prop_assert_eq!(&load(text).document.board, &document.board);
        }
    }

    #[test]
    fn the_fast_and_the_plain_rle_reader_agree(
        tokens in prop::collection::vec(rle_token(), 3000),
        line_length in 1..90_usize,
    ) {
        let body = tokens.concat();
        let mut wrapped = String::new();
        for line in body.as_bytes().chunks(line_length) {
            wrapped += str::from_utf8(line).unwrap();
            wrapped += "\r\n";
        }
        // The fast reader takes only cells that start on a line of their own.
        let fast = cells(format!("x = 0, y = 0\no${wrapped}!"));
        let plain = cells(format!("x = 0, y = 0 o${wrapped}!"));
        prop_assert_eq!(fast, plain);
    }
}

#[test]
fn rle_is_written_as_golly_writes_it() {
    let document =
        load("#CXRLE Pos=-5,7 Gen=3\n#N Pair\nx = 0, y = 0, rule = life\nbo2b3$12o!").document;
    let expected = "#CXRLE Pos=-5,7 Gen=3\n#N Pair\nx = 12, y = 4, rule = B3/S23\nbo3$12o!\n";
    assert_eq!(written(&document, Format::Rle).text, expected);
    let text = written(&soup(200, 200, 1, "B3/S23").into(), Format::Rle).text;
    assert_eq!(text.lines().map(str::len).max(), Some(70));
}

#[test]
fn an_empty_board_survives_every_format() {
    for format in WRITTEN_FORMATS {
        assert_eq!(
            load(written(&Document::default(), format).text).document,
            Document::default(),
            "{format:?}"
        );
    }
}

#[test]
fn cells_at_the_corners_of_the_universe_survive() {
    let corners = [
        Rect::UNIVERSE.corner(),
        Rect::UNIVERSE.last(),
        Point::new(-COORDINATE_LIMIT, 0),
    ];
    let document = document_of(Pattern::from_points(corners));
    for format in [Format::Rle, life::FORMAT, Format::Macrocell] {
        assert_eq!(
            load(written(&document, format).text).document,
            document,
            "{format:?}"
        );
    }
}

#[test]
fn what_a_format_cannot_hold_is_a_warning_unless_it_is_cells() {
    let document = load("#CXRLE Pos=1,2 Gen=3\nx = 1, y = 1, rule = Seeds\no!").document;
    let lost = ["the rule B2/S", "the position 1,2", "the generation 3"]
        .map(|what| format!("plaintext cannot hold {what}"));
    assert_eq!(written(&document, plaintext::FORMAT).warnings, lost);
    for format in [plaintext::FORMAT, life::FORMAT] {
        let message = refusal(&soup(9, 9, 1, "/2/4").into(), format);
        assert!(message.contains("more states"), "{message}");
    }
}

#[test]
fn a_file_that_golly_would_refuse_or_misread_gets_a_warning() {
    let warnings = |text: &str, format| written(&load(text).document, format).warnings.concat();
    let at = |x: i128, y: i128| format!("#CXRLE Pos={x},{y}\nx = 2, y = 1\n2o!");
    let reach = i128::from(i32::MAX);
    for format in [Format::Rle, life::FORMAT] {
        assert_eq!(warnings(&at(reach - 1, -reach), format), "");
        assert!(warnings(&at(reach, 0), format).contains("Golly misplaces"));
        assert!(warnings(&at(0, -reach - 1), format).contains("Golly misplaces"));
    }
    assert_eq!(warnings(&at(1 << 70, 0), Format::Macrocell), "");

    let under = |rule: &str| format!("x = 1, y = 1, rule = {rule}\no!");
    assert!(warnings(&under("B03/S23"), Format::Macrocell).contains("Golly refuses"));
    assert_eq!(warnings(&under("B03/S23"), Format::Rle), "");
    assert_eq!(warnings(&under("B03/S238"), Format::Macrocell), "");
    assert_eq!(warnings(&under("W22"), Format::Macrocell), "");
    assert!(warnings(&under("W22History"), Format::Rle).contains("Golly does not have"));
    // A cell is born with only a south-east neighbour.
    let lopsided = under(&format!("MAPQ{}", "A".repeat(85)));
    assert!(warnings(&lopsided, Format::Macrocell).contains("upside down"));

    assert_eq!(warnings("19999o!", plaintext::FORMAT), "");
    assert!(warnings("20000o!", plaintext::FORMAT).contains("Golly misreads"));
    let wordy = format!("#C {}\n{}", "o".repeat(21_000), under("Life"));
    assert!(warnings(&wordy, Format::Rle).contains("comment"));
}

#[test]
fn a_long_range_rule_is_read_whole_however_it_ends() {
    let long = format!("R20,C0,S2,B3,NW{}:T50,50", "1A".repeat(41 * 41));
    for text in ["R2,C0,S2,B3,N#", "R1,C3,S2,B3,NW111101111,01A", &long] {
        let document = Document::from(soup(9, 9, 1, text));
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(board_of(written(&document, format).text), document.board);
        }
    }
    for (stated, meant) in [
        ("R2, C0, S2, B3, N# # a remark", "R2,C0,S2,B3,N#"),
        ("5,34,45,34,58 (Bosco)", "Bosco's Rule"),
        ("Snowflakes (MCell) (a remark)", "Snowflakes (MCell)"),
    ] {
        let board = board_of(format!("x = 1, y = 1, rule = {stated}\no!"));
        assert_eq!(*board.rule(), rule(meant));
    }
    let mcell = "#MCell 4.20\n#GAME Larger than Life\n#RULE R5,C0,M1,S34..58,B34..45,NM\n\
                 #BOARD 8x40\n#WRAP 1\n#L 3A";
    assert_eq!(*board_of(mcell).rule(), rule("Bosco's Rule:T10,40"));
}
