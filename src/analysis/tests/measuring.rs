//! Lanes, circuits, parts and sweeps.

use super::*;
use crate::analysis::tally;
use crate::board::Document;
use crate::library::Category;

fn built_in(name: &str) -> Board {
    Document::built_in(name).unwrap().board
}

fn measured(board: &Board) -> Measurement {
    board.measure().unwrap().unwrap()
}

#[test]
fn a_ship_keeps_its_lane_and_color_through_every_phase_and_rotation() {
    // The Life Lexicon's phase, with its leading cell on the origin.
    let white = board("B3/S23", &[("ooo ..o .o.", -2, 0)]);
    assert_eq!(
        measured(&white).to_string(),
        "glider heading north-east, lane 0, white"
    );
    let black = white.translated(Point::new(1, 0)).unwrap();
    assert_eq!(
        measured(&black).to_string(),
        "glider heading north-east, lane 1, black"
    );
    for ship in [black, life(LWSS), built_in("loafer")] {
        let flight = &measured(&ship).ships[0];
        for turn in [Turn::None, Turn::Clockwise, Turn::Half, Turn::Anticlockwise] {
            for age in 0..9 {
                let later = &measured(&ship.advanced(age).unwrap().turned(turn).unwrap()).ships[0];
                assert_eq!(
                    (later.lane(), later.color()),
                    (flight.lane(), flight.color())
                );
            }
        }
    }
}

#[test]
fn two_ships_are_so_many_lanes_and_generations_apart() {
    for ship in [life(GLIDER), life(LWSS)] {
        for lag in 28..36 {
            let ahead = ship.advanced(lag).unwrap();
            let words = measured(&ship.union(&ahead).unwrap()).to_string();
            assert_eq!(words, format!("same lane, {lag} generations behind"));
        }
    }
    for (other, x, y, words) in [
        (
            GLIDER,
            -16,
            -4,
            "12 lanes to the right, 40 generations behind",
        ),
        (".o. o.. ooo", 30, 0, "crossing at 90°, 2 generations apart"),
        ("ooo o.. .o.", 30, 30, "head-on, 2 lanes to the left"),
    ] {
        assert_eq!(
            measured(&board("B3/S23", &[(GLIDER, 0, 0), (other, x, y)])).to_string(),
            words
        );
    }
    assert_eq!(life(BLOCK).measure().unwrap(), None);
    assert_eq!(life(R_PENTOMINO).measure().unwrap(), None);
}

#[test]
fn the_librarys_parts_measure_as_their_files_say() {
    let mut checked = 0;
    for entry in library::entries()
        .iter()
        .filter(|entry| entry.category == Category::Part)
    {
        let stated = entry.behavior.unwrap();
        for rule_text in ["B3/S23", "LifeHistory"] {
            let board = entry.document().board.with_rule(rule(rule_text)).unwrap();
            if let Some((_, time)) = stated.split_once("repeat time ") {
                let circuit = measured(&board).circuit.unwrap();
                assert_eq!(circuit.repeat_time, time.parse().ok(), "{}", entry.id);
                let angle = circuit.reflection.unwrap().angle;
                assert!(
                    stated.starts_with(&format!("turns {angle}°")),
                    "{}",
                    entry.id
                );
                checked += 1;
            } else if let Some((_, time)) = stated.split_once(" in ") {
                let circuit = measured(&board).circuit.unwrap();
                assert_eq!(circuit.herschel_after, time.parse().ok(), "{}", entry.id);
                assert!(circuit.repeat_time.is_some(), "{}", entry.id);
                checked += 1;
            }
            println!(
                "{}: {:?}",
                entry.id,
                board.measure().unwrap().map(|it| it.to_string())
            );
        }
    }
    assert!(checked >= 16);
    assert_eq!(
        measured(&built_in("snark")).circuit.unwrap().keeps_color,
        Some(true)
    );
    assert_eq!(
        measured(&built_in("p8-bouncer"))
            .circuit
            .unwrap()
            .keeps_color,
        Some(false)
    );
}

#[test]
fn each_part_is_found_in_its_own_file_and_a_loop_has_four_snarks() {
    for entry in library::entries()
        .iter()
        .filter(|entry| entry.category == Category::Part)
    {
        let parts = entry
            .document()
            .board
            .turned(Turn::Clockwise)
            .unwrap()
            .parts()
            .unwrap();
        assert!(
            parts.iter().any(|part| part.name == entry.name),
            "{}",
            entry.id
        );
    }
    let parts = built_in("snark-loop")
        .with_rule(rule("LifeHistory"))
        .unwrap()
        .parts()
        .unwrap();
    assert_eq!(
        (parts.len(), parts[0].name, parts[0].matches.len()),
        (1, "Snark", 4)
    );
}

/// The objects that a board leaves, without their places.
fn leavings(board: &Board) -> String {
    tally(board.census(20_000).unwrap().kinds())
}

#[test]
fn a_sweep_finds_all_that_trying_every_place_and_phase_finds() {
    for (ship, target) in [(GLIDER, BLOCK), (GLIDER, BLINKER), (LWSS, TOAD)] {
        let (ship, target) = (life(ship), life(target));
        let heading = measured(&ship).ships[0].displacement;
        let collisions = target.sweep(&ship).unwrap();
        let mut swept = HashSet::new();
        for collision in &collisions {
            let start = target.union(&collision.ship).unwrap();
            assert_eq!(leavings(&start), tally(collision.result.kinds()));
            swept.insert(leavings(&start));
        }
        let mut tried = HashSet::new();
        for offset in Rect::centered(24, 24).points() {
            for phase in 0..4 {
                let far = offset - Point::new(20 * heading.x, 20 * heading.y);
                let start = target
                    .union(&ship.advanced(phase).unwrap().translated(far).unwrap())
                    .unwrap();
                if start.census(0).unwrap().settled_at().is_none() {
                    tried.insert(leavings(&start));
                }
            }
        }
        assert_eq!(swept, tried);
        assert!(collisions.is_sorted_by_key(|collision| collision.result.places().len()));
    }
}

#[test]
fn a_moving_target_is_met_at_every_timing() {
    let from_the_side = board("B3/S23", &[(".o. o.. ooo", 40, 0)]);
    let collisions = from_the_side.sweep(&life(GLIDER)).unwrap();
    let results: HashSet<String> = collisions
        .iter()
        .map(|it| tally(it.result.kinds()))
        .collect();
    for expected in [
        "",
        "1 block",
        "1 eater 1",
        "1 pond",
        "1 glider",
        "4 beehive",
    ] {
        assert!(results.contains(expected), "{expected}: {results:?}");
    }
}

#[test]
fn a_sweep_says_what_it_lacks() {
    for (target, ship, cause) in [
        (life(BLOCK), life(BLOCK), "only a spaceship"),
        (Board::default(), life(GLIDER), "nothing for the spaceship"),
        (life(R_PENTOMINO), life(GLIDER), "do not repeat"),
        (
            board("B3/S23", &[(BLOCK, 0, 0), (BLOCK, 1 << 100, 0)]),
            life(GLIDER),
            "100,000",
        ),
    ] {
        let message = target.sweep(&ship).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
