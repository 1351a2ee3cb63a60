//! Finding against a plain search, and rewinding against running forwards.

use std::collections::BTreeSet;

use super::*;
use crate::analysis::building::orientation::Orientation;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::board::Document;
use crate::geometry::NEIGHBOR_OFFSETS;
use crate::testing::with_every_pause;

type Places = BTreeSet<(i128, i128)>;

fn parsed(text: &str) -> Board {
    Document::parse(text).unwrap().0.board
}

fn built_in(name: &str) -> Board {
    Document::built_in(name).unwrap().board
}

/// Tries every phase and turn with its first cell on every live cell, under a rule on squares.
fn plain_search(board: &Board, part: &Board, period: u128) -> BTreeSet<Places> {
    let on_grid = |point: Point| board.rule().grid().resolve(point).unwrap();
    let mut matches = BTreeSet::new();
    for phase in 0..period {
        for turn in Turn::ALL {
            let cells = naive_advance(part, phase).pattern().turned(turn).cells();
            for (place, _) in board.cells() {
                let moved = cells
                    .iter()
                    .map(|&(point, _)| on_grid(point - cells[0].0 + place));
                let live: HashSet<Point> = moved.collect();
                let is_right = |point: Point| (board.state(point) == 1) == live.contains(&point);
                let is_all_right = |&cell: &Point| {
                    is_right(cell)
                        && NEIGHBOR_OFFSETS
                            .iter()
                            .all(|&step| is_right(on_grid(cell + step)))
                };
                if live.iter().all(is_all_right) {
                    matches.insert(live.iter().map(|point| (point.x, point.y)).collect());
                }
            }
        }
    }
    matches
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn find_agrees_with_a_plain_search(
        seed in 0u64..1000,
        age in 0u128..200,
        rule_text in prop::sample::select(vec!["B3/S23", "B3/S23:T70,66"]),
    ) {
        let board = soup(66, 66, seed, rule_text).advanced(age).unwrap();
        for (rows, period) in [(BLOCK, 1), (BLINKER, 2), (GLIDER, 4), ("o", 1), ("oo o.", 1), ("o.o", 1)] {
            let matches = board.find(&life(rows)).unwrap();
            let places = |found: &Match| found.cells().map(|point| (point.x, point.y)).collect();
            let found: BTreeSet<Places> = matches.iter().map(places).collect();
            prop_assert_eq!(found.len(), matches.len());
            prop_assert_eq!(found, plain_search(&board, &life(rows), period));
            prop_assert!(matches.is_sorted_by_key(|found| (found.bounds().y, found.bounds().x)));
            prop_assert_eq!(&board.replaced(&matches, &life(rows)).unwrap(), &board);
        }
    }

    #[test]
    fn a_rewound_board_runs_forwards_to_where_it_was(
        objects in prop::collection::vec((0usize..6, 0usize..8, 0u128..15, -40i128..40, -40i128..40), 1..5),
        generations in 1u128..300,
        rule_text in prop::sample::select(vec!["B3/S23", "B3/S23:T120,120", "LifeHistory"]),
    ) {
        let mut cells = Pattern::default();
        for (kind, turn, phase, x, y) in objects {
            let rows = [BLOCK, TOAD, GLIDER, GLIDER, LWSS, PENTADECATHLON][kind];
            let object = naive_advance(&life(rows), phase).pattern().turned(Turn::ALL[turn]);
            cells = cells.overlaid(&object.translated(Point::new(x, y)));
        }
        let now = Board::new(cells, rule(rule_text), 1000).unwrap();
        let live = |board: &Board| CellRule::new(board.rule()).acting_cells(board.pattern());
        let back = match finish(rewound(&now, generations)) {
            Ok(_) => generations,
            Err(AnalysisError::WouldHaveMet { most, .. }) => most,
            Err(error) => {
                // Only objects that were put down within reach of each other are refused.
                prop_assert!(!finish(census(&now)).unwrap().active.regions.is_empty(), "{error}");
                0
            }
        };
        let earlier = now.rewound(back).unwrap();
        prop_assert_eq!(earlier.generation(), 1000 - back);
        prop_assert_eq!(live(&naive_advance(&earlier, back)), live(&now));
    }
}

#[test]
fn a_vast_board_is_searched_without_being_expanded() {
    let vast = built_in("gosper-gun").advanced(30 << 60).unwrap();
    assert_eq!(vast.find(&life(BLOCK)).unwrap().len(), 2);
    assert!(vast.find(&life(LWSS)).unwrap().is_empty());
    let error = vast.find(&life(GLIDER)).unwrap_err();
    assert!(error.to_string().contains("more than 1,000,000 matches"));
}

