//! What is kept between launches, and quitting without losing it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bevy::prelude::{AppExit, default};

use super::Petri;
use super::overlay::Window;
use crate::app::Launch;
use crate::app::appearance::AppearanceCommand;
use crate::app::base::{Sessions, Settings};
use crate::app::editing::EditCommand;
use crate::app::files::{
    FileCommand, FileRequest, FileUse, QuitCommand, Quitting, RecoverCommand, RecoverDialog,
    UnsavedDialog,
};
use crate::app::playback::{GoTo, PlaybackCommand};
use crate::app::tabs::TabCommand;
use crate::app::view::ViewCommand;
use crate::board::{Document, Soup, Symmetry};
use crate::picture::Theme;
use crate::storage::Storage;
use crate::testing::rule;

/// Gives the command, and once it has been dealt with, how the program ends, if it does.
pub fn quit(petri: &mut Petri, command: QuitCommand) -> Option<AppExit> {
    petri.queue(command);
    petri.until(|petri| !petri.app.world().contains_resource::<Quitting>());
    petri.app.should_exit()
}

/// Makes every autosave in `folder` fail.
pub fn block_autosaves(folder: &Path) {
    fs::write(folder.join("boards"), "a file in the folder's place").unwrap();
}

#[test]
fn the_board_view_and_settings_come_back_and_a_replaced_board_can_be_recovered() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::storing_in(folder.path());
    let drawing = petri.draw();
    std::thread::sleep(Duration::from_millis(5));
    petri.send(EditCommand::Randomize);
    petri.send(ViewCommand::Pan([100.0, 50.0]));
    petri.send(AppearanceCommand::SetTheme(Theme::Light));
    let kept = |petri: &Petri| {
        (
            petri.board(),
            petri.session().camera.view.center,
            petri.get::<Settings>().clone(),
        )
    };
    let last = kept(&petri);
    drop(petri);

    let mut petri = Petri::relaunch(folder.path());
    assert_eq!(kept(&petri), last);
    petri.send(RecoverCommand::Ask);
    let autosaves = &petri.dialog::<RecoverDialog>().unwrap().autosaves();
    let edited = autosaves
        .iter()
        .find(|saved| saved.header.holds_work())
        .unwrap()
        .clone();
    petri.send(RecoverCommand::Open(Box::new(edited)));
    assert_eq!(petri.board(), drawing);
}

#[test]
fn a_drawing_outlives_a_run_a_change_of_rule_and_many_relaunches() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::storing_in(folder.path());
    let drawing = petri.draw();
    petri.send(GoTo(50));
    assert_eq!(petri.board().bounds(), None, "six cells in a row die out");
    petri.send(EditCommand::SetRule(rule("HighLife")));
    let last = petri.board();
    drop(petri);
    for _ in 0..15 {
        assert_eq!(Petri::relaunch(folder.path()).board(), last);
    }
    let autosaves = Storage::new(folder.path()).autosaves(&mut Vec::new());
    assert_eq!(
        autosaves
            .iter()
            .filter(|saved| saved.header.holds_work())
            .count(),
        1
    );

    let mut petri = Petri::relaunch(folder.path());
    petri.send(PlaybackCommand::Reset);
    assert_eq!(petri.board(), drawing);
}

#[test]
fn an_autosave_that_was_cut_short_is_not_passed_off_as_the_last_board() {
    let folder = tempfile::tempdir().unwrap();
    let older = Petri::storing_in(folder.path()).draw();
    std::thread::sleep(Duration::from_millis(5));
    Petri::storing_in(folder.path()).send(EditCommand::Randomize);
    let newest = Storage::new(folder.path())
        .autosaves(&mut Vec::new())
        .remove(0)
        .path;
    let text = fs::read_to_string(&newest).unwrap();
    fs::write(
        &newest,
        text.split_inclusive('\n').take(20).collect::<String>(),
    )
    .unwrap();

    let petri = Petri::relaunch(folder.path());
    assert_eq!(petri.board(), older);
    assert!(petri.notices().contains("cut short") && !petri.notices().contains("is back"));
}

