//! Noticing that a bounded board has come back to an earlier state, after which it repeats for ever.
//!
//! This is Brent's method: the board is compared with a checkpoint, which moves up at doubling
//! intervals. Comparing whole boards is slow, so each comparison that fails leaves a witness, a tile
//! in which the two differed. While any witness still differs, so do the boards.

use super::field::Field;
use super::shape::{Cells, HALO, HEIGHT, OWN_BITS, tile_key, tile_rect};
use crate::board::{Board, Frame, LEAF_LEVEL, LEAF_SIDE, Node, Pattern};
use crate::geometry::Point;

/// The passes before the first checkpoint, which costs as much as a few dozen.
const FIRST_INTERVAL: u64 = 4096;

/// At most one comparison of whole boards is made for this many passes of an interval.
const PASSES_PER_COMPARISON: u64 = 512;

/// The level of a node that is as tall as a tile.
const TILE_LEVEL: u8 = HEIGHT.ilog2() as u8;

pub struct CycleSearch {
    /// A multiple of the period, once that is found.
    period: Option<u128>,
    checkpoint: Option<Board>,
    /// The passes from this checkpoint to the next.
    interval: u64,
    passes_left: u64,
    /// The one that differed last comes first.
    witnesses: Vec<Witness>,
}

/// A tile as it was at the checkpoint.
struct Witness {
    key: Point,
    planes: Vec<Cells>,
}

impl Default for CycleSearch {
    fn default() -> Self {
        Self {
            period: None,
            checkpoint: None,
            interval: FIRST_INTERVAL / 2,
            passes_left: FIRST_INTERVAL,
            witnesses: Vec::new(),
        }
    }
}

impl CycleSearch {
    /// Call after each pass. If it says so, show [`Self::examine`] the board.
    pub fn wants_board(&mut self, field: &Field, generation: u128) -> bool {
        if self.period.is_some() {
            return false;
        }
        self.passes_left = self.passes_left.saturating_sub(1);
        if self.passes_left == 0 {
            return true;
        }
        let Some(checkpoint) = &self.checkpoint else {
            return false;
        };
        if !is_in_phase(checkpoint, generation) {
            return false;
        }
        let differs = |witness: &Witness| field.cells(field.find(witness.key)) != witness.planes;
        if let Some(differing) = self.witnesses.iter().position(differs) {
            self.witnesses.swap(0, differing);
            return false;
        }
        (self.witnesses.len() as u64) < self.interval / PASSES_PER_COMPARISON
    }

    /// Moves the checkpoint up to `board`, or compares the two.
    pub fn examine(&mut self, board: &Board, field: &Field) {
        if self.passes_left == 0 {
            self.checkpoint = Some(board.clone());
            self.interval = self.interval.saturating_mul(2);
            self.passes_left = self.interval;
            self.forget_tiles();
            return;
        }
        let Some(checkpoint) = &self.checkpoint else {
            return;
        };
        match differing_cell(checkpoint.pattern(), board.pattern()) {
            Some(cell) => {
                let witness = Witness::new(checkpoint.pattern(), cell, field);
                self.witnesses.insert(0, witness);
            }
            None => {
                self.period = Some(board.generation() - checkpoint.generation());
                self.checkpoint = None;
            }
        }
    }

    /// How many of `generations` are whole cycles, which need no computing.
    pub fn skippable(&self, generations: u128) -> u128 {
        match self.period {
            Some(period) if generations >= period => generations - generations % period,
            _ => 0,
        }
    }

    /// Call when the field is made afresh, since its tiles may then lie elsewhere.
    pub fn forget_tiles(&mut self) {
        self.witnesses.clear();
    }
}

/// Under some rules, equal cells have equal futures only an even time apart.
fn is_in_phase(checkpoint: &Board, generation: u128) -> bool {
    let elapsed = generation - checkpoint.generation();
    checkpoint.rule().keeps_future(elapsed, Point::default())
}

/// A cell that differs, if any does. One that has gone makes a better witness than one that has
/// come, since a tile that a spaceship only passes through is soon as it was.
fn differing_cell(earlier: &Pattern, now: &Pattern) -> Option<Point> {
    lost_cell(earlier, now).or_else(|| lost_cell(now, earlier))
}

/// A cell with a bit of its state set in `from` and clear in `to`.
fn lost_cell(from: &Pattern, to: &Pattern) -> Option<Point> {
    for plane in 0..from.planes().len() {
        let lost = plane_of(from, plane).without(&plane_of(to, plane));
        if let Some(cell) = any_cell(&lost) {
            return Some(cell);
        }
    }
    None
}

fn plane_of(pattern: &Pattern, plane: usize) -> Pattern {
    let node = pattern.planes().get(plane).cloned().unwrap_or_default();
    Pattern::from_planes(vec![node], pattern.frame())
}

fn any_cell(pattern: &Pattern) -> Option<Point> {
    let mut node = pattern.occupied();
    let mut frame = pattern.frame();
    while frame.level > LEAF_LEVEL {
        let quarter = node.children().iter().position(|child| !child.is_empty())?;
        node = &node.children()[quarter];
        frame = frame.quarter(quarter);
    }
    let y = node.rows().iter().position(|&row| row != 0)?;
    let x = node.rows()[y].trailing_zeros();
    Some(frame.corner + Point::new(x.into(), y as i128))
}

impl Witness {
    /// The part of `pattern` in the tile that holds `cell`.
    fn new(pattern: &Pattern, cell: Point, field: &Field) -> Self {
        let key = tile_key(cell - field.origin);
        let corner = field.origin + tile_rect(key).corner();
        let mut planes = pattern.planes_in(Frame {
            corner,
            level: TILE_LEVEL,
        });
        planes.resize(field.planes, Node::Empty);
        Self {
            key,
            planes: planes.iter().map(cells_of).collect(),
        }
    }
}

/// The tile at the corner of a node that is as tall.
fn cells_of(node: &Node) -> Cells {
    let mut cells = Cells::EMPTY;
    for (y, row) in cells.rows_mut().iter_mut().enumerate() {
        let [west, east] = [0, 1].map(|column| {
            let leaf = node.descendant(TILE_LEVEL - LEAF_LEVEL, column, (y / LEAF_SIDE) as i128);
            u64::from(leaf.rows()[y % LEAF_SIDE])
        });
        *row = ((west | (east << LEAF_SIDE)) << HALO) & OWN_BITS;
    }
    cells
}
