//! Buttons. One that sends a command takes its words from the table.

use bevy_egui::egui::{
    Align, Button, Layout, Response, RichText, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::scene::Scene;
use super::style::{self, ICON_BUTTON_SIDE};
use crate::app::base::{CloseDialog, Entry, Outbox, UserCommand, written};

/// Gives a widget its command's tooltip and accessible name, and sends the command on a click.
pub fn bind(response: Response, command: impl UserCommand + PartialEq, outbox: &mut Outbox<'_>) {
    let entry = outbox.table.entry_for(&command);
    if response.clicked() {
        outbox.send(command);
    }
    if let Some(entry) = entry {
        explain(response, entry);
    }
}

/// Gives a widget the tooltip and accessible name of an entry in the table.
pub fn explain(response: Response, entry: &Entry) {
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), entry.label));
    response
        .on_hover_ui(|ui| tooltip_ui(ui, entry))
        .on_disabled_hover_ui(|ui| tooltip_ui(ui, entry));
}

fn tooltip_ui(ui: &mut Ui, entry: &Entry) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(entry.label.trim_end_matches('…')).font(style::bold(13.0)));
        if let Some(key) = entry.keys.first() {
            ui.colored_label(ui.visuals().hyperlink_color, written(key));
        }
    });
    ui.weak(entry.tooltip);
}

/// Names a widget for screen readers and tests, and explains it on hover.
pub fn described(response: Response, kind: WidgetType, name: &str, tooltip: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(kind, response.enabled(), name));
    response.on_hover_text(tooltip)
}

pub fn icon(glyph: &str) -> Button<'static> {
    Button::selectable(false, RichText::new(glyph).size(17.0))
        .min_size(Vec2::splat(ICON_BUTTON_SIDE))
}

pub fn icon_ui(
    ui: &mut Ui,
    glyph: &str,
    command: impl UserCommand + PartialEq,
    outbox: &mut Outbox<'_>,
) {
    bind(ui.add(icon(glyph)), command, outbox);
}

/// An icon that is lit while its command's setting is on.
pub fn toggle_ui(
    ui: &mut Ui,
    glyph: &str,
    command: impl UserCommand + PartialEq,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) {
    let is_on = command.is_on(scene.world);
    let button = icon(glyph).selected(is_on).frame_when_inactive(is_on);
    bind(ui.add(button), command, outbox);
}

pub fn button_ui(ui: &mut Ui, command: impl UserCommand + PartialEq, outbox: &mut Outbox<'_>) {
    let label = outbox
        .table
        .entry_for(&command)
        .map_or("", |entry| entry.label);
    bind(ui.button(label), command, outbox);
}

/// The one button of a group that stands out.
pub fn primary(ui: &Ui, text: impl Into<RichText>) -> Button<'static> {
    Button::new(text.into().color(ui.visuals().window_fill)).fill(ui.visuals().hyperlink_color)
}

/// The row at the foot of a dialog, from the right: its main button, Cancel, and any `more`.
///
/// With no command, the main button is disabled. If that only closes the dialog, there is no Cancel.
pub fn dialog_buttons_ui<C: UserCommand>(
    ui: &mut Ui,
    verb: &str,
    command: Option<C>,
    outbox: &mut Outbox<'_>,
    more: impl FnOnce(&mut Ui, &mut Outbox<'_>),
) {
    let only_closes = std::any::TypeId::of::<C>() == std::any::TypeId::of::<CloseDialog>();
    let size = vec2(ui.available_width(), 28.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let button = primary(ui, RichText::new(verb).font(style::bold(13.0)));
        if ui.add_enabled(command.is_some(), button).clicked()
            && let Some(command) = command
        {
            outbox.send(command);
        }
        if !only_closes {
            bind(ui.button("Cancel"), CloseDialog, outbox);
        }
        more(ui, outbox);
    });
}
