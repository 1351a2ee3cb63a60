//! Counting the objects of one soup after another, by kinds that keep their numbers.

use super::outcome::KindCount;
use crate::analysis::contents::catalog::{Catalog, Kind};
use crate::analysis::contents::split::Splitter;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;

#[derive(Default)]
pub struct Tally {
    splitter: Splitter,
    catalog: Catalog,
    counts: Vec<KindCount>,
}

impl Tally {
    pub fn kinds(&self) -> &[Kind] {
        &self.catalog.kinds
    }

    /// The objects that the pieces are made of.
    pub async fn count(
        &mut self,
        pieces: &[PeriodicPiece],
        runner: &mut PieceRunner,
    ) -> &[KindCount] {
        self.counts.clear();
        for piece in pieces {
            let objects = self.splitter.objects_in_orbit(piece, runner).await;
            for object in objects.iter() {
                let kind = self.catalog.kind_of(&object.orbit, &runner.rule).await;
                match self.counts.iter_mut().find(|entry| entry.kind == kind) {
                    Some(entry) => entry.count += 1,
                    None => self.counts.push(KindCount { kind, count: 1 }),
                }
            }
        }
        &self.counts
    }

    /// Frees all its memory but the kinds.
    pub fn forget(&mut self) {
        self.catalog.forget_orbits();
        self.splitter = Splitter::default();
    }
}
