//! What a fast engine says about itself, so that `auto` can choose one without knowing any.

use std::time::Duration;

use super::budget::Supply;
use super::{Engine, EngineKind};
use crate::board::Board;
use crate::rule::Rule;

/// The clock may show no time at all for work that is shorter than this. Browsers coarsen theirs.
const CLOCK_GRAIN: Duration = if cfg!(target_family = "wasm") {
    Duration::from_millis(1)
} else {
    Duration::from_micros(1)
};

/// One entry in the list of fast engines. All times are in seconds.
pub struct Spec {
    pub kind: EngineKind,
    pub new: fn(Supply) -> Box<dyn FastEngine>,
    /// Refuses a rule or a grid that the engine cannot run, with a sentence that says why.
    pub check: fn(&Rule) -> Result<(), String>,
    /// Whether the engine should start on this board, ahead of those before it in the list.
    pub should_start: fn(&Board) -> bool,
    /// How long a trial of the engine should be now, if one is worth its time.
    pub trial_time: fn(&Race) -> Option<f64>,
    /// What each 32×32 block of the board adds to the shortest useful trial.
    pub trial_time_per_block: f64,
    /// The engine shows its speed only if a multiple of this many generations is left to go.
    pub round_step: u128,
    /// Its speed is multiplied by this before it is compared with another engine's.
    pub speed_bonus: f64,
    /// Whether it is at full speed straight after loading, and so can pick up where a trial ended.
    pub starts_at_full_speed: bool,
    /// Whether [`FastEngine::shrink_cache`] can free anything.
    pub has_cache: bool,
}

/// How a run stands, as seen by an engine that is not leading it. All times are in seconds.
pub struct Race {
    /// In generations a second.
    pub leader_speed: f64,
    /// Whether it was once far faster, as on a pattern that grows.
    pub is_leader_slowing: bool,
    /// How long the leader has run.
    pub leader_time: f64,
    pub generations_left: u128,
    /// The number of 32×32 blocks on the board.
    pub blocks: f64,
    /// What is left of the share of the leader's time that is set aside for trials.
    pub spare_time: f64,
    /// The time it takes to move the board to this engine and see it work.
    pub shortest_trial: f64,
}

/// An engine that `auto` can try out. If it runs out of memory, it can go on once there is more.
pub trait FastEngine: Engine {
    /// Generations a second, if the engine knows that better than timing its last call would.
    fn speed(&self) -> Option<f64> {
        None
    }

    /// The memory in results that stay useful after another board is loaded.
    fn cache_bytes(&self) -> u64 {
        0
    }

    /// Gives back part of the cache's memory, and says whether there was any to give.
    fn shrink_cache(&mut self) -> bool {
        false
    }

    /// Forgets the board and the cache, and gives their memory back.
    fn unload(&mut self);
}

/// Generations a second. Where the time is too short for the clock, it errs on the slow side.
pub fn speed(generations: u128, time: Duration) -> f64 {
    generations as f64 / time.max(CLOCK_GRAIN).as_secs_f64()
}

/// Refuses a rule that looks further than the eight adjacent cells.
pub fn check_adjacent(kind: EngineKind, rule: &Rule) -> Result<(), String> {
    if rule.range() > 1 {
        return Err(format!(
            "{kind} runs only rules that look at the eight adjacent cells, and {rule} looks \
             further; use range or auto"
        ));
    }
    Ok(())
}
