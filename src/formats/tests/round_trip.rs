//! What is written reads back the same.

use proptest::prelude::*;

use super::*;
use crate::board::Board;
use crate::geometry::{COORDINATE_LIMIT, Rect};
use crate::testing::{seeded, soup};

fn board(rules: &'static [&'static str]) -> impl Strategy<Value = Board> {
    let coordinate = || prop_oneof![-40..40_i128, -(1_i128 << 119)..1 << 119];
    let shape = (
        1..70_u32,
        1..70_u32,
        any::<u64>(),
        prop::sample::select(rules),
    );
    (shape, coordinate(), coordinate(), any::<u128>()).prop_map(
        |((width, height, seed, rule), x, y, generation)| {
            let soup = soup(width, height, seed, rule);
            let offset = if soup.rule().grid().is_bounded() {
                Point::default()
            } else {
                Point::new(x, y)
            };
            Board::new(
                soup.pattern().translated(offset),
                soup.rule().clone(),
                generation,
            )
            .unwrap()
        },
    )
}

fn document(rules: &'static [&'static str]) -> impl Strategy<Value = Document> {
    let note = || {
        prop::sample::select(
            &[
                "Glider",
                "déjà vu",
                "3o!",
                "x = 1, y = 1, rule = Seeds",
                "[code]o![/code]",
                "```",
                "so [/code]",
                "#CXRLE Pos=9,9",
                "OOO",
            ][..],
        )
        .prop_map(str::to_owned)
    };
    (
        board(rules),
        prop::option::of(note()),
        prop::option::of(note()),
        prop::collection::vec(note(), 0..3),
    )
        .prop_map(|(board, name, author, comments)| Document {
            board,
            name,
            author,
            comments,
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
            let (text, warnings) = written(&document, format);
            let loaded = load(text);
            prop_assert_eq!((&loaded.document, warnings, loaded.warnings), (&document, vec![], vec![]));
        }
    }

    #[test]
    fn life_106_loses_only_the_generation(mut document in document(TWO_STATE)) {
        let (text, warnings) = written(&document, Format::Life106);
        document.board = Board::new(document.board.pattern().clone(), document.board.rule().clone(), 0).unwrap();
        prop_assert_eq!((load(text).document, warnings.len()), (document, 1));
    }

    #[test]
    fn plaintext_keeps_the_shape_and_the_notes(mut document in document(TWO_STATE)) {
        let (text, _) = written(&document, Format::Plaintext);
        document.board = Board::default().with_pattern(document.board.pattern().translated(-document.board.bounds().map(Rect::corner).unwrap_or_default())).unwrap();
        prop_assert_eq!(load(text).document, document);
    }

    #[test]
    fn no_note_can_change_the_board(note in "(\\PC|[\n\r\x0b\u{85}\u{2028}\x1b]|3o!|OOO|#R Seeds|#r Seeds|#G 7|1 1|XRLE Pos=9,9|Name:|\\[/code\\]){0,12}") {
        let board = Board::default().with_pattern(glider(0, 0)).unwrap();
        let document = Document { board, name: Some(note.clone()), author: Some(note.clone()), comments: vec![note] };
        for format in FORMATS {
            let (text, _) = written(&document, format);
            prop_assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'));
            prop_assert_eq!(&load(text).document.board, &document.board);
        }
    }

    #[test]
    fn the_fast_and_the_plain_rle_reader_agree(
        tokens in prop::collection::vec((prop_oneof![8 => 1..10_u32, 1 => 10..200_u32], 0..41_usize), 3000),
        line_length in 1..90_usize,
    ) {
        let token = |(count, kind): (u32, usize)| {
            format!("{}{}", if count == 1 { String::new() } else { count.to_string() }, if kind == 40 { '$' } else { ['b', 'o'][kind % 2] })
        };
        let body: String = tokens.into_iter().map(token).collect();
        let wrapped = String::from_utf8(body.as_bytes().chunks(line_length).collect::<Vec<_>>().join(&b"\r\n"[..])).unwrap();
        // The fast reader takes only cells that start on a line of their own.
        prop_assert_eq!(cells(format!("x = 0, y = 0\no${wrapped}!")), cells(format!("x = 0, y = 0 o${wrapped}!")));
    }
}

#[test]
fn rle_is_written_as_golly_writes_it() {
    let document =
        load("#CXRLE Pos=-5,7 Gen=3\n#N Pair\nx = 0, y = 0, rule = life\nbo2b3$12o!").document;
    let expected = "#CXRLE Pos=-5,7 Gen=3\n#N Pair\nx = 12, y = 4, rule = B3/S23\nbo3$12o!\n";
    assert_eq!(written(&document, Format::Rle).0, expected);
    let (text, _) = written(&soup(200, 200, 1, "B3/S23").into(), Format::Rle);
    assert_eq!(text.lines().map(str::len).max(), Some(70));
}

#[test]
fn an_empty_board_survives_every_format() {
    for format in FORMATS {
        assert_eq!(
            load(written(&Document::default(), format).0).document,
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
    let document = Document::from(
        Board::default()
            .with_pattern(Pattern::from_points(corners))
            .unwrap(),
    );
    for format in [Format::Rle, Format::Life106, Format::Macrocell] {
        assert_eq!(
            load(written(&document, format).0).document,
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
    assert_eq!(written(&document, Format::Plaintext).1, lost);
    for format in [Format::Plaintext, Format::Life106] {
        let error = write(&soup(9, 9, 1, "/2/4").into(), format, &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("more states"));
    }
}
