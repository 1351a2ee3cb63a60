//! Which cells of an orbit touch, and where the others hold each other in check.
//!
//! Cells that are neighbours in some phase, or from one phase to the next, are one *island*. Islands
//! can act together only at a *gap*: an empty cell that they have as a neighbour and that stays
//! empty, though some of them alone would give birth there.

use foldhash::{HashMap, HashMapExt as _};

use crate::analysis::pieces::cell::Cell;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::disjoint_sets::DisjointSets;
use crate::analysis::pieces::orbit::Orbit;
use crate::analysis::pieces::symmetry::lattice_square;
use crate::board::set_bits;
use crate::geometry::Point;
use crate::slices::{pause_if_due, pause_now_and_then};

/// The place of a square's middle.
const MIDDLE: usize = 4;

pub struct Islands {
    /// The cells of each in the first phase.
    pub cells: Vec<Vec<Cell>>,
    pub gaps: Vec<Gap>,
}

pub struct Gap {
    /// The phase, and the place in it.
    pub time: usize,
    pub point: Point,
    /// At most four, since they do not touch.
    pub sides: Vec<Side>,
}

/// An island's cells around a gap.
pub struct Side {
    pub island: usize,
    /// The gap's 3×3 square in reading order, with no other island's cells.
    pub states: [u8; 9],
}

impl Gap {
    /// Whether a cell is born here if only those sides are there whose index `is_present`.
    pub fn has_birth(
        &self,
        is_present: impl Fn(usize) -> bool,
        orbit: &Orbit,
        rule: &CellRule,
    ) -> bool {
        let mut states = [0; 9];
        for (index, side) in self.sides.iter().enumerate() {
            if is_present(index) {
                states = std::array::from_fn(|place| states[place] | side.states[place]);
            }
        }
        rule.next_state(states, orbit.phases[self.time].is_odd) != 0
    }
}

impl Islands {
    /// Each cell of the first phase starts as an island, and they are followed through the period.
    /// Cells that are one of the `also_touching` steps apart, either way, count as neighbours too.
    pub async fn new(orbit: &Orbit, rule: &CellRule, also_touching: &[Point]) -> Self {
        let first: Vec<Cell> = orbit.phases[0].cells().collect();
        let mut tracer = Tracer {
            orbit,
            rule,
            sets: DisjointSets::new(first.len()),
            shared: Vec::new(),
        };
        let owned = first.iter().enumerate();
        let mut cells: Vec<_> = owned
            .map(|(owner, &cell)| OwnedCell { cell, owner })
            .collect();
        for time in 0..orbit.phases.len() {
            pause_if_due().await;
            if tracer.sets.count() == 1 {
                return Self {
                    cells: vec![first],
                    gaps: Vec::new(),
                };
            }
            let next = tracer.next_cells(&cells, time).await;
            for &step in also_touching {
                tracer.join_across(step, &cells, &next).await;
            }
            cells = next;
        }
        // A spark dies and is made anew: it belongs to the island that makes it.
        for (index, last) in cells.into_iter().enumerate() {
            pause_now_and_then(index).await;
            let place = (last.cell.point - orbit.motion.displacement).reading_order();
            if let Ok(same) = first.binary_search_by_key(&place, |cell| cell.point.reading_order())
            {
                tracer.sets.join(same, last.owner);
            }
        }
        tracer.into_islands(&first).await
    }
}

/// A cell, and the index of a cell of the first phase that it comes from.
#[derive(Clone, Copy)]
struct OwnedCell {
    cell: Cell,
    owner: usize,
}

/// A 3×3 square in reading order.
#[derive(Clone, Copy)]
struct Square {
    center: NearPoint,
    states: [u8; 9],
    /// The owner of each cell whose state is not 0. A board has few enough cells for 32 bits.
    owners: [u32; 9],
}

impl Square {
    /// The place and the owner of each cell.
    fn occupants(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = (0..9).filter(|&place| self.states[place] != 0);
        places.map(|place| (place, self.owners[place] as usize))
    }
}

/// An orbit lies near the origin, and short numbers are quicker.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NearPoint {
    x: i32,
    y: i32,
}

impl From<NearPoint> for Point {
    fn from(NearPoint { x, y }: NearPoint) -> Self {
        Self::new(x.into(), y.into())
    }
}

/// Follows an orbit's cells, and joins the owners of those that touch.
struct Tracer<'a> {
    orbit: &'a Orbit,
    rule: &'a CellRule,
    sets: DisjointSets,
    /// The squares that may turn out to be gaps, each with its time.
    shared: Vec<(usize, Square)>,
}

