//! Commands that read and write files, all in the background.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::tasks::block_on;

use super::{Desk, Dialog};
use crate::app::command::{Command, File};
use crate::app::jobs::Task;
use crate::app::notices::Severity;
use crate::app::speed::Speed;
use crate::board::{Document, grouped};
use crate::editor::{Autosave, Floating};
use crate::formats;
use crate::picture::{self, MAX_PICTURE_SIDE, PictureOptions, View};

/// A system without file dialogs answers as if the user had cancelled, but faster than one could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

const GIF_FRAMES: u32 = 120;
const GIF_WIDTH: f64 = 800.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileUse {
    Open,
    Save,
    Png,
    Gif,
}

/// A document on its way to the window.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening {
    pub document: Document,
    pub path: Option<PathBuf>,
    /// The generation in that file, where it is not the document's.
    pub file_generation: Option<u128>,
    pub warnings: Vec<String>,
    /// `None` fits the pattern.
    pub view: Option<View>,
    /// Cells to leave free around a fitted pattern, for it to grow into.
    pub room: i128,
    pub keeps_running: bool,
    /// A paste opens only on an empty board, and otherwise floats.
    pub is_paste: bool,
    /// There is nothing before the first document for undo to return to.
    pub is_first: bool,
}

impl From<Document> for Opening {
    fn from(document: Document) -> Self {
        Self {
            document,
            ..Self::default()
        }
    }
}

impl Opening {
    pub fn restored(autosave: &Autosave) -> Result<Self, String> {
        let (header, document) = autosave.read()?;
        let (path, file_generation) = header
            .file
            .map(|(path, generation)| (PathBuf::from(path), generation))
            .unzip();
        Ok(Self {
            path,
            file_generation,
            view: Some(header.view).filter(View::is_valid),
            ..document.into()
        })
    }
}

