//! Identify's card, and the census in the right panel.

use bevy::prelude::default;
use bevy_egui::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable as _;

use super::overlay::Window;
use super::{Petri, built_in};
use crate::app::base::Clipboard;
use crate::app::editing::EditCommand;
use crate::app::insight::{Answers, InsightCommand, LiveCensus};
use crate::app::playback::PlaybackCommand;

fn title(petri: &Petri) -> Option<&str> {
    Some(&petri.get::<Answers>().of(petri.session())?.title)
}

fn wait_for_census(window: &mut Window) {
    let petri = window.harness.state_mut();
    petri.until(|petri| petri.get::<LiveCensus>().sightings().is_some());
    window.harness.run_steps(2);
}

#[test]
fn an_answer_stays_while_its_cells_evolve_and_goes_when_they_are_edited() {
    let mut petri = Petri::with(&default());
    petri.send(EditCommand::PasteText("x = 3, y = 1\n3o!".to_owned()));
    petri.send(InsightCommand::Identify);
    petri.send(PlaybackCommand::Step);
    assert_eq!(title(&petri), Some("Blinker"));
    assert_eq!(petri.notices(), "");
    petri.draw();
    assert_eq!(title(&petri), None);
}

#[test]
fn the_card_copies_one_line_or_all_and_closes() {
    let mut window = Window::with(&built_in("glider"));
    let copied = |window: &Window| window.petri().get::<Clipboard>().outgoing.clone().unwrap();
    window.press(Modifiers::NONE, Key::I);
    window.click("xq4_153");
    assert_eq!(copied(&window), "xq4_153");
    window.click("Copy the answer");
    assert!(copied(&window).starts_with("A period-4 spaceship, c/4 diagonal: the glider.\n"));
    window.click("Close the answer");
    assert_eq!(title(window.petri()), None);
}

#[test]
fn a_thumbnail_loops_through_one_period_on_the_spot() {
    for (name, seconds_a_loop, side) in [("glider", 1.0, 4), ("Gosper gun", 2.5, 56)] {
        let mut petri = Petri::with(&built_in(name));
        petri.send(InsightCommand::Identify);
        petri.settle();
        let film = &petri.get::<Answers>().of(petri.session()).unwrap().film;
        assert_ne!(film.frame_at(0.0), film.frame_at(0.3));
        assert_eq!(film.frame_at(0.0), film.frame_at(seconds_a_loop));
        assert!(film.bounds.unwrap().longer_side() <= side);
    }
}

#[test]
fn the_census_can_list_the_rarest_first() {
    let mut window = Window::with(&built_in("R-pentomino").advanced(1103).unwrap());
    wait_for_census(&mut window);
    let top = |window: &Window, label: &str| window.harness.get_by_label(label).rect().top();
    assert!(top(&window, "8 × block") < top(&window, "1 × boat"));
    window.click("Rarest first");
    assert!(top(&window, "1 × boat") < top(&window, "8 × block"));
}

#[test]
fn a_board_with_a_gun_is_said_to_grow_regularly() {
    let mut window = Window::with(&built_in("Gosper gun"));
    let petri = window.harness.state_mut();
    petri.until(|petri| petri.session().growing_from().is_some());
    wait_for_census(&mut window);
    window.harness.get_by_label("1 × Gosper glider gun");
    let total = "1 object; growing regularly from generation 0";
    window.harness.get_by_label(total);
}
