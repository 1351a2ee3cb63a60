use bevy::prelude::*;

use super::Petri;
use crate::app::Launch;
use crate::app::camera::Viewport;
use crate::app::command::{Command, Edit, Look, Time};
use crate::app::insight::Insight;
use crate::app::simulation::Playback;
use crate::app::speed::Speed;
use crate::app::why::{Phase, Why};
use crate::board::{Board, Soup};
use crate::cells::{self, Alive, Generation, LifeSystems};
use crate::engine::EngineKind;
use crate::geometry::{COORDINATE_LIMIT, Point};
use crate::library;
use crate::picture::Theme;
use crate::testing::{picture, rule, soup};

const ENGINES: [EngineKind; 4] = [
    EngineKind::Auto,
    EngineKind::Cells,
    EngineKind::Tiles,
    EngineKind::HashLife,
];

fn built_in(name: &str) -> Board {
    library::find(name).unwrap().document().board
}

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
        assert!(petri.get::<Playback>().running);
        petri.send(Time::SetSpeed(Speed::Rate(60)));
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
    let mut petri = Petri::launch(Launch::default(), None);
    let patterns = library::entries()
        .iter()
        .map(|entry| Command::Load(Box::new(entry.document().into())));
    for command in [Edit::Randomize.into()].into_iter().chain(patterns) {
        petri.send(command);
        petri.send(Time::Step);
        assert_eq!(petri.engine(), EngineKind::Cells);
        assert_eq!(cells::snapshot(petri.0.world_mut()).unwrap(), petri.board());
    }
}

#[test]
fn without_apply_rules_the_board_stops_evolving() {
    let start = soup(30, 30, 1, "Life");
    let mut petri = Petri::with(&start);
    petri
        .0
        .configure_sets(Generation, LifeSystems::ApplyRules.run_if(|| false));
    petri.send(Time::ToggleRun);
    petri.run_until(20);
    assert_eq!(petri.board().pattern(), start.pattern());
}

#[test]
fn sprite_colours_follow_alive() {
    let mut petri = Petri::launch(Launch::default(), None);
    petri.run_until(20);
    let live_colors: Vec<_> = (0..=u8::MAX)
        .map(|age| Theme::default().palette().live(age))
        .collect();
    let world = petri.0.world_mut();
    let mut shown = 0;
    for (alive, sprite, visibility) in world.query::<(&Alive, &Sprite, &Visibility)>().iter(world) {
        let looks_alive = *visibility != Visibility::Hidden
            && live_colors.contains(&sprite.color.to_srgba().to_u8_array_no_alpha());
        assert_eq!(looks_alive, alive.0);
        shown += u64::from(looks_alive);
    }
    assert_eq!(shown, petri.board().pattern().count());
}

#[test]
fn auto_hands_over_both_ways_with_no_cell_changed_and_no_blank_frame() {
    let start = soup(60, 60, 4, "Life");
    let mut petri = Petri::with(&start);
    petri.send(Time::ToggleRun);
    for (speed, on_cells) in [
        (Speed::Rate(60), true),
        (Speed::Rate(120), false),
        (Speed::Rate(15), true),
    ] {
        petri.send(Time::SetSpeed(speed));
        for _ in 0..10 {
            petri.0.update();
            let board = petri.board();
            let sprites_paint = petri.get::<Viewport>().shows_sprites(petri.get(), &board);
            assert_eq!(
                [petri.engine() == EngineKind::Cells, sprites_paint],
                [on_cells; 2]
            );
            let world = petri.0.world_mut();
            let sprites = world
                .query::<(&Alive, &Visibility)>()
                .iter(world)
                .filter(|(alive, seen)| alive.0 && **seen != Visibility::Hidden)
                .count();
            assert_eq!(
                sprites as u64,
                if on_cells { board.pattern().count() } else { 0 }
            );
            assert_eq!(board, start.advanced(board.generation()).unwrap());
        }
        petri.run_until(petri.board().generation() + 10);
    }
}

