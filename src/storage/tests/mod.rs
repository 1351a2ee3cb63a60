//! Windows without Bevy: tabs and an autosaver, on a real folder.

mod autosave;
mod tabs;
mod windows;

use std::path::Path;
use std::time::Duration;

use super::{Autosave, Autosaver, Storage, Unreadable};
use crate::board::Document;
use crate::geometry::Point;
use crate::jobs::Jobs;
use crate::session::{Opening, Session, Tabs};
use crate::testing::picture;

struct Window {
    tabs: Tabs,
    autosaver: Autosaver,
    notices: String,
}

impl Window {
    fn launch(folder: &Path) -> Self {
        Self::launch_with(Storage::new(folder))
    }

    fn launch_with(storage: Storage) -> Self {
        let mut unreadable = Vec::new();
        let stored = storage.read_tabs(&mut unreadable);
        let mut tabs = Tabs::default();
        let placeholder = tabs.shown().id();
        for opening in stored.openings {
            tabs.add(opening);
        }
        tabs.close(placeholder);
        tabs.show_place(stored.shown);
        let mut autosaver = Autosaver::new(storage, stored.listed);
        autosaver.note(&tabs);
        Self {
            tabs,
            autosaver,
            notices: unreadable.iter().map(Unreadable::to_string).collect(),
        }
    }

    /// Shows a board in a new tab, or in place of a blank one.
    fn open(&mut self, opening: Opening) {
        if self.tabs.shown().is_vacant() {
            self.tabs.shown_mut().open(opening);
        } else {
            let id = self.tabs.add(opening);
            self.tabs.show(id);
        }
        self.autosaver.note(&self.tabs);
    }

    /// A tab for each letter, with that as its name and one cell.
    fn open_named(&mut self, names: &str) {
        for name in names.chars() {
            let mut document = Document::from(picture("O", "Life"));
            document.name = Some(name.to_string());
            self.open(document.into());
        }
    }

    /// Adds a cell to the board on screen.
    fn draw(&mut self, x: i128) {
        let session = self.tabs.shown_mut();
        session.begin_stroke(Point::new(x, 9), 1).unwrap();
        session.end_stroke();
        self.autosaver.note(&self.tabs);
    }

    fn close_shown(&mut self) {
        self.tabs.close(self.tabs.shown().id());
        self.autosaver.note(&self.tabs);
    }

    fn autosave(&mut self) {
        let mut jobs = Jobs::default();
        self.autosaver.note(&self.tabs);
        self.autosaver.hurry();
        while self.autosaver.is_pending() {
            let news = self.autosaver.update(self.tabs.shown().id(), &mut jobs);
            self.notices.extend(news.iter().map(|it| format!("{it:?}")));
            jobs.work_for(Duration::ZERO);
        }
    }

    fn quit(mut self) {
        self.autosaver.note(&self.tabs);
    }

    fn kill(self) {
        std::mem::forget(self.autosaver);
    }

    /// The names in order, with that of the tab on screen in capitals.
    fn strip(&self) -> String {
        let mut names: Vec<String> = self.tabs.iter().map(Session::title).collect();
        names[self.tabs.shown_place()].make_ascii_uppercase();
        names.concat()
    }
}

fn autosaves(folder: &Path) -> Vec<Autosave> {
    Storage::new(folder).autosaves(&mut Vec::new())
}
