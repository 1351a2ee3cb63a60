//! The visible part of a pattern as one byte for each texel.
//!
//! Texels line up with the pattern's quadtree, so a large one is a node's own count and a small
//! one a few word operations on a leaf. The walk stops at the texel and skips what is off screen or
//! empty, and a node that occurs many times is drawn once.

use std::array::from_fn;
use std::collections::VecDeque;

use foldhash::HashMap;

use super::palette::{Palette, Rgb};
use crate::board::{Frame, LEAF_LEVEL, LEAF_SIDE, Node, Pattern, Rows};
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
    /// The lowest level whose texels are at least a pixel wide.
    pub fn level_for(zoom: f64) -> u8 {
        (-zoom).ceil() as u8
    }

    /// The texels that cover `visible`. The level is raised if they would be more than any screen shows.
    pub fn new(pattern: &Pattern, rule: &Rule, visible: Rect, mut level: u8) -> Self {
        while visible.width.max(visible.height) >> level > MAX_SIDE {
            level += 1;
        }
        let origin = pattern.frame().corner;
        let texel =
            |cell: Point| Point::new((cell.x - origin.x) >> level, (cell.y - origin.y) >> level);
        let area = Rect::spanning(texel(visible.corner()), texel(visible.last()));
        let (width, height) = (area.width as usize, area.height as usize);
        let corner = origin + Point::new(area.x << level, area.y << level);
        let mut raster = Self {
            corner,
            level,
            width,
            height,
            texels: vec![0; width * height],
        };

        let mut tiles = Tiles {
            level,
            drawn: HashMap::default(),
            huge_counts: HashMap::default(),
        };
        let shows_traces = level > 0 && rule.leaves_traces();
        for (index, plane) in pattern.planes().iter().enumerate() {
            let blend = match index {
                0 if shows_traces => Blend::Density {
                    least: TRACE + 1,
                    most: u8::MAX,
                },
                _ if shows_traces => Blend::Density {
                    least: TRACE,
                    most: TRACE,
                },
                0 => Blend::Replace,
                _ if level == 0 => Blend::StateBit(index),
                _ => Blend::Density {
                    least: 1,
                    most: u8::MAX,
                },
            };
            raster.draw(plane, pattern.frame(), blend, &mut tiles);
        }
        raster
    }

    /// The colour of each texel value.
    pub fn colors(&self, palette: &Palette, rule: &Rule) -> [Rgb; 256] {
        let one_cell = f32::from(density(1, self.level));
        from_fn(|value| match value as u8 {
            0 => palette.background,
            state if self.level == 0 => palette.state(rule, state),
            TRACE if rule.leaves_traces() => palette.shade(Shade::Trace),
            density => {
                palette.density((f32::from(density) - one_cell).max(0.0) / (255.0 - one_cell))
            }
        })
    }

    fn draw(&mut self, node: &Node, frame: Frame, blend: Blend, tiles: &mut Tiles) {
        let offset = frame.corner - self.corner;
        let side = 1 << frame.level.saturating_sub(self.level);
        let square = Rect::new(offset.x >> self.level, offset.y >> self.level, side, side);
        let shown = square.intersection(Rect::new(0, 0, self.width as i128, self.height as i128));
        let Some(shown) = shown.filter(|_| !node.is_empty()) else {
            return;
        };
        if side > TILE_SIDE as i128 {
            for (at, child) in node.children().iter().enumerate() {
                self.draw(child, frame.quarter(at), blend, tiles);
            }
            return;
        }
        let tile = tiles.of(node, frame.level);
        let (skipped, width) = (shown.corner() - square.corner(), shown.width as usize);
        let rows = self
            .texels
            .chunks_exact_mut(self.width)
            .skip(shown.y as usize)
            .take(shown.height as usize);
        for (row, source) in rows.zip(&tile[skipped.y as usize..]) {
            blend.apply(
                &mut row[shown.x as usize..][..width],
                &source[skipped.x as usize..][..width],
            );
        }
    }
}

/// How one plane's texels join those of the others.
#[derive(Clone, Copy)]
enum Blend {
    /// For the first plane, which under a two-state rule is the only one.
    Replace,
    StateBit(usize),
    Density {
        least: u8,
        most: u8,
    },
}

