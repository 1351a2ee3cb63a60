use bevy::prelude::*;

use super::{Petri, built_in};
use crate::app::Launch;
use crate::app::base::PressIsWaiting;
use crate::app::editing::EditCommand;
use crate::app::insight::{InsightCommand, LiveCensus};
use crate::app::library::LibraryCommand;
use crate::app::playback::{GoTo, PlaybackCommand};
use crate::app::view::ViewCommand;
use crate::app::why::{Phase, Why, WhyCommand};
use crate::board::{Board, Soup};
use crate::cells::{self, Generation, LifeSystems};
use crate::engine::EngineKind;
use crate::geometry::{COORDINATE_LIMIT, Point};
use crate::library;
use crate::session::{Playback, Speed};
use crate::testing::{picture, rule, soup};

#[test]
fn the_entities_compute_the_first_thousand_generations_on_every_basic_grid() {
    for text in ["Life", "Life:P128,96", "Life:T128,96"] {
        let mut petri = Petri::launch(
            Launch {
                rule: Some(rule(text)),
                ..default()
            },
            None,
        );
        let start = petri.board();
        assert!(petri.session().is_running());
        petri.send(PlaybackCommand::SetSpeed(Speed::Rate(60)));
        petri.until(|petri| {
            assert_eq!(petri.engine(), EngineKind::Cells);
            petri.board().generation() >= 1000
        });
        assert_eq!(
            petri.board(),
            start.advanced(petri.board().generation()).unwrap()
        );
    }
}

#[test]
fn the_engine_is_cells_after_randomize_and_each_built_in_pattern() {
    let step_on_cells = |petri: &mut Petri| {
        petri.send(PlaybackCommand::Step);
        assert_eq!(petri.engine(), EngineKind::Cells);
        assert_eq!(
            cells::snapshot(petri.app.world_mut()).unwrap(),
            petri.board()
        );
    };
    let mut petri = Petri::launch(Launch::default(), None);
    petri.send(EditCommand::Randomize);
    step_on_cells(&mut petri);
    let fits_3_by_3 = |entry: &&library::Entry| entry.document().board.rule().range() == 1;
    for entry in library::entries().iter().filter(fits_3_by_3) {
        petri.send(LibraryCommand::Open(entry));
        step_on_cells(&mut petri);
    }
}

#[test]
fn without_apply_rules_the_board_stops_evolving() {
    let start = soup(30, 30, 1, "Life");
    let mut petri = Petri::with(&start);
    petri
        .app
        .configure_sets(Generation, LifeSystems::ApplyRules.run_if(|| false));
    petri.send(PlaybackCommand::ToggleRun);
    petri.run_until(20);
    assert_eq!(petri.board().pattern(), start.pattern());
}

#[test]
fn a_large_board_returns_to_the_entities_as_it_thins_out() {
    let large = Soup {
        width: 300,
        height: 300,
        ..default()
    };
    let mut petri = Petri::with(&Board::new(large.pattern().unwrap(), default(), 0).unwrap());
    assert_eq!(petri.engine(), EngineKind::Tiles);
    petri.send(PlaybackCommand::ToggleRun);
    petri.until(|petri| petri.board().pattern().count() <= 10_000);
    assert_eq!(petri.engine(), EngineKind::Cells);
}

/// Holds the board on screen, as a press does, until the engine has a later one. Gives the former.
fn run_engine_ahead(petri: &mut Petri) -> Board {
    let shown = petri.board();
    petri.app.insert_resource(PressIsWaiting(true));
    petri.until(|petri| petri.session().has_snapshot_waiting());
    shown
}

#[test]
fn pausing_drops_what_the_fast_engine_has_done_since() {
    let mut petri = Petri::with(&soup(200, 200, 1, "Life"));
    petri.send(PlaybackCommand::SetSpeed(Speed::Fastest));
    petri.send(PlaybackCommand::ToggleRun);
    petri.run_until(1);
    let shown = run_engine_ahead(&mut petri);
    petri.app.insert_resource(PressIsWaiting(false));
    petri.send(PlaybackCommand::ToggleRun);
    for _ in 0..5 {
        petri.app.update();
    }
    assert_eq!(petri.board(), shown);
}

