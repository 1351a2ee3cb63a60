//! The `auto` engine: `tiles` or `hashlife`, whichever is measured to be faster.
//!
//! One leads. At ever longer intervals the other gets a short trial from the same board, and takes
//! over if it proves faster. Trials take a small share of the run, so a wrong guess costs little.

use std::time::{Duration, Instant};

use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Engine, EngineError, EngineKind, Resources, Stop};
use crate::board::{Board, Node, Pattern};

/// All times here are in seconds.
const FIRST_REVIEW: f64 = 0.001;

/// Reviews come each time the leader's running time has grown by this factor.
const REVIEW_RATIO: f64 = 1.5;

/// The share of the leader's time that may go to long trials, and to any trial of tiles.
const TRIAL_SHARE: f64 = 0.04;

/// Where the run's end is not in sight, no trial holds the leader up for longer than this.
const LONGEST_BLIND_TRIAL: f64 = 0.25;

/// For one 32×32 block: moving it to HashLife and taking two steps; moving it to tiles and back.
const HASHLIFE_TRIAL_PER_BLOCK: f64 = 3.5e-6;
const TILES_TRIAL_PER_BLOCK: f64 = 2e-6;

/// HashLife speeds up as its steps grow, so it takes over a little before it is ahead.
const HASHLIFE_PROMISE: f64 = 1.3;

/// Before a trial, tiles run on until a multiple of this is left.
const ROUND_STEP: u128 = 128;

/// The best that tiles could hope for, for a block and a generation, with most of them asleep.
const BEST_TILE_TIME_PER_BLOCK: f64 = 0.3e-9;

pub struct Auto {
    resources: Resources,
    tiles: Tiles,
    hashlife: HashLife,
    leader: EngineKind,
    /// False on a bounded grid, and once an engine has run out of memory.
    has_choice: bool,
    /// Generations a second, when tiles last ran.
    tiles_speed: f64,
    /// The board's size when it was last seen.
    blocks: f64,
    record: Record,
}

/// Times since the leader took over.
#[derive(Clone, Copy, Default)]
struct Record {
    leading: f64,
    next_review: f64,
    in_trials: f64,
    /// What is left of the trial under way.
    trial: Option<f64>,
}

