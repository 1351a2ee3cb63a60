use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::*;
use crate::analysis::{Class, Identity, Motion, identify, settle};
use crate::board::{Board, grouped};
use crate::engine::Stop;
use crate::geometry::{NEIGHBOR_OFFSETS, Point};

fn boards(category: Category) -> impl Iterator<Item = (&'static Entry, Board)> {
    entries()
        .iter()
        .filter(move |entry| entry.category == category)
        .map(|entry| (entry, entry.document().board))
}

fn motion(board: &Board) -> Motion {
    match identify(board, 200, &Stop::default()).unwrap() {
        Identity::Periodic(cycle) if cycle.begins.is_none() => cycle.motion,
        other => panic!("{other} {board:?}"),
    }
}

fn period_and_speed(motion: Motion) -> String {
    format!(
        "period {}{}",
        motion.period,
        motion
            .speed()
            .map_or(String::new(), |speed| format!(", {speed}"))
    )
}

#[test]
fn every_file_is_listed() {
    let folders =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/patterns")).unwrap();
    let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    let names: BTreeSet<String> = files
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect();
    assert_eq!(
        names,
        entries()
            .iter()
            .map(|entry| format!("{}.rle", entry.id))
            .collect()
    );
}

#[test]
fn every_pattern_opens_centred_with_its_notes() {
    for entry in entries() {
        assert_eq!(
            formats::read(entry.text.as_bytes(), None).unwrap().warnings,
            [""; 0],
            "{}",
            entry.id
        );
        let Document {
            board,
            name,
            comments,
            ..
        } = entry.document();
        assert_eq!(
            (name.as_deref(), comments[0].as_str()),
            (Some(entry.name), entry.description)
        );
        assert_eq!(board.bounds().unwrap().center(), Point::default());
        assert_eq!(
            board.rule().is_life(),
            entry.category != Category::OtherRule,
            "{}",
            entry.id
        );
    }
}

#[test]
fn every_name_finds_its_own_pattern() {
    for entry in entries() {
        assert!(
            entry
                .names()
                .all(|name| find(&name.to_uppercase()) == Ok(entry)),
            "{}",
            entry.id
        );
    }
    let gun = find("gosper_gun").unwrap();
    assert_eq!(
        (gun.name, gun.discoverer, gun.year),
        ("Gosper glider gun", Some("Bill Gosper"), Some(1970))
    );
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    let suggestions =
        ["pulser", "penta", "xyzzy", ""].map(|name| find(name).unwrap_err().suggestion);
    assert_eq!(
        suggestions,
        [Some("pulsar"), Some("pentadecathlon"), None, None]
    );
}

#[test]
fn a_search_needs_every_word() {
    let found = |query| {
        entries()
            .iter()
            .filter(|entry| entry.matches(query))
            .map(|entry| entry.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(found("C/7 diagonal"), ["lobster"]);
    assert_eq!(found("").len(), entries().len());
}

#[test]
fn periodic_patterns_have_their_stated_period_and_speed() {
    for (entry, board) in boards(Category::StillLife) {
        assert_eq!(motion(&board).class(), Class::StillLife, "{}", entry.id);
    }
    let others = boards(Category::OtherRule).filter(|(entry, _)| entry.behavior.is_some());
    for (entry, board) in boards(Category::Oscillator)
        .chain(boards(Category::Spaceship))
        .chain(others)
    {
        assert_eq!(
            Some(period_and_speed(motion(&board)).as_str()),
            entry.behavior,
            "{}",
            entry.id
        );
    }
}

#[test]
fn guns_fire_with_their_stated_period() {
    for (entry, board) in boards(Category::Gun) {
        let (gun, running) = (
            board.bounds().unwrap().grown(8),
            board.advanced(600).unwrap(),
        );
        let later = |generations| running.advanced(generations).unwrap().pattern().clone();
        let stated: u128 = entry
            .behavior
            .unwrap()
            .strip_prefix("period ")
            .unwrap()
            .parse()
            .unwrap();
        let mut divisors = (1..=stated).filter(|&period| stated.is_multiple_of(period));
        assert_eq!(
            divisors.find(|&period| later(period).cropped(gun) == later(0).cropped(gun)),
            Some(stated),
            "{}",
            entry.id
        );
        assert!(later(stated).count() > later(0).count(), "{}", entry.id);
    }
}

#[test]
fn puffers_move_at_their_stated_speed() {
    // A multiple of the period of every puffer's engine.
    const SPAN: i128 = 5760;
    for (entry, board) in boards(Category::Puffer) {
        let [early, late] =
            [SPAN, 2 * SPAN].map(|generations| board.advanced(generations as u128).unwrap());
        let engine = board.bounds().unwrap().grown(4);
        let travels = [2, 12].into_iter().flat_map(|per| {
            NEIGHBOR_OFFSETS.map(|to| Point::new(to.x * SPAN / per, to.y * SPAN / per))
        });
        let has_travelled = |&travel: &Point| {
            let before = early
                .pattern()
                .cropped(engine.translated(travel))
                .translated(travel);
            before.count() >= board.pattern().count()
                && before == late.pattern().cropped(engine.translated(travel + travel))
        };
        let speeds: Vec<_> = travels
            .filter(has_travelled)
            .map(|displacement| {
                Motion {
                    period: SPAN as u64,
                    displacement,
                }
                .speed()
            })
            .collect();
        assert_eq!(speeds, [entry.behavior.map(str::to_owned)], "{}", entry.id);
        assert!(
            late.pattern().count() > early.pattern().count(),
            "{}",
            entry.id
        );
    }
}

#[test]
fn methuselahs_have_their_stated_lifespan() {
    for (entry, board) in boards(Category::Methuselah) {
        let settled = settle(&board, 30_000, &Stop::default()).unwrap().unwrap();
        let fate = if settled.board.pattern().is_empty() {
            "dies at"
        } else {
            "lifespan"
        };
        assert_eq!(
            Some(format!("{fate} {}", grouped(settled.generation)).as_str()),
            entry.behavior,
            "{}",
            entry.id
        );
    }
}

#[test]
fn infinite_growth_goes_on_growing() {
    for (entry, board) in boards(Category::InfiniteGrowth) {
        let [early, late] = [1 << 16, 1 << 20]
            .map(|generations| board.advanced(generations).unwrap().pattern().count());
        assert!(late > 8 * early, "{}", entry.id);
    }
}
