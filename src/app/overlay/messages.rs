//! What appears above the transport bar: progress, notices, and the hint for newcomers.

use bevy::prelude::World;
use bevy_egui::egui::{
    Align, Align2, Button, Color32, FontId, Label, Layout, ProgressBar, RichText, Ui, WidgetType,
    vec2,
};
use egui_phosphor::regular as icons;

use crate::app::appearance::AppearanceCommand;
use crate::app::base::{BOTTOM_SPACE, Background, Cancel, Notices, Outbox, Severity, UserCommand};
use crate::app::files::Quitting;
use crate::app::tour::TourCommand;
use crate::app::widgets::{Scene, bind, compact, described, floating_ui, style};
use crate::session::Activity;

const MAX_WIDTH: f32 = 560.0;

/// Work that ends sooner than this is not worth a flash of progress.
const PATIENCE_SECONDS: f64 = 0.3;

const HINT: &str = "Drag to draw, scroll to zoom, Enter to run or pause. Press ? for help.";

/// Takes away the notice with this text.
struct Dismiss(String);

impl UserCommand for Dismiss {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<Notices>().dismiss(&self.0);
        Ok(())
    }
}

/// Each message is a card of its own, stacked upwards, so that the board between them stays free.
struct Stack {
    height: f32,
}

impl Stack {
    fn card_ui(&mut self, ui: &Ui, id: &str, content: impl FnOnce(&mut Ui)) {
        floating_ui(
            ui,
            id,
            Align2::CENTER_BOTTOM,
            vec2(0.0, -self.height),
            |ui| {
                ui.ctx().move_to_top(ui.layer_id());
                ui.set_max_width(MAX_WIDTH);
                let card = style::card(ui, 8).show(ui, |ui| {
                    ui.spacing_mut().interact_size.y = 18.0;
                    ui.with_layout(Layout::left_to_right(Align::Min), content);
                });
                self.height += card.response.rect.height() + 6.0;
            },
        );
    }
}

/// They leave `taken` points free above the transport bar.
pub fn messages_ui(ui: &Ui, taken: f32, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let mut stack = Stack {
        height: BOTTOM_SPACE as f32 - 4.0 + taken,
    };
    progress_ui(ui, &mut stack, scene, outbox);

    let notices = scene.world.resource::<Notices>();
    for notice in notices.iter().rev() {
        let visuals = ui.visuals();
        let (glyph, color) = match notice.severity {
            Severity::News => (icons::INFO, visuals.hyperlink_color),
            Severity::Warning => (icons::WARNING, visuals.warn_fg_color),
            Severity::Error => (icons::WARNING_OCTAGON, visuals.error_fg_color),
        };
        stack.card_ui(ui, &notice.text, |ui| {
            message_ui(ui, glyph, color, &notice.text);
            close_ui(ui, "Dismiss", Dismiss(notice.text.clone()), outbox);
        });
    }
    let is_bare = scene.settings.is_full_screen || scene.settings.is_embedded;
    if scene.settings.hint && !is_bare && notices.is_empty() {
        stack.card_ui(ui, "hint", |ui| {
            message_ui(ui, icons::LIGHTBULB, ui.visuals().warn_fg_color, HINT);
            bind(ui.link("Take the tour"), TourCommand::Show(0), outbox);
            close_ui(ui, "Dismiss", AppearanceCommand::DismissHint, outbox);
        });
    }
}

fn progress_ui(ui: &Ui, stack: &mut Stack, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let jump = scene.session.progress();
    let is_quitting = scene.world.contains_resource::<Quitting>();
    let awaited = scene
        .world
        .resource::<Background>()
        .awaited(scene.session.id())
        .next();
    let activity = if is_quitting {
        Some(Activity::Saving)
    } else {
        awaited
    };
    if !has_lasted(ui, jump.is_some() || activity.is_some()) {
        return;
    }
    if let Some(jump) = jump {
        stack.card_ui(ui, "progress", |ui| {
            ui.add(
                ProgressBar::new(jump.share)
                    .desired_width(140.0)
                    .desired_height(16.0)
                    .corner_radius(5),
            );
            ui.label(format!(
                "Generation {} of {}",
                compact(jump.reached),
                compact(jump.goal)
            ));
            close_ui(ui, "Stop", Cancel, outbox);
        });
    } else if let Some(activity) = activity {
        stack.card_ui(ui, "activity", |ui| {
            ui.label(activity.label().unwrap_or_default());
            if Activity::CANCELLABLE.contains(&activity) {
                close_ui(ui, "Stop", Cancel, outbox);
            }
        });
    }
}

fn message_ui(ui: &mut Ui, glyph: &str, color: Color32, text: &str) {
    ui.label(RichText::new(glyph).size(16.0).color(color));
    let text: String = text.chars().take(500).collect();
    let wrapped = ui.painter().layout(
        text,
        FontId::proportional(13.0),
        ui.visuals().text_color(),
        MAX_WIDTH - 70.0,
    );
    ui.add(Label::new(wrapped));
}

fn close_ui(ui: &mut Ui, name: &str, command: impl UserCommand, outbox: &mut Outbox<'_>) {
    let button = ui.add(Button::new(icons::X).frame(false));
    if described(button, WidgetType::Button, name, name).clicked() {
        outbox.send(command);
    }
}

/// Whether it has been busy for long enough to say so.
fn has_lasted(ui: &Ui, is_busy: bool) -> bool {
    let now = ui.input(|input| input.time);
    ui.data_mut(|data| {
        let since = data.get_temp_mut_or("busy since".into(), None);
        *since = if is_busy { since.or(Some(now)) } else { None };
        since.is_some_and(|since| now - since > PATIENCE_SECONDS)
    })
}
