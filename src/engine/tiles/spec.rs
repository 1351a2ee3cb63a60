//! What tiles can run, and when `auto` should try them. All times are in seconds.

use super::Tiles;
use crate::engine::EngineKind;
use crate::engine::spec::{Race, Spec, check_adjacent};

pub const SPEC: Spec = Spec {
    kind: EngineKind::Tiles,
    new: |supply| Box::new(Tiles::new(supply)),
    check: |rule| check_adjacent(EngineKind::Tiles, rule),
    should_start: |_| false,
    trial_time,
    // Moving a block to the tiles and back.
    trial_time_per_block: 2e-6,
    round_step: 1,
    speed_bonus: 1.0,
    starts_at_full_speed: true,
    has_cache: false,
};

/// The best that tiles could hope for, for a block and a generation, with most of them asleep.
const BEST_TIME_PER_BLOCK: f64 = 0.3e-9;

/// Tiles show their speed at once, so most of their trial goes on moving the board.
const RUNNING_SHARE: f64 = 0.25;

fn trial_time(race: &Race) -> Option<f64> {
    let could_win = race.leader_speed * race.blocks * BEST_TIME_PER_BLOCK < 1.0;
    let is_affordable = race.spare_time >= race.shortest_trial;
    (could_win && is_affordable).then_some(RUNNING_SHARE * race.shortest_trial)
}
