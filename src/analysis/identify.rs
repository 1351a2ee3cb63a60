//! What the board is, taken as one pattern.
//!
//! Each generation's shape is hashed. When a hash comes round again, the earlier generation is
//! computed afresh and the cells themselves are compared.

use std::fmt;
use std::hash::{BuildHasher as _, Hash as _, Hasher};

use foldhash::HashMap;

use super::apgcode::Canonical;
use super::field::live_cells;
use super::law::Law;
use super::motion::{Class, Motion};
use super::orbit::{Body, Lab, Outcome};
use super::space::Space;
use super::{AnalysisError, MAX_CELLS, names, unless_stopped};
use crate::board::{Board, Frame, LEAF_LEVEL, Node, counted, grouped};
use crate::engine::{EngineKind, Resources, Stop, new_engine};
use crate::geometry::Point;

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
                write!(
                    f,
                    "No period found within {}.",
                    counted(generations, "generation")
                )
            }
            Self::Periodic(Cycle {
                motion,
                begins,
                name,
                ..
            }) => {
                match begins {
                    Some(generation) => write!(
                        f,
                        "At generation {} it becomes a {motion}",
                        grouped(generation)
                    )?,
                    None => write!(f, "A {motion}")?,
                }
                name.map_or(Ok(()), |name| write!(f, ": the {name}"))?;
                f.write_str(".")
            }
        }
    }
}

/// Watches the board for up to `max_period` generations, until it repeats or dies.
pub fn identify(board: &Board, max_period: u64, stop: &Stop) -> Result<Identity, AnalysisError> {
    let mut lab = Lab::new(Law::new(board.rule())?, Space::Plane);
    match board.pattern().count() {
        0 => return Ok(Identity::Empty),
        1..=MAX_CELLS => {}
        _ => return Err(AnalysisError::TooLarge),
    }
    if let Some(ship) = ship_on_torus(board, max_period, &mut lab) {
        return Ok(Identity::Periodic(Cycle::new(
            ship.motion(),
            None,
            Some(ship),
            &lab.law,
        )));
    }
    let mut engine = new_engine(EngineKind::Tiles, Resources::default())?;
    engine.load(board)?;
    let mut seen: HashMap<u64, Vec<u64>> = HashMap::from_iter([(fingerprint(board), vec![0])]);
    let mut blocks = 0;
    for elapsed in 1..=max_period {
        engine.advance(1, stop)?;
        unless_stopped(stop)?;
        let now = engine.board()?;
        if now.pattern().is_empty() {
            return Ok(Identity::DiesOut {
                generation: now.generation(),
            });
        }
        let alike = seen.entry(fingerprint(&now)).or_default();
        for &start in &*alike {
            let then = board.advanced(start.into())?;
            let displacement = anchor(&now) - anchor(&then);
            if then.pattern().translated(displacement) == *now.pattern() {
                let motion = Motion {
                    period: elapsed - start,
                    displacement,
                };
                let body =
                    on_plane(&then, motion.period, &mut lab).filter(|body| body.motion() == motion);
                let begins = (start > 0).then(|| then.generation());
                return Ok(Identity::Periodic(Cycle::new(
                    motion, begins, body, &lab.law,
                )));
            }
        }
        alike.push(elapsed);
        blocks += now.pattern().block_count();
        if blocks > MAX_BLOCKS {
            return Ok(Identity::Unknown {
                generations: elapsed,
            });
        }
    }
    Ok(Identity::Unknown {
        generations: max_period,
    })
}

impl Cycle {
    fn new(motion: Motion, begins: Option<u128>, body: Option<Body>, law: &Law) -> Self {
        let apgcode = body.and_then(|body| Canonical::new(&body.orbit, law).apgcode(law));
        Self {
            motion,
            begins,
            name: names::common_name(apgcode.as_deref(), law),
            apgcode,
        }
    }
}

/// The place that the pattern is measured from. It follows the pattern only along an infinite
/// side, since elsewhere the same shape in another place need not have the same future.
fn anchor(board: &Board) -> Point {
    let (corner, grid) = (
        board
            .bounds()
            .map(|bounds| bounds.corner())
            .unwrap_or_default(),
        board.rule().grid(),
    );
    Point::new(
        if grid.width() == 0 { corner.x } else { 0 },
        if grid.height() == 0 { corner.y } else { 0 },
    )
}

/// A hash of the cells, as seen from their [`anchor`].
fn fingerprint(board: &Board) -> u64 {
    fn walk(node: &Node, hasher: &mut impl Hasher) {
        std::mem::discriminant(node).hash(hasher);
        match node {
            Node::Empty => {}
            Node::Leaf(_) => node.rows().hash(hasher),
            Node::Branch(_) => node.children().iter().for_each(|child| walk(child, hasher)),
        }
    }
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    if let Some(bounds) = board.bounds() {
        bounds.translated(-anchor(board)).hash(&mut hasher);
        let frame = Frame {
            corner: bounds.corner(),
            level: LEAF_LEVEL,
        }
        .covering(bounds);
        walk(&board.pattern().planes_in(frame)[0], &mut hasher);
    }
    hasher.finish()
}

/// The board as a spaceship that has room to fly round its torus. To wait for a repeat in the same
/// place would make it an oscillator.
fn ship_on_torus(board: &Board, max_period: u64, lab: &mut Lab) -> Option<Body> {
    let torus @ Space::Torus(_) = Space::new(board.rule()).ok()? else {
        return None;
    };
    let body = on_plane(board, max_period, lab)?;
    (body.motion().class() == Class::Spaceship && torus.has_room_for(body.orbit.envelope))
        .then_some(body)
}

/// What the board's cells do on the infinite plane, if they come back within `generations`.
fn on_plane(board: &Board, generations: u64, lab: &mut Lab) -> Option<Body> {
    if board.pattern().count() > MAX_CELLS {
        return None;
    }
    let mut cells = live_cells(board.pattern());
    if let Ok(Space::Torus(grid)) = Space::new(board.rule()) {
        cut_at_widest_gap(&mut cells, grid.width, |cell| &mut cell.x);
        cut_at_widest_gap(&mut cells, grid.height, |cell| &mut cell.y);
    }
    lab.trial(&cells, generations).and_then(Outcome::body)
}

/// Unrolls one axis of a torus, so that a pattern which lies across the seam is in one piece.
fn cut_at_widest_gap(cells: &mut [Point], side: i128, along: fn(&mut Point) -> &mut i128) {
    let mut places: Vec<i128> = cells.iter_mut().map(|cell| *along(cell)).collect();
    places.sort_unstable();
    places.extend(places.first().map(|first| first + side));
    let Some(&[before_gap, _]) = places.windows(2).max_by_key(|pair| pair[1] - pair[0]) else {
        return;
    };
    cells
        .iter_mut()
        .map(along)
        .filter(|place| **place > before_gap)
        .for_each(|place| *place -= side);
}
