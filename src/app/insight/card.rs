//! The card that shows what Identify found, beside the right panel.

use bevy_egui::egui::{
    Align, Align2, CursorIcon, Label, Layout, RichText, Sense, Ui, Vec2, WidgetType, vec2,
};
use egui_phosphor::regular as icons;

use super::answer::{Answer, Answers};
use super::commands::InsightCommand;
use crate::app::base::{BOTTOM_SPACE, Outbox, TOP_SPACE};
use crate::app::widgets::style::{self, MARGIN, PANEL_PADDING};
use crate::app::widgets::{Scene, described, floating_ui, icon, paint_thumbnail_of, scrolling_ui};

const WIDTH: f32 = 320.0;
const THUMBNAIL_SIDE: f32 = 96.0;
const LABEL_WIDTH: f32 = 86.0;
const ROW_TEXT_SIZE: f32 = 12.5;
/// A large pattern's apgcode would fill the window. It is copied whole all the same.
const MAX_VALUE_CHARS: usize = 160;

pub fn answer_card_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(answer) = scene.world.resource::<Answers>().of(scene.session) else {
        return;
    };
    let beside_panel = ui.max_rect().right() - scene.free_area().right();
    let offset = vec2(-beside_panel - MARGIN, TOP_SPACE as f32);
    let frame = 2.0 * (f32::from(PANEL_PADDING) + 1.0);
    let height = ui.max_rect().height() - (TOP_SPACE + BOTTOM_SPACE) as f32 - frame;
    floating_ui(ui, "answer", Align2::RIGHT_TOP, offset, |ui| {
        style::card(ui, PANEL_PADDING).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.set_max_height(height);
            ui.horizontal_top(|ui| {
                thumbnail_ui(ui, answer, scene);
                ui.vertical(|ui| heading_ui(ui, answer, outbox));
            });
            if !answer.rows.is_empty() {
                ui.add_space(2.0);
                scrolling_ui(ui, "answer", |ui| rows_ui(ui, answer, outbox));
            }
        });
    });
}

fn thumbnail_ui(ui: &mut Ui, answer: &Answer, scene: &Scene<'_>) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL_SIDE), Sense::hover());
    let frame = answer.film.frame_at(ui.input(|input| input.time));
    paint_thumbnail_of(
        ui,
        rect,
        answer.film.bounds,
        frame,
        &answer.rule,
        scene.palette,
    );
}

fn heading_ui(ui: &mut Ui, answer: &Answer, outbox: &mut Outbox<'_>) {
    ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        let close = ui.add(icon(icons::X));
        if described(close, WidgetType::Button, "Close the answer", "Close (Esc)").clicked() {
            outbox.send(InsightCommand::CloseAnswer);
        }
        let copy = ui.add(icon(icons::COPY));
        let tooltip = "Copy all of this as text, or click a line to copy only that";
        if described(copy, WidgetType::Button, "Copy the answer", tooltip).clicked() {
            outbox.send(InsightCommand::CopyText(answer.text.clone()));
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.add_space(5.0);
            let title = RichText::new(&answer.title)
                .font(style::bold(15.0))
                .strong();
            ui.add(Label::new(title).wrap().selectable(false));
        });
    });
    ui.add(Label::new(&answer.summary).wrap().selectable(false));
}

fn rows_ui(ui: &mut Ui, answer: &Answer, outbox: &mut Outbox<'_>) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.spacing_mut().item_spacing.y = 4.0;
    for (label, value) in &answer.rows {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(LABEL_WIDTH);
                let label = RichText::new(*label).size(ROW_TEXT_SIZE).weak();
                ui.add(Label::new(label).selectable(false));
            });
            let text = RichText::new(shortened(value)).size(ROW_TEXT_SIZE);
            let shown = ui.add(
                Label::new(text)
                    .wrap()
                    .selectable(false)
                    .sense(Sense::click()),
            );
            let shown = shown.on_hover_cursor(CursorIcon::PointingHand);
            if shown.on_hover_text("Click to copy").clicked() {
                outbox.send(InsightCommand::CopyText(value.clone()));
            }
        });
    }
}

/// Only a long code is shortened: a list of objects is worth reading to its end.
fn shortened(value: &str) -> String {
    match value.char_indices().nth(MAX_VALUE_CHARS) {
        Some((end, _)) if !value.contains(' ') => format!("{}…", &value[..end]),
        _ => value.to_owned(),
    }
}
