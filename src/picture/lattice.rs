//! How cells are laid out in a picture: as squares, or as hexagons.
//!
//! Hexagons are the same cells with each row half a cell to the left of the one above. That brings a
//! cell's six neighbours around it, and takes north-east and south-west away:
//!
//! ```text
//!  NW  N  ne           NW   N  ne
//!   W  ·   E         W    ·   E
//!  sw  S  SE      sw    S  SE
//! ```

use crate::geometry::Rect;
use crate::rule::{self, Neighborhood, Rule};

/// The distance between rows of hexagons that are one wide: half the square root of three.
pub const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Square,
    Hexagonal,
}

impl Lattice {
    /// The rule's own, unless the user has asked for `squares`.
    pub fn of(rule: &Rule, squares: bool) -> Self {
        match rule.lattice() {
            rule::Lattice::Hexagonal if !squares => Self::Hexagonal,
            _ => Self::Square,
        }
    }

    pub fn of_neighborhood(neighborhood: Neighborhood) -> Self {
        match neighborhood {
            Neighborhood::Hexagonal => Self::Hexagonal,
            _ => Self::Square,
        }
    }

    /// A step in cells as a step in the picture, where a cell is one wide.
    pub fn picture_from_cells(self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [x, y],
            Self::Hexagonal => [x - y / 2.0, y * HEXAGON_ROW],
        }
    }

    pub fn cells_from_picture(self, [across, down]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [across, down],
            Self::Hexagonal => [across + down / HEXAGON_ROW / 2.0, down / HEXAGON_ROW],
        }
    }

    /// The room that so many columns and rows of cells take in the picture.
    pub fn extent(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [columns, rows],
            // The points of the first and last rows stand out by a sixth of a row each.
            Self::Hexagonal => [columns + rows / 2.0, (rows + 1.0 / 3.0) * HEXAGON_ROW],
        }
    }

    /// The pixels to a cell at which `rect` just fits in a picture of this size.
    pub(super) fn scale_to_fill(self, rect: Rect, [width, height]: [f64; 2]) -> f64 {
        let sides = [rect.width, rect.height].map(|cells| cells.max(1) as f64);
        let [across, down] = self.extent(sides);
        f64::min(width.max(1.0) / across, height.max(1.0) / down)
    }

    /// The cell that shows at a place, both measured in cells from the corner of cell (0, 0).
    pub fn cell_at(self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [x.floor(), y.floor()],
            Self::Hexagonal => {
                let row = y.floor();
                let next_nearest_row = if y - row < 0.5 { row - 1.0 } else { row + 1.0 };
                let [one, other] = [row, next_nearest_row].map(|row| Row::new(row, y));
                let is_in_first = one.depth(x - y / 2.0) >= 0.0;
                let chosen = if is_in_first { one } else { other };
                [chosen.column_at(x - y / 2.0).floor(), chosen.number]
            }
        }
    }
}

/// A row of hexagons, as it is met by one level line through the picture.
#[derive(Clone, Copy)]
pub struct Row {
    pub number: f64,
    /// How far the line is from the middle of the row, in the picture.
    height: f64,
}

impl Row {
    /// The line lies at `y`, in rows.
    pub fn new(number: f64, y: f64) -> Self {
        let height = (y - number - 0.5).abs() * HEXAGON_ROW;
        Self { number, height }
    }

    /// The column at this distance along the line, and the share of the way across it.
    #[inline]
    pub fn column_at(self, across: f64) -> f64 {
        across + (self.number + 0.5) / 2.0
    }

    fn depth(self, across: f64) -> f64 {
        self.depth_within(self.column_at(across).rem_euclid(1.0))
    }

    /// How far the line is inside a hexagon, at a share of the way across. Outside it is negative.
    #[inline]
    pub fn depth_within(self, share: f64) -> f64 {
        let to_upright_side = (share - 0.5).abs();
        let to_sloping_side = to_upright_side / 2.0 + self.height * HEXAGON_ROW;
        0.5 - to_upright_side.max(to_sloping_side)
    }
}
