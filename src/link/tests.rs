use std::io::Write as _;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::*;
use crate::board::{Board, Document};
use crate::geometry::Point;
use crate::library;
use crate::picture::View;
use crate::testing::soup;

const VIEW: SharedView = SharedView {
    view: View {
        center: Point::new(1 << 100, -3),
        fraction: [0.5, 0.25],
        zoom: -2.5,
        lattice: crate::lattice::Lattice::Square,
    },
    size: [720.0, 640.0],
};

fn fragment_of(document: Document) -> Result<String, LinkError> {
    let sharing = Sharing {
        document,
        view: VIEW,
        runs: true,
        is_embedded: false,
    };
    sharing.fragment()
}

fn built_in(name: &str) -> Document {
    library::find(name).unwrap().document()
}

fn link_with_text(text: &[u8]) -> String {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(text).unwrap();
    format!(
        "#v=1&board={}",
        URL_SAFE_NO_PAD.encode(packer.finish().unwrap())
    )
}

fn refusal(text: &str) -> String {
    Link::read(text).unwrap_err().to_string()
}

#[test]
fn every_built_in_pattern_and_its_view_come_back_from_a_link() {
    for entry in library::entries() {
        let text = format!(
            "https://example.org/petri/{}",
            fragment_of(entry.document()).unwrap()
        );
        assert!(is_link(&text) && !asks_to_embed(&text));
        let link = Link::read(&text).unwrap();
        assert_eq!(link.document, entry.document(), "{}", entry.id);
        assert_eq!((link.view, link.runs), (Some(VIEW), true));
        assert_eq!(link.warnings, [""; 0]);
    }
}

#[test]
fn a_link_keeps_the_generation_the_grid_and_a_rule_table() {
    let far_gun = built_in("gosper gun").board.advanced(1 << 100).unwrap();
    let torus = soup(30, 30, 1, "B0123478/S34678:T40,40")
        .advanced(3)
        .unwrap();
    let table = "x = 2, y = 1, rule = Spark\nAB!\n@RULE Spark\n@TABLE\nn_states:3\n\
        neighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    let carried = Document::parse(table).unwrap().0.board;
    for board in [far_gun, torus, carried, Board::default()] {
        let link = Link::read(&fragment_of(board.clone().into()).unwrap()).unwrap();
        assert_eq!(link.document.board, board);
    }
}

/// Every later release must open this text.
#[test]
fn a_link_of_version_1_opens() {
    let text = "#v=1&view=1,2,0.5,0.25,3,720,640&run&board=\
        H4sIAAAAAAACA1N2jgjycVUIyC-2NdXRNVdwT82zteRS9lNwz8lMSS3iqlCwVTDW\
        UaiEUEWlOalAlpOxmX6wkTFXUr6KERAb5ytyAQBYM5NvSAAAAA";
    let link = Link::read(text).unwrap();
    let (expected, _) = Document::parse(
        "#CXRLE Pos=5,-7 Gen=9\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
    )
    .unwrap();
    assert_eq!(link.document, expected);
    assert_eq!(link.document.board.generation(), 9);
    assert_eq!(link.view.unwrap().view.center, Point::new(1, 2));
    assert!(link.runs);
}

#[test]
fn a_built_in_pattern_is_named_in_any_spelling() {
    for text in [
        "#pattern=gosper-gun",
        " http://localhost:8000/#pattern=Gosper%20glider%20gun\n",
        "#v=1&amp;pattern=gosper-gun&amp;embed&later=field",
    ] {
        assert!(is_link(text), "{text}");
        assert_eq!(Link::read(text).unwrap().document, built_in("gosper gun"));
    }
    assert!(refusal("#pattern=gosper-gnu").contains("did you mean"));
}