#[test]
fn a_part_wider_than_a_leaf_is_checked_to_its_far_end() {
    let pair = |gap| board("B3/S23", &[(BLOCK, 0, 0), (GLIDER, gap, 7)]);
    let turned = pair(300).turned(Turn::Clockwise).unwrap();
    let matches = turned.find(&pair(300)).unwrap();
    assert_eq!(matches.len(), 1);
    assert_eq!(matches[0].turn(), Some(Turn::Clockwise));
    assert!(turned.find(&pair(301)).unwrap().is_empty());
}

#[test]
fn a_part_is_turned_only_as_the_rule_allows_and_keeps_its_states() {
    let on_hexagons = board("B2/S34H", &[("oo.o", 0, 0)]);
    let turned = on_hexagons.turned_on_lattice(Turn::Clockwise).unwrap();
    assert_eq!(turned.find(&on_hexagons).unwrap().len(), 1);
    let mirrored = board("B2/S34H", &[("...o .... .o.. o...", 0, 0)]);
    assert!(mirrored.find(&on_hexagons).unwrap().is_empty());

    let ship = parsed("x = 2, y = 2, rule = /2/3\nBA$BA!");
    let fleet = parsed("x = 12, y = 2, rule = /2/3\n2A3.2A3.AB$2B3.2A3.AB!");
    assert_eq!(fleet.find(&ship).unwrap().len(), 2);
    assert!(fleet.find(&Board::default()).is_err());
}

#[test]
fn triangles_are_found_in_all_twelve_orientations_and_only_where_none_touches_them() {
    let part = board("B45/S34L", &[("oo.o ...o", 0, 0)]);
    let escorted = board("B45/S34L", &[("oo.o ...o", 0, 0), ("o", 12, 4)]);
    for mirror in [Turn::None, Turn::FlipX] {
        let mut posed = [&part, &escorted].map(|board| board.turned_on_lattice(mirror).unwrap());
        for _ in 0..6 {
            posed = posed.map(|board| board.turned_on_lattice(Turn::Clockwise).unwrap());
            let matches = posed[0].find(&part).unwrap();
            assert_eq!(matches.len(), 1);
            assert_eq!(posed[0].replaced(&matches, &escorted).unwrap(), posed[1]);
        }
    }

    let triangle = board("B45/S34L", &[("o", 0, 0)]);
    for (rows, count) in [
        ("o.o", 0),
        ("o..o", 2),
        ("..o o..", 2),
        ("o.. ..o", 2),
        ("...o .o..", 0),
    ] {
        let pair = board("B45/S34L", &[(rows, 0, 0)]);
        assert_eq!(pair.find(&triangle).unwrap().len(), count, "{rows}");
    }
}

#[test]
fn a_part_is_sought_in_just_those_orientations_that_keep_its_future() {
    let rules = [
        ("B45/S34L", 12),
        ("B2/S12LE", 12),
        ("R2,C0,S4-9,B5-8,NL", 12),
        ("Critters", 8),
        ("BBM", 8),
        // A lone cell goes round its block clockwise.
        ("M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", 4),
        // The top left cell alone moves.
        ("M0,2,2,3,4,5,6,7,8,9,10,11,12,13,14,15", 1),
    ];
    for (rule_text, count) in rules {
        let start = soup(20, 20, 5, rule_text);
        let orientations = Orientation::all(&CellRule::new(start.rule()));
        assert_eq!(orientations.len(), count, "{rule_text}");
        for orientation in orientations {
            let turned = |board: &Board| {
                let cells = board.cells().map(|(cell, _)| orientation.point(cell));
                board.with_pattern(Pattern::from_points(cells)).unwrap()
            };
            let later = |board: &Board| board.advanced(4).unwrap();
            assert_eq!(later(&turned(&start)), turned(&later(&start)));
        }
    }
}

#[test]
fn a_ship_of_blocks_is_found_whichever_way_it_flies() {
    let ship = built_in("critters-glider");
    for turn in Turn::ALL {
        let turned = |(cell, _)| Orientation::Blocks(turn).point(cell);
        let cells = Pattern::from_points(ship.cells().map(turned));
        for age in 0..4 {
            let posed = ship
                .with_pattern(cells.clone())
                .unwrap()
                .advanced(age)
                .unwrap();
            assert_eq!(posed.find(&ship).unwrap().len(), 1, "{turn:?} {age}");
        }
    }
}

