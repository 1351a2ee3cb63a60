use proptest::prelude::*;

use super::*;
use crate::geometry::Point;
use crate::testing::seeded;

fn comments(text: &str) -> Comments {
    Comments::new(&text.lines().map(str::to_owned).collect::<Vec<_>>())
}

#[test]
fn scripts_are_taken_out_of_the_prose_wherever_they_stand() {
    let found = comments(
        "[[ THEME 6 ]]\nA gun. [[ ZOOM 4 ]] It fires.\n [[ GPS 30 ]] [[ GRID ]] # why\n\n\
        [[ AUTOSTART\n\"mind the ]] here\" ]]\n  Indented.\n# halt\n[[ STOP 9 ]]",
    );
    assert_eq!(found.prose, ["A gun. It fires.", "", "  Indented."]);
    assert_eq!(found.script[..2], ["[[ THEME 6 ]]", "[[ ZOOM 4 ]]"]);
    assert_eq!(found.script.len(), 8);
}

#[test]
fn what_only_looks_like_a_script_stays_prose() {
    for text in [
        "See [[Glider]].",
        "[[ never closed\nmore",
        "a ]] b",
        "[[1, 2]]",
    ] {
        let found = comments(text);
        assert_eq!(found.prose.join("\n"), text);
        assert!(found.script.is_empty(), "{text}");
    }
    assert_eq!(
        comments("[[ stray\nkept\n[[ GRID ]]").prose,
        ["[[ stray", "kept"]
    );
}

#[test]
fn a_label_has_its_text_place_and_size() {
    let found = comments(
        "[[ COLOR LABEL Red LABEL 10 -4 8 \"in \\\"put\\\"\\nhere\" ]]\n\
        [[ LABELSIZE 30 FIXED LABEL 1 2 -2 FIXED \"far\" LABEL 1 x 3 \"bad\" LABEL 1 2 0 \"bad\" ]]",
    );
    let [near, far] = &found.labels[..] else {
        panic!("{:?}", found.labels);
    };
    assert_eq!(near.text, "in \"put\"\nhere");
    assert_eq!(
        near.cell(Point::new(100, 100), 7),
        Some(Point::new(110, 96))
    );
    assert_eq!(
        [8.0, 16.0, 1.0, 64.0].map(|scale| near.size(scale)),
        [Some(18.0), Some(36.0), None, None]
    );
    assert_eq!([0.25, 4.0].map(|scale| far.size(scale)), [Some(30.0), None]);
}

#[test]
fn labels_come_go_and_travel_with_the_generations() {
    let found = comments(
        "[[ LABEL 0 0 4 \"with the camera\" LABELT 100 200 5 LABELTRACK 0 -1/2 ]]\n\
        [[ LABEL 0 0 4 FIXED \"by itself\" TRACK 1/4 1/4 ]]",
    );
    let cells = |elapsed| -> Vec<_> {
        let labels = found.labels.iter();
        labels
            .map(|label| label.cell(Point::default(), elapsed))
            .collect()
    };
    assert_eq!(cells(40), [Some(Point::new(10, 10)), None]);
    assert_eq!(
        cells(120),
        [Some(Point::new(30, 30)), Some(Point::new(0, -10))]
    );
    assert_eq!(cells(u128::MAX), [None, None]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_letter_is_in_the_prose_or_in_the_script(
        text in r#"(\[\[|\]\]|LABEL|#|1|-1/0|é|"|\\| | | |\n|\t){0,40}"#,
    ) {
        let letters = |lines: &[String]| lines.concat().split_whitespace().map(str::len).sum::<usize>();
        let found = comments(&text);
        prop_assert_eq!(letters(&found.prose) + letters(&found.script), letters(&[text]));

        let rows = wrapped(&found.prose, 7);
        prop_assert!(rows.iter().all(|row| row.chars().count() <= 7));
        prop_assert_eq!(letters(&rows), letters(&found.prose));
    }
}
