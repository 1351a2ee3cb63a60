//! Objects that are aimed at one place, where any two may pass although three do not.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt as _, SeedableRng as _};

use super::*;
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::partition;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::settling::collisions::find_collision;
use crate::analysis::settling::encounter::{Forecast, find_touch};

/// Each pair of its two spaceships and its block passes unharmed.
const THREE_THAT_MEET: &str = "x = 56, y = 62\n\
    2b2o$2ob2o$4o$b2o2$54b2o$54b2o51$50bo$49b3o$49bob2o$50b3o$50b2o!";

/// Rules with few births on three neighbours or on two, in which objects can brush unharmed. Each
/// has the apgcodes of some of its objects.
const OBJECTS: [(&str, &[&str]); 5] = [
    (
        "B3/S23",
        &["xq4_153", "xq4_6frc", "xs4_33", "xs4_252", "xp2_7"],
    ),
    ("B3-nqr/S23", &["xq4_6frc", "xq4_6frc", "xs4_33", "xs4_252"]),
    (
        "B36/S23:T90,90",
        &["xq4_153", "xq4_6frc", "xs4_33", "xs4_252"],
    ),
    ("B3/S2-i34q", &["xq4_153", "xq5_27", "xs4_33", "xs4_252"]),
    ("B3-q/S234c", &["xq4_6frc", "xs4_33", "xs4_252"]),
];
/// The generation in which aimed objects arrive. Every period above divides it.
const ARRIVAL: i128 = 60;

#[test]
fn three_objects_that_are_safe_in_pairs_have_not_settled() {
    for rule in ["B3-nqr/S23", "B3-nqr/S23:T300,300"] {
        let board = read(THREE_THAT_MEET, rule);
        assert_eq!(census_of(&board).outlook, Outlook::Collision, "{rule}");
        assert!(finish(settle(&board, 100)).unwrap().is_none(), "{rule}");
    }
}

#[test]
fn many_gliders_are_followed_past_many_blocks() {
    let gliders = repeated(&life(GLIDER), 3000, Point::new(40, 0));
    let blocks = repeated(&life(BLOCK), 3000, Point::new(40, 0));
    let missing = together(&[(&gliders, 0, 0), (&blocks, 520, 500)]);
    assert!(census_of(&missing).is_settled());
    let one_hit = together(&[(&missing, 0, 0), (&life(BLOCK), 61_000, 1000)]);
    assert_eq!(census_of(&one_hit).outlook, Outlook::Collision);
}

/// Aims objects at the origin, so that each brushes all the earlier ones and collides with none.
struct Aim {
    rng: Xoshiro256PlusPlus,
    runner: PieceRunner,
    /// The rule's objects, in every orientation.
    choices: Vec<PeriodicPiece>,
}

impl Aim {
    fn new(seed: u64, rule_text: &str, codes: &[&str]) -> Self {
        let mut runner = PieceRunner::new(&rule(rule_text)).unwrap();
        let mut choices = Vec::new();
        for code in codes {
            for turn in Turn::ALL {
                let object = read(code, rule_text).pattern().turned(turn).centered();
                let found = finish(partition(&object, false, &mut runner, Effort::Quick));
                choices.push(found.unwrap().pieces.pop().expect(code));
            }
        }
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            rng,
            runner,
            choices,
        }
    }

    /// An object that will be within `spread` of the origin when the others are.
    fn object(&mut self, spread: i128) -> PeriodicPiece {
        let choice = &self.choices[self.rng.random_range(0..self.choices.len())];
        let [x, y] = [(); 2].map(|()| self.rng.random_range(-spread..=spread));
        let phase = self.rng.random_range(0..4);
        choice.aged(phase - ARRIVAL).translated(Point::new(x, y))
    }

    fn brush(&self, a: &PeriodicPiece, b: &PeriodicPiece) -> bool {
        let touch = finish(find_touch(a, b, None, &self.runner, |_| true));
        let collision = || finish(find_collision(&[a.clone(), b.clone()], &self.runner));
        let keep_pace = a.motion().velocity() == b.motion().velocity();
        !keep_pace && touch != Forecast::Never && collision() == Forecast::Never
    }

    fn objects(&mut self) -> Option<Vec<PeriodicPiece>> {
        let first = self.object(0);
        self.objects_round(first)
    }

    /// This object and two or three more, if so many can be found.
    fn objects_round(&mut self, first: PeriodicPiece) -> Option<Vec<PeriodicPiece>> {
        let mut objects = vec![first];
        for _ in 0..400 {
            let new = self.object(6);
            if objects.len() < 4 && objects.iter().all(|old| self.brush(old, &new)) {
                objects.push(new);
            }
        }
        (objects.len() >= 3).then_some(objects)
    }
}

