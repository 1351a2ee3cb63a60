//! A trial for a rival that has no room beside the leader. It leads, with all the memory, and gives
//! the lead back if it proves slower.
//!
//! All times are in seconds.

use web_time::Instant;

use super::{Auto, Times};
use crate::engine::{Engine as _, EngineError, Stop};

pub struct Probation {
    time: f64,
    /// How long it took to change the leader. Changing back takes about as long.
    time_to_change: f64,
    former_leader: usize,
    former_score: f64,
    former_times: Times,
}

impl Auto {
    pub(super) fn start_probation(&mut self, rival: usize, time: f64) -> Result<(), EngineError> {
        let start = Instant::now();
        let board = self.board()?;
        let mut probation = Probation {
            time,
            time_to_change: 0.0,
            former_leader: self.leader,
            former_score: self.leader().score(),
            former_times: self.times,
        };
        self.set_leader(rival);
        let loaded = self.load_leader(&board);
        probation.time_to_change = start.elapsed().as_secs_f64();
        self.times.next_review = time;
        self.probation = (self.leader == rival).then_some(probation);
        loaded
    }

    /// Runs one slice, and at the end judges the new leader.
    pub(super) fn continue_probation(
        &mut self,
        target: u128,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        self.lead(target, stop)?;
        let is_timed = !self.leader().is_untimed();
        let is_over = |probation: &mut Probation| is_timed && self.times.leading >= probation.time;
        let Some(probation) = self.probation.take_if(is_over) else {
            return Ok(());
        };
        if self.leader().score() > probation.former_score {
            return Ok(());
        }

        let time_spent = self.times.leading + 2.0 * probation.time_to_change;
        let board = self.board()?;
        self.leader_mut().unload();
        self.set_leader(probation.former_leader);
        self.times = probation.former_times;
        self.times.in_trials += time_spent;
        self.times.last_trial = time_spent;
        self.load_leader(&board)
    }
}
