//! What controls stand in: floating areas, bars, side panels and rows.

use bevy_egui::egui::{
    Align, Align2, Area, Button, FontId, Id, Layout, Order, RichText, ScrollArea, Sense, Ui, Vec2,
    vec2,
};
use egui_phosphor::regular as icons;

use super::buttons::bind;
use super::style::{self, BAR_PADDING, ICON_BUTTON_SIDE, MARGIN, PANEL_PADDING};
use crate::app::base::{BOTTOM_SPACE, Outbox, PANEL_SPACE, TOP_SPACE, UserCommand};

/// Something that floats over the board, `offset` from a side or corner of the window. The window's
/// top is that of `ui`, which leaves out the strip of tabs.
pub fn floating_ui(ui: &Ui, id: &str, anchor: Align2, offset: Vec2, content: impl FnOnce(&mut Ui)) {
    let window = ui.ctx().content_rect().with_min_y(ui.max_rect().top());
    Area::new(Id::new(id))
        .constrain_to(window)
        .order(Order::Middle)
        .anchor(anchor, offset)
        .fade_in(false)
        .show(ui.ctx(), content);
}

/// A rounded row of icons.
pub fn bar_ui(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    style::card(ui, BAR_PADDING).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().interact_size.y = ICON_BUTTON_SIDE;
        ui.horizontal(content);
    });
}

/// A panel at one side, as tall as its content or as the window allows.
pub fn panel_ui(ui: &Ui, id: &str, anchor: Align2, content: impl FnOnce(&mut Ui)) {
    let frame = 2.0 * (f32::from(PANEL_PADDING) + 1.0);
    let height = ui.max_rect().height() - (TOP_SPACE + BOTTOM_SPACE) as f32 - frame;
    let offset = vec2(-anchor.x().to_sign() * MARGIN, TOP_SPACE as f32);
    floating_ui(ui, id, anchor, offset, |ui| {
        style::card(ui, PANEL_PADDING).show(ui, |ui| {
            ui.set_width(PANEL_SPACE as f32 - MARGIN - frame);
            ui.set_max_height(height);
            content(ui);
        });
    });
}

/// The top of a panel that comes and goes: its icon, its name, and a cross.
pub fn closable_title_ui(
    ui: &mut Ui,
    glyph: RichText,
    title: &str,
    close: impl UserCommand + PartialEq,
    outbox: &mut Outbox<'_>,
) {
    ui.horizontal(|ui| {
        ui.label(glyph.font(style::filled_icons(17.0)));
        ui.label(RichText::new(title).font(style::bold(15.0)).strong());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            bind(ui.add(Button::new(icons::X).frame(false)), close, outbox);
        });
    });
}

/// The part of a panel that scrolls. Each `page` remembers its own place.
pub fn scrolling_ui(ui: &mut Ui, page: &str, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(page)
        .auto_shrink([false, true])
        .show(ui, content);
}

pub fn heading_ui(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(style::bold(10.5))
            .extra_letter_spacing(0.8)
            .weak(),
    );
}

/// A control with its name in a column to the left.
pub fn row_ui(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(64.0, 26.0), Sense::hover());
        let font = FontId::proportional(13.0);
        let color = ui.visuals().weak_text_color();
        ui.painter()
            .text(rect.left_center(), Align2::LEFT_CENTER, name, font, color);
        control(ui);
    });
}
