use proptest::prelude::*;

use super::*;
use crate::geometry::Point;
use crate::testing::{RULES, rule, seeded};

#[test]
fn every_spelling_gives_the_canonical_one() {
    let cases: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &[
                "b3/s23", "S23/B3", "B3S23", "s23b3", "B3/23", "23/B3", "S23/3", "3/S23", "23/3",
                "3S23", "23B3",
            ],
        ),
        (
            "B3/S23",
            &[
                "B3 / S32",
                "B33/S23",
                "Life",
                "conway's life",
                "23/3/2",
                "B3/S23:",
                "B3/S23:T0,0",
            ],
        ),
        ("B23/S3", &["3/23"]),
        ("B3/S", &["B3", "/3"]),
        ("B/S23", &["S23", "23/"]),
        ("B/S", &["/"]),
        ("B13/S012V", &["b13s012v", "B13/S012/NN", "B13/S012/NV"]),
        ("B245/S3H", &["3/245h", "B245/S3/NH"]),
        ("34/2/5H", &["B2/S34/G5/NH"]),
        ("MAPFkp3Xw/5", &["MAPFkp3Xw/G5", "MAPFkp3Xw==/c5"]),
        (
            "B3678/S34678",
            &["Day & Night", "day and night", "DayAndNight"],
        ),
        ("B2-a/S12", &["B2cekin/S12", "B2-A_S12", "Just Friends"]),
        ("B4aceikny/S", &["B4-qjrtwz"]),
        ("B2ac/S", &["B2a2c"]),
        ("B23/S", &["B2-3"]),
        (
            "345/2/4",
            &[
                "B2/S345/4",
                "S345/B2/4",
                "B2/S345/C4",
                "B2/S345/G4",
                "B2S345C4",
                "g4b2s345",
                "StarWars",
            ],
        ),
        ("12/2-a/3", &["12_2-a_3"]),
        ("LifeHistory", &["lifehistory", "B3/S23History", "History"]),
        ("LifeSuper", &["23/3super", "Super"]),
        ("B36/S23Investigator", &["HighLife Investigator"]),
        ("B2o/S2m34H", &["b2os2m34h", "2m3omp4/2-mpH"]),
        ("B2-p/SH", &["B2moH"]),
        ("B36/S23History", &["HighLifeHistory"]),
        ("W22", &["w22"]),
        ("B3/S23:T10,10", &["Life:t10"]),
        ("B3/S23:T10+3,8", &["Life:T10+13,8"]),
        ("B3/S23:K10,8*", &["Life:K10,8"]),
        ("B3/S23:K10*+1,8", &["Life:K10*-3,8"]),
        ("B3/S23:K9*,8", &["Life:K9*+1,8"]),
    ];
    for (canonical, spellings) in cases {
        for spelling in spellings.iter().chain([canonical]) {
            assert_eq!(rule(spelling).to_string(), *canonical, "{spelling}");
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("B9/S23", "only 8 neighbours"),
        ("B5/S2V", "only 4 neighbours"),
        ("23", "such as B3/S23"),
        ("B1a/S", "cannot follow"),
        ("B2a-c/S", "cannot follow"),
        ("B2a2-c/S", "twice"),
        ("B2a/S2V", "do not combine"),
        ("B2a/S2H", "“a” cannot follow the count 2"),
        ("B1o/S2H", "“o” cannot follow the count 1"),
        ("Lfie", "did you mean Life?"),
        ("HihgLife", "did you mean HighLife?"),
        ("Turmite_180121020081", "no rule has that name"),
        ("Soldier", "did you mean Soldier Bugs?"),
        ("M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14", "16 numbers"),
        ("M3,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", "first number"),
        (
            "2PCA4,1,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
            "first number",
        ),
        ("B4/S3LE", "no count of these 3"),
        ("BBM:K8*,8", "only on :P or :T"),
        ("Life|B2/S|B3/S", "only two"),
        ("Life|/2/3", "same family"),
        ("Life|B0/S8", "B0"),
        ("StarWarsSuper", "two-state"),
        ("B03/S23Investigator", "B0"),
        ("LfieSuper", "did you mean Life?"),
        ("23/03/4", "B0"),
        ("23/3/257", "2 to 256"),
        ("b3s23mmg", "“m” cannot follow"),
        ("B3/S23/x", "only a number of states"),
        ("B3/garden", "expected a neighbour count"),
        ("W23", "even"),
        ("MAPabc", "base64"),
        ("Life:T10x8", "size"),
        ("Life:T10*,8", "Klein"),
        ("Life:P10+1,8", "shift"),
        ("Life:S10,12", "one size"),
        ("Life:K0,8", "infinite"),
        ("Life:T2000000001,8", "2,000,000,000"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(
            message.contains(cause) && message.contains(text),
            "{message}"
        );
    }
}

#[test]
fn life_as_a_map_is_life() {
    let map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    assert!(rule(map).is_life());
    assert_eq!(rule(&format!("{map}==")).to_string(), map);
    assert_eq!(rule(&format!("{map}/5")).states(), 5);
}

#[test]
fn a_hexagonal_map_under_history_has_the_bit_order_of_generations() {
    // Only the second bit is set: a birth when the last cell of the order is alive alone.
    let map = format!("MAPQ{}", "A".repeat(21));
    let is_born = |rule: &Rule, alive| rule.next_state(0, Surroundings::from_bits(alive), 0) == 1;
    let north = 0b0100_0000;
    let south_east = 0b0000_0001;
    assert!(is_born(&rule(&map), north));
    for suffix in ["/3", "History"] {
        let text = format!("{map}{suffix}");
        assert!(is_born(&rule(&text), south_east), "{text}");
        assert!(!is_born(&rule(&text), north), "{text}");
        assert_eq!(rule(&text).to_string(), text);
    }
}

#[test]
fn the_letters_of_a_count_cover_it_without_overlap() {
    let squares = |text: String| rule(&text).as_two_state().unwrap().table().count();
    let letters = [
        "ce",
        "aceikn",
        "aceijknqry",
        "aceijknqrtwyz",
        "aceijknqry",
        "aceikn",
        "ce",
    ];
    for (count, letters) in (1..).zip(letters) {
        let sizes: u32 = letters
            .chars()
            .map(|letter| squares(format!("B{count}{letter}/S")))
            .sum();
        assert_eq!(sizes, squares(format!("B{count}/S")));
        assert_eq!(
            rule(&format!("B{count}{letters}/S")).to_string(),
            format!("B{count}/S")
        );
    }
}

#[test]
fn hexagonal_letters_name_arrangements_in_the_ring() {
    // Clockwise from north, as bits of `Surroundings::alive`.
    let ring: [u8; 6] = [0x40, 0x08, 0x01, 0x02, 0x10, 0x80];
    let arrangements: [(&str, &[usize], u32); 9] = [
        ("2o", &[5, 0], 6),
        ("2m", &[1, 3], 6),
        ("2p", &[2, 5], 3),
        ("3o", &[4, 5, 0], 6),
        ("3m", &[0, 2, 3], 12),
        ("3p", &[1, 3, 5], 2),
        ("4o", &[0, 1, 2, 3], 6),
        ("4m", &[0, 1, 2, 4], 6),
        ("4p", &[0, 1, 3, 4], 3),
    ];
    for (name, places, turns) in arrangements {
        let table = rule(&format!("B{name}/SH")).as_two_state().unwrap().table();
        let neighbors = places.iter().map(|&place| ring[place]).sum();
        assert!(table.lives(false, neighbors), "{name}");
        // The two corners that are not neighbours may be anything.
        assert_eq!(table.count(), 4 * turns, "{name}");
    }
}

/// The next state of a cell whose first neighbours are these, and whose others are empty.
fn next_among(text: &str, state: u8, neighbors: &[u8]) -> u8 {
    let rule = rule(text);
    let mut states = [0; 8];
    states[..neighbors.len()].copy_from_slice(neighbors);
    rule.next_state(
        state,
        Surroundings::new(states, |state| rule.is_alive(state)),
        0,
    )
}

#[test]
fn a_newborn_super_cell_takes_the_colour_that_its_parents_agree_on() {
    for (parents, child) in [
        ([9, 9, 9], 9),
        ([9, 9, 11], 1),
        ([9, 9, 7], 9),
        ([9, 9, 3], 1),
        ([17, 17, 17], 17),
        ([17, 17, 3], 17),
        ([17, 17, 7], 13),
        ([17, 19, 19], 13),
        ([17, 19, 3], 1),
        ([17, 17, 1], 1),
        ([7, 7, 7], 13),
    ] {
        assert_eq!(next_among("LifeSuper", 2, &parents), child, "{parents:?}");
    }
}

#[test]
fn investigator_cells_kill_breed_and_count_as_alive() {
    let next = |state, neighbors: &[u8]| next_among("LifeInvestigator", state, neighbors);
    assert_eq!(next(1, &[1, 1, 3]), 0);
    assert_eq!(next(0, &[9]), 1);
    assert_eq!(next(0, &[4, 4, 17]), 1);
    assert_eq!(next(0, &[4, 4, 18]), 0);
    assert_eq!(next(0, &[4, 4, 15]), 0);
    assert_eq!(next(0, &[4, 1, 15]), 1);
    assert_eq!(next(19, &[]), 20);
}

#[test]
fn history_and_super_know_the_rule_under_their_marks() {
    assert_eq!(
        rule("HighLifeSuper:T9").underlying(),
        Some(rule("HighLife:T9"))
    );
    assert_eq!(rule("History").underlying(), Some(Rule::default()));
    assert_eq!(rule("LifeInvestigator").underlying(), None);
    assert!(rule("History").shares_states_with(&rule("Super")));
    assert!(!rule("Super").shares_states_with(&rule("History")));
}

#[test]
fn only_a_rule_that_is_written_with_counts_offers_them() {
    for (text, changed) in [
        ("B2-a/S12", "B2n3/S23-q"),
        ("B2/S34H", "B2o/S2m34H"),
        ("B3/S23:T9,9", "B36/S23:T9,9"),
        ("B2/S34H", "B36/S23H"),
        ("345/2/4", "23/36/4"),
        ("LifeHistory", "B36/S23History"),
    ] {
        let conditions = rule(changed).conditions().unwrap();
        assert_eq!(rule(text).with_conditions(conditions), Ok(rule(changed)));
    }
    for text in ["B2-a/S12", "W0", "W0History", "MAPAAAAAA", "MAPAAAAAA/3"] {
        assert_eq!(counts(&rule(text)), None, "{text}");
    }
}

#[test]
fn every_family_keeps_empty_space_empty_and_counts_state_1_as_alive() {
    for rule in RULES.map(rule) {
        for generation in 0..2 {
            assert_eq!(
                rule.next_state(0, Surroundings::from_bits(0), generation),
                0,
                "{rule}"
            );
        }
        assert!(rule.is_alive(1) && !rule.is_alive(0), "{rule}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_accepted_rule_reads_back_from_its_canonical_form(
        text in "[Bb]?([0-8]-?[aceikomp]{0,2}){0,3}/[Ss]?([0-8][ce]?){0,3}(/[2-9])?[VH]?(History|Super|Investigator)?(:[PTKCS][0-9]{1,2}\\*?(\\+[1-9])?,[0-9])?"
    ) {
        if let Ok(parsed) = text.parse::<Rule>() {
            prop_assert_eq!(rule(&parsed.to_string()), parsed);
        }
    }

    #[test]
    fn any_text_gives_a_rule_or_a_printable_refusal(text in "(MAP|B|W|g)?(\\PC|[\\x00-\\x1f/:0-9]){0,12}") {
        match text.parse::<Rule>() {
            Ok(parsed) => prop_assert_eq!(rule(&parsed.to_string()), parsed),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }

    #[test]
    fn counts_survive_a_round_trip(birth in 0..512_u16, survival in 0..512_u16) {
        let counts = Counts { birth: CountSet(birth), survival: CountSet(survival) };
        let table = TruthTable::from_counts(counts, Neighborhood::Moore);
        prop_assert_eq!(self::counts(&Rule::default().with_conditions(table).unwrap()), Some(counts));
    }
}

#[test]
fn a_cell_depends_on_its_neighbours_alone() {
    let with_counts = [
        ("B3/S23", 8),
        ("B2o/S2m34H", 6),
        ("B13/S012V", 4),
        ("B2/S34HSuper", 6),
        ("B2/S12VInvestigator", 4),
        ("R1,C0,S1-2,B1,NN", 4),
        ("R1,C0,S2,B2,NW101000100H", 3),
    ];
    for (text, count) in with_counts {
        assert_eq!(rule(text).neighbor_bits().count_ones(), count, "{text}");
    }
    for text in with_counts.map(|(text, _)| text).iter().chain(RULES.iter()) {
        let rule = rule(text);
        for alive in 0..=u8::MAX {
            let all = Surroundings::from_bits(alive);
            let neighbors = Surroundings::from_bits(alive & rule.neighbor_bits());
            for state in [0, 1] {
                let next = |around| rule.next_state(state, around, 0);
                assert_eq!(next(neighbors), next(all), "{text}");
            }
        }
    }
}

#[test]
fn a_rule_says_its_lattice_and_the_role_of_each_state() {
    use Role::{Alive, Dying, Empty, Mark, Other, Wall};
    for (text, lattice, roles) in [
        ("B2/S34H", Lattice::Hexagonal, &[Empty, Alive][..]),
        ("345/2/4", Lattice::Square, &[Empty, Alive, Dying, Dying]),
        (
            "R1,C3,S2,B3,NL",
            Lattice::Triangular,
            &[Empty, Alive, Dying],
        ),
        ("WireWorld", Lattice::Square, &[Empty, Alive, Alive, Alive]),
        (
            "LifeSuper",
            Lattice::Square,
            &[Empty, Alive, Mark, Alive, Mark, Alive, Wall],
        ),
        // The last of these is drawn as a wall, but does not kill.
        (
            "LifeInvestigator",
            Lattice::Square,
            &[Empty, Alive, Other, Other, Other, Other],
        ),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(rule.lattice(), lattice, "{text}");
        for (state, &role) in (0..).zip(roles) {
            assert_eq!(rule.role(state), role, "{text}, state {state}");
        }
    }
}

#[test]
fn a_rule_says_which_moves_keep_a_future() {
    let step = Point::new(-1, 0);
    for (text, odd_generation, odd_step) in [
        ("B3/S23", true, true),
        ("B0123478/S01234678", true, true),
        ("B03/S23", false, true),
        ("B01368/S1346", false, true),
        ("R2,C2,S3,B0-2", false, true),
        ("R1,C0,S2,B3,NL", true, false),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(
            rule.keeps_future(1, Point::default()),
            odd_generation,
            "{text}"
        );
        assert_eq!(rule.keeps_future(0, step), odd_step, "{text}");
        assert!(rule.keeps_future(2, rule.nearest_move(step)), "{text}");
        assert!(rule.nearest_move(step).x < 0, "{text}");
    }
}

/// The counts for birth and survival, if the rule is written with those alone.
fn counts(rule: &Rule) -> Option<Counts> {
    rule.conditions()?.counts(rule.neighborhood())
}
