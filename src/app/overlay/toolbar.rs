//! The top of the window: the menu, the tools, and the buttons for help and the insight panel.

use bevy_egui::egui::{Align2, Button, RichText, Ui, vec2};

use super::menu::menu_button_ui;
use crate::app::base::{Outbox, TogglePanel, UserCommand};
use crate::app::board_panel::BOARD_PANEL;
use crate::app::editing;
use crate::app::help::ToggleHelp;
use crate::app::insight::INSIGHT_PANEL;
use crate::app::search::{SearchCommand, Searches};
use crate::app::view::ViewCommand;
use crate::app::why::WhyCommand;
use crate::app::widgets::{Scene, bar_ui, bind, floating_ui, icon_ui, icons, style, toggle_ui};

/// The least width for three bars.
const THREE_BARS_WIDTH: f32 = 760.0;
/// The icons that one bar always has: the menu, both panels, three tools and Undo.
const ESSENTIAL_ICONS: usize = 7;

/// Without `has_tools`, the middle is left to another bar.
pub fn toolbar_ui(ui: &Ui, has_tools: bool, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let layout = style::layout(ui);
    let margin = layout.margin();
    if layout.has_sheets() && ui.max_rect().width() < THREE_BARS_WIDTH {
        let spare_icons = style::icons_across(ui).saturating_sub(ESSENTIAL_ICONS);
        floating_ui(ui, "toolbar", Align2::CENTER_TOP, vec2(0.0, margin), |ui| {
            bar_ui(ui, |ui| single_bar_ui(ui, spare_icons, scene, outbox));
        });
        return;
    }
    floating_ui(ui, "menu", Align2::LEFT_TOP, vec2(margin, margin), |ui| {
        bar_ui(ui, |ui| left_ui(ui, scene, outbox));
    });
    if has_tools {
        floating_ui(ui, "tools", Align2::CENTER_TOP, vec2(0.0, margin), |ui| {
            bar_ui(ui, |ui| middle_ui(ui, scene, outbox));
        });
    }
    let offset = vec2(-margin, margin);
    floating_ui(ui, "panels", Align2::RIGHT_TOP, offset, |ui| {
        bar_ui(ui, |ui| right_ui(ui, scene, outbox));
    });
}

/// As much as fits, the most useful first. The menu has all the rest.
fn single_bar_ui(ui: &mut Ui, spare_icons: usize, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let has_swatch = scene.board.rule().states() > 2;
    let mut spare_icons = spare_icons.saturating_sub(has_swatch.into());
    let mut take = |icons: usize| {
        let fits = spare_icons >= icons;
        spare_icons = spare_icons.saturating_sub(icons);
        fits
    };
    let has_fit = take(1);
    let has_search = has_search(scene) && take(1);
    let has_redo = take(1);
    let has_hand = take(1);
    let has_why = take(2);
    let has_help = take(1);

    menu_button_ui(ui, scene, outbox);
    board_panel_button_ui(ui, scene, outbox);
    ui.separator();
    editing::tools_ui(ui, has_hand, scene, outbox);
    ui.separator();
    editing::undo_ui(ui, scene, outbox);
    if has_redo {
        editing::redo_ui(ui, scene, outbox);
    }
    if has_fit {
        icon_ui(ui, icons::CORNERS_OUT, ViewCommand::Fit, outbox);
    }
    if has_why {
        why_button_ui(ui, scene, outbox);
    }
    if has_search {
        search_button_ui(ui, scene, outbox);
    }
    if has_help {
        icon_ui(ui, icons::QUESTION, ToggleHelp, outbox);
    }
    insight_button_ui(ui, scene, outbox);
}

fn left_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    menu_button_ui(ui, scene, outbox);
    ui.label(RichText::new(" Petri ").font(style::bold(15.0)).strong());
    board_panel_button_ui(ui, scene, outbox);
}

fn middle_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    editing::tools_ui(ui, true, scene, outbox);
    ui.separator();
    editing::undo_ui(ui, scene, outbox);
    editing::redo_ui(ui, scene, outbox);
    ui.separator();
    icon_ui(ui, icons::CORNERS_OUT, ViewCommand::Fit, outbox);
    let keep_fitted = ViewCommand::ToggleKeepFitted;
    toggle_ui(ui, icons::FRAME_CORNERS, keep_fitted, scene, outbox);
    ui.separator();
    why_button_ui(ui, scene, outbox);
}

fn right_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    if has_search(scene) {
        search_button_ui(ui, scene, outbox);
    }
    icon_ui(ui, icons::QUESTION, ToggleHelp, outbox);
    insight_button_ui(ui, scene, outbox);
}

fn board_panel_button_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let toggle = TogglePanel(BOARD_PANEL);
    toggle_ui(ui, icons::SLIDERS_HORIZONTAL, toggle, scene, outbox);
}

fn insight_button_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let toggle = TogglePanel(INSIGHT_PANEL);
    toggle_ui(ui, icons::CHART_LINE, toggle, scene, outbox);
}

fn why_button_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let why = Button::selectable(WhyCommand::Toggle.is_on(scene.world), "Why?");
    bind(ui.add(why), WhyCommand::Toggle, outbox);
}

/// A search that is out of sight must not be out of mind.
fn has_search(scene: &Scene<'_>) -> bool {
    scene.world.resource::<Searches>().shown().is_some()
}

fn search_button_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let toggle = SearchCommand::TogglePanel;
    toggle_ui(ui, icons::BINOCULARS, toggle, scene, outbox);
}
