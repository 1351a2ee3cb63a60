//! Rules in which only the number of live neighbours matters.

use std::fmt;

/// The numbers of live neighbours with which a cell is born, and with which it survives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub birth: CountSet,
    pub survival: CountSet,
}

impl Counts {
    pub const LIFE: Self = Self {
        birth: CountSet::of(3),
        survival: CountSet::of(2).with(3),
    };

    /// The counts that give a cell life in the next generation.
    pub fn needed(self, alive: bool) -> CountSet {
        if alive { self.survival } else { self.birth }
    }
}

/// A set of the numbers 0 to 8, with bit `n` for the number `n`. It displays as its digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountSet(pub u16);

impl CountSet {
    pub const fn of(count: u32) -> Self {
        Self(1 << count)
    }

    pub const fn with(self, count: u32) -> Self {
        Self(self.0 | Self::of(count).0)
    }

    pub fn contains(self, count: u32) -> bool {
        self.0 & Self::of(count).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, least first.
    pub fn iter(self) -> impl Iterator<Item = u32> {
        (0..=8).filter(move |&count| self.contains(count))
    }
}

impl fmt::Display for CountSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for count in self.iter() {
            write!(f, "{count}")?;
        }
        Ok(())
    }
}
