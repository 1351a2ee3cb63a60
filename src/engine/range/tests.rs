//! The engine against a stepper that follows the written rule, cell by cell and neighbour by neighbour.

use std::time::Duration;

use foldhash::HashMap;

use super::plan::Plan;
use super::*;
use crate::board::Pattern;
use crate::engine::{Resources, new_engine};
use crate::geometry::{Point, Rect};
use crate::testing::{naive_advance, picture, rule, soup};

const PLENTY: Resources = Resources {
    threads: 3,
    memory: 1 << 30,
};
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
const SHAPES: &str = "MNC2BD+X*#HA3L";

fn run_on(kind: EngineKind, board: &Board, generations: u128) -> Result<Board, EngineError> {
    let mut engine = new_engine(kind, PLENTY)?;
    engine.load(board)?;
    engine.advance(generations, &Stop::default())?;
    engine.board()
}

fn run(board: &Board, generations: u128) -> Board {
    run_on(EngineKind::Range, board, generations).unwrap()
}

/// Takes the weights and the totals from the rule. Each cell adds to the totals around it.
fn naive_step(board: &Board) -> Board {
    let grid = board.rule().grid();
    let rule = board.rule().as_long_range().unwrap();
    let cells: HashMap<Point, u8> = board.pattern().cells().into_iter().collect();
    let mut totals: HashMap<Point, i64> = cells.keys().map(|&at| (at, 0)).collect();
    for (&source, &state) in &cells {
        for (x, y) in rule.shape.places() {
            let Some(at) = grid.resolve(source - Point::new(x.into(), y.into())) else {
                continue;
            };
            let from_corner = at - grid.rect().corner();
            let is_flipped = rule.shape.is_triangular() && (from_corner.x + from_corner.y) % 2 != 0;
            let weight = rule.shape.weight(x, if is_flipped { -y } else { y });
            *totals.entry(at).or_default() +=
                i64::from(weight) * i64::from(rule.values[usize::from(state)]);
        }
    }
    let conditions = &rule.conditions[(board.generation() % 2) as usize];
    let next = totals.into_iter().map(|(at, total)| match cells.get(&at) {
        None => (at, conditions.birth.contains(total).into()),
        Some(1) if conditions.survival.contains(total) => (at, 1),
        Some(&state) => (at, ((u16::from(state) + 1) % board.rule().states()) as u8),
    });
    let pattern = Pattern::from_cells(next);
    Board::new(pattern, board.rule().clone(), board.generation() + 1).unwrap()
}

fn assert_matches_naive(board: &Board, generations: u128) {
    let mut expected = board.clone();
    for generation in 1..=generations {
        expected = naive_step(&expected);
        assert_eq!(run(board, generation), expected, "{}", board.rule());
    }
    // Only the smallest grids may be too crowded for life.
    let is_tiny = (1..20).contains(&board.rule().grid().width());
    assert!(
        is_tiny || !expected.pattern().is_empty(),
        "{}",
        board.rule()
    );
}

#[test]
fn one_cell_gives_birth_to_a_picture_of_each_neighbourhood() {
    // What is born is the neighbourhood turned by half.
    for (shape, rows) in [
        ("N", "..O.. .OOO. OO.OO .OOO. ..O.."),
        ("C", ".OOO. OOOOO OO.OO OOOOO .OOO."),
        ("2", "..O.. .OOO. OO.OO .OOO. ..O.."),
        ("B", ".O.O. O.O.O .O.O. O.O.O .O.O."),
        ("D", "O.O.O .O.O. O...O .O.O. O.O.O"),
        ("+", "..O.. ..O.. OO.OO ..O.. ..O.."),
        ("X", "O...O .O.O. ..... .O.O. O...O"),
        ("*", "O.O.O .OOO. OO.OO .OOO. O.O.O"),
        ("#", ".O.O. OOOOO .O.O. OOOOO .O.O."),
        ("H", "OOO.. OOOO. OO.OO .OOOO ..OOO"),
        ("A", "O.O.. .OO.. OO.OO ..OO. ..O.O"),
        ("3", "O.... .O... ...OO ..O.. ..O.."),
        ("@c00400", "..... ..... O.... ..... ...OO"),
    ] {
        let text = format!("R2,C0,S,B1,N{shape}");
        let later = run(&picture("\n\n..O", &text), 1);
        let expected = picture(&rows.replace(' ', "\n"), &text);
        assert_eq!(later.pattern(), expected.pattern(), "{shape}");
    }
}

