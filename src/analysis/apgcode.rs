//! Catagolue's names for periodic objects, such as `xq4_153` for the glider.
//!
//! The cells are cut into strips five rows high, and each column of a strip is one digit in base
//! 32. Of all phases and orientations, the shortest text wins, and then the first in ASCII order.

use super::bitmap::Bitmap;
use super::law::Law;
use super::motion::{Class, Motion};
use super::orbit::Orbit;
use crate::board::Pattern;
use crate::geometry::{Point, Turn};

const STRIP_HEIGHT: usize = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The phase and orientation that stand for all others.
pub struct Canonical<'a> {
    /// Equal for two orbits exactly if they are the same object. Only an isotropic rule lets an
    /// object be turned, so only there is it an apgcode.
    pub code: String,
    orbit: &'a Orbit,
    phase: &'a Bitmap,
    turn: Turn,
}

impl<'a> Canonical<'a> {
    pub fn new(orbit: &'a Orbit, law: &Law) -> Self {
        let turns = if law.is_isotropic {
            &Turn::ALL[..]
        } else {
            &[Turn::None]
        };
        let mut best = Self {
            code: strips(&orbit.phases[0], Turn::None),
            orbit,
            phase: &orbit.phases[0],
            turn: Turn::None,
        };
        for (phase, &turn) in orbit
            .phases
            .iter()
            .flat_map(|phase| turns.iter().map(move |turn| (phase, turn)))
        {
            let code = strips(phase, turn);
            if (code.len(), &code) < (best.code.len(), &best.code) {
                best = Self {
                    code,
                    orbit,
                    phase,
                    turn,
                };
            }
        }
        let prefix = match orbit.motion.class() {
            Class::StillLife => format!("xs{}_", best.phase.population()),
            Class::Oscillator => format!("xp{}_", orbit.motion.period),
            Class::Spaceship => format!("xq{}_", orbit.motion.period),
        };
        Self {
            code: prefix + &best.code,
            ..best
        }
    }

    /// The code, if it is an apgcode: those describe objects that can be turned, on the open plane.
    pub fn apgcode(&self, law: &Law) -> Option<String> {
        (law.is_isotropic && self.orbit.walls.is_none()).then(|| self.code.clone())
    }

    /// The cells, around the origin.
    pub fn shape(&self) -> Pattern {
        Pattern::from_points(self.phase.cells().map(|cell| cell.turned(self.turn))).centered()
    }

    /// How [`Self::shape`] moves.
    pub fn motion(&self) -> Motion {
        Motion {
            displacement: self.orbit.motion.displacement.turned(self.turn),
            ..self.orbit.motion
        }
    }
}

fn strips(phase: &Bitmap, turn: Turn) -> String {
    let bounds = phase.bounds().turned(turn);
    let width = bounds.width as usize;
    let mut columns = vec![0_u8; width * (bounds.height as usize).div_ceil(STRIP_HEIGHT)];
    for Point { x, y } in phase
        .cells()
        .map(|cell| cell.turned(turn) - bounds.corner())
    {
        columns[y as usize / STRIP_HEIGHT * width + x as usize] |= 1 << (y as usize % STRIP_HEIGHT);
    }
    columns
        .chunks(width)
        .map(strip)
        .collect::<Vec<_>>()
        .join("z")
}

/// Runs of empty columns are shortened, and left out at the end.
fn strip(columns: &[u8]) -> String {
    let digit = |value: usize| char::from(DIGITS[value]);
    let mut text = String::new();
    for run in columns.split_inclusive(|&column| column != 0) {
        let Some((&column @ 1.., gap)) = run.split_last() else {
            break;
        };
        for gap in gap.chunks(4 + DIGITS.len() - 1) {
            match gap.len() {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                length => text.extend(['y', digit(length - 4)]),
            }
        }
        text.push(digit(column.into()));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_of_every_length_are_shortened() {
        for (gap, text) in [
            (0, "v"),
            (1, "0v"),
            (2, "wv"),
            (3, "xv"),
            (4, "y0v"),
            (39, "yzv"),
            (41, "yzwv"),
        ] {
            assert_eq!(strip(&[vec![0; gap], vec![31, 0, 0]].concat()), text);
        }
    }
}
