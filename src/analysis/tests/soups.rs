//! The quick ways to settle a soup, against the looks that any board gets.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{GLIDER, LWSS, PENTADECATHLON, R_PENTOMINO, board, built_in, tally, turned};
use crate::analysis::contents::catalog::Kind;
use crate::analysis::contents::census::Census;
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Outlook, Partition, partition};
use crate::analysis::growth::{Spread, explain_spread};
use crate::analysis::pieces::cell::{Cell, pattern_of};
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::settling::quick::{Ending, MAX_GENERATIONS, MAX_POPULATION, QuickSettler};
use crate::analysis::settling::settle::partition_by_looks;
use crate::analysis::settling::soup::Unsettled;
use crate::analysis::{SoupCensus, SoupOutcome, census, try_settling};
use crate::board::{Board, Document, Frame, Node, Pattern, Rows};
use crate::engine::Stop;
use crate::formats;
use crate::geometry::{Point, Turn};
use crate::rule::Rule;
use crate::search::Series;
use crate::slices::{finish, run_until};
use crate::testing::{rule, seeded};

/// Rules under which most soups soon settle, with many kinds of oscillator and spaceship.
const STABLE_RULES: [&str; 9] = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B3/S2-i34q",
    "B36/S125",
    "B2-a/S12",
    "B2ce3/S1",
    "B2/S34H",
    "B2o/S2m34H",
];

/// How many objects have each apgcode.
type Counts = BTreeMap<String, usize>;

fn apgcode(kind: &Kind) -> String {
    kind.apgcode.clone().unwrap()
}

fn counts_in(census: &Census) -> Counts {
    let entry = |kind: &Kind| (apgcode(kind), kind.count);
    census.kinds.iter().map(entry).collect()
}

fn pattern_in(soup: &Rows) -> Pattern {
    let frame = Frame::leaf_at(Point::default());
    Pattern::from_planes(vec![Node::leaf(*soup)], frame)
}

fn board_of(soup: &Rows, rule: &Rule) -> Board {
    Board::new(pattern_in(soup), rule.clone(), 0).unwrap()
}

fn rows_of(board: &Board) -> Rows {
    let mut rows = [0; _];
    for (Point { x, y }, _) in board.cells() {
        rows[y as usize] |= 1 << x;
    }
    rows
}

fn outcome(soups: &mut SoupCensus, soup: &Rows) -> Result<Counts, Unsettled> {
    let counts = match finish(soups.count(pattern_in(soup))).unwrap() {
        SoupOutcome::Settled(counts) => counts.to_vec(),
        SoupOutcome::Unsettled(reason) => return Err(reason),
    };
    let mut by_apgcode = Counts::new();
    for entry in counts {
        let earlier = by_apgcode.insert(apgcode(&soups.kinds()[entry.kind]), entry.count as usize);
        assert_eq!(earlier, None);
    }
    Ok(by_apgcode)
}

fn outcome_of(board: &Board) -> Result<Counts, Unsettled> {
    outcome(&mut SoupCensus::new(board.rule()).unwrap(), &rows_of(board))
}

/// The objects that the board settles into, found without the quick way.
fn by_looks(board: &Board) -> Option<Counts> {
    let partition = finish(partition_by_looks(
        board,
        MAX_GENERATIONS.into(),
        4 * MAX_POPULATION,
    ));
    let mut runner = PieceRunner::new(board.rule()).unwrap();
    let census = finish(Census::new(
        &partition.ok()?,
        &mut runner,
        &mut Default::default(),
    ));
    census.is_settled().then(|| counts_in(&census))
}

fn ending(board: &Board) -> Ending {
    let mut runner = PieceRunner::new(board.rule()).unwrap();
    finish(QuickSettler::new().run(board.pattern(), MAX_GENERATIONS, &mut runner)).unwrap()
}