#[test]
fn every_neighbourhood_matches_the_naive_stepper_on_every_grid() {
    let grids = ["", ":T259,20", ":P30,260", ":T1"];
    for (seed, shape) in (0..).zip(SHAPES.chars()) {
        // The larger range takes running sums, where the smaller may count directly.
        for (range, grid) in [(2, seed % 4), (2, (seed + 1) % 4), (9, (seed + 2) % 4)] {
            let size = rule(&format!("R{range},C0,S,B,N{shape}"));
            let most = size.as_long_range().unwrap().limits.last - 1;
            let states = [2, 4][seed as usize % 2];
            let grid = grids[grid as usize];
            let counts = format!("S0-{},{},B1-{}", most / 3, most - 1, most / 2);
            let text = format!("R{range},C{states},{counts},N{shape}{grid}");
            let board = soup(if range == 2 { 270 } else { 9 }, 8, seed, &text);
            assert_matches_naive(&board, 2);
        }
    }
}

#[test]
fn weights_of_places_and_of_states_match_the_naive_stepper() {
    let heavy = "7f".repeat(24);
    let many_intervals: Vec<String> = (1..90).map(|count| (2 * count).to_string()).collect();
    for text in [
        "R2,C0,S3-6,B4-5,N@d3d19dL".to_owned(),
        "R2,C0,S2-20,B4-12,NW2121210321231022193299033".to_owned(),
        "R1,C0,S2-5,B3-4,NW12340a111L:T31,17".to_owned(),
        "R2,C4,S20-70,B45-60,NW2121210321231022193299033,1302".to_owned(),
        format!(
            "R2,C256,S0-30000,B1000-20000,NW{heavy}85,0{}",
            "f".repeat(255)
        ),
        format!("R2,C3,S0-20000,B1000-20000,NWff{heavy},0f1"),
        format!(
            "R1,C0,S0-9,B{},NW8f0207112009407f81",
            many_intervals.join(",")
        ),
    ] {
        assert_matches_naive(&soup(30, 20, 1, &text), 3);
    }
}

#[test]
fn the_moore_neighbourhood_matches_the_naive_stepper_with_single_intervals() {
    for text in [BOSCO, "R8,C3,M0,S90..150,B80..130,NM:T40,33"] {
        assert_matches_naive(&soup(70, 30, 1, text), 2);
    }
}

#[test]
fn totals_beyond_sixteen_bits_are_exact() {
    // In a full square of side 2r + 1, only the centre has every neighbour.
    let filled = Pattern::filled(Rect::centered(301, 301));
    let board = Board::new(filled, rule("R150,C0,S90600,B"), 0).unwrap();
    assert_eq!(run(&board, 1).bounds(), Some(Rect::new(0, 0, 1, 1)));
}

#[test]
fn range_1_matches_the_same_rule_in_short_notation_on_every_engine() {
    for (long, short) in [
        ("1,3,3,3,4", "B3/S23"),
        ("R1,C4,S3-5,B2", "345/2/4"),
        ("R1,C0,S2-3,B0,3", "B03/S23"),
        ("R1,C0,M1,S3..4,B0..1,NN", "B01/S23V"),
        ("R1,C0,S0,2,6,B0-2,NH", "B012/S026H"),
        ("R1,C0,S5-6,B5,NW111101111,10", "B3/S23"),
    ] {
        let start = soup(40, 30, 2, short);
        let board = Board::new(start.pattern().clone(), rule(long), 0).unwrap();
        let expected = naive_advance(&start, 7);
        assert_eq!(
            naive_advance(&board, 7).pattern(),
            expected.pattern(),
            "{long}"
        );
        for kind in [EngineKind::Range, EngineKind::Tiles, EngineKind::HashLife] {
            let found = run_on(kind, &board, 7).unwrap();
            assert_eq!(found.pattern(), expected.pattern(), "{long} on {kind}");
        }
    }
}

#[test]
fn b0_matches_the_naive_stepper_where_cells_rest_for_a_generation() {
    for text in ["R2,C0,S4-12,B0-5", "R2,C0,S9-24,B0-14:P40,30"] {
        assert_matches_naive(&soup(24, 24, 3, text), 6);
    }
}

#[test]
fn a_shape_with_straight_edges_takes_as_many_terms_at_any_range() {
    let terms = |range: u32, shape: char| {
        let rule = rule(&format!("R{range},C0,S,B,N{shape}"));
        let plan = Plan::new(&rule.as_long_range().unwrap().shape, 4);
        let groups = plan.terms.iter().flatten();
        groups.map(|group| group.places.len()).sum::<usize>()
    };
    for shape in SHAPES.chars().filter(|shape| !"C2".contains(*shape)) {
        assert_eq!(terms(30, shape), terms(60, shape), "{shape}");
    }
}

