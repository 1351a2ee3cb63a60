//! Taking a periodic piece apart into the objects that do not need each other.
//!
//! Every cell starts as a part of its own, and the parts are followed through the period. Wherever
//! a cell's fate differs from what the parts around it would give separately, those parts are
//! joined. So a pulsar's twelve lines end as one part, and two blocks side by side as two.

use std::rc::Rc;

use foldhash::HashMap;

use super::cell::Cell;
use super::cell_rule::CellRule;
use super::orbit::{Orbit, PeriodicPiece};
use super::runner::PieceRunner;
use super::symmetry::lattice_square;
use crate::geometry::{Point, Rect};

/// Takes pieces apart, and each orbit only once, however many pieces have it.
#[derive(Default)]
pub struct Splitter {
    splits: HashMap<*const Orbit, Split>,
}

struct Split {
    /// Kept so that no other orbit can take its address.
    _whole: Rc<Orbit>,
    /// Each in its first phase, and placed relative to the whole.
    objects: Vec<PeriodicPiece>,
}

impl Splitter {
    /// The objects that a piece is made of, at the places and the age that they have in it.
    pub fn objects_of(
        &mut self,
        whole: &PeriodicPiece,
        runner: &mut PieceRunner,
    ) -> impl Iterator<Item = PeriodicPiece> {
        let entry = self.splits.entry(Rc::as_ptr(&whole.orbit));
        let split = entry.or_insert_with(|| {
            let objects = take_apart(whole, runner).into_iter();
            Split {
                _whole: Rc::clone(&whole.orbit),
                objects: objects
                    .map(|object| object.translated(-whole.origin))
                    .collect(),
            }
        });
        let objects = split.objects.iter();
        objects.map(|object| object.aged(whole.age).translated(whole.origin))
    }
}

/// The objects that `whole` was made of in its first phase. It stays whole if it is an emitter,
/// or if a part is not periodic alone.
fn take_apart(whole: &PeriodicPiece, runner: &mut PieceRunner) -> Vec<PeriodicPiece> {
    let unsplit = vec![whole.aged(-whole.age)];
    if whole.is_emitter() {
        return unsplit;
    }
    let is_odd = whole.orbit.phases[0].is_odd;
    let mut objects = Vec::new();
    for part in independent_parts(&whole.orbit, &runner.rule) {
        let cells: Vec<Cell> = part
            .iter()
            .map(|cell| cell.translated(whole.origin))
            .collect();
        match runner.find_period(&cells, is_odd, whole.motion().period) {
            Some(object) => objects.push(object),
            None => return unsplit,
        }
    }
    objects
}

/// A part is known by the index of one of its cells in the first phase.
type PartId = u32;

/// The cells of each part in the orbit's first phase.
fn independent_parts(orbit: &Orbit, rule: &CellRule) -> Vec<Vec<Cell>> {
    let first_phase: Vec<OwnedCell> = (0..)
        .zip(orbit.phases[0].cells())
        .map(|(owner, cell)| OwnedCell { cell, owner })
        .collect();
    let mut parts = Parts::new(first_phase.len());

    // Joining two parts changes what they do apart, so go round until a whole period joins none.
    let mut count_before = 0;
    while parts.count != count_before && parts.count > 1 {
        count_before = parts.count;
        let mut cells = first_phase.clone();
        for phase in &orbit.phases {
            let step = Step {
                rule,
                is_odd: phase.is_odd,
                walls: orbit.walls,
            };
            cells = step.next_cells(&cells, &mut parts);
        }
        // A spark dies and is made anew: it belongs to the part that makes it.
        cells.sort_unstable_by_key(|owned| owned.cell.point.reading_order());
        for (before, after) in first_phase.iter().zip(cells) {
            parts.join(before.owner, after.owner);
        }
    }

    let mut by_root = vec![Vec::new(); first_phase.len()];
    for OwnedCell { cell, owner } in first_phase {
        by_root[parts.root(owner) as usize].push(cell);
    }
    by_root.retain(|part| !part.is_empty());
    by_root
}

/// A cell, and the part that it comes from.
#[derive(Clone, Copy)]
struct OwnedCell {
    cell: Cell,
    owner: PartId,
}

/// A 3×3 square in reading order.
struct Square {
    center: Point,
    states: [u8; 9],
    /// The owner of each cell whose state is not 0.
    owners: [Option<PartId>; 9],
}

/// The way from one generation to the next.
struct Step<'a> {
    rule: &'a CellRule,
    is_odd: bool,
    walls: Option<Rect>,
}

impl Step<'_> {
    /// The next generation. Parts that affect each other on the way are joined.
    fn next_cells(&self, cells: &[OwnedCell], parts: &mut Parts) -> Vec<OwnedCell> {
        let mut next = Vec::new();
        for square in self.squares_around(cells) {
            if self.walls.is_none_or(|walls| walls.contains(square.center)) {
                next.extend(self.next_cell(square, parts));
            }
        }
        next
    }

    /// Every square in which one of the cells is the middle or its neighbour.
    fn squares_around(&self, cells: &[OwnedCell]) -> Vec<Square> {
        let on_lattice = lattice_square(self.rule.rule().neighborhood());
        // The order is kept apart from the map, since it can decide between equally good splits.
        let mut squares = Vec::new();
        // An orbit lies near the origin, and short keys are quicker.
        let mut indices: HashMap<[i32; 2], usize> = HashMap::default();
        for &OwnedCell { cell, owner } in cells {
            for bit in (0..9).filter(|bit| on_lattice >> bit & 1 == 1) {
                let x = cell.point.x as i32 + bit % 3 - 1;
                let y = cell.point.y as i32 + bit / 3 - 1;
                let index = *indices.entry([x, y]).or_insert(squares.len());
                if index == squares.len() {
                    squares.push(Square {
                        center: Point::new(x.into(), y.into()),
                        states: [0; 9],
                        owners: [None; 9],
                    });
                }
                let place = 8 - bit as usize;
                squares[index].states[place] = cell.state;
                squares[index].owners[place] = Some(owner);
            }
        }
        squares
    }

    /// The middle of a square in the next generation, unless it is empty then.
    fn next_cell(&self, mut square: Square, parts: &mut Parts) -> Option<OwnedCell> {
        for owner in square.owners.iter_mut().flatten() {
            *owner = parts.root(*owner);
        }
        let present = || square.owners.iter().flatten().copied();
        let state = self.rule.next_state(square.states, self.is_odd);
        let owned_by = |owner: PartId| {
            let point = square.center;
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
        let states = std::array::from_fn(|place| {
            let is_there = square.owners[place] == Some(part);
            if is_there { square.states[place] } else { 0 }
        });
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
