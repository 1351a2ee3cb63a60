//! Macrocell, Golly's format for HashLife: a quadtree whose equal squares are written once.
//!
//! ```text
//! [M2]
//! #R B3/S23
//! .*$..*$***$     node 1: an 8×8 leaf
//! 4 0 0 0 1       node 2: level 4, with node 1 as its south-east quarter
//! ```
//!
//! Patterns with more states have 2×2 leaves, `1 nw ne sw se`, whose numbers are states. The file's
//! nodes are called entries here, to tell them from the nodes of a pattern.

mod read;
mod tree;
mod write;

use super::format::{Clue, Format, RulePlace, Writer};
use super::limits::{Limit, Limits};
use super::words::after;
use crate::geometry::Point;

pub const FORMAT: Format = Format {
    name: "macrocell",
    extensions: &["mc"],
    clues: &[Clue::Signature(is_signature)],
    read: read::read,
    writer: Some(Writer {
        // It never expands a pattern, so it holds whatever memory does.
        check: |_, _| Ok(()),
        write: write::write,
        rule_place: Some(RulePlace::InComments),
    }),
};

/// The level and the side of a two-state leaf.
const BITS_LEVEL: u8 = 3;
const BITS_SIDE: usize = 1 << BITS_LEVEL;

/// The memory that reading takes for each entry, besides the nodes that are made of them.
const ENTRY_BYTES: u64 = 32;

/// One line of the file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entry {
    /// Bit `8 * y + x` is a cell.
    Bits(u64),
    /// At level 1 the quarters are states. Above it they number earlier entries, and 0 is empty.
    Square { level: u8, quarters: [u32; 4] },
}

impl Entry {
    fn level(self) -> u8 {
        match self {
            Self::Bits(_) => BITS_LEVEL,
            Self::Square { level, .. } => level,
        }
    }
}

fn check_entry_count(count: usize, limits: Limits) -> Result<(), Limit> {
    // Entries are numbered in 32 bits.
    let most_bytes = u64::from(u32::MAX / 2) * ENTRY_BYTES;
    if count as u64 * ENTRY_BYTES > most_bytes {
        return Err(Limit::Memory(most_bytes));
    }
    limits.check_memory(count as u64, ENTRY_BYTES)
}

fn is_signature(text: &str) -> bool {
    after(text, "[M2]").is_some()
}

/// The root is centred, but one row lower than symmetry suggests.
fn root_corner(level: u8) -> Point {
    let half = 1 << (level - 1);
    Point::new(-half, 1 - half)
}
