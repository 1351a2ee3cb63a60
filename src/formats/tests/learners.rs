//! Boards as learners have them: in spreadsheets, in programs, and in what those print.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

#[track_caller]
fn assert_is_glider(text: &str) -> Loaded {
    let loaded = load(text);
    assert_eq!(loaded.document.board.pattern(), &glider(0, 0), "{text}");
    loaded
}

#[track_caller]
fn assert_are_plainly_gliders(texts: &[&str]) {
    for text in texts {
        let warnings = assert_is_glider(text).warnings;
        assert!(warnings.is_empty(), "{text} gave {warnings:?}");
    }
}

#[test]
fn rows_from_a_spreadsheet_are_cells_whatever_parts_them() {
    for separator in ["\t", ",", ";", ", ", " | ", "\t "] {
        for [dead, alive] in [
            ["0", "1"],
            ["", "1"],
            ["", "x"],
            ["FALSE", "TRUE"],
            ["", "True"],
            ["\"0\"", "\"1\""],
            ["0.0", "1.0"],
            ["□", "■"],
        ] {
            let rows = [[dead, alive, dead], [dead, dead, alive], [alive; 3]];
            let mut lines = rows.map(|row| row.join(separator));
            if separator.contains('|') {
                lines = lines.map(|line| format!("| {line} |"));
            }
            assert_are_plainly_gliders(&[&lines.join("\r\n")]);
        }
    }
    assert_are_plainly_gliders(&[
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "\t1.0\t\n\t\t1.0\n1.0\t1.0\t1.0",
        "0. 1. 0.\n0. 0. 1.\n1. 1. 1.",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "# Glider\nFalse True False\nFalse False True\nTrue True True",
        "+---+---+---+\n|   | X |   |\n+---+---+---+\n|   |   | X |\n| X | X | X |",
        "```csv\n0,1,0\n0,0,1\n1,1,1\n```\n1. Copy it",
    ]);
}

#[test]
fn empty_fields_and_rows_are_dead_cells() {
    assert_eq!(cells("1\t\t1\n\t\t\n\t1\t"), drawn(0, 0, "101//01"));
    assert_eq!(cells("TRUE\t\t\n\t\t\n\tTRUE\tTRUE"), drawn(0, 0, "1//011"));
    assert_warns(&load("1\t1\n\n1\t1"), "line 2: an empty line");
    assert_warns(&load("true\ttrue\n\ntrue"), "line 2: an empty line");
    assert_eq!(cells("1,,1\n,,\n,1,"), drawn(0, 0, "101//01"));
    assert_eq!(cells("1,,1\n,1,1"), drawn(0, 0, "101/011"));
    assert_eq!(cells("1,1\n1,1"), drawn(0, 0, "11/11"));
    assert_eq!(cells("1\t1\n1\t1"), drawn(0, 0, "11/11"));
}

#[test]
fn titles_headings_and_row_numbers_are_left_out_with_a_warning() {
    for (text, warning) in [
        ("My glider,,\n0,1,0\n0,0,1\n1,1,1", "line 1: the text above"),
        (
            "Generation 0\n0 1 0\n0 0 1\n1 1 1",
            "line 1: the text above",
        ),
        (
            "x,y,a,b\n1,0,\"a, b\",c\n2,1,d,e\n0,2,g,h\n1,2,i,j\n2,2,k,l",
            "other than x, y",
        ),
        ("My glider\n\n0,1,0\n0,0,1\n1,1,1", "line 1: the text above"),
        (
            "A,B,C\n0,1,0\n0,0,1\n1,1,1",
            "line 1: this row was read as headings",
        ),
        ("0,1,2\n0,1,0\n0,0,1\n1,1,1", "headings"),
        (",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1", "row numbers"),
        (
            "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
            "row numbers",
        ),
        (
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
            "row numbers",
        ),
        (
            "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
            "headings",
        ),
        ("0,1,0\n\n0,0,1\n\n1,1,1", "line 2: empty lines"),
        ("0,1\n0,0,1\n1,1,1", "line 1: this row is shorter"),
        (
            "0,1,0\n0,0,1\n1,1,1\nThat is all",
            "line 4: the text from here",
        ),
    ] {
        assert_warns(&assert_is_glider(text), warning);
    }
}

