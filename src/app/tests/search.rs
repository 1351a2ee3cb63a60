use bevy_egui::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable as _;

use super::keeping::quit;
use super::overlay::Window;
use super::{Petri, built_in};
use crate::app::base::{Sessions, WindowLayout};
use crate::app::editing::EditCommand;
use crate::app::files::{FileCommand, FileRequest, FileUse, QuitCommand, UnsavedSearchDialog};
use crate::app::insight::INSIGHT_PANEL;
use crate::app::search::{SEARCH_PANEL, SearchCommand, Searches};
use crate::board::Board;
use crate::search::{Findings, Series};
use crate::testing::rule;

impl Petri {
    fn findings(&self) -> Findings {
        self.get::<Searches>().shown().unwrap().search.findings()
    }

    fn is_searching(&self) -> bool {
        self.get::<Searches>().is_running()
    }

    fn search_until(&mut self, soups: u64) {
        self.until(|petri| petri.findings().soups.len() >= soups);
    }

    fn searching_life() -> Self {
        let mut petri = Self::with(&built_in("glider"));
        petri.send(SearchCommand::TogglePanel);
        petri.search_until(30);
        petri
    }

    fn series(&self) -> Series {
        self.findings().series
    }
}

impl Window {
    fn wait_for_text(&mut self, text: &str) {
        for _ in 0..60_000 {
            self.harness.step();
            if self.harness.query_all_by_label_contains(text).count() > 0 {
                return;
            }
        }
        panic!("{text} never appeared");
    }
}

#[test]
fn one_click_opens_a_find_and_another_the_soup_that_made_it() {
    let mut window = Window::with(&Board::default());
    window.press(Modifiers::NONE, Key::Num3);
    let has_glider = |petri: &Petri| petri.findings().objects.contains_key("xq4_153");
    window.harness.state_mut().until(has_glider);
    window.click("Pause search");
    window.click("Ships");
    let findings = window.petri().findings();
    let glider = &findings.objects["xq4_153"];
    let title = format!("{} × glider", crate::board::grouped(glider.count));
    window.wait_for_text(&title);

    window.click(&title);
    let opened = window.petri().board().identify(10).unwrap();
    assert_eq!(opened.apgcode(), Some("xq4_153"));
    assert_eq!(window.petri().session().title(), "glider");

    window.click(&format!("Open the soup of {title}"));
    let soup = findings.series.board(glider.samples[0]).unwrap();
    assert_eq!(window.petri().board(), soup);
    assert_eq!(window.petri().get::<Sessions>().count(), 3);
}

#[test]
fn the_search_follows_a_change_of_rule_and_loses_nothing_by_it() {
    let mut petri = Petri::searching_life();
    let life = petri.series();
    petri.send(EditCommand::SetRule(rule("B36/S125")));
    petri.search_until(30);
    assert_eq!(petri.series().rule, rule("B36/S125"));

    petri.send(EditCommand::SetRule(rule("B3/S23:T100,100")));
    assert_eq!(petri.series(), life);
    assert!(petri.findings().soups.len() >= 30);
    assert!(petri.is_searching());
}

#[test]
fn another_tab_does_not_disturb_a_search_nor_does_closing_its_panel() {
    let mut petri = Petri::searching_life();
    let life = petri.series();
    let mut sessions = petri.app.world_mut().resource_mut::<Sessions>();
    let seeds = Board::default().with_rule(rule("B2/S")).unwrap();
    let tab = sessions.add(crate::board::Document::from(seeds).into());
    sessions.show(tab);
    petri.send(SearchCommand::TogglePanel);
    petri.search_until(petri.findings().soups.len() + 100);
    assert_eq!(petri.series(), life);
}

