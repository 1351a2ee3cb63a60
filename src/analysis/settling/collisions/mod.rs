//! Whether any of a board's periodic pieces will ever disturb each other.
//!
//! Only pieces of different velocities can come together, and only if their [`lanes`] overlap. Each
//! such pair is followed cell by cell. Where it only brushes, a third piece may make the difference,
//! so the [`brushes`] that fall in one generation are then tried together.

mod brushes;
mod lanes;

use std::ops::ControlFlow;

use self::brushes::Brushes;
use self::lanes::{Lanes, VelocityGroup, group_by_velocity};
use crate::analysis::pieces::limits::{Limit, MAX_BRUSHES};
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::settling::encounter::{Forecast, Touch, find_touch, interfere};

/// The indices of two pieces that meet.
type Pair = [usize; 2];

/// Two pieces of different velocities that will meet some day, perhaps along with others.
pub async fn find_collision(pieces: &[PeriodicPiece], runner: &PieceRunner) -> Forecast<Pair> {
    let groups = group_by_velocity(pieces).await;
    let mut brushes = Brushes::new(pieces, runner);
    for (index, group) in groups.iter().enumerate() {
        for other in &groups[..index] {
            let found = follow_pairs([group, other], pieces, runner, &mut brushes).await;
            if let ControlFlow::Break(trouble) = found {
                return trouble;
            }
        }
    }
    match brushes.find_harmful().await {
        Some(pair) => Forecast::Meeting(pair),
        None => Forecast::Never,
    }
}

/// Follows each piece of one group past each of the other, and notes where they brush.
async fn follow_pairs(
    groups: [&VelocityGroup; 2],
    pieces: &[PeriodicPiece],
    runner: &PieceRunner,
    brushes: &mut Brushes<'_>,
) -> ControlFlow<Forecast<Pair>> {
    let mut lanes = Lanes::new(groups, pieces, runner).await;
    while let Some(pairs) = lanes.next_overlaps().await {
        for [a, b] in pairs {
            let is_harmful = |touch: Touch<'_>| {
                brushes.add([a, b], &touch);
                interfere(&pieces[a], touch.other, touch.early_time, &runner.rule)
            };
            match find_touch(&pieces[a], &pieces[b], None, runner, is_harmful).await {
                Forecast::Never if brushes.count() > MAX_BRUSHES => {
                    return ControlFlow::Break(Forecast::Unknown(Limit::Brushes));
                }
                Forecast::Never => {}
                Forecast::Meeting(_) => return ControlFlow::Break(Forecast::Meeting([a, b])),
                Forecast::Unknown(limit) => return ControlFlow::Break(Forecast::Unknown(limit)),
            }
        }
    }
    ControlFlow::Continue(())
}
