//! What the window shows first: the pattern asked for, or the last board, or a fresh soup.

use std::path::PathBuf;

use bevy::prelude::*;

use super::apply::{Opening, soup_document};
use super::autosave::Autosaver;
use super::command::{Command, Inbox};
use super::notices::Notices;
use super::settings::Settings;
use super::simulation::{Playback, check_engine};
use crate::board::{Document, Soup};
use crate::editor::Storage;
use crate::engine::EngineKind;
use crate::rule::Rule;

/// What the command line asked for.
#[derive(Default)]
pub struct Launch {
    pub document: Option<Document>,
    /// The file that the document came from.
    pub path: Option<PathBuf>,
    pub warnings: Vec<String>,
    /// A rule for the first soup, where there is no document.
    pub rule: Option<Rule>,
    /// The recipe of the document, if it is a soup.
    pub soup: Option<Soup>,
    pub engine: Option<EngineKind>,
    /// By default a soup runs and anything else is paused.
    pub running: Option<bool>,
}

impl Launch {
    pub(super) fn prepare(self, world: &mut World, storage: Option<Storage>) -> anyhow::Result<()> {
        let mut notices = Notices::default();
        let stored = storage.as_ref().map(Storage::read_settings).transpose();
        let mut settings: Settings = stored
            .inspect_err(|notice| notices.warn(notice))
            .ok()
            .flatten()
            .unwrap_or_default();
        let last_board = storage
            .as_ref()
            .filter(|_| self.document.is_none() && self.rule.is_none());
        let (opening, soup) = match (
            self.document,
            last_board.and_then(|storage| restore(storage, &mut notices)),
        ) {
            (Some(document), _) => (
                Opening {
                    path: self.path,
                    warnings: self.warnings,
                    ..document.into()
                },
                self.soup,
            ),
            (None, Some(restored)) => (restored, None),
            (None, None) => {
                let soup = Soup {
                    seed: Soup::fresh_seed(),
                    ..Soup::default()
                };
                (
                    soup_document(soup, self.rule.unwrap_or_default())?.into(),
                    Some(soup),
                )
            }
        };
        let engine = self.engine.unwrap_or_default();
        check_engine(engine, &opening.document.board)?;
        settings.soup = soup.unwrap_or(settings.soup);

        let mut playback = world.resource_mut::<Playback>();
        (playback.engine, playback.running) = (engine, self.running.unwrap_or(soup.is_some()));
        let opening = Opening {
            keeps_running: true,
            is_first: true,
            ..opening
        };
        world
            .resource_mut::<Inbox>()
            .push_back(Command::Load(Box::new(opening)));
        if let Some(storage) = storage {
            let autosaver = Autosaver::new(storage, &settings, world.resource());
            world.insert_resource(autosaver);
        }
        world.insert_resource(settings);
        world.insert_resource(notices);
        Ok(())
    }
}

/// The newest autosave that can be read.
fn restore(storage: &Storage, notices: &mut Notices) -> Option<Opening> {
    let (autosaves, damaged) = storage.autosaves();
    damaged.iter().for_each(|notice| notices.warn(notice));
    let opening = autosaves.iter().find_map(|saved| {
        Opening::restored(saved)
            .inspect_err(|notice| notices.warn(notice))
            .ok()
    })?;
    notices.tell("Your last board is back. Press Enter to run it, or R for a new soup.");
    Some(opening)
}
