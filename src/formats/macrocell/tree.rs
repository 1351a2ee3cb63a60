//! Making a pattern's shared nodes from a macrocell's entries, without expanding them.

use std::hash::BuildHasher as _;

use foldhash::HashMap;

use super::{BITS_LEVEL, BITS_SIDE, Entry, root_corner};
use crate::board::{EMPTY_ROWS, Frame, LEAF_LEVEL, Node, Pattern, Rows};
use crate::formats::limits::{Limit, Limits, NODE_BYTES};

/// The pattern whose root is the last entry.
pub fn build(mut entries: Vec<Entry>, limits: Limits) -> Result<Pattern, Limit> {
    let root_level = entries[entries.len() - 1].level();
    // A small root becomes the north-west corner of a leaf.
    for level in root_level + 1..=LEAF_LEVEL {
        let root = entries.len() as u32 - 1;
        let quarters = [root, 0, 0, 0];
        entries.push(Entry::Square { level, quarters });
    }
    let mut builder = Builder {
        limits,
        ..Builder::default()
    };
    let mut planes = Vec::new();
    for bit in 0..=highest_state(&entries).ilog2() {
        planes.push(builder.plane(&entries, bit)?);
    }
    let frame = Frame {
        corner: root_corner(root_level),
        level: root_level.max(LEAF_LEVEL),
    };
    Ok(Pattern::from_planes(planes, frame))
}

/// At least 1.
fn highest_state(entries: &[Entry]) -> u32 {
    let mut highest = 1;
    for &entry in entries {
        if let Entry::Square { level: 1, quarters } = entry {
            highest = quarters.into_iter().fold(highest, u32::max);
        }
    }
    highest
}

/// What an entry holds in one plane.
enum Part {
    /// Up to level 3, laid out as [`Entry::Bits`].
    Bits(u64),
    /// From the level of a leaf upwards.
    Node(Node),
}

impl Part {
    fn bits(&self) -> u64 {
        match self {
            Self::Bits(bits) => *bits,
            Self::Node(_) => 0,
        }
    }

    fn node(&self) -> Node {
        match self {
            Self::Node(node) => node.clone(),
            Self::Bits(_) => Node::Empty,
        }
    }
}

#[derive(Default)]
struct Builder {
    limits: Limits,
    /// By the hash of their rows.
    leaves: HashMap<u64, Node>,
    node_count: u64,
}

impl Builder {
    /// The root of the plane that holds `bit` of every state.
    fn plane(&mut self, entries: &[Entry], bit: u32) -> Result<Node, Limit> {
        let mut parts: Vec<Part> = Vec::with_capacity(entries.len());
        for &entry in entries {
            let part = self.part(entry, bit, entries, &parts);
            parts.push(part);
            self.limits.check_memory(self.node_count, NODE_BYTES)?;
        }
        Ok(parts.last().map(Part::node).unwrap_or_default())
    }

    /// `parts` are those of the entries before this one.
    fn part(&mut self, entry: Entry, bit: u32, entries: &[Entry], parts: &[Part]) -> Part {
        let (level, quarters) = match entry {
            Entry::Square { level, quarters } => (level, quarters),
            Entry::Bits(bits) if bit == 0 => return Part::Bits(bits),
            Entry::Bits(_) => return Part::Bits(0),
        };
        if level == 1 {
            let cells = quarters.map(|state| u64::from((state >> bit) & 1));
            Part::Bits(joined(cells, 1))
        } else if level <= BITS_LEVEL {
            let bits = quarters.map(|quarter| parts[quarter as usize].bits());
            Part::Bits(joined(bits, 1 << (level - 1)))
        } else if level < LEAF_LEVEL {
            // No part is needed, since a leaf is made from its grandchildren.
            Part::Bits(0)
        } else if level == LEAF_LEVEL {
            Part::Node(self.shared_leaf(leaf_rows(quarters, entries, parts)))
        } else {
            let branch = Node::branch(quarters.map(|quarter| parts[quarter as usize].node()));
            self.node_count += u64::from(!branch.is_empty());
            Part::Node(branch)
        }
    }

    fn shared_leaf(&mut self, rows: Rows) -> Node {
        let hash = self.leaves.hasher().hash_one(rows);
        let known = self.leaves.entry(hash).or_default();
        if *known.rows() != rows {
            *known = Node::leaf(rows);
            self.node_count += 1;
        }
        known.clone()
    }
}

/// Four squares of `side` cells as one.
fn joined([nw, ne, sw, se]: [u64; 4], side: usize) -> u64 {
    let north = nw | (ne << side);
    let south = sw | (se << side);
    north | (south << (BITS_SIDE * side))
}

/// The rows of a leaf, from its sixteen 8×8 grandchildren.
fn leaf_rows(children: [u32; 4], entries: &[Entry], parts: &[Part]) -> Rows {
    let mut rows = EMPTY_ROWS;
    for (outer, child) in children.into_iter().enumerate() {
        let Entry::Square { quarters, .. } = entries[child as usize] else {
            continue;
        };
        for (inner, grandchild) in quarters.into_iter().enumerate() {
            let left = BITS_SIDE * (2 * (outer % 2) + inner % 2);
            let top = BITS_SIDE * (2 * (outer / 2) + inner / 2);
            let small_rows = parts[grandchild as usize].bits().to_le_bytes();
            for (y, small_row) in small_rows.into_iter().enumerate() {
                rows[top + y] |= u32::from(small_row) << left;
            }
        }
    }
    rows
}
