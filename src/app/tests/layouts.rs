//! Phones, tablets, and the window inside another page.

use bevy::prelude::{On, ResMut, Resource};
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{self, Key, Modifiers, Order, pos2};
use egui_kittest::kittest::{NodeT as _, Queryable as _};

use super::built_in;
use super::overlay::Window;
use super::touch::Phone;
use crate::app::base::{CloseDialog, CommandTable, Notices, Topic, WindowSize};
use crate::app::editing::EditCommand;
use crate::app::embed::OpenWholePage;
use crate::app::playback::GoTo;
use crate::app::search::Searches;
use crate::app::tour::{TOUR, TourCommand};
use crate::board::Board;
use crate::geometry::Point;
use crate::testing::rule;

const SIZES: [[f32; 2]; 6] = [
    [390.0, 844.0],
    [360.0, 640.0],
    [844.0, 390.0],
    [667.0, 375.0],
    [820.0, 1180.0],
    [1180.0, 820.0],
];

fn touch_screen(board: &Board, size: [f32; 2]) -> Window {
    Window::sized(board, size, |settings| settings.is_touch = true)
}

impl Window {
    /// Gives the command that has this label in the table.
    fn choose(&mut self, label: &str) {
        let table = self.petri().get::<CommandTable>();
        let entry = table.entries().find(|entry| entry.label == label);
        let command = entry.expect(label).command.clone();
        command
            .apply(self.harness.state_mut().app.world_mut())
            .unwrap();
        self.harness.run_steps(5);
    }

    /// Clicks a control that may have to be scrolled to.
    fn reach(&mut self, label: &str) {
        self.harness.get_by_label(label).scroll_to_me();
        self.harness.run_steps(4);
        self.click(label);
    }

    pub fn areas(&self) -> Vec<(Order, egui::Rect)> {
        self.harness.ctx.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            let rects = layers.filter_map(|layer| Some((layer.order, memory.area_rect(layer.id)?)));
            rects
                .filter(|(order, _)| *order != Order::Background)
                .collect()
        })
    }

    /// Every bar, panel, menu and dialog is on screen, no two bars or panels overlap, and every
    /// control is on screen or can be scrolled to.
    pub fn assert_fits(&mut self, what: &str) {
        self.harness.run_steps(3);
        let screen = self.harness.ctx.content_rect();
        let context = format!("{what} at {:?}", screen.size());
        let screen = screen.expand(0.5);
        let areas = self.areas();
        for (place, &(order, rect)) in areas.iter().enumerate() {
            assert!(
                screen.contains_rect(rect),
                "{context}: {rect:?} is off screen"
            );
            for &(other_order, other) in &areas[..place] {
                let are_side_by_side = order == Order::Middle && other_order == Order::Middle;
                let overlap = are_side_by_side && rect.shrink(0.5).intersects(other);
                assert!(!overlap, "{context}: {rect:?} overlaps {other:?}");
            }
        }
        for role in [
            Role::Button,
            Role::Slider,
            Role::ComboBox,
            Role::TextInput,
            Role::SpinButton,
        ] {
            for control in self.harness.query_all_by_role(role) {
                let rect = control.rect();
                let name = control.accesskit_node().label();
                let is_across = screen.left() <= rect.left() && rect.right() <= screen.right();
                assert!(is_across, "{context}: {name:?} is at {rect:?}");
            }
        }
    }
}

