//! Each operation on the shared tree, against the same operation on a plain list of cells.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::geometry::{COORDINATE_LIMIT, Turn};
use crate::testing::{picture, rule, seeded};

type Cells = HashMap<Point, u8>;

fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells().into_iter().collect()
}

fn point() -> impl Strategy<Value = Point> {
    (-70..70_i128, -70..70_i128).prop_map(|(x, y)| Point::new(x, y))
}

fn cells_of_any_state() -> impl Strategy<Value = Cells> {
    prop::collection::hash_map(point(), 1..=255_u8, 0..80)
}

fn pattern() -> impl Strategy<Value = Pattern> {
    (prop::collection::vec((point(), 1..6_u8), 0..60), point())
        .prop_map(|(cells, offset)| Pattern::from_cells(cells).translated(offset))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_pattern_holds_the_cells_it_was_given(cells in cells_of_any_state()) {
        let pattern = Pattern::from_cells(cells.clone());
        let bounds = cells.keys().copied().map(Rect::of_cell).reduce(Rect::union);
        prop_assert_eq!(pattern.bounds(), bounds);
        prop_assert_eq!(pattern.count(), cells.len() as u64);
        prop_assert_eq!(pattern.max_state(), cells.values().copied().max().unwrap_or(0));
        for (&point, &state) in &cells {
            prop_assert_eq!(pattern.state(point), state);
        }
        prop_assert_eq!(cells_of(&pattern), cells);
    }

    #[test]
    fn turning_a_pattern_turns_each_cell(pattern in pattern()) {
        for turn in Turn::ALL {
            let mut expected = Cells::new();
            for (point, state) in pattern.cells() {
                expected.insert(point.turned(turn), state);
            }
            prop_assert_eq!(cells_of(&pattern.turned(turn)), expected);
        }
    }

    #[test]
    fn overlaying_replaces_and_removing_erases(below in pattern(), above in pattern()) {
        let mut expected = cells_of(&below);
        expected.extend(cells_of(&above));
        prop_assert_eq!(below.overlaid(&above), Pattern::from_cells(expected.clone()));
        prop_assert_eq!(cells_of(&below.overlaid(&above)), expected.clone());

        expected.retain(|&point, _| above.state(point) == 0);
        prop_assert_eq!(cells_of(&below.without(&above)), expected);
    }

    #[test]
    fn rectangles_crop_clear_and_invert(pattern in pattern(), a in point(), b in point()) {
        let rect = Rect::spanning(a, b);
        let mut inside = cells_of(&pattern);
        inside.retain(|&point, _| rect.contains(point));
        prop_assert_eq!(cells_of(&pattern.cropped(rect)), inside.clone());

        let mut outside = cells_of(&pattern);
        outside.retain(|&point, _| !rect.contains(point));
        prop_assert_eq!(cells_of(&pattern.cleared(rect)), outside.clone());

        let mut inverted = outside;
        for point in rect.points().filter(|point| !inside.contains_key(point)) {
            inverted.insert(point, 1);
        }
        prop_assert_eq!(cells_of(&pattern.inverted(rect)), inverted);
    }
}

#[test]
fn a_quarter_turn_clockwise_takes_east_to_south() {
    assert_eq!(Point::new(1, 0).turned(Turn::Clockwise), Point::new(0, 1));
}

#[test]
fn the_whole_universe_can_be_filled_edited_and_counted() {
    let dot = Pattern::from_points([Point::new(5, -7)]);
    let full = Pattern::filled(Rect::UNIVERSE)
        .without(&dot)
        .turned(Turn::Clockwise);
    assert_eq!(
        full.population(),
        (num_bigint::BigUint::from(1_u8) << 242) - 1_u8
    );
    assert_eq!(full.state(Point::new(7, 5)), 0);
    assert_eq!(full.state(Point::new(7, 6)), 1);
}

#[test]
fn the_first_cells_of_a_vast_board_come_without_the_rest() {
    let vast = Pattern::filled(Rect::new(0, 0, 1 << 40, 1 << 40));
    let board = Board::default().with_pattern(vast).unwrap();
    let first_blocks = [(0, 0), (32, 0), (0, 32), (32, 32), (64, 0)];
    let expected: Vec<(Point, u8)> = first_blocks
        .into_iter()
        .flat_map(|(x, y)| Rect::new(x, y, 32, 32).points())
        .map(|point| (point, 1))
        .collect();
    let cells: Vec<(Point, u8)> = board.cells().take(expected.len()).collect();
    assert_eq!(cells, expected);
    assert_eq!(Board::default().cells().next(), None);
}

#[test]
fn a_board_refuses_cells_that_its_rule_cannot_hold() {
    let board = |x, state, text| Board::from_cells([(Point::new(x, 0), state)], rule(text));
    assert_eq!(
        board(COORDINATE_LIMIT, 1, "Life"),
        Err(BoardError::CoordinateLimit)
    );
    assert_eq!(
        board(i128::MIN, 1, "Life"),
        Err(BoardError::CoordinateLimit)
    );
    assert!(matches!(
        board(5, 1, "Life:T10,8"),
        Err(BoardError::OutsideGrid { .. })
    ));
    assert!(matches!(
        board(0, 3, "/2/3"),
        Err(BoardError::UnknownState { state: 3, .. })
    ));
    assert!(board(-5, 2, "/2/3:T10,8").is_ok());
}

#[test]
fn symmetric_soups_are_symmetric_and_keep_their_density() {
    for (width, height) in [(101, 101), (100, 100), (121, 90), (90, 121)] {
        let rotation = if width == height {
            Turn::Clockwise
        } else {
            Turn::Half
        };
        for (symmetry, turns) in [
            (Symmetry::Mirror, vec![Turn::FlipX]),
            (Symmetry::Rotation, vec![rotation]),
            (Symmetry::Both, vec![Turn::FlipX, Turn::Half]),
        ] {
            let recipe = Soup {
                width,
                height,
                symmetry,
                ..Soup::default()
            };
            let soup = recipe.pattern().unwrap();
            for turn in turns {
                assert_eq!(
                    soup.turned(turn).centered(),
                    soup.centered(),
                    "{symmetry:?}"
                );
            }
            let density = soup.count() as f64 / f64::from(width * height);
            assert!((density - recipe.density).abs() < 0.03);
        }
    }
}

/// Every later release must pass this test unchanged.
#[test]
fn a_seed_always_gives_the_same_soup() {
    let soup = Soup {
        width: 12,
        height: 3,
        seed: 1,
        ..Soup::default()
    }
    .pattern()
    .unwrap();
    assert_eq!(
        soup,
        picture("..O.O...OO.O\nO.OO....O.O.\nO.O........O", "Life")
            .pattern()
            .centered()
    );
}

#[test]
fn an_enormous_soup_is_refused() {
    let soup = Soup {
        width: 1_000_000,
        height: 1_000_000,
        ..Soup::default()
    };
    assert_eq!(soup.pattern(), Err(BoardError::SoupTooLarge));
}
