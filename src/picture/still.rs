//! A PNG picture of a board.

use super::PictureError;
use super::canvas::Canvas;
use super::options::PictureOptions;
use crate::board::Board;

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
    /// If an option is out of its range.
    pub fn to_png(&self, options: &PictureOptions) -> Result<Vec<u8>, PictureError> {
        options.check()?;
        let view = options.view_of(self.bounds(), self.rule());
        let mut canvas = Canvas::new(self, options, view);
        canvas.show(self);

        let mut bytes = Vec::new();
        let [width, height] = options.size;
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(canvas.colors().as_flattened());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&canvas.pixels())?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl From<png::EncodingError> for PictureError {
    fn from(error: png::EncodingError) -> Self {
        Self::Io(error.into())
    }
}