#[test]
fn the_bars_fit_are_large_enough_for_a_finger_and_leave_the_board_most_of_the_screen() {
    for size in SIZES.into_iter().chain([[320.0, 568.0], [360.0, 360.0]]) {
        let mut window = touch_screen(&built_in("gosper-glider-gun"), size);
        window.assert_fits("the launch");
        let covered: f32 = window.areas().iter().map(|(_, rect)| rect.area()).sum();
        assert!(covered < 0.55 * size[0] * size[1], "{size:?}");
        for label in [
            "Menu",
            "Draw",
            "Erase",
            "Select",
            "Undo",
            "Reset",
            "Run or pause",
            "Step",
        ] {
            let button = window.harness.get_by_label(label).rect();
            assert!(
                button.width() >= 35.0 && button.height() >= 40.0,
                "{label} at {size:?}"
            );
        }

        window.send(GoTo(1 << 45));
        window.choose("Fit");
        window.assert_fits("long numbers");
        window.choose("Reset");
        window.send(EditCommand::SetRule(rule("345/2/4")));
        window.choose("New tab");
        let mut notices = window
            .harness
            .state_mut()
            .app
            .world_mut()
            .resource_mut::<Notices>();
        notices.fail(
            Topic::General,
            "Something that takes many words to say. ".repeat(3),
        );
        window.assert_fits("tabs, many states and a notice");
    }
}

#[test]
fn the_bars_for_what_is_in_hand_fit() {
    for size in SIZES {
        let mut window = touch_screen(&built_in("glider"), size);
        window.choose("Why?");
        window.assert_fits("the “Why?” view");
        window.choose("Select all");
        window.assert_fits("a selection");
        window.click("More");
        window.assert_fits("more for a selection");
        window.choose("Look ahead");
        window.click("More");
        window.assert_fits("looking ahead");
        window.choose("Look ahead");
        window.click("More");
        window.send(EditCommand::PasteText(
            "x = 3, y = 1, rule = B36/S23\n3o!".to_owned(),
        ));
        window.assert_fits("a paste");
    }
}

#[test]
fn every_panel_and_its_lists_fit() {
    for size in SIZES {
        let mut window = touch_screen(&built_in("gosper-glider-gun"), size);
        if window.harness.query_by_label("Library").is_none() {
            window.choose("Board panel");
        }
        window.reach("Symmetry, grid and engine");
        for list in ["Symmetry", "Named rules", "Grid", "Engine choice"] {
            window.reach(list);
            window.assert_fits(list);
            window.press(Modifiers::NONE, Key::Escape);
        }
        window.reach("Arrangements");
        window.assert_fits("the arrangements");
        window.choose("Arrangements");
        if window.harness.query_by_label("Library").is_none() {
            window.choose("Board panel");
        }
        window.click("Library");
        window.click("Category");
        window.assert_fits("the library");
        window.press(Modifiers::NONE, Key::Escape);
        for panel in ["Insight panel", "Identify", "Cancel", "Search"] {
            window.choose(panel);
            window.assert_fits(panel);
        }
        window.harness.state_mut().until(|petri| {
            petri
                .get::<Searches>()
                .shown()
                .is_some_and(|shown| shown.search.soups_run() > 20)
        });
        window.assert_fits("the finds");
        window.reach("Pause search");
        window.reach("Symmetry to search");
        window.assert_fits("the symmetries to search");
        window.press(Modifiers::NONE, Key::Escape);
        for step in 0..TOUR.len() {
            window.send(TourCommand::Show(step));
            window.assert_fits("the tour");
        }
    }
}

#[test]
fn every_menu_and_dialog_fits() {
    for size in SIZES {
        let mut window = touch_screen(&built_in("gosper-glider-gun"), size);
        window.click("Menu");
        for page in ["File", "Time", "Edit", "Selection", "View", "Tabs", "Theme"] {
            window.reach(page);
            window.assert_fits(page);
            window.click("All menus");
        }
        window.reach("Theme");
        window.reach("Your own colours…");
        window.assert_fits("the colours");
        for dialog in [
            "Help",
            "Go to generation…",
            "Go to position…",
            "Step size…",
            "Name and comments…",
            "Read comments…",
        ] {
            window.send(CloseDialog);
            window.choose(dialog);
            window.assert_fits(dialog);
        }
    }
}

