//! Picking from a batch by a test that is too random to branch on.
//!
//! The answers are gathered as the bits of a word, so the reads for one need not wait for the last.

/// The most answers at once.
pub const MAX_ANSWERS: usize = u64::BITS as usize;

/// Takes every answer, and then gives the places of those that were true.
#[inline(always)]
pub fn places_of_true(answers: impl DoubleEndedIterator<Item = bool>) -> Places {
    let mut bits = 0;
    for answer in answers.rev() {
        bits = 2 * bits + u64::from(answer);
    }
    Places { bits }
}

pub struct Places {
    bits: u64,
}

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return None;
        }
        let at = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(at)
    }
}
