//! Boards as pixels: colours, the camera's arithmetic, and pictures to save.
//!
//! A [`View`] says which cells are in sight, a [`Raster`] gives those a byte each, and a [`Palette`]
//! gives each byte its colour. The window and the exported pictures share all three.

mod age;
mod animation;
mod canvas;
mod figure;
mod format;
mod lettering;
mod mosaic;
mod options;
mod own_colors;
mod palette;
mod raster;
mod still;
mod svg;
#[cfg(test)]
mod tests;
mod tile;
mod view;

pub use age::Age;
pub use figure::Figure;
pub use format::PictureFormat;
pub use lettering::{FONT, cells_of_text};
pub use mosaic::{Mosaic, Spot};
pub use options::{MAX_FRAMES, MAX_FRAMES_PER_SECOND, MAX_PICTURE_SIDE, MAX_STRIP, PictureOptions};
pub use own_colors::OwnColors;
pub use palette::{Palette, Rgb, Theme, mix};
pub use raster::Raster;
pub use view::View;

use crate::board::grouped;
use crate::engine::EngineError;

/// Why a picture could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// One of the options is zero, or too large.
    #[error("{what} must be from 1 to {}", grouped(.most))]
    #[non_exhaustive]
    OutOfRange {
        /// The option, in words.
        what: &'static str,
        /// Its limit.
        most: u32,
    },
    /// The area has no width or no height, or lies wholly beyond the coordinate limit.
    #[error("the area to draw must hold at least one cell within the coordinate limit of ±2^120")]
    EmptyArea,
    /// The picture is too small for its strip or its words.
    #[error("the picture is too small for so many generations, or for its words")]
    NoRoom,
    /// A later frame could not be computed.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The encoder failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
