//! What the "Why?" view is showing.

use bevy::prelude::*;

use super::fate::Fate;
use crate::rule::Rule;

/// From this zoom on, a digit fits in a cell.
pub const LEGIBLE_ZOOM: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WhyCommand {
    Toggle,
    NextPhase,
    /// Leaves the zoom alone. `None` turns the view off.
    Show(Option<Phase>),
}

/// How much of the next generation has been worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Count,
    Decide,
    /// The last generation has just been committed, and nothing of the next is shown.
    Commit,
}

#[derive(Resource, Default)]
pub struct Why {
    /// `None` while the view is off.
    pub phase: Option<Phase>,
    pub fates: Vec<Fate>,
}

impl Why {
    pub fn supports(rule: &Rule) -> bool {
        rule.as_two_state()
            .is_some_and(|rule| !rule.table().has_b0())
    }
}
