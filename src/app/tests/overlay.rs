use bevy::prelude::Resource;
use bevy_egui::egui::{
    self, Event, Id, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;

use super::Petri;
use crate::app::base::{Settings, UserCommand, WindowSize};
use crate::app::insight::{Answers, LiveCensus};
use crate::app::overlay::overlay_ui;
use crate::app::playback::GoTo;
use crate::app::view::ViewCommand;
use crate::board::Board;
use crate::engine::EngineKind;
use crate::geometry::{Point, Rect};
use crate::library;
use crate::picture::View;
use crate::session::Speed;
use crate::testing::{picture, rule};

/// With this, a frame of the overlay does not wait for jumps and jobs to end.
#[derive(Resource)]
pub struct Impatient;

pub struct Window {
    pub harness: Harness<'static, Petri>,
}

impl Window {
    pub fn with(board: &Board) -> Self {
        Self::of(Petri::with(board), [1280.0, 800.0])
    }

    /// A window of another size, with the settings that `set` makes at its launch.
    pub fn sized(board: &Board, size: [f32; 2], set: impl FnOnce(&mut Settings)) -> Self {
        let mut petri = Petri::with(board);
        let world = petri.app.world_mut();
        set(&mut world.resource_mut());
        world.insert_resource(WindowSize(size.map(f64::from)));
        petri.send(ViewCommand::Fit);
        Self::of(petri, size)
    }

    pub fn of(petri: Petri, size: [f32; 2]) -> Self {
        let frame = |ui: &mut bevy_egui::egui::Ui, petri: &mut Petri| {
            overlay_ui(ui, petri.app.world_mut());
            if petri.app.world().contains_resource::<Impatient>() {
                petri.app.update();
            } else {
                petri.settle();
            }
        };
        let mut harness = Harness::builder()
            .with_size(size)
            .build_ui_state(frame, petri);
        harness.run_steps(4);
        Self { harness }
    }

    pub fn petri(&self) -> &Petri {
        self.harness.state()
    }

    pub fn send(&mut self, command: impl UserCommand) {
        self.harness.state_mut().send(command);
        self.harness.run_steps(4);
    }

    /// Where the bar or panel with this id is.
    pub fn area(&self, id: &str) -> egui::Rect {
        let context = &self.harness.ctx;
        context
            .memory(|memory| memory.area_rect(Id::new(id)))
            .unwrap()
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(3);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(3);
    }

    pub fn fill(&mut self, label: &str, text: &str) {
        self.type_in(label, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// A whole drag within one frame.
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.input_mut().events.extend([
            Event::PointerMoved(from),
            button(from, true),
            Event::PointerMoved(to),
            button(to, false),
        ]);
        self.harness.run_steps(3);
    }

    fn scroll(&mut self, at: Pos2) {
        let wheel = Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: vec2(0.0, 1.0),
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        };
        self.harness
            .input_mut()
            .events
            .extend([Event::PointerMoved(at), wheel]);
        self.harness.run_steps(3);
    }
}

fn blinker() -> Board {
    picture("OOO", "Life")
}

#[test]
fn the_transport_steps_rewinds_runs_pauses_and_resets() {
    let mut window = Window::with(&blinker());
    for (label, generation) in [("Step", 1), ("Step", 2), ("Step back", 1)] {
        window.click(label);
        assert_eq!(
            window.petri().board(),
            blinker().advanced(generation).unwrap()
        );
    }
    window.click("Run or pause");
    window.click("Run or pause");
    assert!(window.petri().board().generation() > 1 && !window.petri().session().is_running());
    window.click("Reset");
    assert_eq!(window.petri().board(), blinker());
    window.click("Speed");
    assert!(window.petri().session().speed > Speed::default());
    window.click("Go to generation…");
    window.fill("Generation to go to", "2^40");
    assert_eq!(window.petri().board().generation(), 1 << 40);
}

#[test]
fn a_key_counts_in_the_first_frame_after_a_dialog() {
    let mut window = Window::with(&blinker());
    window.click("Go to generation…");
    window.type_in("Generation to go to", "6");
    for key in [Key::Enter, Key::Space] {
        window.harness.input_mut().events.push(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
        window.harness.step();
    }
    assert_eq!(window.petri().board().generation(), 7);
}

#[test]
fn a_soup_can_be_repeated_from_the_seed_that_is_shown() {
    let mut window = Window::with(&blinker());
    window.fill("Soup width", "40");
    window.click("Randomize");
    let soup = window.petri().board();
    let seed = window.harness.get_by_label("Seed").value().unwrap();
    assert_eq!(soup.bounds(), Some(Rect::centered(40, 96)));
    window.click("Randomize");
    assert_ne!(window.petri().board(), soup);
    window.click("Clear");
    assert_eq!(window.petri().board().bounds(), None);
    window.fill("Seed", &seed);
    assert_eq!(window.petri().board(), soup);
}

#[test]
fn the_rule_grid_and_engine_are_chosen_in_the_panel() {
    let mut window = Window::with(&blinker());
    for (labels, expected) in [
        (&["Named rules", "Seeds"][..], "B2/S"),
        (&["Survival 4"], "B2/S4"),
        (
            &["Symmetry, grid and engine", "Grid", "Torus"],
            "B2/S4:T128,96",
        ),
        (&["Engine choice", "Tiles"], "B2/S4:T128,96"),
    ] {
        for label in labels {
            window.click(label);
        }
        assert_eq!(*window.petri().board().rule(), rule(expected));
    }
    assert_eq!(window.petri().engine(), EngineKind::Tiles);
    window.fill("Rule", "Lfie");
    assert!(
        window
            .harness
            .query_by_label_contains("did you mean Life?")
            .is_some()
    );
    window.fill("Rule", "star wars");
    assert_eq!(*window.petri().board().rule(), rule("345/2/4"));
    assert!(window.harness.query_by_label("State to draw").is_some());
}

#[test]
fn the_library_is_searched_and_opens_a_pattern_with_one_click() {
    let mut window = Window::with(&blinker());
    window.click("Library");
    window.type_in("Search", "acorn");
    assert!(window.harness.query_by_label("Block").is_none());
    window.click("Acorn");
    assert_eq!(
        window.petri().board(),
        library::find("acorn").unwrap().document().board
    );
}

#[test]
fn a_menu_has_only_what_applies() {
    let mut window = Window::with(&blinker());
    for has_selection in [false, true] {
        window.click("Menu");
        window.click("Selection ⏵");
        assert_eq!(
            window.harness.query_by_label("Nudge left").is_some(),
            has_selection
        );
        window.click("Select all");
    }
}

#[test]
fn the_grid_is_folded_away_until_a_board_has_one() {
    let mut window = Window::with(&blinker());
    assert!(window.harness.query_by_label("Grid").is_none());
    window.fill("Rule", "B3/S23:T20,20");
    assert!(window.harness.query_by_label("Grid width").is_some());
}

#[test]
fn typing_in_a_field_fires_no_shortcut() {
    let mut window = Window::with(&blinker());
    window.click("Rule");
    for key in [Key::R, Key::Space, Key::Num1, Key::Enter] {
        window.press(Modifiers::NONE, key);
    }
    assert_eq!(window.petri().board(), blinker());
    assert!(window.petri().get::<Settings>().board_panel && !window.petri().session().is_running());
    window.press(Modifiers::NONE, Key::Space);
    assert_eq!(window.petri().board().generation(), 1);
}

#[test]
fn a_click_or_scroll_on_the_overlay_never_reaches_the_board() {
    let mut window = Window::with(&blinker());
    let view = window.petri().session().camera.view;
    for place in [pos2(18.0, 200.0), pos2(1260.0, 120.0), pos2(900.0, 790.0)] {
        window.drag(place, pos2(600.0, 300.0));
        window.scroll(place);
    }
    assert_eq!(
        (window.petri().board(), window.petri().session().camera.view),
        (blinker(), view)
    );
    window.scroll(pos2(600.0, 300.0));
    assert!(window.petri().session().camera.view.zoom > view.zoom);
}

#[test]
fn a_fast_stroke_draws_every_cell_under_it_at_any_zoom() {
    let center = Point::new(1 << 90, -(1 << 80));
    for (zoom, cells) in [(5.0, 8), (2.0, 64), (-1.0, 512)] {
        let mut window = Window::with(&Board::default());
        window
            .harness
            .state_mut()
            .session_mut()
            .camera
            .jump_to(View {
                center,
                fraction: [0.5; 2],
                zoom,
                ..View::default()
            });
        window.drag(pos2(640.0, 400.0), pos2(896.0, 400.0));
        assert_eq!(
            window.petri().board().bounds(),
            Some(Rect::new(center.x, center.y, cells + 1, 1))
        );
        assert_eq!(
            i128::from(window.petri().board().pattern().count()),
            cells + 1
        );
    }
}

#[test]
fn a_selection_is_dragged_to_a_new_place_and_identified() {
    let mut window = Window::with(&blinker());
    let view = View {
        center: Point::new(1, 0),
        fraction: [0.5; 2],
        zoom: 4.0,
        ..View::default()
    };
    window
        .harness
        .state_mut()
        .session_mut()
        .camera
        .jump_to(view);
    window.click("Select");
    window.drag(pos2(608.0, 384.0), pos2(672.0, 416.0));
    window.drag(pos2(640.0, 400.0), pos2(720.0, 432.0));
    assert_eq!(window.petri().board().bounds(), Some(Rect::new(5, 2, 3, 1)));
    window.press(Modifiers::NONE, Key::I);
    let answer = window.petri().get::<Answers>().of(window.petri().session());
    assert_eq!(answer.unwrap().title, "Blinker");
}

#[test]
fn one_click_in_the_census_makes_the_camera_follow_a_glider() {
    let mut window = Window::with(&picture(".O.\n..O\nOOO", "Life"));
    window
        .harness
        .state_mut()
        .until(|petri| petri.get::<LiveCensus>().sightings().is_some());
    window.harness.run_steps(3);
    window.click("Follow glider");
    window.harness.state_mut().send(GoTo(4000));
    window.harness.run_steps(3);
    assert_eq!(
        window.petri().session().camera.view.center,
        Point::new(1001, 1001)
    );
}
