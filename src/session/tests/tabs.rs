use std::path::Path;

use super::Driver;
use crate::board::Document;
use crate::geometry::Point;
use crate::session::{FileRecord, Session, Tabs};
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
fn strip(tabs: &Tabs) -> String {
    let mut names: Vec<String> = tabs.iter().map(Session::title).collect();
    names[tabs.shown_place()].make_ascii_uppercase();
    names.concat()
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
