//! Taking a periodic piece apart into the objects that do not need each other.
//!
//! Where there are several splits, [`parts_of`] finds one or another by the phase that it starts
//! from. So the piece is first cut into groups that never touch, and each of those is tried from
//! phases that its shape alone decides. The objects are then the same in every generation, whatever
//! else is near.

use std::sync::Arc;

use foldhash::HashMap;

use super::cell::Cell;
use super::orbit::{OrbitKey, PeriodicPiece};
use super::parts::{Joining, parts_of};
use super::runner::PieceRunner;
use crate::slices::pause_if_due;

/// The most phases of a group that its split is started from.
const MAX_STARTS: usize = 8;

/// Takes pieces apart, and each orbit only once, however many pieces have it.
#[derive(Default)]
pub struct Splitter {
    splits: HashMap<OrbitKey, Arc<[PeriodicPiece]>>,
}

impl Splitter {
    /// The objects that some pieces are made of, at the places and the age that they have in them.
    pub async fn objects_of(
        &mut self,
        pieces: &[PeriodicPiece],
        runner: &mut PieceRunner,
    ) -> Vec<PeriodicPiece> {
        let mut objects = Vec::new();
        for piece in pieces {
            pause_if_due().await;
            for object in self.objects_in_orbit(piece, runner).await.iter() {
                objects.push(object.aged(piece.age).translated(piece.origin));
            }
        }
        objects
    }

    /// The objects of a piece's first phase, placed relative to it.
    pub async fn objects_in_orbit(
        &mut self,
        piece: &PeriodicPiece,
        runner: &mut PieceRunner,
    ) -> Arc<[PeriodicPiece]> {
        let key = OrbitKey(Arc::clone(&piece.orbit));
        if let Some(objects) = self.splits.get(&key) {
            return Arc::clone(objects);
        }
        // The box is for the recursion.
        let objects = Box::pin(self.take_apart(piece.aged(-piece.age), runner));
        let objects = objects.await.into_iter();
        let objects: Arc<[_]> = objects
            .map(|object| object.translated(-piece.origin))
            .collect();
        self.splits.insert(key, Arc::clone(&objects));
        objects
    }

    /// The objects of a piece that is in its first phase. An emitter stays whole.
    async fn take_apart(
        &mut self,
        whole: PeriodicPiece,
        runner: &mut PieceRunner,
    ) -> Vec<PeriodicPiece> {
        if whole.is_emitter() {
            return vec![whole];
        }
        if whole.motion().period == 1 {
            return pieces_of(whole, Joining::Dependent, runner).await;
        }
        // All the phases of a piece share the split of one.
        let starts = least_phases(&whole);
        if starts[0] != 0
            && let Some(later) = restarted(&whole, starts[0], runner).await
        {
            return self.objects_of(&[later.aged(-starts[0])], runner).await;
        }
        let mut parts = pieces_of(whole.clone(), Joining::Touching, runner).await;
        if parts.len() == 1 {
            parts = first_split(whole, &starts, runner).await;
        }
        if parts.len() == 1 {
            return parts;
        }
        self.objects_of(&parts, runner).await
    }
}

/// The times of the first few phases, in the order of their shapes.
fn least_phases(piece: &PeriodicPiece) -> Vec<i128> {
    let mut times: Vec<i128> = (0..piece.motion().period.into()).collect();
    times.sort_by_key(|&time| piece.phase_at(time).shape_key());
    times.truncate(MAX_STARTS);
    times
}

/// The piece at `time`, with an orbit that starts there.
async fn restarted(
    piece: &PeriodicPiece,
    time: i128,
    runner: &mut PieceRunner,
) -> Option<PeriodicPiece> {
    let cells: Vec<Cell> = piece.cells_at(time).collect();
    runner
        .find_period(&cells, piece.phase_at(time).is_odd, piece.motion().period)
        .await
}

/// The parts from the first of the starts that gives more than one, or else the whole group.
async fn first_split(
    group: PeriodicPiece,
    starts: &[i128],
    runner: &mut PieceRunner,
) -> Vec<PeriodicPiece> {
    for &start in starts {
        let Some(later) = restarted(&group, start, runner).await else {
            continue;
        };
        let parts = pieces_of(later, Joining::Dependent, runner).await;
        if parts.len() > 1 {
            return parts.iter().map(|part| part.aged(-start)).collect();
        }
    }
    vec![group]
}

/// The parts of a piece that is in its first phase. It stays whole if one is not periodic alone.
async fn pieces_of(
    whole: PeriodicPiece,
    joining: Joining,
    runner: &mut PieceRunner,
) -> Vec<PeriodicPiece> {
    let parts = parts_of(&whole.orbit, joining, &runner.rule).await;
    if parts.len() == 1 {
        return vec![whole];
    }
    let is_odd = whole.orbit.phases[0].is_odd;
    let mut pieces = Vec::new();
    for part in parts {
        pause_if_due().await;
        let cells: Vec<Cell> = part
            .iter()
            .map(|cell| cell.translated(whole.origin))
            .collect();
        match runner
            .find_period(&cells, is_odd, whole.motion().period)
            .await
        {
            Some(piece) => pieces.push(piece),
            None => return vec![whole],
        }
    }
    pieces
}
