//! Margolus, partitioned, triangular, Gaussian and alternating rules, each against a stepper that is
//! written from its definition.

use std::collections::HashMap;

use proptest::prelude::*;

use super::Rule;
use crate::board::{Board, Pattern};
use crate::geometry::{Point, Rect};
use crate::testing::{rule, seeded, soup};

/// The cells after a step in which each becomes what `next` says. They have their places on the plane.
fn stepped(board: &Board, next: impl Fn(Point) -> u8) -> Pattern {
    let near = board
        .bounds()
        .map_or(Rect::new(0, 0, 0, 0), |it| it.grown(6));
    Pattern::from_cells(near.points().map(|cell| (cell, next(cell))))
}

fn assert_steps(start: &Board, step: impl Fn(&Board) -> Pattern) {
    let mut board = start.clone();
    for generation in 1..6 {
        board = Board::new(step(&board), board.rule().clone(), generation).unwrap();
        assert_eq!(
            start.advanced(generation).unwrap(),
            board,
            "{}",
            start.rule()
        );
    }
}

fn spelled(numbers: &[u8]) -> String {
    Vec::from_iter(numbers.iter().map(u8::to_string)).join(",")
}

/// Sixteen numbers that are all different, of which the first is 0.
fn permutation() -> impl Strategy<Value = Vec<u8>> {
    Just(Vec::from_iter(1..16))
        .prop_shuffle()
        .prop_map(|rest| [vec![0], rest].concat())
}

fn moved_soup(text: &str, x: i128, y: i128) -> Board {
    soup(14, 11, 1, text).translated(Point::new(x, y)).unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn margolus_rules_replace_blocks_wherever_the_cells_lie(table in permutation(), x in -40..40_i128, y in -40..40_i128) {
        assert_steps(&moved_soup(&format!("MS,D{}", spelled(&table)), x, y), |board| {
            let shift = (board.generation() % 2) as i128;
            let mut cells = HashMap::new();
            for corner in board.bounds().unwrap().grown(2).points().filter(|at| (at.x + shift) % 2 == 0 && (at.y + shift) % 2 == 0) {
                let block = Vec::from_iter(Rect::new(corner.x, corner.y, 2, 2).points().enumerate());
                let value: u8 = block.iter().map(|&(bit, at)| board.state(at) << bit).sum();
                cells.extend(block.iter().map(|&(bit, at)| (at, table[usize::from(value)] >> bit & 1)));
            }
            Pattern::from_cells(cells)
        });
    }

    #[test]
    fn partitioned_rules_replace_the_particles_that_arrive(table in permutation()) {
        assert_steps(&moved_soup(&format!("2pca4,{}", spelled(&table)), 3, 0), |board| stepped(board, |cell| {
            let sources = [(0, 1, 4), (-1, 0, 8), (0, -1, 1), (1, 0, 2)].into_iter().enumerate();
            let arrived = sources.map(|(bit, (x, y, particle))| usize::from(board.state(cell + Point::new(x, y)) & particle != 0) << bit);
            table[arrived.sum::<usize>()]
        }));
    }

    #[test]
    fn a_reversible_rule_runs_back_past_its_start(table in permutation(), back in 1..40_u128, start in 0..3_u128) {
        let list = spelled(&table);
        for text in [format!("M{list}"), format!("M{list}:T14,10"), format!("2PCA4,{list}:T9,7"), format!("M{list}|BBM"), "Critters".to_owned()] {
            let board = soup(8, 6, 2, &text).with_generation(start);
            let again = board.rewound(back).unwrap().advanced(back).unwrap();
            prop_assert_eq!(again.pattern(), board.pattern(), "{}", text);
        }
    }
}

