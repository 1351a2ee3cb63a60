//! The list of autosaves: bringing one back, or deleting it.

use bevy_egui::egui::{Align, Button, Layout, RichText, ScrollArea, Ui, Vec2, WidgetType, vec2};

use super::request::FileCommand;
use crate::app::base::{CloseDialog, CommandContext, Dialog, InNewTab, Outbox, Topic};
use crate::app::widgets::{bind, described, dialog_buttons_ui, icon, icons};
use crate::board::counted;
use crate::session::{Activity, Autosave, Header, Storage};

const ROW_HEIGHT: f32 = 28.0;

pub fn ask(storage: Option<&Storage>, context: &mut CommandContext<'_>) {
    let mut damaged = Vec::new();
    let autosaves = match storage {
        Some(storage) => storage.autosaves(&mut damaged),
        None => Vec::new(),
    };
    context.notices.warn_of_each(Topic::General, damaged);
    context.dialog.open(RecoverDialog {
        autosaves,
        to_delete: None,
    });
}

/// Opens an autosave in a new tab, or shows the tab that it is of.
pub fn recover(autosave: Autosave, storage: &Storage, context: &mut CommandContext<'_>) {
    let open_at = context
        .sessions
        .iter()
        .position(|session| storage.is_autosave_of(&autosave, session.board_id()));
    match open_at {
        Some(place) => context.sessions.show_place(place),
        None => context.start(Activity::Reading, Topic::Opening, async move {
            autosave.read().map(InNewTab).map_err(anyhow::Error::msg)
        }),
    }
}

pub struct RecoverDialog {
    pub autosaves: Vec<Autosave>,
    /// The place of the one whose deletion waits for a second click.
    to_delete: Option<usize>,
}

impl Dialog for RecoverDialog {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Recover a board");
        if self.autosaves.is_empty() {
            ui.weak("No board has been autosaved yet.");
        } else {
            ui.weak("Recent boards, from this window and others. Each comes back in a tab, with its timeline, so Reset returns to its start.");
        }
        let height = room.y - 45.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                for place in 0..self.autosaves.len() {
                    self.row_ui(ui, place, outbox);
                }
            });
        dialog_buttons_ui(ui, "Close", Some(CloseDialog), outbox, |_, _| {});
    }
}

impl RecoverDialog {
    fn row_ui(&mut self, ui: &mut Ui, place: usize, outbox: &mut Outbox<'_>) {
        let autosave = &self.autosaves[place];
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            if self.to_delete == Some(place) {
                let words = RichText::new("Delete for good").color(ui.visuals().error_fg_color);
                let command = FileCommand::DeleteAutosave(Box::new(autosave.clone()));
                bind(ui.button(words), command, outbox);
            } else {
                let button = ui.add(icon(ui, icons::TRASH));
                let tooltip = "Delete this autosave, to make room";
                if described(button, WidgetType::Button, "Delete", tooltip).clicked() {
                    self.to_delete = Some(place);
                }
            }
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                autosave_ui(ui, autosave, outbox);
            });
        });
    }
}

fn autosave_ui(ui: &mut Ui, autosave: &Autosave, outbox: &mut Outbox<'_>) {
    let header = &autosave.header;
    let edited = if header.edited { "edited, " } else { "" };
    let when = RichText::new(format!("{edited}{}", ago(header.saved_at)))
        .small()
        .weak();
    let row = Button::new(&header.summary)
        .right_text(when)
        .truncate()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    bind(
        ui.add(row),
        FileCommand::Recover(Box::new(autosave.clone())),
        outbox,
    );
}

fn ago(milliseconds_since_1970: u64) -> String {
    let minutes = Header::now().saturating_sub(milliseconds_since_1970) / 60_000;
    let hours = minutes / 60;
    if minutes == 0 {
        "just now".to_owned()
    } else if hours == 0 {
        counted(minutes, "minute") + " ago"
    } else if hours < 48 {
        counted(hours, "hour") + " ago"
    } else {
        counted(hours / 24, "day") + " ago"
    }
}
