//! Opening, saving and exporting the user's own files.

use std::fs;
use std::path::Path;

use bevy::prelude::default;

use super::Petri;
use crate::app::base::{OpenDialog, Settings};
use crate::app::editing::EditCommand;
use crate::app::files::{FileCommand, FileRequest, FileUse, PathDialog, ReplaceDialog};
use crate::app::playback::PlaybackCommand;
use crate::board::{Board, Document};
use crate::geometry::Point;
use crate::picture::PictureFormat;
use crate::testing::picture;

const BLINKER: &str = "x = 3, y = 1\n3o!";

fn chosen(purpose: FileUse, path: &Path) -> FileCommand {
    FileCommand::Use(FileRequest::chosen(purpose, path.to_owned()))
}

fn typed(purpose: FileUse, path: &Path) -> FileCommand {
    FileCommand::Use(FileRequest::typed(purpose, path.to_owned()))
}

fn board_in(path: &Path) -> Board {
    Document::open(path).unwrap().0.board
}

/// Saves, expects a question with these words that leaves the file alone, and agrees.
fn save_after_question(petri: &mut Petri, path: &Path, words: &str) {
    let before = fs::read(path).unwrap();
    petri.send(FileCommand::Save);
    let question = petri.dialog::<ReplaceDialog>().expect("a question");
    assert!(
        question.reasons.concat().contains(words),
        "{:?}",
        question.reasons
    );
    assert_eq!(fs::read(path).unwrap(), before);
    petri.send(question.agreement());
    assert_eq!(board_in(path), petri.board());
}

#[test]
fn saving_an_evolved_board_over_its_own_file_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("blinker.rle");
    fs::write(&path, BLINKER).unwrap();
    let mut petri = Petri::with(&default());
    petri.send(chosen(FileUse::Open, &path));
    petri.send(PlaybackCommand::Step);
    save_after_question(&mut petri, &path, "holds generation 0");
    assert_eq!(petri.get::<Settings>().recent_files, [path]);
}

#[test]
fn saving_over_a_file_that_changed_on_disk_asks_first_even_after_a_relaunch() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.rle");
    fs::write(&path, BLINKER).unwrap();
    let mut petri = Petri::storing_in(folder.path());
    petri.send(chosen(FileUse::Open, &path));
    drop(petri);

    // As long as the old text, so that only its content tells.
    fs::write(&path, BLINKER.replace("3o", "2o")).unwrap();
    let mut petri = Petri::relaunch(folder.path());
    save_after_question(&mut petri, &path, "changed on disk");

    let drawing = petri.draw();
    petri.send(FileCommand::Save);
    assert_eq!(board_in(&path), drawing, "its own save is no change");
}

#[test]
fn a_second_window_asks_before_it_replaces_what_the_first_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.rle");
    fs::write(&path, BLINKER).unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Petri::with(&default()));
    first.send(chosen(FileUse::Open, &path));
    second.send(chosen(FileUse::Open, &path));
    first.draw();
    first.send(FileCommand::Save);
    save_after_question(&mut second, &path, "changed on disk");
}

#[test]
fn after_save_as_and_a_relaunch_save_goes_to_the_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.rle", "b.rle"].map(|name| folder.path().join(name));
    let mut petri = Petri::storing_in(folder.path());
    petri.send(chosen(FileUse::Save, &first));
    petri.send(chosen(FileUse::Save, &second));
    drop(petri);
    fs::remove_file(&first).unwrap();
    fs::remove_file(&second).unwrap();
    Petri::relaunch(folder.path()).send(FileCommand::Save);
    assert!(second.exists() && !first.exists());
}

#[test]
fn a_name_with_no_extension_gets_one_and_that_file_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::with(&picture("OOO", "Life"));
    petri.plan_export();
    for (purpose, name, signature) in [
        (FileUse::Save, "mine.rle", &b"#CXRLE"[..]),
        (FileUse::Picture(PictureFormat::Png), "mine.png", b"\x89PNG"),
        (FileUse::Picture(PictureFormat::Gif), "mine.gif", b"GIF89a"),
    ] {
        petri.send(chosen(purpose, &folder.path().join("mine")));
        assert!(
            fs::read(folder.path().join(name))
                .unwrap()
                .starts_with(signature)
        );
        assert!(
            !petri
                .get::<crate::app::base::Notices>()
                .has_error(crate::app::base::Topic::Opening)
        );
        petri.send(chosen(purpose, &folder.path().join("mine")));
        assert!(petri.dialog::<ReplaceDialog>().is_some());
    }
}

#[test]
fn a_bad_typed_name_returns_to_its_dialog_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::with(&picture("OOO", "Life"));
    petri.plan_export();
    for (purpose, name) in [
        (FileUse::Save, "mine.doc"),
        (FileUse::Save, "missing/mine.rle"),
        (FileUse::Open, "missing.rle"),
        (FileUse::Picture(PictureFormat::Png), "missing/mine.png"),
    ] {
        let path = folder.path().join(name);
        petri.send(typed(purpose, &path));
        let dialog = petri.dialog::<PathDialog>().expect(name);
        assert_eq!(Path::new(&dialog.text), path);
        assert!(dialog.error.as_ref().unwrap().contains(name));
    }
    petri.send(typed(FileUse::Save, &folder.path().join("mine.rle")));
    assert!(!petri.get::<OpenDialog>().is_open());
}

#[test]
fn a_good_save_or_open_withdraws_the_error_of_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::with(&picture("OOO", "Life"));
    for purpose in [FileUse::Save, FileUse::Open] {
        petri.send(chosen(purpose, &folder.path().join("missing/mine.rle")));
        assert!(petri.notices().contains("missing"));
        petri.send(chosen(purpose, &folder.path().join("mine.rle")));
        assert!(!petri.notices().contains("missing"));
    }
}

#[test]
fn agreeing_to_replace_a_file_is_not_agreeing_to_lose_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.cells");
    fs::write(&path, "O\n").unwrap();
    let mut petri = Petri::with(&picture("OOO", "HighLife"));
    petri.send(typed(FileUse::Save, &path));
    for words in ["already exists", "cannot hold the rule"] {
        assert_eq!(fs::read_to_string(&path).unwrap(), "O\n");
        let question = petri.dialog::<ReplaceDialog>().unwrap();
        assert!(question.reasons.concat().contains(words));
        petri.send(question.agreement());
    }
    assert_eq!(board_in(&path).pattern().count(), 3);
}

#[test]
fn a_paste_that_was_nudged_into_place_is_saved_with_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.rle");
    let mut petri = Petri::with(&picture("OO\nOO", "Life"));
    petri.send(EditCommand::PasteText(BLINKER.to_owned()));
    petri.send(EditCommand::Hover(Point::new(9, 9)));
    petri.send(EditCommand::Nudge(Point::new(1, 0)));
    petri.send(chosen(FileUse::Save, &path));
    assert_eq!(board_in(&path).pattern().count(), 7);
    assert_eq!(board_in(&path), petri.board());
}

impl Petri {
    fn plan_export(&mut self) {
        let plan = crate::app::export::Plan {
            board: self.board(),
            options: crate::PictureOptions::default(),
        };
        self.app.insert_resource(plan);
    }
}
