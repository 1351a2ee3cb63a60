//! The `auto` engine: whichever of the fast engines is measured to be fastest.
//!
//! One leads. At ever longer intervals a rival gets a short trial from the same board, and takes
//! over if it proves faster. Trials take a small share of the run, so a wrong guess costs little.
//! If the leader runs out of memory, the next engine in the list takes over.
//!
//! All times here are in seconds.

mod candidate;
mod probation;
mod timing;
mod trial;

use self::candidate::Candidate;
use self::probation::Probation;
use self::trial::Trial;
use super::budget::Supply;
use super::spec::{FastEngine as _, Spec};
use super::{Engine, EngineError, EngineKind, Stop};
use crate::board::Board;
use crate::rule::Rule;

const FIRST_REVIEW: f64 = 0.001;

/// A new leader is reviewed after this long at the latest.
const LATEST_FIRST_REVIEW: f64 = 0.25;

/// A board with more than this many times the blocks of the last is not the same run going on.
const MAX_GROWTH: f64 = 2.0;

pub struct Auto {
    /// The budget, in bytes.
    memory: f64,
    /// One for each entry in the list of engines. A leader or a rival is an index into it.
    candidates: Vec<Candidate>,
    leader: usize,
    trial: Option<Trial>,
    probation: Option<Probation>,
    /// Rivals take turns, starting after this one.
    last_tried: usize,
    times: Times,
    /// The number of 32×32 blocks on the board when it was last seen.
    blocks: f64,
    /// The rule and the generation of the board that was last loaded.
    rule: Rule,
    first_generation: u128,
    /// The board, while no engine has room for it.
    stranded: Option<Board>,
    warnings: Vec<String>,
}

/// Times since the leader took over.
#[derive(Clone, Copy, Default)]
struct Times {
    leading: f64,
    in_trials: f64,
    last_trial: f64,
    next_review: f64,
    /// The leader's greatest speed at a review.
    top_speed: f64,
    /// Whether the leader has had its first slice, which is not counted.
    is_warm: bool,
}

impl Auto {
    /// Chooses among `specs`, of which there must be at least one.
    pub fn new(specs: &[&'static Spec], supply: &Supply) -> Self {
        Self {
            memory: supply.limit() as f64,
            candidates: specs
                .iter()
                .map(|spec| Candidate::new(spec, supply))
                .collect(),
            leader: 0,
            trial: None,
            probation: None,
            last_tried: 0,
            times: Times::default(),
            blocks: 0.0,
            rule: Rule::default(),
            first_generation: u128::MAX,
            stranded: None,
            warnings: Vec::new(),
        }
    }

    fn leader(&self) -> &Candidate {
        &self.candidates[self.leader]
    }

    fn leader_mut(&mut self) -> &mut Candidate {
        &mut self.candidates[self.leader]
    }

    /// The usable engines other than the leader, starting with the one whose turn it is.
    fn rivals(&self) -> impl Iterator<Item = usize> {
        let count = self.candidates.len();
        (1..=count)
            .map(move |offset| (self.last_tried + offset) % count)
            .filter(|&index| index != self.leader && self.candidates[index].is_usable)
    }

    /// The first engine that asks to start on this board, or else the first that can run it.
    fn first_leader(&self, board: &Board) -> Option<usize> {
        let mut first_usable = None;
        for (index, candidate) in self.candidates.iter().enumerate() {
            if candidate.is_usable {
                if (candidate.spec.should_start)(board) {
                    return Some(index);
                }
                first_usable.get_or_insert(index);
            }
        }
        first_usable
    }

    /// Whether `board` looks like the present run going on, as it does after a pause.
    fn is_continued_by(&self, board: &Board) -> bool {
        *board.rule() == self.rule
            && board.generation() > self.first_generation
            && board.pattern().block_count() as f64 <= MAX_GROWTH * self.blocks
    }

    fn set_leader(&mut self, leader: usize) {
        self.leader = leader;
        self.probation = None;
        self.times = Times {
            // A new leader first gets as long as the old one had, so that they do not take turns.
            next_review: self.times.leading.clamp(FIRST_REVIEW, LATEST_FIRST_REVIEW),
            ..Times::default()
        };
        self.end_trial();
    }

    /// Runs the leader until its next review.
    fn lead(&mut self, target: u128, stop: &Stop) -> Result<(), EngineError> {
        let slice = (self.times.next_review - self.times.leading).max(FIRST_REVIEW / 2.0);
        let taken = self.leader_mut().run(target, slice, stop)?;
        // The first slice starts threads and touches new memory. Judged by that, a leader would
        // lose to a slower engine.
        if self.times.is_warm {
            self.times.leading += taken;
        }
        self.times.is_warm = true;
        Ok(())
    }

    fn load_leader(&mut self, board: &Board) -> Result<(), EngineError> {
        match self.leader_mut().engine.load(board) {
            Err(error) if error.is_out_of_memory() => self.fall_back(board, error),
            outcome => outcome,
        }
    }

    /// The leader has no room for `board`. Another engine may, with all the memory to itself.
    fn fall_back(&mut self, board: &Board, error: EngineError) -> Result<(), EngineError> {
        let failed = self.kind();
        self.leader_mut().is_usable = false;
        self.trial = None;
        for candidate in &mut self.candidates {
            candidate.unload();
        }
        let rivals: Vec<usize> = self.rivals().collect();
        for rival in rivals {
            let candidate = &mut self.candidates[rival];
            let kind = candidate.spec.kind;
            let Err(refusal) = candidate.engine.load(board) else {
                let warning = format!("The {kind} engine took over from {failed}: {error}.");
                self.warnings.push(warning);
                self.set_leader(rival);
                return Ok(());
            };
            candidate.is_usable = false;
            candidate.unload();
            let warning = format!("The {kind} engine could not take over: {refusal}.");
            self.warnings.push(warning);
        }
        self.stranded = Some(board.clone());
        Err(error)
    }

    /// Does the next piece of work on the way to `target`.
    fn work(&mut self, target: u128, stop: &Stop) -> Result<(), EngineError> {
        if self.rivals().next().is_none() {
            let generations = target - self.generation();
            return self.leader_mut().engine.advance(generations, stop);
        }
        if self.probation.is_some() {
            return self.continue_probation(target, stop);
        }
        let is_review_due = self.times.leading >= self.times.next_review;
        if self.trial.is_none() && is_review_due && !self.leader().is_untimed() {
            self.review(target, stop)?;
        }
        match self.trial {
            _ if self.generation() == target => Ok(()),
            Some(trial) => self.continue_trial(trial, target, stop),
            None if self.probation.is_some() => Ok(()),
            None => self.lead(target, stop),
        }
    }
}

/// Refuses a rule that none of these engines can run, with each one's reason.
pub fn check(specs: &[&Spec], rule: &Rule) -> Result<(), String> {
    let mut reasons = Vec::new();
    for spec in specs {
        match (spec.check)(rule) {
            Ok(()) => return Ok(()),
            Err(reason) => reasons.push(reason),
        }
    }
    Err(format!("no engine can run this: {}", reasons.join("; ")))
}

impl Engine for Auto {
    fn kind(&self) -> EngineKind {
        self.leader().spec.kind
    }

