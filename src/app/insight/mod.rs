//! Understanding a board: its population over time, a live census, and Identify.

mod answer;
mod caption;
mod card;
mod census;
mod commands;
mod film;
mod marks;
mod panel;
mod plot;
mod sightings;
mod tally;

use bevy::prelude::*;

pub use self::answer::Answers;
pub use self::caption::Caption;
pub use self::card::{card_sheet_ui, floating_card_ui};
pub use self::census::LiveCensus;
pub use self::commands::InsightCommand;
pub use self::film::Film;
pub use self::marks::{object_tag_ui, paint_highlights};
pub use self::panel::insight_panel_ui;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((answer::plugin, census::plugin, commands::plugin));
}
