//! A two-state rule, in the form that analysis runs it: on 64 cells at a time.

use super::AnalysisError;
use crate::rule::{Counts, Neighborhood, Rule, TruthTable};

pub struct Law {
    pub table: TruthTable,
    pub is_isotropic: bool,
    pub is_life: bool,
    /// The neighbour counts for birth and for survival, if nothing else matters.
    counts: Option<Counts>,
}

impl Law {
    pub fn new(rule: &Rule) -> Result<Self, AnalysisError> {
        let Some(two_state) = rule.as_two_state() else {
            return Err(AnalysisError::ManyStates(rule.clone()));
        };
        let table = two_state.table();
        if table.has_b0() {
            return Err(AnalysisError::LiveBackground(rule.clone()));
        }
        let counts = table.counts(Neighborhood::Moore);
        Ok(Self {
            table,
            is_isotropic: table.is_isotropic(),
            is_life: rule.is_life(),
            counts,
        })
    }

    /// The next state of 64 cells. Bit `i` of the nine words is the neighbourhood of cell `i`.
    #[inline]
    pub fn next(&self, around: [[u64; 3]; 3]) -> u64 {
        match self.counts {
            Some(counts) => by_counting(around, counts),
            None => self.by_lookup(around.as_flattened()),
        }
    }

    fn by_lookup(&self, around: &[u64]) -> u64 {
        let lives = |bit: u32| {
            self.table.get(
                around
                    .iter()
                    .fold(0, |index, word| index << 1 | (word >> bit & 1) as u16),
            )
        };
        let reached = around.iter().fold(0, |any, word| any | word);
        set_bits(reached).fold(0, |next, bit| next | u64::from(lives(bit)) << bit)
    }
}

#[inline]
fn by_counting([above, [west, alive, east], below]: [[u64; 3]; 3], counts: Counts) -> u64 {
    let birth = counts.birth.0;
    let survival = counts.survival.0;
    let add = |[a, b, c]: [u64; 3]| (a ^ b ^ c, a & b | c & (a ^ b));
    let (above, beside, below) = (add(above), add([west, east, 0]), add(below));
    let (ones, carry) = add([above.0, beside.0, below.0]);
    let (twos, fours) = add([above.1, beside.1, below.1]);
    let digits = [
        ones,
        twos ^ carry,
        fours ^ (twos & carry),
        fours & twos & carry,
    ];

    let all_if = |bit: u16| u64::from(bit & 1).wrapping_neg();
    set_bits((birth | survival).into()).fold(0, |next, count| {
        let differs = |digit: usize| digits[digit] ^ all_if(count as u16 >> digit);
        let with_count = !(differs(0) | differs(1) | differs(2) | differs(3));
        next | with_count & (!alive & all_if(birth >> count) | alive & all_if(survival >> count))
    })
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}
