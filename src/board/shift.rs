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
    Shift::new(root, offset).node_across(quad, level, false)
}

struct Shift {
    offset: Point,
    root_address: usize,
    /// The results for the quads that may occur again, by their addresses.
    seen: HashMap<[usize; 4], Node>,
}

impl Shift {
    fn new(root: &Node, offset: Point) -> Self {
        Self {
            offset,
            root_address: root.address(),
            seen: HashMap::default(),
        }
    }

    /// The node that lies across a quad of `level`, at the offset modulo a node's side.
    fn node_across(&mut self, mut quad: Quad, level: u8, is_below_shared: bool) -> Node {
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

        // Only at or below a shared node can a quad occur again. Remembering the others as well
        // would, for scattered cells, take more time and memory than the tree itself.
        let may_recur = is_below_shared || quad.iter().any(|node| self.may_occur_twice(node));
        let key = quad.map(Node::address);
        if may_recur && let Some(node) = self.seen.get(&key) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            leaf_across(quad, x as usize, y as usize)
        } else {
            let first_column = usize::from(x >= side / 2);
            let first_row = usize::from(y >= side / 2);
            Node::branch(from_fn(|quarter| {
                let below = subquad(quad, first_column + quarter % 2, first_row + quarter / 2);
                self.node_across(below, level - 1, may_recur)
            }))
        };
        if may_recur {
            self.seen.insert(key, node.clone());
        }
        node
    }

    /// The root has one place in its tree, however many others own it.
    fn may_occur_twice(&self, node: &Node) -> bool {
        node.is_shared() && node.address() != self.root_address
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Pattern;
    use crate::geometry::Rect;

    #[test]
    fn shifting_a_tree_without_shared_nodes_remembers_nothing() {
        let scattered =
            (1..=100).map(|index| Point::new(index * 7_000_003, index * index * 90_001));
        let pattern = Pattern::from_points(scattered);
        let root = pattern.plane(0).clone();
        let quad = [&root, &Node::Empty, &Node::Empty, &Node::Empty];

        let mut shift = Shift::new(&root, Point::new(1, 1));
        let shifted = shift.node_across(quad, pattern.frame().level, false);
        assert_eq!(shifted.count(), 100);
        assert!(shift.seen.is_empty());
    }

    #[test]
    fn shifting_a_vast_tree_keeps_its_nodes_shared() {
        let side = 1 << 100;
        let pattern = Pattern::filled(Rect::new(0, 0, side, side));
        let level = pattern.frame().level;
        let shifted = window(pattern.plane(0), level, Point::new(-5, -3), level + 1);
        assert_eq!(shifted.exact_count(), pattern.population());
        assert!(shifted.bytes() < 1 << 20);
    }
}
