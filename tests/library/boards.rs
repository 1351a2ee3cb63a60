//! Editing and combining boards, and their text.

use std::collections::HashMap;

use petri_life::{Board, BoardError, Document, Point, Rect, Rule, Soup, Turn};

use crate::{EXTREMES, LIMIT, board, glider};

fn cells(board: &Board) -> HashMap<Point, u8> {
    board.cells().collect()
}

/// A board with live and dying cells.
fn ash(seed: u64) -> Board {
    let soup = Soup {
        seed,
        ..Soup::default()
    };
    soup.board("345/2/4".parse().unwrap())
        .unwrap()
        .advanced(5)
        .unwrap()
}

#[test]
fn combinations_agree_with_those_of_maps() {
    let first = ash(1);
    let second = ash(2)
        .translated(Point::new(37, -5))
        .unwrap()
        .with_generation(9);
    let mut union = cells(&first);
    union.extend(second.cells());
    let part = |mut cells: HashMap<Point, u8>, count: usize| {
        let has_cell = |board: &Board, point| usize::from(board.state(point) != 0);
        cells.retain(|&point, _| has_cell(&first, point) + has_cell(&second, point) == count);
        cells
    };
    for (combined, expected) in [
        (first.union(&second), union.clone()),
        (first.intersection(&second), part(cells(&first), 2)),
        (first.difference(&second), part(cells(&first), 1)),
        (first.symmetric_difference(&second), part(union, 1)),
    ] {
        let combined = combined.unwrap();
        assert!(!expected.is_empty());
        assert_eq!(cells(&combined), expected);
        assert_eq!(combined.generation(), 5);
    }
}

#[test]
fn a_trail_gives_way_to_a_live_cell() {
    let live = board("LifeHistory", "A");
    let trail = board("LifeHistory", "2B");
    assert_eq!(live.union(&trail), Ok(board("LifeHistory", "AB")));
    assert_eq!(live.difference(&trail), Ok(live));
}

#[test]
fn boards_of_different_rules_or_grids_are_not_combined() {
    for rule in ["B36/S23", "B3/S23:T20,20"] {
        let message = glider("Life").union(&glider(rule)).unwrap_err().to_string();
        assert_eq!(
            message,
            format!("the boards have different rules, B3/S23 and {rule}")
        );
    }
}

#[test]
fn a_cell_takes_any_state_of_its_rule_and_no_other() {
    let origin = Point::default();
    let mut wire = board("WireWorld", "3C");
    for state in [1, 2, 0, 3] {
        wire = wire.with_cell(origin, state).unwrap();
        assert_eq!(
            (wire.state(origin), wire.state(Point::new(1, 0))),
            (state, 3)
        );
    }
    assert!(matches!(
        wire.with_cell(origin, 4),
        Err(BoardError::UnknownState { state: 4, .. })
    ));
}

#[test]
fn nothing_is_put_off_a_grid() {
    let board = glider("B3/S23:T10,6");
    for refused in [
        board.with_cell(Point::new(5, 0), 1),
        board.translated(Point::new(3, 0)),
        board
            .translated(Point::new(2, 0))
            .unwrap()
            .turned(Turn::Clockwise),
    ] {
        assert!(
            matches!(refused, Err(BoardError::OutsideGrid { .. })),
            "{refused:?}"
        );
    }
}

#[test]
fn any_place_or_offset_is_taken_or_refused_by_the_coordinate_limit() {
    let dot = board("Life", "o");
    for x in EXTREMES {
        for y in EXTREMES {
            let point = Point::new(x, y);
            let moved = dot.translated(point);
            assert_eq!(moved, Board::default().with_cell(point, 1));
            assert_eq!(dot.state(point), u8::from(point == Point::default()));
            if !(-LIMIT..LIMIT).contains(&x) || !(-LIMIT..LIMIT).contains(&y) {
                assert_eq!(moved, Err(BoardError::CoordinateLimit));
                continue;
            }
            let pair = moved.unwrap().union(&dot).unwrap();
            for turn in Turn::ALL {
                for turned in [pair.turned(turn), pair.turned_on_lattice(turn)] {
                    match turned {
                        Ok(turned) => assert_eq!(turned.population(), pair.population()),
                        Err(error) => assert_eq!(error, BoardError::CoordinateLimit),
                    }
                }
            }
        }
    }
}

#[test]
fn any_rectangle_cuts_a_board_in_two() {
    let corners = [
        (Point::new(-LIMIT, -LIMIT), 1),
        (Point::new(LIMIT - 1, LIMIT - 1), 1),
    ];
    let board = glider("Life").with_cells(corners).unwrap();
    for start in EXTREMES {
        for length in EXTREMES {
            let rect = Rect::new(start, start, length, length);
            let span = start..start.saturating_add(length);
            let mut inside = cells(&board);
            inside.retain(|point, _| span.contains(&point.x) && span.contains(&point.y));
            assert_eq!(cells(&board.cropped(rect)), inside, "{rect:?}");
            assert_eq!(
                board.difference(&board.cropped(rect)),
                Ok(board.cleared(rect))
            );
        }
    }
}

#[test]
fn text_keeps_the_place_the_generation_and_the_rule() {
    let document = Document::from(ash(3).translated(Point::new(-1 << 70, 9)).unwrap());
    for text in [document.to_rle(), document.to_macrocell()] {
        assert_eq!(Document::parse(text.unwrap()).unwrap().0, document);
    }
}

#[test]
fn a_board_too_large_for_rle_is_refused_with_advice() {
    let gun = Document::built_in("gosper-gun").unwrap().board;
    let message = gun
        .advanced(1 << 60)
        .unwrap()
        .to_rle()
        .unwrap_err()
        .to_string();
    assert!(message.contains("macrocell"), "{message}");
}

#[test]
fn only_live_cells_are_read_under_another_family() {
    let text = "x = 3, y = 1, rule = LifeHistory\nABC!";
    let (document, warnings) = Document::parse_under(text, &Rule::default()).unwrap();
    assert_eq!(document.board, board("Life", "obo"));
    assert_eq!(warnings.len(), 1);
}
