//! Help, completions and mistakes in the arguments.

use super::*;

#[test]
fn help_has_examples_and_no_colour_in_a_pipe() {
    for command in ["", "run", "convert", "completions"] {
        let help = petri(&format!("{command} --help")).success();
        assert!(
            help.contains("\nExample") && !help.contains('\x1b'),
            "{help}"
        );
    }
    assert_eq!(
        petri("--version").success(),
        format!("petri {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn completions_name_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        let script = petri(&format!("completions {shell}")).success();
        assert!(script.contains("generations"));
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for (arguments, message) in [
        ("run", "no pattern was given"),
        ("convert only.rle", "no pattern was given"),
        ("convert --pattern glider", "no file to write"),
        (
            "convert a.rle b.rle --pattern glider",
            "cannot be used with",
        ),
        ("a.rle --pattern glider --random 4x4", "cannot be used with"),
        ("run a.rle --random 4x4", "cannot be used with"),
        ("run a.rle --seed 1", "--seed"),
        ("run a.rle -g 1,5", "whole number"),
        ("run a.rle --rule Lfie", "did you mean Life?"),
        ("run a.rle --threads 0", "--threads"),
        ("run a.rle --memory lots", "4GiB"),
        ("run a.rle --json -o -", "standard output"),
        ("--run --paused", "cannot be used with"),
    ] {
        petri(arguments).assert_fails(2, message);
    }
}

#[test]
fn every_command_takes_a_memory_budget() {
    for command in [
        "", "run", "convert", "render", "identify", "census", "patterns",
    ] {
        petri(&format!("{command} --memory lots")).assert_fails(2, "such as 512MiB or 4GiB");
    }
}

#[test]
fn every_command_that_runs_an_engine_keeps_to_the_budget() {
    let soup = "--random 1000x1000 --seed 1 --rule Life:T1000 --memory 64k";
    for command in ["run -g 9", "render -o a.gif", "identify", "census"] {
        petri(&format!("{command} {soup}")).assert_fails(1, "memory budget");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    for arguments in ["run -", "run - -o -"] {
        let mut child = folder.spawn(arguments);
        drop(child.stdout.take());
        send_input(&mut child, GLIDER);
        let outcome = Outcome::of(child);
        assert_eq!(outcome.status, Some(0));
        assert_eq!(outcome.err, "");
    }
}

#[test]
#[cfg(not(feature = "app"))]
fn without_bevy_the_window_and_the_cells_engine_are_usage_errors() {
    petri("").assert_fails(2, "no window");
    petri("run --random 4x4 --engine cells").assert_fails(2, "no cells engine");
}
