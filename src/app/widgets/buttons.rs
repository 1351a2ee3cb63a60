//! Buttons. One that sends a command takes its words from the table.

use bevy_egui::egui::{
    Align, Align2, Atom, Button, FontId, Layout, Rect, Response, RichText, Sense, TextWrapMode, Ui,
    WidgetInfo, WidgetType, vec2,
};

use super::icons;
use super::scene::Scene;
use super::style;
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
        if let Some(key) = entry.keys.first()
            && !style::layout(ui).is_touch
        {
            ui.colored_label(ui.visuals().hyperlink_color, written(key));
        }
    });
    ui.weak(entry.tooltip);
}

/// Names a widget for screen readers and tests, and explains it on hover.
pub fn described(response: Response, kind: WidgetType, name: &str, tooltip: &str) -> Response {
    #[cfg(browser)]
    if matches!(kind, WidgetType::TextEdit | WidgetType::DragValue) {
        super::text_fields::note_text_field(&response);
    }
    response.widget_info(|| WidgetInfo::labeled(kind, response.enabled(), name));
    response.on_hover_text(tooltip)
}

pub fn icon(ui: &Ui, glyph: &str) -> Button<'static> {
    let is_large = style::layout(ui).is_for_fingers();
    let glyph = RichText::new(glyph).size(if is_large { 20.0 } else { 17.0 });
    // The empty atoms keep the glyph in the middle of a button that is wider than it needs.
    Button::selectable(false, (Atom::grow(), glyph, Atom::grow()))
        .gap(0.0)
        .min_size(style::icon_size(ui))
}

/// A small cross that closes something. For a finger it answers well beyond what it shows.
pub fn cross_ui(ui: &mut Ui) -> Response {
    if !style::layout(ui).is_for_fingers() {
        return ui.add(Button::new(icons::X).frame(false));
    }
    let (id, place) = ui.allocate_space(vec2(22.0, 18.0));
    let target = Rect::from_center_size(place.center(), style::icon_size(ui));
    let response = ui.interact(target, id, Sense::click());
    let ink = ui.style().interact(&response).text_color();
    let font = FontId::proportional(17.0);
    ui.painter()
        .text(place.center(), Align2::CENTER_CENTER, icons::X, font, ink);
    response
}

pub fn icon_ui(
    ui: &mut Ui,
    glyph: &str,
    command: impl UserCommand + PartialEq,
    outbox: &mut Outbox<'_>,
) {
    bind(ui.add(icon(ui, glyph)), command, outbox);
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
    let button = icon(ui, glyph).selected(is_on).frame_when_inactive(is_on);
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
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y.max(28.0));
    let layout = Layout::right_to_left(Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(size, layout, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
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
