//! Building things: tabs, nudges and looking ahead.

use std::fs;

use crate::desktop::{Desktop, Place};

// Where things are in a window of 1280×800.
const BOARD: &str = "700x540+290+120";
const PANEL: &str = "250x40+1010+70";
const FIRST_TAB: Place = (80, 17);
const GLIDER: Place = (528, 317);

fn shows_violet(desktop: &Desktop, area: &str) -> bool {
    let is_violet = |&[red, green, blue]: &[u8; 3]| {
        red > green.saturating_add(20) && blue > red.saturating_add(20)
    };
    desktop.colors(area).iter().any(is_violet)
}

/// Whether the list of tabs names this many, and an autosave holds a board with so many cells.
fn is_stored(desktop: &Desktop, tabs: usize, cells: usize) -> bool {
    let Ok(list) = fs::read(desktop.path("petri/tabs.json")) else {
        return false;
    };
    let list: serde_json::Value = serde_json::from_slice(&list).unwrap();
    let boards = list["content"]["boards"].as_array().unwrap();
    let last = boards.last().unwrap().as_u64().unwrap();
    let text = fs::read_to_string(desktop.path(&format!("petri/boards/{last:016x}.petri")));
    boards.len() == tabs && text.is_ok_and(|text| text.contains(&format!("· {cells} cells")))
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_glider_is_copied_between_two_tabs_and_both_are_there_after_a_kill() {
    let mut desktop = Desktop::with(&["--pattern", "glider"]);
    let glider = desktop.board();
    desktop.set_clipboard("x = 2, y = 2\n2o$2o!");
    desktop.press("ctrl+shift+o");
    desktop.until("the block has a tab", || is_stored(&desktop, 2, 4));

    desktop.press("ctrl+Tab");
    desktop.board_becomes(&glider);
    desktop.press("ctrl+2 ctrl+v");
    desktop.click((850, 300));
    desktop.until("the glider has landed", || is_stored(&desktop, 2, 9));
    desktop.press("Escape");
    let both = desktop.board();
    assert_eq!(both.population().to_u128(), Some(9));

    desktop.launch(&[]);
    assert_eq!(desktop.board(), both);
    desktop.click(FIRST_TAB);
    desktop.board_becomes(&glider);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn the_ghost_of_a_collision_changes_when_a_glider_is_nudged() {
    let mut desktop = Desktop::new();
    // The glider and the block destroy each other. From three cells further left, they make a honey farm.
    let aimed = "x = 10, y = 9\nbo$2bo$3o5$8b2o$8b2o!";
    fs::write(desktop.path("aim.rle"), aimed).unwrap();
    desktop.launch(&["aim.rle"]);
    let start = desktop.board();
    desktop.press("l");
    desktop.until("it looks ahead", || shows_violet(&desktop, PANEL));

    desktop.press("s");
    desktop.click(GLIDER);
    desktop.press("ctrl+Left ctrl+Left ctrl+Left");
    desktop.until("there is a ghost", || shows_violet(&desktop, BOARD));
    desktop.press("ctrl+Right ctrl+Right ctrl+Right");
    desktop.until("the ghost has gone", || !shows_violet(&desktop, BOARD));
    desktop.press("Escape");
    assert_eq!(desktop.board(), start);
}
