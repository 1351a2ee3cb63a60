//! `petri run`.

use serde_json::json;

use super::*;

#[test]
fn the_r_pentomino_settles_alike_on_every_engine() {
    for engine in ["auto", "tiles", "hashlife"] {
        let arguments =
            format!("run - -g 1,103 --engine {engine} --threads 2 --memory 1GiB --json");
        let report = petri_reading(R_PENTOMINO, &arguments).json();
        assert_eq!(report["generation"], 1103);
        assert_eq!(report["population"], 116);
        assert_eq!(report["rule"], "B3/S23");
        assert_eq!(
            report["bounds"],
            json!({"x": -240, "y": -258, "width": 501, "height": 525})
        );
        assert_ne!(report["engine"], "auto");
        assert!(engine == "auto" || report["engine"] == engine);
        assert!(report["seconds"]["load"].is_number());
        assert!(report["seconds"]["step"].is_number());
    }
}

#[test]
fn json_has_every_digit_of_a_long_integer() {
    let out = petri_reading(GLIDER, "run - -g 2^100 --json").success();
    assert!(
        out.contains(&format!("\"generation\":{},", 1_u128 << 100)),
        "{out}"
    );
    assert!(out.contains(&format!("\"x\":{},", 1_u128 << 98)), "{out}");

    let levels: String = (4..=100)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    let out = petri_reading(&format!("[M2]\n**$**$\n{levels}"), "run - --json").success();
    let population = num_bigint::BigUint::from(4_u8).pow(98);
    assert!(
        out.contains(&format!("\"population\":{population},")),
        "{out}"
    );
}

#[test]
fn an_empty_board_has_null_bounds() {
    let report = petri_reading("x = 1, y = 1\no!", "run - -g 1 --json").json();
    assert_eq!(report["population"], 0);
    assert_eq!(report.get("bounds"), Some(&json!(null)));
}

#[test]
fn the_summary_goes_to_standard_output_and_warnings_to_standard_error() {
    let outcome = petri_reading("x = 3, y = 3\nbo$2bo$3o", "run - -g 4e3");
    assert!(
        outcome.err.starts_with("warning: line 2: ") && outcome.err.lines().count() == 1,
        "{outcome:?}"
    );
    assert!(
        outcome
            .success()
            .starts_with("Generation  4,000\nPopulation  5\nBounds      3 × 3 at (1000, 1000)\n")
    );
}

#[test]
fn a_dash_prints_only_the_rle() {
    let expected = "#CXRLE Pos=1,1 Gen=4\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(petri_reading(GLIDER, "run - -g 4 -o -").success(), expected);
}

#[test]
fn a_saved_run_can_be_continued() {
    let folder = Folder::new().with("start.rle", R_PENTOMINO);
    folder
        .petri("run start.rle --rule B03/S23:T40,30 -g 7 -o half.mc.gz")
        .success();
    let continued = folder.petri("run half.mc.gz -g 8 -o -").success();
    assert_eq!(
        continued,
        folder
            .petri("run start.rle --rule B03/S23:T40,30 -g 15 -o -")
            .success()
    );
}

#[test]
fn a_chosen_seed_is_printed_and_repeats_the_soup() {
    let first = petri("run --random 20x10 --density 0.5 -o -");
    let seed = first.err.trim().strip_prefix("seed: ").unwrap();
    let again = petri(&format!(
        "run --random 20x10 --density 50% --seed {seed} -o -"
    ));
    assert_eq!(again.out, first.out);
    assert_eq!(again.err, "");
}

#[test]
fn json_gives_the_seed_of_a_soup() {
    assert_eq!(petri("run --random 8x8 --seed 5 --json").json()["seed"], 5);
    let chosen = petri("run --random 8x8 --json");
    let printed = chosen.err.clone();
    assert_eq!(printed, format!("seed: {}\n", chosen.json()["seed"]));
    assert_eq!(petri("run --pattern block --json").json().get("seed"), None);
}

#[test]
fn a_soup_is_cropped_to_its_grid_with_a_warning() {
    let outcome = petri("run --random 5x4 --density 1 --rule B3/S23:P3,4 --json");
    assert!(outcome.err.contains("left out 8 cells"), "{outcome:?}");
    assert_eq!(outcome.json()["population"], 12);
}

