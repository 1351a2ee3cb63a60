//! What appears above the transport bar: progress, notices, and the hint for newcomers.

use bevy::prelude::World;
use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Label, Layout, ProgressBar, RichText, Ui, WidgetType, vec2,
};

use crate::app::appearance::AppearanceCommand;
use crate::app::base::{Background, Cancel, Notices, Outbox, Severity, UserCommand};
use crate::app::files::Quitting;
use crate::app::tour::TourCommand;
use crate::app::widgets::{
    Scene, bind, compact, cross_ui, described, explain, floating_ui, icons, style,
};
use crate::jobs::Activity;

const MAX_WIDTH: f32 = 560.0;
/// The height of a card with a few lines, and the width of the hint's link.
const TALL_CARD: f32 = 90.0;
const LINK_WIDTH: f32 = 90.0;

/// Work that ends sooner than this is not worth a flash of progress.
const PATIENCE_SECONDS: f64 = 0.3;

const HINT: &str = "Drag to draw, scroll to zoom, Enter to run or pause. Press ? for help.";
const TOUCH_HINT: &str = "Draw with one finger. Zoom and pan with two.";

/// Takes away the notice with this text.
struct Dismiss(String);

impl UserCommand for Dismiss {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<Notices>().dismiss(&self.0);
        Ok(())
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

/// Each message is a card of its own, stacked upwards, so that the board between them stays free.
struct Stack {
    height: f32,
    /// That of each card, at most.
    width: f32,
    /// Once the stack is this high, it takes no more cards.
    full_at: f32,
    is_empty: bool,
}

impl Stack {
    fn card_ui(&mut self, ui: &Ui, id: &str, content: impl FnOnce(&mut Ui)) {
        if !self.is_empty && self.height > self.full_at {
            return;
        }
        self.is_empty = false;
        let padding = if style::layout(ui).is_for_fingers() {
            11
        } else {
            8
        };
        floating_ui(
            ui,
            id,
            Align2::CENTER_BOTTOM,
            vec2(0.0, -self.height),
            |ui| {
                ui.ctx().move_to_top(ui.layer_id());
                ui.set_max_width(self.width);
                let card = style::card(ui, padding).show(ui, |ui| {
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
    let layout = style::layout(ui);
    let room = ui.max_rect().size();
    let width = MAX_WIDTH.min(room.x - 2.0 * layout.margin());
    let mut stack = Stack {
        height: layout.bottom_space() - 4.0 + taken,
        width,
        full_at: room.y - layout.top_space() - TALL_CARD,
        is_empty: true,
    };
    progress_ui(ui, &mut stack, scene, outbox);

    let notices = scene.world.resource::<Notices>();
    for notice in notices.shown() {
        let visuals = ui.visuals();
        let (glyph, color) = match notice.severity {
            Severity::News => (icons::INFO, visuals.hyperlink_color),
            Severity::Warning => (icons::WARNING, visuals.warn_fg_color),
            Severity::Error => (icons::WARNING_OCTAGON, visuals.error_fg_color),
        };
        stack.card_ui(ui, &notice.text, |ui| {
            let offer = notice.offer.as_deref();
            let link_width = offer.map_or(0.0, |_| LINK_WIDTH);
            message_ui(ui, glyph, color, &notice.text, width - link_width);
            if let Some(entry) = offer {
                let link = ui.link(entry.label);
                if link.clicked() {
                    outbox.commands.push(entry.command.clone());
                }
                explain(link, entry);
            }
            close_ui(ui, "Dismiss", Dismiss(notice.text.clone()), outbox);
        });
    }
    let is_bare = scene.settings.is_full_screen || scene.settings.is_embedded;
    let is_in_hand = scene.session.selection().is_some() || scene.session.floating().is_some();
    let is_crowded = layout.sheet.is_some() || (layout.has_sheets() && is_in_hand);
    if scene.settings.hint && !is_bare && !is_crowded && notices.is_empty() {
        let hint = if layout.is_touch { TOUCH_HINT } else { HINT };
        let width = if layout.is_for_fingers() || width < MAX_WIDTH {
            width - LINK_WIDTH
        } else {
            width
        };
        stack.card_ui(ui, "hint", |ui| {
            message_ui(
                ui,
                icons::LIGHTBULB,
                ui.visuals().warn_fg_color,
                hint,
                width,
            );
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
        let reached = compact(jump.reached);
        let (bar_width, text) = if stack.width < MAX_WIDTH {
            (60.0, format!("Generation {reached}"))
        } else {
            (
                140.0,
                format!("Generation {reached} of {}", compact(jump.goal)),
            )
        };
        stack.card_ui(ui, "progress", |ui| {
            ui.add(
                ProgressBar::new(jump.share)
                    .desired_width(bar_width)
                    .desired_height(16.0)
                    .corner_radius(5),
            );
            ui.label(text);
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

fn message_ui(ui: &mut Ui, glyph: &str, color: Color32, text: &str, card_width: f32) {
    let trim = if style::layout(ui).is_for_fingers() {
        76.0
    } else {
        70.0
    };
    ui.label(RichText::new(glyph).size(16.0).color(color));
    let text: String = text.chars().take(500).collect();
    let wrapped = ui.painter().layout(
        text,
        FontId::proportional(13.0),
        ui.visuals().text_color(),
        card_width - trim,
    );
    ui.add(Label::new(wrapped));
}

fn close_ui(ui: &mut Ui, name: &str, command: impl UserCommand, outbox: &mut Outbox<'_>) {
    let button = cross_ui(ui);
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
