//! `identify`, `census`, `patterns` and `render`, through the real binary.

#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn petri_in(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_petri"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

fn printed(arguments: &str) -> String {
    let output = petri_in(Path::new("."), arguments);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn reported(arguments: &str) -> Value {
    serde_json::from_str(&printed(arguments)).unwrap()
}

#[track_caller]
fn assert_fails(output: Output, status: i32, cause: &str) {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(status), 0),
        "{message}"
    );
    assert!(message.contains(cause), "{message}");
}

#[test]
fn identify_names_a_spaceship() {
    assert_eq!(
        reported("identify --pattern glider --json"),
        json!({"kind": "spaceship", "period": 4, "displacement": [1, 1], "apgcode": "xq4_153", "name": "glider"})
    );
    assert_eq!(
        printed("identify --pattern glider"),
        "A period-4 spaceship, c/4 diagonal: the glider.\nDisplacement  (1, 1)\napgcode       xq4_153\n"
    );
}

#[test]
fn identify_says_what_becomes_of_a_pattern() {
    for (arguments, kind, field, value) in [
        ("--pattern diehard", "dies_out", "dies_at", 130),
        ("--pattern century", "oscillator", "periodic_from", 103),
        ("--pattern acorn --max-period 50", "unknown", "searched", 50),
        ("--pattern block", "still_life", "period", 1),
    ] {
        let report = reported(&format!("identify {arguments} --json"));
        assert_eq!(
            (&report["kind"], &report[field]),
            (&json!(kind), &json!(value))
        );
    }
}

#[test]
fn census_runs_until_the_pattern_settles() {
    let report = reported("census --pattern r-pentomino --json");
    assert_eq!(report["settled_at"], 1103);
    assert_eq!(
        report["objects"][0],
        json!({"apgcode": "xs4_33", "name": "block", "count": 8})
    );
    assert_eq!(
        printed("census --pattern century"),
        "Settled at generation 103, with 15 cells.\n  3  block    xs4_33\n  1  blinker  xp2_7\n"
    );
}

#[test]
fn census_reports_what_is_still_active_at_the_limit() {
    assert_eq!(
        reported("census --pattern r-pentomino --limit 0 --json"),
        json!({"settled_at": null, "objects": [], "generation": 0, "population": 5, "active_cells": 5})
    );
}

#[test]
fn analysis_says_what_is_not_available() {
    assert_fails(
        petri_in(Path::new("."), "identify --pattern block --rule /2/3"),
        1,
        "more than two states",
    );
    assert_fails(
        petri_in(Path::new("."), "census --pattern block --rule B3/S23:S20"),
        1,
        "not available on the grid",
    );
}

#[test]
fn patterns_lists_the_library_and_searches_it() {
    assert!(
        printed("patterns")
            .lines()
            .filter(|line| line.starts_with("  "))
            .count()
            >= 60
    );
    let found = printed("patterns gosper 1970 gun");
    assert!(
        found.contains("Gosper glider gun: period 30 (Bill Gosper, 1970)")
            && !found.contains("Simkin"),
        "{found}"
    );
    assert_fails(
        petri_in(Path::new("."), "patterns xyzzy"),
        1,
        "no built-in pattern matches “xyzzy”",
    );
}

#[test]
fn a_misspelt_pattern_gets_a_suggestion() {
    assert_fails(
        petri_in(Path::new("."), "run --pattern acron"),
        1,
        "did you mean “acorn”?",
    );
}

#[test]
fn render_writes_the_format_of_the_extension() {
    let folder = tempfile::tempdir().unwrap();
    let rendered = |name: &str, options: &str| {
        let output = petri_in(
            folder.path(),
            &format!("render --pattern pulsar --size 90x60 {options} -o {name}"),
        );
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        std::io::Cursor::new(fs::read(folder.path().join(name)).unwrap())
    };
    assert_eq!(
        png::Decoder::new(rendered("a.png", "-g 1"))
            .read_info()
            .unwrap()
            .info()
            .size(),
        (90, 60)
    );
    assert_eq!(rendered("b.png", "-g 1"), rendered("c.png", "-g 1e30"));
    assert_ne!(rendered("b.png", "-g 1"), rendered("c.png", "-g 2"));
    assert_eq!(
        gif::Decoder::new(rendered("d.GIF", "--frames 3 --area -9,-9,9,9"))
            .unwrap()
            .into_iter()
            .count(),
        3
    );
}

#[test]
fn a_refused_render_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.png"), "precious").unwrap();
    for (options, status, cause) in [
        ("-o old.png --size 9000", 1, "width must be from 1 to 8,192"),
        ("-o old.png --frames 5", 2, "need a .gif file"),
        (
            "-o old.png --area 1,2,3",
            2,
            "expected left, top, width and height",
        ),
        ("-o old.jpg", 1, "use .png or .gif"),
        ("-o missing/new.png", 1, "its folder does not exist"),
    ] {
        assert_fails(
            petri_in(folder.path(), &format!("render --pattern glider {options}")),
            status,
            cause,
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("old.png")).unwrap(),
        "precious"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
