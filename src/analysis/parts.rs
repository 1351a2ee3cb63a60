//! Which cells of an orbit belong together.
//!
//! Every cell starts as a part of its own, and the parts are followed through the period. Wherever
//! a cell's fate differs from what the parts around it would give separately, those parts are
//! joined. So a pulsar's twelve lines end as one part, and two blocks side by side as two.

use foldhash::{HashMap, HashMapExt as _};

use super::cell::Cell;
use super::cell_rule::CellRule;
use super::orbit::Orbit;
use super::symmetry::lattice_square;
use crate::board::set_bits;
use crate::geometry::{Point, Rect};
use crate::slices::{pause_if_due, pause_now_and_then};

/// Which parts are joined where they have a neighbour in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joining {
    /// All of them.
    Touching,
    /// Those that change its fate together.
    Dependent,
}

/// A part is known by the index of one of its cells in the first phase.
type PartId = u32;

/// The cells of each part in the orbit's first phase.
pub async fn parts_of(orbit: &Orbit, joining: Joining, rule: &CellRule) -> Vec<Vec<Cell>> {
    let first_phase: Vec<OwnedCell> = (0..)
        .zip(orbit.phases[0].cells())
        .map(|(owner, cell)| OwnedCell { cell, owner })
        .collect();
    let mut parts = Parts::new(first_phase.len());

    // Joining two parts changes what they do apart, so go round until a whole period joins none.
    loop {
        let count_before = parts.count;
        follow_period(orbit, &first_phase, joining, rule, &mut parts).await;
        if parts.count == count_before || joining == Joining::Touching {
            break;
        }
    }

    let mut by_root = vec![Vec::new(); first_phase.len()];
    for OwnedCell { cell, owner } in first_phase {
        pause_now_and_then(owner as usize).await;
        by_root[parts.root(owner) as usize].push(cell);
    }
    by_root.retain(|part| !part.is_empty());
    by_root
}

/// Joins the parts that meet in the course of one period.
async fn follow_period(
    orbit: &Orbit,
    first_phase: &[OwnedCell],
    joining: Joining,
    rule: &CellRule,
    parts: &mut Parts,
) {
    let mut cells = first_phase.to_vec();
    for phase in &orbit.phases {
        pause_if_due().await;
        if parts.count == 1 {
            return;
        }
        let step = Step {
            rule,
            joining,
            is_odd: phase.is_odd,
            walls: orbit.walls,
        };
        cells = step.next_cells(&cells, parts).await;
    }
    // A spark dies and is made anew: it belongs to the part that makes it.
    cells.sort_unstable_by_key(|owned| owned.cell.point.reading_order());
    for (before, after) in first_phase.iter().zip(cells) {
        parts.join(before.owner, after.owner);
    }
}

/// A cell, and the part that it comes from.
#[derive(Clone, Copy)]
struct OwnedCell {
    cell: Cell,
    owner: PartId,
}

/// A 3×3 square in reading order.
struct Square {
    center: NearPoint,
    states: [u8; 9],
    /// The owner of each cell whose state is not 0.
    owners: [PartId; 9],
    /// A bit for each of those cells.
    occupied: u16,
}

impl Square {
    fn occupied_places(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.occupied.into()).map(|place| place as usize)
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

/// The way from one generation to the next.
struct Step<'a> {
    rule: &'a CellRule,
    joining: Joining,
    is_odd: bool,
    walls: Option<Rect>,
}

impl Step<'_> {
    /// The next generation. Parts that affect each other on the way are joined.
    async fn next_cells(&self, cells: &[OwnedCell], parts: &mut Parts) -> Vec<OwnedCell> {
        let mut next = Vec::with_capacity(2 * cells.len());
        let squares = self.squares_around(cells).await;
        for (index, square) in squares.into_iter().enumerate() {
            pause_now_and_then(index).await;
            if self
                .walls
                .is_none_or(|walls| walls.contains(square.center.into()))
            {
                next.extend(self.next_cell(square, parts));
            }
        }
        next
    }

    /// Every square in which one of the cells is the middle or its neighbour.
    async fn squares_around(&self, cells: &[OwnedCell]) -> Vec<Square> {
        let on_lattice = lattice_square(self.rule.rule().lattice());
        // The order is kept apart from the map, since it can decide between equally good splits.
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
                        occupied: 0,
                    });
                }
                let square = &mut squares[index];
                let place = 8 - bit as usize;
                square.states[place] = cell.state;
                square.owners[place] = owner;
                square.occupied |= 1 << place;
            }
        }
        squares
    }

    /// The middle of a square in the next generation, unless it is empty then.
    fn next_cell(&self, mut square: Square, parts: &mut Parts) -> Option<OwnedCell> {
        for place in square.occupied_places() {
            square.owners[place] = parts.root(square.owners[place]);
        }
        let present = || square.occupied_places().map(|place| square.owners[place]);
        let state = self.rule.next_state(square.states, self.is_odd);
        let owned_by = |owner: PartId| {
            let point = square.center.into();
            let cell = Cell { point, state };
            (state != 0).then_some(OwnedCell { cell, owner })
        };
        let first = present().next()?;
        if present().all(|part| part == first) {
            return owned_by(first);
        }

        // The parts are independent here if just one of them makes the cell what it is when alone,
        // or if it stays empty whether they are alone or together.
        let mut makers = present().filter(|&part| self.state_with_only(part, &square) != 0);
        match makers.next() {
            _ if self.joining == Joining::Touching => {}
            None if state == 0 => return None,
            Some(maker)
                if self.state_with_only(maker, &square) == state
                    && makers.all(|other| other == maker) =>
            {
                return owned_by(maker);
            }
            _ => {}
        }
        for part in present() {
            parts.join(first, part);
        }
        owned_by(first)
    }

    /// The next state of the middle of a square, if only one part is there.
    fn state_with_only(&self, part: PartId, square: &Square) -> u8 {
        let mut states = [0; 9];
        for place in square.occupied_places() {
            if square.owners[place] == part {
                states[place] = square.states[place];
            }
        }
        self.rule.next_state(states, self.is_odd)
    }
}

/// Which parts have been joined, as a union-find forest.
struct Parts {
    parents: Vec<PartId>,
    /// How many separate parts there are.
    count: usize,
}

impl Parts {
    fn new(count: usize) -> Self {
        Self {
            parents: (0..count as PartId).collect(),
            count,
        }
    }

    /// The part that stands for all that are joined to this one.
    fn root(&mut self, mut part: PartId) -> PartId {
        while self.parent(part) != part {
            let grandparent = self.parent(self.parent(part));
            self.parents[part as usize] = grandparent;
            part = grandparent;
        }
        part
    }

    fn parent(&self, part: PartId) -> PartId {
        self.parents[part as usize]
    }

    fn join(&mut self, a: PartId, b: PartId) {
        let a = self.root(a);
        let b = self.root(b);
        if a != b {
            self.parents[a.max(b) as usize] = a.min(b);
            self.count -= 1;
        }
    }
}
