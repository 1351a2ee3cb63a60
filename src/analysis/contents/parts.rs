//! Sorting an orbit's [`Islands`] into as many parts as can each do without the others.
//!
//! A part that alone would give birth at a gap needs one of the other parts there. Where there is
//! only one, the two are joined, and where there are several, each is tried. So a pulsar's twelve
//! lines end as one part, and two blocks side by side as two.

use super::islands::{Gap, Islands, Side};
use crate::analysis::identity::apgcode::Canonical;
use crate::analysis::pieces::cell::Cell;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::disjoint_sets::DisjointSets;
use crate::analysis::pieces::limits::{Limit, MAX_GAPS_EXAMINED};
use crate::analysis::pieces::orbit::Orbit;
use crate::geometry::Point;
use crate::slices::{pause_if_due, pause_now_and_then};

/// The steps from a hexagon to those beyond its corners, each for its opposite too. The first is
/// between cells that touch if they are drawn as squares.
const HEXAGONAL_DIAGONALS: [Point; 3] = [Point::new(1, -1), Point::new(1, 2), Point::new(2, 1)];

pub struct Parts {
    /// The cells of each part in the orbit's first phase. If there are several, each may split further.
    pub cells: Vec<Vec<Cell>>,
    /// What ended the search, if a finer split may have been missed.
    pub limit: Option<Limit>,
}

/// Catagolue takes hexagons to touch if they do as squares, in the orientation of their apgcode.
pub async fn parts_of(orbit: &Orbit, rule: &CellRule) -> Parts {
    let has_hexagonal_code =
        rule.is_hexagonal() && rule.is_adjacent() && rule.is_isotropic && rule.has_apgcodes();
    let diagonals: &[Point] = if has_hexagonal_code {
        &HEXAGONAL_DIAGONALS
    } else {
        &[]
    };

    // Islands that nothing links are split off first, so that they have no say in each other's split.
    let mut islands = Islands::new(orbit, rule, diagonals).await;
    let mut parts = DisjointSets::new(islands.cells.len());
    for gap in &islands.gaps {
        for side in &gap.sides {
            parts.join(gap.sides[0].island, side.island);
        }
    }
    let mut limit = None;
    if parts.count() == 1 && (islands.cells.len() > 1 || has_hexagonal_code) {
        let canonical = Canonical::new(orbit, rule).await;
        if has_hexagonal_code {
            let mut diagonals = diagonals.to_vec();
            let square = HEXAGONAL_DIAGONALS[0];
            diagonals.retain(|&step| [square, -square].contains(&canonical.turned(step)));
            islands = Islands::new(orbit, rule, &diagonals).await;
        }
        let mut gaps = islands.gaps;
        put_in_order(&mut gaps, &canonical);
        let search = SplitSearch { gaps, orbit, rule };
        (parts, limit) = search.finest(islands.cells.len()).await;
    }
    let parts = parts.grouped(islands.cells);
    let cells = parts.iter().map(|islands| islands.concat()).collect();
    Parts { cells, limit }
}

/// The order decides between equally good splits, so it is the same in every phase and orientation.
fn put_in_order(gaps: &mut [Gap], canonical: &Canonical<'_>) {
    let first_cell = |side: &Side| {
        let cells = side.cells.iter();
        cells.map(|cell| canonical.order_of(0, cell.step())).min()
    };
    for gap in gaps.iter_mut() {
        gap.sides.sort_by_cached_key(first_cell);
    }
    gaps.sort_by_cached_key(|gap| canonical.order_of(gap.time, gap.point));
}

struct SplitSearch<'a> {
    gaps: Vec<Gap>,
    orbit: &'a Orbit,
    rule: &'a CellRule,
}

/// A part that must be joined to one of some others.
struct Need {
    part: usize,
    choices: Vec<usize>,
}

impl SplitSearch<'_> {
    /// The first of the splits that have the most parts, or the best so far and the limit that was met.
    async fn finest(&self, island_count: usize) -> (DisjointSets, Option<Limit>) {
        let mut best: Option<DisjointSets> = None;
        let mut untried = vec![DisjointSets::new(island_count)];
        let mut gaps_examined = 0;
        let mut limit = None;
        while let Some(mut parts) = untried.pop() {
            gaps_examined += self.gaps.len();
            let is_last = gaps_examined > MAX_GAPS_EXAMINED;
            let need = self.join_what_must_be(&mut parts, is_last).await;
            let count_to_beat = best.as_ref().map_or(0, DisjointSets::count);
            match need {
                None if parts.count() > count_to_beat => best = Some(parts),
                Some(need) if parts.count() - 1 > count_to_beat => {
                    for &choice in need.choices.iter().rev() {
                        let mut joined = parts.clone();
                        joined.join(need.part, choice);
                        untried.push(joined);
                    }
                }
                _ => {}
            }
            if is_last {
                limit = Some(Limit::Tangle);
                break;
            }
        }
        let best = best.expect("the first choices lead to a split, and so does the last try");
        (best, limit)
    }

    /// Joins parts until all that are still in need have a choice, and gives the first such need.
    /// If it `takes_first_choice`, none is left.
    async fn join_what_must_be(
        &self,
        parts: &mut DisjointSets,
        takes_first_choice: bool,
    ) -> Option<Need> {
        loop {
            pause_if_due().await;
            let count_before = parts.count();
            let mut first_open = None;
            for (index, gap) in self.gaps.iter().enumerate() {
                pause_now_and_then(index).await;
                match self.need_at(gap, parts) {
                    Some(need) if need.choices.len() == 1 || takes_first_choice => {
                        parts.join(need.part, need.choices[0]);
                    }
                    need => first_open = first_open.or(need),
                }
            }
            if parts.count() == count_before {
                return first_open;
            }
        }
    }

    fn need_at(&self, gap: &Gap, parts: &mut DisjointSets) -> Option<Need> {
        let present: Vec<usize> = gap
            .sides
            .iter()
            .map(|side| parts.root(side.island))
            .collect();
        let gives_birth =
            |&part: &usize| gap.has_birth(|side| present[side] == part, self.orbit, self.rule);
        let part = present.iter().copied().find(gives_birth)?;
        let mut choices = Vec::new();
        for other in present {
            if other != part && !choices.contains(&other) {
                choices.push(other);
            }
        }
        Some(Need { part, choices })
    }
}
