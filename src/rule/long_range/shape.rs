//! The neighbourhood of a long-range rule: a weight for each cell near the centre.

use std::fmt;

use super::totals::Interval;
use crate::lattice::Lattice;

/// The furthest that a neighbour may be.
pub const MAX_RANGE: i32 = 500;
const MAX_GAUSSIAN_RANGE: i32 = 50;

/// Whether the cell at `x` and `y` from the centre, with neither beyond the range `r`, is a neighbour.
type Outline = fn(x: i32, y: i32, r: i32) -> bool;

/// The neighbourhoods that a letter names, but for the triangular one.
const OUTLINES: [(char, Outline); 13] = [
    ('M', |_, _, _| true),
    ('N', |x, y, r| x.abs() + y.abs() <= r),
    ('C', |x, y, r| x * x + y * y <= r * r + r),
    ('2', |x, y, r| x * x + y * y <= r * r),
    ('B', |x, y, _| (x + y) % 2 != 0),
    ('D', |x, y, _| (x + y) % 2 == 0),
    ('+', |x, y, _| x == 0 || y == 0),
    ('X', |x, y, _| x.abs() == y.abs()),
    ('*', |x, y, _| x == 0 || y == 0 || x.abs() == y.abs()),
    ('#', |x, y, _| x.abs() == 1 || y.abs() == 1),
    ('H', |x, y, r| (x - y).abs() <= r),
    ('A', |x, y, _| x == 0 || y == 0 || x == y),
    ('3', |x, y, _| {
        (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)
    }),
];

#[derive(Clone)]
enum Weights {
    Outline(Outline),
    Triangle,
    /// They fall in a straight line along each axis.
    Gaussian,
    /// The whole square, row by row.
    Listed(Vec<i8>),
}

/// It displays as it is written after the `N`.
#[derive(Clone)]
pub struct Shape {
    range: i32,
    weights: Weights,
    pub(super) lattice: Lattice,
    /// What a cell in each state adds for each unit of its weight, if the rule says.
    pub(super) state_weights: Option<Vec<u8>>,
    spelling: String,
}

impl Shape {
    /// Reads what follows the `N`, in capitals.
    pub(super) fn parse(text: &str, range: i32) -> Result<Self, String> {
        let mut shape = Self {
            range,
            weights: Weights::Triangle,
            lattice: Lattice::Square,
            state_weights: None,
            spelling: text.to_owned(),
        };
        if let Some(digits) = text.strip_prefix('@') {
            let digits = shape.take_lattice(digits);
            shape.weights = Weights::Listed(custom_weights(digits, range)?);
        } else if let Some(mut digits) = text.strip_prefix('W') {
            digits = shape.take_lattice(digits);
            if let Some((of_places, of_states)) = digits.split_once(',') {
                shape.state_weights = Some(hexadecimal(of_states)?);
                digits = of_places;
            }
            shape.weights = Weights::Listed(signed_weights(digits, range)?);
        } else if text == "G" {
            if range > MAX_GAUSSIAN_RANGE {
                return Err(format!("a Gaussian range is at most {MAX_GAUSSIAN_RANGE}"));
            }
            shape.weights = Weights::Gaussian;
        } else if text == "L" {
            if 2 * range > MAX_RANGE {
                return Err("a triangular range is at most 250".to_owned());
            }
            shape.lattice = Lattice::Triangular;
        } else {
            shape.weights = Weights::Outline(outline(text)?);
            if matches!(text, "H" | "A" | "3") {
                shape.lattice = Lattice::Hexagonal;
            }
        }
        Ok(shape)
    }

