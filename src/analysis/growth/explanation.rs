//! A partition in which emitters take the place of active cells, one site after another.

use super::emitter::Found;
use super::site::Site;
use crate::analysis::contents::partition::{Outlook, Partition};
use crate::analysis::pieces::cell::Cell;
use crate::analysis::pieces::orbit::PeriodicPiece;

pub struct Explanation<'a> {
    active: &'a [Vec<Cell>],
    objects: &'a [PeriodicPiece],
    /// For each active region, whether it is in an emitter.
    is_explained: Vec<bool>,
    /// The same for each object.
    is_taken: Vec<bool>,
    /// The emitters, and the products that were found in them.
    pieces: Vec<PeriodicPiece>,
}

impl<'a> Explanation<'a> {
    pub fn new(active: &'a [Vec<Cell>], objects: &'a [PeriodicPiece]) -> Self {
        Self {
            active,
            objects,
            is_explained: vec![false; active.len()],
            is_taken: vec![false; objects.len()],
            pieces: Vec::new(),
        }
    }

    /// A site's active cells.
    pub fn cells_of(&self, site: &Site) -> Vec<Cell> {
        let regions = site.regions.iter();
        regions.flat_map(|&at| &self.active[at]).copied().collect()
    }

    pub fn objects_of(&self, site: &Site) -> Vec<PeriodicPiece> {
        site.objects
            .iter()
            .map(|&at| self.objects[at].clone())
            .collect()
    }

    /// Adds a site's emitter, and tells whether it could: not if another has one of its parts.
    pub fn add(&mut self, site: &Site, found: Found) -> bool {
        let parts: Vec<usize> = found.parts.iter().map(|&at| site.objects[at]).collect();
        if parts.iter().any(|&part| self.is_taken[part]) {
            return false;
        }
        for part in parts {
            self.is_taken[part] = true;
        }
        for &region in &site.regions {
            self.is_explained[region] = true;
        }
        self.pieces.push(found.emitter);
        self.pieces.extend(found.released);
        true
    }

    pub fn into_partition(mut self) -> Partition {
        self.pieces.extend(unmarked(self.objects, &self.is_taken));
        Partition {
            pieces: self.pieces,
            active: unmarked(self.active, &self.is_explained),
            outlook: Outlook::Active,
            limit: None,
        }
    }
}

fn unmarked<T: Clone>(items: &[T], is_marked: &[bool]) -> Vec<T> {
    let kept = items
        .iter()
        .zip(is_marked)
        .filter(|(_, is_marked)| !**is_marked);
    kept.map(|(item, _)| item.clone()).collect()
}
