//! The status line at the foot of the window.

use bevy_egui::egui::{Align, Align2, Frame, Label, Layout, Margin, RichText, Ui, Vec2, vec2};

use crate::app::playback::engine_at_work;
use crate::app::widgets::{Scene, compact, floating_ui, style};
use crate::board::grouped;
use crate::engine::EngineKind;
use crate::geometry::Point;
use crate::rule::Rule;

const PADDING: f32 = 12.0;
const FACT_GAP: f32 = 10.0;
/// Less room than this is not worth starting on.
const MIN_WIDTH: f32 = 70.0;
/// A line that is shorter than this has only the generation, the population and the settling.
const FULL_WIDTH: f32 = 600.0;

pub fn status_ui(ui: &Ui, scene: &Scene<'_>, hovered: Option<Point>) {
    let size = vec2(
        ui.max_rect().width() - 2.0 * PADDING,
        style::layout(ui).status_height(),
    );
    let is_short = size.x < FULL_WIDTH;
    let frame = Frame::new()
        .fill(ui.visuals().window_fill)
        .inner_margin(Margin::symmetric(PADDING as i8, 0));
    let line_ui = |ui: &mut Ui| {
        ui.set_min_size(size);
        if is_short && scene.settings.is_touch && hovered.is_some() {
            place_ui(ui, scene, hovered);
            return;
        }
        facts_ui(ui, is_short, scene);
        if ui.available_width() < MIN_WIDTH {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            place_ui(ui, scene, hovered)
        });
    };
    floating_ui(ui, "status", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
        frame.show(ui, |ui| {
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), line_ui)
        });
    });
}

fn facts_ui(ui: &mut Ui, is_short: bool, scene: &Scene<'_>) {
    let [generation_name, population_name] = if is_short {
        ["Gen", "Pop"]
    } else {
        ["Generation", "Population"]
    };
    let generation = scene.board.generation();
    fact_ui(
        ui,
        generation_name,
        &compact(generation),
        &grouped(generation),
    );
    let population = scene.board.live_population();
    fact_ui(
        ui,
        population_name,
        &compact(&population),
        &grouped(&population),
    );
    if !is_short {
        engine_facts_ui(ui, scene);
    }

    if scene.session.is_seeking_settling() && ui.available_width() >= MIN_WIDTH {
        let text = RichText::new("Finding where it settles…").size(12.0).weak();
        ui.add(Label::new(text).truncate());
    }
    if let Some(settled) = scene.session.settled_at()
        && ui.available_width() >= MIN_WIDTH
    {
        let noun = if style::layout(ui).has_sheets() {
            ""
        } else {
            " generation"
        };
        let text = RichText::new(format!("Settled at{noun} {}", compact(settled)))
            .font(style::bold(12.0))
            .color(ui.visuals().hyperlink_color);
        ui.add(Label::new(text).truncate());
    }
}

fn engine_facts_ui(ui: &mut Ui, scene: &Scene<'_>) {
    let session = scene.session;
    let rate = if session.is_running() {
        format!(
            "{} a second",
            compact(session.population().rate().round() as u128)
        )
    } else {
        "paused".to_owned()
    };
    fact_ui(ui, "Rate", &rate, "Generations a second, as measured");

    let is_auto = session.engine_choice() == EngineKind::Auto;
    let chosen = if is_auto {
        "Chosen automatically"
    } else {
        "Chosen in the board panel"
    };
    fact_ui(
        ui,
        "Engine",
        &engine_at_work(scene.world).to_string(),
        chosen,
    );
}

fn fact_ui(ui: &mut Ui, name: &str, value: &str, tooltip: &str) {
    if ui.available_width() < MIN_WIDTH {
        return;
    }
    ui.label(RichText::new(name).size(12.0).weak());
    ui.add(Label::new(RichText::new(value).font(style::bold(12.0))).truncate())
        .on_hover_text(tooltip);
    if ui.available_width() >= FACT_GAP {
        ui.add_space(FACT_GAP);
    }
}

/// A state's name, with its number unless the name has that.
fn state_text(rule: &Rule, state: u8) -> String {
    let name = rule.state_name(state);
    if name.ends_with(&format!(" {state}")) {
        return name.to_owned();
    }
    format!("{name} (state {state})")
}

/// The cell under the pointer, and the scale.
fn place_ui(ui: &mut Ui, scene: &Scene<'_>, hovered: Option<Point>) {
    let mut text = match hovered {
        Some(Point { x, y }) => format!("x {}   y {}      ", grouped(x), grouped(y)),
        None => String::new(),
    };
    let rule = scene.board.rule();
    if let Some(cell) = hovered.filter(|_| rule.states() > 2) {
        text.insert_str(
            0,
            &format!("{}      ", state_text(rule, scene.board.state(cell))),
        );
    }
    let scale = scene.view.scale();
    if scale >= 1.0 {
        text += &format!("{scale:.0} px a cell");
    } else {
        text += &format!("{} cells a px", compact(scale.recip().ceil() as u128));
    }
    ui.add(Label::new(RichText::new(text).size(12.0).weak()).truncate());
}
