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

#[test]
fn waypoints_inherit_the_view_and_a_point_of_interest_leaves_it_alone() {
    let found = comments("[[ X 5 ZOOM -2 GPS 10 POI X 99 Z 9 T 40 Y -1/2 STEP 3 \"Here\" PAUSE 2 ANGLE 90 LINEAR X ]]").directions;
    let summary = |shot: &Shot| {
        (
            shot.generation,
            shot.seconds,
            shot.place,
            shot.scale,
            shot.rate(false),
        )
    };
    assert_eq!(
        Vec::from_iter(found.shots.iter().map(summary)),
        [
            (0, 0.0, [5.0, 0.0], Some(0.5), Some(10.0)),
            (40, 0.0, [5.0, -0.5], Some(0.5), Some(30.0)),
            (40, 2.0, [5.0, -0.5], Some(0.5), Some(30.0)),
        ]
    );
    assert_eq!(found.shots[1].caption.as_deref(), Some("Here"));
    assert_eq!(found.ignored, ["POI", "ANGLE", "LINEAR"]);
}

#[test]
fn colours_are_named_or_numbered_and_one_for_grid_lines_does_not_show_them() {
    let found = comments(
        "[[ THEME Inverse COLOR ALIVE Red COLOUR 3 1 2 3 COLOR GRID #102030 COLOR ARROW Blue ]]",
    )
    .directions;
    let expected = Looks {
        has_grid: None,
        live: Some([255, 0, 0]),
        dead: Some([255; 3]),
        trail: Some([255; 3]),
        grid_line: Some([16, 32, 48]),
        states: vec![(3, [1, 2, 3])],
    };
    assert_eq!(
        (found.looks, found.ignored),
        (expected, vec!["COLOR ARROW".to_owned()])
    );
}

#[test]
fn a_script_that_pastes_cells_gives_a_warning() {
    let (_, warnings) =
        crate::Document::parse("#C [[ PASTET 10 PASTE 2o$2o! 5 5 ]]\nx = 3, y = 1\n3o!").unwrap();
    assert!(warnings[0].contains("will not evolve as meant"));
}
