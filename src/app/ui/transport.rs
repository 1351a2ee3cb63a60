//! The bottom of the window: the transport bar with its timeline, and the status line.

use bevy_egui::egui::{
    self, Align, Align2, DragValue, Frame, Label, Layout, Margin, Popup, PopupCloseBehavior,
    RichText, Slider, Ui, Vec2, WidgetType, vec2,
};
use egui_phosphor::{fill, regular as icons};

use super::Scene;
use super::fields::slider_ui;
use super::style::{self, MARGIN, STATUS_HEIGHT};
use super::widgets::{bar_ui, bind, compact, described, floating_ui, icon_ui, primary};
use crate::app::command::{Command, Time};
use crate::app::speed::Speed;
use crate::board::grouped;
use crate::engine::EngineKind;
use crate::geometry::Point;

/// The width of all but the timeline.
const CONTROLS_WIDTH: f32 = 500.0;

pub fn transport_ui(ui: &Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    let timeline_width = (ui.max_rect().width() - CONTROLS_WIDTH - 4.0 * MARGIN).clamp(80.0, 260.0);
    floating_ui(
        ui,
        "transport",
        Align2::CENTER_BOTTOM,
        vec2(0.0, -STATUS_HEIGHT - MARGIN),
        |ui| {
            bar_ui(ui, |ui| {
                ui.set_height(36.0);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    icon_ui(
                        ui,
                        icons::ARROW_COUNTER_CLOCKWISE,
                        false,
                        Time::Reset,
                        commands,
                    );
                    icon_ui(ui, icons::SKIP_BACK, false, Time::Back, commands);
                    let glyph = RichText::new(if scene.playback.running {
                        fill::PAUSE
                    } else {
                        fill::PLAY
                    })
                    .font(style::filled_icons(18.0));
                    bind(
                        ui.add_sized(Vec2::new(46.0, 36.0), primary(ui, glyph).corner_radius(10)),
                        Time::ToggleRun,
                        commands,
                    );
                    icon_ui(ui, icons::SKIP_FORWARD, false, Time::Step, commands);
                    ui.separator();
                    speed_ui(ui, scene.playback.speed, commands);
                    ui.separator();
                    timeline_ui(ui, scene, timeline_width, commands);
                    icon_ui(
                        ui,
                        icons::FLAG_CHECKERED,
                        false,
                        Time::AskGeneration,
                        commands,
                    );
                });
            });
        },
    );
}

fn speed_ui(ui: &mut Ui, speed: Speed, commands: &mut Vec<Command>) {
    let mut rung = speed.rung();
    ui.add_space(4.0);
    let slider = slider_ui(
        ui,
        130.0,
        Slider::new(&mut rung, 0..=Speed::LADDER.len() - 1),
    );
    if described(slider, WidgetType::Slider, "Speed", "Speed (+ and −)").changed() {
        commands.push(Time::SetSpeed(Speed::LADDER[rung]).into());
    }
    let button = ui
        .add_sized(
            vec2(112.0, 30.0),
            egui::Button::selectable(false, speed.to_string()),
        )
        .on_hover_text("More speeds");
    Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(10.0)
        .show(|ui| {
            for (choice, tooltip) in [
                (Speed::default(), "The speed at launch"),
                (Speed::Rate(60), "One generation in every frame"),
                (Speed::Fastest, "As many generations as fit between frames"),
                (Speed::Accelerating, "Steps that keep doubling"),
            ] {
                if ui
                    .selectable_label(speed == choice, choice.to_string())
                    .on_hover_text(tooltip)
                    .clicked()
                {
                    commands.push(Time::SetSpeed(choice).into());
                    ui.close();
                }
            }
            let mut exponent = if let Speed::Leap(exponent) = speed {
                exponent
            } else {
                10
            };
            let field = ui.add(
                DragValue::new(&mut exponent)
                    .range(1..=Speed::MAX_LEAP)
                    .speed(0.1)
                    .prefix("Steps of 2^"),
            );
            if field.changed() || field.clicked() {
                commands.push(Time::SetSpeed(Speed::Leap(exponent)).into());
            }
            field.on_hover_text("Show only every 2^k-th generation; drag or type k");
        });
}

