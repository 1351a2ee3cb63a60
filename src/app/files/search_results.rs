//! The results of soup searches: opening them, saving them, and keeping those of a long one unasked.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use foldhash::HashMap;
use web_time::Instant;

use super::autosave::Autosaving;
use super::job;
use super::request::{FileCommand, FileRequest, FileUse};
use crate::app::base::{
    AddCommands, AppSystems, Background, CommandContext, Entry, JobResult, Menu, Notices, Outbox,
    Topic, UserCommand,
};
use crate::app::search::{BackgroundSearch, SearchCommand, Searches};
use crate::app::widgets::{icon_ui, icons};
use crate::search::{self, Findings};
use crate::session::{Activity, JobList, SessionId};

/// A search is first kept when it has run this long, and then this often.
const KEEPING_INTERVAL: Duration = Duration::from_secs(60);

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
    app.add_commands(Menu::File, [open, save.unlisted()]);
    // A browser's storage is too small to share with them, and its picker could not show them.
    if cfg!(browser) {
        return;
    }
    app.add_systems(
        Update,
        keep_long_searches
            .run_if(resource_exists::<Autosaving>)
            .after(AppSystems::Autosave)
            .before(AppSystems::Quit),
    );
}

pub fn search_buttons_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    let open = FileCommand::Choose(FileUse::OpenSearch);
    icon_ui(ui, icons::FOLDER_OPEN, open, outbox);
    let save = FileCommand::Choose(FileUse::SaveSearch);
    icon_ui(ui, icons::FLOPPY_DISK, save, outbox);
}

pub(super) fn open(request: FileRequest, context: &mut CommandContext<'_>) {
    let read = |request: &FileRequest| Ok(search::open(&request.path)?);
    job::start(request, Activity::Reading, Topic::Opening, context, read);
}

impl JobResult for Findings {
    fn apply(
        self: Box<Self>,
        _: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context.inbox.send(SearchCommand::ShowFindings(self));
        Ok(())
    }
}

/// Saves the search that is shown.
#[derive(Clone)]
pub(super) struct SaveSearch(pub FileRequest);

impl UserCommand for SaveSearch {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        Ok(world.run_system_cached_with(save, self.0.clone())?)
    }
}

fn save(In(request): In<FileRequest>, searches: Res<Searches>, mut context: CommandContext<'_>) {
    let Some(shown) = searches.shown() else {
        return;
    };
    let search = Arc::clone(&shown.search);
    let write = move |request: &FileRequest| {
        search::save(&search.findings(), &request.path)?;
        Ok(Saved(request.path.clone()))
    };
    job::start(
        request,
        Activity::Saving,
        Topic::Saving,
        &mut context,
        write,
    );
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

/// What has been kept of each search, by its owner.
#[derive(Default)]
struct Keeper {
    kept: HashMap<SessionId, Kept>,
    writing: JobList<()>,
}

struct Kept {
    path: PathBuf,
    soups: u64,
    time: Instant,
}

fn keep_long_searches(
    searches: Res<Searches>,
    autosaving: Res<Autosaving>,
    mut jobs: ResMut<Background>,
    mut notices: ResMut<Notices>,
    mut keeper: Local<Keeper>,
) {
    while let Some((_, written)) = keeper.writing.take_finished() {
        if let Err(error) = written {
            let advice = "The search's results cannot be kept, so save them elsewhere";
            notices.fail(Topic::General, format!("{advice}. {error}"));
        }
    }
    // Two writes at once could finish in the wrong order.
    if jobs.is_under_way(Activity::Saving) {
        return;
    }
    for search in searches.iter() {
        let soups = search.search.soups_run();
        let is_due = |kept: &Kept| {
            let is_old = kept.time.elapsed() >= KEEPING_INTERVAL;
            kept.soups < soups && (is_old || !search.is_running())
        };
        let path = match keeper.kept.get(&search.owner) {
            Some(kept) if is_due(kept) => kept.path.clone(),
            None if search.time_run() >= KEEPING_INTERVAL => {
                new_path(search, &autosaving.storage().searches_folder())
            }
            _ => continue,
        };
        let kept = Kept {
            path: path.clone(),
            soups,
            time: Instant::now(),
        };
        keeper.kept.insert(search.owner, kept);
        let shared = Arc::clone(&search.search);
        let job = jobs.start(search.owner, Activity::Saving, async move {
            std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
            Ok(search::save(&shared.findings(), &path)?)
        });
        keeper.writing.push(job);
    }
}

/// A name that shows the rule and the symmetry, and that no other search has.
fn new_path(search: &BackgroundSearch, folder: &Path) -> PathBuf {
    let series = search.series();
    let rule = series.rule.to_string().replace('/', "");
    let unique: u32 = rand::random();
    folder.join(format!("{rule}-{}-{unique:08x}.json", series.symmetry))
}
