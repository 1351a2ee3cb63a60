//! Which records of a table survive a collection, and the numbers that they then get.

/// A bit for each record of a table. The empty record is always marked, so it stays at 0.
#[derive(Default)]
pub struct Marks {
    words: Vec<u64>,
}

impl Marks {
    pub fn new(records: u32) -> Self {
        let mut words = vec![0; records.div_ceil(64) as usize];
        words[0] = 1;
        Self { words }
    }

    #[inline(always)]
    pub fn contains(&self, number: u32) -> bool {
        self.words[number as usize / 64] & (1 << (number % 64)) != 0
    }

    /// Marks a record, and says whether that is new.
    #[inline(always)]
    pub fn insert(&mut self, number: u32) -> bool {
        let is_new = !self.contains(number);
        self.words[number as usize / 64] |= 1 << (number % 64);
        is_new
    }
}

/// A marked record's new number is the count of marks before it.
pub struct Renumbering {
    pub marks: Marks,
    /// For each word of the marks, the count of those in earlier words.
    earlier: Vec<u32>,
}

impl Renumbering {
    pub fn new(marks: Marks) -> Self {
        let mut earlier = Vec::with_capacity(marks.words.len());
        let mut count = 0;
        for word in &marks.words {
            earlier.push(count);
            count += word.count_ones();
        }
        Self { marks, earlier }
    }

    #[inline(always)]
    pub fn new_number(&self, number: u32) -> Option<u32> {
        if !self.marks.contains(number) {
            return None;
        }
        let word = number as usize / 64;
        let lower_bits = self.marks.words[word] & ((1 << (number % 64)) - 1);
        Some(self.earlier[word] + lower_bits.count_ones())
    }
}
