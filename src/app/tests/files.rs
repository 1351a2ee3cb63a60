use std::fs;

use bevy::prelude::default;

use super::Petri;
use crate::app::Launch;
use crate::app::apply::{Clipboard, Dialog, FileUse, Tools};
use crate::app::camera::Viewport;
use crate::app::command::{Edit, File, Inbox, Look, Time};
use crate::app::settings::Settings;
use crate::board::{Document, Soup, Symmetry};
use crate::editor::{Floating, Storage};
use crate::geometry::{Point, Turn};
use crate::picture::Theme;
use crate::testing::{picture, rule, soup};

#[test]
fn a_paste_opens_on_an_empty_board_and_floats_over_any_other() {
    let post = "Look!\nCode: Select all\nx = 3, y = 1, rule = B36/S23\n3o!\nNice.";
    let mut petri = Petri::with(&default());
    petri.send(Edit::PasteText(post.to_owned()));
    assert_eq!(petri.board(), picture("OOO", "HighLife"));
    petri.send(Edit::PasteText("3o!".to_owned()));
    assert_eq!(
        petri.get::<Tools>().floating.as_ref().unwrap().rule,
        rule("HighLife")
    );
    for command in [Edit::Turn(Turn::Clockwise), Edit::Place(Point::new(5, 1))] {
        petri.send(command);
    }
    assert_eq!(petri.board(), picture("OOO..O\n.....O\n.....O", "HighLife"));
    petri.send(Edit::PasteText("hello world".to_owned()));
    assert!(petri.notices().contains("Cannot paste") && petri.get::<Tools>().floating.is_none());
}

#[test]
fn copy_gives_rle_of_the_whole_board() {
    let board = soup(20, 20, 1, "Life:T30,30");
    let mut petri = Petri::with(&board);
    petri.send(Edit::Copy);
    let text = petri.get::<Clipboard>().outgoing.clone().unwrap();
    assert!(text.starts_with("#CXRLE"));
    assert_eq!(Document::parse(text).unwrap().0.board, board);
}

#[test]
fn saving_an_evolved_board_over_its_own_file_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let (path, original) = (folder.path().join("blinker.rle"), "x = 3, y = 1\n3o!");
    fs::write(&path, original).unwrap();
    let mut petri = Petri::with(&default());
    petri.send(File::Use(FileUse::Open, path.clone()));
    petri.send(Time::Step);
    petri.send(File::Save);
    assert!(matches!(petri.get(), Dialog::Overwrite(..)));
    assert_eq!(fs::read_to_string(&path).unwrap(), original);
    petri.send(File::Overwrite(FileUse::Save, path.clone()));
    assert_eq!(Document::open(&path).unwrap().0.board, petri.board());
    assert_eq!(petri.get::<Settings>().recent_files, [path]);
}

#[test]
fn pictures_are_exported() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::with(&picture("OOO", "Life"));
    for (purpose, signature) in [(FileUse::Png, &b"\x89PNG"[..]), (FileUse::Gif, b"GIF89a")] {
        petri.send(File::Use(purpose, folder.path().join("picture")));
        assert!(
            fs::read(folder.path().join("picture"))
                .unwrap()
                .starts_with(signature)
        );
    }
}

#[test]
fn the_board_view_and_settings_come_back_and_a_replaced_board_can_be_recovered() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::launch(
        Launch {
            running: Some(false),
            ..default()
        },
        Some(folder.path()),
    );
    for command in [
        Edit::Clear,
        Edit::BeginStroke(Point::new(0, 0)),
        Edit::ContinueStroke(Point::new(9, 0)),
        Edit::EndStroke,
    ] {
        petri.send(command);
    }
    let drawing = petri.board();
    std::thread::sleep(std::time::Duration::from_millis(5));
    petri.send(Edit::Randomize);
    petri.send(Look::Pan([100.0, 50.0]));
    petri.send(Look::SetTheme(Theme::Light));
    let last = (
        petri.board(),
        petri.get::<Viewport>().view.center,
        petri.get::<Settings>().clone(),
    );
    drop(petri);

    let mut petri = Petri::launch(Launch::default(), Some(folder.path()));
    assert_eq!(
        (
            petri.board(),
            petri.get::<Viewport>().view.center,
            petri.get::<Settings>().clone()
        ),
        last
    );
    petri.send(File::AskRecover);
    let Dialog::Recover(autosaves) = petri.get::<Dialog>().clone() else {
        panic!("no list of boards")
    };
    petri.send(File::Recover(
        autosaves
            .into_iter()
            .find(|saved| saved.header.edited)
            .unwrap(),
    ));
    assert_eq!(petri.board(), drawing);
}

