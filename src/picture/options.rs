//! What an exported picture shows, and the limits on its size.

use super::PictureError;
use super::palette::{Palette, Rgb, Theme, mix};
use super::view::View;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::rule::{Icon, Rule};

/// The most pixels on a side.
pub const MAX_PICTURE_SIDE: u32 = 8192;
pub const MAX_STRIP: u32 = 32;
pub const MAX_FRAMES: u32 = 5000;
/// A GIF counts time in hundredths of a second, and browsers slow down any frame shorter than two.
pub const MAX_FRAMES_PER_SECOND: u32 = 50;

/// How [`Board::to_png`], [`Board::to_svg`] and [`Board::to_gif`] draw. Start from the default, and set what differs.
///
/// ```
/// use petri_life::{PictureOptions, Rect, Theme};
///
/// let mut options = PictureOptions::default();
/// options.size = [320, 200];
/// options.theme = Theme::Light;
/// options.area = Some(Rect::new(-16, -10, 32, 20));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PictureOptions {
    /// Width and height in pixels, each up to 8,192. The default is 800×600.
    pub size: [u32; 2],
    /// The colours.
    pub theme: Theme,
    /// The cells to show. The default, `None`, fits the pattern over all frames.
    pub area: Option<Rect>,
    /// Whether hexagons and triangles are drawn as squares. By default they are not.
    pub squares: bool,
    /// Whether a rule's icons are drawn on cells of 8 pixels or more, as they are by default.
    pub icons: bool,
    /// Whether there are lines between cells of 5 pixels or more.
    pub grid: bool,
    /// Whether a PNG or an SVG has no background.
    pub transparent: bool,
    /// How many generations a PNG or an SVG shows side by side, `step` apart. They share its width.
    pub strip: u32,
    /// Words for the top of a PNG or an SVG.
    pub title: Option<String>,
    /// Whether each of its generations has its number below it.
    pub captions: bool,
    /// Words to write on cells in it.
    pub labels: Vec<(Point, String)>,
    /// Whether dead cells fade slowly in a GIF that shows every generation, as they do by default.
    pub trails: bool,
    /// How many frames a GIF has, up to 5,000. The default is 60.
    pub frames: u32,
    /// Generations from one frame to the next. The default is 1.
    pub step: u128,
    /// Up to 50. The default is 15.
    pub frames_per_second: u32,
    /// The window's own colours, in place of the theme's.
    pub(crate) palette: Option<Palette>,
    /// The window's camera, in place of an area.
    pub(crate) view: Option<View>,
    /// How far the view moves from one frame to the next, in cells, to follow a spaceship.
    pub(crate) drift: [f64; 2],
    /// Boards that take over, each at its generation, from what the first has become. Earliest first.
    pub(crate) later_edits: Vec<Board>,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            size: [800, 600],
            theme: Theme::default(),
            area: None,
            squares: false,
            icons: true,
            grid: false,
            transparent: false,
            strip: 1,
            title: None,
            captions: false,
            labels: Vec::new(),
            drift: [0.0; 2],
            trails: true,
            frames: 60,
            step: 1,
            frames_per_second: 15,
            palette: None,
            view: None,
            later_edits: Vec::new(),
        }
    }
}

impl PictureOptions {
    pub(crate) fn check(&self) -> Result<(), PictureError> {
        if self
            .area
            .is_some_and(|area| area.part_in_universe().is_none())
        {
            return Err(PictureError::EmptyArea);
        }
        let [width, height] = self.size;
        check_range("a picture's width", width, MAX_PICTURE_SIDE)?;
        check_range("a picture's height", height, MAX_PICTURE_SIDE)?;
        check_range(
            "the number of generations in a strip",
            self.strip,
            MAX_STRIP,
        )?;
        check_range("the number of frames", self.frames, MAX_FRAMES)?;
        check_range(
            "the number of frames a second",
            self.frames_per_second,
            MAX_FRAMES_PER_SECOND,
        )
    }

    pub(super) fn palette(&self) -> &Palette {
        self.palette.as_ref().unwrap_or(self.theme.palette())
    }

    /// The colour of the lines between cells, if there are any. It is strong enough to print.
    pub(super) fn line_color(&self) -> Option<Rgb> {
        let palette = self.palette();
        self.grid.then(|| mix(palette.grid_line, palette.edge, 0.5))
    }

    pub(super) fn shows_icons(&self, rule: &Rule, view: View) -> bool {
        let is_legible = view.lattice == Lattice::Square && view.scale() >= Icon::MIN_SCALE;
        self.icons && is_legible && rule.icon(1).is_some()
    }

    /// The window's view, or else the closest that shows all of the area, if there is either.
    pub(super) fn chosen_view(&self, rule: &Rule) -> Option<View> {
        let area = self.area.and_then(Rect::part_in_universe);
        self.view
            .or(area.map(|area| self.view_giving(area, 1.0, rule)))
    }

    /// A view in which `rect` takes up to this share of the picture, and every cell or texel has
    /// the same whole number of pixels.
    fn view_giving(&self, rect: Rect, share: f64, rule: &Rule) -> View {
        let lattice = rule.drawn_lattice(self.squares);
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
        match (self.chosen_view(rule), bounds) {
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