/// Each of the board's cells must be in one piece.
fn assert_pieces_are(settler: &QuickSettler, board: &Board) {
    let cells: Vec<Cell> = settler
        .pieces()
        .iter()
        .flat_map(|piece| piece.cells_at(0))
        .collect();
    assert_eq!(cells.len() as u64, board.pattern().count());
    assert_eq!(&pattern_of(cells), board.pattern());
}

/// A square of 16×16 cells, alone or with one or three mirror images.
fn soups() -> impl Strategy<Value = Rows> {
    (any::<[u16; 16]>(), 0..4).prop_map(|(square, mirrors)| {
        let mut rows: Rows = [0; _];
        for (y, row) in square.into_iter().enumerate() {
            rows[y] = row.into();
            if mirrors >= 3 {
                rows[y] |= rows[y].reverse_bits();
            }
            if mirrors >= 2 {
                rows[30 - y] = rows[y];
            }
        }
        rows
    })
}

/// One of the stable rules, or Life with a few of Hensel's arrangements added and taken away.
fn rules() -> impl Strategy<Value = Rule> {
    let near_life = "B3-[cekainyqjr]4[cz]6[cekain]/S2(-[cekin])?3(-[cekyqr])?4[cekainyqjrtwz]";
    prop_oneof![
        3 => prop::sample::select(&STABLE_RULES[..]).prop_map(rule),
        1 => near_life.prop_map(|text: String| rule(&text)),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_soup_has_the_census_that_looks_alone_give_it(
        rule in rules(),
        soups in prop::collection::vec(soups(), 3),
    ) {
        let mut used = SoupCensus::new(&rule).unwrap();
        for soup in &soups {
            let board = board_of(soup, &rule);
            let found = outcome(&mut used, soup);
            prop_assert_eq!(&found, &outcome_of(&board), "earlier soups have no say");
            if found.as_ref().is_err_and(Unsettled::is_explosion) {
                continue;
            }
            prop_assert_eq!(found.clone().ok(), by_looks(&board));
            if let Ok(counts) = found {
                let settling = finish(try_settling(&board, 100_000, &mut |_| {}));
                prop_assert_eq!(counts_in(&settling.unwrap().census), counts);
            }
        }
    }

    #[test]
    fn the_cells_of_the_soup_stepper_are_those_of_the_engines(
        rule in rules(),
        soups in prop::collection::vec(soups(), 8),
        limit in 0..3000_u64,
    ) {
        let mut runner = PieceRunner::new(&rule).unwrap();
        let mut settler = QuickSettler::new();
        for soup in &soups {
            let board = board_of(soup, &rule);
            let ending = finish(settler.run(board.pattern(), limit, &mut runner)).unwrap();
            let expected = board.advanced(settler.generation().into()).unwrap();
            prop_assert_eq!(&settler.pattern(), expected.pattern());
            if ending == Ending::Settled {
                assert_pieces_are(&settler, &expected);
            }
        }
    }
}

#[test]
fn a_lifted_spaceship_still_hits_what_lies_in_its_way() {
    const BLOCK: &str = "oo oo";
    const NORTH_WEST_GLIDER: &str = "ooo o.. .o.";
    for offset in 0..8 {
        for target in [BLOCK, NORTH_WEST_GLIDER, R_PENTOMINO, LWSS] {
            let start = board("B3/S23", &[(GLIDER, 0, 0), (target, 240 + offset, 244)]);
            let mut runner = PieceRunner::new(start.rule()).unwrap();
            let mut settler = QuickSettler::new();
            let ending = finish(settler.run(start.pattern(), 5000, &mut runner));
            assert_eq!(ending.unwrap(), Ending::Settled);
            let later = start.advanced(settler.generation().into()).unwrap();
            assert_pieces_are(&settler, &later);
            assert!(finish(census(&later)).unwrap().is_settled());
        }
    }
}

#[test]
fn a_longer_period_is_found_the_quick_way() {
    let start = board("B3/S23", &[(PENTADECATHLON, 0, 0), (GLIDER, 20, 20)]);
    assert_eq!(ending(&start), Ending::Settled);
    let expected = [("xp15_4r4z4r4".to_owned(), 1), ("xq4_153".to_owned(), 1)];
    assert_eq!(outcome_of(&start), Ok(expected.into()));
}

#[test]
fn a_piece_is_split_alike_in_every_generation() {
    for (text, code, objects) in [("B2ce3/S1", "xp2_1k1", 1), ("B2-a/S12", "xp3_4k0q03z03", 2)] {
        let (document, _) = Document::parse(code).unwrap();
        let start = document.board.with_rule(rule(text)).unwrap();
        let census_at = |time| finish(census(&start.advanced(time).unwrap())).unwrap();
        assert_eq!(census_at(0).objects.len(), objects, "{code}");
        for time in 1..3 {
            assert_eq!(
                counts_in(&census_at(time)),
                counts_in(&census_at(0)),
                "{code}"
            );
        }
    }
}

#[test]
fn an_empty_soup_leaves_nothing() {
    assert_eq!(outcome_of(&board("B3/S23", &[])), Ok(Counts::new()));
}

#[test]
fn a_soup_that_does_not_settle_has_its_reason() {
    const SWITCH_ENGINE_SEED: &str = "......o. ....o.oo ....o.o. ....o... ..o..... o.o.....";
    const TIME_BOMB: &str =
        ".o...........oo o.o....o......o .......o....o ..o..o...o..o ..oo......o ...o";
    const REPLICATOR: &str = "..ooo .o..o o...o o..o. ooo..";
    for (rule, cells, reason) in [
        (
            "B3/S23",
            SWITCH_ENGINE_SEED,
            "grows for ever: block-laying switch engine",
        ),
        (
            "B3/S23",
            TIME_BOMB,
            "grows for ever: glider-producing switch engine",
        ),
        ("B12345/S012345678", "o", "explodes: more than 10,000 cells"),
        (
            "B36/S23",
            REPLICATOR,
            "explodes: still spreading more than 500 cells out",
        ),
    ] {
        let found = outcome_of(&board(rule, &[(cells, 0, 0)])).unwrap_err();
        assert!(found.to_string().starts_with(reason), "{rule}: {found}");
    }
}

/// Life in two colours, where three parents in state 1 have a child in state 2.
const TWO_COLOURS: &str =
    "@RULE TwoColours\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute
var a={1,2}\nvar b=a\nvar c=a\nvar d=a
var p={0,1,2}\nvar q=p\nvar r=p\nvar s=p\nvar t=p\nvar u=p\nvar v=p\nvar w=p
0,1,1,1,0,0,0,0,0,2\n0,a,b,c,0,0,0,0,0,1
d,a,b,0,0,0,0,0,0,d\nd,a,b,c,0,0,0,0,0,d\nd,p,q,r,s,t,u,v,w,0";

/// It is the same turned, but not in a mirror.
const ONE_HANDED: &str =
    "@RULE OneHanded\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4
var a={0,1,2,3}\nvar b=a\nvar c=a\nvar d=a
1,1,0,0,0,2\n2,1,2,0,0,3\n0,3,1,0,0,1\n3,a,b,c,d,0\n2,0,0,0,0,0\n1,1,1,1,a,0\n1,2,1,0,0,3";

fn named_soups(rule: &Rule, count: u64) -> impl Iterator<Item = Board> {
    let mut series = Series::new(rule.clone());
    series.root = "k_petri".to_owned();
    (0..count).map(move |index| series.board(index).unwrap())
}

fn counts_of(soups: &mut SoupCensus, soup: &Board) -> Counts {
    let SoupOutcome::Settled(counts) = finish(soups.count(soup.pattern().clone())).unwrap() else {
        panic!("a soup of {} did not settle", soup.rule());
    };
    let counts = counts.to_vec();
    let entries = counts
        .iter()
        .map(|it| (apgcode(&soups.kinds()[it.kind]), it.count as usize));
    entries.collect()
}

/// The totals are those of lifelib 2.5.6, on which apgsearch is built.
#[test]
fn beyond_two_states_and_eight_neighbours_the_counts_are_apgsearchs() {
    let table = |text| Rule::from_rule_file(text).unwrap();
    for (rule, soup_count, objects, kinds) in [
        (rule("23/3/4"), 40, 105, 7),
        (rule("r2b7t8s6t9"), 200, 112, 26),
        (rule("g3r2b7t8s6t9"), 200, 116, 35),
        (rule("r5b34t45s34t58"), 10, 3, 3),
        (table(TWO_COLOURS), 10, 118, 29),
        (table(ONE_HANDED), 20, 349, 139),
    ] {
        let mut soups = SoupCensus::new(&rule).unwrap();
        let mut total = 0;
        for soup in named_soups(&rule, soup_count) {
            total += counts_of(&mut soups, &soup).values().sum::<usize>();
        }
        assert_eq!((total, soups.kinds().len()), (objects, kinds), "{rule}");
        for kind in soups.kinds() {
            let read = formats::read(apgcode(kind).as_bytes(), Some(&rule)).unwrap();
            assert_eq!(
                read.document.board.pattern().centered(),
                kind.shape,
                "{rule}"
            );
        }
    }
}

#[test]
fn a_watched_soup_leaves_what_the_looks_find() {
    let rules = [
        "23/3/4",
        "R2,C2,S5-8,B7-8",
        "R2,C3,S5-8,B7-8",
        "R2,C2,S4-7,B6-7,NH",
    ]
    .map(rule);
    for rule in rules {
        let mut soups = SoupCensus::new(&rule).unwrap();
        for soup in named_soups(&rule, 20) {
            assert_eq!(
                Some(counts_of(&mut soups, &soup)),
                by_looks(&soup),
                "{rule}"
            );
        }
        assert!(!soups.kinds().is_empty(), "{rule}");
    }
}

#[test]
fn a_soup_can_be_stopped() {
    let stop = Stop::default();
    stop.request();
    let mut soups = SoupCensus::new(&Rule::default()).unwrap();
    let soup = rows_of(&board("B3/S23", &[(R_PENTOMINO, 0, 0)]));
    assert!(run_until(soups.count(pattern_in(&soup)), &stop).is_none());
    assert_eq!(outcome(&mut soups, &soup).unwrap()["xq4_153"], 6);
}

#[test]
fn a_rule_without_soups_is_refused_with_the_reason() {
    for (text, reason) in [
        ("LifeHistory", "more than two states"),
        ("R16,C2,S6-9,B7-8", "range is more than 15"),
        ("R1,C0,S2-3,B3,NL", "where they lie"),
        ("R2,C2,S6-9,B0", "B0"),
        ("B3/S1237|B2/S", "takes turns"),
        ("B03/S23", "B0"),
        ("B0123478/S01234678", "B0"),
        ("W30", "not isotropic"),
        ("B3/S23:T64,64", "infinite plane"),
    ] {
        let message = SoupCensus::new(&rule(text)).err().unwrap().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_switch_engine_is_named_in_any_phase_and_orientation() {
    for (seed, name) in [
        ("time bomb", "glider-producing switch engine"),
        ("ten-cell growth", "block-laying switch engine"),
    ] {
        for (phase, turn) in (6000..).step_by(47).zip(Turn::ALL) {
            let board = turned(&built_in(seed), turn).advanced(phase).unwrap();
            let mut runner = PieceRunner::new(board.rule()).unwrap();
            let found = finish(partition(
                board.pattern(),
                false,
                &mut runner,
                Effort::Hasty,
            ));
            let spread = finish(explain_spread(&board, &found.unwrap(), &mut runner));
            let Spread::Regular(emitters) = spread.unwrap() else {
                panic!("{name} in generation {phase}");
            };
            let partition = Partition::of_pieces(emitters, Outlook::Growing);
            let census = finish(Census::new(
                &partition,
                &mut runner,
                &mut Default::default(),
            ));
            assert_eq!(tally(&census), format!("1 {name}"), "generation {phase}");
        }
    }
}