#[test]
fn numbers_above_one_are_states() {
    let text = "0,1,2\n2,0,1";
    assert_eq!(
        load_as(text, "/2/3").document.board.pattern(),
        &drawn(0, 0, "012/201")
    );
    assert_refused("0,1,0\n0,255,0", "line 2: a cell has state 255");
}

#[test]
fn array_literals_are_read_in_many_languages() {
    assert_are_plainly_gliders(&[
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "x = [\n  [0, 1, 0],  # it's the top (row 1)\n  [0, 0, 1],\n  [1, 1, 1],\n]\nprint(x)",
        "import numpy as np\nX = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], dtype=np.uint8)",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "array([[False,  True, False],\n [False, False,  True],\n [ True,  True,  True]])",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "const grid = [['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']];",
        "[[., #, .], [., ., #], [#, #, #]]",
        "[[' ', 'O', ' '], [' ', ' ', 'O'], ['O', 'O', 'O']]",
        "{\"name\": \"glider\", \"size\": [3, 3], \"cells\": [[0,1,0],[0,0,1],[1,1,1]]}",
        "int main() {\n int b[3][3] = {{0,1,0}, /* {1,1,1},\n */ {0,0,1}, {1,1,1}}; // [1, 1]\n}",
        "int b[9] = {\n 0, 1, 0,\n 0, 0, 1,\n 1, 1, 1\n};",
        "int[][] b = new int[][] { new int[]{0,1,0}, new int[]{0,0,1}, new int[]{1,1,1} };",
        "b := [][]int{[]int{0, 1, 0}, []int{0, 0, 1}, []int{1, 1, 1}}",
        "let b: [[u8; 3]; 3] = [[0u8, 1, 0], [0, 0, 1], [1, 1, 1]];",
        "vec![vec![Cell::Dead, Cell::Alive, Cell::Dead], vec![Dead, Dead, Alive], vec![Alive, Alive, Alive]]",
        "B = [0 1 0; 0 0 1; ...\n 1 1 1]; % a glider",
        "rows = [\".O\", \"..O\", \"OOO\"]",
        "[' #', '  #', '###']",
        "['0 1 0', '0 0 1', '1 1 1']",
        "board = \"\"\"\n.O.\n..O\nOOO\"\"\"\nrun(board)",
        "const board = `\n  .#.\n  ..#\n  ###\n`;",
    ]);
    let program = "near = [(-1, 0), (1, 0)]\nboard = [[0,1,0],[0,0,1],[1,1,1]]";
    assert_warns(
        &assert_is_glider(program),
        "line 2: there are several tables",
    );
    assert_eq!(cells("blinker = [[1, 1, 1]]"), drawn(0, 0, "111"));
    assert_eq!(cells("[[1], [1], [1]]"), drawn(0, 0, "1/1/1"));
    assert_eq!(cells("[[1, 1], [1, 0]]"), drawn(0, 0, "11/1"));
}

#[test]
fn coordinates_are_read_as_their_heading_says() {
    assert_are_plainly_gliders(&[
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "Y\tX\n0\t1\n1\t2\n2\t0\n2\t1\n2\t2",
        "row;col;alive\n0;0;false\n0;1;true\n1;2;true\n2;0;true\n2;1;true\n2;2;true",
        ",cell_x,cell_y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
        "   x  y\n0  1  0\n1  2  1\n2  0  2\n3  1  2\n4  2  2",
        "[{\"x\":1,\"y\":0},{\"x\":2,\"y\":1},{\"x\":0,\"y\":2},{\"x\":1,\"y\":2},{\"x\":2,\"y\":2}]",
    ]);
    for text in [
        "Live cells:\n1 0\n2 1\n0 2\n1 2\n2 2",
        "glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "(1, 0), (2, 1)\n(0, 2), (1, 2), (2, 2)",
        "List.of(new Point(1,0), new Point(2,1), new Point(0,2), new Point(1,2), new Point(2,2))",
    ] {
        assert_warns(&assert_is_glider(text), "x and y of live cells");
    }
    assert_eq!(cells("x,y\n-5,7"), drawn(-5, 7, "1"));
    assert_eq!(cells("0 -1\n1 0\n-1 1\n0 1\n1 1"), glider(-1, -1));
    assert_eq!(cells("10 10\n11 10"), drawn(10, 10, "11"));
}