impl Auto {
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            tiles: Tiles::new(resources),
            hashlife: HashLife::new(resources),
            leader: EngineKind::Tiles,
            has_choice: false,
            tiles_speed: 0.0,
            blocks: 0.0,
            record: Record::default(),
        }
    }

    fn engine(&mut self, kind: EngineKind) -> &mut dyn Engine {
        if kind == EngineKind::Tiles {
            &mut self.tiles
        } else {
            &mut self.hashlife
        }
    }

    fn rival(&self) -> EngineKind {
        if self.leader == EngineKind::Tiles {
            EngineKind::HashLife
        } else {
            EngineKind::Tiles
        }
    }

    fn promise(&self, kind: EngineKind) -> f64 {
        if kind == EngineKind::Tiles {
            self.tiles_speed
        } else {
            HASHLIFE_PROMISE * self.hashlife.speed()
        }
    }

    /// Runs one engine towards `target` for at most `time`, and gives the time it took.
    fn run(
        &mut self,
        kind: EngineKind,
        target: u128,
        time: f64,
        stop: &Stop,
    ) -> Result<f64, EngineError> {
        let (start, from) = (Instant::now(), self.engine(kind).generation());
        self.engine(kind).advance(
            target - from,
            &stop.within(Duration::from_secs_f64(time.max(0.0))),
        )?;
        let taken = start.elapsed().as_secs_f64();
        if kind == EngineKind::Tiles {
            self.tiles_speed = (self.tiles.generation() - from) as f64 / taken;
        }
        Ok(taken)
    }

    fn crown(&mut self, kind: EngineKind) {
        // A new leader first gets as long as the old one had, so that they do not take turns.
        let next_review = self.record.leading.clamp(FIRST_REVIEW, LONGEST_BLIND_TRIAL);
        (self.leader, self.record) = (
            kind,
            Record {
                next_review,
                ..Record::default()
            },
        );
        self.release_rival();
    }

    /// The two share one budget. A small cache is worth keeping for the next trial.
    fn release_rival(&mut self) {
        if self.leader == EngineKind::HashLife {
            self.tiles.unload();
        } else if self.hashlife.bytes() as u64 > self.resources.memory / 16 {
            self.hashlife = HashLife::new(self.resources);
        }
    }

    /// Starts a trial, if one is worth its time.
    fn review(&mut self, target: u128, stop: &Stop) -> Result<(), EngineError> {
        self.record.next_review = REVIEW_RATIO * self.record.leading;
        if self.allowance(target).is_none() {
            return Ok(());
        }
        // HashLife takes a step for each binary digit of the way, and short ones would hide its speed.
        let odd_part = (target - self.generation()) % ROUND_STEP;
        if self.leader == EngineKind::Tiles
            && (odd_part as f64) < self.tiles_speed * self.record.leading / 2.0
        {
            self.tiles.advance(odd_part, stop)?;
        }
        // The snapshot shows how large the board has become, which may change the answer.
        let start = Instant::now();
        let board = self.board()?;
        self.record.trial = self
            .allowance(target)
            .filter(|_| self.engine(self.rival()).load(&board).is_ok());
        self.record.in_trials += start.elapsed().as_secs_f64();
        Ok(())
    }

    fn shortest_trial(&self) -> f64 {
        0.0004
            + self.blocks
                * if self.leader == EngineKind::Tiles {
                    HASHLIFE_TRIAL_PER_BLOCK
                } else {
                    TILES_TRIAL_PER_BLOCK
                }
    }

    /// How long the rival may have now.
    fn allowance(&self, target: u128) -> Option<f64> {
        let (
            Record {
                leading, in_trials, ..
            },
            shortest,
        ) = (self.record, self.shortest_trial());
        let earned = TRIAL_SHARE * leading - in_trials;
        if self.leader == EngineKind::HashLife {
            // Tiles show their speed at once.
            let could_win = self.hashlife.speed() * self.blocks * BEST_TILE_TIME_PER_BLOCK < 1.0;
            return (could_win && earned >= shortest).then_some(shortest / 4.0);
        }
        // HashLife may need long to learn a pattern. Where tiles have no hope of finishing, it gets that.
        let expected = (target - self.generation()) as f64 / self.tiles_speed;
        let advance = (expected / 400.0).min(4.0 * leading);
        let glance = if leading > 3.0 * shortest && expected > 12.0 * shortest {
            shortest
        } else {
            0.0
        };
        Some(earned.min(LONGEST_BLIND_TRIAL).max(advance).max(glance))
            .filter(|&time| time >= shortest)
    }

    fn continue_trial(&mut self, left: f64, target: u128, stop: &Stop) -> Result<(), EngineError> {
        let rival = self.rival();
        // Short slices, so that the speed is the latest, and a rival cannot outgrow its share of memory.
        let slice = left.min(self.shortest_trial() / 2.0).min(0.01);
        let within_target = self.engine(rival).generation() <= target;
        let taken = if within_target {
            self.run(rival, target, slice, stop).ok()
        } else {
            None
        };
        let reached = self.engine(rival).generation();
        self.record.in_trials += taken.unwrap_or(left);
        if taken.is_some()
            && reached > self.generation()
            && self.promise(rival) > self.promise(self.leader)
        {
            self.crown(rival);
            return Ok(());
        }
        let has_room = rival == EngineKind::Tiles
            || (self.hashlife.bytes() as u64) < self.resources.memory / 4;
        self.record.trial = taken
            .map(|taken| left - taken)
            .filter(|&left| left > 0.0 && reached < target && has_room);
        if self.record.trial.is_none() {
            let time_saved = reached.saturating_sub(self.generation()) as f64 / self.tiles_speed;
            if taken.is_some()
                && rival == EngineKind::HashLife
                && time_saved > self.blocks * TILES_TRIAL_PER_BLOCK
            {
                let board = self.hashlife.board()?;
                self.tiles.load(&board)?;
            }
            self.release_rival();
        }
        Ok(())
    }

    /// The leader has no room for `board`; the other engine may, with all the memory to itself.
    fn fall_back(&mut self, board: &Board, error: EngineError) -> Result<(), EngineError> {
        if !self.has_choice || !matches!(error, EngineError::OutOfMemory { .. }) {
            return Err(error);
        }
        self.has_choice = false;
        self.tiles.unload();
        self.hashlife = HashLife::new(self.resources);
        if self.engine(self.rival()).load(board).is_err() {
            self.release_rival();
            self.engine(self.leader).load(board)?;
            return Err(error);
        }
        self.crown(self.rival());
        Ok(())
    }
}

/// Whether a large pattern repeats itself so much that even unpacking it into tiles is a waste.
fn is_repetitive(pattern: &Pattern) -> bool {
    pattern.block_count() > 4096
        && pattern.block_count() / 2 > (pattern.occupied().bytes() / Node::LEAF_BYTES) as u64
}

impl Engine for Auto {
    fn kind(&self) -> EngineKind {
        self.leader
    }

    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        self.has_choice = !board.rule().grid().is_bounded();
        self.blocks = board.pattern().block_count() as f64;
        self.record = Record::default();
        self.crown(if self.has_choice && is_repetitive(board.pattern()) {
            EngineKind::HashLife
        } else {
            EngineKind::Tiles
        });
        self.engine(self.leader)
            .load(board)
            .or_else(|error| self.fall_back(board, error))
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        while self.generation() < target {
            if !self.has_choice {
                let remaining = target - self.generation();
                return self.engine(self.leader).advance(remaining, stop);
            } else if let Some(left) = self.record.trial {
                self.continue_trial(left, target, stop)?;
            } else if self.record.leading >= self.record.next_review {
                self.review(target, stop)?;
                continue;
            } else {
                let slice = (self.record.next_review - self.record.leading).max(FIRST_REVIEW / 2.0);
                match self.run(self.leader, target, slice, stop) {
                    Ok(taken) => self.record.leading += taken,
                    Err(error) => {
                        let board = self.board()?;
                        self.fall_back(&board, error)?;
                    }
                }
            }
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        if self.leader == EngineKind::Tiles {
            self.tiles.generation()
        } else {
            self.hashlife.generation()
        }
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        let board = self.engine(self.leader).board()?;
        self.blocks = board.pattern().block_count() as f64;
        Ok(board)
    }
}
