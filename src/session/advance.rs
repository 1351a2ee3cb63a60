//! Bringing about the generations that playback asks for.
//!
//! The board on screen is the truth. A run of a fast engine remembers the board that it last agreed
//! on, and is dropped whenever the screen's differs, whatever the reason.
//!
//! In each frame, call [`Session::take_generations`], then [`Session::order_generations`], then
//! [`Session::observe`].

use std::time::Duration;

use super::Session;
use super::playback::Playback;
use super::run::{EngineRun, Orders, Progress};
use super::settling::WhenSettled;
use super::undo::Gesture;
use crate::board::Board;
use crate::engine::{self, EngineKind};
use crate::jobs::Jobs;

impl Session {
    /// Whether generations should pass at the chosen speed.
    pub fn is_advancing(&self) -> bool {
        self.is_running() && !self.is_held()
    }

    /// The furthest that an engine may go in one piece. It must stop at an edit, which is replayed.
    pub fn limit(&self) -> u128 {
        let now = self.board().generation();
        let next_edit = self.state.timeline.next_edit_after(now);
        let end = self.playback.goal().or(self.settling.pause_after(now));
        [next_edit, end, self.next_cue()]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(u128::MAX)
    }

    /// The fast engine that was chosen, or that made the last generation if it can make the next.
    pub fn fast_engine(&self) -> EngineKind {
        match self.engine_choice {
            EngineKind::Auto | EngineKind::Cells => {
                engine::suitable(self.engine.last_at_work, self.board().rule())
            }
            chosen => chosen,
        }
    }

    /// How far a fast engine has got on its way to a goal.
    pub fn progress(&self) -> Option<Progress> {
        let run = self.run.as_ref()?;
        run.orders.goal.is_some().then(|| run.progress())
    }

    #[cfg(test)]
    pub fn has_snapshot_waiting(&self) -> bool {
        self.run.as_ref().is_some_and(EngineRun::has_snapshot)
    }

    /// Shows another generation of this timeline: `board`, or the edit that was made to it.
    pub fn arrive(&mut self, board: Board) {
        let generation = board.generation();
        let (gesture, end) = match self.playback {
            Playback::GoingTo {
                generation,
                by_steps: true,
            } => (Gesture::Steps, Some(generation)),
            Playback::GoingTo {
                generation,
                by_steps: false,
            } => (Gesture::Travel, Some(generation)),
            Playback::Paused | Playback::Running => (
                Gesture::Travel,
                self.settling.pause_after(self.board().generation()),
            ),
        };
        self.history.remember(&self.state, Some(gesture));
        self.note_replayed_edits(generation);

        let timeline = &mut self.state.timeline;
        timeline.extend_to(generation);
        if self.settling.has_overshot && self.settling.generation() == Some(generation) {
            timeline.end_at(generation);
        }
        let board = timeline.edit_at(generation).cloned().unwrap_or(board);
        self.keep_checkpoint(&board);
        self.state.document.board = board;

        if end == Some(generation) || generation == u128::MAX {
            self.pause();
        }
    }

    fn keep_checkpoint(&mut self, board: &Board) {
        let keyframe = self.state.timeline.keyframe_before(board.generation());
        self.checkpoints.offer(keyframe.id, board);
    }

    /// Shows the newest generation that the fast engine has made, and adds to `warnings` what it had
    /// to say. After an error the session is paused at the last whole generation.
    pub fn take_generations(&mut self, warnings: &mut Vec<String>) -> anyhow::Result<()> {
        let Some(mut run) = self.run.take() else {
            return Ok(());
        };
        if !self.wants_results_of(&run) {
            return Ok(());
        }
        let report = run.take_report();
        warnings.extend(report.warnings);
        if let Some(snapshot) = report.snapshot {
            self.engine.last_at_work = snapshot.engine;
            self.prepared = snapshot.prepared;
            let generation = snapshot.board.generation();
            let is_destination = run.orders.goal.is_none_or(|goal| goal == generation);
            let is_furthest = report.error.is_some() && generation > self.board().generation();
            if is_destination || is_furthest {
                run.shown = snapshot.board.clone();
                self.arrive(snapshot.board);
            } else {
                self.keep_checkpoint(&snapshot.board);
            }
        }
        if let Some(error) = report.error {
            self.pause();
            return Err(error);
        }
        self.run = Some(run);
        Ok(())
    }

