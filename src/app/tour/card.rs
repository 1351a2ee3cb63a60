//! The card that leads through the tour's steps.

use bevy_egui::egui::{Align, Align2, Button, Layout, RichText, ScrollArea, Ui, vec2};

use super::steps::TOUR;
use super::{TOUR_PANEL, Tour, TourCommand};
use crate::app::base::Outbox;
use crate::app::widgets::{Scene, closable_title_ui, floating_ui, icons, panel_ui, primary, style};

const CARD_WIDTH: f32 = 460.0;

/// Every step has room for four lines, so that the card keeps its size.
const LINE_HEIGHT: f32 = 19.0;
const TEXT_HEIGHT: f32 = 4.0 * LINE_HEIGHT;
const SHEET_TEXT_HEIGHT: f32 = 160.0;

pub fn tour_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(&Tour { step, .. }) = scene.world.get_resource::<Tour>() else {
        return;
    };
    let layout = style::layout(ui);
    if layout.has_sheets() {
        sheet_ui(ui, step, outbox);
        return;
    }
    let (left, right) = layout.side_space();
    let offset = vec2((left - right) / 2.0, 4.0 - layout.bottom_space());
    let width = CARD_WIDTH.min(layout.width - left - right - 56.0);
    floating_ui(ui, TOUR_PANEL.name, Align2::CENTER_BOTTOM, offset, |ui| {
        style::card(ui, 14).show(ui, |ui| card_ui(ui, width, step, outbox));
    });
}

/// The card in a small window.
fn sheet_ui(ui: &Ui, step: usize, outbox: &mut Outbox<'_>) {
    panel_ui(ui, TOUR_PANEL, |ui| {
        let glyph = RichText::new(icons::fill::GRADUATION_CAP).color(ui.visuals().hyperlink_color);
        closable_title_ui(ui, glyph, TOUR[step].title, TourCommand::End, outbox);
        let footer = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
        ScrollArea::vertical()
            .id_salt(step)
            .max_height(SHEET_TEXT_HEIGHT.min(ui.available_height() - footer))
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.label(TOUR[step].text);
                suggestion_ui(ui, step);
            });
        footer_ui(ui, step, outbox);
    });
}

fn card_ui(ui: &mut Ui, width: f32, step: usize, outbox: &mut Outbox<'_>) {
    ui.set_width(width);
    ui.heading(TOUR[step].title);
    let text = RichText::new(TOUR[step].text).size(14.0);
    ui.vertical(|ui| {
        ui.set_min_height(TEXT_HEIGHT);
        ui.label(text.line_height(Some(LINE_HEIGHT)));
    });
    suggestion_ui(ui, step);
    footer_ui(ui, step, outbox);
}

fn suggestion_ui(ui: &mut Ui, step: usize) {
    let for_touch = TOUR[step]
        .touch_suggestion
        .filter(|_| style::layout(ui).is_touch);
    let text = for_touch.unwrap_or(TOUR[step].suggestion);
    ui.colored_label(ui.visuals().hyperlink_color, text);
}

fn footer_ui(ui: &mut Ui, step: usize, outbox: &mut Outbox<'_>) {
    ui.horizontal(|ui| {
        ui.weak(format!("{} of {}", step + 1, TOUR.len()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons_ui(ui, step, outbox);
        });
    });
}

fn buttons_ui(ui: &mut Ui, step: usize, outbox: &mut Outbox<'_>) {
    let is_last = step + 1 == TOUR.len();
    let (name, tooltip, command) = if is_last {
        ("Finish", "End the tour", TourCommand::End)
    } else {
        ("Next", TOUR[step + 1].title, TourCommand::Show(step + 1))
    };
    let next = primary(ui, RichText::new(name).font(style::bold(13.0)));
    if ui.add(next).on_hover_text(tooltip).clicked() {
        outbox.send(command);
    }
    if step > 0
        && ui
            .button("Back")
            .on_hover_text(TOUR[step - 1].title)
            .clicked()
    {
        outbox.send(TourCommand::Show(step - 1));
    }
    // A sheet has a cross for that.
    if !is_last && !style::layout(ui).has_sheets() {
        let leave = ui.add(Button::new("Leave the tour").frame_when_inactive(false));
        if leave
            .on_hover_text("Keep this board, without the card")
            .clicked()
        {
            outbox.send(TourCommand::End);
        }
    }
}
