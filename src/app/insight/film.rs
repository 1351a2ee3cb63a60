//! A short loop of a pattern's generations, for a thumbnail. A spaceship flies on the spot.

use crate::analysis::{Description, Motion};
use crate::board::{Board, Pattern};
use crate::engine::{EngineKind, Resources, new_engine};
use crate::geometry::{Point, Rect};
use crate::slices::{advance, advanced};

/// A longer period is shown at several generations a frame.
const MAX_FRAMES: u64 = 240;
/// How many generations are shown of a pattern that does not repeat.
const OPENING: u64 = 48;
/// The film ends at a frame of more cells than this.
const MAX_CELLS: u64 = 20_000;
/// A gun or puffer is shown this long after it found its rhythm, with this much room round it, so
/// that some of what it leaves can be seen.
const RUN_UP: u64 = 96;
const EXHAUST_MARGIN: i128 = 10;

pub struct Film {
    /// There is at least one.
    frames: Vec<Pattern>,
    /// Holds every frame, unless all are empty.
    pub bounds: Option<Rect>,
}

/// What to film.
struct Shot {
    start: Board,
    motion: Motion,
    /// Nothing outside this is shown.
    window: Rect,
}

impl Film {
    pub async fn new(board: &Board, description: &Description) -> anyhow::Result<Self> {
        Self::of_shot(&Shot::new(board, description).await?).await
    }

    /// One period of an object that is known to move so.
    pub async fn of_period(board: Board, motion: Motion) -> anyhow::Result<Self> {
        let shot = Shot {
            motion,
            ..Shot::opening(board)
        };
        Self::of_shot(&shot).await
    }

    /// The first generations of anything.
    pub async fn of_opening(board: Board) -> anyhow::Result<Self> {
        Self::of_shot(&Shot::opening(board)).await
    }

    async fn of_shot(shot: &Shot) -> anyhow::Result<Self> {
        let mut engine = new_engine(EngineKind::Auto, Resources::default())?;
        engine.load(&shot.start)?;
        let stride = shot.motion.period.div_ceil(MAX_FRAMES);
        let mut frames = Vec::new();
        for elapsed in (0..shot.motion.period).step_by(stride as usize) {
            let frame = shot.frame(&engine.board()?, elapsed);
            let is_last = frame.count() > MAX_CELLS;
            frames.push(frame);
            if is_last {
                break;
            }
            advance(engine.as_mut(), stride.into()).await?;
        }
        let bounds = frames
            .iter()
            .filter_map(Pattern::bounds)
            .reduce(Rect::union);
        Ok(Self { frames, bounds })
    }

    pub fn moves(&self) -> bool {
        self.frames.len() > 1
    }

    /// A short loop is played slowly, so that it does not flicker. A still has no rate.
    pub fn frames_per_second(&self) -> Option<f64> {
        self.moves()
            .then(|| (self.frames.len() as f64).clamp(3.0, 12.0))
    }

    pub fn frame_at(&self, seconds: f64) -> &Pattern {
        let number = seconds * self.frames_per_second().unwrap_or_default();
        &self.frames[number as usize % self.frames.len()]
    }
}

/// A film of nothing.
impl Default for Film {
    fn default() -> Self {
        Self {
            frames: vec![Pattern::default()],
            bounds: None,
        }
    }
}

impl Shot {
    fn opening(start: Board) -> Self {
        Self {
            start,
            motion: Motion {
                period: OPENING,
                displacement: Point::default(),
            },
            window: Rect::UNIVERSE,
        }
    }

    async fn new(board: &Board, description: &Description) -> anyhow::Result<Self> {
        let mut shot = Self::opening(board.clone());
        if let Some(cycle) = description.cycle()
            && cycle.begins.is_none()
        {
            shot.motion = cycle.motion;
            if cycle.apgcode.is_some() {
                // It does the same on the plane, where no seam cuts it in two.
                let rule = board.rule().with_grid(Default::default());
                shot.start = Board::new(cycle.cells.clone(), rule, board.generation())?;
            }
        } else if let (Some(fate), Some(growth)) = (&description.fate, &description.growth) {
            let periods = RUN_UP.div_ceil(growth.motion.period);
            let emitters = fate.census.emitters().map(|emitter| emitter.bounds);
            let place = emitters.reduce(Rect::union).unwrap_or(Rect::UNIVERSE);
            let run_up = periods * growth.motion.period;
            shot.start = advanced(&fate.board, run_up.into()).await?;
            shot.motion = growth.motion;
            shot.window = place
                .grown(EXHAUST_MARGIN)
                .translated(growth.motion.after(periods.into()));
        }
        Ok(shot)
    }

    /// The board `elapsed` generations into the period, moved back by as far as it has come.
    fn frame(&self, board: &Board, elapsed: u64) -> Pattern {
        let period = i128::from(self.motion.period);
        let Point { x, y } = self.motion.after(elapsed.into());
        let travel = Point::new(x.div_euclid(period), y.div_euclid(period));
        // A trail would grow, and show where the loop begins again.
        let cells = match board.rule().underlying() {
            Some(plain) => board.pattern().carried_over(board.rule(), &plain),
            None => board.pattern().clone(),
        };
        cells.translated(-travel).cropped(self.window)
    }
}
