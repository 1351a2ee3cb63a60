//! Patterns as people paste and save them.

use super::*;

/// A glider at the origin with a comment, in every format that has lines.
const SAMPLES: [&str; 6] = [
    "#C déjà vu\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "!déjà vu\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#D déjà vu\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n#D déjà vu\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (golly 3.3)\n#C déjà vu\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#MCell 4.20\n#RULE 23/3\n#D déjà vu\n#L .A$2.A$3A\n",
];

#[track_caller]
fn assert_is_sample(bytes: impl AsRef<[u8]>) {
    let Document {
        board, comments, ..
    } = load(&bytes).document;
    let text = start_of(bytes.as_ref());
    assert_eq!(board.pattern(), &glider(0, 0), "{text}");
    assert_eq!(
        comments.first().map(String::as_str),
        Some("déjà vu"),
        "{text}"
    );
}

#[test]
fn line_ends_blanks_and_empty_lines_change_nothing() {
    for sample in SAMPLES {
        for end in ["\n", "\r\n", "\r", "\r\r\n", " \t\n", "\u{a0}\n", "\n    "] {
            assert_is_sample(sample.replace('\n', end));
        }
        assert_is_sample(sample.trim_end());
        assert_is_sample(format!("\n \n  {sample}\n\n\x1a"));
        if !sample.starts_with('!') {
            assert_is_sample(sample.replace('\n', "\n\n"));
        }
    }
}

#[test]
fn encodings_change_nothing() {
    for sample in SAMPLES {
        let marked = format!("\u{feff}{sample}");
        assert_is_sample(&marked);
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf_16 = |text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
            assert_is_sample(utf_16(&marked));
            assert_refused(utf_16(sample), "not UTF-8");
        }
    }
}

#[test]
fn latin_1_keeps_its_cells_and_warns_of_the_letters_that_it_loses() {
    for sample in SAMPLES {
        let latin_1: Vec<u8> = sample.chars().map(|letter| letter as u8).collect();
        let loaded = load(latin_1);
        assert_eq!(loaded.document.board.pattern(), &glider(0, 0), "{sample}");
        assert_eq!(loaded.document.comments[0], "d\u{fffd}j\u{fffd} vu");
        assert_warns(&loaded, "a letter here was lost");
    }
}

#[test]
fn a_pattern_is_found_in_a_post_a_fence_or_quoted_mail() {
    for sample in SAMPLES {
        assert_is_sample(format!(
            "Look, it moves!\nCode: Select all\n{sample}\nNice, no?\n"
        ));
        assert_is_sample(format!("Try this:\n```text\n{sample}```\n1. Copy it\n"));
        assert_is_sample(format!("Try this: [code]{}[/code]\nBye", sample.trim_end()));
        assert_is_sample(format!(
            "Ann wrote:\n> > {}",
            sample.replace('\n', "\n> > ")
        ));
    }
    for text in [
        "Code: Select all\nbo$2bo$3o!\nThanks",
        "Try `bo$2bo$3o!`",
        "Here:\n~~~\n.X.\n..X\nXXX\n~~~\nThanks",
        "See x=3,y=3,rule=Life bo$2bo$3o!",
    ] {
        assert_eq!(cells(text), glider(0, 0), "{text}");
    }
}

#[test]
fn prose_never_becomes_cells() {
    for text in [
        "",
        " \n",
        "hello world",
        "HELLO!",
        "sorry",
        "It costs $5 or US$7!",
        "42",
        "---",
        "!!! wow",
        "#C only this",
        "so x = 3, y = 4",
        "Dear Bob,\nboo!",
        "x = 3, y = 4",
    ] {
        assert_refused(text, "no pattern");
    }
    assert_refused("x = 3, y = 3\nbo$2bo$3o\nNice one", "line 3");
    assert_refused("x = 3, y = 3\nbo$2bo$3o\nsorry to you", "line 3");
    assert_refused("x = 3, y\nbo$2bo$3o!", "line 1: expected a header");
    assert_refused("bo$2b?o$\n3o$3o!", "line 1");
}

#[test]
fn a_header_is_read_in_any_case_and_spacing() {
    for header in [
        "X = 3, Y = 3, RULE = b36/s23\n",
        "x=0,y=0,rule=B36/S23,\n",
        "x = 3, y = 3, Rule = B36 / S23\n",
        "x = 999999999999, y = 3, rule = High Life ",
        "x\u{a0}=\u{a0}3 y = 3 rule = B36/S23, h = 0\n",
        "x = 3, y = 3, rule = B36/S23 (HighLife)\n",
        "#Life is good\n#P 5 5\n#r 23/36\nx = 3, y = 3\n",
    ] {
        let board = load(format!("{header}bo$2bo$3o!")).document.board;
        assert_eq!(board.pattern(), &glider(0, 0), "{header}");
        assert_eq!(board.rule(), &rule("HighLife"), "{header}");
    }
}

