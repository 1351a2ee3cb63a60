//! What is sought, and the system that keeps its matches fresh.

use bevy::prelude::*;

use crate::analysis::{Match, find};
use crate::app::base::{
    AppSystems, Background, Dock, Latest, Panel, Sessions, SheetHeight, Tenure,
};
use crate::board::Board;
use crate::session::Session;

pub const FIND_PANEL: Panel = Panel {
    name: "find panel",
    dock: Dock::Right,
    tenure: Tenure::WhileItApplies,
    sheet_height: SheetHeight::Medium,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        keep_finding
            .run_if(resource_exists::<Finding>)
            .in_set(AppSystems::Examine)
            .ambiguous_with(AppSystems::Examine),
    );
}

/// Exists while the panel is open.
#[derive(Resource)]
pub struct Finding {
    pub part: Board,
    /// Its question is the board that is searched.
    pub search: Latest<Board, Vec<Match>>,
    /// The match that the user has stepped to.
    pub current: Option<usize>,
    pub replacement: Option<Replacement>,
}

/// The example that the user has given.
#[derive(Clone)]
pub struct Replacement {
    /// One match, where it lay.
    pub old: Board,
    pub new: Board,
}

impl Finding {
    pub fn new(part: Board) -> Self {
        Self {
            part,
            search: Latest::default(),
            current: None,
            replacement: None,
        }
    }

    pub fn matches(&self) -> &[Match] {
        self.search.answer().map_or(&[], |(_, matches)| matches)
    }

    /// The board to search: that on screen, but without an example that lies on one of its matches.
    pub fn subject<'a>(&self, session: &'a Session) -> &'a Board {
        match (self.example(session), session.laid_piece()) {
            (Some(_), Some((_, rest))) => rest,
            _ => session.board(),
        }
    }

    /// The match on which the user has just laid some cells, with those cells.
    fn example(&self, session: &Session) -> Option<(usize, Replacement)> {
        let (cells, rest) = session.laid_piece()?;
        let (searched, matches) = self.search.answer()?;
        let laid = cells.bounds().filter(|_| rest.is_same(searched))?;
        let overlap = |found: &Match| {
            let shared = found.bounds().grown(1).intersection(laid)?;
            Some(shared.width.saturating_mul(shared.height))
        };
        let covered = matches
            .iter()
            .enumerate()
            .filter(|(_, found)| overlap(found).is_some());
        let (index, found) = covered.max_by_key(|(_, found)| overlap(found))?;
        let old = Board::new(found.pattern(), rest.rule().on_plane(), rest.generation()).ok()?;
        let new = cells.clone();
        Some((index, Replacement { old, new }))
    }
}

fn keep_finding(
    mut finding: ResMut<Finding>,
    sessions: Res<Sessions>,
    mut jobs: ResMut<Background>,
) {
    let session = sessions.shown();
    if finding.search.take_answer() {
        let count = finding.matches().len();
        finding.current = finding.current.filter(|&current| current < count);
    }
    if let Some((index, replacement)) = finding.example(session) {
        finding.current = Some(index);
        finding.replacement = Some(replacement);
    }
    let board = finding.subject(session).clone();
    let is_asked = finding
        .search
        .question()
        .is_some_and(|asked| asked.is_same(&board));
    // A running board changes too often for any search to end, if each change began a new one.
    if is_asked || (session.is_running() && finding.search.is_at_work()) {
        return;
    }
    let (searched, part) = (board.clone(), finding.part.clone());
    let work = async move { Ok(find(&searched, &part).await?) };
    finding.search.ask(board, session.id(), &mut jobs, work);
}
