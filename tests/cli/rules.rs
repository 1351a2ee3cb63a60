use super::Folder;

const SPARK: &str = "@RULE Spark\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n\
                     symmetries:none\n0101\n1002\n";
const PATTERN: &str = "x = 1, y = 1, rule = Spark\nA!\n";

#[test]
fn a_table_beside_a_pattern_goes_with_it_to_a_folder_that_has_none() {
    let first = Folder::new()
        .with("Spark.rule", SPARK)
        .with("a.rle", PATTERN);
    first.petri("run a.rle -g 1 -o b.mc").success();

    let second = Folder::new()
        .with("a.rle", PATTERN)
        .with("b.mc", &first.read("b.mc"));
    let advice = "put Spark.rule beside the pattern or in";
    second.petri("run a.rle").assert_fails(1, advice);
    let report = second
        .petri("run b.mc -g 2 --rule Spark:T9,9 --json")
        .json();
    assert_eq!(report["rule"], "Spark:T9,9");
    assert_eq!(report["population"], 4);
}

#[test]
fn the_rule_option_finds_a_table_beside_the_pattern() {
    let folder = Folder::new()
        .with("Spark.rule", SPARK)
        .with("a.cells", "O\n");
    let report = folder.petri("run a.cells -g 1 --rule spark --json").json();
    assert_eq!(report["rule"], "Spark");
    let missing = folder.petri("identify a.cells a.cells --rule Ember");
    missing.assert_fails(2, "put Ember.rule");
}

#[test]
fn the_rule_option_takes_an_edited_table_over_the_one_that_a_pattern_carries() {
    let edited = SPARK.replace("0101\n", "");
    let folder = Folder::new()
        .with("a.rle", &format!("{PATTERN}{SPARK}"))
        .with("Spark.rule", &edited)
        .with("draft.txt", &edited);
    let own = folder.petri("run a.rle -g 1 --json");
    assert!(own.err.contains("Spark.rule; its own was used"), "{own:?}");
    assert_eq!(own.json()["population"], 2);

    for rule in ["Spark", "Spark.rule", "./Spark.rule:T9", "draft.txt"] {
        let asked = folder.petri(&format!("run a.rle -g 1 --rule {rule} --json"));
        assert!(
            asked.err.contains("differs from the pattern's own"),
            "{asked:?}"
        );
        assert_eq!(asked.json()["population"], 1, "{rule}");
    }
    let missing = folder.petri("run a.rle --rule lost/Spark.rule");
    missing.assert_fails(2, "lost/Spark.rule: ");
}