#[test]
fn a_launch_removes_what_an_interrupted_write_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("boards")).unwrap();
    let hour = Duration::from_secs(3600);
    let files = [
        (".settings.json.a1B2c3", hour, false),
        ("boards/.00ff.petri.a1B2c3", hour, false),
        ("boards/.00ee.petri.a1B2c3", Duration::ZERO, true),
        ("boards/00dd.petri.123456.damaged", hour, true),
        ("boards/.notes.backup", hour, true),
    ];
    for (name, age, _) in files {
        let file = fs::File::create(folder.path().join(name)).unwrap();
        file.set_modified(SystemTime::now() - age).unwrap();
    }
    Petri::relaunch(folder.path());
    for (name, _, stays) in files {
        assert_eq!(folder.path().join(name).exists(), stays, "{name}");
    }
}

#[test]
fn a_failed_autosave_is_reported_and_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    block_autosaves(folder.path());
    let mut petri = Petri::storing_in(folder.path());
    let drawing = petri.draw();
    petri.until(|petri| petri.notices().contains("Autosave is failing"));
    fs::remove_file(folder.path().join("boards")).unwrap();
    assert_eq!(quit(&mut petri, QuitCommand::Quit), Some(AppExit::Success));
    assert_eq!(petri.notices(), "");
    assert_eq!(Petri::relaunch(folder.path()).board(), drawing);
}

#[test]
fn quitting_asks_while_a_board_is_stored_nowhere() {
    let folder = tempfile::tempdir().unwrap();
    block_autosaves(folder.path());
    let drawn = || {
        let mut petri = Petri::storing_in(folder.path());
        petri.draw();
        petri
    };
    let mut petri = drawn();
    assert_eq!(quit(&mut petri, QuitCommand::Quit), None);
    assert!(petri.dialog::<UnsavedDialog>().unwrap().is_on_screen);

    petri.send(EditCommand::Clear);
    assert_eq!(quit(&mut petri, QuitCommand::Quit), None);
    let question = petri.dialog::<UnsavedDialog>().unwrap();
    assert!(question.has_earlier && !question.is_on_screen);

    // Saving another board does not save the drawing.
    petri.send(FileCommand::Use(FileRequest::chosen(
        FileUse::Save,
        folder.path().join("empty.rle"),
    )));
    assert_eq!(quit(&mut petri, QuitCommand::Quit), None);
    assert!(petri.dialog::<UnsavedDialog>().unwrap().has_earlier);

    petri.send(EditCommand::Undo);
    petri.send(FileCommand::Use(FileRequest::chosen(
        FileUse::Save,
        folder.path().join("mine.rle"),
    )));
    assert_eq!(quit(&mut petri, QuitCommand::Quit), Some(AppExit::Success));

    assert_eq!(
        quit(&mut drawn(), QuitCommand::QuitAnyway),
        Some(AppExit::Success)
    );
    assert_eq!(
        quit(&mut drawn(), QuitCommand::Terminate),
        Some(AppExit::error())
    );
}

#[test]
fn quitting_waits_for_a_save_and_stays_open_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    for (name, exit) in [
        ("missing/mine.rle", None),
        ("mine.rle", Some(AppExit::Success)),
    ] {
        let path = folder.path().join(name);
        let mut petri = Petri::storing_in(folder.path());
        petri.queue(FileCommand::Use(FileRequest::chosen(
            FileUse::Save,
            path.clone(),
        )));
        assert_eq!(quit(&mut petri, QuitCommand::Quit), exit);
        assert_eq!(path.exists(), exit.is_some());
        assert!(petri.notices().contains(name));
    }
}

#[test]
fn what_each_release_stored_opens_on_launch() {
    let first = ["b0-odd", "edited", "far", "history", "star-wars-torus"];
    let second = ["hexagonal", "long-range", "table", "timeline"];
    let first = first.map(|name| ("0acee83", name));
    for (release, name) in first
        .into_iter()
        .chain(second.map(|name| ("ef0bb1f", name)))
    {
        let data = released(release).join("data");
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("boards")).unwrap();
        fs::copy(
            data.join(format!("{name}.petri")),
            folder.path().join("boards/0.petri"),
        )
        .unwrap();
        fs::copy(
            data.join("settings.json"),
            folder.path().join("settings.json"),
        )
        .unwrap();

        let petri = Petri::relaunch(folder.path());
        let (expected, _) = Document::open(data.join(format!("{name}.rle"))).unwrap();
        assert_eq!(*petri.session().document(), expected, "{name}");
        let settings = petri.get::<Settings>();
        assert!(settings.board_panel && !settings.insight_panel && !settings.hint);
        drop(petri);
        assert_eq!(
            *Petri::relaunch(folder.path()).session().document(),
            expected
        );
        assert_eq!(
            fs::read_dir(folder.path().join("boards")).unwrap().count(),
            1
        );
    }
}

