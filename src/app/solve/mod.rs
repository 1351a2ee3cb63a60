//! Solving on the board: a parent of all of it, or a pattern that repeats in a box.
//!
//! The search runs in the background, and its solutions are ghosts until one is accepted.

mod commands;
mod marks;
mod panel;
mod state;

use bevy::prelude::App;

pub use self::commands::SolveCommand;
use super::widgets::{AddUi, Layer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, commands::plugin));
    app.add_panel(state::SOLVE_PANEL, panel::solve_panel_ui);
    app.add_marks(Layer::Cells, marks::paint_search);
    app.add_input_filter(panel::stop_on_escape);
}
