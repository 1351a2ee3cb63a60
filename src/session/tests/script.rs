//! Lending a board to a script.

use super::Driver;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::session::{ScriptChange, Session};
use crate::testing::picture;

fn glider() -> Board {
    picture(".O.\n..O\nOOO", "Life")
}

fn lent() -> Session {
    let mut session = Driver::with(&glider()).session;
    session.forget_history();
    session.begin_script();
    session
}

#[test]
fn all_that_a_script_does_is_one_undo_step_and_is_stored_only_at_its_end() {
    for change in [ScriptChange::Edited, ScriptChange::Replaced] {
        let mut session = lent();
        let mut board = glider();
        for x in 10..15 {
            board = board.with_cell(Point::new(x, 0), 1).unwrap();
            session.show_scripted(board.clone().into(), change);
            session.label_scripted("Mine", Some(Rect::new(0, 0, x, 1)));
            assert_eq!(*session.board(), board);
            assert_eq!(session.state().document.board, glider());
        }
        session.keep_scripted();
        assert_eq!(session.state().document.board, board);
        assert!(session.state().holds_work());
        assert_eq!(session.title(), "Mine");
        session.undo();
        assert_eq!(*session.document(), glider().into());
        assert!(!session.can_undo());
    }
}

#[test]
fn a_script_that_fails_or_only_looks_leaves_no_trace() {
    let mut session = lent();
    session.show_scripted(Board::default().into(), ScriptChange::Replaced);
    session.drop_scripted();
    assert_eq!(*session.board(), glider());

    session.begin_script();
    session.label_scripted("Working…", None);
    session.label_scripted("Untitled", None);
    session.keep_scripted();
    assert!(!session.can_undo() && !session.has_unsaved_changes());
}

#[test]
fn a_script_that_only_runs_the_board_makes_no_edit() {
    let mut session = lent();
    session.show_scripted(glider().advanced(40).unwrap().into(), ScriptChange::Run);
    session.keep_scripted();
    assert_eq!(session.span(), 0..=40);
    assert!(session.can_undo() && !session.has_unsaved_changes());
}
