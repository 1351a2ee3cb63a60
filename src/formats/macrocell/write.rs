//! Writing a macrocell, in time that follows the number of distinct nodes.

use std::array::from_fn;
use std::io::Write as _;

use foldhash::HashMap;

use super::{BITS_LEVEL, BITS_SIDE, ENTRY_BYTES, Entry, check_entry_count, root_corner};
use crate::board::{Document, Frame, LEAF_LEVEL, MAX_PLANES, Node, Pattern, Rows};
use crate::formats::error::WriteError;
use crate::formats::format::Written;
use crate::formats::limits::{Limit, Limits, MAX_MACROCELL_LEVEL, NODE_BYTES};
use crate::formats::{golly, notes};

pub fn write(document: &Document, limits: Limits) -> Result<Written, WriteError> {
    let board = &document.board;
    let mut head = format!("[M2] (petri {})\n", env!("CARGO_PKG_VERSION"));
    head += &format!("#R {}\n", board.rule());
    if board.generation() != 0 {
        head += &format!("#G {}\n", board.generation());
    }
    head += &notes::keyed(document);

    let frame = root_frame(board.pattern());
    let planes = board.pattern().planes_in(frame);
    let mut entries = Entries {
        limits,
        text: head.into_bytes(),
        ..Entries::default()
    };
    let walked = if board.rule().states() == 2 {
        Walk::<1>::run(&planes, frame.level, &mut entries)
    } else {
        Walk::<MAX_PLANES>::run(&planes, frame.level, &mut entries)
    };
    walked.map_err(WriteError::TooLarge)?;

    // The reader has an entry for the empty square too.
    let as_entries = (entries.count() as u64 + 1) * ENTRY_BYTES;
    let as_nodes = entries.node_count * planes.len() as u64 * NODE_BYTES;
    Ok(Written {
        text: entries.text,
        warnings: Vec::from_iter(golly::macrocell_warning(board.rule())),
        memory_to_read: as_entries.max(as_nodes),
    })
}

/// The smallest root that holds the pattern.
fn root_frame(pattern: &Pattern) -> Frame {
    let mut level = LEAF_LEVEL;
    loop {
        let corner = root_corner(level);
        let frame = Frame { corner, level };
        if level == MAX_MACROCELL_LEVEL || pattern.fits_in(frame.rect()) {
            return frame;
        }
        level += 1;
    }
}

/// Goes through all planes together. One plane gives 8×8 leaves, and more give 2×2 ones.
///
/// Each method adds the entries that a square needs, and returns the square's number.
struct Walk<'a, const PLANES: usize> {
    entries: &'a mut Entries,
    /// By the address of the square's node in each plane.
    visited: HashMap<[usize; PLANES], u32>,
    planes_in_use: usize,
}

impl<'a, const PLANES: usize> Walk<'a, PLANES> {
    fn run(planes: &[Node], level: u8, entries: &'a mut Entries) -> Result<u32, Limit> {
        let mut walk = Self {
            entries,
            visited: HashMap::default(),
            planes_in_use: planes.len(),
        };
        let root = from_fn(|bit| planes.get(bit).unwrap_or(&Node::Empty));
        walk.node(root, level)
    }

    fn node(&mut self, planes: [&Node; PLANES], level: u8) -> Result<u32, Limit> {
        if planes.iter().all(|node| node.is_empty()) {
            return Ok(0);
        }
        let addresses = planes.map(Node::address);
        // In a single tree, a node with one parent is met only once.
        let may_recur = PLANES > 1 || planes[0].is_shared();
        if may_recur && let Some(&number) = self.visited.get(&addresses) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            let rows = planes.map(Node::rows);
            self.part_of_leaf(&rows[..self.planes_in_use], 0, 0, level)?
        } else {
            let mut quarters = [0; 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let children = planes.map(|node| &node.children()[index]);
                *quarter = self.node(children, level - 1)?;
            }
            self.entries.number(Entry::Square { level, quarters })?
        };
        if may_recur {
            self.visited.insert(addresses, number);
        }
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
            let mut state = 0;
            for (bit, rows) in planes.iter().enumerate() {
                state |= ((rows[y] >> x) & 1) << bit;
            }
            return Ok(state);
        }
        if level == BITS_LEVEL && PLANES == 1 {
            let rows = from_fn(|row| (planes[0][y + row] >> x) as u8);
            return self.entries.number(Entry::Bits(u64::from_le_bytes(rows)));
        }
        let half = 1 << (level - 1);
        let quarters = [
            self.part_of_leaf(planes, x, y, level - 1)?,
            self.part_of_leaf(planes, x + half, y, level - 1)?,
            self.part_of_leaf(planes, x, y + half, level - 1)?,
            self.part_of_leaf(planes, x + half, y + half, level - 1)?,
        ];
        self.entries.number(Entry::Square { level, quarters })
    }
}

/// The file's text, with a line for each distinct entry.
#[derive(Default)]
struct Entries {
    limits: Limits,
    text: Vec<u8>,
    /// A map for each kind of entry, since these keys are smaller than a whole one.
    number_of_bits: HashMap<u64, u32>,
    number_of_square: HashMap<(u8, [u32; 4]), u32>,
    /// How many of the entries are large enough to be nodes of a pattern.
    node_count: u64,
}

impl Entries {
    fn count(&self) -> usize {
        self.number_of_bits.len() + self.number_of_square.len()
    }

    /// Gives equal entries the same number, and empty ones 0.
    fn number(&mut self, entry: Entry) -> Result<u32, Limit> {
        let new_number = self.count() as u32 + 1;
        let number = match entry {
            Entry::Bits(0)
            | Entry::Square {
                quarters: [0, 0, 0, 0],
                ..
            } => 0,
            Entry::Bits(bits) => *self.number_of_bits.entry(bits).or_insert(new_number),
            Entry::Square { level, quarters } => {
                let slot = self.number_of_square.entry((level, quarters));
                *slot.or_insert(new_number)
            }
        };
        if number == new_number {
            self.add_line(entry);
            self.node_count += u64::from(entry.level() >= LEAF_LEVEL);
            check_entry_count(self.count(), self.limits)?;
            self.limits.check_text(self.text.len() as u64)?;
        }
        Ok(number)
    }

    fn add_line(&mut self, entry: Entry) {
        match entry {
            Entry::Square { level, quarters } => {
                let [nw, ne, sw, se] = quarters;
                write!(self.text, "{level} {nw} {ne} {sw} {se}").expect("a vector takes any text");
            }
            // Dead cells at the end of a row, and empty rows at the end, are left out.
            Entry::Bits(bits) => {
                let last_row = bits.ilog2() as usize / BITS_SIDE;
                for &row in &bits.to_le_bytes()[..=last_row] {
                    let cells: [u8; BITS_SIDE] = from_fn(|x| b".*"[usize::from((row >> x) & 1)]);
                    let length = BITS_SIDE - row.leading_zeros() as usize;
                    self.text.extend(&cells[..length]);
                    self.text.push(b'$');
                }
            }
        }
        self.text.push(b'\n');
    }
}
