//! Whole-tree operations on bit planes: set operations, shifts, turns and rectangles.
//!
//! Each is memoised on the addresses of its inputs, so its cost follows the number of distinct
//! nodes and not the number of cells.

use std::array::from_fn;

use foldhash::{HashMap, HashMapExt as _};

use super::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows, subquad};
use crate::geometry::{Point, Rect, Turn};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetOp {
    Or,
    And,
    AndNot,
    Xor,
}

/// Combines two nodes of one level, bit by bit.
pub fn combine(a: &Node, b: &Node, op: SetOp) -> Node {
    fn walk(a: &Node, b: &Node, op: SetOp, seen: &mut HashMap<[usize; 2], Node>) -> Node {
        let key = [a.address(), b.address()];
        match (op, a, b) {
            (SetOp::And | SetOp::AndNot, Node::Empty, _) | (SetOp::And, _, Node::Empty) => {
                return Node::Empty;
            }
            (_, Node::Empty, other) | (_, other, Node::Empty) => return other.clone(),
            (SetOp::Or | SetOp::And, ..) if key[0] == key[1] => return a.clone(),
            _ if key[0] == key[1] => return Node::Empty,
            _ => {}
        }
        if let Some(node) = seen.get(&key) {
            return node.clone();
        }
        let node = if let Node::Leaf(_) = a {
            let rows = from_fn(|y| match (op, a.rows()[y], b.rows()[y]) {
                (SetOp::Or, a, b) => a | b,
                (SetOp::And, a, b) => a & b,
                (SetOp::AndNot, a, b) => a & !b,
                (SetOp::Xor, a, b) => a ^ b,
            });
            if rows == *a.rows() {
                a.clone()
            } else {
                Node::leaf(rows)
            }
        } else {
            let children: [Node; 4] =
                from_fn(|at| walk(&a.children()[at], &b.children()[at], op, seen));
            let unchanged = children
                .iter()
                .map(Node::address)
                .eq(a.children().iter().map(Node::address));
            if unchanged {
                a.clone()
            } else {
                Node::branch(children)
            }
        };
        seen.insert(key, node.clone());
        node
    }
    walk(a, b, op, &mut HashMap::new())
}

/// The node of `level` whose corner lies at `offset` from the corner of `root`. It may stick out.
pub fn window(root: &Node, root_level: u8, offset: Point, level: u8) -> Node {
    let mut root = root.clone();
    for _ in root_level..level {
        root = Node::branch([root, Node::Empty, Node::Empty, Node::Empty]);
    }
    let depth = root_level.saturating_sub(level);
    let quad: [Node; 4] = from_fn(|at| {
        let (x, y) = (
            (offset.x >> level) + at as i128 % 2,
            (offset.y >> level) + at as i128 / 2,
        );
        if x >> depth != 0 || y >> depth != 0 {
            return Node::Empty;
        }
        let quarter = |bit: u8| ((y >> bit & 1) * 2 + (x >> bit & 1)) as usize;
        (0..depth)
            .rev()
            .fold(&root, |node, bit| &node.children()[quarter(bit)])
            .clone()
    });
    shift(quad.each_ref(), level, offset, &mut HashMap::new())
}

