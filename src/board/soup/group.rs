//! The symmetries of Catagolue's soups, under Catagolue's names.
//!
//! A name starts with the shape: `C2` and `C4` for half and quarter turns, `D2`, `D4` and `D8` for
//! one, two and four mirrors, which are upright (`+`) or diagonal (`x`). It ends with the number of
//! cells that touch the centre: 1 for the middle of a cell, 2 for an edge and 4 for a corner.
//!
//! Hexagonal rules share six of those names, and have six of their own.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rule::{Neighborhood, Rule};

/// After a name that both lattices have, it asks for the square lattice's soups on hexagons.
const SQUARE_SUFFIX: &str = "_square";

/// One of Catagolue's symmetries. It is parsed from its name, and displays and is stored as that.
///
/// ```
/// let symmetry: petri_life::SymmetryGroup = "D2_+1".parse()?;
/// assert_eq!(symmetry.meaning(), "a mirror through a row");
/// # Ok::<(), petri_life::UnknownSymmetry>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymmetryGroup {
    name: &'static str,
    pub(super) shape: Shape,
    pub(super) center: Center,
    pub(super) on_hexagons: OnHexagons,
    /// The number of rows, if the 256 cells are not laid out as a square.
    pub(super) thin_rows: Option<u8>,
}

/// What becomes of a named soup under a hexagonal rule, where a mirror image has another future.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OnHexagons {
    /// Catagolue has no hexagonal soups of this name, so it stays as it is.
    Unchanged,
    /// It is mirrored from left to right.
    Mirrored,
    /// It would be mirrored, but has the [`SQUARE_SUFFIX`].
    KeptSquare,
    /// Only hexagonal rules have it.
    Own(HexagonalShape),
}

