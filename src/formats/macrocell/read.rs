//! Reading a macrocell into shared nodes, without expanding it.

use std::hash::BuildHasher as _;

use foldhash::HashMap;

use super::{BITS_LEVEL, Entry, root_corner};
use crate::board::{EMPTY_ROWS, Frame, LEAF_LEVEL, Node, Pattern, Rows};
use crate::formats::draft::{Draft, unknown_state};
use crate::formats::error::ReadError;
use crate::formats::limits::{Limit, MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES, MAX_TREE_NODES};
use crate::formats::lines::{Line, Lines, after_keyword, is_blank, words};
use crate::geometry::Point;
use crate::rule::Rule;

const EXPECTED: &str = "a leaf such as “.*$..*$***$” or a node such as “4 0 1 0 2”";

pub fn read(lines: Lines, draft: &mut Draft) -> Result<Pattern, ReadError> {
    draft.position = Some(Point::default());
    let mut rule = draft.rule();
    // Entry 0 stands for every empty square.
    let mut entries = vec![Entry::Bits(0)];
    let mut lines = lines.block().skip(1);
    while let Some(line) = lines.next() {
        let text = line.text();
        if text.starts_with('#') {
            read_comment(&line, draft)?;
            rule = draft.rule();
        } else if text.starts_with(['.', '*', '$']) {
            entries.push(Entry::Bits(
                leaf(text).ok_or_else(|| line.unexpected("a leaf of at most 8×8 cells"))?,
            ));
        } else if is_entry(text) {
            entries.push(square(&line, &entries, &rule)?);
        } else if !text.is_empty() {
            draft.end_at(&line, lines.any(|line| is_entry(line.text())), EXPECTED)?;
            break;
        }
        if entries.len() - 1 > MAX_MACROCELL_NODES {
            return Err(line.error(Limit::MacrocellNodes));
        }
    }
    if has_unused_entries(&entries) {
        draft.warn_of_whole(
            "some nodes are not part of the last one, so the macrocell may be cut short",
        );
    }
    pattern(entries).map_err(ReadError::new)
}

fn is_entry(text: &str) -> bool {
    text.starts_with(|letter| matches!(letter, '0'..='9' | '.' | '*' | '$'))
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
    let text = line.text();
    if let Some(rule) = after_keyword(text, "#R") {
        draft.set_rule(line, rule)
    } else if let Some(generation) = after_keyword(text, "#G") {
        draft.set_generation(line, generation)
    } else if text.starts_with("#FRAME") {
        draft.warn(line, "Golly's timeline is ignored");
        Ok(())
    } else {
        draft.add_keyed_note(line)
    }
}

fn leaf(text: &str) -> Option<u64> {
    let (mut bits, mut x, mut y) = (0, 0_usize, 0_usize);
    for letter in text.chars() {
        match letter {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => (bits, x) = (bits | 1 << (8 * y + x), x + 1),
            _ if is_blank(letter) => {}
            _ => return None,
        }
    }
    Some(bits)
}

fn square(line: &Line, earlier: &[Entry], rule: &Rule) -> Result<Entry, ReadError> {
    let mut numbers = words(line.text()).map(|word| word.parse::<u32>().ok());
    let [
        Some(Some(level @ 1..)),
        Some(Some(nw)),
        Some(Some(ne)),
        Some(Some(sw)),
        Some(Some(se)),
        None,
    ] = std::array::from_fn(|_| numbers.next())
    else {
        return Err(line.unexpected(EXPECTED));
    };
    if level > MAX_MACROCELL_LEVEL.into() {
        return Err(line.error(Limit::MacrocellLevel));
    }
    let (level, quarters) = (level as u8, [nw, ne, sw, se]);
    for quarter in quarters.into_iter().filter(|&quarter| quarter != 0) {
        match earlier.get(quarter as usize).map(|entry| entry.level()) {
            _ if level == 1 && quarter >= rule.states().into() => {
                return Err(unknown_state(line, quarter, rule));
            }
            _ if level == 1 => {}
            None => return Err(line.error(format!("node {quarter} is used before it is defined"))),
            Some(found) if found != level - 1 => {
                return Err(line.error(format!(
                    "node {quarter} has level {found}, but level {} is needed",
                    level - 1
                )));
            }
            Some(_) => {}
        }
    }
    Ok(Entry::Square { level, quarters })
}

/// The format has no closing mark, so this is the only sign of a lost ending.
fn has_unused_entries(entries: &[Entry]) -> bool {
    let mut used = vec![false; entries.len()];
    for entry in entries {
        if let Entry::Square {
            level: 2..,
            quarters,
        } = entry
        {
            quarters
                .iter()
                .for_each(|&quarter| used[quarter as usize] = true);
        }
    }
    used[..entries.len() - 1].iter().skip(1).any(|used| !used)
}