impl Blend {
    #[inline]
    fn apply(self, row: &mut [u8], source: &[u8]) {
        match self {
            Self::Replace => row.copy_from_slice(source),
            Self::StateBit(plane) => row
                .iter_mut()
                .zip(source)
                .for_each(|(texel, bit)| *texel |= bit << plane),
            Self::Density { least, most } => {
                for (texel, &density) in row.iter_mut().zip(source) {
                    *texel = (*texel).max(if density == 0 {
                        0
                    } else {
                        density.max(least).min(most)
                    });
                }
            }
        }
    }
}

/// At level 0 a tile is a leaf.
const TILE_SIDE: usize = LEAF_SIDE;
type Tile = [[u8; TILE_SIDE]; TILE_SIDE];

/// The texels of the nodes drawn so far, by address.
struct Tiles {
    level: u8,
    drawn: HashMap<usize, Box<Tile>>,
    huge_counts: HashMap<usize, f64>,
}

impl Tiles {
    fn of(&mut self, node: &Node, node_level: u8) -> &Tile {
        self.drawn.entry(node.address()).or_insert_with(|| {
            let tile = Box::new([[0; TILE_SIDE]; TILE_SIDE]);
            let mut painter = TilePainter {
                tile,
                level: self.level,
                huge_counts: &mut self.huge_counts,
            };
            painter.paint(node, node_level);
            painter.tile
        })
    }
}

struct TilePainter<'a> {
    tile: Box<Tile>,
    level: u8,
    huge_counts: &'a mut HashMap<usize, f64>,
}

impl TilePainter<'_> {
    /// Goes breadth first, so that each node is fetched while those ahead of it are drawn.
    fn paint(&mut self, root: &Node, root_level: u8) {
        let mut queue = VecDeque::with_capacity(64);
        queue.push_back((root, root_level, 0, 0));
        while let Some((node, node_level, x, y)) = queue.pop_front() {
            if node_level <= self.level {
                self.tile[y][x] = match node.count() {
                    u64::MAX => (self.count(node) * (8.0 - 2.0 * f64::from(self.level)).exp2())
                        .max(1.0) as u8,
                    count => density(count, self.level),
                };
            } else if node_level == LEAF_LEVEL {
                self.leaf(node.rows(), x, y);
            } else {
                let half = 1 << (node_level - 1 - self.level);
                for (at, child) in node
                    .children()
                    .iter()
                    .enumerate()
                    .filter(|(_, child)| !child.is_empty())
                {
                    child.prefetch();
                    queue.push_back((child, node_level - 1, x + at % 2 * half, y + at / 2 * half));
                }
            }
        }
    }

    /// The cells of a node whose own count may have saturated.
    fn count(&mut self, node: &Node) -> f64 {
        if node.count() < u64::MAX {
            return node.count() as f64;
        }
        if let Some(&count) = self.huge_counts.get(&node.address()) {
            return count;
        }
        let count = node.children().iter().map(|child| self.count(child)).sum();
        self.huge_counts.insert(node.address(), count);
        count
    }

    /// Each byte of a word counts one texel, so a row of texels is summed and scaled at once.
    fn leaf(&mut self, rows: &Rows, x: usize, y: usize) {
        for line in 0..LEAF_SIDE >> self.level {
            let (texels, band) = (&mut self.tile[y + line][x..], &rows[line << self.level..]);
            match self.level {
                0 => {
                    for at in 0..4 {
                        texels[8 * at..][..8].copy_from_slice(
                            &BITS_AS_BYTES[usize::from((band[0] >> (8 * at)) as u8)],
                        );
                    }
                }
                1 => {
                    let half = |shift: u32| {
                        densities(pair_sums(band[0] >> shift) + pair_sums(band[1] >> shift), 1)
                    };
                    texels[..8].copy_from_slice(&half(0));
                    texels[8..16].copy_from_slice(&half(16));
                }
                2 => {
                    let two_rows = |at: usize| {
                        nibbles_as_bytes(nibble_sums(band[at]) + nibble_sums(band[at + 1]))
                    };
                    texels[..8].copy_from_slice(&densities(two_rows(0) + two_rows(2), 2));
                }
                3 => texels[..4].copy_from_slice(&densities(byte_sums(&band[..8]).into(), 3)[..4]),
                _ => {
                    let [a, b, c, d] = byte_sums(&band[..16]).to_le_bytes();
                    texels[..2].copy_from_slice(&[a.saturating_add(b), c.saturating_add(d)]);
                }
            }
        }
    }
}

/// The share of a texel that `count` cells fill, in 256ths, from 1 to 255.
fn density(count: u64, level: u8) -> u8 {
    (u128::from(count) << 8)
        .unbounded_shr(2 * u32::from(level))
        .clamp(1, 255) as u8
}

