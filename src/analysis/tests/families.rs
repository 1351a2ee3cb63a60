//! Analysis under rules other than plain two-state ones.

use super::*;
use crate::analysis::pieces::cell::{cells_of, pattern_of};
use crate::analysis::pieces::symmetry::Symmetry;

const WALL: u8 = 6;

fn with_wall(board: &Board, wall: Rect) -> Board {
    let pattern = board
        .pattern()
        .overlaid(&Pattern::filled(wall).painted(WALL));
    board.with_pattern(pattern).unwrap()
}

#[test]
fn under_history_and_super_only_the_live_cells_count() {
    for rule in ["LifeHistory", "LifeSuper"] {
        let glider = board(rule, &[(GLIDER, 0, 0)]).advanced(40).unwrap();
        assert_eq!(cycle(&glider).apgcode.as_deref(), Some("xq4_153"));
        assert_eq!(cycle(&glider).facts, cycle(&life(GLIDER)).facts);

        let settled = settled(&board(rule, &[(R_PENTOMINO, 0, 0)]));
        assert_eq!((settled.generation, settled.population), (1103, 116));
        assert_eq!(identity(&read("x = 2, y = 1\nBD!", rule)), Identity::Empty);
    }
}

#[test]
fn a_wall_matters_only_where_it_interferes() {
    let glider = board("LifeHistory", &[(GLIDER, 0, 0)]);
    let behind = with_wall(&glider, Rect::new(-9, -9, 1, 20));
    assert_eq!(cycle(&behind).name, Some("glider"));
    assert_eq!(tally(&census_of(&behind)), "1 glider");

    let ahead = with_wall(&glider, Rect::new(30, 20, 1, 20));
    assert_eq!(census_of(&ahead).outlook, Outlook::Collision);
    let generation = settled(&ahead).generation;
    assert_eq!(identity(&ahead), Identity::DiesOut { generation });
}

#[test]
fn an_oscillator_that_needs_a_wall_has_no_apgcode() {
    let gun = built_in("Gosper gun")
        .with_rule(rule("LifeHistory"))
        .unwrap();
    let stopped = with_wall(&gun, Rect::new(5, 20, 40, 2));
    let cycle = cycle(&stopped);
    assert_eq!((cycle.motion.period, cycle.apgcode), (30, None));
    let census = settled(&stopped).census;
    assert_eq!((census.objects.len(), census.kinds[0].period), (1, 30));
    assert_eq!(census.kinds[0].apgcode, None);
}

#[test]
fn generations_apgcodes_are_catagolues() {
    for (code, rule) in [
        ("xq1_03_3", "/2/3"),
        ("xp32_ss2gzw11_wsfm76cg_x86668_wke2024_ws6i1_x1", "23/3/11"),
    ] {
        let start = read(code, rule);
        for (phase, turn) in (0..).step_by(3).zip(Turn::ALL) {
            let board = turned(&start.advanced(phase).unwrap(), turn);
            assert_eq!(cycle(&board).apgcode.as_deref(), Some(code));
            assert_eq!(census_of(&board).kinds[0].apgcode.as_deref(), Some(code));
        }
    }
}

#[test]
fn a_rule_table_has_periods_a_census_and_apgcodes() {
    // A signal runs round a ring of six cells of wire.
    let clock = read("x = 4, y = 3\n.BA$C2.C$.2C!", "WireWorld");
    let cycle = cycle(&clock);
    assert_eq!(cycle.motion.period, 6);
    let code = cycle.apgcode.unwrap();
    let read_back = census_of(&read(&code, "WireWorld"));
    assert_eq!(read_back.kinds[0].apgcode, Some(code));
    assert_eq!((cycle.facts.heat, cycle.facts.rules), (3.0, None));
    assert_eq!(tally(&census_of(&clock)), "1 × 6-cell period-6 oscillator");
}

