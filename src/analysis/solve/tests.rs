//! The solver against brute force, and on searches whose answers are known.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;

use super::formula::Formula;
use super::*;
use crate::board::{Board, Document, Pattern};
use crate::engine::{EngineError, Resources, Stop};
use crate::geometry::{Point, Rect, Turn};
use crate::rule::{CountSet, Counts, Neighborhood, Rule, Surroundings, TruthTable};
use crate::testing::{picture, rule, seeded, soup};

type Cells = BTreeSet<(i128, i128)>;

fn cells_of(board: &Board) -> Cells {
    board.cells().map(|(at, _)| (at.x, at.y)).collect()
}

fn stepped(cells: &Cells, rule: &Rule) -> Cells {
    let around = |(x, y): (i128, i128)| {
        let points = Rect::new(x - 1, y - 1, 3, 3).points();
        points.map(|point| rule.grid().resolve(point).map(|at| (at.x, at.y)))
    };
    let near: Cells = cells
        .iter()
        .flat_map(|&cell| around(cell))
        .flatten()
        .collect();
    let lives = |&cell: &(i128, i128)| {
        let mut square: Vec<u8> = around(cell)
            .map(|at| u8::from(at.is_some_and(|at| cells.contains(&at))))
            .collect();
        let state = square.remove(4);
        let around = Surroundings::new(square.try_into().unwrap(), |state| state == 1);
        rule.next_state(state, around, 0) == 1
    };
    near.into_iter().filter(lives).collect()
}

fn moved(cells: &Cells, by: Point, rule: &Rule) -> Option<Cells> {
    let moved = cells
        .iter()
        .map(|&(x, y)| rule.grid().resolve(Point::new(x, y) + by));
    moved.map(|at| at.map(|at| (at.x, at.y))).collect()
}

fn subsets(area: Rect, rule: &Rule) -> impl Iterator<Item = Cells> {
    let cells = area.points().filter_map(|point| rule.grid().resolve(point));
    let cells = Vec::from_iter(Cells::from_iter(cells.map(|at| (at.x, at.y))));
    (0..1_u32 << cells.len()).map(move |bits| {
        let chosen = (0..cells.len()).filter(|index| bits >> index & 1 == 1);
        chosen.map(|index| cells[index]).collect()
    })
}

/// Counting rules, and others with each neighbourhood, on the plane and on small grids.
fn any_rule() -> impl Strategy<Value = Rule> {
    let bases = prop::sample::select(vec!["B3/S23", "B2/S34H", "B2/S1V"]);
    let grids = prop::sample::select(vec!["", "", ":T3,4", ":T4,4", ":P4,3"]);
    let counted = (bases, 0..256_u16, 0..512_u16).prop_map(|(base, birth, survival)| {
        let counts = Counts {
            // With B1 nothing stays in a box, so it is rare.
            birth: CountSet(if birth % 8 == 1 {
                birth << 1
            } else {
                birth >> 1 << 2
            }),
            survival: CountSet(survival),
        };
        let neighborhood: Neighborhood = rule(base).neighborhood();
        let table = TruthTable::from_counts(counts, neighborhood);
        rule(base).with_conditions(table).unwrap()
    });
    let named = prop::sample::select(vec![
        "B3/S23",
        "B2-a/S12",
        "B2ein3/S1c23-k",
        "B2o/S2m34H",
        "B2/S",
    ]);
    let rules = prop_oneof![2 => counted, 1 => named.prop_map(rule)];
    (rules, grids).prop_map(|(base, grid)| rule(&format!("{base}{grid}")))
}

fn all_of(
    mut solver: Solver,
    aim: fn(&mut Solver, &Stop) -> Result<Answer, SolveError>,
) -> (Vec<Cells>, Answer) {
    let mut found = Vec::new();
    loop {
        match aim(&mut solver, &Stop::default()).unwrap() {
            Answer::Found(board) => found.push(cells_of(&board)),
            end => return (found, end),
        }
    }
}

/// The same for all cells that are one another moved, or turned as the rule allows.
fn shape(cells: &Cells, rule: &Rule) -> Cells {
    let turns = Turn::ALL
        .into_iter()
        .filter(|&turn| rule.is_symmetric(turn));
    let forms = turns.map(|turn| {
        let turned = cells.iter().map(|&(x, y)| Point::new(x, y).turned(turn));
        let turned = Pattern::from_points(turned);
        let corner = turned.bounds().unwrap().corner();
        let points = turned.translated(-corner).cells().into_iter();
        points.map(|(at, _)| (at.x, at.y)).collect()
    });
    forms.min().unwrap()
}

