//! The list of what is stored: bringing a board or a search back, or deleting it.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, ScrollArea, Ui, UiBuilder, WidgetType, vec2};

use super::autosave::Autosaving;
use super::request::{FileCommand, FileRequest, FileUse};
use crate::app::base::{
    AddCommands, AppSystems, Background, CloseDialog, CommandContext, Dialog, Entry, JobResult,
    OpenDialog, Outbox, Section, Sessions, Topic, UserCommand,
};
use crate::app::widgets::{
    ListRow, described, dialog_buttons_ui, icon, icons, paint_icon, paint_preview, style,
};
use crate::board::counted;
use crate::jobs::{Activity, Job, SessionId};
use crate::library::Preview;
use crate::picture::Palette;
use crate::search::Findings;
use crate::session::Opening;
use crate::storage::{self, Autosave, Storage};

const ROW_HEIGHT: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    let tooltip = "Bring back a board from its autosave, or an earlier search";
    app.add_commands(
        Section::Opening,
        [Entry::new(RecoverCommand::Ask, "Recover…", tooltip)],
    );
    app.add_systems(
        Update,
        read_details
            .after(AppSystems::Browse)
            .before(AppSystems::Simulate),
    );
}

#[derive(Clone, Debug, PartialEq)]
pub enum RecoverCommand {
    Ask,
    Open(Box<Autosave>),
    Delete(PathBuf),
}

impl UserCommand for RecoverCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(apply, self.clone())?
    }
}

fn apply(
    In(command): In<RecoverCommand>,
    mut context: CommandContext<'_>,
    autosaving: Option<Res<Autosaving>>,
) -> anyhow::Result<()> {
    let Some(storage) = autosaving.as_ref().map(|autosaving| autosaving.storage()) else {
        anyhow::bail!("nothing can be stored here, so there is nothing to recover.");
    };
    match command {
        RecoverCommand::Ask => ask(storage, &mut context),
        RecoverCommand::Open(autosave) => open(*autosave, storage.clone(), &mut context),
        RecoverCommand::Delete(path) => {
            storage::delete(&path).map_err(anyhow::Error::msg)?;
            if let Some(dialog) = context.dialog.get_mut::<RecoverDialog>() {
                dialog.rows.retain(|row| row.path != path);
            }
        }
    }
    Ok(())
}

fn ask(storage: &Storage, context: &mut CommandContext<'_>) {
    let mut unreadable = Vec::new();
    let mut rows = Vec::new();
    for autosave in storage.autosaves(&mut unreadable) {
        if !autosave.header.is_blank() {
            rows.push(Row::new(autosave.path.clone(), Some(autosave)));
        }
    }
    rows.extend(
        storage
            .searches()
            .into_iter()
            .map(|path| Row::new(path, None)),
    );
    let reasons = unreadable.iter().map(ToString::to_string);
    context.notices.warn_of_each(Topic::General, reasons);
    context.dialog.open(RecoverDialog {
        rows,
        palette: context.settings.palette(),
        to_delete: None,
        wanted: None,
        reading: None,
    });
}

fn open(autosave: Autosave, storage: Storage, context: &mut CommandContext<'_>) {
    context.dialog.close();
    let is_it = |id| storage.autosave_path(id) == autosave.path;
    if !context.sessions.show_board(is_it) {
        context.start(Activity::Reading, Topic::Opening, async move {
            Ok(Recovered(storage.restore(&autosave)?))
        });
    }
}

struct Recovered(Opening);

impl JobResult for Recovered {
    fn apply(
        self: Box<Self>,
        _: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let Self(opening) = *self;
        // The user may have asked for it again while it was being read.
        let its_id = opening.autosave.as_ref().map(|record| record.id());
        if !context.sessions.show_board(|id| Some(id) == its_id) {
            context.open_in_new_tab(opening);
        }
        Ok(())
    }
}

pub struct RecoverDialog {
    rows: Vec<Row>,
    palette: Palette,
    /// The file whose deletion waits for a second click.
    to_delete: Option<PathBuf>,
    /// The place of a row that is in view and still lacks its detail.
    wanted: Option<usize>,
    reading: Option<(PathBuf, Job<Detail>)>,
}

struct Row {
    path: PathBuf,
    /// `None` for a search.
    autosave: Option<Autosave>,
    detail: Option<Detail>,
}

/// What only the whole file tells.
enum Detail {
    Thumbnail(Preview),
    Search(String),
    Unreadable(String),
}

impl Row {
    fn new(path: PathBuf, autosave: Option<Autosave>) -> Self {
        Self {
            path,
            autosave,
            detail: None,
        }
    }

    fn title(&self) -> &str {
        match (&self.autosave, &self.detail) {
            (Some(autosave), _) => &autosave.header.summary,
            (None, Some(Detail::Search(title))) => title,
            (None, _) => "Soup search",
        }
    }

    fn remark(&self) -> String {
        match (&self.autosave, &self.detail) {
            (_, Some(Detail::Unreadable(reason))) => reason.clone(),
            (Some(Autosave { header, .. }), _) if header.holds_work() => {
                format!("Edited, {}", ago(header.minutes_old()))
            }
            (Some(autosave), _) => format!("Not edited, {}", ago(autosave.header.minutes_old())),
            (None, _) => "Search results".to_owned(),
        }
    }
}

