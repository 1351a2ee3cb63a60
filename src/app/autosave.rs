//! Keeps the board, the view and the settings on disk, from a thread of its own.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::camera::{CameraSystems, Viewport};
use super::command::Command;
use super::jobs::{Mailbox, guarded};
use super::notices::Severity;
use super::settings::Settings;
use super::simulation::Playback;
use super::{AppSystems, Workbench};
use crate::board::{Board, Document, counted, grouped};
use crate::editor::{BoardId, Header, Storage};
use crate::picture::View;

/// How long after a change it is written.
const DELAY: Duration = Duration::from_secs(3);

/// A board that is slow to write waits this many times as long as writing took.
const REST_PER_WRITE: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>();
    app.add_systems(
        Update,
        autosave
            .run_if(resource_exists::<Autosaver>)
            .after(CameraSystems)
            .in_set(AppSystems::Present),
    );
}

/// How long after a failed write it is tried again, if nothing else changes first.
const RETRY_DELAY: Duration = Duration::from_secs(20);

/// What has changed and is not on disk yet.
#[derive(Default)]
struct Unsaved {
    boards: Vec<(BoardId, Header, Document)>,
    settings: Option<Settings>,
}

impl Unsaved {
    fn is_empty(&self) -> bool {
        self.boards.is_empty() && self.settings.is_none()
    }

    /// Of the boards that are not the user's work, only the latest is worth writing.
    fn add(&mut self, id: BoardId, header: Header, document: Document) {
        self.boards
            .retain(|(other, old, _)| *other != id && (old.edited || header.edited));
        self.boards.push((id, header, document));
    }

    /// Writes all it can, and keeps the rest. Gives the last error.
    fn write(&mut self, storage: &Storage, mailbox: &Mailbox) -> Option<anyhow::Error> {
        let mut failure = None;
        self.boards.retain(|(id, header, document)| {
            let outcome = guarded(|| {
                storage
                    .autosave(*id, header, document)
                    .map_err(anyhow::Error::msg)
            });
            let warn = |notice: String| mailbox.send(Command::Notify(Severity::Warning, notice));
            outcome
                .map(|notices| notices.into_iter().for_each(warn))
                .map_err(|error| failure = Some(error))
                .is_err()
        });
        self.settings.take_if(|settings| {
            storage
                .write_settings(settings)
                .map_err(|error| failure = Some(anyhow::Error::msg(error)))
                .is_ok()
        });
        failure
    }
}

/// The writer's thread. It ends, after one last try, when the sender is dropped.
fn keep_writing(
    receiver: &Receiver<Unsaved>,
    storage: &Storage,
    mailbox: &Mailbox,
    last_write: &Mutex<Option<Duration>>,
) {
    let (mut unsaved, mut was_failing) = (Unsaved::default(), false);
    loop {
        let received = receiver.recv_timeout(RETRY_DELAY);
        let is_last = matches!(received, Err(RecvTimeoutError::Disconnected));
        if let Ok(Unsaved { boards, settings }) = received {
            boards
                .into_iter()
                .for_each(|(id, header, document)| unsaved.add(id, header, document));
            unsaved.settings = settings.or(unsaved.settings);
        }
        let began = Instant::now();
        let failure = unsaved.write(storage, mailbox);
        *last_write.lock().unwrap_or_else(PoisonError::into_inner) = Some(began.elapsed());
        match (
            std::mem::replace(&mut was_failing, failure.is_some()),
            failure,
        ) {
            (_, Some(error)) if is_last => error!("the last autosave failed: {error}"),
            (false, Some(error)) => mailbox.send(Command::failure(format!(
                "Autosave is failing, so save your work elsewhere. {error}"
            ))),
            _ => {}
        }
        if is_last {
            return;
        }
    }
}

#[derive(Resource)]
pub struct Autosaver {
    pub storage: Storage,
    unsaved: Unsaved,
    due: Option<Instant>,
    /// The board, view and file that were last noted.
    seen: Option<(Board, View, Option<PathBuf>)>,
    seen_settings: Settings,
    /// How long the last write took, or `None` during one.
    last_write: Arc<Mutex<Option<Duration>>>,
    writer: Option<(Sender<Unsaved>, JoinHandle<()>)>,
}

