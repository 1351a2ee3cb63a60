//! Both kinds of leaf against the naive stepper, with little memory and several threads.

use super::*;
use crate::engine::Resources;
use crate::rule::{Family, Shade, Surroundings};
use crate::testing::{naive_advance, soup, soup_under};

/// A table in which every neighbour matters, and states are copied, mixed and killed.
fn tangle(states: u16) -> Rule {
    let live: Vec<String> = (1..states).map(|state| state.to_string()).collect();
    let live = live.join(",");
    let mut text =
        format!("@RULE Tangle\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n");
    for name in ["own", "first", "second"] {
        text += &format!("var {name}={{{live}}}\n");
    }
    for place in 0..8 {
        text += &format!("var any{place}={{0,{live}}}\n");
    }
    for place in 0..8 {
        let mut around: Vec<String> = (0..8).map(|place| format!("any{place}")).collect();
        around[place] = "first".into();
        around[(place + 1) % 8] = "0".into();
        around[(place + 3) % 8] = "second".into();
        let (from, to) = [("0", "first"), ("own", "0"), ("own", "second")][place % 3];
        text += &format!("{from},{},{to}\n", around.join(","));
    }
    Rule::from_rule_file(&text).unwrap()
}

fn advanced(board: &Board, generations: u128, threads: usize, memory: u64) -> HashLife {
    let mut engine = HashLife::new(Resources { threads, memory }.into());
    engine.load(board).unwrap();
    engine.advance(generations, &Stop::default()).unwrap();
    engine
}

#[test]
fn tables_of_any_number_of_states_match_the_naive_stepper() {
    for states in [3, 4, 5, 16, 17, 129, 256] {
        let mut board = soup_under(45, 36, states.into(), tangle(states));
        let mut engine = advanced(&board, 0, 2, 1 << 30);
        assert_eq!(engine.board().unwrap(), board, "{states} states");
        for generations in [1, 2, 4, 9] {
            let earlier = board;
            board = naive_advance(&earlier, generations);
            assert_ne!(board.pattern(), earlier.pattern());
            engine.advance(generations, &Stop::default()).unwrap();
            assert_eq!(engine.board().unwrap(), board, "{states} states");
        }
    }
}

#[test]
fn tables_stay_right_through_collections_on_several_threads() {
    const MEMORY: u64 = 512 << 10;
    for states in [3, 256] {
        let board = soup_under(90, 90, 1, tangle(states));
        let expected = naive_advance(&board, 32);
        let unlimited = advanced(&board, 32, 1, 1 << 30).cache_bytes();
        assert!(unlimited > MEMORY, "{unlimited} bytes need no collection");
        for threads in [1, 2] {
            let found = advanced(&board, 32, threads, MEMORY).board().unwrap();
            assert_eq!(found, expected, "{states} states, {threads} threads");
        }
    }
}

#[test]
fn a_table_that_outgrows_the_memory_keeps_a_whole_generation() {
    // Any pair of cells gives birth, so the pattern fills its light cone.
    let text = "@RULE Pairs\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n\
                0,1,1,0,0,0,0,0,0,1\n1,1,0,0,0,0,0,0,0,2\n1,0,0,0,0,0,0,0,0,0\n2,2,0,0,0,0,0,0,0,0";
    let board = soup_under(70, 70, 1, Rule::from_rule_file(text).unwrap());
    let mut engine = advanced(&board, 0, 2, 150 << 10);
    let error = engine.advance(1 << 20, &Stop::default()).unwrap_err();
    assert!(matches!(error, EngineError::OutOfMemory { .. }), "{error}");
    let mut unlimited = advanced(&board, engine.generation(), 1, 1 << 30);
    assert!(engine.generation() > 0);
    assert_eq!(engine.board(), unlimited.board());
}

#[test]
fn an_interrupted_table_carries_on_to_the_same_board() {
    let board = soup(40, 40, 1, "WireWorld");
    let mut engine = advanced(&board, 0, 2, 1 << 30);
    let mut calls = 0;
    while engine.generation() < 64 {
        let at_once = Stop::default().within(Duration::ZERO);
        engine.advance(64 - engine.generation(), &at_once).unwrap();
        calls += 1;
    }
    assert!(calls > 5, "the deadline was ignored");
    assert_eq!(engine.board().unwrap(), naive_advance(&board, 64));
}

/// Which long piece of upkeep the engine has paused in, if any.
fn paused_in(engine: &HashLife) -> Option<&'static str> {
    match engine.collection {
        Some(Collection::Marking(_)) => Some("marking"),
        Some(Collection::Sliding(_)) => Some("sliding"),
        None if engine.store.as_ref()?.nodes.is_indexed() => None,
        None => Some("indexing"),
    }
}

#[test]
fn upkeep_pauses_and_the_board_can_be_read_or_replaced_meanwhile() {
    const MEMORY: u64 = 4 << 20;
    let board = soup_under(150, 150, 1, tangle(3));
    let mut unlimited = advanced(&board, 0, 1, 1 << 30);
    let mut expected = |generation| {
        unlimited.load(&board).unwrap();
        unlimited.advance(generation, &Stop::default()).unwrap();
        unlimited.board().unwrap()
    };
    let at_once = Stop::default().within(Duration::ZERO);
    for stage in ["marking", "sliding", "indexing"] {
        for reloads in [false, true] {
            let mut engine = advanced(&board, 0, 1, MEMORY);
            while paused_in(&engine) != Some(stage) {
                assert!(engine.generation() < 256, "it never paused in {stage}");
                engine.advance(64, &at_once).unwrap();
            }
            let reached = expected(engine.generation());
            if reloads {
                engine.load(&reached).unwrap();
            }
            assert_eq!(engine.board().unwrap(), reached, "{stage}");
            let target = engine.generation() + 64;
            while engine.generation() < target {
                let left = target - engine.generation();
                engine.advance(left, &at_once).unwrap();
            }
            assert_eq!(engine.board().unwrap(), expected(target), "{stage}");
        }
    }
}

/// A family with no kernel, whose cells move east in even generations and south in odd ones.
struct Stairs;

impl Family for Stairs {
    fn notation(&self) -> &str {
        "Stairs"
    }

    fn states(&self) -> u16 {
        3
    }

    fn state_name(&self, _state: u8) -> &str {
        "coloured"
    }

    fn shade(&self, _state: u8) -> Shade {
        Shade::Live
    }

    fn alternates(&self) -> bool {
        true
    }

    fn next_state(&self, _state: u8, around: Surroundings, generation: u128) -> u8 {
        let [_, north, _, west, ..] = around.states;
        if generation.is_multiple_of(2) {
            west
        } else {
            north
        }
    }
}

#[test]
fn small_leaves_follow_a_rule_that_alternates() {
    let mut board = soup_under(20, 20, 1, Rule::new(Stairs));
    let mut engine = advanced(&board, 0, 1, 1 << 30);
    for generations in [1, 2, 8, 3, 16] {
        board = naive_advance(&board, generations);
        engine.advance(generations, &Stop::default()).unwrap();
        assert_eq!(engine.board().unwrap(), board);
    }
}
