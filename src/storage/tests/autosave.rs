//! The format of an autosave.

use std::fs;
use std::path::Path;

use super::{Window, autosaves};
use crate::board::{Board, Document};
use crate::geometry::{Point, Rect};
use crate::picture::View;
use crate::session::tests::Driver;
use crate::session::{Opening, Session};
use crate::storage::Storage;
use crate::testing::{picture, rule, soup};

fn store(session: &Session, folder: &Path) {
    let mut window = Window::launch(folder);
    window.open(Opening {
        timeline: Some(session.state().timeline.clone()),
        ..session.document().clone().into()
    });
}

fn stored_and_restored(session: &Session) -> Driver {
    let folder = tempfile::tempdir().unwrap();
    store(session, folder.path());
    Driver::opening(autosaves(folder.path())[0].read().unwrap().0)
}

/// Reads `bytes` as the only autosave there is.
fn restore(bytes: &[u8]) -> Result<Opening, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("boards")).unwrap();
    fs::write(folder.path().join("boards/0.petri"), bytes).unwrap();
    let mut notices = Vec::new();
    let found = Storage::new(folder.path()).autosaves(&mut notices);
    let restored = match found.first() {
        Some(autosave) => autosave.read(),
        None => Err(notices.remove(0)),
    };

    let kept = fs::read_dir(folder.path().join("boards"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(fs::read(kept).unwrap(), bytes, "the file was lost");
    let (opening, _header) = restored.map_err(|reason| reason.to_string())?;
    Ok(opening)
}

#[test]
fn the_timeline_comes_back_with_every_edit() {
    let start = soup(20, 20, 1, "Life");
    let mut document = Document::from(start.clone());
    document.name = Some("END 00000000".to_owned());
    document.comments = vec!["END of the line".to_owned()];
    let mut driver = Driver::opening(document.into());
    driver.go_to(10);
    let edited = driver.draw_block(100);
    driver.go_to(25);
    driver.session.set_rule(rule("HighLife")).unwrap();
    let end = driver.go_to(60);

    for shown in [0, 10, 17, 25, 60] {
        driver.go_to(shown);
        let mut restored = stored_and_restored(&driver.session);
        assert_eq!(restored.session.document(), driver.session.document());
        assert_eq!(restored.session.span(), 0..=60);
        assert_eq!(
            [0, 10, 60].map(|generation| restored.go_to(generation)),
            [&start, &edited, &end].map(Board::clone)
        );
    }
}

#[test]
fn an_autosave_that_is_cut_short_anywhere_or_altered_is_set_aside() {
    let mut driver = Driver::with(&soup(12, 12, 1, "Life"));
    driver.go_to(3);
    driver.draw_block(20);
    driver.go_to(5);
    let folder = tempfile::tempdir().unwrap();
    store(&driver.session, folder.path());
    let version_2 = fs::read(&autosaves(folder.path())[0].path).unwrap();
    let version_1 = include_bytes!("../../../tests/released/0acee83/data/history.petri");

    for whole in [&version_2[..], version_1] {
        restore(whole).unwrap();
        for length in 0..whole.len() {
            let notice = restore(&whole[..length]).unwrap_err();
            assert!(notice.ends_with(".damaged"), "{notice}");
        }
    }
    let altered = String::from_utf8(version_2)
        .unwrap()
        .replacen(".*", "*.", 1);
    assert!(
        restore(altered.as_bytes())
            .unwrap_err()
            .contains("checksum")
    );
}

#[test]
fn a_long_range_board_comes_back_with_its_weights() {
    // They make the rule longer than any other family's.
    let text = format!("R9,C3,S60-200,B90-170,NW{}:T90,70", "1".repeat(361));
    let start = soup(40, 40, 1, &text);
    let mut driver = Driver::with(&start);
    driver.go_to(6);
    let edited = driver.draw_block(30);
    let mut restored = stored_and_restored(&driver.session);
    assert_eq!(restored.go_to(3), start.advanced(3).unwrap());
    assert_eq!(restored.go_to(8), edited.advanced(2).unwrap());
}

#[test]
fn a_sound_autosave_under_an_unknown_rule_is_not_called_damaged() {
    let board = "[M2]\n#R Tomorrow\n***$\n4 0 0 0 1\n";
    let mut checksum = flate2::Crc::new();
    checksum.update(board.as_bytes());
    let header = r#"{"version":2,"content":{"keyframes":1}}"#;
    let text = format!("{header}\n{board}END {:08x}\n", checksum.sum());
    let notice = restore(text.as_bytes()).unwrap_err();
    assert!(
        notice.contains("Tomorrow") && !notice.contains("damaged"),
        "{notice}"
    );
}

/// Every later release must open this text.
#[test]
fn an_autosave_of_version_1_opens() {
    let header = r#"{"version":1,"content":{"saved_at":5,"summary":"s","edited":true,"view":{"center":{"x":1267650600228229401496703205376,"y":-3},"fraction":[0.5,0.25],"zoom":2.0},"file":["a.rle",4]}}"#;
    let opening =
        restore(format!("{header}\n[M2]\n#R B36/S23\n#G 7\n***$\n4 0 0 0 1\n").as_bytes()).unwrap();
    let view = View {
        center: Point::new(1 << 100, -3),
        fraction: [0.5, 0.25],
        zoom: 2.0,
        ..View::default()
    };
    assert_eq!(opening.view, Some(view));
    let file = opening.file.unwrap();
    assert_eq!((file.path.to_str(), file.generation), (Some("a.rle"), 4));
    let cells = picture("\nOOO", "Life").pattern().clone();
    assert_eq!(
        opening.document.board,
        Board::new(cells, rule("HighLife"), 7).unwrap()
    );
}

#[test]
fn a_timeline_that_is_too_large_keeps_its_start_its_latest_edits_and_the_way_to_the_screen() {
    let mut driver = Driver::with(&soup(8, 8, 1, "Life:T16,16"));
    for generation in 1..=9 {
        driver.go_to(generation * 10);
        driver
            .session
            .fill(Rect::centered(16, 16), soup(8, 8, 2, "Life").pattern())
            .unwrap();
    }
    let mut timeline = driver.session.state().timeline.clone();
    let one_edit = driver.board().pattern().bytes();
    assert_eq!(timeline.thin(2 * one_edit, 35), 5);
    let kept: Vec<u128> = timeline.boards().map(Board::generation).collect();
    assert_eq!(kept, [0, 30, 70, 80, 90]);
}
