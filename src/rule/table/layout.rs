//! The order in which a table lists a cell's neighbours, and the other orders that its symmetry allows.

use crate::geometry::{NEIGHBOR_OFFSETS, Point};
use crate::rule::Neighborhood;

// A neighbour's place in reading order.
pub const NW: usize = 0;
pub const N: usize = 1;
pub const NE: usize = 2;
pub const W: usize = 3;
pub const E: usize = 4;
pub const SW: usize = 5;
pub const S: usize = 6;
pub const SE: usize = 7;

/// One of the values of `neighborhood:`.
pub struct Layout {
    pub name: &'static str,
    pub neighborhood: Neighborhood,
    /// The neighbours as a line lists them, which is clockwise.
    pub ring: &'static [usize],
    /// Besides `none` and `permute`.
    symmetries: &'static [Named],
}

/// One of the values of `symmetries:`.
struct Named {
    name: &'static str,
    /// How many rotations there are, counting the one that moves nothing.
    rotations: usize,
    reflects: bool,
}

const fn rotating(name: &'static str, rotations: usize) -> Named {
    Named {
        name,
        rotations,
        reflects: false,
    }
}

const fn reflecting(name: &'static str, rotations: usize) -> Named {
    Named {
        name,
        rotations,
        reflects: true,
    }
}

const NONE: Named = rotating("none", 1);

pub const LAYOUTS: &[Layout] = &[
    Layout {
        name: "Moore",
        neighborhood: Neighborhood::Moore,
        ring: &[N, NE, E, SE, S, SW, W, NW],
        symmetries: &[
            rotating("rotate4", 4),
            rotating("rotate8", 8),
            reflecting("reflect_horizontal", 1),
            reflecting("rotate4reflect", 4),
            reflecting("rotate8reflect", 8),
        ],
    },
    Layout {
        name: "vonNeumann",
        neighborhood: Neighborhood::VonNeumann,
        ring: &[N, E, S, W],
        symmetries: &[
            rotating("rotate4", 4),
            reflecting("reflect_horizontal", 1),
            reflecting("rotate4reflect", 4),
        ],
    },
    Layout {
        name: "hexagonal",
        neighborhood: Neighborhood::Hexagonal,
        ring: &[N, E, SE, S, W, NW],
        symmetries: &[
            rotating("rotate2", 2),
            rotating("rotate3", 3),
            rotating("rotate6", 6),
            reflecting("rotate6reflect", 6),
        ],
    },
    Layout {
        name: "oneDimensional",
        neighborhood: Neighborhood::VonNeumann,
        ring: &[W, E],
        // With two neighbours, a reflection is half a turn.
        symmetries: &[rotating("reflect", 2)],
    },
];

/// The orders in which a line's neighbours may lie around a cell.
pub enum Symmetry {
    /// Each order gives, for each of the line's neighbours, its place in the ring.
    Orders(Vec<Vec<usize>>),
    Permute,
}

impl Symmetry {
    /// Whether the line's neighbour number `from` may lie at place `to` of the ring.
    pub fn may_move(&self, from: usize, to: usize) -> bool {
        match self {
            Self::Orders(orders) => orders.iter().any(|order| order[from] == to),
            Self::Permute => true,
        }
    }
}

impl Layout {
    pub fn symmetry_names(&self) -> Vec<&'static str> {
        let mut names = vec![NONE.name, "permute"];
        names.extend(self.symmetries.iter().map(|named| named.name));
        names
    }

    pub fn symmetry(&self, name: &str) -> Option<Symmetry> {
        if name.eq_ignore_ascii_case("permute") {
            return Some(Symmetry::Permute);
        }
        let mut known = self.symmetries.iter().chain([&NONE]);
        let named = known.find(|named| named.name.eq_ignore_ascii_case(name))?;
        let size = self.ring.len();
        let mut orders = Vec::new();
        for shift in (0..size).step_by(size / named.rotations) {
            orders.push((0..size).map(|at| (shift + at) % size).collect());
            if named.reflects {
                orders.push((0..size).map(|at| (shift + size - at) % size).collect());
            }
        }
        Some(Symmetry::Orders(orders))
    }

    /// Whether the turn takes neighbours to neighbours, in an order that the symmetry allows.
    pub fn allows(&self, symmetry: &Symmetry, turn: impl Fn(Point) -> Point) -> bool {
        let mut order = Vec::new();
        for &neighbor in self.ring {
            let turned = turn(NEIGHBOR_OFFSETS[neighbor]);
            match self
                .ring
                .iter()
                .position(|&other| NEIGHBOR_OFFSETS[other] == turned)
            {
                Some(place) => order.push(place),
                None => return false,
            }
        }
        match symmetry {
            Symmetry::Orders(orders) => orders.contains(&order),
            Symmetry::Permute => true,
        }
    }
}
