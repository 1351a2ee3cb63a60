//! The questions that the window asks, and the help sheet.

use std::path::PathBuf;

use bevy_egui::egui::{
    Align, Button, Id, Layout, Modal, RichText, ScrollArea, Ui, WidgetType, vec2,
};

use super::fields::{text_field, was_entered};
use super::widgets::{bind, described, heading_ui, primary};
use super::{Scene, keys, style};
use crate::app::apply::{Dialog, FileUse};
use crate::app::command::{Command, File, TABLE, Time};
use crate::app::notices::sentence;
use crate::board::{counted, grouped, parse_count};
use crate::editor::{Autosave, Header};

const WIDTH: f32 = 420.0;

#[derive(Default)]
pub struct Dialogs {
    shown: Dialog,
    text: String,
}

impl Dialogs {
    pub fn ui(&mut self, ui: &Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
        if self.shown != *scene.dialog {
            let text = if let Dialog::Path(_, suggested) = scene.dialog {
                suggested.clone()
            } else {
                String::new()
            };
            *self = Self {
                shown: scene.dialog.clone(),
                text,
            };
        }
        if self.shown == Dialog::None {
            return;
        }
        let room = ui.max_rect().size() - vec2(80.0, 170.0);
        let modal = Modal::new(Id::new(std::mem::discriminant(scene.dialog)))
            .frame(style::card(ui, 20))
            .show(ui.ctx(), |ui| {
                ui.set_width(if self.shown == Dialog::Help {
                    room.x.min(860.0)
                } else {
                    WIDTH
                });
                ui.spacing_mut().item_spacing.y = 10.0;
                match scene.dialog {
                    Dialog::None => {}
                    Dialog::Help => help_ui(ui, room.y, commands),
                    Dialog::GoTo => self.go_to_ui(ui, commands),
                    Dialog::Path(purpose, _) => self.path_ui(ui, *purpose, commands),
                    Dialog::Overwrite(purpose, path, reason) => {
                        ui.heading(format!(
                            "Replace {}?",
                            path.file_name().unwrap_or_default().display()
                        ));
                        ui.label(reason);
                        buttons_ui(
                            ui,
                            "Replace",
                            Some(File::Overwrite(*purpose, path.clone()).into()),
                            commands,
                            |ui, commands| {
                                commands.extend(
                                    ui.button("Choose another name…")
                                        .clicked()
                                        .then_some(File::Choose(*purpose).into()),
                                );
                            },
                        );
                    }
                    Dialog::Recover(autosaves) => recover_ui(ui, autosaves, room.y, commands),
                }
            });
        commands.extend(modal.should_close().then_some(Command::CloseDialog));
    }

    /// A field that always has the keyboard. Says whether Enter was pressed.
    fn field_ui(&mut self, ui: &mut Ui, name: &str, hint: &'static str) -> bool {
        let field = ui.add(text_field(&mut self.text, ui.available_width()).hint_text(hint));
        let entered = was_entered(&field);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        described(field, WidgetType::TextEdit, name, hint);
        entered
    }

    fn go_to_ui(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.heading("Go to generation");
        let entered = self.field_ui(ui, "Generation to go to", "1000, 1e12 or 2^40");
        let generation = parse_count(&self.text);
        match &generation {
            _ if self.text.is_empty() => ui.weak("Forwards or backwards, up to 2^128 − 1."),
            Ok(generation) => ui.weak(format!("Generation {}", grouped(generation))),
            Err(error) => ui.colored_label(ui.visuals().error_fg_color, sentence(error)),
        };
        let command: Option<Command> = generation
            .ok()
            .map(|generation| Time::GoTo(generation).into());
        commands.extend(command.clone().filter(|_| entered));
        buttons_ui(ui, "Go", command, commands, |_, _| {});
    }

