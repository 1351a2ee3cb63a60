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
