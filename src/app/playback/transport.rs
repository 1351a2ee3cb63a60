//! The transport bar, with its speed and timeline, and the choice of engine.

use bevy_egui::egui::{
    Align, Align2, Button, Layout, Popup, PopupCloseBehavior, Response, RichText, Ui, Vec2,
    WidgetType, vec2,
};

use super::commands::PlaybackCommand;
use super::stride::{StrideCommand, stride_button_ui};
use super::timeline::timeline_ui;
use crate::app::base::{Form, Outbox};
use crate::app::view::ViewCommand;
use crate::app::widgets::{
    Choice, NumberField, Scene, bar_ui, bind, capped_ui, choice_ui, described, floating_ui, icon,
    icon_ui, icons, primary, sized_ui, slider_ui, style,
};
use crate::engine::ENGINE_LABELS;
use crate::session::{Session, Speed};

/// The width of all but the timeline, with icons for a mouse and for fingers.
const CONTROLS_WIDTH: f32 = 500.0;
const LARGE_CONTROLS_WIDTH: f32 = 540.0;
/// The least room for the whole bar, except on a desktop.
const WHOLE_BAR_ROOM: f32 = 780.0;
/// The short bar's width at most, and the least at which it spells the speed out.
const SHORT_BAR_WIDTH: f32 = 560.0;
const SPEED_NAME_FROM: f32 = 500.0;
const SPEED_NAME_WIDTH: f32 = 112.0;

pub fn engine_ui(ui: &mut Ui, session: &Session, outbox: &mut Outbox<'_>) {
    let choices = ENGINE_LABELS.map(|label| Choice::new(label.kind, label.title, label.purpose));
    if let Some(engine) = choice_ui(ui, "Engine choice", session.engine_choice(), &choices) {
        outbox.send(PlaybackCommand::SetEngine(engine));
    }
}

pub fn transport_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let layout = style::layout(ui);
    let room = ui.max_rect().width();
    let is_short = layout.form != Form::Desktop && room < WHOLE_BAR_ROOM;
    let offset = vec2(0.0, -layout.status_height() - layout.margin());
    floating_ui(ui, "transport", Align2::CENTER_BOTTOM, offset, |ui| {
        bar_ui(ui, |ui| {
            ui.set_height(run_size(ui).y);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if is_short {
                    let width = SHORT_BAR_WIDTH.min(room - 2.0 * layout.margin());
                    short_bar_ui(ui, width, scene, outbox);
                } else {
                    whole_bar_ui(ui, room - 4.0 * layout.margin(), scene, outbox);
                }
            });
        });
    });
}

fn whole_bar_ui(ui: &mut Ui, room: f32, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let controls_width = if style::layout(ui).is_for_fingers() {
        LARGE_CONTROLS_WIDTH
    } else {
        CONTROLS_WIDTH
    };
    let speed = scene.session.speed;
    let strides_width = buttons_ui(ui, true, scene, outbox);
    ui.separator();
    ui.add_space(4.0);
    speed_slider_ui(ui, 130.0, speed, outbox);
    let name = speed_name_ui(ui, speed);
    speed_popup(&name).show(|ui| more_speeds_ui(ui, speed, outbox));
    ui.separator();
    let timeline_width = (room - controls_width - strides_width).clamp(80.0, 260.0);
    timeline_ui(ui, scene, timeline_width, outbox);
    let go_to = PlaybackCommand::AskGeneration;
    icon_ui(ui, icons::FLAG_CHECKERED, go_to, outbox);
}

/// The speed and the way to a generation are behind one button, and the timeline has what is left.
fn short_bar_ui(ui: &mut Ui, width: f32, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    /// The bar's frame, and the gaps around the timeline.
    const TRIM: f32 = 24.0;
    let speed = scene.session.speed;
    let icon_space = style::icon_size(ui).x + ui.spacing().item_spacing.x;
    let has_name = width >= SPEED_NAME_FROM;
    // An embedded board has no toolbar.
    let has_fit = scene.settings.is_embedded && width >= 10.0 * icon_space;
    let mut taken = if has_name {
        SPEED_NAME_WIDTH
    } else {
        icon_space
    };
    if has_fit {
        taken += icon_space;
    }

    buttons_ui(ui, false, scene, outbox);
    taken += ui.min_rect().width();
    timeline_ui(ui, scene, width - taken - TRIM, outbox);
    let button = if has_name {
        speed_name_ui(ui, speed)
    } else {
        let gauge = ui.add(icon(ui, icons::GAUGE));
        described(gauge, WidgetType::Button, "Speeds", &speed.to_string())
    };
    let height = style::popup_room(ui).y;
    speed_popup(&button).show(|ui| {
        capped_ui(ui, "speeds", height, |ui| speed_menu_ui(ui, speed, outbox));
    });
    if has_fit {
        icon_ui(ui, icons::CORNERS_OUT, ViewCommand::Fit, outbox);
    }
}