#[test]
fn on_every_engine_a_run_replays_edits_and_undo_walks_back_through_everything() {
    let steps: [fn(&mut Petri); 9] = [
        |petri| petri.send(GoTo(7)),
        |petri| drop(petri.draw()),
        |petri| petri.send(GoTo(100)),
        |petri| petri.send(PlaybackCommand::StepBack),
        |petri| petri.send(EditCommand::SetRule(rule("HighLife"))),
        |petri| petri.send(PlaybackCommand::Step),
        |petri| petri.send(PlaybackCommand::Reset),
        |petri| petri.send(EditCommand::Randomize),
        |petri| petri.send(EditCommand::Clear),
    ];
    for engine in [
        EngineKind::Auto,
        EngineKind::Cells,
        EngineKind::Tiles,
        EngineKind::HashLife,
    ] {
        let mut petri = Petri::with(&soup(30, 30, 2, "Life"));
        petri.send(PlaybackCommand::SetEngine(engine));
        let mut boards = vec![petri.board()];
        for step in steps {
            step(&mut petri);
            boards.push(petri.board());
        }
        assert_eq!(boards[4], boards[2].advanced(92).unwrap(), "{engine}");
        assert_eq!(boards[7], boards[0], "{engine}");
        for expected in boards.iter().rev().skip(1) {
            petri.send(EditCommand::Undo);
            assert_eq!(petri.board(), *expected, "{engine}");
        }
        for expected in &boards[1..=7] {
            petri.send(EditCommand::Redo);
            assert_eq!(petri.board(), *expected, "{engine}");
        }
        petri.send(PlaybackCommand::SetSpeed(Speed::Rate(60)));
        petri.send(PlaybackCommand::ToggleRun);
        petri.run_until(120);
        let expected = boards[6]
            .advanced(petri.board().generation() - 100)
            .unwrap();
        assert_eq!(petri.board(), expected, "{engine}");
    }
}

#[test]
fn deep_time_can_be_reached_fitted_drawn_in_and_stepped_back_from() {
    let start = built_in("glider");
    let mut petri = Petri::with(&start);
    petri.send(GoTo(1 << 100));
    petri.send(PlaybackCommand::StepBack);
    assert_eq!(petri.board(), start.advanced((1 << 100) - 1).unwrap());
    petri.send(ViewCommand::Fit);
    let beside = petri.session().camera.view.cell_at([200.0, 0.0]);
    assert!((4..20).contains(&(beside.x - petri.board().bounds().unwrap().x)));
    petri.send(EditCommand::BeginStroke(beside));
    assert_eq!(petri.board().state(beside), 1);
    assert_eq!(petri.board().pattern().count(), 6);
}

#[test]
fn leaps_land_on_their_multiples_and_accelerating_steps_grow() {
    let mut petri = Petri::with(&built_in("gosper gun"));
    petri.send(PlaybackCommand::SetSpeed(Speed::Leap(20)));
    petri.send(PlaybackCommand::ToggleRun);
    petri.until(|petri| {
        assert_eq!(petri.board().generation() % (1 << 20), 0);
        petri.board().generation() >= 5 << 20
    });
    petri.send(PlaybackCommand::SetSpeed(Speed::Accelerating));
    let mut last = petri.board().generation();
    petri.until(|petri| {
        let step = petri.board().generation() - last;
        last = petri.board().generation();
        step >= 16
    });
}

#[test]
fn an_engine_that_fails_says_so_and_keeps_the_board() {
    let glider = picture(".O.\n..O\nOOO", "Life");
    let near_the_limit = glider
        .pattern()
        .translated(Point::new(COORDINATE_LIMIT - 50, 0));
    let start = glider.with_pattern(near_the_limit).unwrap();
    let mut petri = Petri::with(&start);
    petri.send(GoTo(1000));
    assert!(petri.notices().contains("coordinate limit"));
    assert_eq!(petri.board(), start);
    petri.send(GoTo(100));
    assert_eq!(petri.board(), start.advanced(100).unwrap());
    assert_eq!(petri.notices(), "");
}

