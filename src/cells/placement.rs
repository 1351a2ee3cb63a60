//! Between Petri's coordinates and Bevy's: where a cell is in the world, and points as [`IVec2`].

use std::num::TryFromIntError;

use bevy::prelude::*;

use super::cell::GridPosition;
use crate::geometry::Point;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardTransform>()
        .register_type::<BoardTransform>();
}

/// Moves, turns and scales the whole board in the world. You may change it at any time.
///
/// Without it, a cell is a square of one unit in the XY plane. Rows go downwards, so the cell at
/// (x, y) has its top-left corner at (x, -y).
///
/// ```
/// use bevy::prelude::*;
/// use petri_life::cells::prelude::*;
///
/// // Cells of ten units, with the corner of cell (0, 0) at x = 100.
/// let board = BoardTransform(Transform::from_xyz(100.0, 0.0, 0.0).with_scale(Vec3::splat(10.0)));
///
/// let center = board.cell_transform(Point::new(2, 1)).translation;
/// assert_eq!(center, Vec3::new(125.0, -15.0, 0.0));
/// assert_eq!(board.cell_at(center), Point::new(2, 1));
/// ```
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
pub struct BoardTransform(pub Transform);

impl BoardTransform {
    /// The transform that makes a centred shape of one unit cover the cell at `point`.
    pub fn cell_transform(&self, point: Point) -> Transform {
        let x = point.x as f32 + 0.5;
        let y = point.y as f32 + 0.5;
        self.0 * Transform::from_xyz(x, -y, 0.0)
    }

    /// The cell at a position in the world. Its height above or below the board is ignored.
    pub fn cell_at(&self, position: Vec3) -> Point {
        let on_board = self.rotation.inverse() * (position - self.translation) / self.scale;
        let column = on_board.x.floor();
        let row = (-on_board.y).floor();
        Point::new(column as i128, row as i128)
    }
}

/// The same column and row: y still grows downwards.
impl From<IVec2> for Point {
    fn from(cell: IVec2) -> Self {
        Self::new(cell.x.into(), cell.y.into())
    }
}

/// The same column and row, unless one is too large for an `i32`.
impl TryFrom<Point> for IVec2 {
    type Error = TryFromIntError;

    fn try_from(point: Point) -> Result<Self, TryFromIntError> {
        Ok(Self::new(point.x.try_into()?, point.y.try_into()?))
    }
}

impl From<IVec2> for GridPosition {
    fn from(cell: IVec2) -> Self {
        Self(cell.into())
    }
}

impl TryFrom<GridPosition> for IVec2 {
    type Error = TryFromIntError;

    fn try_from(position: GridPosition) -> Result<Self, TryFromIntError> {
        position.0.try_into()
    }
}
