//! A set of tiles, as a bit for each.

/// How many tiles share a word.
pub const WORD_BITS: usize = u64::BITS as usize;

#[derive(Default)]
pub struct TileSet {
    words: Vec<u64>,
}

impl TileSet {
    /// Makes room for the tiles numbered below `tiles`.
    pub fn resize(&mut self, tiles: usize) {
        self.words.resize(tiles.div_ceil(WORD_BITS), 0);
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn len(&self) -> usize {
        let counts = self.words.iter().map(|word| word.count_ones() as usize);
        counts.sum()
    }

    pub fn insert(&mut self, tile: u32) {
        self.insert_if(tile, true);
    }

    /// Without a branch.
    #[inline(always)]
    pub fn insert_if(&mut self, tile: u32, condition: bool) {
        let tile = tile as usize;
        self.words[tile / WORD_BITS] |= u64::from(condition) << (tile % WORD_BITS);
    }

    pub fn remove(&mut self, tile: u32) {
        let tile = tile as usize;
        self.words[tile / WORD_BITS] &= !(1 << (tile % WORD_BITS));
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Moves every tile of `other` into this set.
    pub fn append(&mut self, other: &mut Self) {
        for (own, theirs) in self.words.iter_mut().zip(&mut other.words) {
            *own |= *theirs;
            *theirs = 0;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(at, &word)| set_bits(word).map(move |bit| (at * WORD_BITS + bit) as u32))
    }
}

/// The places of the set bits of a word, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(bit)
    })
}
