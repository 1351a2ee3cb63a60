//! The timeline's slider, with a mark for each edit and for the settling.

use bevy_egui::egui::{
    Color32, CursorIcon, Popup, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui, WidgetType, pos2,
    vec2,
};

use super::commands::PlaybackCommand;
use super::edits::TimelineCommand;
use super::go_to::GoTo;
use crate::app::base::{Outbox, sentence};
use crate::app::widgets::style::{self, color};
use crate::app::widgets::{Scene, button_ui, compact, described, icon, icons, slider_ui};
use crate::session::{Mark, MarkKind, Session};

const MARK_RADIUS: f32 = 4.0;

/// On a phone, a shorter timeline leaves the commands for its edits to the Time menu.
const MIN_WIDTH_WITH_BUTTON: f32 = 180.0;

/// The handle's middle stops short of each end of the slider by this share of its height.
const HANDLE_INSET: f32 = 0.4;

/// A tooltip names this many marks that are too close to tell apart.
const MAX_NAMED: usize = 8;

pub fn timeline_ui(ui: &mut Ui, scene: &Scene<'_>, mut width: f32, outbox: &mut Outbox<'_>) {
    let session = scene.session;
    let marks = session.marks();
    let has_edits = marks.iter().any(Mark::is_edit) && !scene.settings.is_embedded;
    let is_crowded = style::layout(ui).has_sheets() && width < MIN_WIDTH_WITH_BUTTON;
    let has_button = has_edits && !is_crowded;
    if has_button {
        // The button takes its room from the slider, so that nothing else moves.
        width -= style::icon_size(ui).x + ui.spacing().item_spacing.x;
    }
    ui.add_space(4.0);
    let slider = scrubber_ui(ui, session, width, outbox);
    marks_ui(ui, slider, &marks, scene, outbox);
    ui.add_space(4.0);
    if has_button {
        edits_menu_ui(ui, session, outbox);
    }
}

/// Gives the slider's place.
fn scrubber_ui(ui: &mut Ui, session: &Session, width: f32, outbox: &mut Outbox<'_>) -> Rect {
    let (start, end) = session.span().into_inner();
    let length = (end - start) as f64;
    let mut place = (session.heading().clamp(start, end) - start) as f64;

    let places = 0.0..=length.max(1.0);
    let slider = ui
        .add_enabled_ui(end > start, |ui| slider_ui(ui, width, &mut place, places))
        .inner;
    let tooltip = format!(
        "Timeline: drag to any generation from {} to {}",
        compact(start),
        compact(end)
    );
    let slider = described(slider, WidgetType::Slider, "Timeline", &tooltip);
    if slider.changed() {
        // An `f64` cannot hold every generation, so the far end is a case of its own.
        let generation = if place >= length {
            end
        } else {
            start.saturating_add(place as u128).min(end)
        };
        outbox.send(PlaybackCommand::ScrubTo(generation));
    }
    slider.rect
}

/// The marks stand above the slider. Those that would overlap are one button, for the first of them.
fn marks_ui(ui: &Ui, slider: Rect, marks: &[Mark], scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let (start, end) = scene.session.span().into_inner();
    let rail: Rangef = slider.x_range().shrink(slider.height() * HANDLE_INSET);
    // A slider for fingers is taller than its handle.
    let gap = if style::layout(ui).is_for_fingers() {
        -2.0
    } else {
        1.0
    };
    let center_of = |mark: &Mark| {
        let share = (mark.generation - start) as f64 / (end - start) as f64;
        let x = rail.min + rail.span() * share as f32;
        pos2(x, slider.top() - MARK_RADIUS - gap)
    };

    let mut rest = marks;
    while let Some(first) = rest.first() {
        let center = center_of(first);
        let overlapping = rest.partition_point(|mark| center_of(mark).x < center.x + MARK_RADIUS);
        let (group, later) = rest.split_at(overlapping);
        rest = later;

        let area = Rect::from_center_size(center, vec2(3.0, 3.0) * MARK_RADIUS);
        let id = ui.id().with(("mark", first.generation));
        let button = ui.interact(area, id, Sense::CLICK);
        let radius = MARK_RADIUS + f32::from(button.hovered());
        // An edit matters more than a settling beside it.
        let shown = group.iter().find(|mark| mark.is_edit()).unwrap_or(first);
        ui.painter().add(shape_of(
            &shown.kind,
            center,
            radius,
            ink_of(shown, ui, scene),
        ));

        let button = button.on_hover_cursor(CursorIcon::PointingHand);
        if described(
            button,
            WidgetType::Button,
            &sentence(shown),
            &tooltip_of(group),
        )
        .clicked()
        {
            outbox.send(GoTo(shown.generation));
        }
    }
}

fn ink_of(mark: &Mark, ui: &Ui, scene: &Scene<'_>) -> Color32 {
    if mark.is_edit() {
        color(scene.palette.accent)
    } else {
        ui.visuals().hyperlink_color
    }
}

/// A triangle for an edit, a diamond for a change of rule, and a ring for the settling.
fn shape_of(kind: &MarkKind, center: Pos2, radius: f32, ink: Color32) -> Shape {
    let polygon = |corners: &[(f32, f32)]| {
        let corners = corners.iter().map(|&(x, y)| center + vec2(x, y) * radius);
        Shape::convex_polygon(corners.collect(), ink, Stroke::NONE)
    };
    match kind {
        MarkKind::Edit => polygon(&[(-1.1, -0.9), (1.1, -0.9), (0.0, 1.1)]),
        MarkKind::RuleChange(_) => polygon(&[(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)]),
        MarkKind::Settling => Shape::circle_stroke(center, radius - 0.75, Stroke::new(1.5, ink)),
    }
}

fn tooltip_of(group: &[Mark]) -> String {
    let mut lines: Vec<String> = group.iter().take(MAX_NAMED).map(sentence).collect();
    if group.len() > MAX_NAMED {
        lines.push(format!("and {} more", group.len() - MAX_NAMED));
    }
    lines.push("Click to go there".to_owned());
    lines.join("\n")
}

fn edits_menu_ui(ui: &mut Ui, session: &Session, outbox: &mut Outbox<'_>) {
    let button = ui.add(icon(ui, icons::PENCIL_SIMPLE_LINE));
    let tooltip = "This timeline has edits, which a run replays";
    let button = described(button, WidgetType::Button, "Edits", tooltip);
    Popup::menu(&button).gap(10.0).show(|ui| {
        button_ui(ui, TimelineCommand::MakeGenerationZero, outbox);
        ui.add_enabled_ui(session.has_later_edits(), |ui| {
            button_ui(ui, TimelineCommand::ForgetLaterEdits, outbox);
        });
    });
}
