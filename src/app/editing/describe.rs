//! The dialog for a board's name, author and comments.

use bevy::prelude::{App, World};
use bevy_egui::egui::{Key, Modifiers, Response, ScrollArea, TextEdit, Ui, Vec2, WidgetType, vec2};

use crate::app::base::{
    AddCommands, Dialog, Entry, OpenDialog, Outbox, Section, Sessions, UserCommand, key,
};
use crate::app::widgets::{described, dialog_buttons_ui, row_ui, text_field, was_entered};
use crate::session::Description;

/// Longer comments would make every key press in the dialog slow.
const MAX_COMMENT_BYTES: usize = 200_000;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        DescribeCommand::Ask,
        "Name and comments…",
        "Change the board's name, author and comments",
    );
    app.add_commands(Section::OtherEdits, [entry.on(key(Key::F2))]);
}

#[derive(Clone, Debug, PartialEq)]
pub enum DescribeCommand {
    Ask,
    Set(Description),
}

impl UserCommand for DescribeCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let mut sessions = world.resource_mut::<Sessions>();
        let session = sessions.shown_mut();
        match self {
            Self::Ask => {
                session.put_back_selection();
                let description = Description::of(session.document());
                world.resource_mut::<OpenDialog>().open(DescribeDialog {
                    can_edit_comments: description.comments.len() <= MAX_COMMENT_BYTES,
                    description,
                    is_new: true,
                });
            }
            Self::Set(description) => {
                session.describe(description);
                world.resource_mut::<OpenDialog>().close();
            }
        }
        Ok(())
    }
}

struct DescribeDialog {
    description: Description,
    can_edit_comments: bool,
    /// Whether the name has yet to be given the keyboard.
    is_new: bool,
}

impl Dialog for DescribeDialog {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Name and comments");
        // In the comments, Enter alone starts a new line.
        let mut is_done = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        row_ui(ui, "Name", |ui| {
            let field = line_ui(
                ui,
                &mut self.description.name,
                "Name",
                "What the pattern is called",
            );
            is_done |= was_entered(&field);
            self.is_new &= !field.has_focus();
            if self.is_new {
                field.request_focus();
            }
        });
        row_ui(ui, "Author", |ui| {
            let field = line_ui(
                ui,
                &mut self.description.author,
                "Author",
                "Who found or built it, and when",
            );
            is_done |= was_entered(&field);
        });
        if self.can_edit_comments {
            comments_ui(ui, &mut self.description.comments, room);
        } else {
            ui.weak("The comments are too long to edit here, and stay as they are.");
        }

        let command = DescribeCommand::Set(self.description.clone());
        if is_done {
            outbox.send(command.clone());
        }
        dialog_buttons_ui(ui, "Apply", Some(command), outbox, |_, _| {});
    }

    fn width(&self, room: Vec2) -> f32 {
        room.x.min(560.0)
    }

    fn holds_typing(&self) -> bool {
        true
    }
}

fn line_ui(ui: &mut Ui, text: &mut String, name: &str, hint: &'static str) -> Response {
    let field = ui.add(text_field(ui, text, ui.available_width()).hint_text(hint));
    described(field, WidgetType::TextEdit, name, hint)
}

fn comments_ui(ui: &mut Ui, comments: &mut String, room: Vec2) {
    let height = (room.y - 100.0).clamp(60.0, 300.0);
    ScrollArea::vertical().max_height(height).show(ui, |ui| {
        let field = TextEdit::multiline(comments)
            .hint_text("Comments, which are saved and copied with the pattern")
            .margin(vec2(8.0, 5.0))
            .desired_width(f32::INFINITY)
            .desired_rows(8);
        let tooltip = "Enter starts a new line; with Ctrl or Cmd it applies";
        described(ui.add(field), WidgetType::TextEdit, "Comments", tooltip);
    });
}
