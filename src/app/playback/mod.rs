//! Time: running, stepping and jumping, and which engine makes the generations.

mod commands;
mod edits;
mod engines;
mod go_to;
mod restart;
mod reverse;
mod stride;
mod timeline;
mod transport;

use bevy::prelude::*;

pub use self::commands::NoEarlierGeneration;
#[cfg(test)]
pub use self::commands::PlaybackCommand;
#[cfg(test)]
pub use self::edits::TimelineCommand;
pub use self::engines::{CellEntities, engine_at_work};
#[cfg(test)]
pub use self::go_to::GoTo;
#[cfg(test)]
pub use self::restart::ToggleRestartWhenSettled;
pub use self::transport::{engine_ui, transport_ui};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        commands::plugin,
        stride::plugin,
        edits::plugin,
        restart::plugin,
        engines::plugin,
    ));
}
