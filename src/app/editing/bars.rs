//! Editing's buttons at the top of the window: the tools, and a bar for a selection or a paste.

use bevy_egui::egui::{Button, RichText, Ui, WidgetType};

use super::commands::EditCommand;
use super::swatches::drawing_state_ui;
use super::tools::{Tool, Tools};
use crate::app::base::{Outbox, written};
use crate::app::widgets::{Scene, bind, compact, described, icon_ui, icons, style, toggle_ui};
use crate::geometry::{Rect, Turn};
use crate::session::{Floating, PasteMode};

/// A tool with no button of its own takes the place of another while it is in use. So does the hand
/// where there is no `room_for_hand`.
pub fn tools_ui(ui: &mut Ui, room_for_hand: bool, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let in_use = scene.world.resource::<Tools>().tool;
    // A finger cannot aim at a live cell, to start erasing from there.
    let has_eraser = style::layout(ui).is_for_fingers();
    let mut tools = vec![Tool::Draw];
    tools.extend(has_eraser.then_some(Tool::Erase));
    tools.push(Tool::Select);
    tools.extend(room_for_hand.then_some(Tool::Pan));
    if !tools.contains(&in_use) {
        let place = usize::from(in_use == Tool::Pan);
        tools[place] = in_use;
    }
    for tool in tools {
        let glyph = match tool {
            Tool::Draw => icons::PENCIL_SIMPLE,
            Tool::Line => icons::LINE_SEGMENT,
            Tool::Erase => icons::ERASER,
            Tool::Select => icons::SELECTION,
            Tool::Pan => icons::HAND,
        };
        toggle_ui(ui, glyph, EditCommand::UseTool(tool), scene, outbox);
    }
    if scene.board.rule().states() > 2 {
        drawing_state_ui(ui, scene, outbox);
    }
}

pub fn undo_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    ui.add_enabled_ui(scene.session.can_undo(), |ui| {
        icon_ui(ui, icons::ARROW_U_UP_LEFT, EditCommand::Undo, outbox)
    });
}

pub fn redo_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    ui.add_enabled_ui(scene.session.can_redo(), |ui| {
        icon_ui(ui, icons::ARROW_U_UP_RIGHT, EditCommand::Redo, outbox)
    });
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
    ] {
        icon_ui(ui, glyph, command, outbox);
    }
    fills_ui(ui, outbox);
    ui.separator();
    turns_ui(ui, outbox);
    phases_ui(ui, outbox);
}

pub fn fills_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    for (glyph, command) in [
        (icons::CROP, EditCommand::Crop),
        (icons::CIRCLE_HALF, EditCommand::Invert),
        (icons::DICE_FIVE, EditCommand::RandomFill),
        (icons::CORNERS_IN, EditCommand::Shrink),
    ] {
        icon_ui(ui, glyph, command, outbox);
    }
}

pub fn paste_bar_ui(ui: &mut Ui, floating: &Floating, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let how = if floating.pinned_at().is_some() {
        "Enter"
    } else {
        "Click"
    };
    let verb = if floating.is_stamp() {
        "stamp"
    } else {
        "place"
    };
    ui.weak(format!("  {how} to {verb} "));
    turns_ui(ui, outbox);
    phases_ui(ui, outbox);
    ui.separator();
    paste_modes_ui(ui, scene.session.paste_mode, outbox);
    ui.separator();
    switch_rule_ui(ui, floating, scene, outbox);
}

/// The offer to take the rule of a paste, if that is not the board's.
pub fn switch_rule_ui(
    ui: &mut Ui,
    floating: &Floating,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) {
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
        let ours = match ours.notation() {
            same if same == theirs.notation() => "another table of that name",
            other => other,
        };
        let tooltip = format!(
            "This pattern is meant for {}, and the board runs {ours}",
            theirs.notation()
        );
        bind(
            ui.button(text).on_hover_text(tooltip),
            EditCommand::SetRule(theirs),
            outbox,
        );
    }
}

pub fn paste_modes_ui(ui: &mut Ui, present: PasteMode, outbox: &mut Outbox<'_>) {
    let next = outbox.table.entry_for(&EditCommand::NextPasteMode);
    let key = next.and_then(|entry| entry.keys.first()).map(written);
    let key = key.unwrap_or_default();
    for mode in PasteMode::ALL {
        let button = ui.add(Button::selectable(mode == present, mode.label()));
        let name = format!("Paste as {}", mode.label());
        let tooltip = format!("{}. {key} takes the next mode.", mode.meaning());
        if described(button, WidgetType::Button, &name, &tooltip).clicked() {
            outbox.send(EditCommand::SetPasteMode(mode));
        }
    }
}

pub fn phases_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    icon_ui(ui, icons::SKIP_BACK, EditCommand::PreviousPhase, outbox);
    icon_ui(ui, icons::SKIP_FORWARD, EditCommand::NextPhase, outbox);
}

pub fn turns_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    for (glyph, turn) in [
        (icons::FLIP_HORIZONTAL, Turn::FlipX),
        (icons::FLIP_VERTICAL, Turn::FlipY),
        (icons::ARROW_COUNTER_CLOCKWISE, Turn::Anticlockwise),
        (icons::ARROW_CLOCKWISE, Turn::Clockwise),
    ] {
        icon_ui(ui, glyph, EditCommand::Reorient(turn), outbox);
    }
}
