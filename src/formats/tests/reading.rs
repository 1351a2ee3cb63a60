//! Each format in its tidy form.

use super::*;
use crate::formats::read_pasted;

#[test]
fn extended_rle_gives_position_generation_rule_and_notes() {
    let loaded = load(
        "#CXRLE Pos=-5,7 Gen=100\n#N Glider\n#O Guy\n#C one\n#c  two\nx = 3, y = 3, rule = 23/36\nbo$2bo$\n#C three\n3o! four",
    );
    let Document {
        board,
        name,
        author,
        comments,
    } = &loaded.document;
    assert_eq!(board.pattern(), &glider(-5, 7));
    assert_eq!(board.generation(), 100);
    assert_eq!(board.rule(), &rule("B36/S23"));
    assert_eq!(name.as_deref(), Some("Glider"));
    assert_eq!(author.as_deref(), Some("Guy"));
    assert_eq!(comments, &["one", " two", "three", "four"]);
    assert!(loaded.states_rule && loaded.warnings.is_empty());
    assert!(!load("x = 1, y = 1\no!").states_rule);
}

#[test]
fn multi_state_rle_reaches_state_255() {
    let board = board_of("x = 0, y = 0, rule = /2/256\n.AX2pAyO!");
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|x| board.state(Point::new(x, 0))),
        [0, 1, 24, 25, 25, 255]
    );
    assert_refused(
        "x = 3, y = 1, rule = /2/3\nAB\nG!",
        "line 3: a cell has state 7",
    );
    assert_refused(
        "x = 3, y = 1, rule = /2/256\nyP!",
        "line 2: a cell has state 256",
    );
}

#[test]
fn rle_is_placed_on_a_bounded_grid_as_golly_places_it() {
    for (header, expected) in [
        ("x = 5, y = 3, rule = B3/S23:T10,8", glider(-2, -1)),
        ("x = 0, y = 0, rule = B3/S23:T10,8", glider(-5, -4)),
        ("x = 11, y = 3, rule = B3/S23:T10,8", glider(-5, -4)),
        ("x = 30, y = 3, rule = B3/S23:T0,8", glider(-15, -1)),
    ] {
        assert_eq!(cells(format!("{header}\nbo$2bo$3o!")), expected, "{header}");
    }
    assert_eq!(
        cells("#CXRLE Pos=1,0\nx = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!"),
        glider(1, 0)
    );
}

#[test]
fn a_replacement_rule_rescues_a_file_and_centres_it_on_its_grid() {
    let text = "x = 0, y = 0, rule = NoSuchTable\nbo$2bo$3o!";
    assert_refused(text, "line 1: cannot use the rule “NoSuchTable”");
    let loaded = load_as(text, "B3/S23:T10,8");
    assert_eq!(loaded.document.board.pattern(), &glider(-1, -1));
    assert!(loaded.states_rule);
    assert_eq!(
        load_as("#CXRLE Pos=2,1\nbo$2bo$3o!", "B3/S23:T10,8")
            .document
            .board
            .pattern(),
        &glider(2, 1)
    );
}

#[test]
fn cells_that_do_not_fit_the_grid_are_counted_in_a_warning() {
    let loaded = load("x = 5, y = 1, rule = B3/S23:P3,3\n5o!");
    assert_eq!(loaded.document.board.pattern(), &drawn(-1, -1, "111"));
    assert_warns(&loaded, "left out 2 cells");
}

#[test]
fn plaintext_keeps_its_notes_and_its_empty_rows() {
    let loaded = load("!Name: Two rows\n!Author: Nobody\n!Remark\nOO\n\n!Between\n.o*\n");
    let Document {
        board,
        name,
        author,
        comments,
    } = &loaded.document;
    assert_eq!(board.pattern(), &drawn(0, 0, "11//011"));
    assert_eq!(name.as_deref(), Some("Two rows"));
    assert_eq!(author.as_deref(), Some("Nobody"));
    assert_eq!(comments, &["Remark", "Between"]);
    assert_eq!(cells("!Counts\n10.2O\nO"), drawn(0, 0, "000000000011/1"));
    assert_refused("!Glider\n.O\n..Q\nOOO", "line 3");
    assert_refused("!Glider\n.O\n..O\nOOQ", "line 4");
}

