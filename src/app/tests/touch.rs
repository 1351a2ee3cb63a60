//! Fingers, from the window's own touch events onwards.

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::{Entity, Vec2};
use bevy::window::WindowEvent;
use bevy_egui::egui::{Order, Pos2, pos2, vec2};
use egui_kittest::kittest::Queryable as _;

use super::overlay::{Impatient, Window};
use crate::app::base::{Settings, WindowLayout, WindowSize};
use crate::app::board_panel::BOARD_PANEL;
use crate::app::editing::EditCommand;
use crate::app::insight::{INSIGHT_PANEL, InsightCommand};
use crate::app::look_ahead::LookAheadCommand;
use crate::app::playback::GoTo;
use crate::app::view::ViewCommand;
use crate::app::why::WhyCommand;
use crate::app::window::Devices;
use crate::board::{Board, Soup};
use crate::geometry::{Point, Rect};
use crate::picture::View;
use crate::session::Playback;
use crate::testing::{picture, soup};

const PHONE: [f32; 2] = [390.0, 844.0];

pub struct Phone {
    pub window: Window,
    devices: Devices,
}

impl Phone {
    /// Its cells are 16 points wide, with the origin in the middle.
    pub fn new(board: &Board, size: [f32; 2], set: impl FnOnce(&mut Settings)) -> Self {
        let mut window = Window::sized(board, size, set);
        window
            .harness
            .state_mut()
            .session_mut()
            .camera
            .jump_to(View {
                fraction: [0.5; 2],
                zoom: 4.0,
                ..View::default()
            });
        Self {
            window,
            devices: Devices::default(),
        }
    }

    fn with(board: &Board) -> Self {
        Self::new(board, PHONE, |settings| settings.is_touch = true)
    }

    pub fn board(&self) -> Board {
        self.window.petri().board()
    }

    pub fn view(&self) -> View {
        self.window.petri().session().camera.view
    }

    fn place_of(&self, x: i128, y: i128) -> Pos2 {
        let [x, y] = self.view().middle_of(Point::new(x, y));
        self.window.harness.ctx.content_rect().center() + vec2(x as f32, y as f32)
    }

    /// These all arrive between two frames.
    fn touch(&mut self, touches: &[(u64, TouchPhase, Pos2)]) {
        for &(id, phase, place) in touches {
            self.devices.translate(&WindowEvent::TouchInput(TouchInput {
                phase,
                position: Vec2::new(place.x, place.y),
                window: Entity::PLACEHOLDER,
                force: None,
                id,
            }));
        }
        loop {
            let events = self.devices.take_frame();
            if events.is_empty() {
                break;
            }
            self.window.harness.input_mut().events = events;
            self.window.harness.step();
        }
    }

    fn land(&mut self, id: u64, place: Pos2) {
        self.touch(&[(id, TouchPhase::Started, place)]);
    }

    fn slide(&mut self, id: u64, place: Pos2) {
        self.touch(&[(id, TouchPhase::Moved, place)]);
    }

    fn lift(&mut self, id: u64, place: Pos2) {
        self.touch(&[(id, TouchPhase::Ended, place)]);
        self.window.harness.run_steps(4);
    }

    fn tap_at(&mut self, place: Pos2) {
        self.touch(&[
            (1, TouchPhase::Started, place),
            (1, TouchPhase::Ended, place),
        ]);
        self.window.harness.run_steps(4);
    }

    /// Scrolls to the control first, if need be.
    pub fn tap(&mut self, label: &str) {
        self.window.harness.get_by_label(label).scroll_to_me();
        self.window.harness.run_steps(4);
        self.tap_at(self.window.harness.get_by_label(label).rect().center());
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.land(1, from);
        self.slide(1, from.lerp(to, 0.5));
        self.slide(1, to);
        self.lift(1, to);
    }

    fn layout(&self) -> WindowLayout {
        WindowLayout::of(self.window.petri().app.world())
    }

    /// As a keyboard on the screen does when it comes or goes.
    fn resize(&mut self, size: [f32; 2]) {
        self.window.harness.set_size(size.into());
        let world = self.window.harness.state_mut().app.world_mut();
        world.insert_resource(WindowSize(size.map(f64::from)));
        self.window.harness.state_mut().settle();
        self.window.harness.run_steps(6);
    }

