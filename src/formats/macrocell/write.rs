//! Writing a macrocell, in time that follows the number of distinct nodes.

use std::array::from_fn;

use foldhash::HashMap;

use super::{BITS_LEVEL, Entry, root_corner};
use crate::board::{Document, Frame, LEAF_LEVEL, MAX_PLANES, Node, Rows};
use crate::formats::error::WriteError;
use crate::formats::limits::{Limit, MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES, MAX_TREE_NODES, check_size};
use crate::formats::notes;

pub fn write(document: &Document) -> Result<String, WriteError> {
    let board = &document.board;
    let mut text = format!("[M2] (petri {})\n#R {}\n", env!("CARGO_PKG_VERSION"), board.rule());
    if board.generation() != 0 {
        text += &format!("#G {}\n", board.generation());
    }
    text += &notes::keyed(document);

    let frame_at = |level: u8| Frame { corner: root_corner(level), level };
    let holds_all = |frame: &Frame| board.pattern().fits_in(frame.rect());
    let frame =
        (LEAF_LEVEL..MAX_MACROCELL_LEVEL).map(frame_at).find(holds_all).unwrap_or(frame_at(MAX_MACROCELL_LEVEL));
    let planes = board.pattern().planes_in(frame);
    let mut writer = Writer {
        text,
        is_multi_state: board.rule().states() > 2,
        tree_nodes_left: MAX_TREE_NODES / planes.len(),
        ..Writer::default()
    };
    writer.node(from_fn(|bit| planes.get(bit).unwrap_or(&Node::Empty)), frame.level).map_err(WriteError::TooLarge)?;
    Ok(writer.text)
}

/// Each method writes the entries that a square needs, and returns the square's number.
#[derive(Default)]
struct Writer {
    text: String,
    is_multi_state: bool,
    numbers: HashMap<Entry, u32>,
    /// How many more entries may be tree nodes, if the file is to be read again.
    tree_nodes_left: usize,
    /// By the address of the square's node in each plane.
    visited: HashMap<[usize; MAX_PLANES], u32>,
}

impl Writer {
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
            self.square(level, |writer, at| writer.node(planes.map(|node| &node.children()[at]), level - 1))?
        };
        self.visited.insert(addresses, number);
        Ok(number)
    }

    /// At level 0, which is one cell, the number is its state.
    fn part_of_leaf(&mut self, planes: &[&Rows], x: usize, y: usize, level: u8) -> Result<u32, Limit> {
        if level == 0 {
            Ok(planes.iter().rev().fold(0, |state, rows| state << 1 | rows[y] >> x & 1))
        } else if level == BITS_LEVEL && !self.is_multi_state {
            self.entry(Entry::Bits(u64::from_le_bytes(from_fn(|row| (planes[0][y + row] >> x) as u8))))
        } else {
            let half = 1 << (level - 1);
            self.square(level, |writer, at| {
                writer.part_of_leaf(planes, x + at % 2 * half, y + at / 2 * half, level - 1)
            })
        }
    }

    fn square(&mut self, level: u8, quarter: impl Fn(&mut Self, usize) -> Result<u32, Limit>) -> Result<u32, Limit> {
        let quarters = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.entry(Entry::Square { level, quarters })
    }

    fn entry(&mut self, entry: Entry) -> Result<u32, Limit> {
        if matches!(entry, Entry::Bits(0) | Entry::Square { quarters: [0, 0, 0, 0], .. }) {
            return Ok(0);
        }
        let next = self.numbers.len() as u32 + 1;
        let number = *self.numbers.entry(entry).or_insert(next);
        if number == next {
            self.spell(entry);
            if let Entry::Square { level: LEAF_LEVEL.., .. } = entry {
                self.tree_nodes_left = self.tree_nodes_left.checked_sub(1).ok_or(Limit::TreeNodes)?;
            }
        }
        check_size(self.text.len())?;
        if self.numbers.len() > MAX_MACROCELL_NODES { Err(Limit::MacrocellNodes) } else { Ok(number) }
    }

    fn spell(&mut self, entry: Entry) {
        match entry {
            Entry::Square { level, quarters: [nw, ne, sw, se] } => self.text += &format!("{level} {nw} {ne} {sw} {se}"),
            Entry::Bits(bits) => {
                for row in bits.to_le_bytes().into_iter().take(bits.ilog2() as usize / 8 + 1) {
                    let columns = 0..u8::BITS - row.leading_zeros();
                    self.text.extend(columns.map(|x| if row >> x & 1 == 1 { '*' } else { '.' }).chain(['$']));
                }
            }
        }
        self.text.push('\n');
    }
}
