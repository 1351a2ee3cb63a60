//! What the unit tests share, above all a stepper that is too simple to be wrong.

use std::collections::{HashMap, HashSet};
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};

use crate::board::{Board, Pattern, Soup};
use crate::engine::Stop;
use crate::geometry::{NEIGHBOR_OFFSETS, Point};
use crate::rule::{Family, Rule, Shade, Surroundings};
use crate::slices::run_slice;

/// A property test that runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Does `work` with a stop that is always due, and gives its result and how often it paused.
pub fn with_every_pause<W: Future + Send>(work: W) -> (W::Output, u64) {
    let stop = Stop::default().within(Duration::ZERO);
    let mut work = pin!(work);
    let mut pauses = 0;
    loop {
        match run_slice(work.as_mut(), &stop) {
            Poll::Ready(result) => return (result, pauses),
            Poll::Pending => pauses += 1,
        }
    }
}

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// A random board around the origin, with cells in every state that the rule has.
pub fn soup(width: u32, height: u32, seed: u64, text: &str) -> Board {
    soup_under(width, height, seed, rule(text))
}

pub fn soup_under(width: u32, height: u32, seed: u64, rule: Rule) -> Board {
    let recipe = Soup {
        width,
        height,
        seed,
        density: 0.45,
        ..Soup::default()
    };
    let noise = recipe.pattern().unwrap().cropped(rule.grid().rect());
    if rule.states() == 2 {
        return Board::new(noise, rule, 0).unwrap();
    }
    // Every fifth cell takes the next of the rule's states.
    let mut cells = noise.cells();
    let mut states = (1..rule.states()).cycle();
    for (_, state) in cells.iter_mut().step_by(5) {
        *state = states.next().unwrap() as u8;
    }
    Board::from_cells(cells, rule).unwrap()
}

pub fn naive_advance(board: &Board, generations: u128) -> Board {
    let end = board.generation() + generations;
    let mut cells: HashMap<Point, u8> = board.pattern().cells().into_iter().collect();
    for generation in board.generation()..end {
        cells = naive_step(&cells, board.rule(), generation);
    }
    Board::new(Pattern::from_cells(cells), board.rule().clone(), end).unwrap()
}

fn naive_step(cells: &HashMap<Point, u8>, rule: &Rule, generation: u128) -> HashMap<Point, u8> {
    let neighbors = |at: Point| NEIGHBOR_OFFSETS.map(|offset| rule.grid().resolve(at + offset));
    let state = |at: Point| cells.get(&at).copied().unwrap_or(0);

    let mut reached = HashSet::new();
    for &at in cells.keys() {
        reached.insert(at);
        reached.extend(neighbors(at).into_iter().flatten());
    }
    let mut next = HashMap::new();
    for at in reached {
        let states = neighbors(at).map(|neighbor| neighbor.map_or(0, state));
        let around = Surroundings::new(states, |state| rule.is_alive(state));
        let around = around.at(at - rule.lattice_origin());
        next.insert(at, rule.next_state(state(at), around, generation));
    }
    next.retain(|_, state| *state != 0);
    next
}

/// A board drawn with `O` for a live cell, with its corner at the origin.
pub fn picture(rows: &str, text: &str) -> Board {
    let mut points = Vec::new();
    for (y, row) in (0..).zip(rows.lines()) {
        for (x, _) in row.match_indices('O') {
            points.push(Point::new(x as i128, y));
        }
    }
    Board::new(Pattern::from_points(points), rule(text), 0).unwrap()
}

/// A tail, a head and two cells of wire in a row, under the built-in WireWorld.
#[cfg(feature = "app")]
pub fn wire_with_electron() -> Board {
    let points = (0..).map(|x| Point::new(x, 0));
    let cells = Pattern::from_cells(points.zip([2, 1, 3, 3]));
    Board::new(cells, rule("WireWorld"), 0).unwrap()
}

/// A family that answers only what every family must, to show that nothing more is needed.
///
/// An empty cell is born with two live neighbours, one of them to its west, and lives for one
/// generation. From then on it goes to the next state whenever a neighbour is in that.
pub struct Cyclic;

impl Family for Cyclic {
    fn notation(&self) -> &str {
        "Cyclic"
    }

    fn states(&self) -> u16 {
        5
    }

    fn state_name(&self, _state: u8) -> &str {
        "coloured"
    }

    fn shade(&self, _state: u8) -> Shade {
        Shade::Live
    }

    fn next_state(&self, state: u8, around: Surroundings, _generation: u128) -> u8 {
        let next = (state + 1) % 5;
        let west = around.states[3];
        match state {
            0 => u8::from(around.alive.count_ones() == 2 && west == 1),
            1 => next,
            _ if around.states.contains(&next) => next,
            _ => state,
        }
    }
}

/// A rule of every family.
pub const RULES: [&str; 31] = [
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
    "LifeSuper",
    "B2o/S2m34HSuper",
    "LifeInvestigator",
    "B013/S24VInvestigator",
    "WireWorld",
    "Hutton32",
    "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
    "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0",
    "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15",
    "2PCA4,0,4,2,3,14,6,11,5,8,7,9,13,10,12,1,15",
    "B3/S1237|B2/S",
    "B36/S23|B3/S23History",
    "345/2/4|23/3/4",
    "Langtons-Ant",
    "R1,C4,S4-11,B4-5,NW121101911,0201",
];

/// A grid of every kind, in sizes that do and do not fit words and tiles.
pub const GRIDS: [&str; 16] = [
    "P3,3", "P65,49", "P0,20", "T1,5", "T2,2", "T64,48", "T67,53", "T50+7,33", "T33,50-7", "T17,0",
    "K50*,31", "K5,4*+1", "C49,33", "C3,5", "S51", "S2",
];
