//! The time of a frame is the moment at which it begins.
//!
//! Bevy would take the moment at which the last frame was drawn. After a sleep that is long ago, so
//! a press would seem to have been held since then, and a run would start with a leap.

use bevy::ecs::message::MessageUpdateSystems;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        First,
        read_clock.after(MessageUpdateSystems).before(TimeSystems),
    );
}

fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}
