//! `petri parent` and `petri solve`.

use petri_life::{Board, Document};
use serde_json::json;

use super::*;

fn board_in(report: &serde_json::Value) -> Board {
    Document::parse(report["rle"].as_str().unwrap())
        .unwrap()
        .0
        .board
}

#[test]
fn the_smallest_parent_is_saved_and_runs_to_the_pattern() {
    let folder = Folder::new();
    let report = folder
        .petri("parent --pattern beehive --smallest -o out.rle --json")
        .json();
    assert_eq!(report["result"], "found");
    assert_eq!(report["rle"], folder.read("out.rle"));
    let parent = board_in(&report);
    assert_eq!(parent.cells().count(), 6);
    let beehive = Document::built_in("beehive").unwrap().board;
    assert_eq!(parent.advanced(1).unwrap().with_generation(0), beehive);
}

#[test]
fn a_garden_of_eden_is_told_from_a_box_that_is_too_small() {
    let garden = petri("parent --pattern garden-of-eden --json").json();
    assert_eq!(garden, json!({"result": "orphan", "rle": null}));
    let cramped = petri_reading("o!", "parent - --margin 0").success();
    assert_eq!(cramped, "There is none in this box.\n");
}

#[test]
fn a_picture_is_completed_and_a_ship_may_move_up_and_left() {
    let folder = Folder::new().with("part.cells", "\u{feff}!Three cells\r\nOO?\r\nO??\r\n");
    let block = board_in(&folder.petri("solve part.cells --smallest --json").json());
    assert_eq!(block.cells().count(), 4);
    let ship = board_in(&petri("solve --size 4x4 --period 4 --move -1,-1 --json").json());
    assert_eq!(
        ship.advanced(4).unwrap().bounds().unwrap().x,
        ship.bounds().unwrap().x - 1
    );
}

#[test]
fn a_timeout_and_each_refusal_say_why() {
    let folder = Folder::new().with("bad.cells", "??\n?x\n");
    for (arguments, status, message) in [
        (
            "solve --size 30x30 --period 19 --timeout 0.1",
            1,
            "the time ran out",
        ),
        (
            "solve --size 60x60 --period 9 --memory 16MiB",
            1,
            "memory budget",
        ),
        ("solve bad.cells", 1, "bad.cells: line 2"),
        ("solve --size 1000x1000", 1, "too large"),
        ("solve --size 5x5 --rule /2/3", 1, "more than two states"),
        ("solve --size 5x5 --symmetry D3", 2, "half-turn"),
        ("solve --size 5x5 --timeout=-1", 2, "seconds"),
    ] {
        folder.petri(arguments).assert_fails(status, message);
    }
}
