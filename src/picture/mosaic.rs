//! A raster on any lattice, pixel by pixel. The window and the exported pictures share this, but
//! have quicker ways for squares.

use super::raster::Raster;
use super::view::View;
use crate::geometry::{Point, Rect};

/// Cells that are narrower than this, in pixels, are drawn as bricks. Their corners could not be
/// seen, and might fall between the pixels.
const POINTED_FROM: f64 = 4.0;
/// Cells overlap by this much, so that rounding leaves no pixel between two.
const OVERLAP: f64 = 1e-9;

/// What one pixel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Cell {
        texel: u8,
        /// The distance to the cell's outline, in pixels.
        depth: f32,
    },
    /// The border of a bounded grid.
    Edge,
    Outside,
}

/// Whatever the raster does not cover is empty.
pub struct Mosaic<'a> {
    pub raster: &'a Raster,
    pub view: View,
    pub size: [u32; 2],
    pub grid: Rect,
}

impl Mosaic<'_> {
    /// The pixels in reading order.
    pub fn paint<T>(&self, color_of: impl Fn(Spot) -> T) -> Vec<T> {
        let [width, height] = self.size.map(|side| side as usize);
        let scan = Scan::new(self);
        let mut pixels = Vec::with_capacity(width * height);
        let mut spots = vec![Spot::Outside; width];
        let mut was_outside_above: Vec<Option<bool>> = vec![None; width];
        for line in 0..height {
            scan.fill(line, &mut spots);
            let mut was_outside = None;
            pixels.extend(
                spots
                    .iter()
                    .zip(&mut was_outside_above)
                    .map(|(&spot, above)| {
                        let is_outside = matches!(spot, Spot::Outside);
                        let is_edge =
                            was_outside == Some(!is_outside) || *above == Some(!is_outside);
                        was_outside = Some(is_outside);
                        *above = was_outside;
                        color_of(if is_edge { Spot::Edge } else { spot })
                    }),
            );
        }
        pixels
    }
}

/// Fills one line of pixels at a time. Columns and rows are the raster's, and distances are in texels.
struct Scan<'a> {
    mosaic: &'a Mosaic<'a>,
    texel_pixels: f64,
    /// The middle of the first pixel, in the picture, from the raster's corner.
    first_pixel: [f64; 2],
    /// The first and last texels that hold part of the grid.
    grid: [[i64; 2]; 2],
}

impl<'a> Scan<'a> {
    fn new(mosaic: &'a Mosaic<'a>) -> Self {
        let Mosaic {
            raster,
            view,
            size,
            grid,
        } = mosaic;
        let texel_pixels = (view.zoom + f64::from(raster.level)).exp2();
        let corner = view.pixels_of(raster.corner);
        let first_pixel =
            |axis: usize| (0.5 - f64::from(size[axis]) / 2.0 - corner[axis]) / texel_pixels;
        let texel = |cell: Point| {
            let Point { x, y } = cell - raster.corner;
            [x, y]
                .map(|cells| (cells >> raster.level).clamp(i32::MIN.into(), i32::MAX.into()) as i64)
        };
        Self {
            mosaic,
            texel_pixels,
            first_pixel: [first_pixel(0), first_pixel(1)],
            grid: [texel(grid.corner()), texel(grid.last())],
        }
    }

    fn fill(&self, line: usize, spots: &mut [Spot]) {
        let down = self.first_pixel[1] + line as f64 / self.texel_pixels;
        let [_, rows] = self.mosaic.view.lattice.cells_from_picture([0.0, down]);
        let row = rows.floor() as i64;
        if self.texel_pixels < POINTED_FROM || self.mosaic.raster.level > 0 {
            return self.fill_with_bricks(row, spots);
        }
        for row in [row - 1, row + 1, row] {
            for parity in [0, 1] {
                self.fill_with_cells(row, parity, down, spots);
            }
        }
    }

    fn fill_with_bricks(&self, row: i64, spots: &mut [Spot]) {
        let first = self.first_pixel[0] - self.middle_of_first(row)[0] + 0.5;
        // Above zero, a cast rounds down, and is faster than `floor`.
        let whole = first.floor();
        let step = self.texel_pixels.recip();
        for (pixel, spot) in spots.iter_mut().enumerate() {
            let column = whole as i64 + (first - whole + pixel as f64 * step) as i64;
            let depth = f32::MAX;
            *spot = self
                .texel(column, row)
                .map_or(Spot::Outside, |texel| Spot::Cell { texel, depth });
        }
    }

