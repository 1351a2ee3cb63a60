//! Places in a dish, and sets of them.
//!
//! The dish is cut into upright *strips*, and those into *slabs* of four rows. Any six slabs in a
//! row are a *tile*, the square that is advanced at once. So tiles can be laid where the activity
//! is, and fewer are needed than on a fixed grid.

use crate::board::set_bits;
use crate::geometry::{Point, Rect};

/// The side of a tile, and the width of a strip.
pub const TILE_SIDE: usize = 24;
pub const SLAB_HEIGHT: usize = 4;
pub const SLABS_PER_TILE: usize = TILE_SIDE / SLAB_HEIGHT;
/// As many as a word has bits.
pub const STRIPS: usize = u64::BITS as usize;
pub const SLABS_PER_STRIP: usize = STRIPS * SLABS_PER_TILE;

/// A set keeps a strip's slabs in words of this many. That leaves room in the word for all of a
/// tile that starts among them, and for the slab before and the slab after it.
const SLABS_PER_BAND: usize = u64::BITS as usize - SLABS_PER_TILE - 2;
const BANDS: usize = SLABS_PER_STRIP.div_ceil(SLABS_PER_BAND);
/// The bits of a tile's slabs.
pub const WHOLE_TILE: u64 = (1 << SLABS_PER_TILE) - 1;

#[derive(Clone, Copy)]
pub struct Tile {
    pub strip: usize,
    /// The first of its slabs.
    pub slab: usize,
}

impl Tile {
    /// The tile whose first slab holds a cell of the dish.
    pub fn from_cell(cell: Point) -> Self {
        Self {
            strip: cell.x as usize / TILE_SIDE,
            slab: cell.y as usize / SLAB_HEIGHT,
        }
    }

    pub fn rect(self) -> Rect {
        let x = (self.strip * TILE_SIDE) as i128;
        let y = (self.slab * SLAB_HEIGHT) as i128;
        Rect::new(x, y, TILE_SIDE as i128, TILE_SIDE as i128)
    }
}

/// How the tiles that cover some slabs are laid.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Each starts at the first slab that is not covered yet.
    Fewest,
    /// Each starts at a multiple of its height.
    Grid,
}

pub struct SlabSet {
    bands: [Band; BANDS],
}

/// Some slabs of every strip. Bit 0 of a word is the last slab of the band before, so a slab near
/// a seam may be in the set twice, and may be covered by two tiles.
struct Band {
    /// A bit for each strip that has any.
    strips: u64,
    /// All the words laid over each other.
    slabs: u64,
    words: [u64; STRIPS],
}

/// The slab that a bit of a band's word stands for.
#[inline(always)]
fn slab_at(band: usize, bit: u32) -> usize {
    band * SLABS_PER_BAND + bit as usize - 1
}

impl SlabSet {
    pub fn new() -> Self {
        let empty = |_| Band {
            strips: 0,
            slabs: 0,
            words: [0; _],
        };
        Self {
            bands: std::array::from_fn(empty),
        }
    }

    #[inline(always)]
    fn strips(&self) -> u64 {
        self.bands.iter().fold(0, |all, band| all | band.strips)
    }

    pub fn is_empty(&self) -> bool {
        self.strips() == 0
    }

    /// Adds slabs to a tile's strip and the two beside it, from west to east. Bit 0 of each is the
    /// slab before the tile. The middle must have every bit that the others have.
    #[inline(always)]
    pub fn add_around(&mut self, tile: Tile, slabs: [u64; 3]) {
        let band = &mut self.bands[tile.slab / SLABS_PER_BAND];
        let shift = tile.slab % SLABS_PER_BAND;
        let mut strips = 0;
        for (at, word) in band.words[tile.strip - 1..][..3].iter_mut().enumerate() {
            *word |= slabs[at] << shift;
            strips |= u64::from(slabs[at] != 0) << at;
        }
        band.strips |= strips << (tile.strip - 1);
        band.slabs |= slabs[1] << shift;
    }

    /// Adds the slabs under a rectangle of the dish that is no higher than a tile.
    pub fn add_under(&mut self, rect: Rect) {
        let first = Tile::from_cell(rect.corner());
        let last = Tile::from_cell(rect.last());
        let band = &mut self.bands[first.slab / SLABS_PER_BAND];
        let height = last.slab - first.slab + 1;
        let slabs = ((1 << height) - 1) << (first.slab % SLABS_PER_BAND + 1);
        for strip in first.strip..=last.strip {
            band.words[strip] |= slabs;
            band.strips |= 1 << strip;
        }
        band.slabs |= slabs;
    }

    /// Moves all its slabs to `other`.
    #[inline(always)]
    pub fn move_to(&mut self, other: &mut Self) {
        for (band, target) in self.bands.iter_mut().zip(&mut other.bands) {
            if band.strips == 0 {
                continue;
            }
            for strip in set_bits(band.strips) {
                target.words[strip as usize] |= std::mem::take(&mut band.words[strip as usize]);
            }
            target.strips |= std::mem::take(&mut band.strips);
            target.slabs |= std::mem::take(&mut band.slabs);
        }
    }

    /// Makes `tiles` some that cover all its slabs.
    #[inline(always)]
    pub fn cover(&self, layout: Layout, tiles: &mut Vec<Tile>) {
        tiles.clear();
        for (index, band) in self.bands.iter().enumerate() {
            for strip in set_bits(band.strips) {
                let strip = strip as usize;
                let mut word = band.words[strip];
                while word != 0 {
                    let bit = word.trailing_zeros();
                    let slab = slab_at(index, bit);
                    let slabs_before = match layout {
                        Layout::Fewest => 0,
                        Layout::Grid => slab % SLABS_PER_TILE,
                    };
                    tiles.push(Tile {
                        strip,
                        slab: slab - slabs_before,
                    });
                    word &= !(WHOLE_TILE >> slabs_before << bit);
                }
            }
        }
    }

    /// Whether a tile that covers it could lack the room for another all round.
    #[inline(always)]
    pub fn is_near_edge(&self) -> bool {
        const SIDES: u64 = 1 | 1 << (STRIPS - 1);
        const TOP: u64 = WHOLE_TILE << 1 | 1;
        const BOTTOM: u64 = {
            let slabs_in_last_band = SLABS_PER_STRIP - (BANDS - 1) * SLABS_PER_BAND;
            u64::MAX << (slabs_in_last_band - 2 * SLABS_PER_TILE + 1)
        };
        let [first, .., last] = &self.bands;
        (self.strips() & SIDES) | (first.slabs & TOP) | (last.slabs & BOTTOM) != 0
    }

    /// The rectangle round the cells of some sets, if they have any.
    pub fn bounds_of(sets: [&Self; 3]) -> Option<Rect> {
        let mut strips = 0;
        let mut top = usize::MAX;
        let mut bottom = 0;
        for index in 0..BANDS {
            let mut slabs = 0;
            for set in sets {
                strips |= set.bands[index].strips;
                slabs |= set.bands[index].slabs;
            }
            if slabs != 0 {
                top = top.min(slab_at(index, slabs.trailing_zeros()));
                bottom = bottom.max(slab_at(index, slabs.ilog2()) + 1);
            }
        }
        let right = strips.checked_ilog2()? as usize + 1;
        let left = strips.trailing_zeros() as usize;
        Some(Rect::new(
            (left * TILE_SIDE) as i128,
            (top * SLAB_HEIGHT) as i128,
            ((right - left) * TILE_SIDE) as i128,
            ((bottom - top) * SLAB_HEIGHT) as i128,
        ))
    }
}
