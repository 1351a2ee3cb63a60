//! What the window shows first: the pattern asked for, or the last tabs, or a fresh soup.

use bevy::prelude::*;

use super::base::{
    AppSystems, CommandContext, Notices, Panels, RulesFolder, Settings, Topic, install_rule,
};
use super::editing::PhotoDialog;
use super::files::Autosaving;
use super::search::{SEARCH_PANEL, Searches};
use crate::board::{Board, Document, Soup};
use crate::engine::EngineKind;
use crate::formats::Loaded;
use crate::link::{Link, SharedView};
use crate::rule::Rule;
use crate::search::Findings;
use crate::session::{FileRecord, Opening, check_engine};
use crate::slices::finish;
use crate::storage::{Storage, StoredTabs, Unreadable};

pub(super) fn plugin(app: &mut App) {
    // It is fitted to the window, whose size is known only in the first frame.
    app.add_systems(
        Update,
        open_first_tabs
            .run_if(resource_exists::<FirstTabs>)
            .after(AppSystems::Layout)
            .before(AppSystems::Apply),
    );
}

/// What the command line, or a web page's address, asked for.
#[derive(Default)]
pub struct Launch {
    pub document: Option<Document>,
    /// The file that the document came from.
    pub file: Option<FileRecord>,
    pub warnings: Vec<String>,
    /// What a link was looking at.
    pub view: Option<SharedView>,
    /// Whether only the board and the transport bar are to be shown.
    pub is_embedded: bool,
    pub is_touch: bool,
    /// A rule for the first soup, where there is no document.
    pub rule: Option<Rule>,
    /// The rule whose file was named, to be installed.
    pub rule_to_install: Option<Rule>,
    /// The recipe of the document, if it is a soup.
    pub soup: Option<Soup>,
    /// The results of a search, to show beside the last tabs.
    pub findings: Option<Findings>,
    /// It is shown over the document, which is then empty.
    pub photo_dialog: Option<PhotoDialog>,
    pub engine: Option<EngineKind>,
    /// By default a soup runs and anything else is paused.
    pub running: Option<bool>,
}

#[derive(Resource)]
struct FirstTabs {
    /// At least one.
    tabs: StoredTabs,
    rule_to_install: Option<Rule>,
    photo_dialog: Option<PhotoDialog>,
    /// These are for the one on screen.
    engine: EngineKind,
    /// `None` leaves that to the pattern's script.
    is_running: Option<bool>,
}

impl Launch {
    pub fn open_link(&mut self, link: Link) {
        self.document = Some(link.document);
        self.warnings = link.warnings;
        self.view = link.view;
        self.running.get_or_insert(link.runs);
    }

    pub fn open_file(&mut self, loaded: Loaded, file: Option<FileRecord>) {
        self.photo_dialog = PhotoDialog::new(&loaded);
        if self.photo_dialog.is_some() {
            self.document = Some(Board::default().into());
            return;
        }
        self.file = file.filter(|_| !loaded.is_rule_alone());
        self.rule_to_install = loaded.rule_file.map(|file| file.rule);
        self.document = Some(loaded.document);
        self.warnings = loaded.warnings;
    }

    pub(super) fn prepare(
        mut self,
        world: &mut World,
        storage: Option<Storage>,
    ) -> anyhow::Result<()> {
        let mut notices = Notices::default();
        let mut settings = Settings::default();
        if let Some(storage) = &storage {
            storage.remove_stale_files();
            match storage.read_settings() {
                Ok(stored) => settings = stored,
                Err(reason) => notices.warn_of_each(Topic::General, [reason.to_string()]),
            }
        }

        let tabs = self.first_tabs(storage.as_ref(), &mut notices)?;
        let engine = self.engine.unwrap_or_default();
        check_engine(engine, &tabs.openings[tabs.shown].document.board)?;
        let is_running = self.running.or(self.soup.is_some().then_some(true));
        settings.is_embedded = self.is_embedded;
        settings.is_touch = self.is_touch;
        settings.soup = self.soup.unwrap_or(settings.soup);

        if let Some(storage) = storage {
            if let Some(name) = &tabs.listed.search {
                // “Recover…” says why a search cannot be read, unless the user has deleted it there.
                if let Ok(findings) = Findings::open(storage.search_path(name)) {
                    let mut searches = world.resource_mut::<Searches>();
                    searches.show_findings(findings, Some(name.clone()));
                }
            }
            world.insert_resource(RulesFolder(Some(storage.rules_folder())));
            let listed = tabs.listed.clone();
            world.insert_resource(Autosaving::new(storage, listed, settings.clone()));
        }
        world.insert_resource(FirstTabs {
            tabs,
            rule_to_install: self.rule_to_install,
            photo_dialog: self.photo_dialog,
            engine,
            is_running,
        });
        if let Some(findings) = self.findings {
            world
                .resource_mut::<Searches>()
                .show_findings(findings, None);
            world.resource_mut::<Panels>().bring_forward(SEARCH_PANEL);
        }
        world.insert_resource(settings);
        world.insert_resource(notices);
        Ok(())
    }

