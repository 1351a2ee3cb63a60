//! Whether periodic bodies will ever disturb each other.
//!
//! Seen from one body, another comes back to the same phase after their common period, moved by a
//! fixed step: a *lap*. Rectangles tell in which laps the two come close, and only those laps are
//! examined cell by cell.

use std::ops::Range;

use super::bitmap::Bitmap;
use super::motion::{Class, Motion, gcd, lcm};
use super::orbit::{Body, Lab};
use super::space::Space;
use super::{AnalysisError, unless_stopped};
use crate::engine::Stop;
use crate::geometry::{Point, Rect};

/// A ship that needs more laps than this to circle a torus is not shown to be safe.
const MAX_TORUS_LAPS: i128 = 1 << 22;

/// Where an image of `b` lies that `a` meets within `horizon` generations, if there is one.
///
/// Bodies that keep pace meet if they ever have a neighbour in common, since it takes all such
/// bodies together to tell what happens there. Others meet only if a cell's fate changes.
pub fn meeting(a: &Body, b: &Body, horizon: Option<i128>, lab: &Lab) -> Option<Point> {
    let relative = a.motion().relative_to(b.motion());
    let (period, keep_pace) = (
        i128::from(relative.period),
        relative.class() != Class::Spaceship,
    );
    let (swept_a, swept_b) = (a.sweep(0, period).grown(2), b.sweep(0, period));
    let horizon = if keep_pace { Some(period) } else { horizon };
    let laps = match (horizon, lab.space) {
        (Some(horizon), _) => 0..(horizon + period - 1) / period,
        (None, Space::Torus(grid)) => {
            let Point { x, y } = relative.displacement;
            0..lcm(
                grid.width / gcd(grid.width, x),
                grid.height / gcd(grid.height, y),
            )
        }
        (None, _) => overlapping_laps(swept_a, relative.displacement, swept_b),
    };
    for lap in laps.clone() {
        if lap - laps.start > MAX_TORUS_LAPS {
            return Some(Point::default());
        }
        let travel = relative.after(lap);
        let duration = horizon.map_or(period, |horizon| period.min(horizon - lap * period));
        for image in lab.space.images(swept_b, swept_a.translated(travel)) {
            let b = Body {
                origin: b.origin + image - travel,
                ..b.clone()
            };
            if (0..duration)
                .any(|time| touch(a, &b, time) && (keep_pace || interfere(a, &b, time, lab)))
            {
                return Some(image);
            }
        }
    }
    None
}

/// Two bodies of different velocities that will meet some day, if there are any.
pub fn collision(
    bodies: &[Body],
    lab: &Lab,
    stop: &Stop,
) -> Result<Option<[usize; 2]>, AnalysisError> {
    let fleets = fleets(bodies);
    for (at, fleet) in fleets.iter().enumerate() {
        for other in &fleets[..at] {
            let (few, many) = if fleet.members.len() < other.members.len() {
                (fleet, other)
            } else {
                (other, fleet)
            };
            let step = few.velocity.relative_to(many.velocity).displacement;
            for &a in &few.members {
                let path = bodies[a]
                    .halo()
                    .union(bodies[a].halo().translated(step))
                    .grown(2);
                if lab.space == Space::Plane && overlapping_laps(path, step, many.halo).is_empty() {
                    continue;
                }
                for &b in &many.members {
                    unless_stopped(stop)?;
                    if meeting(&bodies[a], &bodies[b], None, lab).is_some() {
                        return Ok(Some([a, b]));
                    }
                }
            }
        }
    }
    Ok(None)
}

/// The bodies of one velocity. An escaping glider misses a whole fleet in one test.
struct Fleet {
    velocity: Motion,
    halo: Rect,
    members: Vec<usize>,
}

fn fleets(bodies: &[Body]) -> Vec<Fleet> {
    let mut fleets: Vec<Fleet> = Vec::new();
    for (at, body) in bodies.iter().enumerate() {
        let (velocity, halo) = (body.motion().velocity(), body.halo());
        match fleets.iter_mut().find(|fleet| fleet.velocity == velocity) {
            Some(fleet) => {
                fleet.halo = fleet.halo.union(halo);
                fleet.members.push(at);
            }
            None => fleets.push(Fleet {
                velocity,
                halo,
                members: vec![at],
            }),
        }
    }
    fleets
}

/// After how many steps, from none upwards, `moving` overlaps `fixed`. The step is not zero.
fn overlapping_laps(moving: Rect, step: Point, fixed: Rect) -> Range<i128> {
    // They overlap along an axis while the travel is from `least` to `most`.
    let along = |step: i128, least: i128, most: i128| {
        let (step, least, most) = if step < 0 {
            (-step, -most, -least)
        } else {
            (step, least, most)
        };
        match step {
            0 if (least..=most).contains(&0) => 0..i128::MAX,
            0 => 0..0,
            _ => (least - 1).div_euclid(step) + 1..most.div_euclid(step) + 1,
        }
    };
    let (least, most) = (
        fixed.corner() - moving.last(),
        fixed.last() - moving.corner(),
    );
    let (x, y) = (
        along(step.x, least.x, most.x),
        along(step.y, least.y, most.y),
    );
    x.start.max(y.start).max(0)..x.end.min(y.end)
}

/// Whether the two have a neighbour in common at `time`.
fn touch(a: &Body, b: &Body, time: i128) -> bool {
    let (a, b) = (a.at(time), b.at(time));
    let ((small, from), (large, to)) = if a.0.size() < b.0.size() {
        (a, b)
    } else {
        (b, a)
    };
    small
        .bounds()
        .translated(from - to)
        .intersection(large.bounds().grown(2))
        .is_some()
        && small.cells().any(|cell| large.is_near(cell + from - to))
}

/// Whether the two together do something in the step from `time` that they would not do apart.
fn interfere(a: &Body, b: &Body, time: i128, lab: &Lab) -> bool {
    let together = |time: i128| {
        let cells: Vec<Point> = a.cells_at(time).chain(b.cells_at(time)).collect();
        Bitmap::new(&cells).filter(|both| both.population() == cells.len() as u64)
    };
    together(time)
        .zip(together(time + 1))
        .is_none_or(|(now, next)| now.stepped(&lab.law) != next)
}
