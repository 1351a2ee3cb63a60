//! What editing draws over the cells: the selection, a paste, and the cell under the pencil.

use bevy_egui::egui::{self, Painter, Stroke, StrokeKind, Ui, Vec2};

use super::tools::Tools;
use crate::app::view::GRID_APPEARS_AT_ZOOM;
use crate::app::widgets::style::color;
use crate::app::widgets::{Scene, paint_pattern};
use crate::geometry::{Point, Rect};
use crate::picture::{Raster, View};
use crate::session::Floating;

pub fn paint_selection(painter: &Painter, scene: &Scene<'_>) {
    let Some(selection) = scene.session.selection() else {
        return;
    };
    let accent = color(scene.palette.accent);
    // The border is two lines wide, and its inner half covers the grid lines around the cells.
    let stroke = Stroke::new(2.0 * scene.line_width(), accent);
    let rect = with_grid_lines(selection, scene).expand(scene.line_width());
    painter.rect(
        rect,
        0,
        accent.gamma_multiply(0.1),
        stroke,
        StrokeKind::Inside,
    );
}

/// Cells on the screen, with the grid lines on all four sides.
fn with_grid_lines(cells: Rect, scene: &Scene<'_>) -> egui::Rect {
    let mut rect = scene.screen_from_cells(cells);
    rect.max += Vec2::splat(scene.line_width());
    rect
}

/// Paints the floating cells, or else marks the cell that the pointer would draw.
pub fn paint_pointer(ui: &Ui, scene: &Scene<'_>, hovered: Option<Point>) {
    let is_drawing = scene.world.resource::<Tools>().tool.draws();
    if let Some(floating) = scene.session.floating() {
        // The session hears where the pointer is only in the next frame.
        if let Some(at) = floating.pinned_at().or(hovered).or(floating.at()) {
            paint_floating(ui, scene, floating, at);
        }
    } else if let Some(cell) = hovered
        && is_drawing
        && scene.view.zoom >= GRID_APPEARS_AT_ZOOM
    {
        let stroke = Stroke::new(
            scene.line_width(),
            color(scene.palette.accent).gamma_multiply(0.7),
        );
        let rect = with_grid_lines(Rect::spanning(cell, cell), scene);
        ui.painter()
            .rect_stroke(rect, 1, stroke, StrokeKind::Inside);
    }
}

fn paint_floating(ui: &Ui, scene: &Scene<'_>, floating: &Floating, cell: Point) {
    let accent = color(scene.palette.accent);
    if let Some(bounds) = floating.rect() {
        let rect = with_grid_lines(bounds.translated(cell), scene).expand(1.0);
        let veil = color(scene.palette.background).gamma_multiply(0.5);
        ui.painter()
            .rect(rect, 2, veil, Stroke::new(1.0, accent), StrokeKind::Outside);
    }
    let colors = |raster: &Raster| {
        std::array::from_fn(|state| {
            let is_bright = raster.level > 0 || floating.rule.is_alive(state as u8);
            if is_bright {
                accent
            } else {
                accent.gamma_multiply(0.3)
            }
        })
    };
    let view = View {
        center: scene.view.center - cell,
        ..scene.view
    };
    paint_pattern(
        ui.painter(),
        ui.max_rect(),
        view,
        &floating.pattern,
        &floating.rule,
        colors,
    );
}
