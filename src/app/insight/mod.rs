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

#[cfg(test)]
pub use self::answer::Answers;
pub use self::caption::Caption;
#[cfg(test)]
pub use self::census::LiveCensus;
pub use self::commands::InsightCommand;
pub use self::film::Film;
pub use self::marks::object_tag_ui;
use super::base::{Dock, Panel, SheetHeight, Tenure};
use super::widgets::{AddUi, Layer};

pub const INSIGHT_PANEL: Panel = Panel {
    name: "insight panel",
    dock: Dock::Right,
    tenure: Tenure::Standing,
    sheet_height: SheetHeight::Tall,
};

/// What Identify found, where the insight panel is not there to hold it.
const ANSWER_PANEL: Panel = Panel {
    name: "answer",
    dock: Dock::Corner,
    tenure: Tenure::WhileItApplies,
    sheet_height: SheetHeight::Medium,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        answer::plugin,
        census::plugin,
        commands::plugin,
        panel::plugin,
    ));
    app.add_panel(ANSWER_PANEL, card::answer_panel_ui);
    app.add_marks(Layer::Notes, |ui, scene| {
        marks::paint_highlights(ui.painter(), scene)
    });
}