impl Tracer<'_> {
    async fn next_cells(&mut self, cells: &[OwnedCell], time: usize) -> Vec<OwnedCell> {
        let mut next = Vec::with_capacity(2 * cells.len());
        let squares = self.squares_around(cells).await;
        for (index, square) in squares.into_iter().enumerate() {
            pause_now_and_then(index).await;
            let walls = self.orbit.walls;
            if walls.is_none_or(|walls| walls.contains(square.center.into())) {
                next.extend(self.next_cell(square, time));
            }
        }
        next
    }

    /// Joins each of the cells to any that is a step away, now or in the next generation.
    async fn join_across(&mut self, step: Point, cells: &[OwnedCell], next: &[OwnedCell]) {
        let with_owner = |owned: &OwnedCell| (owned.cell.point, owned.owner);
        let owners: HashMap<Point, usize> = cells.iter().map(with_owner).collect();
        for (index, (point, owner)) in cells.iter().chain(next).map(with_owner).enumerate() {
            pause_now_and_then(index).await;
            for place in [point + step, point - step] {
                if let Some(&other) = owners.get(&place) {
                    self.sets.join(owner, other);
                }
            }
        }
    }

    /// Every square in which one of the cells is the middle or its neighbour.
    async fn squares_around(&self, cells: &[OwnedCell]) -> Vec<Square> {
        let on_lattice = lattice_square(self.rule.rule().lattice());
        let mut squares = Vec::with_capacity(6 * cells.len());
        let mut indices = HashMap::with_capacity(squares.capacity());
        for (number, &OwnedCell { cell, owner }) in cells.iter().enumerate() {
            pause_now_and_then(number).await;
            for bit in set_bits(on_lattice.into()) {
                let center = NearPoint {
                    x: cell.point.x as i32 + bit as i32 % 3 - 1,
                    y: cell.point.y as i32 + bit as i32 / 3 - 1,
                };
                let index = *indices.entry(center).or_insert(squares.len());
                if index == squares.len() {
                    squares.push(Square {
                        center,
                        states: [0; 9],
                        owners: [0; 9],
                    });
                }
                let place = 8 - bit as usize;
                squares[index].states[place] = cell.state;
                squares[index].owners[place] = owner as u32;
            }
        }
        squares
    }

    /// The middle of a square in the next generation, unless it is empty then.
    fn next_cell(&mut self, mut square: Square, time: usize) -> Option<OwnedCell> {
        let rule = self.rule;
        let is_odd = self.orbit.phases[time].is_odd;
        let state = rule.next_state(square.states, is_odd);
        let point = square.center.into();
        let owned_by = |owner: usize| {
            let cell = Cell { point, state };
            (state != 0).then_some(OwnedCell { cell, owner })
        };

        // A wall is part of an island only where it makes a difference.
        let unless_wall = |state: u8| if rule.is_wall(state) { 0 } else { state };
        let without_walls = square.states.map(unless_wall);
        if without_walls != square.states
            && rule.next_state(without_walls, is_odd) == unless_wall(state)
        {
            if rule.is_wall(state) {
                return owned_by(square.owners[MIDDLE] as usize);
            }
            square.states = without_walls;
        }

        let (_, first) = square.occupants().next()?;
        if state != 0 || square.states[MIDDLE] != 0 {
            for (_, owner) in square.occupants() {
                self.sets.join(first, owner);
            }
        } else if square
            .occupants()
            .any(|(_, owner)| self.sets.root(owner) != self.sets.root(first))
        {
            self.shared.push((time, square));
        }
        owned_by(first)
    }

    async fn into_islands(mut self, first: &[Cell]) -> Islands {
        let members = self.sets.grouped(0..first.len());
        let mut island_of = vec![0; first.len()];
        let mut cells = Vec::new();
        for (island, members) in members.iter().enumerate() {
            pause_now_and_then(island).await;
            for &member in members {
                island_of[member] = island;
            }
            cells.push(members.iter().map(|&member| first[member]).collect());
        }

        let mut gaps = Vec::new();
        for (index, &(time, square)) in self.shared.iter().enumerate() {
            pause_now_and_then(index).await;
            let gap = Gap {
                time,
                point: square.center.into(),
                sides: sides_of(&square, &island_of),
            };
            let has_birth_with =
                |subset: u32| gap.has_birth(|side| subset >> side & 1 == 1, self.orbit, self.rule);
            let all_sides = (1 << gap.sides.len()) - 1;
            if (1..all_sides).any(has_birth_with) {
                gaps.push(gap);
            }
        }
        Islands { cells, gaps }
    }
}

fn sides_of(square: &Square, island_of: &[usize]) -> Vec<Side> {
    let mut sides: Vec<Side> = Vec::new();
    for (place, owner) in square.occupants() {
        let island = island_of[owner];
        let known = sides.iter().position(|side| side.island == island);
        let index = known.unwrap_or(sides.len());
        if known.is_none() {
            let states = [0; 9];
            sides.push(Side { island, states });
        }
        sides[index].states[place] = square.states[place];
    }
    sides
}