#[test]
fn tokens_are_joined_across_lines() {
    assert_eq!(
        cells("x = 12, y = 1\n1\n2\no!"),
        drawn(0, 0, "111111111111")
    );
    assert_eq!(cells("1\n2o!"), drawn(0, 0, "111111111111"));
    assert_eq!(
        board_of("x = 1, y = 1, rule = /2/30\np\nA!").state(Point::default()),
        25
    );
    assert_eq!(cells("x = 2, y = 1, rule = /2/3\nx\nB!"), drawn(0, 0, "12"));
}

#[test]
fn each_guess_comes_with_a_warning() {
    for (text, warning) in [
        ("x = 3, y = 3\nbo$2bo$3o", "line 2: there is no closing"),
        ("x = 3, y = 3\nbo$2bo$3 o!", "blank after a count"),
        ("x = 3, y = 3\nbo$2bo$3o2!", "count before “!”"),
        ("x = 3, y = 3\n0bo$2bo$03o!", "count of 0"),
        ("x = 3, y = 3\nBO$2BO$3O!", "capitals"),
        ("x = 3, y = 3\nb*$2bz$3x!", "other than “o”"),
        ("x = 3, y = 3, rule =\nbo$2bo$3o!", "taken to be Life"),
        (".A$2.A$3A! A glider", "no header"),
        ("bo\n$2bo$3o", "no header"),
        (
            "#C First\n#CXRLE Pos=5,5\nx = 3, y = 3\nbo$2bo$3o!",
            "#CXRLE",
        ),
        (
            "x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!",
            "only the first",
        ),
    ] {
        let loaded = load(text);
        assert_eq!(loaded.document.board.pattern(), &glider(0, 0), "{text}");
        assert_warns(&loaded, warning);
    }
}

#[test]
fn capitals_are_folded_only_in_a_two_state_pattern() {
    assert_eq!(
        cells("x = 2, y = 1, rule = LifeHistory\nBA!"),
        drawn(0, 0, "21")
    );
    assert_refused("x = 3, y = 1\n.AB!", "state 2");
    assert_refused("x = 3, y = 1\nB.A!", "more states");
    assert!(read(b"x = 1, y = 1, rule = LifeHistory\nB!", Some(&rule("Life"))).is_err());
}

#[test]
fn control_codes_reach_neither_notes_nor_messages() {
    let document = load("#N a\x1b[2Jb\u{9b}\u{202e}\n#C c\x07d\nx = 1, y = 1\no!").document;
    assert_eq!(document.name.as_deref(), Some("a[2Jb"));
    assert_eq!(&document.comments[0][..], "cd");
    for text in [
        "x = 1, y = 1\n\x1b[2J!",
        "x = 1, y = 1, rule = \x1b[2J\no!",
        "[M2]\n4 \x1b[2J",
    ] {
        let message = read(text.as_bytes(), None).unwrap_err().to_string();
        assert!(!message.contains(char::is_control), "{message:?}");
    }
}

#[test]
fn a_control_code_hides_no_blank_at_either_end_of_a_note() {
    let document = load("#N \x19\n#O \x01 me \x01\n#C said \x1c\nx = 1, y = 1\no!").document;
    assert_eq!(document.name, None);
    assert_eq!(document.author.as_deref(), Some("me"));
    assert_eq!(document.comments, ["said"]);
}

#[test]
fn a_repeated_header_is_read_and_the_later_rule_wins() {
    let header = "x = 3, y = 3, rule = B36/S23\n";
    let twice = load(format!("{header}#C Glider\n{header}bo$2bo$3o!"));
    assert_eq!(twice.document.board.pattern(), &glider(0, 0));
    assert_eq!(twice.document.board.rule(), &rule("HighLife"));
    assert!(twice.warnings.is_empty());

    let differing = load(format!("{header}x = 2, y = 1, rule = /2/3\nAB!"));
    assert_eq!(differing.document.board.pattern(), &drawn(0, 0, "12"));
    assert_warns(&differing, "line 2: a second header");
    assert_refused(format!("{header}bo$\n{header}3o!"), "line 3");
}

