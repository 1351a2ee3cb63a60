//! The right panel: what the pattern is, how its population has gone, and what it is made of.

use bevy_egui::egui::{Align2, Id, Label, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icons;
use egui_plot::{Line, Plot, PlotPoints};

use super::widgets::{
    bind, button_ui, compact, heading_ui, label_of, list_row_ui, paint_thumbnail, panel_ui,
    row_action_ui,
};
use super::{Scene, style};
use crate::analysis::{Census, Kind};
use crate::app::camera::{Course, Tracking};
use crate::app::command::{Command, Look, Time};
use crate::app::notices::sentence;
use crate::board::{counted, grouped};
use crate::editor::Editor;
use crate::geometry::Point;

/// A file can hold far more remarks, and a board far more kinds, than are worth laying out.
const MAX_COMMENT_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 600;
const MAX_KINDS: usize = 200;

pub fn insight_panel_ui(ui: &Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    if !scene.settings.insight_panel {
        return;
    }
    panel_ui(
        ui,
        "insight panel",
        Align2::RIGHT_TOP,
        |_| Id::new("insight"),
        |ui| {
            about_ui(ui, scene.editor);
            heading_ui(ui, "Population");
            plot_ui(ui, &scene.insight.population);
            ui.horizontal(|ui| {
                button_ui(ui, Look::Identify, commands);
                let (command, mut is_on) = (
                    Time::TogglePauseWhenSettled.into(),
                    scene.settings.pause_when_settled,
                );
                bind(
                    ui.checkbox(&mut is_on, label_of(&command)),
                    command,
                    commands,
                );
            });
            heading_ui(ui, "Census");
            match &scene.insight.census {
                Some(Ok(sightings)) => census_ui(ui, &sightings.census, scene, commands),
                Some(Err(reason)) => drop(ui.weak(sentence(reason))),
                None => drop(ui.weak("Counting…")),
            }
        },
    );
}

fn about_ui(ui: &mut Ui, editor: &Editor) {
    let document = editor.document();
    let clipped = |text: &str| -> String { text.chars().take(MAX_LINE_CHARS).collect() };
    ui.add(
        Label::new(
            RichText::new(clipped(&editor.title()))
                .font(style::bold(15.0))
                .strong(),
        )
        .truncate(),
    );
    if let Some(author) = &document.author {
        ui.weak(clipped(author));
    }
    if !document.comments.is_empty() {
        let lines: Vec<String> = document
            .comments
            .iter()
            .take(MAX_COMMENT_LINES)
            .map(|line| clipped(line))
            .collect();
        ScrollArea::vertical()
            .id_salt("comments")
            .max_height(130.0)
            .min_scrolled_height(130.0)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.label(RichText::new(lines.join("\n")).size(12.0));
            });
    }
}

fn plot_ui(ui: &mut Ui, samples: &[[f64; 2]]) {
    let peak = samples.iter().map(|sample| sample[1]).fold(0.0, f64::max);
    let line = Line::new("Population", PlotPoints::new(samples.to_vec()))
        .color(ui.visuals().hyperlink_color)
        .width(1.5)
        .fill(0.0)
        .fill_alpha(0.12);
    let plot = Plot::new("population")
        .height(84.0)
        .show_axes(false)
        .show_grid(false)
        .include_y(0.0)
        .include_y(1.4 * peak.max(1.0));
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false);
    let rect = plot
        .set_margin_fraction([0.0, 0.0].into())
        .show(ui, |plot| plot.line(line))
        .response
        .rect;
    let (font, color) = (
        bevy_egui::egui::FontId::proportional(11.0),
        ui.visuals().weak_text_color(),
    );
    ui.painter().text(
        rect.shrink(5.0).right_top(),
        Align2::RIGHT_TOP,
        format!("peak {}", compact(format!("{peak:.0}"))),
        font,
        color,
    );
}

fn census_ui(ui: &mut Ui, census: &Census, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    let active = if census.active.cells > 0 {
        format!(
            ", and {} still active",
            counted(census.active.cells, "cell")
        )
    } else {
        String::new()
    };
    ui.label(RichText::new(counted(census.objects.len(), "object") + &active).size(12.0));
    ui.spacing_mut().item_spacing.y = 1.0;
    for (at, kind) in census.kinds.iter().enumerate().take(MAX_KINDS) {
        let is_highlighted = scene.insight.highlighted.as_ref() == Some(&kind.shape);
        let title = format!("{} × {}", grouped(kind.count), kind.label());
        let row = list_row_ui(
            ui,
            40.0,
            &title,
            &kind
                .motion()
                .speed()
                .unwrap_or_else(|| kind.motion().to_string()),
            is_highlighted,
            |ui, rect| {
                paint_thumbnail(ui, rect, &kind.shape, scene.board.rule(), scene.palette);
            },
        );
        let flies = kind.displacement != Point::default();
        if flies
            && row_action_ui(
                ui,
                &row,
                icons::CROSSHAIR,
                &format!("Follow {}", kind.label()),
                "Follow one with the camera; click again for the next",
                true,
            )
        {
            commands.extend(follow(at, scene));
        } else if row.clicked() {
            commands.push(Look::Highlight((!is_highlighted).then(|| kind.shape.clone())).into());
        }
        row.on_hover_ui(|ui| kind_tooltip_ui(ui, kind));
    }
    if census.kinds.len() > MAX_KINDS {
        ui.weak(format!(
            "and {}",
            counted(census.kinds.len() - MAX_KINDS, "rarer kind")
        ));
    }
}

fn kind_tooltip_ui(ui: &mut Ui, kind: &Kind) {
    ui.label("Click to outline them all");
    if let Some(apgcode) = &kind.apgcode {
        ui.weak(apgcode);
    }
}

/// Follows the spaceship of this kind that is nearest the middle, or else the one after the present one.
fn follow(kind: usize, scene: &Scene<'_>) -> Option<Command> {
    let sightings = scene.insight.sightings()?;
    let courses: Vec<Course> = sightings
        .of_kind(kind)
        .map(|ship| sightings.course(ship))
        .collect();
    let distance = |at: &usize| {
        let away = courses[*at]
            .at(scene.board.generation())
            .map(|(place, _)| place - scene.viewport.view.center);
        away.map_or(i128::MAX, |Point { x, y }| x.abs() + y.abs())
    };
    let nearest = (0..courses.len()).min_by_key(distance)?;
    let is_following = matches!(scene.viewport.tracking, Tracking::Following(course) if course.motion == courses[nearest].motion);
    Some(Look::Follow(courses[(nearest + usize::from(is_following)) % courses.len()]).into())
}
