use super::Driver;
use crate::board::Board;
use crate::library;
use crate::session::Mark;
use crate::testing::{naive_advance, picture, rule, soup};

fn in_words(marks: &[Mark]) -> Vec<String> {
    marks.iter().map(Mark::to_string).collect()
}

/// Seven cells that are gone at generation 130.
fn diehard() -> Board {
    picture("......O.\nOO......\n.O...OOO", "Life")
}

#[test]
fn edits_changes_of_rule_and_each_settling_are_marked_wherever_the_board_is() {
    let mut driver = Driver::with(&diehard());
    driver.draw_block(100);
    driver.go_to(200);
    driver.until(|session| session.settled_at().is_some());
    driver.draw_block(200);
    driver.go_to(210);
    driver.session.set_rule(rule("HighLife")).unwrap();
    let expected = [
        "settled at generation 130",
        "edit at generation 200",
        "change to B36/S23 at generation 210",
    ];
    driver.until(|session| session.settled_at().is_some());
    assert_eq!(in_words(&driver.session.marks()), expected);
    driver.go_to(0);
    assert_eq!(in_words(&driver.session.marks()), expected);
}

#[test]
fn a_settling_that_an_edit_forestalls_is_not_marked() {
    let mut driver = Driver::with(&diehard());
    driver.until(|session| session.settling.generation().is_some());
    assert_eq!(driver.session.marks(), []);
    driver.go_to(60);
    driver.session.set_rule(rule("Seeds")).unwrap();
    driver.go_to(140);
    assert!(driver.session.marks().iter().all(Mark::is_edit));
}

#[test]
fn going_forwards_through_an_edit_is_told_once_and_going_back_is_not() {
    let mut driver = Driver::with(&diehard());
    driver.go_to(6);
    driver.draw_block(100);
    for generation in [9, 6, 0, 5] {
        driver.go_to(generation);
        assert_eq!(driver.session.take_replayed_edits(), []);
    }
    driver.session.run();
    driver.until(|session| session.board().generation() > 8);
    let replayed = driver.session.take_replayed_edits();
    assert_eq!(in_words(&replayed), ["edit at generation 6"]);
    assert_eq!(driver.session.take_replayed_edits(), []);
}

#[test]
fn a_jump_under_way_does_not_bring_back_an_edit_that_was_forgotten_meanwhile() {
    let start = soup(20, 20, 3, "Life");
    let mut driver = Driver::with(&start);
    driver.go_to(10);
    driver.draw_block(100);
    driver.go_to(0);
    driver.session.go_to(40).unwrap();
    driver.frame();
    assert_eq!(driver.session.forget_later_edits(), 1);
    assert_eq!(driver.until_paused(), start.advanced(40).unwrap());
}

#[test]
fn an_odd_generation_cannot_become_0_under_a_rule_that_alternates() {
    let mut driver = Driver::with(&soup(12, 12, 1, "B013/S23"));
    let odd = driver.go_to(3);
    let error = driver.session.make_generation_zero().unwrap_err();
    assert!(error.to_string().contains("step once"), "{error}");
    assert_eq!(driver.board(), odd);

    driver.go_to(4);
    driver.session.make_generation_zero().unwrap();
    assert_eq!(
        driver.go_to(5).pattern(),
        odd.advanced(6).unwrap().pattern()
    );
}

#[test]
fn a_built_in_pattern_that_is_renumbered_in_mid_run_no_longer_claims_to_be_it() {
    let acorn = library::find("acorn").unwrap().document();
    let mut driver = Driver::opening(acorn.into());
    driver.go_to(9);
    driver.session.make_generation_zero().unwrap();
    assert_eq!(driver.session.title(), "Acorn (edited)");
}

#[test]
fn a_board_that_was_settled_from_the_start_has_no_course_to_run() {
    for (board, has_course) in [(picture("OOO", "Life"), false), (diehard(), true)] {
        let mut driver = Driver::with(&board);
        driver.go_to(500);
        driver.until(|session| session.settled_at().is_some());
        assert_eq!(driver.session.has_run_its_course(), has_course);
    }
}

#[test]
fn an_edited_table_replaces_the_old_one_along_the_whole_timeline() {
    let spreading = |line: &str| {
        let text = format!(
            "x = 1, y = 1, rule = Trial\no!\n@RULE Trial\n@TABLE\nn_states:2\n\
             neighborhood:oneDimensional\nsymmetries:none\n{line}"
        );
        crate::formats::read_alone(text.as_bytes(), None)
            .unwrap()
            .document
            .board
    };
    let (eastwards, westwards) = (spreading("0101"), spreading("0011"));
    let mut driver = Driver::with(&eastwards);
    let before = driver.go_to(5);

    driver.session.set_rule(westwards.rule().clone()).unwrap();
    assert_eq!(driver.until_paused(), naive_advance(&westwards, 5));
    driver.session.undo();
    assert_eq!(driver.board(), before);

    driver.session.set_rule(westwards.rule().clone()).unwrap();
    assert_eq!(driver.go_to(0), westwards);
    assert_eq!(driver.go_to(9), naive_advance(&westwards, 9));
}
