//! A PNG picture of a board.

use std::io::Write;

use super::PictureError;
use super::canvas::Canvas;
use super::options::PictureOptions;
use crate::board::Board;

pub fn write_png(
    board: &Board,
    options: &PictureOptions,
    out: &mut dyn Write,
) -> Result<(), PictureError> {
    options.check()?;
    let mut canvas = Canvas::new(
        board,
        options,
        options.view_of(board.bounds(), board.rule()),
    );
    canvas.show(board);

    let [width, height] = options.size;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.colors().as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels())?;
    Ok(writer.finish()?)
}

impl From<png::EncodingError> for PictureError {
    fn from(error: png::EncodingError) -> Self {
        Self::Io(error.into())
    }
}
