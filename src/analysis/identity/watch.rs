//! Watching a whole board, one generation at a time, until it repeats or dies.
//!
//! Each generation's shape is hashed. When a hash comes round again, the earlier generation is
//! computed afresh and the cells themselves are compared.

use std::hash::{BuildHasher as _, Hash as _, Hasher};

use foldhash::HashMap;

use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::Motion;
use crate::analysis::{AnalysisError, MAX_CELLS, engine_for};
use crate::board::{Board, Frame, Node};
use crate::engine::{Engine, EngineKind, Resources, new_engine};
use crate::geometry::{Point, Rect};
use crate::slices::{Observer, advance_observed, advanced, pause_if_due};

/// The search ends early once it has hashed this many 32×32 blocks, over all generations.
const MAX_BLOCKS: u64 = 1 << 23;
/// It also ends at a board of this many cells, which a long-range rule may soon reach.
const MAX_POPULATION: u64 = 8 * MAX_CELLS;

/// How a watch ended.
pub enum Sighting {
    /// `generation` is the first without a live cell.
    Death {
        generation: u128,
    },
    /// `first` is the earliest board of the cycle.
    Repeat {
        first: Board,
        motion: Motion,
    },
    Nothing {
        generations: u64,
    },
}

/// An engine that is run a generation at a time. The boards that it takes and gives have only acting cells.
pub struct Watcher<'a> {
    pub rule: &'a CellRule,
    engine: Box<dyn Engine>,
    observe: Observer<'a>,
    blocks_seen: u64,
}

impl<'a> Watcher<'a> {
    pub fn new(rule: &'a CellRule, observe: Observer<'a>) -> Result<Self, AnalysisError> {
        // Single steps would leave `auto` nothing to measure.
        let kind = engine_for(rule.rule(), EngineKind::Tiles);
        Ok(Self {
            rule,
            engine: new_engine(kind, Resources::default())?,
            observe,
            blocks_seen: 0,
        })
    }

    pub fn load(&mut self, board: &Board) -> Result<(), AnalysisError> {
        self.blocks_seen = 0;
        Ok(self.engine.load(board)?)
    }

    pub async fn step(&mut self) -> Result<Board, AnalysisError> {
        pause_if_due().await;
        advance_observed(self.engine.as_mut(), 1, self.observe).await?;
        let board = self.engine.board()?;
        self.blocks_seen += board.pattern().block_count();
        self.with_acting_cells(&board)
    }

    /// Watches for up to `generations`, and only while the bounds are `acceptable`.
    pub async fn watch(
        &mut self,
        board: &Board,
        generations: u64,
        acceptable: impl Fn(Rect) -> bool,
    ) -> Result<Sighting, AnalysisError> {
        self.load(board)?;
        // For each fingerprint, after how many generations the board had it.
        let mut seen: HashMap<u64, Vec<u64>> = HashMap::default();
        seen.insert(self.fingerprint(board), vec![0]);
        for elapsed in 1..=generations {
            let now = self.step().await?;
            if self.rule.without_marks(now.pattern()).is_empty() {
                let generation = now.generation();
                return Ok(Sighting::Death { generation });
            }

            let alike = seen.entry(self.fingerprint(&now)).or_default();
            for &start in &*alike {
                let first = advanced(board, start.into()).await?;
                let first = self.with_acting_cells(&first)?;
                let motion = Motion {
                    period: elapsed - start,
                    displacement: anchor(&now) - anchor(&first),
                };
                if board
                    .rule()
                    .keeps_future(motion.period.into(), motion.displacement)
                    && first.pattern().translated(motion.displacement) == *now.pattern()
                {
                    return Ok(Sighting::Repeat { first, motion });
                }
            }
            alike.push(elapsed);

            let is_too_much =
                self.blocks_seen > MAX_BLOCKS || now.pattern().count() > MAX_POPULATION;
            if is_too_much || !now.bounds().is_some_and(&acceptable) {
                return Ok(Sighting::Nothing {
                    generations: elapsed,
                });
            }
        }
        Ok(Sighting::Nothing { generations })
    }

    fn with_acting_cells(&self, board: &Board) -> Result<Board, AnalysisError> {
        if !board.rule().leaves_traces() {
            return Ok(board.clone());
        }
        Ok(board.with_pattern(self.rule.acting_cells(board.pattern()))?)
    }

    /// A hash of the cells, as seen from their [`anchor`].
    fn fingerprint(&self, board: &Board) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        self.rule.is_odd(board).hash(&mut hasher);
        if let Some(bounds) = board.bounds() {
            bounds.translated(-anchor(board)).hash(&mut hasher);
            for plane in board.pattern().planes_in(Frame::around(bounds)) {
                hash_tree(&plane, &mut hasher);
            }
        }
        hasher.finish()
    }
}

/// How a board of acting cells moves, if it comes back to its present shape within `max_period`.
pub async fn own_motion(
    board: &Board,
    rule: &CellRule,
    max_period: u64,
) -> Result<Option<Motion>, AnalysisError> {
    let Some(bounds) = board.bounds() else {
        return Ok(None);
    };
    // No phase is taken to be so much larger than another. This soon ends the watch of a soup.
    let max_side = 2 * bounds.longer_side() + 128 * i128::from(board.rule().range());
    let is_compact = |bounds: Rect| bounds.longer_side() <= max_side;
    let mut ignore = |_: &mut dyn Engine| {};
    let mut watcher = Watcher::new(rule, &mut ignore)?;
    Ok(match watcher.watch(board, max_period, is_compact).await? {
        Sighting::Repeat { first, motion } if first.generation() == board.generation() => {
            Some(motion)
        }
        _ => None,
    })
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
