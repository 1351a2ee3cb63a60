//! Painting boards into pictures of at most 256 colours, which both PNG and GIF store compactly.

use super::age::Age;
use super::mosaic::{Mosaic, Spot};
use super::options::PictureOptions;
use super::palette::{Palette, Rgb};
use super::raster::Raster;
use super::view::View;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::rule::{Icon, Rule};

/// The colour index that is never painted: in a GIF it lets the frame before show through.
pub const TRANSPARENT: u8 = 0;

/// Cells at least this many pixels wide are drawn with a gap between them.
pub const GAP_FROM_SCALE: f64 = 4.5;
/// Where in a pixel it is sampled. A fitted view has the borders between cells on whole and half
/// pixels, and this is clear of both.
const SAMPLE_OFFSET: f64 = 0.25;

/// A fixed view of the successive generations of one board.
#[derive(Clone)]
pub struct Canvas {
    view: View,
    size: [u32; 2],
    /// The grid, if it is bounded.
    grid: Option<Rect>,
    colors: ColorTable,
    icons: Option<Icons>,
    /// Whether the texels of `shown` are each an [`Age`].
    shows_ages: bool,
    shown: Option<Raster>,
}

impl Canvas {
    /// A canvas that colours cells by their state.
    pub fn new(board: &Board, options: &PictureOptions, view: View) -> Self {
        let palette = options.palette();
        let texel_colors = rasterize(board, view, options.size).colors(palette, board.rule());
        let grid = board.rule().grid();
        let mut colors = ColorTable::new(options, texel_colors);
        Self {
            view,
            size: options.size,
            grid: grid.is_bounded().then(|| grid.rect()),
            icons: options
                .shows_icons(board.rule(), view)
                .then(|| Icons::new(board.rule(), view, palette, &mut colors)),
            colors,
            shows_ages: false,
            shown: None,
        }
    }

    /// A canvas that is to be shown every generation. It colours cells by their age, if they have
    /// two states and are large enough to be told apart.
    pub fn with_ages(board: &Board, options: &PictureOptions, view: View) -> Self {
        let mut canvas = Self::new(board, options, view);
        if view.raster_level() == 0 && board.rule().states() == 2 && canvas.icons.is_none() {
            let palette = options.palette();
            let age_colors = Age::colors(palette, options.trails);
            let texel_colors = age_colors.map(|color| color.unwrap_or(palette.background));
            canvas.colors = ColorTable::new(options, texel_colors);
            canvas.shows_ages = true;
        }
        canvas
    }

    pub fn colors(&self) -> &[Rgb] {
        &self.colors.list
    }

    /// The index of the nearest colour that there is room for.
    pub fn add_color(&mut self, color: Rgb) -> u8 {
        add_color(&mut self.colors.list, color)
    }

    /// Moves the view by so many cells.
    pub fn pan(&mut self, cells: [f64; 2]) {
        self.view = self.view.panned(self.view.pixels_across(cells));
    }

    pub fn shows_ages(&self) -> bool {
        self.shows_ages
    }

    pub fn raster(&self, board: &Board) -> Raster {
        rasterize(board, self.view, self.size)
    }

    /// Moves on to the next frame.
    pub fn show(&mut self, board: &Board) {
        let mut raster = self.raster(board);
        if self.shows_ages {
            for (index, texel) in raster.texels.iter_mut().enumerate() {
                let is_alive = *texel != 0;
                let Age(age) = match &self.shown {
                    Some(before) => Age(before.texels[index]).later(is_alive, Some(1)),
                    None => Age::default().later(is_alive, None),
                };
                *texel = age;
            }
        }
        self.shown = Some(raster);
    }

    /// Each pixel's index in [`Self::colors`], in reading order.
    pub fn pixels(&self) -> Vec<u8> {
        let Some(raster) = &self.shown else {
            return Vec::new();
        };
        match self.view.lattice {
            Lattice::Square => self.squares(raster),
            _ => self.mosaic(raster),
        }
    }

    fn mosaic(&self, raster: &Raster) -> Vec<u8> {
        let mosaic = Mosaic {
            raster,
            view: self.view.panned([SAMPLE_OFFSET, 0.0]),
            size: self.size,
            grid: self.grid.unwrap_or(Rect::UNIVERSE),
        };
        let has_gaps = self.view.scale() >= GAP_FROM_SCALE;
        mosaic.paint(|spot| match spot {
            // Each of two cells gives up half a pixel.
            Spot::Cell { depth, .. } if has_gaps && depth < 0.5 => self.colors.gap,
            Spot::Cell { texel, .. } => self.colors.of_texel[usize::from(texel)],
            Spot::Edge => self.colors.edge,
            Spot::Outside => self.colors.outside,
        })
    }

    fn squares(&self, raster: &Raster) -> Vec<u8> {
        let columns = self.lines(raster, Axis::X);
        let rows = self.lines(raster, Axis::Y);
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for row in rows {
            pixels.extend(
                columns
                    .iter()
                    .map(|&column| self.color_at(raster, column, row)),
            );
        }
        pixels
    }

