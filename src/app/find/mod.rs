//! Find and replace: outlining every copy of a part, and putting another pattern in their places.
//!
//! The replacement is shown by example. The user lays a pattern on one match, with all the usual ways
//! to turn and nudge it, and the other matches can then be made the same.

mod commands;
mod panel;
mod state;

use bevy::prelude::App;

pub use self::commands::FindCommand;
use super::widgets::{AddUi, Layer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, commands::plugin));
    app.add_panel(state::FIND_PANEL, panel::find_panel_ui);
    app.add_marks(Layer::Notes, panel::paint_matches);
}
