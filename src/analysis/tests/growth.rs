//! Guns, puffers and rakes, and what only looks like one.

use super::*;
use crate::engine::{EngineKind, Resources, Stop, new_engine};
use crate::library::Category;

/// Even the puffer train has found its rhythm by then.
const RUN_IN: u128 = 6000;

fn populations(board: &Board, generations: u64) -> Vec<i64> {
    let mut engine = new_engine(EngineKind::Tiles, Resources::default()).unwrap();
    engine.load(board).unwrap();
    let mut populations = Vec::new();
    for _ in 0..generations {
        populations.push(engine.board().unwrap().pattern().count() as i64);
        engine.advance(1, &Stop::default()).unwrap();
    }
    populations
}

/// The fewest generations over which the population always rises by as much as it last did.
fn period_of(populations: &[i64]) -> u64 {
    let is_period = |&period: &usize| {
        let rise = |from: usize| populations[from + period] - populations[from];
        (0..populations.len() - 2 * period).all(|from| rise(from) == rise(from + period))
    };
    (1..=populations.len() / 3).find(is_period).unwrap() as u64
}

#[test]
fn every_gun_and_puffer_of_the_library_has_the_period_that_its_population_shows() {
    let emitters = library::entries()
        .iter()
        .filter(|entry| matches!(entry.category, Category::Gun | Category::Puffer));
    let phases = (1..).step_by(7);
    let turns = Turn::ALL.into_iter().cycle();
    for ((entry, phase), turn) in emitters.zip(phases).zip(turns) {
        let start = turned(&entry.document().board, turn);
        // This spares the search the long smoky start of one of them.
        let run_in = if entry.id == "puffer-train" {
            RUN_IN
        } else {
            0
        };
        let description = described(&start.advanced(run_in + phase).unwrap());
        assert_eq!(description.name(), Some(entry.name));
        let growth = description.growth.expect(entry.id);
        let is_gun = growth.class == EmitterClass::Gun;
        assert_eq!(is_gun, entry.category == Category::Gun);

        let period = growth.motion.period;
        let expected = match entry.id {
            // In the second half of its period, it does what it did in the first, turned round.
            "b-52-bomber" | "p184-gun" => period / 2,
            // So does this, mirrored; and the smoke of its start leaves a pulsar, of period 3.
            "puffer-train" => period / 2 * 3,
            _ => period,
        };
        let running = start.advanced(RUN_IN).unwrap();
        let shown = period_of(&populations(&running, 3 * expected + 60));
        assert_eq!(shown, expected, "{}", entry.id);
    }
}

#[test]
fn each_class_of_emitter_says_what_a_period_leaves() {
    for (name, sentence, leaves) in [
        (
            "Gosper gun",
            "A period-30 gun: Gosper glider gun.",
            "1 glider",
        ),
        (
            "space rake",
            "A period-20 rake, c/2 orthogonal: Space rake.",
            "1 glider",
        ),
        (
            "pufferfish",
            "A period-12 puffer, c/2 orthogonal: Pufferfish.",
            "2 block",
        ),
        (
            "blinker puffer",
            "A period-8 puffer, c/2 orthogonal: Blinker puffer.",
            "1 blinker",
        ),
        (
            "ten-cell growth",
            "Ten-cell infinite growth. A period-288 puffer, c/12 diagonal: \
             the block-laying switch engine.",
            "8 block",
        ),
    ] {
        let description = described(&built_in(name));
        assert_eq!(description.to_string(), sentence);
        assert!(
            description
                .rows()
                .contains(&("Each period", leaves.to_owned()))
        );
    }
}

#[test]
fn a_census_shows_a_gun_as_one_object_in_any_phase() {
    let gun = built_in("Gosper gun");
    for phase in (0..30).step_by(4) {
        let board = gun.advanced(300 + phase).unwrap();
        let census = census_of(&board);
        assert!(census.is_growing(), "{phase}");
        assert_eq!(census.active.cells, 0);
        let labels: Vec<String> = census.kinds.iter().map(Kind::label).collect();
        assert_eq!(labels, ["glider", "Gosper glider gun"]);
        let cells: usize = census.objects.iter().map(|object| object.cells.len()).sum();
        assert_eq!(cells as u64, board.pattern().count());
    }
}

