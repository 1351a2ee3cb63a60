//! The menu: the table of commands, the themes, and the recent files.

use std::sync::Arc;

use bevy_egui::egui::{Button, Color32, Response, RichText, Ui};
use egui_phosphor::regular as icons;

use crate::app::appearance::AppearanceCommand;
use crate::app::base::{Menu, Outbox, UserCommand, written};
use crate::app::files::{FileCommand, FileRequest, FileUse};
use crate::app::widgets::{Scene, bind, explain};
use crate::picture::Theme;

pub fn menu_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    pack_tightly(ui);
    ui.set_min_width(140.0);
    for menu in Menu::ALL {
        ui.menu_button(menu.label(), |ui| commands_ui(ui, menu, scene, outbox));
    }
    ui.menu_button("Theme", |ui| themes_ui(ui, scene, outbox));
    ui.menu_button("Recent files", |ui| recent_files_ui(ui, scene, outbox));
}

fn pack_tightly(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 24.0;
}

fn item_ui(ui: &mut Ui, label: &str, key: String, is_on: bool) -> Response {
    let color = if is_on {
        ui.visuals().hyperlink_color
    } else {
        Color32::TRANSPARENT
    };
    let tick = RichText::new(icons::CHECK).color(color);
    ui.add(Button::new((tick, label)).shortcut_text(key))
}

fn commands_ui(ui: &mut Ui, menu: Menu, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    pack_tightly(ui);
    for entry in outbox.table.menu(menu) {
        let key = entry.keys.first().map(written).unwrap_or_default();
        let item = item_ui(ui, entry.label, key, entry.command.is_on(scene.world));
        if item.clicked() {
            outbox.commands.push(Arc::clone(&entry.command));
        }
        explain(item, entry);
    }
}

fn themes_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    pack_tightly(ui);
    for theme in Theme::ALL {
        let command = AppearanceCommand::SetTheme(theme);
        let item = item_ui(ui, theme.label(), String::new(), command.is_on(scene.world));
        bind(item, command, outbox);
    }
    let command = AppearanceCommand::AskOwnColors;
    let is_on = command.is_on(scene.world);
    let item = item_ui(ui, "Your own colours…", String::new(), is_on)
        .on_hover_text("Pick the colours of live cells, dead cells and trails");
    bind(item, command, outbox);
}

fn recent_files_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    pack_tightly(ui);
    if scene.settings.recent_files.is_empty() {
        ui.weak("None yet");
    }
    for path in &scene.settings.recent_files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let button = ui.button(name).on_hover_text(path.display().to_string());
        bind(
            button,
            FileCommand::Use(FileRequest::chosen(FileUse::Open, path.clone())),
            outbox,
        );
    }
}
