//! A two-state rule, in the form that analysis runs it: on 64 cells at a time.

use crate::board::set_bits;
use crate::rule::{Counts, Neighborhood, TruthTable};

/// The 3×3 neighbourhoods of 64 cells, row by row. Bit `i` of each word belongs to cell `i`.
pub type Neighborhoods = [[u64; 3]; 3];

/// A rule with two states, in which empty space stays empty.
#[derive(PartialEq, Eq)]
pub struct BitwiseRule {
    table: TruthTable,
    /// The neighbour counts for birth and for survival, if nothing else matters.
    counts: Option<Counts>,
}

impl BitwiseRule {
    pub fn new(table: TruthTable) -> Self {
        Self {
            table,
            counts: table.counts(Neighborhood::Moore),
        }
    }

    /// The next state of 64 cells.
    #[inline]
    pub fn next(&self, around: Neighborhoods) -> u64 {
        match self.counts {
            Some(counts) => next_by_counting(around, counts),
            None => next_by_lookup(around, &self.table),
        }
    }
}

/// Looks up, one by one, the cells that have anything in their neighbourhood.
fn next_by_lookup(around: Neighborhoods, table: &TruthTable) -> u64 {
    let words = around.as_flattened();
    let near_life = words.iter().fold(0, |any, word| any | word);
    let mut next = 0;
    for cell in set_bits(near_life) {
        let mut neighborhood = 0;
        for word in words {
            neighborhood = neighborhood << 1 | (word >> cell & 1) as u16;
        }
        next |= u64::from(table.get(neighborhood)) << cell;
    }
    next
}

/// Counts the neighbours of all 64 cells at once, and compares with each count that gives life.
#[inline]
fn next_by_counting(around: Neighborhoods, counts: Counts) -> u64 {
    let alive = around[1][1];
    let digits = count_neighbors(around);
    let mut next = 0;
    for count in set_bits(u64::from(counts.birth.0 | counts.survival.0)) {
        let differs = |place: usize| digits[place] ^ all_if(count >> place & 1 == 1);
        let has_count = !(differs(0) | differs(1) | differs(2) | differs(3));
        let born = !alive & all_if(counts.birth.contains(count));
        let surviving = alive & all_if(counts.survival.contains(count));
        next |= has_count & (born | surviving);
    }
    next
}

/// Each cell's number of live neighbours, as four binary digits from the lowest up.
#[inline]
fn count_neighbors([above, [west, _, east], below]: Neighborhoods) -> [u64; 4] {
    let above = add(above);
    let beside = add([west, east, 0]);
    let below = add(below);
    let ones = add([above.sum, beside.sum, below.sum]);
    let row_carries = add([above.carry, beside.carry, below.carry]);
    let twos = add([row_carries.sum, ones.carry, 0]);
    let fours = add([row_carries.carry, twos.carry, 0]);
    [ones.sum, twos.sum, fours.sum, fours.carry]
}

/// The two binary digits of 64 separate sums.
struct Addition {
    sum: u64,
    carry: u64,
}

/// A full adder for each bit.
#[inline]
fn add([a, b, c]: [u64; 3]) -> Addition {
    Addition {
        sum: a ^ b ^ c,
        carry: (a & b) | (c & (a ^ b)),
    }
}

/// All bits set, or none.
#[inline]
fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}
