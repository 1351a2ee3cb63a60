//! Carrying out the commands that read and write files.

use std::path::Path;

use bevy::prelude::{App, In, Res, World};
use bevy_egui::egui::Key;

use super::autosave::Autosaving;
use super::dialogs::ReplaceDialog;
use super::request::{Consent, FileChosen, FileCommand, FileRequest, FileUse};
use super::{choose, open_and_save};
use crate::app::base::{
    AddCommands, CommandContext, Entry, Section, UserCommand, ctrl, ctrl_shift,
};
use crate::formats::has_writable_extension;
use crate::search::is_results_file;
use crate::storage::Storage;

pub(super) fn plugin(app: &mut App) {
    use FileCommand::*;
    app.add_commands(
        Section::Opening,
        [Entry::new(Choose(FileUse::Open), "Open…", "Open a pattern file").on(ctrl(Key::O))],
    );
    app.add_commands(
        Section::Saving,
        [
            Entry::new(Save, "Save", "Save the board to its file")
                .on(ctrl(Key::S))
                .once_a_press(),
            Entry::new(
                Choose(FileUse::Save),
                "Save as…",
                "Save the board to another file",
            )
            .on(ctrl_shift(Key::S)),
        ],
    );
}

impl UserCommand for FileCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(apply, self.clone())?
    }
}

fn apply(
    In(command): In<FileCommand>,
    mut context: CommandContext<'_>,
    autosaving: Option<Res<Autosaving>>,
) -> anyhow::Result<()> {
    context.dialog.close();
    context.session().put_back_selection();
    if command.writes_board() {
        context.session().finish_placing()?;
    }
    let storage = autosaving.as_ref().map(|autosaving| autosaving.storage());
    match command {
        FileCommand::Choose(FileUse::OpenSearch) => {
            let kept = storage.map(Storage::searches_folder);
            let folder = kept.filter(|folder| folder.is_dir());
            choose(FileUse::OpenSearch, folder, &mut context);
        }
        FileCommand::Choose(FileUse::RunScript) => {
            let last = context.settings.recent_scripts.first();
            let folder = last.and_then(|script| script.parent()).map(Path::to_owned);
            choose(FileUse::RunScript, folder, &mut context);
        }
        FileCommand::Choose(purpose) => choose(purpose, None, &mut context),
        FileCommand::Use(request) => use_file(request, &mut context),
        FileCommand::Save => {
            let own = context.session().file().map(|file| file.path.clone());
            match own.filter(|path| has_writable_extension(path)) {
                Some(path) => use_file(FileRequest::chosen(FileUse::Save, path), &mut context),
                None => choose(FileUse::Save, None, &mut context),
            }
        }
    }
    Ok(())
}

fn use_file(mut request: FileRequest, context: &mut CommandContext<'_>) {
    request.add_extension();
    let would_replace = !request.purpose.only_reads() && request.path.is_file();
    if would_replace && request.consent == Consent::None {
        context.dialog.open(ReplaceDialog {
            request,
            reasons: vec!["A file with that name already exists.".to_owned()],
            consent: Consent::ToThisFile,
        });
        return;
    }
    match request.purpose {
        FileUse::Open | FileUse::OpenInNewTab if !is_results_file(&request.path) => {
            open_and_save::open(request, context)
        }
        FileUse::Save => open_and_save::save(request, context),
        FileUse::Open
        | FileUse::OpenInNewTab
        | FileUse::Picture(_)
        | FileUse::OpenSearch
        | FileUse::SaveSearch
        | FileUse::RunScript => context.inbox.send(FileChosen(request)),
    }
}
