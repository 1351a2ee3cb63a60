//! `petri convert`.

use super::*;

#[test]
fn a_pattern_comes_back_from_a_chain_of_formats() {
    let folder = Folder::new().with("0.rle", GLIDER);
    for step in ["0.rle 1.mc", "1.mc 2.lif.gz", "2.lif.gz 3.cells"] {
        let outcome = folder.petri(&format!("convert {step}"));
        assert_eq!(outcome.err, "");
        assert_eq!(outcome.success(), "");
    }
    assert_eq!(folder.read("3.cells"), "!Name: Glider\n.O.\n..O\nOOO\n");
    assert_eq!(
        folder.petri("convert 3.cells -").success(),
        format!("#CXRLE Pos=0,0 Gen=0\n{GLIDER}")
    );
}

#[test]
fn a_source_given_by_an_option_leaves_one_file_name() {
    let folder = Folder::new();
    let outcome = folder.petri("convert --random 2x1 --density 1 --seed 1 pair.cells");
    assert!(
        outcome
            .err
            .contains("warning: plaintext cannot hold the position"),
        "{outcome:?}"
    );
    assert!(folder.read("pair.cells").ends_with("\nOO\n"));
}

#[test]
fn options_may_stand_anywhere_among_the_files() {
    for arguments in [
        "convert --rule HighLife in.rle out.rle",
        "convert in.rle --rule HighLife out.rle",
        "convert in.rle out.rle --rule HighLife",
        "convert --rule HighLife out.rle --pattern glider",
    ] {
        let folder = Folder::new().with("in.rle", GLIDER);
        folder.petri(arguments).success();
        assert!(folder.read("out.rle").contains("B36/S23"), "{arguments}");
        assert_eq!(folder.read("in.rle"), GLIDER);
    }
}

#[test]
fn between_families_only_the_live_cells_carry_over() {
    for (own_rule, cells, new_rule, expected) in [
        ("LifeHistory", "ACEBD!", "Life", "3o!"),
        ("LifeHistory", "ABC!", "345/2/4", "A.A!"),
        ("345/2/4", "ABCA!", "LifeHistory", "A2.A!"),
        ("345/2/4", "ABCA!", "Life:T8,8", "o2bo!"),
    ] {
        let text = format!("x = 5, y = 1, rule = {own_rule}\n{cells}\n");
        let folder = Folder::new().with("in.rle", &text);
        let from_file = folder.petri(&format!("convert in.rle - --rule {new_rule}"));
        let from_pipe = petri_reading(&text, &format!("convert - - --rule {new_rule}"));
        for outcome in [from_file, from_pipe] {
            assert!(outcome.err.contains("only the live cells"), "{outcome:?}");
            assert_eq!(outcome.success().lines().last(), Some(expected));
        }
    }
}

#[test]
fn within_a_family_every_state_is_kept_or_refused() {
    let text = "x = 3, y = 1, rule = 345/2/4\nABC!\n";
    let kept = petri_reading(text, "convert - - --rule 23/3/8");
    assert_eq!(kept.err, "");
    assert_eq!(kept.success().lines().last(), Some("ABC!"));
    petri_reading(text, "convert - - --rule /2/3").assert_fails(1, "state 3");
}

#[test]
fn a_small_budget_does_not_limit_piped_text_under_another_rule() {
    let text = "#C A remark.\n".repeat(1000) + GLIDER;
    let converted = petri_reading(&text, "convert - - --rule HighLife --memory 1k").success();
    assert!(converted.ends_with("B36/S23\nbo$2bo$3o!\n"));
}

#[test]
fn a_refused_conversion_leaves_the_old_file() {
    let folder = Folder::new()
        .with("in.rle", "x = 2, y = 1, rule = /2/3\nAB!")
        .with("out.cells", "old");
    folder
        .petri("convert in.rle out.cells")
        .assert_fails(1, "more states");
    assert_eq!(folder.read("out.cells"), "old");
    assert_eq!(folder.file_count(), 2);
}
