//! The shapes of cells on any lattice, for what the overlay draws over them.

use bevy_egui::egui::{self, Color32, Mesh, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2};

use super::scene::Scene;
use crate::geometry::{Point, Rect};
use crate::lattice::Side;

/// Below this width, in points, a cell's corners cannot be seen.
pub const POINTED_FROM: f32 = 6.0;

/// The corners of a cell that is `width` wide, with a `gap` between it and the next.
pub fn corners_of_cell(sides: &[Side], middle: Pos2, width: f32, gap: f32) -> Vec<Pos2> {
    let offset = |side: &Side| Vec2::from(side.start.map(|along| along as f32));
    // A triangle's centre is not the middle of its row.
    let center = sides
        .iter()
        .map(offset)
        .fold(Vec2::ZERO, |sum, it| sum + it)
        / sides.len() as f32;
    let corner = |side| middle + center * width + (offset(side) - center) * (width - gap);
    sides.iter().map(corner).collect()
}

pub fn add_polygon(mesh: &mut Mesh, corners: &[Pos2], color: Color32) {
    let first = mesh.vertices.len() as u32;
    for &corner in corners {
        mesh.colored_vertex(corner, color);
    }
    for corner in 2..corners.len() as u32 {
        mesh.add_triangle(first, first + corner - 1, first + corner);
    }
}

/// Rings some cells with a little room to spare, and gives the room that they take on screen.
pub fn paint_outline(
    painter: &Painter,
    scene: &Scene<'_>,
    cells: Rect,
    stroke: Stroke,
) -> egui::Rect {
    let rect = scene.screen_from_cells(cells).expand(3.0);
    if scene.is_on_squares() {
        painter.rect_stroke(rect, 4, stroke, StrokeKind::Outside);
    } else {
        paint_shaped_block(painter, scene, cells, Color32::TRANSPARENT, stroke);
    }
    rect
}

/// Fills a rectangle of cells, and outlines it along their sides.
pub fn paint_shaped_block(
    painter: &Painter,
    scene: &Scene<'_>,
    cells: Rect,
    fill: Color32,
    stroke: Stroke,
) {
    let Some(cells) = cells.intersection(scene.session.camera.visible().grown(2)) else {
        return;
    };
    let corners = scene.corners_of(cells).to_vec();
    let width = scene.view.scale() as f32;
    if width < POINTED_FROM {
        painter.add(Shape::convex_polygon(corners, fill, stroke));
        return;
    }
    painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    let inside = cells.grown(-1);
    for cell in cells
        .points()
        .filter(|&cell: &Point| !inside.contains(cell))
    {
        let sides = scene.view.lattice.sides_of(cell);
        let corners = corners_of_cell(sides, scene.middle_of(cell), width, 0.0);
        for (index, side) in sides.iter().enumerate() {
            if !cells.contains(cell + side.across) {
                painter.line_segment([corners[index], corners[(index + 1) % sides.len()]], stroke);
            }
        }
    }
}
