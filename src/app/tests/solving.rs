//! Finding a parent and solving in a box, through the overlay.

use bevy_egui::egui::{Key, Modifiers, Pos2, pos2};

use super::built_in;
use super::overlay::Window;
use crate::app::editing::EditCommand;
use crate::geometry::{Point, Rect};
use crate::testing::picture;

impl Window {
    fn place_of(&self, cell: Point) -> Pos2 {
        let camera = &self.petri().session().camera;
        let ([x, y], [width, height]) = (camera.view.middle_of(cell), camera.screen.size);
        pos2((x + width / 2.0) as f32, (y + height / 2.0) as f32)
    }
}

#[test]
fn stepping_back_from_the_start_offers_a_parent_which_is_one_undo_step() {
    let word = picture("O.O.O\nOOO.O\nO.O.O", "Life").with_generation(10);
    let mut window = Window::with(&word);
    window.click("Step back");
    window.click("Find a parent");
    window.wait_for("Accept");
    window.fill("Go back", "3");
    window.click("Start");
    window.wait_for("Accept");
    assert_eq!(window.petri().board(), word);
    window.click("Accept");
    assert_eq!(window.petri().board().generation(), 7);
    assert_eq!(window.petri().board().advanced(3).unwrap(), word);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.petri().board(), word);
}

#[test]
fn a_garden_of_eden_is_named_as_one() {
    let mut window = Window::with(&built_in("garden-of-eden"));
    window.press(Modifiers::SHIFT, Key::P);
    window.wait_for("no board at all becomes it");
    assert!(!window.shows("Accept"));
}

#[test]
fn painted_cells_are_completed_with_the_fewest_and_the_rest_of_the_board_stays() {
    let start = picture("O\n\n\n\n....OO", "Life");
    let mut window = Window::with(&start);
    window.send(EditCommand::Select(Some(Rect::new(2, 1, 8, 8))));
    window.click("Solve…");
    window.click("Alive");
    let [from, to] = [6, 7].map(|x| window.place_of(Point::new(x, 4)));
    window.drag(from, to);
    assert_eq!(window.petri().board(), start);
    window.click("Start");
    window.wait_for("Smallest");
    window.click("Smallest");
    window.wait_for("None in this box has fewer cells");
    window.click("Accept");
    let board = window.petri().board();
    assert_eq!(
        (board.pattern().count(), board.state(Point::new(0, 0))),
        (11, 1)
    );
    assert!((4..8).all(|x| board.state(Point::new(x, 4)) == 1));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.petri().board(), start);
}

#[test]
fn escape_stops_a_long_search_and_another_tab_hides_it() {
    let mut window = Window::with(&picture("O", "Life"));
    window.send(EditCommand::Select(Some(Rect::new(0, 0, 20, 20))));
    window.press(Modifiers::NONE, Key::P);
    window.fill("Period", "19");
    window.click("Start");
    window.wait_for("Searching…");
    window.press(Modifiers::NONE, Key::Escape);
    assert!(window.shows("Start") && !window.shows("Searching…"));
    window.press(Modifiers::COMMAND, Key::T);
    window.harness.run_steps(3);
    assert!(!window.shows("Period"));
}
