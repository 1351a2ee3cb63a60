//! One window at a time: its tabs come back, as the same boards.

use std::fs;

use super::{Window, autosaves};
use crate::board::{Document, Soup};
use crate::storage::{SettingFields, Storage};
use crate::testing::{rule, soup};

#[test]
fn more_tabs_than_old_autosaves_are_kept_all_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::launch(folder.path());
    window.open_named("abcdefghijklmno");
    window.tabs.show_place(3);
    window.quit();
    let window = Window::launch(folder.path());
    assert_eq!(window.strip(), "abcDefghijklmno");
    assert_eq!(window.notices, "");
}

#[test]
fn a_launch_neither_copies_nor_rewrites_a_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::launch(folder.path());
    window.open_named("ab");
    window.draw(1);
    window.quit();
    let stored = autosaves(folder.path());
    assert_eq!(stored.len(), 2);
    for _ in 0..3 {
        Window::launch(folder.path()).quit();
        assert_eq!(autosaves(folder.path()), stored);
    }
    let mut window = Window::launch(folder.path());
    window.draw(2);
    window.quit();
    assert_eq!(autosaves(folder.path()).len(), 2);
}

#[test]
fn work_is_never_removed_however_much_there_is_and_however_often_it_came_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::launch(folder.path());
    window.open_named("a");
    window.tabs.shown_mut().set_rule(rule("B2/S")).unwrap();
    window.quit();
    for x in 0..120 {
        let mut window = Window::launch(folder.path());
        let session = window.tabs.shown_mut();
        session.open(Document::from(soup(4, 4, 1, "Life")).into());
        window.draw(x);
        window.quit();
    }
    let mut window = Window::launch(folder.path());
    assert!(window.tabs.shown().state().edited);
    for seed in 0..30 {
        let session = window.tabs.shown_mut();
        session.open(Document::from(soup(4, 4, seed, "Life")).into());
        window.autosave();
    }
    let mut kept = autosaves(folder.path());
    assert_eq!(
        kept.len(),
        121 + 1 + 10,
        "the work, the open soup and ten more"
    );
    kept.retain(|saved| saved.header.holds_work());
    assert_eq!(kept.len(), 121);
}

#[test]
fn a_blank_board_is_kept_only_while_it_is_open() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::launch(folder.path());
    window.draw(1);
    window.draw(1);
    window.autosave();
    assert!(autosaves(folder.path())[0].header.is_blank());
    window.open_named("a");
    window.quit();
    assert_eq!(autosaves(folder.path()).len(), 1);
}

#[test]
fn a_damaged_tab_or_list_costs_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::launch(folder.path());
    window.open_named("abc");
    let first = window.tabs.iter().next().unwrap().state().autosave.id();
    window.quit();
    fs::write(Storage::new(folder.path()).autosave_path(first), "{").unwrap();
    let window = Window::launch(folder.path());
    assert_eq!(window.strip(), "bC");
    assert!(window.notices.ends_with(".damaged"), "{}", window.notices);
    window.quit();

    fs::write(folder.path().join("tabs.json"), "{\"version\": 1, \"con").unwrap();
    assert!(Window::launch(folder.path()).notices.contains("tabs.json"));
    let mut kept = autosaves(folder.path());
    kept.retain(|saved| !saved.header.is_blank());
    assert_eq!(kept.len(), 2);
}

#[test]
fn a_damaged_file_is_set_aside_whole() {
    let folder = tempfile::tempdir().unwrap();
    let content = "{\"version\": 1, \"conte";
    fs::write(folder.path().join("settings.json"), content).unwrap();
    let unreadable = Storage::new(folder.path()).read_settings::<Soup>();
    let notice = unreadable.unwrap_err().to_string();
    let mut entries = fs::read_dir(folder.path()).unwrap();
    let kept = entries.next().unwrap().unwrap().path();
    assert!(notice.ends_with(kept.to_str().unwrap()) && notice.ends_with(".damaged"));
    assert_eq!(fs::read_to_string(kept).unwrap(), content);
}

#[test]
fn what_a_newer_petri_wrote_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("boards")).unwrap();
    let newer = "{\"version\": 99, \"content\": []}\n";
    let names = [
        "settings.json",
        "tabs.json",
        "boards/0000000000000001.petri",
    ];
    let paths = names.map(|name| folder.path().join(name));
    for path in &paths {
        fs::write(path, newer).unwrap();
    }

    let mut window = Window::launch(folder.path());
    assert!(window.notices.starts_with("A newer Petri wrote"));
    window.notices.clear();
    let setting = SettingFields::from_iter([("trails".to_owned(), false.into())]);
    window.autosaver.note_settings(setting);
    window.draw(1);
    window.autosave();
    assert_eq!(window.notices, "");
    for path in &paths {
        assert_eq!(fs::read_to_string(path).unwrap(), newer);
    }
    let mut unreadable = Vec::new();
    let drawing = Storage::new(folder.path()).read_newest(&mut unreadable);
    assert_eq!(
        drawing.unwrap().document.board,
        *window.tabs.shown().board()
    );
    assert!(unreadable[0].to_string().starts_with("A newer Petri wrote"));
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
    let window = Window::launch(folder.path());
    assert_eq!(window.strip(), "aB");
    assert_eq!(window.notices, "");
}
