//! What HashLife can run, and when `auto` should try it. All times are in seconds.

use super::streams::{StreamingHashLife, shows_streams};
use crate::board::{Node, Pattern};
use crate::engine::EngineKind;
use crate::engine::spec::{Race, Spec, check_adjacent};
use crate::rule::Rule;

pub const SPEC: Spec = Spec {
    kind: EngineKind::HashLife,
    new: |supply| Box::new(StreamingHashLife::new(supply)),
    check,
    should_start: |board| is_repetitive(board.pattern()) || shows_streams(board),
    trial_time,
    // Importing a block, and taking two steps.
    trial_time_per_block: 3.5e-6,
    // It takes a step for each binary digit of the way, and short ones would hide its speed.
    round_step: 128,
    // It speeds up as its steps grow, so it takes over a little before it is ahead.
    speed_bonus: 1.3,
    starts_at_full_speed: false,
    has_cache: true,
};

/// A pattern with no more blocks than this is quick to load into any engine.
const FEW_BLOCKS: u64 = 4096;

/// Where the run's end is not in sight, no trial holds the leader up for longer than this.
const MAX_BLIND_TRIAL: f64 = 0.25;

/// A leader that needs longer than this for a block and a generation works cell by cell.
const SLOW_TIME_PER_BLOCK: f64 = 100e-9;

/// Against a slow leader, trials may take this further share of its time.
const EXTRA_SHARE: f64 = 0.1;

/// Each of those is at least this share of its time, as shorter ones learn too little to win.
const MIN_SHARE: f64 = 0.07;

/// A trial may take this share of the time that the leader still needs...
const SHARE_OF_TIME_LEFT: f64 = 1.0 / 400.0;

/// ...up to this multiple of the time that it has had.
const MULTIPLE_OF_LEADER_TIME: f64 = 16.0;

/// The shortest trial is worth a try once the leader has run for this many times as long...
const TRIALS_BEHIND: f64 = 3.0;

/// ...if it still needs this many times as long. A soup calms down, so it needs less than it seems to.
const TRIALS_AHEAD: f64 = 100.0;

/// The same for a leader that is slowing down, which needs more than it seems to.
const TRIALS_AHEAD_IF_SLOWING: f64 = 20.0;

/// Against a slow leader, a trial may take this share of the time that the leader still needs.
const LONG_TRIAL_SHARE: f64 = 1.0 / 12.0;

fn check(rule: &Rule) -> Result<(), String> {
    check_adjacent(EngineKind::HashLife, rule)?;
    if rule.grid().is_bounded() {
        return Err(format!(
            "hashlife runs only on the infinite plane, and {rule} is bounded; use tiles or auto"
        ));
    }
    Ok(())
}

/// Whether a large pattern repeats itself so much that even unpacking it is a waste.
fn is_repetitive(pattern: &Pattern) -> bool {
    if pattern.block_count() <= FEW_BLOCKS {
        return false;
    }
    let distinct_blocks = pattern.occupied().bytes() / Node::LEAF_BYTES;
    pattern.block_count() / 2 > distinct_blocks as u64
}

/// HashLife may need long to learn a pattern. Where the leader has no hope of finishing, it gets that.
fn trial_time(race: &Race) -> Option<f64> {
    let time_left = race.generations_left as f64 / race.leader_speed;
    let spare = race.spare_time.min(MAX_BLIND_TRIAL);
    let borrowed = (SHARE_OF_TIME_LEFT * time_left).min(MULTIPLE_OF_LEADER_TIME * race.leader_time);
    if race.leader_speed * race.blocks * SLOW_TIME_PER_BLOCK < 1.0 {
        return long_trial_time(race, time_left, borrowed);
    }
    let time = spare.max(borrowed);
    if time >= race.shortest_trial {
        return Some(time);
    }
    let trials_ahead = if race.is_leader_slowing {
        TRIALS_AHEAD_IF_SLOWING
    } else {
        TRIALS_AHEAD
    };
    let is_long_run = race.leader_time > TRIALS_BEHIND * race.shortest_trial
        && time_left > trials_ahead * race.shortest_trial;
    is_long_run.then_some(race.shortest_trial)
}

/// A slow leader has the most to lose, so time is saved up for a few trials that are long enough.
fn long_trial_time(race: &Race, time_left: f64, borrowed: f64) -> Option<f64> {
    let saved = race.spare_time + EXTRA_SHARE * race.leader_time;
    let saved = saved.min(LONG_TRIAL_SHARE * time_left);
    let least = (MIN_SHARE * race.leader_time).max(race.shortest_trial);
    let time = saved.min(MAX_BLIND_TRIAL).max(borrowed);
    (saved.max(borrowed) >= least).then_some(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A leader that has had 0.3 s, and needs 1 s more.
    fn race(time_per_block: f64, spare_time: f64) -> Race {
        let blocks = 700.0;
        let leader_speed = 1.0 / (blocks * time_per_block);
        Race {
            leader_speed,
            is_leader_slowing: false,
            leader_time: 0.3,
            generations_left: leader_speed as u128,
            blocks,
            spare_time,
            shortest_trial: 0.003,
        }
    }

    #[test]
    fn a_leader_that_will_soon_be_done_is_left_alone_unless_it_is_slowing_down() {
        let mut race = race(10e-9, 0.0);
        assert_eq!(trial_time(&race), Some(race.shortest_trial));
        race.generations_left /= 10;
        assert_eq!(trial_time(&race), None);
        race.is_leader_slowing = true;
        assert_eq!(trial_time(&race), Some(race.shortest_trial));
    }

    #[test]
    fn a_slow_leader_faces_long_trials_but_few() {
        assert_eq!(trial_time(&race(10e-9, 0.005)), Some(0.005));
        assert!(trial_time(&race(300e-9, 0.005)).unwrap() > 0.03);
        assert_eq!(trial_time(&race(300e-9, -0.02)), None);
    }
}
