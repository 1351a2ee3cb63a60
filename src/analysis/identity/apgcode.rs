//! Catagolue's names for periodic objects, such as `xq4_153` for the glider.
//!
//! The cells are cut into strips five rows high, and each column of a strip is one digit in base
//! 32. Of all phases and orientations, the shortest text wins, and then the first in ASCII order.
//! With more than two states each cell has a number, and each bit of that a section of its own.

use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::{Cell, bounds_of, pattern_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::{Class, Motion};
use crate::analysis::pieces::orbit::Orbit;
use crate::analysis::pieces::symmetry::Symmetry;
use crate::board::Pattern;
use crate::geometry::Point;
use crate::slices::pause_if_due;

const STRIP_HEIGHT: usize = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// Gaps of one to three columns have a letter each. From this width on, `y` and a digit give it.
const MIN_LONG_GAP: usize = 4;
const MAX_GAP: usize = MIN_LONG_GAP + DIGITS.len() - 1;

/// The phase and orientation that stand for all others.
pub struct Canonical<'a> {
    /// Equal for two orbits exactly if they are the same object under the rule's symmetries.
    pub code: String,
    pub orbit: &'a Orbit,
    pub rule: &'a CellRule,
    /// The index of the phase.
    time: usize,
    symmetry: Symmetry,
}

impl<'a> Canonical<'a> {
    pub async fn new(orbit: &'a Orbit, rule: &'a CellRule) -> Self {
        // A code says nothing of the generation, so it stands for an even one.
        let mut phases: Vec<(usize, &Bitmap)> = orbit.phases.iter().enumerate().collect();
        phases.retain(|(_, phase)| !phase.is_odd);
        let is_emitter = !orbit.products.is_empty();
        if is_emitter {
            // Its code is Petri's own, and need not try every one of many large phases.
            let least = phases.iter().map(|(_, phase)| phase.population()).min();
            phases.retain(|(_, phase)| Some(phase.population()) == least);
        }
        let mut best = Self {
            code: String::new(),
            orbit,
            rule,
            time: 0,
            symmetry: rule.symmetries[0],
        };
        for (time, phase) in phases {
            let cells: Vec<Cell> = phase.cells().collect();
            for &symmetry in &rule.symmetries {
                pause_if_due().await;
                let code = encode_turned(&cells, symmetry, rule);
                if best.code.is_empty() || rank(&code) < rank(&best.code) {
                    best.code = code;
                    best.time = time;
                    best.symmetry = symmetry;
                }
            }
        }
        let prefix = match orbit.motion.class() {
            _ if is_emitter => format!("emitter{}_", orbit.motion.period),
            Class::StillLife => format!("xs{}_", best.phase().population()),
            Class::Oscillator => format!("xp{}_", orbit.motion.period),
            Class::Spaceship => format!("xq{}_", orbit.motion.period),
        };
        best.code.insert_str(0, &prefix);
        best
    }

    /// The code, if it is an apgcode: those describe objects that leave nothing behind, and that
    /// need no edge or wall.
    pub fn apgcode(&self) -> Option<String> {
        let has_known_states =
            self.phase().is_plain() || self.rule.decays() || self.rule.is_table();
        let is_apgcode = self.rule.has_apgcodes()
            && has_known_states
            && self.orbit.walls.is_none()
            && self.orbit.products.is_empty();
        is_apgcode.then(|| self.code.clone())
    }

    /// The cells, around the origin.
    pub fn shape(&self) -> Pattern {
        pattern_of(self.phase().cells().map(|cell| self.symmetry.cell(cell))).centered()
    }

    /// How [`Self::shape`] moves.
    pub fn motion(&self) -> Motion {
        Motion {
            displacement: self.symmetry.point(self.orbit.motion.displacement),
            ..self.orbit.motion
        }
    }

    /// Puts the places of all phases in an order that is the same however the orbit was found.
    pub fn order_of(&self, time: usize, point: Point) -> impl Ord + use<> {
        let period = self.orbit.phases.len();
        let time = (time + period - self.time) % period;
        (time, self.turned(point).reading_order())
    }

    /// A place or a step in the orbit, in the orientation of the code.
    pub fn turned(&self, point: Point) -> Point {
        self.symmetry.point(point)
    }

    fn phase(&self) -> &Bitmap {
        &self.orbit.phases[self.time]
    }
}

/// What follows the prefix for one phase, in its best orientation.
pub fn shortest_code(phase: &Bitmap, rule: &CellRule) -> String {
    let cells: Vec<Cell> = phase.cells().collect();
    let symmetries = rule.symmetries.iter();
    let codes = symmetries.map(|&symmetry| encode_turned(&cells, symmetry, rule));
    codes
        .min_by(|a, b| rank(a).cmp(&rank(b)))
        .unwrap_or_default()
}

/// The code of the lowest rank wins.
fn rank(code: &str) -> (usize, &str) {
    (code.len(), code)
}

fn encode_turned(cells: &[Cell], symmetry: Symmetry, rule: &CellRule) -> String {
    let turned: Vec<Cell> = cells.iter().map(|&cell| symmetry.cell(cell)).collect();
    encode(&turned, rule)
}

/// What follows the prefix, for cells as they lie.
fn encode(cells: &[Cell], rule: &CellRule) -> String {
    let Some(bounds) = bounds_of(cells) else {
        return String::new();
    };
    let decays = rule.decays();
    let number_of = |cell: &Cell| match u16::from(cell.state) {
        dying if decays && dying > 1 => 4 * (rule.rule().states() - dying) - 2,
        state => state,
    };
    let highest = cells.iter().map(number_of).max().unwrap_or(1);
    let width = bounds.width as usize;
    let strip_count = (bounds.height as usize).div_ceil(STRIP_HEIGHT);

    let mut sections = Vec::new();
    for bit in 0..=highest.ilog2() {
        let mut columns = vec![0_u8; width * strip_count];
        for cell in cells.iter().filter(|cell| number_of(cell) >> bit & 1 == 1) {
            let place = cell.point - bounds.corner();
            let strip = place.y as usize / STRIP_HEIGHT;
            let row = place.y as usize % STRIP_HEIGHT;
            columns[strip * width + place.x as usize] |= 1 << row;
        }
        sections.push(encode_section(&columns, width));
    }
    sections.join("_")
}

/// Empty strips are left out at the end.
fn encode_section(columns: &[u8], width: usize) -> String {
    let strips: Vec<String> = columns.chunks(width).map(encode_strip).collect();
    match strips.iter().rposition(|strip| !strip.is_empty()) {
        Some(last) => strips[..=last].join("z"),
        None => "0".to_owned(),
    }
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
            let width = gap.min(MAX_GAP);
            match width {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', digit(width - MIN_LONG_GAP)]),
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