#[test]
fn a_large_board_returns_to_the_entities_as_it_thins_out() {
    let mut petri = Petri::with(
        &Board::new(
            Soup {
                width: 300,
                height: 300,
                ..default()
            }
            .pattern()
            .unwrap(),
            default(),
            0,
        )
        .unwrap(),
    );
    assert_eq!(petri.engine(), EngineKind::Tiles);
    petri.send(Time::ToggleRun);
    petri.until(|petri| petri.board().pattern().count() <= 20_000);
    assert_eq!(petri.engine(), EngineKind::Cells);
}

#[test]
fn pausing_drops_what_the_worker_has_done_since() {
    let mut petri = Petri::with(&soup(200, 200, 1, "Life"));
    petri.send(Time::SetSpeed(Speed::Fastest));
    petri.send(Time::ToggleRun);
    petri.run_until(1);
    let shown = petri.board();
    std::thread::sleep(std::time::Duration::from_millis(50));
    petri.send(Time::ToggleRun);
    (0..5).for_each(|_| petri.0.update());
    assert_eq!(petri.board(), shown);
}

#[test]
fn on_every_engine_a_run_replays_edits_and_undo_walks_back_through_everything() {
    for engine in ENGINES {
        let mut petri = Petri::with(&soup(30, 30, 2, "Life"));
        petri.send(Time::SetEngine(engine));
        let mut boards = vec![petri.board()];
        let stroke = [
            Edit::BeginStroke(Point::new(90, 0)),
            Edit::ContinueStroke(Point::new(99, 3)),
            Edit::EndStroke,
        ];
        let steps: [Vec<Command>; 9] = [
            vec![Time::GoTo(7).into()],
            stroke.map(Command::from).into(),
            vec![Time::GoTo(100).into()],
            vec![Time::Back.into()],
            vec![Edit::SetRule(rule("HighLife")).into()],
            vec![Time::Step.into()],
            vec![Time::Reset.into()],
            vec![Edit::Randomize.into()],
            vec![Edit::Clear.into()],
        ];
        for step in steps {
            step.into_iter().for_each(|command| petri.send(command));
            boards.push(petri.board());
        }
        assert_eq!(boards[4], boards[2].advanced(92).unwrap(), "{engine}");
        assert_eq!(boards[7], boards[0], "{engine}");
        for expected in boards.iter().rev().skip(1) {
            petri.send(Edit::Undo);
            assert_eq!(petri.board(), *expected, "{engine}");
        }
        for expected in &boards[1..=7] {
            petri.send(Edit::Redo);
            assert_eq!(petri.board(), *expected, "{engine}");
        }
        petri.send(Time::SetSpeed(Speed::Rate(60)));
        petri.send(Time::ToggleRun);
        petri.run_until(120);
        assert_eq!(
            petri.board(),
            boards[6]
                .advanced(petri.board().generation() - 100)
                .unwrap(),
            "{engine}"
        );
    }
}

#[test]
fn a_stroke_holds_the_clock_and_one_that_starts_on_a_live_cell_erases() {
    let mut petri = Petri::with(&picture("OO\nOO", "Life"));
    petri.send(Time::ToggleRun);
    petri.send(Edit::BeginStroke(Point::new(0, 0)));
    let generation = petri.board().generation();
    (0..5).for_each(|_| petri.send(Edit::ContinueStroke(Point::new(5, 0))));
    assert_eq!(
        (petri.board().generation(), petri.board().pattern().count()),
        (generation, 2)
    );
    petri.send(Edit::EndStroke);
    petri.run_until(generation + 1);
}

#[test]
fn deep_time_can_be_reached_fitted_drawn_in_and_stepped_back_from() {
    let start = built_in("glider");
    let mut petri = Petri::with(&start);
    petri.send(Time::GoTo(1 << 100));
    petri.send(Time::Back);
    assert_eq!(petri.board(), start.advanced((1 << 100) - 1).unwrap());
    petri.send(Look::Fit);
    let beside = petri.get::<Viewport>().view.cell_at([200.0, 0.0]);
    assert!((4..20).contains(&(beside.x - petri.board().bounds().unwrap().x)));
    petri.send(Edit::BeginStroke(beside));
    assert_eq!(
        (petri.board().state(beside), petri.board().pattern().count()),
        (1, 6)
    );
}

