//! Painting boards into pictures of at most 256 colours, which both PNG and GIF store compactly.

use super::age::Age;
use super::export::PictureOptions;
use super::palette::Rgb;
use super::raster::Raster;
use super::view::View;
use crate::board::Board;
use crate::geometry::Rect;

/// Cells at least this many pixels wide are drawn with a gap between them.
const GAP_FROM_SCALE: f64 = 4.5;

/// A picture's colours. A pixel is a place in this list.
#[derive(Clone)]
pub struct Inks(Vec<Rgb>);

impl Inks {
    /// Never painted: in a GIF it lets the frame before show through.
    pub const UNCHANGED: u8 = 0;

    /// Adds the colour if it is new and there is room, and gives the place of the nearest.
    fn of(&mut self, color: Rgb) -> u8 {
        if !self.0[1..].contains(&color) && self.0.len() < 256 {
            self.0.push(color);
        }
        let distance = |ink: &Rgb| {
            (0..3)
                .map(|at| u32::from(ink[at].abs_diff(color[at])))
                .sum::<u32>()
        };
        (0..=u8::MAX)
            .zip(&self.0)
            .skip(1)
            .min_by_key(|(_, ink)| distance(ink))
            .map_or(0, |(at, _)| at)
    }
}

/// What a row or column of pixels shows. Where two cross, the later variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Texels(usize),
    Gap,
    Edge,
    Outside,
}

/// A fixed view of the successive generations of one board.
#[derive(Clone)]
pub struct Canvas {
    view: View,
    size: [u32; 2],
    grid: Option<Rect>,
    inks: Inks,
    /// The ink for each texel value, and for a gap, the edge and what lies outside it.
    texel_inks: [u8; 256],
    line_inks: [u8; 3],
    shows_ages: bool,
    shown: Option<Raster>,
}

impl Canvas {
    /// Ages and trails need `every_generation` to be shown, and cells that can be told apart.
    pub fn new(
        board: &Board,
        options: &PictureOptions,
        view: View,
        every_generation: bool,
    ) -> Self {
        let (palette, rule) = (options.theme.palette(), board.rule());
        let raster = raster(board, view, options.size);
        let shows_ages = every_generation && raster.level == 0 && rule.states() == 2;
        let colors = if shows_ages {
            Age::colors(palette, options.trails).map(|color| color.unwrap_or(palette.background))
        } else {
            raster.colors(palette, rule)
        };
        let mut inks = Inks(vec![palette.background]);
        let line_inks =
            [palette.background, palette.edge, palette.outside].map(|color| inks.of(color));
        let texel_inks = colors.map(|color| inks.of(color));
        let grid = rule.grid().is_bounded().then(|| rule.grid().rect());
        Self {
            view,
            size: options.size,
            grid,
            inks,
            texel_inks,
            line_inks,
            shows_ages,
            shown: None,
        }
    }

    pub fn colors(&self) -> &[Rgb] {
        &self.inks.0
    }

    pub fn shows_ages(&self) -> bool {
        self.shows_ages
    }

    pub fn raster(&self, board: &Board) -> Raster {
        raster(board, self.view, self.size)
    }

    /// Moves on to the next frame.
    pub fn show(&mut self, board: &Board) {
        let mut raster = self.raster(board);
        if self.shows_ages {
            for (at, texel) in raster.texels.iter_mut().enumerate() {
                let before = self.shown.as_ref().map(|shown| Age(shown.texels[at]));
                *texel = before
                    .unwrap_or_default()
                    .later(*texel != 0, before.map(|_| 1))
                    .0;
            }
        }
        self.shown = Some(raster);
    }

    /// The ink of each pixel, in reading order.
    pub fn pixels(&self) -> Vec<u8> {
        let Some(raster) = &self.shown else {
            return Vec::new();
        };
        let (columns, rows) = (self.lines(raster, 0), self.lines(raster, 1));
        let [gap, edge, outside] = self.line_inks;
        let ink = |column: Line, row: Line| match (column, row) {
            (Line::Texels(x), Line::Texels(y)) => {
                self.texel_inks[usize::from(raster.texels[y * raster.width + x])]
            }
            _ => match column.max(row) {
                Line::Outside => outside,
                Line::Edge => edge,
                _ => gap,
            },
        };
        rows.iter()
            .flat_map(|&row| columns.iter().map(move |&column| ink(column, row)))
            .collect()
    }

    fn lines(&self, raster: &Raster, axis: usize) -> Vec<Line> {
        let (view, pixels) = (self.view, self.size[axis]);
        let (start, texels) = (
            view.pixels_of(raster.corner)[axis],
            [raster.width, raster.height][axis],
        );
        let texel_pixels = (view.zoom + f64::from(raster.level)).exp2();
        let texel = |at: f64| (((at - start) / texel_pixels) as usize).min(texels - 1);
        let walls = self.grid.map(|grid| {
            [grid.corner(), grid.grown(1).last()].map(|corner| view.pixels_of(corner)[axis])
        });
        let is_beyond = |at: f64, margin: f64| {
            walls.is_some_and(|[low, high]| at < low - margin || at >= high + margin)
        };
        // A fitted view has borders between cells on whole and half pixels, so sample clear of both.
        let line = |pixel: u32| match f64::from(pixel) + 0.25 - f64::from(pixels) / 2.0 {
            at if is_beyond(at, 1.0) => Line::Outside,
            at if is_beyond(at, 0.0) => Line::Edge,
            at if view.scale() >= GAP_FROM_SCALE && texel(at) != texel(at + 1.0) => Line::Gap,
            at => Line::Texels(texel(at)),
        };
        (0..pixels).map(line).collect()
    }
}

fn raster(board: &Board, view: View, size: [u32; 2]) -> Raster {
    Raster::new(
        board.pattern(),
        board.rule(),
        view.visible(size.map(f64::from)),
        Raster::level_for(view.zoom),
    )
}
