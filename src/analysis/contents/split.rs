//! Taking a periodic piece apart into the objects that do not need each other.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::parts::parts_of;
use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::Cell;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::limits::Limit;
use crate::analysis::pieces::motion::Motion;
use crate::analysis::pieces::orbit::{Orbit, OrbitKey, PeriodicPiece};
use crate::analysis::pieces::runner::PieceRunner;
use crate::slices::pause_if_due;

/// Takes pieces apart, and each orbit only once, however many pieces have it.
#[derive(Default)]
pub struct Splitter {
    splits: HashMap<OrbitKey, Arc<[PeriodicPiece]>>,
    /// What may have left some piece in fewer objects than it has.
    pub limit: Option<Limit>,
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

    /// The objects of a piece that is in its first phase. It stays whole if a part is not periodic.
    async fn take_apart(
        &mut self,
        whole: PeriodicPiece,
        runner: &mut PieceRunner,
    ) -> Vec<PeriodicPiece> {
        let parts = parts_of(&whole.orbit, &runner.rule).await;
        self.limit = self.limit.or(parts.limit);
        if parts.cells.len() == 1 {
            return vec![whole];
        }
        let mut pieces = Vec::new();
        for part in parts.cells {
            pause_if_due().await;
            match piece_of(&part, &whole, runner).await {
                Some(piece) => pieces.push(piece),
                None => return vec![whole],
            }
        }
        self.objects_of(&pieces, runner).await
    }
}

/// A part of the whole's first phase, as a piece of its own.
async fn piece_of(
    part: &[Cell],
    whole: &PeriodicPiece,
    runner: &mut PieceRunner,
) -> Option<PeriodicPiece> {
    if whole.is_emitter() {
        let piece = with_own_products(part, &whole.orbit, &runner.rule).await?;
        return Some(piece.translated(whole.origin));
    }
    let cells: Vec<Cell> = part
        .iter()
        .map(|cell| cell.translated(whole.origin))
        .collect();
    let is_odd = whole.orbit.phases[0].is_odd;
    runner
        .find_period(&cells, is_odd, whole.motion().period)
        .await
}

/// Runs a part of an emitter until it comes back, and takes away the products that it releases.
async fn with_own_products(
    part: &[Cell],
    emitter: &Orbit,
    rule: &CellRule,
) -> Option<PeriodicPiece> {
    let mut phases = vec![Bitmap::new(part, emitter.phases[0].is_odd)?];
    let mut products = Vec::new();
    for period in 1..=emitter.motion.period {
        pause_if_due().await;
        let time = i128::from(period);
        let stepped = phases[phases.len() - 1].stepped(rule);
        let mut cells: HashSet<Cell> = stepped.cells().collect();
        for product in &emitter.products {
            let own = || product.piece.cells_at(time);
            if product.release == time && own().all(|cell| cells.contains(&cell)) {
                for cell in own() {
                    cells.remove(&cell);
                }
                products.push(product.clone());
            }
        }
        let next = Bitmap::new(&Vec::from_iter(cells), stepped.is_odd)?;
        if next.has_shape_of(&phases[0]) {
            let motion = Motion {
                period,
                displacement: next.bounds().corner() - phases[0].bounds().corner(),
            };
            return Some(PeriodicPiece::from_phases(phases, motion, products));
        }
        phases.push(next);
    }
    None
}
