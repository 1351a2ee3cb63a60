use std::fs;

use super::*;
use crate::board::Soup;
use crate::geometry::{Point, Turn};
use crate::picture::View;
use crate::testing::{picture, rule, soup};

fn editor_with(board: Board) -> Editor {
    let mut editor = Editor::default();
    editor.open(board.into(), false);
    editor
}

/// Goes to a generation as the window does: from the nearest known board.
fn go_to(editor: &mut Editor, generation: u128) -> Board {
    let from = editor.nearest_before(generation);
    editor.end_gesture();
    editor.travel_to(from.advanced(generation - from.generation()).unwrap());
    editor.board().clone()
}

fn draw_block(editor: &mut Editor, at: i128) -> Board {
    editor.end_gesture();
    editor.paint(Rect::new(at, at, 2, 2).points(), 1).unwrap();
    editor.board().clone()
}

#[test]
fn scrubbing_shows_each_generation_after_its_last_edit() {
    let start = soup(20, 20, 1, "Life");
    let mut editor = editor_with(start.clone());
    go_to(&mut editor, 10);
    draw_block(&mut editor, 100);
    let edited = draw_block(&mut editor, 200);
    go_to(&mut editor, 50);
    assert_eq!(go_to(&mut editor, 9), start.advanced(9).unwrap());
    assert_eq!(editor.next_edit(), Some(10));
    assert_eq!(go_to(&mut editor, 30), edited.advanced(20).unwrap());
    assert_eq!(go_to(&mut editor, 10), edited);
    assert_eq!(editor.span(), 0..=50);
}

#[test]
fn editing_the_past_drops_the_future_and_undo_brings_it_back() {
    let mut editor = editor_with(soup(20, 20, 2, "Life"));
    go_to(&mut editor, 10);
    draw_block(&mut editor, 100);
    let old_future = go_to(&mut editor, 40);
    go_to(&mut editor, 5);
    let new_past = draw_block(&mut editor, 200);
    assert_eq!(editor.span(), 0..=5);
    assert_eq!(go_to(&mut editor, 40), new_past.advanced(35).unwrap());
    editor.undo();
    editor.undo();
    assert_eq!(editor.span(), 0..=40);
    assert_eq!(go_to(&mut editor, 40), old_future);
}

#[test]
fn a_turn_and_its_opposite_leave_the_selection_where_it_was() {
    let board = picture("OOOOO\nO....", "Life");
    let mut editor = editor_with(board.clone());
    editor.select(board.bounds());
    for turns in [
        &[Turn::Clockwise, Turn::Anticlockwise][..],
        &[Turn::Clockwise; 4],
        &[Turn::FlipX; 2],
    ] {
        turns
            .iter()
            .for_each(|&turn| editor.turn_selection(turn).unwrap());
        assert_eq!(
            (editor.board(), editor.selection()),
            (&board, board.bounds())
        );
    }
}

#[test]
fn a_move_is_one_undo_step_and_can_be_cancelled() {
    let board = picture("OOO", "Life");
    let mut editor = editor_with(board.clone());
    editor.select(board.bounds());
    editor.lift(Point::new(1, 0)).unwrap();
    editor.cancel_gesture(Gesture::Move);
    assert_eq!((editor.board(), editor.can_redo()), (&board, false));
    let floating = editor.lift(Point::new(1, 0)).unwrap();
    editor.place(&floating, Point::new(11, 5)).unwrap();
    assert_eq!(
        [editor.board().bounds(), editor.selection()],
        [Some(Rect::new(10, 5, 3, 1)); 2]
    );
    editor.undo();
    assert_eq!(editor.board(), &board);
}

#[test]
fn a_grid_that_is_too_small_is_refused_and_one_that_is_elsewhere_takes_the_pattern_in() {
    let board = picture("OOOOO", "Life");
    let mut editor = editor_with(board.clone());
    assert!(matches!(
        editor.set_rule(rule("Life:T4,4")),
        Err(BoardError::OutsideGrid { .. })
    ));
    assert_eq!(editor.board(), &board);
    editor.set_rule(rule("Life:T5,5")).unwrap();
    assert_eq!(editor.board().bounds(), Some(Rect::new(-2, 0, 5, 1)));
}

#[test]
fn only_live_cells_carry_over_from_a_history_rule() {
    let cells = (1..=6).map(|state| (Point::new(state.into(), 0), state));
    let mut editor = editor_with(Board::from_cells(cells, rule("LifeHistory")).unwrap());
    editor.set_rule(Rule::default()).unwrap();
    assert_eq!(editor.board(), &picture(".O.O.O", "Life"));
}

#[test]
fn a_line_has_no_gaps() {
    for to in Rect::centered(21, 21).points() {
        let points: Vec<Point> = line(Point::new(1, -2), to).collect();
        assert_eq!(
            (points[0], points[points.len() - 1]),
            (Point::new(1, -2), to)
        );
        assert!(
            points
                .windows(2)
                .all(|pair| Rect::centered(3, 3).contains(pair[1] - pair[0]))
        );
    }
}

#[test]
fn browsing_soups_never_pushes_out_an_edited_board() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage(folder.path().to_owned());
    let work = Document {
        name: Some("Mine".to_owned()),
        ..soup(30, 30, 1, "LifeHistory:T40,40").into()
    };
    storage
        .autosave(
            BoardId::default(),
            &Header {
                edited: true,
                ..Header::default()
            },
            &work,
        )
        .unwrap();
    for saved_at in 1..30 {
        storage
            .autosave(
                BoardId::default(),
                &Header {
                    saved_at,
                    ..Header::default()
                },
                &Document::default(),
            )
            .unwrap();
    }
    let (autosaves, _) = storage.autosaves();
    assert_eq!((autosaves.len(), autosaves[0].header.saved_at), (11, 29));
    assert_eq!(autosaves[10].read().unwrap().1, work);
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_whole() {
    for content in [
        "{\"version\": 1, \"conte",
        "{\"version\": 99, \"content\": {}}",
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.json"), content).unwrap();
        let notice = Storage(folder.path().to_owned())
            .read_settings::<Soup>()
            .unwrap_err();
        let kept = fs::read_dir(folder.path())
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        assert!(
            notice.contains(kept.to_str().unwrap()) && notice.ends_with(".damaged"),
            "{notice}"
        );
        assert_eq!(fs::read_to_string(kept).unwrap(), content);
    }
}

/// Every later release must pass this test unchanged.
#[test]
fn an_autosave_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("boards")).unwrap();
    let header = r#"{"version":1,"content":{"saved_at":5,"summary":"s","edited":true,"view":{"center":{"x":1267650600228229401496703205376,"y":-3},"fraction":[0.5,0.25],"zoom":2.0},"file":["a.rle",4]}}"#;
    fs::write(
        folder.path().join("boards/0.petri"),
        format!("{header}\n[M2]\n#R B36/S23\n#G 7\n***$\n4 0 0 0 1\n"),
    )
    .unwrap();
    let (header, document) = Storage(folder.path().to_owned()).autosaves().0[0]
        .read()
        .unwrap();
    let view = View {
        center: Point::new(1 << 100, -3),
        fraction: [0.5, 0.25],
        zoom: 2.0,
    };
    assert_eq!(
        header,
        Header {
            saved_at: 5,
            summary: "s".to_owned(),
            edited: true,
            view,
            file: Some(("a.rle".to_owned(), 4))
        }
    );
    assert_eq!(
        document.board,
        Board::new(
            picture("\nOOO", "Life").pattern().clone(),
            rule("HighLife"),
            7
        )
        .unwrap()
    );
}
