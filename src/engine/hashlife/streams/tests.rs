//! Lifting gliders never changes a cell.

use proptest::prelude::*;
use rand::SeedableRng as _;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::engine::Resources;
use crate::geometry::{Point, Turn};
use crate::testing::{picture, seeded};

fn glider(turn: Turn, phase: u128, place: Point) -> Pattern {
    let later = picture(".O.\n..O\nOOO", "Life").advanced(phase).unwrap();
    later.pattern().turned(turn).translated(place)
}

/// Two streams with random gaps that head south-east and north-west, so many diagonals apart.
fn streams(seed: u64, apart: i128, length: i128) -> Pattern {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut cells = Vec::new();
    for (turn, aside) in [(Turn::None, 0), (Turn::Half, apart)] {
        let phases = [0, 1, 2, 3].map(|phase| glider(turn, phase, Point::new(aside, 0)).cells());
        let mut along = 0;
        while along < length {
            let phase = &phases[random.random_range(0..4)];
            cells.extend(
                phase
                    .iter()
                    .map(|&(cell, _)| cell + Point::new(along, along)),
            );
            along += random.random_range(8..90);
        }
    }
    Pattern::from_points(cells)
}

fn life(pattern: Pattern) -> Board {
    Board::default().with_pattern(pattern).unwrap()
}

#[test]
fn every_glider_is_recognised_and_moves_as_under_the_rule() {
    for turn in Turn::ALL {
        for phase in 0..4 {
            let cells = glider(turn, phase, Point::new(30, -2));
            let Sorted {
                gliders,
                other_blocks,
            } = Sorted::new(&cells);
            assert_eq!((gliders.len(), other_blocks.len()), (1, 0));
            assert_eq!(
                pattern_of([gliders[0].after(7)]),
                *life(cells).advanced(7).unwrap().pattern()
            );
        }
    }
}

#[test]
fn only_long_streams_that_pass_each_other_are_lifted() {
    assert!(shows_streams(&life(streams(1, 20, 30_000))));
    assert!(!shows_streams(&life(streams(1, 900_000, 30_000))));
    assert!(!shows_streams(&life(streams(1, 20, 3_000))));
}

#[test]
fn streams_that_the_quick_look_misses_are_lifted_later() {
    let far_block = picture("OO\nOO", "Life")
        .pattern()
        .translated(Point::new(-2_000_000, 2_000_000));
    let board = life(streams(1, 20, 900_000).overlaid(&far_block));
    let mut lifting = StreamingHashLife::new(Resources::default().into());
    lifting.load(&board).unwrap();
    assert!(lifting.round.is_none() && lifting.patience.is_some());
    lifting.patience = Some(Duration::from_nanos(1));
    lifting.advance(300, &Stop::default()).unwrap();
    assert!(lifting.round.is_some());
    assert_eq!(lifting.board().unwrap(), board.advanced(300).unwrap());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn streams_with_things_in_their_way_run_as_on_plain_hashlife(
        seed: u64, apart in -14..15_i128, obstacle in 0..4, place in 0..30_000_i128, aside in -12..12_i128,
    ) {
        // Streams that collide all along would take long, so those meet only at their ends.
        let is_colliding = (-6..=8).contains(&apart);
        let mut cells = streams(seed, if is_colliding { 40 } else { apart }, 20_000);
        let at = Point::new(place + aside, place);
        cells = cells.overlaid(&match obstacle {
            0 => picture("OO\nOO", "Life").pattern().translated(at),
            1 => glider(Turn::FlipX, seed as u128 % 4, at + Point::new(900, -900)),
            2 => glider(Turn::Half, seed as u128 % 4, Point::new(24_000 + apart, 24_000)),
            _ => glider(Turn::None, seed as u128 % 4, at),
        });
        let board = life(cells);
        let mut lifting = StreamingHashLife::new(Resources::default().into());
        let mut plain = HashLife::new(Resources::default().into());
        lifting.load(&board).unwrap();
        lifting.begin_lifting();
        plain.load(&board).unwrap();
        for generations in [1001, 9000] {
            lifting.advance(generations, &Stop::default()).unwrap();
            plain.advance(generations, &Stop::default()).unwrap();
            prop_assert_eq!(lifting.board().unwrap(), plain.board().unwrap());
        }
    }
}
