use super::*;
use crate::rule::Rule;
use crate::testing::rule;

#[test]
fn every_name_gives_its_own_rule_in_canonical_form() {
    assert!(NAMES.len() > 590);
    for known in NAMES.iter() {
        assert_eq!(rule(known.name).to_string(), known.rule, "{}", known.name);
    }
    for named in NAMED_RULES {
        assert_eq!(rule(named.rule).name(), Some(named.name));
    }
}

#[test]
fn case_and_punctuation_count_only_where_they_tell_names_apart() {
    for (name, notation) in [
        ("conway!", "B3/S23"),
        ("game of life", "B3/S23"),
        ("conway++", "B3/S234c"),
        ("hex life History", "B2o3m56/S2-p4oHHistory"),
        ("hexlife", "B3o/S234-o6H"),
        ("leap-life", "B2n3/S23-q"),
        ("vote 4/5", "B4678/S35678"),
        ("9:43 at Knight:T20", "237/34578/4:T20,20"),
        ("LeapLifeSuper", "B2n3/S23-qSuper"),
    ] {
        assert_eq!(rule(name).to_string(), notation);
    }
    assert_ne!(rule("BoatLife"), rule("boatLife"));
    assert!("Life:H".parse::<Rule>().is_err());
}

#[test]
fn a_search_finds_names_rules_and_families() {
    let names = |text| -> Vec<&str> { search(text).iter().map(|known| known.name).collect() };
    assert_eq!(
        names("brain"),
        ["Brain 5", "Brain 6", "Brian's Brain", "Weighted Brain"]
    );
    assert_eq!(names("b2n3/s23-q4"), ["LispLife"]);
    assert_eq!(names("generations"), ["Brian's Brain", "Star Wars"]);
    assert_eq!(names("").len(), NAMES.len());
    assert_eq!(names("?"), [""; 0]);
}