fn pattern(mut entries: Vec<Entry>) -> Result<Pattern, Limit> {
    let root_level = entries[entries.len() - 1].level();
    for level in root_level + 1..=LEAF_LEVEL {
        entries.push(Entry::Square {
            level,
            quarters: [entries.len() as u32 - 1, 0, 0, 0],
        });
    }
    let state_bits = entries.iter().fold(1, |bits, entry| match entry {
        Entry::Square { level: 1, quarters } => {
            quarters.iter().fold(bits, |bits, state| bits | state)
        }
        _ => bits,
    });
    let mut tree = Tree::default();
    let planes = (0..=state_bits.ilog2())
        .map(|bit| tree.plane(&entries, bit))
        .collect::<Result<_, _>>()?;
    Ok(Pattern::from_planes(
        planes,
        Frame {
            corner: root_corner(root_level),
            level: root_level.max(LEAF_LEVEL),
        },
    ))
}

/// What an entry holds in one plane.
#[derive(Clone)]
enum Part {
    /// Up to level 3, laid out as [`Entry::Bits`].
    Bits(u64),
    /// From the level of a leaf upwards. Level 4 needs no part: a leaf is made from its grandchildren.
    Node(Node),
}

impl Part {
    fn bits(&self) -> u64 {
        if let Self::Bits(bits) = self {
            *bits
        } else {
            0
        }
    }

    fn node(&self) -> Node {
        if let Self::Node(node) = self {
            node.clone()
        } else {
            Node::Empty
        }
    }
}

#[derive(Default)]
struct Tree {
    /// By the hash of their rows.
    leaves: HashMap<u64, Node>,
    node_count: usize,
}

impl Tree {
    /// The root of the plane that holds `bit` of every state.
    fn plane(&mut self, entries: &[Entry], bit: u32) -> Result<Node, Limit> {
        let mut parts: Vec<Part> = Vec::with_capacity(entries.len());
        for &entry in entries {
            let part = match entry {
                Entry::Bits(bits) => Part::Bits(if bit == 0 { bits } else { 0 }),
                Entry::Square { level: 1, quarters } => {
                    Part::Bits(joined(quarters.map(|state| (state >> bit & 1).into()), 1))
                }
                Entry::Square {
                    level: level @ ..=BITS_LEVEL,
                    quarters,
                } => Part::Bits(joined(
                    quarters.map(|quarter| parts[quarter as usize].bits()),
                    1 << (level - 1),
                )),
                Entry::Square {
                    level: ..LEAF_LEVEL,
                    ..
                } => Part::Bits(0),
                Entry::Square {
                    level: LEAF_LEVEL,
                    quarters,
                } => Part::Node(self.leaf(rows(quarters, entries, &parts))),
                Entry::Square { quarters, .. } => {
                    let branch =
                        Node::branch(quarters.map(|quarter| parts[quarter as usize].node()));
                    self.node_count += usize::from(!branch.is_empty());
                    Part::Node(branch)
                }
            };
            if self.node_count > MAX_TREE_NODES {
                return Err(Limit::TreeNodes);
            }
            parts.push(part);
        }
        Ok(parts.last().map(Part::node).unwrap_or_default())
    }

    fn leaf(&mut self, rows: Rows) -> Node {
        let known = self
            .leaves
            .entry(self.leaves.hasher().hash_one(rows))
            .or_default();
        if *known.rows() != rows {
            *known = Node::leaf(rows);
            self.node_count += 1;
        }
        known.clone()
    }
}

/// Four squares of `side` cells as one.
fn joined([nw, ne, sw, se]: [u64; 4], side: u32) -> u64 {
    nw | ne << side | (sw | se << side) << (8 * side)
}

fn rows(quarters: [u32; 4], entries: &[Entry], parts: &[Part]) -> Rows {
    let mut rows = EMPTY_ROWS;
    for (outer, quarter) in quarters.into_iter().enumerate() {
        let Entry::Square {
            quarters: eighths, ..
        } = entries[quarter as usize]
        else {
            continue;
        };
        for (inner, eighth) in eighths.into_iter().enumerate() {
            let (left, top) = (
                outer % 2 * 16 + inner % 2 * 8,
                outer / 2 * 16 + inner / 2 * 8,
            );
            for (row, bits) in rows[top..]
                .iter_mut()
                .zip(parts[eighth as usize].bits().to_le_bytes())
            {
                *row |= u32::from(bits) << left;
            }
        }
    }
    rows
}
