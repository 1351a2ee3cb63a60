//! Taking a periodic piece apart into the objects that do not need each other.
//!
//! Where several splits are equally good, [`parts_of`] finds one or another by the phase that it
//! starts from. So the piece is first cut into groups that never touch, and each of those starts
//! from its least phase. The objects are then the same in every generation, whatever else is near.

use std::sync::Arc;

use foldhash::HashMap;

use super::cell::Cell;
use super::orbit::{OrbitKey, PeriodicPiece};
use super::parts::{Joining, parts_of};
use super::runner::PieceRunner;

/// Takes pieces apart, and each orbit only once, however many pieces have it.
#[derive(Default)]
pub struct Splitter {
    /// The objects of each orbit, in its first phase and placed relative to it.
    splits: HashMap<OrbitKey, Vec<PeriodicPiece>>,
}

impl Splitter {
    /// The objects that a piece is made of, at the places and the age that they have in it.
    pub fn objects_of(
        &mut self,
        whole: &PeriodicPiece,
        runner: &mut PieceRunner,
    ) -> impl Iterator<Item = PeriodicPiece> {
        let objects = self.objects_in_orbit(whole, runner).iter();
        objects.map(|object| object.aged(whole.age).translated(whole.origin))
    }

    /// The same in its first phase, and placed relative to it.
    pub fn objects_in_orbit(
        &mut self,
        whole: &PeriodicPiece,
        runner: &mut PieceRunner,
    ) -> &[PeriodicPiece] {
        let entry = self.splits.entry(OrbitKey(Arc::clone(&whole.orbit)));
        entry.or_insert_with(|| {
            let objects = take_apart(whole, runner).into_iter();
            objects
                .map(|object| object.translated(-whole.origin))
                .collect()
        })
    }
}

/// The objects that some pieces are made of.
pub fn objects_of(pieces: &[PeriodicPiece], runner: &mut PieceRunner) -> Vec<PeriodicPiece> {
    let mut splitter = Splitter::default();
    let mut objects = Vec::new();
    for piece in pieces {
        objects.extend(splitter.objects_of(piece, runner));
    }
    objects
}

/// The objects that `whole` was made of in its first phase. An emitter stays whole.
fn take_apart(whole: &PeriodicPiece, runner: &mut PieceRunner) -> Vec<PeriodicPiece> {
    let whole = whole.aged(-whole.age);
    if whole.is_emitter() {
        return vec![whole];
    }
    if whole.motion().period == 1 {
        return pieces_of(whole, Joining::Dependent, runner);
    }
    let mut objects = Vec::new();
    for group in pieces_of(whole, Joining::Touching, runner) {
        let period = group.motion().period;
        let times = 0..i128::from(period);
        let start = times.min_by_key(|&time| group.phase_at(time).shape_key());
        let start = start.unwrap_or_default();
        let cells: Vec<Cell> = group.cells_at(start).collect();
        match runner.find_period(&cells, group.phase_at(start).is_odd, period) {
            Some(later) => {
                let parts = pieces_of(later, Joining::Dependent, runner);
                objects.extend(parts.iter().map(|part| part.aged(-start)));
            }
            None => objects.push(group),
        }
    }
    objects
}

/// The parts of a piece that is in its first phase. It stays whole if one is not periodic alone.
fn pieces_of(
    whole: PeriodicPiece,
    joining: Joining,
    runner: &mut PieceRunner,
) -> Vec<PeriodicPiece> {
    let parts = parts_of(&whole.orbit, joining, &runner.rule);
    if parts.len() == 1 {
        return vec![whole];
    }
    let is_odd = whole.orbit.phases[0].is_odd;
    let mut pieces = Vec::new();
    for part in parts {
        let cells: Vec<Cell> = part
            .iter()
            .map(|cell| cell.translated(whole.origin))
            .collect();
        match runner.find_period(&cells, is_odd, whole.motion().period) {
            Some(piece) => pieces.push(piece),
            None => return vec![whole],
        }
    }
    pieces
}
