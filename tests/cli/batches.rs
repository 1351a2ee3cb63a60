//! Several files at once, apgcodes as sources, and `run --every`.

use serde_json::Value;

use super::*;

fn json_lines(text: &str) -> Vec<Value> {
    let parse = |line: &str| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

#[test]
fn a_file_that_fails_does_not_stop_the_rest() {
    let folder = Folder::new()
        .with("a.rle", GLIDER)
        .with("bad.rle", "x = 1, y = 1, rule = B9\no!")
        .with("c.rle", "x = 2, y = 2\n2o$2o!");
    for command in ["identify", "census"] {
        let outcome = folder.petri(&format!("{command} a.rle bad.rle gone.rle c.rle --json"));
        assert_eq!(outcome.status, Some(1));
        let reports = json_lines(&outcome.out);
        let files: Vec<&Value> = reports.iter().map(|report| &report["file"]).collect();
        assert_eq!(files, ["a.rle", "c.rle"]);
        for message in ["error: bad.rle", "error: gone.rle", "2 of 4 files failed"] {
            assert!(outcome.err.contains(message), "{outcome:?}");
        }

        let text = folder.petri(&format!("{command} a.rle c.rle")).success();
        assert_eq!(text.lines().count(), 2);
        assert!(text.starts_with("a.rle: "), "{text}");
    }
}

#[test]
fn convert_puts_many_files_into_a_folder() {
    let folder = Folder::new().with("a.v2.rle", GLIDER);
    folder.petri("convert a.v2.rle b.mc.gz").success();
    folder
        .petri("convert a.v2.rle b.mc.gz xq4_153/b3s23 --to .cells --into new/cells")
        .success();
    for name in ["a.v2", "b"] {
        let text = folder.read(&format!("new/cells/{name}.cells"));
        assert!(text.ends_with(".O.\n..O\nOOO\n"), "{text}");
    }
    assert!(folder.path("new/cells/xq4_153.cells").exists());
}

#[test]
fn no_file_of_a_batch_replaces_another() {
    let folder = Folder::new()
        .with("a.cells", "OO\nOO\n")
        .with("a.rle", GLIDER);
    for (into, survivor) in [(".", "bo$2bo$3o!"), ("new", "2o$2o!")] {
        let outcome = folder.petri(&format!("convert a.cells a.rle --to rle --into {into}"));
        outcome.assert_fails(1, "would replace");
        assert!(folder.read(&format!("{into}/a.rle")).contains(survivor));
    }
}

#[test]
fn a_batch_that_makes_no_sense_is_bad_usage() {
    for (arguments, message) in [
        ("convert a.rle b.rle c.rle", "--to EXT --into DIR"),
        ("convert a.rle --to rle", "--into"),
        ("convert a.rle --to doc --into new", ".rle"),
        ("convert a.rle --to x/../a.rle --into new", "an extension"),
        ("convert --to rle --into new", "no file"),
        ("identify a.rle b.rle --pattern block", "cannot be used"),
        ("run --pattern block --every 0", "at least 1"),
        ("run --pattern block --every 1 -o -", "standard output"),
    ] {
        petri(arguments).assert_fails(2, message);
    }
}

#[test]
fn an_apgcode_is_a_source_unless_a_file_has_its_name() {
    for (source, rule) in [
        ("xq4_153", "B3/S23"),
        ("xq4_153/b36s23", "B36/S23"),
        ("xq4_153 --rule HighLife", "B36/S23"),
        (
            "https://catagolue.hatsya.com/object/xq4_153/b38s23",
            "B38/S23",
        ),
    ] {
        let report = petri(&format!("run {source} --json")).json();
        assert_eq!(report["population"], 5);
        assert_eq!(report["rule"], rule);
    }
    let folder = Folder::new().with("xq4_153", "x = 1, y = 1\no!");
    assert_eq!(folder.petri("run xq4_153 --json").json()["population"], 1);
    petri("run xq4_153.rle").assert_fails(1, "xq4_153.rle");
    petri("run zz_LINEAR").assert_fails(1, "holds no cells");
}

#[test]
fn a_series_has_the_first_generation_and_the_last() {
    assert_eq!(
        petri_reading("x = 2, y = 2\no$bo!", "run - -g 3 --every 2").success(),
        "generation,population,x,y,width,height\n0,2,0,0,2,2\n2,0,,,,\n3,0,,,,\n"
    );
    let series = petri("run --pattern r-pentomino -g 4 --every 2 --json").success();
    let reports = json_lines(&series);
    let populations: Vec<&Value> = reports.iter().map(|line| &line["population"]).collect();
    assert_eq!(populations, [5, 7, 8]);
}
