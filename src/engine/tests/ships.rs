//! Spaceships that leave the tiles, against HashLife, which knows nothing of them.

use super::*;

const GLIDER: &str = ".O.\n..O\nOOO";

/// Some pictures, each with the place of its corner.
fn scene(text: &str, parts: &[(&str, i128, i128)]) -> Board {
    let mut pattern = Pattern::default();
    for &(rows, x, y) in parts {
        let part = picture(rows, text).pattern().translated(Point::new(x, y));
        pattern = pattern.overlaid(&part);
    }
    Board::new(pattern, rule(text), 0).unwrap()
}

/// Compares the two engines after each of these steps.
fn assert_follows_hashlife(board: &Board, steps: &[u128]) {
    let mut tiles = Tiles::new(PLENTY.into());
    let mut hashlife = new_engine(EngineKind::HashLife, PLENTY).unwrap();
    tiles.load(board).unwrap();
    hashlife.load(board).unwrap();
    for &generations in steps {
        tiles.advance(generations, &Stop::default()).unwrap();
        hashlife.advance(generations, &Stop::default()).unwrap();
        assert_eq!(tiles.board(), hashlife.board(), "{}", board.rule());
    }
}

#[test]
fn ships_that_have_left_take_no_time() {
    // Tiles could never step this far.
    let steps = [1200, 3, 5000, (1 << 100) + 1, 2];
    assert_follows_hashlife(&picture(".OO\nOO.\n.O.", "Life"), &steps);
    let flotilla = scene("Life", &[(GLIDER, 0, 0), (GLIDER, 7, 0), (GLIDER, 60, 9)]);
    assert_follows_hashlife(&flotilla, &steps);
    let pair = [(0, 0, 1), (0, 1, 1), (1, 0, 2), (1, 1, 2)];
    let cells = pair.map(|(x, y, state)| (Point::new(x, y), state));
    assert_follows_hashlife(&Board::from_cells(cells, rule("/2/3")).unwrap(), &steps);
}

#[test]
fn ships_that_will_meet_stay_on_the_tiles() {
    let oncoming = "OOO\nO..\n.O.";
    for lane in 0..4 {
        let head_on = scene("Life", &[(GLIDER, 0, 0), (oncoming, 3000 + lane, 3000)]);
        assert_follows_hashlife(&head_on, &[5000, 3001]);
        let block = scene("Life", &[(GLIDER, 0, 0), ("OO\nOO", 2000 + lane, 2000)]);
        assert_follows_hashlife(&block, &[7000, 3001]);
    }
}

#[test]
fn a_ship_that_is_overtaken_comes_back() {
    // The filler grows twice as fast as the glider flies, and engulfs it.
    let filler = crate::library::find("spacefiller")
        .unwrap()
        .document()
        .board;
    let glider = scene("Life", &[(GLIDER, 260, -260)]);
    let pattern = filler.pattern().overlaid(glider.pattern());
    assert_follows_hashlife(&filler.with_pattern(pattern).unwrap(), &[400, 1001]);
}

#[test]
fn soups_send_out_their_ships_exactly() {
    for (seed, text) in (0..).zip(["Life", "Life", "HighLife", "B3/S2-i34q"]) {
        assert_follows_hashlife(&soup(120, 120, seed, text), &[1500, 7, 4000]);
    }
}

#[test]
fn a_ship_goes_right_up_to_the_coordinate_limit() {
    let mut tiles = Tiles::new(PLENTY.into());
    let error = run(&mut tiles, &glider(), u128::MAX).unwrap_err();
    assert_eq!(error, BoardError::CoordinateLimit.into());
    let last = tiles.board().unwrap();
    assert_eq!(last.bounds().map(Rect::bottom), Some(COORDINATE_LIMIT));
    assert_eq!(last.population().to_u128(), Some(5));
}