#[test]
fn an_engine_that_takes_over_is_reported_once() {
    // A full square is too large for the tiles' budget, but is only a few nodes to HashLife.
    let square = "--random 1500x1500 --seed 1 --density 1 --memory 300k";
    for command in [
        "run -g 1",
        "render -g 1 -o a.png",
        "render --frames 2 -o a.gif",
    ] {
        let outcome = petri(&format!("{command} {square}"));
        let warning = "warning: The hashlife engine took over";
        assert_eq!(outcome.err.matches(warning).count(), 1, "{outcome:?}");
        outcome.success();
    }
}

#[test]
fn bad_input_and_limits_exit_with_1() {
    let folder = Folder::new()
        .with("bad.rle", "x = 1, y = 1\n?!")
        .with("glider.rle", GLIDER);
    for (arguments, cause) in [
        ("run bad.rle", "bad.rle: line 2: "),
        ("run absent.rle", "absent.rle: "),
        ("run -", "standard input: no pattern"),
        ("run --random 1000000x1000000", "at most"),
        ("run glider.rle -g 2^127", "limit"),
        (
            "run glider.rle --rule B3/S23:T9 --engine hashlife",
            "bounded",
        ),
    ] {
        folder.petri(arguments).assert_fails(1, cause);
    }
}

#[test]
fn a_bad_output_is_refused_before_the_pattern_is_read() {
    let folder = Folder::new().with("file", "");
    for (command, extension) in [
        ("run absent.rle -o", "rle"),
        ("convert absent.rle", "mc"),
        ("render absent.rle -o", "gif"),
    ] {
        let refusal = |name: &str| folder.petri(&format!("{command} {name}.{extension}"));
        refusal("nowhere/out").assert_fails(1, "its folder does not exist");
        refusal("file/out").assert_fails(1, "file/out");

        std::fs::create_dir(folder.path(&format!("folder.{extension}"))).unwrap();
        refusal("folder").assert_fails(1, "it is a folder");

        let locked = std::fs::File::create(folder.path(&format!("locked.{extension}"))).unwrap();
        let mut permissions = locked.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        locked.set_permissions(permissions).unwrap();
        refusal("locked").assert_fails(1, "read-only");

        let unknown = folder.petri(&format!("{command} out.jpeg"));
        unknown.assert_fails(1, "out.jpeg: unknown extension");
    }
}

#[test]
#[cfg(feature = "app")]
fn the_cells_engine_runs_without_a_window() {
    let report = petri_reading(GLIDER, "run - -g 8 --engine cells --json").json();
    assert_eq!(report["engine"], "cells");
    assert_eq!(report["bounds"]["x"], 2);
}

#[test]
fn a_built_in_pattern_is_found_by_name() {
    assert_eq!(
        petri("run --pattern acorn -g 5206 --json").json()["population"],
        633
    );
    petri("run --pattern akorn").assert_fails(1, "akorn");
}

#[test]
fn a_board_that_its_output_cannot_hold_is_warned_of_before_the_run() {
    let folder = Folder::new().with("far.rle", "x = 0, y = 0\no1152921504606846976bo!");
    let outcome = folder.petri("run far.rle -g 1 -o out.cells");
    assert!(
        outcome.err.contains("its result cannot be saved"),
        "{outcome:?}"
    );
    assert_eq!(outcome.status, Some(0), "both cells die, and then it can");
}

#[test]
fn a_link_is_a_source() {
    let link = "https://example.org/petri/#pattern=r-pentomino&embed";
    assert_eq!(
        petri(&format!("run {link} -g 1103 --json")).json()["population"],
        116
    );
    let report = petri(&format!("run {link} --rule HighLife --json")).json();
    assert_eq!(report["rule"], "B36/S23");

    let damaged = petri("run #v=1&board=H4sIAAAA");
    assert_eq!(damaged.status, Some(1));
    assert!(damaged.err.contains("damaged or cut short"), "{damaged:?}");
}

#[test]
fn a_link_to_an_unknown_pattern_gives_its_cause_once() {
    let outcome = petri("run #pattern=nonesuch");
    assert_eq!(outcome.err.matches("no built-in pattern").count(), 1);
}
