//! Python scripts. `PETRI_PYTHON` must be the full path of a Python that has the package.

use std::fs;

use petri_life::{Board, Point};

use super::desktop::Desktop;

fn run_script(desktop: &Desktop, code: &str) {
    let script = format!("import golly as g\n{code}\n");
    fs::write(desktop.path("mine.py"), script).unwrap();
    desktop.press("ctrl+shift+r");
    desktop.type_path("mine.py");
}

fn wait_for_file(desktop: &Desktop, name: &str) {
    desktop.until(&format!("the script has written {name}"), || {
        desktop.path(name).exists()
    });
}

/// Copying is refused for as long as a script has the board.
fn wait_for_the_end(desktop: &Desktop) {
    desktop.set_clipboard("nothing yet");
    desktop.until("the script has ended", || {
        desktop.press("ctrl+c");
        desktop.clipboard().starts_with(b"#CXRLE")
    });
}

fn with_row(board: &Board, length: i128) -> Board {
    board
        .with_cells((0..length).map(|x| (Point::new(x, 9), 1)))
        .unwrap()
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick, a Vulkan driver and the Python package"]
fn a_script_asks_edits_and_is_undone_and_an_endless_one_is_stopped() {
    let desktop = Desktop::with(&["--pattern", "glider", "--paused"]);
    let glider = desktop.board();
    run_script(
        &desktop,
        r#"
open("asking", "w").close()
for x in range(int(g.getstring("How many cells?", "99"))):
    g.setcell(x, 9, 1)
    g.update()"#,
    );
    wait_for_file(&desktop, "asking");
    desktop.type_path("5");
    wait_for_the_end(&desktop);
    desktop.board_becomes(&with_row(&glider, 5));
    desktop.press("ctrl+z");
    desktop.board_becomes(&glider);

    run_script(
        &desktop,
        "g.setcell(0, 9, 1)\nopen('looping', 'w').close()\nwhile True: pass",
    );
    wait_for_file(&desktop, "looping");
    // While the script has the board, this must not replace it with a soup.
    desktop.press("r");
    desktop.press("Escape");
    wait_for_the_end(&desktop);
    desktop.board_becomes(&with_row(&glider, 1));
    desktop.press("ctrl+z");
    desktop.board_becomes(&glider);

    run_script(
        &desktop,
        r#"
import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
open("deaf", "w").close()
while True: pass"#,
    );
    wait_for_file(&desktop, "deaf");
    desktop.press("Escape");
    wait_for_the_end(&desktop);
    desktop.board_becomes(&glider);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ImageMagick, a Vulkan driver and the Python package"]
fn a_script_gets_keys_clicks_and_the_clipboard_and_its_crash_changes_nothing() {
    let desktop = Desktop::with(&["--pattern", "glider", "--paused"]);
    let glider = desktop.board();
    desktop.set_clipboard("from elsewhere");
    run_script(
        &desktop,
        r#"
g.getevent()
seen = [g.getclipstr()]
g.new("empty")
g.addlayer()
g.update()
open("listening", "w").close()
while len(seen) < 4:
    event = g.getevent()
    if event.startswith("click"):
        seen.append(event.replace(g.getxy(), "here"))
    elif event.startswith(("key", "mup")):
        seen.append(event)
open("seen", "w").write(", ".join(seen))
1 / 0"#,
    );
    wait_for_file(&desktop, "listening");
    desktop.until("the new layer is shown", || !desktop.shows_cells());
    desktop.press("shift+r");
    desktop.click((640, 400));
    desktop.until("the traceback is shown", || desktop.shows_dialog());
    assert_eq!(
        fs::read_to_string(desktop.path("seen")).unwrap(),
        "from elsewhere, key r shift, click here left none, mup left"
    );
    desktop.press("Escape");
    desktop.board_becomes(&glider);
    desktop.press("ctrl+Tab");
    assert_eq!(desktop.board(), glider, "the script's tab has gone");
}
