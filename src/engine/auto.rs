//! The `auto` engine: whichever of the fast engines is measured to be fastest.
//!
//! One leads. At ever longer intervals a rival gets a short trial from the same board, and takes
//! over if it proves faster. Trials take a small share of the run, so a wrong guess costs little.
//! If the leader runs out of memory, the next engine in the list takes over.
//!
//! All times here are in seconds.

use std::time::{Duration, Instant};

use super::budget::Supply;
use super::sharing::SharingEngine;
use super::spec::{FastEngine, Race, Spec};
use super::{Engine, EngineError, EngineKind, Stop};
use crate::board::Board;
use crate::rule::Rule;

const FIRST_REVIEW: f64 = 0.001;

/// A new leader is reviewed after this long at the latest.
const LATEST_FIRST_REVIEW: f64 = 0.25;

/// Reviews come each time the leader's running time has grown by this factor.
const REVIEW_RATIO: f64 = 1.5;

/// The share of the leader's time that is set aside for trials.
const TRIAL_SHARE: f64 = 0.04;

/// The shortest useful trial of an empty board.
const TRIAL_OVERHEAD: f64 = 0.0004;

/// A trial runs in slices, so that its speed is the latest and its memory is watched.
const LONGEST_TRIAL_SLICE: f64 = 0.01;

/// A trial ends when the rival's cache has grown by this share of the memory.
const TRIAL_CACHE_SHARE: f64 = 1.0 / 4.0;

/// A rival's cache is kept for its next trial if it has grown by no more than this share of the memory.
const KEPT_CACHE_SHARE: f64 = 1.0 / 16.0;

/// A board with more than this many times the blocks of the last is not the same run going on.
const MOST_GROWTH: f64 = 2.0;

pub struct Auto {
    /// The budget, in bytes.
    memory: f64,
    /// One for each entry in the list of engines. `leader` and [`Trial::rival`] are indexes into it.
    candidates: Vec<Candidate>,
    leader: usize,
    trial: Option<Trial>,
    /// Rivals take turns, starting after this one.
    last_tried: usize,
    times: Times,
    /// The number of 32×32 blocks on the board when it was last seen.
    blocks: f64,
    /// Those of the board that was last loaded.
    rule: Rule,
    first_generation: u128,
    /// The board, while no engine has room for it.
    stranded: Option<Board>,
    warnings: Vec<String>,
}

struct Candidate {
    spec: &'static Spec,
    engine: SharingEngine,
    /// False if it cannot run the rule, or has run out of memory with all of that to itself.
    is_usable: bool,
    /// Generations a second, when it last ran.
    timed_speed: f64,
    /// The bytes that its cache had when the board was loaded. Trials leave those alone.
    earlier_cache: u64,
    /// Trials recur, and the user hears of only the first that fails.
    has_failed_trial: bool,
}

#[derive(Clone, Copy)]
struct Trial {
    rival: usize,
    time_left: f64,
}

/// Times since the leader took over.
#[derive(Default)]
struct Times {
    leading: f64,
    in_trials: f64,
    next_review: f64,
}

