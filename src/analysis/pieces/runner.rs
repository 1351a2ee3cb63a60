//! Running a piece of a board alone, to see whether it comes back.

use std::sync::Arc;

use foldhash::HashMap;

use super::bitmap::Bitmap;
use super::cell::Cell;
use super::cell_rule::CellRule;
use super::limits::Limit;
use super::motion::Motion;
use super::orbit::{Orbit, PeriodicPiece};
use super::topology::Topology;
use crate::analysis::{AnalysisError, MAX_RANGE};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;
use crate::slices::pause_if_due;

/// The most words that one run may compute, so a larger piece is followed for fewer generations.
const MAX_WORDS_PER_RUN: u64 = 1 << 21;
/// The same once the limit is raised. A run keeps all that it computes.
const MAX_WORDS_PER_LONG_RUN: u64 = 1 << 24;
/// Larger shapes seldom recur, and are not worth their memory.
const MAX_CACHED_WORDS: usize = 64;
/// About how much memory an entry of the cache takes besides its cells.
const WORDS_PER_ENTRY: usize = 64;
/// The cache is full when it passes about this many words.
const MAX_WORDS_KEPT: u64 = 1 << 19;

/// What a piece did when it was run alone.
#[derive(Clone)]
pub enum Outcome {
    Periodic(PeriodicPiece),
    NotPeriodic {
        /// What it stayed within.
        bounds: Rect,
        end: RunEnd,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunEnd {
    /// It died, or fell into a cycle that it did not start in.
    NeverComesBack,
    /// It may come back after more generations.
    OutOfGenerations,
    CutShort(Limit),
}

impl Outcome {
    fn ended(bounds: Rect, end: RunEnd) -> Self {
        Self::NotPeriodic { bounds, end }
    }

    fn bounds(&self) -> Rect {
        match self {
            Self::Periodic(piece) => piece.bounds_around(0),
            Self::NotPeriodic { bounds, .. } => *bounds,
        }
    }

    fn translated(self, offset: Point) -> Self {
        match self {
            Self::Periodic(piece) => Self::Periodic(piece.translated(offset)),
            Self::NotPeriodic { bounds, end } => Self::ended(bounds.translated(offset), end),
        }
    }
}

/// A shape with its corner at the origin, and for how long to run it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Trial {
    shape: Bitmap,
    generations: u64,
}

/// Runs pieces alone, and each shape only once.
pub struct PieceRunner {
    pub rule: CellRule,
    pub topology: Topology,
    /// No search for an object or an emitter runs anything for more generations than this.
    pub max_period: u64,
    max_words_per_run: u64,
    /// A measure of the work done so far.
    pub words_computed: u64,
    /// What each run gave on the infinite plane.
    cache: HashMap<Trial, Remembered>,
    /// How often it has started afresh.
    round: u64,
    /// About how many words the cache and all the orbits that were found take.
    pub words_kept: u64,
}

struct Remembered {
    outcome: Outcome,
    words_computed: u64,
    /// The last round in which those words were counted.
    round: u64,
}

impl PieceRunner {
    pub fn new(rule: &Rule) -> Result<Self, AnalysisError> {
        let cell_rule = CellRule::new(rule);
        if let Some(reason) = why_inseparable(&cell_rule) {
            let rule = rule.clone();
            return Err(AnalysisError::Inseparable { rule, reason });
        }
        Ok(Self {
            rule: cell_rule,
            topology: Topology::new(rule)?,
            max_period: u64::MAX,
            max_words_per_run: MAX_WORDS_PER_RUN,
            words_computed: 0,
            cache: HashMap::default(),
            round: 0,
            words_kept: 0,
        })
    }

    /// From now on it counts its work as a new runner would, so that what it has run before has no
    /// say in when a search is given up.
    pub fn start_afresh(&mut self) {
        self.round += 1;
        self.words_computed = 0;
    }

    /// Whether it keeps so much that it should [`Self::forget`] before the next board.
    pub fn is_full(&self) -> bool {
        self.words_kept > MAX_WORDS_KEPT
    }

    /// Frees the memory of what it has run.
    pub fn forget(&mut self) {
        self.cache = HashMap::default();
        self.words_kept = 0;
    }

    /// Lets each run from now on do far more work.
    pub fn raise_limit(&mut self) {
        self.forget();
        self.max_words_per_run = MAX_WORDS_PER_LONG_RUN;
    }

    pub fn has_raised_limit(&self) -> bool {
        self.max_words_per_run == MAX_WORDS_PER_LONG_RUN
    }

