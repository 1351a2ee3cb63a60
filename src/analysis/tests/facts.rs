//! The figures of a wiki page.

use super::*;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::symmetry::lattice_square;
use crate::rule::{Rule, TruthTable};

#[test]
fn oscillators_and_spaceships_have_their_published_figures() {
    for (name, heat, volatility, population, size, modulus) in [
        ("block", "0.00", "0.00", [4, 4], [2, 2], 1),
        ("blinker", "4.00", "0.80", [3, 3], [3, 3], 1),
        ("beacon", "2.00", "0.25", [6, 8], [4, 4], 2),
        ("pulsar", "42.67", "0.73", [48, 72], [15, 15], 3),
        ("pentadecathlon", "22.40", "1.00", [12, 40], [16, 9], 15),
        ("glider", "4.00", "", [5, 5], [3, 3], 2),
        ("lwss", "11.00", "", [9, 12], [5, 4], 2),
    ] {
        let facts = cycle(&built_in(name).advanced(1).unwrap()).facts;
        assert_eq!(format!("{:.2}", facts.heat), heat, "{name}");
        let found = facts.volatility.map(|share| format!("{share:.2}"));
        assert_eq!(found.unwrap_or_default(), volatility, "{name}");
        assert_eq!([facts.min_population, facts.max_population], population);
        assert_eq!([facts.width, facts.height], size, "{name}");
        assert_eq!(facts.modulus, Some(modulus), "{name}");
    }
}

#[test]
fn a_methuselah_has_its_lifespan_and_what_it_leaves() {
    let description = described(&life(R_PENTOMINO));
    assert_eq!(
        description.to_string(),
        "R-pentomino. Settles at generation 1,103, with 116 cells."
    );
    let leaves = "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship";
    assert!(description.rows().contains(&("Leaves", leaves.to_owned())));
    assert_eq!(description.lifespan(), Some(1103));

    let later = life(R_PENTOMINO).advanced(1000).unwrap();
    assert_eq!(described(&later).lifespan(), Some(103));
    assert_eq!(described(&built_in("century")).lifespan(), Some(103));
    assert_eq!(described(&life(GLIDER)).lifespan(), None);
}

#[test]
fn a_pattern_that_needs_its_grid_has_no_range_of_rules() {
    let facts = cycle(&board("B3/S23:P20,20", &[("oooo o..o", 0, -10)])).facts;
    assert_eq!((facts.rules, facts.modulus), (None, None));
    let across_seam = board("B3/S23:T20,20", &[("o o", -10, 0), ("o o", 9, 0)]);
    assert_eq!(cycle(&across_seam).facts, cycle(&life(BLOCK)).facts);
}

fn runs_the_same(object: &Board, period: u64, other: &Rule) -> bool {
    let mut ours = object.clone();
    let mut theirs = Board::new(object.pattern().clone(), other.clone(), 0).unwrap();
    (0..period).all(|_| {
        ours = naive_advance(&ours, 1);
        theirs = naive_advance(&theirs, 1);
        ours.pattern() == theirs.pattern()
    })
}

/// Each transition, as the squares that are turns of one another.
fn transitions(rule: &Rule) -> Vec<TruthTable> {
    let symmetries = CellRule::new(rule).symmetries;
    let on_lattice = lattice_square(rule.lattice());
    let least_turn = |square: u16| {
        let turns = symmetries
            .iter()
            .map(|symmetry| symmetry.square(square & on_lattice));
        turns.min().unwrap()
    };
    let least: Vec<u16> = (0..=TruthTable::FULL).map(least_turn).collect();
    let firsts = (0..=TruthTable::FULL).filter(|&square| least[usize::from(square)] == square);
    firsts
        .map(|first| TruthTable::from_fn(|square| least[usize::from(square)] == first))
        .collect()
}

/// The kinds of object that a small soup leaves, each alone on a board.
fn objects_of_soup(seed: u64, rule: &str) -> Vec<Board> {
    let start = soup(14, 14, seed, rule);
    let kinds = finish(try_settling(&start, 600, &mut |_| {}))
        .unwrap()
        .census
        .kinds;
    let objects = kinds.into_iter().filter(|kind| kind.emits.is_empty());
    objects
        .map(|kind| start.with_pattern(kind.shape).unwrap())
        .collect()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn an_object_runs_the_same_exactly_within_its_range_of_rules(
        seed: u64,
        rule in prop::sample::select(vec!["B3/S23", "B36/S125", "B3/S2-i34q", "B2/S34H", "3457/357/5"]),
    ) {
        for object in objects_of_soup(seed, rule).into_iter().rev().take(2) {
            let cycle = cycle(&object);
            let period = cycle.motion.period;
            let range = cycle.facts.rules.unwrap();
            prop_assert!(runs_the_same(&object, period, &range.min));
            prop_assert!(runs_the_same(&object, period, &range.max));

            let own = object.rule().conditions().unwrap();
            let free = range.min.conditions().unwrap() ^ range.max.conditions().unwrap();
            for transition in transitions(object.rule()) {
                // Generations has no B0 to try.
                let Ok(changed) = object.rule().with_conditions(own ^ transition) else {
                    prop_assert!(transition.has_b0());
                    continue;
                };
                let is_free = transition & free == transition;
                prop_assert_eq!(runs_the_same(&object, period, &changed), is_free, "{}", changed);
            }
        }
    }
}

#[test]
fn under_b0_the_range_is_of_rules_as_they_are_written() {
    let mut objects = vec![board("B0123478/S01234678", &[(GLIDER, 0, 0)])];
    objects.extend((0..6).flat_map(|seed| objects_of_soup(seed, "B013468/S02")));
    assert!(objects.len() > 3);
    for object in objects {
        let cycle = cycle(&object);
        let range = cycle.facts.rules.unwrap();
        for rule in [range.min, range.max] {
            assert!(runs_the_same(&object, cycle.motion.period, &rule), "{rule}");
        }
    }
}

#[test]
fn under_a_self_complementary_rule_the_period_is_that_of_the_background_too() {
    let ship = board("B01368/S1346", &[("....o o..o. ....o", 0, 0)]);
    let cycle = cycle(&ship);
    assert_eq!(cycle.motion.period, 22);
    assert_eq!(cycle.motion.displacement, Point::new(2, 0));
    assert_eq!(census_of(&ship).kinds[0].apgcode, cycle.apgcode);
    let range = cycle.facts.rules.unwrap();
    for rule in [range.min, range.max] {
        assert!(runs_the_same(&ship, 22, &rule), "{rule}");
    }
}

#[test]
fn a_pattern_that_needs_the_weight_of_its_dying_cells_has_no_range_of_rules() {
    let cycle = cycle(&board("R1,C3,S4-6,B6,NW111101111,021", &[(BLINKER, 0, 0)]));
    assert_eq!((cycle.motion.period, cycle.facts.rules), (4, None));
}
