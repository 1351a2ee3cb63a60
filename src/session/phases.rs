//! Stepping a part of the board alone, to set the timing of a reaction. The generation stays.
//!
//! The step itself may be slow, so it is taken apart from the session: ask for the [`Part`]'s board,
//! advance it or find its [`previous_phase`], and hand that back.

use super::Session;
use super::floating::Floating;
use super::piece::Piece;
use super::undo::Gesture;
use crate::board::{Board, BoardError};
use crate::engine::{EngineError, EngineKind, Resources, new_engine};
use crate::geometry::Point;
use crate::rule::Grid;
use crate::slices::{advance, advanced};

/// No phase of a spaceship or oscillator is taken to have this many times the cells of another.
const MAX_GROWTH: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Floating,
    Selection,
    OutsideSelection,
}

impl Session {
    /// The floating cells, or if there are none the selection.
    pub fn part_in_hand(&self) -> Part {
        if self.floating.is_some() {
            Part::Floating
        } else {
            Part::Selection
        }
    }

    /// The part as a board of its own, if there is such a part.
    pub fn part(&self, part: Part) -> Result<Option<Board>, BoardError> {
        match part {
            Part::Floating => self.floating().map(Floating::board).transpose(),
            Part::Selection => Ok(self.piece()?.map(|piece| piece.cells)),
            Part::OutsideSelection => Ok(self.piece()?.map(|piece| piece.rest)),
        }
    }

    /// Exchanges a part for another phase of it, if it is still `before`. A series of these is undone
    /// as one.
    pub fn replace_part(
        &mut self,
        part: Part,
        before: &Board,
        after: Board,
    ) -> Result<(), BoardError> {
        if self.part(part)?.as_ref() != Some(before) {
            return Ok(());
        }
        if let (Part::Floating, Some(floating)) = (part, &mut self.floating) {
            floating.set_phase(&after);
        } else if let Some(piece) = self.piece()? {
            let stepped = if part == Part::Selection {
                piece.with_phase(after)
            } else {
                Piece {
                    rest: after,
                    ..piece
                }
            };
            self.lay(stepped, Some(Gesture::PartSteps))?;
        }
        Ok(())
    }
}

/// What a spaceship or oscillator was one generation ago: its cycle's last phase, a period's travel
/// further back. `None` if the board does not repeat within `max_period`.
///
/// Of the result's generation, only the parity means anything.
pub async fn previous_phase(board: &Board, max_period: u64) -> Result<Option<Board>, EngineError> {
    // On the plane, a spaceship meets no edge on its way through the cycle.
    let start = board.with_rule(board.rule().with_grid(Grid::default()))?;
    let mut engine = new_engine(EngineKind::Auto, Resources::default())?;
    engine.load(&start)?;
    let mut last = start.clone();
    for period in 1..=max_period {
        advance(engine.as_mut(), 1).await?;
        let now = engine.board()?;
        if now.pattern().count() / MAX_GROWTH > start.pattern().count() {
            break;
        }
        if let Some(travel) = travel_between(&start, &now)
            && board.rule().keeps_future(period.into(), travel)
        {
            let cells = last.pattern().translated(-travel);
            let earlier = Board::new(cells, board.rule().clone(), last.generation())?;
            // Across the seam of a grid, cells may act on each other that on the plane do not.
            let leads_here = advanced(&earlier, 1).await?.pattern() == board.pattern();
            return Ok(leads_here.then_some(earlier));
        }
        if now.pattern().is_empty() {
            break;
        }
        last = now;
    }
    Ok(None)
}

/// How far the cells have moved, if they have the same shape.
fn travel_between(start: &Board, now: &Board) -> Option<Point> {
    let corner = |board: &Board| {
        board
            .bounds()
            .map_or(Point::default(), |rect| rect.corner())
    };
    let travel = corner(now) - corner(start);
    (start.pattern().translated(travel) == *now.pattern()).then_some(travel)
}
