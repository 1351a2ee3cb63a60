//! The timeline: a start, and each edit at its generation. Everything between can be recomputed.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use crate::board::{Board, BoardError};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// The board after the last edit at its generation.
#[derive(Debug, PartialEq)]
pub struct Keyframe {
    /// Unique in the process, so that a checkpoint can say what it evolved from.
    pub id: u64,
    pub board: Board,
    /// The generation at which the board settles if it is left alone, once that has been found.
    pub settles_at: OnceLock<u128>,
}

impl Keyframe {
    fn new(board: Board) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Arc::new(Self {
            id,
            board,
            settles_at: OnceLock::new(),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// Never empty, and in order of generation.
    keyframes: Vec<Arc<Keyframe>>,
    /// The furthest generation visited.
    end: u128,
    /// The top-left corner of the pattern as it was opened, from which its labels are placed.
    origin: Point,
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
            origin: board.bounds().map(Rect::corner).unwrap_or_default(),
            keyframes: vec![Keyframe::new(board)],
        }
    }

    pub fn span(&self) -> RangeInclusive<u128> {
        self.keyframes[0].board.generation()..=self.end
    }

    /// Whether both are clones of one value. Unlike `==`, this compares no cells.
    pub fn is_same(&self, other: &Self) -> bool {
        self.end == other.end && self.version() == other.version()
    }

    /// Differs between timelines whose keyframes differ.
    pub fn version(&self) -> u64 {
        // Keyframes come and go only at the end, so the last stands for the whole list.
        self.keyframe_before(u128::MAX).id
    }

    pub fn origin(&self) -> Point {
        self.origin
    }

    pub fn keyframes(&self) -> impl Iterator<Item = &Keyframe> {
        self.keyframes.iter().map(Arc::as_ref)
    }

    /// The start, and then each edit.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.keyframes.iter().map(|keyframe| &keyframe.board)
    }

    /// The last keyframe at or before `generation`, or else the first.
    pub fn keyframe_before(&self, generation: u128) -> &Keyframe {
        &self.keyframes[self.count_until(generation).saturating_sub(1)]
    }

    pub fn next_edit_after(&self, generation: u128) -> Option<u128> {
        let keyframe = self.keyframes.get(self.count_until(generation))?;
        Some(keyframe.board.generation())
    }

    /// Makes `board` the last word on its generation, and drops what came after.
    pub fn record_edit(&mut self, board: Board) {
        self.keyframes
            .retain(|keyframe| keyframe.board.generation() < board.generation());
        self.end = board.generation();
        self.keyframes.push(Keyframe::new(board));
    }

    /// The same timeline, with `table` wherever it has another table of that name.
    pub fn with_table(&self, table: &Rule) -> Result<Self, BoardError> {
        let is_outdated = |board: &Board| board.rule().is_other_table_named_as(table);
        if !self.boards().any(is_outdated) {
            return Ok(self.clone());
        }
        let mut keyframes = Vec::new();
        for mut board in self.boards().cloned() {
            if is_outdated(&board) {
                board = board.with_rule(table.with_grid(board.rule().grid()))?;
            }
            keyframes.push(Keyframe::new(board));
        }
        Ok(Self { keyframes, ..*self })
    }

    pub fn forget_edits_after(&mut self, generation: u128) {
        self.keyframes.truncate(self.count_until(generation).max(1));
    }

    /// Drops every keyframe, and begins again with `board`.
    pub fn restart_at(&mut self, board: Board) {
        self.end = board.generation();
        self.keyframes = vec![Keyframe::new(board)];
    }

    /// Leaves out the earliest edits until the rest fit in `max_bytes`, and says how many that was.
    /// The start and the last edit always stay, and so does the edit that leads to `shown`.
    pub fn thin(&mut self, max_bytes: usize, shown: u128) -> usize {
        let always = [0, shown, u128::MAX].map(|generation| self.keyframe_before(generation).id);
        let before = self.keyframes.len();
        let mut bytes = 0;
        self.keyframes.reverse();
        self.keyframes.retain(|keyframe| {
            if always.contains(&keyframe.id) {
                return true;
            }
            if bytes <= max_bytes {
                bytes += keyframe.board.pattern().bytes();
            }
            bytes <= max_bytes
        });
        self.keyframes.reverse();
        before - self.keyframes.len()
    }

    pub fn extend_to(&mut self, generation: u128) {
        self.end = self.end.max(generation);
    }

    /// Forgets that any later generation was visited, but keeps every edit.
    pub fn end_at(&mut self, generation: u128) {
        let last_edit = self.keyframe_before(u128::MAX).board.generation();
        self.end = generation.max(last_edit);
    }

    /// The board that was edited in at this generation, if there is one.
    pub fn edit_at(&self, generation: u128) -> Option<&Board> {
        let board = &self.keyframe_before(generation).board;
        (board.generation() == generation).then_some(board)
    }

    fn count_until(&self, generation: u128) -> usize {
        self.keyframes
            .partition_point(|keyframe| keyframe.board.generation() <= generation)
    }
}
