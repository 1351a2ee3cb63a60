//! Identify, census and settling, on patterns whose fate is known and on random soups.

mod building;
mod collisions;
mod facts;
mod families;
mod growth;
mod limits;
mod measuring;
mod names;
mod pauses;
mod soups;

use std::collections::HashSet;

use proptest::prelude::*;

use crate::analysis::*;
use crate::board::{Board, Pattern, Soup};
use crate::geometry::{Point, Rect, Turn};
use crate::slices::finish;
use crate::testing::{naive_advance, rule, seeded, soup};
use crate::{formats, library};

const BLOCK: &str = "oo oo";
const BLINKER: &str = "ooo";
/// Flies south-east.
const GLIDER: &str = ".o. ..o ooo";
const TOAD: &str = ".ooo ooo.";
const PENTADECATHLON: &str = "..o....o.. oo.oooo.oo ..o....o..";
const LWSS: &str = ".o..o o.... o...o oooo.";
const R_PENTOMINO: &str = ".oo oo. .o.";

/// Rows are separated by spaces.
fn drawn(rows: &str, left: i128, top: i128) -> Pattern {
    let mut cells = Vec::new();
    for (y, row) in (top..).zip(rows.split(' ')) {
        for (x, _) in row.match_indices('o') {
            cells.push(Point::new(left + x as i128, y));
        }
    }
    Pattern::from_points(cells)
}

/// Each part is its rows, its left and its top.
fn board(rule_text: &str, parts: &[(&str, i128, i128)]) -> Board {
    let mut pattern = Pattern::default();
    for &(rows, left, top) in parts {
        pattern = pattern.overlaid(&drawn(rows, left, top));
    }
    Board::new(pattern, rule(rule_text), 0).unwrap()
}

fn life(rows: &str) -> Board {
    board("B3/S23", &[(rows, 0, 0)])
}

fn identity(board: &Board) -> Identity {
    finish(identify(board, 500)).unwrap()
}

fn cycle(board: &Board) -> Cycle {
    match identity(board) {
        Identity::Periodic(cycle) => cycle,
        other => panic!("{other}"),
    }
}

fn census_of(board: &Board) -> Census {
    finish(census(board)).unwrap()
}

fn settled(board: &Board) -> Settling {
    finish(settle(board, 50_000)).unwrap().unwrap()
}

fn tally(census: &Census) -> String {
    crate::analysis::tally(&census.kinds)
}

fn described(board: &Board) -> Description {
    finish(describe(board, DEFAULT_MAX_PERIOD, &mut |_| {})).unwrap()
}

/// The pattern of an apgcode, or the body of an RLE file, under a rule.
fn read(text: &str, rule_text: &str) -> Board {
    let loaded = formats::read(text.as_bytes(), Some(&rule(rule_text)));
    loaded.unwrap().document.board
}

fn built_in(name: &str) -> Board {
    library::find(name).unwrap().document().board
}

fn counted_at(board: &Board, limit: u128) -> Settling {
    finish(try_settling(board, limit, &mut |_| {})).unwrap()
}

/// Copies of a board's cells, each a step further than the last.
fn repeated(board: &Board, copies: i128, step: Point) -> Board {
    let cells = board.pattern().cells();
    let mut all = Vec::new();
    for copy in 0..copies {
        let offset = Point::new(copy * step.x, copy * step.y);
        all.extend(cells.iter().map(|&(point, state)| (point + offset, state)));
    }
    board.with_pattern(Pattern::from_cells(all)).unwrap()
}

fn together(parts: &[(&Board, i128, i128)]) -> Board {
    let mut pattern = Pattern::default();
    for &(part, x, y) in parts {
        pattern = pattern.overlaid(&part.pattern().translated(Point::new(x, y)));
    }
    parts[0].0.with_pattern(pattern).unwrap()
}

fn turned(board: &Board, turn: Turn) -> Board {
    board.with_pattern(board.pattern().turned(turn)).unwrap()
}

