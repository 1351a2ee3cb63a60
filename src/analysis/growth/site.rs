//! Where to look for an emitter: some active regions, with the objects round them.

use std::cmp::Reverse;

use crate::analysis::cell::{Cell, bounds_of};
use crate::analysis::orbit::PeriodicPiece;
use crate::geometry::Rect;
use crate::slices::pause_if_due;

/// Active regions up to this far apart are taken to be parts of one thing.
const CLUMP_GAP: i128 = 24;
/// Objects up to this far from a clump may be parts of it too.
const OBJECT_MARGIN: i128 = 48;
/// Only the largest clumps are tried, so that a board full of chaos is soon given up.
const MAX_CLUMPS: usize = 16;

#[derive(PartialEq, Eq)]
pub struct Site {
    /// The indices of its active regions, in order.
    pub regions: Vec<usize>,
    /// The indices of its objects, in order.
    pub objects: Vec<usize>,
}

struct Clump {
    bounds: Rect,
    regions: Vec<usize>,
}

impl Site {
    pub fn whole(active: &[Vec<Cell>], objects: &[PeriodicPiece]) -> Self {
        Self {
            regions: (0..active.len()).collect(),
            objects: (0..objects.len()).collect(),
        }
    }

    /// A site for each clump of active regions.
    pub async fn each_clump(active: &[Vec<Cell>], objects: &[PeriodicPiece]) -> Vec<Self> {
        let mut clumps = clumps_of(active).await;
        clumps.sort_by_key(|clump| Reverse(clump.regions.len()));
        clumps.truncate(MAX_CLUMPS);

        let mut sites = Vec::new();
        for mut clump in clumps {
            pause_if_due().await;
            clump.regions.sort_unstable();
            let area = clump.bounds.grown(OBJECT_MARGIN);
            let is_near = |&at: &usize| objects[at].bounds_around(0).overlaps(area);
            sites.push(Self {
                regions: clump.regions,
                objects: (0..objects.len()).filter(is_near).collect(),
            });
        }
        sites
    }
}

async fn clumps_of(active: &[Vec<Cell>]) -> Vec<Clump> {
    let mut clumps: Vec<Clump> = Vec::new();
    for (region, cells) in active.iter().enumerate() {
        pause_if_due().await;
        let Some(bounds) = bounds_of(cells) else {
            continue;
        };
        let mut new = Clump {
            bounds,
            regions: vec![region],
        };
        while let Some(at) = clumps
            .iter()
            .position(|clump| clump.bounds.overlaps(new.bounds.grown(CLUMP_GAP)))
        {
            let mut near = clumps.swap_remove(at);
            near.bounds = near.bounds.union(new.bounds);
            near.regions.append(&mut new.regions);
            new = near;
        }
        clumps.push(new);
    }
    clumps
}