    fn has_tooltip(&self) -> bool {
        let layers = self
            .window
            .harness
            .ctx
            .memory(|memory| memory.areas().visible_layer_ids());
        layers.iter().any(|layer| layer.order == Order::Tooltip)
    }
}

fn block() -> Board {
    picture("OO\nOO", "Life")
}

#[test]
fn one_finger_draws_a_tap_switches_a_cell_and_the_eraser_erases() {
    let mut phone = Phone::with(&Board::default());
    phone.drag(phone.place_of(-3, 2), phone.place_of(4, 2));
    assert_eq!(phone.board().bounds(), Some(Rect::new(-3, 2, 8, 1)));
    phone.tap_at(phone.place_of(0, 2));
    assert_eq!(phone.board().pattern().count(), 7);
    phone.tap("Erase");
    phone.drag(phone.place_of(-6, 2), phone.place_of(2, 2));
    assert_eq!(phone.board().bounds(), Some(Rect::new(3, 2, 2, 1)));
    phone.tap("Undo");
    assert_eq!(phone.board().pattern().count(), 7);
}

#[test]
fn two_fingers_zoom_about_their_middle_and_pan() {
    let mut phone = Phone::with(&block());
    let middle = phone.place_of(2, -3);
    phone.land(1, middle - vec2(30.0, 0.0));
    phone.land(2, middle + vec2(30.0, 0.0));
    let middle = middle + vec2(-20.0, 70.0);
    phone.touch(&[
        (1, TouchPhase::Moved, middle - vec2(60.0, 0.0)),
        (2, TouchPhase::Moved, middle + vec2(60.0, 0.0)),
    ]);
    assert!((phone.view().zoom - 5.0).abs() < 1e-4);
    assert!(phone.place_of(2, -3).distance(middle) < 0.1);

    // The finger that is left goes on panning.
    phone.lift(2, middle + vec2(60.0, 0.0));
    phone.slide(1, middle);
    phone.lift(1, middle);
    assert!(phone.place_of(2, -3).distance(middle + vec2(60.0, 0.0)) < 0.1);
    assert_eq!(phone.board(), block());
    assert!(!phone.window.petri().session().can_undo());
}

#[test]
fn a_second_finger_or_the_system_takes_a_stroke_back_without_a_trace() {
    for (id, phase) in [(2, TouchPhase::Started), (1, TouchPhase::Canceled)] {
        let mut phone = Phone::with(&block());
        phone.tap_at(phone.place_of(5, 5));
        let undone = phone.board();
        phone.tap("Undo");

        let end = phone.place_of(3, -4);
        phone.land(1, phone.place_of(-3, -4));
        phone.slide(1, end);
        assert_eq!(phone.board().pattern().count(), 4 + 7);
        phone.touch(&[(id, phase, end + vec2(0.0, 90.0))]);
        phone.lift(1, end);
        phone.lift(2, end);
        let session = phone.window.petri().session();
        assert_eq!(phone.board(), block());
        assert!(!session.can_undo() && !session.has_unsaved_changes());
        phone.window.send(EditCommand::Redo);
        assert_eq!(phone.board(), undone);
    }
}

#[test]
fn a_second_finger_puts_back_a_selection_that_the_first_was_moving() {
    let mut phone = Phone::with(&block());
    let selection = block().bounds().unwrap().grown(2);
    phone.window.send(EditCommand::Select(Some(selection)));
    let end = phone.place_of(5, 6);
    phone.land(1, phone.place_of(0, 0));
    phone.slide(1, end);
    assert!(phone.board().pattern().is_empty());
    phone.land(2, phone.place_of(-5, 0));
    phone.lift(1, end);
    phone.lift(2, end);
    assert_eq!(phone.board(), block());
    assert_eq!(phone.window.petri().session().selection(), Some(selection));

    phone.drag(phone.place_of(0, 0), end);
    let moved = block().pattern().translated(Point::new(5, 6));
    assert_eq!(*phone.board().pattern(), moved);
}

