//! The texels that show a board through the camera.
//!
//! Those of a large board take milliseconds. So an engine's job makes them along with each snapshot,
//! and the main thread does that only if the view has moved since.

use std::borrow::Cow;

use super::Session;
use crate::board::Board;
use crate::geometry::Rect;
use crate::lattice::Lattice;
use crate::picture::{Raster, View};

/// Zoomed out, a board with fewer cells gets larger texels, or it would be hard to find.
const FEW_CELLS: u64 = 5000;

/// Cells around the pattern that are painted too, to keep the trails behind it.
const MARGIN: i128 = 8;

/// All that a picture needs of the camera.
#[derive(Clone, Copy, PartialEq)]
pub struct Framing {
    view: View,
    visible: Rect,
}

/// A raster, and what it was made from.
pub struct Prepared {
    board: Board,
    framing: Framing,
    raster: Option<Raster>,
}

impl Framing {
    pub fn prepare(self, board: &Board) -> Prepared {
        Prepared {
            board: board.clone(),
            framing: self,
            raster: self.raster_of(board),
        }
    }

    fn raster_of(self, board: &Board) -> Option<Raster> {
        let area = self.area_to_paint(board)?;
        let is_speck = self.view.zoom < 0.0 && board.pattern().count() < FEW_CELLS;
        let level = self.view.raster_level() + u8::from(is_speck);
        Some(Raster::new(board.pattern(), board.rule(), area, level))
    }

    /// The cells on screen that are near the pattern, if there is anything to paint.
    fn area_to_paint(self, board: &Board) -> Option<Rect> {
        let near_pattern = board.bounds().map(|bounds| bounds.grown(MARGIN));
        let area = near_pattern.and_then(|near| near.intersection(self.visible));
        match self.view.lattice {
            Lattice::Square => area,
            // An empty board still has its lines.
            _ => area.or(Some(Rect::of_cell(self.view.center))),
        }
    }
}

impl Session {
    /// The texels for the board on screen, unless none of it is in view.
    pub fn raster(&self) -> Option<Cow<'_, Raster>> {
        let framing = self.framing();
        match &self.prepared {
            Some(ready) if ready.framing == framing && ready.board.is_same(self.board()) => {
                ready.raster.as_ref().map(Cow::Borrowed)
            }
            _ => framing.raster_of(self.board()).map(Cow::Owned),
        }
    }

    pub(super) fn framing(&self) -> Framing {
        Framing {
            view: self.camera.view,
            visible: self.camera.visible(),
        }
    }
}
