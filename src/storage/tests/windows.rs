//! Two windows on one folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt as _, SeedableRng as _};

use super::{Window, autosaves};
use crate::board::{Board, Document};
use crate::geometry::Point;
use crate::session::Session;
use crate::storage::Storage;
use crate::testing::picture;

fn store_tabs(names: &str, folder: &Path) {
    let mut window = Window::launch(folder);
    window.open_named(names);
    window.quit();
}

fn populations(window: &Window) -> Vec<u64> {
    let boards = window.tabs.iter().map(Session::board);
    boards.map(|board| board.pattern().count()).collect()
}

#[test]
fn an_untouched_window_that_is_closed_last_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    store_tabs("ab", folder.path());
    let [mut used, untouched] = [(); 2].map(|()| Window::launch(folder.path()));
    used.close_shown();
    used.draw(1);
    used.open_named("c");
    used.quit();
    untouched.quit();
    let window = Window::launch(folder.path());
    assert_eq!(
        (window.strip(), populations(&window)),
        ("aC".into(), vec![2, 1])
    );
}

#[test]
fn the_tabs_of_both_windows_come_back() {
    let folder = tempfile::tempdir().unwrap();
    store_tabs("a", folder.path());
    let [mut first, mut second] = [(); 2].map(|()| Window::launch(folder.path()));
    first.open_named("b");
    second.open_named("c");
    first.quit();
    second.quit();
    assert_eq!(Window::launch(folder.path()).strip(), "baC");
}

#[test]
fn looking_at_a_board_never_undoes_another_windows_edit() {
    let folder = tempfile::tempdir().unwrap();
    store_tabs("a", folder.path());
    let [mut editor, mut viewer] = [(); 2].map(|()| Window::launch(folder.path()));
    editor.draw(1);
    editor.quit();
    viewer.tabs.shown_mut().camera.pan([100.0, 0.0]);
    viewer.autosave();
    viewer.open_named("b");
    viewer.tabs.show_place(0);
    viewer.close_shown();
    viewer.quit();
    assert_eq!(populations(&Window::launch(folder.path())), [2, 1]);
}

#[test]
fn a_board_that_both_windows_edit_becomes_two() {
    let folder = tempfile::tempdir().unwrap();
    store_tabs("a", folder.path());
    let [mut first, mut second] = [(); 2].map(|()| Window::launch(folder.path()));
    for x in 1..4 {
        first.draw(x);
        first.autosave();
        second.draw(10 + x);
        second.draw(20 + x);
        second.autosave();
    }
    assert_eq!(first.notices, "");
    assert_eq!(second.notices.matches("Both versions are kept").count(), 1);
    assert_eq!(autosaves(folder.path()).len(), 2);
    assert_eq!(populations(&Window::launch(folder.path())), [4, 7]);
}

#[test]
fn a_tab_whose_autosave_another_window_removed_is_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::launch(folder.path());
    window.open_named("ab");
    window.autosave();
    fs::remove_dir_all(folder.path().join("boards")).unwrap();
    store_tabs("z", folder.path());
    window.quit();
    assert_eq!(Window::launch(folder.path()).strip(), "zaB");
}

#[test]
fn a_browser_tab_gets_its_own_tabs_back_and_a_new_one_gets_all() {
    let folder = tempfile::tempdir().unwrap();
    let storage = |name| Storage::new(folder.path()).with_own_folder(folder.path().join(name));
    let mut windows = ["a", "b"].map(|name| (Window::launch_with(storage(name)), name));
    for (window, name) in &mut windows {
        window.open_named(name);
    }
    drop(windows);
    assert!(storage("a").has_own_tabs() && !storage("new").has_own_tabs());
    for (name, strip) in [("a", "A"), ("b", "B"), ("new", "aB")] {
        assert_eq!(Window::launch_with(storage(name)).strip(), strip);
    }
}

