//! `petri search`, `petri merge` and `--soup`.

use serde_json::json;

use super::*;

const SEARCH: &str = "search --root k_petri";

/// A folder with the shards `0.json` to `2.json`, of 100 soups each.
fn with_shards() -> Folder {
    let folder = Folder::new();
    for shard in 0..3 {
        let arguments = format!("{SEARCH} --first {shard}00 --soups 100 -o {shard}.json");
        folder.petri(&arguments).success();
    }
    folder
}

#[test]
fn a_find_names_a_soup_that_any_command_opens() {
    let report = petri(&format!("{SEARCH} --symmetry D2_+1 --soups 50 --json")).json();
    assert_eq!(report["rule"], "B3/S23");
    assert_eq!(report["symmetry"], "D2_+1");
    assert_eq!(report["root"], "k_petri");
    assert_eq!(report["soups"], 50);
    assert_eq!(report["unsettled"], json!([]));
    let rarest = report["objects"].as_array().unwrap().last().unwrap();

    let soup = format!("--soup k_petri{} --symmetry D2_+1", rarest["samples"][0]);
    let census = petri(&format!("census {soup}")).success();
    assert!(census.contains(rarest["apgcode"].as_str().unwrap()));
    let rle = petri(&format!("convert {soup} -")).success();
    assert!(rle.contains(&format!("#C petri {soup}\n")), "{rle}");
    let run = petri("run --soup k_petri7 --symmetry C4_1 --json").json();
    assert_eq!(run["population"], 505);
}

#[test]
fn the_table_lists_the_commonest_first() {
    let table = petri(&format!("{SEARCH} --soups 3000")).success();
    let lines: Vec<&str> = table.lines().collect();
    assert!(lines[0].starts_with("3,000 soups under B3/S23, with symmetry C1 and root k_petri"));
    assert!(lines[1].contains(" block ") && lines[1].contains(" xs4_33 "));
    assert!(lines[4].starts_with("   5,639  glider "), "{table}");
}

#[test]
fn a_fresh_root_is_printed_and_the_same_command_carries_on_with_it() {
    let folder = Folder::new();
    let first = folder.petri("search --soups 10 -o all.json");
    let root = first.err.strip_prefix("root: ").unwrap().trim();
    let longer = folder.petri("search --soups 30 -o all.json --json");
    assert!(longer.err.contains("carrying on from all.json"));
    let at_once = petri(&format!("search --root {root} --soups 30 --json"));
    assert_eq!(folder.read("all.json"), at_once.out);
    assert_eq!(longer.json(), at_once.json());
}

#[test]
fn a_file_of_anything_else_is_left_alone() {
    let folder = with_shards().with("glider.rle", GLIDER);
    let before = folder.read("1.json");
    for (options, cause) in [
        (
            "--first 100 --soups 100 --rule HighLife",
            "its rule is B3/S23, not B36/S23",
        ),
        (
            "--first 100 --soups 100 --symmetry D8_1",
            "its symmetry is C1, not D8_1",
        ),
        (
            "--soups 150",
            "it holds soups 150 to 199, outside those asked for",
        ),
    ] {
        let outcome = folder.petri(&format!("{SEARCH} {options} -o 1.json"));
        outcome.assert_fails(1, cause);
    }
    folder
        .petri("merge 0.json -o 1.json")
        .assert_fails(1, "will not replace 1.json: only it holds soups 100 to 199");
    assert_eq!(folder.read("1.json"), before);

    for command in ["search --soups 1", "merge 0.json"] {
        let outcome = folder.petri(&format!("{command} -o glider.rle"));
        outcome.assert_fails(1, "glider.rle: this is not the result of a soup search");
    }
    assert_eq!(folder.read("glider.rle"), GLIDER);
}

#[test]
fn shards_merge_to_one_run() {
    let folder = with_shards();
    let merged = folder.petri("merge 2.json 0.json 1.json -o all.json --json");
    assert_eq!(merged.err, "");
    let whole = petri(&format!("{SEARCH} --soups 300 --json"));
    assert_eq!(folder.read("all.json"), whole.out);
    assert_eq!(merged.json(), whole.json());
}

