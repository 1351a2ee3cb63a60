//! The `petri` binary against Golly's `bgolly`, cell for cell, on seeded soups.
//!
//! Petri writes each soup as RLE with its position. Both programs advance that file, and Petri
//! then rewrites both results as RLE, so that equal boards are equal texts.

#![expect(clippy::unwrap_used, reason = "the helpers are part of the tests")]

use std::path::Path;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom as _;
use rand::{RngExt as _, SeedableRng as _};

const GENERATIONS: &str = "61";
const GOLLYS_RULES: &str = "/usr/share/golly/Rules/";

/// What bgolly is told to run a rule with. All but the last two write macrocell, which keeps the position.
const TWO_STATE: &[&str] = &["-a", "HashLife"];
const GENERATIONS_FAMILY: &[&str] = &["-a", "Generations"];
const RULE_FILE: &[&str] = &["-a", "RuleLoader", "-s", GOLLYS_RULES];
const RULE_FILE_BESIDE: &[&str] = &["-a", "RuleLoader", "-s", "./"];
const WITH_B0: &[&str] = &["-a", "QuickLife"];
const LONG_RANGE: &[&str] = &["-a", "Larger than Life"];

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

fn petri(folder: &Path, arguments: &[&str]) -> String {
    output(env!("CARGO_BIN_EXE_petri"), folder, arguments)
}

fn engines(algorithm: &[&str], rule: &str) -> Vec<&'static str> {
    if algorithm == LONG_RANGE {
        return vec!["auto", "range"];
    }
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
    for (seed, rule) in rules.iter().map(AsRef::as_ref).enumerate() {
        let folder = tempfile::tempdir().unwrap();
        let seed = seed.to_string();
        let soup = ["--random", size, "--seed", &seed, "--rule", rule];
        petri(
            folder.path(),
            &[&["convert"], &soup[..], &["soup.rle"]].concat(),
        );
        compare_soup(algorithm, folder.path(), rule, GENERATIONS);
    }
}

/// Runs the folder's `soup.rle` in both programs.
fn compare_soup(algorithm: &[&str], folder: &Path, rule: &str, generations: &str) {
    let keeps_position = algorithm != WITH_B0 && algorithm != LONG_RANGE;
    let (result, ignored) = if keeps_position {
        ("golly.mc", "#C ")
    } else {
        ("golly.rle", "#")
    };
    let arguments = ["-m", generations, "-o", result, "soup.rle"];
    output("bgolly", folder, &[algorithm, &arguments].concat());
    let expected = petri(folder, &["convert", result, "-"]);
    assert!(
        !expected.contains("x = 0,"),
        "{rule} died, which shows nothing"
    );
    for engine in engines(algorithm, rule) {
        let arguments = [
            "run",
            "soup.rle",
            "-g",
            generations,
            "--engine",
            engine,
            "-o",
            "-",
        ];
        let found = petri(folder, &arguments);
        assert_eq!(
            without(ignored, &found),
            without(ignored, &expected),
            "{rule} on {engine}"
        );
    }
}

/// Runs a soup of the table's first 24 states, which are those that RLE spells with one letter.
fn compare_table(name: &str, text: &str, states: u8, random: &mut Xoshiro256PlusPlus) {
    let mut soup = format!("x = 40, y = 30, rule = {name}\n");
    for _ in 0..30 {
        for _ in 0..40 {
            let state = random.random_range(0..states.min(25));
            let is_empty = state == 0 || random.random_bool(0.3);
            soup.push(if is_empty {
                '.'
            } else {
                char::from(b'A' + state - 1)
            });
        }
        soup += "$\n";
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("soup.rle"), soup + "!\n").unwrap();
    std::fs::write(folder.path().join(format!("{name}.rule")), text).unwrap();
    compare_soup(RULE_FILE_BESIDE, folder.path(), name, "9");
}