#[test]
fn a_growing_board_is_counted_at_the_limit_unless_it_is_too_large_by_then() {
    let gun = built_in("Gosper gun");
    let counted = counted_at(&gun, 3000);
    assert_eq!((counted.generation, counted.growing_from), (3000, Some(0)));
    assert_eq!(tally(&counted.census), "100 glider, 1 Gosper glider gun");
    assert_eq!(
        tally(&counted_at(&gun, 1 << 100).census),
        "1 Gosper glider gun"
    );
    assert!(finish(settle(&gun, 1 << 100)).unwrap().is_none());
}

#[test]
fn growth_is_regular_from_when_the_last_chaos_has_settled() {
    let chaos = life("ooo .o.");
    let board = together(&[(&built_in("Gosper gun"), 0, 0), (&chaos, 0, -200)]);
    assert_eq!(counted_at(&board, 2000).growing_from, Some(9));
    let census = census_of(&board);
    assert_eq!(tally(&census), "1 Gosper glider gun");
    assert_eq!((census.outlook, census.active.cells), (Outlook::Active, 4));
}

#[test]
fn a_stream_that_will_hit_something_is_not_regular_growth() {
    let gun = built_in("Gosper gun");
    let lane = gun.advanced(4000).unwrap().bounds().unwrap().last();
    for (beside, outlook) in [(0, Outlook::Collision), (12, Outlook::Growing)] {
        let far = 1 << 40;
        let board = together(&[
            (&gun, 0, 0),
            (&life(BLOCK), lane.x + far + beside, lane.y + far),
        ]);
        let census = census_of(&board);
        assert_eq!(tally(&census), "1 Gosper glider gun, 1 block");
        assert_eq!(census.outlook, outlook);
    }
    let facing = turned(&gun, Turn::FlipX);
    let crossing = together(&[(&gun, 0, 0), (&facing, 5000, 0)]);
    assert_eq!(census_of(&crossing).outlook, Outlook::Unknown);
    assert!(census_of(&together(&[(&gun, 0, 0), (&facing, -5000, 0)])).is_growing());
}

#[test]
fn guns_far_apart_are_separate_objects_with_one_period_together() {
    let gosper = built_in("Gosper gun");
    let later = gosper.advanced(7).unwrap();
    let p60 = built_in("p60 gun");
    let pair = together(&[(&gosper, 0, 0), (&turned(&later, Turn::Half), -300, -300)]);
    assert_eq!(census_of(&pair).kinds[0].count, 2);

    let description = described(&together(&[(&gosper, 0, 0), (&p60, 0, -5000)]));
    let growth = description.growth.unwrap();
    assert_eq!((growth.motion.period, growth.emits[0].count), (60, 3));
}

#[test]
fn switch_engines_that_fly_apart_are_each_named() {
    let engine = built_in("time bomb").advanced(3000).unwrap();
    let board = together(&[(&engine, 0, 0), (&turned(&engine, Turn::Half), 3000, 3000)]);
    let census = counted_at(&board, 0).census;
    assert!(census.is_growing());
    assert!(tally(&census).contains("2 glider-producing switch engine"));
}

#[test]
fn what_grows_in_another_way_is_no_gun_or_puffer() {
    for name in [
        "tubstretcher",
        "spacefiller",
        "HighLife replicator",
        "switch engine",
    ] {
        let board = built_in(name).advanced(100).unwrap();
        let census = census_of(&board);
        assert!(
            census.kinds.iter().all(|kind| kind.emits.is_empty()),
            "{name}"
        );
    }
}

#[test]
fn a_gun_is_recognised_by_its_live_cells() {
    let gun = built_in("Gosper gun")
        .with_rule(rule("LifeHistory"))
        .unwrap();
    let description = described(&gun.advanced(100).unwrap());
    assert_eq!(
        description.to_string(),
        "A period-30 gun: Gosper glider gun."
    );
}