#[test]
fn an_apgcode_is_the_same_in_every_phase_and_orientation() {
    for (rows, period, code) in [
        (TOAD, 2, "xp2_7e"),
        (PENTADECATHLON, 15, "xp15_4r4z4r4"),
        (LWSS, 4, "xq4_6frc"),
    ] {
        for phase in 0..period {
            let board = naive_advance(&life(rows), phase);
            for turn in Turn::ALL {
                let turned = turned(&board, turn);
                assert_eq!(cycle(&turned).apgcode.as_deref(), Some(code));
                let census = census_of(&turned);
                assert_eq!(census.objects.len(), 1, "{code} in phase {phase}");
                assert_eq!(census.kinds[0].apgcode.as_deref(), Some(code));
            }
        }
    }
}

#[test]
fn each_identity_has_its_sentence() {
    for (rows, sentence) in [
        ("", "There are no live cells."),
        (BLOCK, "A still life: the block."),
        (GLIDER, "A period-4 spaceship, c/4 diagonal: the glider."),
        (
            "oooooooooo",
            "At generation 2 it becomes a period-15 oscillator: the pentadecathlon.",
        ),
        (
            "ooo .o.",
            "At generation 9 it becomes a period-2 oscillator: the traffic light.",
        ),
        ("......o. oo...... .o...ooo", "Dies out at generation 130."),
        (R_PENTOMINO, "No period found within 500 generations."),
    ] {
        assert_eq!(identity(&life(rows)).to_string(), sentence);
    }
}

#[test]
fn a_displacement_has_the_direction_of_flight() {
    assert_eq!(
        cycle(&life(LWSS)).motion,
        Motion {
            period: 4,
            displacement: Point::new(-2, 0)
        }
    );
    assert_eq!(
        census_of(&life(LWSS)).objects[0].displacement,
        Point::new(-2, 0)
    );
}

#[test]
fn what_cannot_be_analysed_is_refused_with_the_reason() {
    let refusal = |board: Board| finish(census(&board)).unwrap_err();
    assert!(matches!(
        refusal(board("B3/S23:C20,20", &[])),
        AnalysisError::Grid(_)
    ));
    let vast = Pattern::filled(Rect::centered(1 << 40, 1 << 40));
    assert!(matches!(
        refusal(Board::default().with_pattern(vast).unwrap()),
        AnalysisError::TooLarge
    ));
}

#[test]
fn objects_are_split_by_independence_and_not_by_distance() {
    let objects_after =
        |rows: &str, generations: u128| tally(&census_of(&naive_advance(&life(rows), generations)));
    for phase in 0..3 {
        assert_eq!(
            objects_after("o.o.o o...o o...o o...o o.o.o", 40 + phase),
            "1 pulsar"
        );
        assert_eq!(objects_after("ooo .o.", 10 + phase), "4 blinker");
        assert_eq!(objects_after("oo.. o... ...o ..oo", phase), "1 beacon");
    }
    assert_eq!(objects_after("oo.oo oo.oo", 0), "2 block");
    assert_eq!(objects_after("oo.. o..o ..oo", 0), "1 aircraft carrier");
}

#[test]
fn objects_are_those_of_catagolue() {
    for (code, rule, objects) in [
        // Each half could stand alone, but they touch.
        ("xs14_354cgs26", "B3/S23", 1),
        ("xq4_27due6ze98885", "B3/S23", 1),
        // Of three parts round one gap, only two need each other.
        ("xp3_2a0b888zw3", "B2-a/S12", 2),
    ] {
        let start = read(code, rule);
        for (phase, turn) in (0..).zip(Turn::ALL) {
            let census = census_of(&turned(&start.advanced(phase).unwrap(), turn));
            assert_eq!(census.objects.len(), objects, "{code} in phase {phase}");
            assert_eq!(tally(&census), tally(&census_of(&start)), "{code}");
        }
    }
}

#[test]
fn what_is_active_is_not_guessed_at() {
    let census = census_of(&board(
        "B3/S23",
        &[(R_PENTOMINO, 0, 0), (BLOCK, 5, 0), (BLINKER, 40, 0)],
    ));
    assert_eq!(tally(&census), "1 blinker");
    assert_eq!(census.active.cells, 9);
    assert!(!census.is_settled());
    assert!(census.object_at(Point::new(41, 0)).is_some());
    assert!(census.object_at(Point::new(1, 1)).is_none());
}

