//! The real window under Xvfb, driven by real clicks and keys. `.ci/run` installs what these need.
#![cfg(all(feature = "app", target_os = "linux"))]

#[cfg(test)]
mod controls;
#[cfg(test)]
mod desktop;
#[cfg(test)]
mod keeping;
#[cfg(test)]
mod scripts;
#[cfg(test)]
mod timeline;
#[cfg(test)]
mod workbench;

use desktop::{Desktop, Place};
use petri_life::Board;

// Where things are in a window of 1280×800.
const RANDOMIZE: Place = (104, 149);
const CLEAR: Place = (228, 149);
const LIBRARY_TAB: Place = (208, 89);
const FIRST_RESULT: Place = (120, 215);
const RUN: Place = (372, 738);
const STEP: Place = (412, 738);
const TIMELINE_START: Place = (701, 738);
const TIMELINE_MIDDLE: Place = (830, 738);

// Each points a loader at a list of drivers that does not exist.
const NO_VULKAN: (&str, &str) = ("VK_ICD_FILENAMES", "no-drivers.json");
const NO_OPENGL: (&str, &str) = ("__EGL_VENDOR_LIBRARY_FILENAMES", "no-drivers.json");

fn size(board: &Board) -> Option<(i128, i128)> {
    board.bounds().map(|bounds| (bounds.width, bounds.height))
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn launch_pause_step_randomize_seed_and_draw() {
    let desktop = Desktop::with(&[]);
    desktop.until("the first soup runs", || desktop.board().generation() > 5);
    desktop.until("the sprites show cells", || desktop.shows_cells());
    desktop.click(RUN);
    let paused = desktop.board();
    desktop.click(STEP);
    desktop.press("space");
    desktop.board_becomes(&paused.advanced(2).unwrap());

    desktop.click(RANDOMIZE);
    desktop.until("there is a new soup", || desktop.board().generation() == 0);
    assert_eq!(size(&desktop.board()), Some((128, 96)));

    desktop.click(CLEAR);
    desktop.until("the screen is empty", || !desktop.shows_cells());
    desktop.drag((400, 300), (880, 300));
    desktop.until("a line is drawn", || desktop.shows_cells());
    let line = desktop.board();
    let (width, height) = size(&line).unwrap();
    assert!(
        width > 30 && height == 1 && line.population().to_u128() == Some(width as u128),
        "{line:?}"
    );

    desktop.click(LIBRARY_TAB);
    desktop.type_text("r-pentomino");
    desktop.press("Return");
    desktop.until("the best match has opened", || desktop.board() != line);
    desktop.press("ctrl+z");
    assert_eq!(desktop.board(), line, "typing fired a shortcut");
    desktop.click(FIRST_RESULT);
    desktop.until("the pattern has opened", || desktop.board() != line);
    assert_eq!(
        desktop
            .board()
            .advanced(1103)
            .unwrap()
            .population()
            .to_u128(),
        Some(116)
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_forum_post_is_pasted_rotated_and_placed() {
    let desktop = Desktop::with(&["--pattern", "block"]);
    desktop.set_clipboard("Try this:\nCode: Select all\nx = 7, y = 1, rule = B3/S23\n7o!\nEnjoy!");
    desktop.press("ctrl+v");
    desktop.press("greater");
    desktop.click((800, 380));
    desktop.press("Escape");
    let board = desktop.board();
    assert_eq!(
        (board.population().to_u128(), size(&board).unwrap().1),
        (Some(11), 7)
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver"]
fn a_run_is_stepped_back_scrubbed_and_undone_across_a_randomize() {
    let desktop = Desktop::with(&["--pattern", "acorn"]);
    let start = desktop.board();
    desktop.press("t plus plus plus Return");
    desktop.until("it runs on tiles", || desktop.board().generation() > 200);
    desktop.until("the texture shows cells", || desktop.shows_cells());
    desktop.press("Return");
    let end = desktop.board().generation();
    desktop.press("b");
    desktop.board_becomes(&start.advanced(end - 1).unwrap());
    desktop.click(TIMELINE_MIDDLE);
    desktop.until("it is midway", || {
        (end / 3..2 * end / 3).contains(&desktop.board().generation())
    });
    let midway = desktop.board();
    assert_eq!(midway, start.advanced(midway.generation()).unwrap());

    desktop.press("r");
    desktop.until("there is a new soup", || desktop.board().generation() == 0);
    desktop.press("ctrl+z");
    desktop.board_becomes(&midway);
    let (x, y) = TIMELINE_START;
    desktop.xdotool(&format!(
        "mousemove {} {y} sleep 0.3 mousedown 1 sleep 0.3 mousemove 600 {y} sleep 0.3 mouseup 1",
        x + 60
    ));
    desktop.board_becomes(&start);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick and an OpenGL driver"]
fn without_vulkan_the_window_is_drawn_with_opengl() {
    let mut desktop = Desktop::new();
    desktop.variables.push(NO_VULKAN);
    desktop.launch(&["--pattern", "acorn"]);
    desktop.until("the sprites show cells", || desktop.shows_cells());
    desktop.press("t plus plus plus Return");
    desktop.until("it runs on tiles", || desktop.board().generation() > 200);
    desktop.until("the texture shows cells", || desktop.shows_cells());
}

#[test]
#[ignore = "needs Xvfb"]
fn without_a_graphics_driver_one_message_says_what_was_tried_and_points_to_run() {
    let output = Desktop::new()
        .command(env!("CARGO_BIN_EXE_petri"))
        .envs([NO_VULKAN, NO_OPENGL])
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(1), 1),
        "{message}"
    );
    assert!(
        message.contains("tried Vulkan, then OpenGL") && message.contains("petri run"),
        "{message}"
    );
}

#[test]
fn without_a_display_one_message_points_to_run() {
    let mut petri = std::process::Command::new(env!("CARGO_BIN_EXE_petri"));
    let output = petri
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(1), 1),
        "{message}"
    );
    assert!(
        message.contains("no display") && message.contains("petri run"),
        "{message}"
    );
}
