//! What has happened along the timeline, and taking some of it back.

use std::fmt;

use anyhow::ensure;

use super::Session;
use super::description::mark_as_edited;
use super::playback::Playback;
use crate::board::{Board, grouped};
use crate::camera::Tracking;
use crate::geometry::Point;
use crate::rule::Rule;

/// Something to show on the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub generation: u128,
    pub kind: MarkKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MarkKind {
    Edit,
    /// To this rule. Cells may have been edited at the same generation.
    RuleChange(Rule),
    Settling,
}

impl Mark {
    /// Whether it is the user's doing, and so is replayed.
    pub fn is_edit(&self) -> bool {
        self.kind != MarkKind::Settling
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            MarkKind::Edit => f.write_str("edit")?,
            MarkKind::RuleChange(rule) => write!(f, "change to {rule}")?,
            MarkKind::Settling => f.write_str("settled")?,
        }
        write!(f, " at generation {}", grouped(self.generation))
    }
}

impl Session {
    /// Each edit after the start, and each settling that has been reached, in order.
    pub fn marks(&self) -> Vec<Mark> {
        let timeline = &self.state.timeline;
        let end = *timeline.span().end();
        let mut marks = Vec::new();
        let mut rule_before = None;
        for keyframe in timeline.keyframes() {
            let generation = keyframe.board.generation();
            let rule = keyframe.board.rule();
            if let Some(before) = rule_before.replace(rule) {
                let kind = if before == rule {
                    MarkKind::Edit
                } else {
                    MarkKind::RuleChange(rule.clone())
                };
                marks.push(Mark { generation, kind });
            }
            let last = timeline.next_edit_after(generation).unwrap_or(end);
            if let Some(&settled) = keyframe.settles_at.get()
                && generation < settled
                && settled <= last
            {
                marks.push(Mark {
                    generation: settled,
                    kind: MarkKind::Settling,
                });
            }
        }
        marks
    }

    /// The edits that running on from the board on screen would replay.
    pub fn later_edits(&self) -> Vec<Mark> {
        let now = self.board().generation();
        let mut marks = self.marks();
        marks.retain(|mark| mark.is_edit() && mark.generation > now);
        marks
    }

    /// The board after each of those edits.
    pub fn later_boards(&self) -> impl Iterator<Item = &Board> {
        let now = self.board().generation();
        let boards = self.state.timeline.boards();
        boards.filter(move |board| board.generation() > now)
    }

    pub fn has_later_edits(&self) -> bool {
        let now = self.board().generation();
        self.state.timeline.next_edit_after(now).is_some()
    }

    /// Call this before the board goes on to `generation`.
    pub(super) fn note_replayed_edits(&mut self, generation: u128) {
        let next_edit = self
            .state
            .timeline
            .next_edit_after(self.board().generation());
        if next_edit.is_some_and(|next| next <= generation) {
            self.replayed = self.later_edits();
            self.replayed.retain(|mark| mark.generation <= generation);
        }
    }

    /// The edits that the board has last gone forwards through, once, to tell the user of.
    pub fn take_replayed_edits(&mut self) -> Vec<Mark> {
        std::mem::take(&mut self.replayed)
    }

    /// Lets the board on screen evolve by itself from here on. Says how many edits that dropped.
    pub fn forget_later_edits(&mut self) -> usize {
        self.put_back_selection();
        let count = self.later_edits().len();
        if count > 0 {
            self.history.remember(&self.state, None);
            let now = self.board().generation();
            self.state.timeline.forget_edits_after(now);
        }
        count
    }

    /// Starts the timeline again from the board on screen, numbered 0. Reset then returns to it.
    pub fn make_generation_zero(&mut self) -> anyhow::Result<()> {
        let generation = self.board().generation();
        let rule = self.board().rule().clone();
        ensure!(
            rule.keeps_future(generation, Point::default()),
            "under {rule}, odd and even generations differ, so only an even one can become 0; \
            step once and try again"
        );
        self.put_back_selection();
        if self.span() == (0..=0) {
            return Ok(());
        }
        let board = Board::new(self.board().pattern().clone(), rule, 0)?;

        self.history.remember(&self.state, None);
        self.state.timeline.restart_at(board.clone());
        self.state.document.board = board;
        self.state.piece = None;
        if generation > 0 {
            // These are no longer the cells that were opened, and nothing else leads to them.
            self.state.edited = true;
            mark_as_edited(&mut self.state.document);
        }
        if self.playback != Playback::Running {
            self.playback = Playback::Paused;
        }
        // A spaceship's course is reckoned in the old numbers.
        if let Tracking::Following(_) = self.camera.tracking {
            self.camera.tracking = Tracking::Still;
        }
        Ok(())
    }

    /// Whether a run has shown all there is: the board has changed, settled, and has no edit ahead.
    pub fn has_run_its_course(&self) -> bool {
        let start = *self.span().start();
        self.settled_at().is_some_and(|settled| settled > start) && !self.has_later_edits()
    }

    /// Goes back to the first generation at once. A run goes on from there.
    pub fn restart(&mut self) {
        self.put_back_selection();
        let first = self.state.timeline.keyframe_before(0);
        self.arrive(first.board.clone());
    }
}
