//! The panel that counts the matches and replaces them, and their outlines on the board.

use bevy_egui::egui::{Align, Button, Layout, RichText, Sense, Stroke, Ui, Vec2, WidgetType};

use super::commands::FindCommand;
use super::state::{FIND_PANEL, Finding};
use crate::app::base::{Outbox, sentence};
use crate::app::widgets::style::{self, color};
use crate::app::widgets::{
    Scene, closable_title_ui, cross_ui, described, heading_ui, icon_ui, icons, paint_outline,
    paint_thumbnail, panel_body_ui, panel_ui,
};
use crate::board::{Board, grouped};

/// More outlines than this would only hide the board.
const MAX_OUTLINES: usize = 2000;
const THUMBNAIL_SIDE: f32 = 44.0;

pub fn find_panel_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(finding) = scene.world.get_resource::<Finding>() else {
        return;
    };
    panel_ui(ui, FIND_PANEL, |ui| {
        let glyph = RichText::new(icons::fill::SWAP).color(color(scene.palette.accent));
        closable_title_ui(ui, glyph, "Find and replace", FindCommand::Close, outbox);
        panel_body_ui(ui, |ui| {
            ui.horizontal(|ui| count_ui(ui, finding, scene, outbox));
            if let Some(error) = finding.search.error() {
                ui.colored_label(ui.visuals().warn_fg_color, sentence(error));
            }
            heading_ui(ui, "Replace with");
            replacement_ui(ui, finding, scene, outbox);
            ui.horizontal(|ui| buttons_ui(ui, finding, outbox));
        });
    });
}

fn thumbnail_ui(ui: &mut Ui, board: &Board, scene: &Scene<'_>) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL_SIDE), Sense::hover());
    paint_thumbnail(ui, rect, board.pattern(), board.rule(), scene.palette);
}

fn count_ui(ui: &mut Ui, finding: &Finding, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    thumbnail_ui(ui, &finding.part, scene);
    let count = finding.matches().len();
    let words = match finding.current {
        _ if finding.search.error().is_some() => String::new(),
        _ if finding.search.answer().is_none() => "Searching…".to_owned(),
        Some(current) => format!("{} of {}", grouped(current + 1), grouped(count)),
        None if count == 1 => "1 match".to_owned(),
        None => format!("{} matches", grouped(count)),
    };
    ui.label(RichText::new(words).font(style::bold(13.0)));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.add_enabled_ui(count > 0, |ui| {
            icon_ui(ui, icons::CARET_DOWN, FindCommand::Next, outbox);
            icon_ui(ui, icons::CARET_UP, FindCommand::Previous, outbox);
        });
    });
}

fn replacement_ui(ui: &mut Ui, finding: &Finding, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(replacement) = &finding.replacement else {
        ui.weak("Paste a pattern onto one match, or stamp it there from the library.");
        return;
    };
    ui.horizontal(|ui| {
        thumbnail_ui(ui, &replacement.new, scene);
        ui.weak("Turned as each match is");
        let forget = described(
            cross_ui(ui),
            WidgetType::Button,
            "Forget the replacement",
            "Replace with nothing",
        );
        if forget.clicked() {
            outbox.send(FindCommand::ForgetReplacement);
        }
    });
}

fn buttons_ui(ui: &mut Ui, finding: &Finding, outbox: &mut Outbox<'_>) {
    let verb = if finding.replacement.is_some() {
        "Replace"
    } else {
        "Delete"
    };
    let one = ui.add_enabled(
        finding.current.is_some(),
        Button::new(format!("{verb} this one")),
    );
    let one = one.on_disabled_hover_text("Step to a match first (G)");
    if one
        .on_hover_text("Only the match with the bold outline")
        .clicked()
    {
        outbox.send(FindCommand::ReplaceOne);
    }
    let all = ui.add_enabled(
        !finding.matches().is_empty(),
        Button::new(format!("{verb} all")),
    );
    if all.on_hover_text("Every match, as one undo step").clicked() {
        outbox.send(FindCommand::ReplaceAll);
    }
}

pub fn paint_matches(ui: &Ui, scene: &Scene<'_>) {
    let Some(finding) = scene.world.get_resource::<Finding>() else {
        return;
    };
    let visible = scene.session.camera.visible();
    let matches = finding.matches();
    let tallest = finding
        .part
        .bounds()
        .map_or(0, |bounds| 2 * bounds.longer_side());
    let first = matches.partition_point(|found| found.bounds().y < visible.y - tallest);
    let in_rows = matches.iter().enumerate().skip(first);
    let in_rows = in_rows.take_while(|(_, found)| found.bounds().y < visible.bottom());
    for (index, found) in in_rows
        .filter(|(_, found)| found.bounds().overlaps(visible))
        .take(MAX_OUTLINES)
    {
        let width = if finding.current == Some(index) {
            3.5
        } else {
            1.5
        };
        paint_outline(
            ui.painter(),
            scene,
            found.bounds(),
            Stroke::new(width, color(scene.palette.accent)),
        );
    }
}
