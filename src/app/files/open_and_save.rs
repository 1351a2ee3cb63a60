//! Opening a pattern file, and saving the board to one.

use super::dialogs::ReplaceDialog;
use super::job;
use super::request::{Consent, FileRequest, FileUse};
use crate::app::base::{CommandContext, InNewTab, JobResult, Topic, WithRuleFile};
use crate::app::editing::MaybePhoto;
use crate::formats::{self, Loaded};
use crate::jobs::{Activity, SessionId};
use crate::session::{self, BoardId, FileRecord, Losses, Opening, Revision, SaveOutcome};

pub fn open(request: FileRequest, context: &mut CommandContext<'_>) {
    let (activity, topic) = (Activity::Reading, Topic::Opening);
    if request.purpose == FileUse::OpenInNewTab {
        job::start(request, activity, topic, context, |request| {
            let (loaded, file) = read(request)?;
            Ok(MaybePhoto::new(loaded, |loaded| {
                WithRuleFile::opening(loaded, |loaded| InNewTab(opening(loaded, file)))
            }))
        });
    } else {
        context.cancel_reading();
        job::start(request, activity, topic, context, |request| {
            let (loaded, file) = read(request)?;
            Ok(MaybePhoto::new(loaded, |loaded| {
                WithRuleFile::on_board(loaded, |loaded| opening(loaded, file))
            }))
        });
    }
}

/// The record is `None` for a rule file, which is no place to save the board.
fn read(request: &FileRequest) -> anyhow::Result<(Loaded, Option<FileRecord>)> {
    let file = FileRecord::of(&request.path);
    let loaded = formats::open(&request.path, None)?;
    let file = (!loaded.is_rule_alone()).then(|| file.holding(&loaded.document.board));
    Ok((loaded, file))
}

fn opening(loaded: Loaded, file: Option<FileRecord>) -> Opening {
    Opening {
        file,
        warnings: loaded.warnings,
        ..loaded.document.into()
    }
}

pub fn save(request: FileRequest, context: &mut CommandContext<'_>) {
    // Two saves at once could finish in the wrong order.
    if context.jobs.is_under_way(Activity::Saving) {
        context.notices.fail(
            Topic::Saving,
            "The last save is not finished; try again in a moment.",
        );
        return;
    }
    let session = context.session();
    let board = session.board_id();
    let revision = session.revision();
    let document = session.document().clone();
    let own_file = session.file().cloned();
    job::start(
        request,
        Activity::Saving,
        Topic::Saving,
        context,
        move |request| {
            let losses = match request.consent {
                Consent::ToLoss => Losses::Accepted,
                Consent::None | Consent::ToThisFile => Losses::Refused(own_file.as_ref()),
            };
            let outcome = session::save(&document, &request.path, losses)?;
            Ok(Saving {
                board,
                revision,
                request: request.clone(),
                outcome,
            })
        },
    );
}

struct Saving {
    board: BoardId,
    revision: Revision,
    request: FileRequest,
    outcome: SaveOutcome,
}

impl JobResult for Saving {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        match self.outcome {
            SaveOutcome::NeedsConsent { losses } => {
                context.sessions.show(session);
                context.dialog.open(ReplaceDialog {
                    request: self.request,
                    reasons: losses,
                    consent: Consent::ToLoss,
                });
            }
            SaveOutcome::Saved { file, warnings } => {
                if let Some(session) = context.sessions.get_mut(session) {
                    session.saved(self.board, self.revision, &file);
                }
                context.settings.remember_file(&file.path);
                context.notices.warn_of_each(Topic::Saving, warnings);
                context
                    .notices
                    .tell(format!("Saved {}", file.path.display()));
            }
        }
        Ok(())
    }
}
