//! Writing a macrocell, in time that follows the number of distinct nodes.

use std::array::from_fn;
use std::hash::BuildHasher as _;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::{BITS_LEVEL, Entry, root_corner};
use crate::board::{Document, Frame, LEAF_LEVEL, MAX_PLANES, Node, Rows};
use crate::formats::error::WriteError;
use crate::formats::format::Written;
use crate::formats::limits::{
    Limit, MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES, MAX_TREE_NODES, check_size,
};
use crate::formats::notes;

pub fn write(document: &Document) -> Result<Written, WriteError> {
    let board = &document.board;
    let mut text = format!(
        "[M2] (petri {})\n#R {}\n",
        env!("CARGO_PKG_VERSION"),
        board.rule()
    );
    if board.generation() != 0 {
        text += &format!("#G {}\n", board.generation());
    }
    text += &notes::keyed(document);

    let frame_at = |level: u8| Frame {
        corner: root_corner(level),
        level,
    };
    let holds_all = |frame: &Frame| board.pattern().fits_in(frame.rect());
    let frame = (LEAF_LEVEL..MAX_MACROCELL_LEVEL)
        .map(frame_at)
        .find(holds_all)
        .unwrap_or(frame_at(MAX_MACROCELL_LEVEL));
    let planes = board.pattern().planes_in(frame);
    let root = from_fn(|bit| planes.get(bit).unwrap_or(&Node::Empty));
    let is_multi_state = board.rule().states() > 2;
    let most_entries_per_leaf = if is_multi_state { 341 } else { 21 };
    if board.pattern().bytes() / Node::LEAF_BYTES > MAX_MACROCELL_NODES / most_entries_per_leaf {
        Walk::run(Tally::default(), root, frame.level, is_multi_state)?;
    }
    let lines = Lines {
        text,
        numbers: HashMap::default(),
        tree_nodes_left: MAX_TREE_NODES / planes.len(),
    };
    let lines = Walk::run(lines, root, frame.level, is_multi_state)?;
    Ok(Written {
        text: lines.text.into_bytes(),
        warnings: Vec::new(),
    })
}

/// Takes entries that are not empty, and gives equal ones the same number, which is not 0.
trait Numbering {
    fn number(&mut self, entry: Entry) -> Result<u32, Limit>;
}

/// Each method hands over the entries that a square needs, and returns the square's number.
struct Walk<N> {
    numbering: N,
    is_multi_state: bool,
    /// By the address of the square's node in each plane.
    visited: HashMap<[usize; MAX_PLANES], u32>,
}

impl<N: Numbering> Walk<N> {
    fn run(
        numbering: N,
        root: [&Node; MAX_PLANES],
        level: u8,
        is_multi_state: bool,
    ) -> Result<N, WriteError> {
        let mut walk = Self {
            numbering,
            is_multi_state,
            visited: HashMap::default(),
        };
        walk.node(root, level).map_err(WriteError::TooLarge)?;
        Ok(walk.numbering)
    }

    fn node(&mut self, planes: [&Node; MAX_PLANES], level: u8) -> Result<u32, Limit> {
        let addresses = planes.map(Node::address);
        let Some(last_used) = addresses.iter().rposition(|&address| address != 0) else {
            return Ok(0);
        };
        if let Some(&number) = self.visited.get(&addresses) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.part_of_leaf(&planes.map(Node::rows)[..=last_used], 0, 0, level)?
        } else {
            self.square(level, |walk, at| {
                walk.node(planes.map(|node| &node.children()[at]), level - 1)
            })?
        };
        self.visited.insert(addresses, number);
        Ok(number)
    }

    /// At level 0, which is one cell, the number is its state.
    fn part_of_leaf(
        &mut self,
        planes: &[&Rows],
        x: usize,
        y: usize,
        level: u8,
    ) -> Result<u32, Limit> {
        if level == 0 {
            Ok(planes
                .iter()
                .rev()
                .fold(0, |state, rows| state << 1 | rows[y] >> x & 1))
        } else if level == BITS_LEVEL && !self.is_multi_state {
            self.entry(Entry::Bits(u64::from_le_bytes(from_fn(|row| {
                (planes[0][y + row] >> x) as u8
            }))))
        } else {
            let half = 1 << (level - 1);
            self.square(level, |walk, at| {
                walk.part_of_leaf(planes, x + at % 2 * half, y + at / 2 * half, level - 1)
            })
        }
    }

    fn square(
        &mut self,
        level: u8,
        quarter: impl Fn(&mut Self, usize) -> Result<u32, Limit>,
    ) -> Result<u32, Limit> {
        let quarters = [
            quarter(self, 0)?,
            quarter(self, 1)?,
            quarter(self, 2)?,
            quarter(self, 3)?,
        ];
        self.entry(Entry::Square { level, quarters })
    }

    fn entry(&mut self, entry: Entry) -> Result<u32, Limit> {
        if matches!(
            entry,
            Entry::Bits(0)
                | Entry::Square {
                    quarters: [0, 0, 0, 0],
                    ..
                }
        ) {
            return Ok(0);
        }
        self.numbering.number(entry)
    }
}

/// A dry run, which refuses a pattern with too many entries at a fraction of the time and memory.
/// An entry's number is its hash, so the count can only be too low.
struct Tally {
    seen: Vec<u64>,
    count: usize,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            seen: vec![0; 1 << 21],
            count: 0,
        }
    }
}

impl Numbering for Tally {
    fn number(&mut self, entry: Entry) -> Result<u32, Limit> {
        let hash = FixedState::default().hash_one(entry) as u32;
        let at = hash as usize / 64 % self.seen.len();
        self.count += usize::from(self.seen[at] >> (hash % 64) & 1 == 0);
        self.seen[at] |= 1 << (hash % 64);
        if self.count > MAX_MACROCELL_NODES {
            Err(Limit::MacrocellNodes)
        } else {
            Ok(hash.max(1))
        }
    }
}

/// The file's text, with a line for each new entry.
struct Lines {
    text: String,
    numbers: HashMap<Entry, u32>,
    /// How many more entries may be tree nodes, if the file is to be read again.
    tree_nodes_left: usize,
}

impl Numbering for Lines {
    fn number(&mut self, entry: Entry) -> Result<u32, Limit> {
        let next = self.numbers.len() as u32 + 1;
        let number = *self.numbers.entry(entry).or_insert(next);
        if number == next {
            self.spell(entry);
            if let Entry::Square {
                level: LEAF_LEVEL..,
                ..
            } = entry
            {
                self.tree_nodes_left = self
                    .tree_nodes_left
                    .checked_sub(1)
                    .ok_or(Limit::TreeNodes)?;
            }
        }
        check_size(self.text.len())?;
        if self.numbers.len() > MAX_MACROCELL_NODES {
            Err(Limit::MacrocellNodes)
        } else {
            Ok(number)
        }
    }
}

impl Lines {
    fn spell(&mut self, entry: Entry) {
        match entry {
            Entry::Square {
                level,
                quarters: [nw, ne, sw, se],
            } => self.text += &format!("{level} {nw} {ne} {sw} {se}"),
            Entry::Bits(bits) => {
                for row in bits
                    .to_le_bytes()
                    .into_iter()
                    .take(bits.ilog2() as usize / 8 + 1)
                {
                    let columns = 0..u8::BITS - row.leading_zeros();
                    self.text.extend(
                        columns
                            .map(|x| if row >> x & 1 == 1 { '*' } else { '.' })
                            .chain(['$']),
                    );
                }
            }
        }
        self.text.push('\n');
    }
}
