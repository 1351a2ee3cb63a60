//! Which cells of an orbit touch, and where the others hold each other in check.
//!
//! Cells that are in range of each other in some phase, or from one phase to the next, are one *island*. Islands
//! can act together only at a *gap*: an empty cell that they have as a neighbour and that stays
//! empty, though some of them alone would give birth there.

use foldhash::{HashMap, HashMapExt as _};

use crate::analysis::pieces::cell::Cell;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::disjoint_sets::DisjointSets;
use crate::analysis::pieces::orbit::Orbit;
use crate::geometry::Point;
use crate::slices::{pause_if_due, pause_now_and_then};

pub struct Islands {
    /// The cells of each in the first phase.
    pub cells: Vec<Vec<Cell>>,
    pub gaps: Vec<Gap>,
}

pub struct Gap {
    /// The phase, and the place in it.
    pub time: usize,
    pub point: Point,
    /// They are few, since they do not touch.
    pub sides: Vec<Side>,
}

/// An island's cells around a gap.
pub struct Side {
    pub island: usize,
    pub cells: Vec<Neighbor>,
}

/// A cell as another sees it.
#[derive(Clone, Copy)]
pub struct Neighbor {
    /// From the other cell.
    step: [i8; 2],
    state: u8,
    /// As in [`OwnedCell`]. A board has few enough cells for 32 bits.
    owner: u32,
}

impl Neighbor {
    pub fn step(&self) -> Point {
        Point::new(self.step[0].into(), self.step[1].into())
    }

    fn is_middle(&self) -> bool {
        self.step == [0, 0]
    }
}

fn next_state<'a>(cells: impl Iterator<Item = &'a Neighbor>, rule: &CellRule, is_odd: bool) -> u8 {
    rule.next_state_among(cells.map(|cell| (cell.step(), cell.state)), is_odd)
}

impl Gap {
    /// Whether a cell is born here if only those sides are there whose index `is_present`.
    pub fn has_birth(
        &self,
        is_present: impl Fn(usize) -> bool,
        orbit: &Orbit,
        rule: &CellRule,
    ) -> bool {
        let present = (0..self.sides.len()).filter(|&index| is_present(index));
        let cells = present.flat_map(|index| &self.sides[index].cells);
        next_state(cells, rule, orbit.phases[self.time].is_odd) != 0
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
            steps: rule.touching_steps(),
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

/// The cells that touch one place, with any that is there.
struct Square {
    center: NearPoint,
    cells: Vec<Neighbor>,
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
    /// From a cell to those that it touches.
    steps: Vec<Point>,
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
        let mut squares = Vec::with_capacity(6 * cells.len());
        let mut indices = HashMap::with_capacity(squares.capacity());
        for (number, &OwnedCell { cell, owner }) in cells.iter().enumerate() {
            pause_now_and_then(number).await;
            for step in &self.steps {
                let center = NearPoint {
                    x: (cell.point.x - step.x) as i32,
                    y: (cell.point.y - step.y) as i32,
                };
                let index = *indices.entry(center).or_insert(squares.len());
                if index == squares.len() {
                    let cells = Vec::new();
                    squares.push(Square { center, cells });
                }
                squares[index].cells.push(Neighbor {
                    step: [step.x as i8, step.y as i8],
                    state: cell.state,
                    owner: owner as u32,
                });
            }
        }
        squares
    }

    /// The middle of a square in the next generation, unless it is empty then.
    fn next_cell(&mut self, mut square: Square, time: usize) -> Option<OwnedCell> {
        let rule = self.rule;
        let is_odd = self.orbit.phases[time].is_odd;
        let state = next_state(square.cells.iter(), rule, is_odd);
        let middle = square.cells.iter().copied().find(Neighbor::is_middle);
        let point = square.center.into();
        let owned_by = |owner: u32| {
            let cell = Cell { point, state };
            let owner = owner as usize;
            (state != 0).then_some(OwnedCell { cell, owner })
        };

        // A wall is part of an island only where it makes a difference.
        let is_wall = |cell: &Neighbor| rule.is_wall(cell.state);
        let without_walls = square.cells.iter().filter(|cell| !is_wall(cell));
        let unless_wall = if rule.is_wall(state) { 0 } else { state };
        if square.cells.iter().any(is_wall)
            && next_state(without_walls, rule, is_odd) == unless_wall
        {
            if rule.is_wall(state) {
                return owned_by(middle?.owner);
            }
            square.cells.retain(|cell| !is_wall(cell));
        }

        let first = square.cells.first()?.owner;
        let mut owners = square.cells.iter().map(|cell| cell.owner as usize);
        if state != 0 || middle.is_some() {
            for owner in owners {
                self.sets.join(first as usize, owner);
            }
        } else if owners.any(|owner| self.sets.root(owner) != self.sets.root(first as usize)) {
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
        for (index, (time, square)) in self.shared.iter().enumerate() {
            pause_now_and_then(index).await;
            let gap = Gap {
                time: *time,
                point: square.center.into(),
                sides: sides_of(square, &island_of),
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
    for &cell in &square.cells {
        let island = island_of[cell.owner as usize];
        match sides.iter_mut().find(|side| side.island == island) {
            Some(side) => side.cells.push(cell),
            None => sides.push(Side {
                island,
                cells: vec![cell],
            }),
        }
    }
    sides
}