#[test]
fn a_long_range_rule_has_periods_apgcodes_and_a_census() {
    const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
    let seed = (0..40).find_map(|seed| {
        let start = soup(14, 14, seed, BOSCO);
        match finish(identify(&start, 200)).unwrap() {
            Identity::Periodic(cycle) if cycle.motion.class() == Class::Spaceship => {
                Some((start, cycle))
            }
            _ => None,
        }
    });
    let (start, bug) = seed.unwrap();
    let first = start.advanced(bug.begins.unwrap_or(0)).unwrap();
    let later = first.advanced(bug.motion.period.into()).unwrap();
    assert_eq!(
        *later.pattern(),
        first.pattern().translated(bug.motion.displacement)
    );
    assert_eq!(bug.facts.rules, None);

    let code = bug.apgcode.unwrap();
    let on_torus = read(&code, &format!("{BOSCO}:T80,80"));
    assert_eq!(cycle(&on_torus).apgcode, Some(code.clone()));
    assert_eq!(census_of(&first).kinds[0].apgcode, Some(code));

    let beyond = finish(census(&soup(4, 4, 0, "R16,C2,S2,B300")));
    assert!(matches!(beyond, Err(AnalysisError::Inseparable { .. })));
}

#[test]
fn under_a_long_range_rule_a_board_has_settled_only_if_its_objects_never_meet() {
    for (rule, code) in [
        ("R2,C2,S6-9,B7-8", "xq3_6fppe"),
        ("r5b34t45s34t58", "xq6_gsvvvvvvsgz37foggof73"),
    ] {
        let ship = read(code, rule);
        let heading = cycle(&ship).motion.displacement;
        let ahead = Point::new(40 * heading.x.signum(), 40 * heading.y.signum());
        let mut outlooks = Vec::new();
        for lane in -30..30 {
            let sideways = Point::new(lane * heading.y.signum(), -lane * heading.x.signum());
            let oncoming = ship
                .pattern()
                .turned(Turn::Half)
                .translated(ahead + sideways);
            let board = ship
                .with_pattern(ship.pattern().overlaid(&oncoming))
                .unwrap();
            let census = census_of(&board);
            let pass_unharmed = [60, 120].iter().all(|&time| adds_up(&board, &census, time));
            assert!(pass_unharmed || !census.is_settled(), "{rule}, lane {lane}");
            outlooks.push(census.outlook);
        }
        assert!(outlooks.contains(&Outlook::Settled) && outlooks.contains(&Outlook::Collision));
    }
}

#[test]
fn a_tree_is_found_to_be_isotropic_by_trying_every_case() {
    // Only the cell's own state counts: 1 stays, and 2 dies.
    let nodes = "1 0 1 0\n2 0 0 0\n3 1 1 1\n4 2 2 2\n5 3 3 3";
    let text = format!("@RULE Fading\n@TREE\nnum_states=3\nnum_neighbors=4\nnum_nodes=5\n{nodes}");
    let dominoes =
        read("x = 6, y = 2\n2o3bo$5bo!", "B3/S23").with_rule(Rule::from_rule_file(&text).unwrap());
    assert_eq!(census_of(&dominoes.unwrap()).kinds[0].count, 2);
}

#[test]
fn on_triangles_a_shape_that_comes_back_upside_down_is_no_repeat() {
    let mut cycles = 0;
    for rule in ["R1,C0,S2-3,B3,NL", "R1,C0,S3-4,B4-5,NL", "R1,C0,S,B3,NL"] {
        for seed in 0..40 {
            let start = soup(5, 3, seed, rule);
            if let Identity::Periodic(cycle) = finish(identify(&start, 24)).unwrap() {
                let first = start.advanced(cycle.begins.unwrap_or(0)).unwrap();
                let later = first.advanced((2 * cycle.motion.period).into()).unwrap();
                assert_eq!(
                    *later.pattern(),
                    first.pattern().translated(cycle.motion.after(2))
                );
                cycles += 1;
            }
        }
    }
    assert!(cycles > 0);
}