#[test]
fn leaps_land_on_their_multiples_and_accelerating_steps_grow() {
    let mut petri = Petri::with(&built_in("gosper gun"));
    petri.send(Time::SetSpeed(Speed::Leap(20)));
    petri.send(Time::ToggleRun);
    petri.until(|petri| {
        assert_eq!(petri.board().generation() % (1 << 20), 0);
        petri.board().generation() >= 5 << 20
    });
    petri.send(Time::SetSpeed(Speed::Accelerating));
    let last = std::cell::Cell::new(petri.board().generation());
    petri
        .until(|petri| petri.board().generation() - last.replace(petri.board().generation()) >= 16);
}

#[test]
fn an_engine_that_fails_says_so_and_keeps_the_board() {
    let glider = picture(".O.\n..O\nOOO", "Life");
    let start = glider
        .with_pattern(
            glider
                .pattern()
                .translated(Point::new(COORDINATE_LIMIT - 50, 0)),
        )
        .unwrap();
    let mut petri = Petri::with(&start);
    petri.send(Time::GoTo(1000));
    assert!(petri.notices().contains("coordinate limit"));
    assert_eq!(petri.board(), start);
    petri.send(Time::GoTo(100));
    assert_eq!(petri.board(), start.advanced(100).unwrap());
}

#[test]
fn hashlife_is_refused_on_a_bounded_grid() {
    let mut petri = Petri::with(&picture("OOO", "Life:T9,9"));
    petri.send(Time::SetEngine(EngineKind::HashLife));
    assert!(petri.notices().contains("infinite plane"));
    assert_eq!(petri.get::<Playback>().engine, EngineKind::Auto);
}

#[test]
fn a_run_can_pause_where_the_r_pentomino_settles() {
    let mut petri = Petri::with(&built_in("r-pentomino"));
    for command in [
        Time::TogglePauseWhenSettled,
        Time::SetSpeed(Speed::Rate(1000)),
        Time::ToggleRun,
    ] {
        petri.send(command);
    }
    petri.until(|petri| !petri.get::<Playback>().running);
    assert_eq!(
        petri.get::<Insight>().settled_at(&petri.board()),
        Some(1103)
    );
    assert_eq!(petri.board().generation(), 1103);
    petri.until(|petri| {
        petri
            .get::<Insight>()
            .sightings()
            .is_some_and(|seen| seen.census.objects.len() == 25)
    });
}

#[test]
fn the_why_view_explains_each_fate_and_walks_through_the_phases() {
    let mut petri = Petri::with(&picture("OOO\n.O.\n.O.", "Life"));
    petri.send(Time::SetEngine(EngineKind::Tiles));
    petri.send(Look::ToggleWhy);
    assert_eq!(petri.engine(), EngineKind::Cells);
    let reason = |x, y| {
        petri
            .get::<Why>()
            .fates
            .iter()
            .find(|fate| fate.point == Point::new(x, y))
            .unwrap()
            .explain(&default())
    };
    assert_eq!(
        reason(1, 2),
        "Underpopulation: this cell has 1 live neighbour, and needs 2 or 3 to survive."
    );
    assert!(
        reason(1, 1).starts_with("Overcrowding")
            && reason(0, 0).starts_with("Survival")
            && reason(1, -1).starts_with("Reproduction")
    );
    for expected in [
        (Phase::Commit, 1),
        (Phase::Count, 1),
        (Phase::Decide, 1),
        (Phase::Commit, 2),
    ] {
        petri.send(Time::NextPhase);
        assert_eq!(
            (petri.get::<Why>().phase, petri.board().generation()),
            expected
        );
    }
}

#[test]
fn a_series_of_steps_is_one_undo_step() {
    let start = built_in("glider");
    let mut petri = Petri::with(&start);
    [Time::Step, Time::Step, Time::Back, Time::Step]
        .into_iter()
        .for_each(|command| petri.send(command));
    petri.send(Edit::Undo);
    assert_eq!(petri.board(), start);
}

#[test]
fn keep_fitted_ends_a_zoom_so_that_the_window_can_sleep() {
    let mut petri = Petri::with(&built_in("glider"));
    petri.send(Look::Zoom([0.0; 2], -20.0));
    petri.send(Look::ToggleKeepFitted);
    petri.until(|petri| !petri.get::<Viewport>().is_moving());
    assert!(petri.get::<Viewport>().view.zoom > 0.0);
}
