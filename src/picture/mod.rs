//! Boards as pixels: colours, the camera's arithmetic, and pictures to save.

mod palette;
mod raster;
mod view;

pub use palette::{MATURE_AGE, Palette, Rgb, TRAIL_LENGTH, Theme, mix};
pub use raster::Raster;
pub use view::View;
