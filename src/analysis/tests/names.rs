//! The names of the file and of the library.

use super::*;
use crate::analysis::identity::names::{listed_names, name_of_board};
use crate::analysis::pieces::cell_rule::CellRule;

#[test]
fn every_listed_apgcode_is_its_own_code_and_has_a_name() {
    let mut codes = HashSet::new();
    let mut renamed = Vec::new();
    for (code, listed) in listed_names().filter(|(code, _)| !code.starts_with("emitter")) {
        assert!(codes.insert(code), "{code} is listed twice");
        let cycle = cycle(&read(code, "B3/S23"));
        assert_eq!(cycle.apgcode.as_deref(), Some(code));
        let name = cycle.name.unwrap();
        if name != listed.name {
            renamed.push(name);
        }
        assert!(cycle.discoverer.is_some() || listed.discoverer.is_none());
    }
    assert!(codes.len() > 800);
    for name in renamed {
        assert_eq!(library::find(name).unwrap().name, name);
    }
}

#[test]
fn a_small_still_life_with_a_name_is_one_object_unless_it_is_made_of_others() {
    for (code, objects) in [
        ("xs8_25ak8", "1 long barge"),
        ("xs10_32qr", "1 block on table"),
        ("xs18_rhe0ehr", "1 dead spark coil"),
        ("xs8_rr", "2 block"),
    ] {
        assert_eq!(tally(&census_of(&read(code, "B3/S23"))), objects);
    }
    assert_eq!(cycle(&read("xs8_rr", "B3/S23")).name, Some("bi-block"));
}

#[test]
fn every_pattern_of_the_library_is_named_in_any_orientation() {
    for entry in library::entries() {
        let board = entry.document().board;
        let turns = Turn::ALL.into_iter().rev();
        let turn = turns
            .filter(|_| !board.rule().grid().is_bounded())
            .find(|&turn| board.rule().is_symmetric(turn));
        let board = turned(&board, turn.unwrap_or(Turn::None));
        let name = name_of_board(&board, &CellRule::new(board.rule())).expect(entry.id);
        assert_eq!((name.name, name.discoverer), (entry.name, entry.discoverer));
    }
}

#[test]
fn a_periodic_pattern_of_the_library_is_named_in_any_phase() {
    for name in ["Sir Robin", "Glider relay", "HighLife bomber", "Flying T"] {
        let later = built_in(name).advanced(3).unwrap();
        assert_eq!(cycle(&later).name, Some(name));
    }
}

#[test]
fn a_circuit_part_keeps_its_name_without_its_signal() {
    let snark = built_in("Snark");
    let later = snark.advanced(400).unwrap();
    let at_rest = later.pattern().cropped(snark.bounds().unwrap());
    let at_rest = snark.with_pattern(at_rest).unwrap();
    assert_eq!(cycle(&at_rest).name, Some("Snark"));
}

#[test]
fn an_object_keeps_its_name_wherever_it_does_what_it_does_in_life() {
    for (rows, rule, name) in [
        (BLOCK, "B36/S23", Some("block")),
        (GLIDER, "B3/S2-i34q", Some("glider")),
        (BLOCK, "345/3/4", Some("block")),
        (BLINKER, "B0123478/S01234678", Some("blinker")),
        // These four cells are a rhombus, and these three a line that flips in another way.
        (BLOCK, "B3/S23H", None),
        (BLINKER, "B3/S1", None),
    ] {
        let board = board(rule, &[(rows, 0, 0)]);
        let found = match identity(&board) {
            Identity::Periodic(cycle) => cycle.name,
            _ => None,
        };
        assert_eq!(found, name, "{rule}");
        let kinds = census_of(&board).kinds;
        assert_eq!(kinds.first().and_then(|kind| kind.name), name, "{rule}");
    }
}
