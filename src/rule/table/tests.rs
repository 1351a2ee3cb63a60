//! Tables against their definition, which is to spell every line out.

use proptest::prelude::*;

use super::*;
use crate::board::Board;
use crate::geometry::Point;
use crate::testing::{naive_advance, rule, seeded, soup_under};

fn text_of(states: usize, neighborhood: &str, symmetries: &str, lines: &str) -> String {
    format!(
        "@RULE Trial\n@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\n\
         symmetries:{symmetries}\n{lines}"
    )
}

fn table(states: usize, neighborhood: &str, symmetries: &str, lines: &str) -> Rule {
    Rule::from_rule_file(&text_of(states, neighborhood, symmetries, lines)).unwrap()
}

/// The neighbours are clockwise from north.
fn next(rule: &Rule, state: u8, [n, ne, e, se, s, sw, w, nw]: [u8; 8]) -> u8 {
    let around = Surroundings::new([nw, n, ne, w, e, sw, s, se], |state| state != 0);
    rule.next_state(state, around, 0)
}

const VARIABLES: [(&str, &[u8]); 3] = [("a", &[2, 1]), ("b", &[3, 0, 1]), ("c", &[1, 2, 3])];

/// An entry is a state below 4, or else one of the variables.
fn entry_text(entry: usize) -> String {
    match entry.checked_sub(4) {
        Some(variable) => VARIABLES[variable].0.to_owned(),
        None => entry.to_string(),
    }
}

/// Every order of north, east, south and west that a symmetry allows.
fn orders(symmetry: &str) -> Vec<[usize; 4]> {
    let all = (0..256).map(|code| [code % 4, code / 4 % 4, code / 16 % 4, code / 64]);
    let steps_by =
        |order: [usize; 4], step| (0..3).all(|at| order[at + 1] == (order[at] + step) % 4);
    all.filter(|&order| match symmetry {
        "none" => order == [0, 1, 2, 3],
        "reflect_horizontal" => order == [0, 1, 2, 3] || order == [0, 3, 2, 1],
        "rotate4" => steps_by(order, 1),
        "rotate4reflect" => steps_by(order, 1) || steps_by(order, 3),
        _ => (0..4).all(|place| order.contains(&place)),
    })
    .collect()
}

/// Tries each line with each value of its variables, `a` changing fastest, in each order.
fn spelled_out(lines: &[[usize; 6]], orders: &[[usize; 4]], cells: [u8; 5]) -> u8 {
    for line in lines {
        for code in 0..2 * 3 * 3 {
            let picks = [code % 2, code / 2 % 3, code / 6];
            let states = |entry: usize| match entry.checked_sub(4) {
                None => vec![entry as u8],
                Some(variable) if line.iter().filter(|&&other| other == entry).count() > 1 => {
                    vec![VARIABLES[variable].1[picks[variable]]]
                }
                Some(variable) => VARIABLES[variable].1.to_vec(),
            };
            let fits = |order: &[usize; 4]| {
                (0..4).all(|at| states(line[at + 1]).contains(&cells[order[at] + 1]))
            };
            if states(line[0]).contains(&cells[0]) && orders.iter().any(fits) {
                return states(line[5])[0];
            }
        }
    }
    cells[0]
}

fn random_line() -> impl Strategy<Value = [usize; 6]> {
    // The cell is never empty, so that empty space stays so. The new state copies an entry.
    let inputs = (
        prop::sample::select(vec![1, 2, 4, 6]),
        [0..7_usize, 0..7, 0..7, 0..7],
    );
    (inputs, 0..5_usize)
        .prop_map(|((cell, [n, e, s, w]), copied)| [cell, n, e, s, w, [cell, n, e, s, w][copied]])
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn matching_agrees_with_spelling_every_line_out(
        lines in prop::collection::vec(random_line(), 1..6),
        symmetry in prop::sample::select(
            vec!["none", "reflect_horizontal", "rotate4", "rotate4reflect", "permute"]
        ),
    ) {
        let mut text = "var c={1,2,3}\nvar a={2,1}\nvar b={3,0,1}\n".to_owned();
        for line in &lines {
            text += &(line.map(entry_text).join(",") + "\n");
        }
        let rule = table(4, "vonNeumann", symmetry, &text);
        let orders = orders(symmetry);
        for code in 0..1024_u32 {
            let cells = [0, 2, 4, 6, 8].map(|shift| (code >> shift) as u8 % 4);
            let [cell, n, e, s, w] = cells;
            prop_assert_eq!(
                next(&rule, cell, [n, 3, e, 0, s, 1, w, 2]),
                spelled_out(&lines, &orders, cells),
                "{:?} under\n{}", cells, text
            );
        }
        // The fast engines merge the states that they take to be alike.
        let board = soup_under(40, 40, 1, rule);
        prop_assert_eq!(board.advanced(1).unwrap(), naive_advance(&board, 1));
    }

    #[test]
    fn any_scrap_of_a_rule_file_gives_a_rule_or_an_error(
        start in prop::sample::select(vec![
            text_of(3, "oneDimensional", "reflect", "var a={1,2}\n"),
            "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n".to_owned(),
        ]),
        scrap in "((var |[0-3a,{}=é ]){0,12}\n){0,3}",
    ) {
        match Rule::from_rule_file(&(start + &scrap)) {
            Ok(rule) => prop_assert!(next(&rule, 1, [2; 8]) < 3),
            Err(error) => prop_assert!((2..10).contains(&error.line)),
        }
    }
}

