//! A rule table's answers in one array, for a table that tells few neighbourhoods apart.
//!
//! The states of a neighbour fall into kinds that the table treats alike. The cell's state and each
//! neighbour's kind are the digits of an index. A lattice gas of 34 states has only 544 of those,
//! where a cache of whole neighbourhoods would never stop missing.

use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::rule::Lookup;

const MAX_ANSWERS: usize = 1 << 21;

/// The places of the four corners among the neighbours, in reading order.
const CORNERS: [usize; 4] = [0, 2, 5, 7];

pub struct FlatTable {
    pub lookup: Arc<Lookup>,
    /// For each neighbour and each of its states, what that adds to the index.
    terms: Box<[[u32; 256]; 8]>,
    /// Each new state plus one, or zero until some thread has asked for it.
    answers: Box<[AtomicU8]>,
}

impl FlatTable {
    /// Gives `None` if the array would be too large, or a byte too small.
    pub fn new(lookup: &Arc<Lookup>) -> Option<Self> {
        let mut length = usize::from(u8::try_from(lookup.states()).ok()?);
        let mut terms = Box::new([[0; 256]; 8]);
        for (neighbor, terms) in terms.iter_mut().enumerate() {
            let mut kinds = 0;
            for (state, lookalike) in lookup.lookalikes(neighbor).into_iter().enumerate() {
                if usize::from(lookalike) == state {
                    terms[state] = (kinds * length) as u32;
                    kinds += 1;
                } else {
                    terms[state] = terms[usize::from(lookalike)];
                }
            }
            length *= kinds;
            if length > MAX_ANSWERS {
                return None;
            }
        }
        Some(Self {
            lookup: Arc::clone(lookup),
            terms,
            answers: (0..length).map(|_| AtomicU8::new(0)).collect(),
        })
    }

    /// As [`Lookup::next_state`], with the neighbours read on demand.
    #[inline(always)]
    pub fn next_state<const HAS_CORNERS: bool>(
        &self,
        state: u8,
        around: impl Fn() -> [u8; 8],
    ) -> u8 {
        let mut index = u32::from(state);
        for (neighbor, (terms, state)) in self.terms.iter().zip(around()).enumerate() {
            if HAS_CORNERS || !CORNERS.contains(&neighbor) {
                index += terms[usize::from(state)];
            }
        }
        let answer = &self.answers[index as usize];
        match answer.load(Relaxed).checked_sub(1) {
            Some(next) => next,
            None => self.learn(answer, state, around),
        }
    }

    #[cold]
    #[inline(never)]
    fn learn(&self, answer: &AtomicU8, state: u8, around: impl Fn() -> [u8; 8]) -> u8 {
        let next = self.lookup.next_state(state, around());
        answer.store(next + 1, Relaxed);
        next
    }
}