#[test]
fn pictures_may_be_drawn_in_squares_and_emoji() {
    assert_are_plainly_gliders(&[
        "□■□\n□□■\n■■■",
        "□ ■ □\n□ □ ■\n■ ■ ■",
        "·●·\n··●\n●●●",
        "░█░\n░░█\n███",
        "⬛🟩⬛\n⬛⬛🟩\n🟩🟩🟩",
        "◻\u{fe0f} ◼\u{fe0f}\n◻\u{fe0f} ◻\u{fe0f} ◼\u{fe0f}\n◼\u{fe0f} ◼\u{fe0f} ◼\u{fe0f}",
    ]);
    assert_warns(
        &assert_is_glider("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛"),
        "black marks were read as live",
    );
    assert_warns(&assert_is_glider("  ██\n    ██\n██████"), "each pair");
    assert_eq!(cells("██\n██"), drawn(0, 0, "11/11"));
}

#[test]
fn a_damaged_table_is_an_error_and_never_a_part_of_it() {
    for (text, message) in [
        ("0,1,0\n0,q,1\n1,1,1", "line 2: expected a cell"),
        ("q,1,0\n0,0,1\n1,1,1", "line 1: expected a cell"),
        ("0,1,0\n0,0,1\nsome words\n1,1,1", "line 3"),
        ("0,1,0\n0,0.5,1\n1,1,1", "line 2"),
        ("x,y\n1,0\n2.5,1\n3,3", "line 3"),
        ("x,y\n1,0\n2,\n3,3", "line 3: expected a whole number"),
        ("x,y\nn/a,0\n2,1\n3,3", "line 2: expected a whole number"),
        ("x,y\n1,0\n\"1,200\",1", "line 3: expected a whole number"),
        ("x,y\n1,0\n1,200,1", "line 3: this row has more fields"),
        (
            "x;y\n1;0\n2.000;1",
            "line 3: expected a whole number without",
        ),
        ("\t#DIV/0!\t\n\t\t1\n1\t1\t1", "line 1"),
        ("#N/A,0\n2,1\n3,3", "line 1"),
        ("n/a,0\n2,1\n3,3", "line 1"),
        ("\tn/a\t\n\t\t1\n1\t1\t1", "line 1"),
        ("[[0,1,0],\n[0]*3,\n[1,1,1]]", "line 2"),
        ("[[0; 3],\n[0,1,0],\n[1,1,1]]", "line 1"),
        ("[[0 1 0]\n ...\n [1 1 1]]", "line 2"),
        (
            "[[0,1,0],\n[0,0,1],\n[1,1",
            "line 1: this bracket is never closed",
        ),
        (
            "[0, 1, 0, 0, 0,\n 1, 1, 1, 1]",
            "line 2: this row has 4 values",
        ),
        ("['.O.',\n'.?O',\n'OOO']", "line 2"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn prose_and_code_without_a_board_are_not_patterns() {
    for text in [
        "bob! you\nare late",
        "bob!\nyou are late",
        "A! What a day",
        "my bo$$! he is late",
        "It costs A$5!",
        "hello world\n1 0",
        "Cells (1, 2), (3, 4) and (5, 6) are alive",
        "See [1] and [2], or [0, 1, 1] for more",
        "{ set(1, 0); set(2, 1); }",
        "a = [0, 1, 0]\nb = [0, 0, 1]",
        "name,age\nAnn,31\nBob,45",
    ] {
        assert_refused(text, "no pattern");
    }
    assert_eq!(cells("3o! A blinker"), drawn(0, 0, "111"));
    assert_eq!(cells("obo!"), drawn(0, 0, "101"));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_scrap_of_a_table_gives_a_board_or_a_printable_error(
        text in r##"([01,\n]{1,4}|[2;|\t \[\](){}=:'"“#■`]|x|y|-1|1\.0|true|/\*|\*/){0,24}"##
    ) {
        match read(text.as_bytes(), None) {
            Ok(loaded) => prop_assert!(loaded.document.board.pattern().count() <= text.len() as u64),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }
}
