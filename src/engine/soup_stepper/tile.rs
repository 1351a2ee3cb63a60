//! Places in the field, and sets of them.
//!
//! The field is cut into upright *strips*, and those into *segments* of four rows. Any six segments in a
//! row are a *tile*, the square that is advanced at once. So tiles can be laid where the activity
//! is, and fewer are needed than on a fixed grid.

use crate::board::set_bits;
use crate::geometry::{Point, Rect};

/// The side of a tile, and the width of a strip.
pub const TILE_SIDE: usize = 24;
pub const SEGMENT_HEIGHT: usize = 4;
pub const SEGMENTS_PER_TILE: usize = TILE_SIDE / SEGMENT_HEIGHT;
/// As many as a word has bits.
pub const STRIPS: usize = u64::BITS as usize;
pub const SEGMENTS_PER_STRIP: usize = STRIPS * SEGMENTS_PER_TILE;

/// A set keeps a strip's segments in words of this many. That leaves room in the word for all of a
/// tile that starts among them, and for the segment before and the segment after it.
const SEGMENTS_PER_BAND: usize = u64::BITS as usize - SEGMENTS_PER_TILE - 2;
const BANDS: usize = SEGMENTS_PER_STRIP.div_ceil(SEGMENTS_PER_BAND);
/// The bits of a tile's segments.
pub const WHOLE_TILE: u64 = (1 << SEGMENTS_PER_TILE) - 1;

#[derive(Clone, Copy)]
pub struct Tile {
    pub strip: usize,
    /// The first of its segments.
    pub segment: usize,
}

impl Tile {
    /// The tile whose first segment holds a cell of the field.
    pub fn from_cell(cell: Point) -> Self {
        Self {
            strip: cell.x as usize / TILE_SIDE,
            segment: cell.y as usize / SEGMENT_HEIGHT,
        }
    }

    pub fn rect(self) -> Rect {
        let x = (self.strip * TILE_SIDE) as i128;
        let y = (self.segment * SEGMENT_HEIGHT) as i128;
        Rect::new(x, y, TILE_SIDE as i128, TILE_SIDE as i128)
    }
}

/// How the tiles that cover some segments are laid.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Each starts at the first segment that is not covered yet.
    Fewest,
    /// Each starts at a multiple of its height.
    Grid,
}

pub struct SegmentSet {
    bands: [Band; BANDS],
}

/// Some segments of every strip. Bit 0 of a word is the last segment of the band before, so a segment near
/// a seam may be in the set twice, and may be covered by two tiles.
struct Band {
    /// A bit for each strip that has any.
    strips: u64,
    /// All the words laid over each other.
    segments: u64,
    words: [u64; STRIPS],
}

/// The segment that a bit of a band's word stands for.
#[inline(always)]
fn segment_at(band: usize, bit: u32) -> usize {
    band * SEGMENTS_PER_BAND + bit as usize - 1
}

impl SegmentSet {
    pub fn new() -> Self {
        let empty = |_| Band {
            strips: 0,
            segments: 0,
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

    /// Adds segments to a tile's strip and the two beside it, from west to east. Bit 0 of each is the
    /// segment before the tile. The middle must have every bit that the others have.
    #[inline(always)]
    pub fn add_around(&mut self, tile: Tile, segments: [u64; 3]) {
        let band = &mut self.bands[tile.segment / SEGMENTS_PER_BAND];
        let shift = tile.segment % SEGMENTS_PER_BAND;
        let mut strips = 0;
        for (at, word) in band.words[tile.strip - 1..][..3].iter_mut().enumerate() {
            *word |= segments[at] << shift;
            strips |= u64::from(segments[at] != 0) << at;
        }
        band.strips |= strips << (tile.strip - 1);
        band.segments |= segments[1] << shift;
    }

    /// Adds the segments under a rectangle of the field that is no higher than a tile.
    pub fn add_under(&mut self, rect: Rect) {
        let first = Tile::from_cell(rect.corner());
        let last = Tile::from_cell(rect.last());
        let band = &mut self.bands[first.segment / SEGMENTS_PER_BAND];
        let height = last.segment - first.segment + 1;
        let segments = ((1 << height) - 1) << (first.segment % SEGMENTS_PER_BAND + 1);
        for strip in first.strip..=last.strip {
            band.words[strip] |= segments;
            band.strips |= 1 << strip;
        }
        band.segments |= segments;
    }

    /// Moves all its segments to `other`.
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
            target.segments |= std::mem::take(&mut band.segments);
        }
    }

    /// Makes `tiles` some that cover all its segments.
    #[inline(always)]
    pub fn cover(&self, layout: Layout, tiles: &mut Vec<Tile>) {
        tiles.clear();
        for (index, band) in self.bands.iter().enumerate() {
            for strip in set_bits(band.strips) {
                let strip = strip as usize;
                let mut word = band.words[strip];
                while word != 0 {
                    let bit = word.trailing_zeros();
                    let segment = segment_at(index, bit);
                    let segments_before = match layout {
                        Layout::Fewest => 0,
                        Layout::Grid => segment % SEGMENTS_PER_TILE,
                    };
                    tiles.push(Tile {
                        strip,
                        segment: segment - segments_before,
                    });
                    word &= !(WHOLE_TILE >> segments_before << bit);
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
            let segments_in_last_band = SEGMENTS_PER_STRIP - (BANDS - 1) * SEGMENTS_PER_BAND;
            u64::MAX << (segments_in_last_band - 2 * SEGMENTS_PER_TILE + 1)
        };
        let [first, .., last] = &self.bands;
        (self.strips() & SIDES) | (first.segments & TOP) | (last.segments & BOTTOM) != 0
    }

    /// The rectangle round the cells of some sets, if they have any.
    pub fn bounds_of(sets: [&Self; 3]) -> Option<Rect> {
        let mut strips = 0;
        let mut top = usize::MAX;
        let mut bottom = 0;
        for index in 0..BANDS {
            let mut segments = 0;
            for set in sets {
                strips |= set.bands[index].strips;
                segments |= set.bands[index].segments;
            }
            if segments != 0 {
                top = top.min(segment_at(index, segments.trailing_zeros()));
                bottom = bottom.max(segment_at(index, segments.ilog2()) + 1);
            }
        }
        let right = strips.checked_ilog2()? as usize + 1;
        let left = strips.trailing_zeros() as usize;
        Some(Rect::new(
            (left * TILE_SIDE) as i128,
            (top * SEGMENT_HEIGHT) as i128,
            ((right - left) * TILE_SIDE) as i128,
            ((bottom - top) * SEGMENT_HEIGHT) as i128,
        ))
    }
}
