//! What is typed is used, or refused with the reason.

use bevy_egui::egui::{Event, Key, Modifiers, pos2};
use egui_kittest::kittest::Queryable as _;

use super::built_in;
use super::overlay::Window;
use crate::app::base::Settings;
use crate::board::Soup;
use crate::library;
use crate::testing::rule;

impl Window {
    /// Replaces a field's text, and presses no key after that.
    pub fn type_in(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.harness.run_steps(3);
    }

    fn soup(&self) -> Soup {
        self.petri().get::<Settings>().soup
    }
}

#[test]
fn randomize_uses_a_typed_seed_once() {
    let mut window = Window::with(&built_in("glider"));
    window.type_in("Seed", "1,234");
    window.click("Randomize");
    assert_eq!(window.soup().seed, 1234);
    assert_eq!(
        *window.petri().board().pattern(),
        window.soup().pattern().unwrap()
    );
    window.click("Randomize");
    assert_ne!(window.soup().seed, 1234);
}

#[test]
fn a_seed_that_is_no_number_is_refused_and_changes_nothing() {
    let glider = built_in("glider");
    let mut window = Window::with(&glider);
    window.fill("Seed", "hello");
    assert!(window.petri().notices().contains("“hello”"));
    for button in ["Randomize", "Repeat soup"] {
        window.click(button);
        assert!(window.petri().notices().contains("“hello”"));
    }
    assert_eq!(window.petri().board(), glider);
    assert_eq!(
        window.harness.get_by_label("Seed").value().unwrap(),
        "hello"
    );

    window.click("Seed");
    window.press(Modifiers::NONE, Key::Escape);
    window.click("Randomize");
    assert_ne!(window.petri().board(), glider);
}

#[test]
fn a_typed_rule_is_taken_whatever_ends_the_typing_but_esc() {
    let highlife = rule("HighLife");
    for button in ["Step", "Randomize", "Library", "Board panel", "Seed"] {
        let mut window = Window::with(&built_in("glider"));
        window.type_in("Rule", "B36/S23");
        window.click(button);
        assert_eq!(*window.petri().board().rule(), highlife, "{button}");
        let is_soup = window.petri().session().is_untouched_soup();
        assert_eq!(
            is_soup && !window.petri().session().has_unsaved_changes(),
            button == "Randomize"
        );
    }

    let mut window = Window::with(&built_in("glider"));
    window.type_in("Rule", "B2/S");
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.petri().board(), built_in("glider"));
    window.type_in("Rule", "B36/S23");
    window.drag(pos2(400.0, 200.0), pos2(500.0, 200.0));
    assert_eq!(*window.petri().board().rule(), highlife);
}

#[test]
fn a_rule_or_a_size_that_cannot_be_used_is_refused_with_the_reason() {
    for (field, text, words) in [
        ("Rule", "Lfie", "did you mean Life?"),
        ("Soup width", "wide", "“wide”"),
        ("Soup height", "9999999", "from 1 to 1,048,576"),
    ] {
        let mut window = Window::with(&built_in("glider"));
        window.type_in(field, text);
        window.click("Library");
        let notices = window.petri().notices();
        assert!(notices.contains(words), "{notices}");
        assert_eq!(window.soup(), Soup::default());
    }
}

#[test]
fn typing_after_a_click_on_library_searches_it() {
    let glider = built_in("glider");
    let mut window = Window::with(&glider);
    window.click("Library");
    for (key, letter) in [
        (Key::E, "e"),
        (Key::A, "a"),
        (Key::T, "t"),
        (Key::E, "e"),
        (Key::R, "r"),
    ] {
        window.harness.event(Event::Text(letter.to_owned()));
        window.press(Modifiers::NONE, key);
    }
    assert_eq!(window.petri().board(), glider);
    assert_eq!(
        window.harness.get_by_label("Search").value().unwrap(),
        "eater"
    );
    window.press(Modifiers::NONE, Key::Enter);
    let best = library::search("eater")[0].document().board;
    assert_eq!(
        window.petri().board(),
        best,
        "Enter opens it, and does not run it"
    );
}

#[test]
fn a_letter_typed_at_an_open_list_is_no_shortcut() {
    let glider = built_in("glider");
    let mut window = Window::with(&glider);
    window.click("Menu");
    window.press(Modifiers::NONE, Key::R);
    assert_eq!(window.petri().board(), glider);
}
