//! No way of leaving the window, and no fault of the disk, loses work in silence.

use std::fs;
use std::path::PathBuf;

use petri_life::{Board, Document};

use crate::desktop::{Desktop, Place};

pub const RULE_FIELD: Place = (140, 339);

fn draw(desktop: &Desktop) -> Board {
    desktop.drag((400, 200), (500, 260));
    desktop.board()
}

/// Presses a dialog's button, counted from the right, with the keyboard.
fn press_button(desktop: &Desktop, nth: usize) {
    for _ in 0..nth {
        desktop.press("Tab");
    }
    desktop.press("Return");
}

fn autosaves(desktop: &Desktop) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(desktop.path("petri/boards")) else {
        return Vec::new();
    };
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn the_board_is_there_again_after_a_kill_and_after_quitting() {
    let mut desktop = Desktop::with(&["--pattern", "glider"]);
    let drawn = draw(&desktop);
    desktop.until("the drawing is autosaved", || {
        let is_drawing = |path: &PathBuf| {
            let text = fs::read_to_string(path).unwrap_or_default();
            path.extension().unwrap() == "petri"
                && text.contains(&format!("· {} cells", drawn.population()))
        };
        autosaves(&desktop).iter().any(is_drawing)
    });
    desktop.launch(&[]);
    assert_eq!(desktop.board(), drawn);

    desktop.press("space");
    desktop.quit();
    desktop.launch(&[]);
    assert_eq!(desktop.board(), drawn.advanced(1).unwrap());
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn save_asks_before_it_replaces_a_file_that_changed_since_the_last_launch() {
    let mut desktop = Desktop::new();
    let path = desktop.path("my.rle");
    fs::write(&path, "x = 3, y = 1\n3o!").unwrap();
    desktop.launch(&["my.rle"]);
    let board = desktop.board();
    desktop.quit();

    let newer = "x = 2, y = 2\n2o$2o!";
    fs::write(&path, newer).unwrap();
    desktop.launch(&[]);
    desktop.press("ctrl+s");
    desktop.until("a question is asked", || desktop.shows_dialog());
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
    press_button(&desktop, 1);
    desktop.until("the file is replaced", || {
        Document::open(&path).unwrap().0.board == board
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn quitting_asks_when_the_autosave_fails() {
    let mut desktop = Desktop::new();
    fs::create_dir(desktop.path("petri")).unwrap();
    fs::write(desktop.path("petri/boards"), "a file in the folder's place").unwrap();
    desktop.launch(&["--pattern", "glider"]);
    let drawn = draw(&desktop);

    desktop.press("ctrl+q");
    desktop.until("a question is asked", || desktop.shows_dialog());
    desktop.press("Escape");
    assert_eq!(desktop.board(), drawn);

    desktop.press("ctrl+q");
    desktop.until("it is asked again", || desktop.shows_dialog());
    press_button(&desktop, 1);
    desktop.type_path("rescued");
    desktop.until("the drawing is saved", || {
        Document::open(desktop.path("rescued.rle")).is_ok_and(|(saved, _)| saved.board == drawn)
    });
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn after_a_run_a_change_of_rule_and_a_relaunch_reset_gives_the_drawing() {
    let mut desktop = Desktop::with(&["--pattern", "glider"]);
    let drawn = draw(&desktop);
    desktop.press("space space space");
    desktop.click(RULE_FIELD);
    desktop.press("ctrl+a");
    desktop.type_text("HighLife");
    desktop.press("Return");
    let last = drawn
        .advanced(3)
        .unwrap()
        .with_rule("HighLife".parse().unwrap())
        .unwrap();
    desktop.board_becomes(&last);
    desktop.quit();

    desktop.launch(&[]);
    assert_eq!(desktop.board(), last);
    desktop.press("ctrl+r");
    desktop.board_becomes(&drawn);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn an_autosave_that_is_cut_short_is_set_aside() {
    let mut desktop = Desktop::with(&["--pattern", "glider"]);
    let older = desktop.board();
    desktop.quit();
    let before = autosaves(&desktop);
    desktop.launch(&["--random", "300x300", "--paused"]);
    desktop.quit();

    let newest = autosaves(&desktop)
        .into_iter()
        .find(|path| !before.contains(path))
        .unwrap();
    let text = fs::read_to_string(&newest).unwrap();
    let beginning: String = text.split_inclusive('\n').take(40).collect();
    fs::write(&newest, &beginning).unwrap();
    desktop.launch(&[]);
    assert_eq!(desktop.board(), older);
    let aside = autosaves(&desktop)
        .into_iter()
        .find(|path| path.extension().unwrap() == "damaged");
    assert_eq!(fs::read_to_string(aside.unwrap()).unwrap(), beginning);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_failed_open_and_a_failed_save_leave_board_and_file_untouched() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("broken.rle"), "x = 1, y = 1, rule = Lfie\no!").unwrap();
    fs::write(desktop.path("kept.cells"), "!Mine\nOO\n").unwrap();
    // As plaintext, this gap is larger than any file may be.
    fs::write(
        desktop.path("wide.rle"),
        "x = 0, y = 0\n2o1152921504606846976b2o!",
    )
    .unwrap();
    desktop.launch(&["wide.rle"]);
    let board = desktop.board();

    desktop.press("ctrl+o");
    desktop.type_path("broken.rle");
    desktop.until("the error is shown", || desktop.shows_error());
    desktop.press("Escape");
    desktop.until("the dialog has gone", || !desktop.shows_dialog());
    assert_eq!(desktop.board(), board);

    desktop.press("ctrl+shift+s");
    desktop.type_path("kept.cells");
    press_button(&desktop, 1);
    desktop.until("the error is shown", || desktop.shows_error());
    assert_eq!(
        fs::read_to_string(desktop.path("kept.cells")).unwrap(),
        "!Mine\nOO\n"
    );

    // The dialog is still there to take a better name.
    desktop.type_path("copy.mc");
    desktop.until("a save that can succeed does", || {
        Document::open(desktop.path("copy.mc")).is_ok_and(|(saved, _)| saved.board == board)
    });
}

/// How many autosaves say that they hold the user's work, and how many there are.
fn edited_and_all(desktop: &Desktop) -> (usize, usize) {
    let all = autosaves(desktop);
    let is_edited = |path: &&PathBuf| {
        fs::read_to_string(path)
            .unwrap()
            .contains("\"edited\":true")
    };
    (all.iter().filter(is_edited).count(), all.len())
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_drawing_has_one_autosave_through_launches_and_outlasts_any_number_of_soups() {
    let mut desktop = Desktop::with(&["--pattern", "glider"]);
    let drawn = draw(&desktop);
    for _ in 0..2 {
        desktop.quit();
        assert_eq!(edited_and_all(&desktop), (1, 1));
        desktop.launch(&[]);
    }
    // A closed tab is autosaved, which a soup that is replaced at once is not.
    for _ in 0..12 {
        desktop.press("r");
        desktop.press("ctrl+w");
    }
    desktop.quit();
    assert_eq!(
        edited_and_all(&desktop),
        (1, 12),
        "with ten soups and the open board"
    );

    fs::remove_file(desktop.path("petri/tabs.json")).unwrap();
    for path in autosaves(&desktop) {
        if !fs::read_to_string(&path)
            .unwrap()
            .contains("\"edited\":true")
        {
            fs::remove_file(path).unwrap();
        }
    }
    desktop.launch(&[]);
    assert_eq!(desktop.board(), drawn);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_second_window_brings_back_nothing_stale_and_its_own_work_comes_back_too() {
    let mut first = Desktop::with(&["--pattern", "glider"]);
    first.quit();
    first.launch(&[]);
    let mut untouched = first.beside(&[]);
    let drawn = draw(&first);
    first.quit();
    untouched.quit();
    first.launch(&[]);
    assert_eq!(first.board(), drawn);

    let mut second = first.beside(&["--pattern", "acorn"]);
    let also_drawn = draw(&second);
    second.quit();
    first.quit();
    first.launch(&[]);
    assert_eq!(first.board(), also_drawn);
    first.press("ctrl+1");
    first.board_becomes(&drawn);
    assert_eq!(edited_and_all(&first), (2, 2));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn save_asks_before_it_rewrites_a_file_of_notes_and_patterns() {
    let mut desktop = Desktop::new();
    let path = desktop.path("notes.txt");
    let notes = "Two finds.\n\nx = 3, y = 1, rule = B36/S23\n3o!\n\nx = 2, y = 2\n2o$2o!\n";
    fs::write(&path, notes).unwrap();
    desktop.launch(&["notes.txt"]);
    desktop.press("ctrl+s");
    desktop.until("a question is asked", || desktop.shows_dialog());
    desktop.press("Escape");
    desktop.quit();
    assert_eq!(fs::read_to_string(&path).unwrap(), notes);
}
