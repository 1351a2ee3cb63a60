//! The outline of the pattern's bounds, with their size and corner.

use bevy_egui::egui::{self, Align2, FontId, Painter, Shape, Stroke, vec2};

use crate::app::widgets::{Scene, compact};

pub fn paint_bounds(painter: &Painter, scene: &Scene<'_>) {
    if !scene.settings.bounds {
        return;
    }
    let Some(bounds) = scene.board.bounds() else {
        return;
    };
    let corners = scene.corners_of(bounds);
    let visuals = painter.ctx().global_style().visuals.clone();
    let stroke = Stroke::new(1.5, visuals.weak_text_color());
    painter.add(Shape::closed_line(corners.to_vec(), stroke));

    if !egui::Rect::from_points(&corners).intersects(painter.clip_rect()) {
        return;
    }
    let text = format!(
        "{} × {}  from x {}  y {}",
        compact(bounds.width),
        compact(bounds.height),
        compact(bounds.x),
        compact(bounds.y)
    );
    let text = painter.layout_no_wrap(text, FontId::proportional(12.0), visuals.text_color());
    let padding = vec2(6.0, 3.0);
    let size = text.size() + 2.0 * padding;
    let above_corner = Align2::LEFT_BOTTOM.anchor_size(corners[0] - vec2(0.0, 4.0), size);
    // The caption stays in sight when the corner is not.
    let free = scene.free_area();
    let corner = above_corner.min.min(free.max - size).max(free.min);
    let caption = egui::Rect::from_min_size(corner, size);
    painter.rect_filled(caption, 5, visuals.window_fill);
    painter.galley(corner + padding, text, visuals.text_color());
}