    fn color_at(&self, raster: &Raster, column: Line, row: Line) -> u8 {
        match (column, row) {
            (Line::Texels(x, across), Line::Texels(y, down)) => {
                let texel = raster.texels[y * raster.width + x];
                match &self.icons {
                    Some(icons) if texel != 0 => icons.color(texel, across, down),
                    _ => self.colors.of_texel[usize::from(texel)],
                }
            }
            (Line::Outside, _) | (_, Line::Outside) => self.colors.outside,
            (Line::Edge, _) | (_, Line::Edge) => self.colors.edge,
            (Line::Gap, _) | (_, Line::Gap) => self.colors.gap,
        }
    }

    /// What each column, or each row, of pixels shows.
    fn lines(&self, raster: &Raster, axis: Axis) -> Vec<Line> {
        let position_of = |corner: Point| axis.of(self.view.pixels_of(corner));
        let grid = match self.grid {
            Some(grid) => position_of(grid.corner())..position_of(grid.grown(1).last()),
            None => f64::NEG_INFINITY..f64::INFINITY,
        };
        let grid_and_edge = grid.start - 1.0..grid.end + 1.0;

        let raster_start = position_of(raster.corner);
        let texel_size = (self.view.zoom + f64::from(raster.level)).exp2();
        let last_texel = axis.of([raster.width, raster.height]) - 1;
        let texel_at = |position: f64| ((position - raster_start) / texel_size).floor();
        let has_gaps = self.view.scale() >= GAP_FROM_SCALE;

        let pixels = axis.of(self.size);
        let mut lines = Vec::new();
        for pixel in 0..pixels {
            let position = f64::from(pixel) + SAMPLE_OFFSET - f64::from(pixels) / 2.0;
            let line = if !grid_and_edge.contains(&position) {
                Line::Outside
            } else if !grid.contains(&position) {
                Line::Edge
            } else if has_gaps && texel_at(position) != texel_at(position + 1.0) {
                Line::Gap
            } else {
                let within = position - raster_start - texel_at(position) * texel_size;
                Line::Texels(
                    (texel_at(position) as usize).min(last_texel),
                    (within / (texel_size - 1.0)) as f32,
                )
            };
            lines.push(line);
        }
        lines
    }
}

fn rasterize(board: &Board, view: View, size: [u32; 2]) -> Raster {
    let visible = view.visible(size.map(f64::from));
    Raster::new(board.pattern(), board.rule(), visible, view.raster_level())
}

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

impl Axis {
    fn of<T>(self, [x, y]: [T; 2]) -> T {
        match self {
            Self::X => x,
            Self::Y => y,
        }
    }
}

/// What a column or row of pixels shows.
#[derive(Clone, Copy)]
enum Line {
    /// This column or row of the raster, and how far across it, from 0 to 1.
    Texels(usize, f32),
    /// The last pixel of a cell, which sets it off from the next.
    Gap,
    /// The border of a bounded grid.
    Edge,
    Outside,
}

/// A picture's colours, and the index of the one for each thing that it can show.
#[derive(Clone)]
struct ColorTable {
    list: Vec<Rgb>,
    gap: u8,
    edge: u8,
    outside: u8,
    of_texel: [u8; 256],
}

impl ColorTable {
    fn new(options: &PictureOptions, texel_colors: [Rgb; 256]) -> Self {
        let palette = options.palette();
        // The first entry only holds the place of `TRANSPARENT`.
        let mut list = vec![palette.background];
        Self {
            gap: add_color(
                &mut list,
                options.line_color().unwrap_or(palette.background),
            ),
            edge: add_color(&mut list, palette.edge),
            outside: add_color(&mut list, palette.outside),
            of_texel: texel_colors.map(|color| add_color(&mut list, color)),
            list,
        }
    }
}

/// The icon of each state from 1 up, as indices of colours.
#[derive(Clone)]
struct Icons {
    side: usize,
    pixels: Vec<u8>,
}

impl Icons {
    /// A larger cell repeats the pixels of an icon of this size.
    const MAX_SIDE: usize = 62;

    fn new(rule: &Rule, view: View, palette: &Palette, colors: &mut ColorTable) -> Self {
        let side = (view.scale() as usize - 1).min(Self::MAX_SIDE);
        let mut index_of = foldhash::HashMap::default();
        let mut pixels = Vec::new();
        for state in (1..rule.states()).map(|state| state as u8) {
            let own = palette.state(rule, state);
            for at in 0..side * side {
                let paint = |icon: Icon<'_>| palette.ink(icon.ink(at % side, at / side, side), own);
                let color = rule.icon(state).map_or(own, paint);
                pixels.push(
                    *index_of
                        .entry(color)
                        .or_insert_with(|| add_color(&mut colors.list, color)),
                );
            }
        }
        Self { side, pixels }
    }

    fn color(&self, state: u8, across: f32, down: f32) -> u8 {
        let [x, y] =
            [across, down].map(|share| ((share * self.side as f32) as usize).min(self.side - 1));
        self.pixels[((usize::from(state) - 1) * self.side + y) * self.side + x]
    }
}

/// Adds the colour if it is new and there is room, and gives the index of the nearest.
fn add_color(list: &mut Vec<Rgb>, color: Rgb) -> u8 {
    let first_opaque = usize::from(TRANSPARENT) + 1;
    let has_room = list.len() <= u8::MAX.into();
    if has_room && !list[first_opaque..].contains(&color) {
        list.push(color);
    }
    let nearest = (first_opaque..list.len()).min_by_key(|&index| distance(list[index], color));
    nearest.unwrap_or(first_opaque) as u8
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter()
        .zip(b)
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum()
}