/// The node that lies across four siblings, at `offset` modulo their side.
fn shift(
    mut quad: [&Node; 4],
    level: u8,
    offset: Point,
    seen: &mut HashMap<[usize; 4], Node>,
) -> Node {
    let (dx, dy) = (offset.x & ((1 << level) - 1), offset.y & ((1 << level) - 1));
    if dx == 0 {
        (quad[1], quad[3]) = (&Node::Empty, &Node::Empty);
    }
    if dy == 0 {
        (quad[2], quad[3]) = (&Node::Empty, &Node::Empty);
    }
    let key = quad.map(Node::address);
    if (dx == 0 && dy == 0) || key == [0; 4] {
        return quad[0].clone();
    }
    if let Some(node) = seen.get(&key) {
        return node.clone();
    }
    let node = if level == LEAF_LEVEL {
        Node::leaf(from_fn(|y| {
            let (west, y) = (
                (y + dy as usize) / LEAF_SIDE * 2,
                (y + dy as usize) % LEAF_SIDE,
            );
            ((u64::from(quad[west].rows()[y]) | u64::from(quad[west + 1].rows()[y]) << 32) >> dx)
                as u32
        }))
    } else {
        let (x, y) = ((dx >> (level - 1)) as usize, (dy >> (level - 1)) as usize);
        Node::branch(from_fn(|at| {
            shift(
                subquad(quad, x + at % 2, y + at / 2),
                level - 1,
                offset,
                seen,
            )
        }))
    };
    seen.insert(key, node.clone());
    node
}

/// Turns a node within its own square.
pub fn turn(node: &Node, how: Turn) -> Node {
    fn walk(node: &Node, how: Turn, seen: &mut HashMap<usize, Node>) -> Node {
        if let Some(turned) = seen.get(&node.address()) {
            return turned.clone();
        }
        let (transpose, flip_x, flip_y) = how.parts();
        let turned = match node {
            Node::Empty => return Node::Empty,
            Node::Leaf(_) => {
                let mut rows = if transpose {
                    transposed(*node.rows())
                } else {
                    *node.rows()
                };
                if flip_x {
                    rows = rows.map(u32::reverse_bits);
                }
                if flip_y {
                    rows.reverse();
                }
                Node::leaf(rows)
            }
            Node::Branch(_) => Node::branch(from_fn(|at| {
                let (x, y) = (
                    (at % 2) ^ usize::from(flip_x),
                    (at / 2) ^ usize::from(flip_y),
                );
                walk(
                    &node.children()[if transpose { x * 2 + y } else { y * 2 + x }],
                    how,
                    seen,
                )
            })),
        };
        seen.insert(node.address(), turned.clone());
        turned
    }
    walk(node, how, &mut HashMap::new())
}

/// Exchanges the blocks off the diagonal, at each size from 16 down to 1:
///
/// ```text
/// A B      A C
/// C D  ->  B D
/// ```
fn transposed(mut rows: Rows) -> Rows {
    for (size, left) in [
        (16, 0x0000_ffff),
        (8, 0x00ff_00ff),
        (4, 0x0f0f_0f0f),
        (2, 0x3333_3333),
        (1, 0x5555_5555),
    ] {
        for y in (0..LEAF_SIDE).filter(|y| y & size == 0) {
            let differing = ((rows[y] >> size) ^ rows[y + size]) & left;
            rows[y] ^= differing << size;
            rows[y + size] ^= differing;
        }
    }
    rows
}

/// The node of `level` whose set bits are those of `rect`, which is measured from its corner.
pub fn rectangle(rect: Rect, level: u8) -> Node {
    fn walk(rect: Rect, level: u8, seen: &mut HashMap<(Rect, u8), Node>) -> Node {
        let Some(rect) = rect.intersection(Rect::new(0, 0, 1 << level, 1 << level)) else {
            return Node::Empty;
        };
        if let Some(node) = seen.get(&(rect, level)) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            let row = u32::MAX >> (32 - rect.width) << rect.x;
            Node::leaf(from_fn(|y| {
                if (rect.y..rect.bottom()).contains(&(y as i128)) {
                    row
                } else {
                    0
                }
            }))
        } else {
            Node::branch(from_fn(|at| {
                walk(rect.translated(-quarter_offset(at, level)), level - 1, seen)
            }))
        };
        seen.insert((rect, level), node.clone());
        node
    }
    walk(rect, level, &mut HashMap::new())
}

/// Where child `at` lies within a node of `level`.
pub fn quarter_offset(at: usize, level: u8) -> Point {
    Point::new(
        (at as i128 % 2) << (level - 1),
        (at as i128 / 2) << (level - 1),
    )
}
