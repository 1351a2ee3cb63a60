//! The panel with a switch for each arrangement of neighbours that Hensel's letters tell apart.

use bevy::prelude::App;
use bevy_egui::egui::{RichText, Ui};

use super::conditions::Conditions;
use crate::app::base::{
    AddCommands, Dock, Entry, Outbox, Panel, Refusal, Section, SheetHeight, Tenure, TogglePanel,
    shown_session,
};
use crate::app::editing::EditCommand;
use crate::app::widgets::{
    AddUi, Scene, closable_title_ui, icons, panel_body_ui, panel_ui, scrolling_ui,
};
use crate::rule::{Neighborhood, Rule};

pub const ARRANGEMENTS_PANEL: Panel = Panel {
    name: "arrangements panel",
    dock: Dock::Right,
    tenure: Tenure::UntilClosed,
    sheet_height: SheetHeight::Tall,
};

pub fn plugin(app: &mut App) {
    let tooltip = "Switch each arrangement of neighbours on or off";
    let entry = Entry::new(TogglePanel(ARRANGEMENTS_PANEL), "Arrangements", tooltip);
    let entry = entry.only_if(|world| has_arrangements(shown_session(world).board().rule()));
    app.add_commands(Section::Rules, [entry]);
    app.add_panel(ARRANGEMENTS_PANEL, |ui, scene, outbox| {
        panel_ui(ui, ARRANGEMENTS_PANEL, |ui| {
            let glyph = RichText::new(icons::fill::DOTS_NINE).color(ui.visuals().hyperlink_color);
            closable_title_ui(
                ui,
                glyph,
                "Arrangements",
                TogglePanel(ARRANGEMENTS_PANEL),
                outbox,
            );
            panel_body_ui(ui, |ui| switches_ui(ui, scene, outbox));
        });
    });
}

pub fn has_arrangements(rule: &Rule) -> bool {
    rule.conditions().is_some() && rule.neighborhood() != Neighborhood::VonNeumann
}

fn switches_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let rule = scene.board.rule();
    let Some(before) = rule.conditions().filter(|_| has_arrangements(rule)) else {
        ui.weak("This rule has no arrangements to switch.");
        return;
    };
    let mut conditions = Conditions {
        table: before,
        neighborhood: rule.neighborhood(),
    };
    scrolling_ui(ui, "arrangements", |ui| conditions.arrangements_ui(ui));
    if conditions.table != before {
        match rule.with_conditions(conditions.table) {
            Ok(rule) => outbox.send(EditCommand::SetRule(rule)),
            Err(error) => outbox.send(Refusal(error.to_string())),
        }
    }
}
