//! Patterns that play as their LifeViewer scripts direct, and rules that run backwards.

use bevy::prelude::default;
use bevy_egui::egui::{Key, Modifiers};

use super::overlay::Window;
use super::{Petri, built_in};
use crate::app::Launch;
use crate::app::base::Settings;
use crate::app::playback::PlaybackCommand;
use crate::app::view::ViewCommand;
use crate::board::Document;
use crate::geometry::Point;

fn scripted(script: &str) -> Petri {
    let text = format!("#C [[ {script} ]]\nx = 3, y = 3\nbo$2bo$3o!");
    let document = Some(Document::parse(text).unwrap().0);
    Petri::launch(
        Launch {
            document,
            ..default()
        },
        None,
    )
}

fn middle(petri: &Petri) -> Point {
    petri.session().camera.shared_view().view.center
}

#[test]
fn the_camera_tracks_until_the_stop_and_then_the_user_takes_it_back() {
    let mut petri = scripted("AUTOSTART STEP 7 ZOOM 16 X 10 TRACK 1/4 1/4 STOP 100");
    petri.until(|petri| !petri.session().is_running());
    petri.settle();
    assert_eq!(petri.board().generation(), 100);
    assert_eq!(
        (middle(&petri), petri.session().camera.view.zoom),
        (Point::new(36, 26), 4.0)
    );
    petri.send(ViewCommand::Pan([160.0, 0.0]));
    petri.send(PlaybackCommand::ToggleRun);
    petri.run_until(200);
    assert_eq!(middle(&petri), Point::new(46, 26));
}

#[test]
fn a_run_waits_at_a_pause_and_starts_again_at_a_loop() {
    let mut petri = scripted("AUTOSTART GPS 70 T 20 PAUSE 0.2 \"Look\" LOOP 50");
    petri.until(|petri| petri.session().is_at_waypoint());
    assert_eq!(
        (petri.board().generation(), petri.notices().as_str()),
        (20, "Look")
    );
    petri.until(|petri| petri.board().generation() > 20);
    petri.until(|petri| {
        assert!(petri.board().generation() <= 50);
        petri.board().generation() < 20
    });
    assert!(petri.session().is_running());
}

#[test]
fn a_scripts_colours_are_for_its_tab_alone() {
    let mut window = Window::of(scripted("COLOR BACKGROUND 1 2 3"), [1280.0, 800.0]);
    let background = |window: &Window| {
        window
            .petri()
            .get::<Settings>()
            .palette_for(window.petri().session())
            .background
    };
    assert_eq!(background(&window), [1, 2, 3]);
    window.press(Modifiers::COMMAND, Key::T);
    assert_eq!(
        background(&window),
        Settings::default().palette().background
    );
}

#[test]
fn a_reversible_rule_steps_back_past_its_start_as_one_undo_step() {
    let glider = built_in("critters-glider");
    let mut window = Window::with(&glider);
    for _ in 0..3 {
        window.click("Step back");
    }
    let earlier = window.petri().board();
    assert_eq!(earlier.advanced(3).unwrap(), glider.with_generation(1000));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.petri().board(), glider);
}
