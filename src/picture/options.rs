//! What an exported picture shows, and the limits on its size.

use super::PictureError;
use super::lattice::Lattice;
use super::palette::{Palette, Theme};
use super::view::View;
use crate::board::Board;
use crate::geometry::Rect;
use crate::rule::Rule;

/// The most pixels on a side.
pub const MAX_PICTURE_SIDE: u32 = 8192;
pub const MAX_FRAMES: u32 = 5000;
/// A GIF counts time in hundredths of a second, and browsers slow down any frame shorter than two.
pub const MAX_FRAMES_PER_SECOND: u32 = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct PictureOptions {
    /// Width and height, in pixels.
    pub size: [u32; 2],
    pub palette: Palette,
    /// `None` fits the pattern, over all frames.
    pub view: Option<View>,
    /// Whether a view that is fitted here shows a hexagonal rule's cells as squares.
    pub squares: bool,
    /// Whether dead cells fade slowly, in a GIF that shows every generation.
    pub trails: bool,
    pub frames: u32,
    /// Generations from one frame to the next.
    pub step: u128,
    pub frames_per_second: u32,
    /// Boards that take over, each at its generation, from what the first has become. Earliest first.
    pub later_edits: Vec<Board>,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            size: [800, 600],
            palette: Theme::default().palette().clone(),
            view: None,
            squares: false,
            trails: true,
            frames: 60,
            step: 1,
            frames_per_second: 15,
            later_edits: Vec::new(),
        }
    }
}

impl PictureOptions {
    pub fn check(&self) -> Result<(), PictureError> {
        let [width, height] = self.size;
        check_range("a picture's width", width, MAX_PICTURE_SIDE)?;
        check_range("a picture's height", height, MAX_PICTURE_SIDE)?;
        check_range("the number of frames", self.frames, MAX_FRAMES)?;
        check_range(
            "the number of frames a second",
            self.frames_per_second,
            MAX_FRAMES_PER_SECOND,
        )
    }

    /// A view of `rect` in which every cell or texel has the same whole number of pixels.
    pub fn view_fitting(&self, rect: Rect, rule: &Rule) -> View {
        let lattice = Lattice::of(rule, self.squares);
        let mut view = View::fitting(rect, self.size.map(f64::from), lattice);
        view.zoom = if view.zoom < 0.0 {
            view.zoom.floor()
        } else {
            view.scale().floor().log2()
        };
        view
    }

    /// The view that was chosen, or else one that fits the pattern's bounds.
    pub(super) fn view_of(&self, bounds: Option<Rect>, rule: &Rule) -> View {
        match (self.view, bounds) {
            (Some(view), _) => view,
            (None, Some(bounds)) => self.view_fitting(bounds, rule),
            (None, None) => View::default(),
        }
    }
}

fn check_range(what: &'static str, value: u32, most: u32) -> Result<(), PictureError> {
    if (1..=most).contains(&value) {
        Ok(())
    } else {
        Err(PictureError::OutOfRange { what, most })
    }
}
