//! Trying one spaceship against a target on every lane, and at every timing.

use std::ops::{Range, RangeInclusive};

use foldhash::HashMap;

use super::apart::{is_ship, pattern_at, pieces_of};
use super::flight::{Flight, cross, dot};
use super::poses::on_plane_under;
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Outlook, partition};
use crate::analysis::identity::apgcode::shortest_code;
use crate::analysis::identity::names::listed_name;
use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::cells_of;
use crate::analysis::pieces::cell_rule::LIFE;
use crate::analysis::pieces::motion::{gcd, lcm};
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::analysis::public::Census;
use crate::analysis::settling::caches::Caches;
use crate::analysis::settling::settle::settled_objects;
use crate::analysis::{self, AnalysisError};
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::slices::pause_if_due;

pub const MAX_TRIALS: i128 = 100_000;
/// A collision that has not settled so long after the ship has passed is counted as it is then.
const REACTION_TIME: u128 = 10_000;
/// A target that moves is met up to this many generations early or late.
const TIMING_RANGE: i128 = 48;

/// One way in which a spaceship can hit a target. See [`Board::sweep`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collision {
    /// The ship alone, where it must be put. Of those with this result, it is the nearest to where it was.
    pub ship: Board,
    /// What the two leave.
    pub result: Census,
    /// The name of all of that together, if it is several objects and has one, as the honey farm does.
    pub name: Option<&'static str>,
    /// How many of the placings have this result.
    pub count: u64,
}

/// The distinct results, the cleanest first: those that settle, by their objects, cells and time.
pub async fn sweep(target: &Board, ship: &Board) -> Result<Vec<Collision>, AnalysisError> {
    let mut runner = PieceRunner::new(&target.rule().on_plane())?;
    let live = |board: &Board, runner: &PieceRunner| {
        let board = on_plane_under(board, target.rule())?;
        board.with_pattern(runner.rule.acting_cells(board.pattern()))
    };
    let own = pieces_of(&live(ship, &runner)?, &mut runner)
        .await
        .unwrap_or_default();
    let Some(first) = own
        .first()
        .filter(|first| is_ship(first) && own.iter().all(|it| it.motion() == first.motion()))
    else {
        return Err(AnalysisError::NotAShip);
    };
    let pieces = match pieces_of(&live(target, &runner)?, &mut runner).await {
        Err(AnalysisError::Active(place)) => return Err(AnalysisError::ActiveTarget(place)),
        other => other?,
    };
    let reach = runner.rule.interaction_range();
    let plan = Plan::new(
        Flight::of(first, &runner.rule).await,
        &own,
        &pieces,
        reach + 1,
    )?;
    let cells = runner.rule.acting_cells(target.pattern());

    let mut caches = None;
    let mut collisions: Vec<Collision> = Vec::new();
    let mut indices: HashMap<Leavings, usize> = HashMap::default();
    for Placing { offset, delay } in plan.placings()? {
        pause_if_due().await;
        let placed = pattern_at(&own, -delay, Topology::Plane)
            .await
            .translated(offset);
        let is_clear = placed
            .bounds()
            .is_some_and(|bounds| cells.cropped(bounds.grown(reach)).is_empty());
        let (true, Ok(start)) = (is_clear, target.with_pattern(cells.overlaid(&placed))) else {
            continue;
        };
        let kept = Caches::kept_or_new(&mut caches, start.rule())?;
        let kept = caches.insert(kept);
        // A miss has settled already, and needs no run.
        let is_odd = runner.rule.is_odd(&start);
        let found = partition(start.pattern(), is_odd, &mut kept.runner, Effort::Hasty);
        if found.await?.outlook == Outlook::Settled {
            continue;
        }
        let limit = plan.flight_time + REACTION_TIME;
        let leavings_of = |census: &_| Leavings::of(census, !plan.is_target_moving);
        let objects = settled_objects(kept, &start, limit).await?;
        if let Some(&index) = objects.and_then(|objects| indices.get(&leavings_of(&objects))) {
            collisions[index].count += 1;
            continue;
        }
        let result = Census::of(&start, limit, &mut caches).await;
        let result = result.map_err(|error| error.0)?;
        if result.settled_at() == Some(target.generation()) {
            continue;
        }
        let index = *indices
            .entry(leavings_of(result.contents()))
            .or_insert(collisions.len());
        if index == collisions.len() {
            collisions.push(Collision {
                ship: target.with_pattern(placed)?,
                name: name_of_all(&result, &runner),
                result,
                count: 0,
            });
        }
        collisions[index].count += 1;
    }
    collisions.sort_by_cached_key(|collision| {
        let Collision { result, .. } = collision;
        let is_unsettled = result.settled_at().is_none();
        (
            is_unsettled,
            result.places().len(),
            result.board().population(),
            result.settled_at(),
        )
    });
    Ok(collisions)
}

fn name_of_all(result: &Census, runner: &PieceRunner) -> Option<&'static str> {
    let cells = runner.rule.without_marks(result.board().pattern());
    let is_still = result.objects().iter().all(|kind| kind.period() == 1);
    let is_small = cells.bounds()?.longer_side() <= 40;
    if result.places().len() < 2 || !is_still || !is_small || !runner.rule.is_like(&LIFE) {
        return None;
    }
    let code = shortest_code(&Bitmap::new(&cells_of(&cells), false)?, &runner.rule);
    listed_name(&format!("xs{}_{code}", cells.count()))
}

