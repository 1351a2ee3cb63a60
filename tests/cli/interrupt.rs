//! Ctrl+C.

use std::io::{BufRead as _, BufReader};
use std::time::Duration;

use super::*;

fn press_ctrl_c(child: &Child) {
    send_signal("INT", child);
}

fn send_signal(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success());
}

/// Starts a command on a soup that never calms down, and gives the generation that it reports when
/// it is interrupted `wait` after it has loaded that.
fn generation_when_interrupted(folder: &Folder, command: &str, wait: Duration) -> u128 {
    let mut child = folder.spawn(&format!("{command} --random 64x64 --rule B34/S34:T64"));
    // The seed is printed just before the work starts.
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    let mut next_line = || lines.next().unwrap().unwrap();
    assert!(next_line().starts_with("seed: "));
    std::thread::sleep(wait);
    press_ctrl_c(&child);

    let message = next_line();
    assert_eq!(child.wait().unwrap().code(), Some(130), "{message}");
    let generation = message.strip_prefix("interrupted at generation ").unwrap();
    generation.replace(',', "").parse().unwrap()
}

#[test]
fn an_interrupted_run_leaves_the_output() {
    let folder = Folder::new().with("out.rle", "old");
    generation_when_interrupted(&folder, "run -g 1e18 -o out.rle", Duration::ZERO);
    assert_eq!(folder.read("out.rle"), "old");
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn every_interrupted_command_names_the_generation_that_it_reached() {
    let folder = Folder::new();
    for command in [
        "run -g 1e18",
        "identify --max-period 1e18",
        "census --limit 1e18",
        "render --step 1e18 -o out.gif",
    ] {
        // Nothing shows that the work has begun, so wait ever longer until it has.
        let mut waits = (4..14).map(|doublings| Duration::from_millis(1 << doublings));
        let has_advanced =
            waits.any(|wait| generation_when_interrupted(&folder, command, wait) > 0);
        assert!(has_advanced, "{command}");
    }
}

#[test]
fn an_interrupted_search_saves_and_reports_what_it_has() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::new();
        let mut child = folder.spawn("search --root k_petri -o all.json --json");
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.next().unwrap().unwrap().starts_with("rare: "));
        send_signal(signal, &child);
        let outcome = Outcome::of(child);
        assert_eq!(outcome.status, Some(130));
        assert_eq!(outcome.out, folder.read("all.json"));
        assert_eq!(folder.file_count(), 1);

        let soups = &serde_json::from_str::<serde_json::Value>(&outcome.out).unwrap()["soups"];
        let unbroken = petri(&format!("search --root k_petri --soups {soups} --json"));
        assert_eq!(outcome.out, unbroken.success());
    }
}

/// Returns once the search has found something rare, and so is well under way.
fn wait_for_a_find(child: &mut Child) {
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("rare: "));
}

#[test]
fn a_search_under_nohup_outlives_its_terminal() {
    let mut child = Command::new("nohup")
        .arg(env!("CARGO_BIN_EXE_petri"))
        .args(["search", "--root", "k_petri", "--soups", "6000", "--json"])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_for_a_find(&mut child);
    send_signal("HUP", &child);
    assert_eq!(Outcome::of(child).json()["soups"], 6000);
}

#[test]
fn the_file_of_a_running_search_is_refused_to_others_until_that_is_killed() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("all.json", folder.path("link.json")).unwrap();
    let mut first = folder.spawn("search --root k_petri -o all.json");
    wait_for_a_find(&mut first);
    let others = [
        "search --soups 10 -o all.json",
        "search --soups 10 -o link.json",
        "merge all.json -o all.json",
    ];
    let outcomes = others.map(|command| folder.petri(command));
    first.kill().unwrap();
    first.wait().unwrap();
    for outcome in outcomes {
        outcome.assert_fails(1, "another search is saving to");
    }
    folder.petri("merge all.json -o all.json").success();
    assert_eq!(folder.file_count(), 2);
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