    /// Takes a final `H` or `L` off the digits.
    fn take_lattice<'a>(&mut self, text: &'a str) -> &'a str {
        for (letter, lattice) in [('H', Lattice::Hexagonal), ('L', Lattice::Triangular)] {
            if let Some(digits) = text.strip_suffix(letter) {
                self.lattice = lattice;
                return digits;
            }
        }
        text
    }

    /// How far the neighbourhood reaches, either way. It is the range, or twice that for `NL`.
    pub fn reach(&self) -> i32 {
        match self.weights {
            Weights::Triangle => 2 * self.range,
            _ => self.range,
        }
    }

    /// Whether [`Self::weight`] is upside down where a cell's column and row add up to an odd number.
    pub fn is_triangular(&self) -> bool {
        self.lattice == Lattice::Triangular
    }

    /// Whether the rule gives the centre's weight. Otherwise that is 1.
    pub(super) fn is_weighted(&self) -> bool {
        self.spelling.starts_with('W')
    }

    pub(super) fn is_gaussian(&self) -> bool {
        matches!(self.weights, Weights::Gaussian)
    }

    pub fn is_moore(&self) -> bool {
        self.spelling == "M"
    }

    /// The weight of the cell at `x` and `y` from the centre.
    pub fn weight(&self, x: i32, y: i32) -> i32 {
        let range = self.range;
        if x.abs() > self.reach() || y.abs() > range {
            return 0;
        }
        match &self.weights {
            Weights::Outline(_) if x == 0 && y == 0 => 1,
            Weights::Outline(contains) => contains(x, y, range).into(),
            // The two widest rows are the cell's own and the one above.
            Weights::Triangle if y < 0 => (x.abs() <= 2 * range + 1 + y).into(),
            Weights::Triangle => (x.abs() <= 2 * range - y).into(),
            Weights::Gaussian => (range + 1 - x.abs()) * (range + 1 - y.abs()),
            Weights::Listed(weights) => {
                weights[((y + range) * (2 * range + 1) + x + range) as usize].into()
            }
        }
    }

    /// Every `x` and `y` within reach.
    pub fn places(&self) -> impl Iterator<Item = (i32, i32)> {
        let reach = self.reach();
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
    }

    /// From the sum of the negative weights to the sum of the positive ones.
    pub(super) fn sums(&self) -> Interval {
        let mut sums = Interval { first: 0, last: 0 };
        for (x, y) in self.places() {
            let weight = i64::from(self.weight(x, y));
            sums.first += weight.min(0);
            sums.last += weight.max(0);
        }
        sums
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

fn outline(text: &str) -> Result<Outline, String> {
    match OUTLINES
        .iter()
        .find(|(letter, _)| text.chars().eq([*letter]))
    {
        Some(&(_, outline)) => Ok(outline),
        None => Err("after N comes one of M N C 2 B D + X * # H A 3 L G @ W".to_owned()),
    }
}

fn hexadecimal(text: &str) -> Result<Vec<u8>, String> {
    let digit = |letter: char| match letter.to_digit(16) {
        Some(digit) => Ok(digit as u8),
        None => Err(format!("“{letter}” is not a hexadecimal digit")),
    };
    text.chars().map(digit).collect()
}

fn square_size(range: i32) -> usize {
    (2 * range as usize + 1).pow(2)
}

/// Reads a bit for each cell but the centre.
fn custom_weights(text: &str, range: i32) -> Result<Vec<i8>, String> {
    let digits = hexadecimal(text)?;
    let needed = square_size(range) / 4;
    if digits.len() != needed {
        let found = digits.len();
        return Err(format!(
            "N@ takes {needed} digits at range {range}, not {found}"
        ));
    }
    let mut weights = Vec::new();
    for digit in digits {
        weights.extend([3, 2, 1, 0].map(|bit| (digit >> bit) as i8 & 1));
    }
    weights.insert(weights.len() / 2, 1);
    Ok(weights)
}

/// Reads one digit for each cell, or two. The top bit is the sign.
fn signed_weights(text: &str, range: i32) -> Result<Vec<i8>, String> {
    let digits = hexadecimal(text)?;
    let cells = square_size(range);
    let found = digits.len();
    if found != cells && found != 2 * cells {
        return Err(format!(
            "NW takes {cells} or {} digits at range {range}, not {found}",
            2 * cells
        ));
    }
    let mut weights = Vec::new();
    for number in digits.chunks(found / cells) {
        let mut size = (number[0] & 7) as i8;
        if let Some(&low) = number.get(1) {
            size = 16 * size + low as i8;
        }
        weights.push(if number[0] & 8 == 0 { size } else { -size });
    }
    Ok(weights)
}
