//! The list of a folder on disk. Only the rows in view are laid out, and only they get previews.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_egui::egui::{Button, Label, RichText, ScrollArea, Ui, WidgetType};

use super::browser::{Browser, BrowserCommand, Listing};
use super::built_in::{ROW_HEIGHT, stamp_ui};
use crate::app::base::Outbox;
use crate::app::files::{FileCommand, FileRequest, FileUse};
use crate::app::widgets::{
    ListRow, Scene, compact, described, icons, paint_icon, paint_preview, style,
};
use crate::board::counted;
use crate::formats::printable;
use crate::library::{Folder, Item, Preview};

#[derive(Default)]
pub struct FolderList {
    /// What `items` were made from.
    folder: Arc<Folder>,
    words: String,
    inner: PathBuf,
    items: Vec<Item>,
}

impl FolderList {
    pub fn ui(&mut self, ui: &mut Ui, words: &str, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let browser = scene.world.resource::<Browser>();
        let folder = match &browser.listing {
            Listing::Ready(folder) => folder,
            Listing::Failed(reason) => {
                ui.colored_label(ui.visuals().warn_fg_color, reason);
                return;
            }
            Listing::None | Listing::Scanning(_) => {
                ui.weak("Reading the folder…");
                return;
            }
        };
        if !Arc::ptr_eq(folder, &self.folder) || words != self.words {
            if folder.root != self.folder.root {
                self.inner.clear();
            }
            self.folder = Arc::clone(folder);
            self.words = words.to_owned();
            self.list_items();
        }
        if words.is_empty() {
            ui.horizontal(|ui| self.place_ui(ui));
        }
        if folder.is_partial {
            ui.weak("Some files are left out: there are too many, or a folder cannot be read.");
        }
        match (self.items.is_empty(), words.is_empty()) {
            (true, true) => drop(ui.weak("There are no pattern files here.")),
            (true, false) => drop(ui.weak("No file matches.")),
            (false, _) => self.items_ui(ui, browser, scene, outbox),
        }
    }

    pub fn open_best_match(&self, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let is_listed = matches!(scene.world.resource::<Browser>().listing, Listing::Ready(_));
        if is_listed && let Some(Item::File(path)) = self.items.first() {
            open(self.folder.root.join(path), outbox);
        }
    }

    fn list_items(&mut self) {
        self.items = if self.words.is_empty() {
            self.folder.items_in(&self.inner)
        } else {
            self.folder.search(&self.words)
        };
    }

    fn place_ui(&mut self, ui: &mut Ui) {
        let is_inside = self.inner.parent().is_some();
        let up = ui.add_enabled(is_inside, Button::new(icons::ARROW_UP));
        if described(up, WidgetType::Button, "Up", "Go to the folder above").clicked() {
            self.inner.pop();
            self.list_items();
        }
        let place = self.folder.root.join(&self.inner);
        let name = RichText::new(name_of(&place)).font(style::bold(13.0));
        ui.add(Label::new(name).truncate())
            .on_hover_text(printable(&place.to_string_lossy()));
    }

    fn items_ui(
        &mut self,
        ui: &mut Ui,
        browser: &Browser,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        let mut entered = None;
        let mut wanted = Vec::new();
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical()
            .id_salt((&self.folder.root, &self.inner, &self.words))
            .auto_shrink([false, true])
            .show_rows(ui, ROW_HEIGHT, self.items.len(), |ui, rows| {
                for item in &self.items[rows] {
                    match item {
                        Item::Folder { path, files } => {
                            if folder_ui(ui, path, *files) {
                                entered = Some(path.clone());
                            }
                        }
                        Item::File(path) => {
                            let path = self.folder.root.join(path);
                            file_ui(ui, &path, browser, scene, outbox);
                            if !browser.previews.contains_key(&path) {
                                wanted.push(path);
                            }
                        }
                    }
                }
            });
        if wanted != browser.wanted {
            outbox.send(BrowserCommand::WantPreviews(wanted));
        }
        if let Some(inner) = entered {
            self.inner = inner;
            self.list_items();
        }
    }
}

fn open(path: PathBuf, outbox: &mut Outbox<'_>) {
    outbox.send(FileCommand::Use(FileRequest::chosen(FileUse::Open, path)));
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    printable(&name.to_string_lossy())
}

/// Says whether it was clicked.
fn folder_ui(ui: &mut Ui, path: &Path, files: usize) -> bool {
    let row = ListRow {
        height: ROW_HEIGHT,
        title: &name_of(path),
        detail: &counted(files, "pattern"),
        is_selected: false,
    };
    row.ui(ui, |ui, rect| paint_icon(ui, rect, icons::FOLDER))
        .clicked()
}

fn file_ui(
    ui: &mut Ui,
    path: &Path,
    browser: &Browser,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) {
    let preview = browser.previews.get(path);
    let name = name_of(path);
    let detail = match preview {
        Some(Ok(Preview {
            population, rule, ..
        })) => {
            let cells = if population.to_u128() == Some(1) {
                "cell"
            } else {
                "cells"
            };
            format!("{} {cells}, {rule}", compact(population))
        }
        Some(Err(_)) => "No preview".to_owned(),
        None => String::new(),
    };
    let row = ListRow {
        height: ROW_HEIGHT,
        title: &name,
        detail: &detail,
        is_selected: scene.session.file().is_some_and(|file| file.path == path),
    };
    let row = row.ui(ui, |ui, rect| match preview {
        Some(Ok(preview)) => paint_preview(ui, rect, preview, scene.palette),
        Some(Err(_)) => paint_icon(ui, rect, icons::FILE_DASHED),
        None => paint_icon(ui, rect, icons::FILE),
    });
    if stamp_ui(ui, &row, &name) {
        outbox.send(BrowserCommand::Stamp(path.to_owned()));
    } else if row.clicked() {
        open(path.to_owned(), outbox);
    }
    row.on_hover_ui(|ui| {
        ui.label(printable(&path.to_string_lossy()));
        if let Some(Err(reason)) = preview {
            ui.weak(reason);
        }
    });
}
