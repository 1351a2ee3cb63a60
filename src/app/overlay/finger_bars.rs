//! The bars for a selection and a paste, in rows that are short enough for a phone.

use bevy_egui::egui::{Id, RichText, Ui, WidgetType, vec2};

use crate::app::base::{Cancel, Outbox};
use crate::app::editing::{self, EditCommand};
use crate::app::insight::InsightCommand;
use crate::app::look_ahead::LookAheadCommand;
use crate::app::widgets::{Scene, described, icon, icon_ui, icons, primary, style, toggle_ui};
use crate::geometry::{Point, Rect};
use crate::session::Floating;

pub fn selection_ui(ui: &mut Ui, selection: Rect, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    ui.horizontal(|ui| {
        icon_ui(ui, icons::TRASH, EditCommand::Delete, outbox);
        icon_ui(ui, icons::COPY, EditCommand::Copy, outbox);
        editing::turns_ui(ui, outbox);
        more_ui(ui);
        icon_ui(ui, icons::X, Cancel, outbox);
    });
    if !shows_more(ui) {
        return;
    }
    ui.horizontal(|ui| {
        icon_ui(ui, icons::SCISSORS, EditCommand::Cut, outbox);
        editing::fills_ui(ui, outbox);
        toggle_ui(ui, icons::GHOST, LookAheadCommand::Toggle, scene, outbox);
        let identify = InsightCommand::Identify;
        icon_ui(ui, icons::MAGNIFYING_GLASS, identify, outbox);
    });
    ui.horizontal(|ui| {
        nudges_ui(ui, outbox);
        editing::phases_ui(ui, outbox);
        // There is room for about nine letters.
        if selection.width.max(selection.height) < 1000 {
            ui.weak(format!(" {} × {}", selection.width, selection.height));
        }
    });
}

pub fn paste_ui(ui: &mut Ui, floating: &Floating, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    ui.horizontal(|ui| {
        editing::turns_ui(ui, outbox);
        more_ui(ui);
        place_ui(ui, floating, outbox);
        icon_ui(ui, icons::X, Cancel, outbox);
    });
    if shows_more(ui) {
        ui.horizontal(|ui| {
            nudges_ui(ui, outbox);
            editing::phases_ui(ui, outbox);
            toggle_ui(ui, icons::GHOST, LookAheadCommand::Toggle, scene, outbox);
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 16.0;
            editing::paste_modes_ui(ui, scene.session.paste_mode, outbox);
        });
    }
    editing::switch_rule_ui(ui, floating, scene, outbox);
    if floating.at().is_none() {
        ui.weak("  Tap the board where it should go.");
    }
}

fn place_ui(ui: &mut Ui, floating: &Floating, outbox: &mut Outbox<'_>) {
    let verb = if floating.is_stamp() {
        "Stamp"
    } else {
        "Place"
    };
    let icon_size = style::icon_size(ui);
    let button = primary(ui, RichText::new(verb).font(style::bold(13.0)))
        .min_size(vec2(0.0, icon_size.y))
        .corner_radius(9);
    let button = ui.add_enabled_ui(floating.at().is_some(), |ui| {
        ui.add_sized(vec2(2.0 * icon_size.x, icon_size.y), button)
    });
    let button = button.inner.on_hover_text("Lay it on the board");
    if let Some(at) = floating.at().filter(|_| button.clicked()) {
        outbox.send(EditCommand::Place(at));
    }
}

fn nudges_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    for (glyph, x, y) in [
        (icons::ARROW_LEFT, -1, 0),
        (icons::ARROW_UP, 0, -1),
        (icons::ARROW_DOWN, 0, 1),
        (icons::ARROW_RIGHT, 1, 0),
    ] {
        icon_ui(ui, glyph, EditCommand::Nudge(Point::new(x, y)), outbox);
    }
}

fn more_id() -> Id {
    Id::new("more in hand")
}

fn shows_more(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(more_id())) == Some(true)
}

fn more_ui(ui: &mut Ui) {
    let is_on = shows_more(ui);
    let button = icon(ui, icons::DOTS_THREE)
        .selected(is_on)
        .frame_when_inactive(is_on);
    let tooltip = "Show or hide the other operations";
    if described(ui.add(button), WidgetType::Button, "More", tooltip).clicked() {
        ui.data_mut(|data| data.insert_temp(more_id(), !is_on));
    }
}
