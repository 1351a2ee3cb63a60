//! Exact editing: nudges, phases, picking objects, descriptions and looking ahead.

use std::time::Duration;

use super::Driver;
use crate::board::{Board, BoardError, Document};
use crate::geometry::{Point, Rect};
use crate::library;
use crate::session::{
    Description, Floating, Forecast, Horizon, LookAhead, Part, PasteMode, Session, apgcode_text,
    forum_text, object_at,
};
use crate::slices::finish;
use crate::testing::{picture, rule};

const GLIDER: &str = ".O.\n..O\nOOO";

fn built_in(name: &str) -> Document {
    library::find(name).unwrap().document()
}

fn click(session: &mut Session, cell: Point) {
    let cells = finish(object_at(session.board(), cell, None)).unwrap();
    session.select_object(cells).unwrap();
}

#[test]
fn a_glider_is_nudged_across_a_block_without_harm_and_back_with_one_undo() {
    let start = picture(".O....OO\n..O...OO\nOOO", "Life");
    let mut session = Driver::with(&start).session;
    click(&mut session, Point::new(1, 1));
    assert_eq!(session.selection(), Some(Rect::new(0, 0, 3, 3)));
    for _ in 0..10 {
        session.nudge(Point::new(1, 0)).unwrap();
    }
    let passed = "......OO...O\n......OO....O\n..........OOO";
    assert_eq!(*session.board(), picture(passed, "Life"));
    session.undo();
    assert_eq!(*session.board(), start);
}

#[test]
fn triangles_stay_the_right_way_up_when_they_are_nudged_or_pasted() {
    let start = picture("OOO\n.O", "R1,C0,S3-4,B3,NL");
    let future = |board: &Board| board.advanced(1).unwrap().pattern().centered();
    let mut session = Driver::with(&start).session;
    session.select(start.bounds());
    session.nudge(Point::new(1, 0)).unwrap();
    assert_eq!(session.board().bounds(), Some(Rect::new(2, 0, 3, 2)));

    for x in 0..2 {
        let empty = start.with_pattern(Default::default()).unwrap();
        let mut session = Driver::with(&empty).session;
        session.float(Floating::paste(&start));
        session.place(Point::new(x, 0)).unwrap();
        let corner = session.board().bounds().unwrap().corner();
        assert_eq!((corner.x + corner.y) % 2, 0);
        assert_eq!(future(session.board()), future(&start));
    }
}

#[test]
fn a_nudge_off_the_grid_is_refused_and_changes_nothing() {
    let start = picture("OO\nOO", "Life:P4,4");
    let mut session = Driver::with(&start).session;
    session.select(start.bounds());
    let outcome = session.nudge(Point::new(1, 0));
    assert!(matches!(outcome, Err(BoardError::OutsideGrid { .. })));
    assert_eq!(
        (session.board(), session.selection()),
        (&start, start.bounds())
    );
}

#[test]
fn a_click_picks_a_whole_object_in_every_phase_and_nothing_else() {
    for name in ["pentadecathlon", "pulsar", "lwss"] {
        for generation in 0..15 {
            let board = built_in(name).board.advanced(generation).unwrap();
            let mut driver = Driver::with(&board);
            driver.draw_block(14);
            let (cell, _) = board.cells().next().unwrap();
            click(&mut driver.session, cell);
            assert_eq!(
                driver.session.selection(),
                board.bounds(),
                "{name} {generation}"
            );
            click(&mut driver.session, Point::new(40, 0));
            assert_eq!(driver.session.selection(), None);
        }
    }
}

#[test]
fn a_step_that_took_long_is_dropped_if_its_cells_have_changed() {
    let mut driver = Driver::with(&picture(GLIDER, "Life"));
    driver.session.select(Some(Rect::centered(20, 20)));
    let before = driver.session.part(Part::Selection).unwrap().unwrap();
    let drawn = driver.draw_block(7);
    let after = before.advanced(1).unwrap();
    driver
        .session
        .replace_part(Part::Selection, &before, after)
        .unwrap();
    assert_eq!(driver.board(), drawn);
}

#[test]
fn an_edited_library_pattern_says_so_and_undo_gives_its_credit_back() {
    let gun = built_in("gosper gun");
    let mut driver = Driver::opening(gun.clone().into());
    driver.go_to(30);
    assert_eq!(driver.session.document().author, gun.author);
    driver.draw_block(50);
    driver.draw_block(60);
    let expected = Description {
        name: "Gosper glider gun (edited)".to_owned(),
        author: String::new(),
        comments: "Based on: Gosper glider gun (Bill Gosper, 1970)".to_owned(),
    };
    assert_eq!(Description::of(driver.session.document()), expected);
    driver.session.undo();
    driver.session.undo();
    assert_eq!(
        Description::of(driver.session.document()),
        Description::of(&gun)
    );

    let own = Description {
        name: "Gosper glider gun".to_owned(),
        author: "A student".to_owned(),
        comments: "Mine.\n\nAll mine.".to_owned(),
    };
    driver.session.describe(&own);
    driver.session.set_rule(rule("HighLife")).unwrap();
    assert_eq!(Description::of(driver.session.document()), own);
}

