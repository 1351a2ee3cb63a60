//! Nothing that matters is put behind a panel, and nothing covers a control.

use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable as _;

use super::built_in;
use super::overlay::Window;
use crate::app::base::{Notices, Sessions, Topic};
use crate::app::editing::{EditCommand, Tool};
use crate::app::insight::InsightCommand;
use crate::app::look_ahead::LookAheadCommand;
use crate::app::playback::GoTo;
use crate::app::tour::TourCommand;
use crate::app::view::ViewCommand;
use crate::app::why::{LEGIBLE_ZOOM, Why, WhyCommand};
use crate::geometry::Point;
use crate::picture::View;
use crate::testing::soup;

impl Window {
    /// Where the pattern is, once the camera has come to rest.
    pub fn pattern_on_screen(&mut self) -> egui::Rect {
        let is_at_rest = |petri: &super::Petri| !petri.session().camera.is_moving();
        self.harness.state_mut().until(is_at_rest);
        self.harness.run_steps(3);
        let session = self.petri().session();
        let bounds = session.board().bounds().unwrap();
        let middle = self.harness.ctx.content_rect().center();
        let corners = [bounds.corner(), Point::new(bounds.right(), bounds.bottom())].map(|cell| {
            let [x, y] = session.camera.view.pixels_of(cell);
            middle + vec2(x as f32, y as f32)
        });
        egui::Rect::from_points(&corners)
    }

    fn assert_pattern_is_clear(&mut self, what: &str) {
        let pattern = self.pattern_on_screen();
        assert!(
            self.harness.ctx.content_rect().contains_rect(pattern),
            "{what}"
        );
        for (_, area) in self.areas() {
            assert!(
                !area.intersects(pattern),
                "{what}: {area:?} hides {pattern:?}"
            );
        }
    }
}

#[test]
fn why_zooms_in_on_the_drawing_wherever_that_is() {
    for center in [Point::new(70, 50), Point::new(-70, -50), Point::new(0, 0)] {
        let mut window = Window::with(&built_in("acorn"));
        let camera = &mut window.harness.state_mut().session_mut().camera;
        camera.jump_to(View {
            center,
            zoom: 2.0,
            ..View::default()
        });
        window.send(WhyCommand::Toggle);
        window.assert_pattern_is_clear("the “Why?” view");
        assert!(window.petri().session().camera.view.zoom >= LEGIBLE_ZOOM);
    }
}

#[test]
fn fit_leaves_room_for_look_ahead_and_for_an_answer() {
    for width in [800.0, 1280.0] {
        let mut window = Window::sized(&soup(90, 9, 1, "Life"), [width, 700.0], |_| {});
        window.press(Modifiers::NONE, Key::Num2);
        window.send(LookAheadCommand::Toggle);
        window.send(ViewCommand::Fit);
        window.assert_pattern_is_clear("Look ahead");
    }
    let mut window = Window::with(&built_in("gosper-gun"));
    window.press(Modifiers::NONE, Key::Num2);
    window.send(InsightCommand::Identify);
    window.send(ViewCommand::Fit);
    window.assert_pattern_is_clear("an answer");
}

#[test]
fn the_tours_glider_stays_clear_of_its_card() {
    let mut window = Window::with(&built_in("block"));
    window.send(TourCommand::Show(4));
    for generation in [40, 120, 2000, 0] {
        window.send(GoTo(generation));
        window.assert_pattern_is_clear("the glider");
    }
}

#[test]
fn the_tour_takes_the_pencil_and_ends_with_its_board() {
    let mut window = Window::with(&built_in("block"));
    window.send(EditCommand::UseTool(Tool::Pan));
    window.send(TourCommand::Show(0));
    let cell = window.pattern_on_screen().left_top() - vec2(5.0, 5.0);
    window.drag(cell, cell);
    assert_eq!(window.petri().board().pattern().count(), 6);

    window.send(EditCommand::Randomize);
    assert!(window.harness.query_by_label("Leave the tour").is_none());
    assert_eq!(window.petri().get::<Why>().phase, None);
    window.send(TourCommand::Show(0));
    assert_eq!(window.petri().get::<Sessions>().count(), 3);
}

#[test]
fn no_bar_or_message_covers_a_panel_in_a_window_of_any_size() {
    for size in [
        [760.0, 520.0],
        [980.0, 600.0],
        [1100.0, 700.0],
        [1280.0, 800.0],
    ] {
        let mut window = Window::sized(&built_in("glider"), size, |_| {});
        window.assert_fits("the hint");
        window.send(WhyCommand::Toggle);
        window.assert_fits("the “Why?” view");
        window.send(EditCommand::SelectAll);
        window.assert_fits("a selection");
        window.send(EditCommand::PasteText(
            "x = 3, y = 1, rule = B36/S23\n3o!".into(),
        ));
        let world = window.harness.state_mut().app.world_mut();
        let words = "Something that takes many words to say. ".repeat(3);
        world.resource_mut::<Notices>().fail(Topic::General, words);
        window.assert_fits("a paste and a notice");
        window.send(TourCommand::Show(0));
        window.assert_fits("the tour");
    }
}

#[test]
fn a_warning_waits_behind_later_notices_and_comes_back() {
    let mut notices = Notices::default();
    notices.warn_of_each(Topic::Saving, ["A", "B", "C", "D"].map(String::from));
    let shown = |notices: &Notices| {
        notices
            .shown()
            .map(|it| it.text.clone())
            .collect::<String>()
    };
    assert_eq!(shown(&notices), "DCB");
    notices.dismiss("C");
    assert_eq!(shown(&notices), "DBA");
}

#[test]
fn a_mouse_button_may_be_held_for_long_and_still_clicks() {
    let mut window = Window::with(&built_in("glider"));
    let pos = window.harness.get_by_label("Step").rect().center();
    window.harness.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        window.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        window.harness.run_steps(20);
    }
    assert_eq!(window.petri().board().generation(), 1);
}
