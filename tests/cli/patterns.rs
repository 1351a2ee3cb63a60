//! `petri patterns` and `--pattern`.

use super::*;

#[test]
fn patterns_lists_the_library() {
    let listing = petri("patterns").success();
    let entries = listing.lines().filter(|line| line.starts_with("  "));
    assert!(entries.count() >= 60);
}

#[test]
fn patterns_searches_for_every_word() {
    let found = petri("patterns gosper 1970 gun").success();
    assert!(
        found.contains("Gosper glider gun: period 30 (Bill Gosper, 1970)"),
        "{found}"
    );
    assert!(!found.contains("Simkin"), "{found}");
    petri("patterns xyzzy").assert_fails(1, "no built-in pattern matches “xyzzy”");
}

#[test]
fn a_misspelt_pattern_gets_a_suggestion() {
    petri("run --pattern acron").assert_fails(1, "did you mean “acorn”?");
}
