//! A PNG picture of a board.

use super::PictureError;
use super::canvas::Canvas;
use super::figure::{Figure, Text};
use super::lettering::Lettering;
use super::options::PictureOptions;
use super::palette::{Rgb, mix};
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::slices::finish;

/// The edges of letters are smoothed with this many shades.
const TEXT_SHADES: u8 = 7;

impl Board {
    /// The bytes of a PNG picture of the board.
    ///
    /// ```
    /// use petri_life::{Document, PictureOptions};
    ///
    /// let png = Document::built_in("pulsar")?.board.to_png(&PictureOptions::default())?;
    /// assert!(png.starts_with(b"\x89PNG"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or a strip cannot be advanced so far.
    pub fn to_png(&self, options: &PictureOptions) -> Result<Vec<u8>, PictureError> {
        finish(Figure::new(self, options, &mut |_| {}))?.png()
    }
}

impl Figure {
    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let page = self.page();
        let mut bytes = Vec::new();
        let [width, height] = self.size;
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(page.colors().as_flattened());
        if self.options.transparent {
            encoder.set_trns(Vec::from_iter(
                page.colors().iter().map(|&color| self.opacity(color)),
            ));
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&page.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Red, green, blue and opacity for each pixel, in reading order.
    pub fn rgba(&self) -> Vec<u8> {
        let page = self.page();
        let colors = page
            .pixels
            .iter()
            .map(|&index| page.colors()[usize::from(index)]);
        colors
            .flat_map(|color @ [red, green, blue]| [red, green, blue, self.opacity(color)])
            .collect()
    }

    fn opacity(&self, color: Rgb) -> u8 {
        let is_clear = self.options.transparent && color == self.options.palette().background;
        if is_clear { 0 } else { u8::MAX }
    }

    fn page(&self) -> Page {
        let palette = self.options.palette();
        // There is one table of colours. If an edit changes the rule, it is that of the most states.
        let boards = self.panels.iter().rev().map(|panel| &panel.board);
        let richest = boards.max_by_key(|board| board.rule().states());
        let mut canvas = Canvas::new(
            richest.unwrap_or(&self.panels[0].board),
            &self.options,
            self.view,
        );
        let [width, height] = self.size;
        let mut page = Page {
            pixels: vec![canvas.add_color(palette.background); width as usize * height as usize],
            area: Rect::new(0, 0, width.into(), height.into()),
            canvas,
        };
        let [panel_width, panel_height] = self.options.size;
        for panel in &self.panels {
            let [left, top] = panel.corner;
            if self.has_frames() {
                let inside = Rect::new(
                    left.into(),
                    top.into(),
                    panel_width.into(),
                    panel_height.into(),
                );
                page.fill(inside.grown(1), palette.edge);
            }
            page.canvas.show(&panel.board);
            for (y, row) in (top..).zip(page.canvas.pixels().chunks(panel_width as usize)) {
                page.pixels[(y * width + left) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        for text in &self.texts {
            let ink = if text.is_label {
                palette.accent
            } else {
                palette.text()
            };
            page.write(text, ink, palette.background);
        }
        page
    }
}

/// A whole picture, in the colours of the canvas on which its panels are drawn.
struct Page {
    canvas: Canvas,
    area: Rect,
    pixels: Vec<u8>,
}

impl Page {
    fn colors(&self) -> &[Rgb] {
        self.canvas.colors()
    }

    fn set(&mut self, pixel: Point, color: u8) {
        if self.area.contains(pixel) {
            self.pixels[(pixel.y * self.area.width + pixel.x) as usize] = color;
        }
    }

    fn fill(&mut self, rect: Rect, color: Rgb) {
        let color = self.canvas.add_color(color);
        for pixel in rect.points() {
            self.set(pixel, color);
        }
    }

    fn write(&mut self, text: &Text, ink: Rgb, paper: Rgb) {
        let lettering = Lettering::new(&text.words, text.size);
        let [left, top] =
            [0, 1].map(|axis| (text.middle[axis] - lettering.size[axis] / 2.0) as i128);
        let [width, height] = lettering.size.map(|side| side as i128);
        if text.is_label {
            self.fill(Rect::new(left, top, width, height).grown(2), paper);
        }
        let shade = |step: u8| mix(paper, ink, f32::from(step) / f32::from(TEXT_SHADES));
        let shades =
            Vec::from_iter((0..=TEXT_SHADES).map(|step| self.canvas.add_color(shade(step))));
        for (pixel, share) in lettering.ink {
            let step = (share.min(1.0) * f32::from(TEXT_SHADES)).round() as usize;
            if step > 0 {
                self.set(pixel + Point::new(left, top), shades[step]);
            }
        }
    }
}

impl From<png::EncodingError> for PictureError {
    fn from(error: png::EncodingError) -> Self {
        Self::Io(error.into())
    }
}
