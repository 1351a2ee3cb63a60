//! The part of a session that undo brings back, and how a new one begins.

use super::autosave_record::{AutosaveRecord, LastStored};
use super::piece::LaidPiece;
use super::saving::FileRecord;
use super::timeline::Timeline;
use crate::board::{Board, BoardError, Document, Soup, Symmetry};
use crate::geometry::Rect;
use crate::link::SharedView;
use crate::picture::View;
use crate::rule::Rule;
use crate::slices::mixed;

const SOUP_NAME: &str = "Random soup";

/// Tells one timeline from another in this window. The default is a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardId(u64);

impl Default for BoardId {
    fn default() -> Self {
        Self(rand::random())
    }
}

/// How far the user's changes to a board have come. Running it makes no new revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    keyframe: u64,
    description: u64,
}

#[derive(Clone)]
pub struct State {
    pub id: BoardId,
    pub autosave: AutosaveRecord,
    /// Its board is the one on screen.
    pub document: Document,
    pub timeline: Timeline,
    pub selection: Option<Rect>,
    /// Which cells the selection carries, where that is not simply all that are in it.
    pub piece: Option<LaidPiece>,
    pub file: Option<FileRecord>,
    /// Whether the user has changed cells by hand, which could not be had again from elsewhere.
    pub edited: bool,
    /// Takes a new value whenever the user changes the name, author or comments.
    pub description_id: u64,
    /// What was opened or last saved, unless that was in no file either.
    pub saved: Option<Revision>,
}

impl Default for State {
    fn default() -> Self {
        Opening::default().into()
    }
}

impl State {
    /// The revision with every edit up to this generation.
    pub fn revision_at(&self, generation: u128) -> Revision {
        Revision {
            keyframe: self.timeline.keyframe_before(generation).id,
            description: self.description_id,
        }
    }

    pub fn latest_revision(&self) -> Revision {
        self.revision_at(u128::MAX)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.saved != Some(self.latest_revision())
    }

    /// Whether it has anything of the user's own making: cells, words or a change of rule.
    pub fn holds_work(&self) -> bool {
        (self.edited || self.has_unsaved_changes()) && !self.is_blank()
    }

    /// Whether it has no cell in any generation, and no name, author or comments.
    pub fn is_blank(&self) -> bool {
        let document = &self.document;
        let has_words =
            document.name.is_some() || document.author.is_some() || !document.comments.is_empty();
        let has_cells = self.timeline.boards().any(|board| board.bounds().is_some());
        !has_words && !has_cells
    }

    /// Whether the board is known to be just what its file holds.
    pub fn is_in_its_file(&self) -> bool {
        let has_same_description = self
            .saved
            .is_some_and(|saved| saved.description == self.description_id);
        let file = self.file.as_ref();
        has_same_description && file.is_some_and(|file| file.holds(&self.document.board))
    }

    pub fn is_untouched_soup(&self) -> bool {
        self.document.name.as_deref() == Some(SOUP_NAME) && !self.edited && self.file.is_none()
    }

    /// The pattern's name, or else its file's.
    pub fn title(&self) -> String {
        if let Some(name) = &self.document.name {
            return name.clone();
        }
        match self.file.as_ref().and_then(|file| file.path.file_name()) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => "Untitled".to_owned(),
        }
    }

    /// The title as far as it fits on one line.
    pub fn short_title(&self) -> String {
        let title = self.title();
        let printable = title.chars().filter(|letter| !letter.is_control());
        printable.take(100).collect()
    }
}

/// A document on its way into a session.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening {
    pub document: Document,
    /// `None` starts one at the document's board.
    pub timeline: Option<Timeline>,
    pub file: Option<FileRecord>,
    /// The autosave that it was read from. `None` makes it a new board.
    pub autosave: Option<AutosaveRecord>,
    /// Whether it is the user's own work.
    pub edited: bool,
    /// Whether it has changes that are in no file of the user's.
    pub unsaved: bool,
    /// `None` fits the pattern.
    pub view: Option<View>,
    /// From a link, in place of `view`.
    pub shared_view: Option<SharedView>,
    /// Cells to leave free around a fitted pattern, for it to grow into.
    pub room: i128,
    pub keeps_running: bool,
    /// What was odd about its source, for the user.
    pub warnings: Vec<String>,
}

impl Opening {
    /// A soup under `rule`, no larger than its grid, with its recipe in a comment.
    pub async fn soup(mut soup: Soup, rule: Rule) -> Result<Self, BoardError> {
        let within = |cells: u32, grid: u32| if grid == 0 { cells } else { cells.min(grid) };
        soup.width = within(soup.width, rule.grid().width());
        soup.height = within(soup.height, rule.grid().height());

        let mut document = Document::from(Board::new(mixed(&soup).await?, rule, 0)?);
        document.name = Some(SOUP_NAME.to_owned());
        let mut recipe = format!(
            "{} × {}, {:.0}% alive, seed {}",
            soup.width,
            soup.height,
            soup.density * 100.0,
            soup.seed
        );
        if let Symmetry::Group(group) = soup.symmetry {
            recipe += &format!(", symmetry {group}");
        }
        document.comments.push(recipe);
        Ok(Self {
            keeps_running: true,
            ..document.into()
        })
    }
}

impl From<Document> for Opening {
    fn from(document: Document) -> Self {
        Self {
            document,
            ..Self::default()
        }
    }
}

impl From<Opening> for State {
    fn from(opening: Opening) -> Self {
        let start = || Timeline::starting_at(opening.document.board.clone());
        let is_restored = opening.autosave.is_some();
        let mut state = Self {
            id: BoardId::default(),
            autosave: opening.autosave.unwrap_or_default(),
            timeline: opening.timeline.unwrap_or_else(start),
            document: opening.document,
            selection: None,
            piece: None,
            file: opening.file,
            edited: opening.edited,
            description_id: 0,
            saved: None,
        };
        if !opening.unsaved {
            state.saved = Some(state.latest_revision());
        }
        if is_restored {
            state.autosave.set(LastStored {
                revision: Some(state.latest_revision()),
                ..state.autosave.get()
            });
        }
        state
    }
}
