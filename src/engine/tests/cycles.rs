//! Bounded boards that repeat, far beyond where stepping could reach.

use std::collections::HashMap;

use super::*;

const FAR: u128 = (1 << 100) + 12_345;

/// The cells at `generation`, from stepping naively until they repeat an even time later.
fn by_naive_cycle(start: &Board, generation: u128) -> Pattern {
    let mut history = vec![start.clone()];
    let mut seen = HashMap::new();
    loop {
        let now = history.len() - 1;
        let state = (history[now].pattern().cells(), now % 2);
        if let Some(first) = seen.insert(state, now) {
            let phase = (generation - first as u128) % (now - first) as u128;
            return history[first + phase as usize].pattern().clone();
        }
        history.push(naive_advance(&history[now], 1));
    }
}

fn glider_on(grid: &str) -> Board {
    glider().with_rule(rule(&format!("Life:{grid}"))).unwrap()
}

#[test]
fn a_glider_goes_round_any_surface_for_any_time() {
    for grid in ["T16,16", "T13+2,9", "T60,50", "K20*,14", "C15,11", "S20"] {
        let board = glider_on(grid);
        let later = board.advanced(FAR).unwrap();
        assert_eq!(later.generation(), FAR);
        assert_eq!(*later.pattern(), by_naive_cycle(&board, FAR), "{grid}");
    }
}

#[test]
fn small_soups_of_every_family_jump_to_the_right_phase() {
    // A reversible rule of sixteen states can take billions of generations to repeat.
    let rules = RULES.into_iter().filter(|text| !text.contains("PCA"));
    for (seed, text) in (0..).zip(rules) {
        for grid in ["T4,3", "P4,4", "C3,4"] {
            let board = soup_under(4, 4, seed, on_nearest_grid(text, grid));
            let later = board.advanced(FAR).unwrap();
            assert_eq!(
                *later.pattern(),
                by_naive_cycle(&board, FAR),
                "{text}:{grid}"
            );
        }
    }
}

#[test]
fn equal_cells_an_odd_time_apart_are_no_cycle_if_the_rule_alternates() {
    // These surfaces take one generation a pass, so the search sees every generation.
    for seed in 0..40 {
        for text in ["B03/S23:C4,3", "B013/S2:S3", "B02/S1:C3,3", "B01/S2V:S4"] {
            let board = soup(4, 4, seed, text);
            let later = board.advanced(FAR).unwrap();
            assert_eq!(
                *later.pattern(),
                by_naive_cycle(&board, FAR),
                "{text} {seed}"
            );
        }
    }
}

#[test]
fn the_search_goes_on_across_short_calls() {
    let board = glider_on("T20,15");
    let mut tiles = Tiles::new(PLENTY.into());
    tiles.load(&board).unwrap();
    for generations in [1, 7, 3].into_iter().cycle().take(9000) {
        tiles.advance(generations, &Stop::default()).unwrap();
    }
    // Too little time to find a cycle, unless it is known already.
    let at_once = Stop::default().within(Duration::ZERO);
    tiles.advance(FAR - tiles.generation(), &at_once).unwrap();
    assert_eq!(tiles.generation(), FAR);
    assert_eq!(
        *tiles.board().unwrap().pattern(),
        by_naive_cycle(&board, FAR)
    );

    let other = glider_on("T21,15");
    let later = run(&mut tiles, &other, FAR).unwrap();
    assert_eq!(*later.pattern(), by_naive_cycle(&other, FAR));
}

#[test]
fn a_cycle_is_found_though_the_field_is_rebuilt_on_the_way() {
    // The small budget makes the tiles drop the glider's trail many times in each lap.
    let lap = 4 * 5000;
    let generations = (lap << 80) + 400;
    let board = glider_on("T5000,5000");
    let later = run_on(EngineKind::Tiles, with_memory(200_000), &board, generations).unwrap();
    assert_eq!(later.bounds(), Some(Rect::new(100, 100, 3, 3)));
}

#[test]
fn an_oscillator_is_not_taken_for_the_whole_board() {
    let pentadecathlon = picture("..O....O..\nOO.OOOO.OO\n..O....O..", "Life");
    let far_away = pentadecathlon.pattern().translated(Point::new(500, 0));
    let pattern = glider().pattern().overlaid(&far_away);
    let board = Board::new(pattern, rule("Life:T2003,2003"), 0).unwrap();
    let period = 15 * 4 * 2003;
    let later = board.advanced((period << 70) + 77).unwrap();
    assert_eq!(later.pattern(), naive_advance(&board, 77).pattern());
}
