//! Opening the results of a search, and saving them to a file of the user's.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::commands::SearchCommand;
use super::searches::Searches;
use crate::app::base::{AddCommands, CommandContext, Entry, JobResult, Section, Topic};
use crate::app::files::{Autosaving, FileChosen, FileCommand, FileRequest, FileUse, job};
use crate::jobs::{Activity, SessionId};
use crate::search::Findings;
use crate::storage::SearchName;

pub(super) fn plugin(app: &mut App) {
    let open = Entry::new(
        FileCommand::Choose(FileUse::OpenSearch),
        "Open search results…",
        "Show the saved results of a soup search",
    );
    let save = Entry::new(
        FileCommand::Choose(FileUse::SaveSearch),
        "Save search results…",
        "Save the results so far, to look at them again or to carry on",
    );
    app.add_commands(Section::Opening, [open, save.unlisted()]);
    app.add_observer(use_file);
}

fn use_file(
    chosen: On<FileChosen>,
    searches: Res<Searches>,
    autosaving: Option<Res<Autosaving>>,
    mut context: CommandContext<'_>,
) {
    let request = chosen.0.clone();
    match request.purpose {
        FileUse::SaveSearch => return save(request, &searches, &mut context),
        FileUse::Open | FileUse::OpenInNewTab | FileUse::OpenSearch => {}
        FileUse::Save | FileUse::Picture(_) | FileUse::RunScript => return,
    }
    let name = autosaving.and_then(|autosaving| autosaving.storage().search_at(&request.path));
    let read = |request: &FileRequest| {
        let findings = Findings::open(&request.path)?;
        Ok(Opened { findings, name })
    };
    job::start(
        request,
        Activity::Reading,
        Topic::Opening,
        &mut context,
        read,
    );
}

struct Opened {
    findings: Findings,
    /// Set if the file is one that Petri keeps, in which the search then carries on.
    name: Option<SearchName>,
}

impl JobResult for Opened {
    fn apply(
        self: Box<Self>,
        _: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let findings = Box::new(self.findings);
        context
            .inbox
            .send(SearchCommand::ShowFindings(findings, self.name));
        Ok(())
    }
}

/// Saves the search that is shown.
fn save(request: FileRequest, searches: &Searches, context: &mut CommandContext<'_>) {
    let Some(shown) = searches.shown() else {
        return;
    };
    let search = Arc::clone(&shown.search);
    let write = move |request: &FileRequest| {
        if Findings::can_export_to(&request.path) {
            search.findings().export(&request.path)?;
        } else {
            search.findings().save(&request.path)?;
        }
        Ok(Saved(request.path.clone()))
    };
    job::start(request, Activity::Saving, Topic::Saving, context, write);
}

struct Saved(PathBuf);

impl JobResult for Saved {
    fn apply(
        self: Box<Self>,
        _: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context.notices.tell(format!("Saved {}", self.0.display()));
        Ok(())
    }
}
