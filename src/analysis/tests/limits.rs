//! Boards at and beyond the inner limits get the right answer, or one that names the limit.

use super::*;

fn kinds_at_once(board: &Board) -> String {
    tally(&counted_at(board, 0).census)
}

/// A glider that shuttles between two pentadecathlons, with a period of 60 and 120 more a lap.
fn relay(extra_laps: i128) -> Board {
    let relay = built_in("relay");
    let bounds = relay.bounds().unwrap();
    let east = Rect::new(bounds.right() - 12, bounds.y, 12, bounds.height);
    let moved = relay
        .pattern()
        .cropped(east)
        .translated(Point::new(15 * extra_laps, -15 * extra_laps));
    relay
        .with_pattern(relay.pattern().cleared(east).overlaid(&moved))
        .unwrap()
}

#[test]
fn any_number_of_guns_are_that_many() {
    let gun = built_in("Gosper gun");
    for (copies, step) in [
        (17, Point::new(100, 0)),
        (100, Point::new(100, 0)),
        (5, Point::new(41, 0)),
    ] {
        let counted = counted_at(&repeated(&gun, copies, step), 0);
        assert_eq!(
            tally(&counted.census),
            format!("{copies} Gosper glider gun")
        );
        assert!(counted.census.is_growing());
    }
}

#[test]
fn guns_that_are_close_keep_their_own_periods() {
    let p60 = built_in("p60 gun").advanced(300).unwrap();
    let above = p60.bounds().unwrap().y - 12;
    let away = turned(&built_in("Gosper gun"), Turn::FlipY);
    let census = census_of(&together(&[(&p60, 0, 0), (&away, 0, above)]));
    let mut periods: Vec<u64> = census
        .emitters()
        .map(|gun| census.motion_of(gun).period)
        .collect();
    periods.sort_unstable();
    assert_eq!(periods, [30, 60]);
}

#[test]
fn a_long_row_of_objects_is_not_active() {
    for step in [Point::new(3, 0), Point::new(0, 3), Point::new(3, 3)] {
        assert_eq!(
            kinds_at_once(&repeated(&life(BLOCK), 684, step)),
            "684 block"
        );
    }
}

#[test]
fn a_long_still_life_has_an_apgcode() {
    let barge = repeated(&life(".o. o.o .o."), 2100, Point::new(1, 1));
    let apgcode = cycle(&barge).apgcode.unwrap();
    assert!(apgcode.starts_with("xs4202_"));
    assert_eq!(census_of(&barge).kinds[0].apgcode, Some(apgcode));
}

#[test]
fn a_wide_oscillator_of_a_long_period_is_one_object() {
    for phase in [0, 700] {
        let counted = counted_at(&relay(20).advanced(phase).unwrap(), 0);
        assert!(counted.census.is_settled(), "phase {phase}");
        assert_eq!(counted.census.objects.len(), 1);
        assert_eq!(counted.census.kinds[0].period, 2460);
    }
}

#[test]
fn an_oscillator_of_a_long_period_is_found_in_dense_ash() {
    let soup = Soup {
        width: 700,
        height: 700,
        seed: 3,
        density: 0.35,
        ..Soup::default()
    };
    let start = Board::new(soup.pattern().unwrap(), rule("B36/S125"), 0).unwrap();
    let ash = start.advanced(6000).unwrap();
    assert!(counted_at(&ash, 0).census.is_settled());
}

#[test]
fn what_is_beyond_a_limit_is_unknown_and_the_limit_is_named() {
    let stripe = Pattern::filled(Rect::new(-10, 0, 20, 1));
    let round_torus = Board::new(stripe, rule("B/S2:T20,20"), 0).unwrap();
    let gun = built_in("Gosper gun");
    let crossing = together(&[(&gun, 0, 0), (&turned(&gun, Turn::FlipX), 50_000, 0)]);
    for (board, limit) in [
        (repeated(&life(BLOCK), 3000, Point::new(3, 3)), Limit::Area),
        (round_torus, Limit::WrapsRoundTorus),
        (relay(100).advanced(5000).unwrap(), Limit::Work),
        (crossing, Limit::CrossingStreams),
        (
            repeated(&gun, 2, Point::new(1 << 70, 0)),
            Limit::GrowingSide,
        ),
    ] {
        let census = counted_at(&board, 0).census;
        assert_eq!(
            (census.outlook, census.limit),
            (Outlook::Unknown, Some(limit))
        );
    }
}

#[test]
fn a_far_collision_is_foretold_with_the_limit_that_may_hide_an_oscillator() {
    let census = counted_at(&relay(100), 0).census;
    assert_eq!(
        (census.outlook, census.limit),
        (Outlook::Collision, Some(Limit::RunOn))
    );
}

#[test]
fn chaos_is_active_whatever_the_limits() {
    for board in [
        life(R_PENTOMINO),
        built_in("acorn"),
        soup(200, 200, 1, "B3/S23"),
        soup(8, 8, 1, "B2/S"),
    ] {
        let census = counted_at(&board, 0).census;
        assert_eq!((census.outlook, census.limit), (Outlook::Active, None));
    }
}

#[test]
fn every_stage_of_a_description_keeps_to_the_longest_period() {
    let gun = built_in("Gosper gun");
    let within = |max_period| finish(describe(&gun, max_period, &mut |_| {})).unwrap();
    assert_eq!(within(29).limits, [Limit::EmitterPeriod(29)]);
    assert!(within(29).growth.is_none());
    assert_eq!(within(30).growth.unwrap().motion.period, 30);
}

#[test]
fn a_description_says_when_the_board_was_too_large_to_follow() {
    let description = finish(describe(&soup(800, 800, 1, "B3/S23"), 2, &mut |_| {})).unwrap();
    assert_eq!(description.limits, [Limit::FateCells(200_000)]);
}

#[test]
fn a_tangle_that_is_too_large_to_split_in_every_way_names_that_limit() {
    // In the middle of each cage, the frame alone would give birth. Either loose cell prevents that.
    let cage = [
        "OOOOOO", ".O....", ".O....", "..O.O.", "......", "..O.O.", ".....O", ".....O", "OOOOOO",
    ];
    let limit_of = |cages| {
        let rows = cage.map(|row| {
            let left_side = if row == "OOOOOO" { "OO" } else { "O." };
            format!("{left_side}{}\n", row.repeat(cages))
        });
        let tangle = read(&rows.concat(), "B2n/S012345678");
        counted_at(&tangle, 0).census.limit
    };
    assert_eq!(limit_of(3), None);
    assert_eq!(limit_of(25), Some(Limit::Tangle));
}
