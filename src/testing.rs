//! What the unit tests share, above all a stepper that is too simple to be wrong.

use std::collections::{HashMap, HashSet};

use proptest::test_runner::{Config, RngSeed};

use crate::board::{Board, Family, NEIGHBOR_OFFSETS, Pattern, Point, Rule, Soup, Table};

/// A property test that runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// A random board around the origin, with cells in every state that the rule has.
pub fn soup(width: u32, height: u32, seed: u64, text: &str) -> Board {
    let rule = rule(text);
    let noise = Soup { width, height, seed, density: 0.45, ..Soup::default() }.pattern().unwrap();
    let cells = noise.cropped(rule.grid().rect()).cells().into_iter().zip(0_u16..=u16::MAX);
    let state = |nth: u16| if nth.is_multiple_of(5) { (1 + nth / 5 % (rule.states() - 1)) as u8 } else { 1 };
    let pattern = Pattern::from_cells(cells.map(|((at, _), nth)| (at, state(nth))));
    Board::new(if rule.states() == 2 { noise.cropped(rule.grid().rect()) } else { pattern }, rule, 0).unwrap()
}

pub fn naive_advance(board: &Board, generations: u128) -> Board {
    let (rule, end) = (board.rule(), board.generation() + generations);
    let mut cells: HashMap<Point, u8> = board.pattern().cells().into_iter().collect();
    for generation in board.generation()..end {
        let around = |at: Point| NEIGHBOR_OFFSETS.map(|offset| rule.grid().resolve(at + offset));
        let reached: HashSet<Point> =
            cells.keys().flat_map(|&at| around(at).into_iter().flatten().chain([at])).collect();
        let state = |at: Option<Point>| at.and_then(|at| cells.get(&at).copied()).unwrap_or(0);
        let next = |at: Point| {
            let bits =
                |is: &dyn Fn(u8) -> bool| around(at).iter().fold(0, |bits, &at| bits << 1 | u8::from(is(state(at))));
            let walls = Table::index(false, bits(&|state| state == Family::WALL)) & rule.neighborhood().mask();
            rule.next_state(state(Some(at)), bits(&|state| rule.is_alive(state)), walls != 0, generation)
        };
        cells = reached.into_iter().map(|at| (at, next(at))).filter(|&(_, state)| state != 0).collect();
    }
    Board::new(Pattern::from_cells(cells), rule.clone(), end).unwrap()
}
