//! The right panel: what the pattern is, how its population has gone, and what it is made of.

use bevy_egui::egui::{Align2, Label, RichText, Ui};

use super::answer::Answers;
use super::card::card_ui;
use super::census::LiveCensus;
use super::commands::InsightCommand;
use super::plot::plot_ui;
use super::tally::census_ui;
use crate::app::appearance::AppearanceCommand;
use crate::app::base::{Outbox, sentence};
use crate::app::reading::comments_ui;
use crate::app::widgets::{
    Scene, bind, button_ui, closable_title_ui, heading_ui, icons, panel_ui, scrolling_ui, style,
};
use crate::session::Session;

/// A file can hold a far longer name than is worth laying out.
const MAX_LINE_CHARS: usize = 600;

pub fn insight_panel_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    panel_ui(ui, "insight panel", Align2::RIGHT_TOP, |ui| {
        if style::layout(ui).has_sheets() {
            let glyph = RichText::new(icons::fill::CHART_LINE).color(ui.visuals().hyperlink_color);
            let close = AppearanceCommand::ToggleInsightPanel;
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