#[test]
fn an_rle_that_lost_its_line_breaks_keeps_its_cells_rule_and_comments() {
    let whole = "#CXRLE Pos=5,6 Gen=7\n#N Glider\n#C Not xs6_696; see /a?b=1&c=2&d=3&e=4&f=5&g=6 #2\n\
                 x = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!";
    for lost in 1..=5 {
        let loaded = load(whole.replacen('\n', " ", lost));
        assert_eq!(loaded.document.board, board_of(whole), "{lost}");
        assert!(loaded.warnings.is_empty(), "{:?}", loaded.warnings);
    }
    assert_eq!(
        load(whole.replace('\n', " ")).document,
        load(whole).document
    );
    assert_eq!(cells("#C xs4_33 x = 3, y = 1 3o!"), drawn(0, 0, "111"));

    let quoting = "#C From x = 2, y = 2, rule = B3/S23 2o$2o!\n";
    assert_eq!(cells(format!("{quoting}bo$2bo$3o!")), glider(0, 0));
    assert_eq!(cells("# Not xs4_33\n0,1,0\n0,0,1\n1,1,1"), glider(0, 0));
    for sample in &SAMPLES[2..] {
        assert_refused(sample.replace('\n', " "), "lost its line breaks");
    }
}

#[test]
fn a_second_pattern_is_never_passed_over_in_silence() {
    let others = ["bo$2bo$3o!\n", ".O.\n..O\nOOO\n", "0,1,0\n0,0,1\n1,1,1\n"];
    for first in SAMPLES.iter().chain(&others) {
        for second in SAMPLES.iter().chain(&others) {
            let mut texts = vec![
                format!("One:\n```\n{first}```\nTwo:\n```\n{second}```\n"),
                format!("[code]{first}[/code]\nand\n[code]{second}[/code]"),
            ];
            // Life 1.05 takes a bare picture for more of its own rows.
            if !second.starts_with('.') {
                texts.push(format!("{first}\n{second}"));
            }
            for text in texts {
                // A refusal loses nothing either.
                let warnings = match read(text.as_bytes(), None) {
                    Ok(loaded) => loaded.warnings.concat(),
                    Err(_) => continue,
                };
                let says_so = [
                    "another pattern",
                    "only the first",
                    "left out",
                    "empty line",
                    "not part of",
                ];
                assert!(
                    says_so.iter().any(|words| warnings.contains(words)),
                    "{text}"
                );
            }
        }
    }
    for sample in SAMPLES {
        let post = load(format!(
            "It is xq4_153:\n```\n{sample}```\nIt has 5 cells, no?"
        ));
        assert!(post.warnings.is_empty(), "{:?}", post.warnings);
    }
}

#[test]
fn of_several_grids_of_one_size_the_first_is_read() {
    let generations = "0 1 0\n0 0 1\n1 1 1\n\n0 0 0\n1 0 1\n0 1 1\n";
    for separator in [" ", "", ","] {
        let loaded = load(generations.replace(' ', separator));
        assert_eq!(loaded.document.board.pattern(), &glider(0, 0));
        assert_warns(&loaded, "line 4: there are several grids");
    }
    let unlike = load("OO.\nOO.\n\nOOO");
    assert_eq!(unlike.document.board.pattern(), &drawn(0, 0, "11/11/0/111"));
    assert_warns(&unlike, "line 3: an empty line was read as a row");
    let trimmed = load(".OO\nOOO\n\n.OO\nOOO");
    assert_eq!(trimmed.document.board.pattern().count(), 10);
    assert!(trimmed.warnings.is_empty());
}

#[test]
fn gollys_other_files_are_refused_by_name() {
    let rle = "x = 3, y = 3\nbo$2bo$3o!\n";
    let lua = format!("-- A ship\nlocal g = golly()\nlocal ship = [[\n{rle}]]\n");
    let python = "from glife import *\nrule('B36/S23')\nx = 5\npattern('bo$2bo$3o!').display()";
    for (text, cause) in [
        (&*lua, "line 2: this is a Lua or Python script"),
        (&format!("CellRun:\n```\n{lua}```\nEnjoy"), "script"),
        (python, "line 1: this is a Lua or Python script"),
        (
            "import os, golly as g\ncells = [[0, 1, 0], [0, 0, 1]]",
            "script",
        ),
        (
            "# Old\nn_states:2\nneighborhood:vonNeumann\n0,1,0,0,0,1\n1,1,0,0,0,0",
            "line 2: Golly's old .table",
        ),
        (
            "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0",
            "@TREE",
        ),
        (
            "3D version=1 size=30\nx=3 y=3 z=1 rule=3D4,7/5,8\nbo$2bo$3o!",
            ".rle3",
        ),
    ] {
        assert_refused(text, cause);
    }
    for text in [
        format!("#C import golly\n{rle}Made by:\nimport golly"),
        format!("This\n```\nimport golly\n```\nmakes\n```\n{rle}```"),
    ] {
        assert_eq!(cells(text), glider(0, 0));
    }
}
