//! A save asks before it loses anything.

use std::fs;
use std::path::Path;

use crate::board::Document;
use crate::session::{FileRecord, Losses, SaveOutcome, save};
use crate::testing::picture;

const BLINKER: &str = "x = 3, y = 1, rule = B3/S23\n3o!\n";

/// What the user is told of, if the save is held back.
fn question(document: &Document, path: &Path, own_file: Option<&FileRecord>) -> String {
    let before = fs::read(path).ok();
    match save(document, path, Losses::Refused(own_file)).unwrap() {
        SaveOutcome::Saved { .. } => String::new(),
        SaveOutcome::NeedsConsent { losses } => {
            assert_eq!(fs::read(path).ok(), before);
            losses.concat()
        }
    }
}

fn question_on_saving_again(name: &str, text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let (document, _) = Document::open(&path).unwrap();
    let record = FileRecord::of(&path).holding(&document.board);
    question(&document, &path, Some(&record))
}

#[test]
fn a_file_that_was_read_in_part_or_in_another_format_is_not_replaced_unasked() {
    for (name, text, words) in [
        ("a.txt", BLINKER.to_owned(), "written as RLE"),
        ("a.rle", "OOO\n".to_owned(), "another format"),
        ("a.rle", format!("My notes.\n\n{BLINKER}"), "notes before"),
        (
            "a.rle",
            format!("Look:\n```\n{BLINKER}```\n"),
            "notes before",
        ),
        ("a.rle", BLINKER.repeat(2), "only the first"),
        (
            "a.cells",
            "!Mine\nOOO\nThat is a blinker.\n".to_owned(),
            "left out",
        ),
    ] {
        let question = question_on_saving_again(name, &text);
        assert!(question.contains(words), "{text}: {question}");
    }
}

#[test]
fn a_file_that_was_read_whole_is_simply_saved() {
    for (name, text) in [
        (
            "a.rle",
            format!("#N Blinker\n#C Small.\n\n{BLINKER}A remark.\n"),
        ),
        ("a.txt", "!Name: Blinker\n!\nOOO\n".to_owned()),
        ("a.lif", "#Life 1.05\n#P 0 0\n***\n".to_owned()),
        (
            "a.mc",
            "[M2] (golly)\n#R B3/S23\n***$\n4 0 0 0 1\n".to_owned(),
        ),
    ] {
        assert_eq!(question_on_saving_again(name, &text), "", "{text}");
    }
}

#[test]
fn a_save_that_cannot_hold_the_rule_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    for (name, rule, asks) in [
        ("a.cells", "Life", false),
        ("b.cells", "HighLife", true),
        ("c.cells.gz", "B3/S23:T20,20", true),
        ("d.lif", "HighLife", false),
        ("e.rle", "WireWorld", false),
        ("f.mc.gz", "B2/S34H", false),
    ] {
        let document = picture("OOO", rule).into();
        let path = folder.path().join(name);
        let question = question(&document, &path, None);
        assert_eq!(question.contains("cannot hold the rule"), asks, "{name}");
        save(&document, &path, Losses::Accepted).unwrap();
        assert!(path.exists());
    }
}
