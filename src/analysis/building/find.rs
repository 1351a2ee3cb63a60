//! Finding every copy of a part on a board.
//!
//! The board's tree is walked square by square. In a leaf, all 32×32 places are first tried at once
//! against the cells near a pose's anchor, and the few that are left are checked in full. A square
//! with no match is remembered together with the eight around it, so that a board which repeats it
//! is searched without being expanded.

use std::array::from_fn;
use std::sync::Arc;

use foldhash::HashSet;

use super::poses::{Pose, poses};
use crate::analysis::AnalysisError;
use crate::analysis::pieces::cell::{Cell, pattern_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::topology::Topology;
use crate::board::{Board, LEAF_LEVEL, LEAF_SIDE, Node, Pattern, Rows, set_bits};
use crate::geometry::{Point, Rect};
use crate::slices::pause_if_due;

pub const MAX_MATCHES: usize = 1_000_000;
/// The first try looks this far from the anchor, which is how far [`Surround`] reaches beyond its leaf.
const NEAR: i128 = 16;
/// It looks at no more cells than this.
const MAX_PROBES: usize = 48;

/// A place where a part lies on a board. See [`Board::find`].
#[derive(Clone, Debug)]
pub struct Match {
    pub(super) pose: Arc<Pose>,
    /// Where the pose's anchor lies.
    pub(super) place: Point,
    pub(super) topology: Topology,
}

impl Match {
    /// Its cells in their states. On a torus they may stick out over the seam.
    pub(crate) fn pattern(&self) -> Pattern {
        pattern_of(
            self.pose
                .cells
                .iter()
                .map(|cell| cell.translated(self.place)),
        )
    }
}

/// Every match, by the top and then the left of its bounds.
pub async fn find(board: &Board, part: &Board) -> Result<Vec<Match>, AnalysisError> {
    PartSearch::new(board, part).await?.run(board).await
}

/// The search for one part, which can be run on several boards.
pub struct PartSearch {
    rule: CellRule,
    topology: Topology,
    poses: Vec<Arc<Pose>>,
    /// No cell of a pose is further than this from its anchor.
    reach: i128,
}

impl PartSearch {
    /// For boards of this one's rule and grid.
    pub async fn new(board: &Board, part: &Board) -> Result<Self, AnalysisError> {
        let topology = Topology::new(board.rule()).unwrap_or_default();
        let mut poses = poses(part, board).await?;
        poses.retain(|pose| topology.has_room_for(pose.outer_bounds, 0));
        let sides = poses.iter().map(|pose| pose.outer_bounds.longer_side());
        Ok(Self {
            rule: CellRule::new(board.rule()),
            topology,
            reach: sides.max().unwrap_or(0),
            poses: poses.into_iter().map(Arc::new).collect(),
        })
    }

    pub async fn run(&self, board: &Board) -> Result<Vec<Match>, AnalysisError> {
        let live = self.rule.without_marks(board.pattern());
        let mut walk = Walk {
            pattern: with_seams_closed(live, self.topology, self.reach),
            search: self,
            matches: Vec::new(),
        };
        walk.run().await?;
        let mut matches = walk.matches;
        matches.sort_by_cached_key(|found| {
            (found.bounds().corner().reading_order(), found.pose.phase)
        });
        Ok(matches)
    }
}

/// On a torus, the cells with a `margin` of their copies all round.
fn with_seams_closed(cells: Pattern, topology: Topology, margin: i128) -> Pattern {
    let Topology::Torus(grid) = topology else {
        return cells;
    };
    let wanted = grid.grown(margin);
    let mut tiled = cells.clone();
    for offset in topology.copies_over(grid, wanted) {
        tiled = tiled.overlaid(&cells.cropped(wanted.translated(-offset)).translated(offset));
    }
    tiled
}

/// A node of the tree, by its column and row among those so many levels down.
#[derive(Clone, Copy)]
struct Square {
    depth: u8,
    place: Point,
}

impl Square {
    fn node(self, root: &Node) -> &Node {
        root.descendant(self.depth, self.place.x, self.place.y)
    }

    /// Its node and the eight around that, in reading order.
    fn nodes_around(self, root: &Node) -> [&Node; 9] {
        from_fn(|index| {
            let place = self.place + Point::new(index as i128 % 3 - 1, index as i128 / 3 - 1);
            Self { place, ..self }.node(root)
        })
    }

    fn quarters(self) -> impl Iterator<Item = Self> {
        let places = Rect::new(2 * self.place.x, 2 * self.place.y, 2, 2).points();
        let depth = self.depth + 1;
        places.map(move |place| Self { depth, place })
    }
}

enum Step {
    Enter(Square),
    /// All of a square has been searched.
    Leave {
        addresses: Vec<usize>,
        matches_before: usize,
    },
}

struct Walk<'a> {
    search: &'a PartSearch,
    pattern: Pattern,
    matches: Vec<Match>,
}

