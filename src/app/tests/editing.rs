use bevy::prelude::default;

use super::{Petri, built_in};
use crate::app::base::{Clipboard, Settings, TogglePanel, WindowLayout, WindowSize};
use crate::app::board_panel::BOARD_PANEL;
use crate::app::editing::EditCommand;
use crate::app::insight::INSIGHT_PANEL;
use crate::app::playback::PlaybackCommand;
use crate::board::{Board, Document};
use crate::geometry::{Point, Rect, Turn};
use crate::session::{Floating, Speed};
use crate::testing::{picture, rule, soup};

fn copied(petri: &Petri) -> Board {
    let text = petri.get::<Clipboard>().outgoing.as_ref().unwrap();
    Document::parse(text).unwrap().0.board
}

#[test]
fn a_paste_opens_on_an_empty_board_and_floats_over_any_other() {
    let post = "Look!\nCode: Select all\nx = 3, y = 1, rule = B36/S23\n3o!\nNice.";
    let mut petri = Petri::with(&default());
    petri.send(EditCommand::PasteText(post.to_owned()));
    assert_eq!(petri.board(), picture("OOO", "HighLife"));

    petri.send(EditCommand::PasteText("3o!".to_owned()));
    assert_eq!(petri.session().floating().unwrap().rule, rule("HighLife"));
    assert!(!petri.notices().contains("Life"), "{}", petri.notices());
    petri.send(EditCommand::Reorient(Turn::Clockwise));
    petri.send(EditCommand::Place(Point::new(5, 1)));
    assert_eq!(petri.board(), picture("OOO..O\n.....O\n.....O", "HighLife"));

    petri.send(EditCommand::PasteText("hello world".to_owned()));
    assert!(petri.notices().contains("Cannot paste"));
    assert!(petri.session().floating().is_none());
    petri.send(EditCommand::PasteText("x = 1, y = 1\no!".to_owned()));
    assert!(!petri.notices().contains("Cannot paste"));
}

#[test]
fn a_paste_that_names_no_rule_keeps_the_grid_of_an_empty_board() {
    let mut petri = Petri::with(&picture("", "HighLife:T20,20"));
    petri.send(EditCommand::PasteText("3o!".to_owned()));
    assert_eq!(petri.board(), picture("OOO", "HighLife:T20,20"));
}

#[test]
fn copy_gives_rle_of_the_whole_board() {
    let board = soup(20, 20, 1, "Life:T30,30");
    let mut petri = Petri::with(&board);
    petri.send(EditCommand::Copy);
    assert!(
        petri
            .get::<Clipboard>()
            .outgoing
            .as_ref()
            .unwrap()
            .starts_with("#CXRLE")
    );
    assert_eq!(copied(&petri), board);
}

#[test]
fn a_large_cut_while_running_erases_the_generation_that_it_copied() {
    let start = soup(600, 600, 1, "B34/S34:T600,600");
    let mut petri = Petri::with(&start);
    petri.send(PlaybackCommand::SetSpeed(Speed::Rate(120)));
    petri.send(PlaybackCommand::ToggleRun);
    petri.run_until(3);
    petri.queue(EditCommand::Select(Some(Rect::centered(600, 600))));
    let shown = petri.board();
    petri.send(EditCommand::Cut);
    assert_eq!(copied(&petri), shown);
    assert_eq!(petri.session().last_edit().generation(), shown.generation());
    assert_eq!(petri.board().bounds(), None);
}

#[test]
fn a_large_cut_erases_nothing_if_the_board_has_changed_meanwhile() {
    let start = soup(600, 600, 1, "Life");
    let mut petri = Petri::with(&start);
    petri.queue(EditCommand::SelectAll);
    petri.queue(EditCommand::Cut);
    let drawn = petri.draw();
    assert_eq!(copied(&petri), start);
    assert!(drawn.pattern().count() > 100_000);
    assert!(petri.notices().contains("none were erased"));
}

#[test]
fn a_floating_paste_steps_through_both_halves_of_a_b0_rule() {
    let glider = picture(".O.\n..O\nOOO", "B017/S1");
    let mut petri = Petri::with(&glider);
    petri.session_mut().float(Floating::paste(&glider));
    petri.queue(PlaybackCommand::Step);
    petri.send(PlaybackCommand::Step);
    let floating = petri.session().floating().unwrap();
    assert_eq!(
        floating.pattern.centered(),
        glider.advanced(2).unwrap().pattern().centered()
    );
}

#[test]
fn a_stroke_holds_the_clock_and_one_that_starts_on_a_live_cell_erases() {
    let mut petri = Petri::with(&picture("OO\nOO", "Life"));
    petri.send(PlaybackCommand::ToggleRun);
    petri.send(EditCommand::BeginStroke(Point::new(0, 0)));
    let generation = petri.board().generation();
    for _ in 0..5 {
        petri.send(EditCommand::ContinueStroke(Point::new(5, 0)));
    }
    assert_eq!(petri.board().generation(), generation);
    assert_eq!(petri.board().pattern().count(), 2);
    petri.send(EditCommand::EndStroke);
    petri.run_until(generation + 1);
}

#[test]
fn a_narrow_window_hides_a_panel_without_changing_the_settings() {
    let mut petri = Petri::with(&default());
    let shown_at = |petri: &mut Petri, width: f64| {
        petri
            .app
            .insert_resource(WindowSize([width, 600.0]))
            .update();
        [BOARD_PANEL, INSIGHT_PANEL].map(|panel| petri.get::<WindowLayout>().shows(panel))
    };
    assert_eq!(shown_at(&mut petri, 800.0), [true, false]);
    assert_eq!(*petri.get::<Settings>(), Settings::default());
    assert_eq!(shown_at(&mut petri, 1280.0), [true, true]);

    shown_at(&mut petri, 800.0);
    petri.send(TogglePanel(INSIGHT_PANEL));
    assert_eq!(shown_at(&mut petri, 800.0), [false, true]);
}

#[test]
fn a_click_selects_the_object_on_a_running_board_however_long_that_takes() {
    for name in ["block", "lidka"] {
        let board = built_in(name);
        let mut petri = Petri::with(&board);
        let (cell, _) = board.cells().next().unwrap();
        petri.session_mut().run();
        petri.send(EditCommand::SelectObject {
            cell,
            selected: None,
        });
        assert!(petri.session().selection().unwrap().contains(cell));
    }
}

#[test]
fn cutting_all_and_pasting_keeps_the_name_and_the_comments() {
    let mut petri = Petri::with(&default());
    let text = "#N Mine\n#C Notes.\nx = 3, y = 1\n3o!";
    petri.send(EditCommand::PasteText(text.to_owned()));
    let before = petri.session().document().clone();
    assert_eq!(before.name.as_deref(), Some("Mine"));
    petri.send(EditCommand::SelectAll);
    petri.send(EditCommand::Cut);
    let text = petri.get::<Clipboard>().outgoing.clone().unwrap();
    petri.send(EditCommand::PasteText(text));
    petri.send(EditCommand::Place(before.board.bounds().unwrap().center()));
    assert_eq!(*petri.session().document(), before);
}
