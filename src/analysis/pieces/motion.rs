//! How a periodic pattern repeats, and the words for it.

use std::fmt;

use crate::board::grouped;
use crate::geometry::Point;
use crate::lattice::Lattice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    StillLife,
    Oscillator,
    Spaceship,
}

impl Class {
    pub fn noun(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
        }
    }
}

/// What something is that leaves objects for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EmitterClass {
    /// It stays where it is.
    Gun,
    /// It moves, and some of what it leaves does not.
    Puffer,
    /// It moves, and leaves only spaceships.
    Rake,
}

impl EmitterClass {
    pub(in crate::analysis) fn new(
        motion: Motion,
        mut products: impl Iterator<Item = Motion>,
    ) -> Self {
        if motion.class() != Class::Spaceship {
            Self::Gun
        } else if products.all(|product| product.class() == Class::Spaceship) {
            Self::Rake
        } else {
            Self::Puffer
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
        }
    }
}

/// The pattern reappears after `period` generations, moved by `displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    pub period: u64,
    pub displacement: Point,
}

impl Motion {
    pub fn class(self) -> Class {
        if self.displacement != Point::default() {
            Class::Spaceship
        } else if self.period == 1 {
            Class::StillLife
        } else {
            Class::Oscillator
        }
    }

    /// A spaceship's speed as it is usually written: `c/4 diagonal`, `2c/7 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(self) -> Option<String> {
        let velocity = self.velocity();
        let Point { x, y } = velocity.displacement;
        let major = x.abs().max(y.abs());
        let minor = x.abs().min(y.abs());
        let unit = match velocity.period {
            1 => "c".to_owned(),
            period => format!("c/{period}"),
        };
        let direction = if minor == 0 { "orthogonal" } else { "diagonal" };
        let is_oblique = minor != 0 && minor != major;
        match major {
            0 => None,
            _ if is_oblique => Some(format!("({major},{minor}){unit} oblique")),
            1 => Some(format!("{unit} {direction}")),
            _ => Some(format!("{major}{unit} {direction}")),
        }
    }

    /// The motion as it is put into words.
    pub fn on_lattice(self, lattice: Lattice) -> Self {
        Self {
            displacement: lattice.steps(self.displacement),
            ..self
        }
    }

    /// The motion in its lowest terms, which is the same for things that keep pace.
    pub(in crate::analysis) fn velocity(self) -> Self {
        let Point { x, y } = self.displacement;
        let common = gcd(gcd(x, y), self.period.into());
        Self {
            period: self.period / common as u64,
            displacement: Point::new(x / common, y / common),
        }
    }

    /// The motion as seen from something with the `other` motion, over their common period.
    pub(in crate::analysis) fn relative_to(self, other: Self) -> Self {
        let period = lcm(self.period.into(), other.period.into()) as u64;
        let travel = |motion: Self| motion.after((period / motion.period).into());
        Self {
            period,
            displacement: travel(self) - travel(other),
        }
    }

    /// The displacement after a number of whole periods.
    pub fn after(self, periods: i128) -> Point {
        Point::new(self.displacement.x * periods, self.displacement.y * periods)
    }
}

impl fmt::Display for Motion {
    /// A noun phrase without its article: "period-15 oscillator".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = grouped(self.period);
        match self.speed() {
            Some(speed) => write!(f, "period-{period} spaceship, {speed}"),
            None if self.period == 1 => f.write_str("still life"),
            None => write!(f, "period-{period} oscillator"),
        }
    }
}

pub(in crate::analysis) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

pub(in crate::analysis) fn lcm(a: i128, b: i128) -> i128 {
    a / gcd(a, b) * b
}

#[cfg(test)]
mod tests {
    use super::*;

    fn speed(period: u64, x: i128, y: i128) -> Option<String> {
        let displacement = Point::new(x, y);
        Motion {
            period,
            displacement,
        }
        .speed()
    }

    #[test]
    fn speeds_are_written_in_their_lowest_terms() {
        assert_eq!(speed(4, -1, 1).unwrap(), "c/4 diagonal");
        assert_eq!(speed(4, 0, -2).unwrap(), "c/2 orthogonal");
        assert_eq!(speed(7, 2, 0).unwrap(), "2c/7 orthogonal");
        assert_eq!(speed(6, -1, -2).unwrap(), "(2,1)c/6 oblique");
        assert_eq!(speed(1, 1, 0).unwrap(), "c orthogonal");
        assert_eq!(speed(2, 0, 0), None);
    }

    #[test]
    fn on_a_hexagonal_lattice_all_six_neighbours_are_orthogonal() {
        for (x, y, words) in [
            (1, 0, "c/5 orthogonal"),
            (-1, -1, "c/5 orthogonal"),
            (1, -1, "c/5 diagonal"),
            (2, 1, "c/5 diagonal"),
            (1, 3, "(2,1)c/5 oblique"),
        ] {
            let motion = Motion {
                period: 5,
                displacement: Point::new(x, y),
            };
            assert_eq!(
                motion.on_lattice(Lattice::Hexagonal).speed().unwrap(),
                words
            );
        }
    }
}
