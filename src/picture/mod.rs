//! Boards as pixels: colours, the camera's arithmetic, and pictures to save.

mod canvas;
mod export;
mod palette;
mod raster;
mod view;

pub use export::{
    MAX_FRAMES, MAX_FRAMES_PER_SECOND, MAX_PICTURE_SIDE, PictureError, PictureOptions, write_gif, write_png,
};
pub use palette::{MATURE_AGE, Palette, Rgb, TRAIL_LENGTH, Theme, mix};
pub use raster::Raster;
pub use view::View;