#[test]
fn three_blinkers_that_are_safe_in_pairs_can_still_be_active() {
    // Only the cell at the origin sees all three, one cell of each.
    let census = census_of(&board(
        "B3/S23",
        &[(BLINKER, -3, -1), (BLINKER, 1, -1), ("o o o", 0, 1)],
    ));
    assert!(census.objects.is_empty());
    assert_eq!(census.active.cells, 9);
}

#[test]
fn a_glider_that_will_hit_something_is_not_escaping() {
    let distant = board("B3/S23", &[(GLIDER, 0, 0), (BLOCK, 1000, 1000)]);
    let census = census_of(&distant);
    assert_eq!(tally(&census), "1 block, 1 glider");
    assert!(!census.is_settled());
    assert!(settled(&distant).generation > 3980);
    assert!(
        census_of(&distant.advanced(3984).unwrap())
            .objects
            .is_empty()
    );
    assert_eq!(
        settled(&board("B3/S23", &[(GLIDER, 0, 0), (BLOCK, 1010, 1000)])).generation,
        0
    );
}

#[test]
fn a_collision_is_foreseen_at_any_distance() {
    let far = 1 << 100;
    assert!(!census_of(&board("B3/S23", &[(GLIDER, 0, 0), (LWSS, 3 * far, far)])).is_settled());
    assert!(
        census_of(&board(
            "B3/S23",
            &[(GLIDER, 0, 0), (LWSS, 3 * far + 60, far)]
        ))
        .is_settled()
    );
}

#[test]
fn the_r_pentomino_settles_at_1103() {
    let settled = settled(&life(R_PENTOMINO));
    assert_eq!(settled.generation, 1103);
    assert_eq!(settled.board.pattern().count(), 116);
    let codes: Vec<_> = settled
        .census
        .kinds
        .iter()
        .map(|kind| (kind.count, kind.apgcode.as_deref().unwrap()))
        .collect();
    assert_eq!(
        codes,
        [
            (8, "xs4_33"),
            (6, "xq4_153"),
            (4, "xs6_696"),
            (4, "xp2_7"),
            (1, "xs5_253"),
            (1, "xs7_2596"),
            (1, "xs6_356")
        ]
    );
}

#[test]
fn the_limit_is_the_last_generation_that_counts() {
    let within = |limit| {
        finish(settle(&life(R_PENTOMINO), limit))
            .unwrap()
            .map(|found| found.generation)
    };
    assert_eq!(within(1102), None);
    assert_eq!(within(1103), Some(1103));
}

#[test]
fn rabbits_settles_at_17331() {
    let settled = settled(&life("o...ooo ooo..o. .o....."));
    assert_eq!(settled.generation, 17_331);
    assert_eq!(settled.board.pattern().count(), 1744);
}

#[test]
fn objects_lie_across_the_seam_of_a_torus() {
    let block = board("B3/S23:T20,20", &[("o o", -10, 0), ("o o", 9, 0)]);
    assert_eq!(cycle(&block).name, Some("block"));
    let census = census_of(&block);
    assert_eq!(tally(&census), "1 block");
    assert!(census.object_at(Point::new(-10, 0)).is_some());
    assert!(census.object_at(Point::new(9, 0)).is_some());

    let start = board("B3/S23:T20,20", &[(GLIDER, 0, 0)]);
    for generation in 0..80 {
        let glider = start.advanced(generation).unwrap();
        assert!(census_of(&glider).is_settled());
        assert_eq!(cycle(&glider).name, Some("glider"));
    }
}

#[test]
fn on_a_torus_a_glider_comes_round_again() {
    assert!(census_of(&board("B3/S23:T40,40", &[(GLIDER, 0, 0), (BLOCK, 15, -5)])).is_settled());
    assert!(!census_of(&board("B3/S23:T40,41", &[(GLIDER, 0, 0), (BLOCK, 15, -5)])).is_settled());
}

#[test]
fn a_collision_is_foretold_only_if_it_was_found() {
    let outlook = |rule: &str, block_x: i128, block_y: i128| {
        census_of(&board(rule, &[(GLIDER, 0, 0), (BLOCK, block_x, block_y)])).outlook
    };
    assert_eq!(outlook("B3/S23:T5000000,5000001", 0, 22), Outlook::Unknown);
    assert_eq!(outlook("B3/S23:T5000000,5000000", 0, 22), Outlook::Settled);
    assert_eq!(
        outlook("B3/S23:T5000000,5000000", 1000, 1000),
        Outlook::Collision
    );
    assert_eq!(outlook("B3/S23:T5000,5000", 0, 22), Outlook::Settled);
    assert_eq!(outlook("B3/S23:P5000,5000", 0, 22), Outlook::Collision);
    assert_eq!(outlook("B3/S23", 3, 3), Outlook::Active);
}

