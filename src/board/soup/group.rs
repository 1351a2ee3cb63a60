//! The 16 symmetries of Catagolue's soups, under Catagolue's names.
//!
//! A name starts with the shape: `C2` and `C4` for half and quarter turns, `D2`, `D4` and `D8` for
//! one, two and four mirrors, which are upright (`+`) or diagonal (`x`). It ends with the number of
//! cells that touch the centre: 1 for the middle of a cell, 2 for an edge and 4 for a corner.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// It is stored as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymmetryGroup {
    name: &'static str,
    pub(super) shape: Shape,
    pub(super) center: Center,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Plain,
    HalfTurn,
    QuarterTurn,
    /// Top and bottom mirror each other.
    Mirror,
    TwoMirrors,
    Diagonal,
    TwoDiagonals,
    FourMirrors,
}

/// Where the mirrors cross, or what the turns go round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Center {
    pub is_between_columns: bool,
    pub is_between_rows: bool,
}

impl Center {
    const CELL: Self = Self {
        is_between_columns: false,
        is_between_rows: false,
    };
    const UPPER_EDGE: Self = Self {
        is_between_rows: true,
        ..Self::CELL
    };
    const LEFT_EDGE: Self = Self {
        is_between_columns: true,
        ..Self::CELL
    };
    const CORNER: Self = Self {
        is_between_columns: true,
        is_between_rows: true,
    };
}

impl SymmetryGroup {
    pub const C1: Self = Self::new("C1", Shape::Plain, Center::CELL);

    pub const ALL: [Self; 16] = [
        Self::C1,
        Self::new("C2_1", Shape::HalfTurn, Center::CELL),
        Self::new("C2_2", Shape::HalfTurn, Center::UPPER_EDGE),
        Self::new("C2_4", Shape::HalfTurn, Center::CORNER),
        Self::new("C4_1", Shape::QuarterTurn, Center::CELL),
        Self::new("C4_4", Shape::QuarterTurn, Center::CORNER),
        Self::new("D2_+1", Shape::Mirror, Center::CELL),
        Self::new("D2_+2", Shape::Mirror, Center::UPPER_EDGE),
        Self::new("D2_x", Shape::Diagonal, Center::CELL),
        Self::new("D4_+1", Shape::TwoMirrors, Center::CELL),
        Self::new("D4_+2", Shape::TwoMirrors, Center::LEFT_EDGE),
        Self::new("D4_+4", Shape::TwoMirrors, Center::CORNER),
        Self::new("D4_x1", Shape::TwoDiagonals, Center::CELL),
        Self::new("D4_x4", Shape::TwoDiagonals, Center::CORNER),
        Self::new("D8_1", Shape::FourMirrors, Center::CELL),
        Self::new("D8_4", Shape::FourMirrors, Center::CORNER),
    ];

    const fn new(name: &'static str, shape: Shape, center: Center) -> Self {
        Self {
            name,
            shape,
            center,
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// What the name means, in a few words.
    pub fn meaning(self) -> &'static str {
        match (self.shape, self.center) {
            (Shape::Plain, _) => "no symmetry",
            (Shape::HalfTurn, Center::CELL) => "a half turn about a cell",
            (Shape::HalfTurn, Center::CORNER) => "a half turn about a corner",
            (Shape::HalfTurn, _) => "a half turn about an edge",
            (Shape::QuarterTurn, Center::CELL) => "a quarter turn about a cell",
            (Shape::QuarterTurn, _) => "a quarter turn about a corner",
            (Shape::Mirror, Center::CELL) => "a mirror through a row",
            (Shape::Mirror, _) => "a mirror between two rows",
            (Shape::Diagonal, _) => "a diagonal mirror",
            (Shape::TwoMirrors, Center::CELL) => "two mirrors on a cell",
            (Shape::TwoMirrors, Center::CORNER) => "two mirrors on a corner",
            (Shape::TwoMirrors, _) => "two mirrors on an edge",
            (Shape::TwoDiagonals, Center::CELL) => "two diagonals on a cell",
            (Shape::TwoDiagonals, _) => "two diagonals on a corner",
            (Shape::FourMirrors, Center::CELL) => "four mirrors on a cell",
            (Shape::FourMirrors, _) => "four mirrors on a corner",
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected one of the symmetries {}", SymmetryGroup::ALL.map(SymmetryGroup::name).join(", "))]
pub struct UnknownSymmetry;

impl FromStr for SymmetryGroup {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let is_meant = |group: &Self| group.name.eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_meant).ok_or(UnknownSymmetry)
    }
}

impl Serialize for SymmetryGroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for SymmetryGroup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for SymmetryGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
