//! The forecast, painted faintly over the cells.

use bevy_egui::egui::Ui;

use super::state::LookingAhead;
use crate::app::widgets::{Scene, ghost_color, paint_pattern};
use crate::picture::Raster;

pub fn paint_ghost(ui: &Ui, scene: &Scene<'_>) {
    let Some(forecast) = scene.world.resource::<LookingAhead>().forecast() else {
        return;
    };
    let rule = forecast.board.rule();
    let ghost = ghost_color(scene.palette);
    let colors = |raster: &Raster| {
        std::array::from_fn(|state| {
            let is_alive = raster.level > 0 || rule.is_alive(state as u8);
            ghost.gamma_multiply(if is_alive { 0.55 } else { 0.15 })
        })
    };
    let cells = forecast.board.pattern();
    paint_pattern(ui.painter(), ui.max_rect(), scene.view, cells, rule, colors);
}
