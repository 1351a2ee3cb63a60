//! Resizing the selection by an edge or a corner.

use bevy_egui::egui::{CursorIcon, Pos2, Vec2};

use crate::app::widgets::Scene;
use crate::geometry::{Point, Rect};

/// How near an edge the pointer must be, in points.
const REACH: f32 = 4.0;
/// A finger can be further, though only outside, since from the inside it moves the selection.
const FINGER_REACH: f32 = 16.0;

/// Along one axis, which end of the selection is held.
#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Last,
    Neither,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Handle {
    /// The selection as it was when it was taken hold of.
    rect: Rect,
    x: End,
    y: End,
    /// From the pointer to the middle of the selection's nearest cell. So an edge moves only when
    /// the pointer has gone half a cell.
    to_cell: Vec2,
}

impl Handle {
    /// The edge or corner of the selection that is at this place on the screen, if any is.
    pub fn at(position: Pos2, scene: &Scene<'_>) -> Option<Self> {
        let rect = scene.session.selection()?;
        let around = |reach: f32| {
            [-reach, reach].map(|way| scene.cell_from_screen(position + Vec2::splat(way)))
        };
        let is_touch = scene.settings.is_touch;
        let [before, after] = around(if is_touch { FINGER_REACH } else { REACH });
        if !Rect::spanning(before, after).overlaps(rect) {
            return None;
        }
        let [before, after] = around(REACH);
        let last = rect.last();
        let x = End::new(before.x < rect.x, after.x > last.x);
        let y = End::new(before.y < rect.y, after.y > last.y);

        let pointed = scene.cell_from_screen(position);
        let nearest = Point::new(
            x.choose(rect.x, last.x).unwrap_or(pointed.x),
            y.choose(rect.y, last.y).unwrap_or(pointed.y),
        );
        let to_cell = scene.screen_from_cells(Rect::of_cell(nearest)).center() - position;
        (x != End::Neither || y != End::Neither).then_some(Self {
            rect,
            x,
            y,
            to_cell,
        })
    }

    /// The selection with this handle dragged to a place on the screen.
    pub fn dragged_to(self, position: Pos2, scene: &Scene<'_>) -> Rect {
        let cell = scene.cell_from_screen(position + self.to_cell);
        let mut first = self.rect.corner();
        let mut last = self.rect.last();
        if let Some(x) = self.x.choose(&mut first.x, &mut last.x) {
            *x = cell.x;
        }
        if let Some(y) = self.y.choose(&mut first.y, &mut last.y) {
            *y = cell.y;
        }
        Rect::spanning(first, last)
    }

    pub fn cursor(self) -> CursorIcon {
        match (self.x, self.y) {
            (_, End::Neither) => CursorIcon::ResizeHorizontal,
            (End::Neither, _) => CursorIcon::ResizeVertical,
            (x, y) if x == y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }
    }
}

impl End {
    /// A selection so thin that both ends are in reach is moved, not resized.
    fn new(is_near_first: bool, is_near_last: bool) -> Self {
        match (is_near_first, is_near_last) {
            (true, false) => Self::First,
            (false, true) => Self::Last,
            _ => Self::Neither,
        }
    }

    fn choose<T>(self, first: T, last: T) -> Option<T> {
        match self {
            Self::First => Some(first),
            Self::Last => Some(last),
            Self::Neither => None,
        }
    }
}
