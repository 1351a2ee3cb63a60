//! Showing that objects, emitters and all that those will ever emit never disturb each other.
//!
//! The copies of one product, one for each period, are a *stream*. Seen from something else, every
//! place that they will ever have is the first one's, plus some of the emitter's velocity, plus some
//! of their own: a cone. Copies are examined one by one, until the cone of the rest is clear.

use std::ops::ControlFlow;

use crate::analysis::pieces::limits::{Limit, MAX_COPIES};
use crate::analysis::pieces::motion::{Class, Motion, lcm};
use crate::analysis::pieces::orbit::{PeriodicPiece, Product};
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::settling::collisions::find_collision;
use crate::analysis::settling::encounter::{Forecast, find_interference};
use crate::geometry::{Point, Rect};
use crate::slices::pause_if_due;

struct Stream {
    first: Product,
    /// The index of its emitter, and how that moves.
    source: usize,
    source_motion: Motion,
    /// The first copy's moving bounds.
    bounds: Rect,
    interaction_range: i128,
}

/// The touches that one emitter and its products have with anything.
struct Touches<'a> {
    runner: &'a PieceRunner,
    /// The time of the last that was examined. Any later one is a repeat.
    last: i128,
    /// The common period of all that take part.
    period: i128,
}

impl Touches<'_> {
    /// Whether two pieces ever interfere, from time `start` on.
    async fn follow(&mut self, a: &PeriodicPiece, b: &PeriodicPiece, start: i128) -> Forecast<()> {
        let period = i128::from(a.motion().relative_to(b.motion()).period);
        let note_touch = |time: i128| {
            self.last = self.last.max(start.saturating_add(time));
            // This much is far too long to run, and keeps the next product from overflowing.
            self.period = lcm(self.period, period).min(u64::MAX.into());
        };
        find_interference(&a.aged(start), &b.aged(start), self.runner, note_touch).await
    }
}

/// Shows that no two of the pieces and their products ever interfere. It then gives the time by
/// which an emitter or a product has touched any number of things at once in every way that it will.
pub async fn follow(
    pieces: &[PeriodicPiece],
    runner: &PieceRunner,
) -> ControlFlow<Forecast<()>, i128> {
    let (emitters, objects): (Vec<PeriodicPiece>, Vec<PeriodicPiece>) =
        pieces.iter().cloned().partition(PeriodicPiece::is_emitter);
    let mut streams = Vec::new();
    for (source, emitter) in emitters.iter().enumerate() {
        streams.extend(emitter.next_products().map(|first| Stream {
            bounds: first.piece.moving_bounds(),
            first,
            source,
            source_motion: emitter.motion(),
            interaction_range: runner.rule.interaction_range(),
        }));
    }
    let mut touches = Vec::new();
    for emitter in &emitters {
        let period = emitter.motion().period.into();
        touches.push(Touches {
            runner,
            last: 0,
            period,
        });
    }

    for (index, stream) in streams.iter().enumerate() {
        let touches = &mut touches[stream.source];
        for (other_index, other) in streams.iter().enumerate() {
            pause_if_due().await;
            let forecast = stream.meets_stream(other, index == other_index, touches);
            forecast.await.go_on_if_clear()?;
        }
        for emitter in &emitters {
            stream
                .meets(emitter, 0, 0, touches)
                .await
                .go_on_if_clear()?;
        }
    }
    for (index, emitter) in emitters.iter().enumerate() {
        for other in emitters[..index].iter().chain(&objects) {
            pause_if_due().await;
            touches[index]
                .follow(other, emitter, 0)
                .await
                .go_on_if_clear()?;
        }
    }
    for object in &objects {
        pause_if_due().await;
        let bounds = object.moving_bounds();
        for stream in &streams {
            if !stream.cone_misses(stream.bounds, bounds, object.motion()) {
                let touches = &mut touches[stream.source];
                stream.meets(object, 0, 0, touches).await.go_on_if_clear()?;
            }
        }
    }
    let collision = find_collision(&objects, runner).await;
    collision.without_details().go_on_if_clear()?;
    let times = touches
        .iter()
        .map(|touches| touches.last.saturating_add(touches.period));
    ControlFlow::Continue(times.max().unwrap_or(0))
}

