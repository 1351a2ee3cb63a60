//! A runner's stops, limits and refusals.

use std::time::Duration;

use petri_life::{Document, EngineError, EngineKind, Resources, Runner, Stop};

use crate::{glider, requested_stop};

const LONG_RANGE: &str = "R5,C2,S33-57,B34-45";
const KINDS: [EngineKind; 3] = [EngineKind::Auto, EngineKind::Tiles, EngineKind::HashLife];

#[test]
fn a_runner_gets_there_although_every_deadline_has_passed() {
    let acorn = Document::built_in("acorn").unwrap().board;
    for kind in KINDS {
        let mut runner = Runner::with_engine(&acorn, kind, Resources::default()).unwrap();
        while !runner
            .advance_to(5206, &Stop::default().within(Duration::ZERO))
            .unwrap()
        {}
        assert_eq!(runner.board().unwrap().population().to_u128(), Some(633));
    }
}

#[test]
fn a_runner_goes_neither_past_a_request_to_stop_nor_backwards() {
    let mut runner = Runner::new(&glider("Life")).unwrap();
    runner.advance(8).unwrap();
    assert_eq!(runner.advance_to(20, &requested_stop()), Ok(false));
    let backwards = runner.advance_to(4, &Stop::default()).unwrap_err();
    assert_eq!(
        backwards.to_string(),
        "cannot go back from generation 8 to 4"
    );
    assert_eq!(runner.advance(u128::MAX), Err(EngineError::GenerationLimit));
    assert_eq!(runner.board(), glider("Life").advanced(8));
}

#[test]
fn a_runner_can_go_to_another_thread_and_be_cancelled_from_this_one() {
    let mut runner = Runner::new(&glider("Seeds")).unwrap();
    let stop = Stop::default();
    std::thread::scope(|scope| {
        let run = scope.spawn(|| runner.advance_to(u128::MAX, &stop));
        stop.request();
        assert_eq!(run.join().unwrap(), Ok(false));
    });
}

#[test]
fn a_runner_that_refused_a_board_keeps_it_and_takes_another() {
    for kind in [EngineKind::Tiles, EngineKind::HashLife] {
        let mut runner = Runner::with_engine(&glider("Life"), kind, Resources::default()).unwrap();
        let refusal = runner.load(&glider(LONG_RANGE));
        assert!(matches!(refusal, Err(EngineError::Unsuitable(_))));
        assert_eq!(runner.advance(1), refusal);
        assert_eq!(runner.board(), Ok(glider(LONG_RANGE)));
        runner.load(&glider("HighLife")).unwrap();
        runner.advance(4).unwrap();
        assert_eq!(runner.board(), glider("HighLife").advanced(4));
    }
}

#[test]
fn any_resources_give_the_right_board_or_a_want_of_memory() {
    let life = KINDS.map(|kind| (kind, glider("Life")));
    for (kind, board) in life
        .into_iter()
        .chain([(EngineKind::Range, glider(LONG_RANGE))])
    {
        for threads in [0, usize::MAX] {
            let run = |memory| {
                let mut runner = Runner::with_engine(&board, kind, Resources { threads, memory })?;
                runner.advance(100)?;
                runner.board()
            };
            assert_eq!(run(u64::MAX), board.advanced(100));
            assert!(
                matches!(run(0), Err(EngineError::OutOfMemory { .. })),
                "{kind}"
            );
        }
    }
}
