//! Looking at a tree through a square that need not line up with its nodes.
//!
//! Any square lies across at most four nodes of its own size, a [`Quad`]. Each of its quarters then
//! lies across four of their children, and so on down to the leaves, where rows of bits are shifted.

use std::array::from_fn;

use foldhash::HashMap;

use super::node::{LEAF_LEVEL, LEAF_SIDE, Node, Quad, subquad};
use crate::geometry::Point;

/// The node of `level` whose corner lies at `offset` from the corner of `root`. It may stick out.
pub fn window(root: &Node, root_level: u8, offset: Point, level: u8) -> Node {
    let mut padded = root.clone();
    for _ in root_level..level {
        padded = Node::branch([padded, Node::Empty, Node::Empty, Node::Empty]);
    }
    let depth = root_level.saturating_sub(level);
    let quad = from_fn(|quarter| {
        let column = (offset.x >> level) + quarter as i128 % 2;
        let row = (offset.y >> level) + quarter as i128 / 2;
        padded.descendant(depth, column, row)
    });
    let mut shift = Shift {
        offset,
        seen: HashMap::default(),
    };
    shift.node_across(quad, level)
}

struct Shift {
    offset: Point,
    /// The results so far, by the addresses of their quads.
    seen: HashMap<[usize; 4], Node>,
}

impl Shift {
    /// The node that lies across a quad of `level`, at the offset modulo a node's side.
    fn node_across(&mut self, mut quad: Quad, level: u8) -> Node {
        let side: i128 = 1 << level;
        let x = self.offset.x & (side - 1);
        let y = self.offset.y & (side - 1);
        if x == 0 && y == 0 {
            return quad[0].clone();
        }
        // Forgetting the nodes that play no part makes more quads equal.
        let [_, north_east, south_west, south_east] = &mut quad;
        if x == 0 {
            *north_east = &Node::Empty;
            *south_east = &Node::Empty;
        }
        if y == 0 {
            *south_west = &Node::Empty;
            *south_east = &Node::Empty;
        }
        if quad.iter().all(|node| node.is_empty()) {
            return Node::Empty;
        }

        let key = quad.map(Node::address);
        if let Some(node) = self.seen.get(&key) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            leaf_across(quad, x as usize, y as usize)
        } else {
            let first_column = usize::from(x >= side / 2);
            let first_row = usize::from(y >= side / 2);
            Node::branch(from_fn(|quarter| {
                let below = subquad(quad, first_column + quarter % 2, first_row + quarter / 2);
                self.node_across(below, level - 1)
            }))
        };
        self.seen.insert(key, node.clone());
        node
    }
}

/// The leaf whose corner is in column `left` and row `top` of four leaves.
fn leaf_across(quad: Quad, left: usize, top: usize) -> Node {
    Node::leaf(from_fn(|y| {
        let row = top + y;
        let west_quarter = row / LEAF_SIDE * 2;
        let west = u64::from(quad[west_quarter].rows()[row % LEAF_SIDE]);
        let east = u64::from(quad[west_quarter + 1].rows()[row % LEAF_SIDE]);
        ((west | east << LEAF_SIDE) >> left) as u32
    }))
}