fn cells_at(objects: &[PeriodicPiece], time: i128, board: &Board) -> Pattern {
    let cells = objects.iter().flat_map(|object| object.cells_at(time));
    let on_grid = cells.filter_map(|cell| board.rule().grid().resolve(cell.point));
    Pattern::from_points(on_grid)
}

/// Whether the objects are the whole board in every generation until well after they have passed.
fn pass_unharmed(objects: &[PeriodicPiece], start: &Board) -> bool {
    let mut board = start.clone();
    (1..=4 * ARRIVAL).all(|time| {
        board = naive_advance(&board, 1);
        *board.pattern() == cells_at(objects, time, start)
    })
}

#[test]
fn objects_that_are_aimed_at_one_place_have_settled_only_if_they_pass_unharmed() {
    let mut passed = 0;
    let mut collided = 0;
    for (seed, (rule, codes)) in (0..).zip(OBJECTS) {
        let mut aim = Aim::new(seed, rule, codes);
        for objects in (0..100).filter_map(|_| aim.objects()) {
            let empty = board(rule, &[]);
            let start = empty.with_pattern(cells_at(&objects, 0, &empty)).unwrap();
            let is_unharmed = pass_unharmed(&objects, &start);
            let is_settled = census_of(&start).is_settled();
            assert!(
                is_unharmed || !is_settled,
                "{rule}: {:?}",
                start.pattern().cells()
            );
            // On a torus they may collide in a later lap.
            assert!(is_settled || !is_unharmed || start.rule().grid().is_bounded());
            if let Some(found) = finish(settle(&start, 300)).unwrap() {
                assert_eq!(found.generation == 0, is_settled);
                assert!(adds_up(&found.board, &found.census, 400), "{rule}");
            }
            passed += usize::from(is_unharmed);
            collided += usize::from(!is_unharmed);
        }
    }
    assert!(passed >= 10 && collided >= 5, "{passed} and {collided}");
}

#[test]
fn a_stream_that_is_aimed_at_the_same_place_grows_regularly_only_if_all_pass_unharmed() {
    // The gun's first glider reaches the place only after thirty periods.
    const DELAY: i128 = 900;
    let mut outlooks = Vec::new();
    for (seed, rule_text) in (0..).zip(["B3/S23", "B38/S238"]) {
        let gun = built_in("Gosper gun").with_rule(rule(rule_text)).unwrap();
        let mut aim = Aim::new(seed, rule_text, OBJECTS[0].1);
        let fired = gun.advanced(DELAY as u128).unwrap();
        let found = finish(partition(
            fired.pattern(),
            false,
            &mut aim.runner,
            Effort::Hasty,
        ));
        let pieces = found.unwrap().pieces.into_iter();
        let glider = pieces.max_by_key(|piece| piece.origin.y).unwrap();
        let place = glider.origin;
        let glider = glider.translated(-place).aged(-ARRIVAL);
        for _ in 0..40 {
            let objects = aim.objects_round(glider.clone());
            let Some(objects) = objects else { continue };
            let others = cells_at(&objects[1..], ARRIVAL - DELAY, &gun).translated(place);
            let start = gun.with_pattern(gun.pattern().overlaid(&others)).unwrap();
            let outlook = census_of(&start).outlook;
            if outlook == Outlook::Growing {
                let later = cells_at(&objects[1..], ARRIVAL + DELAY, &gun).translated(place);
                let [alone, with_others] =
                    [&gun, &start].map(|board| board.advanced(2 * DELAY as u128).unwrap());
                assert_eq!(*with_others.pattern(), alone.pattern().overlaid(&later));
            }
            outlooks.push(outlook);
        }
    }
    assert!(
        outlooks.contains(&Outlook::Growing) && outlooks.contains(&Outlook::Collision),
        "{outlooks:?}"
    );
}
