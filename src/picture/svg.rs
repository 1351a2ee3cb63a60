//! An SVG picture of a board: shapes that print sharply at any size, and words that stay text.

use std::collections::BTreeMap;

use super::PictureError;
use super::canvas::GAP_FROM_SCALE;
use super::figure::{Figure, Panel, Text};
use super::lettering::LINE_HEIGHT;
use super::options::PictureOptions;
use super::palette::Rgb;
use super::raster::Raster;
use super::view::View;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::rule::{Icon, Ink};
use crate::slices::finish;

/// An icon is traced at this many pixels a side, which is the most that a rule file gives.
const ICON_SIDE: usize = 31;

impl Board {
    /// The text of an SVG picture of the board.
    ///
    /// ```
    /// use petri_life::{Document, PictureOptions};
    ///
    /// let mut options = PictureOptions::default();
    /// (options.strip, options.grid, options.captions) = (3, true, true);
    /// let svg = Document::built_in("blinker")?.board.to_svg(&options)?;
    /// assert!(svg.contains("Generation 2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or a strip cannot be advanced so far.
    pub fn to_svg(&self, options: &PictureOptions) -> Result<String, PictureError> {
        Ok(finish(Figure::new(self, options, &mut |_| {}))?.svg())
    }
}

impl Figure {
    pub fn svg(&self) -> String {
        let [width, height] = self.size;
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, sans-serif" font-weight="600" text-anchor="middle">"#
        );
        svg += "\n";
        if !self.options.transparent {
            let background = hex(self.options.palette().background);
            svg += &format!("<rect width=\"100%\" height=\"100%\" fill=\"{background}\"/>\n");
        }
        for (number, panel) in self.panels.iter().enumerate() {
            svg += &self.panel_svg(panel, number);
        }
        for text in &self.texts {
            svg += &self.text_svg(text);
        }
        svg + "</svg>\n"
    }

    /// An `svg` element of its own cuts off what lies beyond it. Its origin is the middle of the view.
    fn panel_svg(
        &self,
        Panel {
            board,
            corner: [x, y],
        }: &Panel,
        number: usize,
    ) -> String {
        let [width, height] = self.options.size.map(f64::from);
        let (left, top) = (-width / 2.0, -height / 2.0);
        let mut svg = format!(
            "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox=\"{left} {top} {width} {height}\">\n"
        );
        let visible = self.view.visible([width, height]);
        let raster = Raster::new(
            board.pattern(),
            board.rule(),
            visible,
            self.view.raster_level(),
        );
        if self.options.shows_icons(board.rule(), self.view) {
            svg += &self.icons_svg(board, &raster, number);
        } else {
            svg += &self.cells_svg(board, &raster);
        }

        let palette = self.options.palette();
        let grid = board.rule().grid().rect();
        let on_grid = visible.intersection(grid);
        if let (Some(color), Some(cells)) = (self.options.line_color(), on_grid)
            && self.view.scale() >= GAP_FROM_SCALE
        {
            svg += &stroked(&lines_between(cells, self.view), color);
        }
        if let Some(cells) = visible
            .grown(2)
            .intersection(grid)
            .filter(|_| board.rule().grid().is_bounded())
        {
            svg += &stroked(&outline(cells, self.view), palette.edge);
        }
        if self.has_frames() {
            let corners = [[left, top], [-left, top], [-left, -top], [left, -top]];
            svg += &stroked(&polygon(corners), palette.edge);
        }
        svg + "</svg>\n"
    }

    /// One path for each colour.
    fn cells_svg(&self, board: &Board, raster: &Raster) -> String {
        let colors = raster.colors(self.options.palette(), board.rule());
        let side = 1 << raster.level;
        let mut paths: BTreeMap<Rgb, String> = BTreeMap::new();
        let texels: Vec<(Point, u8)> = raster.occupied().collect();
        let has_shapes = self.view.lattice != Lattice::Square && raster.level == 0;
        let is_run = |a: &(Point, u8), b: &(Point, u8)| {
            !has_shapes && (a.0 + Point::new(side, 0), a.1) == *b
        };
        for run in texels.chunk_by(is_run) {
            let (first, texel) = run[0];
            *paths.entry(colors[usize::from(texel)]).or_default() += &if has_shapes {
                shape(first, self.view)
            } else {
                outline(
                    Rect::new(first.x, first.y, side * run.len() as i128, side),
                    self.view,
                )
            };
        }
        filled(paths)
    }

    fn icons_svg(&self, board: &Board, raster: &Raster, panel: usize) -> String {
        let rule = board.rule();
        let mut symbols = BTreeMap::new();
        let mut uses = String::new();
        let side = self.view.scale();
        for (cell, state) in raster.occupied() {
            let id = format!("panel{panel}-state{state}");
            symbols.entry(state).or_insert_with(|| {
                let own = self.options.palette().state(rule, state);
                let paths = rule
                    .icon(state)
                    .map(|icon| self.traced(icon, own))
                    .unwrap_or_default();
                format!(
                    "<symbol id=\"{id}\" viewBox=\"0 0 {ICON_SIDE} {ICON_SIDE}\">{paths}</symbol>\n"
                )
            });
            let [x, y] = self.view.pixels_of(cell).map(rounded);
            uses += &format!(
                "<use href=\"#{id}\" x=\"{x}\" y=\"{y}\" width=\"{side:.2}\" height=\"{side:.2}\"/>\n"
            );
        }
        symbols.into_values().collect::<String>() + &uses
    }

    fn traced(&self, icon: Icon<'_>, own: Rgb) -> String {
        let mut paths: BTreeMap<Rgb, String> = BTreeMap::new();
        for y in 0..ICON_SIDE {
            let row: Vec<(usize, Ink)> = (0..ICON_SIDE)
                .map(|x| (x, icon.ink(x, y, ICON_SIDE)))
                .collect();
            for run in row
                .chunk_by(|a, b| a.1 == b.1)
                .filter(|run| run[0].1 != Ink::Share(0))
            {
                let ((x, ink), length) = (run[0], run.len());
                let path = paths
                    .entry(self.options.palette().ink(ink, own))
                    .or_default();
                *path += &format!("M{x} {y}h{length}v1h-{length}z");
            }
        }
        filled(paths)
    }

    fn text_svg(&self, text: &Text) -> String {
        let palette = self.options.palette();
        let style = if text.is_label {
            let (ink, paper) = (hex(palette.accent), hex(palette.background));
            format!(
                r#"fill="{ink}" stroke="{paper}" stroke-width="4" stroke-linejoin="round" paint-order="stroke""#
            )
        } else {
            format!(r#"fill="{}""#, hex(palette.text()))
        };
        let Text {
            middle: [x, y],
            size,
            ..
        } = *text;
        let first = y - (text.words.lines().count() as f64 - 1.0) * size * LINE_HEIGHT / 2.0;
        let mut svg = String::new();
        for (row, line) in text.words.lines().enumerate() {
            let [x, y] = [x, first + row as f64 * size * LINE_HEIGHT].map(rounded);
            let line = html_escape::encode_text(line);
            svg += &format!(
                "<text x=\"{x}\" y=\"{y}\" dy=\"0.35em\" font-size=\"{size:.1}\" {style}>{line}</text>\n"
            );
        }
        svg
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn rounded(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0
}

fn filled(paths: BTreeMap<Rgb, String>) -> String {
    let element = |(color, path)| format!("<path fill=\"{}\" d=\"{path}\"/>\n", hex(color));
    paths.into_iter().map(element).collect()
}

fn stroked(path: &str, color: Rgb) -> String {
    format!(
        "<path fill=\"none\" stroke=\"{}\" d=\"{path}\"/>\n",
        hex(color)
    )
}

fn polygon(corners: impl IntoIterator<Item = [f64; 2]>) -> String {
    let corners = corners
        .into_iter()
        .map(|[x, y]| format!("{} {}", rounded(x), rounded(y)));
    format!("M{}z", Vec::from_iter(corners).join(" "))
}

fn outline(cells: Rect, view: View) -> String {
    let Rect { x, y, .. } = cells;
    let (right, bottom) = (cells.right(), cells.bottom());
    let corners = [(x, y), (right, y), (right, bottom), (x, bottom)];
    polygon(corners.map(|(x, y)| view.pixels_of(Point::new(x, y))))
}

fn shape(cell: Point, view: View) -> String {
    let middle = view.middle_of(cell);
    let sides = view.lattice.sides_of(cell).iter();
    polygon(sides.map(|side| [0, 1].map(|axis| middle[axis] + side.start[axis] * view.scale())))
}

fn lines_between(cells: Rect, view: View) -> String {
    if view.lattice != Lattice::Square {
        return cells.points().map(|cell| shape(cell, view)).collect();
    }
    let columns = (cells.x..=cells.right()).map(|x| Rect {
        x,
        width: 0,
        ..cells
    });
    let rows = (cells.y..=cells.bottom()).map(|y| Rect {
        y,
        height: 0,
        ..cells
    });
    let line = |rect: Rect| {
        let ends = [rect.corner(), Point::new(rect.right(), rect.bottom())];
        polygon(ends.map(|end| view.pixels_of(end)))
    };
    columns.chain(rows).map(line).collect()
}