    /// The cells as a periodic piece, if they come back within `generations`.
    pub async fn find_period(
        &mut self,
        cells: &[Cell],
        is_odd: bool,
        generations: u64,
    ) -> Option<PeriodicPiece> {
        match self.run_alone(cells, is_odd, generations).await? {
            Outcome::Periodic(piece) => Some(piece),
            Outcome::NotPeriodic { .. } => None,
        }
    }

    /// Runs the cells for up to `generations`. There is no outcome if they spread too wide to try.
    pub async fn run_alone(
        &mut self,
        cells: &[Cell],
        is_odd: bool,
        generations: u64,
    ) -> Option<Outcome> {
        let bitmap = Bitmap::new(cells, is_odd)?;
        let corner = bitmap.bounds().corner();
        let run = Trial {
            shape: bitmap.moved_to(Point::default()),
            generations: generations.min(self.max_period),
        };
        let mut outcome = self.outcome_on_plane(&run).await;
        if let Topology::Walled(grid) = self.topology {
            let walls = grid.translated(-corner);
            if !walls.encloses(outcome.bounds()) {
                outcome = self.compute(&run, Some(walls)).await;
            }
        }
        let gap = self.rule.interaction_range();
        if !self.topology.has_room_for(outcome.bounds(), gap) {
            outcome = Outcome::ended(outcome.bounds(), RunEnd::CutShort(Limit::WrapsRoundTorus));
        }
        Some(outcome.translated(corner))
    }

    async fn outcome_on_plane(&mut self, run: &Trial) -> Outcome {
        if let Some(remembered) = self.cache.get_mut(run) {
            if remembered.round != self.round {
                remembered.round = self.round;
                self.words_computed += remembered.words_computed;
            }
            return remembered.outcome.clone();
        }
        let words_before = self.words_computed;
        let outcome = self.compute(run, None).await;
        let words_computed = self.words_computed - words_before;
        if let Outcome::Periodic(piece) = &outcome {
            self.words_kept += piece.orbit.words();
        }
        if run.shape.word_count() <= MAX_CACHED_WORDS {
            self.words_kept += (run.shape.word_count() + WORDS_PER_ENTRY) as u64;
            let remembered = Remembered {
                outcome: outcome.clone(),
                words_computed,
                round: self.round,
            };
            self.cache.insert(run.clone(), remembered);
        }
        outcome
    }

    async fn compute(&mut self, run: &Trial, walls: Option<Rect>) -> Outcome {
        let work_limit = self.words_computed + self.max_words_per_run;
        let mut bounds = run.shape.bounds();
        let own_words = run.shape.word_count() as u64;
        if own_words > self.max_words_per_run {
            // The generation in which it came back would alone pass the limit.
            self.words_computed += own_words;
            return Outcome::ended(bounds, RunEnd::CutShort(Limit::Work));
        }
        let mut phases = vec![run.shape.clone()];
        for period in 1..=run.generations {
            pause_if_due().await;
            let mut next = phases[phases.len() - 1].stepped(&self.rule);
            if let Some(walls) = walls {
                next = next.cropped(walls);
            }
            self.words_computed += next.word_count() as u64;
            if next.is_empty() {
                return Outcome::ended(bounds, RunEnd::NeverComesBack);
            }
            if self.words_computed > work_limit {
                return Outcome::ended(bounds, RunEnd::CutShort(Limit::Work));
            }
            bounds = bounds.union(next.bounds());

            // Between walls, the same shape in another place need not have the same future.
            let displacement = next.bounds().corner();
            let is_same_situation = walls.is_none() || displacement == Point::default();
            if is_same_situation && next.has_shape_of(&run.shape) {
                let motion = Motion {
                    period,
                    displacement,
                };
                return Outcome::Periodic(PeriodicPiece {
                    orbit: Arc::new(Orbit {
                        phases,
                        motion,
                        bounds,
                        walls,
                        products: Vec::new(),
                    }),
                    origin: Point::default(),
                    age: 0,
                });
            }
            // Floyd's test: it has fallen into a cycle that the first phase is not part of.
            if next == phases[phases.len() / 2] {
                return Outcome::ended(bounds, RunEnd::NeverComesBack);
            }
            phases.push(next);
        }
        Outcome::ended(bounds, RunEnd::OutOfGenerations)
    }
}

/// Why a board under this rule cannot be taken apart into pieces.
pub fn why_inseparable(rule: &CellRule) -> Option<String> {
    if !rule.rule().is_same_everywhere() {
        Some("what its cells do depends on where they lie".to_owned())
    } else if rule.range > MAX_RANGE {
        Some(format!("its range is more than {MAX_RANGE}"))
    } else {
        None
    }
}
