//! Patterns painted by the overlay: thumbnails, and a paste on the pointer.

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Painter, Rect, Ui, Vec2, vec2};

use super::cell_shapes::{POINTED_FROM, add_polygon, corners_of_cell};
use super::style;
use crate::board::Pattern;
use crate::geometry;
use crate::lattice::Lattice;
use crate::library::Preview;
use crate::picture::{Palette, Raster, View};
use crate::rule::Rule;

/// Each run of texels is a rectangle, so a pattern with more cells is painted coarsely.
const MANY_CELLS: u64 = 20_000;

/// Paints a pattern as seen through `view`, whose middle is the middle of `rect`.
pub fn paint_pattern(
    painter: &Painter,
    rect: Rect,
    view: View,
    pattern: &Pattern,
    rule: &Rule,
    colors: impl FnOnce(&Raster) -> [Color32; 256],
) {
    let visible = view.visible([rect.width().into(), rect.height().into()]);
    let Some(area) = pattern
        .bounds()
        .and_then(|bounds| bounds.intersection(visible))
    else {
        return;
    };
    let coarseness = if pattern.count() > MANY_CELLS {
        2.0
    } else {
        0.0
    };
    let zoom = view.zoom - coarseness;
    let raster = Raster::new(pattern, rule, area, View { zoom, ..view }.raster_level());
    let colors = colors(&raster);
    let side = (view.zoom + f64::from(raster.level)).exp2() as f32;
    let corner =
        rect.center() + Vec2::from(view.pixels_of(raster.corner).map(|points| points as f32));
    let gap = if side >= 4.0 { 1.0 } else { 0.0 };
    let step = |x: f64, y: f64| {
        let step = view.lattice.picture_from_cells([x, y]);
        Vec2::from(step.map(|along| along as f32)) * side
    };
    let has_points = view.lattice != Lattice::Square && side >= POINTED_FROM;
    let row_height = step(0.0, 1.0).y;

    let mut mesh = Mesh::default();
    for (y, row) in raster.texels.chunks(raster.width).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b && gap == 0.0) {
            let texel = run[0];
            let color = colors[usize::from(texel)];
            let middle = corner + step(x as f64 + 0.5, y as f64 + 0.5);
            if texel != 0 && has_points {
                let cell = raster.corner + geometry::Point::new(x as i128, y as i128);
                let corners = corners_of_cell(view.lattice.sides_of(cell), middle, side, gap);
                add_polygon(&mut mesh, &corners, color);
            } else if texel != 0 {
                // The gap is at the top and left, where the board has its grid lines.
                let min = middle - vec2(side, row_height) / 2.0 + Vec2::splat(gap);
                let size = vec2(run.len() as f32 * side - gap, row_height - gap);
                mesh.add_colored_rect(Rect::from_min_size(min, size), color);
            }
            x += run.len();
        }
    }
    painter.with_clip_rect(rect).add(mesh);
}

pub fn paint_thumbnail(ui: &Ui, rect: Rect, pattern: &Pattern, rule: &Rule, palette: &Palette) {
    paint_thumbnail_of(ui, rect, pattern.bounds(), pattern, rule, palette);
}

/// A thumbnail that is fitted to `bounds`, so that it holds still while the pattern changes.
pub fn paint_thumbnail_of(
    ui: &Ui,
    rect: Rect,
    bounds: Option<geometry::Rect>,
    pattern: &Pattern,
    rule: &Rule,
    palette: &Palette,
) {
    ui.painter()
        .rect_filled(rect, 6, style::color(palette.background));
    let Some(bounds) = bounds else {
        return;
    };
    let mut view = View::fitting(
        bounds,
        [rect.width() - 2.0, rect.height() - 2.0].map(f64::from),
        rule.drawn_lattice(false),
    );
    if view.zoom >= 0.0 {
        // Whole points to a cell keep small patterns crisp.
        view.zoom = view.scale().floor().min(7.0).log2();
    }
    paint_pattern(ui.painter(), rect, view, pattern, rule, |raster| {
        raster.colors(palette, rule).map(style::color)
    });
}

/// Stands in for a thumbnail.
pub fn paint_icon(ui: &Ui, rect: Rect, glyph: &str) {
    let font = FontId::proportional(26.0);
    let color = ui.visuals().weak_text_color();
    ui.painter()
        .text(rect.center(), Align2::CENTER_CENTER, glyph, font, color);
}

pub fn paint_preview(ui: &Ui, rect: Rect, preview: &Preview, palette: &Palette) {
    ui.painter()
        .rect_filled(rect, 6, style::color(palette.background));
    let Some(raster) = &preview.thumbnail else {
        return;
    };
    let colors = raster.colors(palette, &preview.rule).map(style::color);
    let texels = vec2(raster.width as f32, raster.height as f32);
    let side = (Preview::SIDE as f32 / texels.max_elem()).min(7.0);
    let corner = (rect.center() - texels * side / 2.0).round();

    let mut mesh = Mesh::default();
    for (y, row) in raster.texels.chunks(raster.width).enumerate() {
        for (x, &texel) in row.iter().enumerate().filter(|&(_, &texel)| texel != 0) {
            let min = corner + vec2(x as f32, y as f32) * side;
            let square = Rect::from_min_size(min, Vec2::splat(side));
            mesh.add_colored_rect(square, colors[usize::from(texel)]);
        }
    }
    ui.painter().add(mesh);
}

/// For cells that are not on the board: a violet, which no theme uses for cells or for the selection.
pub fn ghost_color(palette: &Palette) -> Color32 {
    if palette.is_dark() {
        Color32::from_rgb(0xc7, 0x8b, 0xff)
    } else {
        Color32::from_rgb(0x8a, 0x3f, 0xe0)
    }
}
