//! Points, rectangles and quarter turns on the cell lattice. x grows rightwards and y downwards.

use std::ops::{Add, Neg, Sub};

/// Cells lie at coordinates from `-COORDINATE_LIMIT` up to, but not including, `COORDINATE_LIMIT`.
///
/// The seven spare bits of an `i128` let sums and differences of coordinates go unchecked.
pub const COORDINATE_LIMIT: i128 = 1 << 120;

/// The place of one cell. x grows rightwards and y downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cells", derive(bevy::reflect::Reflect))]
pub struct Point {
    /// The column.
    pub x: i128,
    /// The row.
    pub y: i128,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i128, y: i128) -> Self {
        Self { x, y }
    }

    /// A sort key that orders cells as a page is read.
    pub(crate) fn reading_order(self) -> (i128, i128) {
        (self.y, self.x)
    }

    pub(crate) fn turned(self, turn: Turn) -> Self {
        let mut point = self;
        if turn.transposes() {
            point = Self::new(self.y, self.x);
        }
        if turn.flips_x() {
            point.x = -point.x;
        }
        if turn.flips_y() {
            point.y = -point.y;
        }
        point
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// The eight neighbours of the origin, in reading order.
pub const NEIGHBOR_OFFSETS: [Point; 8] = [
    Point::new(-1, -1),
    Point::new(0, -1),
    Point::new(1, -1),
    Point::new(-1, 0),
    Point::new(1, 0),
    Point::new(-1, 1),
    Point::new(0, 1),
    Point::new(1, 1),
];

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i128,
    /// The top row.
    pub y: i128,
    /// The number of columns.
    pub width: i128,
    /// The number of rows.
    pub height: i128,
}

impl Rect {
    /// Every place that a cell may have.
    pub(crate) const UNIVERSE: Self = Self::new(
        -COORDINATE_LIMIT,
        -COORDINATE_LIMIT,
        2 * COORDINATE_LIMIT,
        2 * COORDINATE_LIMIT,
    );

    /// The rectangle whose top-left cell is in column `x` and row `y`.
    pub const fn new(x: i128, y: i128, width: i128, height: i128) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// A rectangle around the origin, placed as Golly places a bounded grid.
    pub(crate) const fn centered(width: i128, height: i128) -> Self {
        Self::new(-(width / 2), -(height / 2), width, height)
    }

    /// The rectangle of one cell.
    pub(crate) const fn of_cell(cell: Point) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self::new(
            a.x.min(b.x),
            a.y.min(b.y),
            (a.x - b.x).abs() + 1,
            (a.y - b.y).abs() + 1,
        )
    }

    /// The top-left cell.
    pub(crate) fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The bottom-right cell.
    pub(crate) fn last(self) -> Point {
        Point::new(self.right() - 1, self.bottom() - 1)
    }

    pub(crate) fn center(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// The first column beyond the rectangle.
    pub(crate) fn right(self) -> i128 {
        self.x + self.width
    }

    /// The first row beyond the rectangle.
    pub(crate) fn bottom(self) -> i128 {
        self.y + self.height
    }

    pub(crate) fn longer_side(self) -> i128 {
        self.width.max(self.height)
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.contains(other.corner()) && self.contains(other.last())
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The cells that are in both, if there are any.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    /// The part in which cells can be, if there is any. Unlike the other methods, it takes any numbers.
    pub(crate) fn part_in_universe(self) -> Option<Self> {
        let clamped = |at: i128| at.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        let x = clamped(self.x);
        let y = clamped(self.y);
        let right = clamped(self.x.saturating_add(self.width));
        let bottom = clamped(self.y.saturating_add(self.height));
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::new(x, y, right - x, bottom - y)
    }

    /// The rectangle with `margin` more cells on each side.
    pub(crate) fn grown(self, margin: i128) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    pub(crate) fn translated(self, offset: Point) -> Self {
        Self::new(
            self.x + offset.x,
            self.y + offset.y,
            self.width,
            self.height,
        )
    }

    pub(crate) fn turned(self, turn: Turn) -> Self {
        Self::spanning(self.corner().turned(turn), self.last().turned(turn))
    }

    /// Every cell, in reading order.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}

/// The eight symmetries of the square, about the cell at the origin.
///
/// Each is up to three steps, in this order: exchange the axes, negate x, negate y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// Nothing moves.
    None,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
    /// A half turn.
    Half,
    /// x and y change places.
    Transpose,
    /// A quarter turn that takes the right to the bottom.
    Clockwise,
    /// A quarter turn that takes the right to the top.
    Anticlockwise,
    /// A flip about the diagonal from the bottom left to the top right.
    AntiTranspose,
}

impl Turn {
    /// All eight.
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::FlipX,
        Self::FlipY,
        Self::Half,
        Self::Transpose,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::AntiTranspose,
    ];

    /// Whether it exchanges the axes.
    pub(crate) fn transposes(self) -> bool {
        matches!(
            self,
            Self::Transpose | Self::Clockwise | Self::Anticlockwise | Self::AntiTranspose
        )
    }

    /// Whether it negates x, after any exchange of the axes.
    pub(crate) fn flips_x(self) -> bool {
        matches!(
            self,
            Self::FlipX | Self::Half | Self::Clockwise | Self::AntiTranspose
        )
    }

    /// Whether it negates y, after any exchange of the axes.
    pub(crate) fn flips_y(self) -> bool {
        matches!(
            self,
            Self::FlipY | Self::Half | Self::Anticlockwise | Self::AntiTranspose
        )
    }
}
