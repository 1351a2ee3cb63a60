//! Whether two periodic pieces will ever disturb each other.
//!
//! Seen from one piece, another comes back to the same phase after their common period, moved by a
//! fixed step. Rectangles tell in which of those periods the two come close, and only those are
//! examined cell by cell. Pieces *touch* when they have a neighbour in common. A touch that changes
//! no cell's fate is a *brush*, and is harmless unless a third piece is there too.

use std::ops::{ControlFlow, Range};

use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::{Cell, bounds_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::limits::{Limit, MAX_PERIODS_ROUND_TORUS};
use crate::analysis::pieces::motion::{Class, gcd, lcm};
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::pieces::topology::Topology;
use crate::geometry::{Point, Rect};
use crate::slices::{pause_if_due, pause_now_and_then};

/// Whether some pieces will meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forecast<T> {
    Never,
    Meeting(T),
    /// They do not meet soon, and could not be followed for as long as it would take to be sure.
    Unknown(Limit),
}

impl<T> Forecast<T> {
    /// Lets `?` leave a search at the first sign of trouble.
    pub fn go_on_if_clear(self) -> ControlFlow<Self> {
        match self {
            Self::Never => ControlFlow::Continue(()),
            trouble => ControlFlow::Break(trouble),
        }
    }

    pub fn without_details(self) -> Forecast<()> {
        match self {
            Self::Never => Forecast::Never,
            Self::Meeting(_) => Forecast::Meeting(()),
            Self::Unknown(limit) => Forecast::Unknown(limit),
        }
    }
}

/// A generation in which a piece has a neighbour in common with another.
pub struct Touch<'a> {
    /// When it happens.
    pub time: i128,
    /// The other piece, placed so that it happens at `early_time` instead.
    pub other: &'a PeriodicPiece,
    /// The time in their first common period at which the two are in these phases.
    pub early_time: i128,
}

/// The offset of a copy of `b` that `a` meets; within `horizon` generations, if that is given.
///
/// Pieces that keep pace meet if they ever have a neighbour in common, since it takes all such
/// pieces together to tell what happens there. Others meet only if a cell's fate changes.
pub async fn find_meeting(
    a: &PeriodicPiece,
    b: &PeriodicPiece,
    horizon: Option<i128>,
    runner: &PieceRunner,
) -> Forecast<Point> {
    let keep_pace = a.motion().relative_to(b.motion()).class() != Class::Spaceship;
    find_touch(a, b, horizon, runner, |touch| {
        keep_pace || interfere(a, touch.other, touch.early_time, &runner.rule)
    })
    .await
}

/// Whether the object and another piece, which may be an emitter, will ever change the
/// fate of a cell together. They may lie side by side, but two still lifes may not be joined: a
/// growing barge is no row of tubs. `note_touch` is told the time of each touch.
pub async fn find_interference(
    object: &PeriodicPiece,
    other: &PeriodicPiece,
    runner: &PieceRunner,
    mut note_touch: impl FnMut(i128),
) -> Forecast<()> {
    let forecast = find_touch(object, other, None, runner, |touch| {
        note_touch(touch.time);
        let other = touch.other;
        let time = touch.early_time;
        let own: Vec<Cell> = object.cells_at(time).collect();
        let is_odd = object.phase_at(time).is_odd;
        let are_still =
            [object, other].map(|piece| piece.motion().class()) == [Class::StillLife; 2];
        let is_joined = |cell: Cell| {
            let around = Rect::of_cell(cell.point).grown(runner.rule.range);
            own.iter().any(|own| around.contains(own.point))
        };
        (are_still && other.cells_at(time).any(is_joined))
            || !are_independent(&own, other.cells_at(time), is_odd, &runner.rule)
    });
    forecast.await.without_details()
}

