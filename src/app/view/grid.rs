//! The lines between cells, and the edge of a bounded grid. They are the same over both painters.

use bevy_egui::egui::{Mesh, Painter, Rect, Stroke, StrokeKind};

use crate::app::widgets::Scene;
use crate::app::widgets::style::color;
use crate::geometry::Point;
use crate::picture::{Rgb, mix};

/// Grid lines fade in between these zooms.
pub const GRID_APPEARS_AT_ZOOM: f64 = 2.0;
const GRID_IS_SOLID_AT_ZOOM: f64 = 3.25;

/// Every so many lines from the origin, one is bolder: this far towards the colour of a grid's edge.
const BOLD_EVERY: i128 = 10;
const BOLDNESS: f32 = 0.55;

pub fn paint_grid(painter: &Painter, scene: &Scene<'_>) {
    // There are too many sides to draw here, so the texture of any other board holds them.
    if !scene.is_on_squares() {
        return;
    }
    paint_lines(painter, scene);
    if scene.board.rule().grid().is_bounded() {
        paint_edge(painter, scene);
    }
}

/// How far the lines have faded in, from 0 to 1.
pub fn grid_strength(zoom: f64) -> f32 {
    let progress = (zoom - GRID_APPEARS_AT_ZOOM) / (GRID_IS_SOLID_AT_ZOOM - GRID_APPEARS_AT_ZOOM);
    progress.clamp(0.0, 1.0) as f32
}

fn paint_lines(painter: &Painter, scene: &Scene<'_>) {
    let strength = match scene
        .session
        .script_looks()
        .and_then(|looks| looks.has_grid)
    {
        Some(true) if scene.view.zoom >= GRID_APPEARS_AT_ZOOM => 1.0,
        Some(_) => 0.0,
        None => grid_strength(scene.view.zoom),
    };
    if strength <= 0.0 {
        return;
    }
    let Some(cells) = scene
        .session
        .camera
        .visible()
        .intersection(scene.board.rule().grid().rect())
    else {
        return;
    };
    // Faint lines are the background's colour, which first parts the live cells and then shows
    // between dead ones.
    let faded = |line: Rgb| {
        color(mix(scene.palette.background, line, strength))
            .gamma_multiply((2.0 * strength).min(1.0))
    };
    let plain = faded(scene.palette.grid_line);
    let bold = faded(mix(scene.palette.grid_line, scene.palette.edge, BOLDNESS));
    let area = scene.screen_from_cells(cells);
    let width = scene.line_width();

    let mut mesh = Mesh::default();
    // The bold lines come last, so that plain ones do not break them.
    for (ink, is_bold) in [(plain, false), (bold, true)] {
        let has_this_ink = |line: &i128| (line % BOLD_EVERY == 0) == is_bold;
        for column in (cells.x..=cells.right()).filter(has_this_ink) {
            let x = scene.screen_from_cell(Point::new(column, cells.y)).x;
            mesh.add_colored_rect(Rect::from_x_y_ranges(x..=x + width, area.y_range()), ink);
        }
        for row in (cells.y..=cells.bottom()).filter(has_this_ink) {
            let y = scene.screen_from_cell(Point::new(cells.x, row)).y;
            mesh.add_colored_rect(Rect::from_x_y_ranges(area.x_range(), y..=y + width), ink);
        }
    }
    painter.add(mesh);
}

fn paint_edge(painter: &Painter, scene: &Scene<'_>) {
    let inside = scene.screen_from_cells(scene.board.rule().grid().rect());
    let screen = painter.clip_rect();
    let beyond = [
        screen.with_max_x(inside.left()),
        screen.with_min_x(inside.right()),
        screen.with_max_y(inside.top()),
        screen.with_min_y(inside.bottom()),
    ];
    for side in beyond.into_iter().filter(Rect::is_positive) {
        painter.rect_filled(side, 0, color(scene.palette.outside));
    }
    let stroke = Stroke::new(1.5, color(scene.palette.edge));
    painter.rect_stroke(inside, 0, stroke, StrokeKind::Outside);
}
