//! Ctrl+C.

use std::io::{BufRead as _, BufReader};

use super::*;

fn press_ctrl_c(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success());
}

#[test]
fn an_interrupted_run_names_its_generation_and_leaves_the_output() {
    let folder = Folder::new().with("out.rle", "old");
    let mut child = folder.spawn("run --random 256x256 --rule B34/S34:T256 -g 1e18 -o out.rle");
    // The seed is printed just before the run starts.
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    let mut next_line = || lines.next().unwrap().unwrap();
    assert!(next_line().starts_with("seed: "));
    press_ctrl_c(&child);
    assert!(next_line().starts_with("interrupted at generation "));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(folder.read("out.rle"), "old");
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn waiting_for_input_can_be_interrupted() {
    let folder = Folder::new();
    let mut child = folder.spawn("run -");
    // More than a pipe holds, so the write returns only once petri is reading.
    let mut input = child.stdin.take().unwrap();
    input.write_all(&vec![b' '; 4 << 20]).unwrap();
    press_ctrl_c(&child);
    Outcome::of(child).assert_fails(130, "interrupted");
}