#[test]
fn hashlife_is_refused_on_a_bounded_grid() {
    let mut petri = Petri::with(&picture("OOO", "Life:T9,9"));
    petri.send(PlaybackCommand::SetEngine(EngineKind::HashLife));
    assert!(petri.notices().contains("infinite plane"));
    assert_eq!(petri.session().engine_choice(), EngineKind::Auto);
}

#[test]
fn a_run_can_pause_where_the_r_pentomino_settles() {
    for rate in [60, 1000] {
        let mut petri = Petri::with(&built_in("r-pentomino"));
        petri.queue(InsightCommand::TogglePauseWhenSettled);
        petri.queue(PlaybackCommand::SetSpeed(Speed::Rate(rate)));
        petri.send(PlaybackCommand::ToggleRun);
        petri.until(|petri| petri.session().playback() == Playback::Paused);
        assert_eq!(petri.session().settled_at(), Some(1103));
        assert_eq!(petri.board().generation(), 1103);
        petri.until(|petri| {
            petri
                .get::<LiveCensus>()
                .sightings()
                .is_some_and(|seen| seen.census.objects.len() == 25)
        });
    }
}

#[test]
fn the_why_view_explains_each_fate_and_walks_through_the_phases() {
    let mut petri = Petri::with(&picture("OOO\n.O.\n.O.", "Life"));
    petri.send(PlaybackCommand::SetEngine(EngineKind::Tiles));
    petri.send(WhyCommand::Toggle);
    assert_eq!(petri.engine(), EngineKind::Cells);
    let fates = &petri.get::<Why>().fates;
    let reason = |x, y| {
        fates
            .iter()
            .find(|fate| fate.point == Point::new(x, y))
            .unwrap()
            .explain(&default())
    };
    assert_eq!(
        reason(1, 2),
        "Underpopulation: this cell has 1 live neighbour, and needs 2 or 3 to survive."
    );
    assert!(reason(1, 1).starts_with("Overcrowding"));
    assert!(reason(0, 0).starts_with("Survival"));
    assert!(reason(1, -1).starts_with("Reproduction"));
    for (phase, generation) in [
        (Phase::Commit, 1),
        (Phase::Count, 1),
        (Phase::Decide, 1),
        (Phase::Commit, 2),
    ] {
        petri.send(WhyCommand::NextPhase);
        assert_eq!(petri.get::<Why>().phase, Some(phase));
        assert_eq!(petri.board().generation(), generation);
    }
}

#[test]
fn a_series_of_steps_on_the_entities_is_one_undo_step() {
    let start = built_in("glider");
    let mut petri = Petri::with(&start);
    for command in [
        PlaybackCommand::Step,
        PlaybackCommand::Step,
        PlaybackCommand::StepBack,
        PlaybackCommand::Step,
    ] {
        petri.send(command);
    }
    petri.send(EditCommand::Undo);
    assert_eq!(petri.board(), start);
}

#[test]
fn a_long_range_rule_never_runs_on_the_entities() {
    let mut petri = Petri::with(&soup(40, 40, 1, "Life"));
    petri.send(PlaybackCommand::SetEngine(EngineKind::Cells));
    petri.send(WhyCommand::Toggle);
    petri.send(EditCommand::SetRule(rule("Bosco's Rule")));
    assert_eq!(petri.session().engine_choice(), EngineKind::Auto);
    let start = petri.board();
    for generations in 1..=3 {
        petri.send(PlaybackCommand::Step);
        assert_eq!(petri.engine(), EngineKind::Range);
        assert_eq!(petri.board(), start.advanced(generations).unwrap());
    }
    petri.send(PlaybackCommand::SetEngine(EngineKind::Cells));
    assert_eq!(petri.session().engine_choice(), EngineKind::Auto);
    assert!(petri.notices().contains("use range or auto"));
}

#[test]
fn a_running_board_waits_for_a_press_to_be_read() {
    let mut petri = Petri::with(&soup(200, 200, 1, "Life"));
    petri.send(PlaybackCommand::SetSpeed(Speed::Fastest));
    petri.send(PlaybackCommand::ToggleRun);
    petri.run_until(1);
    let shown = run_engine_ahead(&mut petri);
    petri.app.update();
    assert_eq!(petri.board(), shown);
    petri.app.insert_resource(PressIsWaiting(false));
    petri.run_until(shown.generation() + 1);
}
