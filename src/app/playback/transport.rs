//! The transport bar, with its speed and timeline, and the choice of engine.

use bevy_egui::egui::{
    Align, Align2, Button, DragValue, Layout, Popup, PopupCloseBehavior, RichText, Slider, Ui,
    WidgetType, vec2,
};
use egui_phosphor::{fill, regular as icons};

use super::commands::PlaybackCommand;
use super::stride::{StrideCommand, stride_button_ui};
use super::timeline::timeline_ui;
use crate::app::base::Outbox;
use crate::app::widgets::style::{self, MARGIN, STATUS_HEIGHT};
use crate::app::widgets::{
    Choice, Scene, bar_ui, bind, choice_ui, described, floating_ui, icon_ui, primary, slider_ui,
};
use crate::engine::EngineKind;
use crate::session::{Session, Speed};

/// The width of all but the timeline.
const CONTROLS_WIDTH: f32 = 500.0;

const ENGINES: [Choice<EngineKind>; 5] = [
    Choice::new(
        EngineKind::Auto,
        "Auto",
        "whichever suits the board and speed",
    ),
    Choice::new(EngineKind::Cells, "Cells", "one Bevy entity for each cell"),
    Choice::new(EngineKind::Tiles, "Tiles", "for large, chaotic boards"),
    Choice::new(
        EngineKind::HashLife,
        "HashLife",
        "for regular patterns and deep time",
    ),
    Choice::new(EngineKind::Range, "Range", "for long-range rules"),
];

pub fn engine_ui(ui: &mut Ui, session: &Session, outbox: &mut Outbox<'_>) {
    if let Some(engine) = choice_ui(ui, "Engine choice", session.engine_choice(), &ENGINES) {
        outbox.send(PlaybackCommand::SetEngine(engine));
    }
}

pub fn transport_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let spare_width = ui.max_rect().width() - CONTROLS_WIDTH - 4.0 * MARGIN;
    let offset = vec2(0.0, -STATUS_HEIGHT - MARGIN);
    floating_ui(ui, "transport", Align2::CENTER_BOTTOM, offset, |ui| {
        bar_ui(ui, |ui| {
            ui.set_height(36.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let strides_width = buttons_ui(ui, scene, outbox);
                ui.separator();
                speed_ui(ui, scene.session.speed, outbox);
                ui.separator();
                let timeline_width = (spare_width - strides_width).clamp(80.0, 260.0);
                timeline_ui(ui, scene, timeline_width, outbox);
                icon_ui(
                    ui,
                    icons::FLAG_CHECKERED,
                    PlaybackCommand::AskGeneration,
                    outbox,
                );
            });
        });
    });
}

/// Gives the width of the buttons that are not always there.
fn buttons_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> f32 {
    icon_ui(
        ui,
        icons::ARROW_COUNTER_CLOCKWISE,
        PlaybackCommand::Reset,
        outbox,
    );
    let back_width = stride_button_ui(ui, StrideCommand::Backwards, scene, outbox);
    icon_ui(ui, icons::SKIP_BACK, PlaybackCommand::StepBack, outbox);
    let glyph = if scene.session.is_running() {
        fill::PAUSE
    } else {
        fill::PLAY
    };
    let run = primary(ui, RichText::new(glyph).font(style::filled_icons(18.0))).corner_radius(10);
    bind(
        ui.add_sized(vec2(46.0, 36.0), run),
        PlaybackCommand::ToggleRun,
        outbox,
    );
    icon_ui(ui, icons::SKIP_FORWARD, PlaybackCommand::Step, outbox);
    back_width + stride_button_ui(ui, StrideCommand::Forwards, scene, outbox)
}

fn speed_ui(ui: &mut Ui, speed: Speed, outbox: &mut Outbox<'_>) {
    let mut rung = speed.rung();
    ui.add_space(4.0);
    let slider = slider_ui(
        ui,
        130.0,
        Slider::new(&mut rung, 0..=Speed::LADDER.len() - 1),
    );
    if described(slider, WidgetType::Slider, "Speed", "Speed (+ and −)").changed() {
        outbox.send(PlaybackCommand::SetSpeed(Speed::LADDER[rung]));
    }
    let button = ui.add_sized(
        vec2(112.0, 30.0),
        Button::selectable(false, speed.to_string()),
    );
    Popup::menu(&button.on_hover_text("More speeds"))
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(10.0)
        .show(|ui| more_speeds_ui(ui, speed, outbox));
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
        Speed::Leap(exponent) => exponent,
        _ => 10,
    };
    let field = ui.add(
        DragValue::new(&mut exponent)
            .range(1..=Speed::MAX_LEAP)
            .speed(0.1)
            .prefix("Steps of 2^"),
    );
    if field.changed() || field.clicked() {
        outbox.send(PlaybackCommand::SetSpeed(Speed::Leap(exponent)));
    }
    field.on_hover_text("Show only every 2^k-th generation; drag or type k");
}
