//! Every built-in pattern opens, is found by its names, and does what its file says.

mod families;
mod folders;
mod parts;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::*;
use crate::analysis::{Class, Identity, Motion, identify, settle};
use crate::board::{Board, Pattern, grouped};
use crate::geometry::{NEIGHBOR_OFFSETS, Point};
use crate::slices::finish;

fn entries_in(category: Category) -> impl Iterator<Item = &'static Entry> {
    entries()
        .iter()
        .filter(move |entry| entry.category == category)
}

fn pattern_after(board: &Board, generations: u128) -> Pattern {
    board.advanced(generations).unwrap().pattern().clone()
}

fn motion_of(entry: &Entry) -> Motion {
    match finish(identify(&entry.document().board, 200)).unwrap() {
        Identity::Periodic(cycle) if cycle.begins.is_none() => cycle.motion,
        other => panic!("{}: {other}", entry.id),
    }
}

#[track_caller]
fn assert_behavior(entry: &Entry, found: &str) {
    assert_eq!(entry.behavior, Some(found), "{}", entry.id);
}

#[test]
fn every_file_is_listed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/patterns");
    let mut on_disk = BTreeSet::new();
    for folder in fs::read_dir(root).unwrap() {
        for file in fs::read_dir(folder.unwrap().path()).unwrap() {
            on_disk.insert(file.unwrap().file_name().into_string().unwrap());
        }
    }
    let listed = entries().iter().map(|entry| format!("{}.rle", entry.id));
    assert_eq!(on_disk, listed.collect());
}

#[test]
fn every_pattern_opens_centred_with_its_notes() {
    for entry in entries() {
        let warnings = formats::read_alone(entry.text.as_bytes(), None)
            .unwrap()
            .warnings;
        assert!(warnings.is_empty(), "{}: {warnings:?}", entry.id);

        let document = entry.document();
        assert_eq!(document.name.as_deref(), Some(entry.name));
        assert_eq!(document.comments[0], entry.description);
        let Point { x, y } = document.board.bounds().unwrap().center();
        assert!(x.abs().max(y.abs()) <= (!document.board.rule().is_same_everywhere()).into());
        let is_life = entry.category != Category::OtherRule;
        assert_eq!(document.board.rule().is_life(), is_life, "{}", entry.id);
    }
}

#[test]
fn every_name_finds_its_own_pattern() {
    for entry in entries() {
        for name in entry.names() {
            assert_eq!(find(&name.to_uppercase()), Ok(entry));
        }
    }
    let gun = find("gosper_gun").unwrap();
    assert_eq!(gun.name, "Gosper glider gun");
    assert_eq!(gun.discoverer, Some("Bill Gosper"));
    assert_eq!(gun.year, Some(1970));
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    let suggestion = |name: &str| find(name).unwrap_err().suggestion;
    assert_eq!(suggestion("pulser"), Some("pulsar"));
    assert_eq!(suggestion("penta"), Some("pentadecathlon"));
    assert_eq!(suggestion("xyzzy"), None);
    assert_eq!(suggestion(""), None);
}

#[test]
fn a_search_needs_every_word() {
    let found = |query| -> Vec<&str> { search(query).iter().map(|entry| entry.id).collect() };
    assert_eq!(found("C/7 diagonal"), ["lobster"]);
    assert_eq!(found("").len(), entries().len());
}

#[test]
fn a_search_puts_the_best_match_first() {
    for entry in entries() {
        assert_eq!(search(entry.name)[0], entry);
    }
    for (query, best) in [
        ("glider", "glider"),
        ("gun", "gosper-glider-gun"),
        ("eater", "eater-1"),
        ("pul", "pulsar"),
        ("methuselah", "r-pentomino"),
    ] {
        assert_eq!(search(query)[0].id, best, "{query}");
    }
}

#[test]
fn every_pattern_to_start_with_is_in_the_library() {
    assert_eq!(start_here().count(), files::START_HERE.len());
}

#[test]
fn periodic_patterns_have_their_stated_period_and_speed() {
    for entry in entries_in(Category::StillLife) {
        assert_eq!(motion_of(entry).class(), Class::StillLife, "{}", entry.id);
    }
    let moving = entries_in(Category::Oscillator).chain(entries_in(Category::Spaceship));
    let others = entries_in(Category::OtherRule).filter(|entry| entry.behavior.is_some());
    for entry in moving.chain(others) {
        let motion = motion_of(entry).on_lattice(entry.document().board.rule().lattice());
        let found = match motion.speed() {
            Some(speed) => format!("period {}, {speed}", motion.period),
            None => format!("period {}", motion.period),
        };
        assert_behavior(entry, &found);
    }
}

#[test]
fn guns_fire_with_their_stated_period() {
    for entry in entries_in(Category::Gun) {
        let stated = entry.behavior.unwrap().strip_prefix("period ").unwrap();
        let stated: u128 = stated.parse().unwrap();
        let board = entry.document().board;
        let gun = board.bounds().unwrap().grown(8);
        let running = board.advanced(600).unwrap();

        let repeats_after = |&period: &u128| {
            pattern_after(&running, period).cropped(gun) == running.pattern().cropped(gun)
        };
        let mut divisors = (1..=stated).filter(|&period| stated.is_multiple_of(period));
        assert_eq!(divisors.find(repeats_after), Some(stated), "{}", entry.id);
        let has_fired = pattern_after(&running, stated).count() > running.pattern().count();
        assert!(has_fired, "{}", entry.id);
    }
}

#[test]
fn puffers_move_at_their_stated_speed() {
    // A multiple of the period of every puffer's engine.
    const SPAN: u64 = 5760;
    let mut candidates = Vec::new();
    for generations_per_cell in [2, 12] {
        let cells = i128::from(SPAN / generations_per_cell);
        for direction in NEIGHBOR_OFFSETS {
            let displacement = Point::new(direction.x * cells, direction.y * cells);
            candidates.push(Motion {
                period: SPAN,
                displacement,
            });
        }
    }

    for entry in entries_in(Category::Puffer) {
        let board = entry.document().board;
        let engine = board.bounds().unwrap().grown(4);
        let early = pattern_after(&board, SPAN.into());
        let late = pattern_after(&board, (2 * SPAN).into());
        assert!(late.count() > early.count(), "{}", entry.id);

        let mut speeds = Vec::new();
        for motion in &candidates {
            let travel = motion.displacement;
            let before = early.cropped(engine.translated(travel));
            let after = late.cropped(engine.translated(travel + travel));
            if before.count() >= board.pattern().count() && before.translated(travel) == after {
                speeds.extend(motion.speed());
            }
        }
        assert_behavior(entry, &speeds.join(" and "));
    }
}

#[test]
fn methuselahs_have_their_stated_lifespan() {
    for entry in entries_in(Category::Methuselah) {
        let board = entry.document().board;
        let settled = finish(settle(&board, 30_000)).unwrap().unwrap();
        let fate = if settled.board.pattern().is_empty() {
            "dies at"
        } else {
            "lifespan"
        };
        assert_behavior(entry, &format!("{fate} {}", grouped(settled.generation)));
    }
}

#[test]
fn infinite_growth_goes_on_growing() {
    for entry in entries_in(Category::InfiniteGrowth) {
        let board = entry.document().board;
        let early = pattern_after(&board, 1 << 16).count();
        let late = pattern_after(&board, 1 << 20).count();
        assert!(late > 8 * early, "{}", entry.id);
    }
}
