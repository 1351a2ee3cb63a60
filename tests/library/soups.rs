//! Random soups, and searches.

use petri_life::{
    BoardError, Findings, Rule, Search, SearchError, Series, Soup, Symmetry, SymmetryGroup,
};

use crate::requested_stop;

#[test]
fn a_soup_with_no_rows_or_columns_is_empty_under_every_symmetry() {
    let groups = SymmetryGroup::for_rule(&Rule::default())
        .into_iter()
        // Names such as `8x32` are shapes, which only a named soup has.
        .filter(|group| !group.to_string().starts_with(char::is_numeric))
        .map(Symmetry::Group);
    for symmetry in groups.chain([Symmetry::Mirror, Symmetry::Rotation, Symmetry::Both]) {
        for (width, height) in [(0, 0), (0, 5), (5, 0)] {
            let soup = Soup {
                width,
                height,
                symmetry,
                ..Soup::default()
            };
            assert_eq!(soup.board(Rule::default()).unwrap().bounds(), None);
        }
    }
}

#[test]
fn a_soup_that_cannot_be_made_is_refused() {
    let usual = Soup::default();
    let symmetry = Symmetry::Group("C6".parse().unwrap());
    for (soup, cause) in [
        (
            Soup {
                density: f64::NAN,
                ..usual
            },
            "density",
        ),
        (
            Soup {
                density: 35.0,
                ..usual
            },
            "density",
        ),
        (
            Soup {
                width: u32::MAX,
                ..usual
            },
            "at most",
        ),
        (Soup { symmetry, ..usual }, "squares"),
    ] {
        let message = soup.board(Rule::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let too_large = usual.board("B3/S23:T8,8".parse().unwrap());
    assert!(matches!(too_large, Err(BoardError::OutsideGrid { .. })));
}

#[test]
fn a_search_says_why_it_cannot_go_on() {
    let series = |rule: &str| Series::new(rule.parse().unwrap());
    let mut hexagonal = series("Life");
    hexagonal.symmetry = "C6".parse().unwrap();
    for unsuitable in [series("LifeSuper"), series("B3/S23:T8,8"), hexagonal] {
        assert!(matches!(
            unsuitable.search(0..1),
            Err(SearchError::Unsuitable(_))
        ));
    }
    assert!(matches!(
        series("Seeds").search(0..40),
        Err(SearchError::Exploding { .. })
    ));
}

#[test]
fn a_stopped_search_carries_on_to_the_same_findings() {
    let mut series = Series::new(Rule::default());
    series.root = "k_library".to_owned();
    let mut search = Search::new(Findings::new(series.clone()), 0, Some(300));
    search.run(0, &requested_stop(), |_| {}).unwrap();
    search.run(usize::MAX, &Default::default(), |_| {}).unwrap();
    assert_eq!(search.soups_run(), 300);
    assert_eq!(Ok(search.findings()), series.search(0..300));
}
