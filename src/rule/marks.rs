//! The trails and marks of a rule that leaves traces, such as LifeHistory. They are learnt by
//! asking what each live state leaves when it dies.

use super::{Rule, Surroundings};

/// The two states of a cell that keeps its mark through life and death.
#[derive(Clone, Copy)]
pub struct Marked {
    pub live: u8,
    pub dead: u8,
}

impl Rule {
    /// What an ordinary cell leaves where it has been, if anything.
    pub(crate) fn trail_state(&self) -> Option<u8> {
        self.state_after_death(1).filter(|_| self.leaves_traces())
    }

    /// The lowest first.
    pub(crate) fn marked_states(&self) -> Vec<Marked> {
        if !self.leaves_traces() {
            return Vec::new();
        }
        let marked = |live: u8| {
            let dead = self.state_after_death(live)?;
            (Some(dead) != self.trail_state()).then_some(Marked { live, dead })
        };
        // The live states are the odd ones.
        (3..self.states())
            .step_by(2)
            .filter_map(|live| marked(live as u8))
            .collect()
    }

    fn state_after_death(&self, live: u8) -> Option<u8> {
        let next = |bits| self.next_state(live, Surroundings::from_bits(bits), 0);
        let mut fates = (0..=u8::MAX).map(next);
        fates
            .find(|&state| !self.is_alive(state))
            .filter(|&state| state != 0)
    }
}
