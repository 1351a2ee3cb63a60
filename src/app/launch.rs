//! What the window shows first: the pattern asked for, or the last board, or a fresh soup.

use bevy::prelude::*;

use super::base::{AppSystems, CommandContext, Notices, Settings, Topic};
use super::files::Autosaving;
use crate::board::{Document, Soup};
use crate::engine::EngineKind;
use crate::rule::Rule;
use crate::session::{FileRecord, Opening, Storage, check_engine};

pub(super) fn plugin(app: &mut App) {
    // It is fitted to the window, whose size is known only in the first frame.
    app.add_systems(
        Update,
        open_first_board
            .run_if(resource_exists::<FirstBoard>)
            .after(AppSystems::Layout)
            .before(AppSystems::Apply),
    );
}

/// What the command line asked for.
#[derive(Default)]
pub struct Launch {
    pub document: Option<Document>,
    /// The file that the document came from.
    pub file: Option<FileRecord>,
    pub warnings: Vec<String>,
    /// A rule for the first soup, where there is no document.
    pub rule: Option<Rule>,
    /// The recipe of the document, if it is a soup.
    pub soup: Option<Soup>,
    pub engine: Option<EngineKind>,
    /// By default a soup runs and anything else is paused.
    pub running: Option<bool>,
}

#[derive(Resource)]
struct FirstBoard {
    opening: Opening,
    engine: EngineKind,
    is_running: bool,
}

impl Launch {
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
                Err(notice) => notices.warn_of_each(Topic::General, [notice]),
            }
        }

        let opening = self.first_board(storage.as_ref(), &mut notices)?;
        let engine = self.engine.unwrap_or_default();
        check_engine(engine, &opening.document.board)?;
        let is_running = self.running.unwrap_or(self.soup.is_some());
        settings.soup = self.soup.unwrap_or(settings.soup);

        if let Some(storage) = storage {
            world.insert_resource(Autosaving::new(storage, settings.clone()));
        }
        world.insert_resource(FirstBoard {
            opening,
            engine,
            is_running,
        });
        world.insert_resource(settings);
        world.insert_resource(notices);
        Ok(())
    }

    fn first_board(
        &mut self,
        storage: Option<&Storage>,
        notices: &mut Notices,
    ) -> anyhow::Result<Opening> {
        if let Some(document) = self.document.take() {
            let file = self.file.take().map(|file| file.holding(&document.board));
            let warnings = std::mem::take(&mut self.warnings);
            return Ok(Opening {
                file,
                warnings,
                ..document.into()
            });
        }
        if self.rule.is_none()
            && let Some(restored) = storage.and_then(|storage| restore(storage, notices))
        {
            return Ok(restored);
        }
        let soup = Soup {
            seed: Soup::fresh_seed(),
            ..Soup::default()
        };
        self.soup = Some(soup);
        Ok(Opening::soup(soup, self.rule.take().unwrap_or_default())?)
    }
}

/// The newest autosave that can be read.
fn restore(storage: &Storage, notices: &mut Notices) -> Option<Opening> {
    let mut damaged = Vec::new();
    let mut restored = None;
    for autosave in storage.autosaves(&mut damaged) {
        match autosave.read() {
            Ok(opening) => {
                restored = Some(opening);
                break;
            }
            Err(notice) => damaged.push(notice),
        }
    }
    let news = if damaged.is_empty() {
        "Your last board is back. Press Enter to run it, or R for a new soup."
    } else {
        "This is the last board that could be read. “Recover…” in the File menu lists others."
    };
    notices.warn_of_each(Topic::General, damaged);
    if restored.is_some() {
        notices.tell(news);
    }
    restored
}

fn open_first_board(
    mut commands: Commands,
    mut first: ResMut<FirstBoard>,
    mut context: CommandContext<'_>,
) -> Result {
    commands.remove_resource::<FirstBoard>();
    let id = context.session().id();
    context.open(id, std::mem::take(&mut first.opening));

    let session = context.session();
    session.forget_history();
    session.choose_engine(first.engine)?;
    if first.is_running {
        session.run();
    }
    Ok(())
}
