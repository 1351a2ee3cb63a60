//! Understanding a board: its population over time, a live census, and Identify.

mod census;
mod commands;
mod marks;
mod panel;
mod plot;
mod sightings;

use bevy::prelude::*;

pub use self::census::LiveCensus;
pub use self::commands::InsightCommand;
pub use self::marks::{object_tag_ui, paint_highlights};
pub use self::panel::insight_panel_ui;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((census::plugin, commands::plugin));
}
