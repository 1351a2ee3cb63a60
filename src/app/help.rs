//! The help sheet: the rules of Life, and every key.

use bevy::prelude::{App, World};
use bevy_egui::egui::{Align, Key, Layout, ScrollArea, Ui, Vec2, vec2};

use super::base::{
    AddCommands, CloseDialog, CommandTable, Dialog, Entry, Menu, OpenDialog, Outbox, UserCommand,
    key, written,
};
use super::tour::TourCommand;
use super::widgets::{button_ui, dialog_buttons_ui, heading_ui};

const LIFE: &str = "Each cell is alive or dead, and has eight neighbours. In every generation, a live \
    cell with two or three live neighbours survives, and a dead cell with exactly three is born. All \
    others die or stay dead. Press W to watch that happen, cell by cell.";

const MOUSE: [(&str, &str); 7] = [
    ("Draw or erase", "Drag"),
    ("Select", "Shift+drag"),
    ("Select an object", "Shift+click"),
    ("Move selection", "Drag it"),
    ("Resize selection", "Drag an edge"),
    ("Pan", "Right drag, arrows"),
    ("Zoom", "Wheel, pinch"),
];

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(ToggleHelp, "Help", "Show the rules of Life and every key")
        .on(key(Key::Questionmark))
        .on(key(Key::F1))
        .even_in_dialogs();
    app.add_commands(Menu::File, [entry]);
}

#[derive(PartialEq)]
pub struct ToggleHelp;

impl UserCommand for ToggleHelp {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let mut dialog = world.resource_mut::<OpenDialog>();
        if dialog.get::<HelpSheet>().is_some() {
            dialog.close();
        } else {
            dialog.open(HelpSheet);
        }
        Ok(())
    }
}

struct HelpSheet;

impl Dialog for HelpSheet {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Conway's Game of Life");
        ScrollArea::vertical()
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .show(ui, |ui| {
                ui.label(LIFE);
                ui.spacing_mut().item_spacing = vec2(32.0, 4.0);
                ui.spacing_mut().interact_size.y = 17.0;
                ui.columns_const(|[left, middle, right]| {
                    keys_ui(left, outbox.table, Menu::File);
                    keys_ui(left, outbox.table, Menu::Time);
                    keys_ui(middle, outbox.table, Menu::Edit);
                    keys_ui(middle, outbox.table, Menu::Tabs);
                    keys_ui(right, outbox.table, Menu::View);
                    keys_ui(right, outbox.table, Menu::Selection);
                    heading_ui(left, "Mouse");
                    for (action, how) in MOUSE {
                        line_ui(left, action, how);
                    }
                });
            });
        dialog_buttons_ui(ui, "Close", Some(CloseDialog), outbox, |ui, outbox| {
            button_ui(ui, TourCommand::Show(0), outbox);
        });
    }

    fn width(&self, room: Vec2) -> f32 {
        room.x.min(860.0)
    }
}

fn keys_ui(ui: &mut Ui, table: &CommandTable, menu: Menu) {
    heading_ui(ui, menu.label());
    for entry in table.menu(menu) {
        if let Some(key) = entry.keys.first() {
            line_ui(ui, entry.label.trim_end_matches('…'), &written(key));
        }
    }
}

fn line_ui(ui: &mut Ui, action: &str, how: &str) {
    ui.horizontal(|ui| {
        ui.label(action);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.colored_label(ui.visuals().hyperlink_color, how);
        });
    });
}
