use super::Driver;
use crate::engine::EngineKind;
use crate::session::check_engine;
use crate::testing::soup;

#[test]
fn a_long_range_board_is_drawn_on_run_rewound_and_undone() {
    let text = format!("R9,C3,S60-200,B90-170,NW{}:T90,70", "1".repeat(361));
    let start = soup(40, 40, 1, &text);
    let mut driver = Driver::with(&start);
    assert_eq!(driver.session.fast_engine(), EngineKind::Range);
    assert_eq!(driver.go_to(6), start.advanced(6).unwrap());
    assert!(check_engine(EngineKind::Cells, &start).is_err());

    let edited = driver.draw_block(30);
    driver.session.run();
    driver.until(|session| session.board().generation() >= 12);
    driver.session.pause();
    let end = driver.board();
    assert!(!end.pattern().is_empty());
    assert_eq!(end, edited.advanced(end.generation() - 6).unwrap());

    driver.session.undo();
    assert_eq!(driver.board(), edited);
    driver.session.undo();
    assert_eq!(driver.board(), start.advanced(6).unwrap());
}
