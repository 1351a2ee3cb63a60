//! Engines that share one budget.

use std::sync::Arc;

use super::*;
use crate::engine::budget::Claim;
use crate::engine::spec::FastEngine;

/// A budget that no other test draws on.
pub fn own_budget(memory: u64) -> Supply {
    Supply {
        threads: 2,
        memory,
        pool_memory: memory,
        system_memory: u64::MAX,
        pool: Arc::default(),
    }
}

fn engines_for_life() -> impl Iterator<Item = &'static Spec> {
    let specs = FAST_ENGINES.iter().copied();
    specs.filter(|spec| (spec.check)(&Rule::default()).is_ok())
}

fn unclaimed(supply: &Supply) -> u64 {
    Claim::new("test", supply).available() as u64
}

#[test]
fn a_small_pattern_takes_little_of_a_large_budget_and_gives_it_back() {
    let supply = own_budget(400 << 20);
    for spec in engines_for_life() {
        let mut engine = SharingEngine::new(spec, &supply);
        run(&mut engine, &gosper_gun(), 3000).unwrap();
        let claimed = supply.memory - unclaimed(&supply);
        assert!(
            (1..4 << 20).contains(&claimed),
            "{} took {claimed}",
            spec.kind
        );
    }
    assert_eq!(unclaimed(&supply), supply.memory);
}

#[test]
fn tiles_give_memory_back_for_a_smaller_board() {
    let supply = own_budget(4 << 20);
    let mut tiles = Tiles::new(supply.clone());
    run(&mut tiles, &soup(1500, 1500, 1, "Life"), 1).unwrap();
    assert!(unclaimed(&supply) < 3 << 20);
    assert_eq!(
        run(&mut tiles, &glider(), 50),
        Ok(naive_advance(&glider(), 50))
    );
    assert!(unclaimed(&supply) > 3 << 20);
}

#[test]
fn an_engine_that_another_crowds_out_says_so_and_goes_on_later() {
    let supply = own_budget(400_000);
    let board = soup(20, 20, 1, "Seeds");
    let expected = run_on(EngineKind::Tiles, PLENTY, &board, 150).unwrap();
    for spec in engines_for_life() {
        let mut other = Claim::new("other", &supply);
        let mut engine = SharingEngine::new(spec, &supply);
        other.resize(if spec.has_cache { 320_000 } else { 370_000 });
        let error = run(&mut engine, &board, 150).unwrap_err();
        assert!(error.to_string().contains("other work holds"), "{error}");

        drop(other);
        let rest = 150 - engine.generation();
        engine.advance(rest, &Stop::default()).unwrap();
        assert_eq!(engine.board().unwrap(), expected, "{}", spec.kind);
    }
}

#[test]
fn the_range_engine_waits_for_memory_too_and_gives_it_back() {
    let supply = own_budget(4 << 20);
    let board = soup(40, 40, 1, "Bosco's Rule");
    let mut engine = SharingEngine::new(&range::SPEC, &supply);
    engine.load(&board).unwrap();
    let mut other = Claim::new("other", &supply);
    other.resize(4 << 20);
    let error = engine.advance(3, &Stop::default()).unwrap_err();
    assert!(error.to_string().contains("other work holds"), "{error}");

    drop(other);
    engine.advance(3, &Stop::default()).unwrap();
    assert_eq!(engine.board(), board.advanced(3));
    drop(engine);
    assert_eq!(unclaimed(&supply), supply.memory);
}

#[test]
fn an_idle_cache_makes_way_for_another_engine_and_stays_right() {
    let supply = own_budget(4 << 20);
    let small = soup(400, 400, 5, "Life");
    let mut idle = SharingEngine::new(&hashlife::SPEC, &supply);
    idle.load(&small).unwrap();
    while idle.cache_bytes() < 3 << 20 {
        idle.advance(64, &Stop::default()).unwrap();
    }

    // These tiles take more than half of the budget.
    let large = soup(1700, 1700, 6, "Life");
    let mut tiles = SharingEngine::new(&tiles::SPEC, &supply);
    assert_eq!(run(&mut tiles, &large, 9), large.advanced(9));
    assert!(idle.cache_bytes() < 2 << 20);

    idle.advance(100, &Stop::default()).unwrap();
    let expected = run_on(EngineKind::Tiles, PLENTY, &small, idle.generation());
    assert_eq!(idle.board(), expected);
}

#[test]
fn engines_on_several_threads_take_turns_with_one_budget() {
    let supply = own_budget(4 << 20);
    std::thread::scope(|scope| {
        for seed in 0..3 {
            let mut engine = SharingEngine::new(&hashlife::SPEC, &supply);
            scope.spawn(move || {
                let board = soup(150, 150, seed, "Life");
                let expected = run_on(EngineKind::Tiles, PLENTY, &board, 4096);
                assert_eq!(run(&mut engine, &board, 4096), expected);
            });
        }
    });
    assert_eq!(unclaimed(&supply), supply.memory);
}

#[test]
fn a_limit_of_the_system_is_not_blamed_on_the_budget() {
    let supply = Supply {
        system_memory: 400_000,
        ..own_budget(1 << 30)
    };
    for spec in engines_for_life() {
        let mut engine = SharingEngine::new(spec, &supply);
        let error = run(&mut engine, &soup(20, 20, 1, "Seeds"), 1 << 20).unwrap_err();
        assert!(
            matches!(error, EngineError::MemoryRefused { .. }),
            "{error}"
        );
    }
}

fn spacefiller() -> Board {
    let entry = crate::library::find("spacefiller").unwrap();
    entry.document().board
}

#[test]
fn auto_succeeds_in_any_budget_that_is_ample_for_hashlife() {
    let expected = run_on(EngineKind::HashLife, PLENTY, &spacefiller(), 1_000_003);
    // Tiles run out at a different moment in each.
    for kibibytes in (140..300).step_by(4) {
        let mut auto = Auto::new(FAST_ENGINES, &own_budget(kibibytes << 10));
        assert_eq!(
            run(&mut auto, &spacefiller(), 1_000_003),
            expected,
            "{kibibytes}"
        );
    }
}

#[test]
fn hashlife_ends_however_little_its_indexes_leave_of_the_budget() {
    let expected = run_on(EngineKind::HashLife, PLENTY, &spacefiller(), 1_000_003).unwrap();
    for kibibytes in (4..100).step_by(4) {
        let resources = with_memory(kibibytes << 10);
        match run_on(EngineKind::HashLife, resources, &spacefiller(), 1_000_003) {
            Ok(board) => assert_eq!(board, expected),
            Err(error) => assert!(error.is_out_of_memory(), "{error}"),
        }
    }
}
