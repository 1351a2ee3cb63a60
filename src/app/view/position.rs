//! Going to a cell whose coordinates the user types.

use bevy::prelude::World;
use bevy_egui::egui::{Painter, Stroke, Ui, Vec2};

use crate::app::base::{
    Dialog, OpenDialog, Outbox, Sessions, UserCommand, sentence, typed_position,
};
use crate::app::widgets::style::color;
use crate::app::widgets::{Scene, dialog_buttons_ui, dialog_field_ui};
use crate::board::grouped;
use crate::geometry::{Point, Rect};

#[derive(Clone, Copy)]
struct GoToCell(Point);

impl UserCommand for GoToCell {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let mut sessions = world.resource_mut::<Sessions>();
        sessions.shown_mut().camera.look_at(self.0);
        world.resource_mut::<OpenDialog>().close();
        Ok(())
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

#[derive(Default)]
pub struct PositionDialog {
    text: String,
}

impl Dialog for PositionDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Go to position");
        let entered = dialog_field_ui(ui, &mut self.text, "Position to go to", "120, -45");
        let cell = typed_position(&self.text);
        match &cell {
            _ if self.text.is_empty() => ui.weak("First x, to the right, and then y, downwards."),
            Ok(Point { x, y }) => ui.weak(format!("x {}   y {}", grouped(x), grouped(y))),
            // It is not in red, since the second number may be still to come.
            Err(error) => ui.weak(sentence(error)),
        };
        let command = cell.ok().map(GoToCell);
        if entered && let Some(command) = command {
            outbox.send(command);
        }
        dialog_buttons_ui(ui, "Go", command, outbox, |_, _| {});
    }
}

/// Rings the cell that the user went to.
pub fn paint_sought_cell(painter: &Painter, scene: &Scene<'_>) {
    let Some(cell) = scene.session.camera.sought else {
        return;
    };
    let center = scene.screen_from_cells(Rect::of_cell(cell)).center();
    let radius = (scene.view.scale() as f32).max(8.0);
    let stroke = Stroke::new(1.5, color(scene.palette.accent));
    painter.circle_stroke(center, radius, stroke);
    for direction in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
        let tick = [radius, radius + 7.0].map(|distance| center + direction * distance);
        painter.line_segment(tick, stroke);
    }
}