/// [`density`] for eight counts at once, at levels 1 to 3. A full texel would be 256, and the one
/// taken off it also cancels its carry into the next byte.
#[inline]
fn densities(counts: u64, level: u32) -> [u8; 8] {
    let full = counts >> (2 * level) & 0x0101_0101_0101_0101;
    (counts << (8 - 2 * level)).wrapping_sub(full).to_le_bytes()
}

/// `0b0000_0101` is `[1, 0, 1, 0, 0, 0, 0, 0]`.
static BITS_AS_BYTES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as u8;
        at += 1;
    }
    table
};

/// `0b00_11_01_10` is `0x00_02_01_01`.
static PAIR_SUMS: [u32; 256] = {
    let mut table = [0; 256];
    let mut at = 0;
    while at < 256 * 8 {
        table[at / 8] += ((at as u32 / 8) >> (at % 8) & 1) << (at % 8 / 2 * 8);
        at += 1;
    }
    table
};

/// A byte for each two of the low sixteen bits, with the number that are set.
#[inline]
fn pair_sums(bits: u32) -> u64 {
    u64::from(PAIR_SUMS[usize::from(bits as u8)])
        | u64::from(PAIR_SUMS[usize::from((bits >> 8) as u8)]) << 32
}

/// Replaces each four bits by the number that are set.
#[inline]
fn nibble_sums(row: u32) -> u32 {
    let pairs = row - (row >> 1 & 0x5555_5555);
    (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333)
}

/// In each byte, how many bits of that byte are set in all the rows.
#[inline]
fn byte_sums(rows: &[u32]) -> u32 {
    rows.iter()
        .map(|&row| nibble_sums(row))
        .fold(0, |sums, nibbles| {
            sums + ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f)
        })
}

/// `0x1234_5678` is `0x01_02_03_04_05_06_07_08`.
#[inline]
fn nibbles_as_bytes(nibbles: u32) -> u64 {
    let spread = |word: u64, by: u32, mask: u64| (word | word << by) & mask;
    let halves = spread(nibbles.into(), 16, 0x0000_ffff_0000_ffff);
    spread(
        spread(halves, 8, 0x00ff_00ff_00ff_00ff),
        4,
        0x0f0f_0f0f_0f0f_0f0f,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Theme;
    use crate::testing::{rule, soup};

    #[test]
    fn at_level_zero_a_texel_is_a_state() {
        let (board, visible) = (soup(70, 50, 1, "345/2/12"), Rect::new(-21, -40, 90, 57));
        let raster = Raster::new(board.pattern(), board.rule(), visible, 0);
        assert_eq!(raster.corner, visible.corner());
        assert_eq!(
            raster.texels,
            visible
                .points()
                .map(|cell| board.state(cell))
                .collect::<Vec<_>>()
        );
    }

    #[test]
    fn above_it_a_texel_is_the_share_of_live_cells() {
        let pattern = soup(150, 90, 2, "B3/S23")
            .pattern()
            .overlaid(&Pattern::filled(Rect::new(0, 0, 75, 70)));
        let visible = Rect::new(-61, -70, 170, 123);
        for level in 1..=11 {
            let raster = Raster::new(&pattern, &Rule::default(), visible, level);
            let (width, height) = (raster.width as i128, raster.height as i128);
            assert!(
                Rect::new(0, 0, width << level, height << level)
                    .translated(raster.corner)
                    .encloses(visible)
            );
            for (at, &texel) in Rect::new(0, 0, width, height).points().zip(&raster.texels) {
                let square = Rect::new(at.x << level, at.y << level, 1 << level, 1 << level)
                    .translated(raster.corner);
                let count = pattern.cropped(square).count();
                assert_eq!(
                    texel,
                    if count == 0 { 0 } else { density(count, level) },
                    "level {level}, {at:?}"
                );
            }
        }
    }

    #[test]
    fn one_cell_shows_at_any_distance() {
        let (pattern, life) = (
            Pattern::from_points([Rect::UNIVERSE.last()]),
            Rule::default(),
        );
        for level in [115, 120, 122] {
            let raster = Raster::new(&pattern, &life, Rect::UNIVERSE, level);
            assert_eq!(raster.texels.iter().filter(|&&texel| texel != 0).count(), 1);
            let colors = raster.colors(Theme::Dark.palette(), &life);
            assert!(colors[1][1] > colors[0][1] + 64);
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
