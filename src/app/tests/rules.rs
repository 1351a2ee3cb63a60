//! Rule files, states and hexagons in the window.

use std::fs;

use bevy_egui::egui::{Event, pos2};
use egui_kittest::kittest::Queryable as _;

use super::overlay::Window;
use super::*;
use crate::app::files::{FileCommand, FileRequest, FileUse, QuitCommand};
use crate::app::view::ViewCommand;
use crate::geometry::{Rect, Turn};
use crate::lattice::Lattice;
use crate::testing::{naive_advance, picture, rule};

const SPARK: &str = "@RULE Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n\
                     symmetries:rotate4\n010001\n100002\n200000\n";

#[test]
fn a_pasted_rule_file_is_installed_and_its_board_comes_back_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::storing_in(folder.path());
    let drawn = petri.draw();
    petri.send(EditCommand::PasteText(SPARK.to_owned()));
    petri.until(|petri| petri.notices().contains("Installed"));
    let installed = folder.path().join("rules/Spark.rule");
    assert_eq!(fs::read_to_string(&installed).unwrap(), SPARK);
    assert_eq!(petri.board().rule().to_string(), "Spark");
    assert_eq!(petri.board().pattern(), drawn.pattern());

    let start = petri.board();
    petri.session_mut().run();
    petri.run_until(3);
    petri.session_mut().pause();
    assert_eq!(petri.engine(), EngineKind::Cells);
    assert_eq!(
        petri.board(),
        naive_advance(&start, petri.board().generation())
    );
    let edited = petri.draw();
    assert!(keeping::quit(&mut petri, QuitCommand::Quit).is_some());

    fs::remove_file(installed).unwrap();
    let mut petri = Petri::relaunch(folder.path());
    assert_eq!(petri.board(), edited);
    petri.session_mut().go_to(0).unwrap();
    petri.settle();
    assert_eq!(petri.board(), start);
}

#[test]
fn a_bad_rule_file_changes_nothing_and_gives_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Spark.rule");
    fs::write(&path, SPARK.replace("100002", "10002")).unwrap();
    let mut petri = Petri::storing_in(folder.path());
    let drawn = petri.draw();
    petri.send(FileCommand::Use(FileRequest::chosen(FileUse::Open, path)));
    assert!(
        petri.notices().contains("Spark.rule: line 7"),
        "{}",
        petri.notices()
    );
    assert_eq!(petri.board(), drawn);
    assert!(!folder.path().join("rules").exists());
}

#[test]
fn a_selection_of_hexagons_turns_by_sixths_unless_squares_are_shown() {
    let start = picture("OOO", "B2/S34H");
    let mut petri = Petri::with(&start);
    assert_eq!(petri.session().camera.view.lattice, Lattice::Hexagonal);
    petri.send(EditCommand::SelectAll);
    let bounds_after_turn = |petri: &mut Petri| {
        petri.send(EditCommand::Reorient(Turn::Clockwise));
        petri.board().bounds().unwrap()
    };
    assert_eq!(bounds_after_turn(&mut petri), Rect::new(0, -1, 3, 3));
    assert_eq!(bounds_after_turn(&mut petri), Rect::new(1, -1, 1, 3));
    assert_eq!(bounds_after_turn(&mut petri), Rect::new(0, 0, 3, 1));

    petri.send(ViewCommand::ToggleTrueShapes);
    petri.settle();
    assert_eq!(petri.session().camera.view.lattice, Lattice::Square);
    assert_eq!(bounds_after_turn(&mut petri), Rect::new(1, -1, 1, 3));
}

#[test]
fn a_rule_is_found_by_part_of_its_name_and_changed_one_arrangement_at_a_time() {
    let mut window = Window::with(&picture("OOO", "Life:T40,40"));
    assert!(window.harness.query_by_label("Birth 2n").is_none());
    window.click("Named rules");
    window.fill("Search rules", "leapl");
    assert_eq!(*window.petri().board().rule(), rule("B2n3/S23-q:T40,40"));
    window.click("Arrangements");

    for (labels, expected) in [
        (&["Birth 2n"][..], "B3/S23-q"),
        (&["Survival 3q"], "B3/S23"),
        (&["Survival 1e"], "B3/S1e23"),
        (&["Survival 1"], "B3/S123"),
    ] {
        for label in labels {
            window.click(label);
        }
        assert_eq!(window.petri().board().rule().notation(), expected);
    }
}

#[test]
fn a_state_is_chosen_by_its_name_and_named_under_the_pointer() {
    let mut window = Window::with(&picture("", "WireWorld"));
    window.click("State to draw");
    window.click("3 wire");
    let place = pos2(640.0, 400.0);
    window.drag(place, place);
    let board = window.petri().board();
    let states: Vec<u8> = board.cells().map(|(_, state)| state).collect();
    assert_eq!(states, [3]);
    window.harness.event(Event::PointerMoved(place));
    window.harness.run_steps(3);
    assert!(
        window
            .harness
            .query_by_label_contains("wire (state 3)")
            .is_some()
    );
}
