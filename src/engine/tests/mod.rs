//! Every engine against the naive stepper and against each other.

mod choosing;
mod cycles;
mod memory;
mod ships;

use std::time::Duration;

use fearless_simd::Level;
use proptest::prelude::*;

use super::tiles::Tiles;
use super::*;
use crate::board::{BoardError, Pattern};
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::rule::Rule;
use crate::testing::{
    Cyclic, GRIDS, RULES, naive_advance, picture, rule, seeded, soup, soup_under,
};

const PLENTY: Resources = Resources {
    threads: 2,
    memory: 1 << 30,
};
const FAST_KINDS: [EngineKind; 3] = [EngineKind::Tiles, EngineKind::HashLife, EngineKind::Auto];

fn with_memory(memory: u64) -> Resources {
    Resources { memory, ..PLENTY }
}

fn run(engine: &mut dyn Engine, board: &Board, generations: u128) -> Result<Board, EngineError> {
    engine.load(board)?;
    engine.advance(generations, &Stop::default())?;
    engine.board()
}

fn run_on(
    kind: EngineKind,
    resources: Resources,
    board: &Board,
    generations: u128,
) -> Result<Board, EngineError> {
    run(&mut *new_engine(kind, resources)?, board, generations)
}

fn glider() -> Board {
    picture(".O.\n..O\nOOO", "Life")
}

fn gosper_gun() -> Board {
    let rows = [
        "........................O...........",
        "......................O.O...........",
        "............OO......OO............OO",
        "...........O...O....OO............OO",
        "OO........O.....O...OO..............",
        "OO........O...O.OO....O.O...........",
        "..........O.....O.......O...........",
        "...........O...O....................",
        "............OO......................",
    ];
    picture(&rows.join("\n"), "Life")
}

/// A long-range rule has only some of the grids.
fn on_nearest_grid(text: &str, grid: &str) -> Rule {
    rule(text).with_grid(grid.parse().unwrap())
}

#[test]
fn every_engine_matches_the_naive_stepper_on_the_plane() {
    let mut engines = FAST_KINDS.map(|kind| new_engine(kind, PLENTY).unwrap());
    for (seed, text) in (0..).zip(RULES) {
        let mut board = soup(53, 37, seed, text);
        for engine in &mut engines {
            engine.load(&board).unwrap();
        }
        for generations in [1, 2, 19, 0, 8] {
            board = naive_advance(&board, generations);
            for engine in &mut engines {
                engine.advance(generations, &Stop::default()).unwrap();
                assert_eq!(
                    engine.board().unwrap(),
                    board,
                    "{text} on {}",
                    engine.kind()
                );
            }
        }
    }
}

#[test]
fn a_family_with_no_kernel_runs_on_every_engine_and_grid() {
    let board = soup_under(70, 60, 1, Rule::new(Cyclic));
    let expected = naive_advance(&board, 37);
    for kind in FAST_KINDS {
        let found = run_on(kind, PLENTY, &board, 37).unwrap();
        assert_eq!(found, expected, "{kind}");
    }
    for grid in GRIDS {
        let rule = Rule::new(Cyclic).with_grid(grid.parse().unwrap());
        let board = soup_under(70, 60, 2, rule);
        assert_eq!(
            board.advanced(19).unwrap(),
            naive_advance(&board, 19),
            "{grid}"
        );
    }
}

