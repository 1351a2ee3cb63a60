//! Making noise symmetric. One part of it is copied over the rest, so the density stays what it was.

use super::group::{Shape, SymmetryGroup};
use crate::board::Pattern;
use crate::geometry::{Point, Rect, Turn};

/// The symmetry of a random [`Soup`](super::Soup).
// These names are a stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Symmetry {
    /// Every cell is drawn by itself.
    #[default]
    None,
    /// The right half mirrors the left.
    Mirror,
    /// A quarter turn for a square, and a half turn for any other rectangle.
    Rotation,
    /// Left mirrors right, and top mirrors bottom.
    Both,
    /// The soup shrinks as far as it must to have this symmetry.
    Group(SymmetryGroup),
}

impl Symmetry {
    /// `noise` fills `rect`.
    pub(super) fn imposed_on(self, noise: &Pattern, rect: Rect) -> Pattern {
        let area = Area(rect);
        match self {
            Self::None => noise.clone(),
            Self::Mirror => area.mirrored_across(noise),
            Self::Rotation if rect.width == rect.height => area.quarter_turned(noise),
            Self::Rotation => area.half_turned(noise),
            Self::Both => area.mirrored_both_ways(noise),
            Self::Group(group) => Area::suiting(group, rect).in_shape(group.shape, noise),
        }
    }
}

/// A rectangle, about whose middle cells are turned.
#[derive(Clone, Copy)]
struct Area(Rect);

impl Area {
    /// The largest part of `rect` whose middle is the group's centre, and that is square if need be.
    fn suiting(group: SymmetryGroup, rect: Rect) -> Self {
        let side = rect.width.min(rect.height);
        let across = |cells| with_parity(cells, group.center.is_between_columns);
        let down = |cells| with_parity(cells, group.center.is_between_rows);
        let (width, height) = match group.shape {
            Shape::Plain => (rect.width, rect.height),
            Shape::Diagonal => (side, side),
            Shape::Mirror => (rect.width, down(rect.height)),
            Shape::HalfTurn | Shape::TwoMirrors => (across(rect.width), down(rect.height)),
            Shape::QuarterTurn | Shape::TwoDiagonals | Shape::FourMirrors => {
                (across(side), down(side))
            }
        };
        let x = rect.x + (rect.width - width) / 2;
        let y = rect.y + (rect.height - height) / 2;
        Self(Rect::new(x, y, width, height))
    }

    fn in_shape(self, shape: Shape, noise: &Pattern) -> Pattern {
        let noise = noise.cropped(self.0);
        match shape {
            Shape::Plain => noise,
            Shape::HalfTurn => self.half_turned(&noise),
            Shape::QuarterTurn => self.quarter_turned(&noise),
            Shape::Mirror => self.mirrored_down(&noise),
            Shape::TwoMirrors => self.mirrored_both_ways(&noise),
            Shape::Diagonal => self.mirrored_diagonally(&noise),
            Shape::TwoDiagonals => {
                // The flip brings the other diagonal to where the mirror is.
                let once = self.mirrored_diagonally(&noise);
                self.mirrored_diagonally(&self.turned(&once, Turn::FlipX))
            }
            Shape::FourMirrors => self.mirrored_both_ways(&self.mirrored_diagonally(&noise)),
        }
    }

    fn mirrored_across(self, noise: &Pattern) -> Pattern {
        let left = self.top_left(noise, half_and_middle(self.0.width), self.0.height);
        self.with_copy(&left, Turn::FlipX)
    }

    fn mirrored_down(self, noise: &Pattern) -> Pattern {
        let top = self.top_left(noise, self.0.width, half_and_middle(self.0.height));
        self.with_copy(&top, Turn::FlipY)
    }

    fn mirrored_both_ways(self, noise: &Pattern) -> Pattern {
        self.mirrored_down(&self.mirrored_across(noise))
    }

    /// Only for a square.
    fn mirrored_diagonally(self, noise: &Pattern) -> Pattern {
        let below = below_diagonal(self.0.width).translated(self.0.corner());
        self.with_copy(&noise.without(&below), Turn::Transpose)
    }

    fn half_turned(self, noise: &Pattern) -> Pattern {
        let Rect { width, height, .. } = self.0;
        let top = self.top_left(noise, width, height / 2);
        let to_middle = self.top_left(noise, half_and_middle(width), half_and_middle(height));
        self.with_copy(&top.overlaid(&to_middle), Turn::Half)
    }

    /// Only for a square.
    fn quarter_turned(self, noise: &Pattern) -> Pattern {
        let quarter = self.top_left(noise, half_and_middle(self.0.width), self.0.height / 2);
        let half = self.with_copy(&quarter, Turn::Clockwise);
        self.with_copy(&half, Turn::Half)
    }

    fn top_left(self, noise: &Pattern, width: i128, height: i128) -> Pattern {
        noise.cropped(Rect::new(self.0.x, self.0.y, width, height))
    }

    fn with_copy(self, part: &Pattern, turn: Turn) -> Pattern {
        part.overlaid(&self.turned(part, turn))
    }

    fn turned(self, part: &Pattern, turn: Turn) -> Pattern {
        let back_in_place = self.0.corner() - self.0.turned(turn).corner();
        part.turned(turn).translated(back_in_place)
    }
}

/// Half of so many columns or rows, with the middle one if there is one.
fn half_and_middle(cells: i128) -> i128 {
    (cells + 1) / 2
}

/// So many cells or one fewer, but never none.
fn with_parity(cells: i128, is_even: bool) -> i128 {
    if (cells % 2 == 0) == is_even || cells == 1 {
        cells
    } else {
        cells - 1
    }
}

/// The cells with x < y in a square at the origin of at least this side.
fn below_diagonal(side: i128) -> Pattern {
    let mut triangle = Pattern::default();
    let mut size = 1;
    while size < side {
        let square = Pattern::filled(Rect::new(0, size, size, size));
        let copy = triangle.translated(Point::new(size, size));
        triangle = triangle.overlaid(&square).overlaid(&copy);
        size *= 2;
    }
    triangle
}
