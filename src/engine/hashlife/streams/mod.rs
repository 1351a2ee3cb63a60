//! HashLife for machines whose long streams of gliders pass each other.
//!
//! Each way in which two such streams line up is a new square to HashLife, although nothing happens
//! there. So time is cut into *rounds*. A glider that is sure to be left alone for a whole round is
//! *lifted* off the board and moved by arithmetic, and is put back for a round in which it is not.

mod glider;
#[cfg(test)]
mod tests;
mod traffic;

use std::time::Duration;

use web_time::Instant;

use self::glider::{Glider, Sorted};
use self::traffic::Traffic;
use super::HashLife;
use crate::board::{Board, Pattern};
use crate::engine::budget::Supply;
use crate::engine::spec::{FastEngine, speed};
use crate::engine::{Engine, EngineError, EngineKind, Stop};
use crate::geometry::Rect;

/// Outside this range of 32×32 blocks, or with more cells to a block, a pattern is not searched for streams.
const BLOCKS: std::ops::Range<u64> = 500..500_000;
const MAX_CELLS_PER_BLOCK: u64 = 16;
const SAMPLED_FROM_BLOCKS: u64 = 20_000;
/// The whole pattern is searched after this much running. It is thirty times what that search takes.
const PATIENCE_PER_BLOCK: Duration = Duration::from_micros(45);
/// What sorting a pattern takes, and holding its gliders.
const BYTES_PER_BLOCK: u64 = 1024;

const FIRST_ROUND: u128 = 1 << 12;
const SHORTEST_ROUND: u128 = 1 << 9;
const LONGEST_ROUND: u128 = 1 << 40;

/// A longer round leaves more gliders on the board, and a shorter one sorts them more often. Its length
/// is changed to keep the sorting between these shares of the time.
const SORTING_SHARES: [f64; 2] = [0.22, 0.55];

pub struct StreamingHashLife {
    /// It has all but the lifted gliders.
    hashlife: HashLife,
    /// `None` for a pattern that has no such streams.
    round: Option<Round>,
    /// For how much longer it runs before it looks for streams that the quick look missed.
    patience: Option<Duration>,
}

struct Round {
    start: u128,
    /// A power of two, or 0 before the first round.
    length: u128,
    /// As they were at the start.
    lifted: Vec<Glider>,
    sorting_time: Duration,
    running_time: Duration,
}

/// Whether a quick look finds streams that are worth lifting.
pub fn shows_streams(board: &Board) -> bool {
    may_have_streams(board) && has_streams(&sample_of(board.pattern()))
}

fn may_have_streams(board: &Board) -> bool {
    let blocks = board.pattern().block_count();
    board.rule().is_life()
        && BLOCKS.contains(&blocks)
        && board.pattern().count() <= MAX_CELLS_PER_BLOCK * blocks
}

fn has_streams(pattern: &Pattern) -> bool {
    Traffic::has_passing_streams(&Sorted::new(pattern).gliders)
}

/// A small pattern, or the middle of a large one, which streams between its ends pass through.
fn sample_of(pattern: &Pattern) -> Pattern {
    match pattern.bounds() {
        Some(bounds) if pattern.block_count() > SAMPLED_FROM_BLOCKS => {
            let margin = bounds.width.min(bounds.height) / 8 * 3;
            pattern.cropped(bounds.grown(-margin))
        }
        _ => pattern.clone(),
    }
}

fn pattern_of(gliders: impl IntoIterator<Item = Glider>) -> Pattern {
    Pattern::from_points(gliders.into_iter().flat_map(Glider::cells))
}

impl Round {
    fn lifted_at(&self, generation: u128) -> impl Iterator<Item = Glider> {
        self.lifted
            .iter()
            .map(move |glider| glider.after(generation - self.start))
    }

    fn next_length(&self) -> u128 {
        let share = self
            .sorting_time
            .div_duration_f64(self.sorting_time + self.running_time);
        match self.length {
            0 => FIRST_ROUND,
            length if share < SORTING_SHARES[0] => (length / 2).max(SHORTEST_ROUND),
            length if share <= SORTING_SHARES[1] => length,
            length => 2 * length,
        }
    }
}

impl StreamingHashLife {
    pub fn new(supply: Supply) -> Self {
        Self {
            hashlife: HashLife::new(supply),
            round: None,
            patience: None,
        }
    }

    /// Runs until `stop` falls due or its patience ends. Then it looks for streams.
    fn run_patiently(
        &mut self,
        generations: u128,
        patience: Duration,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        let began = Instant::now();
        self.hashlife.advance(generations, &stop.within(patience))?;
        self.patience = patience.checked_sub(began.elapsed());
        if self.patience.is_none() {
            let board = self.hashlife.board()?;
            if self.can_sort(board.pattern()) && has_streams(board.pattern()) {
                self.begin_lifting();
            }
        }
        Ok(())
    }

