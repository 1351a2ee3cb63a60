//! The `petri` binary against Golly's `bgolly`, cell for cell, on seeded soups.
//!
//! Petri writes each soup as RLE with its position. Both programs advance that file, and Petri
//! then rewrites both results as RLE, so that equal boards are equal texts.

#![expect(clippy::unwrap_used, reason = "the helpers are part of the tests")]

use std::path::Path;
use std::process::Command;

const GENERATIONS: &str = "61";

/// What bgolly is told to run a rule with. All but the last write macrocell, which keeps the position.
const TWO_STATE: &[&str] = &["-a", "HashLife"];
const GENERATIONS_FAMILY: &[&str] = &["-a", "Generations"];
const RULE_FILE: &[&str] = &["-a", "RuleLoader", "-s", "/usr/share/golly/Rules/"];
const WITH_B0: &[&str] = &["-a", "QuickLife"];

fn output(program: &str, folder: &Path, arguments: &[&str]) -> String {
    let done = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    let out = String::from_utf8_lossy(&done.stdout).into_owned();
    assert!(
        done.status.success(),
        "{program} {arguments:?}: {out}{}",
        String::from_utf8_lossy(&done.stderr)
    );
    out
}

fn engines(rule: &str) -> Vec<&'static str> {
    let mut engines = vec!["auto", "tiles"];
    if !rule.contains(':') {
        engines.push("hashlife");
    }
    if cfg!(feature = "app") {
        engines.push("cells");
    }
    engines
}

/// The lines that do not start with `prefix`.
fn without<'a>(prefix: &str, rle: &'a str) -> Vec<&'a str> {
    rle.lines()
        .filter(|line| !line.starts_with(prefix))
        .collect()
}

/// `size` is that of the soup, which fills a bounded grid so that every edge is exercised.
fn compare(algorithm: &[&str], size: &str, rules: &[impl AsRef<str>]) {
    let keeps_position = algorithm != WITH_B0;
    let result = if keeps_position {
        "golly.mc"
    } else {
        "golly.rle"
    };
    let ignored = if keeps_position { "#C " } else { "#" };
    for (seed, rule) in rules.iter().map(AsRef::as_ref).enumerate() {
        let folder = tempfile::tempdir().unwrap();
        let petri =
            |arguments: &[&str]| output(env!("CARGO_BIN_EXE_petri"), folder.path(), arguments);
        petri(&[
            "convert",
            "--random",
            size,
            "--seed",
            &seed.to_string(),
            "--rule",
            rule,
            "soup.rle",
        ]);
        output(
            "bgolly",
            folder.path(),
            &[algorithm, &["-m", GENERATIONS, "-o", result, "soup.rle"]].concat(),
        );
        let expected = petri(&["convert", result, "-"]);
        for engine in engines(rule) {
            let found = petri(&[
                "run",
                "soup.rle",
                "-g",
                GENERATIONS,
                "--engine",
                engine,
                "-o",
                "-",
            ]);
            assert_eq!(
                without(ignored, &found),
                without(ignored, &expected),
                "{rule} on {engine}"
            );
        }
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn counting_rules_agree_in_every_neighbourhood() {
    compare(
        TWO_STATE,
        "70x50",
        &[
            "B3/S23",
            "B36/S23",
            "B3678/S34678",
            "B2/S",
            "B13/S012V",
            "B245/S3H",
        ],
    );
}

#[test]
#[ignore = "needs Debian's golly package"]
fn b0_rules_agree() {
    compare(
        WITH_B0,
        "70x50",
        &[
            "B03/S23",
            "B0123478/S01234678",
            "B017/S1",
            "B01/S2V",
            "B02/S36H",
            "B03/S23:T70,50",
        ],
    );
}

#[test]
#[ignore = "needs Debian's golly package"]
fn hensel_and_wolfram_rules_agree() {
    compare(
        TWO_STATE,
        "70x50",
        &[
            "B3/S2-i34q",
            "B2-a/S12",
            "B2ek3-nq4wz5y6c/S1e2-kn3-r4jt7e",
            "W22",
            "W110",
            "W30:T70,50",
        ],
    );
}

#[test]
#[ignore = "needs Debian's golly package"]
fn map_rules_agree_in_every_neighbourhood() {
    let moore =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let lopsided = moore.replacen("aIDog", "bJEph", 2);
    compare(
        TWO_STATE,
        "70x50",
        &[moore, &lopsided, "MAPFkp3Xw", "MAPEkmQpTJlC4Fm0YgUaSK3Gw"],
    );
    compare(
        GENERATIONS_FAMILY,
        "70x50",
        &[
            &format!("{lopsided}/3"),
            "MAPFkp3Xw/4",
            "MAPEkmQpTJlC4Fm0YgUaSK3Gw/5",
        ],
    );
}

#[test]
#[ignore = "needs Debian's golly package"]
fn generations_rules_agree() {
    let rules = [
        "/2/3",
        "345/2/4",
        "12/2-a/7",
        "23/23/40",
        "0345/26/256",
        "12/2/4H",
        "12/13/3V",
        "345/2/4:K70*,50",
    ];
    compare(GENERATIONS_FAMILY, "70x50", &rules);
}

#[test]
#[ignore = "needs Debian's golly package"]
fn life_history_agrees() {
    compare(
        RULE_FILE,
        "70x50",
        &["LifeHistory", "LifeHistory:T70+3,50", "LifeHistory:C70,50"],
    );
}

#[test]
#[ignore = "needs Debian's golly package"]
fn every_grid_agrees() {
    let grids = [
        "P70,45",
        "T70,45",
        "T70+9,45",
        "T70,45-7",
        "T0,45",
        "P70,0",
        "K70*,45",
        "K70,45*",
        "K70*+1,45",
        "C70,45",
    ];
    // The second rule tells a neighbour's direction, so it notices a reversal that the first cannot.
    for rule in ["B36/S23", "B245/S3H"] {
        compare(
            TWO_STATE,
            "70x45",
            &grids.map(|grid| format!("{rule}:{grid}")),
        );
        compare(
            TWO_STATE,
            "46x46",
            &["S46", "K46,46*+1"].map(|grid| format!("{rule}:{grid}")),
        );
    }
}