#[test]
fn each_symmetry_has_its_number_of_orders() {
    for (neighborhood, line, counts) in [
        (
            "Moore",
            "1,1,2,0,0,0,0,0,0,2",
            &[
                ("none", 1),
                ("reflect_horizontal", 2),
                ("rotate4", 4),
                ("rotate8", 8),
                ("rotate4reflect", 8),
                ("rotate8reflect", 16),
                ("permute", 56),
            ][..],
        ),
        (
            "hexagonal",
            "1,1,2,0,0,0,0,2",
            &[
                ("rotate2", 2),
                ("rotate3", 3),
                ("rotate6", 6),
                ("rotate6reflect", 12),
                ("permute", 30),
            ],
        ),
        ("oneDimensional", "1122", &[("none", 1), ("reflect", 2)]),
    ] {
        for &(symmetry, count) in counts {
            let rule = table(3, neighborhood, symmetry, line);
            let mut matches = 0;
            for code in 0..64 {
                let mut around = [0; 8];
                around[code % 8] = 1;
                around[code / 8] = 2;
                matches += usize::from(next(&rule, 1, around) == 2);
            }
            assert_eq!(matches, count, "{neighborhood} {symmetry}");
        }
    }
}

#[test]
fn a_turn_is_called_a_symmetry_exactly_if_it_is_one() {
    let moore = "1,1,2,0,0,0,0,0,0,2\n0,1,0,0,2,0,0,0,0,1";
    for rule in [
        table(3, "Moore", "none", moore),
        table(3, "Moore", "reflect_horizontal", moore),
        table(3, "Moore", "rotate4", moore),
        table(3, "Moore", "rotate8reflect", moore),
        table(3, "hexagonal", "rotate6", "1,1,2,0,0,0,0,2"),
        table(3, "hexagonal", "permute", "1,1,2,0,0,0,0,2"),
        table(3, "oneDimensional", "none", "1,1,2,2"),
    ] {
        let board = soup_under(40, 40, 1, rule.clone());
        let later = naive_advance(&board, 1);
        for turn in Turn::ALL {
            let turned = board.with_pattern(board.pattern().turned(turn)).unwrap();
            let commutes = *naive_advance(&turned, 1).pattern() == later.pattern().turned(turn);
            assert_eq!(
                rule.is_symmetric(turn),
                commutes,
                "{turn:?} {:?}",
                rule.rule_file()
            );
        }
    }
}

#[test]
fn a_table_that_could_never_be_spelled_out_is_run() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let mut lines = format!("var a={{{}}}\n", all.join(","));
    lines += "var b={a}\nvar c={a}\nvar d={a}\n255,a,a,b,b,c,c,d,d,a";
    let rule = table(256, "Moore", "permute", &lines);
    // `d` takes the least of the four values, since it changes slowest, which leaves `a` the greatest.
    assert_eq!(next(&rule, 255, [9, 200, 31, 9, 77, 31, 200, 77]), 200);
    assert_eq!(next(&rule, 255, [9, 200, 31, 9, 77, 31, 200, 78]), 255);
}

/// Each cell takes the state of the one to its west.
const DRIFT: &str = "@RULE Drift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8
1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6";

#[test]
fn a_tree_asks_about_its_neighbours_in_order() {
    let board = soup_under(20, 20, 1, Rule::from_rule_file(DRIFT).unwrap());
    let moved = board.pattern().translated(Point::new(5, 0));
    assert_eq!(*naive_advance(&board, 5).pattern(), moved);
    assert_eq!(*board.advanced(5).unwrap().pattern(), moved);
}

