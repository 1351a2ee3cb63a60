//! How a periodic pattern repeats, and the words for it.

use std::fmt;

use crate::board::grouped;
use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    StillLife,
    Oscillator,
    Spaceship,
}

/// The pattern reappears after `period` generations, moved by `displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    pub period: u64,
    pub displacement: Point,
}

impl Motion {
    pub fn class(self) -> Class {
        match self.period {
            _ if self.displacement != Point::default() => Class::Spaceship,
            1 => Class::StillLife,
            _ => Class::Oscillator,
        }
    }

    /// A spaceship's speed as it is usually written: `c/4 diagonal`, `2c/7 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(self) -> Option<String> {
        let Self {
            period,
            displacement: Point { x, y },
        } = self.velocity();
        let (major, minor) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        let per = if period == 1 {
            String::new()
        } else {
            format!("/{period}")
        };
        let direction = if minor == 0 { "orthogonal" } else { "diagonal" };
        match major {
            0 => None,
            _ if minor != 0 && minor != major => Some(format!("({major},{minor})c{per} oblique")),
            1 => Some(format!("c{per} {direction}")),
            _ => Some(format!("{major}c{per} {direction}")),
        }
    }

    /// The motion in its lowest terms, which is the same for things that keep pace.
    pub(super) fn velocity(self) -> Self {
        let Point { x, y } = self.displacement;
        let common = gcd(gcd(x, y), self.period.into());
        Self {
            period: self.period / common as u64,
            displacement: Point::new(x / common, y / common),
        }
    }

    /// The motion as seen from something with the `other` motion, over their common period.
    pub(super) fn relative_to(self, other: Self) -> Self {
        let period = lcm(self.period.into(), other.period.into()) as u64;
        let travel = |motion: Self| motion.after((period / motion.period).into());
        Self {
            period,
            displacement: travel(self) - travel(other),
        }
    }

    /// The displacement after a number of whole periods.
    pub(super) fn after(self, periods: i128) -> Point {
        Point::new(self.displacement.x * periods, self.displacement.y * periods)
    }
}

impl fmt::Display for Motion {
    /// A noun phrase without its article: "period-15 oscillator".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.speed(), grouped(self.period)) {
            (Some(speed), period) => write!(f, "period-{period} spaceship, {speed}"),
            (None, _) if self.period == 1 => f.write_str("still life"),
            (None, period) => write!(f, "period-{period} oscillator"),
        }
    }
}

pub(super) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

pub(super) fn lcm(a: i128, b: i128) -> i128 {
    a / gcd(a, b) * b
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_written_in_their_lowest_terms() {
        for (period, x, y, speed) in [
            (4, -1, 1, "c/4 diagonal"),
            (4, 0, -2, "c/2 orthogonal"),
            (7, 2, 0, "2c/7 orthogonal"),
            (6, -1, -2, "(2,1)c/6 oblique"),
            (1, 1, 0, "c orthogonal"),
        ] {
            assert_eq!(
                Motion {
                    period,
                    displacement: Point::new(x, y)
                }
                .speed()
                .as_deref(),
                Some(speed)
            );
        }
        assert_eq!(
            Motion {
                period: 2,
                displacement: Point::default()
            }
            .speed(),
            None
        );
    }
}