#[test]
fn a_replacement_is_turned_and_phased_as_its_match_is() {
    let glider = life(GLIDER);
    let escorted = board("B3/S23", &[(GLIDER, 0, 0), (BLINKER, 20, 0)]);
    for turn in Turn::ALL {
        let posed = |board: &Board| board.advanced(1).unwrap().turned(turn).unwrap();
        let matches = posed(&glider).find(&glider).unwrap();
        assert_eq!(
            posed(&glider).replaced(&matches, &escorted).unwrap(),
            posed(&escorted)
        );
    }
}

#[test]
fn marks_stay_where_they_are() {
    let marked = parsed("x = 3, y = 3, rule = LifeHistory\nBD$ACA$.B!");
    let expected = parsed("x = 3, y = 3, rule = LifeHistory\nBC$.C$.A!");
    assert_eq!(marked.rewound(1).unwrap(), expected);
    let blinkers = marked.find(&life(BLINKER)).unwrap();
    let emptied = marked.replaced(&blinkers, &Board::default()).unwrap();
    assert_eq!(
        emptied,
        parsed("x = 3, y = 3, rule = LifeHistory\nBD$.D$.B!")
    );
}

#[test]
fn gliders_are_backed_off_from_the_very_generation_in_which_they_meet() {
    let apart = board("B3/S23", &[(GLIDER, 0, 0), (".o. o.. ooo", 30, 0)]);
    let alone = |rect: Rect, age: u128| apart.cropped(rect).advanced(age).unwrap();
    let mut age = 0;
    loop {
        let now = apart.advanced(age).unwrap();
        let free = alone(Rect::new(0, 0, 9, 9), age).union(&alone(Rect::new(30, 0, 9, 9), age));
        if now != free.unwrap() {
            break;
        }
        assert_eq!(now.rewound(age).unwrap(), apart, "{age}");
        age += 1;
    }
    assert!(age > 40);
}

#[test]
fn objects_that_would_have_met_say_when() {
    let leaving = board("B3/S23", &[(BLOCK, 0, 0), (GLIDER, 100, 100)]).with_generation(5000);
    let Err(error @ AnalysisError::WouldHaveMet { most, .. }) = finish(rewound(&leaving, 1 << 100))
    else {
        panic!("the glider comes from the block");
    };
    assert!((380..400).contains(&most));
    assert!(
        error
            .to_string()
            .contains(&format!("in generation 4,{}", 999 - most))
    );
    assert!(leaving.rewound(most).is_ok());
    assert!(leaving.rewound(most + 1).is_err());
}

#[test]
fn whatever_repeats_goes_back_to_just_where_it_was() {
    let starts = [
        built_in("snark-loop"),
        built_in("pulsar"),
        parsed("x = 2, y = 2, rule = /2/3\nBA$BA!"),
        board("B3/S23:K20*,20", &[(GLIDER, 0, 0)]),
        board(
            "R2,C0,S2-3,B3,NW0000001110010100111000000",
            &[(GLIDER, 0, 0)],
        ),
        Board::default(),
    ];
    for start in starts {
        for generations in [1, 2, 3, 100, 333] {
            let later = start.advanced(generations).unwrap();
            assert_eq!(
                with_every_pause(rewound(&later, generations)).0.unwrap(),
                start
            );
        }
    }
    let far = life(GLIDER).rewound(1 << 100).unwrap();
    assert_eq!(far.bounds().unwrap().x, -(1 << 98));
    assert_eq!(far.generation(), 0);
}

#[test]
fn cells_that_do_not_repeat_are_not_rewound() {
    for start in [life(R_PENTOMINO), life("oo o."), built_in("gosper-gun")] {
        let message = start.rewound(1).unwrap_err().to_string();
        assert!(message.contains("do not repeat"), "{message}");
    }
    assert!(life(GLIDER).rewound(u128::MAX).is_err());
}

#[test]
fn a_census_taker_gives_the_answers_of_a_first_census() {
    let mut taker = crate::CensusTaker::default();
    for seed in 0..60 {
        let board = soup(10, 10, seed, ["B3/S23", "B36/S23"][seed as usize / 40]);
        let kept = taker
            .census(&board, 3000, &Default::default())
            .unwrap()
            .unwrap();
        let json = |census: &crate::Census| serde_json::to_string(census).unwrap();
        assert_eq!(json(&kept), json(&board.census(3000).unwrap()));
    }
}
