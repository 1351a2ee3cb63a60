//! The card that shows what Identify found. It heads the right panel, where it hides no cells, and
//! floats only when that panel is not there.

use bevy_egui::egui::{
    Align, Align2, CursorIcon, Label, Layout, RichText, ScrollArea, Sense, Ui, Vec2, WidgetType,
    vec2,
};

use super::ANSWER_PANEL;
use super::answer::{Answer, Answers};
use super::commands::InsightCommand;
use crate::app::base::Outbox;
use crate::app::widgets::style::{self, PANEL_PADDING};
use crate::app::widgets::{
    Scene, described, floating_ui, icon, icons, paint_thumbnail_of, panel_ui, scrolling_ui,
};

const THUMBNAIL_SIDE: f32 = 84.0;
const LABEL_WIDTH: f32 = 84.0;
const ROW_TEXT_SIZE: f32 = 12.0;
/// The rows scroll beyond this share of the window's height.
const MAX_ROWS_SHARE: f32 = 0.3;
/// A large pattern's apgcode would fill the card. It is copied whole all the same.
const MAX_CODE_CHARS: usize = 64;

/// The card on its own.
pub fn answer_panel_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(answer) = scene.world.resource::<Answers>().of(scene.session) else {
        return;
    };
    let layout = style::layout(ui);
    if layout.has_sheets() {
        panel_ui(ui, ANSWER_PANEL, |ui| sheet_ui(ui, answer, scene, outbox));
        return;
    }
    let offset = vec2(
        -layout.right_panel_space() - layout.margin(),
        layout.top_space(),
    );
    floating_ui(ui, ANSWER_PANEL.name, Align2::RIGHT_TOP, offset, |ui| {
        let card = style::card(ui, PANEL_PADDING);
        let width = layout.panel_space() - layout.margin() - card.total_margin().sum().x;
        card.show(ui, |ui| {
            ui.set_width(width);
            card_ui(ui, answer, scene, outbox);
        });
    });
}

fn sheet_ui(ui: &mut Ui, answer: &Answer, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    ui.horizontal_top(|ui| title_ui(ui, answer, outbox));
    scrolling_ui(ui, "answer", |ui| {
        summary_ui(ui, answer, scene);
        rows_ui(ui, answer, outbox);
    });
}

pub fn card_ui(ui: &mut Ui, answer: &Answer, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    ui.horizontal_top(|ui| title_ui(ui, answer, outbox));
    summary_ui(ui, answer, scene);
    let height = MAX_ROWS_SHARE * ui.ctx().content_rect().height();
    ScrollArea::vertical()
        .id_salt("answer")
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| rows_ui(ui, answer, outbox));
}

fn summary_ui(ui: &mut Ui, answer: &Answer, scene: &Scene<'_>) {
    ui.horizontal_top(|ui| {
        thumbnail_ui(ui, answer, scene);
        ui.add(Label::new(&answer.summary).wrap().selectable(false));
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

fn title_ui(ui: &mut Ui, answer: &Answer, outbox: &mut Outbox<'_>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        let close = ui.add(icon(ui, icons::X));
        let tooltip = if style::layout(ui).is_touch {
            "Close"
        } else {
            "Close (Esc)"
        };
        if described(close, WidgetType::Button, "Close the answer", tooltip).clicked() {
            outbox.send(InsightCommand::CloseAnswer);
        }
        let copy = ui.add(icon(ui, icons::COPY));
        let tooltip = "Copy all of this as text, or click a line to copy only that";
        if described(copy, WidgetType::Button, "Copy the answer", tooltip).clicked() {
            outbox.send(InsightCommand::CopyText(answer.text.clone()));
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.add_space(style::icon_size(ui).y / 2.0 - 10.0);
            let title = RichText::new(&answer.title)
                .font(style::bold(15.0))
                .strong();
            ui.add(Label::new(title).wrap().selectable(false));
        });
    });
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
    match value.char_indices().nth(MAX_CODE_CHARS) {
        Some((end, _)) if !value.contains(' ') => format!("{}…", &value[..end]),
        _ => value.to_owned(),
    }
}
