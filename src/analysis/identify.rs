//! What the board is, taken as one pattern.
//!
//! Each generation's shape is hashed. When a hash comes round again, the earlier generation is
//! computed afresh and the cells themselves are compared.

use std::fmt;
use std::hash::{BuildHasher as _, Hash as _, Hasher};

use foldhash::HashMap;

use super::apgcode::Canonical;
use super::bitwise::BitwiseRule;
use super::cell_set::live_cells;
use super::motion::{Class, Motion};
use super::orbit::PeriodicPiece;
use super::runner::PieceRunner;
use super::topology::Topology;
use super::{AnalysisError, MAX_CELLS, check_stop};
use crate::board::{Board, Frame, Node, counted, grouped};
use crate::engine::{Engine, EngineKind, Resources, Stop, new_engine};
use crate::geometry::{Point, Rect};

/// How many generations to watch when the user has not said.
pub const DEFAULT_MAX_PERIOD: u64 = 10_000;
/// The search ends early once it has hashed this many 32×32 blocks, over all generations.
const MAX_BLOCKS: u64 = 1 << 23;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    Empty,
    /// `generation` is the first without a live cell.
    DiesOut {
        generation: u128,
    },
    Periodic(Cycle),
    /// Nothing repeated in so many generations.
    Unknown {
        generations: u64,
    },
}

/// A still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub motion: Motion,
    /// The generation in which the cycle begins, if the board is not in it yet.
    pub begins: Option<u128>,
    /// Only for an isotropic rule, and for a pattern that does the same on the infinite plane.
    pub apgcode: Option<String>,
    /// Only in Life.
    pub name: Option<&'static str>,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("There are no live cells."),
            Self::DiesOut { generation } => {
                write!(f, "Dies out at generation {}.", grouped(generation))
            }
            Self::Unknown { generations } => {
                let searched = counted(generations, "generation");
                write!(f, "No period found within {searched}.")
            }
            Self::Periodic(cycle) => cycle.fmt(f),
        }
    }
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(generation) = self.begins {
            write!(f, "At generation {} it becomes a ", grouped(generation))?;
        } else {
            f.write_str("A ")?;
        }
        match self.name {
            Some(name) => write!(f, "{}: the {name}.", self.motion),
            None => write!(f, "{}.", self.motion),
        }
    }
}

impl Cycle {
    fn unnamed(motion: Motion) -> Self {
        Self {
            motion,
            begins: None,
            apgcode: None,
            name: None,
        }
    }

    fn of_piece(piece: &PeriodicPiece, rule: &BitwiseRule) -> Self {
        let canonical = Canonical::new(&piece.orbit, rule);
        Self {
            motion: piece.motion(),
            begins: None,
            apgcode: canonical.apgcode(),
            name: canonical.name(),
        }
    }
}

/// Watches the board for up to `max_period` generations, until it repeats or dies.
pub fn identify(board: &Board, max_period: u64, stop: &Stop) -> Result<Identity, AnalysisError> {
    identify_observed(board, max_period, stop, &mut |_| {})
}

/// Like [`identify`], and shows its engine to `observe` after every advance.
pub fn identify_observed(
    board: &Board,
    max_period: u64,
    stop: &Stop,
    observe: &mut dyn FnMut(&mut dyn Engine),
) -> Result<Identity, AnalysisError> {
    let mut runner = PieceRunner::on_plane(board.rule())?;
    if board.pattern().is_empty() {
        return Ok(Identity::Empty);
    }
    if board.pattern().count() > MAX_CELLS {
        return Err(AnalysisError::TooLarge);
    }
    if let Some(ship) = ship_on_torus(board, max_period, &mut runner) {
        return Ok(Identity::Periodic(Cycle::of_piece(&ship, &runner.rule)));
    }

    let mut engine = new_engine(EngineKind::Tiles, Resources::default())?;
    engine.load(board)?;
    // For each fingerprint, after how many generations the board had it.
    let mut seen: HashMap<u64, Vec<u64>> = HashMap::default();
    seen.insert(fingerprint(board), vec![0]);
    let mut blocks_hashed = 0;
    for elapsed in 1..=max_period {
        let advanced = engine.advance(1, stop);
        observe(engine.as_mut());
        advanced?;
        check_stop(stop)?;
        let now = engine.board()?;
        if now.pattern().is_empty() {
            let generation = now.generation();
            return Ok(Identity::DiesOut { generation });
        }

        let alike = seen.entry(fingerprint(&now)).or_default();
        for &start in &*alike {
            let then = board.advanced(start.into())?;
            if let Some(mut cycle) = cycle_between(&then, &now, &mut runner) {
                cycle.begins = (start > 0).then_some(then.generation());
                return Ok(Identity::Periodic(cycle));
            }
        }
        alike.push(elapsed);

        blocks_hashed += now.pattern().block_count();
        if blocks_hashed > MAX_BLOCKS {
            return Ok(Identity::Unknown {
                generations: elapsed,
            });
        }
    }
    Ok(Identity::Unknown {
        generations: max_period,
    })
}

