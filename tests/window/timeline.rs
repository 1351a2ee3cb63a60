//! The marks on the timeline.

use crate::STEP;
use crate::desktop::{Desktop, Place};

// On a timeline of 200 generations.
const MARK_AT_60: Place = (769, 725);
const MARK_AT_130: Place = (845, 725);
const EDITS_BUTTON: Place = (948, 738);
const FORGET_LATER_EDITS: Place = (1000, 692);

const EDIT_COLOR: [u8; 3] = [0xff, 0xc2, 0x66];

fn go_to(desktop: &Desktop, text: &str, generation: u128) {
    desktop.press("ctrl+g");
    desktop.until("a generation is asked for", || desktop.shows_dialog());
    desktop.rest();
    desktop.type_text(text);
    desktop.press("Return");
    desktop.until("the dialog has closed", || !desktop.shows_dialog());
    desktop.until("it is there", || desktop.board().generation() == generation);
}

fn shows(desktop: &Desktop, (x, y): Place, is_wanted: fn(&[u8; 3]) -> bool) -> bool {
    let around = format!("12x10+{}+{}", x - 6, y - 5);
    desktop.colors(&around).iter().any(is_wanted)
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn an_edit_and_the_settling_are_marked_and_a_click_goes_to_each() {
    let desktop = Desktop::with(&["--pattern", "diehard"]);
    let shows_edit = || shows(&desktop, MARK_AT_60, |&color| color == EDIT_COLOR);
    let shows_settling = || {
        shows(&desktop, MARK_AT_130, |&[red, green, _]| {
            red < 60 && green > 130
        })
    };
    let start = desktop.board();

    // A lone cell, which dies at once and leaves the diehard to vanish at generation 130.
    go_to(&desktop, "60", 60);
    desktop.click((950, 130));
    let unedited = start.advanced(60).unwrap();
    desktop.until("a cell is drawn", || desktop.board() != unedited);
    let edited = desktop.board();
    go_to(&desktop, "+140", 200);
    desktop.until("both are marked", || shows_edit() && shows_settling());

    desktop.click(MARK_AT_130);
    desktop.board_becomes(&edited.advanced(70).unwrap());
    desktop.click(MARK_AT_60);
    desktop.board_becomes(&edited);

    desktop.press("ctrl+r");
    desktop.board_becomes(&start);
    desktop.click(EDITS_BUTTON);
    let shows_menu = || shows(&desktop, FORGET_LATER_EDITS, |&[red, ..]| red > 120);
    desktop.until("the menu is open", shows_menu);
    desktop.click(FORGET_LATER_EDITS);
    desktop.until("the edit's mark has gone", || !shows_edit());
    go_to(&desktop, "60", 60);
    assert_eq!(desktop.board(), unedited);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_parent_is_offered_at_the_start_and_steps_forwards_to_the_original() {
    const OFFER: Place = (735, 685);
    const ACCEPT: Place = (1045, 200);
    let desktop = Desktop::with(&["--pattern", "r-pentomino", "--paused"]);
    let child = desktop.board();
    desktop.press("b");
    desktop.look_away();
    desktop.click(OFFER);
    desktop.until("a parent is accepted", || {
        desktop.click(ACCEPT);
        desktop.board() != child
    });
    desktop.click(STEP);
    desktop.board_becomes(&child.with_generation(1));
}
