//! The right panel: what the pattern is, how its population has gone, and what it is made of.

use bevy::prelude::App;
use bevy_egui::egui::{Key, Label, RichText, Ui};

use super::INSIGHT_PANEL;
use super::answer::Answers;
use super::card::card_ui;
use super::census::LiveCensus;
use super::commands::InsightCommand;
use super::plot::plot_ui;
use super::tally::census_ui;
use crate::app::base::{
    AddCommands, Entry, Outbox, Section, TogglePanel, key, remember_panel, sentence,
};
use crate::app::reading::comments_ui;
use crate::app::widgets::{
    AddUi, Scene, bind, button_ui, closable_title_ui, heading_ui, icons, panel_ui, scrolling_ui,
    style,
};
use crate::session::Session;

/// A file can hold a far longer name than is worth laying out.
const MAX_LINE_CHARS: usize = 600;

pub(super) fn plugin(app: &mut App) {
    let tooltip = "Show or hide the plot and the census";
    let entry = Entry::new(TogglePanel(INSIGHT_PANEL), "Insight panel", tooltip);
    app.add_commands(Section::Panels, [entry.on(key(Key::Num2))]);
    app.add_panel(INSIGHT_PANEL, insight_panel_ui);
    remember_panel(app, INSIGHT_PANEL, |settings| &mut settings.insight_panel);
}

fn insight_panel_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    panel_ui(ui, INSIGHT_PANEL, |ui| {
        if style::layout(ui).has_sheets() {
            let glyph = RichText::new(icons::fill::CHART_LINE).color(ui.visuals().hyperlink_color);
            let close = TogglePanel(INSIGHT_PANEL);
            closable_title_ui(ui, glyph, &scene.session.short_title(), close, outbox);
        } else if let Some(answer) = scene.world.resource::<Answers>().of(scene.session) {
            card_ui(ui, answer, scene, outbox);
            ui.separator();
        }
        scrolling_ui(ui, "insight", |ui| content_ui(ui, scene, outbox));
    });
}

fn content_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    about_ui(ui, scene.session);
    comments_ui(ui, scene, outbox);

    heading_ui(ui, "Population");
    plot_ui(ui, scene.session.population());
    ui.horizontal(|ui| {
        button_ui(ui, InsightCommand::Identify, outbox);
        let mut is_on = scene.settings.pause_when_settled;
        bind(
            ui.checkbox(&mut is_on, "Pause when settled"),
            InsightCommand::TogglePauseWhenSettled,
            outbox,
        );
    });

    heading_ui(ui, "Census");
    match scene.world.resource::<LiveCensus>().result() {
        Some(Ok(sightings)) => census_ui(ui, sightings, scene, outbox),
        Some(Err(reason)) => {
            ui.weak(sentence(reason));
        }
        None => {
            ui.weak("Counting…");
        }
    }
}

fn about_ui(ui: &mut Ui, session: &Session) {
    let document = session.document();
    let title = RichText::new(clipped(&session.title()))
        .font(style::bold(15.0))
        .strong();
    // A sheet has it at its top.
    if !style::layout(ui).has_sheets() {
        ui.add(Label::new(title).truncate());
    }
    if let Some(author) = &document.author {
        ui.weak(clipped(author));
    }
}

fn clipped(text: &str) -> String {
    text.chars().take(MAX_LINE_CHARS).collect()
}
