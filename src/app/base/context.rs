//! What commands act on, and how they hand slow work to the background.

use std::path::PathBuf;
use std::task::Poll;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::background::Background;
use super::command::{Inbox, UserCommand};
use super::dialog::OpenDialog;
use super::frame::AppSystems;
use super::notices::{Notices, Topic};
use super::panels::Panels;
use super::sessions::Sessions;
use super::settings::Settings;
use crate::engine::Stop;
use crate::jobs::{Activity, JobList, SessionId, guarded_slices};
use crate::session::{Opening, Session};
use crate::slices;

/// Work on up to this many cells is done at once.
const SMALL_WORK: u64 = 100_000;
/// So is work that takes no longer than this.
const QUICK_WORK: Duration = Duration::from_millis(20);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CommandJobs>()
        .init_resource::<RulesFolder>()
        .init_resource::<Clipboard>();
    app.add_systems(Update, apply_results.in_set(AppSystems::Results));
}

/// What a job has made, to be applied on the main thread.
pub trait JobResult: Send + 'static {
    /// `session` is the one that the job was for, which may not be on screen any more.
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()>;
}

/// The jobs that commands have started.
#[derive(Resource, Default)]
pub struct CommandJobs(JobList<Outcome>);

struct Outcome {
    /// What an error is about.
    topic: Topic,
    result: anyhow::Result<Box<dyn JobResult>>,
}

/// Requests to the system clipboard, which only the window can reach.
#[derive(Resource, Default)]
pub struct Clipboard {
    pub outgoing: Option<String>,
    /// Where its text is to go, if that is wanted.
    pub wanted_for: Option<PasteTarget>,
}

pub struct CopyText(pub String);

impl UserCommand for CopyText {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<Clipboard>().outgoing = Some(self.0.clone());
        Ok(())
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteTarget {
    Board,
    NewTab,
}

/// Where rule files are installed, if anything is stored at all.
#[derive(Resource, Default)]
pub struct RulesFolder(pub Option<PathBuf>);

#[derive(SystemParam)]
pub struct CommandContext<'w> {
    pub sessions: ResMut<'w, Sessions>,
    pub settings: ResMut<'w, Settings>,
    pub notices: ResMut<'w, Notices>,
    pub panels: ResMut<'w, Panels>,
    pub dialog: ResMut<'w, OpenDialog>,
    pub clipboard: ResMut<'w, Clipboard>,
    pub jobs: ResMut<'w, Background>,
    /// For a result that belongs to another feature than the one that brought it.
    pub inbox: ResMut<'w, Inbox>,
    pub rules_folder: Res<'w, RulesFolder>,
    started: ResMut<'w, CommandJobs>,
}

impl CommandContext<'_> {
    /// The session on screen.
    pub fn session(&mut self) -> &mut Session {
        self.sessions.shown_mut()
    }

    /// Whether the user is waiting for such work on the session on screen.
    pub fn is_awaited(&self, activity: Activity) -> bool {
        self.jobs.is_awaited(self.sessions.shown().id(), activity)
    }

    /// Gives up what was being read for the session on screen, since something newer is wanted.
    pub fn cancel_reading(&self) {
        self.jobs
            .cancel(self.sessions.shown().id(), &[Activity::Reading]);
    }

    /// Does `work` in the background, for the session on screen. An error becomes a notice.
    pub fn start<R: JobResult>(
        &mut self,
        activity: Activity,
        topic: Topic,
        work: impl Future<Output = anyhow::Result<R>> + Send + 'static,
    ) {
        let session = self.sessions.shown().id();
        let job = self.jobs.start(session, activity, async move {
            // Guarded here too, so that a panic is reported under its topic.
            let result = guarded_slices(work).await;
            let result = result.map(|result| Box::new(result) as Box<dyn JobResult>);
            Ok(Outcome { topic, result })
        });
        self.started.0.push(job);
    }

    /// Like [`Self::start`] for work on about this many `cells`, but small work is done at
    /// once, so that the next command sees its result.
    pub fn start_if_large<R: JobResult>(
        &mut self,
        cells: u64,
        activity: Activity,
        work: impl Future<Output = anyhow::Result<R>> + Send + 'static,
    ) -> anyhow::Result<()> {
        if cells > SMALL_WORK {
            self.start(activity, Topic::Editing, work);
            return Ok(());
        }
        let result = slices::finish(work)?;
        Box::new(result).apply(self.sessions.shown().id(), self)
    }

    /// Like [`Self::start_if_large`] for work whose size is not known. It gets one slice at once.
    pub fn start_if_slow<R: JobResult>(
        &mut self,
        activity: Activity,
        work: impl Future<Output = anyhow::Result<R>> + Send + 'static,
    ) -> anyhow::Result<()> {
        let mut work = Box::pin(work);
        match slices::run_slice(work.as_mut(), &Stop::default().within(QUICK_WORK)) {
            Poll::Ready(result) => Box::new(result?).apply(self.sessions.shown().id(), self),
            Poll::Pending => {
                self.start(activity, Topic::Editing, work);
                Ok(())
            }
        }
    }

    /// Starts a new timeline in a session.
    pub fn open(&mut self, id: SessionId, mut opening: Opening) {
        let Some(session) = self.sessions.get_mut(id) else {
            return;
        };
        // Whatever was asked for earlier and is still on its way must not replace this.
        self.jobs.cancel(id, &[Activity::Reading, Activity::Mixing]);
        if let Some(file) = &opening.file {
            self.settings.remember_file(&file.path);
        }
        let warnings = std::mem::take(&mut opening.warnings);
        session.open(opening);
        self.notices.withdraw(Topic::Opening);
        self.notices
            .warn_of_each(Topic::Timeline(session.board_id()), warnings);
    }

    /// Opens a board in a new tab, and shows it unless a dialog is asking about the present one.
    pub fn open_in_new_tab(&mut self, opening: Opening) -> SessionId {
        let id = self.sessions.add(Opening::default());
        self.open(id, opening);
        if let Some(session) = self.sessions.get_mut(id) {
            session.forget_history();
        }
        if !self.dialog.is_open() {
            self.sessions.show(id);
        }
        id
    }
}

/// A board that is to open beside the one that asked for it.
pub struct InNewTab(pub Opening);

impl JobResult for InNewTab {
    fn apply(
        self: Box<Self>,
        _session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context.open_in_new_tab(self.0);
        Ok(())
    }
}

impl JobResult for Opening {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context.open(session, *self);
        Ok(())
    }
}

fn apply_results(mut context: CommandContext<'_>) {
    while let Some((session, outcome)) = context.started.0.take_finished() {
        let Outcome { topic, result } = outcome.unwrap_or_else(|panic| Outcome {
            topic: Topic::General,
            result: Err(panic),
        });
        if let Err(error) = result.and_then(|result| result.apply(session, &mut context)) {
            context.notices.fail(topic, error);
        }
    }
}
