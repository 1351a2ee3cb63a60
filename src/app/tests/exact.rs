//! Exact editing and tabs, with the real overlay's keys, clicks and drags.

use bevy_egui::egui::{Event, Key, Modifiers, Pos2, pos2, vec2};
use egui_kittest::kittest::Queryable as _;

use super::overlay::Window;
use crate::app::base::{Clipboard, Sessions};
use crate::app::editing::EditCommand;
use crate::app::look_ahead::LookingAhead;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::testing::picture;

const GLIDER: &str = ".O.\n..O\nOOO";
/// Points to a cell.
const SCALE: f32 = 16.0;

/// With the middle of the cell at the origin in the middle of the window.
fn window_with(board: &Board) -> Window {
    let mut window = Window::with(board);
    let session = window.harness.state_mut().session_mut();
    let view = &mut session.camera.view;
    view.center = Point::default();
    view.fraction = [0.5; 2];
    view.zoom = f64::from(SCALE).log2();
    window
}

fn cell(x: f32, y: f32) -> Pos2 {
    pos2(640.0, 400.0) + vec2(x, y) * SCALE
}

fn send(window: &mut Window, command: EditCommand) {
    window.harness.state_mut().send(command);
    window.harness.run_steps(3);
}

#[test]
fn a_clicked_glider_is_nudged_by_one_and_by_ten_and_stepped_both_ways() {
    let glider = picture(GLIDER, "Life");
    let mut window = window_with(&glider);
    window.click("Select");
    window.drag(cell(1.0, 0.0), cell(1.0, 0.0));
    window.press(Modifiers::COMMAND, Key::ArrowRight);
    window.press(Modifiers::ALT | Modifiers::SHIFT, Key::ArrowUp);
    window.press(Modifiers::COMMAND, Key::F);
    for _ in 0..5 {
        window.press(Modifiers::COMMAND, Key::B);
    }
    let petri = window.petri();
    let expected = glider.pattern().translated(Point::new(0, -11));
    assert_eq!(petri.board(), glider.with_pattern(expected).unwrap());
    assert_eq!(petri.session().selection(), petri.board().bounds());
}

#[test]
fn a_nudged_paste_leaves_the_pointer_steps_back_with_b_and_lands_with_enter() {
    let mut window = window_with(&picture("OO\nOO", "Life"));
    window.press(Modifiers::NONE, Key::Space);
    window.harness.event(Event::PointerMoved(cell(10.0, 10.0)));
    send(&mut window, EditCommand::PasteText("bo$2bo$3o!".to_owned()));
    window.press(Modifiers::COMMAND, Key::ArrowLeft);
    window.harness.event(Event::PointerMoved(cell(-5.0, 3.0)));
    for _ in 0..4 {
        window.press(Modifiers::NONE, Key::B);
    }
    window.press(Modifiers::NONE, Key::Enter);

    let session = window.petri().session();
    assert_eq!(session.selection(), Some(Rect::new(7, 8, 3, 3)));
    assert_eq!(session.board().generation(), 1);
    assert!(!session.is_running() && session.floating().is_none());
}

#[test]
fn what_does_not_repeat_is_not_stepped_back() {
    let start = picture("OO\nO.", "Life");
    let mut window = window_with(&start);
    window.press(Modifiers::COMMAND, Key::A);
    window.press(Modifiers::COMMAND, Key::F);
    window.press(Modifiers::COMMAND, Key::Z);
    window.click("Step selection back");
    assert!(window.petri().notices().contains("do not repeat"));
    assert_eq!(window.petri().board(), start);
}

#[test]
fn a_selection_is_resized_by_an_edge_and_a_corner_and_shrunk() {
    let glider = picture(GLIDER, "Life");
    let mut window = window_with(&glider);
    window.press(Modifiers::COMMAND, Key::A);
    window.drag(cell(2.5, 1.0), cell(6.5, 3.0));
    assert_eq!(
        window.petri().session().selection(),
        Some(Rect::new(0, 0, 7, 3))
    );
    window.drag(cell(-0.5, -0.5), cell(-2.5, -3.5));
    assert_eq!(
        window.petri().session().selection(),
        Some(Rect::new(-2, -3, 9, 6))
    );
    window.press(Modifiers::SHIFT, Key::A);
    assert_eq!(window.petri().session().selection(), glider.bounds());
    assert_eq!(window.petri().board(), glider);
}

#[test]
fn the_selection_bar_keeps_clear_of_the_selection() {
    let mut window = window_with(&Board::default());
    for (top, bottom) in [(0, 5), (-20, 5), (0, 18), (-20, 18)] {
        let rect = Rect::spanning(Point::new(-15, top), Point::new(15, bottom));
        send(&mut window, EditCommand::Select(Some(rect)));
        let button = window.harness.get_by_label("Shrink to fit").rect();
        let is_above = button.bottom() < cell(0.0, top as f32 - 0.5).y;
        let is_below = button.top() > cell(0.0, bottom as f32 + 0.5).y;
        assert!(is_above || is_below, "{button:?} {rect:?}");
    }
}

#[test]
fn the_line_tool_draws_from_a_live_cell_without_erasing() {
    let mut window = window_with(&picture("O", "Life"));
    window.press(Modifiers::SHIFT, Key::D);
    window.drag(cell(0.0, 0.0), cell(2.0, 2.0));
    assert_eq!(window.petri().board(), picture("O\n.O\n..O", "Life"));
}

#[test]
fn a_typed_name_goes_into_the_tab_and_the_copy_for_a_forum() {
    let mut window = window_with(&picture("OOO", "Life"));
    window.press(Modifiers::NONE, Key::F2);
    window.harness.event(Event::Text("Row".to_owned()));
    window.press(Modifiers::NONE, Key::Enter);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::C);
    let copied = |window: &Window| window.petri().get::<Clipboard>().outgoing.clone().unwrap();
    assert_eq!(
        copied(&window),
        "#N Row\nx = 3, y = 1, rule = B3/S23\n3o!\n"
    );
    window.press(Modifiers::SHIFT, Key::C);
    assert_eq!(copied(&window), "xp2_7");

    assert!(window.harness.query_by_label_contains("Tab 1").is_none());
    window.press(Modifiers::COMMAND, Key::T);
    let first = window.harness.get_by_label("Tab 1: *Row").rect();
    window.click("Tab 1: *Row");
    assert_eq!(window.petri().get::<Sessions>().shown_place(), 0);
    window.harness.drag_at(first.center());
    window.harness.run_steps(2);
    window
        .harness
        .hover_at(first.center() + vec2(first.width(), 0.0));
    window.harness.run_steps(4);
    window
        .harness
        .drop_at(first.center() + vec2(first.width(), 0.0));
    window.harness.run_steps(2);
    window.click("Close tab 2");
    assert_eq!(window.petri().session().marked_title(), "Untitled");
}

#[test]
fn the_look_ahead_panel_names_what_is_left() {
    let mut window = window_with(&picture("OOOO", "Life"));
    window.press(Modifiers::NONE, Key::L);
    let petri = window.harness.state_mut();
    petri.until(|petri| !petri.get::<LookingAhead>().is_at_work());
    window.harness.run_steps(3);
    assert!(
        window
            .harness
            .query_by_label("Settles after 2 generations")
            .is_some()
    );
    assert!(window.harness.query_by_label("1 × beehive").is_some());
}