    /// Keeps every cache, unless the rule changes. A run that goes on also keeps its leader and trial.
    fn load(&mut self, board: &Board) -> Result<(), EngineError> {
        let specs: Vec<&Spec> = self.candidates.iter().map(|each| each.spec).collect();
        check(&specs, board.rule()).map_err(EngineError::Unsuitable)?;
        let goes_on = self.is_continued_by(board);
        for candidate in &mut self.candidates {
            if *board.rule() != self.rule {
                candidate.unload();
            }
            candidate.is_usable = (candidate.spec.check)(board.rule()).is_ok();
            candidate.earlier_cache = candidate.engine.cache_bytes();
        }
        self.rule = board.rule().clone();
        self.first_generation = board.generation();
        self.blocks = board.pattern().block_count() as f64;
        self.stranded = None;

        if goes_on {
            // The board may have been edited, so the choice is looked at again soon.
            let soon = self.times.leading + LATEST_FIRST_REVIEW;
            self.times.next_review = self.times.next_review.min(soon);
        } else {
            self.times = Times::default();
            self.set_leader(self.first_leader(board).unwrap_or_default());
        }
        self.load_leader(board)?;
        match self.trial {
            Some(trial) => self.start_trial(trial, board),
            None => Ok(()),
        }
    }

    fn advance(&mut self, generations: u128, stop: &Stop) -> Result<(), EngineError> {
        let target = self.target(generations)?;
        if let Some(board) = self.stranded.clone() {
            self.load(&board)?;
        }
        while self.generation() < target {
            if let Err(error) = self.work(target, stop) {
                if !error.is_out_of_memory() || self.rivals().next().is_none() {
                    return Err(error);
                }
                let board = self.board()?;
                self.fall_back(&board, error)?;
            }
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> u128 {
        match &self.stranded {
            Some(board) => board.generation(),
            None => self.leader().engine.generation(),
        }
    }

    fn board(&mut self) -> Result<Board, EngineError> {
        if let Some(board) = &self.stranded {
            return Ok(board.clone());
        }
        let board = self.leader_mut().engine.board()?;
        self.blocks = board.pattern().block_count() as f64;
        Ok(board)
    }

    fn take_warnings(&mut self) -> Vec<String> {
        for candidate in &mut self.candidates {
            self.warnings.extend(candidate.engine.take_warnings());
        }
        std::mem::take(&mut self.warnings)
    }
}

#[cfg(test)]
impl Auto {
    pub fn cache_bytes(&self) -> u64 {
        let caches = self.candidates.iter().map(|each| each.engine.cache_bytes());
        caches.sum()
    }

    pub fn is_in_trial(&self) -> bool {
        self.trial.is_some()
    }

    pub fn is_on_probation(&self) -> bool {
        self.probation.is_some()
    }
}