#[test]
fn a_bad_file_gives_its_line_and_cause() {
    let moore = |lines: &str| text_of(3, "Moore", "none", lines);
    for (text, error) in [
        (moore("\n0,1,2"), "line 7: a transition needs 10 entries"),
        (
            moore("0,1,2,0,0,0,0,0,3,1"),
            "line 6: expected a state from 0 to 2, but found “3”",
        ),
        (
            moore("0,1,2,0,0,0,0,0,z,1"),
            "line 6: “z” is neither a state nor a variable",
        ),
        (
            moore("var a={1,2}\n0,1,0,0,0,0,0,0,0,a"),
            "line 7: the new state is the variable “a”",
        ),
        (moore("var a={}"), "line 6: expected a variable such as"),
        (
            moore("1000000000\n0000000002"),
            "line 7: an empty cell among empty cells would become state 2",
        ),
        (
            moore("1000000000\nsymmetries:rotate4"),
            "line 7: a setting must stand above",
        ),
        (
            text_of(257, "Moore", "none", ""),
            "line 3: expected a number of states from 2 to 256",
        ),
        (
            text_of(2, "Margolus", "none", ""),
            "line 4: expected one of Moore, vonNeumann",
        ),
        (
            text_of(2, "vonNeumann", "rotate8", ""),
            "line 5: expected one of none, permute, rotate4,",
        ),
        (
            "@RULE A\n@TABLE\nn_states:2\n010101".to_owned(),
            "line 4: the table must first have",
        ),
        (
            "@RULE ../A\n@TABLE".to_owned(),
            "line 1: expected a name of letters",
        ),
        (
            "@RULE A\n@COLORS".to_owned(),
            "line 1: the rule A has no @TABLE or @TREE",
        ),
        (
            DRIFT.replace("4 4 5", "4 4 2"),
            "line 12: expected an earlier node of depth 3",
        ),
        (
            DRIFT.replace("1 1 1", "1 1 2"),
            "line 7: expected a state from 0 to 1",
        ),
        (
            DRIFT.replace("2 0 0", "2 0"),
            "line 8: a node needs its depth and 2 numbers",
        ),
        (
            DRIFT.replace("\n5 6 6", ""),
            "line 5: the tree has 7 nodes, not 8",
        ),
        (
            DRIFT.replace("5 6 6", "1 0 0"),
            "line 13: the last node is the root",
        ),
        (
            DRIFT.replace("4 4 5", "4 5 4"),
            "line 2: an empty cell among empty cells",
        ),
    ] {
        let found = Rule::from_rule_file(&text).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn states_have_the_files_names_and_colours() {
    let looks = "@NAMES\n1 the first # remark\n9 none such\n@COLORS\n0 0 0 0 100 200\n4 1 2 3 red";
    let rule = table(5, "Moore", "none", looks);
    let names = [0, 1, 2].map(|state| rule.state_name(state));
    assert_eq!(names, ["empty", "the first", "state 2"]);
    for (state, color) in [(1, [0, 0, 0]), (2, [0, 33, 66]), (4, [1, 2, 3])] {
        let is_for_dark = true;
        assert_eq!(rule.shade(state), Shade::Own { color, is_for_dark });
    }
}

#[test]
fn tables_of_one_name_are_equal_only_if_their_text_is() {
    let one = table(3, "Moore", "none", "1000000002");
    assert_eq!(one, table(3, "Moore", "none", "1000000002"));
    assert_ne!(one, table(3, "Moore", "none", "1000000000"));
}

#[test]
fn wireworld_follows_its_definition() {
    let wireworld = rule("wireworld");
    for code in 0..1 << 16 {
        let around: [u8; 8] = std::array::from_fn(|at| ((code >> (2 * at)) & 3) as u8);
        let heads = around.iter().filter(|&&state| state == 1).count();
        let wire = if (1..=2).contains(&heads) { 1 } else { 3 };
        assert_eq!(
            [0, 1, 2, 3].map(|state| next(&wireworld, state, around)),
            [0, 2, 3, wire]
        );
    }
}

#[test]
fn the_ant_walks_as_langton_said() {
    let steps = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| Point::new(x, y));
    let mut cells = std::collections::HashMap::new();
    let mut ant = Point::default();
    let mut heading = 0;
    for _ in 0..11_000 {
        let is_filled = cells.remove(&ant).is_some();
        if !is_filled {
            cells.insert(ant, 1);
        }
        heading = (heading + if is_filled { 3 } else { 1 }) % 4;
        ant = ant + steps[heading];
    }
    let facing_north = if cells.contains_key(&ant) { 6 } else { 2 };
    cells.insert(ant, facing_north + heading as u8);

    let start = Board::from_cells([(Point::default(), 2)], rule("Langton's ant")).unwrap();
    let expected = Board::from_cells(cells, start.rule().clone()).unwrap();
    assert_eq!(
        start.advanced(11_000).unwrap().pattern(),
        expected.pattern()
    );
}
