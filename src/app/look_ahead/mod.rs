//! Look ahead: a ghost of what the board will become, and a panel with its census.

mod ghost;
mod panel;
mod state;

use bevy::prelude::App;

pub use self::state::LookAheadCommand;
#[cfg(test)]
pub use self::state::LookingAhead;
use super::widgets::{AddUi, Layer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(state::plugin);
    app.add_panel(state::LOOK_AHEAD_PANEL, panel::look_ahead_panel_ui);
    app.add_marks(Layer::Cells, ghost::paint_ghost);
}