#[test]
fn triangles_count_the_neighbours_that_their_suffix_names() {
    let edges = [(-1, 0), (1, 0), (0, 1)].as_slice();
    let opposite = [(0, -1), (-2, 1), (2, 1)].as_slice();
    let outer = [(-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1)].as_slice();
    for (suffix, offsets) in [
        ("L", [edges, opposite, outer].concat()),
        ("LE", edges.to_vec()),
        ("LV", [opposite, outer].concat()),
        ("LI", [edges, opposite].concat()),
        ("LO", outer.to_vec()),
        ("LB", [edges, outer].concat()),
        ("LR", opposite.to_vec()),
    ] {
        assert_steps(&moved_soup(&format!("b2s13{suffix}"), 1, 0), |board| {
            stepped(board, |cell| {
                let way_up = if (cell.x + cell.y) % 2 == 0 { -1 } else { 1 };
                let states = offsets
                    .iter()
                    .map(|&(x, y)| board.state(cell + Point::new(x, way_up * y)));
                matches!((board.state(cell), states.sum::<u8>()), (0, 2) | (1, 1 | 3)).into()
            })
        });
    }
}

#[test]
fn gaussian_weights_fall_off_along_each_axis() {
    for (range, middle) in [(1, 0), (2, 1), (3, 0), (5, 1)] {
        let all = (range + 1_i128).pow(4);
        let (birth, survival) = (all / 4..=all / 2, all / 5..=all / 2);
        let text = format!(
            "R{range},C0,M{middle},S{}..{},B{}..{},NG",
            all / 5,
            all / 2,
            all / 4,
            all / 2
        );
        assert_steps(&moved_soup(&text, 0, 0), |board| {
            stepped(board, |cell| {
                let weighed = |at: Point| {
                    (range + 1 - at.x.abs())
                        * (range + 1 - at.y.abs())
                        * i128::from(board.state(cell + at))
                };
                let sum: i128 = Rect::new(0, 0, 1, 1)
                    .grown(range)
                    .points()
                    .map(weighed)
                    .sum();
                u8::from(if board.state(cell) == 1 {
                    survival.contains(&(sum + middle))
                } else {
                    birth.contains(&sum)
                })
            })
        });
    }
}

#[test]
fn two_rules_take_turns_and_the_first_begins() {
    for pair in [
        ["B36/S23", "B2/S"],
        ["345/2/4", "23/3/4"],
        ["LifeHistory", "B36/S23History"],
        ["B45/S34L", "B3/S23L"],
        ["R2,C3,S5-9,B6-8", "R2,C3,S2-7,B5"],
        ["R1,C3,S2-3,B3", "R1,C3,S2,B2"],
    ] {
        assert_steps(&moved_soup(&pair.join("|"), 0, 0), |board| {
            let now = rule(pair[(board.generation() % 2) as usize]);
            let alone = Board::new(board.pattern().clone(), now, 0).unwrap();
            alone.advanced(1).unwrap().pattern().clone()
        });
    }
    assert_eq!(
        rule("Life|HighLifeHistory").to_string(),
        "B3/S23|B36/S23History"
    );
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn near_misses_of_these_notations_are_refused_or_read_back_the_same(
        text in prop_oneof![
            "(M|MS,D|2PCA4,)(0|15)([,;](1[0-6]|[0-9]?)){14,16}(:[PTK][0-9]{1,2})?",
            "[BSG]?[0-9XYZ]{0,3}/?[BSC]?[0-9XYZ]{0,3}(/[CG]?[0-9]{0,3})?L[EVIOBR]?",
            "(B[0-3]/S[0-8]{0,2}[HL]?(History)?|/2/[34]|BBM|JvN29|WireWorld|R2,C0,S3,B[0-4],N[MG]|alternlife)?\\|(B[0-3]/S2[HL]?(History)?|/2/3|Tron|JvN29|R2,C0,S2,B3,N[MG])?",
            "R[0-9]{1,2},C[0-3],(M[01],)?S[0-9]{1,2}(-[0-9]{1,3})?(,[0-9]{1,2})?,B[0-9]{1,2},NG",
        ]
    ) {
        if let Ok(parsed) = text.parse::<Rule>() {
            prop_assert_eq!(rule(&parsed.to_string()), parsed);
        }
    }
}
