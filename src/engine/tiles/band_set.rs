//! A set of bands, among all the tiles of a field.

use super::shape::Bands;
use crate::board::set_bits;

/// How many tiles share a word.
const WORD_BITS: usize = u64::BITS as usize;

/// Some bands of one tile.
#[derive(Clone, Copy)]
pub struct TileBands {
    pub tile: u32,
    pub bands: Bands,
}

#[derive(Default)]
pub struct BandSet {
    /// A bit for each tile that has a band in the set, so that the others cost almost nothing.
    tiles: Vec<u64>,
    bands: Vec<Bands>,
}

impl BandSet {
    /// Makes room for the tiles numbered below `tiles`.
    pub fn resize(&mut self, tiles: usize) {
        self.tiles.resize(tiles.div_ceil(WORD_BITS), 0);
        self.bands.resize(self.tiles.len() * WORD_BITS, 0);
    }

    /// Adds some bands, which may be none, without a branch.
    #[inline(always)]
    pub fn insert(&mut self, tile: u32, bands: Bands) {
        let tile = tile as usize;
        self.tiles[tile / WORD_BITS] |= u64::from(bands != 0) << (tile % WORD_BITS);
        self.bands[tile] |= bands;
    }

    pub fn remove(&mut self, tile: u32) {
        let tile = tile as usize;
        self.tiles[tile / WORD_BITS] &= !(1 << (tile % WORD_BITS));
        self.bands[tile] = 0;
    }

    pub fn get(&self, tile: u32) -> Bands {
        self.bands[tile as usize]
    }

    pub fn clear(&mut self) {
        let (groups, _) = self.bands.as_chunks_mut::<WORD_BITS>();
        for (word, group) in self.tiles.iter_mut().zip(groups) {
            if std::mem::take(word) != 0 {
                group.fill(0);
            }
        }
    }

    /// Moves every band of `other` into this set.
    pub fn append(&mut self, other: &mut Self) {
        let (own_groups, _) = self.bands.as_chunks_mut::<WORD_BITS>();
        let (their_groups, _) = other.bands.as_chunks_mut::<WORD_BITS>();
        for (at, word) in other.tiles.iter_mut().enumerate() {
            if *word != 0 {
                self.tiles[at] |= std::mem::take(word);
                for (own, theirs) in own_groups[at].iter_mut().zip(&mut their_groups[at]) {
                    *own |= std::mem::take(theirs);
                }
            }
        }
    }

    /// In the order of the tiles' numbers.
    pub fn iter(&self) -> impl Iterator<Item = TileBands> {
        let words = self.tiles.iter().enumerate();
        let tiles = words
            .flat_map(|(at, &word)| set_bits(word).map(move |bit| (at * WORD_BITS) as u32 + bit));
        tiles.map(|tile| TileBands {
            tile,
            bands: self.get(tile),
        })
    }
}
