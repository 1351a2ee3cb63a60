//! The labels of a LifeViewer script, on the board.

use bevy::prelude::{App, World};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Color32, FontId, Painter, Pos2, vec2};

use super::shown::ShownComments;
use crate::app::base::{AddCommands, Entry, Section, Settings, UserCommand};
use crate::app::widgets::Scene;
use crate::app::widgets::style::color;
use crate::geometry::Rect;

/// A label that would be smaller than this is left out. The others are kept between these sizes.
const MIN_SHOWN: f64 = 6.0;
const MIN_SIZE: f64 = 10.0;
const MAX_SIZE: f64 = 24.0;

/// A label whose middle is further than this off the screen is not laid out.
const REACH: f32 = 400.0;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        ToggleLabels,
        "Labels",
        "Show the labels of a LifeViewer script in the comments",
    );
    app.add_commands(Section::Display, [entry.only_if(has_labels)]);
}

fn has_labels(world: &World) -> bool {
    !world.resource::<ShownComments>().labels.is_empty()
}

#[derive(PartialEq)]
struct ToggleLabels;

impl UserCommand for ToggleLabels {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<Settings>().labels = !self.is_on(world);
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        world.resource::<Settings>().labels
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

pub fn paint_labels(painter: &Painter, scene: &Scene<'_>) {
    if !scene.settings.labels {
        return;
    }
    for label in &scene.world.resource::<ShownComments>().labels {
        let Some(cell) = scene.session.cell_of(label) else {
            continue;
        };
        let center = scene.screen_from_cells(Rect::of_cell(cell)).center();
        if let Some(size) = label.size(scene.view.scale())
            && size >= MIN_SHOWN
            && painter.clip_rect().expand(REACH).contains(center)
        {
            // Each size of letter takes room in the font's texture, so only whole ones are used.
            let size = size.clamp(MIN_SIZE, MAX_SIZE).round() as f32;
            paint_text(painter, &label.text, center, size, scene);
        }
    }
}

fn paint_text(painter: &Painter, text: &str, center: Pos2, size: f32, scene: &Scene<'_>) {
    let ink = color(scene.palette.accent);
    let font = FontId::proportional(size);
    let mut job = LayoutJob::simple(text.to_owned(), font, ink, f32::INFINITY);
    job.halign = Align::Center;
    let text = painter.layout_job(job);

    let top = center - vec2(0.0, text.size().y / 2.0);
    let backing = text.rect.translate(top.to_vec2()).expand2(vec2(5.0, 2.0));
    let veil = color(scene.palette.background).gamma_multiply(0.7);
    painter.rect_filled(backing, 5, veil);
    painter.galley(top, text, Color32::PLACEHOLDER);
}