fn run_size(ui: &Ui) -> Vec2 {
    vec2(46.0, style::icon_size(ui).y.max(36.0))
}

/// Gives the width of the buttons that are not always there.
fn buttons_ui(ui: &mut Ui, has_strides: bool, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> f32 {
    let stride_ui = |ui: &mut Ui, command, outbox: &mut Outbox<'_>| {
        if has_strides {
            stride_button_ui(ui, command, scene, outbox)
        } else {
            0.0
        }
    };
    icon_ui(
        ui,
        icons::ARROW_COUNTER_CLOCKWISE,
        PlaybackCommand::Reset,
        outbox,
    );
    let back_width = stride_ui(ui, StrideCommand::Backwards, outbox);
    icon_ui(ui, icons::SKIP_BACK, PlaybackCommand::StepBack, outbox);
    let glyph = if scene.session.is_running() {
        icons::fill::PAUSE
    } else {
        icons::fill::PLAY
    };
    let run = primary(ui, RichText::new(glyph).font(style::filled_icons(18.0))).corner_radius(10);
    bind(
        ui.add_sized(run_size(ui), run),
        PlaybackCommand::ToggleRun,
        outbox,
    );
    icon_ui(ui, icons::SKIP_FORWARD, PlaybackCommand::Step, outbox);
    back_width + stride_ui(ui, StrideCommand::Forwards, outbox)
}

fn speed_slider_ui(ui: &mut Ui, width: f32, speed: Speed, outbox: &mut Outbox<'_>) {
    let mut rung = speed.rung();
    let slider = slider_ui(ui, width, &mut rung, 0..=Speed::LADDER.len() - 1);
    if described(slider, WidgetType::Slider, "Speed", "Speed (+ and −)").changed() {
        outbox.send(PlaybackCommand::SetSpeed(Speed::LADDER[rung]));
    }
}

fn speed_name_ui(ui: &mut Ui, speed: Speed) -> Response {
    let button = Button::selectable(false, speed.to_string());
    sized_ui(ui, vec2(SPEED_NAME_WIDTH, 30.0), button).on_hover_text("More speeds")
}

fn speed_popup(button: &Response) -> Popup<'static> {
    Popup::menu(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(10.0)
}

/// All that the short bar has no room for.
fn speed_menu_ui(ui: &mut Ui, speed: Speed, outbox: &mut Outbox<'_>) {
    const WIDTH: f32 = 220.0;
    ui.set_width(WIDTH);
    ui.spacing_mut().button_padding.x = 8.0;
    ui.label(RichText::new(format!("  {speed}")).font(style::bold(13.0)));
    speed_slider_ui(ui, WIDTH, speed, outbox);
    ui.spacing_mut().item_spacing.y = 0.0;
    more_speeds_ui(ui, speed, outbox);
    ui.separator();
    let go_to = ui.button("Go to generation…");
    if go_to.clicked() {
        ui.close();
    }
    bind(go_to, PlaybackCommand::AskGeneration, outbox);
}

fn more_speeds_ui(ui: &mut Ui, speed: Speed, outbox: &mut Outbox<'_>) {
    for (choice, tooltip) in [
        (Speed::default(), "The speed at launch"),
        (Speed::Rate(60), "One generation in every frame"),
        (Speed::Fastest, "As many generations as fit between frames"),
        (Speed::Accelerating, "Steps that keep doubling"),
    ] {
        let label = ui.selectable_label(speed == choice, choice.to_string());
        if label.on_hover_text(tooltip).clicked() {
            outbox.send(PlaybackCommand::SetSpeed(choice));
            ui.close();
        }
    }
    let mut exponent = match speed {
        Speed::Leap(exponent) => exponent.into(),
        _ => 10,
    };
    let field = NumberField {
        name: "The power of 2",
        tooltip: "Show only every 2^k-th generation; drag or type k",
        prefix: "Steps of 2^",
        most: Speed::MAX_LEAP.into(),
        width: 120.0,
    };
    let field = field.ui(ui, &mut exponent, outbox);
    if field.changed() || field.gained_focus() {
        outbox.send(PlaybackCommand::SetSpeed(Speed::Leap(exponent as u8)));
    }
}
