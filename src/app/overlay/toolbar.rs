//! The top of the window: the menu, the tools, and the buttons for help and the insight panel.

use bevy_egui::egui::{Align2, Button, Popup, RichText, Ui, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::menu::menu_ui;
use crate::app::appearance::AppearanceCommand;
use crate::app::base::{Outbox, UserCommand};
use crate::app::editing;
use crate::app::help::ToggleHelp;
use crate::app::search::{SearchCommand, Searches};
use crate::app::view::ViewCommand;
use crate::app::why::WhyCommand;
use crate::app::widgets::style::{self, MARGIN};
use crate::app::widgets::{Scene, bar_ui, bind, described, floating_ui, icon, icon_ui, toggle_ui};

/// Without `has_tools`, the middle is left to another bar.
pub fn toolbar_ui(ui: &Ui, has_tools: bool, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    floating_ui(ui, "menu", Align2::LEFT_TOP, vec2(MARGIN, MARGIN), |ui| {
        bar_ui(ui, |ui| left_ui(ui, scene, outbox));
    });
    if has_tools {
        floating_ui(ui, "tools", Align2::CENTER_TOP, vec2(0.0, MARGIN), |ui| {
            bar_ui(ui, |ui| middle_ui(ui, scene, outbox));
        });
    }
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
    // A search that is out of sight must not be out of mind.
    if scene.world.resource::<Searches>().shown().is_some() {
        toggle_ui(
            ui,
            icons::BINOCULARS,
            SearchCommand::TogglePanel,
            scene,
            outbox,
        );
    }
    icon_ui(ui, icons::QUESTION, ToggleHelp, outbox);
    toggle_ui(
        ui,
        icons::CHART_LINE,
        AppearanceCommand::ToggleInsightPanel,
        scene,
        outbox,
    );
}
