//! Boards as pixels: colours, the camera's arithmetic, and pictures to save.
//!
//! A [`View`] says which cells are in sight, a [`Raster`] gives those a byte each, and a [`Palette`]
//! gives each byte its colour. The window and the exported pictures share all three.

mod age;
mod animation;
mod canvas;
mod honeycomb;
mod lattice;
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
pub use animation::write_gif;
pub use honeycomb::{Honeycomb, Spot};
pub use lattice::Lattice;
pub use options::{MAX_PICTURE_SIDE, PictureOptions};
pub use own_colors::OwnColors;
pub use palette::{Palette, Rgb, Theme, mix};
pub use raster::Raster;
pub use still::write_png;
pub use view::View;

use crate::board::grouped;
use crate::engine::EngineError;

/// Why a picture was not written.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("{what} must be from 1 to {}", grouped(.most))]
    OutOfRange { what: &'static str, most: u32 },
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
