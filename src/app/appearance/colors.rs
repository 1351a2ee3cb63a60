//! The dialog in which the user picks their own colours for live cells, dead cells and trails.

use bevy::prelude::World;
use bevy_egui::egui::color_picker::{Alpha, color_picker_color32};
use bevy_egui::egui::{Button, Rect, RichText, Sense, Ui, Vec2, vec2};

use crate::app::base::{Dialog, OpenDialog, Outbox, Settings, UserCommand};
use crate::app::widgets::style::{self, color};
use crate::app::widgets::{dialog_buttons_ui, icons};
use crate::picture::{OwnColors, Rgb};

/// What the sample shows: `O` is a mature cell, `+` a newborn one, and a digit a trail of that age.
const SAMPLE: [&str; 10] = [
    "..........",
    ".43.......",
    ".321......",
    "..210+....",
    "...0..O...",
    "....+OO...",
    "..........",
    ".OO.....0.",
    ".OO....+O+",
    "........0.",
];
const SAMPLE_CELL_SIDE: f32 = 15.0;
const PICKER_SIDE: f32 = 230.0;
/// A narrower dialog has no room for the sample.
const SIDE_BY_SIDE_WIDTH: f32 = 410.0;

pub struct UseOwnColors(pub OwnColors);

impl UserCommand for UseOwnColors {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let mut settings = world.resource_mut::<Settings>();
        settings.own_colors = Some(self.0);
        settings.uses_own_colors = true;
        world.resource_mut::<OpenDialog>().close();
        Ok(())
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Live,
    Dead,
    Trail,
}

pub struct ColorsDialog {
    colors: OwnColors,
    /// The one that the picker changes.
    part: Part,
}

impl ColorsDialog {
    pub fn new(settings: &Settings) -> Self {
        Self {
            colors: settings.own_colors.unwrap_or(OwnColors::of(settings.theme)),
            part: Part::Live,
        }
    }

    fn color_mut(&mut self, part: Part) -> &mut Rgb {
        match part {
            Part::Live => &mut self.colors.live,
            Part::Dead => &mut self.colors.dead,
            Part::Trail => &mut self.colors.trail,
        }
    }

    fn parts_ui(&mut self, ui: &mut Ui, width: f32) {
        for (part, name, tooltip) in [
            (
                Part::Live,
                "Live",
                "Live cells; newborn ones stand out more",
            ),
            (Part::Dead, "Dead", "The empty board"),
            (Part::Trail, "Trail", "Cells that have just died"),
        ] {
            let swatch = RichText::new(icons::fill::SQUARE)
                .font(style::filled_icons(18.0))
                .color(color(*self.color_mut(part)));
            let button = Button::new((swatch, name))
                .selected(self.part == part)
                .min_size(vec2(width, 28.0));
            if ui.add(button).on_hover_text(tooltip).clicked() {
                self.part = part;
            }
        }
    }

    fn picker_ui(&mut self, ui: &mut Ui, side: f32) {
        let rgb = self.color_mut(self.part);
        let mut picked = color(*rgb);
        ui.spacing_mut().slider_width = side;
        ui.spacing_mut().item_spacing = vec2(3.0, 6.0);
        ui.spacing_mut().button_padding.x = 5.0;
        ui.spacing_mut().interact_size = vec2(36.0, 20.0);
        if color_picker_color32(ui, &mut picked, Alpha::Opaque) {
            *rgb = [picked.r(), picked.g(), picked.b()];
        }
    }
}

impl Dialog for ColorsDialog {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Your own colours");
        if ui.available_width() < SIDE_BY_SIDE_WIDTH {
            ui.horizontal(|ui| self.parts_ui(ui, (ui.available_width() - 12.0) / 3.0));
            let side = ui.available_width().min(room.y - 160.0).max(PICKER_SIDE);
            ui.vertical(|ui| self.picker_ui(ui, side));
        } else {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    self.parts_ui(ui, 10.0 * SAMPLE_CELL_SIDE);
                    sample_ui(ui, self.colors);
                });
                ui.add_space(12.0);
                ui.vertical(|ui| self.picker_ui(ui, PICKER_SIDE));
            });
        }
        let command = Some(UseOwnColors(self.colors));
        dialog_buttons_ui(ui, "Use these", command, outbox, |_, _| {});
    }
}

fn sample_ui(ui: &mut Ui, colors: OwnColors) {
    let palette = colors.palette();
    let size = Vec2::splat(SAMPLE.len() as f32 * SAMPLE_CELL_SIDE);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(rect, 0, color(palette.grid_line));
    for (y, row) in SAMPLE.iter().enumerate() {
        for (x, letter) in row.bytes().enumerate() {
            let rgb = match letter {
                b'O' => colors.live,
                b'+' => palette.live(0),
                b'.' => colors.dead,
                digit => palette.trail(digit - b'0').unwrap_or(colors.dead),
            };
            let corner = rect.min + vec2(x as f32, y as f32) * SAMPLE_CELL_SIDE;
            let cell = Rect::from_min_size(corner, Vec2::splat(SAMPLE_CELL_SIDE - 1.0));
            ui.painter().rect_filled(cell, 0, color(rgb));
        }
    }
}
