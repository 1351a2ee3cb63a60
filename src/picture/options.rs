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

    /// The closest view that shows all of `area`.
    pub fn view_filling(&self, area: Rect, rule: &Rule) -> View {
        self.view_giving(area, 1.0, rule)
    }

    /// A view in which `rect` takes up to this share of the picture, and every cell or texel has
    /// the same whole number of pixels.
    fn view_giving(&self, rect: Rect, share: f64, rule: &Rule) -> View {
        let lattice = Lattice::of(rule, self.squares);
        let size = self.size.map(f64::from);
        let scale = lattice.scale_to_fill(rect, size) * share;
        let zoom = if scale < 1.0 {
            scale.log2().floor().max(View::MIN_ZOOM)
        } else {
            scale.floor().log2()
        };
        View {
            zoom,
            ..View::fitting(rect, size, lattice)
        }
    }

    /// The view that was chosen, or else one that fits the pattern's bounds with a small margin.
    pub(super) fn view_of(&self, bounds: Option<Rect>, rule: &Rule) -> View {
        match (self.view, bounds) {
            (Some(view), _) => view,
            (None, Some(bounds)) => self.view_giving(bounds, View::FITTED_SHARE, rule),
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