    /// Draws every other cell of a row, since those all have one shape, where the line crosses them.
    fn fill_with_cells(&self, row: i64, parity: i64, down: f64, spots: &mut [Spot]) {
        let Mosaic { raster, view, .. } = self.mosaic;
        let [first_x, middle_y] = self.middle_of_first(row);
        let like_them = raster.corner + Point::new(parity.into(), row.into());
        // Along the line, the depth inside each border starts at some value and has a slope.
        let mut borders = Vec::new();
        let (mut left, mut right) = (f64::MIN, f64::MAX);
        for border in view.lattice.borders_of(like_them) {
            let (start, slope) = (border.depth([0.0, down - middle_y]), border.inwards[0]);
            let crossing = -(start + OVERLAP) / slope;
            if slope > 0.0 {
                left = left.max(crossing);
            } else if slope < 0.0 {
                right = right.min(crossing);
            } else if start < -OVERLAP {
                return;
            }
            borders.push([(start * self.texel_pixels) as f32, slope as f32]);
        }
        if left > right {
            return;
        }
        let first_column =
            ((self.first_pixel[0] - first_x - right) / 2.0).floor() as i64 * 2 - parity;
        for column in (first_column..).step_by(2) {
            let middle = (first_x + column as f64 - self.first_pixel[0]) * self.texel_pixels;
            let pixel_at =
                |x: f64| ((middle + x * self.texel_pixels).ceil() as usize).min(spots.len());
            let pixels = pixel_at(left)..pixel_at(right);
            if pixels.start == spots.len() {
                return;
            }
            let Some(texel) = self.texel(column, row) else {
                spots[pixels].fill(Spot::Outside);
                continue;
            };
            for pixel in pixels {
                let x = (pixel as f64 - middle) as f32;
                let depths = borders.iter().map(|[start, slope]| start + slope * x);
                let depth = depths.fold(
                    f32::MAX,
                    |least, depth| if depth < least { depth } else { least },
                );
                spots[pixel] = Spot::Cell { texel, depth };
            }
        }
    }

    /// The middle of a row's texel in column 0.
    fn middle_of_first(&self, row: i64) -> [f64; 2] {
        let lattice = self.mosaic.view.lattice;
        lattice.picture_from_cells([0.5, row as f64 + 0.5])
    }

    /// There is none off the grid.
    fn texel(&self, column: i64, row: i64) -> Option<u8> {
        let [[left, top], [right, bottom]] = self.grid;
        if !(left..=right).contains(&column) || !(top..=bottom).contains(&row) {
            return None;
        }
        let Raster {
            texels,
            width,
            height,
            ..
        } = self.mosaic.raster;
        let (column, row) = (column as usize, row as usize);
        let is_covered = column < *width && row < *height;
        Some(if is_covered {
            texels[row * width + column]
        } else {
            0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lattice::Lattice;
    use crate::lattice::tests::LATTICES;
    use crate::testing::soup;

    const SIZE: [u32; 2] = [90, 70];

    #[test]
    fn each_pixel_shows_the_cell_that_a_click_there_would_draw() {
        LATTICES.into_iter().for_each(check_pixels);
    }

    fn check_pixels(lattice: Lattice) {
        let board = soup(20, 20, 3, "345/2/9H:P7,5");
        let grid = board.rule().grid().rect();
        let view = View {
            fraction: [0.31, 0.77],
            zoom: 3.2,
            lattice,
            ..View::default()
        };
        let raster = &Raster::new(board.pattern(), board.rule(), grid, 0);
        let size = SIZE;
        let spots = Mosaic {
            raster,
            view,
            size,
            grid,
        }
        .paint(|spot| spot);
        let mut counts = [0; 3];
        for (at, spot) in spots.into_iter().enumerate() {
            let cell = view.cell_at([(at % 90) as f64 - 44.5, (at / 90) as f64 - 34.5]);
            match spot {
                Spot::Cell { texel, .. } => {
                    assert!(grid.contains(cell));
                    assert_eq!(texel, board.state(cell));
                    counts[0] += 1;
                }
                Spot::Outside => {
                    assert!(!grid.contains(cell));
                    counts[1] += 1;
                }
                Spot::Edge => counts[2] += 1,
            }
        }
        assert!(
            counts[0] > 2000 && counts[1] > 1000 && counts[2] > 100,
            "{counts:?}"
        );
    }
}
