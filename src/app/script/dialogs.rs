//! A script's questions, and the news of its failure.

use bevy::tasks::block_on;
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Align, Key, Layout, RichText, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::commands::ScriptCommand;
use super::messages::{PathKind, PathQuestion, Question};
use super::panel::output_ui;
use crate::app::base::{CloseDialog, CommandContext, CopyText, Dialog, JobResult, Outbox, Topic};
use crate::app::files::has_file_dialogs;
use crate::app::widgets::{
    dialog_buttons_ui, dialog_field_ui, primary, style, was_enter_unclaimed,
};
use crate::jobs::{Activity, SessionId};

pub struct QuestionDialog {
    question: Question,
    /// Whether the suggested text has been selected, so that typing replaces it.
    has_selected: bool,
}

impl QuestionDialog {
    pub fn new(question: Question) -> Self {
        Self {
            question,
            has_selected: false,
        }
    }
}

impl Dialog for QuestionDialog {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        let Question {
            title,
            message,
            text,
            choices,
        } = &mut self.question;
        ui.heading(if title.is_empty() {
            "From the script"
        } else {
            title
        });
        let scrolling = ScrollArea::vertical().max_height(room.y - 60.0);
        scrolling.show(ui, |ui| ui.label(message.trim()));
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            outbox.send(CloseDialog);
        }
        let Some(text) = text else {
            return choices_ui(ui, choices, outbox);
        };
        let entered = dialog_field_ui(ui, text, "Answer", "Your answer");
        self.has_selected = self.has_selected || select_all_in_focus(ui, text);
        let answer = ScriptCommand::Answer(Some(text.clone()));
        if entered {
            outbox.send(answer.clone());
        }
        dialog_buttons_ui(ui, "OK", Some(answer), outbox, |_, _| {});
    }

    /// A stray click would end the script.
    fn holds_typing(&self) -> bool {
        true
    }
}

/// Selects the text of the field that has the keyboard, and says whether there is one yet.
fn select_all_in_focus(ui: &Ui, text: &str) -> bool {
    let Some(id) = ui.memory(|memory| memory.focused()) else {
        return false;
    };
    let Some(mut state) = TextEdit::load_state(ui.ctx(), id) else {
        return false;
    };
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ui.ctx(), id);
    true
}

fn choices_ui(ui: &mut Ui, choices: &[String], outbox: &mut Outbox<'_>) {
    let takes_default = was_enter_unclaimed(ui);
    let layout = Layout::right_to_left(Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), layout, |ui| {
        for (index, choice) in choices.iter().enumerate() {
            let is_chosen = if index == 0 {
                let button = primary(ui, RichText::new(choice).font(style::bold(13.0)));
                ui.add(button).clicked() || takes_default
            } else {
                ui.button(choice).clicked()
            };
            if is_chosen {
                outbox.send(ScriptCommand::Answer(Some(choice.clone())));
            }
        }
    });
}

/// Shows the system's dialog. What the user chooses there goes to the script.
pub fn ask_path(question: PathQuestion, context: &mut CommandContext<'_>) {
    context.start(Activity::ChoosingFile, Topic::General, async move {
        Ok(PathAnswer(show_system_dialog(&question)))
    });
}

fn show_system_dialog(question: &PathQuestion) -> Option<String> {
    if !has_file_dialogs() {
        return Some(String::new());
    }
    let suggestion = &question.suggestion;
    let dialog = rfd::AsyncFileDialog::new().set_title(&question.title);
    let dialog = match (suggestion.parent(), suggestion.file_name()) {
        (Some(folder), Some(name)) if !suggestion.is_dir() => dialog
            .set_directory(folder)
            .set_file_name(name.to_string_lossy()),
        _ => dialog.set_directory(suggestion),
    };
    let chosen = match question.kind {
        PathKind::Open => block_on(dialog.pick_file()),
        PathKind::Save => block_on(dialog.save_file()),
        PathKind::Folder => block_on(dialog.pick_folder()),
    };
    Some(chosen?.path().display().to_string())
}

struct PathAnswer(Option<String>);

impl JobResult for PathAnswer {
    fn apply(
        self: Box<Self>,
        _: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context.inbox.send(ScriptCommand::Answer(self.0));
        Ok(())
    }
}

pub struct FailureDialog {
    pub title: String,
    pub advice: String,
    /// It ends with Python's traceback.
    pub output: String,
}

impl Dialog for FailureDialog {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading(&self.title);
        ui.label(&self.advice);
        output_ui(ui, &self.output, room.y.min(420.0) - 60.0);
        dialog_buttons_ui(ui, "Close", Some(CloseDialog), outbox, |ui, outbox| {
            if !self.output.is_empty() && ui.button("Copy").clicked() {
                outbox.send(CopyText(self.output.clone()));
            }
        });
    }

    fn width(&self, room: Vec2) -> f32 {
        room.x.min(680.0)
    }
}