/// Equal for two results that leave the same objects, with the ships heading the same ways.
#[derive(PartialEq, Eq, Hash)]
struct Leavings(Vec<(String, [i128; 4])>);

impl Leavings {
    /// Where a target stands still, it also matters where the still lifes are left.
    fn of(result: &analysis::Census, with_places: bool) -> Self {
        let mut objects = Vec::new();
        for object in &result.objects {
            let kind = &result.kinds[object.kind];
            let has_place =
                with_places && kind.period == 1 && object.displacement == Point::default();
            let Point { x, y } = if has_place {
                object.bounds.corner()
            } else {
                Point::default()
            };
            let name = kind.apgcode.clone().unwrap_or_else(|| kind.label());
            objects.push((name, [x, y, object.displacement.x, object.displacement.y]));
        }
        objects.sort_unstable();
        Self(objects)
    }
}

/// The ship is held back by `delay` generations, and then moved.
struct Placing {
    offset: Point,
    delay: i128,
}

/// Which placings to try. Lanes are counted from the ship's own.
struct Plan {
    flight: Flight,
    lanes: RangeInclusive<i128>,
    delays: Range<i128>,
    is_target_moving: bool,
    /// About how long the ship takes to pass all of the target.
    flight_time: u128,
}

impl Plan {
    /// Cells that are further apart than `clearance` cannot act on each other at once.
    fn new(
        flight: Flight,
        ship: &[PeriodicPiece],
        target: &[PeriodicPiece],
        clearance: i128,
    ) -> Result<Self, AnalysisError> {
        let bounds_between = |pieces: &[PeriodicPiece], from: i128, to: i128| {
            let all = pieces.iter().map(|piece| piece.bounds_between(from, to));
            all.reduce(Rect::union).ok_or(AnalysisError::NoTarget)
        };
        let own = bounds_between(ship, 0, 0)?;
        let heading = flight.displacement;
        let time_to = |distance: i128| {
            (distance / dot(heading, heading)).saturating_mul(flight.period.into())
        };
        let ahead = |rect: Rect| span(rect.grown(clearance), own, |step| dot(heading, step));

        // A ship that is not yet clear behind some of the target is backed off until it is behind all.
        let now = bounds_between(target, 0, 0)?;
        let is_ahead = |piece: &PeriodicPiece| *ahead(piece.bounds_around(0)).start() > 0;
        let mut back = 0;
        if !target.iter().any(is_ahead) {
            back = time_to(-ahead(now).start()) + i128::from(flight.period);
        }
        let passed = time_to(*ahead(now).end()).clamp(0, 1 << 40);
        let is_target_moving = target.iter().any(is_ship);
        let (swept, delays) = if is_target_moving {
            let arrival = back + passed / 2;
            let swept = bounds_between(target, arrival - TIMING_RANGE, arrival + TIMING_RANGE)?;
            (swept, back - TIMING_RANGE..back + TIMING_RANGE)
        } else {
            let periods = target.iter().map(|piece| i128::from(piece.motion().period));
            (
                now,
                back..back + periods.fold(1, |all, period| lcm(all, period).min(MAX_TRIALS)),
            )
        };
        Ok(Self {
            lanes: span(swept.grown(clearance), own, |step| {
                cross(flight.direction(), step)
            }),
            delays,
            is_target_moving,
            flight_time: (back + passed) as u128,
            flight,
        })
    }

    /// Those nearest to where the ship is come first.
    fn placings(&self) -> Result<Vec<Placing>, AnalysisError> {
        let (heading, direction) = (self.flight.displacement, self.flight.direction());
        // A ship that moves two cells in a period can also be put one cell further on.
        let steps = gcd(heading.x, heading.y);
        let lanes = self
            .lanes
            .end()
            .saturating_sub(*self.lanes.start())
            .saturating_add(1);
        if lanes.saturating_mul(steps * (self.delays.end - self.delays.start)) > MAX_TRIALS {
            return Err(AnalysisError::TooManyTrials);
        }
        let side = 2 * direction.x.abs().max(direction.y.abs()) + 1;
        let mut near = Rect::centered(side, side).points();
        let next_lane = near
            .find(|&step| cross(direction, step) == 1)
            .unwrap_or_default();
        let times = |step: Point, count: i128| Point::new(step.x * count, step.y * count);

        let mut placings = Vec::new();
        for lane in self.lanes.clone() {
            let sideways = times(next_lane, lane);
            let drift = dot(heading, sideways).div_euclid(dot(heading, heading));
            for step in 0..steps {
                let offset = sideways - times(heading, drift) - times(direction, step);
                placings.extend(self.delays.clone().map(|delay| Placing { offset, delay }));
            }
        }
        placings
            .sort_by_key(|placing| (cross(direction, placing.offset).abs(), placing.delay.abs()));
        Ok(placings)
    }
}

/// The least and the most that `measure` gives for a step which brings the ship onto the target.
fn span(target: Rect, ship: Rect, measure: impl Fn(Point) -> i128) -> RangeInclusive<i128> {
    let steps = Rect::spanning(target.corner() - ship.last(), target.last() - ship.corner());
    let (first, last) = (steps.corner(), steps.last());
    let mut values = [
        first,
        last,
        Point::new(first.x, last.y),
        Point::new(last.x, first.y),
    ]
    .map(measure);
    values.sort_unstable();
    values[0]..=values[3]
}
