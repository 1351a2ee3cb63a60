//! Whether brushes that are harmless one by one are so when a piece has several at once.
//!
//! A cell that feels three pieces makes each touch the others. Whichever velocities they have, one
//! of them then brushes both of the rest in the same generation.

use std::collections::BTreeMap;

use super::Pair;
use crate::analysis::pieces::cell::Cell;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::gcd;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::analysis::settling::encounter::{
    Touch, are_independent, are_touching, steps_round_torus,
};
use crate::slices::pause_if_due;

/// A brush, as one of its two pieces sees it.
struct Brush {
    time: i128,
    /// The generations after which it happens again on a torus, or else 0.
    interval: i128,
    /// The index of the other piece.
    partner: usize,
    /// The other piece at that time, with the orbit of this one at the origin.
    other: PeriodicPiece,
}

impl Brush {
    /// Whether some cell can feel the two partners at once.
    fn goes_with(&self, brush: &Self, rule: &CellRule) -> bool {
        let common = gcd(self.interval, brush.interval);
        reduced(self.time, common) == reduced(brush.time, common)
            && self.partner != brush.partner
            && are_touching(&self.other, &brush.other, 0, rule)
    }
}

/// The first time that is the same as this one, for something that recurs at an interval.
fn reduced(time: i128, interval: i128) -> i128 {
    time.checked_rem_euclid(interval).unwrap_or(time)
}

pub struct Brushes<'a> {
    pieces: &'a [PeriodicPiece],
    runner: &'a PieceRunner,
    by_piece: BTreeMap<usize, Vec<Brush>>,
    count: usize,
}

impl<'a> Brushes<'a> {
    pub fn new(pieces: &'a [PeriodicPiece], runner: &'a PieceRunner) -> Self {
        Self {
            pieces,
            runner,
            by_piece: BTreeMap::new(),
            count: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Notes a touch that the first piece has with the second.
    pub fn add(&mut self, pair: Pair, touch: &Touch<'_>) {
        let placed = [&self.pieces[pair[0]], touch.other];
        let relative = placed[0].motion().relative_to(placed[1].motion());
        let laps = match self.runner.topology {
            Topology::Torus(grid) => steps_round_torus(grid, relative.displacement),
            Topology::Plane | Topology::Walled(_) => 0,
        };
        for side in 0..2 {
            let origin = placed[side].offset_at(touch.early_time);
            self.by_piece.entry(pair[side]).or_default().push(Brush {
                time: touch.time,
                interval: laps * i128::from(relative.period),
                partner: pair[1 - side],
                other: placed[1 - side].aged(touch.early_time).translated(-origin),
            });
        }
        self.count += 1;
    }

    /// Two of some pieces that together change a cell's fate.
    pub async fn find_harmful(self) -> Option<Pair> {
        for (index, mut brushes) in self.by_piece {
            let interval = brushes
                .iter()
                .fold(0, |all, brush| gcd(all, brush.interval));
            let moment = |brush: &Brush| reduced(brush.time, interval);
            brushes.sort_by_key(moment);
            for together in brushes.chunk_by(|a, b| moment(a) == moment(b)) {
                pause_if_due().await;
                let phase = self.pieces[index].phase_at(together[0].time);
                let crowd = Crowd {
                    cells: phase.cells().collect(),
                    is_odd: phase.is_odd,
                    runner: self.runner,
                };
                let candidates: Vec<&Brush> = together.iter().collect();
                if together.len() > 1
                    && let Some(partner) = crowd.find_harmful(&candidates)
                {
                    return Some([index, partner]);
                }
            }
        }
        None
    }
}

/// The cells of some pieces that all touch each other, and are harmless so far.
struct Crowd<'a> {
    cells: Vec<Cell>,
    is_odd: bool,
    runner: &'a PieceRunner,
}

impl Crowd<'_> {
    /// A partner that does harm when it joins the crowd, perhaps after some of the others.
    fn find_harmful(&self, candidates: &[&Brush]) -> Option<usize> {
        for (index, brush) in candidates.iter().enumerate() {
            let newcomer = || brush.other.cells_at(0);
            if !are_independent(&self.cells, newcomer(), self.is_odd, &self.runner.rule) {
                return Some(brush.partner);
            }
            let larger = Self {
                cells: self.cells.iter().copied().chain(newcomer()).collect(),
                ..*self
            };
            let mut rest = candidates[..index].to_vec();
            rest.retain(|other| other.goes_with(brush, &self.runner.rule));
            if let Some(partner) = larger.find_harmful(&rest) {
                return Some(partner);
            }
        }
        None
    }
}