#[test]
fn a_touch_that_begins_on_or_just_beside_the_overlay_never_reaches_the_board() {
    let mut phone = Phone::with(&block());
    phone.tap("Insight panel");
    let view = phone.view();
    let sheet = phone.window.area("insight panel");
    let board = pos2(100.0, 150.0);
    for place in [
        sheet.center(),
        sheet.center_top() - vec2(0.0, 4.0),
        pos2(300.0, 835.0),
    ] {
        phone.drag(place, board);
        phone.land(1, place);
        phone.land(2, board);
        phone.slide(2, board + vec2(80.0, 0.0));
        phone.lift(1, place);
        phone.lift(2, board);
    }
    assert_eq!((phone.board(), phone.view()), (block(), view));
    phone.tap("Close the panel");
    assert!(!phone.layout().shows(INSIGHT_PANEL));
}

#[test]
fn a_cancelled_touch_presses_no_button_and_leaves_none_down() {
    let mut phone = Phone::with(&block());
    let step = phone.window.harness.get_by_label("Step").rect().center();
    phone.touch(&[
        (1, TouchPhase::Started, step),
        (1, TouchPhase::Canceled, step),
    ]);
    phone.window.harness.run_steps(2);
    assert_eq!(phone.board().generation(), 0);
    assert!(
        !phone
            .window
            .harness
            .ctx
            .input(|input| input.pointer.any_down())
    );
    phone.tap("Step");
    assert_eq!(phone.board().generation(), 1);
}

#[test]
fn a_pattern_in_hand_is_dragged_into_place_stamped_and_dropped() {
    let mut phone = Phone::with(&Board::default());
    for label in ["Board panel", "Library", "Stamp Acorn"] {
        phone.tap(label);
    }
    let at = |phone: &Phone| phone.window.petri().session().floating().unwrap().at();
    let middle = at(&phone).unwrap();
    phone.drag(phone.place_of(-8, 8), phone.place_of(-5, 4));
    assert_eq!(at(&phone), Some(middle + Point::new(3, -4)));
    phone.tap_at(phone.place_of(2, 5));
    assert!(phone.board().pattern().is_empty());

    phone.tap("Stamp");
    assert_eq!(phone.board().pattern().count(), 7);
    assert!(phone.board().bounds().unwrap().contains(Point::new(2, 5)));
    assert_eq!(at(&phone), None, "no ghost is left");
    phone.tap("Cancel");
    assert!(phone.window.petri().session().floating().is_none());
}

#[test]
fn a_hold_explains_a_cell_or_a_button_until_the_finger_lifts() {
    let mut phone = Phone::with(&block());
    phone.window.send(WhyCommand::Toggle);
    phone.window.harness.run_steps(8);
    let step = phone.window.harness.get_by_label("Step").rect().center();
    for place in [phone.place_of(0, 0), step] {
        phone.land(1, place);
        phone.window.harness.run_steps(12);
        assert!(phone.has_tooltip());
        phone.lift(1, place);
        assert!(!phone.has_tooltip());
        assert_eq!(phone.board(), block());
    }
}

#[test]
fn a_long_jump_is_stopped_with_a_tap() {
    let mut phone = Phone::with(&soup(30, 30, 1, "Seeds"));
    phone
        .window
        .harness
        .state_mut()
        .app
        .insert_resource(Impatient);
    phone.window.harness.state_mut().queue(GoTo(1 << 40));
    phone.window.harness.run_steps(6);
    phone.tap("Stop");
    assert_eq!(phone.window.petri().session().playback(), Playback::Paused);
}

#[test]
fn the_first_touch_still_presses_its_button_and_then_enlarges_the_controls() {
    let mut tablet = Phone::new(&block(), [1180.0, 820.0], |_| {});
    let size = |tablet: &Phone| tablet.window.harness.get_by_label("Step").rect().size();
    assert_eq!(size(&tablet), vec2(30.0, 30.0));
    tablet.tap("Step");
    assert_eq!(tablet.board().generation(), 1);
    assert_eq!(size(&tablet), vec2(40.0, 40.0));
}

#[test]
fn the_menu_is_walked_a_page_at_a_time() {
    let mut phone = Phone::new(&block(), [667.0, 375.0], |settings| {
        settings.is_touch = true
    });
    for label in ["Menu", "Time", "All menus", "Selection", "Select all"] {
        phone.tap(label);
    }
    assert_eq!(phone.window.petri().session().selection(), block().bounds());
    assert!(phone.window.harness.query_by_label("All menus").is_none());
}