#[test]
fn threads_instruction_sets_and_interruptions_change_nothing() {
    for text in [BOSCO, "R40,C3,S1500-3000,B2000-2900:T256,250"] {
        let board = soup(300, 300, 4, text);
        let one_thread = Resources {
            threads: 1,
            ..PLENTY
        };
        let mut engine = RangeEngine::new(one_thread.into(), Level::fallback());
        engine.load(&board).unwrap();
        let mut calls = 0;
        while engine.generation() < 4 {
            let at_once = Stop::default().within(Duration::ZERO);
            engine.advance(4 - engine.generation(), &at_once).unwrap();
            calls += 1;
        }
        assert!(calls >= 4, "{text} ignored its deadline");
        assert_eq!(engine.board().unwrap(), run(&board, 4), "{text}");
    }
}

#[test]
fn a_long_job_pauses_between_its_rows() {
    for text in [
        "R40,C0,S1500-2600,B2000-2500,NC:T200,200",
        "R200,C0,S1-80400,B80000-80400:T700,700",
    ] {
        let board = soup(700, 700, 4, text);
        let one_thread = Resources {
            threads: 1,
            ..PLENTY
        };
        let mut engine = RangeEngine::new(one_thread.into(), Level::new());
        engine.load(&board).unwrap();
        let mut calls = 0;
        while engine.generation() == 0 {
            let at_once = Stop::default().within(Duration::ZERO);
            engine.advance(1, &at_once).unwrap();
            calls += 1;
        }
        assert!(calls > 1, "{text} did its one tile without a pause");
        assert!(!engine.board().unwrap().pattern().is_empty(), "{text}");
        assert_eq!(engine.board().unwrap(), run(&board, 1), "{text}");
    }
}

#[test]
fn objects_far_apart_run_as_they_do_alone_and_a_still_board_jumps() {
    let near = soup(40, 40, 5, "R3,C0,M1,S25..49,B25..49,NM");
    let offset = Point::new(1 << 100, -(1 << 90) + 7);
    let with_copy = |pattern: &Pattern| pattern.overlaid(&pattern.translated(offset));
    let both = near.with_pattern(with_copy(near.pattern())).unwrap();
    assert_eq!(*run(&both, 2).pattern(), with_copy(run(&near, 2).pattern()));

    let block = picture("OO\nOO", "R7,C0,S3,B5");
    assert_eq!(run(&block, 1 << 100).pattern(), block.pattern());
}

#[test]
fn a_spaceship_needs_no_more_memory_the_further_it_goes() {
    let small = Resources {
        memory: 1 << 20,
        ..PLENTY
    };
    let mut engine = RangeEngine::new(small.into(), Level::new());
    engine.load(&picture(".O.\n..O\nOOO", "1,3,3,3,4")).unwrap();
    engine.advance(12_000, &Stop::default()).unwrap();
    assert_eq!(
        engine.board().unwrap().bounds(),
        Some(Rect::new(3000, 3000, 3, 3))
    );

    // A pattern that fills the plane stops at a whole generation.
    let growing = picture("O", "R9,C0,S0-360,B1-360");
    engine.load(&growing).unwrap();
    let error = engine.advance(1000, &Stop::default()).unwrap_err();
    assert!(matches!(error, EngineError::OutOfMemory { .. }));
    let reached = engine.board().unwrap();
    assert_eq!(reached, run(&growing, reached.generation()));

    let enormous = growing.with_pattern(Pattern::filled(Rect::centered(1 << 40, 1 << 40)));
    assert!(engine.load(&enormous.unwrap()).is_err());
}

#[test]
fn only_this_engine_runs_a_long_range_and_auto_picks_it() {
    let board = soup(30, 30, 6, BOSCO);
    assert_eq!(board.advanced(3).unwrap(), run(&board, 3));
    for kind in [EngineKind::Cells, EngineKind::Tiles, EngineKind::HashLife] {
        let refusal = crate::engine::check(kind, board.rule()).unwrap_err();
        assert!(
            refusal.to_string().contains("use range or auto"),
            "{refusal}"
        );
    }
    for kind in [EngineKind::Tiles, EngineKind::HashLife] {
        assert!(run_on(kind, &board, 1).is_err(), "{kind}");
    }
    assert!(run_on(EngineKind::Range, &Board::default(), 1).is_err());
}
