//! The population of each generation that has been on screen, and how fast they are passing.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use super::timeline::Keyframe;
use crate::board::Board;

const MAX_SAMPLES: usize = 1000;

/// A stretch of generations that were not seen is a gap if it is more than this share of the whole,
/// and more than a slow frame may skip.
const SHARE_TO_BRIDGE: f64 = 0.02;
const GENERATIONS_TO_BRIDGE: f64 = 16.0;

/// The rate is measured over about this long.
const RATE_WINDOW: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct PopulationHistory {
    /// The id of the timeline's first keyframe.
    first: Option<u64>,
    /// The timeline's first generation.
    start: f64,
    last_board: Board,
    /// In order of generation.
    samples: Vec<Sample>,
    recent: VecDeque<Shown>,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub generation: f64,
    pub population: f64,
    /// The most seen from here up to the next sample, which thinning would otherwise lose.
    highest: f64,
    /// The longest stretch of generations before this sample that was not seen.
    unseen: f64,
}

struct Shown {
    time: Instant,
    generation: u128,
}

impl PopulationHistory {
    /// The samples, in pieces with a gap between each and the next, of which nothing is known.
    pub fn curves(&self) -> impl Iterator<Item = &[Sample]> {
        let length = match self.samples.as_slice() {
            [first, .., last] => last.generation - first.generation,
            _ => 0.0,
        };
        let widest = GENERATIONS_TO_BRIDGE.max(length * SHARE_TO_BRIDGE);
        self.samples.chunk_by(move |_, next| next.unseen <= widest)
    }

    /// The highest population that has been on screen.
    pub fn highest(&self) -> f64 {
        self.samples
            .iter()
            .map(|sample| sample.highest)
            .fold(0.0, f64::max)
    }

    /// Whether no generation was skipped, so that the highest is the true peak.
    pub fn is_complete(&self) -> bool {
        self.samples.iter().all(|sample| sample.unseen == 0.0)
    }

    /// Generations a second, as measured.
    pub fn rate(&self) -> f64 {
        match (self.recent.front(), self.recent.back()) {
            (Some(first), Some(last)) if last.time > first.time => {
                let generations = last.generation.saturating_sub(first.generation);
                generations as f64 / (last.time - first.time).as_secs_f64()
            }
            _ => 0.0,
        }
    }

    pub(super) fn sample(&mut self, first: &Keyframe, board: &Board, is_running: bool) {
        if self.first != Some(first.id) {
            *self = Self {
                first: Some(first.id),
                start: first.board.generation() as f64,
                ..Self::default()
            };
        }
        if !is_running {
            self.recent.clear();
        }
        if self.samples.is_empty() || !self.last_board.is_same(board) {
            self.last_board = board.clone();
            self.add_to_rate(board.generation());
            self.add_sample(board.generation() as f64, board.population().to_f64());
        }
    }

    fn add_to_rate(&mut self, generation: u128) {
        self.recent.push_back(Shown {
            time: Instant::now(),
            generation,
        });
        while self.recent.len() > 2 && self.recent[1].time.elapsed() > RATE_WINDOW {
            self.recent.pop_front();
        }
    }

    fn add_sample(&mut self, generation: f64, population: f64) {
        // Going back forgets the samples from there on, but not how well the way there was seen.
        let kept = self
            .samples
            .partition_point(|sample| sample.generation < generation);
        let unseen_at_most = self
            .samples
            .get(kept)
            .map_or(f64::INFINITY, |next| next.unseen);
        self.samples.truncate(kept);
        let unseen = match self.samples.last() {
            Some(last) => (generation - last.generation - 1.0).clamp(0.0, unseen_at_most),
            None => generation - self.start,
        };
        if self.samples.len() >= MAX_SAMPLES {
            self.thin(generation);
        }
        self.samples.push(Sample {
            generation,
            population,
            highest: population,
            unseen,
        });
    }

    /// Thinning to an even spacing keeps the early part of a long run in the picture.
    fn thin(&mut self, now: f64) {
        let spacing = 2.0 * (now - self.samples[0].generation) / MAX_SAMPLES as f64;
        let mut thinned: Vec<Sample> = Vec::new();
        let mut unseen: f64 = 0.0;
        for sample in &self.samples {
            unseen = unseen.max(sample.unseen);
            match thinned.last_mut() {
                Some(last) if sample.generation - last.generation < spacing => {
                    last.highest = last.highest.max(sample.highest);
                }
                _ => {
                    thinned.push(Sample { unseen, ..*sample });
                    unseen = 0.0;
                }
            }
        }
        self.samples = thinned;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(population: &PopulationHistory) -> Vec<usize> {
        population.curves().map(<[Sample]>::len).collect()
    }

    #[test]
    fn a_jump_leaves_a_gap_and_no_claim_to_know_the_peak() {
        let mut population = PopulationHistory::default();
        for generation in [0, 1, 2] {
            population.add_sample(generation.into(), 5.0);
        }
        assert!(population.is_complete());
        population.add_sample(1103.0, 116.0);
        assert_eq!(lengths(&population), [3, 1]);
        assert!(!population.is_complete());

        population.add_sample(1.0, 5.0);
        assert_eq!(lengths(&population), [2]);
        assert!(population.is_complete());
    }

    #[test]
    fn a_board_that_comes_back_in_mid_run_makes_no_such_claim_either() {
        let mut population = PopulationHistory::default();
        population.add_sample(1103.0, 116.0);
        assert!(!population.is_complete());
    }

    #[test]
    fn thinning_a_long_run_makes_no_gap_and_keeps_the_peak() {
        let mut population = PopulationHistory::default();
        for generation in 0..20_000 {
            population.add_sample(
                generation.into(),
                if generation == 777 { 99.0 } else { 5.0 },
            );
        }
        assert!(matches!(lengths(&population)[..], [400..=MAX_SAMPLES]));
        assert!(population.is_complete());
        assert_eq!(population.highest(), 99.0);
    }
}
