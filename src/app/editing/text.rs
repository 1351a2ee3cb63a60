//! The text tool, which makes a stamp of typed words.

use bevy::prelude::{App, World};
use bevy_egui::egui::{Key, Sense, Ui, Vec2, vec2};

use crate::app::base::{
    AddCommands, Dialog, Entry, OpenDialog, Outbox, Section, Sessions, Settings, UserCommand,
    shift, shown_session,
};
use crate::app::widgets::{dialog_buttons_ui, dialog_field_ui, paint_thumbnail, row_ui, side_ui};
use crate::board::{Board, Pattern};
use crate::picture::{Palette, cells_of_text};
use crate::rule::Rule;
use crate::session::Floating;

const MAX_LETTERS: usize = 100;
const MAX_HEIGHT: u32 = 64;
const FIRST_HEIGHT: u32 = 9;

pub fn plugin(app: &mut App) {
    let entry = Entry::new(
        AskText,
        "Text…",
        "Type some words, and stamp them on the board",
    );
    app.add_commands(Section::Tools, [entry.on(shift(Key::T))]);
}

#[derive(PartialEq)]
struct AskText;

impl UserCommand for AskText {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let dialog = TextDialog {
            text: String::new(),
            height: FIRST_HEIGHT,
            palette: world
                .resource::<Settings>()
                .palette_for(shown_session(world)),
        };
        world.resource_mut::<OpenDialog>().open(dialog);
        Ok(())
    }
}

struct TextDialog {
    text: String,
    height: u32,
    palette: Palette,
}

impl Dialog for TextDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Write on the board");
        let entered = dialog_field_ui(ui, &mut self.text, "Words", "Your name, perhaps");
        self.text = self.text.chars().take(MAX_LETTERS).collect();
        row_ui(ui, "Height", |ui| {
            side_ui(
                ui,
                &mut self.height,
                MAX_HEIGHT,
                "Height of capitals",
                outbox,
            );
        });
        let cells = cells_of_text(&self.text, self.height);
        let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), 80.0), Sense::hover());
        paint_thumbnail(ui, place, &cells, &Rule::default(), &self.palette);
        let stamp = || (!cells.is_empty()).then(|| StampText(cells.clone()));
        if entered && let Some(stamp) = stamp() {
            outbox.send(stamp);
        }
        dialog_buttons_ui(ui, "Stamp", stamp(), outbox, |_, _| {});
    }
}

struct StampText(Pattern);

impl UserCommand for StampText {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<OpenDialog>().close();
        let session = world.resource_mut::<Sessions>().into_inner().shown_mut();
        let words = Board::new(self.0.clone(), session.board().rule().on_plane(), 0)?;
        session.float(Floating::paste(&words));
        Ok(())
    }
}