    /// Makes the next call of [`Engine::advance`] begin with a round.
    fn begin_lifting(&mut self) {
        self.patience = None;
        self.round = Some(Round {
            start: self.generation(),
            length: 0,
            lifted: Vec::new(),
            sorting_time: Duration::ZERO,
            running_time: Duration::ZERO,
        });
    }

    /// Lifts the gliders that are safe for the next round, and puts the others back. If it fails, nothing has changed.
    fn begin_round(&mut self) -> Result<(), EngineError> {
        let Some(last) = &self.round else {
            return Ok(());
        };
        let began = Instant::now();
        let (start, length) = (self.generation(), last.next_length());
        let mut lifted: Vec<Glider> = last.lifted_at(start).collect();
        let on_board = self.hashlife.board()?;
        let whole_bounds = lifted
            .iter()
            .map(|glider| Rect::of_cell(glider.place))
            .chain(on_board.bounds())
            .reduce(Rect::union);
        // Once a round is as long as the pattern, nothing is safe. Near the edge of the universe, HashLife must see all.
        let is_over = length > LONGEST_ROUND
            || !self.can_sort(on_board.pattern())
            || whole_bounds.is_none_or(|it| {
                it.longer_side() < length as i128
                    || !Rect::UNIVERSE.encloses(it.grown(length as i128))
            });
        if is_over {
            self.hashlife
                .replace_cells(&on_board.pattern().overlaid(&pattern_of(lifted)))?;
            self.round = None;
            return Ok(());
        }

        let mut sorted = Sorted::new(on_board.pattern());
        let is_safe = Traffic::safety(&sorted, &lifted, length);
        let landing = pattern_of(lifted.extract_if(.., |glider| !is_safe(glider)));
        sorted.gliders.retain(is_safe);
        let leaving = pattern_of(sorted.gliders.iter().copied());
        self.hashlife
            .replace_cells(&on_board.pattern().without(&leaving).overlaid(&landing))?;
        self.hashlife.allow_steps_of(length);
        lifted.append(&mut sorted.gliders);
        self.round = Some(Round {
            start,
            length,
            lifted,
            sorting_time: began.elapsed(),
            running_time: Duration::ZERO,
        });
        Ok(())
    }

    fn can_sort(&self, pattern: &Pattern) -> bool {
        let affordable = self.hashlife.supply.limit() / 2 / BYTES_PER_BLOCK;
        pattern.block_count() < BLOCKS.end.min(affordable)
    }
}

impl Engine for StreamingHashLife {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        self.round = None;
        self.patience = None;
        self.hashlife.load(board)?;
        if self.can_sort(board.pattern()) && may_have_streams(board) {
            self.patience = Some(PATIENCE_PER_BLOCK * board.pattern().block_count() as u32);
            if shows_streams(board) {
                self.begin_lifting();
            }
        }
        Ok(())
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        if let Some(patience) = self.patience {
            self.run_patiently(generations, patience, stop)?;
            if stop.is_due() {
                return Ok(());
            }
        }
        while let Some(round) = &mut self.round {
            let now = self.hashlife.generation();
            let end = round.start.saturating_add(round.length);
            if now == target {
                return Ok(());
            } else if now == end {
                self.begin_round()?;
                continue;
            }
            let began = Instant::now();
            self.hashlife.advance(end.min(target) - now, stop)?;
            round.running_time += began.elapsed();
            if stop.is_due() {
                return Ok(());
            }
        }
        self.hashlife.advance(target - self.generation(), stop)
    }

    fn generation(&self) -> u128 {
        self.hashlife.generation()
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        let board = self.hashlife.board()?;
        let Some(round) = self.round.as_ref().filter(|round| !round.lifted.is_empty()) else {
            return Ok(board);
        };
        let lifted = pattern_of(round.lifted_at(board.generation()));
        Ok(board.with_pattern(board.pattern().overlaid(&lifted))?)
    }
}

impl FastEngine for StreamingHashLife {
    fn speed(&self) -> Option<f64> {
        let own = self.hashlife.speed()?;
        let with_sorting =
            |round: &Round| own.min(speed(round.length.max(FIRST_ROUND), round.sorting_time));
        Some(self.round.as_ref().map_or(own, with_sorting))
    }

    fn cache_bytes(&self) -> u64 {
        self.hashlife.cache_bytes()
    }

    fn shrink_cache(&mut self) -> bool {
        self.hashlife.shrink_cache()
    }

    fn unload(&mut self) {
        self.round = None;
        self.patience = None;
        self.hashlife.unload();
    }
}
