//! Boards as pixels: colours, the camera's arithmetic, and pictures to save.

mod age;
mod canvas;
mod export;
mod palette;
mod raster;
mod view;

pub use age::Age;
pub use export::{MAX_PICTURE_SIDE, PictureOptions, write_gif, write_png};
pub use palette::{Palette, Rgb, Theme, mix};
pub use raster::Raster;
pub use view::View;
