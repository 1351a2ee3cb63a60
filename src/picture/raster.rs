//! The visible part of a pattern as one byte for each texel.
//!
//! Texels line up with the pattern's quadtree, so a large one is a node's own count and a small
//! one a few word operations on a leaf. The walk stops at the texel and skips what is off screen or
//! empty, and a node that occurs many times is drawn once.

use std::array::from_fn;

use super::palette::{Palette, Rgb};
use super::tile::{TILE_SIDE, TileCache, density};
use crate::board::{Frame, Node, Pattern};
use crate::geometry::{Point, Rect};
use crate::rule::{Rule, Shade};

/// The density that stands for the dead cells of a rule that leaves traces.
const TRACE: u8 = 1;
/// The most texels on a side: wider than any screen.
const MAX_SIDE: i128 = 1 << 14;

/// A rectangle of texels, each `2^level` cells square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    /// The top-left cell of the top-left texel.
    pub corner: Point,
    pub level: u8,
    pub width: usize,
    pub height: usize,
    /// In reading order. At level 0 a cell's state; above it a density, which is 0 only if empty.
    pub texels: Vec<u8>,
}

impl Raster {
    /// The texels that cover `visible`. The level is raised if they would be more than any screen shows.
    pub fn new(pattern: &Pattern, rule: &Rule, visible: Rect, mut level: u8) -> Self {
        while visible.longer_side() >> level > MAX_SIDE {
            level += 1;
        }
        let origin = pattern.frame().corner;
        let texel =
            |cell: Point| Point::new((cell.x - origin.x) >> level, (cell.y - origin.y) >> level);
        let area = Rect::spanning(texel(visible.corner()), texel(visible.last()));
        let width = area.width as usize;
        let height = area.height as usize;
        let corner = origin + Point::new(area.x << level, area.y << level);
        let mut raster = Self {
            corner,
            level,
            width,
            height,
            texels: vec![0; width * height],
        };

        let mut tiles = TileCache::new(level);
        for (bit, plane) in pattern.planes().iter().enumerate() {
            let blend = Blend::for_plane(bit, level, rule);
            raster.draw(plane, pattern.frame(), blend, &mut tiles);
        }
        raster
    }

    /// Each texel that is not empty, with its top-left cell.
    pub fn occupied(&self) -> impl Iterator<Item = (Point, u8)> {
        let texels = self
            .texels
            .iter()
            .enumerate()
            .filter(|(_, texel)| **texel != 0);
        texels.map(|(index, &texel)| {
            let [x, y] =
                [index % self.width, index / self.width].map(|along| (along as i128) << self.level);
            (self.corner + Point::new(x, y), texel)
        })
    }

    /// The colour of each texel value.
    pub fn colors(&self, palette: &Palette, rule: &Rule) -> [Rgb; 256] {
        let one_cell = f32::from(density(1, self.level));
        from_fn(|value| match value as u8 {
            0 => palette.background,
            // A picture has room for few colours, so none is spent on a state that the rule lacks.
            _ if self.level == 0 && value >= rule.states().into() => palette.background,
            state if self.level == 0 => palette.state(rule, state),
            TRACE if rule.leaves_traces() => palette.shade(Shade::Trace),
            density => {
                let above_one_cell = (f32::from(density) - one_cell).max(0.0);
                palette.density(above_one_cell / (f32::from(u8::MAX) - one_cell))
            }
        })
    }

    /// Draws a node of one plane, in parts no larger than a tile.
    fn draw(&mut self, node: &Node, frame: Frame, blend: Blend, tiles: &mut TileCache) {
        if node.is_empty() {
            return;
        }
        // The rectangles here are in texels, from the raster's corner.
        let offset = frame.corner - self.corner;
        let side = 1 << frame.level.saturating_sub(self.level);
        let square = Rect::new(offset.x >> self.level, offset.y >> self.level, side, side);
        let whole = Rect::new(0, 0, self.width as i128, self.height as i128);
        let Some(shown) = square.intersection(whole) else {
            return;
        };
        if side > TILE_SIDE as i128 {
            for (quarter, child) in node.children().iter().enumerate() {
                self.draw(child, frame.quarter(quarter), blend, tiles);
            }
            return;
        }

        let tile = tiles.tile_of(node, frame.level);
        let skipped = shown.corner() - square.corner();
        let width = shown.width as usize;
        for row in 0..shown.height as usize {
            let source = &tile[skipped.y as usize + row][skipped.x as usize..];
            let start = (shown.y as usize + row) * self.width + shown.x as usize;
            blend.apply(&mut self.texels[start..start + width], &source[..width]);
        }
    }
}