/// How a soup for hexagons is made from one for squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HexagonalShape {
    meaning: &'static str,
    /// The soup is first mirrored from left to right, and then perhaps from top to bottom.
    pub is_upside_down: bool,
    /// How far it then moves, both right and down.
    pub shift: i32,
    /// How many copies of it then stand evenly round the origin: 1, 3 or 6.
    pub copies: usize,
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
    /// No symmetry.
    pub const C1: Self = Self::new("C1", Shape::Plain, Center::CELL).shared();

    /// Those of the square lattice.
    pub(crate) const ALL: [Self; 16] = [
        Self::C1,
        Self::new("C2_1", Shape::HalfTurn, Center::CELL).shared(),
        Self::new("C2_2", Shape::HalfTurn, Center::UPPER_EDGE),
        Self::new("C2_4", Shape::HalfTurn, Center::CORNER).shared(),
        Self::new("C4_1", Shape::QuarterTurn, Center::CELL),
        Self::new("C4_4", Shape::QuarterTurn, Center::CORNER),
        Self::new("D2_+1", Shape::Mirror, Center::CELL),
        Self::new("D2_+2", Shape::Mirror, Center::UPPER_EDGE),
        Self::new("D2_x", Shape::Diagonal, Center::CELL).shared(),
        Self::new("D4_+1", Shape::TwoMirrors, Center::CELL),
        Self::new("D4_+2", Shape::TwoMirrors, Center::LEFT_EDGE),
        Self::new("D4_+4", Shape::TwoMirrors, Center::CORNER),
        Self::new("D4_x1", Shape::TwoDiagonals, Center::CELL).shared(),
        Self::new("D4_x4", Shape::TwoDiagonals, Center::CORNER).shared(),
        Self::new("D8_1", Shape::FourMirrors, Center::CELL),
        Self::new("D8_4", Shape::FourMirrors, Center::CORNER),
    ];

    const THIN: [Self; 4] = [
        Self::thin("8x32", 8),
        Self::thin("4x64", 4),
        Self::thin("2x128", 2),
        Self::thin("1x256", 1),
    ];

    /// The shifts are apgsearch's. In `D6_1` and `D12` they take each copy's mirror off the centre.
    const ONLY_HEXAGONAL: [Self; 6] = [
        Self::hexagonal(
            "C3_1",
            Shape::Plain,
            HexagonalShape {
                meaning: "a third of a turn",
                is_upside_down: false,
                shift: 8,
                copies: 3,
            },
        ),
        Self::hexagonal(
            "C6",
            Shape::Plain,
            HexagonalShape {
                meaning: "a sixth of a turn",
                is_upside_down: false,
                shift: 0,
                copies: 6,
            },
        ),
        Self::hexagonal(
            "D2_xo",
            Shape::Diagonal,
            HexagonalShape {
                meaning: "a mirror along a line of cells",
                is_upside_down: true,
                shift: 0,
                copies: 1,
            },
        ),
        Self::hexagonal(
            "D6_1",
            Shape::Diagonal,
            HexagonalShape {
                meaning: "a third of a turn, of D2_x",
                is_upside_down: false,
                shift: 8,
                copies: 3,
            },
        ),
        Self::hexagonal(
            "D6_1o",
            Shape::Diagonal,
            HexagonalShape {
                meaning: "three mirrors along lines of cells",
                is_upside_down: true,
                shift: 0,
                copies: 3,
            },
        ),
        Self::hexagonal(
            "D12",
            Shape::Diagonal,
            HexagonalShape {
                meaning: "a sixth of a turn, of D2_x",
                is_upside_down: false,
                shift: 8,
                copies: 6,
            },
        ),
    ];

    const fn new(name: &'static str, shape: Shape, center: Center) -> Self {
        Self {
            name,
            shape,
            center,
            on_hexagons: OnHexagons::Unchanged,
            thin_rows: None,
        }
    }

    const fn thin(name: &'static str, rows: u8) -> Self {
        Self {
            thin_rows: Some(rows),
            ..Self::new(name, Shape::Plain, Center::CELL).shared()
        }
    }

    /// Marks a name that Catagolue also has for hexagonal rules.
    const fn shared(self) -> Self {
        Self {
            on_hexagons: OnHexagons::Mirrored,
            ..self
        }
    }

    const fn hexagonal(name: &'static str, shape: Shape, own: HexagonalShape) -> Self {
        Self {
            on_hexagons: OnHexagons::Own(own),
            ..Self::new(name, shape, Center::CELL)
        }
    }

    fn of_any_lattice() -> impl Iterator<Item = Self> {
        Self::ALL
            .into_iter()
            .chain(Self::ONLY_HEXAGONAL)
            .chain(Self::THIN)
    }

    /// Those that Catagolue has for this rule.
    pub fn for_rule(rule: &Rule) -> Vec<Self> {
        if !is_hexagonal(rule) {
            return [&Self::ALL[..], &Self::THIN].concat();
        }
        let suits = |group: &Self| group.on_hexagons != OnHexagons::Unchanged;
        Self::of_any_lattice().filter(suits).collect()
    }

    /// The symmetry that gives this one's soups for squares under a hexagonal rule too.
    pub(crate) fn kept_square(self) -> Self {
        match self.on_hexagons {
            OnHexagons::Mirrored => Self {
                on_hexagons: OnHexagons::KeptSquare,
                ..self
            },
            _ => self,
        }
    }

    /// Whether a random soup of any size can have it.
    pub(crate) fn suits_any_size(self) -> bool {
        !self.needs_hexagons() && self.thin_rows.is_none()
    }

    fn needs_hexagons(self) -> bool {
        matches!(
            self.on_hexagons,
            OnHexagons::KeptSquare | OnHexagons::Own(_)
        )
    }

    pub(crate) fn check(self, rule: &Rule) -> Result<(), NeedsHexagons> {
        if self.needs_hexagons() && !is_hexagonal(rule) {
            return Err(NeedsHexagons(self));
        }
        Ok(())
    }

    pub(crate) fn name(self) -> &'static str {
        self.name
    }

    /// What the name means, in a few words.
    pub fn meaning(self) -> &'static str {
        if let OnHexagons::Own(own) = self.on_hexagons {
            return own.meaning;
        }
        match (self.shape, self.center) {
            (Shape::Plain, _) if self.thin_rows.is_some() => "no symmetry, in a long strip",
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

pub(super) fn is_hexagonal(rule: &Rule) -> bool {
    rule.neighborhood() == Neighborhood::Hexagonal
}

#[derive(Debug, thiserror::Error)]
#[error("the symmetry {0} needs a hexagonal rule, such as B2o/S2m34H")]
pub struct NeedsHexagons(SymmetryGroup);

/// A text that names no [`SymmetryGroup`]. Its message lists the names.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[error(
    "expected one of the symmetries {}, {}, or under a hexagonal rule {}",
    SymmetryGroup::ALL.map(SymmetryGroup::name).join(", "),
    SymmetryGroup::THIN.map(SymmetryGroup::name).join(", "),
    SymmetryGroup::ONLY_HEXAGONAL.map(SymmetryGroup::name).join(", ")
)]
pub struct UnknownSymmetry;

impl FromStr for SymmetryGroup {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let is_meant = |group: &Self| group.to_string().eq_ignore_ascii_case(text.trim());
        let mut known = Self::of_any_lattice().chain(Self::ALL.map(Self::kept_square));
        known.find(is_meant).ok_or(UnknownSymmetry)
    }
}

impl Serialize for SymmetryGroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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
        f.write_str(self.name)?;
        if self.on_hexagons == OnHexagons::KeptSquare {
            f.write_str(SQUARE_SUFFIX)?;
        }
        Ok(())
    }
}
