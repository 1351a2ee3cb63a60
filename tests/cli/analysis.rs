//! `petri identify` and `petri census`.

use serde_json::json;

use super::*;

#[test]
fn identify_names_a_spaceship() {
    assert_eq!(
        petri("identify --pattern glider --json").json(),
        json!({
            "kind": "spaceship",
            "period": 4,
            "displacement": [1, 1],
            "apgcode": "xq4_153",
            "name": "glider",
            "discoverer": "Richard Guy",
            "heat": 4.0,
            "volatility": null,
            "population": {"min": 5, "max": 5},
            "bounding_box": {"width": 3, "height": 3},
            "mod": 2,
            "min_rule": "B3aijn/S2ae3jnr",
            "max_rule": "B2ikn34-r5-n678/S0234-k5678",
        })
    );
    assert_eq!(
        petri("identify --pattern glider").success(),
        "A period-4 spaceship, c/4 diagonal: the glider.\n\
         Displacement  (1, 1)\n\
         apgcode       xq4_153\n\
         Found by      Richard Guy\n\
         Population    5\n\
         Bounding box  3 × 3\n\
         Heat          4.00\n\
         Mod           2\n\
         Least rule    B3aijn/S2ae3jnr\n\
         Greatest rule B2ikn34-r5-n678/S0234-k5678\n"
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
        let report = petri(&format!("identify {arguments} --json")).json();
        assert_eq!(report["kind"], kind);
        assert_eq!(report[field], value);
    }
}

#[test]
fn a_gun_is_of_unknown_kind_and_has_its_growth() {
    let report = petri("identify --pattern gosper-gun --json").json();
    assert_eq!(report["kind"], "unknown");
    assert_eq!(report["name"], "Gosper glider gun");
    assert_eq!(
        report["growth"],
        json!({
            "kind": "gun",
            "period": 30,
            "displacement": [0, 0],
            "emits": [{"apgcode": "xq4_153", "name": "glider", "count": 1}],
        })
    );
    let census = petri("census --pattern gosper-gun --limit 300 --json").json();
    assert_eq!(census["outlook"], "growing");
    assert_eq!(census["growing_from"], 0);
    assert_eq!(census["objects"][1]["kind"], "gun");
}

#[test]
fn without_an_apgcode_the_json_has_period_population_and_cells() {
    let (on_edge, cells) = ("#CXRLE Pos=0,-10\nx = 4, y = 2\n4o$o2bo!", "4o$o2bo!");
    let report = petri_reading(on_edge, "identify - --rule Life:P20,20 --json").json();
    assert_eq!(report["apgcode"], json!(null));
    assert_eq!(report["cells"], cells);

    let report = petri_reading(on_edge, "census - --rule Life:P20,20 --json").json();
    let object = &report["objects"][0];
    assert_eq!(object["period"], 1);
    assert_eq!(object["population"], 6);
    let alone = petri_reading(object["cells"].as_str().unwrap(), "run - --json").json();
    assert_eq!(alone["population"], 6);
}

#[test]
fn census_runs_until_the_pattern_settles() {
    let report = petri("census --pattern r-pentomino --json").json();
    assert_eq!(report["settled_at"], 1103);
    assert_eq!(
        report["objects"][0],
        json!({"apgcode": "xs4_33", "name": "block", "count": 8})
    );
    assert_eq!(
        petri("census --pattern century").success(),
        "Settled at generation 103, with 15 cells.\n  3  block    xs4_33\n  1  blinker  xp2_7\n"
    );
}

#[test]
fn census_reports_what_is_still_active_at_the_limit() {
    assert_eq!(
        petri("census --pattern r-pentomino --limit 0 --json").json(),
        json!({
            "settled_at": null,
            "objects": [],
            "generation": 0,
            "population": 5,
            "active_cells": 5,
            "outlook": "active",
        })
    );
}

#[test]
fn census_says_unknown_on_a_torus_too_large_to_follow_a_ship_round() {
    let glider_and_block = "x = 3, y = 24\nbo$2bo$3o20$2o$2o!";
    let arguments = "census - --rule Life:T5000000,5000001 --limit 0";
    let summary = petri_reading(glider_and_block, arguments).success();
    assert!(
        summary.starts_with("Whether it has settled by generation 0 is unknown"),
        "{summary}"
    );
}

#[test]
fn analysis_says_what_is_not_available() {
    petri("census --pattern block --rule B3/S23:S20").assert_fails(1, "not available on the grid");
}
