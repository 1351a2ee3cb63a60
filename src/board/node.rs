//! The quadtree of one bit plane.
//!
//! Nodes are immutable and shared, so a tree may stand for far more cells than it has nodes. Every
//! walk over a whole tree therefore remembers the nodes it has seen, by address.
//!
//! The quarters of a node are numbered in reading order:
//!
//! ```text
//! 0 1
//! 2 3
//! ```

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt as _, HashSet};
use num_bigint::BigUint;

use crate::geometry::Point;
use crate::prefetch::prefetch;

/// A node of level `k` is a square of side `2^k`. Leaves are at this level.
pub const LEAF_LEVEL: u8 = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A leaf's cells: bit `x` of `rows[y]`.
pub type Rows = [u32; LEAF_SIDE];

/// Four nodes of one level that make a square, in reading order. They need not be siblings.
pub type Quad<'a> = [&'a Node; 4];

pub static EMPTY_ROWS: Rows = [0; LEAF_SIDE];
static EMPTY_CHILDREN: [Node; 4] = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

/// A square of bits. A node does not know its level; whoever walks the tree does.
#[derive(Clone, Default)]
pub enum Node {
    /// No bit set, at any level. The other variants always hold a set bit.
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

pub struct Leaf {
    rows: Rows,
    count: u32,
}

pub struct Branch {
    children: [Node; 4],
    count: u64,
    leaf_count: u64,
    unshared_bytes: u64,
}

/// An `Arc`'s counts and the allocator's header.
const ALLOCATION_OVERHEAD: usize = 32;
const CACHE_LINE_BYTES: usize = 64;

impl Node {
    pub const LEAF_BYTES: usize = size_of::<Leaf>() + ALLOCATION_OVERHEAD;
    const BRANCH_BYTES: usize = size_of::<Branch>() + ALLOCATION_OVERHEAD;

    pub fn leaf(rows: Rows) -> Self {
        let count = rows.iter().map(|row| row.count_ones()).sum();
        if count == 0 {
            return Self::Empty;
        }
        Self::Leaf(Arc::new(Leaf { rows, count }))
    }

    /// Joins four nodes of one level: north-west, north-east, south-west, south-east.
    pub fn branch(children: [Self; 4]) -> Self {
        let mut count: u64 = 0;
        let mut leaf_count: u64 = 0;
        let mut unshared_bytes = Self::BRANCH_BYTES as u64;
        for child in &children {
            count = count.saturating_add(child.count());
            leaf_count = leaf_count.saturating_add(child.leaf_count());
            unshared_bytes = unshared_bytes.saturating_add(child.unshared_bytes());
        }
        if count == 0 {
            return Self::Empty;
        }
        Self::Branch(Arc::new(Branch {
            children,
            count,
            leaf_count,
            unshared_bytes,
        }))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The cells of a node at the leaf level.
    pub fn rows(&self) -> &Rows {
        match self {
            Self::Leaf(leaf) => &leaf.rows,
            _ => &EMPTY_ROWS,
        }
    }

    /// Whether a node at the leaf level has the bit in column `x` and row `y`.
    pub fn has_bit(&self, x: usize, y: usize) -> bool {
        self.rows()[y] >> x & 1 == 1
    }

    /// The quarters of a node above the leaf level.
    pub fn children(&self) -> &[Self; 4] {
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &EMPTY_CHILDREN,
        }
    }

    /// The node in this column and row of those `depth` levels down. Outside, all are empty.
    pub fn descendant(&self, depth: u8, column: i128, row: i128) -> &Self {
        if column >> depth != 0 || row >> depth != 0 {
            return &Self::Empty;
        }
        let mut node = self;
        for bit in (0..depth).rev() {
            let quarter = (row >> bit & 1) * 2 + (column >> bit & 1);
            node = &node.children()[quarter as usize];
        }
        node
    }

    /// The number of set bits, saturating.
    pub fn count(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.count.into(),
            Self::Branch(branch) => branch.count,
        }
    }

    /// How many leaves the tree would have with nothing shared, saturating.
    pub fn leaf_count(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.leaf_count,
        }
    }

    /// What [`Self::bytes`] would be with nothing shared, saturating.
    pub fn unshared_bytes(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => Self::LEAF_BYTES as u64,
            Self::Branch(branch) => branch.unshared_bytes,
        }
    }

    /// Starts fetching the node's own memory.
    #[inline]
    pub fn prefetch(&self) {
        for offset in (0..size_of::<Leaf>()).step_by(CACHE_LINE_BYTES) {
            prefetch((self.address() + offset) as *const u8);
        }
    }

    /// Identifies the node for as long as it lives; zero for the empty node.
    pub fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// Whether it has several owners, and so may have several places in a tree.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => false,
            Self::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    /// The number of set bits, however large.
    pub fn exact_count(&self) -> BigUint {
        fn walk(node: &Node, seen: &mut HashMap<usize, BigUint>) -> BigUint {
            if node.count() < u64::MAX {
                return node.count().into();
            }
            if let Some(count) = seen.get(&node.address()) {
                return count.clone();
            }
            let count: BigUint = node.children().iter().map(|child| walk(child, seen)).sum();
            seen.insert(node.address(), count.clone());
            count
        }
        walk(self, &mut HashMap::new())
    }

    /// Roughly the memory that the tree takes.
    pub fn bytes(&self) -> usize {
        fn walk(node: &Node, seen: &mut HashSet<usize>) -> usize {
            if node.is_shared() {
                let is_new = seen.insert(node.address());
                if !is_new {
                    return 0;
                }
            }
            match node {
                Node::Empty => 0,
                Node::Leaf(_) => Node::LEAF_BYTES,
                Node::Branch(branch) => {
                    let below: usize = branch.children.iter().map(|child| walk(child, seen)).sum();
                    Node::BRANCH_BYTES + below
                }
            }
        }
        walk(self, &mut HashSet::default())
    }
}

/// Where a quarter lies within a node of `level`.
pub fn quarter_offset(quarter: usize, level: u8) -> Point {
    let column = quarter as i128 % 2;
    let row = quarter as i128 / 2;
    Point::new(column << (level - 1), row << (level - 1))
}

/// The node in column `x` and row `y` of the 4×4 that the children of a quad make.
pub fn grandchild(quad: Quad<'_>, x: usize, y: usize) -> &Node {
    let parent = quad[y / 2 * 2 + x / 2];
    &parent.children()[y % 2 * 2 + x % 2]
}

/// The 2×2 of those children whose north-west one is in column `x` and row `y`.
pub fn subquad(quad: Quad<'_>, x: usize, y: usize) -> Quad<'_> {
    std::array::from_fn(|quarter| grandchild(quad, x + quarter % 2, y + quarter / 2))
}
