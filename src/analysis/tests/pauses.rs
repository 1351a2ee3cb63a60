//! Analysis that is paused wherever it can be gives the same answers.

use super::*;
use crate::testing::with_every_pause;

fn from_library(name: &str) -> Board {
    library::find(name).unwrap().document().board
}

/// Takes the census with every pause, compares it with an unbroken one, and counts the pauses.
fn pauses_in_census(board: &Board) -> u64 {
    let (paused, pauses) = with_every_pause(census(board));
    let [paused, unbroken] = [paused.unwrap(), census_of(board)];
    assert_eq!(tally(&paused), tally(&unbroken));
    assert_eq!(paused.outlook, unbroken.outlook);
    assert_eq!(paused.active.regions, unbroken.active.regions);
    let places = |census: Census| census.objects.into_iter().map(|object| object.cells);
    assert!(places(paused).eq(places(unbroken)));
    pauses
}

#[test]
fn a_description_is_the_same_with_pauses() {
    let boards = [
        life(R_PENTOMINO),
        from_library("pulsar"),
        from_library("diehard"),
        from_library("gosper-glider-gun"),
        from_library("puffer-1"),
        board("B3/S23:T20,30", &[(GLIDER, 0, 0)]),
        soup(20, 20, 1, "345/2/4:T24,24"),
    ];
    for board in boards {
        let unbroken = finish(describe(&board, 300, &mut |_| {})).unwrap();
        let (paused, pauses) = with_every_pause(describe(&board, 300, &mut |_| {}));
        assert_eq!(paused.unwrap().full_text(), unbroken.full_text());
        assert!(pauses >= 10, "{pauses}: {}", unbroken.full_text());
    }
}

#[test]
fn a_census_pauses_for_every_object() {
    let ash = soup(200, 200, 1, "B3/S23").advanced(3000).unwrap();
    let objects = census_of(&ash).objects.len() as u64;
    assert!(objects > 100);
    assert!(pauses_in_census(&ash) > objects);
}

#[test]
fn a_census_pauses_within_one_large_cluster() {
    let solid = Pattern::filled(Rect::new(0, 0, 300, 300));
    let board = Board::new(solid, rule("B3/S23"), 0).unwrap();
    assert!(pauses_in_census(&board) > board.pattern().count() / 500);
}

#[test]
fn a_census_pauses_while_it_follows_a_ship_round_a_torus() {
    let parts = [(GLIDER, 0, 0), (BLOCK, 100, 0)];
    let board = board("B3/S23:T2000,2001", &parts);
    assert_eq!(census_of(&board).outlook, Outlook::Collision);
    assert!(pauses_in_census(&board) > 100);
}