fn read_detail(path: &std::path::Path, autosave: Option<&Autosave>) -> anyhow::Result<Detail> {
    let Some(autosave) = autosave else {
        let findings = Findings::open(path)?;
        let (rule, symmetry) = (&findings.series.rule, findings.series.symmetry);
        let soups = counted(findings.soups.len(), "soup");
        return Ok(Detail::Search(format!("{rule} · {symmetry} · {soups}")));
    };
    let (opening, header) = autosave.read()?;
    // Work is known by what was drawn, which may have died out or grown beyond recognition.
    let keyframes = opening
        .timeline
        .iter()
        .flat_map(|timeline| timeline.boards());
    let last_drawn = keyframes.filter(|board| board.bounds().is_some()).last();
    let shown = &opening.document.board;
    let board = last_drawn.filter(|_| header.holds_work() || shown.bounds().is_none());
    Ok(Detail::Thumbnail(Preview::of(board.unwrap_or(shown))))
}

/// Reads the files of the rows in view, one at a time.
fn read_details(
    mut dialog: ResMut<OpenDialog>,
    sessions: Res<Sessions>,
    mut jobs: ResMut<Background>,
) {
    let Some(dialog) = dialog.get_mut::<RecoverDialog>() else {
        return;
    };
    if let Some((path, job)) = &dialog.reading {
        let Some(result) = job.take_result() else {
            return;
        };
        if let Some(row) = dialog.rows.iter_mut().find(|row| row.path == *path) {
            row.detail = Some(result.unwrap_or_else(|error| Detail::Unreadable(error.to_string())));
        }
        dialog.reading = None;
    }
    let wanted = dialog
        .wanted
        .take()
        .and_then(|place| dialog.rows.get(place));
    if let Some(row) = wanted.filter(|row| row.detail.is_none()) {
        let (path, autosave) = (row.path.clone(), row.autosave.clone());
        let work = async move { read_detail(&path, autosave.as_ref()) };
        let job = jobs.start(sessions.shown().id(), Activity::Observing, work);
        dialog.reading = Some((row.path.clone(), job));
    }
}

impl Dialog for RecoverDialog {
    fn ui(&mut self, ui: &mut Ui, room: egui::Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Recover");
        if self.rows.is_empty() {
            ui.weak("Nothing has been autosaved yet.");
        } else {
            ui.weak("Boards that you edited stay here until you delete them, and so do searches.");
        }
        let height = (room.y - 45.0).max(ROW_HEIGHT);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, places| {
                    self.wanted = places
                        .clone()
                        .find(|&place| self.rows[place].detail.is_none());
                    for place in places {
                        ui.horizontal(|ui| self.row_ui(ui, place, outbox));
                    }
                });
        });
        if self.wanted.is_some() && self.reading.is_none() {
            ui.ctx().request_repaint();
        }
        dialog_buttons_ui(ui, "Close", Some(CloseDialog), outbox, |_, _| {});
    }

    fn width(&self, _room: egui::Vec2) -> f32 {
        480.0
    }
}

impl RecoverDialog {
    #[cfg(test)]
    pub fn autosaves(&self) -> Vec<Autosave> {
        self.rows
            .iter()
            .filter_map(|row| row.autosave.clone())
            .collect()
    }

    #[cfg(test)]
    pub fn thumbnail_count(&self) -> usize {
        let has_one = |row: &&Row| matches!(row.detail, Some(Detail::Thumbnail(_)));
        self.rows.iter().filter(has_one).count()
    }

    fn row_ui(&mut self, ui: &mut Ui, place: usize, outbox: &mut Outbox<'_>) {
        const CONFIRMATION_WIDTH: f32 = 120.0;
        let row = &self.rows[place];
        let is_confirming = self.to_delete.as_ref() == Some(&row.path);
        let button_width = if is_confirming {
            CONFIRMATION_WIDTH
        } else {
            style::icon_size(ui).x
        };
        ui.set_height(ROW_HEIGHT);
        let mut left = ui.available_rect_before_wrap();
        left.max.x -= button_width + ui.spacing().item_spacing.x;
        ui.scope_builder(UiBuilder::new().max_rect(left), |ui| {
            summary_ui(ui, row, &self.palette, outbox);
        });

        ui.spacing_mut().button_padding.x = 6.0;
        if is_confirming {
            let words = RichText::new("Delete for good").color(ui.visuals().error_fg_color);
            if ui
                .add(Button::new(words).min_size(vec2(button_width, 0.0)))
                .clicked()
            {
                outbox.send(RecoverCommand::Delete(row.path.clone()));
            }
        } else {
            let button = ui.add(icon(ui, icons::TRASH));
            if described(button, WidgetType::Button, "Delete", "Delete this").clicked() {
                self.to_delete = Some(row.path.clone());
            }
        }
    }
}

fn summary_ui(ui: &mut Ui, row: &Row, palette: &Palette, outbox: &mut Outbox<'_>) {
    let list_row = ListRow {
        height: ROW_HEIGHT,
        title: row.title(),
        detail: &row.remark(),
        is_selected: false,
    };
    let response = list_row.ui(ui, |ui, rect| match &row.detail {
        Some(Detail::Thumbnail(preview)) => paint_preview(ui, rect, preview, palette),
        Some(Detail::Search(_)) => paint_icon(ui, rect, icons::BINOCULARS),
        Some(Detail::Unreadable(_)) => paint_icon(ui, rect, icons::FILE_DASHED),
        None => paint_icon(ui, rect, icons::FILE),
    });
    if !response.clicked() {
        return;
    }
    match &row.autosave {
        Some(autosave) => outbox.send(RecoverCommand::Open(Box::new(autosave.clone()))),
        None => {
            let request = FileRequest::chosen(FileUse::OpenSearch, row.path.clone());
            outbox.send(FileCommand::Use(request));
        }
    }
}

fn ago(minutes: u64) -> String {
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
