//! The comments' opening in the insight panel, and the viewer that has all of them.

use bevy::prelude::{App, World};
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{FontId, Frame, Key, Label, RichText, ScrollArea, Ui, Vec2};

use super::shown::ShownComments;
use crate::app::base::{
    AddCommands, CloseDialog, CopyText, Dialog, Entry, OpenDialog, Outbox, Section, Sessions,
    UserCommand, key, shown_session,
};
use crate::app::widgets::{Scene, bind, dialog_buttons_ui};
use crate::comments::{Comments, opening_of, wrapped};
use crate::session::Session;

/// The panel shows this many rows, and never lays out more letters than could fill them.
const OPENING_ROWS: usize = 6;
const OPENING_CHARS: usize = 600;

/// Comments often hold tables and diagrams, so the viewer keeps their columns.
const FONT: FontId = FontId::monospace(13.0);
const LETTER_WIDTH: f32 = 7.9;
const ROW_HEIGHT: f32 = 17.0;
const PAGE_PADDING: i8 = 12;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        ReadComments,
        "Read comments…",
        "Show all that the pattern's file says about it",
    );
    app.add_commands(
        Section::Questions,
        [entry
            .on(key(Key::F3))
            .only_if(|world| !shown_session(world).document().comments.is_empty())],
    );
}

#[derive(PartialEq)]
struct ReadComments;

impl UserCommand for ReadComments {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let viewer = Viewer::new(world.resource::<Sessions>().shown());
        world.resource_mut::<OpenDialog>().open(viewer);
        Ok(())
    }
}

/// The first few lines, with a link to the viewer if there is more.
pub fn comments_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let comments = scene.world.resource::<ShownComments>();
    let mut has_more = false;
    if !comments.prose.is_empty() {
        let opening = opening_of(&comments.prose, OPENING_CHARS);
        let font = FontId::proportional(12.0);
        let ink = ui.visuals().text_color();
        let mut job = LayoutJob::simple(opening.trim_end().to_owned(), font, ink, 0.0);
        job.wrap = TextWrapping {
            max_width: ui.available_width(),
            max_rows: OPENING_ROWS,
            ..TextWrapping::default()
        };
        let text = ui.painter().layout_job(job);
        has_more = text.elided || opening.chars().count() == OPENING_CHARS;
        ui.add(Label::new(text).show_tooltip_when_elided(false));
    }
    if has_more {
        let link = RichText::new("Read all…").size(12.0);
        bind(ui.link(link), ReadComments, outbox);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Prose,
    Script,
}

struct Viewer {
    title: String,
    author: Option<String>,
    comments: Comments,
    page: Page,
    /// The page's lines, wrapped at `columns`. Only those in view are laid out.
    rows: Vec<String>,
    columns: Option<usize>,
}

impl Viewer {
    fn new(session: &Session) -> Self {
        let document = session.document();
        let author = document.author.as_deref();
        Self {
            title: session.short_title(),
            author: author.map(|author| author.chars().take(OPENING_CHARS).collect()),
            comments: Comments::new(&document.comments),
            page: Page::Prose,
            rows: Vec::new(),
            columns: None,
        }
    }

    fn lines(&self) -> &[String] {
        match self.page {
            Page::Prose => &self.comments.prose,
            Page::Script => &self.comments.script,
        }
    }

    fn pages_ui(&mut self, ui: &mut Ui) {
        for (page, name, tooltip) in [
            (Page::Prose, "Comments", "What is written for people"),
            (
                Page::Script,
                "LifeViewer script",
                "It is saved and copied with the pattern",
            ),
        ] {
            let button = ui.selectable_value(&mut self.page, page, name);
            if button.on_hover_text(tooltip).changed() {
                self.columns = None;
            }
        }
    }

    fn page_ui(&mut self, ui: &mut Ui, height: f32) {
        // One column is left for the scroll bar.
        let columns = ((ui.available_width() / LETTER_WIDTH) as usize).max(21) - 1;
        if self.columns.replace(columns) != Some(columns) {
            self.rows = wrapped(self.lines(), columns);
        }
        if self.rows.is_empty() {
            ui.set_min_width(ui.available_width());
            ui.weak("This pattern has no comments.");
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().scroll.dormant_handle_opacity = 0.6;
        ScrollArea::vertical()
            .id_salt((&self.title, self.page == Page::Prose))
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, shown| {
                scroll_with_keys(ui, height);
                for row in &self.rows[shown] {
                    let text = RichText::new(row).font(FONT).line_height(Some(ROW_HEIGHT));
                    ui.add(Label::new(text).extend().selectable(true));
                }
            });
    }
}

fn scroll_with_keys(ui: &Ui, page_height: f32) {
    for (key, distance) in [
        (Key::ArrowUp, ROW_HEIGHT),
        (Key::ArrowDown, -ROW_HEIGHT),
        (Key::PageUp, page_height - ROW_HEIGHT),
        (Key::PageDown, ROW_HEIGHT - page_height),
    ] {
        if ui.input(|input| input.key_pressed(key)) {
            ui.scroll_with_delta(Vec2::DOWN * distance);
        }
    }
}

impl Dialog for Viewer {
    fn ui(&mut self, ui: &mut Ui, room: Vec2, outbox: &mut Outbox<'_>) {
        ui.add(Label::new(RichText::new(&self.title).heading()).truncate());
        if let Some(author) = &self.author {
            ui.add(Label::new(RichText::new(author).weak()).truncate());
        }
        if !self.comments.script.is_empty() {
            ui.horizontal(|ui| self.pages_ui(ui));
        }
        let ignored = &self.comments.directions.ignored;
        let top = ui.cursor().top();
        if self.page == Page::Script && !ignored.is_empty() {
            let words = format!("Petri ignores {}.", ignored.join(", "));
            ui.add(Label::new(RichText::new(words).weak()).truncate());
        }
        let height = room.y - 90.0 - (ui.cursor().top() - top);
        Frame::new()
            .fill(ui.visuals().extreme_bg_color)
            .corner_radius(8)
            .inner_margin(PAGE_PADDING)
            .show(ui, |ui| self.page_ui(ui, height));
        dialog_buttons_ui(ui, "Close", Some(CloseDialog), outbox, |ui, outbox| {
            let copy = ui.button("Copy all");
            if copy.on_hover_text("Copy the text of this page").clicked() {
                outbox.send(CopyText(self.lines().join("\n")));
            }
        });
    }

    fn width(&self, room: Vec2) -> f32 {
        room.x.min(800.0)
    }
}