impl Desk<'_> {
    pub(super) fn load(&mut self, opening: Opening) {
        self.put_back_selection();
        opening
            .warnings
            .iter()
            .for_each(|warning| self.notices.warn(warning));
        if opening.is_paste && !self.editor.board().pattern().is_empty() {
            (self.tools.floating, self.tools.is_stamp) =
                (Some(Floating::new(&opening.document.board)), false);
            return;
        }
        // Whatever was asked for earlier and is still on its way must not replace this.
        self.jobs.cancel(&[Task::Reading, Task::Mixing]);
        let generation = opening
            .file_generation
            .unwrap_or(opening.document.board.generation());
        self.editor.open(opening.document, opening.is_paste);
        if let Some(path) = opening.path.map(absolute) {
            let id = self.editor.id();
            self.editor.saved(id, &path, generation);
            self.settings.remember_file(&path);
        }
        if opening.is_first {
            self.editor.forget_history();
        }
        (self.playback.goal, self.tools.floating) = (None, None);
        self.playback.running &= opening.keeps_running;
        self.fit();
        let view = opening.view.unwrap_or_else(|| {
            self.viewport
                .fitted(self.editor.board(), &self.settings, opening.room)
        });
        self.viewport.jump_to(view);
    }

    pub(super) fn apply_file(&mut self, command: File) -> anyhow::Result<()> {
        if !matches!(command, File::Saved { .. }) {
            self.put_back_selection();
            *self.dialog = Dialog::None;
        }
        match command {
            File::Choose(purpose) => self.choose(purpose),
            File::AskPath(purpose) => {
                *self.dialog =
                    Dialog::Path(purpose, self.suggested_path(purpose).display().to_string())
            }
            File::UseTyped(purpose, path) if purpose != FileUse::Open && path.exists() => {
                *self.dialog = Dialog::Overwrite(
                    purpose,
                    path,
                    "A file with that name already exists.".to_owned(),
                );
            }
            File::Use(FileUse::Save, path) if self.editor.would_overwrite_origin(&path) => {
                let held = grouped(self.editor.file_generation().unwrap_or_default());
                let shown = grouped(self.editor.board().generation());
                let reason = format!(
                    "The file holds generation {held}, and the board is at generation {shown}."
                );
                *self.dialog = Dialog::Overwrite(FileUse::Save, path, reason);
            }
            File::Use(purpose, path)
            | File::UseTyped(purpose, path)
            | File::Overwrite(purpose, path) => match purpose {
                FileUse::Open => self.open(path),
                FileUse::Save => self.save(absolute(path))?,
                FileUse::Png | FileUse::Gif => self.export(purpose, path),
            },
            File::Save => {
                let own = self
                    .editor
                    .path()
                    .filter(|path| formats::Destination::new(path).is_ok());
                self.apply_file(own.map_or(File::Choose(FileUse::Save), |path| {
                    File::Use(FileUse::Save, path.to_owned())
                }))?;
            }
            File::Saved {
                id,
                path,
                generation,
                warnings,
            } => {
                self.editor.saved(id, &path, generation);
                self.settings.remember_file(&path);
                warnings
                    .iter()
                    .for_each(|warning| self.notices.warn(warning));
                self.notices.tell(format!("Saved {}", path.display()));
            }
            File::AskRecover => {
                let (autosaves, damaged) = self
                    .autosaver
                    .as_ref()
                    .map(|saver| saver.storage.autosaves())
                    .unwrap_or_default();
                damaged.iter().for_each(|notice| self.notices.warn(notice));
                *self.dialog = Dialog::Recover(autosaves);
            }
            File::Recover(autosave) => self.jobs.spawn(Task::Reading, move |_| {
                Ok(Command::Load(Box::new(
                    Opening::restored(&autosave).map_err(anyhow::Error::msg)?,
                )))
            }),
        }
        Ok(())
    }

    fn suggested_path(&self, purpose: FileUse) -> PathBuf {
        let beside =
            self.editor
                .path()
                .or(self.settings.recent_files.first().map(PathBuf::as_path));
        let folder = beside
            .and_then(Path::parent)
            .map(Path::to_owned)
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        let name = self.editor.document().name.as_deref().unwrap_or("pattern");
        let words: Vec<&str> = name
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(8)
            .collect();
        let stem = if words.is_empty() {
            "pattern".to_owned()
        } else {
            words.join("-").to_lowercase()
        };
        match purpose {
            FileUse::Open => folder.join(""),
            FileUse::Save => folder.join(stem).with_extension("rle"),
            FileUse::Png => folder.join(stem).with_extension("png"),
            FileUse::Gif => folder.join(stem).with_extension("gif"),
        }
    }

    fn choose(&mut self, purpose: FileUse) {
        if self.jobs.is_doing(Task::ChoosingFile) {
            return;
        }
        let suggested = self.suggested_path(purpose);
        self.jobs.spawn(Task::ChoosingFile, move |_| {
            let (dialog, began) = (rfd::AsyncFileDialog::new(), Instant::now());
            let chosen = match (purpose, suggested.parent(), suggested.file_name()) {
                (FileUse::Open, ..) | (_, None, _) | (_, _, None) => {
                    block_on(dialog.set_directory(&suggested).pick_file())
                }
                (_, Some(folder), Some(name)) => block_on(
                    dialog
                        .set_directory(folder)
                        .set_file_name(name.to_string_lossy())
                        .save_file(),
                ),
            };
            Ok(match chosen {
                Some(file) => File::Use(purpose, file.path().to_owned()).into(),
                None if began.elapsed() < QUICKEST_CANCEL => File::AskPath(purpose).into(),
                None => Command::CloseDialog,
            })
        });
    }

    fn open(&mut self, path: PathBuf) {
        self.jobs.spawn(Task::Reading, move |_| {
            let loaded = formats::open(&path, None)?;
            Ok(Command::Load(Box::new(Opening {
                path: Some(path),
                warnings: loaded.warnings,
                ..loaded.document.into()
            })))
        });
    }

    fn save(&mut self, path: PathBuf) -> anyhow::Result<()> {
        // Two saves at once could finish in the wrong order.
        anyhow::ensure!(
            !self.jobs.is_doing(Task::Saving),
            "the last save is not finished; try again in a moment"
        );
        let (id, document) = (self.editor.id(), self.editor.document().clone());
        self.jobs.spawn(Task::Saving, move |_| {
            let warnings = formats::save(&document, &path)?;
            Ok(File::Saved {
                id,
                path,
                generation: document.board.generation(),
                warnings,
            }
            .into())
        });
        Ok(())
    }

    fn export(&mut self, purpose: FileUse, path: PathBuf) {
        let (board, size) = (self.editor.board().clone(), self.viewport.size);
        let widest = if purpose == FileUse::Gif {
            GIF_WIDTH
        } else {
            MAX_PICTURE_SIDE.into()
        };
        let shrink = (widest / size[0].max(size[1])).min(1.0);
        let (step, frames_per_second) = match self.playback.speed {
            Speed::Rate(rate) => (rate.div_ceil(30).into(), rate.min(30)),
            Speed::Leap(exponent) => (1 << exponent, 15),
            Speed::Fastest | Speed::Accelerating => (256, 15),
        };
        let options = PictureOptions {
            size: size.map(|points| (points * shrink).max(1.0) as u32),
            theme: self.settings.theme,
            view: Some(
                self.viewport
                    .view
                    .zoomed_at([0.0; 2], self.viewport.view.zoom + shrink.log2()),
            ),
            trails: self.settings.trails,
            frames: GIF_FRAMES,
            step,
            frames_per_second,
        };
        self.jobs.spawn(Task::Exporting, move |stop| {
            let written = formats::write_atomically(&path, |output| {
                match purpose {
                    FileUse::Gif => picture::write_gif(&board, &options, stop, output),
                    _ => picture::write_png(&board, &options, output),
                }
                .map_err(io::Error::other)
            });
            written.map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))?;
            Ok(Command::Notify(
                Severity::News,
                format!("Exported {}", path.display()),
            ))
        });
    }
}

fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}
