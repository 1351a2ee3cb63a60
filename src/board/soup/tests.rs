use super::*;
use crate::geometry::Turn;
use crate::testing::rule;

/// Each symmetry with its turns other than the identity, and the cells of Catagolue's `k_petri7`.
const GROUPS: [(&str, &[Turn], u64); 16] = {
    use Turn::*;
    const QUARTERS: &[Turn] = &[Half, Clockwise, Anticlockwise];
    const MIRRORS: &[Turn] = &[FlipX, FlipY, Half];
    const DIAGONALS: &[Turn] = &[Half, Transpose, AntiTranspose];
    const EVERY: &[Turn] = Turn::ALL.split_at(1).1;
    [
        ("C1", &[], 129),
        ("C2_1", &[Half], 257),
        ("C2_2", &[Half], 258),
        ("C2_4", &[Half], 258),
        ("C4_1", QUARTERS, 505),
        ("C4_4", QUARTERS, 516),
        ("D2_+1", &[FlipY], 251),
        ("D2_+2", &[FlipY], 258),
        ("D2_x", &[Transpose], 121),
        ("D4_+1", MIRRORS, 491),
        ("D4_+2", MIRRORS, 502),
        ("D4_+4", MIRRORS, 516),
        ("D4_x1", DIAGONALS, 505),
        ("D4_x4", DIAGONALS, 516),
        ("D8_1", EVERY, 457),
        ("D8_4", EVERY, 484),
    ]
};

fn named(id: &str, symmetry: &str) -> NamedSoup {
    NamedSoup {
        id: id.to_owned(),
        symmetry: symmetry.parse().unwrap(),
    }
}

fn turns_that_keep(pattern: &Pattern) -> Vec<Turn> {
    let keeps = |turn: &Turn| pattern.turned(*turn).centered() == pattern.centered();
    Turn::ALL[1..].iter().copied().filter(keeps).collect()
}

/// How many cells touch the middle of the pattern.
fn cells_at_center(pattern: &Pattern) -> i128 {
    let bounds = pattern.bounds().unwrap();
    (2 - bounds.width % 2) * (2 - bounds.height % 2)
}

#[test]
fn a_named_soup_has_the_cells_and_the_symmetry_that_catagolue_gives_it() {
    for (name, turns, cells) in GROUPS {
        let pattern = named("k_petri7", name).pattern(&rule("Life"));
        assert_eq!(pattern.count(), cells, "{name}");
        assert_eq!(turns_that_keep(&pattern), turns, "{name}");
    }
}

#[test]
fn a_named_soup_begins_with_the_top_bit_of_the_hash() {
    // The SHA-256 of "abc" begins with ba78.
    let pattern = named("abc", "C1").pattern(&rule("Life"));
    let top_row: Vec<u8> = (0..16).map(|x| pattern.state(Point::new(x, 0))).collect();
    assert_eq!(top_row, [1, 0, 1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0]);
}

/// The sum of the squared distances between all pairs of hexagons, which no turn of them changes.
fn spread_on_hexagons(pattern: &Pattern) -> i128 {
    let cells = pattern.cells();
    let mut sum = 0;
    for (place, &(one, _)) in cells.iter().enumerate() {
        for &(other, _) in &cells[..place] {
            let Point { x, y } = one - other;
            sum += x * x - x * y + y * y;
        }
    }
    sum
}

#[test]
fn a_hexagonal_rule_has_the_soups_that_lifelib_gives_it() {
    let hexagonal = rule("B2o/S2m34H");
    // The cells and the spread of `k_petri7` in lifelib 2.5.6.
    let expected = [
        ("C1", 129, 708486),
        ("C2_1", 257, 14588862),
        ("C2_4", 258, 16231167),
        ("D2_x", 121, 614389),
        ("D4_x1", 505, 39917220),
        ("D4_x4", 516, 45099432),
        ("C3_1", 387, 43039431),
        ("C6", 757, 128347836),
        ("D2_xo", 121, 576347),
        ("D6_1", 363, 36321417),
        ("D6_1o", 343, 11562873),
        ("D12", 720, 143808480),
        ("8x32", 129, 1595651),
        ("4x64", 129, 5510367),
        ("2x128", 129, 23863127),
        ("1x256", 129, 91993352),
    ];
    let mut found = Vec::new();
    for group in SymmetryGroup::for_rule(&hexagonal) {
        let pattern = named("k_petri7", group.name()).pattern(&hexagonal);
        found.push((group.name(), pattern.count(), spread_on_hexagons(&pattern)));
    }
    assert_eq!(found, expected);
}

#[test]
fn every_soup_for_squares_can_be_had_under_a_hexagonal_rule() {
    for group in SymmetryGroup::ALL {
        let kept = named("k_petri7", &group.kept_square().to_string());
        let on_squares = named("k_petri7", group.name()).pattern(&rule("Life"));
        assert_eq!(kept.pattern(&rule("B2/S34H")), on_squares, "{group}");
    }
}

#[test]
fn a_soup_of_any_size_takes_each_symmetry_and_keeps_its_density() {
    for (name, turns, _) in GROUPS {
        for (width, height) in [(128, 96), (75, 101), (70, 71)] {
            let soup = Soup {
                width,
                height,
                symmetry: Symmetry::Group(name.parse().unwrap()),
                ..Soup::default()
            };
            let pattern = soup.pattern().unwrap();
            let bounds = pattern.bounds().unwrap();
            assert!(pattern.fits_in(soup.rect()), "{name}");
            assert_eq!(turns_that_keep(&pattern), turns, "{name}");
            let density = pattern.count() as f64 / (bounds.width * bounds.height) as f64;
            assert!((0.29..0.41).contains(&density), "{name}: {density}");
            if turns.contains(&Turn::Half) {
                assert!(name.ends_with(&cells_at_center(&pattern).to_string()));
            }
        }
    }
}

#[test]
fn the_smallest_soups_take_every_symmetry() {
    for group in SymmetryGroup::ALL {
        for (width, height) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1)] {
            let soup = Soup {
                width,
                height,
                density: 1.0,
                seed: 0,
                symmetry: Symmetry::Group(group),
            };
            assert!(soup.pattern().unwrap().fits_in(soup.rect()), "{group}");
        }
    }
}

#[test]
fn a_soups_arguments_are_safe_in_a_shell() {
    assert_eq!(named("k_7", "C1").arguments(&rule("Life")), "--soup k_7");
    assert_eq!(
        named("it's $0", "d2_+1").arguments(&rule("HighLife")),
        r"--soup='it'\''s $0' --symmetry D2_+1 --rule B36/S23"
    );
}
