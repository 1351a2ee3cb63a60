//! A memory of how each small cluster repeats.

use foldhash::HashMap;

use crate::analysis::pieces::cell::Cell;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::pieces::runner::PieceRunner;
use crate::board::set_bits;
use crate::engine::soup_stepper::Shape;
use crate::geometry::Point;
use crate::slices::finish;

/// A shape is run alone for this many generations.
const MAX_PERIOD: u64 = 32;

/// What a [`PieceRunner`] said of each shape, under a key that is quicker to make than its own.
#[derive(Default)]
pub struct KnownShapes {
    by_rows: HashMap<Vec<u64>, Option<PeriodicPiece>>,
}

impl KnownShapes {
    /// The shape as a periodic piece, if it soon comes back when run alone.
    pub fn piece_of(&mut self, shape: &Shape, runner: &mut PieceRunner) -> Option<PeriodicPiece> {
        let at_origin = match self.by_rows.get(&shape.rows) {
            Some(known) => known.clone(),
            None => {
                // A shape is small, so its run needs no pause.
                let cells = cells_from_corner(shape);
                let found = finish(runner.find_period(&cells, false, MAX_PERIOD));
                self.by_rows.insert(shape.rows.clone(), found.clone());
                found
            }
        };
        Some(at_origin?.translated(shape.corner))
    }
}

fn cells_from_corner(shape: &Shape) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (y, &row) in (0..).zip(&shape.rows) {
        for x in set_bits(row) {
            let point = Point::new(x.into(), y);
            cells.push(Cell { point, state: 1 });
        }
    }
    cells
}
