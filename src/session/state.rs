//! The part of a session that undo brings back, and how a new one begins.

use super::saving::FileRecord;
use super::timeline::Timeline;
use crate::board::{Board, BoardError, Document, Soup};
use crate::geometry::Rect;
use crate::picture::View;
use crate::rule::Rule;

/// Tells one timeline from another, in this window and any other. The default is a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardId(pub u64);

impl Default for BoardId {
    fn default() -> Self {
        Self(rand::random())
    }
}

#[derive(Clone, Default)]
pub struct State {
    pub id: BoardId,
    /// Its board is the one on screen.
    pub document: Document,
    pub timeline: Timeline,
    pub selection: Option<Rect>,
    pub file: Option<FileRecord>,
    /// Whether the user has changed cells by hand, which could not be had again from elsewhere.
    pub edited: bool,
}

impl State {
    /// Whether the board is known to be just what its file holds.
    pub fn is_in_its_file(&self) -> bool {
        self.file
            .as_ref()
            .is_some_and(|file| file.holds(&self.document.board))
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
}

/// A document on its way into a session.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening {
    pub document: Document,
    /// `None` starts one at the document's board.
    pub timeline: Option<Timeline>,
    pub file: Option<FileRecord>,
    /// Whether it is the user's own work, and stored nowhere else.
    pub edited: bool,
    /// `None` fits the pattern.
    pub view: Option<View>,
    /// Cells to leave free around a fitted pattern, for it to grow into.
    pub room: i128,
    pub keeps_running: bool,
    /// What was odd about its source, for the user.
    pub warnings: Vec<String>,
}

impl Opening {
    /// A soup under `rule`, no larger than its grid, with its recipe in a comment.
    pub fn soup(mut soup: Soup, rule: Rule) -> Result<Self, BoardError> {
        let within = |cells: u32, grid: u32| if grid == 0 { cells } else { cells.min(grid) };
        soup.width = within(soup.width, rule.grid().width());
        soup.height = within(soup.height, rule.grid().height());

        let mut document = Document::from(Board::new(soup.pattern()?, rule, 0)?);
        document.name = Some("Random soup".to_owned());
        document.comments.push(format!(
            "{} × {}, {:.0}% alive, seed {}",
            soup.width,
            soup.height,
            soup.density * 100.0,
            soup.seed
        ));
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
        Self {
            id: BoardId::default(),
            timeline: opening.timeline.unwrap_or_else(start),
            document: opening.document,
            selection: None,
            file: opening.file,
            edited: opening.edited,
        }
    }
}