#[test]
fn pattern_files_and_other_addresses_are_not_links() {
    for text in [
        "#N Glider\nx = 3, y = 3\nbo$2bo$3o!",
        "#C see https://example.org/#pattern=block\n2o$2o!",
        "see https://example.org/#pattern=block\n2o$2o!",
        "https://catagolue.hatsya.com/object/xq4_153/b3s23#top",
        "notes#v=1.rle",
        "#C see https://example.org/#pattern=block\nx = 2, y\n2o$2o!",
        "#C see https://example.org/#pattern=block x = 3, y = 1, rule = Life 3o!",
        "#C see https://example.org/#pattern=block\nxq4_153",
        "!https://example.org/#pattern=block\nOOO",
        "x = 3, y = 1\n3o! From https://example.org/#pattern=block",
        "https://example.org/#pattern=block\nx = 3, y = 1\n3o!",
        "@RULE Spark\nSee https://example.org/#pattern=block\n@TABLE\nn_states:2",
    ] {
        assert!(!is_link(text), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_short_or_altered_is_never_read_as_another_board() {
    let document = built_in("acorn");
    let whole = fragment_of(document.clone()).unwrap();
    for length in 0..whole.len() {
        assert!(refusal(&whole[..length]).contains("damaged or cut short"));
    }
    for place in 1..whole.len() {
        let mut altered = whole.clone();
        altered.replace_range(place..=place, "7");
        if let Ok(link) = Link::read(&altered) {
            assert_eq!(link.document, document);
        }
    }
}

#[test]
fn a_link_that_was_broken_into_lines_opens() {
    let mut text = fragment_of(built_in("acorn")).unwrap();
    text.insert_str(text.len() - 20, "\r\n ");
    assert_eq!(Link::read(&text).unwrap().document, built_in("acorn"));
}

#[test]
fn a_link_opens_however_it_is_pasted() {
    let document = built_in("acorn");
    let whole = format!(
        "https://example.org/petri/{}",
        fragment_of(document.clone()).unwrap()
    );
    let named = "example.org/#pattern=acorn&run";
    for link in [&whole, named] {
        for around in [
            "Look at @ and tell me",
            "It is xq4_153 in the end: @.",
            "Have you seen @?\nBye!",
            "(@), <@>",
            "“@”",
            "'@';",
            "**@**!",
            "`@`",
            "[this one](@).",
            "[url=@]this[/url]",
            "[example.org/#v=1&vi…](@)",
            "<a href=\"@\">this</a>",
            "> @\n\nNice",
        ] {
            let text = around.replace('@', link);
            assert!(is_link(&text), "{text}");
            let read = Link::read(&text).unwrap();
            assert_eq!(read.document, document, "{text}");
            assert!(read.runs && read.warnings.is_empty(), "{text}");
        }
    }

    let (start, end) = whole.split_at(whole.len() - 30);
    for text in [
        format!("Ann wrote:\n> {start}\n> {end} Enjoy\n"),
        whole.replace('_', "\\_").replace('&', "\\&"),
        format!("_{whole}_"),
        embed_code(&whole),
    ] {
        assert!(is_link(&text), "{text}");
        assert_eq!(Link::read(&text).unwrap().document, document, "{text}");
    }
    for (text, name) in [
        ("#pattern=beehive is nice", "beehive"),
        ("#pattern=snark loop", "snark loop"),
    ] {
        assert_eq!(Link::read(text).unwrap().document, built_in(name));
    }
    let two = Link::read(&format!("{named} or #pattern=block")).unwrap();
    assert_eq!((two.document, two.warnings.len()), (document, 1));
}

#[test]
fn each_fault_is_named() {
    let bomb = link_with_text(b"x = 0, y = 0\n4000000000o!");
    let long = format!("#v=1&board={}", "A".repeat(MAX_LENGTH));
    for (text, cause) in [
        ("#v=2&board=x", "a newer Petri"),
        ("#v=one&pattern=block", "its version"),
        ("#pattern=block&pattern=boat", "a field twice"),
        ("#pattern=block&board=AA", "two boards"),
        ("#board=<b>", "wrong or missing character"),
        (&link_with_text(b"x = 3, y = 1\n3o%!"), "line 2"),
        (&bomb, "limit"),
        (&long, "64,000 characters"),
    ] {
        let message = refusal(text);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_damaged_view_still_gives_the_board() {
    for view in [
        "1,2",
        "0,0,NaN,0,3,720,640",
        "0,0,0,0,99,720,640",
        "0,0,0,0,3,0,640",
    ] {
        let link = Link::read(&format!("#view={view}&pattern=block")).unwrap();
        assert_eq!((link.view, link.warnings.len()), (None, 1), "{view}");
    }
}

#[test]
fn a_board_that_does_not_fit_is_refused() {
    let error = fragment_of(soup(1000, 1000, 1, "Life").into()).unwrap_err();
    assert!(matches!(error, LinkError::BoardTooLarge));
}

#[test]
fn a_smaller_screen_zooms_out_and_a_larger_one_does_not_zoom_in() {
    assert_eq!(VIEW.for_size([360.0, 700.0]).zoom, -3.5);
    assert_eq!(VIEW.for_size([2000.0, 1000.0]), VIEW.view);
}

#[test]
fn an_address_cannot_break_out_of_the_embed_code() {
    let code = embed_code("https://example.org/\"><script>#v=1&run");
    assert!(
        code.starts_with(r#"<iframe src="https://example.org/&quot;>&lt;script>#v=1&amp;run" "#)
    );
}
