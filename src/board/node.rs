//! The quadtree of one bit plane.
//!
//! Nodes are immutable and shared, so a tree may stand for far more cells than it has nodes. Every
//! walk over a whole tree therefore remembers the nodes it has seen, by address.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt as _, HashSet};
use num_bigint::BigUint;

use crate::prefetch::prefetch;

/// A node of level `k` is a square of side `2^k`. Leaves are at this level.
pub const LEAF_LEVEL: u8 = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A leaf's cells: bit `x` of `rows[y]`.
pub type Rows = [u32; LEAF_SIDE];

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
    leaves: u64,
    unshared_bytes: u64,
}

/// An `Arc`'s counts and the allocator's header.
const ALLOCATION_OVERHEAD: usize = 32;

impl Node {
    pub const LEAF_BYTES: usize = size_of::<Leaf>() + ALLOCATION_OVERHEAD;
    const BRANCH_BYTES: usize = size_of::<Branch>() + ALLOCATION_OVERHEAD;

    pub fn leaf(rows: Rows) -> Self {
        match rows.iter().map(|row| row.count_ones()).sum() {
            0 => Self::Empty,
            count => Self::Leaf(Arc::new(Leaf { rows, count })),
        }
    }

    /// Joins four nodes of one level: north-west, north-east, south-west, south-east.
    pub fn branch(children: [Self; 4]) -> Self {
        let sum = |of: fn(&Self) -> u64| children.iter().map(of).fold(0, u64::saturating_add);
        match sum(Self::count) {
            0 => Self::Empty,
            count => {
                let unshared_bytes =
                    sum(Self::unshared_bytes).saturating_add(Self::BRANCH_BYTES as u64);
                Self::Branch(Arc::new(Branch {
                    count,
                    leaves: sum(Self::leaf_count),
                    unshared_bytes,
                    children,
                }))
            }
        }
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

    /// The quarters of a node above the leaf level.
    pub fn children(&self) -> &[Self; 4] {
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &EMPTY_CHILDREN,
        }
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
            Self::Branch(branch) => branch.leaves,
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
        (0..size_of::<Leaf>())
            .step_by(64)
            .for_each(|offset| prefetch((self.address() + offset) as *const u8));
    }

    /// Identifies the node for as long as it lives; zero for the empty node.
    pub fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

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
            let mut is_new = |owners: usize| owners == 1 || seen.insert(node.address());
            match node {
                Node::Leaf(leaf) if is_new(Arc::strong_count(leaf)) => Node::LEAF_BYTES,
                Node::Branch(branch) if is_new(Arc::strong_count(branch)) => branch
                    .children
                    .iter()
                    .fold(Node::BRANCH_BYTES, |sum, child| sum + walk(child, seen)),
                _ => 0,
            }
        }
        walk(self, &mut HashSet::default())
    }

    /// The empty columns or rows between one side of a non-empty node and its nearest set bit.
    pub fn margin(&self, level: u8, side: Side) -> i128 {
        let (near, far) = match side {
            Side::Left => ([0, 2], [1, 3]),
            Side::Right => ([1, 3], [0, 2]),
            Side::Top => ([0, 1], [2, 3]),
            Side::Bottom => ([2, 3], [0, 1]),
        };
        // The distinct nodes of the outermost strip that is not empty.
        let mut strip = vec![self];
        let mut margin = 0;
        for child_level in (LEAF_LEVEL..level).rev() {
            let half = |quarters: [usize; 2]| -> Vec<&Self> {
                let children = strip
                    .iter()
                    .flat_map(|node| quarters.map(|at| &node.children()[at]));
                children.filter(|child| !child.is_empty()).collect()
            };
            let mut next = half(near);
            if next.is_empty() {
                next = half(far);
                margin += 1 << child_level;
            }
            next.sort_unstable_by_key(|node| node.address());
            next.dedup_by_key(|node| node.address());
            strip = next;
        }
        let used = strip
            .iter()
            .flat_map(|leaf| leaf.rows().iter().enumerate())
            .fold(0, |used, (y, &row)| match side {
                Side::Left | Side::Right => used | row,
                Side::Top | Side::Bottom => used | u32::from(row != 0) << y,
            });
        margin
            + i128::from(match side {
                Side::Left | Side::Top => used.trailing_zeros(),
                Side::Right | Side::Bottom => used.leading_zeros(),
            })
    }
}

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

/// The node in column `x` and row `y` of the 4×4 that the children of four siblings make.
pub fn grandchild(quad: [&Node; 4], x: usize, y: usize) -> &Node {
    &quad[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2]
}

/// The 2×2 of grandchildren whose north-west one is in column `x` and row `y`.
pub fn subquad(quad: [&Node; 4], x: usize, y: usize) -> [&Node; 4] {
    std::array::from_fn(|at| grandchild(quad, x + at % 2, y + at / 2))
}