/// A table of four states. Its lines mix numbers, sets, and a variable that may be repeated.
fn random_table(
    neighborhood: &str,
    neighbors: usize,
    symmetry: &str,
    random: &mut Xoshiro256PlusPlus,
) -> String {
    let mut text = format!(
        "@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighborhood}\nsymmetries:{symmetry}\n\
         var same={{2,1,3}}\n"
    );
    for place in 0..neighbors {
        text += &format!("var any{place}={{0,1,2,3}}\nvar low{place}={{0,1}}\n");
    }
    // The first line that matches decides, so this one keeps empty space empty.
    text += &("0,".repeat(neighbors + 1) + "0\n");
    for _ in 0..12 {
        let mut line = vec![random.random_range(0..4).to_string()];
        for place in 0..neighbors {
            let (any, low) = (format!("any{place}"), format!("low{place}"));
            let number = random.random_range(0..4).to_string();
            let choices = [any.clone(), any, low, number, "same".to_owned()];
            line.push(choices.choose(random).unwrap().clone());
        }
        let is_bound = line.iter().filter(|field| *field == "same").count() > 1;
        let number = random.random_range(0..4).to_string();
        line.push(if is_bound { "same".to_owned() } else { number });
        text += &(line.join(",") + "\n");
    }
    text
}

#[test]
#[ignore = "needs Debian's golly package"]
fn random_tables_agree_under_every_symmetry() {
    let square = "none permute rotate4 reflect_horizontal rotate4reflect";
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (neighborhood, neighbors, symmetries) in [
        ("Moore", 8, &*format!("{square} rotate8 rotate8reflect")),
        ("vonNeumann", 4, square),
        (
            "hexagonal",
            6,
            "none permute rotate2 rotate3 rotate6 rotate6reflect",
        ),
        ("oneDimensional", 2, "none permute reflect"),
    ] {
        for symmetry in symmetries.split(' ') {
            let text = random_table(neighborhood, neighbors, symmetry, &mut random);
            println!("{text}");
            compare_table("Random", &text, 4, &mut random);
        }
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn gollys_own_tables_and_trees_agree() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for (name, states) in [
        ("WireWorld", 4),
        ("Codd", 8),
        ("Langtons-Loops", 8),
        ("Evoloop", 9),
        ("Perrier", 64),
        ("HPP", 34),
        ("Ed-rep", 7),
        ("Langtons-Ant", 10),
        ("LifeOnTheEdge", 4),
        ("Worm-1040512", 17),
    ] {
        let text = std::fs::read_to_string(format!("{GOLLYS_RULES}{name}.rule")).unwrap();
        compare_table(name, &text, states, &mut random);
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn long_range_rules_agree_in_each_neighbourhood_and_on_each_grid() {
    let rules = [
        "R5,C0,M1,S30..60,B30..45,NM",
        "R2,C0,M0,S5..9,B6..8,NM",
        "R3,C4,M1,S8..20,B7..14,NM",
        "R3,C0,M1,S6..12,B6..9,NN",
        "R4,C3,M0,S8..18,B7..13,NN",
        "R4,C0,M1,S17..32,B17..25,NC",
        "R7,C5,M0,S30..70,B25..60,NC",
    ];
    for grid in ["", ":T90,70", ":P90,70"] {
        compare(
            LONG_RANGE,
            "90x70",
            &rules.map(|rule| format!("{rule}{grid}")),
        );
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

#[test]
#[ignore = "needs Debian's golly package"]
fn von_neumanns_rules_agree_on_soups_of_every_state() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for (name, states) in [("JvN29", 29), ("Nobili32", 32), ("Hutton32", 32)] {
        let places = (0..160 * 160).map(|at| petri_life::Point::new(at % 160, at / 160));
        let cells = places.map(|place| (place, random.random_range(0..states)));
        let soup = petri_life::Board::from_cells(cells, name.parse().unwrap()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("soup.rle"), soup.to_rle().unwrap()).unwrap();
        compare_soup(&["-a", "JvN"], folder.path(), name, "3");
    }
}
