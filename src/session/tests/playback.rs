use std::borrow::Cow;

use super::{Driver, FRAME};
use crate::board::{Board, Pattern};
use crate::geometry::{Point, Rect};
use crate::library;
use crate::session::{Playback, Session, Speed, WhenSettled};
use crate::testing::{picture, soup};

fn built_in(name: &str) -> Board {
    library::find(name).unwrap().document().board
}

#[test]
fn steps_that_outrun_the_engine_add_up_and_are_undone_as_one() {
    let start = built_in("glider");
    let mut driver = Driver::with(&start);
    for _ in 0..5 {
        driver.session.step().unwrap();
    }
    driver.session.step_back();
    assert_eq!(driver.until_paused(), start.advanced(4).unwrap());
    driver.session.step().unwrap();
    driver.until_paused();
    driver.session.undo();
    assert_eq!(driver.board(), start);
}

#[test]
fn a_hold_keeps_a_run_at_its_generation() {
    let mut driver = Driver::with(&built_in("glider"));
    driver.session.run();
    driver.until(|session| session.board().generation() > 3);
    let hold = driver.session.hold_clock();
    let held = driver.board();
    for _ in 0..10 {
        driver.frame();
    }
    assert_eq!(driver.board(), held);
    drop(hold);
    driver.until(|session| session.board().generation() > held.generation());
}

#[test]
fn two_sessions_share_one_thread_and_a_long_jump_can_be_cancelled() {
    let start = soup(300, 300, 1, "B34/S34");
    let mut endless = Driver::with(&start).session;
    let mut driver = Driver::with(&built_in("gosper gun"));
    endless.go_to(1 << 40).unwrap();
    endless.order_generations(false, FRAME, &mut driver.jobs);

    assert_eq!(
        driver.go_to(1 << 30),
        built_in("gosper gun").advanced(1 << 30).unwrap()
    );
    assert!(endless.progress().unwrap().reached > 0);
    endless.pause();
    endless.order_generations(false, FRAME, &mut driver.jobs);
    driver.jobs.work_for(std::time::Duration::MAX);
    assert_eq!(endless.board(), &start);
}

#[test]
fn a_run_pauses_where_the_board_settles_at_any_speed() {
    for speed in [
        Speed::Rate(4000),
        Speed::Fastest,
        Speed::Leap(16),
        Speed::Accelerating,
    ] {
        let mut driver = Driver::with(&built_in("r-pentomino"));
        driver.when_settled = WhenSettled::Pause;
        driver.session.speed = speed;
        driver.session.run();
        assert_eq!(driver.until_paused().generation(), 1103, "{speed}");
        assert_eq!(driver.session.span(), 0..=1103, "{speed}");
    }
}

#[test]
fn a_run_pauses_on_a_board_that_is_too_large_for_the_brief_search() {
    // Blocks, and one row of four cells that is a beehive after two generations.
    let block = |place: Point| Rect::new(place.x * 4, place.y * 4, 2, 2).points();
    let blocks = Rect::new(0, 0, 160, 160).points().flat_map(block);
    let cells = Pattern::from_points(blocks.chain(Rect::new(0, -9, 4, 1).points()));
    assert!(cells.count() > 100_000);
    let mut driver = Driver::with(&Board::default().with_pattern(cells).unwrap());
    driver.when_settled = WhenSettled::Pause;
    driver.session.run();
    assert_eq!(driver.until_paused().generation(), 2);
    assert_eq!(driver.session.span(), 0..=2);
}

#[test]
fn a_run_that_cannot_pause_says_why_once() {
    let on_a_sphere = picture("OOO", "B3/S23:S20");
    for (board, words) in [
        (built_in("gosper-gun"), "grows regularly"),
        (on_a_sphere, "grid"),
    ] {
        let mut driver = Driver::with(&board);
        driver.when_settled = WhenSettled::Pause;
        driver.session.run();
        driver.until(Session::is_seeking_settling);
        driver.until(|session| !session.is_seeking_settling());
        let reason = driver.session.take_reason_to_run_on().unwrap();
        assert!(reason.contains(words), "{reason}");
        assert_eq!(driver.session.take_reason_to_run_on(), None);
    }
}

#[test]
fn it_pauses_there_even_if_the_engine_was_already_aiming_beyond() {
    let mut driver = Driver::with(&built_in("r-pentomino"));
    driver.until(|session| session.settling.generation().is_some());
    driver.session.speed = Speed::Leap(16);
    driver.session.run();
    driver
        .session
        .order_generations(false, FRAME, &mut driver.jobs);
    driver.session.observe(WhenSettled::Pause, &mut driver.jobs);
    driver.when_settled = WhenSettled::Pause;
    driver.until(|session| session.board().generation() > 0);
    assert_eq!(driver.board().generation(), 1103);
    assert_eq!(driver.session.playback(), Playback::Paused);
}

#[test]
fn texels_that_come_with_a_snapshot_are_used_only_for_that_board_and_view() {
    let mut driver = Driver::with(&soup(300, 300, 1, "B3/S23"));
    let assert_current = |session: &Session| {
        let mut fresh = Driver::with(session.board()).session;
        fresh.camera.view = session.camera.view;
        let texels = |session: &Session| session.raster().map(Cow::into_owned);
        assert_eq!(texels(session), texels(&fresh));
    };
    driver.session.run();
    driver.until(|session| session.prepared.is_some());
    assert_current(&driver.session);

    driver.session.camera.view.zoom -= 3.0;
    assert_current(&driver.session);
    driver.session.camera.view.zoom += 3.0;
    driver.session.pause();
    driver.draw_block(170);
    assert_current(&driver.session);
}
