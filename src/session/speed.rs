//! The settings of the speed control.

use std::fmt;

use crate::board::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    /// Generations a second.
    Rate(u32),
    /// As many generations as fit between frames, up to [`Speed::FASTEST_STEP`].
    Fastest,
    /// Steps of exactly two to this power, each shown when it is done.
    Leap(u8),
    /// Steps that double for as long as they stay quick.
    Accelerating,
}

impl Default for Speed {
    fn default() -> Self {
        Self::Rate(15)
    }
}

impl Speed {
    /// Without a cap, HashLife would take a simple pattern to the end of time in a second.
    pub const FASTEST_STEP: u128 = 1 << 15;
    pub const MAX_LEAP: u8 = 100;

    /// The stops of the slider, slowest first.
    pub const LADDER: [Self; 23] = {
        use Speed::{Accelerating, Fastest, Leap, Rate};
        [
            Rate(1),
            Rate(2),
            Rate(4),
            Rate(8),
            Rate(15),
            Rate(30),
            Rate(60),
            Rate(120),
            Rate(250),
            Rate(500),
            Rate(1000),
            Rate(4000),
            Fastest,
            Leap(16),
            Leap(18),
            Leap(20),
            Leap(24),
            Leap(28),
            Leap(32),
            Leap(40),
            Leap(48),
            Leap(64),
            Accelerating,
        ]
    };

    pub fn faster(self) -> Self {
        Self::LADDER
            .into_iter()
            .find(|&speed| speed > self)
            .unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::LADDER
            .into_iter()
            .rfind(|&speed| speed < self)
            .unwrap_or(self)
    }

    /// The nearest stop at or above this speed.
    pub fn rung(self) -> usize {
        Self::LADDER.partition_point(|&speed| speed < self)
    }

    /// Generations a second, or infinity where the machine sets the pace.
    pub fn rate(self) -> f64 {
        if let Self::Rate(rate) = self {
            rate.into()
        } else {
            f64::INFINITY
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rate(rate) => write!(f, "{} a second", grouped(rate)),
            Self::Fastest => f.write_str("Fastest"),
            Self::Leap(exponent) => write!(f, "Steps of 2^{exponent}"),
            Self::Accelerating => f.write_str("Accelerating"),
        }
    }
}
