//! Time: running, stepping and jumping, and which engine makes the generations.

mod commands;
mod engines;
mod go_to;
mod transport;

use bevy::prelude::*;

#[cfg(test)]
pub use self::commands::PlaybackCommand;
pub use self::engines::{CellEntities, engine_at_work};
#[cfg(test)]
pub use self::go_to::GoTo;
pub use self::transport::{engine_ui, transport_ui};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((commands::plugin, engines::plugin));
}