    fn path_ui(&mut self, ui: &mut Ui, purpose: FileUse, commands: &mut Vec<Command>) {
        let (title, verb, note) = match purpose {
            FileUse::Open => (
                "Open a pattern",
                "Open",
                "RLE, plaintext, Life 1.05 and 1.06, macrocell or MCell.",
            ),
            FileUse::Save => (
                "Save the board",
                "Save",
                "The ending picks the format: .rle, .cells, .lif or .mc, with .gz if you like.",
            ),
            FileUse::Png => ("Export a picture", "Export", "A PNG of the view."),
            FileUse::Gif => (
                "Export an animation",
                "Export",
                "A GIF of the view over the next 120 frames, at the present speed.",
            ),
        };
        ui.heading(title);
        let entered = self.field_ui(ui, "Path", "The file's path");
        ui.weak(note);
        let typed = self.text.trim();
        let at_home = typed
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        let command: Option<Command> = (!typed.is_empty()).then(|| {
            File::UseTyped(purpose, at_home.unwrap_or_else(|| PathBuf::from(typed))).into()
        });
        commands.extend(command.clone().filter(|_| entered));
        buttons_ui(ui, verb, command, commands, |_, _| {});
    }
}

/// The row at the foot of a dialog. With no command, its main button is disabled.
fn buttons_ui(
    ui: &mut Ui,
    verb: &str,
    command: Option<Command>,
    commands: &mut Vec<Command>,
    more: impl FnOnce(&mut Ui, &mut Vec<Command>),
) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let closes = command == Some(Command::CloseDialog);
            let button = ui.add_enabled(
                command.is_some(),
                primary(ui, RichText::new(verb).font(style::bold(13.0))),
            );
            commands.extend(command.filter(|_| button.clicked()));
            if !closes {
                bind(ui.button("Cancel"), Command::CloseDialog, commands);
            }
            more(ui, commands);
        },
    );
}

fn recover_ui(ui: &mut Ui, autosaves: &[Autosave], height: f32, commands: &mut Vec<Command>) {
    ui.heading("Recover a board");
    ui.weak(if autosaves.is_empty() {
        "No board has been autosaved yet."
    } else {
        "Recent boards, from this window and others."
    });
    ScrollArea::vertical()
        .max_height(height - 30.0)
        .min_scrolled_height(height - 30.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for autosave in autosaves {
                let Header {
                    saved_at,
                    summary,
                    edited,
                    ..
                } = &autosave.header;
                let when = format!(
                    "{}{}",
                    if *edited { "edited, " } else { "" },
                    ago(*saved_at)
                );
                let row = Button::new(summary)
                    .right_text(RichText::new(when).small().weak())
                    .truncate()
                    .min_size(vec2(ui.available_width(), 28.0));
                bind(ui.add(row), File::Recover(autosave.clone()), commands);
            }
        });
    buttons_ui(ui, "Close", Some(Command::CloseDialog), commands, |_, _| {});
}

fn ago(milliseconds_since_1970: u64) -> String {
    match Header::now().saturating_sub(milliseconds_since_1970) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ 1..60 => counted(minutes, "minute") + " ago",
        minutes @ 60..2880 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}

fn help_ui(ui: &mut Ui, height: f32, commands: &mut Vec<Command>) {
    const LIFE: &str = "Each cell is alive or dead, and has eight neighbours. In every generation, a live cell with two or \
        three live neighbours survives, and a dead cell with exactly three is born. All others die or stay dead. Press W to watch \
        that happen, cell by cell.";
    const MOUSE: [(&str, &str); 5] = [
        ("Draw or erase", "Drag"),
        ("Select", "Shift+drag"),
        ("Move selection", "Drag it"),
        ("Pan", "Right drag, arrows"),
        ("Zoom", "Wheel, pinch"),
    ];
    let line = |ui: &mut Ui, label: &str, key: &str| {
        ui.horizontal(|ui| {
            ui.label(label.trim_end_matches('…'));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.colored_label(ui.visuals().hyperlink_color, key)
            });
        });
    };
    ui.heading("Conway's Game of Life");
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            ui.label(LIFE);
            (
                ui.spacing_mut().item_spacing,
                ui.spacing_mut().interact_size.y,
            ) = (vec2(32.0, 4.0), 17.0);
            ui.columns(3, |columns| {
                for ((name, entries), column) in TABLE.iter().zip([0, 0, 1, 2]) {
                    heading_ui(&mut columns[column], name);
                    for (entry, key) in entries
                        .iter()
                        .filter_map(|entry| Some((entry, entry.keys.first()?)))
                    {
                        line(&mut columns[column], entry.label, &keys::written(key));
                    }
                }
                heading_ui(&mut columns[2], "Mouse");
                MOUSE
                    .into_iter()
                    .for_each(|(label, how)| line(&mut columns[2], label, how));
            });
        });
    buttons_ui(ui, "Close", Some(Command::CloseDialog), commands, |_, _| {});
}
