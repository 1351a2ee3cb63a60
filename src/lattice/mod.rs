//! The shapes that cells can have. Each lattice is a [`Geometry`], in a file of its own.
//!
//! Cells are in columns and rows on every lattice. A *picture* is measured in columns: its unit is
//! the distance from one cell of a row to the next.

mod hexagonal;
mod square;
mod triangular;

use crate::geometry::{NEIGHBOR_OFFSETS, Point, Rect, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Square,
    Hexagonal,
    /// A cell points down where its column and row add up to an even number, and otherwise up.
    Triangular,
    /// The same, as it is seen from a cell that points up.
    OddTriangular,
}

struct Geometry {
    /// The step in the picture from a cell to the one in the next row.
    row: [f64; 2],
    /// How much wider and higher a block of cells is than its columns and rows make it.
    overhang: [f64; 2],
    /// The sides of the cell at the origin, clockwise.
    sides: &'static [Side],
    /// The cells that share only a corner with it.
    at_corners: &'static [[i128; 2]],
    /// If every other cell is the first one after a half turn, the lattice as seen from those.
    from_odd_cells: Option<Lattice>,
    /// Takes cells to cells, as the turn looks in the picture, about a place at or beside the origin.
    /// A rotation is by the smallest angle that the lattice has.
    turn: fn(Point, Turn) -> Point,
    /// A displacement as the numbers of steps with which a speed is named.
    steps: fn(Point) -> Point,
}

#[derive(Clone, Copy)]
pub struct Side {
    /// The corner at which it starts, from the cell's middle.
    pub start: [f64; 2],
    /// The cell beyond it.
    pub across: Point,
}

impl Side {
    const fn new(start: [f64; 2], x: i128, y: i128) -> Self {
        let across = Point::new(x, y);
        Self { start, across }
    }
}

impl Lattice {
    fn geometry(self) -> &'static Geometry {
        match self {
            Self::Square => &square::SQUARES,
            Self::Hexagonal => &hexagonal::HEXAGONS,
            Self::Triangular => &triangular::TRIANGLES,
            Self::OddTriangular => &triangular::ODD_TRIANGLES,
        }
    }

    /// The same lattice, with its origin moved to `cell`.
    pub fn seen_from(self, cell: Point) -> Self {
        let is_odd = (cell.x + cell.y) & 1 == 1;
        let other = self.geometry().from_odd_cells.filter(|_| is_odd);
        other.unwrap_or(self)
    }

    /// The sides of one cell, clockwise.
    pub fn sides_of(self, cell: Point) -> &'static [Side] {
        self.seen_from(cell).geometry().sides
    }

    /// The cells that share a side or a corner with one.
    pub fn touching(self, cell: Point) -> impl Iterator<Item = Point> {
        let geometry = self.seen_from(cell).geometry();
        let at_sides = geometry.sides.iter().map(|side| side.across);
        let at_corners = geometry.at_corners.iter().map(|&[x, y]| Point::new(x, y));
        at_sides.chain(at_corners).map(move |step| cell + step)
    }

    /// Where a cell goes when the picture is turned about a place at or beside the cell `pivot`.
    pub fn turned(self, cell: Point, turn: Turn, pivot: Point) -> Point {
        pivot + (self.seen_from(pivot).geometry().turn)(cell - pivot, turn)
    }

    /// A displacement as the numbers of steps with which a speed is named.
    pub fn steps(self, displacement: Point) -> Point {
        (self.geometry().steps)(displacement)
    }

    /// A step in cells as a step in the picture.
    pub fn picture_from_cells(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [slant, height] = self.geometry().row;
        [x + y * slant, y * height]
    }

    pub fn cells_from_picture(self, [across, down]: [f64; 2]) -> [f64; 2] {
        let [slant, height] = self.geometry().row;
        [across - down / height * slant, down / height]
    }

    /// The room that so many columns and rows of cells take in the picture.
    pub fn extent(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        let Geometry { row, overhang, .. } = self.geometry();
        let width = columns + rows * row[0].abs();
        [width + overhang[0], rows * row[1] + overhang[1]]
    }

    /// The pixels to a cell at which `rect` just fits in a picture of this size.
    pub fn scale_to_fill(self, rect: Rect, [width, height]: [f64; 2]) -> f64 {
        let sides = [rect.width, rect.height].map(|cells| cells.max(1) as f64);
        let [across, down] = self.extent(sides);
        f64::min(width.max(1.0) / across, height.max(1.0) / down)
    }

    /// The cell that shows at a place, which is given in columns and rows from the corner of `near`
    /// and is less than one of each away.
    pub fn cell_at(self, near: Point, [x, y]: [f64; 2]) -> Point {
        let holds_place = |offset: &Point| {
            let from_middle = [x - offset.x as f64 - 0.5, y - offset.y as f64 - 0.5];
            let place = self.picture_from_cells(from_middle);
            self.borders_of(near + *offset)
                .all(|border| border.depth(place) >= 0.0)
        };
        let mut offsets = [Point::default()].into_iter().chain(NEIGHBOR_OFFSETS);
        near + offsets.find(holds_place).unwrap_or_default()
    }

    /// The lines through the sides of one cell.
    pub fn borders_of(self, cell: Point) -> impl Iterator<Item = Border> {
        let sides = self.sides_of(cell);
        let next_sides = sides.iter().cycle().skip(1);
        let pairs = sides.iter().zip(next_sides);
        pairs.map(|(side, next)| Border::through(side.start, next.start))
    }
}

