//! The engineer's tools, through the overlay.

use bevy_egui::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable as _;

use super::built_in;
use super::overlay::Window;
use crate::app::editing::EditCommand;
use crate::app::look_ahead::LookingAhead;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::session::Floating;
use crate::testing::{picture, rule, wire_with_electron};

const GLIDER: &str = ".O.\n..O\nOOO";

impl Window {
    fn pick(&mut self, cell: Point) {
        let selected = self.petri().session().selection();
        self.send(EditCommand::SelectObject { cell, selected });
    }

    fn stamp(&mut self, board: &Board, at: Point) {
        self.harness
            .state_mut()
            .session_mut()
            .float(Floating::stamp(board));
        self.send(EditCommand::Place(at));
    }
}

fn with_at(board: &Board, other: &Board, x: i128, y: i128) -> Board {
    board
        .union(&other.translated(Point::new(x, y)).unwrap())
        .unwrap()
}

#[test]
fn every_eater_of_a_loop_is_replaced_by_example_as_one_undo_step() {
    let snarks = built_in("snark-loop").advanced(20).unwrap();
    let eaters = snarks.find(&built_in("eater-1")).unwrap();
    let mut window = Window::with(&snarks);
    window.wait_for("4 × Snark");
    let cell = eaters[0].cells().next().unwrap();
    for _ in 0..2 {
        if window.petri().session().selection() != Some(eaters[0].bounds()) {
            window.pick(cell);
        }
    }
    assert_eq!(
        window.petri().session().selection(),
        Some(eaters[0].bounds())
    );
    window.press(Modifiers::COMMAND, Key::E);
    window.wait_for("8 matches");
    window.press(Modifiers::SHIFT, Key::G);
    window.wait_for("8 of 8");

    // A single cell, at the place of the eater's first.
    window.stamp(&picture("O", "Life"), cell);
    let with_example = window.petri().board();
    window.click("Replace all");
    window.wait_for("0 matches");
    let expected = snarks.population().to_u128().unwrap() - 8 * 6;
    assert_eq!(
        window.petri().board().population().to_u128(),
        Some(expected)
    );
    assert_eq!(window.petri().board().state(cell), 1);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.petri().board(), with_example);
}

#[test]
fn a_second_click_picks_one_block_out_of_a_shuttle() {
    let shuttle = built_in("queen-bee-shuttle");
    let block = shuttle.find(&built_in("block")).unwrap()[0].bounds();
    let mut window = Window::with(&shuttle);
    window.pick(block.corner());
    assert_eq!(window.petri().session().selection(), shuttle.bounds());
    window.pick(block.corner());
    assert_eq!(window.petri().session().selection(), Some(block));
}

#[test]
fn gliders_are_measured_and_backed_off_among_their_trails() {
    let glider = picture(GLIDER, "LifeHistory");
    let pair = glider.union(&glider.advanced(30).unwrap()).unwrap();
    let later = pair.advanced(40).unwrap();
    let mut window = Window::with(&later);
    window.harness.get_by_label("10");
    window.press(Modifiers::COMMAND, Key::A);
    window.wait_for("Same lane, 30 generations behind");
    window.press(Modifiers::SHIFT, Key::B);
    window.fill("Generations to step", "40");
    assert_eq!(window.petri().board().live_cells(), pair.live_cells());

    window.press(Modifiers::NONE, Key::U);
    assert_eq!(*window.petri().board().pattern(), pair.live_cells());
    window.press(Modifiers::NONE, Key::K);
    assert_eq!(
        *window.petri().board().pattern(),
        pair.live_cells().painted(3)
    );
    window.press(Modifiers::SHIFT, Key::K);
    assert_eq!(*window.petri().board().pattern(), pair.live_cells());
}

#[test]
fn a_sweep_is_filtered_and_a_click_moves_the_glider() {
    let mut window = Window::with(&with_at(
        &picture(GLIDER, "Life"),
        &built_in("block"),
        40,
        20,
    ));
    window.send(EditCommand::Select(Some(Rect::new(0, 0, 3, 3))));
    window.press(Modifiers::NONE, Key::L);
    window.click("Sweep");
    window.wait_for("honey farm");
    window.fill("Filter the results", "honey");
    assert!(
        window
            .harness
            .query_all_by_label("nothing")
            .next()
            .is_none()
    );
    for row in 0..2 {
        let rows = window.harness.get_all_by_label_contains("honey farm");
        rows.into_iter().nth(row).unwrap().click();
        window.harness.run_steps(3);
        let census = window.petri().board().census(1000).unwrap();
        assert_eq!(crate::analysis::tally(census.kinds()), "4 beehive");
    }
}

#[test]
fn look_ahead_counts_a_stamps_next_copy_only_when_the_pointer_has_moved() {
    let mut window = Window::with(&Board::default());
    window.press(Modifiers::NONE, Key::L);
    window.stamp(&built_in("block"), Point::new(0, 0));
    // Turned, the next copy would not lie on the first.
    window
        .harness
        .state_mut()
        .session_mut()
        .float(Floating::stamp(&built_in("blinker")));
    window.send(EditCommand::Place(Point::new(20, 0)));
    window.send(EditCommand::Reorient(crate::geometry::Turn::Clockwise));
    for (x, population) in [(20, 7), (40, 10)] {
        window.send(EditCommand::Hover(Point::new(x, 0)));
        window
            .harness
            .state_mut()
            .until(|petri| !petri.get::<LookingAhead>().is_at_work());
        let forecast = window.petri().get::<LookingAhead>().forecast().unwrap();
        assert_eq!(forecast.board.pattern().count(), population);
    }
}

#[test]
fn the_board_follows_an_edited_table_and_a_fault_names_its_line() {
    let wire = wire_with_electron();
    let text = rule("WireWorld").rule_file().unwrap().to_owned();
    let mut window = Window::with(&wire);
    window.click("Edit rule table");
    let mut retype = |text: String, words: &str| {
        window.harness.get_by_label("Table text").focus();
        window.press(Modifiers::COMMAND, Key::A);
        window.harness.event(Event::Paste(text));
        window.wait_for(words);
        window.petri().board()
    };
    assert_eq!(retype(text.replace("g,h,2", "g,h,9"), "Line 25"), wire);
    let edited = retype(text.replace("g,h,2", "g,h,0"), "The board follows");
    assert_eq!(edited.advanced(1).unwrap().state(Point::new(1, 0)), 0);
}
