//! Catagolue's names for periodic objects, such as `xq4_153` for the glider.
//!
//! The cells are cut into strips five rows high, and each column of a strip is one digit in base
//! 32. Of all phases and orientations, the shortest text wins, and then the first in ASCII order.

use super::bitmap::Bitmap;
use super::bitwise::BitwiseRule;
use super::motion::{Class, Motion};
use super::names::name_in_life;
use super::orbit::Orbit;
use crate::board::Pattern;
use crate::geometry::Turn;

const STRIP_HEIGHT: usize = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// Gaps of one to three columns have a letter each. From this width on, `y` and a digit give it.
const SHORTEST_LONG_GAP: usize = 4;
const LONGEST_GAP: usize = SHORTEST_LONG_GAP + DIGITS.len() - 1;

/// The phase and orientation that stand for all others.
pub struct Canonical<'a> {
    /// Equal for two orbits exactly if they are the same object. Only an isotropic rule lets an
    /// object be turned, so only there is it an apgcode.
    pub code: String,
    orbit: &'a Orbit,
    rule: &'a BitwiseRule,
    phase: &'a Bitmap,
    turn: Turn,
}

impl<'a> Canonical<'a> {
    pub fn new(orbit: &'a Orbit, rule: &'a BitwiseRule) -> Self {
        let turns: &[Turn] = if rule.is_isotropic {
            &Turn::ALL
        } else {
            &[Turn::None]
        };
        let mut best = Self {
            code: encode(&orbit.phases[0], Turn::None),
            orbit,
            rule,
            phase: &orbit.phases[0],
            turn: Turn::None,
        };
        for phase in &orbit.phases {
            for &turn in turns {
                let code = encode(phase, turn);
                if (code.len(), &code) < (best.code.len(), &best.code) {
                    best.code = code;
                    best.phase = phase;
                    best.turn = turn;
                }
            }
        }
        let prefix = match orbit.motion.class() {
            Class::StillLife => format!("xs{}_", best.phase.population()),
            Class::Oscillator => format!("xp{}_", orbit.motion.period),
            Class::Spaceship => format!("xq{}_", orbit.motion.period),
        };
        best.code.insert_str(0, &prefix);
        best
    }

    /// The code, if it is an apgcode: those describe objects that can be turned, on the open plane.
    pub fn apgcode(&self) -> Option<String> {
        let is_apgcode = self.rule.is_isotropic && self.orbit.walls.is_none();
        is_apgcode.then(|| self.code.clone())
    }

    /// The object's common name, if it has one. Only Life's are known.
    pub fn name(&self) -> Option<&'static str> {
        if !self.rule.is_life {
            return None;
        }
        name_in_life(&self.apgcode()?)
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

/// What follows the prefix, for one phase in one orientation.
fn encode(phase: &Bitmap, turn: Turn) -> String {
    let bounds = phase.bounds().turned(turn);
    let width = bounds.width as usize;
    let strip_count = (bounds.height as usize).div_ceil(STRIP_HEIGHT);
    let mut columns = vec![0_u8; width * strip_count];
    for cell in phase.cells() {
        let place = cell.turned(turn) - bounds.corner();
        let strip = place.y as usize / STRIP_HEIGHT;
        let row = place.y as usize % STRIP_HEIGHT;
        columns[strip * width + place.x as usize] |= 1 << row;
    }
    let strips: Vec<String> = columns.chunks(width).map(encode_strip).collect();
    strips.join("z")
}

/// Runs of empty columns are shortened, and left out at the end.
fn encode_strip(columns: &[u8]) -> String {
    let mut text = String::new();
    let mut gap = 0;
    for &column in columns {
        if column == 0 {
            gap += 1;
            continue;
        }
        while gap > 0 {
            let width = gap.min(LONGEST_GAP);
            match width {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', digit(width - SHORTEST_LONG_GAP)]),
            }
            gap -= width;
        }
        text.push(digit(column.into()));
    }
    text
}

fn digit(value: usize) -> char {
    DIGITS[value].into()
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
            let columns = [vec![0; gap], vec![31, 0, 0]].concat();
            assert_eq!(encode_strip(&columns), text);
        }
    }
}
