//! Looking around: panning, zooming, fitting and following, and the marks that help to find the way.

mod arrow;
mod bounds;
mod commands;
mod grid;
mod icons;
mod position;

use bevy::prelude::*;

pub use self::arrow::arrow_ui;
pub use self::commands::ViewCommand;
pub use self::grid::{GRID_APPEARS_AT_ZOOM, grid_strength};
use super::widgets::{AddUi, Layer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((commands::plugin, arrow::plugin, icons::plugin));
    app.add_marks(Layer::Grid, |ui, scene| {
        grid::paint_grid(ui.painter(), scene)
    });
    app.add_marks(Layer::Notes, |ui, scene| {
        bounds::paint_bounds(ui.painter(), scene);
        position::paint_sought_cell(ui.painter(), scene);
    });
}
