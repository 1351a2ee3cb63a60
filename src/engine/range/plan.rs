//! How to total a large neighbourhood with a few reads for each cell.
//!
//! Summing the cells along a direction undoes taking differences of the weights along it. Most
//! shapes have few differences: across and then down, a square of any size leaves its four corners.
//!
//! ```text
//! 1 1 1      -1 0 0 1      1 0 0 -1
//! 1 1 1  ->  -1 0 0 1  ->  0 0 0  0
//! 1 1 1      -1 0 0 1      0 0 0  0
//!                         -1 0 0  1
//! ```
//!
//! The diagonals do the same for a diamond or a hexagon. A circle keeps some terms for each row.

use std::collections::BTreeMap;

use crate::rule::Shape;

/// No term lies further than this beyond the shape's reach.
pub const MARGIN: usize = 3;

/// So many cells to the right, and so many down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    pub x: isize,
    pub y: isize,
}

pub const ACROSS: Offset = Offset { x: 1, y: 0 };
const DOWN: Offset = Offset { x: 0, y: 1 };
const FALLING: Offset = Offset { x: 1, y: 1 };
const RISING: Offset = Offset { x: -1, y: 1 };
const TWO_ACROSS: Offset = Offset { x: 2, y: 0 };
const TWO_DOWN: Offset = Offset { x: 0, y: 2 };

/// The directions that are worth trying together.
const CANDIDATES: [&[Offset]; 8] = [
    &[DOWN],
    &[ACROSS, DOWN],
    &[FALLING, RISING],
    &[ACROSS, DOWN, FALLING],
    &[ACROSS, FALLING, RISING],
    &[ACROSS, DOWN, FALLING, RISING],
    &[TWO_ACROSS, TWO_DOWN],
    &[ACROSS, ACROSS, DOWN, DOWN],
];

/// The terms that have one factor.
pub struct Terms {
    pub factor: i32,
    /// From the top-left corner of the square that reaches [`MARGIN`] beyond the shape.
    pub places: Vec<Offset>,
}

pub struct Plan {
    /// The cells are summed along each of these.
    pub directions: &'static [Offset],
    /// A total is then the sum of these terms. A triangular shape has a second list, for the cells
    /// that are upside down.
    pub terms: Vec<Vec<Terms>>,
}

impl Plan {
    pub fn term_count(&self) -> usize {
        let terms = self.terms.iter().flatten();
        terms.map(|terms| terms.places.len()).sum()
    }

    /// The cheapest plan for totals of so many bytes.
    pub fn new(shape: &Shape, total_bytes: usize) -> Self {
        let mut ways_up = vec![Weights::of(shape, 1)];
        if shape.is_triangular() {
            ways_up.push(Weights::of(shape, -1));
        }
        let cost = |directions: &[Offset]| {
            let terms = ways_up
                .iter()
                .map(|weights| weights.differences(directions).count());
            let sums = directions
                .iter()
                .map(|&along| cost_of_sum(along, total_bytes));
            terms.sum::<usize>() + sums.sum::<usize>()
        };
        let candidates = CANDIDATES.into_iter().chain([&[][..]]);
        let cheapest = candidates.min_by_key(|directions| cost(directions));
        let directions = cheapest.unwrap_or_default();
        let terms = ways_up
            .iter()
            .map(|weights| weights.differences(directions).terms());
        Self {
            directions,
            terms: terms.collect(),
        }
    }
}

/// In terms. A sum of every other cell of a row is the one that cannot use vectors.
fn cost_of_sum(direction: Offset, total_bytes: usize) -> usize {
    match direction {
        TWO_ACROSS => 32 / total_bytes,
        ACROSS => 8,
        _ => 3,
    }
}

/// A square of weights, row by row, with the shape in its middle.
#[derive(Clone)]
struct Weights {
    side: usize,
    cells: Vec<i32>,
}

impl Weights {
    /// `way_up` is 1, or -1 for the shape upside down.
    fn of(shape: &Shape, way_up: i32) -> Self {
        let middle = shape.reach() + MARGIN as i32;
        let side = 2 * middle as usize + 1;
        let mut cells = vec![0; side * side];
        for (x, y) in shape.places() {
            cells[(y + middle) as usize * side + (x + middle) as usize] =
                shape.weight(x, way_up * y);
        }
        Self { side, cells }
    }

    /// Each weight less the next one, along each direction in turn.
    fn differences(&self, directions: &[Offset]) -> Self {
        let mut result = self.clone();
        for direction in directions {
            let step = direction.in_rows_of(self.side);
            for at in step..result.cells.len() {
                result.cells[at - step] -= result.cells[at];
            }
        }
        result
    }

    fn count(&self) -> usize {
        self.cells.iter().filter(|&&weight| weight != 0).count()
    }

    fn terms(&self) -> Vec<Terms> {
        let mut by_factor: BTreeMap<i32, Vec<Offset>> = BTreeMap::new();
        for (at, &weight) in self.cells.iter().enumerate() {
            if weight != 0 {
                by_factor.entry(weight).or_default().push(Offset {
                    x: (at % self.side) as isize,
                    y: (at / self.side) as isize,
                });
            }
        }
        let groups = by_factor.into_iter();
        groups
            .map(|(factor, places)| Terms { factor, places })
            .collect()
    }
}

impl Offset {
    /// How far on it leads, in cells that are stored in rows of this length.
    #[inline(always)]
    pub fn in_rows_of(self, width: usize) -> usize {
        (self.y * width as isize + self.x) as usize
    }
}
