use std::fs;
use std::path::Path;

use super::Driver;
use crate::board::Document;
use crate::geometry::Point;
use crate::session::{Autosaver, FileRecord, Session, Storage, Tabs};
use crate::testing::{picture, rule};

/// A tab for each letter, with that as its name and one cell.
fn tabs_named(names: &str) -> Tabs {
    let mut tabs = Tabs::default();
    let blank = tabs.shown().id();
    for name in names.chars() {
        let mut document = Document::from(picture("O", "Life"));
        document.name = Some(name.to_string());
        tabs.add(document.into());
    }
    tabs.close(blank);
    tabs
}

/// The names in order, with that of the tab on screen in capitals.
fn spelled(names: impl Iterator<Item = String>, shown: usize) -> String {
    let capitalized = |(place, name): (usize, String)| {
        if place == shown {
            name.to_uppercase()
        } else {
            name
        }
    };
    names.enumerate().map(capitalized).collect()
}

fn strip(tabs: &Tabs) -> String {
    spelled(tabs.iter().map(Session::title), tabs.shown_place())
}

fn store(tabs: &Tabs, folder: &Path) {
    Autosaver::new(Storage::new(folder)).note(tabs);
}

/// The strip that the next launch would have, and its notices.
fn restored(folder: &Path) -> (String, String) {
    let mut notices = Vec::new();
    let stored = Storage::new(folder).read_tabs(&mut notices);
    let names = stored
        .openings
        .into_iter()
        .filter_map(|tab| tab.document.name);
    (spelled(names, stored.shown), notices.concat())
}

#[test]
fn tabs_are_switched_moved_closed_and_reopened_in_their_old_places() {
    let mut tabs = tabs_named("abcd");
    let ids: Vec<_> = tabs.iter().map(Session::id).collect();
    tabs.show_previous();
    assert_eq!(strip(&tabs), "abcD");
    tabs.show_next();
    tabs.show_next();
    tabs.move_to(ids[0], 99);
    assert_eq!(strip(&tabs), "Bcda");

    tabs.show(ids[3]);
    for (closed, expected) in [(1, "cDa"), (3, "cA"), (0, "C"), (2, "UNTITLED")] {
        tabs.close(ids[closed]);
        assert_eq!(strip(&tabs), expected);
    }
    for expected in ["C", "cA", "cDa", "Bcda"] {
        assert!(tabs.reopen());
        assert_eq!(strip(&tabs), expected);
    }
    assert!(!tabs.reopen());
}

#[test]
fn a_tab_that_is_closed_during_a_drag_comes_back_with_its_cells_and_its_undo() {
    let mut tabs = tabs_named("ab");
    let session = tabs.shown_mut();
    session.set_rule(rule("HighLife")).unwrap();
    session.select(session.board().bounds());
    session.lift_selection(Point::default()).unwrap();
    tabs.close(tabs.shown().id());
    assert_eq!(*tabs.shown().board(), picture("O", "Life"));

    tabs.reopen();
    assert_eq!(*tabs.shown().board(), picture("O", "HighLife"));
    tabs.shown_mut().undo();
    assert_eq!(*tabs.shown().board(), picture("O", "Life"));
}

#[test]
fn only_an_edit_that_is_in_no_file_is_an_unsaved_change() {
    let mut driver = Driver::with(&picture("OOO", "Life"));
    let save = |session: &mut Session| {
        let file = FileRecord::of(Path::new("mine.rle"));
        session.saved(session.board_id(), session.revision(), &file);
    };
    driver.go_to(5);
    assert_eq!(driver.session.marked_title(), "Untitled");
    driver.draw_block(10);
    assert_eq!(driver.session.marked_title(), "*Untitled");
    driver.session.undo();
    assert!(!driver.session.has_unsaved_changes());
    driver.session.redo();

    driver.go_to(2);
    save(&mut driver.session);
    assert!(
        driver.session.has_unsaved_changes(),
        "the file lacks the block"
    );
    driver.go_to(9);
    save(&mut driver.session);
    driver.draw_block(20);
    driver.session.undo();
    assert_eq!(driver.session.marked_title(), "mine.rle");
}

#[test]
fn more_tabs_than_old_autosaves_are_kept_all_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut tabs = tabs_named("abcdefghijklmno");
    tabs.show_place(3);
    store(&tabs, folder.path());
    assert_eq!(restored(folder.path()), (strip(&tabs), String::new()));
}

#[test]
fn a_tab_whose_autosave_another_window_removed_is_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let tabs = tabs_named("ab");
    let mut jobs = Default::default();
    let mut autosaver = Autosaver::new(Storage::new(folder.path()));
    autosaver.note(&tabs);
    autosaver.hurry();
    while autosaver.is_pending() {
        autosaver.update(tabs.shown().id(), &mut jobs);
        jobs.work_for(Default::default());
    }
    fs::remove_dir_all(folder.path().join("boards")).unwrap();
    store(&tabs_named("z"), folder.path());
    assert_eq!(restored(folder.path()).0, "Z");

    drop(autosaver);
    assert_eq!(restored(folder.path()).0, "Ab");
}

#[test]
fn a_damaged_tab_or_list_costs_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let mut tabs = tabs_named("abc");
    let first = tabs.shown().board_id();
    tabs.show_place(2);
    store(&tabs, folder.path());
    let path = folder.path().join(format!("boards/{:016x}.petri", first.0));
    fs::write(path, "{").unwrap();
    let (strip, notices) = restored(folder.path());
    assert_eq!(strip, "bC");
    assert!(notices.ends_with(".damaged"), "{notices}");

    for list in [
        "{\"version\": 1, \"con",
        "{\"version\": 2, \"content\": {}}",
    ] {
        fs::write(folder.path().join("tabs.json"), list).unwrap();
        let (strip, notices) = restored(folder.path());
        assert!(strip == "B" || strip == "C", "{strip}");
        assert!(notices.contains("tabs.json"), "{notices}");
    }
    let autosaves = Storage::new(folder.path()).autosaves(&mut Vec::new());
    assert_eq!(autosaves.len(), 2);
}

/// Every later release must open this text.
#[test]
fn a_list_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let boards = folder.path().join("boards");
    fs::create_dir(&boards).unwrap();
    for (file, name) in [("00000000000000ff", "a"), ("0000000000000007", "b")] {
        let text = format!("{{\"version\":1,\"content\":{{}}}}\n[M2]\n#N {name}\n*$\n4 0 0 0 1\n");
        fs::write(boards.join(format!("{file}.petri")), text).unwrap();
    }
    let list = r#"{"version": 1, "content": {"boards": [255, 7], "shown": 1}}"#;
    fs::write(folder.path().join("tabs.json"), list).unwrap();
    assert_eq!(restored(folder.path()), ("aB".to_owned(), String::new()));
}
