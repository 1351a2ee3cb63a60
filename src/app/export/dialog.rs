//! The dialog with the choices for a picture, and its preview.

use std::time::Duration;

use bevy_egui::egui::{
    Align, ColorImage, Image, Label, Layout, ScrollArea, Sense, TextureHandle, TextureOptions, Ui,
    Vec2, vec2,
};

use super::Export;
use super::choices::{Area, Choices, Subject};
use crate::app::base::{Dialog, Outbox, sentence};
use crate::app::widgets::{NumberField, dialog_buttons_ui, row_ui, was_enter_unclaimed};
use crate::engine::{Engine, Stop};
use crate::picture::{Figure, MAX_FRAMES, MAX_FRAMES_PER_SECOND, MAX_STRIP, PictureFormat};
use crate::slices::run_until;

const PREVIEW_HEIGHT: f32 = 220.0;
/// Every graphics card takes a texture of this size.
const MAX_PREVIEW_SIDE: f64 = 2048.0;
const PREVIEW_TIME: Duration = Duration::from_millis(200);
const MAX_STEP: u32 = 1_000_000_000;

pub struct ExportDialog {
    choices: Choices,
    subject: Subject,
    /// With the choices that it shows. The error says why there is none.
    preview: Option<(Choices, Result<TextureHandle, String>)>,
}

impl ExportDialog {
    pub fn new(mut choices: Choices, subject: Subject) -> Self {
        if subject.selection.is_some() {
            choices.area = Area::Cells;
        }
        Self {
            choices,
            subject,
            preview: None,
        }
    }

    fn draw_preview(&self, ui: &Ui) -> Result<TextureHandle, String> {
        let mut plan = self.subject.plan(self.choices);
        plan.shrink_to(MAX_PREVIEW_SIDE);
        let mut ignore = |_: &mut dyn Engine| {};
        let figure = Figure::new(&plan.board, &plan.options, &mut ignore);
        let figure = run_until(figure, &Stop::default().within(PREVIEW_TIME));
        let figure = figure
            .ok_or("These generations take too long for a preview.")?
            .map_err(sentence)?;
        let image = ColorImage::from_rgba_unmultiplied(
            plan.options.size.map(|side| side as usize),
            &figure.rgba(),
        );
        Ok(ui
            .ctx()
            .load_texture("export preview", image, TextureOptions::LINEAR))
    }

    fn preview_ui(&mut self, ui: &mut Ui) {
        if self
            .preview
            .as_ref()
            .is_none_or(|(shown, _)| *shown != self.choices)
        {
            self.preview = Some((self.choices, self.draw_preview(ui)));
        }
        let room = vec2(ui.available_width(), PREVIEW_HEIGHT);
        let (place, _) = ui.allocate_exact_size(room, Sense::hover());
        ui.painter()
            .rect_filled(place, 8, ui.visuals().widgets.inactive.weak_bg_fill);
        match &self.preview {
            Some((_, Ok(texture))) => {
                ui.place(place.shrink(8.0), Image::new(texture).shrink_to_fit())
            }
            Some((_, Err(reason))) => ui.place(place.shrink(8.0), Label::new(reason)),
            None => return,
        };
    }

    fn choices_ui(&mut self, ui: &mut Ui, outbox: &mut Outbox<'_>) {
        let choices = &mut self.choices;
        row_ui(ui, "Format", |ui| {
            for format in PictureFormat::ALL {
                ui.selectable_value(
                    &mut choices.format,
                    format,
                    format.extension().to_uppercase(),
                );
            }
        });
        row_ui(ui, "Show", |ui| {
            let cells = if self.subject.selection.is_some() {
                "The selection"
            } else {
                "The whole pattern"
            };
            ui.selectable_value(&mut choices.area, Area::View, "The view");
            ui.selectable_value(&mut choices.area, Area::Cells, cells);
        });
        let is_still = choices.format != PictureFormat::Gif;
        ui.with_layout(
            Layout::left_to_right(Align::Min).with_main_wrap(true),
            |ui| {
                ui.checkbox(&mut choices.has_grid, "Grid lines");
                ui.checkbox(&mut choices.is_for_print, "Black on white");
                if is_still {
                    let labels = ui.checkbox(&mut choices.has_labels, "Labels");
                    labels.on_hover_text(
                        "The name, the generation, and any labels of the pattern's script",
                    );
                    ui.checkbox(&mut choices.is_transparent, "Transparent");
                }
            },
        );
        if is_still {
            row_ui(ui, "Strip", |ui| {
                number_ui(
                    ui,
                    "Generations side by side",
                    &mut choices.strip,
                    MAX_STRIP,
                    outbox,
                );
                ui.weak("side by side,");
                step_ui(ui, choices, outbox);
            });
        } else {
            self.animation_ui(ui, outbox);
        }
    }

    fn animation_ui(&mut self, ui: &mut Ui, outbox: &mut Outbox<'_>) {
        if let Some(motion) = self.subject.motion {
            let mut is_on = self.subject.seamless(self.choices).is_some();
            if ui
                .checkbox(
                    &mut is_on,
                    format!("One seamless period of {}", motion.period),
                )
                .changed()
            {
                (self.choices.is_seamless, self.choices.area) = (is_on, Area::Cells);
            }
        }
        let is_seamless = self.subject.seamless(self.choices).is_some();
        let choices = &mut self.choices;
        if !is_seamless {
            row_ui(ui, "Length", |ui| {
                number_ui(ui, "Frames", &mut choices.frames, MAX_FRAMES, outbox);
                ui.weak("frames,");
                step_ui(ui, choices, outbox);
            });
        }
        row_ui(ui, "Speed", |ui| {
            number_ui(
                ui,
                "Frames a second",
                &mut choices.frames_per_second,
                MAX_FRAMES_PER_SECOND,
                outbox,
            );
            ui.weak("frames a second");
        });
    }
}

fn step_ui(ui: &mut Ui, choices: &mut Choices, outbox: &mut Outbox<'_>) {
    number_ui(
        ui,
        "Generations from one to the next",
        &mut choices.step,
        MAX_STEP,
        outbox,
    );
    ui.weak("apart");
}

fn number_ui(ui: &mut Ui, name: &str, number: &mut u32, most: u32, outbox: &mut Outbox<'_>) {
    let field = NumberField {
        name,
        tooltip: name,
        prefix: "",
        most,
        width: 52.0,
    };
    field.ui(ui, number, outbox);
}

impl Dialog for ExportDialog {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        let is_entered = was_enter_unclaimed(ui);
        ui.heading("Export a picture");
        ScrollArea::vertical()
            .max_height(room.y - 40.0)
            .show(ui, |ui| {
                self.preview_ui(ui);
                self.choices_ui(ui, outbox);
            });
        let plan = self.subject.plan(self.choices);
        let [width, height] = plan.options.size;
        let export = Export {
            choices: self.choices,
            plan,
        };
        if is_entered {
            outbox.send(export.clone());
        }
        dialog_buttons_ui(ui, "Export…", Some(export), outbox, |ui, _| {
            ui.weak(format!("{width} × {height}"));
        });
    }

    fn width(&self, room: Vec2) -> f32 {
        room.x.min(480.0)
    }
}
