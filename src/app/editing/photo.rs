//! Choosing the size and the threshold at which a photograph becomes cells.

use std::sync::Arc;

use bevy::prelude::{In, World};
use bevy_egui::egui::{
    Color32, ColorImage, Image, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};

use super::clipboard::Pasted;
use crate::app::base::{CommandContext, Dialog, JobResult, Outbox, UserCommand};
use crate::app::widgets::{dialog_buttons_ui, row_ui, side_ui, slider_ui, was_enter_unclaimed};
use crate::board::{Pattern, counted};
use crate::formats::{Loaded, Photo};
use crate::jobs::SessionId;

const MAX_SIDE: u32 = 1024;
const FIRST_SIDE: u32 = 160;
const PREVIEW_HEIGHT: f32 = 260.0;

/// The result of reading something that may have been a photograph, which first gets its dialog.
pub enum MaybePhoto<R> {
    Photo(Box<PhotoDialog>),
    Other(R),
}

impl<R> MaybePhoto<R> {
    pub fn new(loaded: Loaded, other: impl FnOnce(Loaded) -> R) -> Self {
        match PhotoDialog::new(&loaded) {
            Some(dialog) => Self::Photo(Box::new(dialog)),
            None => Self::Other(other(loaded)),
        }
    }
}

impl<R: JobResult> JobResult for MaybePhoto<R> {
    fn apply(
        self: Box<Self>,
        id: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        match *self {
            Self::Photo(dialog) => context.dialog.open(*dialog),
            Self::Other(other) => Box::new(other).apply(id, context)?,
        }
        Ok(())
    }
}

pub struct PhotoDialog {
    photo: Photo,
    loaded: Arc<Loaded>,
    choices: Choices,
    preview: Option<Preview>,
}

impl PhotoDialog {
    /// There is none unless a photograph was read.
    pub fn new(loaded: &Loaded) -> Option<Self> {
        Some(Self {
            photo: loaded.photo.as_ref()?.reduced(MAX_SIDE),
            loaded: Arc::new(Loaded {
                photo: None,
                warnings: Vec::new(),
                ..loaded.clone()
            }),
            choices: Choices {
                side: FIRST_SIDE,
                threshold: Photo::MIDDLE,
                is_inverted: false,
            },
            preview: None,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Choices {
    /// The longer one, in cells.
    side: u32,
    threshold: u8,
    is_inverted: bool,
}

struct Preview {
    choices: Choices,
    cells: Pattern,
    texture: TextureHandle,
}

impl Preview {
    fn new(photo: &Photo, choices: Choices, ui: &Ui) -> Self {
        let photo = photo.reduced(choices.side);
        let cells = photo.cells(|contrast| (contrast > choices.threshold) != choices.is_inverted);
        let mut image =
            ColorImage::filled(photo.size().map(|side| side as usize), Color32::TRANSPARENT);
        for (cell, _) in cells.cells_by_block() {
            image[(cell.x as usize, cell.y as usize)] = ui.visuals().hyperlink_color;
        }
        let texture = ui
            .ctx()
            .load_texture("photograph", image, TextureOptions::NEAREST);
        Self {
            choices,
            cells,
            texture,
        }
    }
}

impl Dialog for PhotoDialog {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        let is_entered = was_enter_unclaimed(ui);
        let choices = &mut self.choices;
        let preview = self
            .preview
            .take()
            .filter(|preview| preview.choices == *choices);
        let preview = self
            .preview
            .insert(preview.unwrap_or_else(|| Preview::new(&self.photo, *choices, ui)));

        ui.heading("Turn a photograph into cells");
        let height = PREVIEW_HEIGHT.min(room.y - 130.0).max(40.0);
        let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter()
            .rect_filled(place, 8, ui.visuals().extreme_bg_color);
        ui.place(
            place.shrink(8.0),
            Image::new(&preview.texture).shrink_to_fit(),
        );
        row_ui(ui, "Size", |ui| {
            side_ui(ui, &mut choices.side, MAX_SIDE, "The longer side", outbox);
            ui.checkbox(&mut choices.is_inverted, "Invert");
        });
        row_ui(ui, "Threshold", |ui| {
            let slider = slider_ui(ui, ui.available_width(), &mut choices.threshold, 0..=254);
            slider.on_hover_text("How much a pixel must differ from the border to be alive");
        });
        let command = UseCells {
            loaded: self.loaded.clone(),
            cells: preview.cells.clone(),
        };
        if is_entered {
            outbox.send(command.clone());
        }
        dialog_buttons_ui(ui, "Use these cells", Some(command), outbox, |ui, _| {
            ui.weak(counted(preview.cells.count(), "cell"));
        });
    }
}

#[derive(Clone)]
struct UseCells {
    loaded: Arc<Loaded>,
    cells: Pattern,
}

impl UserCommand for UseCells {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let mut loaded = Loaded::clone(&self.loaded);
        loaded.document.board = loaded.document.board.with_pattern(self.cells.centered())?;
        world.run_system_cached_with(paste, loaded)?
    }
}

fn paste(In(loaded): In<Loaded>, mut context: CommandContext<'_>) -> anyhow::Result<()> {
    context.dialog.close();
    Box::new(Pasted(loaded)).apply(context.session().id(), &mut context)
}
