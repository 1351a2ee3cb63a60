//! A set of cell states.

/// A bit for each of the 256 states.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(state: u8) -> Self {
        let mut words = [0; 4];
        words[usize::from(state / 64)] = 1 << (state % 64);
        Self(words)
    }

    pub fn contains(&self, state: u8) -> bool {
        (self.0[usize::from(state / 64)] >> (state % 64)) & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        (0..4).any(|word| self.0[word] & other.0[word] != 0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
