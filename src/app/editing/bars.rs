//! Editing's buttons at the top of the window: the tools, and a bar for a selection or a paste.

use bevy_egui::egui::{DragValue, RichText, Sense, Ui, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::commands::EditCommand;
use super::tools::{Tool, Tools};
use crate::app::base::Outbox;
use crate::app::widgets::{Scene, bind, compact, described, icon, icon_ui, style, toggle_ui};
use crate::geometry::{Rect, Turn};
use crate::session::Floating;

pub fn tools_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    for (glyph, tool) in [
        (icons::PENCIL_SIMPLE, Tool::Draw),
        (icons::SELECTION, Tool::Select),
        (icons::HAND, Tool::Pan),
    ] {
        toggle_ui(ui, glyph, EditCommand::UseTool(tool), scene, outbox);
    }
    if scene.board.rule().states() > 2 {
        drawing_state_ui(ui, scene, outbox);
    }
    ui.separator();
    ui.add_enabled_ui(scene.session.can_undo(), |ui| {
        icon_ui(ui, icons::ARROW_U_UP_LEFT, EditCommand::Undo, outbox)
    });
    ui.add_enabled_ui(scene.session.can_redo(), |ui| {
        icon_ui(ui, icons::ARROW_U_UP_RIGHT, EditCommand::Redo, outbox)
    });
}

fn drawing_state_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let rule = scene.board.rule();
    let mut state = scene.world.resource::<Tools>().drawing_state(rule);
    let (swatch, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
    ui.painter().rect_filled(
        swatch.shrink(4.0),
        3,
        style::color(scene.palette.state(rule, state)),
    );

    let tooltip = format!(
        "The state that the pencil draws, now “{}”; drag or type",
        rule.state_name(state)
    );
    let field = ui.add(
        DragValue::new(&mut state)
            .range(1..=rule.states() - 1)
            .speed(0.05)
            .prefix("State "),
    );
    if described(field, WidgetType::DragValue, "State to draw", &tooltip).changed() {
        outbox.send(EditCommand::SetDrawingState(state));
    }
}

pub fn selection_bar_ui(ui: &mut Ui, selection: Rect, outbox: &mut Outbox<'_>) {
    ui.weak(format!(
        "  {} × {} ",
        compact(selection.width),
        compact(selection.height)
    ));
    for (glyph, command) in [
        (icons::SCISSORS, EditCommand::Cut),
        (icons::COPY, EditCommand::Copy),
        (icons::TRASH, EditCommand::Delete),
        (icons::CROP, EditCommand::Crop),
        (icons::CIRCLE_HALF, EditCommand::Invert),
        (icons::DICE_FIVE, EditCommand::RandomFill),
    ] {
        icon_ui(ui, glyph, command, outbox);
    }
    ui.separator();
    turns_ui(ui, outbox);
}

pub fn paste_bar_ui(ui: &mut Ui, floating: &Floating, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    ui.weak(if floating.is_stamp() {
        "  Click to stamp "
    } else {
        "  Click to place "
    });
    turns_ui(ui, outbox);
    let step = ui.add(icon(icons::SKIP_FORWARD));
    let tooltip = "Step the paste to its next phase (Space)";
    if described(step, WidgetType::Button, "Next phase of the paste", tooltip).clicked() {
        outbox.send(EditCommand::StepFloating);
    }

    let ours = scene.board.rule();
    let theirs = floating.rule.with_grid(ours.grid());
    if theirs != *ours {
        let name: String = theirs
            .name()
            .unwrap_or(theirs.notation())
            .chars()
            .take(24)
            .collect();
        let text = RichText::new(format!("Switch to {name}")).color(ui.visuals().warn_fg_color);
        let tooltip = format!(
            "This pattern is meant for {}, and the board runs {}",
            theirs.notation(),
            ours.notation()
        );
        bind(
            ui.button(text).on_hover_text(tooltip),
            EditCommand::SetRule(theirs),
            outbox,
        );
    }
}

fn turns_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    for (glyph, turn) in [
        (icons::FLIP_HORIZONTAL, Turn::FlipX),
        (icons::FLIP_VERTICAL, Turn::FlipY),
        (icons::ARROW_COUNTER_CLOCKWISE, Turn::Anticlockwise),
        (icons::ARROW_CLOCKWISE, Turn::Clockwise),
    ] {
        icon_ui(ui, glyph, EditCommand::Reorient(turn), outbox);
    }
}
