//! Several boards in one window, and what becomes of them at quitting and launching.

use std::fs;

use bevy::prelude::{AppExit, default};

use super::keeping::{block_autosaves, quit};
use super::{Petri, built_in};
use crate::app::Launch;
use crate::app::base::Sessions;
use crate::app::editing::EditCommand;
use crate::app::files::{
    FileCommand, FileRequest, FileUse, QuitCommand, RecoverCommand, RecoverDialog, UnsavedDialog,
};
use crate::app::playback::{GoTo, PlaybackCommand};
use crate::app::tabs::TabCommand;
use crate::app::view::ViewCommand;
use crate::session::Session;
use crate::storage::Storage;
use crate::testing::{picture, rule};

fn titles(petri: &Petri) -> Vec<String> {
    let tabs = petri.get::<Sessions>().iter();
    tabs.map(Session::marked_title).collect()
}

#[test]
fn each_tab_has_its_own_rule_undo_time_and_view() {
    let glider = built_in("glider");
    let mut petri = Petri::with(&glider);
    petri.send(PlaybackCommand::ToggleRun);
    petri.run_until(3);
    let left = petri.board();
    let view = petri.session().camera.view;

    petri.send(TabCommand::New);
    assert!(!petri.session().can_undo());
    petri.send(EditCommand::SetRule(rule("Seeds")));
    let drawing = petri.draw();
    petri.send(ViewCommand::Pan([300.0, 0.0]));
    petri.send(GoTo(5));
    assert_eq!(petri.board(), drawing.advanced(5).unwrap());
    assert_eq!(
        *petri.get::<Sessions>().iter().next().unwrap().board(),
        left
    );

    petri.send(TabCommand::Next);
    petri.run_until(20);
    let generation = petri.board().generation();
    assert_eq!(petri.board(), glider.advanced(generation).unwrap());
    assert_eq!(petri.session().camera.view, view);
    petri.send(EditCommand::Undo);
    assert_eq!(petri.board(), glider);
}

#[test]
fn a_file_or_a_paste_gets_a_new_tab_only_if_it_can_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("row.rle");
    let open = FileCommand::Use(FileRequest::chosen(FileUse::OpenInNewTab, path.clone()));
    let mut petri = Petri::with(&built_in("glider"));
    petri.send(open.clone());
    petri.send(EditCommand::PasteInNewTab("hello world".to_owned()));
    assert_eq!(titles(&petri), ["Untitled"]);

    fs::write(path, "x = 3, y = 1\n3o!").unwrap();
    petri.send(open);
    assert_eq!(petri.board(), picture("OOO", "Life"));
    petri.send(EditCommand::PasteInNewTab(
        "#N Two\nx = 2, y = 1\n2o!".into(),
    ));
    assert_eq!(titles(&petri), ["Untitled", "row.rle", "*Two"]);

    petri.send(TabCommand::Previous);
    petri.draw();
    assert_eq!(titles(&petri)[1], "*row.rle");
    petri.send(FileCommand::Save);
    assert_eq!(titles(&petri)[1], "row.rle");
}

#[test]
fn tabs_come_back_in_order_with_their_marks_and_a_closed_one_can_be_recovered() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::storing_in(folder.path());
    for name in ["A", "B", "C"] {
        petri.send(EditCommand::PasteInNewTab(format!(
            "#N {name}\nx = 1, y = 1\no!"
        )));
    }
    petri.send(TabCommand::MoveLeft);
    petri.send(TabCommand::Previous);
    petri.queue(EditCommand::SetRule(rule("HighLife")));
    petri.send(TabCommand::CloseShown);
    drop(petri);

    drop(Petri::relaunch(folder.path()));
    let mut petri = Petri::relaunch(folder.path());
    assert_eq!(titles(&petri), ["Untitled", "*C", "*B"]);
    assert_eq!(petri.session().title(), "C");

    petri.send(RecoverCommand::Ask);
    let autosaves = &petri.dialog::<RecoverDialog>().unwrap().autosaves();
    let closed = autosaves
        .iter()
        .find(|saved| saved.header.summary.starts_with("A "));
    petri.send(RecoverCommand::Open(Box::new(closed.unwrap().clone())));
    assert_eq!(titles(&petri), ["Untitled", "*C", "*B", "*A"]);
    assert_eq!(petri.board(), picture("O", "HighLife"));

    // A tab from an earlier launch counts among the edited boards once it is closed.
    petri.send(TabCommand::Previous);
    let board = petri.session().state().autosave.id();
    petri.send(TabCommand::CloseShown);
    drop(petri);
    let storage = Storage::new(folder.path());
    let autosaves = storage.autosaves(&mut Vec::new());
    let closed = autosaves
        .iter()
        .find(|saved| saved.path == storage.autosave_path(board));
    assert!(closed.unwrap().header.holds_work());
}

#[test]
fn a_pattern_that_is_asked_for_at_launch_joins_the_tabs_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::storing_in(folder.path());
    petri.draw();
    petri.send(TabCommand::New);
    drop(petri);
    for _ in 0..2 {
        let launch = Launch {
            document: Some(built_in("glider").into()),
            ..default()
        };
        let petri = Petri::launch(launch, Some(folder.path()));
        assert_eq!(titles(&petri), ["*Untitled", "Untitled", "Untitled"]);
        assert_eq!(petri.board(), built_in("glider"));
    }
}

#[test]
fn quitting_shows_each_tab_that_is_stored_nowhere_and_remembers_closed_ones() {
    let folder = tempfile::tempdir().unwrap();
    block_autosaves(folder.path());
    let mut petri = Petri::storing_in(folder.path());
    for _ in 0..3 {
        petri.draw();
        petri.send(TabCommand::New);
    }
    petri.send(TabCommand::Previous);
    petri.send(TabCommand::CloseShown);
    let save = |name: &str| {
        let path = folder.path().join(name);
        FileCommand::Use(FileRequest::chosen(FileUse::Save, path))
    };

    for (place, other_tabs) in [(0, 1), (1, 0)] {
        assert_eq!(quit(&mut petri, QuitCommand::Quit), None);
        let question = petri.dialog::<UnsavedDialog>().unwrap();
        assert!(question.is_on_screen && question.has_earlier);
        assert_eq!(question.other_tabs, other_tabs);
        assert_eq!(petri.get::<Sessions>().shown_place(), place);
        petri.send(save(&format!("{place}.rle")));
    }
    assert_eq!(quit(&mut petri, QuitCommand::Quit), None);
    assert!(!petri.dialog::<UnsavedDialog>().unwrap().is_on_screen);
    petri.send(TabCommand::Reopen);
    petri.send(save("closed.rle"));
    assert_eq!(quit(&mut petri, QuitCommand::Quit), Some(AppExit::Success));
}
