//! Sessions driven directly, with their background work done on the test's own thread.

mod editing;
mod exact;
mod history;
mod jobs;
mod long_range;
mod playback;
mod saving;
mod script;
mod tabs;
mod timeline;

use std::time::Duration;

use super::*;
use crate::geometry::Point;
use crate::jobs::Jobs;

const FRAME: Duration = Duration::from_millis(100);

pub struct Driver {
    pub session: Session,
    jobs: Jobs,
    when_settled: WhenSettled,
}

impl Driver {
    pub fn with(board: &Board) -> Self {
        Self::opening(Document::from(board.clone()).into())
    }

    pub fn opening(opening: Opening) -> Self {
        let mut session = Session::default();
        session.open(opening);
        Self {
            session,
            jobs: Jobs::default(),
            when_settled: WhenSettled::RunOn,
        }
    }

    pub fn board(&self) -> Board {
        self.session.board().clone()
    }

    fn frame(&mut self) {
        self.session.take_generations(&mut Vec::new()).unwrap();
        self.session.order_generations(false, FRAME, &mut self.jobs);
        self.session.observe(self.when_settled, &mut self.jobs);
        self.jobs.work_for(Duration::ZERO);
    }

    fn until(&mut self, is_done: impl Fn(&Session) -> bool) {
        let began = std::time::Instant::now();
        while !is_done(&self.session) {
            assert!(
                began.elapsed() < Duration::from_secs(120),
                "it never happened"
            );
            self.frame();
        }
    }

    fn until_paused(&mut self) -> Board {
        self.until(|session| session.playback() == Playback::Paused);
        self.board()
    }

    pub fn go_to(&mut self, generation: u128) -> Board {
        self.session.go_to(generation).unwrap();
        self.until_paused()
    }

    /// Draws a block in one stroke, with its corner at (`at`, `at`).
    pub fn draw_block(&mut self, at: i128) -> Board {
        self.session.begin_stroke(Point::new(at, at), 1).unwrap();
        for point in Rect::new(at, at, 2, 2).points() {
            self.session.continue_stroke(point).unwrap();
        }
        self.session.end_stroke();
        self.board()
    }
}
