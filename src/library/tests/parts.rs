//! Each part does to its signals what its file says, and is then as it was.

use super::{assert_behavior, entries_in, pattern_after};
use crate::board::{Board, Pattern, counted};
use crate::geometry::{Point, Turn};
use crate::library::{Category, find};

/// Long enough for every reaction to end, and a multiple of every part's period.
const SPAN: u128 = 600;

/// Something that travels through a circuit.
struct Signal {
    name: &'static str,
    cells: Pattern,
}

fn life(pattern: &Pattern) -> Board {
    Board::default().with_pattern(pattern.clone()).unwrap()
}

fn after(pattern: &Pattern, generations: u128) -> Pattern {
    pattern_after(&life(pattern), generations)
}

/// The signals in a pattern, and what is left without them.
fn split(pattern: &Pattern) -> (Vec<Signal>, Pattern) {
    let mut signals = Vec::new();
    let mut rest = pattern.clone();
    for (name, phases) in [("glider", 2), ("MWSS", 2), ("Herschel", 1)] {
        for phase in 0..phases {
            let shape = pattern_after(&find(name).unwrap().document().board, phase);
            for turn in Turn::ALL {
                while let Some(cells) = isolated_copy(&rest, &shape.turned(turn)) {
                    rest = rest.without(&cells);
                    signals.push(Signal { name, cells });
                }
            }
        }
    }
    (signals, rest)
}

fn isolated_copy(pattern: &Pattern, shape: &Pattern) -> Option<Pattern> {
    let points: Vec<Point> = shape.cells_by_block().map(|(point, _)| point).collect();
    pattern
        .cells_by_block()
        .map(|(point, _)| point - points[0])
        .filter(|&offset| points.iter().all(|&at| pattern.state(at + offset) == 1))
        .map(|offset| shape.translated(offset))
        .find(|copy| pattern.cropped(copy.bounds().unwrap().grown(1)) == *copy)
}

/// Such as "2 gliders".
fn tally(signals: &[Signal]) -> String {
    let Some(first) = signals.first() else {
        return "nothing".to_owned();
    };
    assert!(signals.iter().all(|signal| signal.name == first.name));
    counted(signals.len(), first.name)
}

/// How far a glider goes in four generations.
fn heading(glider: &Pattern) -> Point {
    after(glider, 4).bounds().unwrap().corner() - glider.bounds().unwrap().corner()
}

/// What comes out by generation [`SPAN`], if the part is then whole. `start` is at generation `now`.
fn outputs(start: &Pattern, now: u128, part: &Pattern) -> Option<Vec<Signal>> {
    let (signals, rest) = split(&after(start, SPAN - now));
    (rest == *part).then_some(signals)
}

/// Says what a reflector does, if `repeat_time` is the least gap at which it turns two gliders.
fn reflection(part: &Pattern, glider: &Pattern, repeat_time: u128) -> String {
    let incoming = heading(glider);
    let [output] = &outputs(&part.overlaid(glider), 0, part).unwrap()[..] else {
        panic!("one glider should come out");
    };
    let outgoing = heading(&output.cells);
    let degrees = match incoming.x * outgoing.x + incoming.y * outgoing.y {
        0 => 90,
        -2 => 180,
        _ => 0,
    };

    // 120 generations earlier, it was clear of the reaction, and the part in the same phase.
    let distant = glider.translated(Point::new(-30 * incoming.x, -30 * incoming.y));
    let turns_both = |gap: u128| {
        let both = after(&part.overlaid(&distant), gap).overlaid(&distant);
        outputs(&both, gap, part).is_some_and(|signals| signals.len() == 2)
    };
    let period = (1..=30).find(|&period| after(part, period) == *part);
    assert!(turns_both(repeat_time));
    assert!(!turns_both(repeat_time - period.unwrap()));
    format!("turns {degrees}°, repeat time {repeat_time}")
}

/// Takes a Herschel away at generation `time`, as the next conduit would.
fn conduction(start: &Pattern, inputs: &[Signal], part: &Pattern, time: u128) -> String {
    let then = after(start, time);
    let (mut herschels, _) = split(&then);
    herschels.retain(|signal| signal.name == "Herschel");
    assert!(outputs(&then.without(&herschels[0].cells), time, part).is_some());
    format!("{} to {} in {time}", tally(inputs), tally(&herschels))
}

#[test]
fn parts_do_what_they_say_and_are_whole_afterwards() {
    for entry in entries_in(Category::Part) {
        println!("{}", entry.id);
        let start = entry.document().board.pattern().clone();
        let (inputs, part) = split(&start);
        let stated = entry.behavior.unwrap();
        let found = if let Some((_, time)) = stated.split_once("repeat time ") {
            reflection(&part, &inputs[0].cells, time.parse().unwrap())
        } else if let Some((_, time)) = stated.split_once(" in ") {
            conduction(&start, &inputs, &part, time.parse().unwrap())
        } else {
            let outputs = outputs(&start, 0, &part).unwrap();
            format!("{} to {}", tally(&inputs), tally(&outputs))
        };
        assert_behavior(entry, &found);
    }
}