fn timeline_ui(ui: &mut Ui, scene: &Scene<'_>, width: f32, commands: &mut Vec<Command>) {
    let (start, end) = scene.editor.span().into_inner();
    let mut place = (scene
        .playback
        .goal
        .unwrap_or(scene.board.generation())
        .clamp(start, end)
        - start) as f64;
    let length = (end - start) as f64;
    ui.add_space(4.0);
    let slider = ui
        .add_enabled_ui(end > start, |ui| {
            slider_ui(
                ui,
                width,
                Slider::new(&mut place, 0.0..=length.max(1.0)).step_by(1.0),
            )
        })
        .inner;
    let tooltip = format!(
        "Timeline: drag to any generation from {} to {}",
        compact(start),
        compact(end)
    );
    if described(slider, WidgetType::Slider, "Timeline", &tooltip).changed() {
        commands.push(
            Time::Scrub(if place >= length {
                end
            } else {
                start.saturating_add(place as u128).min(end)
            })
            .into(),
        );
    }
    ui.add_space(4.0);
}

pub fn status_ui(ui: &Ui, scene: &Scene<'_>, hovered: Option<Point>) {
    let width = ui.max_rect().width();
    floating_ui(ui, "status", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
        Frame::new()
            .fill(ui.visuals().window_fill)
            .inner_margin(Margin::symmetric(MARGIN as i8, 0))
            .show(ui, |ui| {
                ui.allocate_ui_with_layout(
                    vec2(width - 2.0 * MARGIN, STATUS_HEIGHT),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_size(vec2(width - 2.0 * MARGIN, STATUS_HEIGHT));
                        facts_ui(ui, scene);
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            let zoom = scene.viewport.view.zoom;
                            let scale = if zoom >= 0.0 {
                                format!("{:.0} px a cell", zoom.exp2())
                            } else {
                                format!("{} cells a px", compact((-zoom).exp2().ceil() as u128))
                            };
                            let place = hovered
                                .map(|Point { x, y }| {
                                    format!("x {}   y {}      ", grouped(x), grouped(y))
                                })
                                .unwrap_or_default();
                            ui.add(
                                Label::new(RichText::new(place + &scale).size(12.0).weak())
                                    .truncate(),
                            );
                        });
                    },
                );
            });
    });
}

fn facts_ui(ui: &mut Ui, scene: &Scene<'_>) {
    let mut fact = |name: &str, value: String, tooltip: String| {
        ui.label(RichText::new(name).size(12.0).weak());
        ui.label(RichText::new(value).font(style::bold(12.0)))
            .on_hover_text(tooltip);
        ui.add_space(10.0);
    };
    let (generation, population, engine) = (
        scene.board.generation(),
        scene.board.population(),
        scene.simulation.engine(),
    );
    fact("Generation", compact(generation), grouped(generation));
    fact("Population", compact(&population), grouped(&population));
    let speed = if scene.playback.running {
        format!("{} a second", compact(scene.insight.rate().round() as u128))
    } else {
        "paused".to_owned()
    };
    fact(
        "Rate",
        speed,
        "Generations a second, as measured".to_owned(),
    );
    let chooser = if scene.playback.engine == EngineKind::Auto {
        "Chosen automatically"
    } else {
        "Chosen in the board panel"
    };
    fact("Engine", engine.to_string(), chooser.to_owned());
    if let Some(at) = scene.insight.settled_at(scene.board) {
        ui.label(
            RichText::new(format!("Settled at generation {}", compact(at)))
                .font(style::bold(12.0))
                .color(ui.visuals().hyperlink_color),
        );
    }
}
