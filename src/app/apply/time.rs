//! Commands that move through generations.

use super::{Desk, Dialog};
use crate::app::command::{Edit, Look, Time};
use crate::app::jobs::Task;
use crate::app::simulation::check_engine;
use crate::app::why::Phase;
use crate::board::grouped;
use crate::engine::EngineError;

impl Desk<'_> {
    pub(super) fn apply_time(&mut self, command: Time) -> anyhow::Result<()> {
        // Key presses that outrun the engine add up.
        let heading = self
            .playback
            .goal
            .unwrap_or(self.editor.board().generation());
        let start = *self.editor.span().start();
        match command {
            Time::ToggleRun => {
                self.put_back_selection();
                self.editor.end_gesture();
                self.editor.set_stepping(false);
                self.playback.running =
                    self.playback.goal.take().is_none() && !self.playback.running;
                self.why.phase = Phase::Decide;
            }
            Time::Step => match self.tools.floating.clone() {
                Some(from) if !self.jobs.is_doing(Task::Working) => {
                    self.work(Task::Working, from.pattern.count(), move |_| {
                        Ok(Edit::Rephase {
                            to: from.stepped()?,
                            from,
                        }
                        .into())
                    })?;
                }
                Some(_) => {}
                None => self.head_for(
                    heading.checked_add(1).ok_or(EngineError::GenerationLimit)?,
                    true,
                ),
            },
            Time::Back => self.head_for(heading.saturating_sub(1).max(start), true),
            Time::Reset => self.go_to(start),
            Time::AskGeneration => *self.dialog = Dialog::GoTo,
            Time::GoTo(generation) => {
                anyhow::ensure!(
                    generation >= start,
                    "this board starts at generation {}, and has no past before it",
                    grouped(start)
                );
                *self.dialog = Dialog::None;
                self.go_to(generation);
            }
            Time::Scrub(generation) => self.head_for(generation.max(start), false),
            Time::NextPhase => self.next_phase()?,
            Time::Faster => self.playback.speed = self.playback.speed.faster(),
            Time::Slower => self.playback.speed = self.playback.speed.slower(),
            Time::SetSpeed(speed) => self.playback.speed = speed,
            Time::SetEngine(engine) => {
                check_engine(engine, self.editor.board())?;
                self.playback.engine = engine;
            }
            Time::TogglePauseWhenSettled => self.settings.pause_when_settled ^= true,
        }
        Ok(())
    }

    /// A jump that is an undo step of its own.
    fn go_to(&mut self, generation: u128) {
        self.head_for(generation, false);
        self.editor.end_gesture();
    }

    fn head_for(&mut self, generation: u128, is_step: bool) {
        self.put_back_selection();
        self.editor.set_stepping(is_step);
        (self.playback.running, self.playback.goal) = (false, Some(generation));
    }

    fn next_phase(&mut self) -> anyhow::Result<()> {
        if !self.why.on {
            self.apply_look(Look::ToggleWhy);
            self.why.phase = Phase::Commit;
        }
        self.playback.running = false;
        self.why.phase = match self.why.phase {
            Phase::Commit => Phase::Count,
            Phase::Count => Phase::Decide,
            Phase::Decide => {
                self.apply_time(Time::Step)?;
                Phase::Commit
            }
        };
        Ok(())
    }
}