/// The cycle that leads from one board to the other, if their cells are alike.
fn cycle_between(then: &Board, now: &Board, runner: &mut PieceRunner) -> Option<Cycle> {
    let motion = Motion {
        period: (now.generation() - then.generation()) as u64,
        displacement: anchor(now) - anchor(then),
    };
    if then.pattern().translated(motion.displacement) != *now.pattern() {
        return None;
    }
    // It has a name only if it does the same on the infinite plane.
    match piece_on_plane(then, motion.period, runner) {
        Some(piece) if piece.motion() == motion => Some(Cycle::of_piece(&piece, &runner.rule)),
        _ => Some(Cycle::unnamed(motion)),
    }
}

/// The place that the pattern is measured from. It follows the pattern only along an infinite
/// side, since elsewhere the same shape in another place need not have the same future.
fn anchor(board: &Board) -> Point {
    let Some(bounds) = board.bounds() else {
        return Point::default();
    };
    let grid = board.rule().grid();
    let x = if grid.width() == 0 { bounds.x } else { 0 };
    let y = if grid.height() == 0 { bounds.y } else { 0 };
    Point::new(x, y)
}

/// A hash of the cells, as seen from their [`anchor`].
fn fingerprint(board: &Board) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    if let Some(bounds) = board.bounds() {
        bounds.translated(-anchor(board)).hash(&mut hasher);
        let planes = board.pattern().planes_in(Frame::around(bounds));
        hash_tree(&planes[0], &mut hasher);
    }
    hasher.finish()
}

fn hash_tree(node: &Node, hasher: &mut impl Hasher) {
    std::mem::discriminant(node).hash(hasher);
    match node {
        Node::Empty => {}
        Node::Leaf(_) => node.rows().hash(hasher),
        Node::Branch(_) => {
            for child in node.children() {
                hash_tree(child, hasher);
            }
        }
    }
}

/// The board as a spaceship that has room to fly round its torus. To wait for a repeat in the same
/// place would make it an oscillator.
fn ship_on_torus(
    board: &Board,
    max_period: u64,
    runner: &mut PieceRunner,
) -> Option<PeriodicPiece> {
    let topology = Topology::new(board.rule()).ok()?;
    if !matches!(topology, Topology::Torus(_)) {
        return None;
    }
    let piece = piece_on_plane(board, max_period, runner)?;
    let is_ship = piece.motion().class() == Class::Spaceship;
    (is_ship && topology.has_room_for(piece.orbit.bounds)).then_some(piece)
}

/// What the board's cells do on the infinite plane, if they come back within `generations`.
fn piece_on_plane(
    board: &Board,
    generations: u64,
    runner: &mut PieceRunner,
) -> Option<PeriodicPiece> {
    if board.pattern().count() > MAX_CELLS {
        return None;
    }
    let mut cells = live_cells(board.pattern());
    if let Ok(Topology::Torus(grid)) = Topology::new(board.rule()) {
        unroll_torus(&mut cells, grid);
    }
    runner.find_period(&cells, generations)
}

/// Cuts a torus open where it is emptiest, so that a pattern across the seam is in one piece.
fn unroll_torus(cells: &mut [Point], grid: Rect) {
    let last_x = before_widest_gap(cells.iter().map(|cell| cell.x).collect(), grid.width);
    let last_y = before_widest_gap(cells.iter().map(|cell| cell.y).collect(), grid.height);
    for cell in cells {
        if last_x.is_some_and(|last| cell.x > last) {
            cell.x -= grid.width;
        }
        if last_y.is_some_and(|last| cell.y > last) {
            cell.y -= grid.height;
        }
    }
}

/// Of some places on a circle, the one that has the most room after it.
fn before_widest_gap(mut places: Vec<i128>, circumference: i128) -> Option<i128> {
    places.sort_unstable();
    let first = *places.first()?;
    places.push(first + circumference);
    let widest = places.windows(2).max_by_key(|pair| pair[1] - pair[0])?;
    Some(widest[0])
}
