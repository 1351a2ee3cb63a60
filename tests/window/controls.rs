//! Every click and every typed word counts, at a person's pace.

use petri_life::Document;

use crate::desktop::{Desktop, Place};
use crate::keeping::RULE_FIELD;
use crate::{RANDOMIZE, STEP};

const SEED_FIELD: Place = (160, 251);

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_click_after_a_rest_counts() {
    let desktop = Desktop::with(&["--pattern", "glider"]);
    let glider = desktop.board();
    let (x, y) = STEP;
    desktop.xdotool(&format!("mousemove {x} {y}"));
    for generation in 1..=2 {
        desktop.look_away();
        desktop.xdotool("mousedown 1 sleep 0.1 mouseup 1");
        desktop.board_becomes(&glider.advanced(generation).unwrap());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_typed_seed_and_rule_are_used_and_a_bad_seed_is_refused() {
    let desktop = Desktop::with(&["--pattern", "glider"]);
    let glider = desktop.board();
    let type_in = |field: Place, text: &str| {
        desktop.click(field);
        desktop.press("ctrl+a");
        desktop.type_text(text);
    };
    type_in(SEED_FIELD, "hello");
    desktop.press("Return");
    desktop.until("the seed is refused", || desktop.shows_error());
    assert_eq!(desktop.board(), glider);

    type_in(SEED_FIELD, "42");
    type_in(RULE_FIELD, "HighLife");
    desktop.click(RANDOMIZE);
    let soup = "convert --random 128x96 --seed 42 --rule HighLife -".split(' ');
    let soup = desktop
        .command(env!("CARGO_BIN_EXE_petri"))
        .args(soup)
        .output();
    desktop.board_becomes(&Document::parse(soup.unwrap().stdout).unwrap().0.board);
}
