//! Whole-tree operations on bit planes: set operations, turns and rectangles.
//!
//! Each is memoised on the addresses of its inputs, so its cost follows the number of distinct
//! nodes and not the number of cells.

use std::array::from_fn;

use foldhash::{HashMap, HashMapExt as _};

use super::node::{EMPTY_ROWS, LEAF_LEVEL, LEAF_SIDE, Node, Rows, quarter_offset};
use crate::geometry::{Rect, Turn};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetOp {
    Or,
    And,
    AndNot,
    Xor,
}

impl SetOp {
    #[inline]
    fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Or => a | b,
            Self::And => a & b,
            Self::AndNot => a & !b,
            Self::Xor => a ^ b,
        }
    }

    /// The result, if it can be told without looking inside the nodes.
    #[inline]
    fn shortcut<'a>(self, a: &'a Node, b: &'a Node) -> Option<&'a Node> {
        let result = if a.is_empty() {
            match self {
                Self::Or | Self::Xor => b,
                Self::And | Self::AndNot => &Node::Empty,
            }
        } else if b.is_empty() {
            match self {
                Self::Or | Self::Xor | Self::AndNot => a,
                Self::And => &Node::Empty,
            }
        } else if a.address() == b.address() {
            match self {
                Self::Or | Self::And => a,
                Self::Xor | Self::AndNot => &Node::Empty,
            }
        } else {
            return None;
        };
        Some(result)
    }
}

/// Combines two nodes of one level, bit by bit. Whatever does not change is shared with `a`.
pub fn combine(a: &Node, b: &Node, op: SetOp) -> Node {
    combine_memoized(a, b, op, &mut HashMap::new())
}

fn combine_memoized(a: &Node, b: &Node, op: SetOp, seen: &mut HashMap<[usize; 2], Node>) -> Node {
    if let Some(node) = op.shortcut(a, b) {
        return node.clone();
    }
    let key = [a.address(), b.address()];
    if let Some(node) = seen.get(&key) {
        return node.clone();
    }
    let node = if let Node::Leaf(_) = a {
        let rows = from_fn(|y| op.apply(a.rows()[y], b.rows()[y]));
        if rows == *a.rows() {
            a.clone()
        } else {
            Node::leaf(rows)
        }
    } else {
        let children: [Node; 4] = from_fn(|quarter| {
            combine_memoized(&a.children()[quarter], &b.children()[quarter], op, seen)
        });
        if addresses(&children) == addresses(a.children()) {
            a.clone()
        } else {
            Node::branch(children)
        }
    };
    seen.insert(key, node.clone());
    node
}

fn addresses(nodes: &[Node; 4]) -> [usize; 4] {
    nodes.each_ref().map(Node::address)
}

/// Turns a node within its own square.
pub fn turned(node: &Node, turn: Turn) -> Node {
    turned_memoized(node, turn, &mut HashMap::new())
}

fn turned_memoized(node: &Node, turn: Turn, seen: &mut HashMap<usize, Node>) -> Node {
    if let Some(turned) = seen.get(&node.address()) {
        return turned.clone();
    }
    let turned = match node {
        Node::Empty => return Node::Empty,
        Node::Leaf(_) => Node::leaf(turned_rows(*node.rows(), turn)),
        Node::Branch(_) => Node::branch(from_fn(|quarter| {
            let child = &node.children()[quarter_before_turn(quarter, turn)];
            turned_memoized(child, turn, seen)
        })),
    };
    seen.insert(node.address(), turned.clone());
    turned
}

/// The quarter that the turn takes to `quarter`.
fn quarter_before_turn(quarter: usize, turn: Turn) -> usize {
    let column = (quarter % 2) ^ usize::from(turn.flips_x());
    let row = (quarter / 2) ^ usize::from(turn.flips_y());
    if turn.transposes() {
        column * 2 + row
    } else {
        row * 2 + column
    }
}

fn turned_rows(mut rows: Rows, turn: Turn) -> Rows {
    if turn.transposes() {
        rows = transposed(rows);
    }
    if turn.flips_x() {
        rows = rows.map(u32::reverse_bits);
    }
    if turn.flips_y() {
        rows.reverse();
    }
    rows
}

/// Exchanges the blocks off the diagonal, at each size from 16 down to 1:
///
/// ```text
/// A B      A C
/// C D  ->  B D
/// ```
fn transposed(mut rows: Rows) -> Rows {
    for (size, left_columns) in [
        (16, 0x0000_ffff),
        (8, 0x00ff_00ff),
        (4, 0x0f0f_0f0f),
        (2, 0x3333_3333),
        (1, 0x5555_5555),
    ] {
        let upper_rows = (0..LEAF_SIDE).filter(|y| y & size == 0);
        for y in upper_rows {
            let differing = ((rows[y] >> size) ^ rows[y + size]) & left_columns;
            rows[y] ^= differing << size;
            rows[y + size] ^= differing;
        }
    }
    rows
}

/// The node of `level` whose set bits are those of `rect`, which is measured from its corner.
pub fn rectangle(rect: Rect, level: u8) -> Node {
    rectangle_memoized(rect, level, &mut HashMap::new())
}

fn rectangle_memoized(rect: Rect, level: u8, seen: &mut HashMap<(Rect, u8), Node>) -> Node {
    let square = Rect::new(0, 0, 1 << level, 1 << level);
    let Some(rect) = rect.intersection(square) else {
        return Node::Empty;
    };
    if let Some(node) = seen.get(&(rect, level)) {
        return node.clone();
    }
    let node = if level == LEAF_LEVEL {
        let columns = u32::MAX >> (LEAF_SIDE as i128 - rect.width) << rect.x;
        let mut rows = EMPTY_ROWS;
        rows[rect.y as usize..rect.bottom() as usize].fill(columns);
        Node::leaf(rows)
    } else {
        Node::branch(from_fn(|quarter| {
            let from_quarter = rect.translated(-quarter_offset(quarter, level));
            rectangle_memoized(from_quarter, level - 1, seen)
        }))
    };
    seen.insert((rect, level), node.clone());
    node
}