#[test]
fn a_sheet_moves_the_middle_of_the_board_out_of_its_way_and_back() {
    for size in [[390.0, 844.0], [667.0, 375.0]] {
        let mut window = touch_screen(&built_in("glider"), size);
        let glider = window.petri().board().bounds().unwrap().center();
        let place = |window: &Window| {
            let [x, y] = window.petri().session().camera.view.middle_of(glider);
            pos2(x as f32 + size[0] / 2.0, y as f32 + size[1] / 2.0)
        };
        let before = place(&window);
        window.click("Board panel");
        assert!(
            !window
                .area("board panel")
                .expand(100.0)
                .contains(place(&window))
        );
        window.click("Close the panel");
        assert!(place(&window).distance(before) < 0.01);
    }
}

#[test]
fn turning_a_phone_with_a_sheet_open_keeps_the_board_beside_the_sheet() {
    let mut window = touch_screen(&built_in("glider"), [390.0, 844.0]);
    let glider = window.petri().board().bounds().unwrap().center();
    let place = |window: &Window| window.petri().session().camera.view.middle_of(glider);
    let [x, y] = place(&window);
    window.click("Board panel");
    let world = window.harness.state_mut().app.world_mut();
    world.insert_resource(WindowSize([844.0, 390.0]));
    window.harness.state_mut().settle();
    // The sheet now takes 300 points at the left.
    let [turned_x, turned_y] = place(&window);
    assert!((turned_x - (x + 150.0)).abs() < 0.01);
    assert!((turned_y - y).abs() < 0.01);
}

#[test]
fn the_controls_of_a_row_are_level() {
    let mut window = touch_screen(&built_in("glider"), [390.0, 844.0]);
    window.click("Board panel");
    let top = |label| window.harness.get_by_label(label).rect().top();
    assert_eq!(top("Board"), top("Library"));
    assert_eq!(top("Randomize"), top("Clear"));
    assert_eq!(top("Soup width"), top("Soup height"));
}

#[test]
fn an_embedded_window_fits_with_only_the_transport_bar_and_a_way_out() {
    #[derive(Resource, Default)]
    struct Requests(usize);

    for (size, is_touch, speed_menu) in [
        ([320.0, 240.0], false, Some("Speeds")),
        ([320.0, 240.0], true, Some("Speeds")),
        ([640.0, 360.0], true, Some("15 a second")),
        ([900.0, 600.0], false, None),
    ] {
        let mut window = Window::sized(&built_in("glider"), size, |settings| {
            settings.is_embedded = true;
            settings.is_touch = is_touch;
        });
        window.assert_fits("an embedded board");
        assert_eq!(window.areas().len(), 2);
        let app = &mut window.harness.state_mut().app;
        app.init_resource::<Requests>();
        app.add_observer(|_: On<OpenWholePage>, mut requests: ResMut<Requests>| requests.0 += 1);
        window.click("Open in Petri");
        assert_eq!(window.petri().get::<Requests>().0, 1);
        if let Some(label) = speed_menu {
            window.click(label);
            window.assert_fits("the speeds");
        }
        window.reach("Go to generation…");
        window.assert_fits("the way to a generation");
    }
}

#[test]
fn nothing_edits_an_embedded_board_and_a_drag_pans() {
    let glider = built_in("glider");
    let mut phone = Phone::new(&glider, [320.0, 240.0], |settings| {
        settings.is_embedded = true
    });
    let start = phone.view().center;
    phone.window.drag(pos2(100.0, 100.0), pos2(132.0, 100.0));
    phone.drag(pos2(100.0, 80.0), pos2(100.0, 128.0));
    assert_eq!(phone.view().center, start - Point::new(2, 3));

    let window = &mut phone.window;
    let table = window.petri().get::<CommandTable>();
    let hidden = table.entries().filter(|entry| !entry.works_when_embedded);
    let keys: Vec<_> = hidden.flat_map(|entry| entry.keys.clone()).collect();
    for key in keys {
        window.press(key.modifiers, key.logical_key);
        assert_eq!(window.petri().board(), glider, "{key:?}");
        assert_eq!(window.areas().len(), 2, "{key:?}");
    }
    window.press(Modifiers::NONE, Key::Space);
    assert_eq!(window.petri().board(), glider.advanced(1).unwrap());
}