impl Auto {
    /// Chooses among `specs`, of which there must be at least one.
    pub fn new(specs: &[&'static Spec], supply: &Supply) -> Self {
        let candidate = |spec: &&'static Spec| Candidate {
            spec,
            engine: SharingEngine::new(spec, supply),
            is_usable: false,
            timed_speed: 0.0,
            earlier_cache: 0,
            has_failed_trial: false,
        };
        Self {
            memory: supply.limit() as f64,
            candidates: specs.iter().map(candidate).collect(),
            leader: 0,
            trial: None,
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
                if (candidate.spec.should_start)(board.pattern()) {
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
            && board.pattern().block_count() as f64 <= MOST_GROWTH * self.blocks
    }

    fn set_leader(&mut self, leader: usize) {
        self.leader = leader;
        self.times = Times {
            // A new leader first gets as long as the old one had, so that they do not take turns.
            next_review: self.times.leading.clamp(FIRST_REVIEW, LATEST_FIRST_REVIEW),
            ..Times::default()
        };
        self.end_trial();
    }

    /// Frees the rivals' memory, but for caches that cost little to keep.
    fn end_trial(&mut self) {
        self.trial = None;
        let most_kept = KEPT_CACHE_SHARE * self.memory;
        for (index, candidate) in self.candidates.iter_mut().enumerate() {
            let has_cache = candidate.engine.cache_bytes() > 0;
            let is_worth_keeping = has_cache && candidate.cache_growth() <= most_kept;
            if index != self.leader && !is_worth_keeping {
                candidate.unload();
            }
        }
    }

    /// Runs the leader until its next review.
    fn lead(&mut self, target: u128, stop: &Stop) -> Result<(), EngineError> {
        let slice = (self.times.next_review - self.times.leading).max(FIRST_REVIEW / 2.0);
        self.times.leading += self.leader_mut().run(target, slice, stop)?;
        Ok(())
    }

    /// Starts a trial, if one is worth its time.
    fn review(&mut self, target: u128, stop: &Stop) -> Result<(), EngineError> {
        self.times.next_review = REVIEW_RATIO * self.times.leading;
        let worth_trying = |&rival: &usize| self.trial_time(rival, target).is_some();
        let Some(rival) = self.rivals().find(worth_trying) else {
            return Ok(());
        };
        self.last_tried = rival;

        let odd_part = (target - self.generation()) % self.candidates[rival].spec.round_step;
        let is_quick = (odd_part as f64) < self.leader().speed() * self.times.leading / 2.0;
        if odd_part > 0 && is_quick {
            self.leader_mut().engine.advance(odd_part, stop)?;
        }

        // The snapshot shows how large the board has become, which may change the answer.
        let start = Instant::now();
        let board = self.board()?;
        if let Some(time_left) = self.trial_time(rival, target) {
            self.start_trial(Trial { rival, time_left }, &board);
        }
        self.times.in_trials += start.elapsed().as_secs_f64();
        Ok(())
    }

    fn start_trial(&mut self, trial: Trial, board: &Board) {
        match self.candidates[trial.rival].engine.load(board) {
            Ok(()) => self.trial = Some(trial),
            Err(error) => self.fail_trial(trial.rival, &error),
        }
    }

    fn shortest_trial(&self, rival: usize) -> f64 {
        TRIAL_OVERHEAD + self.blocks * self.candidates[rival].spec.trial_time_per_block
    }

    fn trial_time(&self, rival: usize, target: u128) -> Option<f64> {
        (self.candidates[rival].spec.trial_time)(&Race {
            leader_speed: self.leader().speed(),
            leader_time: self.times.leading,
            generations_left: target - self.generation(),
            blocks: self.blocks,
            spare_time: TRIAL_SHARE * self.times.leading - self.times.in_trials,
            shortest_trial: self.shortest_trial(rival),
        })
    }

    /// Runs one slice of a trial.
    fn continue_trial(
        &mut self,
        trial: Trial,
        target: u128,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        if self.candidates[trial.rival].engine.generation() > target {
            // The trial began on the way to a later target.
            self.times.in_trials += trial.time_left;
            self.end_trial();
            return Ok(());
        }
        let slice = (self.shortest_trial(trial.rival) / 2.0)
            .min(LONGEST_TRIAL_SLICE)
            .min(trial.time_left);
        let taken = match self.candidates[trial.rival].run(target, slice, stop) {
            Ok(taken) => taken,
            Err(error) if !error.is_out_of_memory() => {
                // The pattern itself has passed a limit, which the leader would take longer to find.
                self.set_leader(trial.rival);
                return Err(error);
            }
            Err(error) => {
                self.times.in_trials += trial.time_left;
                self.fail_trial(trial.rival, &error);
                return Ok(());
            }
        };
        self.times.in_trials += taken;

        let rival = &self.candidates[trial.rival];
        let reached = rival.engine.generation();
        if reached > self.generation() && rival.score() > self.leader().score() {
            self.set_leader(trial.rival);
            return Ok(());
        }
        let time_left = trial.time_left - taken;
        let most_cache = TRIAL_CACHE_SHARE * self.memory;
        let has_room = rival.cache_growth() < most_cache;
        if time_left > 0.0 && reached < target && has_room {
            self.trial = Some(Trial { time_left, ..trial });
            return Ok(());
        }
        self.lose_trial(trial.rival)
    }

    /// Ends a trial that the rival lost. The leader carries on from the rival's board if that pays.
    fn lose_trial(&mut self, rival: usize) -> Result<(), EngineError> {
        let leader = self.leader();
        let reached = self.candidates[rival].engine.generation();
        let time_saved = reached.saturating_sub(self.generation()) as f64 / leader.speed();
        let time_to_move = self.blocks * leader.spec.trial_time_per_block;
        if leader.spec.starts_at_full_speed && time_saved > time_to_move {
            let board = self.candidates[rival].engine.board()?;
            self.end_trial();
            return self.load_leader(&board);
        }
        self.end_trial();
        Ok(())
    }

    fn fail_trial(&mut self, rival: usize, error: &EngineError) {
        if !self.candidates[rival].has_failed_trial {
            self.candidates[rival].has_failed_trial = true;
            self.warnings.push(format!(
                "The {} engine could not be tried, so the run stays on {} and may be slow: {error}.",
                self.candidates[rival].spec.kind,
                self.kind(),
            ));
        }
        self.end_trial();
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
        if self.trial.is_none() && self.times.leading >= self.times.next_review {
            self.review(target, stop)?;
        }
        match self.trial {
            _ if self.generation() == target => Ok(()),
            Some(trial) => self.continue_trial(trial, target, stop),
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

impl Candidate {
    fn cache_growth(&self) -> f64 {
        self.engine.cache_bytes().saturating_sub(self.earlier_cache) as f64
    }

    fn unload(&mut self) {
        self.engine.unload();
        self.earlier_cache = 0;
    }

    /// Generations a second.
    fn speed(&self) -> f64 {
        self.engine.speed().unwrap_or(self.timed_speed)
    }

    /// The engine with the higher score leads.
    fn score(&self) -> f64 {
        self.spec.speed_bonus * self.speed()
    }

    /// Runs towards `target` for at most `time`, and gives the time it took.
    fn run(&mut self, target: u128, time: f64, stop: &Stop) -> Result<f64, EngineError> {
        let start = Instant::now();
        let from = self.engine.generation();
        let slice = stop.within(Duration::from_secs_f64(time));
        self.engine.advance(target - from, &slice)?;
        let taken = start.elapsed().as_secs_f64();
        self.timed_speed = (self.engine.generation() - from) as f64 / taken;
        Ok(taken)
    }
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
        if let Some(trial) = self.trial {
            self.start_trial(trial, board);
        }
        Ok(())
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
}