    fn wants_results_of(&self, run: &EngineRun) -> bool {
        if !run.shown.is_same(self.board()) || run.orders.timeline != self.state.timeline.version()
        {
            return false;
        }
        if run.orders.goal.is_some() {
            // While scrubbing, a goal that was reached is worth showing even if there is a newer one.
            self.playback.goal().is_some()
        } else {
            // The limit can come nearer: it may have turned out that the board settles on the way.
            self.is_advancing() && run.target() <= self.limit()
        }
    }

    /// Sets a fast engine to work on what playback asks for, as `delta` has passed. If something
    /// else is making those generations, the engine rests.
    pub fn order_generations(&mut self, is_made_elsewhere: bool, delta: Duration, jobs: &mut Jobs) {
        if self.playback.goal() == Some(self.board().generation()) {
            self.pause();
        }
        let is_wanted = self.is_advancing() || self.playback.goal().is_some();
        if !is_wanted || is_made_elsewhere {
            self.run = None;
            return;
        }

        let orders = self.orders();
        let is_current = |run: &EngineRun| run.orders == orders && run.shown.is_same(self.board());
        if !self.run.as_ref().is_some_and(is_current) {
            self.run = self.start_run(orders);
        }
        let limit = self.limit();
        let framing = self.framing();
        if let Some(run) = &mut self.run {
            run.frame_with(framing);
            run.push_on(delta, limit, self.id, jobs);
        }
    }

    fn orders(&self) -> Orders {
        let engine = match self.engine_choice {
            EngineKind::Cells => EngineKind::Auto,
            fast => fast,
        };
        Orders {
            engine,
            speed: self.speed,
            goal: self.playback.goal(),
            timeline: self.state.timeline.version(),
        }
    }

    /// Gives no run if the goal's board is already at hand, and goes there at once.
    fn start_run(&mut self, orders: Orders) -> Option<EngineRun> {
        let shown = self.board().clone();
        let Some(goal) = orders.goal else {
            return Some(EngineRun::new(&self.engine, orders, shown.clone(), shown));
        };
        let start = self.nearest_before(goal);
        if start.generation() == goal {
            self.arrive(start);
            return None;
        }
        Some(EngineRun::new(&self.engine, orders, start, shown))
    }

    /// The latest known board that evolves into `generation` with no edit on the way.
    fn nearest_before(&self, generation: u128) -> Board {
        let keyframe = self.state.timeline.keyframe_before(generation);
        let mut nearest = &keyframe.board;
        for known in self.checkpoints.after(keyframe.id).chain([self.board()]) {
            if (nearest.generation()..=generation).contains(&known.generation()) {
                nearest = known;
            }
        }
        nearest.clone()
    }

    /// Keeps up what is known about the board on screen: its population over time, and when it
    /// settles.
    pub fn observe(&mut self, when_settled: WhenSettled, jobs: &mut Jobs) {
        let board = self.board().clone();
        let first = self.state.timeline.keyframe_before(0);
        self.population.sample(first, &board, self.is_running());

        let start = self.state.timeline.keyframe_before(board.generation());
        self.settling.when_settled = when_settled;
        self.settling.has_overshot &= self.playback.goal() == self.settling.generation();
        let is_awaited = self.awaits_settling();
        let has_news = self.settling.update(start, is_awaited, self.id, jobs);
        if has_news
            && self.is_running()
            && let Some(settled) = self.settling.pause_after(start.board.generation())
            && settled <= board.generation()
        {
            self.settling.has_overshot = true;
            self.playback = Playback::GoingTo {
                generation: settled,
                by_steps: false,
            };
        }

        let evicted = self.checkpoints.take_evicted();
        if !evicted.is_empty() {
            jobs.discard(self.id, evicted);
        }
    }

    /// The generation at which the board settled, if the one on screen has come that far.
    pub fn settled_at(&self) -> Option<u128> {
        self.settling
            .generation()
            .filter(|&settled| settled <= self.board().generation())
    }

    /// Whether [`Self::observe`] is waiting for a moment to pass before it starts some work.
    pub fn is_about_to_work(&self) -> bool {
        self.settling.is_waiting()
    }
}
