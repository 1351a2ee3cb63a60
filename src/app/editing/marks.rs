//! What editing draws over the cells: the selection, a paste, and the cell under the pencil.

use bevy_egui::egui::{Color32, Painter, Stroke, StrokeKind, Ui, Vec2};

use super::tools::{Tool, Tools};
use crate::app::view::GRID_APPEARS_AT_ZOOM;
use crate::app::widgets::style::color;
use crate::app::widgets::{Scene, paint_pattern, paint_shaped_block};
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
    paint_block(
        painter,
        scene,
        selection,
        accent.gamma_multiply(0.1),
        stroke,
    );
}

/// Fills some cells and outlines them. The stroke covers the grid lines around them, and whatever
/// it has to spare lies outside those.
fn paint_block(painter: &Painter, scene: &Scene<'_>, cells: Rect, fill: Color32, stroke: Stroke) {
    if !scene.is_on_squares() {
        paint_shaped_block(painter, scene, cells, fill, stroke);
        return;
    }
    let mut rect = scene.screen_from_cells(cells);
    rect.max += Vec2::splat(scene.line_width());
    let rect = rect.expand(stroke.width - scene.line_width());
    painter.rect(rect, 0, fill, stroke, StrokeKind::Inside);
}

/// Paints the floating cells, or else marks the cell that the pointer would draw.
pub fn paint_pointer(ui: &Ui, scene: &Scene<'_>, hovered: Option<Point>) {
    let tool = scene.world.resource::<Tools>().tool;
    let is_drawing = (tool.draws() || tool == Tool::Erase) && !scene.settings.is_embedded;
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
        paint_block(
            ui.painter(),
            scene,
            Rect::of_cell(cell),
            Color32::TRANSPARENT,
            stroke,
        );
    }
}

fn paint_floating(ui: &Ui, scene: &Scene<'_>, floating: &Floating, cell: Point) {
    let accent = color(scene.palette.accent);
    if let Some(bounds) = floating.rect() {
        let veil = color(scene.palette.background).gamma_multiply(0.5);
        let stroke = Stroke::new(scene.line_width(), accent);
        paint_block(ui.painter(), scene, bounds.translated(cell), veil, stroke);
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
        lattice: scene.view.lattice.seen_from(cell),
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