/// Rules in which a small soup soon settles into small objects.
const QUIET_RULES: [&str; 9] = [
    "R2,C2,S5-8,B7-8",
    "R2,C3,S5-8,B7-8:T40,30",
    "R2,C2,S3-5,B5-6,NN:P30,30",
    "B2/S34H",
    "B2o/S2m34H",
    "345/3/5",
    "23/3/4:T40,30",
    "B013468/S02",
    "B0123478/S01234678",
];

#[test]
fn under_every_family_the_objects_of_a_settled_soup_add_up_to_its_future() {
    for rule in QUIET_RULES {
        let mut objects = 0;
        for seed in 0..5 {
            let start = soup(12, 12, seed, rule).advanced(seed.into()).unwrap();
            let Some(Settling { board, census, .. }) = finish(settle(&start, 300)).unwrap() else {
                continue;
            };
            objects += census.objects.len();
            for generations in [0, 1, 31] {
                assert!(adds_up(&board, &census, generations), "{rule}, seed {seed}");
            }
            if board.generation() > start.generation() {
                let before = start.advanced(board.generation() - start.generation() - 1);
                assert!(
                    !census_of(&before.unwrap()).is_settled(),
                    "{rule}, seed {seed}"
                );
            }
        }
        assert!(objects > 0, "{rule}");
    }
}

#[test]
fn under_b0_an_object_is_the_same_in_odd_generations_and_its_code_reads_back() {
    let mut objects = 0;
    for seed in 0..6 {
        let start = soup(12, 12, seed, "B013468/S02");
        let ash = start.advanced(400).unwrap();
        let census = census_of(&ash);
        assert_eq!(tally(&census_of(&ash.advanced(1).unwrap())), tally(&census));
        for kind in census.kinds {
            let code = kind.apgcode.unwrap();
            let odd = read(&code, "B013468/S02").advanced(1).unwrap();
            assert_eq!(cycle(&odd).apgcode, Some(code));
            assert!(kind.period.is_multiple_of(2));
            objects += 1;
        }
    }
    assert!(objects > 0);
}

#[test]
fn on_a_hexagonal_lattice_all_twelve_orientations_are_one_kind() {
    let mut kinds = 0;
    for rule in ["B2/S34H", "B2o/S2m34H"] {
        let start = soup(40, 40, 1, rule);
        for kind in census_of(&start.advanced(300).unwrap()).kinds {
            let symmetries = Symmetry::of_lattice(start.rule().lattice());
            let mut cells = Vec::new();
            for (place, symmetry) in (0..).step_by(200).zip(symmetries) {
                let turned = cells_of(&kind.shape)
                    .into_iter()
                    .map(|cell| symmetry.cell(cell));
                cells.extend(turned.map(|cell| cell.translated(Point::new(place, 0))));
            }
            let census = census_of(&start.with_pattern(pattern_of(cells)).unwrap());
            assert_eq!((census.kinds.len(), census.objects.len()), (1, 12));
            assert_eq!(census.kinds[0].apgcode, kind.apgcode);
            assert!(kind.apgcode.is_some());
            kinds += 1;
        }
    }
    assert!(kinds > 3);
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn marks_and_colours_change_no_census(seed: u64, text in prop::sample::select(vec!["LifeHistory", "LifeSuper"])) {
        let marked = soup(12, 12, seed, text);
        let marked = marked.with_pattern(marked.pattern().without(&marked.pattern().in_state(WALL))).unwrap();
        let plain = settled(&marked.with_rule(rule("B3/S23")).unwrap());
        let marked = settled(&marked);
        prop_assert_eq!(marked.generation, plain.generation);
        prop_assert_eq!(tally(&marked.census), tally(&plain.census));
    }
}

#[test]
fn hexagons_touch_as_they_do_for_catagolue() {
    let start = read("xp2_ci3", "B2o/S2m34H");
    for symmetry in Symmetry::of_lattice(start.rule().lattice()) {
        let cells = cells_of(start.pattern())
            .into_iter()
            .map(|cell| symmetry.cell(cell));
        let census = census_of(&start.with_pattern(pattern_of(cells)).unwrap());
        assert_eq!(census.kinds[0].apgcode.as_deref(), Some("xp2_ci3"));
    }
}