impl Autosaver {
    pub fn new(storage: Storage, settings: &Settings, mailbox: &Mailbox) -> Self {
        let ((sender, receiver), last_write) = (
            channel::<Unsaved>(),
            Arc::new(Mutex::new(Some(Duration::ZERO))),
        );
        let (folder, mailbox, timing) = (storage.clone(), mailbox.clone(), Arc::clone(&last_write));
        let thread =
            std::thread::spawn(move || keep_writing(&receiver, &folder, &mailbox, &timing));
        let (seen_settings, writer) = (settings.clone(), Some((sender, thread)));
        Self {
            storage,
            unsaved: Unsaved::default(),
            due: None,
            seen: None,
            seen_settings,
            last_write,
            writer,
        }
    }

    /// When a sleeping window must wake to write.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    fn flush(&mut self) {
        if let (Some(_), Some((sender, _))) = (self.due.take(), &self.writer) {
            *self
                .last_write
                .lock()
                .unwrap_or_else(PoisonError::into_inner) = None;
            // The thread ends only when this sender is dropped.
            let _ = sender.send(std::mem::take(&mut self.unsaved));
        }
    }
}

impl Drop for Autosaver {
    /// However the app ends, even by a panic, the last state is written first.
    fn drop(&mut self) {
        self.flush();
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

fn autosave(
    mut saver: ResMut<Autosaver>,
    editor: Res<Workbench>,
    viewport: Res<Viewport>,
    settings: Res<Settings>,
    playback: Res<Playback>,
    mut seen_handiwork: Local<Option<Board>>,
) {
    let (board, view) = (editor.board(), viewport.view);
    let path = editor.path().map(PathBuf::from);
    let is_new = saver
        .seen
        .as_ref()
        .is_none_or(|seen| !seen.0.is_same(board) || seen.1 != view || seen.2 != path);
    // While a selection is being moved, its cells are not on the board.
    if is_new && !playback.held {
        let mut note = |id: BoardId, board: &Board, edited: bool, saved_at: u64| {
            let name: String = editor.title().chars().take(80).collect();
            let summary = format!(
                "{name} · {} · generation {}",
                counted(board.population(), "cell"),
                grouped(board.generation())
            );
            let file = editor
                .path()
                .and_then(|path| path.to_str())
                .map(str::to_owned)
                .zip(editor.file_generation());
            let document = Document {
                board: board.clone(),
                ..editor.document().clone()
            };
            saver.unsaved.add(
                id,
                Header {
                    saved_at,
                    summary,
                    edited,
                    view,
                    file,
                },
                document,
            );
        };
        // Running a drawing would destroy it, so the drawing and what it became are stored apart.
        let (handiwork, now) = (editor.handiwork(), Header::now());
        if handiwork.is_some_and(|handiwork| handiwork.is_same(board)) {
            note(editor.id(), board, true, now);
        } else {
            if let Some(handiwork) = handiwork.filter(|&handiwork| {
                !seen_handiwork
                    .as_ref()
                    .is_some_and(|seen| seen.is_same(handiwork))
            }) {
                note(editor.id(), handiwork, true, now.saturating_sub(1));
            }
            note(editor.id().evolved(), board, false, now);
        }
        (saver.seen, *seen_handiwork) = (Some((board.clone(), view, path)), handiwork.cloned());
    }
    if saver.seen_settings != *settings {
        (saver.seen_settings, saver.unsaved.settings) = (settings.clone(), Some(settings.clone()));
    }
    if !saver.unsaved.is_empty() {
        let last_write = *saver
            .last_write
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let due = *saver.due.get_or_insert_with(|| Instant::now() + DELAY);
        if last_write.is_some_and(|taken| {
            Instant::now() >= due + (taken * REST_PER_WRITE).saturating_sub(DELAY)
        }) {
            saver.flush();
        }
    }
}