impl Stream {
    /// Whether its copies meet those of the other, which may be this very stream.
    async fn meets_stream(
        &self,
        other: &Self,
        is_itself: bool,
        touches: &mut Touches<'_>,
    ) -> Forecast<()> {
        if other.source == self.source {
            // Each later copy has the same view of the copies after it as the first has.
            let Product { piece, release } = &self.first;
            other
                .meets(piece, *release, is_itself.into(), touches)
                .await
        } else if self.never_crosses(other) {
            Forecast::Never
        } else {
            Forecast::Unknown(Limit::CrossingStreams)
        }
    }

    /// Whether a copy from `first_copy` on meets a piece that is there from time `since`.
    async fn meets(
        &self,
        piece: &PeriodicPiece,
        since: i128,
        first_copy: i128,
        touches: &mut Touches<'_>,
    ) -> Forecast<()> {
        // To a piece that keeps pace with the emitter, the copies soon look the same again.
        let relative = piece.motion().relative_to(self.source_motion);
        let keeps_pace = relative.class() != Class::Spaceship;
        let distinct_copies = i128::from(relative.period / self.source_motion.period);

        for number in first_copy..MAX_COPIES {
            pause_if_due().await;
            if keeps_pace && number - first_copy > distinct_copies {
                return Forecast::Never;
            }
            let elapsed = number * i128::from(self.source_motion.period);
            let copy_bounds = self.bounds.translated(self.source_motion.after(number));
            let piece_bounds = piece.aged(elapsed).moving_bounds();
            if self.cone_misses(copy_bounds, piece_bounds, piece.motion()) {
                return Forecast::Never;
            }
            let copy = self.first.later(number, self.source_motion);
            let start = copy.release.max(since);
            let forecast = touches.follow(&copy.piece, piece, start).await;
            if forecast != Forecast::Never {
                return forecast;
            }
        }
        Forecast::Unknown(Limit::Copies)
    }

    /// Whether a copy within `copy`, and all later ones, stay away from something within `other`.
    fn cone_misses(&self, copy: Rect, other: Rect, motion: Motion) -> bool {
        let directions = self.motions().map(|own| direction(own, motion));
        stays_away(copy.grown(self.interaction_range), &directions, other)
    }

    /// Whether no copy of one stream ever comes near a copy of the other.
    fn never_crosses(&self, other: &Self) -> bool {
        let directions = self
            .motions()
            .map(|own| other.motions().map(|theirs| direction(own, theirs)));
        let reach = self.bounds.grown(self.interaction_range);
        stays_away(reach, directions.as_flattened(), other.bounds)
    }

    fn motions(&self) -> [Motion; 2] {
        [self.source_motion, self.first.piece.motion()]
    }
}

/// Which way something moves, as seen from something else. Its length means nothing.
fn direction(motion: Motion, seen_from: Motion) -> Point {
    motion.after(seen_from.period.into()) - seen_from.after(motion.period.into())
}

/// Whether `moving` is clear of `fixed` however far it goes in any mix of the directions.
///
/// That is so exactly if a straight line separates them that no direction leads towards. It is
/// enough to try lines along the axes and along the directions.
fn stays_away(moving: Rect, directions: &[Point], fixed: Rect) -> bool {
    // Every offset from a cell of `fixed` to one of `moving` lies between these.
    let least = moving.corner() - fixed.last();
    let most = moving.last() - fixed.corner();
    let separates = |normal: Point| {
        let along = |point: Point| normal.x * point.x + normal.y * point.y;
        let nearest = Point::new(
            if normal.x > 0 { least.x } else { most.x },
            if normal.y > 0 { least.y } else { most.y },
        );
        along(nearest) > 0 && directions.iter().all(|&direction| along(direction) >= 0)
    };
    let axes = [Point::new(1, 0), Point::new(0, 1)];
    let mut lines = axes.iter().chain(directions);
    lines.any(|line| {
        let normal = Point::new(-line.y, line.x);
        separates(normal) || separates(-normal)
    })
}
