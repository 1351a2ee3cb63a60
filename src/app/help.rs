//! The help sheet: the rules of Life, and every key.

use bevy::prelude::{App, World};
use bevy_egui::egui::{Align, Key, Layout, ScrollArea, Ui, Vec2, vec2};

use super::base::{
    AddCommands, CloseDialog, CommandTable, Dialog, Entry, Menu, OpenDialog, Outbox, Section,
    UserCommand, key, written,
};
use super::tour::TourCommand;
use super::widgets::{button_ui, dialog_buttons_ui, heading_ui, style};

const LIFE: &str = "Each cell is alive or dead, and has eight neighbours. In every generation, a live \
    cell with two or three live neighbours survives, and a dead cell with exactly three is born. All \
    others die or stay dead. ";
const WHY_BY_KEY: &str = "Press W to watch that happen, cell by cell.";
const WHY_BY_MENU: &str = "“Why?”, in the View menu, shows that happen cell by cell.";

/// The least width for three columns of keys.
const THREE_COLUMNS_WIDTH: f32 = 640.0;

const TOUCH: [(&str, &str); 7] = [
    ("Draw, erase or select", "One finger"),
    ("Zoom and pan", "Two fingers"),
    ("Select an object", "Select, then tap it"),
    ("Move selection", "Drag it"),
    ("Resize selection", "Drag an edge"),
    ("Place a paste", "Drag, then Place"),
    ("Explain a button or cell", "Hold it"),
];

const MOUSE: [(&str, &str); 7] = [
    ("Draw or erase", "Drag"),
    ("Select", "Shift+drag"),
    ("Select an object", "Shift+click"),
    ("Move selection", "Drag it"),
    ("Resize selection", "Drag an edge"),
    ("Pan", "Right drag, arrows"),
    ("Zoom", ZOOM_BY_MOUSE),
];

/// Only macOS and browsers report a pinch on a touchpad.
const ZOOM_BY_MOUSE: &str = if cfg!(any(target_os = "macos", browser)) {
    "Wheel, pinch"
} else {
    "Wheel"
};

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(ToggleHelp, "Help", "Show the rules of Life and every key")
        .on(key(Key::Questionmark))
        .on(key(Key::F1))
        .even_in_dialogs();
    app.add_commands(Section::Help, [entry]);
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

    fn leaves_boards_alone(&self) -> bool {
        true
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
                let is_touch = style::layout(ui).is_touch;
                let why = if is_touch { WHY_BY_MENU } else { WHY_BY_KEY };
                ui.label(format!("{LIFE}{why}"));
                ui.spacing_mut().item_spacing = vec2(32.0, 4.0);
                ui.spacing_mut().interact_size.y = 17.0;
                if ui.available_width() < THREE_COLUMNS_WIDTH {
                    pointing_ui(ui);
                    for menu in Menu::ALL {
                        keys_ui(ui, outbox.table, menu);
                    }
                } else {
                    columns_ui(ui, outbox.table);
                }
            });
        dialog_buttons_ui(ui, "Close", Some(CloseDialog), outbox, |ui, outbox| {
            button_ui(ui, TourCommand::Show(0), outbox);
        });
    }

    fn width(&self, room: Vec2) -> f32 {
        room.x.min(860.0)
    }
}

fn columns_ui(ui: &mut Ui, table: &CommandTable) {
    let is_touch = style::layout(ui).is_touch;
    ui.columns_const(|[left, middle, right]| {
        if is_touch {
            pointing_ui(left);
        }
        keys_ui(left, table, Menu::File);
        keys_ui(left, table, Menu::Time);
        keys_ui(middle, table, Menu::Edit);
        keys_ui(middle, table, Menu::Tabs);
        keys_ui(right, table, Menu::View);
        keys_ui(right, table, Menu::Selection);
        if !is_touch {
            pointing_ui(left);
        }
    });
}

fn pointing_ui(ui: &mut Ui) {
    let (heading, lines) = if style::layout(ui).is_touch {
        ("Touch", TOUCH)
    } else {
        ("Mouse", MOUSE)
    };
    heading_ui(ui, heading);
    for (action, how) in lines {
        line_ui(ui, action, how);
    }
}

fn keys_ui(ui: &mut Ui, table: &CommandTable, menu: Menu) {
    heading_ui(ui, menu.label());
    for (_, entry) in table.menu(menu) {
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
