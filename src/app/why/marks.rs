//! What the "Why?" view draws: numbers on the cells, a reason under the pointer, and its bar.

use bevy_egui::egui::{
    Align2, Button, Color32, FontId, Id, LayerId, Painter, PopupAnchor, RectAlign, RichText, Shape,
    Stroke, Tooltip, Ui, Vec2, WidgetType,
};

use super::state::{LEGIBLE_ZOOM, Phase, Why, WhyCommand};
use super::table;
use crate::app::base::Outbox;
use crate::app::playback::CellEntities;
use crate::app::widgets::style::{self, color};
use crate::app::widgets::{Scene, bind, button_ui, corners_of_cell, described, icon, icons};
use crate::board::grouped;
use crate::geometry::{Point, Rect};
use crate::session::MAX_SPRITE_POPULATION;

/// A birth is also a ring, so that shape tells it from a death too.
fn life_color(scene: &Scene<'_>) -> Color32 {
    color(scene.palette.mature)
}

fn death_color(scene: &Scene<'_>) -> Color32 {
    color(scene.palette.accent)
}

fn explains_table(scene: &Scene<'_>) -> bool {
    let is_on = scene.world.resource::<Why>().phase.is_some();
    is_on && scene.board.rule().has_lines() && scene.view.zoom >= LEGIBLE_ZOOM
}

pub fn paint_fates(painter: &Painter, scene: &Scene<'_>) {
    let why = scene.world.resource::<Why>();
    let is_decided = match why.phase {
        Some(Phase::Count) => false,
        Some(Phase::Decide) => true,
        Some(Phase::Commit) | None => return,
    };
    if explains_table(scene) {
        return table::paint_next_states(painter, scene);
    }
    let life = life_color(scene);
    let paper = color(scene.palette.background);
    let weak = painter.ctx().global_style().visuals.weak_text_color();
    let side = scene.view.scale() as f32;
    let font = style::bold((side * 0.45).round().min(28.0));

    for fate in why.fates.iter().filter(|fate| fate.alive || fate.count > 0) {
        let mut cell = scene.screen_from_cells(Rect::spanning(fate.point, fate.point));
        cell.min += Vec2::splat(scene.line_width());
        let changes = is_decided && fate.alive != fate.lives;
        let (fill, ink) = match (fate.alive, changes) {
            (true, true) => (death_color(scene), paper),
            (true, false) => (life, paper),
            (false, true) => (paper, life),
            (false, false) => (paper, weak),
        };
        // This also covers ages and trails, which would only distract here.
        if scene.is_on_squares() {
            painter.rect_filled(cell, 0, fill);
        } else {
            let sides = scene.view.lattice.sides_of(fate.point);
            let corners =
                corners_of_cell(sides, scene.middle_of(fate.point), side, scene.line_width());
            painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
        }
        if changes && fate.lives {
            painter.circle_stroke(cell.center(), side * 0.38, Stroke::new(2.0, life));
        }
        painter.text(
            cell.center(),
            Align2::CENTER_CENTER,
            fate.count,
            font.clone(),
            ink,
        );
    }
}

/// Explains the cell under the pointer, and says whether there was anything to explain.
pub fn fate_tooltip_ui(ui: &Ui, scene: &Scene<'_>, cell: Point) -> bool {
    let fates = &scene.world.resource::<Why>().fates;
    let explanation = match fates.iter().find(|fate| fate.point == cell) {
        Some(fate) => fate.explain(scene.board.rule()),
        None if explains_table(scene) => table::explain(scene.board, cell),
        None => return false,
    };
    let mut tooltip = Tooltip::always_open(
        ui.ctx().clone(),
        LayerId::background(),
        Id::new("fate"),
        PopupAnchor::Pointer,
    );
    // The hand hides what is below a finger.
    tooltip.popup = if scene.settings.is_touch {
        tooltip.popup.align(RectAlign::TOP).gap(40.0)
    } else {
        tooltip.popup.gap(18.0)
    };
    tooltip.show(|ui| {
        // Left alone, a tooltip stays as narrow as the shortest text that it has shown.
        ui.set_max_width(280.0);
        ui.label(explanation);
    });
    true
}

pub fn why_bar_ui(ui: &mut Ui, phase: Phase, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    if style::layout(ui).is_for_fingers() {
        short_bar_ui(ui, phase, scene, outbox);
        return;
    }
    if let Some(obstacle) = obstacle(scene) {
        ui.label(format!("  {obstacle}  "));
        return;
    }
    for (step, name) in [
        (Phase::Count, "  1 Count "),
        (Phase::Decide, " 2 Decide "),
        (Phase::Commit, " 3 Commit "),
    ] {
        let text = RichText::new(name).font(style::bold(13.0));
        ui.label(if step == phase {
            text.color(ui.visuals().hyperlink_color)
        } else {
            text.weak()
        });
    }
    button_ui(ui, WhyCommand::NextPhase, outbox);
    ui.separator();
    legend_ui(ui, scene);
}

/// The phase is the button that leads to the next, and a cross stands in for the toolbar's button.
fn short_bar_ui(ui: &mut Ui, phase: Phase, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    if let Some(obstacle) = obstacle(scene) {
        let font = FontId::proportional(13.0);
        let text = ui
            .painter()
            .layout(obstacle, font, ui.visuals().text_color(), 250.0);
        ui.add_space(8.0);
        ui.label(text);
    } else {
        let name = match phase {
            Phase::Count => "Count",
            Phase::Decide => "Decide",
            Phase::Commit => "Commit",
        };
        let text = RichText::new(format!("{name} {}", icons::CARET_RIGHT)).font(style::bold(13.0));
        let next = ui.add_sized([80.0, style::icon_size(ui).y], Button::new(text));
        bind(next, WhyCommand::NextPhase, outbox);
        ui.add_space(8.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        legend_ui(ui, scene);
    }
    let close = ui.add(icon(ui, icons::X));
    if described(close, WidgetType::Button, "Close the “Why?” view", "Close").clicked() {
        outbox.send(WhyCommand::Toggle);
    }
}

fn legend_ui(ui: &mut Ui, scene: &Scene<'_>) {
    let ring = RichText::new(icons::CIRCLE).size(14.0);
    let square = RichText::new(icons::fill::SQUARE).font(style::filled_icons(14.0));
    ui.label(ring.color(life_color(scene)));
    ui.label("born ");
    ui.label(square.clone().color(life_color(scene)));
    ui.label("survives ");
    ui.label(square.color(death_color(scene)));
    ui.label("dies ");
}

/// What stands in place of the phases and the legend, where those do not apply.
fn obstacle(scene: &Scene<'_>) -> Option<String> {
    if explains_table(scene) {
        Some("A ring shows a cell's next state. Point at it for the line that decides".to_owned())
    } else if scene.board.rule().has_lines() {
        Some("Zoom in to see each cell's next state".to_owned())
    } else if !Why::supports(scene.board.rule()) {
        Some("The “Why?” view needs a rule table, or a two-state rule without B0".to_owned())
    } else if !scene.world.resource::<CellEntities>().are_the_engine() {
        let most = grouped(MAX_SPRITE_POPULATION);
        Some(format!(
            "The board is too large for the “Why?” view, which shows up to {most} live cells"
        ))
    } else if scene.view.zoom < LEGIBLE_ZOOM {
        Some("Zoom in to see each cell's neighbours and fate".to_owned())
    } else {
        None
    }
}