/// How one plane's texels join those of the others.
#[derive(Clone, Copy)]
enum Blend {
    /// For the first plane, which under a two-state rule is the only one.
    Replace,
    /// The plane gives this bit of each cell's state.
    StateBit(usize),
    /// The densest plane wins, once its density has been brought within these limits.
    Density { least: u8, most: u8 },
}

impl Blend {
    fn for_plane(bit: usize, level: u8, rule: &Rule) -> Self {
        // Under a rule that leaves traces, the first plane holds the live cells.
        let shows_traces = level > 0 && rule.leaves_traces();
        let density = |least: u8, most: u8| Self::Density { least, most };
        match bit {
            0 if shows_traces => density(TRACE + 1, u8::MAX),
            0 => Self::Replace,
            _ if shows_traces => density(TRACE, TRACE),
            _ if level == 0 => Self::StateBit(bit),
            _ => density(1, u8::MAX),
        }
    }

    #[inline]
    fn apply(self, row: &mut [u8], source: &[u8]) {
        match self {
            Self::Replace => row.copy_from_slice(source),
            Self::StateBit(bit) => {
                for (texel, &is_set) in row.iter_mut().zip(source) {
                    *texel |= is_set << bit;
                }
            }
            Self::Density { least, most } => {
                for (texel, &density) in row.iter_mut().zip(source) {
                    let limited = if density == 0 {
                        0
                    } else {
                        density.max(least).min(most)
                    };
                    *texel = limited.max(*texel);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Theme;
    use crate::testing::{rule, soup};

    #[test]
    fn at_level_zero_a_texel_is_a_state() {
        let board = soup(70, 50, 1, "345/2/12");
        let visible = Rect::new(-21, -40, 90, 57);
        let raster = Raster::new(board.pattern(), board.rule(), visible, 0);
        assert_eq!(raster.corner, visible.corner());
        let states: Vec<u8> = visible.points().map(|cell| board.state(cell)).collect();
        assert_eq!(raster.texels, states);
    }

    #[test]
    fn above_it_a_texel_is_the_share_of_live_cells() {
        let pattern = soup(150, 90, 2, "B3/S23")
            .pattern()
            .overlaid(&Pattern::filled(Rect::new(0, 0, 75, 70)));
        let visible = Rect::new(-61, -70, 170, 123);
        for level in 1..=11 {
            let raster = Raster::new(&pattern, &Rule::default(), visible, level);
            let cells_under = |texels: Rect| {
                let corner = raster.corner + Point::new(texels.x << level, texels.y << level);
                Rect::new(
                    corner.x,
                    corner.y,
                    texels.width << level,
                    texels.height << level,
                )
            };
            let whole = Rect::new(0, 0, raster.width as i128, raster.height as i128);
            assert!(cells_under(whole).encloses(visible));
            for (place, &texel) in whole.points().zip(&raster.texels) {
                let count = pattern.cropped(cells_under(Rect::of_cell(place))).count();
                let expected = if count == 0 { 0 } else { density(count, level) };
                assert_eq!(texel, expected, "level {level}, {place:?}");
            }
        }
    }

    #[test]
    fn one_cell_shows_at_any_distance() {
        let pattern = Pattern::from_points([Rect::UNIVERSE.last()]);
        let life = Rule::default();
        for level in [115, 120, 122] {
            let raster = Raster::new(&pattern, &life, Rect::UNIVERSE, level);
            assert_eq!(raster.texels.iter().filter(|&&texel| texel != 0).count(), 1);
            let colors = raster.colors(Theme::Dark.palette(), &life);
            let [_, background_green, _] = colors[0];
            let [_, faintest_green, _] = colors[1];
            assert!(faintest_green > background_green + 64);
        }
    }

    #[test]
    fn a_square_of_more_cells_than_a_node_can_count_is_full() {
        let square = Rect::new(0, 0, 1 << 100, 1 << 100);
        let raster = Raster::new(&Pattern::filled(square), &Rule::default(), square, 92);
        assert_eq!(raster.texels, vec![255; 256 * 256]);
    }

    #[test]
    fn from_afar_history_is_dimmer_than_life() {
        let pattern = Pattern::from_cells([(Point::new(0, 0), 2), (Point::new(64, 0), 1)]);
        assert_eq!(
            Raster::new(&pattern, &rule("LifeHistory"), Rect::new(0, 0, 128, 1), 6).texels,
            [TRACE, TRACE + 1]
        );
    }
}