#[test]
fn the_panel_says_why_a_rule_cannot_be_searched_and_moves_on_with_the_next() {
    let mut window = Window::with(&Board::default());
    window.press(Modifiers::NONE, Key::Num3);
    window.click("Birth 2");
    window.wait_for_text("is an exploding rule");
    window.click("Birth 0");
    window.wait_for_text("it has B0");
    window.click("Birth 0");
    window.click("Birth 2");
    assert!(window.petri().is_searching());
    assert!(window.petri().series().rule.is_life());
}

#[test]
fn the_search_and_insight_panels_take_turns() {
    let mut window = Window::with(&Board::default());
    let mut right_panels_after = |key| {
        window.press(Modifiers::NONE, key);
        let layout = WindowLayout::of(window.petri().app.world());
        (layout.shows(INSIGHT_PANEL), layout.shows(SEARCH_PANEL))
    };
    assert_eq!(right_panels_after(Key::Num3), (false, true));
    assert_eq!(right_panels_after(Key::Num2), (true, false));
    assert_eq!(right_panels_after(Key::Num3), (false, true));
    assert_eq!(right_panels_after(Key::Num3), (true, false));
    assert!(window.petri().is_searching());
}

#[test]
fn results_are_saved_reopened_like_any_file_and_carried_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("finds.json");
    let request = |purpose| FileCommand::Use(FileRequest::chosen(purpose, path.clone()));
    let mut petri = Petri::searching_life();
    petri.send(SearchCommand::PauseOrResume);
    petri.send(request(FileUse::SaveSearch));
    petri.until(|petri| petri.notices().contains("Saved"));
    let saved = crate::search::Findings::open(&path).unwrap();
    assert!(saved.soups.len() >= 30);

    let mut later = Petri::with(&built_in("acorn"));
    // With one thread the search takes turns with the frames.
    later.keep_to_one_thread();
    later.send(request(FileUse::Open));
    later.until(|petri| petri.get::<WindowLayout>().shows(SEARCH_PANEL));
    assert_eq!(later.findings(), saved);
    assert_eq!(later.board(), built_in("acorn"));
    assert!(!later.is_searching());

    later.send(SearchCommand::PauseOrResume);
    later.search_until(saved.soups.len() + 30);
    assert_eq!(later.series(), saved.series);
    assert_eq!(later.findings().soups.runs().len(), 1);
}

#[test]
fn quitting_asks_while_a_search_is_stored_nowhere() {
    let folder = tempfile::tempdir().unwrap();
    let obstacle = folder.path().join("searches");
    std::fs::write(&obstacle, "a file in the folder's place").unwrap();
    let mut petri = Petri::storing_in(folder.path());
    petri.send(SearchCommand::TogglePanel);
    petri.search_until(30);
    assert_eq!(quit(&mut petri, QuitCommand::Quit), None);
    assert!(petri.dialog::<UnsavedSearchDialog>().is_some());

    std::fs::remove_file(obstacle).unwrap();
    assert!(quit(&mut petri, QuitCommand::Quit).is_some());
    drop(petri);
    assert!(Petri::relaunch(folder.path()).findings().soups.len() >= 30);
}

#[test]
fn a_search_comes_back_after_quitting_and_carries_on_in_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::storing_in(folder.path());
    petri.send(SearchCommand::TogglePanel);
    petri.search_until(30);
    let series = petri.series();
    let soups_before_quitting = petri.findings().soups.len();
    petri.queue(QuitCommand::Quit);
    petri.until(|petri| petri.app.should_exit().is_some());
    drop(petri);

    let mut petri = Petri::relaunch(folder.path());
    let soups = petri.findings().soups.len();
    assert!(soups >= soups_before_quitting && !petri.is_searching());
    petri.send(SearchCommand::PauseOrResume);
    petri.search_until(soups + 30);
    // As a page does when it is reloaded, with the search still running.
    drop(petri);

    let petri = Petri::relaunch(folder.path());
    assert_eq!(petri.series(), series);
    assert!(petri.findings().soups.len() >= soups + 30);
    let files = std::fs::read_dir(folder.path().join("searches")).unwrap();
    assert_eq!(files.count(), 1);
}