#[test]
fn merging_reports_gaps_and_refuses_overlaps_and_strangers() {
    let folder = with_shards();
    let gapped = folder.petri("merge 0.json 2.json --json");
    assert!(gapped.err.contains("no file holds soups 100 to 199"));
    assert_eq!(gapped.json()["gaps"], json!([{"first": 100, "soups": 100}]));
    let headless = folder.petri("merge 1.json 2.json");
    assert!(headless.err.contains("no file holds soups 0 to 99"));

    let overlapping = format!("{SEARCH} --first 190 --soups 5 -o more.json");
    folder.petri(&overlapping).success();
    folder
        .petri("merge 0.json 1.json more.json")
        .assert_fails(1, "1.json and more.json overlap: soups 190 to 194");
    folder
        .petri("search --root k_other --first 300 --soups 1 -o other.json")
        .success();
    folder
        .petri("merge 0.json other.json -o all.json")
        .assert_fails(1, r#"its root is "k_other", not "k_petri""#);
    assert!(!folder.path("all.json").exists());
}

#[test]
fn an_oversized_file_is_refused_by_its_length() {
    let folder = Folder::new();
    let sparse = std::fs::File::create(folder.path("huge.json")).unwrap();
    sparse.set_len((256 << 20) + 1).unwrap();
    let outcome = folder.petri("merge huge.json --memory 512MiB");
    outcome.assert_fails(1, "huge.json: the text is larger than the limit of 256 MiB");
}

#[test]
fn a_hexagonal_search_of_version_1_carries_on_with_its_own_soups() {
    const HEXAGONAL: &str = "search --root k_ceo --rule B2o/S2m34H";
    let old = r#"{"format":"petri-search","version":1,"rule":"B2o/S2m34H","symmetry":"C1",
        "root":"k_ceo","soups":0,"ranges":[],"gaps":[],"objects":[],"unsettled":[]}"#;
    let folder = Folder::new().with("old.json", old);
    let resumed = folder.petri(&format!("{HEXAGONAL} --soups 20 -o old.json --json"));
    let on_squares = petri(&format!(
        "{HEXAGONAL} --soups 20 --symmetry C1_square --json"
    ));
    assert_eq!(resumed.json(), on_squares.json());

    let newer = format!("{HEXAGONAL} --first 20 --soups 1 -o new.json");
    folder.petri(&newer).success();
    let mixed = folder.petri("merge old.json new.json");
    mixed.assert_fails(1, "its symmetry is C1, not C1_square");
}

#[test]
fn results_carry_their_rule_table() {
    let table = "@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n\
                 1000000000\n";
    let search = format!("{SEARCH} --rule Still --soups 2 -o all.json --json");
    let first = Folder::new().with("Still.rule", table);
    let report = first.petri(&search).json();

    let second = Folder::new().with("all.json", &first.read("all.json"));
    assert_eq!(second.petri("merge all.json --json").json(), report);
    let edited = second.with("Still.rule", &table.replace("1000000000", "1100000000"));
    let outcome = edited.petri(&search);
    outcome.assert_fails(1, "it has another table called Still");
}

#[test]
fn an_exploding_rule_is_said_to_be_one() {
    let outcome = petri("search --rule B2/S --json");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.err.contains("B2/S is an exploding rule"));
    let report: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!(report["unsettled"].as_array().unwrap().len(), 20);
}

#[test]
fn what_cannot_be_searched_is_refused_with_the_reason() {
    for (arguments, status, cause) in [
        ("search --rule B03/S23", 1, "B0"),
        ("search --rule LifeSuper", 1, "more than two states"),
        ("search --rule B3/S23:T64", 1, "infinite plane"),
        ("search --symmetry D3", 2, "C1, C2_1"),
        ("search --symmetry C6", 1, "C6 needs a hexagonal rule"),
        ("run --soup k --symmetry D12", 1, "needs a hexagonal rule"),
        (
            "run --random 9 --symmetry C6 --rule B2/S34H",
            2,
            "use --soup",
        ),
        ("search --first 100", 2, "--first needs --root"),
        ("search --soups 1e19", 2, "the most is 1e18"),
        ("search -o nowhere/a.json", 1, "its folder does not exist"),
        ("run --pattern glider --symmetry C1", 2, "--symmetry needs"),
    ] {
        petri(arguments).assert_fails(status, cause);
    }
    with_shards()
        .petri("identify 0.json")
        .assert_fails(1, "`petri merge` shows them");
}
