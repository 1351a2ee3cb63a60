//! The patterns under rule tables and suffixed rules do what their files say.

use super::*;

/// Both clocks of a gate, of periods 12 and 18, come round together in this many generations.
const ROUND: u128 = 36;

/// When in a round an electron is at the right end of each row that reaches furthest, once the
/// circuit has filled.
fn pulses(id: &str) -> Vec<Vec<u128>> {
    let board = find(id).unwrap().document().board;
    let bounds = board.bounds().unwrap();
    let ends = (bounds.y..bounds.bottom()).map(|y| Point::new(bounds.last().x, y));
    let times_at = |end: Point| {
        let is_head = |time: &u128| pattern_after(&board, 2 * ROUND + time).state(end) == 1;
        (0..ROUND).filter(is_head).collect()
    };
    ends.filter(|&end| board.state(end) != 0)
        .map(times_at)
        .collect()
}

/// The generations from each pulse to the next, starting with the longest wait.
fn gaps(id: &str) -> Vec<u128> {
    let times = pulses(id).concat();
    let next_times = times[1..].iter().copied().chain([times[0] + ROUND]);
    let mut gaps: Vec<u128> = next_times
        .zip(&times)
        .map(|(next, time)| next - time)
        .collect();
    gaps.sort_unstable_by(|one, other| other.cmp(one));
    gaps
}

#[test]
fn the_clock_ticks_and_the_diode_lets_electrons_pass_one_way() {
    assert_eq!(gaps("wireworld-clock"), [12, 12, 12]);
    let counts: Vec<usize> = pulses("wireworld-diode").iter().map(Vec::len).collect();
    assert_eq!(counts, [3, 0]);
}

#[test]
fn the_gates_combine_their_clocks() {
    // One clock sends at 0, 12 and 24, and the other at 0 and 18.
    assert_eq!(gaps("wireworld-or"), [12, 12, 6, 6]);
    assert_eq!(gaps("wireworld-xor"), [24, 6, 6]);
    assert_eq!(gaps("wireworld-and"), [36]);
}

#[test]
fn the_ant_ends_on_a_road() {
    let ant = find("langtons-ant").unwrap().document().board;
    let width_at = |generation| pattern_after(&ant, generation).bounds().unwrap().width;
    // Each stretch of the road takes 104 steps, and is two cells long.
    assert_eq!(width_at(12_000 + 100 * 104) - width_at(12_000), 200);
}

#[test]
fn gliders_keep_their_colours_and_the_wall_outlasts_one() {
    let gliders = find("coloured-gliders").unwrap().document().board;
    for state in [1, 9, 11, 13] {
        let moved = gliders
            .pattern()
            .in_state(state)
            .translated(Point::new(10, 10));
        assert_eq!(moved.count(), 5);
        assert_eq!(pattern_after(&gliders, 40).in_state(state), moved);
    }
    let walled = find("glider-and-wall").unwrap().document().board;
    let wall = walled.pattern().in_state(3).painted(3);
    assert_eq!(pattern_after(&walled, 100), wall);
}

#[test]
fn von_neumanns_builder_adds_an_arrow_for_each_signal() {
    let builder = crate::library::find("von-neumann-builder")
        .unwrap()
        .document()
        .board;
    let [sooner, later] =
        [100, 160].map(|generations| builder.advanced(generations).unwrap().pattern().count());
    // The loop takes five generations, and each signal has one more cell to go.
    assert_eq!(later - sooner, 10);
}
