//! What appears above the transport bar: notices, progress, and the hint for newcomers.

use bevy_egui::egui::{
    Align, Align2, Button, Color32, Label, Layout, ProgressBar, RichText, Ui, WidgetType, vec2,
};
use egui_phosphor::regular as icons;

use super::widgets::{compact, described, floating_ui};
use super::{Scene, style};
use crate::app::camera::BOTTOM_SPACE;
use crate::app::command::{Command, Look};
use crate::app::jobs::Task;
use crate::app::notices::Severity;

const MAX_WIDTH: f32 = 560.0;

/// Work that ends sooner than this is not worth a flash of progress.
const PATIENCE_SECONDS: f64 = 0.3;

const HINT: &str = "Drag to draw, scroll to zoom, Enter to run or pause. Press ? for help.";

pub fn messages_ui(ui: &Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    // Each is a card of its own, stacked upwards, so that the board between them stays free.
    let mut height = BOTTOM_SPACE as f32 - 4.0;
    let mut card = |id: &str, dismiss: Option<Command>, content: &dyn Fn(&mut Ui)| {
        let offset = vec2(0.0, -height);
        floating_ui(ui, id, Align2::CENTER_BOTTOM, offset, |ui| {
            ui.ctx().move_to_top(ui.layer_id());
            ui.set_max_width(MAX_WIDTH);
            let frame = style::card(ui, 8).show(ui, |ui| {
                ui.spacing_mut().interact_size.y = 18.0;
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    content(ui);
                    if let Some(dismiss) = dismiss {
                        let name = if dismiss == Command::Cancel {
                            "Stop"
                        } else {
                            "Dismiss"
                        };
                        let button = described(
                            ui.add(Button::new(icons::X).frame(false)),
                            WidgetType::Button,
                            name,
                            name,
                        );
                        commands.extend(button.clicked().then_some(dismiss));
                    }
                });
            });
            height += frame.response.rect.height() + 6.0;
        });
    };
    let task = scene.jobs.tasks().next();
    if has_lasted(ui, task.is_some() || scene.simulation.progress().is_some()) {
        match (scene.playback.goal.zip(scene.simulation.progress()), task) {
            (Some((goal, (reached, share))), _) => card("progress", Some(Command::Cancel), &|ui| {
                ui.add(
                    ProgressBar::new(share)
                        .desired_width(140.0)
                        .desired_height(16.0)
                        .corner_radius(5),
                );
                ui.label(format!(
                    "Generation {} of {}",
                    compact(reached),
                    compact(goal)
                ));
            }),
            (_, Some(task)) => {
                let cancel = Task::CANCELLABLE.contains(&task).then_some(Command::Cancel);
                card("task", cancel, &|ui| drop(ui.label(task.label())));
            }
            _ => {}
        }
    }
    for notice in scene.notices.iter().rev() {
        let (glyph, color) = match notice.severity {
            Severity::News => (icons::INFO, ui.visuals().hyperlink_color),
            Severity::Answer => (icons::MAGNIFYING_GLASS, ui.visuals().hyperlink_color),
            Severity::Warning => (icons::WARNING, ui.visuals().warn_fg_color),
            Severity::Error => (icons::WARNING_OCTAGON, ui.visuals().error_fg_color),
        };
        card(
            &notice.text,
            Some(Command::Dismiss(notice.text.clone())),
            &|ui| message_ui(ui, glyph, color, &notice.text),
        );
    }
    if scene.settings.hint && scene.notices.is_empty() {
        card("hint", Some(Look::DismissHint.into()), &|ui| {
            message_ui(ui, icons::LIGHTBULB, ui.visuals().warn_fg_color, HINT)
        });
    }
}

fn message_ui(ui: &mut Ui, glyph: &str, color: Color32, text: &str) {
    ui.label(RichText::new(glyph).size(16.0).color(color));
    let text: String = text.chars().take(500).collect();
    let wrapped = ui.painter().layout(
        text,
        bevy_egui::egui::FontId::proportional(13.0),
        ui.visuals().text_color(),
        MAX_WIDTH - 70.0,
    );
    ui.add(Label::new(wrapped));
}

fn has_lasted(ui: &Ui, is_busy: bool) -> bool {
    let now = ui.input(|input| input.time);
    ui.data_mut(|data| {
        let since = data.get_temp_mut_or("busy since".into(), now);
        *since = if is_busy { *since } else { now };
        now - *since > PATIENCE_SECONDS
    })
}
