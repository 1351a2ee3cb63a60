//! A raster as hexagons, pixel by pixel. The window and the exported pictures share this.

use super::lattice::{HEXAGON_ROW, Row};
use super::raster::Raster;
use super::view::View;
use crate::geometry::{Point, Rect};

/// Hexagons that are narrower than this, in pixels, are drawn as bricks. Their points could not be
/// seen, and might fall between the pixels.
const POINTED_FROM: f64 = 4.0;

/// Keeps every column above zero, where a cast rounds down faster than `floor` does.
const COLUMN_BIAS: i64 = 1 << 20;

/// What one pixel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Cell {
        texel: u8,
        /// The distance to the hexagon's outline, in pixels.
        depth: f32,
    },
    /// The border of a bounded grid.
    Edge,
    Outside,
}

/// A picture of hexagons. Whatever the raster does not cover is empty.
pub struct Honeycomb<'a> {
    pub raster: &'a Raster,
    pub view: View,
    pub size: [u32; 2],
    pub grid: Rect,
}

impl Honeycomb<'_> {
    /// The pixels in reading order.
    pub fn paint<T>(&self, color_of: impl Fn(Spot) -> T) -> Vec<T> {
        let [width, height] = self.size.map(|side| side as usize);
        let texel_pixels = (self.view.zoom + f64::from(self.raster.level)).exp2();
        let [corner_x, corner_y] = self.view.pixels_of(self.raster.corner);
        let first_across = (0.5 - width as f64 / 2.0 - corner_x) / texel_pixels;
        let step = texel_pixels.recip();
        let grid = self.grid_in_texels();

        let mut pixels = Vec::with_capacity(width * height);
        let mut was_on_grid_above: Vec<Option<bool>> = vec![None; width];
        for line in 0..height {
            let down = (line as f64 + 0.5 - height as f64 / 2.0 - corner_y) / texel_pixels;
            let [near, far] = self.rows_at(down / HEXAGON_ROW, first_across, grid);
            let mut was_on_grid = None;
            pixels.extend(was_on_grid_above.iter_mut().enumerate().map(|(x, above)| {
                let mut hit = near.hit(x as f64 * step);
                if hit.depth < 0.0 && texel_pixels >= POINTED_FROM {
                    hit = far.hit(x as f64 * step);
                }
                let other_side = Some(!hit.is_on_grid);
                let spot = if was_on_grid == other_side || *above == other_side {
                    Spot::Edge
                } else if hit.is_on_grid {
                    let depth = (hit.depth * texel_pixels) as f32;
                    let texel = hit.texel;
                    Spot::Cell { texel, depth }
                } else {
                    Spot::Outside
                };
                was_on_grid = Some(hit.is_on_grid);
                *above = was_on_grid;
                color_of(spot)
            }));
        }
        pixels
    }

    /// The texels that hold part of the grid, counted from the raster's corner.
    fn grid_in_texels(&self) -> Rect {
        let far = i128::from(COLUMN_BIAS);
        let texel = |cell: Point| {
            let Point { x, y } = cell - self.raster.corner;
            let [x, y] = [x, y].map(|cells| (cells >> self.raster.level).clamp(-far, far));
            Point::new(x, y)
        };
        Rect::spanning(texel(self.grid.corner()), texel(self.grid.last()))
    }

    /// The row that a line at `y` is nearest to, and the one whose points may reach it.
    fn rows_at(&self, y: f64, first_across: f64, grid: Rect) -> [Strip<'_>; 2] {
        let nearest = y.floor();
        let other = nearest + (y - nearest - 0.5).signum();
        [nearest, other].map(|number| {
            let row = Row::new(number, y);
            let mut rows = self.raster.texels.chunks(self.raster.width);
            let texels = rows.nth(number as usize).filter(|_| number >= 0.0);
            let is_on_grid = (grid.y..grid.bottom()).contains(&(number as i128));
            let columns = if is_on_grid { grid.width } else { 0 };
            Strip {
                row,
                first_column: row.column_at(first_across) + COLUMN_BIAS as f64,
                texels: texels.unwrap_or_default(),
                on_grid: grid.x as i64..(grid.x + columns) as i64,
            }
        })
    }
}

/// A row of texels along one line of pixels.
struct Strip<'a> {
    row: Row,
    /// At the first pixel, with the bias.
    first_column: f64,
    texels: &'a [u8],
    on_grid: std::ops::Range<i64>,
}

struct Hit {
    texel: u8,
    depth: f64,
    is_on_grid: bool,
}

impl Strip<'_> {
    #[inline]
    fn hit(&self, distance: f64) -> Hit {
        let place = self.first_column + distance;
        let whole = place as i64;
        let column = whole - COLUMN_BIAS;
        Hit {
            texel: self.texels.get(column as usize).copied().unwrap_or(0),
            depth: self.row.depth_within(place - whole as f64),
            is_on_grid: self.on_grid.contains(&column),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Lattice;
    use crate::testing::soup;

    const SIZE: [u32; 2] = [90, 70];

    #[test]
    fn each_pixel_shows_the_cell_that_a_click_there_would_draw() {
        let board = soup(20, 20, 3, "345/2/9H:P7,5");
        let grid = board.rule().grid().rect();
        let view = View {
            fraction: [0.31, 0.77],
            zoom: 3.2,
            lattice: Lattice::Hexagonal,
            ..View::default()
        };
        let raster = &Raster::new(board.pattern(), board.rule(), grid, 0);
        let size = SIZE;
        let spots = Honeycomb {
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
            counts[0] > 2000 && counts[1] > 2000 && counts[2] > 100,
            "{counts:?}"
        );
    }
}
