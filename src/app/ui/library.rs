//! The library tab: the built-in patterns, to open with a click or to stamp on the board.

use bevy_egui::egui::{RichText, Ui, WidgetType};
use egui_phosphor::regular as icons;
use foldhash::HashMap;

use super::fields::{choice_ui, text_field};
use super::widgets::{described, heading_ui, list_row_ui, paint_thumbnail, row_action_ui};
use super::{Scene, style};
use crate::app::apply::Opening;
use crate::app::command::{Command, Edit};
use crate::board::Board;
use crate::editor::Floating;
use crate::library::{self, Category, Entry};

#[derive(Clone, Default)]
pub struct Filter {
    words: String,
    category: Option<Category>,
}

#[derive(Default)]
pub struct Library {
    pub filter: Filter,
    /// The patterns whose thumbnails have been in view.
    boards: HashMap<&'static str, Board>,
}

pub fn filter_ui(ui: &mut Ui, filter: &mut Filter) {
    const ALL: &str = "All categories";
    let field = ui.add(
        text_field(&mut filter.words, ui.available_width())
            .hint_text(format!("{}  Search", icons::MAGNIFYING_GLASS)),
    );
    described(
        field,
        WidgetType::TextEdit,
        "Search",
        "Search names, descriptions and discoverers",
    );
    let choices: Vec<(Option<Category>, &str, &str)> = [(None, ALL, "")]
        .into_iter()
        .chain(Category::ALL.map(|category| (Some(category), category.label(), "")))
        .collect();
    let chosen = choice_ui(
        ui,
        "Category",
        filter.category.map_or(ALL, Category::label),
        filter.category,
        &choices,
    );
    filter.category = chosen.unwrap_or(filter.category);
}

impl Library {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
        let Filter { words, category } = &self.filter;
        let is_wanted = |entry: &&Entry| {
            category.is_none_or(|category| category == entry.category) && entry.matches(words)
        };
        let entries: Vec<&'static Entry> = library::entries().iter().filter(is_wanted).collect();
        if entries.is_empty() {
            ui.weak("No pattern matches.");
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for group in entries.chunk_by(|a, b| a.category == b.category) {
            heading_ui(ui, group[0].category.label());
            group
                .iter()
                .for_each(|entry| self.entry_ui(ui, entry, scene, commands));
        }
    }

    fn entry_ui(
        &mut self,
        ui: &mut Ui,
        entry: &'static Entry,
        scene: &Scene<'_>,
        commands: &mut Vec<Command>,
    ) {
        let is_open = scene.editor.document().name.as_deref() == Some(entry.name);
        let row = list_row_ui(
            ui,
            50.0,
            entry.name,
            entry.behavior.unwrap_or(entry.description),
            is_open,
            |ui, rect| {
                let board = self
                    .boards
                    .entry(entry.id)
                    .or_insert_with(|| entry.document().board);
                paint_thumbnail(ui, rect, board.pattern(), board.rule(), scene.palette);
            },
        );
        if row_action_ui(
            ui,
            &row,
            icons::STAMP,
            &format!("Stamp {}", entry.name),
            "Stamp it on the present board, as often as you like",
            false,
        ) {
            commands.push(
                Edit::Float {
                    floating: Floating::new(&entry.document().board),
                    is_stamp: true,
                }
                .into(),
            );
        } else if row.clicked() {
            let room = match entry.category {
                Category::StillLife | Category::Oscillator => 0,
                Category::Spaceship | Category::Gun => 20,
                _ => 50,
            };
            commands.push(Command::Load(Box::new(Opening {
                room,
                keeps_running: true,
                ..entry.document().into()
            })));
        }
        row.on_hover_ui(|ui| {
            ui.label(RichText::new(entry.name).font(style::bold(13.0)));
            ui.label(entry.description);
            let credit: Vec<String> = entry
                .discoverer
                .map(str::to_owned)
                .into_iter()
                .chain(entry.year.map(|year| year.to_string()))
                .collect();
            if !credit.is_empty() {
                ui.weak(credit.join(", "));
            }
        });
    }
}