#[test]
fn tiles_match_the_naive_stepper_on_every_grid() {
    let mut engine = Tiles::new(PLENTY.into());
    for (seed, grid) in (0..).zip(GRIDS) {
        // Each grid takes a third of the rules.
        let rules = RULES.iter().skip(seed as usize % 3).step_by(3);
        for text in rules.chain(&["Life"]) {
            let board = soup_under(70, 60, seed, on_nearest_grid(text, grid));
            assert_eq!(
                run(&mut engine, &board, 19).unwrap(),
                naive_advance(&board, 19),
                "{text}:{grid}"
            );
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_cells() {
    let levels = [
        Some(Level::fallback()),
        Some(Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(Level::Avx2),
        Some(Level::new()),
    ];
    for text in RULES {
        let board = soup(60, 50, 7, text);
        let expected = naive_advance(&board, 11);
        for level in levels.into_iter().flatten() {
            assert_eq!(
                run(&mut Tiles::with_level(PLENTY.into(), level), &board, 11).unwrap(),
                expected,
                "{text} on {level:?}"
            );
        }
    }
}

#[test]
fn a_column_of_tiles_runs_on_from_one_strip_to_the_next() {
    for text in ["Life", "B3/S2-i34q", "/2/3", "WireWorld", "Life:K6,1200*"] {
        let board = soup(6, 1200, 1, text);
        let expected = naive_advance(&board, 9);
        for level in [Level::fallback(), Level::new()] {
            let found = run(&mut Tiles::with_level(PLENTY.into(), level), &board, 9);
            assert_eq!(found.unwrap(), expected, "{text} on {level:?}");
        }
    }
}

#[test]
fn the_kernels_of_the_suffixes_follow_every_mix_of_states() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand::rngs::StdRng::seed_from_u64(1);
    for text in ["B234/S23Super", "B23/S2HSuper", "B23/S234Investigator"] {
        let rule = rule(text);
        for _ in 0..30 {
            // A few states at a time, so that parents often agree.
            let mut states = vec![0];
            states.resize_with(5, || random.random_range(0..rule.states()) as u8);
            let places = (0..400).map(|at| Point::new(at % 20, at / 20));
            let cells = places.map(|place| (place, states[random.random_range(0..5)]));
            let board = Board::from_cells(cells, rule.clone()).unwrap();
            let found = run(&mut Tiles::new(PLENTY.into()), &board, 2).unwrap();
            assert_eq!(found, naive_advance(&board, 2), "{text} {states:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_rule_compiles_to_a_circuit_that_follows_it(
        text in "B0?1?2?3?4?/S0?1?2?3?4?[VH]|B(2-?[aceikn])?3(4-?[qtz]{1,2})?/S1?2-?[aceik]?3(5-?[jr])?|MAP[A-Za-z0-9]{5}A|B1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?"
    ) {
        let board = soup(24, 24, 1, &text);
        prop_assert_eq!(run(&mut Tiles::new(PLENTY.into()), &board, 2).unwrap(), naive_advance(&board, 2));
    }
}

#[test]
fn the_result_does_not_depend_on_engine_or_threads() {
    // Enough tiles for three threads.
    let board = soup(1000, 900, 3, "Life");
    let one_thread = Resources {
        threads: 1,
        ..PLENTY
    };
    let expected = run_on(EngineKind::Tiles, one_thread, &board, 1003).unwrap();
    // A small budget makes HashLife share the work from the start.
    let memory = 16 << 20;
    for kind in FAST_KINDS {
        for threads in [2, 5] {
            let found = run_on(kind, Resources { threads, memory }, &board, 1003).unwrap();
            assert_eq!(found, expected, "{kind} {threads}");
        }
    }
}

#[test]
fn a_glider_wakes_the_tiles_across_each_kind_of_edge() {
    for grid in [
        "T150,110",
        "T150+7,110",
        "K150*,110",
        "K150,110*+1",
        "C150,110",
        "S130",
        "T0,70",
        "P150,110",
    ] {
        let pattern = glider().pattern().translated(Point::new(9, 0));
        let board = Board::new(pattern, rule(&format!("Life:{grid}")), 0).unwrap();
        assert_eq!(
            run(&mut Tiles::new(PLENTY.into()), &board, 1501).unwrap(),
            naive_advance(&board, 1501),
            "{grid}"
        );
    }
}

#[test]
fn a_spaceship_on_tiles_needs_no_more_memory_the_further_it_goes() {
    let later = run_on(EngineKind::Tiles, with_memory(1 << 20), &glider(), 200_000).unwrap();
    assert_eq!(later.bounds(), Some(Rect::new(50_000, 50_000, 3, 3)));
}

#[test]
fn a_settled_board_takes_any_number_of_generations_on_tiles() {
    let blinker = picture("OOO", "Life:T2000000000,2000000000");
    let later = run_on(EngineKind::Tiles, PLENTY, &blinker, (1 << 100) + 1).unwrap();
    assert_eq!(later.bounds(), Some(Rect::new(1, -1, 1, 3)));
}

#[test]
fn the_gosper_gun_is_exact_in_deep_time() {
    for kind in [EngineKind::HashLife, EngineKind::Auto] {
        let population = |generations| {
            run_on(kind, PLENTY, &gosper_gun(), generations)
                .unwrap()
                .population()
                .to_u128()
        };
        assert_eq!(population(1_000_000_000_000), Some(166_666_666_713));
        assert_eq!(
            population(1 << 100),
            Some(211_275_100_038_038_233_582_783_867_604)
        );
    }
}

#[test]
fn hashlife_collects_garbage_in_mid_step_and_stays_right() {
    let board = soup(200, 200, 5, "Life");
    let tight = with_memory(1 << 20);
    assert_eq!(
        run_on(EngineKind::HashLife, tight, &board, 4096),
        run_on(EngineKind::Tiles, PLENTY, &board, 4096)
    );
}

#[test]
fn running_out_of_memory_is_an_error_that_keeps_a_whole_generation() {
    let board = soup(20, 20, 1, "Seeds");
    for kind in FAST_KINDS {
        let mut engine = new_engine(kind, with_memory(400_000)).unwrap();
        let error = run(&mut *engine, &board, 1 << 20).unwrap_err();
        assert!(matches!(error, EngineError::OutOfMemory { .. }), "{kind}");
        let reached = engine.board().unwrap();
        assert!(reached.generation() > 0);
        assert_eq!(
            Ok(reached.clone()),
            run_on(EngineKind::Tiles, PLENTY, &board, reached.generation()),
            "{kind}"
        );
    }
}

#[test]
fn an_interrupted_run_carries_on_to_the_same_board() {
    let board = soup(150, 150, 9, "Life");
    let expected = run_on(EngineKind::Tiles, PLENTY, &board, 3000).unwrap();
    for kind in FAST_KINDS {
        let mut engine = new_engine(kind, PLENTY).unwrap();
        engine.load(&board).unwrap();
        let mut calls = 0;
        while engine.generation() < 3000 {
            let at_once = Stop::default().within(Duration::ZERO);
            engine
                .advance(3000 - engine.generation(), &at_once)
                .unwrap();
            calls += 1;
        }
        assert!(calls > 5, "{kind} ignored its deadline");
        assert_eq!(engine.board().unwrap(), expected, "{kind}");
    }
}

#[test]
fn a_pass_that_was_stopped_goes_on_to_any_target_and_leaves_the_board_whole() {
    let one_thread = Resources {
        threads: 1,
        ..PLENTY
    };
    let at_once = Stop::default().within(Duration::ZERO);
    let board = soup(2500, 1500, 1, "Life");
    let mut engine = Tiles::new(one_thread.into());
    for generations in [8, 3, 17] {
        engine.load(&soup(1500, 2500, 2, "Life")).unwrap();
        engine.advance(8, &at_once).unwrap();
        engine.load(&board).unwrap();
        engine.advance(8, &at_once).unwrap();
        assert_eq!(engine.board().unwrap(), board);
        while engine.generation() < generations {
            let left = generations - engine.generation();
            engine.advance(left, &at_once).unwrap();
        }
        let expected = run_on(EngineKind::Tiles, PLENTY, &board, generations);
        assert_eq!(engine.board(), expected);
    }
}

#[test]
fn passing_a_limit_is_an_error() {
    let offset = Point::new(COORDINATE_LIMIT - 10, 0);
    let pattern = glider().pattern().translated(offset);
    let at_edge = glider().with_pattern(pattern).unwrap();
    let late = Board::new(Pattern::default(), Rule::default(), u128::MAX - 1).unwrap();
    for kind in FAST_KINDS {
        assert_eq!(
            run_on(kind, PLENTY, &at_edge, 100),
            Err(BoardError::CoordinateLimit.into())
        );
        assert_eq!(
            run_on(kind, PLENTY, &late, 2),
            Err(EngineError::GenerationLimit)
        );
    }
    assert_eq!(
        glider().advanced(u128::MAX),
        Err(BoardError::CoordinateLimit.into())
    );
}

#[test]
fn hashlife_refuses_a_bounded_grid_and_tiles_an_enormous_pattern() {
    let torus = run_on(
        EngineKind::HashLife,
        PLENTY,
        &picture("OOO", "Life:T8,8"),
        1,
    );
    assert!(torus.unwrap_err().to_string().contains("infinite plane"));
    let enormous = glider()
        .with_pattern(Pattern::filled(Rect::centered(1 << 30, 1 << 30)))
        .unwrap();
    assert!(matches!(
        run_on(EngineKind::Tiles, PLENTY, &enormous, 1),
        Err(EngineError::OutOfMemory { .. })
    ));
    assert_eq!(
        enormous.advanced(1).unwrap().population().to_u128(),
        Some(4 + 4 * ((1 << 30) - 2))
    );
}

#[test]
fn each_engine_says_what_it_can_run() {
    let torus = rule("Life:T8,8");
    for kind in [EngineKind::Auto, EngineKind::Cells, EngineKind::Tiles] {
        assert_eq!(check(kind, &torus), Ok(()));
    }
    assert!(check(EngineKind::HashLife, &torus).is_err());
    assert_eq!(check(EngineKind::HashLife, &Rule::default()), Ok(()));
}
