//! Boards as pixels: colours, the camera's arithmetic, and pictures to save.
//!
//! A [`View`] says which cells are in sight, a [`Raster`] gives those a byte each, and a [`Palette`]
//! gives each byte its colour. The window and the exported pictures share all three.

mod age;
mod animation;
mod canvas;
mod mosaic;
mod options;
mod own_colors;
mod palette;
mod raster;
mod still;
#[cfg(test)]
mod tests;
mod tile;
mod view;

pub use age::Age;
pub use animation::animate;
pub use mosaic::{Mosaic, Spot};
pub use options::{MAX_PICTURE_SIDE, PictureOptions};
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
    /// A later frame could not be computed.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The encoder failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
