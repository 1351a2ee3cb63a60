//! How `auto` works through a list of engines, shown with engines that fail on cue.

use super::memory::own_budget;
use super::*;
use crate::engine::spec::FastEngine;

/// Tiles that run out of memory at generation `LIMIT`.
struct Limited<const LIMIT: u128> {
    tiles: Tiles,
}

const NO_ROOM: EngineError = EngineError::OutOfMemory {
    engine: "limited",
    budget: 1 << 20,
    in_use: 0,
};

impl<const LIMIT: u128> Engine for Limited<LIMIT> {
    fn kind(&self) -> EngineKind {
        EngineKind::Cells
    }

    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        if board.generation() >= LIMIT {
            return Err(NO_ROOM);
        }
        self.tiles.load(board)
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let possible = LIMIT - self.generation();
        self.tiles.advance(generations.min(possible), stop)?;
        if self.generation() == LIMIT {
            return Err(NO_ROOM);
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        self.tiles.generation()
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        self.tiles.board()
    }
}

impl<const LIMIT: u128> FastEngine for Limited<LIMIT> {
    fn unload(&mut self) {
        self.tiles.unload();
    }
}

/// It is never given a trial.
const fn limited<const LIMIT: u128>() -> Spec {
    Spec {
        kind: EngineKind::Cells,
        new: |supply| {
            let tiles = Tiles::new(supply);
            Box::new(Limited::<LIMIT> { tiles })
        },
        trial_time: |_| None,
        ..tiles::SPEC
    }
}

/// It gets a trial at every review.
const fn eager(spec: Spec) -> Spec {
    Spec {
        trial_time: |race| Some(race.shortest_trial),
        ..spec
    }
}

#[test]
fn each_engine_that_fails_is_reported_and_the_next_carries_on() {
    const SPECS: &[&Spec] = &[&limited::<40>(), &limited::<0>(), &limited::<1000>()];
    let board = soup(30, 30, 1, "Life");
    let mut auto = Auto::new(SPECS, &PLENTY.into());
    assert_eq!(run(&mut auto, &board, 99), Ok(naive_advance(&board, 99)));
    let warnings = auto.take_warnings();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].contains("could not take over"));
    assert!(warnings[1].contains("took over"));
    assert_eq!(auto.take_warnings(), [""; 0]);
}

#[test]
fn the_board_is_kept_when_every_engine_fails() {
    const SPECS: &[&Spec] = &[&limited::<40>(), &limited::<20>()];
    let board = soup(30, 30, 1, "Life");
    let mut auto = Auto::new(SPECS, &PLENTY.into());
    assert_eq!(run(&mut auto, &board, 99), Err(NO_ROOM));
    assert_eq!(auto.board(), Ok(naive_advance(&board, 40)));
}

#[test]
fn failed_trials_are_reported_once() {
    const SPECS: &[&Spec] = &[&tiles::SPEC, &eager(limited::<0>())];
    let mut auto = Auto::new(SPECS, &PLENTY.into());
    for _ in 0..3 {
        run(&mut auto, &lasting_soup(), 5000).unwrap();
    }
    let warnings = auto.take_warnings();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert!(warnings[0].contains("could not be tried"));
}

/// Enough for one engine's tiles of a 700×700 torus, and not for two.
const ROOM_FOR_ONE: u64 = 800 << 10;

#[test]
fn a_rival_with_no_room_beside_the_leader_is_tried_alone_and_leads_only_if_it_is_faster() {
    const fn rival(speed_bonus: f64) -> Spec {
        Spec {
            speed_bonus,
            ..eager(limited::<{ u128::MAX }>())
        }
    }
    const LEADER: Spec = Spec {
        trial_time: |_| None,
        ..tiles::SPEC
    };
    const WITH_WINNER: &[&Spec] = &[&LEADER, &rival(f64::INFINITY)];
    const WITH_LOSER: &[&Spec] = &[&LEADER, &rival(0.0)];

    let board = soup(700, 700, 5, "B34/S34:T700,700");
    for (specs, wins) in [(WITH_WINNER, true), (WITH_LOSER, false)] {
        let mut auto = Auto::new(specs, &own_budget(ROOM_FOR_ONE));
        auto.load(&board).unwrap();
        advance_until(&mut auto, Auto::is_on_probation);
        advance_until(&mut auto, |auto| !auto.is_on_probation());
        assert_eq!(auto.kind() != EngineKind::Tiles, wins);
        assert_eq!(auto.take_warnings(), [""; 0]);
        let expected = run_on(EngineKind::Tiles, PLENTY, &board, auto.generation());
        assert_eq!(auto.board(), expected);
    }
}

#[test]
fn an_engine_that_cannot_run_a_rule_is_passed_over() {
    let torus = soup(30, 30, 1, "Life:T30,30");
    let mut auto = Auto::new(&[&hashlife::SPEC, &tiles::SPEC], &PLENTY.into());
    assert_eq!(run(&mut auto, &torus, 9), Ok(naive_advance(&torus, 9)));
    assert_eq!(auto.take_warnings(), [""; 0]);

    let error = Auto::new(&[&hashlife::SPEC], &PLENTY.into()).load(&torus);
    assert!(error.unwrap_err().to_string().contains("infinite plane"));
}

