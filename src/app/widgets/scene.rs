//! What a panel may read, and where cells are on the screen.

use bevy::prelude::World;
use bevy_egui::egui::{self, Pos2, pos2};

use crate::app::base::{Sessions, Settings};
use crate::board::Board;
use crate::camera::Screen;
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::picture::{Palette, View};
use crate::session::Session;

/// A corner that is further off the screen than this is drawn in, to where `f32` is exact.
const FURTHEST_POINTS: f64 = 1e5;

pub struct Scene<'a> {
    pub world: &'a World,
    /// The session on screen.
    pub session: &'a Session,
    pub board: &'a Board,
    pub view: View,
    pub settings: &'a Settings,
    pub palette: &'a Palette,
    pixels_per_point: f64,
}

impl<'a> Scene<'a> {
    pub fn new(world: &'a World, palette: &'a Palette, pixels_per_point: f32) -> Self {
        let session = world.resource::<Sessions>().shown();
        let settings = world.resource::<Settings>();
        Self {
            world,
            session,
            board: session.board(),
            view: session.camera.view,
            settings,
            palette,
            pixels_per_point: pixels_per_point.into(),
        }
    }

    /// A place on the screen, measured from the middle of the view.
    pub fn view_from_screen(&self, position: Pos2) -> [f64; 2] {
        let [width, height] = self.session.camera.screen.size;
        [
            f64::from(position.x) - width / 2.0,
            f64::from(position.y) - height / 2.0,
        ]
    }

    pub fn cell_from_screen(&self, position: Pos2) -> Point {
        self.view.cell_at(self.view_from_screen(position))
    }

    /// The pixel at a cell's top-left corner, where its grid lines cross.
    pub fn screen_from_cell(&self, corner: Point) -> Pos2 {
        let [x, y] = self.view.pixels_of(corner);
        let [width, height] = self.session.camera.screen.size;
        pos2(self.snap(x + width / 2.0), self.snap(y + height / 2.0))
    }

    /// The smallest rectangle on the screen that holds these cells.
    pub fn screen_from_cells(&self, cells: Rect) -> egui::Rect {
        egui::Rect::from_points(&self.corners_of(cells))
    }

    /// Clockwise from the top left.
    pub fn corners_of(&self, cells: Rect) -> [Pos2; 4] {
        let corners = [
            cells.corner(),
            Point::new(cells.right(), cells.y),
            Point::new(cells.right(), cells.bottom()),
            Point::new(cells.x, cells.bottom()),
        ];
        corners.map(|corner| self.screen_from_cell(corner))
    }

    pub fn middle_of(&self, cell: Point) -> Pos2 {
        let [x, y] = self.view.middle_of(cell);
        let [width, height] = self.session.camera.screen.size;
        pos2((x + width / 2.0) as f32, (y + height / 2.0) as f32)
    }

    pub fn is_on_squares(&self) -> bool {
        self.view.lattice == Lattice::Square
    }

    /// The part of the window that the panels and bars leave to the board.
    pub fn free_area(&self) -> egui::Rect {
        let Screen { size, margins, .. } = self.session.camera.screen;
        let [width, height] = size;
        egui::Rect::from_x_y_ranges(
            margins.left as f32..=(width - margins.right) as f32,
            margins.top as f32..=(height - margins.bottom) as f32,
        )
    }

    /// The width of a grid line, in points: a whole number of pixels.
    pub fn line_width(&self) -> f32 {
        (self.pixels_per_point.round().max(1.0) / self.pixels_per_point) as f32
    }

    fn snap(&self, points: f64) -> f32 {
        let pixels = points.clamp(-FURTHEST_POINTS, FURTHEST_POINTS) * self.pixels_per_point;
        (line_pixel(pixels) / self.pixels_per_point) as f32
    }
}

/// The pixel on which to draw the line between two cells that meet at `edge`.
///
/// The graphics card gives each pixel to the cell under its centre, so the cells change at the
/// nearest pixel boundary, and at either of two where they are about equally near. A line must have
/// that boundary on one of its sides, or a cell shows beyond it. Rounding down leaves room for both.
fn line_pixel(edge: f64) -> f64 {
    (edge + 0.25).floor()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_hides_the_boundary_between_cells_however_the_graphics_card_rounds() {
        for step in -1000..1000 {
            let edge = f64::from(step) / 64.0;
            for error in [-0.2, 0.0, 0.2] {
                let boundary = (edge + error).round();
                assert!(
                    [0.0, 1.0].contains(&(boundary - line_pixel(edge))),
                    "{edge} {error}"
                );
            }
        }
    }
}
