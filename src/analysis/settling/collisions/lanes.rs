//! Which pieces of two velocities are worth following past each other.
//!
//! Seen from the pieces of one velocity, those of the other all fly the same way. Measured across
//! that way, each piece keeps to a *lane* for ever, and can touch only those whose lanes overlap it.

use super::Pair;
use crate::analysis::pieces::motion::{Motion, gcd};
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::analysis::settling::encounter::steps_overlapping;
use crate::geometry::{Point, Rect};
use crate::slices::{pause_if_due, pause_now_and_then};

/// The pieces of one velocity.
pub struct VelocityGroup {
    velocity: Motion,
    moving_bounds: Rect,
    /// The index of each piece.
    members: Vec<usize>,
}

pub async fn group_by_velocity(pieces: &[PeriodicPiece]) -> Vec<VelocityGroup> {
    let mut groups: Vec<VelocityGroup> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        pause_now_and_then(index).await;
        let velocity = piece.motion().velocity();
        let moving_bounds = piece.moving_bounds();
        match groups.iter_mut().find(|group| group.velocity == velocity) {
            Some(group) => {
                group.moving_bounds = group.moving_bounds.union(moving_bounds);
                group.members.push(index);
            }
            None => groups.push(VelocityGroup {
                velocity,
                moving_bounds,
                members: vec![index],
            }),
        }
    }
    groups
}

impl VelocityGroup {
    /// Those that may reach the other group. One test shows that an escaping glider misses it all.
    async fn members_near(
        &self,
        other: &Self,
        pieces: &[PeriodicPiece],
        runner: &PieceRunner,
    ) -> Vec<usize> {
        let step = self.velocity.relative_to(other.velocity).displacement;
        let mut near = Vec::new();
        for (number, &member) in self.members.iter().enumerate() {
            pause_now_and_then(number).await;
            let bounds = pieces[member].moving_bounds();
            let reach = bounds.union(bounds.translated(step));
            let reach = reach.grown(runner.rule.interaction_range());
            let steps = steps_overlapping(reach, step, other.moving_bounds);
            if runner.topology != Topology::Plane || !steps.is_empty() {
                near.push(member);
            }
        }
        near
    }
}

#[derive(Clone, Copy)]
struct Lane {
    first: i128,
    last: i128,
    piece: usize,
    /// Which of the two groups the piece is in.
    side: usize,
}

/// A sweep across the lanes of two groups.
#[derive(Default)]
pub struct Lanes {
    /// Those that it has not reached, the next one last.
    ahead: Vec<Lane>,
    /// For each group, those that it has reached and may not have passed.
    open: [Vec<Lane>; 2],
}

impl Lanes {
    pub async fn new(
        groups: [&VelocityGroup; 2],
        pieces: &[PeriodicPiece],
        runner: &PieceRunner,
    ) -> Self {
        let ruler = Ruler::new(groups.map(|group| group.velocity), runner);
        let mut lanes = Self::default();
        for side in 0..2 {
            let members = groups[side].members_near(groups[1 - side], pieces, runner);
            let members = members.await;
            if members.is_empty() {
                return Self::default();
            }
            for piece in members {
                pause_if_due().await;
                for [first, last] in ruler.spans_of(&pieces[piece]) {
                    lanes.ahead.push(Lane {
                        first,
                        last,
                        piece,
                        side,
                    });
                }
            }
        }
        lanes
            .ahead
            .sort_by_key(|lane| std::cmp::Reverse(lane.first));
        lanes
    }

    /// The pairs that the next lane makes with earlier ones of the other group.
    pub async fn next_overlaps(&mut self) -> Option<Vec<Pair>> {
        pause_now_and_then(self.ahead.len()).await;
        let lane = self.ahead.pop()?;
        self.open[lane.side].push(lane);
        let others = &mut self.open[1 - lane.side];
        others.retain(|other| other.last >= lane.first);
        Some(
            others
                .iter()
                .map(|other| [lane.piece, other.piece])
                .collect(),
        )
    }
}

/// Measures across the way in which two groups pass each other.
struct Ruler {
    across: Point,
    /// Either group's, since the two drift across the way alike.
    velocity: Motion,
    /// On a torus, measures that differ by a multiple of this are the same.
    lap: Option<i128>,
    /// How far beyond a cell's measure those of its neighbours lie.
    margin: i128,
}

impl Ruler {
    const EVERYWHERE: [i128; 2] = [i128::MIN, i128::MAX];

    fn new([velocity, other]: [Motion; 2], runner: &PieceRunner) -> Self {
        let way = velocity.relative_to(other).displacement;
        let common = gcd(way.x, way.y);
        let across = Point::new(-way.y / common, way.x / common);
        let lap = match runner.topology {
            Topology::Torus(grid) => Some(gcd(across.x * grid.width, across.y * grid.height)),
            Topology::Plane | Topology::Walled(_) => None,
        };
        Self {
            across,
            velocity,
            lap,
            margin: (across.x.abs() + across.y.abs()) * runner.rule.range,
        }
    }

    /// The first and last measure of a piece's lane. It is there twice if it lies over a seam.
    fn spans_of(&self, piece: &PeriodicPiece) -> Vec<[i128; 2]> {
        match (self.span_of(piece), self.lap) {
            (Some(span), None) => vec![span],
            (Some([first, last]), Some(lap)) if last - first < lap => {
                let start = first.rem_euclid(lap);
                let end = start + (last - first);
                let mut spans = vec![[start, end]];
                spans.extend((end >= lap).then_some([start - lap, end - lap]));
                spans
            }
            _ => vec![Self::EVERYWHERE],
        }
    }

    /// It holds the piece's cells and their neighbours. There is none if the numbers overflow.
    fn span_of(&self, piece: &PeriodicPiece) -> Option<[i128; 2]> {
        let Point { x, y } = self.across;
        let measure = |point: Point| x * point.x + y * point.y;
        let origin = piece.offset_at(0);
        let mut least = i128::MAX;
        let mut most = i128::MIN;
        for time in 0..i128::from(piece.motion().period) {
            let drift = measure(self.velocity.after(time)).div_euclid(self.velocity.period.into());
            for cell in piece.cells_at(time) {
                let place = measure(cell.point - origin) - drift;
                least = least.min(place);
                most = most.max(place);
            }
        }
        let base = x
            .checked_mul(origin.x)?
            .checked_add(y.checked_mul(origin.y)?)?;
        Some([
            base.checked_add(least - self.margin)?,
            base.checked_add(most + self.margin)?,
        ])
    }
}
