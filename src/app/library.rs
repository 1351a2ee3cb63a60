//! The library tab: the built-in patterns, to open with a click or to stamp on the board.

use bevy::prelude::{In, World};
use bevy_egui::egui::{RichText, Ui, WidgetType};
use egui_phosphor::regular as icons;
use foldhash::HashMap;

use super::base::{CommandContext, Outbox, UserCommand};
use super::widgets::{
    Choice, ListRow, Scene, choice_ui, described, heading_ui, paint_thumbnail, row_action_ui,
    scrolling_ui, style, text_field,
};
use crate::board::Board;
use crate::library::{self, Category, Entry};
use crate::session::{Floating, Opening};

#[derive(Clone, Copy)]
pub enum LibraryCommand {
    Open(&'static Entry),
    Stamp(&'static Entry),
}

impl UserCommand for LibraryCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        Ok(world.run_system_cached_with(apply, *self)?)
    }
}

fn apply(In(command): In<LibraryCommand>, mut context: CommandContext<'_>) {
    match command {
        LibraryCommand::Open(entry) => {
            let room = match entry.category {
                Category::StillLife | Category::Oscillator => 0,
                Category::Spaceship | Category::Gun => 20,
                _ => 50,
            };
            let session = context.session().id();
            context.open(
                session,
                Opening {
                    room,
                    keeps_running: true,
                    ..entry.document().into()
                },
            );
        }
        LibraryCommand::Stamp(entry) => context
            .session()
            .float(Floating::stamp(&entry.document().board)),
    }
}

#[derive(Default)]
pub struct LibraryTab {
    words: String,
    category: Option<Category>,
    /// The patterns whose thumbnails have been in view.
    boards: HashMap<&'static str, Board>,
}

impl LibraryTab {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        self.filter_ui(ui);
        let entries: Vec<&'static Entry> = library::entries()
            .iter()
            .filter(|entry| self.is_wanted(entry))
            .collect();
        scrolling_ui(ui, "library", |ui| {
            if entries.is_empty() {
                ui.weak("No pattern matches.");
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            for group in entries.chunk_by(|a, b| a.category == b.category) {
                heading_ui(ui, group[0].category.label());
                for entry in group {
                    self.entry_ui(ui, entry, scene, outbox);
                }
            }
        });
    }

    fn is_wanted(&self, entry: &Entry) -> bool {
        self.category
            .is_none_or(|category| category == entry.category)
            && entry.matches(&self.words)
    }

    fn filter_ui(&mut self, ui: &mut Ui) {
        let hint = format!("{}  Search", icons::MAGNIFYING_GLASS);
        let field = ui.add(text_field(&mut self.words, ui.available_width()).hint_text(hint));
        described(
            field,
            WidgetType::TextEdit,
            "Search",
            "Search names, descriptions and discoverers",
        );

        let mut choices = vec![Choice::new(None, "All categories", "")];
        for category in Category::ALL {
            choices.push(Choice::new(Some(category), category.label(), ""));
        }
        if let Some(category) = choice_ui(ui, "Category", self.category, &choices) {
            self.category = category;
        }
    }

    fn entry_ui(
        &mut self,
        ui: &mut Ui,
        entry: &'static Entry,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        let row = ListRow {
            height: 50.0,
            title: entry.name,
            detail: entry.behavior.unwrap_or(entry.description),
            is_selected: scene.session.document().name.as_deref() == Some(entry.name),
        };
        let row = row.ui(ui, |ui, rect| {
            let board = self
                .boards
                .entry(entry.id)
                .or_insert_with(|| entry.document().board);
            paint_thumbnail(ui, rect, board.pattern(), board.rule(), scene.palette);
        });
        let name = format!("Stamp {}", entry.name);
        let tooltip = "Stamp it on the present board, as often as you like";
        if row.contains_pointer() && row_action_ui(ui, &row, icons::STAMP, &name, tooltip) {
            outbox.send(LibraryCommand::Stamp(entry));
        } else if row.clicked() {
            outbox.send(LibraryCommand::Open(entry));
        }
        row.on_hover_ui(|ui| tooltip_ui(ui, entry));
    }
}

fn tooltip_ui(ui: &mut Ui, entry: &Entry) {
    ui.label(RichText::new(entry.name).font(style::bold(13.0)));
    ui.label(entry.description);
    let credit = match (entry.discoverer, entry.year) {
        (Some(discoverer), Some(year)) => format!("{discoverer}, {year}"),
        (Some(discoverer), None) => discoverer.to_owned(),
        (None, Some(year)) => year.to_string(),
        (None, None) => return,
    };
    ui.weak(credit);
}
