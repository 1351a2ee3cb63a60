//! Carrying out the commands that read and write files.

use bevy::prelude::{App, In, Res, World};
use bevy_egui::egui::Key;

use super::autosave::Autosaving;
use super::choose::{self, Answer};
use super::dialogs::{PathDialog, RecoverDialog, ReplaceDialog};
use super::request::{Consent, FileCommand, FileRequest, FileUse};
use super::{export, open_and_save, search_results};
use crate::app::base::{
    AddCommands, CommandContext, Entry, InNewTab, JobResult, Menu, Topic, UserCommand, ctrl,
    ctrl_shift,
};
use crate::formats::has_writable_extension;
use crate::search::is_results_file;
use crate::session::{Activity, Autosave, SessionId, Storage};

pub(super) fn plugin(app: &mut App) {
    use FileCommand::*;
    app.add_commands(
        Menu::File,
        [
            Entry::new(Choose(FileUse::Open), "Open…", "Open a pattern file").on(ctrl(Key::O)),
            Entry::new(
                AskRecover,
                "Recover…",
                "Bring back a recent board from its autosave",
            ),
            Entry::new(Save, "Save", "Save the board to its file")
                .on(ctrl(Key::S))
                .once_a_press(),
            Entry::new(
                Choose(FileUse::Save),
                "Save as…",
                "Save the board to another file",
            )
            .on(ctrl_shift(Key::S)),
            Entry::new(
                Choose(FileUse::Png),
                "Export PNG…",
                "Save a picture of the view",
            ),
            Entry::new(
                Choose(FileUse::Gif),
                "Export GIF…",
                "Save an animation of the next 120 frames",
            ),
        ],
    );
}

impl UserCommand for FileCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        Ok(world.run_system_cached_with(apply, self.clone())?)
    }
}

fn apply(
    In(command): In<FileCommand>,
    mut context: CommandContext<'_>,
    autosaving: Option<Res<Autosaving>>,
) {
    context.session().put_back_selection();
    context.dialog.close();
    match command {
        FileCommand::Choose(FileUse::OpenSearch) => {
            let kept = autosaving.map(|autosaving| autosaving.storage().searches_folder());
            let folder = kept.filter(|folder| folder.is_dir());
            choose::choose_in(folder, FileUse::OpenSearch, &mut context);
        }
        FileCommand::Choose(purpose) => choose::choose(purpose, &mut context),
        FileCommand::Use(request) => use_file(request, &mut context),
        FileCommand::Save => {
            let own = context.session().file().map(|file| file.path.clone());
            match own.filter(|path| has_writable_extension(path)) {
                Some(path) => use_file(FileRequest::chosen(FileUse::Save, path), &mut context),
                None => choose::choose(FileUse::Save, &mut context),
            }
        }
        FileCommand::AskRecover => {
            let mut damaged = Vec::new();
            let autosaves = match autosaving {
                Some(autosaving) => autosaving.storage().autosaves(&mut damaged),
                None => Vec::new(),
            };
            context.notices.warn_of_each(Topic::General, damaged);
            context.dialog.open(RecoverDialog { autosaves });
        }
        FileCommand::Recover(autosave) => {
            if let Some(autosaving) = autosaving {
                recover(*autosave, autosaving.storage(), &mut context);
            }
        }
    }
}

/// Opens an autosave in a new tab, or shows the tab that it is of.
fn recover(autosave: Autosave, storage: &Storage, context: &mut CommandContext<'_>) {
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

impl JobResult for Answer {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        // The answer is about the board that asked, whichever is on screen by now.
        context.sessions.show(session);
        match *self {
            Self::Chosen(request) => use_file(request, context),
            Self::NoDialog(purpose, suggested) => {
                context.dialog.open(PathDialog::new(purpose, &suggested))
            }
            Self::Cancelled => {}
        }
        Ok(())
    }
}

fn use_file(mut request: FileRequest, context: &mut CommandContext<'_>) {
    context.session().put_back_selection();
    request.add_extension();
    let would_replace = !request.purpose.only_reads() && request.path.is_file();
    if would_replace && request.consent == Consent::None {
        let reason = "A file with that name already exists.".to_owned();
        context.dialog.open(ReplaceDialog { request, reason });
        return;
    }
    match request.purpose {
        _ if request.purpose.only_reads() && is_results_file(&request.path) => {
            search_results::open(request, context);
        }
        FileUse::Open | FileUse::OpenInNewTab => open_and_save::open(request, context),
        FileUse::Save => open_and_save::save(request, context),
        FileUse::Png | FileUse::Gif => export::export(request, context),
        FileUse::OpenSearch => search_results::open(request, context),
        FileUse::SaveSearch => context.inbox.send(search_results::SaveSearch(request)),
    }
}
