//! The ways in which a part can be turned, and still have the same future.

use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::symmetry::Symmetry;
use crate::geometry::{Point, Rect, Turn};
use crate::lattice::Lattice;

/// A rotation or reflection about a place at or beside the origin.
#[derive(Clone, Copy, Debug)]
pub enum Orientation {
    /// About the middle of a square or a hexagon.
    Cells(Symmetry),
    /// About the middle of a 2×2 block, so that blocks go to blocks.
    Blocks(Turn),
    /// About the corner at which six triangles meet.
    Triangles { mirror: Turn, sixths: u8 },
}

impl Orientation {
    /// All that a rule allows. The first changes nothing.
    pub fn all(cell_rule: &CellRule) -> Vec<Self> {
        let rule = cell_rule.rule();
        if rule.is_same_everywhere() {
            let symmetries = cell_rule.symmetries.iter().copied();
            return symmetries.map(Self::Cells).collect();
        }
        let mut all = Vec::new();
        if rule.lattice() == Lattice::Triangular {
            for mirror in [Turn::None, Turn::FlipX] {
                all.extend((0..6).map(|sixths| Self::Triangles { mirror, sixths }));
            }
        } else {
            all.extend(Turn::ALL.map(Self::Blocks));
        }
        all.retain(|orientation| {
            orientation.turn() == Some(Turn::None)
                || rule.is_symmetric_under(&|cell| orientation.point(cell))
        });
        all
    }

    /// Where it takes a cell.
    pub fn point(self, cell: Point) -> Point {
        match self {
            Self::Cells(symmetry) => symmetry.point(cell),
            Self::Blocks(turn) => {
                let far_cell = Point::new(1, 1).turned(turn);
                cell.turned(turn) - Point::new(far_cell.x.min(0), far_cell.y.min(0))
            }
            Self::Triangles { mirror, sixths } => {
                let turned = |cell, turn| Lattice::Triangular.turned(cell, turn, Point::default());
                let mirrored = turned(cell, mirror);
                (0..sixths).fold(mirrored, |cell, _| turned(cell, Turn::Clockwise))
            }
        }
    }

    /// The turn that does the same to columns and rows, but for a move, if there is one.
    pub fn turn(self) -> Option<Turn> {
        let origin = self.point(Point::default());
        Turn::ALL.into_iter().find(|&turn| {
            let mut cells = Rect::new(0, 0, 3, 3).points();
            cells.all(|cell| self.point(cell) - origin == cell.turned(turn))
        })
    }
}