/// `looks` gives the phases by which a solution is known.
fn assert_agrees(
    solver: impl Fn() -> Solver,
    truth: &[Cells],
    rule: &Rule,
    looks: impl Fn(&Cells) -> Vec<Cells>,
) {
    let (found, _) = all_of(solver(), Solver::another);
    assert!(found.iter().all(|cells| truth.contains(cells)));
    assert_eq!(found.is_empty(), truth.is_empty());
    if !rule.grid().is_bounded() && rule.neighborhood() != Neighborhood::Hexagonal {
        let kind = |cells| looks(cells).iter().map(|look| shape(look, rule)).min();
        let kinds = BTreeSet::from_iter(truth.iter().map(kind));
        assert_eq!(BTreeSet::from_iter(found.iter().map(kind)), kinds);
        assert_eq!(found.len(), kinds.len());
    }
    let (shrinking, _) = all_of(solver(), Solver::smaller);
    assert!(shrinking.iter().all(|cells| truth.contains(cells)));
    assert_eq!(
        shrinking.last().map(Cells::len),
        truth.iter().map(Cells::len).min()
    );
}

fn phases(cells: &Cells, puzzle: &Puzzle) -> Vec<Cells> {
    let all = std::iter::successors(Some(cells.clone()), |cells| {
        Some(stepped(cells, &puzzle.rule))
    });
    all.take(puzzle.period as usize + 1).collect()
}

fn solves(cells: &Cells, puzzle: &Puzzle) -> bool {
    let has = |at: &Point| cells.contains(&(at.x, at.y));
    let mirrored = |&(x, y): &(i128, i128)| (x, 2 * puzzle.area.y + puzzle.area.height - 1 - y);
    let is_symmetric =
        puzzle.symmetry == BoxSymmetry::None || *cells == cells.iter().map(mirrored).collect();
    if cells.is_empty()
        || !is_symmetric
        || !puzzle.alive.iter().all(has)
        || puzzle.dead.iter().any(has)
    {
        return false;
    }
    let (period, Point { x, y }) = (i128::from(puzzle.period), puzzle.displacement);
    let phases = phases(cells, puzzle);
    let is_back = |&time: &i128| {
        let shift = Point::new(x * time / period, y * time / period);
        let is_whole = x * time % period == 0 && y * time % period == 0;
        is_whole && moved(cells, shift, &puzzle.rule).as_ref() == Some(&phases[time as usize])
    };
    let mut all_cells = phases[..period as usize].iter().flatten();
    all_cells.all(|&(x, y)| puzzle.area.contains(Point::new(x, y)))
        && (1..=period).find(is_back) == Some(period)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn parents_are_those_that_trying_every_board_finds(
        rule in any_rule(), bits in 1..64_u32, generations in 1..3_u32,
    ) {
        let points = (0..6).filter(|bit| bits >> bit & 1 == 1).map(|bit| Point::new(bit % 3 - 1, bit / 3 - 1));
        let child = Board::new(Pattern::from_points(points), rule.clone(), 7).unwrap();
        let bounds = child.bounds().unwrap();
        let margin = u32::from(bounds.width * bounds.height <= 2);
        let later = |cells: &Cells| (0..generations).fold(cells.clone(), |cells, _| stepped(&cells, &rule));
        let boards = subsets(bounds.grown(margin.into()), &rule);
        let truth: Vec<Cells> = boards.filter(|cells| later(cells) == cells_of(&child)).collect();
        assert_agrees(|| child.parents(generations, margin).unwrap(), &truth, &rule, |cells| vec![cells.clone()]);

        if truth.is_empty() && margin == 1 {
            let is_inside = |&(x, y): &(i128, i128)| bounds.contains(Point::new(x, y));
            let inside = |cells: Cells| Cells::from_iter(stepped(&cells, &rule).into_iter().filter(is_inside));
            let is_orphan = !subsets(bounds.grown(1), &rule).any(|cells| inside(cells) == cells_of(&child));
            let (_, end) = all_of(child.parents(generations, margin).unwrap(), Solver::another);
            prop_assert_eq!(end, if is_orphan { Answer::Orphan } else { Answer::None });
        }
    }

    #[test]
    fn cycles_are_those_that_trying_every_board_finds(
        rule in any_rule(), width in 3..5_i128, period in 1..5_u32, moves in 0..4, given in 0..4, is_mirrored: bool,
    ) {
        let corner = if rule.grid().is_bounded() { rule.grid().rect().corner() } else { Point::new(5, -9) };
        let width = if rule.grid().width() == 3 { 3 } else { width };
        let mut puzzle = Puzzle::new(Rect::new(corner.x, corner.y, width, 3));
        puzzle.period = period;
        puzzle.displacement = Point::new((moves == 0).into(), 0);
        if given == 0 {
            puzzle.alive.push(corner + Point::new(1, 1));
            puzzle.dead.push(corner);
        }
        if is_mirrored && moves < 2 && rule.is_symmetric(Turn::FlipY) {
            puzzle.symmetry = BoxSymmetry::TopBottom;
        }
        puzzle.rule = rule.clone();
        let truth: Vec<Cells> = subsets(puzzle.area, &rule).filter(|cells| solves(cells, &puzzle)).collect();
        assert_agrees(|| puzzle.solver().unwrap(), &truth, &rule, |cells| phases(cells, &puzzle));
    }
}

