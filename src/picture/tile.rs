//! One node of a bit plane as a tile of up to 32×32 texels.
//!
//! A texel as large as a leaf takes its density from a node's own count. Smaller ones are counted
//! eight at a time, each in one byte of a word; that is a kernel, as it runs for every frame.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::board::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};

/// At level 0 a tile is a leaf.
pub const TILE_SIDE: usize = LEAF_SIDE;
pub type Tile = [[u8; TILE_SIDE]; TILE_SIDE];

/// The tiles of the nodes drawn so far, by address.
pub struct TileCache {
    tiles: HashMap<usize, Box<Tile>>,
    painter: Painter,
}

impl TileCache {
    /// A cache for texels of `2^level` cells square.
    pub fn new(level: u8) -> Self {
        Self {
            tiles: HashMap::default(),
            painter: Painter {
                level,
                huge_counts: HashMap::default(),
            },
        }
    }

    pub fn tile_of(&mut self, node: &Node, node_level: u8) -> &Tile {
        self.tiles
            .entry(node.address())
            .or_insert_with(|| self.painter.paint(node, node_level))
    }
}

struct Painter {
    /// The level of a texel.
    level: u8,
    /// The number of cells in the nodes whose own count has saturated, by address.
    huge_counts: HashMap<usize, f64>,
}

/// A node, and the texel of the tile at which it starts.
struct PlacedNode<'a> {
    node: &'a Node,
    level: u8,
    x: usize,
    y: usize,
}

impl Painter {
    /// Goes breadth first, so that each node is fetched while those ahead of it are drawn.
    fn paint(&mut self, root: &Node, root_level: u8) -> Box<Tile> {
        let mut tile = Box::new([[0; TILE_SIDE]; TILE_SIDE]);
        let mut queue = VecDeque::with_capacity(2 * TILE_SIDE);
        queue.push_back(PlacedNode {
            node: root,
            level: root_level,
            x: 0,
            y: 0,
        });
        while let Some(PlacedNode { node, level, x, y }) = queue.pop_front() {
            if level <= self.level {
                tile[y][x] = self.density_of(node);
            } else if level == LEAF_LEVEL {
                self.paint_leaf(node.rows(), &mut tile[y..], x);
            } else {
                let half = 1 << (level - 1 - self.level);
                for (quarter, child) in node.children().iter().enumerate() {
                    if child.is_empty() {
                        continue;
                    }
                    child.prefetch();
                    queue.push_back(PlacedNode {
                        node: child,
                        level: level - 1,
                        x: x + quarter % 2 * half,
                        y: y + quarter / 2 * half,
                    });
                }
            }
        }
        tile
    }

    /// The density of a texel that holds nothing but this node.
    fn density_of(&mut self, node: &Node) -> u8 {
        if node.count() < u64::MAX {
            return density(node.count(), self.level);
        }
        let cells_in_texel = f64::from(2 * u32::from(self.level)).exp2();
        (self.approximate_count(node) / cells_in_texel * 256.0).max(1.0) as u8
    }

    fn approximate_count(&mut self, node: &Node) -> f64 {
        if node.count() < u64::MAX {
            return node.count() as f64;
        }
        if let Some(&count) = self.huge_counts.get(&node.address()) {
            return count;
        }
        let children = node.children().iter();
        let count = children.map(|child| self.approximate_count(child)).sum();
        self.huge_counts.insert(node.address(), count);
        count
    }

    /// Paints the first of `lines` from column `x` on, for texels smaller than a leaf.
    fn paint_leaf(&self, rows: &Rows, lines: &mut [[u8; TILE_SIDE]], x: usize) {
        for (band, line) in rows.chunks_exact(1 << self.level).zip(lines) {
            let texels = &mut line[x..];
            match self.level {
                0 => paint_1x1(band, texels),
                1 => paint_2x2(band, texels),
                2 => paint_4x4(band, texels),
                3 => paint_8x8(band, texels),
                _ => paint_16x16(band, texels),
            }
        }
    }
}

// Each of these paints one line of texels of its size, from the band of a leaf's rows under it.

#[inline]
fn paint_1x1(band: &[u32], texels: &mut [u8]) {
    for (index, bits) in band[0].to_le_bytes().into_iter().enumerate() {
        texels[8 * index..][..8].copy_from_slice(&BITS_AS_BYTES[usize::from(bits)]);
    }
}

#[inline]
fn paint_2x2(band: &[u32], texels: &mut [u8]) {
    let left = pair_sums(band[0]) + pair_sums(band[1]);
    let right = pair_sums(band[0] >> 16) + pair_sums(band[1] >> 16);
    texels[..8].copy_from_slice(&densities(left, 1));
    texels[8..16].copy_from_slice(&densities(right, 1));
}

#[inline]
fn paint_4x4(band: &[u32], texels: &mut [u8]) {
    // Four bits can hold the sum of two rows, but not of all four.
    let upper = nibbles_as_bytes(nibble_sums(band[0]) + nibble_sums(band[1]));
    let lower = nibbles_as_bytes(nibble_sums(band[2]) + nibble_sums(band[3]));
    texels[..8].copy_from_slice(&densities(upper + lower, 2));
}

#[inline]
fn paint_8x8(band: &[u32], texels: &mut [u8]) {
    let counts = byte_sums(&band[..8]);
    texels[..4].copy_from_slice(&densities(counts.into(), 3)[..4]);
}

/// A texel has 256 cells, so its count is its density.
#[inline]
fn paint_16x16(band: &[u32], texels: &mut [u8]) {
    let counts = byte_sums(&band[..16]).to_le_bytes();
    texels[0] = counts[0].saturating_add(counts[1]);
    texels[1] = counts[2].saturating_add(counts[3]);
}

/// The share of a texel that `count` cells fill, in 256ths, from 1 to 255.
pub fn density(count: u64, level: u8) -> u8 {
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
    let mut byte = 0;
    while byte < 256 {
        let mut bit = 0;
        while bit < 8 {
            table[byte][bit] = (byte >> bit & 1) as u8;
            bit += 1;
        }
        byte += 1;
    }
    table
};

/// `0b00_11_01_10` is `0x00_02_01_01`.
static PAIR_SUMS: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut pair = 0;
        while pair < 4 {
            let bits = byte >> (2 * pair) & 0b11_usize;
            table[byte] |= bits.count_ones() << (8 * pair);
            pair += 1;
        }
        byte += 1;
    }
    table
};

/// A byte for each two of the low sixteen bits, with the number that are set.
#[inline]
fn pair_sums(bits: u32) -> u64 {
    let low = PAIR_SUMS[usize::from(bits as u8)];
    let high = PAIR_SUMS[usize::from((bits >> 8) as u8)];
    u64::from(low) | u64::from(high) << 32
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
    let mut sums = 0;
    for &row in rows {
        let nibbles = nibble_sums(row);
        sums += (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f;
    }
    sums
}

/// `0x1234_5678` is `0x01_02_03_04_05_06_07_08`.
#[inline]
fn nibbles_as_bytes(nibbles: u32) -> u64 {
    let mut word = u64::from(nibbles);
    word = (word | word << 16) & 0x0000_ffff_0000_ffff;
    word = (word | word << 8) & 0x00ff_00ff_00ff_00ff;
    (word | word << 4) & 0x0f0f_0f0f_0f0f_0f0f
}
