//! The top of the window: the menu, the tools, and a second bar for whatever is in hand.

use bevy_egui::egui::{Align2, Button, Popup, RichText, Ui, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::menu::menu_ui;
use crate::app::appearance::AppearanceCommand;
use crate::app::base::{Cancel, Outbox, TOP_SPACE, UserCommand};
use crate::app::editing;
use crate::app::help::ToggleHelp;
use crate::app::insight::InsightCommand;
use crate::app::view::ViewCommand;
use crate::app::why::{self, Why, WhyCommand};
use crate::app::widgets::style::{self, MARGIN};
use crate::app::widgets::{Scene, bar_ui, bind, described, floating_ui, icon, icon_ui, toggle_ui};

pub fn toolbar_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    floating_ui(ui, "menu", Align2::LEFT_TOP, vec2(MARGIN, MARGIN), |ui| {
        bar_ui(ui, |ui| left_ui(ui, scene, outbox));
    });
    floating_ui(ui, "tools", Align2::CENTER_TOP, vec2(0.0, MARGIN), |ui| {
        bar_ui(ui, |ui| middle_ui(ui, scene, outbox));
    });
    floating_ui(
        ui,
        "panels",
        Align2::RIGHT_TOP,
        vec2(-MARGIN, MARGIN),
        |ui| {
            bar_ui(ui, |ui| right_ui(ui, scene, outbox));
        },
    );
}

/// The bar for a paste, a selection or the "Why?" view.
pub fn in_hand_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    if let Some(floating) = scene
        .session
        .floating()
        .filter(|floating| floating.selection().is_none())
    {
        second_bar_ui(ui, "paste", |ui| {
            editing::paste_bar_ui(ui, floating, scene, outbox);
            icon_ui(ui, icons::X, Cancel, outbox);
        });
    } else if let Some(selection) = scene.session.selection() {
        second_bar_ui(ui, "selection", |ui| {
            editing::selection_bar_ui(ui, selection, outbox);
            ui.separator();
            icon_ui(
                ui,
                icons::MAGNIFYING_GLASS,
                InsightCommand::Identify,
                outbox,
            );
            icon_ui(ui, icons::X, Cancel, outbox);
        });
    } else if let Some(phase) = scene.world.resource::<Why>().phase {
        second_bar_ui(ui, "why", |ui| why::why_bar_ui(ui, phase, scene, outbox));
    }
}

fn left_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let button = ui.add(icon(icons::LIST));
    let button = described(
        button,
        WidgetType::Button,
        "Menu",
        "Files, editing, the view and themes",
    );
    Popup::menu(&button)
        .gap(8.0)
        .show(|ui| menu_ui(ui, scene, outbox));
    ui.label(RichText::new(" Petri ").font(style::bold(15.0)).strong());
    toggle_ui(
        ui,
        icons::SLIDERS_HORIZONTAL,
        AppearanceCommand::ToggleBoardPanel,
        scene,
        outbox,
    );
}

fn middle_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    editing::tools_ui(ui, scene, outbox);
    ui.separator();
    icon_ui(ui, icons::CORNERS_OUT, ViewCommand::Fit, outbox);
    toggle_ui(
        ui,
        icons::FRAME_CORNERS,
        ViewCommand::ToggleKeepFitted,
        scene,
        outbox,
    );
    ui.separator();
    let why = Button::selectable(WhyCommand::Toggle.is_on(scene.world), "Why?");
    bind(ui.add(why), WhyCommand::Toggle, outbox);
}

fn right_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    icon_ui(ui, icons::QUESTION, ToggleHelp, outbox);
    toggle_ui(
        ui,
        icons::CHART_LINE,
        AppearanceCommand::ToggleInsightPanel,
        scene,
        outbox,
    );
}

fn second_bar_ui(ui: &Ui, id: &str, content: impl FnOnce(&mut Ui)) {
    floating_ui(
        ui,
        id,
        Align2::CENTER_TOP,
        vec2(0.0, TOP_SPACE as f32),
        |ui| {
            // In a narrow window it lies over the panels.
            ui.ctx().move_to_top(ui.layer_id());
            bar_ui(ui, content);
        },
    );
}
