//! Looking around: panning, zooming, fitting and following, and the marks that help to find the way.

mod arrow;
mod bounds;
mod commands;
mod grid;
mod position;

use bevy::prelude::*;

pub use self::arrow::arrow_ui;
pub use self::bounds::paint_bounds;
pub use self::commands::ViewCommand;
pub use self::grid::{GRID_APPEARS_AT_ZOOM, grid_strength, paint_grid};
pub use self::position::paint_sought_cell;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((commands::plugin, arrow::plugin));
}