/// Every later release must pass this test unchanged.
#[test]
fn settings_of_version_1_open() {
    let folder = tempfile::tempdir().unwrap();
    let stored = r#"{"version": 1, "content": {"theme": "color_safe", "trails": false, "board_panel": false, "insight_panel": false,
        "pause_when_settled": true, "hint": false, "recent_files": ["a.rle"],
        "soup": {"width": 5, "height": 6, "density": 0.5, "seed": 7, "symmetry": "mirror"}}}"#;
    fs::write(folder.path().join("settings.json"), stored).unwrap();
    let petri = Petri::launch(
        Launch {
            document: Some(default()),
            ..default()
        },
        Some(folder.path()),
    );
    let settings = petri.get::<Settings>();
    assert_eq!(
        settings.soup,
        Soup {
            width: 5,
            height: 6,
            density: 0.5,
            seed: 7,
            symmetry: Symmetry::Mirror
        }
    );
    assert_eq!(
        (settings.theme, settings.recent_files[0].to_str()),
        (Theme::ColorSafe, Some("a.rle"))
    );
    assert!(
        settings.pause_when_settled
            && !(settings.trails
                || settings.board_panel
                || settings.insight_panel
                || settings.hint)
    );
}

fn draw(petri: &mut Petri) {
    for command in [
        Edit::BeginStroke(Point::new(50, 50)),
        Edit::ContinueStroke(Point::new(55, 50)),
        Edit::EndStroke,
    ] {
        petri.send(command);
    }
}

#[test]
fn a_drawing_outlives_being_run_and_relaunching_does_not_copy_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::launch(
        Launch {
            document: Some(default()),
            ..default()
        },
        Some(folder.path()),
    );
    draw(&mut petri);
    let drawing = petri.board();
    std::thread::sleep(std::time::Duration::from_millis(5));
    petri.send(Time::GoTo(50));
    assert_eq!(petri.board().bounds(), None, "six cells in a row die out");
    drop(petri);
    for _ in 0..15 {
        assert_eq!(
            Petri::launch(Launch::default(), Some(folder.path()))
                .board()
                .generation(),
            50
        );
    }
    let (mut autosaves, _) = Storage(folder.path().to_owned()).autosaves();
    autosaves.retain(|saved| saved.header.edited);
    assert_eq!(
        autosaves
            .iter()
            .map(|saved| saved.read().unwrap().1.board)
            .collect::<Vec<_>>(),
        [drawing]
    );
}

#[test]
fn after_save_as_and_a_relaunch_save_goes_to_the_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("a.rle"), folder.path().join("b.rle"));
    let launch = Launch {
        document: Some(picture("OOO", "Life").into()),
        path: Some(first.clone()),
        ..default()
    };
    let mut petri = Petri::launch(launch, Some(folder.path()));
    petri.send(File::Use(FileUse::Save, second.clone()));
    drop(petri);
    fs::remove_file(&second).unwrap();
    Petri::launch(Launch::default(), Some(folder.path())).send(File::Save);
    assert!(second.exists() && !first.exists());
}

#[test]
fn a_failed_autosave_is_reported_and_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("boards"), "a file in the folder's place").unwrap();
    let mut petri = Petri::launch(
        Launch {
            document: Some(default()),
            ..default()
        },
        Some(folder.path()),
    );
    draw(&mut petri);
    petri.until(|petri| petri.notices().contains("Autosave is failing"));
    let drawing = petri.board();
    fs::remove_file(folder.path().join("boards")).unwrap();
    drop(petri);
    assert_eq!(
        Petri::launch(Launch::default(), Some(folder.path())).board(),
        drawing
    );
}

#[test]
fn a_large_cut_erases_only_once_its_text_is_on_the_clipboard() {
    let board = soup(600, 600, 1, "Life");
    let mut petri = Petri::with(&board);
    petri.send(Edit::SelectAll);
    petri
        .0
        .world_mut()
        .resource_mut::<Inbox>()
        .push_back(Edit::Cut.into());
    petri.until(|petri| petri.board().bounds().is_none());
    assert_eq!(
        Document::parse(petri.get::<Clipboard>().outgoing.as_ref().unwrap())
            .unwrap()
            .0
            .board,
        board
    );
}

#[test]
fn a_floating_paste_steps_through_both_halves_of_a_b0_rule() {
    let glider = picture(".O.\n..O\nOOO", "B017/S1");
    let mut petri = Petri::with(&glider);
    petri.send(Edit::Float {
        floating: Floating::new(&glider),
        is_stamp: false,
    });
    (0..2).for_each(|_| petri.send(Time::Step));
    assert_eq!(
        petri
            .get::<Tools>()
            .floating
            .as_ref()
            .unwrap()
            .pattern
            .centered(),
        glider.advanced(2).unwrap().pattern().centered()
    );
}