#[test]
fn a_swipe_over_a_size_or_the_density_scrolls_and_a_sideways_drag_or_a_tap_sets_it() {
    let soup = |phone: &Phone| phone.window.petri().get::<Settings>().soup;
    for label in ["Soup width", "Density"] {
        let mut phone = Phone::with(&block());
        phone.tap("Board panel");
        let place = |phone: &Phone| phone.window.harness.get_by_label(label).rect().center();
        let start = place(&phone);
        phone.drag(start, start + vec2(6.0, -40.0));
        assert_eq!(soup(&phone), Soup::default(), "{label}");
        let scrolled = place(&phone);
        assert!(scrolled.y < start.y - 15.0, "{label}");

        phone.drag(scrolled, scrolled + vec2(60.0, 4.0));
        assert_ne!(soup(&phone), Soup::default(), "{label}");
    }
    let mut phone = Phone::with(&block());
    phone.tap("Board panel");
    phone.tap("Density");
    assert_eq!(soup(&phone).density, 0.5);
    phone.tap("Soup width");
    assert!(phone.window.harness.ctx.text_edit_focused());
}

#[test]
fn a_keyboard_hides_neither_the_field_nor_its_panel() {
    for (size, height) in [
        (PHONE, 420.0),
        ([1180.0, 820.0], 380.0),
        ([844.0, 390.0], 170.0),
    ] {
        let mut phone = Phone::new(&block(), size, |settings| settings.is_touch = true);
        if !phone.layout().shows(BOARD_PANEL) {
            phone.tap("Board panel");
        }
        phone.tap("Rule");
        phone.resize([size[0], height]);
        phone.window.assert_fits("the keyboard");
        let field = phone.window.harness.get_by_label("Rule").rect();
        let tabs = phone.window.harness.get_by_label("Library").rect();
        let panel = phone.window.area(BOARD_PANEL.name);
        assert!(
            panel.contains_rect(field) && field.top() >= tabs.bottom(),
            "{size:?}: {field:?} in {panel:?}"
        );
        assert!(phone.window.harness.ctx.text_edit_focused());
    }
}

#[test]
fn a_tap_beside_the_keyboard_only_puts_it_away() {
    let mut tablet = Phone::new(&block(), [1180.0, 820.0], |settings| {
        settings.is_touch = true
    });
    tablet.tap("Seed");
    assert!(tablet.window.harness.ctx.text_edit_focused());
    tablet.resize([1180.0, 380.0]);
    assert!(tablet.layout().is_over_keyboard);
    tablet.tap_at(pos2(500.0, 150.0));
    assert!(!tablet.window.harness.ctx.text_edit_focused());
    assert_eq!(tablet.board(), block());
    tablet.resize([1180.0, 820.0]);
    tablet.tap_at(pos2(500.0, 150.0));
    assert_eq!(tablet.board().pattern().count(), 5);
}

#[test]
fn a_pattern_that_is_picked_over_the_keyboard_is_fitted_to_the_room_without_it() {
    let mut phone = Phone::with(&block());
    for label in ["Board panel", "Library", "Search"] {
        phone.tap(label);
    }
    phone.resize([390.0, 420.0]);
    phone.window.type_in("Search", "pulsar");
    phone.tap("Pulsar");
    phone.resize(PHONE);
    assert_eq!(phone.board().pattern().count(), 48);
    let picked = phone.view();
    phone.window.send(ViewCommand::Fit);
    assert_eq!(picked, phone.view());
}

#[test]
fn a_second_answer_comes_in_front_of_another_sheet() {
    let mut phone = Phone::with(&block());
    let is_shown = |phone: &Phone| {
        phone
            .window
            .harness
            .query_by_label("Close the answer")
            .is_some()
    };
    phone.window.send(InsightCommand::Identify);
    phone.window.send(LookAheadCommand::Toggle);
    assert!(!is_shown(&phone));
    phone.window.send(InsightCommand::Identify);
    assert!(is_shown(&phone));
}