#[test]
fn pictures_are_read_with_any_marks_spaced_or_not() {
    for text in [
        "-X-\n--X\nXXX",
        "- X -\n- - X\nX X X",
        "010\n001\n111",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        "\n #\n  #\n###",
        "_x\n__x\nxxx",
    ] {
        assert_eq!(cells(text), glider(0, 0), "{text}");
    }
    assert_eq!(cells("X X\nX X"), drawn(0, 0, "11/11"));
    assert_eq!(cells(" X\nX X\n X"), drawn(0, 0, "01/101/01"));
    assert_warns(&load("XO\nOX"), "different marks");
}

#[test]
fn life_105_places_blocks_and_life_106_places_cells() {
    let loaded = load("#Life 1.05\n#D Remark\n#R 23/36\n#P -1 -1\n.*\n\n..*\n***\n#P 3 0\n*\n.\n*");
    assert_eq!(
        loaded.document.board.pattern(),
        &drawn(-1, -1, "01/00101/111/00001")
    );
    assert_eq!(loaded.document.board.rule(), &rule("HighLife"));
    assert_eq!(loaded.document.comments, ["Remark"]);
    assert_eq!(
        cells("#life 1.06\n10 -20\n  +11\t-20\n12,−20\n10 -20"),
        drawn(10, -20, "111")
    );
    assert_warns(&load("3 4\n-3 4"), "no #Life line");
    assert_refused("#Life 1.06\n1 2\n3.5 4", "line 3");
}

#[test]
fn a_macrocells_origin_is_off_by_one_in_both_dialects() {
    assert_eq!(cells("[M2]\n*$\n4 0 0 0 1"), drawn(0, 1, "1"));
    assert_eq!(cells("[M2]\n.*$..*$***$"), glider(-4, -3));
    assert_eq!(
        cells("[M2]\n#R /2/4\n1 1 2 0 3\n2 1 0 0 1"),
        drawn(-2, -1, "12/03/0012/0003")
    );
    assert_eq!(cells("[M2]\n1 1 0 0 1"), drawn(-1, 0, "1/01"));
    assert!(cells("[M2]\n#G 5").is_empty());
}

#[test]
fn a_damaged_macrocell_is_reported() {
    assert_refused("[M2]\n*$\n4 0 0 0 7", "line 3: node 7 is used before");
    assert_refused("[M2]\n*$\n5 0 0 0 1", "line 3: node 1 has level 3");
    assert_refused("[M2]\n*$\n4 0 0 1", "line 3: expected");
    assert_refused("[M2]\n........*$", "line 2: expected");
    assert_refused("[M2]\n1 0 0 0 2", "line 2: a cell has state 2");
    assert_warns(&load("[M2]\n*$\n4 0 0 0 1\n**$"), "cut short");
}

#[test]
fn equal_leaves_of_a_macrocell_become_one_node() {
    let pattern = cells("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n5 2 0 0 0\n6 3 0 0 4");
    let quarters = pattern.planes()[0].children();
    assert_eq!(quarters[0].address(), quarters[3].address());
    assert_eq!(quarters[0].count(), 1);
}

#[test]
fn mcell_centres_its_cells_on_its_board() {
    let board = board_of(
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 10x8\n#WRAP 1\n#L .A$2.\n#L B$3C",
    );
    assert_eq!(board.pattern(), &drawn(-1, -1, "01/002/333"));
    assert_eq!(board.rule(), &rule("345/2/4:T10,8"));
    assert_eq!(
        board_of("#MCell\n#RULE /2/30\n#L aA").state(Point::default()),
        25
    );
    assert_warns(&load("#MCell\n#RULE 23/3\n#L B"), "state 1");
    assert_refused("#MCell\n#GAME Margolus\n#L A", "Margolus");
}

#[test]
fn apgcodes_are_read_with_their_gaps_and_strips() {
    assert_eq!(cells("xq4_153"), drawn(0, 0, "111/001/01"));
    assert_eq!(
        cells("xp2_1w1x1y01z01"),
        drawn(0, 0, "1001000100001/////01")
    );
    assert_warns(&load("xs6_69"), "cut short");
    assert_refused(
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        "holds no cells",
    );
}