fn first(solver: Result<Solver, SolveError>) -> Answer {
    solver.unwrap().another(&Stop::default()).unwrap()
}

#[test]
fn the_librarys_garden_of_eden_has_no_parent_and_a_cell_with_no_room_is_not_one() {
    let garden = Document::built_in("garden-of-eden").unwrap().board;
    assert_eq!(first(garden.parents(1, 2)), Answer::Orphan);
    assert_eq!(first(picture("O", "Life").parents(1, 0)), Answer::None);
}

#[test]
fn each_symmetry_holds_in_what_is_found() {
    for name in [
        "left-right",
        "D2_+",
        "diagonal",
        "c2",
        "quarter-turn",
        "D4_+",
        "both-diagonals",
        "all",
    ] {
        let mut puzzle = Puzzle::new(Rect::new(-4, -4, 9, 9));
        (puzzle.period, puzzle.symmetry) = (2, name.parse().unwrap());
        let Answer::Found(board) = first(puzzle.solver()) else {
            panic!("{name}");
        };
        for &turn in puzzle.symmetry.turns() {
            assert_eq!(board.turned(turn).unwrap(), board, "{name}");
        }
    }
}

#[test]
fn a_parent_under_life_history_is_that_of_the_live_cells_and_is_earlier() {
    let child = picture(".O.\n..O\nOOO", "LifeHistory").advanced(9).unwrap();
    let Answer::Found(parent) = first(child.parents(2, 1)) else {
        panic!("a glider has a past");
    };
    assert_eq!(parent.generation(), 7);
    assert_eq!(parent.advanced(2).unwrap().live_cells(), child.live_cells());
}

#[test]
fn a_search_that_is_stopped_again_and_again_comes_to_the_same_end() {
    let child = soup(12, 12, 1, "Life").advanced(1).unwrap();
    let mut solver = child.parents(1, 2).unwrap();
    let at_once = Stop::default().within(Duration::ZERO);
    let mut answers = std::iter::repeat_with(|| solver.another(&at_once).unwrap()).enumerate();
    let (stops, answer) = answers
        .find(|(_, answer)| *answer != Answer::Stopped)
        .unwrap();
    assert!(stops > 100 && matches!(answer, Answer::Found(_)));
}

#[test]
fn a_formula_beyond_the_memory_budget_is_an_error() {
    let mut formula = Formula::new(Resources {
        memory: 100_000,
        ..Resources::default()
    });
    for _ in 0..1000 {
        formula.variable();
    }
    assert!(matches!(
        formula.claim_memory(),
        Err(EngineError::OutOfMemory { .. })
    ));
}

#[test]
fn what_cannot_be_searched_is_refused_with_the_reason() {
    for (text, reason) in [
        ("B03/S23", "B0"),
        ("345/2/4", "more than two states"),
        ("R2,C2,S2-3,B3", "more than the eight"),
        ("B3/S23:K9*,9", "its grid"),
    ] {
        let refusal = picture("O", text).parents(1, 2).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let cell = picture("O", "Life");
    assert_eq!(cell.parents(u32::MAX, 0).unwrap_err(), SolveError::TooLarge);
    assert_eq!(cell.parents(1, u32::MAX).unwrap_err(), SolveError::TooLarge);
    let changes: [(fn(&mut Puzzle), &str); 6] = [
        (|it| it.period = 0, "at least 1"),
        (|it| it.period = u32::MAX, "too large"),
        (|it| it.displacement.x = i128::MIN, "more than one cell"),
        (|it| it.symmetry = BoxSymmetry::All, "square"),
        (|it| it.area.x = i128::MAX, "limit"),
        (|it| it.rule = rule("B3/S23:T4,4"), "does not fit"),
    ];
    for (change, reason) in changes {
        let mut puzzle = Puzzle::new(Rect::new(0, 0, 5, 4));
        change(&mut puzzle);
        let refusal = puzzle.solver().unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_picture_is_read_as_people_type_it_and_a_stray_letter_names_its_line() {
    let clean = Puzzle::from_picture("?O.\n...\n???").unwrap();
    for text in ["!A note\r\n\r\n?o \r\n\r\n???\r\n\r\n", "  ?*\r  .\r  ???"] {
        assert_eq!(Puzzle::from_picture(text).unwrap(), clean);
    }
    let refusal = Puzzle::from_picture("!\n??\n?x").unwrap_err().to_string();
    assert!(refusal.starts_with("line 3: 'x'"), "{refusal}");
}