/// A straight line that has a cell on its right.
#[derive(Clone, Copy)]
pub struct Border {
    /// The direction from the line into the cell. Its length is 1.
    pub inwards: [f64; 2],
    /// How far the cell's middle is from the line.
    distance: f64,
}

impl Border {
    fn through([x, y]: [f64; 2], [to_x, to_y]: [f64; 2]) -> Self {
        let length = (to_x - x).hypot(to_y - y);
        let inwards = [(y - to_y) / length, (to_x - x) / length];
        let distance = -(x * inwards[0] + y * inwards[1]);
        Self { inwards, distance }
    }

    /// How far inside the line a place is, given from the cell's middle. Outside it is negative.
    pub fn depth(self, [x, y]: [f64; 2]) -> f64 {
        self.distance + x * self.inwards[0] + y * self.inwards[1]
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const LATTICES: [Lattice; 4] = [
        Lattice::Square,
        Lattice::Hexagonal,
        Lattice::Triangular,
        Lattice::OddTriangular,
    ];

    #[test]
    fn a_turn_keeps_neighbors_together_and_is_undone_by_its_opposite() {
        let pivot = Point::new(2, -5);
        for lattice in LATTICES {
            let turned = |cell, turn| lattice.turned(cell, turn, pivot);
            let neighbors = |cell: Point| {
                lattice
                    .sides_of(cell)
                    .iter()
                    .map(move |side| cell + side.across)
            };
            for cell in Rect::centered(6, 6).points() {
                for turn in Turn::ALL {
                    for neighbor in neighbors(cell) {
                        let mut around = neighbors(turned(cell, turn));
                        assert!(
                            around.any(|it| it == turned(neighbor, turn)),
                            "{lattice:?} {turn:?}"
                        );
                    }
                }
                assert_eq!(
                    turned(turned(cell, Turn::Clockwise), Turn::Anticlockwise),
                    cell
                );
                assert_eq!(turned(turned(cell, Turn::FlipY), Turn::FlipY), cell);
            }
        }
    }

    #[test]
    fn cells_touch_if_they_have_a_corner_in_common() {
        for lattice in LATTICES {
            let corners = |cell: Point| {
                let [x, y] = lattice.picture_from_cells([cell.x as f64, cell.y as f64]);
                let starts = lattice.sides_of(cell).iter().map(|side| side.start);
                starts.map(move |[across, down]| {
                    [x + across, y + down].map(|place| (place * 1000.0).round())
                })
            };
            for cell in [Point::new(4, 4), Point::new(-3, 0)] {
                for other in Rect::of_cell(cell).grown(4).points() {
                    let is_shared = |corner| corners(other).any(|theirs| theirs == corner);
                    let touches = other != cell && corners(cell).any(is_shared);
                    let listed = lattice.touching(cell).filter(|&it| it == other);
                    assert_eq!(listed.count(), usize::from(touches), "{lattice:?}");
                }
            }
        }
    }

    #[test]
    fn just_beyond_each_side_lies_the_cell_that_it_names() {
        for lattice in LATTICES {
            for cell in [Point::new(4, 4), Point::new(-3, 0)] {
                let sides = lattice.sides_of(cell);
                for (side, next) in sides.iter().zip(sides.iter().cycle().skip(1)) {
                    let beyond = [0, 1].map(|axis| (side.start[axis] + next.start[axis]) * 0.51);
                    let place = lattice.cells_from_picture(beyond).map(|cells| cells + 0.5);
                    assert_eq!(
                        lattice.cell_at(cell, place),
                        cell + side.across,
                        "{lattice:?}"
                    );
                }
            }
        }
    }
}
