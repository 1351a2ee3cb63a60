//! The list of built-in patterns.

use bevy::prelude::{In, World};
use bevy_egui::egui::{Response, RichText, Ui};
use foldhash::HashMap;

use crate::app::base::{CommandContext, Outbox, UserCommand};
use crate::app::widgets::{
    ListRow, Scene, heading_ui, icons, paint_thumbnail, row_action_ui, scrolling_ui, style,
};
use crate::board::Board;
use crate::library::{self, Category, Entry};
use crate::session::{Floating, Opening};

pub const ROW_HEIGHT: f32 = 50.0;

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

/// Such as a circuit, whose signals move along wires that stay where they are.
fn keeps_its_bounds(board: &Board) -> bool {
    board
        .advanced(8)
        .is_ok_and(|later| later.bounds() == board.bounds())
}

fn apply(In(command): In<LibraryCommand>, mut context: CommandContext<'_>) {
    match command {
        LibraryCommand::Open(entry) => {
            let document = entry.document();
            let room = match entry.category {
                Category::StillLife | Category::Oscillator => 0,
                Category::Part => 8,
                Category::Spaceship | Category::Gun => 20,
                Category::OtherRule if keeps_its_bounds(&document.board) => 0,
                _ => 50,
            };
            let session = context.session().id();
            context.open(
                session,
                Opening {
                    room,
                    keeps_running: true,
                    ..document.into()
                },
            );
        }
        LibraryCommand::Stamp(entry) => {
            // A small window needs the library's room for the board.
            context.panels.close_standing_sheets();
            let stamp = Floating::stamp(&entry.document().board);
            context.session().float(stamp);
        }
    }
}

#[derive(Default)]
pub struct BuiltInList {
    /// The patterns whose thumbnails have been in view.
    boards: HashMap<&'static str, Board>,
}

impl BuiltInList {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        category: Option<Category>,
        words: &str,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        let groups = groups(category, words);
        // Each list has a place of its own, so that a search shows its best match.
        scrolling_ui(ui, &format!("library {category:?} {words}"), |ui| {
            if groups.is_empty() {
                ui.weak("No pattern matches.");
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            for group in groups {
                heading_ui(ui, group.heading);
                for entry in group.entries {
                    self.entry_ui(ui, entry, scene, outbox);
                }
            }
        });
    }

    fn entry_ui(
        &mut self,
        ui: &mut Ui,
        entry: &'static Entry,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        let row = ListRow {
            height: ROW_HEIGHT,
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
        if stamp_ui(ui, &row, entry.name) {
            outbox.send(LibraryCommand::Stamp(entry));
        } else if row.clicked() {
            outbox.send(LibraryCommand::Open(entry));
        }
        row.on_hover_ui(|ui| tooltip_ui(ui, entry));
    }
}

pub fn open_best_match(category: Option<Category>, words: &str, outbox: &mut Outbox<'_>) {
    if let Some(group) = groups(category, words).first() {
        outbox.send(LibraryCommand::Open(group.entries[0]));
    }
}

struct Group {
    heading: &'static str,
    entries: Vec<&'static Entry>,
}

fn groups(wanted: Option<Category>, words: &str) -> Vec<Group> {
    let is_wanted = |entry: &&Entry| wanted.is_none_or(|category| category == entry.category);
    let mut groups = Vec::new();
    if words.is_empty() {
        if wanted.is_none() {
            groups.push(Group {
                heading: "Start here",
                entries: library::start_here().collect(),
            });
        }
        for entries in library::entries().chunk_by(|a, b| a.category == b.category) {
            groups.push(Group {
                heading: entries[0].category.label(),
                entries: entries.iter().filter(is_wanted).collect(),
            });
        }
    } else {
        groups.push(Group {
            heading: "Best match first",
            entries: library::search(words)
                .into_iter()
                .filter(is_wanted)
                .collect(),
        });
    }
    groups.retain(|group| !group.entries.is_empty());
    groups
}

/// The button on the row under the pointer, or for fingers on every row. Says whether it was clicked.
pub fn stamp_ui(ui: &mut Ui, row: &Response, name: &str) -> bool {
    let name = format!("Stamp {name}");
    let tooltip = "Stamp it on the present board, as often as you like";
    let is_offered = if style::layout(ui).is_touch {
        ui.is_rect_visible(row.rect)
    } else {
        row.contains_pointer()
    };
    is_offered && row_action_ui(ui, row, icons::STAMP, &name, tooltip)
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