fn released(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released")
        .join(release)
}

#[test]
fn the_tabs_that_a_release_stored_come_back() {
    let stored = released("ef0bb1f").join("tabs");
    let folder = tempfile::tempdir().unwrap();
    fs::copy(stored.join("tabs.json"), folder.path().join("tabs.json")).unwrap();
    fs::create_dir(folder.path().join("boards")).unwrap();
    for entry in fs::read_dir(stored.join("boards")).unwrap().flatten() {
        fs::copy(
            entry.path(),
            folder.path().join("boards").join(entry.file_name()),
        )
        .unwrap();
    }
    let petri = Petri::relaunch(folder.path());
    let tabs: Vec<_> = petri
        .get::<Sessions>()
        .iter()
        .map(|tab| tab.board().clone())
        .collect();
    let expected =
        ["1.rle", "2.rle"].map(|name| Document::open(stored.join(name)).unwrap().0.board);
    assert_eq!(tabs, expected);
}

#[test]
fn what_a_launch_asks_for_displaces_no_unsaved_work() {
    let folder = tempfile::tempdir().unwrap();
    let drawing = Petri::storing_in(folder.path()).draw();
    let petri = Petri::storing_in(folder.path());
    let tabs: Vec<_> = petri
        .get::<Sessions>()
        .iter()
        .map(|tab| tab.board().clone())
        .collect();
    assert_eq!(tabs, [drawing, default()]);
}

#[test]
fn recover_shows_thumbnails_and_leaves_out_empty_boards() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::storing_in(folder.path());
    petri.draw();
    petri.send(TabCommand::New);
    drop(petri);
    let mut window = Window::of(Petri::relaunch(folder.path()), [1280.0, 800.0]);
    window.send(RecoverCommand::Ask);
    let thumbnails = |petri: &Petri| petri.dialog::<RecoverDialog>().unwrap().thumbnail_count();
    window
        .harness
        .state_mut()
        .until(|petri| thumbnails(petri) == 1);
    assert_eq!(
        window
            .petri()
            .dialog::<RecoverDialog>()
            .unwrap()
            .autosaves()
            .len(),
        1
    );
    window.click("Untitled · 6 cells · generation 0");
    assert_eq!(window.petri().get::<Sessions>().count(), 2);
    assert_eq!(window.petri().board().pattern().count(), 6);
}

/// Every later release must open this text.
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
    let expected = Settings {
        theme: Theme::ColorSafe,
        trails: false,
        board_panel: false,
        insight_panel: false,
        pause_when_settled: true,
        hint: false,
        soup: Soup {
            width: 5,
            height: 6,
            density: 0.5,
            seed: 7,
            symmetry: Symmetry::Mirror,
        },
        recent_files: vec!["a.rle".into()],
        ..Settings::default()
    };
    assert_eq!(*petri.get::<Settings>(), expected);
}

#[test]
fn two_windows_keep_each_others_settings() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Petri::storing_in(folder.path());
    let mut second = Petri::storing_in(folder.path());
    first.send(AppearanceCommand::SetTheme(Theme::Light));
    drop(first);
    second.app.world_mut().resource_mut::<Settings>().trails = false;
    second.settle();
    drop(second);

    let petri = Petri::relaunch(folder.path());
    let settings = petri.get::<Settings>();
    assert_eq!((settings.theme, settings.trails), (Theme::Light, false));
}

#[test]
fn an_autosave_can_be_deleted_from_the_list() {
    let folder = tempfile::tempdir().unwrap();
    Petri::storing_in(folder.path()).draw();
    let mut petri = Petri::storing_in(folder.path());
    petri.send(RecoverCommand::Ask);
    let listed = |petri: &Petri| petri.dialog::<RecoverDialog>().unwrap().autosaves();
    let drawing = listed(&petri)
        .into_iter()
        .find(|saved| saved.header.holds_work())
        .unwrap();
    petri.send(RecoverCommand::Delete(drawing.path.clone()));
    assert!(!drawing.path.exists() && !listed(&petri).contains(&drawing));
}
