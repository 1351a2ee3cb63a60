//! The panel with a script's latest message, what it has printed, and the button that stops it.

use bevy_egui::egui::{Frame, Label, RichText, ScrollArea, Ui};

use super::commands::ScriptCommand;
use super::run::Script;
use crate::app::base::{Dock, Outbox, Panel, SheetHeight, Tenure};
use crate::app::widgets::{Scene, closable_title_ui, icons, panel_body_ui, panel_ui};

const MAX_STATUS_LETTERS: usize = 1000;
const OUTPUT_HEIGHT: f32 = 240.0;

pub const SCRIPT_PANEL: Panel = Panel {
    name: "script panel",
    dock: Dock::Right,
    tenure: Tenure::WhileItApplies,
    sheet_height: SheetHeight::Short,
};

pub fn script_panel_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let script = scene.world.resource::<Script>();
    panel_ui(ui, SCRIPT_PANEL, |ui| {
        let glyph = RichText::new(icons::fill::FILE_CODE).color(ui.visuals().hyperlink_color);
        closable_title_ui(ui, glyph, &script.name, ScriptCommand::ClosePanel, outbox);
        // Above the messages, whose height changes, the button stays where it is.
        ui.horizontal(|ui| progress_ui(ui, script, outbox));
        panel_body_ui(ui, |ui| {
            let status: String = script
                .status
                .text
                .trim()
                .chars()
                .take(MAX_STATUS_LETTERS)
                .collect();
            if !status.is_empty() {
                let color = if script.status.is_error {
                    ui.visuals().warn_fg_color
                } else {
                    ui.visuals().strong_text_color()
                };
                ui.add(Label::new(RichText::new(status).color(color)).selectable(true));
            }
            output_ui(ui, &script.output, OUTPUT_HEIGHT);
        });
    });
}

fn progress_ui(ui: &mut Ui, script: &Script, outbox: &mut Outbox<'_>) {
    let Some(run) = &script.run else {
        ui.weak("Finished");
        return;
    };
    if ui
        .button("Stop")
        .on_hover_text("Stop the script (Esc)")
        .clicked()
    {
        outbox.send(ScriptCommand::Stop);
    }
    ui.weak(if run.wants_events {
        "Takes your keys and clicks"
    } else {
        "Running…"
    });
}

/// What Python has printed, scrolled to its end.
pub fn output_ui(ui: &mut Ui, output: &str, height: f32) {
    if output.is_empty() {
        return;
    }
    let well = Frame::new().fill(ui.visuals().extreme_bg_color);
    well.corner_radius(6).inner_margin(8).show(ui, |ui| {
        let scrolling = ScrollArea::vertical().id_salt("output").max_height(height);
        let scrolling = scrolling.auto_shrink([false, true]).stick_to_bottom(true);
        scrolling.show(ui, |ui| {
            ui.add(Label::new(RichText::new(output).monospace()).selectable(true));
        });
    });
}
