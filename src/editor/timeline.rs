//! The timeline: a start, and each edit at its generation. Everything between can be recomputed.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::board::Board;

/// The board after the last edit at its generation.
pub struct Keyframe {
    /// Unique in the process, so that a checkpoint can say what it evolved from.
    pub id: u64,
    pub board: Board,
}

impl Keyframe {
    fn new(board: Board) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            board,
        })
    }
}

#[derive(Clone)]
pub struct Timeline {
    /// Never empty, and in order of generation.
    keyframes: Vec<Arc<Keyframe>>,
    /// The furthest generation visited.
    end: u128,
}

impl Default for Timeline {
    fn default() -> Self {
        Self::starting_at(Board::default())
    }
}

impl Timeline {
    pub fn starting_at(board: Board) -> Self {
        Self {
            end: board.generation(),
            keyframes: vec![Keyframe::new(board)],
        }
    }

    pub fn span(&self) -> RangeInclusive<u128> {
        self.keyframes[0].board.generation()..=self.end
    }

    fn count_until(&self, generation: u128) -> usize {
        self.keyframes
            .partition_point(|keyframe| keyframe.board.generation() <= generation)
    }

    /// The last keyframe at or before `generation`, or else the first.
    pub fn keyframe_before(&self, generation: u128) -> &Keyframe {
        &self.keyframes[self.count_until(generation).saturating_sub(1)]
    }

    pub fn next_edit_after(&self, generation: u128) -> Option<u128> {
        self.keyframes
            .get(self.count_until(generation))
            .map(|keyframe| keyframe.board.generation())
    }

    /// Makes `board` the last word on its generation, and drops what came after.
    pub fn record_edit(&mut self, board: Board) {
        self.keyframes
            .retain(|keyframe| keyframe.board.generation() < board.generation());
        self.end = board.generation();
        self.keyframes.push(Keyframe::new(board));
    }

    /// Notes that a generation was reached, and gives its board after any edits.
    pub fn visit(&mut self, board: Board) -> Board {
        self.end = self.end.max(board.generation());
        let keyframe = &self.keyframe_before(board.generation()).board;
        if keyframe.generation() == board.generation() {
            keyframe.clone()
        } else {
            board
        }
    }
}