impl Walk<'_> {
    async fn run(&mut self) -> Result<(), AnalysisError> {
        let pattern = self.pattern.clone();
        let mut fruitless: HashSet<Vec<usize>> = HashSet::default();
        let mut steps = vec![Step::Enter(Square {
            depth: 0,
            place: Point::default(),
        })];
        while let Some(step) = steps.pop() {
            let square = match step {
                Step::Enter(square) => square,
                Step::Leave {
                    addresses,
                    matches_before,
                } => {
                    if self.matches.len() == matches_before {
                        fruitless.insert(addresses);
                    }
                    continue;
                }
            };
            let node = square.node(pattern.occupied());
            if node.is_empty() {
                continue;
            }
            pause_if_due().await;
            let level = pattern.frame().level - square.depth;
            if level == LEAF_LEVEL {
                self.search_leaf(square)?;
                continue;
            }
            if node.is_shared() && self.search.reach <= 1 << level && !self.is_at_seam(square) {
                let nodes = pattern
                    .planes()
                    .iter()
                    .flat_map(|plane| square.nodes_around(plane));
                let addresses: Vec<usize> = nodes.map(Node::address).collect();
                if fruitless.contains(&addresses) {
                    continue;
                }
                steps.push(Step::Leave {
                    addresses,
                    matches_before: self.matches.len(),
                });
            }
            steps.extend(square.quarters().map(Step::Enter));
        }
        Ok(())
    }

    fn rect_of(&self, square: Square) -> Rect {
        let frame = self.pattern.frame();
        let side = 1 << (frame.level - square.depth);
        Rect::new(square.place.x * side, square.place.y * side, side, side).translated(frame.corner)
    }

    /// Whether it holds copies from across the seam of a torus, in which matches do not count.
    fn is_at_seam(&self, square: Square) -> bool {
        matches!(self.search.topology, Topology::Torus(grid) if !grid.encloses(self.rect_of(square)))
    }

    /// Adds the matches whose anchors are in a leaf.
    fn search_leaf(&mut self, leaf: Square) -> Result<(), AnalysisError> {
        let surround = Surround::new(leaf.nodes_around(self.pattern.occupied()));
        let corner = self.rect_of(leaf).corner();
        for pose in &self.search.poses {
            for (y, row) in (0..).zip(surround.candidates(pose)) {
                for x in set_bits(row.into()) {
                    let place = corner + Point::new(x.into(), y);
                    if self.is_match(pose, place) {
                        self.matches.push(Match {
                            pose: Arc::clone(pose),
                            place,
                            topology: self.search.topology,
                        });
                    }
                }
            }
        }
        if self.matches.len() > MAX_MATCHES {
            return Err(AnalysisError::TooManyMatches);
        }
        Ok(())
    }

    fn is_match(&self, pose: &Pose, place: Point) -> bool {
        let moved_by = place - self.search.rule.rule().lattice_origin() - pose.anchor;
        let is_there = |cell: &Cell| cell.translated(place).is_in(&self.pattern);
        self.search.topology.wrapped(place) == place
            && self.search.rule.rule().keeps_future(0, moved_by)
            && pose.cells.iter().all(is_there)
    }
}

/// Which cells are occupied in a leaf and for [`NEAR`] cells all round it, a word to a row.
struct Surround([u64; 2 * LEAF_SIDE]);

impl Surround {
    fn new(leaves: [&Node; 9]) -> Self {
        Self(from_fn(|row| {
            let y = row + NEAR as usize;
            let bits =
                |column: usize| u64::from(leaves[y / LEAF_SIDE * 3 + column].rows()[y % LEAF_SIDE]);
            bits(0) >> NEAR | bits(1) << NEAR | bits(2) << (3 * NEAR)
        }))
    }

    /// The places in the leaf at which the cells near the pose's anchor are as they should be.
    fn candidates(&self, pose: &Pose) -> Rows {
        let mut candidates = [u32::MAX; LEAF_SIDE];
        let is_near = |cell: &&Cell| cell.point.x.abs().max(cell.point.y.abs()) <= NEAR;
        for cell in pose.cells.iter().take(MAX_PROBES).take_while(is_near) {
            let rows = &self.0[(NEAR + cell.point.y) as usize..];
            let shift = (NEAR + cell.point.x) as u32;
            let unwanted = if cell.state == 0 { u32::MAX } else { 0 };
            let mut any = 0;
            for (candidates, row) in candidates.iter_mut().zip(rows) {
                *candidates &= (row >> shift) as u32 ^ unwanted;
                any |= *candidates;
            }
            if any == 0 {
                break;
            }
        }
        candidates
    }
}
