//! Where to look for an emitter: a *clump* of active regions, with the objects round them.

use std::cmp::Reverse;

use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::{Cell, bounds_of};
use crate::analysis::pieces::disjoint_sets::DisjointSets;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::rect_index::RectIndex;
use crate::analysis::pieces::topology::Topology;
use crate::geometry::Rect;
use crate::slices::{pause_if_due, pause_now_and_then};

/// Active regions up to this far apart are first taken to be parts of one thing.
pub const NARROW_GAP: i128 = 24;
/// The smoke of a switch engine trails this far behind it.
pub const WIDE_GAP: i128 = 64;

#[derive(PartialEq, Eq)]
pub struct Site {
    /// The indices of its active regions, in order.
    pub regions: Vec<usize>,
    /// The indices of its objects, in order.
    pub objects: Vec<usize>,
}

impl Site {
    pub fn whole(active: &[Vec<Cell>], objects: &[PeriodicPiece]) -> Self {
        Self {
            regions: (0..active.len()).collect(),
            objects: (0..objects.len()).collect(),
        }
    }

    /// A site for each of the clumps, with the objects that are within twice the `gap` of it.
    pub async fn each_clump(
        clumps: Vec<Vec<usize>>,
        gap: i128,
        active: &[Vec<Cell>],
        objects: &[PeriodicPiece],
    ) -> Vec<Self> {
        let mut index = RectIndex::new(Topology::Plane);
        for (number, object) in objects.iter().enumerate() {
            pause_now_and_then(number).await;
            index.insert(number, object.bounds_around(0));
        }
        let mut sites = Vec::new();
        for regions in clumps {
            let mut near = Vec::new();
            for bounds in regions.iter().filter_map(|&at| indexed_bounds(&active[at])) {
                pause_if_due().await;
                let area = bounds.grown(2 * gap);
                let is_near = |&at: &usize| objects[at].bounds_around(0).overlaps(area);
                near.extend(index.near(area).into_iter().filter(is_near));
            }
            near.sort_unstable();
            near.dedup();
            sites.push(Self {
                regions,
                objects: near,
            });
        }
        sites
    }
}

/// The indices of the regions in each clump, the clump of most regions first.
pub async fn clumps_of(active: &[Vec<Cell>], gap: i128) -> Vec<Vec<usize>> {
    let all_bounds: Vec<Option<Rect>> = active.iter().map(|cells| indexed_bounds(cells)).collect();
    let mut earlier = RectIndex::new(Topology::Plane);
    let mut sets = DisjointSets::new(active.len());
    for (region, bounds) in all_bounds.iter().enumerate() {
        pause_if_due().await;
        let Some(bounds) = *bounds else {
            continue;
        };
        let reach = bounds.grown(gap);
        for other in earlier.near(reach) {
            if all_bounds[other].is_some_and(|other| other.overlaps(reach)) {
                sets.join(region, other);
            }
        }
        earlier.insert(region, bounds);
    }
    let mut clumps = sets.grouped(0..active.len());
    clumps.sort_by_key(|regions| Reverse(regions.len()));
    clumps
}

/// A region that is too large to run is left to itself.
fn indexed_bounds(region: &[Cell]) -> Option<Rect> {
    bounds_of(region).filter(|&bounds| Bitmap::fits(bounds))
}
