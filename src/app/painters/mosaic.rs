//! The pixels of a board that is not on squares. They cover the window, and hold the grid lines too.

use crate::app::view::grid_strength;
use crate::picture::{Mosaic, Palette, Rgb, Spot, mix};

/// The steps in which a line fades into a cell, so that its slopes look smooth.
const LINE_SHADES: usize = 8;

/// `zoom` is in points, and the mosaic's own in pixels.
pub fn pixels(
    mosaic: &Mosaic<'_>,
    zoom: f64,
    colors: [Rgb; 256],
    palette: &Palette,
) -> Vec<[u8; 4]> {
    // As on squares, a faint line is the background's colour, which first parts the live cells.
    let strength = grid_strength(zoom);
    let line = mix(palette.background, palette.grid_line, strength);
    let shades: [[[u8; 4]; 256]; LINE_SHADES + 1] = std::array::from_fn(|step| {
        let covered = 1.0 - step as f32 / LINE_SHADES as f32;
        let share = covered * (2.0 * strength).min(1.0);
        colors.map(|color| opaque(mix(color, line, share)))
    });
    // A line is a point wide, and fades over one pixel on each side.
    let pixels_per_point = (mosaic.view.zoom - zoom).exp2() as f32;
    let solid_depth = (pixels_per_point - 1.0) / 2.0;
    mosaic.paint(|spot| match spot {
        Spot::Cell { texel, depth } => {
            let step = ((depth - solid_depth) * LINE_SHADES as f32) as usize;
            shades[step.min(LINE_SHADES)][usize::from(texel)]
        }
        Spot::Edge => opaque(palette.edge),
        Spot::Outside => opaque(palette.outside),
    })
}

pub fn opaque([red, green, blue]: Rgb) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}