#[test]
fn range_starts_where_tiles_would_go_cell_by_cell() {
    for (rule, first) in [
        ("R1,C3,S2-5,B3-4,NW121202121,012", EngineKind::Range),
        ("R1,C3,S2-5,B3-4,NW121202121", EngineKind::Tiles),
    ] {
        let mut auto = Auto::new(FAST_ENGINES, &PLENTY.into());
        auto.load(&soup(30, 30, 1, rule)).unwrap();
        assert_eq!(auto.kind(), first, "{rule}");
    }
}

/// A budget in which the caches below are too large to be kept from one trial to the next.
const SMALL_BUDGET: u64 = 16 << 20;
const LARGE_CACHE: u64 = SMALL_BUDGET / 16;

/// HashLife in a trial that it never wins, and that has no end in time.
const LOSER: Spec = Spec {
    speed_bonus: 0.0,
    trial_time: |_| Some(f64::INFINITY),
    ..hashlife::SPEC
};

/// A smaller one could settle before the first review, on a fast processor.
fn lasting_soup() -> Board {
    soup(700, 700, 5, "Life")
}

/// Advances in the shortest pieces that `auto` works in.
fn advance_until(auto: &mut Auto, is_done: impl Fn(&Auto) -> bool) {
    while !is_done(auto) {
        assert!(auto.generation() < 1 << 40, "the run ended first");
        let at_once = Stop::default().within(Duration::ZERO);
        auto.advance((1 << 40) - auto.generation(), &at_once)
            .unwrap();
    }
}

/// On one thread, tiles pause several times in each step of this board.
fn auto_with_long_steps(specs: &[&'static Spec]) -> Auto {
    let one_thread = Resources {
        threads: 1,
        ..PLENTY
    };
    let mut auto = Auto::new(specs, &one_thread.into());
    auto.load(&soup(2000, 2000, 5, "B3/S2-i34q")).unwrap();
    auto
}

#[test]
fn a_leader_in_the_middle_of_a_step_is_not_taken_to_stand_still() {
    const WATCHER: Spec = Spec {
        trial_time: |race| {
            assert!(race.leader_speed > 0.0);
            None
        },
        ..hashlife::SPEC
    };
    let mut auto = auto_with_long_steps(&[&tiles::SPEC, &WATCHER]);
    advance_until(&mut auto, |auto| auto.generation() >= 64);
}

#[test]
fn a_trial_lasts_until_the_rival_has_shown_its_speed() {
    const WINNER: Spec = Spec {
        speed_bonus: f64::INFINITY,
        trial_time: |_| Some(0.0),
        ..tiles::SPEC
    };
    const SPECS: &[&Spec] = &[&limited::<{ u128::MAX }>(), &WINNER];
    let mut auto = auto_with_long_steps(SPECS);
    advance_until(&mut auto, |auto| auto.generation() >= 256);
    assert_eq!(auto.kind(), EngineKind::Tiles);
}

#[test]
fn a_pause_keeps_the_leader_and_its_cache() {
    const WINNER: Spec = Spec {
        speed_bonus: f64::INFINITY,
        ..eager(hashlife::SPEC)
    };
    const SPECS: &[&Spec] = &[&limited::<{ u128::MAX }>(), &WINNER];
    let start = lasting_soup();
    let mut auto = Auto::new(SPECS, &own_budget(SMALL_BUDGET));
    auto.load(&start).unwrap();
    advance_until(&mut auto, |auto| auto.cache_bytes() > LARGE_CACHE);
    assert_eq!(auto.kind(), EngineKind::HashLife);

    let cache = auto.cache_bytes();
    let paused = auto.board().unwrap();
    auto.load(&paused).unwrap();
    assert_eq!(auto.kind(), EngineKind::HashLife);
    assert!(auto.cache_bytes() >= cache);

    // Going back keeps the cache too, and only another rule drops it.
    auto.load(&start).unwrap();
    assert!(auto.cache_bytes() >= cache);
    auto.load(&soup(9, 9, 1, "HighLife")).unwrap();
    assert_eq!(auto.cache_bytes(), 0);
}

#[test]
fn a_pause_in_the_middle_of_a_trial_keeps_the_trial_and_its_cache() {
    const SPECS: &[&Spec] = &[&tiles::SPEC, &LOSER];
    let mut auto = Auto::new(SPECS, &own_budget(SMALL_BUDGET));
    auto.load(&lasting_soup()).unwrap();
    advance_until(&mut auto, |auto| auto.cache_bytes() > LARGE_CACHE);
    assert!(auto.is_in_trial());

    let cache = auto.cache_bytes();
    let paused = auto.board().unwrap();
    auto.load(&paused).unwrap();
    assert!(auto.is_in_trial());
    assert!(auto.cache_bytes() >= cache);
    auto.advance(20, &Stop::default()).unwrap();
    assert_eq!(auto.board(), Ok(naive_advance(&paused, 20)));
}

#[test]
fn a_limit_that_a_rival_runs_into_ends_the_run() {
    let mut auto = Auto::new(&[&tiles::SPEC, &LOSER], &PLENTY.into());
    let error = run(&mut auto, &glider(), 1 << 127).unwrap_err();
    assert_eq!(error, BoardError::CoordinateLimit.into());
}