/// The offset of a copy of `b` with which `a` has a touch that `counts`.
pub async fn find_touch(
    a: &PeriodicPiece,
    b: &PeriodicPiece,
    horizon: Option<i128>,
    runner: &PieceRunner,
    mut counts: impl FnMut(Touch<'_>) -> bool,
) -> Forecast<Point> {
    let PieceRunner { rule, topology, .. } = runner;
    let relative = a.motion().relative_to(b.motion());
    let period = i128::from(relative.period);
    let keep_pace = relative.class() != Class::Spaceship;
    let horizon = if keep_pace { Some(period) } else { horizon };
    let reach_of_a = a.bounds_between(0, period).grown(rule.interaction_range());
    let bounds_of_b = b.bounds_between(0, period);

    let periods = match (horizon, *topology) {
        (Some(horizon), _) => 0..(horizon + period - 1) / period,
        (None, Topology::Torus(grid)) => 0..steps_round_torus(grid, relative.displacement),
        (None, _) => steps_overlapping(reach_of_a, relative.displacement, bounds_of_b),
    };
    for elapsed in periods.clone() {
        if elapsed - periods.start > MAX_PERIODS_ROUND_TORUS {
            return Forecast::Unknown(Limit::PeriodsRoundTorus);
        }
        pause_now_and_then(elapsed as usize).await;
        let travel = relative.after(elapsed);
        let duration = match horizon {
            Some(horizon) => period.min(horizon - elapsed * period),
            None => period,
        };
        for copy in topology.copies_over(bounds_of_b, reach_of_a.translated(travel)) {
            // Moving `b` back stands for moving `a` on.
            let b = b.clone().translated(copy - travel);
            for time in 0..duration {
                pause_if_due().await;
                let touch = Touch {
                    time: elapsed.saturating_mul(period).saturating_add(time),
                    other: &b,
                    early_time: time,
                };
                if are_touching(a, &b, time, rule) && counts(touch) {
                    return Forecast::Meeting(copy);
                }
            }
        }
    }
    Forecast::Never
}

/// After how many steps something on a torus is back where it began.
pub fn steps_round_torus(grid: Rect, step: Point) -> i128 {
    let across = grid.width / gcd(grid.width, step.x);
    let down = grid.height / gcd(grid.height, step.y);
    lcm(across, down)
}

/// After how many steps, from none upwards, `moving` overlaps `fixed`. The step is not zero.
pub fn steps_overlapping(moving: Rect, step: Point, fixed: Rect) -> Range<i128> {
    // They overlap while the distance travelled is from `least` to `most` along both axes.
    let least = fixed.corner() - moving.last();
    let most = fixed.last() - moving.corner();
    let across = multiples_between(step.x, least.x, most.x);
    let down = multiples_between(step.y, least.y, most.y);
    across.start.max(down.start).max(0)..across.end.min(down.end)
}

/// The numbers that, multiplied by `step`, give from `least` to `most`.
fn multiples_between(step: i128, least: i128, most: i128) -> Range<i128> {
    match step {
        ..0 => multiples_between(-step, -most, -least),
        0 if (least..=most).contains(&0) => 0..i128::MAX,
        0 => 0..0,
        1.. => (least - 1).div_euclid(step) + 1..most.div_euclid(step) + 1,
    }
}

/// Whether the two have a neighbour in common at `time`.
pub fn are_touching(a: &PeriodicPiece, b: &PeriodicPiece, time: i128, rule: &CellRule) -> bool {
    let phase_of_a = a.phase_at(time);
    let phase_of_b = b.phase_at(time);
    let a_from_b = a.offset_at(time) - b.offset_at(time);
    // It is quicker to go through the cells of the smaller.
    if phase_of_a.word_count() < phase_of_b.word_count() {
        phase_of_b.touches(phase_of_a, a_from_b, rule)
    } else {
        phase_of_a.touches(phase_of_b, -a_from_b, rule)
    }
}

/// Whether the two together do something in the step from `time` that they would not do apart.
pub fn interfere(a: &PeriodicPiece, b: &PeriodicPiece, time: i128, rule: &CellRule) -> bool {
    match (side_by_side(a, b, time), side_by_side(a, b, time + 1)) {
        (Some(now), Some(next)) => now.stepped(rule) != next,
        _ => true,
    }
}

/// Both pieces at `time`, unless they have a cell in common or do not fit in one bitmap.
fn side_by_side(a: &PeriodicPiece, b: &PeriodicPiece, time: i128) -> Option<Bitmap> {
    let cells: Vec<Cell> = a.cells_at(time).chain(b.cells_at(time)).collect();
    without_overlap(&cells, a.phase_at(time).is_odd)
}

fn without_overlap(cells: &[Cell], is_odd: bool) -> Option<Bitmap> {
    let bitmap = Bitmap::new(cells, is_odd)?;
    (bitmap.population() == cells.len() as u64).then_some(bitmap)
}

/// Whether the next generation of some cells and others together is that of each, side by side.
pub fn are_independent(
    own: &[Cell],
    others: impl IntoIterator<Item = Cell>,
    is_odd: bool,
    rule: &CellRule,
) -> bool {
    let Some(bounds) = bounds_of(own) else {
        return true;
    };
    let reach = bounds.grown(rule.interaction_range());
    let is_near = |cell: &Cell| reach.contains(cell.point);
    let near: Vec<Cell> = others.into_iter().filter(is_near).collect();
    if near.is_empty() {
        return true;
    }
    let Some(together) = without_overlap(&[own, &near].concat(), is_odd) else {
        return false;
    };
    let mut apart = Vec::new();
    for part in [own, &near] {
        if let Some(part) = Bitmap::new(part, is_odd) {
            apart.extend(part.stepped(rule).cells());
        }
    }
    apart.sort_unstable_by_key(|cell| cell.point.reading_order());
    together.stepped(rule).cells().eq(apart)
}
