//! The library's patterns, to compare a find with.

use std::sync::{LazyLock, OnceLock};

use crate::analysis::building::find::find;
use crate::analysis::contents::effort::Effort;
use crate::analysis::contents::partition::{Partition, partition};
use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::{Cell, cells_in, cells_of, pattern_of};
use crate::analysis::pieces::cell_rule::{CellRule, LIFE};
use crate::analysis::pieces::motion::Motion;
use crate::analysis::pieces::orbit::Orbit;
use crate::analysis::pieces::runner::PieceRunner;
use crate::board::{Board, Document, Pattern};
use crate::geometry::Point;
use crate::library::{self, Entry};
use crate::slices::{advanced, pause_if_due};

/// The library's guns and puffers are examined after these many generations. The slowest needs the
/// last to find its rhythm.
const RUNS: [u64; 2] = [1024, 8192];
/// The front of an emitter lies within this distance of the cells that it starts from, moved along.
const FRONT_MARGIN: i128 = 32;

/// A pattern of the library, with what has been worked out about it so far.
pub struct KnownPattern {
    pub entry: &'static Entry,
    pub board: Board,
    pub population: u64,
    rule: OnceLock<CellRule>,
    /// The board after each of the [`RUNS`].
    running: [OnceLock<Option<Board>>; 2],
    resting: OnceLock<Option<Bitmap>>,
}

pub fn known_patterns() -> &'static [KnownPattern] {
    static KNOWN_PATTERNS: LazyLock<Vec<KnownPattern>> =
        LazyLock::new(|| library::entries().iter().map(KnownPattern::new).collect());
    &KNOWN_PATTERNS
}

impl KnownPattern {
    fn new(entry: &'static Entry) -> Self {
        let board = entry.document().board;
        let live = match board.rule().underlying() {
            Some(rule) => board.with_rule(rule).unwrap_or(board),
            None => board,
        };
        Self {
            entry,
            population: live.pattern().count(),
            board: live,
            rule: OnceLock::new(),
            running: Default::default(),
            resting: OnceLock::new(),
        }
    }

    pub fn rule(&self) -> &CellRule {
        if self.board.rule().is_life() {
            return &LIFE;
        }
        self.rule.get_or_init(|| CellRule::new(self.board.rule()))
    }

    /// Whether, once it has found its rhythm, its only activity is this emitter in some phase.
    pub async fn has_emitter(&self, orbit: &Orbit) -> bool {
        for (generations, running) in RUNS.into_iter().zip(&self.running) {
            if self.has_emitter_after(generations, running, orbit).await {
                return true;
            }
        }
        false
    }

    async fn has_emitter_after(
        &self,
        generations: u64,
        running: &OnceLock<Option<Board>>,
        orbit: &Orbit,
    ) -> bool {
        let run = async { advanced(&self.board, generations.into()).await.ok() };
        let running = cached(running, run).await;
        let (Some(running), Some(bounds)) = (running, self.board.bounds()) else {
            return false;
        };
        let running = running.pattern();
        for symmetry in &self.rule().symmetries {
            let motion = Motion {
                displacement: symmetry.point(orbit.motion.displacement),
                ..orbit.motion
            };
            let periods = i128::from(generations / motion.period);
            let start = bounds.grown(FRONT_MARGIN).translated(motion.after(periods));
            let places = cells_in(running, start.union(start.translated(motion.displacement)));
            if places.is_empty() {
                continue;
            }
            for phase in &orbit.phases {
                pause_if_due().await;
                let cells: Vec<Cell> = phase.cells().map(|cell| symmetry.cell(cell)).collect();
                if let Some(found) = find_among(&cells, motion, &places, running) {
                    let rest = self.partition(&running.without(&found)).await;
                    return rest.is_some_and(|rest| rest.active.is_empty());
                }
            }
        }
        false
    }

    /// The cells of a circuit part without its signals.
    pub async fn resting(&self) -> Option<&Bitmap> {
        let resting = cached(&self.resting, async {
            let mut cells = self.board.pattern().clone();
            for name in ["glider", "mwss", "herschel"] {
                let signal = Document::built_in(name).ok()?.board;
                for found in find(&self.board, &signal).await.ok()? {
                    cells = cells.without(&found.pattern());
                }
            }
            Bitmap::new(&cells_of(&cells), false)
        });
        resting.await.as_ref()
    }

    async fn partition(&self, pattern: &Pattern) -> Option<Partition> {
        let mut runner = PieceRunner::new(self.board.rule()).ok()?;
        partition(pattern, false, &mut runner, Effort::Quick)
            .await
            .ok()
    }
}

/// What the slot holds, or else what `work` gives. Nobody waits for another's work, which may be
/// paused, so at first it may be done twice.
async fn cached<T>(slot: &OnceLock<T>, work: impl Future<Output = T>) -> &T {
    if let Some(value) = slot.get() {
        return value;
    }
    let value = work.await;
    slot.get_or_init(|| value)
}

/// The cells where the pattern has them all, with their foremost at one of the places.
fn find_among(
    cells: &[Cell],
    motion: Motion,
    places: &[Cell],
    pattern: &Pattern,
) -> Option<Pattern> {
    let Point { x, y } = motion.displacement;
    let foremost = cells
        .iter()
        .max_by_key(|cell| cell.point.x * x + cell.point.y * y)?;
    let moved_to = |place: &Cell| {
        let offset = place.point - foremost.point;
        cells.iter().map(move |cell| cell.translated(offset))
    };
    let place = places
        .iter()
        .find(|place| moved_to(place).all(|cell| cell.is_in(pattern)))?;
    Some(pattern_of(moved_to(place)))
}
