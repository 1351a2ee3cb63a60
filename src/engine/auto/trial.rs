//! Trials: a rival runs from the leader's board for a short time, and takes over if it is faster.
//!
//! All times are in seconds.

use web_time::Instant;

use super::Auto;
use crate::board::Board;
use crate::engine::spec::{FastEngine as _, Race};
use crate::engine::{Engine as _, EngineError, Stop};

/// Reviews come each time the leader's running time has grown by this factor.
const REVIEW_RATIO: f64 = 1.5;

/// The share of the leader's time that is set aside for trials.
const TRIAL_SHARE: f64 = 0.04;

/// The shortest useful trial of an empty board.
const TRIAL_OVERHEAD: f64 = 0.0004;

/// A brief trial that was lost would be lost again, so the next is this many times as long.
const REPEAT_RATIO: f64 = 2.0;

/// Most small patterns grow for a moment and then calm down, so a shorter run shows no trend.
const TIME_TO_SHOW_TREND: f64 = 0.02;

/// A trial runs in slices, so that its speed is the latest and its memory is watched.
const MAX_TRIAL_SLICE: f64 = 0.01;

/// A trial ends when the rival's cache has grown by this share of the memory.
const TRIAL_CACHE_SHARE: f64 = 1.0 / 4.0;

/// A rival's cache is kept for its next trial if it has grown by no more than this share of the memory.
const KEPT_CACHE_SHARE: f64 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub struct Trial {
    rival: usize,
    time_left: f64,
}

impl Auto {
    /// Starts a trial, if one is worth its time.
    pub(super) fn review(&mut self, target: u128, stop: &Stop) -> Result<(), EngineError> {
        self.times.next_review = REVIEW_RATIO * self.times.leading;
        self.times.top_speed = self.times.top_speed.max(self.leader().speed());
        let worth_trying = |&rival: &usize| self.trial_time(rival, target).is_some();
        let Some(rival) = self.rivals().find(worth_trying) else {
            return Ok(());
        };
        self.last_tried = rival;

        let odd_part = (target - self.generation()) % self.candidates[rival].spec.round_step;
        let is_quick = (odd_part as f64) < self.leader().speed() * self.times.leading / 2.0;
        if odd_part > 0 && is_quick {
            self.leader_mut().engine.advance(odd_part, stop)?;
        }

        // The snapshot shows how large the board has become, which may change the answer.
        let start = Instant::now();
        let board = self.board()?;
        if let Some(time_left) = self.trial_time(rival, target) {
            self.times.last_trial = 0.0;
            self.start_trial(Trial { rival, time_left }, &board)?;
        }
        self.times.in_trials += start.elapsed().as_secs_f64();
        Ok(())
    }

    pub(super) fn start_trial(&mut self, trial: Trial, board: &Board) -> Result<(), EngineError> {
        if let Err(error) = self.candidates[trial.rival].engine.load(board) {
            return self.fail_trial(trial, &error);
        }
        self.trial = Some(trial);
        Ok(())
    }

    fn shortest_trial(&self, rival: usize) -> f64 {
        TRIAL_OVERHEAD + self.blocks * self.candidates[rival].spec.trial_time_per_block
    }

    fn is_leader_slowing(&self) -> bool {
        self.times.leading > TIME_TO_SHOW_TREND
            && self.leader().speed() < self.times.top_speed / 2.0
    }

    fn trial_time(&self, rival: usize, target: u128) -> Option<f64> {
        let trial_time = self.candidates[rival].spec.trial_time;
        let race = Race {
            leader_speed: self.leader().speed(),
            is_leader_slowing: self.is_leader_slowing(),
            leader_time: self.times.leading,
            generations_left: target - self.generation(),
            blocks: self.blocks,
            spare_time: TRIAL_SHARE * self.times.leading - self.times.in_trials,
            shortest_trial: self.shortest_trial(rival),
        };
        let time = trial_time(&race)?;
        let worth_repeating = REPEAT_RATIO * self.times.last_trial;
        if time > race.shortest_trial || time >= worth_repeating {
            return Some(time);
        }
        trial_time(&Race {
            shortest_trial: race.shortest_trial.max(worth_repeating),
            ..race
        })
    }

    /// Runs one slice of a trial.
    pub(super) fn continue_trial(
        &mut self,
        trial: Trial,
        target: u128,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        if self.candidates[trial.rival].engine.generation() > target {
            // The trial began on the way to a later target.
            self.times.in_trials += trial.time_left;
            self.end_trial();
            return Ok(());
        }
        let slice = (self.shortest_trial(trial.rival) / 2.0)
            .min(MAX_TRIAL_SLICE)
            .min(trial.time_left);
        let taken = match self.candidates[trial.rival].run(target, slice, stop) {
            Ok(taken) => taken,
            Err(error) if !error.is_out_of_memory() => {
                // The pattern itself has passed a limit, which the leader would take longer to find.
                self.set_leader(trial.rival);
                return Err(error);
            }
            Err(error) => return self.fail_trial(trial, &error),
        };
        self.times.in_trials += taken;
        self.times.last_trial += taken;

        let rival = &self.candidates[trial.rival];
        let reached = rival.engine.generation();
        if reached > self.generation() && rival.score() > self.leader().score() {
            self.set_leader(trial.rival);
            return Ok(());
        }
        let time_left = (trial.time_left - taken).max(0.0);
        let goes_on = time_left > 0.0 || rival.is_untimed();
        let most_cache = TRIAL_CACHE_SHARE * self.memory;
        let has_room = rival.cache_growth() < most_cache;
        if goes_on && reached < target && has_room {
            self.trial = Some(Trial { time_left, ..trial });
            return Ok(());
        }
        self.lose_trial(trial.rival)
    }

    /// Ends a trial that the rival lost. The leader carries on from the rival's board if that pays.
    fn lose_trial(&mut self, rival: usize) -> Result<(), EngineError> {
        let leader = self.leader();
        let reached = self.candidates[rival].engine.generation();
        let time_saved = reached.saturating_sub(self.generation()) as f64 / leader.speed();
        let time_to_move = self.blocks * leader.spec.trial_time_per_block;
        if leader.spec.starts_at_full_speed && time_saved > time_to_move {
            let board = self.candidates[rival].engine.board()?;
            self.end_trial();
            return self.load_leader(&board);
        }
        self.end_trial();
        Ok(())
    }

    fn fail_trial(&mut self, trial: Trial, error: &EngineError) -> Result<(), EngineError> {
        let rival = trial.rival;
        // A leader with a cache has given up what it can already, and would lose too much by unloading.
        if error.is_crowded_out() && !self.leader().spec.has_cache {
            return self.start_probation(rival, trial.time_left);
        }
        self.times.in_trials += trial.time_left;
        if !self.candidates[rival].has_failed_trial {
            self.candidates[rival].has_failed_trial = true;
            self.warnings.push(format!(
                "The {} engine could not be tried, so the run stays on {} and may be slow: {error}.",
                self.candidates[rival].spec.kind,
                self.kind(),
            ));
        }
        self.end_trial();
        Ok(())
    }

    /// Frees the rivals' memory, but for caches that cost little to keep.
    pub(super) fn end_trial(&mut self) {
        self.trial = None;
        let most_kept = KEPT_CACHE_SHARE * self.memory;
        for (index, candidate) in self.candidates.iter_mut().enumerate() {
            let has_cache = candidate.engine.cache_bytes() > 0;
            let is_worth_keeping = has_cache && candidate.cache_growth() <= most_kept;
            if index != self.leader && !is_worth_keeping {
                candidate.unload();
            }
        }
    }
}
