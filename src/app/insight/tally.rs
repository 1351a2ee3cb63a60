//! The census in the right panel: a row for each kind of object.

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use super::caption::Caption;
use super::census::LiveCensus;
use super::commands::InsightCommand;
use super::sightings::Sightings;
use crate::analysis::{self, Census, PartCount};
use crate::app::base::Outbox;
use crate::app::find::FindCommand;
use crate::app::view::ViewCommand;
use crate::app::widgets::{ListRow, Scene, icons, paint_thumbnail, row_action_ui, toggle_ui};
use crate::board::{Board, counted, grouped};
use crate::camera::{Course, Tracking};
use crate::geometry::Point;
use crate::session::Session;

/// A board can hold far more kinds than are worth laying out.
const MAX_KINDS: usize = 200;

pub fn census_ui(ui: &mut Ui, sightings: &Sightings, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let census = &sightings.census;
    let live = scene.world.resource::<LiveCensus>();
    let is_rarest_first = live.is_rarest_first;
    let mut summary = total(census, scene.session);
    if let Some(generation) = live.lags_at(scene.board.generation()) {
        summary = format!("At generation {}: {summary}", grouped(generation));
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if census.kinds.len() > 1 {
                ui.spacing_mut().button_padding.x = 6.0;
                let command = InsightCommand::ToggleRarestFirst;
                toggle_ui(ui, icons::SORT_ASCENDING, command, scene, outbox);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = RichText::new(summary).size(12.0);
                ui.add(Label::new(text).wrap());
            });
        });
    });

    ui.spacing_mut().item_spacing.y = 1.0;
    for part in &sightings.parts {
        part_ui(ui, part, scene, outbox);
    }
    let mut order: Vec<usize> = (0..census.kinds.len()).collect();
    if is_rarest_first {
        order.sort_by_key(|&kind| census.kinds[kind].count);
    }
    for &kind in order.iter().take(MAX_KINDS) {
        kind_ui(ui, sightings, kind, scene, outbox);
    }
    if order.len() > MAX_KINDS {
        let rest = counted(order.len() - MAX_KINDS, "more kind");
        ui.weak(format!("and {rest}"));
    }
}

fn part_ui(ui: &mut Ui, part: &PartCount, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let row = ListRow {
        height: 40.0,
        title: &format!("{} × {}", grouped(part.matches.len()), part.name),
        detail: "circuit part",
        is_selected: false,
    };
    let row = row.wrapping_ui(ui, false, |ui, rect| {
        paint_thumbnail(
            ui,
            rect,
            part.board.pattern(),
            scene.board.rule(),
            scene.palette,
        )
    });
    if row
        .on_hover_text("Click to find those that are at rest")
        .clicked()
    {
        outbox.send(FindCommand::Like(part.board.clone()));
    }
}

fn total(census: &Census, session: &Session) -> String {
    let objects = counted(census.objects.len(), "object");
    if let Some(generation) = session.growing_from() {
        format!(
            "{objects}; growing regularly from generation {}",
            grouped(generation)
        )
    } else if census.is_growing() {
        format!("{objects}, growing regularly")
    } else if census.active.cells > 0 {
        let cells = counted(census.active.cells, "active cell");
        format!("{objects}; {cells}")
    } else {
        objects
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
    let flies = kind.displacement != Point::default();
    let caption = Caption::of(kind);
    let row = ListRow {
        height: 40.0,
        title: &caption.title(),
        detail: &caption.detail(),
        is_selected: is_highlighted,
    };
    let row = row.wrapping_ui(ui, flies, |ui, rect| {
        paint_thumbnail(ui, rect, &kind.shape, scene.board.rule(), scene.palette)
    });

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
    if is_highlighted
        && ui
            .button("Find and replace…")
            .on_hover_text("Find them also inside other objects")
            .clicked()
        && let Ok(part) = Board::new(kind.shape.clone(), scene.board.rule().on_plane(), 0)
    {
        outbox.send(FindCommand::Like(part));
    }
    row.on_hover_ui(|ui| {
        ui.label("Click to outline them all");
        if !kind.emits.is_empty() {
            ui.weak(format!(
                "Each period leaves {}",
                analysis::tally(&kind.emits)
            ));
        }
        if let Some(discoverer) = kind.discoverer {
            ui.weak(format!("Found by {discoverer}"));
        }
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
