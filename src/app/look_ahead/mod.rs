//! Look ahead: a ghost of what the board will become, and a panel with its census.

mod ghost;
mod panel;
mod state;
mod sweep;

use bevy::prelude::App;

pub use self::state::LookAheadCommand;
#[cfg(test)]
pub use self::state::LookingAhead;
use super::widgets::{AddUi, Layer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, sweep::plugin));
    let mut filter = String::new();
    app.add_panel(state::LOOK_AHEAD_PANEL, move |ui, scene, outbox| {
        panel::look_ahead_panel_ui(ui, &mut filter, scene, outbox)
    });
    app.add_marks(Layer::Cells, ghost::paint_ghost);
}
