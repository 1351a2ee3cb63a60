use std::fs;
use std::path::Path;

use super::Driver;
use crate::board::{Board, Document, Soup};
use crate::geometry::{Point, Rect};
use crate::picture::View;
use crate::session::{Autosave, Autosaver, Opening, Session, Storage, Tabs};
use crate::testing::{picture, rule, soup};

pub(super) fn store(session: &Session, folder: &Path) {
    let mut tabs = Tabs::default();
    tabs.shown_mut().state = session.state.clone();
    Autosaver::new(Storage::new(folder)).note(&tabs);
}

pub(super) fn autosaves(folder: &Path) -> Vec<Autosave> {
    Storage::new(folder).autosaves(&mut Vec::new())
}

/// Reads `bytes` as the only autosave there is.
fn restore(bytes: &[u8]) -> Result<Opening, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("boards")).unwrap();
    fs::write(folder.path().join("boards/0.petri"), bytes).unwrap();
    let mut notices = Vec::new();
    let found = Storage::new(folder.path()).autosaves(&mut notices);
    let restored = found
        .first()
        .ok_or(notices.concat())
        .and_then(Autosave::read);

    let kept = fs::read_dir(folder.path().join("boards"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(fs::read(kept).unwrap(), bytes, "the file was lost");
    restored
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
        let folder = tempfile::tempdir().unwrap();
        store(&driver.session, folder.path());
        let mut restored = Driver::opening(autosaves(folder.path())[0].read().unwrap());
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
fn browsing_soups_never_pushes_out_an_edited_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = Driver::with(&soup(30, 30, 1, "LifeHistory:T40,40"));
    let work = driver.draw_block(17);
    store(&driver.session, folder.path());
    for _ in 0..30 {
        store(&Session::default(), folder.path());
    }
    let mut kept = autosaves(folder.path());
    assert_eq!(kept.len(), 12, "the edited one, the open one and ten more");
    kept.retain(|saved| saved.header.edited);
    assert_eq!(kept[0].read().unwrap().document.board, work);
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_whole() {
    for content in [
        "{\"version\": 1, \"conte",
        "{\"version\": 99, \"content\": {}}",
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.json"), content).unwrap();
        let notice = Storage::new(folder.path())
            .read_settings::<Soup>()
            .unwrap_err();
        let kept = fs::read_dir(folder.path())
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        assert!(
            notice.contains(kept.to_str().unwrap()) && notice.ends_with(".damaged"),
            "{notice}"
        );
        assert_eq!(fs::read_to_string(kept).unwrap(), content);
    }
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
    let mut timeline = driver.session.state.timeline.clone();
    let one_edit = driver.board().pattern().bytes();
    assert_eq!(timeline.thin(2 * one_edit, 35), 5);
    let kept: Vec<u128> = timeline.boards().map(Board::generation).collect();
    assert_eq!(kept, [0, 30, 70, 80, 90]);
}

#[test]
fn a_window_with_a_folder_of_its_own_gets_its_own_tabs_back() {
    let folder = tempfile::tempdir().unwrap();
    let storage_of =
        |name: &str| Storage::new(folder.path()).with_own_folder(folder.path().join(name));
    let boards = [soup(8, 8, 1, "Life"), soup(8, 8, 2, "Life")];
    for (name, board) in ["first", "second"].into_iter().zip(&boards) {
        let mut tabs = Tabs::default();
        tabs.shown_mut().open(Document::from(board.clone()).into());
        Autosaver::new(storage_of(name)).note(&tabs);
    }
    for (name, board) in [
        ("first", &boards[0]),
        ("second", &boards[1]),
        ("new", &boards[1]),
    ] {
        let storage = storage_of(name);
        assert_eq!(storage.has_own_tabs(), name != "new");
        assert_eq!(
            &storage.read_tabs(&mut Vec::new()).openings[0]
                .document
                .board,
            board
        );
    }
}
