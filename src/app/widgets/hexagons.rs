//! The shapes of hexagonal cells, for what the overlay draws over them.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::scene::Scene;
use crate::geometry::{Point, Rect};

/// From a hexagon's middle to its points, if it is one wide: the inverse of the square root of three.
const RADIUS: f32 = 0.577_350_26;

const TOP: Vec2 = vec2(0.0, -RADIUS);
const UPPER_RIGHT: Vec2 = vec2(0.5, -RADIUS / 2.0);
const LOWER_RIGHT: Vec2 = vec2(0.5, RADIUS / 2.0);
const BOTTOM: Vec2 = vec2(0.0, RADIUS);
const LOWER_LEFT: Vec2 = vec2(-0.5, RADIUS / 2.0);
const UPPER_LEFT: Vec2 = vec2(-0.5, -RADIUS / 2.0);
const CORNERS: [Vec2; 6] = [
    TOP,
    UPPER_RIGHT,
    LOWER_RIGHT,
    BOTTOM,
    LOWER_LEFT,
    UPPER_LEFT,
];

/// Below this width, in points, a hexagon's corners cannot be seen.
pub const POINTED_FROM: f32 = 6.0;

pub fn add_hexagon(mesh: &mut Mesh, middle: Pos2, width: f32, color: Color32) {
    let first = mesh.vertices.len() as u32;
    for corner in CORNERS {
        mesh.colored_vertex(middle + corner * width, color);
    }
    for corner in 1..5 {
        mesh.add_triangle(first, first + corner, first + corner + 1);
    }
}

pub fn hexagon(middle: Pos2, width: f32, fill: Color32) -> Shape {
    let corners = CORNERS.map(|corner| middle + corner * width);
    Shape::convex_polygon(corners.to_vec(), fill, Stroke::NONE)
}

/// Fills and outlines a rectangle of cells, which on hexagons leans to the right.
pub fn paint_hexagon_block(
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
    let mut outline = Vec::new();
    let mut follow = |x: i128, y: i128, corners: [Vec2; 2]| {
        let middle = scene.middle_of(Point::new(x, y));
        outline.extend(corners.map(|corner| middle + corner * width));
    };
    let last = cells.last();
    for x in cells.x..=last.x {
        follow(x, cells.y, [UPPER_LEFT, TOP]);
    }
    for y in cells.y..=last.y {
        follow(last.x, y, [UPPER_RIGHT, LOWER_RIGHT]);
    }
    for x in (cells.x..=last.x).rev() {
        follow(x, last.y, [LOWER_RIGHT, BOTTOM]);
    }
    for y in (cells.y..=last.y).rev() {
        follow(cells.x, y, [LOWER_LEFT, UPPER_LEFT]);
    }
    // Two of the four sides end where the next one starts.
    outline.dedup();
    outline.pop();
    painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    painter.add(Shape::closed_line(outline, stroke));
}
