//! Words as pixels, in the window's typeface.

use ab_glyph::{Font as _, FontRef, ScaleFont as _, point};

use crate::board::Pattern;
use crate::geometry::Point;

pub const FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");

/// A line's height in this typeface, as a multiple of its size.
pub const LINE_HEIGHT: f64 = 1.21;

/// Some lines of text.
pub struct Lettering {
    pub size: [f64; 2],
    /// How much ink each pixel has, from 0 to 1, by its place from the top left.
    pub ink: Vec<(Point, f32)>,
}

impl Lettering {
    /// Each line is centred. A letter that the typeface lacks is drawn as a box.
    pub fn new(text: &str, size: f64) -> Self {
        let font = FontRef::try_from_slice(FONT).expect("the typeface is tested");
        let font = font.as_scaled((size * LINE_HEIGHT) as f32);
        // With whole pixels from one letter to the next, a letter always has the same pixels.
        let advance = |letter: char| font.h_advance(font.glyph_id(letter)).round();
        let width_of = |line: &str| line.chars().map(advance).sum::<f32>();
        let width = text.lines().map(width_of).fold(0.0, f32::max);

        let mut ink = Vec::new();
        let mut top = 0.0;
        for line in text.lines() {
            let mut pen = point(
                ((width - width_of(line)) / 2.0).floor(),
                (top + font.ascent()).round(),
            );
            for letter in line.chars() {
                let mut glyph = font.scaled_glyph(letter);
                glyph.position = pen;
                pen.x += advance(letter);
                let Some(outline) = font.outline_glyph(glyph) else {
                    continue;
                };
                let corner = outline.px_bounds().min;
                let corner = Point::new(corner.x as i128, corner.y as i128);
                outline
                    .draw(|x, y, share| ink.push((corner + Point::new(x.into(), y.into()), share)));
            }
            top += font.height();
        }
        Self {
            size: [width.into(), top.into()],
            ink,
        }
    }
}

/// Words in live cells, with capitals of about this height.
pub fn cells_of_text(text: &str, height: u32) -> Pattern {
    const CAPITAL_HEIGHT: f64 = 0.727;
    let lettering = Lettering::new(text, f64::from(height) / CAPITAL_HEIGHT);
    let inked = lettering.ink.into_iter().filter(|&(_, share)| share >= 0.5);
    Pattern::from_points(inked.map(|(pixel, _)| pixel)).centered()
}