#[test]
fn a_copy_for_a_forum_has_the_credit_but_no_position_or_generation() {
    let mut document = Document::from(picture(GLIDER, "Life").advanced(400).unwrap());
    document.author = Some("Richard K. Guy".to_owned());
    assert_eq!(
        forum_text(&document).unwrap(),
        "#O Richard K. Guy\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    let odd = picture(GLIDER, "B017/S1").advanced(1).unwrap();
    let message = forum_text(&odd.into()).unwrap_err().to_string();
    assert!(message.contains("odd generation"), "{message}");
}

#[test]
fn only_a_periodic_pattern_has_an_apgcode() {
    let code = |rows| finish(apgcode_text(&picture(rows, "Life")));
    assert_eq!(code(GLIDER).unwrap(), "xq4_153");
    assert!(
        code("OO\nO.")
            .unwrap_err()
            .to_string()
            .contains("generation 1")
    );
    assert!(code("O").unwrap_err().to_string().contains("Dies out"));
}

fn forecast<'a>(look_ahead: &'a mut LookAhead, driver: &mut Driver) -> &'a Forecast {
    look_ahead.update(&driver.session, &mut driver.jobs);
    while look_ahead.is_at_work() {
        driver.jobs.work_for(Duration::ZERO);
        look_ahead.update(&driver.session, &mut driver.jobs);
    }
    look_ahead.forecast().unwrap()
}

#[test]
fn looking_ahead_follows_a_floating_paste_and_agrees_with_what_lands() {
    let mut driver = Driver::with(&picture("OO\nOO", "Life"));
    let mut look_ahead = LookAhead::default();
    assert_eq!(forecast(&mut look_ahead, &mut driver).generations, 0);

    driver
        .session
        .float(Floating::paste(&picture(GLIDER, "Life")));
    driver.session.hover(Point::new(-8, -8));
    let mut outcomes = Vec::new();
    for _ in 0..3 {
        driver.session.nudge(Point::new(1, 0)).unwrap();
        outcomes.push(forecast(&mut look_ahead, &mut driver).board.clone());
    }
    assert_ne!(outcomes[0], outcomes[2]);
    driver.session.place(Point::default()).unwrap();
    assert_eq!(driver.go_to(outcomes[2].generation()), outcomes[2]);
}

#[test]
fn looking_ahead_goes_on_to_a_late_settling_or_just_as_far_as_it_is_told() {
    let start = built_in("r-pentomino").board;
    let mut driver = Driver::with(&start);
    let mut look_ahead = LookAhead::default();
    let settled = forecast(&mut look_ahead, &mut driver);
    assert_eq!(settled.generations, 1103);
    assert_eq!(settled.counted().unwrap().objects.len(), 25);

    look_ahead.horizon = Horizon::Generations(30);
    let early = forecast(&mut look_ahead, &mut driver);
    assert_eq!(early.board, start.advanced(30).unwrap());
    assert!(!early.is_settled());
}

#[test]
fn a_board_that_cannot_be_counted_still_has_a_ghost() {
    let start = picture(GLIDER, "Life:K20*,20");
    let mut look_ahead = LookAhead::default();
    let ahead = forecast(&mut look_ahead, &mut Driver::with(&start));
    assert_eq!(ahead.board, start.advanced(1000).unwrap());
    assert!(matches!(ahead.census, Some(Err(_))));
}

#[test]
fn looking_ahead_replays_later_edits_as_a_run_would() {
    let mut driver = Driver::with(&picture(GLIDER, "Life"));
    driver.go_to(20);
    driver.draw_block(-30);
    let [before, after] = [19, 50].map(|generation| driver.go_to(generation));
    driver.go_to(10);
    let mut look_ahead = LookAhead::default();
    let settled = forecast(&mut look_ahead, &mut driver);
    assert_eq!((settled.generations, settled.replayed_edit), (10, Some(20)));
    for (generations, expected) in [(9, before), (40, after)] {
        look_ahead.horizon = Horizon::Generations(generations);
        assert_eq!(forecast(&mut look_ahead, &mut driver).board, expected);
    }
}

#[test]
fn a_trail_never_kills_the_live_cell_that_it_is_pasted_on_or_under() {
    let history = |states: [u8; 3]| {
        let cells = (0..)
            .zip(states)
            .map(|(x, state)| (Point::new(x, 0), state));
        Board::from_cells(cells, rule("LifeHistory")).unwrap()
    };
    for (mode, expected) in [
        (PasteMode::Or, [1, 1, 1]),
        (PasteMode::Xor, [1, 0, 1]),
        (PasteMode::And, [0, 1, 0]),
        (PasteMode::Copy, [2, 1, 1]),
    ] {
        let mut session = Driver::with(&history([1, 1, 2])).session;
        session.paste_mode = mode;
        session.float(Floating::paste(&history([2, 1, 1])));
        session.place(Point::new(1, 0)).unwrap();
        assert_eq!(*session.board(), history(expected), "{mode:?}");
    }
}