    fn first_tabs(
        &mut self,
        storage: Option<&Storage>,
        notices: &mut Notices,
    ) -> anyhow::Result<StoredTabs> {
        let asks_for_board = self.document.is_some() || self.rule.is_some();
        let mut unreadable = Vec::new();
        let mut tabs = StoredTabs::default();
        if let Some(storage) = storage {
            tabs = storage.read_tabs(&mut unreadable);
            if tabs.openings.is_empty() && !asks_for_board {
                tabs.openings.extend(storage.read_newest(&mut unreadable));
            }
        }
        let is_whole = unreadable.is_empty();
        notices.warn_of_each(Topic::General, unreadable.iter().map(Unreadable::to_string));

        // What is asked for joins the tabs, unless there is just one and nothing in it is unsaved.
        if asks_for_board && matches!(&tabs.openings[..], [only] if !only.unsaved) {
            tabs.openings.clear();
        }
        if asks_for_board || tabs.openings.is_empty() {
            add_and_show(self.new_board()?, &mut tabs);
        } else {
            notices.tell(welcome_back(tabs.openings.len(), is_whole, self.is_touch));
        }
        Ok(tabs)
    }

    /// The document that was asked for, or else a soup.
    fn new_board(&mut self) -> anyhow::Result<Opening> {
        if let Some(document) = self.document.take() {
            let file = self.file.take().map(|file| file.holding(&document.board));
            let warnings = std::mem::take(&mut self.warnings);
            return Ok(Opening {
                file,
                warnings,
                shared_view: self.view,
                ..document.into()
            });
        }
        let soup = Soup {
            seed: Soup::fresh_seed(),
            ..Soup::default()
        };
        self.soup = Some(soup);
        let rule = self.rule.take().unwrap_or_default();
        Ok(finish(Opening::soup(soup, rule))?)
    }
}

/// It replaces a tab that started from the same board and was never edited, so that launching with
/// one file again and again does not pile up tabs.
fn add_and_show(opening: Opening, tabs: &mut StoredTabs) {
    let path_of = |opening: &Opening| opening.file.as_ref().map(|file| file.path.clone());
    let is_the_same = |old: &Opening| {
        let boards = old.timeline.iter().flat_map(|timeline| timeline.boards());
        !old.unsaved && path_of(old) == path_of(&opening) && boards.eq([&opening.document.board])
    };
    match tabs.openings.iter().position(is_the_same) {
        Some(place) => {
            tabs.shown = place;
            tabs.openings[place] = opening;
        }
        None => {
            tabs.shown = tabs.openings.len();
            tabs.openings.push(opening);
        }
    }
}

fn welcome_back(tabs: usize, is_whole: bool, is_touch: bool) -> String {
    match (tabs, is_whole) {
        (1, true) if is_touch => "Your last board is back.".into(),
        (1, true) => "Your last board is back. Press Enter to run it, or R for a new soup.".into(),
        (_, true) => format!("Your {tabs} tabs are back."),
        (1, false) => {
            "This is the last board that could be read. “Recover…” in the File menu lists others."
                .into()
        }
        (_, false) => {
            "These are the tabs that could be read. “Recover…” in the File menu lists others."
                .into()
        }
    }
}

fn open_first_tabs(
    mut commands: Commands,
    mut first: ResMut<FirstTabs>,
    mut context: CommandContext<'_>,
) -> Result {
    commands.remove_resource::<FirstTabs>();
    let StoredTabs {
        openings, shown, ..
    } = std::mem::take(&mut first.tabs);
    let placeholder = context.session().id();
    for opening in openings {
        context.open_in_new_tab(opening);
    }
    context.sessions.close(placeholder);
    context.sessions.show_place(shown);
    if let Some(rule) = first.rule_to_install.take() {
        install_rule(rule, &mut context);
    }
    if let Some(dialog) = first.photo_dialog.take() {
        context.dialog.open(dialog);
    }

    let session = context.session();
    session.choose_engine(first.engine)?;
    match first.is_running {
        Some(true) => session.run(),
        Some(false) => session.pause(),
        None => {}
    }
    Ok(())
}