#[test]
fn gzip_is_undone_around_any_format_and_must_be_whole() {
    let packed = gzipped(b"!Glider\n.O\n..O\nOOO\n");
    assert_eq!(cells(&packed), glider(0, 0));
    assert_eq!(
        cells(
            [
                gzipped(b"x = 3, y = 3\nbo$"),
                gzipped(b"2bo$3o!"),
                b"\n".to_vec()
            ]
            .concat()
        ),
        glider(0, 0)
    );
    for length in 2..packed.len() {
        assert_refused(&packed[..length], "cut short");
    }
}

#[test]
fn david_bells_pictures_have_counts_and_an_origin() {
    let loaded = load("! \"ship\" (cells 5)\n2k1h@!\n.O\n..O\nOOO\n");
    assert_eq!(loaded.document.board.pattern(), &glider(-1, -2));
    assert!(loaded.warnings.is_empty());
    assert_eq!(cells("3j10l@!\n.O\n2.O\n3O"), glider(10, 3));
    assert_eq!(
        cells("!\nk@!\n10.*\n.\n2o"),
        drawn(0, -1, "00000000001//11")
    );
    assert_refused("!\n1k@!\nOO\n5k@!\nOO", "line 4");
}

#[test]
fn the_planes_of_an_apgcode_give_numbers_that_stand_for_states() {
    assert_eq!(cells("xq1_3_03/g3b2s"), drawn(0, 0, "12/12"));
    // The numbers 1, 2, 6 and 10.
    let dying = "xp2_1_0111_001_0001";
    assert_eq!(cells(format!("{dying}/g5b2s")), drawn(0, 0, "1432"));
    assert_eq!(
        load_as(dying, "/2/9").document.board.pattern(),
        &drawn(0, 0, "1876")
    );
    assert_refused(format!("{dying}/g4b2s"), "states that /2/4 lacks");
    assert_refused(dying, "name its rule");
    // The number 1014.
    assert_eq!(cells("xp2__1_1__1_1_1_1_1_1/g256b2s"), drawn(0, 0, "2"));
    // The numbers 1, 2, 3, 4, 5 and 9.
    let history = "xp2_101011_011_x11_y11/b3s23history";
    assert_eq!(cells(history), drawn(0, 0, "121453"));
    assert_eq!(
        cells("xp32_ss2gzw11_wsfm76cg_x86668_wke2024_ws6i1_x1/g11b3s23"),
        cells("x = 9, y = 6, rule = 23/3/11\n3.B.F$2.ADCIG$2A2D3IH$2AFG3.I$2ADAF3.J$2.2A!")
    );
}

#[test]
fn an_address_is_one_apgcode_and_a_list_is_several() {
    for address in [
        "https://example.org/object/xs4_33/b36s23",
        "<https://example.org/object/xs4_33/b36s23/>",
        "example.org/object/xs4_33/b36s23?page=2#comments",
        "https://example.org/object?apgcode=xs4_33&rule=b36s23",
    ] {
        let loaded = load(address);
        assert_eq!(loaded.document.board.rule(), &rule("HighLife"), "{address}");
        assert!(loaded.warnings.is_empty(), "{address}");
    }
    for list in [
        "xs4_33\nxp2_7",
        "xs4_33,xp2_7",
        "code,count\nxs4_33,1\n\nxp2_7,1",
    ] {
        let loaded = load(list);
        assert_eq!(loaded.document.board.pattern(), &drawn(0, 0, "11/11"));
        assert_warns(&loaded, "only the first");
    }
}

#[test]
fn pasted_text_that_names_no_rule_takes_the_boards() {
    let bare = read_pasted("3.AB$C!", &rule("345/2/4:T2,2")).unwrap();
    assert_eq!(bare.document.board.pattern(), &drawn(0, 0, "00012/3"));
    assert_eq!(bare.document.board.rule(), &rule("345/2/4"));
    assert!(!bare.states_rule && bare.warnings.is_empty());

    let named = read_pasted("x = 1, y = 1, rule = Life\no!", &rule("Seeds")).unwrap();
    assert_eq!(named.document.board.rule(), &rule("Life"));
    assert!(named.states_rule);
}
