use super::Driver;
use crate::board::{Board, BoardError};
use crate::geometry::{Point, Rect, Turn};
use crate::rule::Rule;
use crate::testing::{picture, rule, soup};

#[test]
fn scrubbing_shows_each_generation_after_its_last_edit() {
    let start = soup(20, 20, 1, "Life");
    let mut driver = Driver::with(&start);
    driver.go_to(10);
    driver.draw_block(100);
    let edited = driver.draw_block(200);
    driver.go_to(50);
    assert_eq!(driver.go_to(9), start.advanced(9).unwrap());
    assert_eq!(driver.session.limit(), 10);
    assert_eq!(driver.go_to(30), edited.advanced(20).unwrap());
    assert_eq!(driver.go_to(10), edited);
    assert_eq!(driver.session.span(), 0..=50);
}

#[test]
fn editing_the_past_drops_the_future_and_undo_brings_it_back() {
    let mut driver = Driver::with(&soup(20, 20, 2, "Life"));
    driver.go_to(10);
    driver.draw_block(100);
    let old_future = driver.go_to(40);
    driver.go_to(5);
    let new_past = driver.draw_block(200);
    assert_eq!(driver.session.span(), 0..=5);
    assert_eq!(driver.go_to(40), new_past.advanced(35).unwrap());
    driver.session.undo();
    driver.session.undo();
    assert_eq!(driver.session.span(), 0..=40);
    assert_eq!(driver.go_to(40), old_future);
}

#[test]
fn a_turn_and_its_opposite_leave_the_selection_where_it_was() {
    let board = picture("OOOOO\nO....", "Life");
    let mut session = Driver::with(&board).session;
    session.select(board.bounds());
    for turns in [
        &[Turn::Clockwise, Turn::Anticlockwise][..],
        &[Turn::Clockwise; 4],
        &[Turn::FlipX; 2],
    ] {
        for &turn in turns {
            session.turn(turn).unwrap();
        }
        assert_eq!(session.board(), &board);
        assert_eq!(session.selection(), board.bounds());
    }
}

#[test]
fn a_move_is_one_undo_step_and_can_be_cancelled() {
    let board = picture("OOO", "Life");
    let mut session = Driver::with(&board).session;
    session.select(board.bounds());
    session.lift_selection(Point::new(1, 0)).unwrap();
    session.drop_floating();
    assert_eq!(session.board(), &board);
    assert!(!session.can_redo());

    session.lift_selection(Point::new(1, 0)).unwrap();
    session.place(Point::new(11, 5)).unwrap();
    assert_eq!(session.board().bounds(), Some(Rect::new(10, 5, 3, 1)));
    assert_eq!(session.selection(), session.board().bounds());
    session.undo();
    assert_eq!(session.board(), &board);
}

#[test]
fn a_grid_that_is_too_small_is_refused_and_one_that_is_elsewhere_takes_the_pattern_in() {
    let board = picture("OOOOO", "Life");
    let mut session = Driver::with(&board).session;
    assert!(matches!(
        session.set_rule(rule("Life:T4,4")),
        Err(BoardError::OutsideGrid { .. })
    ));
    assert_eq!(session.board(), &board);
    session.set_rule(rule("Life:T5,5")).unwrap();
    assert_eq!(session.board().bounds(), Some(Rect::new(-2, 0, 5, 1)));
}

#[test]
fn only_live_cells_carry_over_from_a_history_rule() {
    let cells = (1..=6).map(|state| (Point::new(state.into(), 0), state));
    let mut session = Driver::with(&Board::from_cells(cells, rule("LifeHistory")).unwrap()).session;
    session.set_rule(Rule::default()).unwrap();
    assert_eq!(session.board(), &picture(".O.O.O", "Life"));
}