/// Each stroke draws a cell that no other draws, so a board is known by its cells.
type Strokes = BTreeSet<i128>;

fn strokes(board: &Board, drawn: i128) -> Strokes {
    let is_drawn = |&x: &i128| board.state(Point::new(x, 9)) == 1;
    (0..drawn).filter(is_drawn).collect()
}

/// What a window has done, as far as the test needs to know.
#[derive(Default)]
struct Deeds {
    /// The latest strokes of each board that it has drawn on since it last autosaved.
    unwritten: Vec<Strokes>,
    /// The same for all of its life, of the boards that it still has open.
    open: Vec<Strokes>,
}

/// Puts `later` in the list, in place of the board that it was drawn on.
fn carry_on(list: &mut Vec<Strokes>, earlier: &Strokes, later: &Strokes) {
    list.retain(|strokes| strokes != earlier);
    list.push(later.clone());
}

#[test]
fn every_edited_board_is_found_exactly_once_whatever_two_windows_do() {
    for seed in 0..60 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let folder = tempfile::tempdir().unwrap();
        let mut windows: [Option<(Window, Deeds)>; 2] = [None, None];
        let mut written: Vec<Strokes> = Vec::new();
        let mut drawn = 0;
        for _ in 0..60 {
            let slot = &mut windows[random.random_range(0..2)];
            let Some((mut window, mut deeds)) = slot.take() else {
                *slot = Some((Window::launch(folder.path()), Deeds::default()));
                continue;
            };
            let shown = strokes(window.tabs.shown().board(), drawn);
            match random.random_range(0..12) {
                0 => {
                    window.kill();
                    continue;
                }
                1 => {
                    window.quit();
                    written.append(&mut deeds.unwritten);
                    assert_tabs_hold(&deeds.open, drawn, folder.path(), seed);
                    continue;
                }
                2 | 3 => {
                    window.autosave();
                    written.append(&mut deeds.unwritten);
                }
                4 => window.open_named("n"),
                5 => window.tabs.show_next(),
                6 => window.tabs.shown_mut().camera.pan([10.0, 0.0]),
                7 => {
                    deeds.open.retain(|strokes| *strokes != shown);
                    window.close_shown();
                }
                8 => {
                    deeds.open.retain(|strokes| *strokes != shown);
                    let soup = Document::from(picture("OO", "Life"));
                    window.tabs.shown_mut().open(soup.into());
                }
                _ => {
                    window.draw(drawn);
                    drawn += 1;
                    let later = strokes(window.tabs.shown().board(), drawn);
                    carry_on(&mut deeds.unwritten, &shown, &later);
                    carry_on(&mut deeds.open, &shown, &later);
                }
            }
            window.autosaver.note(&window.tabs);
            *slot = Some((window, deeds));
        }
        for (window, mut deeds) in windows.into_iter().flatten() {
            window.quit();
            written.append(&mut deeds.unwritten);
        }

        // A board that was drawn on again lives on as the later one.
        let mut expected = written.clone();
        expected.retain(|one| {
            !written
                .iter()
                .any(|other| one != other && one.is_subset(other))
        });
        let mut found = Vec::new();
        for autosave in autosaves(folder.path()) {
            let (opening, header) = autosave.read().unwrap();
            let strokes = strokes(&opening.document.board, drawn);
            assert_eq!(header.holds_work(), !strokes.is_empty(), "seed {seed}");
            found.extend(header.holds_work().then_some(strokes));
        }
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "seed {seed}");
    }
}

/// A launch now would bring back these boards, or what another window has since drawn on them.
fn assert_tabs_hold(boards: &[Strokes], drawn: i128, folder: &Path, seed: u64) {
    let tabs = Storage::new(folder).read_tabs(&mut Vec::new()).openings;
    for board in boards {
        let mut restored = tabs.iter().map(|tab| strokes(&tab.document.board, drawn));
        assert!(restored.any(|tab| board.is_subset(&tab)), "seed {seed}");
    }
}
