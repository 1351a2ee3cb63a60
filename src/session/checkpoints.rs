//! Boards kept along the timeline, so that rewinding recomputes little. They are only a cache.

use std::time::Duration;

use web_time::Instant;

use crate::board::Board;
use crate::memory;

const MAX_BYTES: u64 = 256 << 20;
const MAX_COUNT: usize = 512;

/// Checkpoints are spaced by the time they took to reach, which bounds the time to reach them again.
pub const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(250);

struct Checkpoint {
    /// The id of the keyframe that it evolved from.
    keyframe: u64,
    board: Board,
    bytes: usize,
}

#[derive(Default)]
pub struct Checkpoints {
    /// In order of keyframe, then generation.
    kept: Vec<Checkpoint>,
    last_taken: Option<Instant>,
    evicted: Vec<Board>,
}

impl Checkpoints {
    pub fn after(&self, keyframe: u64) -> impl Iterator<Item = &Board> {
        let own = self
            .kept
            .iter()
            .filter(move |checkpoint| checkpoint.keyframe == keyframe);
        own.map(|checkpoint| &checkpoint.board)
    }

    /// Keeps `board` if one is due.
    pub fn offer(&mut self, keyframe: u64, board: &Board) {
        if self
            .last_taken
            .is_none_or(|taken| taken.elapsed() >= CHECKPOINT_INTERVAL)
        {
            self.last_taken = Some(Instant::now());
            let max_bytes = memory::history_limit(MAX_BYTES) as usize;
            self.insert(keyframe, board, max_bytes);
        }
    }

    /// The boards that are no longer kept. Freeing a large one would cost a frame.
    pub fn take_evicted(&mut self) -> Vec<Board> {
        std::mem::take(&mut self.evicted)
    }

    fn insert(&mut self, keyframe: u64, board: &Board, max_bytes: usize) {
        let now = board.generation();
        let order = |checkpoint: &Checkpoint| (checkpoint.keyframe, checkpoint.board.generation());
        if let Err(at) = self.kept.binary_search_by_key(&(keyframe, now), order) {
            let checkpoint = Checkpoint {
                keyframe,
                board: board.clone(),
                bytes: board.pattern().bytes(),
            };
            self.kept.insert(at, checkpoint);
        }
        while self.kept.len() > MAX_COUNT || self.bytes() > max_bytes {
            let worth = |at: usize| self.worth(at, keyframe, now);
            let least = (0..self.kept.len()).min_by(|&a, &b| worth(a).total_cmp(&worth(b)));
            let checkpoint = self.kept.remove(least.unwrap_or_default());
            self.evicted.push(checkpoint.board);
        }
    }

    fn bytes(&self) -> usize {
        self.kept.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    /// The gap that dropping a checkpoint would leave, against its distance from the present. So
    /// they stay dense nearby, and thin out evenly into the past. Other keyframes' go first.
    fn worth(&self, at: usize, keyframe: u64, now: u128) -> f64 {
        let generation_at = |at: usize| {
            let checkpoint = self.kept.get(at)?;
            (checkpoint.keyframe == keyframe).then(|| checkpoint.board.generation())
        };
        let Some(own) = generation_at(at) else {
            return 0.0;
        };
        let before = at.checked_sub(1).and_then(generation_at).unwrap_or(0);
        let after = generation_at(at + 1).unwrap_or(own.max(now));
        (after - before) as f64 / (own.abs_diff(now) as f64 + 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::soup;

    #[test]
    fn checkpoints_stay_under_the_cap_and_thin_out_into_the_past() {
        let mut checkpoints = Checkpoints::default();
        let start = soup(64, 64, 1, "Life");
        for generation in 1..=2000 {
            let board =
                Board::new(start.pattern().clone(), start.rule().clone(), generation).unwrap();
            checkpoints.insert(7, &board, 20 * start.pattern().bytes());
        }
        let kept: Vec<u128> = checkpoints.after(7).map(Board::generation).collect();
        assert_eq!(kept.len(), 20);
        assert!(kept[0] < 1200 && kept[16] > 1980, "{kept:?}");
    }
}
