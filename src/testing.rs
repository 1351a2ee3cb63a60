//! What the unit tests share, above all a stepper that is too simple to be wrong.

use std::collections::{HashMap, HashSet};

use proptest::test_runner::{Config, RngSeed};

use crate::board::{Board, Family, NEIGHBOR_OFFSETS, Pattern, Point, Rule, Soup, Table};

/// A property test that runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// A random board around the origin, with cells in every state that the rule has.
pub fn soup(width: u32, height: u32, seed: u64, text: &str) -> Board {
    let rule = rule(text);
    let noise = Soup {
        width,
        height,
        seed,
        density: 0.45,
        ..Soup::default()
    }
    .pattern()
    .unwrap();
    let cells = noise
        .cropped(rule.grid().rect())
        .cells()
        .into_iter()
        .zip(0_u16..=u16::MAX);
    let state = |nth: u16| {
        if nth.is_multiple_of(5) {
            (1 + nth / 5 % (rule.states() - 1)) as u8
        } else {
            1
        }
    };
    let pattern = Pattern::from_cells(cells.map(|((at, _), nth)| (at, state(nth))));
    Board::new(
        if rule.states() == 2 {
            noise.cropped(rule.grid().rect())
        } else {
            pattern
        },
        rule,
        0,
    )
    .unwrap()
}

pub fn naive_advance(board: &Board, generations: u128) -> Board {
    let (rule, end) = (board.rule(), board.generation() + generations);
    let mut cells: HashMap<Point, u8> = board.pattern().cells().into_iter().collect();
    for generation in board.generation()..end {
        let around = |at: Point| NEIGHBOR_OFFSETS.map(|offset| rule.grid().resolve(at + offset));
        let reached: HashSet<Point> = cells
            .keys()
            .flat_map(|&at| around(at).into_iter().flatten().chain([at]))
            .collect();
        let state = |at: Option<Point>| at.and_then(|at| cells.get(&at).copied()).unwrap_or(0);
        let next = |at: Point| {
            let bits = |is: &dyn Fn(u8) -> bool| {
                around(at)
                    .iter()
                    .fold(0, |bits, &at| bits << 1 | u8::from(is(state(at))))
            };
            let walls = Table::index(false, bits(&|state| state == Family::WALL))
                & rule.neighborhood().mask();
            rule.next_state(
                state(Some(at)),
                bits(&|state| rule.is_alive(state)),
                walls != 0,
                generation,
            )
        };
        cells = reached
            .into_iter()
            .map(|at| (at, next(at)))
            .filter(|&(_, state)| state != 0)
            .collect();
    }
    Board::new(Pattern::from_cells(cells), rule.clone(), end).unwrap()
}

/// A board drawn with `O` for a live cell, with its corner at the origin.
pub fn picture(rows: &str, text: &str) -> Board {
    let row = |(y, row): (i128, &str)| -> Vec<Point> {
        row.match_indices('O')
            .map(|(x, _)| Point::new(x as i128, y))
            .collect()
    };
    Board::new(
        Pattern::from_points((0..).zip(rows.lines()).flat_map(row)),
        rule(text),
        0,
    )
    .unwrap()
}

/// A rule of every family.
pub const RULES: [&str; 16] = [
    "B3/S23",
    "B3678/S34678",
    "B1357/S1357",
    "B03/S23",
    "B0123478/S01234678",
    "B13/S012V",
    "B01/S2V",
    "B245/S3H",
    "B3/S2-i34q",
    "MAPAQ7cMfWtRk0yq+VbN3XhJp8dLuE2aZo4GiS9wT/lxCnFv6HmBjKr1eYsPgU5DOzI7Q3bWc0RkMfVt8yNaXhJpA",
    "W30",
    "/2/3",
    "345/2/4",
    "23/3/256",
    "LifeHistory",
    "B2/S34HHistory",
];

/// A grid of every kind, in sizes that do and do not fit words and tiles.
pub const GRIDS: [&str; 16] = [
    "P3,3", "P65,49", "P0,20", "T1,5", "T2,2", "T64,48", "T67,53", "T50+7,33", "T33,50-7", "T17,0",
    "K50*,31", "K5,4*+1", "C49,33", "C3,5", "S51", "S2",
];