#[test]
fn an_object_that_leans_on_the_edge_has_no_apgcode() {
    let walled = board("B3/S23:P20,20", &[("oooo o..o", 0, -10)]);
    let census = census_of(&walled);
    assert_eq!(tally(&census), "1 × 6-cell still life");
    assert_eq!(census.kinds[0].apgcode, None);
    assert_eq!(cycle(&walled).apgcode, None);
}

#[test]
fn a_glider_never_escapes_a_bounded_plane() {
    let walled = board("B3/S23:P40,40", &[(GLIDER, 0, 0)]);
    let settled = settled(&walled);
    assert_eq!(tally(&settled.census), "1 block");
    assert_eq!(cycle(&walled).begins, Some(settled.generation));
}

/// Whether the objects, each run alone, make up the board of `generations` later.
fn adds_up(board: &Board, census: &Census, generations: u128) -> bool {
    let mut cells = Vec::new();
    for object in &census.objects {
        let pattern = Pattern::from_cells(object.cells.iter().map(|&at| (at, board.state(at))));
        let alone = board.with_pattern(pattern).unwrap();
        // The naive stepper sees only the eight cells around.
        let later = match board.rule().range() {
            1 => naive_advance(&alone, generations),
            _ => alone.advanced(generations).unwrap(),
        };
        cells.extend(later.pattern().cells());
    }
    let whole = board.advanced(generations).unwrap();
    cells.len() as u64 == whole.pattern().count() && Pattern::from_cells(cells) == *whole.pattern()
}

/// Rules and grids on which a small soup soon settles.
fn quiet_rule() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec![
        "B3/S23",
        "B3/S23:T30,24",
        "B3/S23:P24,20",
        "B36/S125",
        "B3/S2-i34q",
        "B2/S34H",
    ])
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_objects_of_a_settled_soup_add_up_to_its_future(seed: u64, rule in quiet_rule()) {
        let start = soup(16, 16, seed, rule);
        let Settling { generation, board, census, .. } = settled(&start);
        prop_assert_eq!(&board, &start.advanced(generation).unwrap());
        for generations in [0, 1, 31] {
            prop_assert!(adds_up(&board, &census, generations));
        }
        let much_later = board.advanced(1_000_000).unwrap();
        prop_assert_eq!(census_of(&much_later).objects.len(), census.objects.len());
        if generation > 0 {
            let just_before = start.advanced(generation - 1).unwrap();
            prop_assert!(!census_of(&just_before).is_settled());
        }
    }

    #[test]
    fn every_cell_of_a_running_soup_is_counted_once(seed: u64, generation in 0_u128..300) {
        let soup = Soup { width: 64, height: 64, seed, ..Soup::default() };
        let start = Board::default().with_pattern(soup.pattern().unwrap()).unwrap();
        let board = start.advanced(generation).unwrap();
        let census = census_of(&board);
        let mut cells: HashSet<Point> = HashSet::new();
        for object in &census.objects {
            cells.extend(&object.cells);
        }
        prop_assert!(cells.iter().all(|&cell| board.state(cell) == 1));
        prop_assert_eq!(cells.len() as u64 + census.active.cells, board.pattern().count());
    }
}

#[test]
fn an_oscillator_in_scattered_pieces_is_one_object() {
    for name in [
        "figure eight",
        "queen bee shuttle",
        "twin bees shuttle",
        "relay",
        "Gabriel's p138",
        "Cordership",
    ] {
        let start = built_in(name);
        let apgcode = cycle(&start).apgcode;
        for phase in (0..60).step_by(7) {
            let census = census_of(&start.advanced(phase).unwrap());
            assert_eq!(census.objects.len(), 1, "{name} in phase {phase}");
            assert!(census.is_settled(), "{name} in phase {phase}");
            assert_eq!(census.kinds[0].apgcode, apgcode);
        }
    }
}
