//! What the library tab lists, and the background work on a folder: its files, and their previews.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context as _;
use bevy::prelude::*;
use foldhash::HashMap;
use web_time::Instant;

use super::choose::{Answer, FolderDialog, FolderTyped, show_system_dialog};
use crate::app::base::{AppSystems, CommandContext, JobResult, Topic, UserCommand, sentence};
use crate::board::Board;
use crate::formats;
use crate::formats::golly_folder;
use crate::jobs::{Activity, Job, Jobs, SessionId, guarded};
use crate::library::{Category, Folder, Preview};
use crate::session::Floating;
use crate::slices::pause_if_due;

/// Previews are handed over after about this long, so that a slow file does not hide quick ones.
const BATCH_TIME: Duration = Duration::from_millis(50);

pub fn plugin(app: &mut App) {
    app.init_resource::<Browser>();
    app.add_observer(browse_typed_folder);
    app.add_systems(
        Update,
        (take_chosen_folder, take_listing, make_previews)
            .chain()
            .in_set(AppSystems::Browse),
    );
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    /// One category, or all.
    BuiltIn(Option<Category>),
    OwnFolder,
    Golly,
}

impl Default for Shelf {
    fn default() -> Self {
        Self::BuiltIn(None)
    }
}

#[derive(Default)]
pub enum Listing {
    #[default]
    None,
    Scanning(Job<Folder>),
    Ready(Arc<Folder>),
    Failed(String),
}

/// A file's preview, or why it has none.
pub type PreviewResult = Result<Preview, String>;

#[derive(Resource, Default)]
pub struct Browser {
    pub shelf: Shelf,
    pub listing: Listing,
    pub previews: HashMap<PathBuf, PreviewResult>,
    /// The files in view that have no preview yet.
    pub wanted: Vec<PathBuf>,
    previewing: Option<Job<Vec<(PathBuf, PreviewResult)>>>,
    choosing: Option<Job<Answer>>,
    /// Its jobs belong to no board, and go on whichever is closed.
    owner: SessionId,
}

#[derive(Clone)]
pub enum BrowserCommand {
    /// A folder is read afresh each time.
    Show(Shelf),
    ChooseFolder,
    WantPreviews(Vec<PathBuf>),
    Stamp(PathBuf),
}

impl UserCommand for BrowserCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        Ok(world.run_system_cached_with(apply, self.clone())?)
    }
}

fn apply(
    In(command): In<BrowserCommand>,
    mut browser: ResMut<Browser>,
    mut context: CommandContext<'_>,
) {
    match command {
        BrowserCommand::Show(Shelf::OwnFolder) => match context.settings.library_folder.clone() {
            Some(root) => browser.show_own_folder(root, &mut context),
            None => browser.choose_folder(&mut context.jobs),
        },
        BrowserCommand::Show(Shelf::Golly) => {
            browser.scan(Shelf::Golly, &mut context.jobs, || {
                golly_folder("Patterns").context(
                    "Golly was not found in the usual places. \
                    If you have it, browse its Patterns folder with the button above.",
                )
            });
        }
        BrowserCommand::Show(shelf) => browser.show(shelf, Listing::None),
        BrowserCommand::ChooseFolder => browser.choose_folder(&mut context.jobs),
        BrowserCommand::WantPreviews(paths) => browser.wanted = paths,
        BrowserCommand::Stamp(path) => {
            context.cancel_reading();
            context.start(Activity::Reading, Topic::Opening, async move {
                let loaded = formats::open(&path, None)?;
                Ok(Stamp {
                    board: loaded.document.board,
                    warnings: loaded.warnings,
                })
            });
        }
    }
}

impl Browser {
    fn show(&mut self, shelf: Shelf, listing: Listing) {
        self.shelf = shelf;
        self.listing = listing;
        self.previews.clear();
        self.wanted.clear();
        self.previewing = None;
    }

    fn scan(
        &mut self,
        shelf: Shelf,
        jobs: &mut Jobs,
        find_root: impl FnOnce() -> anyhow::Result<PathBuf> + Send + 'static,
    ) {
        let job = jobs.start(self.owner, Activity::Reading, async {
            Folder::scan(&find_root()?).await
        });
        self.show(shelf, Listing::Scanning(job));
    }

    fn show_own_folder(&mut self, root: PathBuf, context: &mut CommandContext<'_>) {
        self.scan(Shelf::OwnFolder, &mut context.jobs, || {
            Ok(std::path::absolute(root)?)
        });
    }

    fn choose_folder(&mut self, jobs: &mut Jobs) {
        if !jobs.is_under_way(Activity::ChoosingFile) {
            let ask = async { Ok(show_system_dialog()) };
            self.choosing = Some(jobs.start(self.owner, Activity::ChoosingFile, ask));
        }
    }
}

fn browse_typed_folder(
    typed: On<FolderTyped>,
    mut browser: ResMut<Browser>,
    mut context: CommandContext<'_>,
) {
    browser.show_own_folder(typed.0.clone(), &mut context);
}

fn take_chosen_folder(mut browser: ResMut<Browser>, mut context: CommandContext<'_>) {
    let Some(answer) = browser.choosing.as_ref().and_then(Job::take_result) else {
        return;
    };
    browser.choosing = None;
    match answer {
        Ok(Answer::Chosen(root)) => browser.show_own_folder(root, &mut context),
        Ok(Answer::Cancelled) => {}
        Ok(Answer::NoDialog) => context.dialog.open(FolderDialog::default()),
        Err(error) => context.notices.fail(Topic::General, error),
    }
}

fn take_listing(mut browser: ResMut<Browser>, mut context: CommandContext<'_>) {
    let Listing::Scanning(job) = &browser.listing else {
        return;
    };
    match job.take_result() {
        Some(Ok(folder)) => {
            // JSON cannot hold a path that is not Unicode.
            if browser.shelf == Shelf::OwnFolder && folder.root.to_str().is_some() {
                context.settings.library_folder = Some(folder.root.clone());
            }
            browser.listing = Listing::Ready(Arc::new(folder));
        }
        Some(Err(error)) => browser.listing = Listing::Failed(sentence(error)),
        None => {}
    }
}

fn make_previews(browser: ResMut<Browser>, mut context: CommandContext<'_>) {
    let browser = browser.into_inner();
    if let Some(made) = browser.previewing.as_ref().and_then(Job::take_result) {
        browser.previewing = None;
        browser.previews.extend(made.unwrap_or_default());
    }
    browser
        .wanted
        .retain(|path| !browser.previews.contains_key(path));
    if browser.previewing.is_none() && !browser.wanted.is_empty() {
        let paths = browser.wanted.clone();
        let work = async { Ok(preview_some(paths).await) };
        browser.previewing = Some(context.jobs.start(browser.owner, Activity::Observing, work));
    }
}

async fn preview_some(paths: Vec<PathBuf>) -> Vec<(PathBuf, PreviewResult)> {
    let began = Instant::now();
    let mut made = Vec::new();
    for path in paths {
        let preview = guarded(|| Preview::of_file(&path)).map_err(sentence);
        made.push((path, preview));
        if began.elapsed() > BATCH_TIME {
            break;
        }
        pause_if_due().await;
    }
    made
}

struct Stamp {
    board: Board,
    warnings: Vec<String>,
}

impl JobResult for Stamp {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        if let Some(session) = context.sessions.get_mut(session) {
            session.float(Floating::stamp(&self.board));
        }
        context.notices.warn_of_each(Topic::Opening, self.warnings);
        Ok(())
    }
}
