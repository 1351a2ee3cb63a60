//! The right panel: what the pattern is, how its population has gone, and what it is made of.

use bevy_egui::egui::{Align2, Label, RichText, Ui};
use egui_phosphor::regular as icons;

use super::census::LiveCensus;
use super::commands::InsightCommand;
use super::plot::plot_ui;
use super::sightings::Sightings;
use crate::app::base::{Outbox, sentence};
use crate::app::reading::comments_ui;
use crate::app::view::ViewCommand;
use crate::app::widgets::{
    ListRow, Scene, bind, button_ui, heading_ui, paint_thumbnail, panel_ui, row_action_ui,
    scrolling_ui, style,
};
use crate::board::{counted, grouped};
use crate::geometry::Point;
use crate::session::{Course, Session, Tracking};

/// A file can hold a far longer name, and a board far more kinds, than are worth laying out.
const MAX_LINE_CHARS: usize = 600;
const MAX_KINDS: usize = 200;

pub fn insight_panel_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    panel_ui(ui, "insight panel", Align2::RIGHT_TOP, |ui| {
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
    ui.add(Label::new(title).truncate());
    if let Some(author) = &document.author {
        ui.weak(clipped(author));
    }
}

fn clipped(text: &str) -> String {
    text.chars().take(MAX_LINE_CHARS).collect()
}

fn census_ui(ui: &mut Ui, sightings: &Sightings, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let census = &sightings.census;
    let mut total = counted(census.objects.len(), "object");
    if census.active.cells > 0 {
        total += &format!(
            ", and {} still active",
            counted(census.active.cells, "cell")
        );
    }
    ui.label(RichText::new(total).size(12.0));

    ui.spacing_mut().item_spacing.y = 1.0;
    for kind in 0..census.kinds.len().min(MAX_KINDS) {
        kind_ui(ui, sightings, kind, scene, outbox);
    }
    if census.kinds.len() > MAX_KINDS {
        ui.weak(format!(
            "and {}",
            counted(census.kinds.len() - MAX_KINDS, "rarer kind")
        ));
    }
}

fn kind_ui(
    ui: &mut Ui,
    sightings: &Sightings,
    index: usize,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) {
    let kind = &sightings.census.kinds[index];
    let is_highlighted =
        scene.world.resource::<LiveCensus>().highlighted.as_ref() == Some(&kind.shape);
    let row = ListRow {
        height: 40.0,
        title: &format!("{} × {}", grouped(kind.count), kind.label()),
        detail: &kind
            .motion()
            .speed()
            .unwrap_or_else(|| kind.motion().to_string()),
        is_selected: is_highlighted,
    };
    let row = row.ui(ui, |ui, rect| {
        paint_thumbnail(ui, rect, &kind.shape, scene.board.rule(), scene.palette)
    });

    let flies = kind.displacement != Point::default();
    let name = format!("Follow {}", kind.label());
    let tooltip = "Follow one with the camera; click again for the next";
    if flies && row_action_ui(ui, &row, icons::CROSSHAIR, &name, tooltip) {
        if let Some(course) = course_to_follow(sightings, index, scene.session) {
            outbox.send(ViewCommand::Follow(course));
        }
    } else if row.clicked() {
        let shape = if is_highlighted {
            None
        } else {
            Some(kind.shape.clone())
        };
        outbox.send(InsightCommand::Highlight(shape));
    }
    row.on_hover_ui(|ui| {
        ui.label("Click to outline them all");
        if let Some(apgcode) = &kind.apgcode {
            ui.weak(apgcode);
        }
    });
}

/// That of the spaceship of this kind that is nearest the middle, or if that is being followed
/// already, of the next.
fn course_to_follow(sightings: &Sightings, kind: usize, session: &Session) -> Option<Course> {
    let courses: Vec<Course> = sightings
        .of_kind(kind)
        .map(|ship| sightings.course(ship))
        .collect();
    let distance = |course: Course| match course.at(session.board().generation()) {
        Some((place, _)) => {
            let Point { x, y } = place - session.camera.view.center;
            x.abs() + y.abs()
        }
        None => i128::MAX,
    };
    let nearest = (0..courses.len()).min_by_key(|&at| distance(courses[at]))?;
    match session.camera.tracking {
        Tracking::Following(present) if present.motion == courses[nearest].motion => {
            Some(courses[(nearest + 1) % courses.len()])
        }
        _ => Some(courses[nearest]),
    }
}
